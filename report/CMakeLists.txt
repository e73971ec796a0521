include(page/page.cmake)

strata_library(report)
target_sources(strata_report PRIVATE ${page_source})
target_link_libraries(strata_report PUBLIC strata_passes
                      PRIVATE $<BUILD_INTERFACE:strata_graph_internal> $<BUILD_INTERFACE:strata_passes_internal>
                              strata_parser strata_proto $<BUILD_INTERFACE:strata_proto_internal>
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
