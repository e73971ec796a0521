#include "statements.hpp"

#include <algorithm>

#include "operand_limits.hpp"
#include "strata/graph/dtype_check.hpp"
#include "types.hpp"

namespace strata::writer {

using bindings::Binder;
using bindings::Row;
using onnx::AttributeProto;
using onnx::NodeProto;

namespace {

std::span<const Row* const> rows_for(std::string_view kind) {
  static const auto by_kind = [] {
    std::vector<const Row*> all{bindings::all_rows().begin(), bindings::all_rows().end()};
    std::ranges::stable_sort(all, {}, &Row::kind);
    return all;
  }();
  return std::ranges::equal_range(by_kind, kind, {}, &Row::kind);
}

bool is_onnx_domain(std::string_view domain) { return domain.empty() || domain.starts_with("ai.onnx"); }

bool arrange(Values& slots, const std::vector<std::size_t>& places) {
  if (places.empty()) return true;
  Values arranged;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (!slots[slot]) continue;
    if (slot >= places.size() || places[slot] == bindings::omitted) return false;
    arranged.resize(std::max(arranged.size(), places[slot] + 1));
    arranged[places[slot]] = slots[slot];
  }
  slots = std::move(arranged);
  return true;
}

void trim(Values& slots, std::size_t kept) {
  while (slots.size() > kept && !slots.back()) slots.pop_back();
}

const detail::InputSignature& formal_at(std::span<const detail::InputSignature> formals, std::size_t slot) {
  return formals[std::min(slot, formals.size() - 1)];
}

void name_operator(std::string_view op_type, Statement& statement) {
  statement.op_type = op_type;
  statement.operation.add_text(NodeProto::kOpTypeFieldNumber, op_type);
  if (!statement.domain.empty())
    statement.operation.add_text(NodeProto::kDomainFieldNumber, statement.domain);
}

/// Sets all of an attribute that is not a tensor, other than its name.
struct AttributeSetter {
  AttributeProto& message;

  AttributeProto::AttributeType operator()(std::int64_t number) const {
    message.set_i(number);
    return AttributeProto::INT;
  }
  AttributeProto::AttributeType operator()(float number) const {
    message.set_f(number);
    return AttributeProto::FLOAT;
  }
  AttributeProto::AttributeType operator()(const std::string& word) const {
    message.set_s(word);
    return AttributeProto::STRING;
  }
  AttributeProto::AttributeType operator()(const Ints& numbers) const {
    message.mutable_ints()->Add(numbers.begin(), numbers.end());
    return AttributeProto::INTS;
  }
  AttributeProto::AttributeType operator()(const Floats& numbers) const {
    message.mutable_floats()->Add(numbers.begin(), numbers.end());
    return AttributeProto::FLOATS;
  }
  AttributeProto::AttributeType operator()(const Strings& words) const {
    for (const std::string& word : words) message.add_strings(word);
    return AttributeProto::STRINGS;
  }
  AttributeProto::AttributeType operator()(const Type& type) const {
    write_type(type, *message.mutable_tp());
    return AttributeProto::TYPE_PROTO;
  }
  AttributeProto::AttributeType operator()(const auto& /*other*/) const { return AttributeProto::UNDEFINED; }
};

bindings::Datum datum_of(const Field::Data& value) {
  return std::visit(
      []<class T>(const T& held) -> bindings::Datum {
        if constexpr (std::same_as<T, bool>) {
          return std::int64_t{held};
        } else {
          return held;
        }
      },
      value);
}

/// Whether a `Field` cannot hold an attribute of this type.
bool needs_copying(int type) {
  return type == AttributeProto::TYPE_PROTO || type == AttributeProto::TYPE_PROTOS ||
         type == AttributeProto::TENSORS || type == AttributeProto::SPARSE_TENSORS;
}

}  // namespace

std::size_t captures_of(const Layer& layer) {
  const std::size_t* captures = layer.subgraphs().empty() ? nullptr : layer.descriptor().traits().captures;
  return captures ? *captures : 0;
}

bool Statement::arrange_inputs(Values& slots) const {
  for (const bindings::HeldInput& input : wiring.held) slots[input.slot] = nullptr;
  if (!arrange(slots, wiring.inputs)) return false;
  if (!form) return true;
  trim(slots, form->least_inputs);
  slots.resize(std::max(slots.size(), form->least_inputs));
  return slots.size() <= form->most_inputs;
}

bool Statement::arrange_outputs(Values& slots) const {
  if (!arrange(slots, wiring.outputs)) return false;
  if (!form) return true;
  trim(slots, form->most_outputs);
  slots.resize(std::max(slots.size(), form->least_outputs));
  return slots.size() <= form->most_outputs;
}

bool Statement::holds(std::size_t slot) const {
  return std::ranges::count(wiring.held, slot, &bindings::HeldInput::slot) > 0;
}

