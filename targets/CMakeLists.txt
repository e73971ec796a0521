include(engines.cmake)

strata_library(targets)
target_sources(strata_targets PRIVATE ${engines_source})
target_link_libraries(strata_targets PUBLIC strata_layers
                      PRIVATE strata_bindings $<BUILD_INTERFACE:strata_graph_internal> $<BUILD_INTERFACE:strata_proto_internal>
                              $<BUILD_INTERFACE:strata_bindings_internal> $<BUILD_INTERFACE:strata_layers_internal>
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
