#include "strata/bindings/operator_search.hpp"

#include <algorithm>

#include "attribute_choice.hpp"
#include "operand_limits.hpp"
#include "strata/graph/dtype_check.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/proto/messages.hpp"

namespace strata::bindings {
namespace {

using onnx::AttributeProto;

std::span<const Row* const> rows_for(std::string_view kind) {
  static const auto by_kind = [] {
    std::vector<const Row*> all{all_rows().begin(), all_rows().end()};
    std::ranges::stable_sort(all, {}, &Row::kind);
    return all;
  }();
  return std::ranges::equal_range(by_kind, kind, {}, &Row::kind);
}

bool is_onnx_domain(std::string_view domain) { return domain.empty() || domain.starts_with("ai.onnx"); }

const detail::InputSignature& formal_at(std::span<const detail::InputSignature> formals, std::size_t slot) {
  return formals[std::min(slot, formals.size() - 1)];
}

bool has_required_inputs(const proto::Signature& form, const Values& inputs) {
  for (std::size_t slot = 0; slot < inputs.size(); ++slot) {
    if (!inputs[slot] && !formal_at(form.inputs, slot).optional) return false;
  }
  return true;
}

/// Throws a `Fault` for a dtype that the form does not take.
void check_slot_dtypes(const proto::Signature& form, const Values& inputs, const Values& outputs) {
  Values slots = inputs;
  slots.insert(slots.end(), outputs.begin(), outputs.end());
  std::vector<const detail::InputSignature*> formals(slots.size());
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    formals[slot] =
        slot < inputs.size() ? &formal_at(form.inputs, slot) : &formal_at(form.outputs, slot - inputs.size());
  }
  detail::check_dtypes(slots, formals, outputs.size());
}

bool has_required_attributes(const OperatorChoice& choice) {
  return std::ranges::all_of(choice.form->attributes, [&](const proto::AttributeSignature& formal) {
    return !formal.required ||
           std::ranges::count(choice.attributes, formal.name, &OperatorChoice::ValueAttribute::name) > 0 ||
           std::ranges::count(choice.graphs, formal.name, &OperatorChoice::GraphAttribute::name) > 0;
  });
}

/// Whether a `Field` cannot hold an attribute of this type.
bool needs_copying(int type) {
  return type == AttributeProto::TYPE_PROTO || type == AttributeProto::TYPE_PROTOS ||
         type == AttributeProto::TENSORS || type == AttributeProto::SPARSE_TENSORS;
}

/// Whether ONNX has no operator for the layer's arithmetic, so that whoever made it means a runtime's.
bool is_for_a_runtime(const Layer& layer) {
  const auto* product = layer.as<Quantized<MatMul>>();
  return layer.as<BlockQuantizedMatMul>() || (product && product->result == QuantizedResult::real);
}

SearchResult found(OperatorChoice choice) {
  return {std::make_shared<const OperatorChoice>(std::move(choice))};
}

}  // namespace

SearchResult OperatorSearch::find(const Layer& layer, std::span<const Value* const> operands) {
  if (const auto* unknown = layer.as<Opaque>()) return as_node(layer, *unknown);
  origin_.read(layer);
  // What a model has is kept, even if it is past a limit of its opset.
  const bool is_as_read =
      origin_.op && !layer.op_type().empty() && origin_.op->opset == imports_.find(origin_.op->domain);
  if (is_as_read && imports_.opset() >= 8) return recall_or_search({layer, operands});
  const LimitQuery limits{layer, operands, imports_};
  if (const std::string_view limit = limit_passed(limits); !limit.empty())
    return {nullptr, std::string{limit}};
  SearchResult result = recall_or_search({layer, operands});
  result.assumption = limit_assumed(limits);
  return result;
}

SearchResult OperatorSearch::recall_or_search(Query query) {
  const Layer& layer = query.layer;
  if (!layer.subgraphs().empty()) return search(query);
  make_key(query);
  if (const Known* known = known_.find(key_); known && known->descriptor == layer.descriptor())
    return known->result;
  SearchResult result = search(query);
  // An obstacle may name the layer's values.
  if (!query.reads_constants && (result.choice || query.obstacle.empty()))
    known_.insert(key_, {layer.descriptor(), result});
  return result;
}

