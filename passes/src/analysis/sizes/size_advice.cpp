#include "strata/passes/size_advice.hpp"

#include <algorithm>

#include "strata/passes/accepted_sizes.hpp"

namespace strata {
namespace {

/// The size or range that the user gave each dim, by its symbol.
using Choices = std::map<std::string, Dim, std::less<>>;

/// Nothing if the inputs of `given` are not those of `open` at some sizes.
std::optional<Choices> choices_in(const Graph& open, const Graph& given) {
  Choices choices;
  for (const Value* input : open.inputs()) {
    const Shape& named = input->type().innermost().shape();
    const Shape& chosen = given.value(input->name()).type().innermost().shape();
    if (named.rank() != chosen.rank()) return std::nullopt;
    for (std::size_t axis = 0; axis < named.rank(); ++axis) {
      if (!named[axis].is_known()) continue;
      const Dim& expected = named[axis].is_constant()
                                ? named[axis]
                                : choices.try_emplace(to_string(named[axis]), chosen[axis]).first->second;
      if (expected != chosen[axis]) return std::nullopt;
    }
  }
  return choices;
}

auto chosen_from(const Choices& choices) {
  return [&choices](const Symbol& symbol) {
    const auto choice = choices.find(symbol.name);
    return choice == choices.end() ? std::nullopt : std::optional{choice->second};
  };
}

/// The list of requirements may be incomplete, so the rules have the last word.
bool passes_rules(Graph graph, const Choices& choices) {
  const auto choose = [&](const Dim& dim) { return dim.substitute(chosen_from(choices)); };
  for (const Value* input : graph.inputs()) graph.set_input_type(input, input->type().map_dims(choose));
  return graph.infer();
}

std::string size_text(const Dim& dim) {
  return dim.is_constant() ? to_string(dim) : text("{}..{}", dim.bounds().low, dim.bounds().high);
}

std::string_view caveat(const Graph& graph, const Location& location) {
  return graph.rests_on_declared(location) ? ", if the types that the model declares are true" : "";
}

std::vector<Diagnostic> broken_requirements(const Graph& open, const Choices& choices) {
  std::vector<Diagnostic> notes;
  for (const auto& [condition, location] : accepted_sizes(open).requirements) {
    if (!condition.substitute(chosen_from(choices)).is_false()) continue;
    Strings found;
    for (const Symbol* symbol : condition.symbols())
      found.push_back(text("{} is {}", symbol->name, size_text(choices.at(symbol->name))));
    notes.push_back({Severity::note, Code::shape_mismatch, location,
                     text("the model needs {}{}, but {}", condition, caveat(open, location), join(found))});
  }
  return notes;
}

/// Each as the dims that must change, such as `height=96,width=96`.
Strings nearest_that_work(const Graph& open, const Choices& choices) {
  Sizes wanted;
  for (const auto& [name, dim] : choices) {
    if (const auto size = dim.constant()) wanted[name] = *size;
  }
  Strings offers;
  for (const Sizes& sizes : nearest_sizes(open, wanted)) {
    Choices offer = choices;
    Strings changes;
    for (const auto& [name, size] : sizes) {
      offer[name] = size;
      if (size != wanted[name]) changes.push_back(text("{}={}", name, size));
    }
    if (passes_rules(open, offer)) offers.push_back(join(changes, ","));
  }
  return offers;
}

}  // namespace

std::vector<Diagnostic> advise_on_sizes(const Graph& open, const Graph& given) {
  const auto choices = open.ok() ? choices_in(open, given) : std::nullopt;
  if (!choices) return {};
  std::vector<Diagnostic> notes = broken_requirements(open, *choices);
  if (const Strings offers = nearest_that_work(open, *choices); !offers.empty()) {
    notes.push_back({Severity::note,
                     Code::shape_mismatch,
                     {},
                     text("the nearest sizes that work: {}", join(offers, ", or "))});
  }
  return notes;
}

std::vector<Diagnostic> open_requirements(const Graph& graph, Severity severity) {
  const AcceptedSizes accepted = accepted_sizes(graph);
  std::vector<Diagnostic> found;
  for (const auto& [condition, location] : accepted.requirements) {
    if (std::ranges::any_of(condition.symbols(),
                            [](const Symbol* symbol) { return symbol->cause == Cause::input; }))
      found.push_back({severity, Code::size_requirement, location,
                       text("it works only where {}{}", condition, caveat(graph, location))});
  }
  if (accepted.incomplete_from) {
    found.push_back({Severity::note, Code::size_requirement, *accepted.incomplete_from,
                     "from here on, the model may need more of its sizes than Strata can tell"});
  }
  return found;
}

}  // namespace strata
