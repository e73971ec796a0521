include(onnx.cmake)

strata_library(proto)
target_link_libraries(strata_proto PUBLIC strata_graph strata_onnx strata_os
                      PRIVATE $<BUILD_INTERFACE:strata_graph_internal> $<BUILD_INTERFACE:strata_os_internal>)
target_link_libraries(strata_proto_internal INTERFACE strata_graph_internal strata_os_internal)