void OperatorSearch::make_key(const Query& query) {
  const Layer& layer = query.layer;
  const std::array<std::size_t, 4> start{
      layer.descriptor().hash(), origin_.op ? static_cast<std::size_t>(origin_.op->opset) : 0,
      2 * query.operands.size() + (layer.op_type().empty() ? 1 : 0), layer.outputs().size()};
  key_.assign(proto::as_text(std::as_bytes(std::span{start})));
  for (const std::span<const Value* const> slots : {query.operands, layer.outputs()}) {
    for (const Value* value : slots) {
      key_ += value ? static_cast<char>(value->type().kind()) : '-';
      if (value && !value->type().is_tensor()) key_ += static_cast<char>(value->type().element().kind());
      if (value) key_ += static_cast<char>(value->type().innermost().dtype());
    }
  }
  // The node that a layer replaces matters only if its operator is a candidate.
  const bool is_candidate =
      !layer.op_type().empty() ||
      std::ranges::any_of(rows_for(layer.kind()), [&](const Row* row) { return is_origin(*row); });
  if (!origin_.op || !is_candidate) return;
  key_.append(origin_.op->domain).append(1, ':').append(origin_.op->name);
  for (const proto::WireField& attribute : origin_.attribute_fields) key_ += proto::as_text(attribute.whole);
}

SearchResult OperatorSearch::search(Query& query) const {
  const auto first_among = [&](const auto& is_wanted) {
    std::optional<OperatorChoice> choice;
    for (const Row* row : rows_for(query.layer.kind())) {
      if (!choice && is_wanted(*row)) choice = attempt(query, *row, version_for(*row));
    }
    return choice;
  };
  if (auto own = first_among([&](const Row& row) { return is_origin(row); })) return found(*std::move(own));
  if (auto standard =
          first_among([&](const Row& row) { return is_onnx_domain(row.domain) && !is_origin(row); }))
    return found(*std::move(standard));

  const std::string obstacle = query.obstacle;
  const std::optional later = least_later_opset(query);
  // A newer opset is a better answer than a domain that the model lacks.
  if (auto other = first_among([&](const Row& row) {
        return (resort_ == LastResort::runtime_operators || is_for_a_runtime(query.layer)) &&
               !is_onnx_domain(row.domain) && (!later || imports_.find(row.domain));
      }))
    return found(*std::move(other));
  query.obstacle = obstacle;
  if (!obstacle.empty()) return {nullptr, obstacle};
  return {nullptr, later ? text("its operator needs opset {}", *later) : "it has no operator"};
}

std::optional<std::int64_t> OperatorSearch::least_later_opset(Query& query) const {
  std::optional<std::int64_t> least;
  for (const Row* row : rows_for(query.layer.kind())) {
    if (!row->domain.empty() || row->standard_since == Row::never) continue;
    for (const proto::Signature& form : proto::signatures_of(row->domain, row->name)) {
      if (form.since > imports_.opset() && (!least || form.since < *least) &&
          attempt(query, *row, form.since))
        least = form.since;
    }
  }
  return least;
}

bool OperatorSearch::is_origin(const Row& row) const {
  return origin_.op && origin_.op->name == row.name && origin_.op->domain == row.domain;
}

std::int64_t OperatorSearch::version_for(const Row& row) const {
  if (row.domain.empty()) return imports_.opset();
  if (const auto imported = imports_.find(row.domain)) return *imported;
  if (origin_.op && origin_.op->domain == row.domain) return origin_.op->opset;
  std::int64_t newest = 1;
  for (const proto::Signature& form : proto::signatures_of(row.domain, row.name)) {
    if (!form.deprecated) newest = form.since;
  }
  return newest;
}