std::shared_ptr<const Statement> Statements::find(const Layer& layer, const Values& inputs,
                                                  LastResort resort) {
  obstacle_.clear();
  origin_.read(layer);
  const auto shared = [](std::optional<Statement> found) {
    return found ? std::make_shared<const Statement>(*std::move(found)) : nullptr;
  };
  if (const auto own = options_.operators.find(layer.kind()); own != options_.operators.end())
    return shared(state_unknown(own->second(layer)));
  if (const auto* unknown = layer.as<Opaque>()) return shared(state_unknown(*unknown));

  // What a model has is kept, even if it is past a limit of its opset.
  const bool is_as_read =
      origin_.op && !layer.op_type().empty() && origin_.op->opset == imports_.find(origin_.op->domain);
  obstacle_ = is_as_read && imports_.opset() >= 8 ? "" : limit_passed(layer, inputs, imports_.opset());
  if (!obstacle_.empty()) return nullptr;
  if (!layer.subgraphs().empty()) return shared(search(layer, inputs, resort));

  make_key(layer, inputs);
  if (const Known* known = known_.find(key_); known && known->descriptor == layer.descriptor())
    return known->statement;
  std::shared_ptr<const Statement> found = shared(search(layer, inputs, resort));
  if (found && found->wiring.held.empty()) known_.insert(key_, {layer.descriptor(), found});
  return found;
}

void Statements::make_key(const Layer& layer, const Values& inputs) {
  const std::array<std::size_t, 4> start{layer.descriptor().hash(), std::bit_cast<std::uintptr_t>(origin_.op),
                                         2 * inputs.size() + (layer.op_type().empty() ? 1 : 0),
                                         layer.outputs().size()};
  key_.assign(proto::as_text(std::as_bytes(std::span{start})));
  for (const std::span<const Value* const> slots : {std::span<const Value* const>{inputs}, layer.outputs()}) {
    for (const Value* value : slots) {
      key_ += value ? static_cast<char>(value->type().kind()) : '-';
      if (value && !value->type().is_tensor()) key_ += static_cast<char>(value->type().element().kind());
      if (value) key_ += static_cast<char>(value->type().innermost().dtype());
    }
  }
  for (const proto::WireField& attribute : origin_.attribute_fields) key_ += proto::as_text(attribute.whole);
}

std::optional<Statement> Statements::search(const Layer& layer, const Values& inputs, LastResort resort) {
  const std::span rows = rows_for(layer.kind());
  const auto first_among = [&](const auto& is_wanted, std::optional<std::int64_t> version = {}) {
    std::optional<Statement> found;
    for (const Row* row : rows) {
      if (!found && is_wanted(*row))
        found = attempt({layer, inputs, *row, version.value_or(version_for(*row))});
    }
    return found;
  };
  if (auto found = first_among([&](const Row& row) { return is_origin(row); })) return found;
  if (auto found = first_among([&](const Row& row) { return is_onnx_domain(row.domain) && !is_origin(row); }))
    return found;
  if (resort == LastResort::none) return std::nullopt;
  // A newer opset is a better answer than a domain that the model lacks.
  const std::string obstacle = obstacle_;
  const bool needs_newer_opset =
      first_among([](const Row& row) { return row.domain.empty(); }, proto::newest_opset("")).has_value();
  auto found = first_among([&](const Row& row) {
    return !is_onnx_domain(row.domain) && (!needs_newer_opset || imports_.find(row.domain));
  });
  obstacle_ = obstacle;
  return found;
}

bool Statements::is_origin(const Row& row) const {
  return origin_.op && origin_.op->name == row.name && origin_.op->domain == row.domain;
}

std::int64_t Statements::version_for(const Row& row) const {
  if (row.domain.empty()) return imports_.opset();
  if (const auto imported = imports_.find(row.domain)) return *imported;
  if (origin_.op && origin_.op->domain == row.domain) return origin_.op->opset;
  std::int64_t newest = 1;
  for (const proto::Signature& form : proto::signatures_of(row.domain, row.name)) {
    if (!form.deprecated) newest = form.since;
  }
  return newest;
}

