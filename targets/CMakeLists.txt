strata_library(targets)
target_link_libraries(strata_targets PUBLIC strata_layers
                      PRIVATE $<BUILD_INTERFACE:strata_graph_internal> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
