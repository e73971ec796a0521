// Teaches Strata an operator of your own.

#include <iostream>

#include "strata/graph/inference.hpp"
#include "strata/parser/parser.hpp"

/// Repeats each element along an axis.
struct Repeat {
  std::int64_t times = 1;
  std::int64_t axis = -1;
  STRATA_LAYER(Repeat, times, axis);
  [[nodiscard]] strata::LayerTraits traits() const { return {.inputs = "data", .axis = &axis}; }
};

void Repeat::infer(strata::Inference& in) const {
  in.require(strata::Code::bad_attribute, times >= 1, "times is {}, but must be at least 1", times);
  if (!in.shape(0).has_rank()) return in.defer(0, in.dtype(0));
  strata::Dims dims = in.shape(0).to_dims();
  strata::Dim& repeated = dims[in.axis(axis, dims.size())];
  repeated = repeated * times;
  in.set_output(0, in.dtype(0), dims);
}

constexpr std::string_view model = R"(
  <ir_version: 10, opset_import: ["" : 21, "acme" : 1]>
  model (float[batch, length] x) => (y) { y = acme.Repeat <times = 3> (x) })";

int main() {
  strata::ParseOptions options;
  options.operators[{"acme", "Repeat"}] = [](strata::Node& node) {
    return Repeat{.times = node.get<std::int64_t>("times"),
                  .axis = node.find<std::int64_t>("axis").value_or(-1)};
  };
  const strata::Graph graph = strata::parse_text(model, options);
  std::cout << to_string(graph.value("y")) << '\n';
}
