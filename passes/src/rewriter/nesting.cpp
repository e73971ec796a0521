// The part of a sweep that enters subgraphs, and keeps what they capture in step with their layer.

#include <algorithm>

#include "rewriter/sweep.hpp"
#include "strata/layers/opaque.hpp"

namespace strata::rewriting {

using detail::Assembler;

namespace {

/// The input for a capture, counted from the last.
const Value& input_from_end(const Graph& subgraph, std::size_t back) {
  return *subgraph.inputs()[subgraph.inputs().size() - back];
}

bool uses_input(const Graph& subgraph, std::size_t back) {
  const Value& input = input_from_end(subgraph, back);
  return !input.consumers().empty() ||
         std::ranges::find(subgraph.outputs(), &input) != subgraph.outputs().end();
}

void drop_unused_captures(std::vector<Graph>& subgraphs, Values& captures) {
  std::vector<Values> unused(subgraphs.size());
  Values used;
  for (std::size_t i = 0; i < captures.size(); ++i) {
    const std::size_t back = captures.size() - i;
    if (std::ranges::any_of(subgraphs, [&](const Graph& each) { return uses_input(each, back); })) {
      used.push_back(captures[i]);
      continue;
    }
    for (std::size_t k = 0; k < subgraphs.size(); ++k)
      unused[k].push_back(&input_from_end(subgraphs[k], back));
  }
  for (std::size_t k = 0; k < subgraphs.size(); ++k) Assembler::erase_values(subgraphs[k], unused[k]);
  captures = std::move(used);
}

}  // namespace

std::optional<Values> Sweep::rewrite_subgraphs(const Layer& layer) {
  const std::size_t* count = layer.descriptor().traits().captures;
  // What an unknown operator does with its subgraphs is unknown, too.
  if (!count || layer.as<Opaque>()) return std::nullopt;
  const std::span first_captures = layer.inputs().last(*count);
  Enclosure enclosure{*this, layer, {first_captures.begin(), first_captures.end()}, *count};
  Values& captures = enclosure.captures;

  static const Pattern inside{"subgraphs", {}, {}};
  attempts_.push_back({&layer, &inside});
  std::vector<Graph> subgraphs;
  bool is_changed = false;
  for (const Graph& original : layer.subgraphs()) {
    const bool is_sound = original.ok() || run_.options.preserve;
    if (run_.translation) run_.translation->enter(subgraphs.size());
    auto result = is_sound ? Sweep{enclosure, original}.run() : std::nullopt;
    if (run_.translation) run_.translation->leave();
    is_changed = is_changed || (result && (result->has_rewrites || result->has_erasures));
    subgraphs.push_back(result ? std::move(result->graph) : Graph{original});
  }
  attempts_.pop_back();

  for (std::size_t k = 0; k < subgraphs.size(); ++k) {
    const std::size_t own = layer.subgraphs()[k].inputs().size() - *count;
    for (const Value* late : std::span{captures}.subspan(subgraphs[k].inputs().size() - own))
      subgraphs[k].add_input(run_.names.make(late->name(), "captured"), late->type());
  }
  if (!run_.options.preserve) drop_unused_captures(subgraphs, captures);
  if (!is_changed && captures.size() == *count) return std::nullopt;

  Values inputs{layer.inputs().begin(), layer.inputs().end() - static_cast<std::ptrdiff_t>(*count)};
  inputs.insert(inputs.end(), captures.begin(), captures.end());
  Values outputs;
  for (const Value* output : layer.outputs()) {
    outputs.push_back(output ? naming_.new_value(layer.kind()) : nullptr);
    if (output && output->declared()) built().declare(outputs.back(), *output->declared());
  }
  Assembler::add_layer(built(), {.descriptor = layer.descriptor().with(count, captures.size()),
                                 .name = layer.name(),
                                 .op_type = layer.op_type(),
                                 .path = Assembler::keep(built(), layer.location().path),
                                 .inputs = inputs,
                                 .outputs = outputs,
                                 .subgraphs = std::move(subgraphs),
                                 .origins = Assembler::origins(layer)});
  growing_.infer_appended();
  credited_ = nullptr;
  return outputs;
}

/// Patterns see a captured constant as a constant, and a value that is captured twice as one.
void Sweep::bind_captures() {
  const auto& [outer, layer, captures, count] = *enclosure_;
  for (std::size_t i = 0; i < count; ++i) {
    const Value& original = input_from_end(original_, count - i);
    const Value* input = &input_from_end(graph(), count - i);
    const Value*& known = captured_[captures[i]];
    if (run_.options.preserve || bindings_[original.index()].is_output) continue;
    if (!known && captures[i]->role() == Role::constant) {
      known = built().add_constant(input->name(), *captures[i]->tensor());
      borrowed_.emplace_back(known, input);
      naming_.set(*known, NameIs::fixed);
      const auto users = std::ranges::count_if(
          layer.subgraphs(), [&](const Graph& each) { return uses_input(each, count - i); });
      if (users > 1 || outer.liveness_.readers(*captures[i]) > 1) liveness_.hold(known);
    }
    if (!known) known = input;
    bind(original, known, input);
  }
  for (const Value* late : std::span{captures}.subspan(count)) add_capture(*late);
}

const Value* Sweep::add_capture(const Value& outer_value) {
  const Value* input = built().add_input(run_.names.make(outer_value.name(), "captured"), outer_value.type());
  naming_.set(*input, NameIs::fixed);
  return captured_[&outer_value] = input;
}

const Value* Sweep::capture(const Value* outer_value) {
  if (const auto* input = captured_.find(outer_value); input && *input) return *input;
  enclosure_->captures.push_back(outer_value);
  return add_capture(*outer_value);
}

}  // namespace strata::rewriting
