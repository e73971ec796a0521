// Dims and symbols as plain tuples, from which they are made anew.

#include <nanobind/stl/tuple.h>

#include "bindings.hpp"
#include "strata/graph/expression.hpp"

namespace strata::python {
namespace {

using detail::Expression;

/// A formula is its operator and its operands. A leaf is an int, a `Symbol`, or None for unknown.
nb::object state_of(const Expression& tree) {
  if (tree.op != Expression::Op::leaf)
    return nb::make_tuple(static_cast<int>(tree.op), tuple_of(tree.operands, state_of));
  if (tree.leaf.is_constant() || !tree.leaf.is_known()) return nb::cast(tree.leaf.constant());
  return nb::cast(*tree.leaf.symbols().front(), nb::rv_policy::copy);
}

Expression tree_of(nb::handle state) {
  if (state.is_none()) return {};
  if (nb::isinstance<Symbol>(state)) return {.leaf = Dim{nb::cast<Symbol>(state)}};
  if (!nb::isinstance<nb::tuple>(state)) return {.leaf = nb::cast<std::int64_t>(state)};
  Expression tree{static_cast<Expression::Op>(nb::cast<std::uint8_t>(state[0]))};
  for (const nb::handle operand : state[1]) tree.operands.push_back(tree_of(operand));
  return tree;
}

using SymbolState = std::tuple<std::string, std::int64_t, std::int64_t, std::uint8_t, nb::str, Dim,
                               std::optional<nb::str>, std::uint8_t>;

}  // namespace

void make_picklable(nb::class_<Dim>& dim) {
  // Pickle skips `__setstate__` for a state of None, so each is in a tuple.
  dim.def("__getstate__",
          [](const Dim& self) { return nb::make_tuple(state_of(detail::expression_of(self))); })
      .def("__setstate__",
           [](Dim& self, const nb::tuple& state) { new (&self) Dim{detail::value_of(tree_of(state[0]))}; });
}

void make_picklable(nb::class_<Symbol>& symbol) {
  const auto get = [](const Symbol& self) {
    return SymbolState{self.name,
                       self.bounds.low,
                       self.bounds.high,
                       static_cast<std::uint8_t>(self.cause),
                       decode(self.origin),
                       self.limit,
                       self.spelling ? std::optional{decode(*self.spelling)} : std::nullopt,
                       static_cast<std::uint8_t>(self.low_end)};
  };
  const auto set = [](Symbol& self, const SymbolState& state) {
    const auto& [name, low, high, cause, origin, limit, spelling, low_end] = state;
    new (&self) Symbol{name,
                       {low, high},
                       static_cast<Cause>(cause),
                       encode(origin),
                       limit,
                       spelling ? std::optional{encode(*spelling)} : std::nullopt,
                       static_cast<detail::LowEnd>(low_end)};
  };
  symbol.def("__getstate__", get).def("__setstate__", set);
}

}  // namespace strata::python
