strata_library(kernels)
target_link_libraries(strata_kernels PUBLIC strata_layers
                      PRIVATE Threads::Threads $<BUILD_INTERFACE:strata_graph_internal> $<BUILD_INTERFACE:strata_layers_internal>)
