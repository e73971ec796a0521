strata_library(passes)
target_link_libraries(strata_passes PUBLIC strata_kernels strata_targets
                      PRIVATE strata_bindings $<BUILD_INTERFACE:strata_bindings_internal> $<BUILD_INTERFACE:strata_proto_internal>
                              $<BUILD_INTERFACE:strata_graph_internal> $<BUILD_INTERFACE:strata_layers_internal>
                              $<BUILD_INTERFACE:strata_kernels_internal>
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
