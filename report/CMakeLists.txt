strata_library(report)
target_link_libraries(strata_report PUBLIC strata_passes
                      PRIVATE $<BUILD_INTERFACE:strata_graph_internal> $<BUILD_INTERFACE:strata_passes_internal>
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
