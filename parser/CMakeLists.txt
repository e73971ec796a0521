strata_library(parser)
target_link_libraries(strata_parser PUBLIC strata_layers
                      PRIVATE strata_bindings strata_proto spdlog::spdlog_header_only $<BUILD_INTERFACE:strata_graph_internal>
                              $<BUILD_INTERFACE:strata_proto_internal> $<BUILD_INTERFACE:strata_bindings_internal>)