std::optional<Statement> Statements::attempt(const Query& query) {
  const auto& [layer, inputs, row, version] = query;
  const proto::Signature* form = bindings::form_of(row, version);
  const bool is_own_form = is_origin(row) && origin_.op->opset == version;
  if (!form || (!is_own_form && (form->deprecated || version < row.standard_since))) return std::nullopt;

  const std::vector given = is_origin(row) ? origin_.attributes() : std::vector<NodeOrigin::Attribute>{};
  std::vector<std::string_view> spelled_out(given.size());
  std::ranges::transform(given, spelled_out.begin(), &NodeOrigin::Attribute::name);
  Binder writing{Binder::Mode::write, *form, version, inputs, layer.outputs().size()};
  writing.spelled_out = spelled_out;
  try {
    row.write(writing, layer.descriptor());
    if (writing.refused() || (writing.past_limit() && (!is_own_form || layer.op_type().empty())))
      return std::nullopt;
    Statement statement{std::string{row.domain}, version, form, std::move(writing.wiring)};
    Values node_inputs = inputs;
    Values node_outputs{layer.outputs().begin(), layer.outputs().end()};
    if (!statement.arrange_inputs(node_inputs) || !statement.arrange_outputs(node_outputs))
      return std::nullopt;

    Binder reading{Binder::Mode::check, *form, version, node_inputs, node_outputs.size()};
    reading.attributes = writing.attributes;
    reading.read_subgraphs = [&](const auto&...) { return captures_of(query.layer); };
    if (row.read(reading) != layer.descriptor()) return std::nullopt;
    for (const proto::AttributeSignature& formal : form->attributes) {
      const bool is_there =
          std::ranges::count(writing.attributes, formal.name, &bindings::Attribute::name) > 0 ||
          std::ranges::count(spelled_out, formal.name) > 0;
      if (formal.required && !is_there) return std::nullopt;
    }
    if (!fits_signature(query, statement, node_inputs, node_outputs)) return std::nullopt;

    name_operator(row.name, statement);
    for (const auto& [name, value] : writing.attributes) add_attribute(name, value, statement);
    for (const NodeOrigin::Attribute& attribute : given) {
      if (attribute.name.starts_with("__") ||
          std::ranges::count(statement.wiring.ignored, attribute.name) > 0)
        statement.operation.append(attribute.whole);
    }
    for (const std::string_view name : statement.wiring.subgraphs)
      statement.graphs.push_back({std::string{name}});
    return statement;
  } catch (const Fault& fault) {
    obstacle_ = fault.what();
    return std::nullopt;
  }
}

/// Throws a `Fault` for a dtype that the form does not take.
bool Statements::fits_signature(const Query& query, const Statement& statement, const Values& inputs,
                                const Values& outputs) {
  const proto::Signature& form = *statement.form;
  std::vector<const detail::InputSignature*> formals;
  for (std::size_t slot = 0; slot < inputs.size(); ++slot) {
    formals.push_back(&formal_at(form.inputs, slot));
    if (!inputs[slot] && !formals.back()->optional) return false;
  }
  // The parser has checked the inputs of such a layer, and is lenient where runtimes are.
  if (is_origin(query.row) && origin_.op->opset == query.version && !query.layer.op_type().empty())
    return true;
  Values slots = inputs;
  for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
    slots.push_back(outputs[slot]);
    formals.push_back(&formal_at(form.outputs, slot));
  }
  detail::check_dtypes(slots, formals, outputs.size());
  return true;
}

std::optional<Statement> Statements::state_unknown(const Opaque& node) {
  const bool is_own = origin_.op && origin_.op->name == node.op_type;
  Statement statement{.domain = node.domain == "ai.onnx" ? "" : node.domain};
  statement.version = statement.domain.empty()
                          ? imports_.opset()
                          : imports_.find(statement.domain).value_or(is_own ? origin_.op->opset : 1);
  if (node.op_type.empty() || (is_own && statement.version != origin_.op->opset)) {
    obstacle_ = "Strata does not know what the operator means in another opset";
    return std::nullopt;
  }
  name_operator(node.op_type, statement);
  const std::vector given = is_own ? origin_.attributes() : std::vector<NodeOrigin::Attribute>{};
  for (const auto& [name, value] : node.attributes) {
    const auto original = std::ranges::find(given, name, &NodeOrigin::Attribute::name);
    original != given.end() && needs_copying(original->type)
        ? statement.operation.append(original->whole)
        : add_attribute(name, datum_of(value), statement);
  }
  for (const NodeOrigin::Attribute& attribute : given) {
    if (attribute.type == AttributeProto::GRAPH) statement.graphs.push_back({std::string{attribute.name}});
    if (attribute.type == AttributeProto::GRAPHS)
      statement.graphs.push_back({std::string{attribute.name}, attribute.graphs});
  }
  std::ranges::sort(statement.graphs, {}, &Statement::GraphAttribute::name);  // As the parser does.
  if (is_own && !origin_.overload.empty())
    statement.operation.add_text(NodeProto::kOverloadFieldNumber, origin_.overload);
  return statement;
}

void Statements::add_attribute(std::string_view name, const bindings::Datum& value, Statement& statement) {
  if (std::holds_alternative<std::monostate>(value)) return;
  if (const auto* tensor = std::get_if<Tensor>(&value))
    return statement.operation.add_message(NodeProto::kAttributeFieldNumber,
                                           weights_.attribute(name, *tensor));
  AttributeProto message;
  message.set_name(std::string{name});
  message.set_type(std::visit(AttributeSetter{message}, value));
  statement.operation.add_message(NodeProto::kAttributeFieldNumber, message);
}

}  // namespace strata::writer
