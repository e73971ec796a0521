// The part of a draft that others see: its names, its outputs, and the opsets that it imports.

#include <algorithm>

#include "draft.hpp"
#include "nodes.hpp"
#include "strata/bindings/imports.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/targets/opset.hpp"

namespace strata::editing {

using detail::Assembler;

namespace {

bool has_unknown_operator(const Graph& graph, std::string_view domain) {
  return std::ranges::any_of(graph.layers(), [&](const Layer* layer) {
    return (layer->as<Opaque>() && layer->as<Opaque>()->domain == domain) ||
           std::ranges::any_of(layer->subgraphs(),
                               [&](const Graph& each) { return has_unknown_operator(each, domain); });
  });
}

void set_version(ModelInfo& model, const std::string& domain, std::int64_t version) {
  std::erase_if(model.opsets, [&](const ModelInfo::Opset& each) { return each.domain == domain; });
  model.opsets.insert(domain.empty() ? model.opsets.begin() : model.opsets.end(), {domain, version});
}

/// The first model, with the files of both, so that saving replaces none of them.
std::shared_ptr<const detail::Source> with_files_of(const detail::Source& first,
                                                    const detail::Source& second) {
  auto joint = std::make_shared<detail::Source>();
  joint->model = first.model;
  joint->files = first.files;
  joint->weight_files = first.weight_files;
  joint->weight_files.insert(joint->weight_files.end(), second.weight_files.begin(),
                             second.weight_files.end());
  return joint;
}

}  // namespace

void Draft::require_free(const std::string& name, const Value* owner) const {
  if (name.empty()) throw std::invalid_argument("a name cannot be empty");
  const Value* holder = find(name);
  if (holder == owner && owner) return;
  if ((holder && !is_gone(*holder)) || output_names_.contains(name))
    throw std::invalid_argument(printable(text("another tensor is named '{}'; rename that one first", name)));
}

std::vector<Edit::Output> Draft::outputs() {
  for (Edit::Output& output : outputs_) output.value = latest(output.value);
  return outputs_;
}

void Draft::set_outputs(std::vector<Edit::Output> outputs, bool keeps_earlier) {
  detail::FlatSet<std::string> names;
  for (auto& [name, value] : outputs) {
    if (name.empty()) name = own(value)->name();
    value = current(value);
    if (!names.insert(name) || (keeps_earlier && output_names_.contains(name)))
      throw std::invalid_argument(printable(text("two outputs would be named '{}'", name)));
    if (const Value* holder = find(name);
        holder && holder != value && holder->role() == Role::input && !is_gone(*holder))
      throw std::invalid_argument(printable(text("an input is named '{}'; rename that one first", name)));
    if (value->type().innermost().dtype() == DataType::undefined && !notes(*value).is_output)
      throw std::invalid_argument(
          printable(text("the output '{}' needs a dtype; give its operator `types`", name)));
  }
  if (!keeps_earlier) {
    if (outputs.empty()) throw std::invalid_argument("a graph needs an output");
    for (const Edit::Output& output : std::exchange(outputs_, {}))
      notes(*latest(output.value)).is_output = false;
    output_names_ = {};
  }
  for (Edit::Output& output : outputs) {
    notes(*output.value).is_output = true;
    output_names_.insert(output.name);
    outputs_.push_back(std::move(output));
  }
  is_changed_ = true;
}

void Draft::rename(const Value* value, const std::string& name) {
  const std::string before{own(value)->name()};
  if (name == before) return;
  // An input is the same one, whatever reads it.
  value = value->role() == Role::input ? own(value) : latest(value);
  require_free(name, value);
  if (notes(*value).is_output && output_names_.contains(before)) {
    output_names_ = {};
    for (Edit::Output& output : outputs_) {
      if (output.name == before && latest(output.value) == value) output.name = name;
      output_names_.insert(output.name);
    }
  }
  graph_.rename(value, name);
  enter(value, NameIs::chosen);
  is_changed_ = true;
}

void Draft::import(const ModelInfo::Opset& opset) {
  if (opset.domain.empty() || imported_version(graph_, opset.domain)) return;
  ModelInfo model = graph_.model();
  model.opsets.push_back(opset);
  Assembler::set_model(graph_, std::move(model));
}

void Draft::import(const Graph& other) {
  ModelInfo model = graph_.model();
  detail::GraphOrigin origin = Assembler::origin(graph_);
  const detail::GraphOrigin& other_origin = Assembler::origin(other);
  model.ir_version = std::max(model.ir_version, other.model().ir_version);
  for (const auto& [domain, version] : other.model().opsets) {
    if (domain.empty()) continue;
    const std::int64_t own = imported_version(graph_, domain).value_or(version);
    const bool needs_own = has_unknown_operator(graph_, domain);
    const bool needs_other = has_unknown_operator(other, domain);
    if (own != version && needs_own && needs_other)
      throw Fault(Code::missing_opset,
                  "the models need versions {} and {} of {}, between which Strata cannot convert", own,
                  version, domain);
    set_version(model, domain, needs_own ? own : needs_other ? version : std::max(own, version));
  }
  // The result counts as read in the older opset, and is saved in the newer.
  const auto read_in = [](const Graph& graph) {
    return bindings::source_opset(graph).value_or(opset_of(graph));
  };
  const std::int64_t older = std::min(read_in(graph_), read_in(other));
  const std::int64_t newer = std::max(opset_of(graph_), opset_of(other));
  set_version(model, "", older);
  if (newer != older || origin.target_opset) origin.target_opset = std::max(newer, least_written_opset);
  if (origin.source && other_origin.source && !other_origin.source->weight_files.empty())
    origin.source = with_files_of(*origin.source, *other_origin.source);
  origin.has_inner_types = origin.has_inner_types || other_origin.has_inner_types;
  Assembler::set_model(graph_, std::move(model));
  Assembler::set_origin(graph_, std::move(origin));
  if (other_origin.is_as_read) return;
  for (const std::string& assumption : other.assumptions()) Assembler::assume(graph_, assumption);
}

}  // namespace strata::editing
