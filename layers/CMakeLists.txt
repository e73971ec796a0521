strata_library(layers)
target_link_libraries(strata_layers PUBLIC strata_graph PRIVATE $<BUILD_INTERFACE:strata_graph_internal>)
