#pragma once

// What the rules of layers with subgraphs share.

#include "strata/graph/subgraphs.hpp"

namespace strata {

/// The number of inputs before the captured ones.
std::size_t own_inputs(const Inference& in, std::size_t captures, std::size_t least);
void check_output_count(Inference& in, std::size_t index, std::size_t expected);

/// Runs a body that takes `inputs` and whose outputs from `first_output` on come back as the `carried`
/// inputs from `first_input` on. Forgets what the body changes, until the types hold for every iteration.
detail::SubgraphResult run_until_stable(Inference& in, std::vector<Facts>& inputs, std::size_t first_input,
                                        std::size_t first_output, std::size_t carried, std::size_t captures);

/// The results of `count` iterations, along a new axis.
Type stacked(const Inference& in, const Type& each, std::int64_t axis, const Dim& count);

}  // namespace strata
