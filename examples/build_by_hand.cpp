// Builds a graph without any file. Its layers wait for the input's shape.

#include <iostream>

#include "strata/graph/graph.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/pooling.hpp"

int main() {
  using namespace strata;
  Graph graph;
  const Value* image = graph.add_input("image", {DataType::float32, Shape{}});
  const Window window{.kernel = {3, 3}, .strides = {2, 2}, .auto_pad = AutoPad::same_upper};
  const Value* peaks = graph.add(
      Pooling{.op = PoolOp::max, .window = window, .layout = Layout::channels_last}, {image}, "peaks");
  const Value* means = graph.add(
      Pooling{.op = PoolOp::average, .window = window, .layout = Layout::channels_last}, {image}, "means");
  const Value* both = graph.add(Stack{.axis = 0}, {peaks, means}, "both");
  graph.add_output(both);

  graph.set_input_type(image, {DataType::float32, {Dim::named("batch"), Dim::named("height"), 16, 3}});
  for (const Diagnostic& fault : graph.validate()) std::cerr << to_string(fault) << '\n';
  std::cout << to_string(*both) << '\n';
}
