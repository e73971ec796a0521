#include "builders/builders.hpp"

namespace strata::parser {

Slice parse_slice(Node& node) {
  node.set_input_from(1, "starts");
  node.set_input_from(2, "ends");
  node.set_input_from(3, "axes");
  return {};
}

Pad parse_pad(Node& node) {
  node.set_input_from(1, node.opset() < 2 ? "paddings" : "pads");
  node.set_input_from(2, "value");
  return {node.choice<PadMode>("mode")};
}

CenterCropPad parse_center_crop_pad(Node& node) { return {node.get<Ints>("axes")}; }
Triangle parse_trilu(Node& node) { return {node.get<bool>("upper")}; }
ReverseSequence parse_reverse_sequence(Node& node) {
  return {node.get<std::int64_t>("batch_axis"), node.get<std::int64_t>("time_axis")};
}

}  // namespace strata::parser
