strata_library(graph)
