strata_library(passes)
target_link_libraries(strata_passes PUBLIC strata_layers
                      PRIVATE $<BUILD_INTERFACE:strata_graph_internal> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
