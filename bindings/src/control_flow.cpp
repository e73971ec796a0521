#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_if(Binder& op, If& layer) { op.subgraphs({"then_branch", "else_branch"}, layer.captures); }
void bind_loop(Binder& op, Loop& layer) { op.subgraphs({"body"}, layer.captures, 2); }
void bind_sequence_map(Binder& op, SequenceMap& layer) { op.subgraphs({"body"}, layer.captures); }

void bind_scan(Binder& op, Scan& layer) {
  op.implies(layer.batched, op.opset() < 9);
  auto scanned = static_cast<std::int64_t>(layer.scanned);
  op.attribute("num_scan_inputs", scanned);
  if (scanned < 1) throw Fault(Code::bad_attribute, "num_scan_inputs is {}, but must be at least 1", scanned);
  layer.scanned = static_cast<std::size_t>(scanned);
  op.attribute("scan_input_axes", layer.input_axes);
  op.attribute("scan_output_axes", layer.output_axes);
  op.attribute(layer.batched ? "directions" : "scan_input_directions", layer.input_reversed);
  op.attribute("scan_output_directions", layer.output_reversed);
  op.subgraphs({"body"}, layer.captures);
}

void bind_compiled_graph(Binder& op, CompiledGraph& layer) {
  op.attribute("source", layer.source);
  op.attribute("partition_name", layer.name);
  op.attribute("embed_mode", layer.embedded, OtherNumbers::are_true);
  op.attribute("main_context", layer.has_own_program, OtherNumbers::are_true);
  std::string bytes;
  if (layer.program)
    bytes.assign(reinterpret_cast<const char*>(layer.program->bytes().data()), layer.program->bytes().size());
  op.attribute("ep_cache_context", bytes);
  if (const auto size = std::ssize(bytes); size > 0)
    layer.program = Tensor{DataType::uint8, {size}, std::move(bytes)};
  for (const std::string_view name :
       {"ep_sdk_version", "hardware_architecture", "max_size", "notes", "onnx_model_filename"})
    op.ignored(name);
}

}  // namespace

std::span<const Row> control_flow_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_if>("If"),
      row<bind_loop>("Loop"),
      row<bind_scan>("Scan"),
      row<bind_sequence_map>("SequenceMap"),
      row<bind_compiled_graph>("EPContext", runtime),
  });
  return rows;
}

}  // namespace strata::bindings
