#include "strata/parser/annotate.hpp"

#include <algorithm>
#include <ostream>

#include "model_output.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/passes/legalize.hpp"
#include "strata/proto/folder.hpp"
#include "strata/proto/model_file.hpp"
#include "strata/proto/output_file.hpp"
#include "strata/proto/rewriting.hpp"
#include "types.hpp"

namespace strata {
namespace {

namespace fs = std::filesystem;
using List = proto::ValueInfoRewrite::List;

/// Writes the sizes that the caller fixed, and leaves all else of an input's type.
void fix_sizes(const Type& type, onnx::TypeProto& declared) {
  if (declared.has_sequence_type())
    return fix_sizes(type.element(), *declared.mutable_sequence_type()->mutable_elem_type());
  if (declared.has_optional_type())
    return fix_sizes(type.element(), *declared.mutable_optional_type()->mutable_elem_type());
  if (declared.has_map_type())
    return fix_sizes(type.element(), *declared.mutable_map_type()->mutable_value_type());
  if (declared.tensor_type().shape().dim_size() != std::ssize(type.shape().dims())) return;
  for (int axis = 0; const Dim& dim : type.shape()) {
    auto& written = *declared.mutable_tensor_type()->mutable_shape()->mutable_dim(axis++);
    if (const auto size = dim.constant()) written.set_dim_value(*size);
  }
}

/// The values of which onnx's inference must learn no size, and all that they are computed from.
std::set<const Value*> withheld_values(const Graph& graph) {
  std::set<const Value*> found = values_in_need(graph, InputNeed::no_new_sizes);
  const auto is_found = [&](const Value* value) { return value && found.contains(value); };
  for (std::size_t index = graph.layers().size(); index-- > 0;) {
    const Layer& layer = *graph.layers()[index];
    if (std::ranges::any_of(layer.outputs(), is_found))
      found.insert(layer.inputs().begin(), layer.inputs().end());
  }
  return found;
}

/// The bytes that the graph was read from, with its types.
std::string with_types(const Graph& graph) {
  if (!graph.ok()) throw std::invalid_argument("the types of a graph with errors cannot be written");
  const detail::GraphOrigin& origin = detail::Assembler::origin(graph);
  if (!origin.source || !origin.is_as_read || origin.subgraph)
    throw OptionError("only a model as it was parsed can be annotated; save any other graph");
  proto::ModelFile file{origin.source->model};
  proto::ValueInfoRewrite rewrite{origin.source->model.span};
  rewrite.edit(List::inputs, [&](onnx::ValueInfoProto& info) {
    const Value* value = graph.find(info.name());
    if (value && info.has_type()) fix_sizes(value->type(), *info.mutable_type());
  });

  const writer::WrittenTypes types{graph};
  const std::set<const Value*> withheld = withheld_values(graph);
  std::vector<bool> is_written(graph.values().size());
  std::vector<bool> is_output(graph.values().size());
  for (const Value* output : graph.outputs()) is_output[output->index()] = true;
  const auto write_type = [&](onnx::ValueInfoProto& info) {
    const Value* value = graph.find(info.name());
    if (!value) return false;
    using enum writer::TypeDetail;
    const Type type = types.of(*value, withheld.contains(value)    ? declared
                                       : is_output[value->index()] ? own_names
                                                                   : formulas);
    // ONNX has no way to write a type without its dtype, and an output needs the rank that it has.
    const bool would_lose_rank = info.type().tensor_type().has_shape() && !type.shape().has_rank();
    if (type.innermost().dtype() != DataType::undefined && !would_lose_rank)
      writer::write_type(type, *info.mutable_type());
    is_written[value->index()] = true;
    return info.has_type();
  };
  rewrite.edit(List::outputs, write_type);
  rewrite.edit(List::value_info, write_type);
  // The file's nodes give the names, as the graph also has values from inside functions and from attributes.
  for (const proto::ByteSpan node : file.nodes()) {
    for (const std::string& name : file.node(node).output()) {
      const Value* value = name.empty() ? nullptr : graph.find(name);
      onnx::ValueInfoProto info;
      info.set_name(name);
      if (value && !is_written[value->index()] && write_type(info)) rewrite.append(info);
    }
  }
  return rewrite.result();
}

writer::Encoder copier_of(std::string model) {
  return [model = std::move(model)](const writer::Placement& placement) {
    writer::PlacedModel placed{{}, writer::Weights{placement}};
    placed.message = placed.weights.copy(std::as_bytes(std::span{model}), proto::Part::model);
    return placed;
  };
}

}  // namespace

Saved annotate(const Graph& graph, const fs::path& path, const AnnotateOptions& options) {
  return write_model(writer::Placement::of(graph), path, {.share_weights = options.share_weights},
                     copier_of(with_types(graph)));
}

void annotate(const fs::path& model, const Graph& graph, std::ostream& out) {
  const writer::Encoder copy = copier_of(with_types(graph));
  const writer::Placement origin = writer::Placement::of(graph);
  if (!proto::is_same_place(origin.source->files.model, model))
    throw OptionError(printable(text("the graph was not parsed from {}", model.string())));
  encode_whole(origin, {}, copy).write([&](proto::ByteSpan block) { out << proto::as_text(block); });
}

Strings external_files(const fs::path& model) {
  try {
    const std::set<std::string> locations = proto::locations_in(proto::InputFile{model});
    return {locations.begin(), locations.end()};
  } catch (const std::system_error& error) {
    throw FileError(printable(text("cannot read {}: {}", model.string(), error.code().message())));
  }
}

}  // namespace strata
