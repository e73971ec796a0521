strata_library(editing)
target_link_libraries(strata_editing PUBLIC strata_passes
                      PRIVATE strata_bindings strata_parser strata_proto strata_writer $<BUILD_INTERFACE:strata_graph_internal>
                              $<BUILD_INTERFACE:strata_proto_internal> $<BUILD_INTERFACE:strata_bindings_internal>
                              $<BUILD_INTERFACE:strata_writer_internal>)
