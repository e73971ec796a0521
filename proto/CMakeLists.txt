include(onnx.cmake)

strata_library(proto)
target_link_libraries(strata_proto PUBLIC strata_graph strata_onnx PRIVATE $<BUILD_INTERFACE:strata_graph_internal>)
target_link_libraries(strata_proto_internal INTERFACE strata_graph_internal)
