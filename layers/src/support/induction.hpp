#pragma once

// Finds what a loop's body changes by the same amount in each iteration, and from that when it stops.

#include "strata/graph/inference.hpp"

namespace strata {

/// The dims, integers and sequence lengths in a loop's carried values, as formulas in its counter.
///
/// The body runs once with a new symbol for each of them. One that comes back as itself plus a step, which
/// does not change, is `first + step * counter`. That holds for every iteration, since the symbols stood for
/// any value.
class Induction {
 public:
  /// `stable` holds in every iteration, and `initial` in the first.
  Induction(Inference& in, std::span<const Facts> initial, std::span<const Facts> stable);

  /// Whether there is nothing to find.
  [[nodiscard]] bool is_empty() const { return unknowns_.empty(); }
  /// The carried values for that one run.
  [[nodiscard]] std::vector<Facts> probes() const;
  /// Takes what the run gave for them. `counter` is the symbol that it had for the iteration's number.
  void learn(std::span<const Facts> results, const Dim& counter);

  /// The carried values after this many iterations.
  [[nodiscard]] std::vector<Facts> after(const Dim& iterations) const;
  /// Whether they depend on that number.
  [[nodiscard]] bool changes(std::size_t carried) const;
  /// A dim of that run, in the iteration with this number.
  [[nodiscard]] Dim during(const Dim& iteration, const Dim& dim) const;

 private:
  struct Unknown {
    std::size_t carried;
    /// An axis or, past the rank, an element or the length of a sequence.
    std::size_t place;
    Dim symbol;
    Dim first;
    Dim step{};
  };

  [[nodiscard]] std::vector<Facts> filled(const std::function<Dim(const Unknown&)>& value) const;

  std::vector<Facts> stable_;
  std::vector<Unknown> unknowns_;
};

/// How often a loop runs if it starts where `starts` is 1, and goes on after the iteration `counter` while
/// `goes_on` is 1. Unknown unless that compares lines in the counter.
[[nodiscard]] Dim count_iterations(const Dim& starts, const Dim& goes_on, const Dim& counter);

/// A formula or condition with `value` in place of the symbol `variable`.
template <class Formula>
[[nodiscard]] Formula at(const Dim& variable, const Dim& value, const Formula& formula) {
  const std::string& name = variable.symbols().front()->name;
  const auto symbols = formula.symbols();
  if (std::ranges::find(symbols, name, &Symbol::name) == symbols.end()) return formula;
  return formula.substitute(
      [&](const Symbol& symbol) { return symbol.name == name ? std::optional{value} : std::nullopt; });
}

}  // namespace strata
