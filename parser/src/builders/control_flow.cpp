#include "builders/builders.hpp"

namespace strata::parser {

If parse_if(Node& node) { return {add_subgraphs(node, {"then_branch", "else_branch"})}; }
Loop parse_loop(Node& node) { return {add_subgraphs(node, {"body"}, 2)}; }

Scan parse_scan(Node& node) {
  const bool batched = node.opset() < 9;
  const auto scanned = node.get<std::int64_t>("num_scan_inputs");
  if (scanned < 1) throw Fault(Code::bad_attribute, "num_scan_inputs is {}, but must be at least 1", scanned);
  return {.scanned = static_cast<std::size_t>(scanned),
          .input_axes = node.get<Ints>("scan_input_axes"),
          .output_axes = node.get<Ints>("scan_output_axes"),
          .input_reversed = node.get<Ints>(batched ? "directions" : "scan_input_directions"),
          .output_reversed = node.get<Ints>("scan_output_directions"),
          .batched = batched,
          .captures = add_subgraphs(node, {"body"})};
}

SequenceMap parse_sequence_map(Node& node) { return {add_subgraphs(node, {"body"})}; }

}  // namespace strata::parser
