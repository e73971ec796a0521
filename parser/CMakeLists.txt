strata_library(parser)
target_link_libraries(strata_parser PUBLIC strata_layers
                      PRIVATE strata_bindings strata_proto $<BUILD_INTERFACE:strata_graph_internal>
                              $<BUILD_INTERFACE:strata_proto_internal> $<BUILD_INTERFACE:strata_bindings_internal>)

# Only the headers of spdlog and fmt are used, and under another name, so a host may have any spdlog or none.
target_include_directories(strata_parser SYSTEM PRIVATE $<TARGET_PROPERTY:spdlog::spdlog_header_only,INTERFACE_INCLUDE_DIRECTORIES>)
set_source_files_properties(src/log.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS
  "spdlog=strata_spdlog;FMT_HEADER_ONLY;$<FILTER:$<TARGET_PROPERTY:spdlog::spdlog_header_only,INTERFACE_COMPILE_DEFINITIONS>,INCLUDE,^SPDLOG_(FMT|USE_STD)>")
