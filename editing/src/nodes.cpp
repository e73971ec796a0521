#include "nodes.hpp"

#include <algorithm>

#include "strata/bindings/operator_search.hpp"
#include "strata/parser/parser.hpp"
#include "strata/proto/messages.hpp"
#include "strata/targets/opset.hpp"
#include "strata/writer/operations.hpp"

namespace strata::editing {
namespace {

using bindings::OperatorChoice;
using onnx::AttributeProto;

/// The versions to read a node in, the best first.
Ints versions_for(const Graph& model, const Op& op, std::string_view domain) {
  const auto imported = domain.empty() ? opset_of(model) : imported_version(model, domain);
  const std::span forms = proto::signatures_of(domain, op.type);
  if (!domain.empty()) {
    if (op.version && imported && op.version != imported && forms.empty())
      throw std::invalid_argument(
          printable(text("the model imports version {} of {}, not {}", *imported, domain, *op.version)));
    if (op.version || imported) return {op.version ? *op.version : *imported};
  }
  const bindings::Row* row = bindings::find_row(domain, op.type);
  // A runtime's own form of a standard operator would make the model invalid.
  const std::int64_t standard = row && row->standard_since != bindings::Row::never ? row->standard_since : 0;
  const std::int64_t own =
      op.version.value_or(imported.value_or(std::max<std::int64_t>(proto::newest_opset(domain), 1)));
  const proto::Signature* own_form = row ? bindings::form_of(*row, own) : nullptr;
  const auto is_usable = [&](const proto::Signature& form) {
    return !form.deprecated && form.since >= standard;
  };
  Ints versions;
  if (own_form && (op.version || is_usable(*own_form))) versions.push_back(own);
  std::int64_t earlier = own;
  for (const proto::Signature& form : forms) {
    if (is_usable(form) && form.since > own) versions.push_back(form.since);
    if (is_usable(form) && form.since <= own) earlier = form.since;
  }
  return versions.empty() ? Ints{earlier} : versions;
}

std::size_t output_count(const Op& op, const proto::Signature* form) {
  if (op.outputs || !op.types.empty()) return op.outputs.value_or(op.types.size());
  const auto counted = std::ranges::find(op.attributes, "num_outputs", &Field::name);
  const auto* count =
      form && counted != op.attributes.end() ? std::get_if<std::int64_t>(&counted->value) : nullptr;
  return count && *count > 0 ? static_cast<std::size_t>(*count)
                             : std::max<std::size_t>(form ? form->least_outputs : 1, 1);
}

/// A newer `Split` must be told how many parts it makes, unless it is given their sizes.
Op with_output_count(Op op, const proto::Signature* form, std::size_t inputs) {
  constexpr std::string_view name = "num_outputs";
  if (form && op.outputs && inputs == 1 && std::ranges::count(op.attributes, name, &Field::name) == 0 &&
      std::ranges::count(form->attributes, name, &proto::AttributeSignature::name) > 0)
    op.attributes.push_back({std::string{name}, static_cast<std::int64_t>(*op.outputs)});
  return op;
}

proto::Encoding encode_operation(const Op& op, std::string_view domain, const proto::Signature* form,
                                 const KeptParts& kept) {
  OperatorChoice choice{.domain = std::string{domain}, .op_type = op.type, .attributes = kept.attributes};
  const std::span formals = form ? form->attributes : std::span<const proto::AttributeSignature>{};
  for (const auto& [name, given] : op.attributes) {
    std::erase_if(choice.attributes, [&](const auto& each) { return each.name == name; });
    const auto formal = std::ranges::find(formals, name, &proto::AttributeSignature::name);
    if (!std::holds_alternative<std::monostate>(given))
      choice.attributes.push_back(
          {name, bindings::datum_of(formal == formals.end() ? given : as_type_of(*formal, given))});
  }
  return writer::encode_operation(choice);
}

/// A model of the node alone, whose inputs have no types.
std::string encode_model(proto::Encoding node, const Op& op, const ModelInfo::Opset& import,
                         const std::vector<bool>& inputs, const std::vector<bool>& outputs) {
  proto::Encoding graph;
  const auto add_slots = [&](const std::vector<bool>& slots, int in_node, int in_graph,
                             std::string_view stem) {
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
      const std::string name = !slots[slot] ? "" : slot == 0 ? std::string{stem} : text("{}.{}", stem, slot);
      node.add_text(in_node, name);
      proto::Encoding info;
      info.add_text(onnx::ValueInfoProto::kNameFieldNumber, name);
      if (slots[slot]) graph.add_message(in_graph, info);
    }
  };
  add_slots(inputs, onnx::NodeProto::kInputFieldNumber, onnx::GraphProto::kInputFieldNumber, "its input");
  add_slots(outputs, onnx::NodeProto::kOutputFieldNumber, onnx::GraphProto::kOutputFieldNumber, op.type);
  node.add_text(onnx::NodeProto::kNameFieldNumber, op.name.empty() ? op.type : op.name);
  graph.add_message(onnx::GraphProto::kNodeFieldNumber, node);