std::optional<OperatorChoice> OperatorSearch::attempt(Query& query, const Row& row,
                                                      std::int64_t version) const {
  const Layer& layer = query.layer;
  const proto::Signature* form = form_of(row, version);
  const bool is_own_form = is_origin(row) && origin_.op->opset == version;
  const bool is_unchanged = is_own_form && !layer.op_type().empty();
  // A runtime's own operator stays what it is, but no other becomes one.
  const bool was_nonstandard = is_origin(row) && origin_.op->opset < row.standard_since;
  if (!form || (form->deprecated && !is_own_form) || (version < row.standard_since && !was_nonstandard))
    return std::nullopt;

  const bool is_new = layer.op_type().empty() || !is_origin(row);
  const AttributeChoice attributes{
      *form, is_origin(row) ? origin_.attributes() : std::vector<NodeOrigin::Attribute>{}, is_new};
  Binder writing{Binder::Mode::write, *form, version, query.operands, layer.outputs().size()};
  writing.explicit_attributes = attributes.explicit_names();
  try {
    row.write(writing, layer.descriptor());
    query.reads_constants = query.reads_constants || writing.reads_constants();
    if (writing.refused() || (writing.past_limit() && !is_unchanged)) return std::nullopt;
    OperatorChoice choice{std::string{row.domain}, std::string{row.name}, version, form,
                          std::move(writing.wiring)};
    if (is_unchanged) choice.wiring.named_outputs = 0;
    Values inputs{query.operands.begin(), query.operands.end()};
    Values outputs{layer.outputs().begin(), layer.outputs().end()};
    if (!choice.arrange_inputs(inputs) || !choice.arrange_outputs(outputs)) return std::nullopt;

    Binder reading{Binder::Mode::check, *form, version, inputs, outputs.size()};
    reading.attributes = writing.attributes;
    reading.read_subgraphs = [&](const auto&...) { return captures_of(layer); };
    if (row.read(reading) != layer.descriptor()) return std::nullopt;

    const bool may_copy = !is_new && form == form_of(row, origin_.op->opset) && !writing.holds_inputs();
    choice.attributes = attributes.choose(std::move(writing.attributes), choice.wiring, may_copy);
    for (const std::string_view name : choice.wiring.subgraphs) choice.graphs.push_back({std::string{name}});
    if (!has_required_attributes(choice) || !has_required_inputs(*form, inputs)) return std::nullopt;
    // The parser has checked the inputs of an unchanged node, and is lenient where runtimes are.
    if (!is_unchanged) check_slot_dtypes(*form, inputs, outputs);
    return choice;
  } catch (const Fault& fault) {
    query.obstacle = fault.what();
    return std::nullopt;
  }
}

SearchResult OperatorSearch::as_node(const Layer& layer, const Opaque& node) {
  origin_.read(layer);
  const bool is_own = origin_.op && origin_.op->name == node.op_type;
  OperatorChoice choice{.domain = node.domain == "ai.onnx" ? "" : node.domain, .op_type = node.op_type};
  choice.version = choice.domain.empty()
                       ? imports_.opset()
                       : imports_.find(choice.domain).value_or(is_own ? origin_.op->opset : 1);
  if (node.op_type.empty() || (is_own && choice.version != origin_.op->opset))
    return {nullptr, "Strata does not know what the operator means in another opset"};

  const std::vector given = is_own ? origin_.attributes() : std::vector<NodeOrigin::Attribute>{};
  for (const auto& [name, value] : node.attributes) {
    const auto original = std::ranges::find(given, name, &NodeOrigin::Attribute::name);
    if (original != given.end() && needs_copying(original->type)) {
      choice.attributes.push_back({name, {}, std::string{original->whole}});
    } else if (Datum datum = datum_of(value); !std::holds_alternative<std::monostate>(datum)) {
      choice.attributes.push_back({name, std::move(datum)});
    }
  }
  for (const NodeOrigin::Attribute& attribute : given) {
    if (attribute.type == AttributeProto::GRAPH) choice.graphs.push_back({std::string{attribute.name}});
    if (attribute.type == AttributeProto::GRAPHS)
      choice.graphs.push_back({std::string{attribute.name}, attribute.graphs});
  }
  std::ranges::sort(choice.graphs, {}, &OperatorChoice::GraphAttribute::name);  // As the parser does.
  if (is_own) choice.overload = origin_.overload;
  return found(std::move(choice));
}

}  // namespace strata::bindings
