strata_library(bindings)
target_link_libraries(strata_bindings PUBLIC strata_layers
                      PRIVATE strata_proto $<BUILD_INTERFACE:strata_graph_internal> $<BUILD_INTERFACE:strata_layers_internal>
                              $<BUILD_INTERFACE:strata_proto_internal>)
