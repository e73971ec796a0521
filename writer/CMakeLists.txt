strata_library(writer)
target_link_libraries(strata_writer PUBLIC strata_parser strata_passes
                      PRIVATE strata_bindings strata_proto $<BUILD_INTERFACE:strata_graph_internal>
                              $<BUILD_INTERFACE:strata_proto_internal> $<BUILD_INTERFACE:strata_bindings_internal>
                              $<BUILD_INTERFACE:strata_layers_internal> $<BUILD_INTERFACE:strata_passes_internal>)