  proto::Encoding opset;
  opset.add_text(onnx::OperatorSetIdProto::kDomainFieldNumber, import.domain);
  opset.add_number(onnx::OperatorSetIdProto::kVersionFieldNumber, import.version);
  proto::Encoding model;
  model.add_number(onnx::ModelProto::kIrVersionFieldNumber, onnx::IR_VERSION);
  model.add_message(onnx::ModelProto::kGraphFieldNumber, graph);
  model.add_message(onnx::ModelProto::kOpsetImportFieldNumber, opset);
  std::string bytes;
  model.write([&](proto::ByteSpan block) { bytes += proto::as_text(block); });
  return bytes;
}

}  // namespace

std::optional<std::int64_t> imported_version(const Graph& model, std::string_view domain) {
  return bindings::Imports{model, std::nullopt}.find(domain);
}

std::shared_ptr<const OperatorChoice> node_of(const Layer& layer) {
  const std::span origins = detail::Assembler::origins(layer);
  const detail::SourceOperator* source = origins.empty() ? nullptr : origins.front().op;
  const std::int64_t own = source && source->domain.empty() ? source->opset : newest_opset();
  for (const std::int64_t opset : {own, newest_opset()}) {
    bindings::Imports imports{Graph{}, opset};
    if (source) imports.add(source->domain, source->opset);
    const auto resort =
        opset == newest_opset() ? bindings::LastResort::runtime_operators : bindings::LastResort::none;
    if (auto choice =
            bindings::OperatorSearch{imports, resort}.find(layer, bindings::operands_of(layer)).choice)
      return choice;
  }
  return nullptr;
}

Field::Data as_type_of(const proto::AttributeSignature& formal, Field::Data value) {
  if (const bool* flag = std::get_if<bool>(&value)) value = std::int64_t{*flag};
  const auto* number = std::get_if<std::int64_t>(&value);
  const auto* numbers = std::get_if<Ints>(&value);
  const auto* word = std::get_if<std::string>(&value);
  if (number && formal.type == AttributeProto::FLOAT) return static_cast<float>(*number);
  if (numbers && formal.type == AttributeProto::FLOATS) {
    Floats floats;
    for (const std::int64_t each : *numbers) floats.push_back(static_cast<float>(each));
    return floats;
  }
  if (numbers && numbers->empty() && formal.type == AttributeProto::STRINGS) return Strings{};
  if (word && formal.type == AttributeProto::INT) {
    const auto dtype = data_type_named(*word == "float32" ? "float" : *word == "float64" ? "double" : *word);
    if (dtype) return static_cast<std::int64_t>(*dtype);
  }
  return value;
}

NewNode read_node(const Graph& model, const Op& op, const std::vector<bool>& inputs, const KeptParts& kept) {
  if (op.type.empty()) throw std::invalid_argument("the operator needs a name");
  if (op.version.value_or(1) < 1)
    throw std::invalid_argument(text("a domain has no version {}", *op.version));
  const std::string domain = op.domain == "ai.onnx" ? "" : op.domain;
  const bindings::Row* row = bindings::find_row(domain, op.type);
  std::optional<Diagnostic> first_error;
  for (const std::int64_t version : versions_for(model, op, domain)) {
    const proto::Signature* form = row ? bindings::form_of(*row, version) : nullptr;
    const std::size_t outputs = output_count(op, form);
    if (outputs == 0 || outputs > limits::nodes)
      throw std::invalid_argument(text("a node cannot have {} outputs", outputs));
    const auto given = static_cast<std::size_t>(std::ranges::count(inputs, true));
    proto::Encoding node = encode_operation(with_output_count(op, form, given), domain, form, kept);
    node.append(kept.descriptions);
    Graph graph = parse_bytes(
        Bytes::owning(encode_model(std::move(node), op, {domain, version}, inputs,
                                   kept.outputs.empty() ? std::vector<bool>(outputs, true) : kept.outputs)));
    if (graph.ok()) {
      // A layer without a name takes that of its output.
      for (const Layer* layer : op.name.empty() ? graph.layers() : graph.layers().first(0))
        detail::Assembler::relabel(graph, layer, "", detail::Assembler::origins(*layer));
      return {std::move(graph), form};
    }
    if (!first_error)
      first_error = *std::ranges::find(graph.diagnostics(), Severity::error, &Diagnostic::severity);
  }
  refuse(*first_error);
}

void refuse(const Diagnostic& error) { throw Fault(error.code, "{}", error); }

void refuse_errors(const Graph& graph) {
  for (const Diagnostic& diagnostic : graph.diagnostics()) {
    if (diagnostic.severity == Severity::error) refuse(diagnostic);
  }
}

}  // namespace strata::editing
