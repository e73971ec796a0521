strata_library(graph)
set_source_files_properties(src/version.cpp PROPERTIES COMPILE_DEFINITIONS STRATA_VERSION="${PROJECT_VERSION}")
