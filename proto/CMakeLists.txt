include(onnx.cmake)

strata_library(proto)
target_link_libraries(strata_proto PUBLIC strata_graph strata_onnx PRIVATE $<BUILD_INTERFACE:strata_graph_internal>)
target_link_libraries(strata_proto_internal INTERFACE strata_graph_internal)
# onnx's parser has an enumerator MAP_TYPE, which <sys/mman.h> defines as a macro.
set_source_files_properties(src/mapped_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
