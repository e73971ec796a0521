// Writes formulas as a person would: with remainders, common factors and constants put back.

#include <algorithm>

#include "strata/graph/text.hpp"
#include "terms.hpp"

namespace strata {

using namespace algebra;

namespace {

/// How tightly text binds: a sum, a division, a product, or a name, number or call.
enum class Binding : std::uint8_t { sum, division, product, tight };

struct Text {
  std::string text;
  Binding binding;

  [[nodiscard]] std::string within(Binding context) const {
    return binding >= context ? text : "(" + text + ")";
  }
};

struct Addend {
  bool negative;
  Text text;
};

Text print(const Dim& dim);

Text print_division(const Dim& a, std::string_view sign, const Dim& b) {
  return {text("{} {} {}", print(a).within(Binding::product), sign, print(b).within(Binding::tight)),
          Binding::division};
}

Text times(const Text& a, const Text& b) {
  return {a.within(Binding::product) + " * " + b.within(Binding::product), Binding::product};
}

Text print_magnitude(std::int64_t number) {
  return {std::to_string(number).substr(number < 0 ? 1 : 0), Binding::tight};
}

Text print(const Atom& atom) {
  switch (atom.kind) {
    case Kind::symbol: return {atom.symbol->name, Binding::tight};
    case Kind::quotient: return print_division(atom.operands[0], "//", atom.operands[1]);
    case Kind::remainder: return print_division(atom.operands[0], "%", atom.operands[1]);
    case Kind::minimum: return {"min(" + join(atom.operands) + ")", Binding::tight};
    case Kind::maximum: return {"max(" + join(atom.operands) + ")", Binding::tight};
    case Kind::product: break;
  }
  Text factors = print(*atom.factors.front());
  for (const AtomPtr& factor : std::span{atom.factors}.subspan(1)) factors = times(factors, print(*factor));
  return factors;
}

Addend scaled(std::int64_t coefficient, const Text& text) {
  return {coefficient < 0, std::abs(coefficient) == 1 ? text : times(print_magnitude(coefficient), text)};
}

/// a * q + k * q is written (a + k) * q.
std::optional<Text> print_factored(const Dim& dim) {
  const Term& leading = terms_of(dim).front();
  if (terms_of(dim).size() == 1 || leading.atom->kind != Kind::product) return std::nullopt;
  if (const std::int64_t common = common_coefficient(dim); common > 1 && offset_of(dim) % common == 0) {
    const auto rest = print_factored(floor_div(dim, common));
    return rest ? std::optional{times(print_magnitude(common), *rest)} : std::nullopt;
  }
  for (const AtomPtr& atom : leading.atom->factors) {
    if (const auto factors = factor_out(dim, atom))
      return times(print(factors->first), print(factors->second));
  }
  return std::nullopt;
}

std::vector<Addend> addends_of(const Dim& dim) {
  if (const auto remainder = find_remainder(dim)) {
    std::vector<Addend> addends = addends_of(remainder->rest);
    const auto place = addends.end() - (offset_of(remainder->rest) != 0 ? 1 : 0);
    addends.insert(place,
                   scaled(remainder->scale, print_division(remainder->dividend, "%", remainder->divisor)));
    return addends;
  }
  std::vector<Addend> addends;
  for (const auto& [coefficient, atom] : terms_of(dim)) addends.push_back(scaled(coefficient, print(*atom)));
  if (offset_of(dim) != 0) addends.push_back({offset_of(dim) < 0, print_magnitude(offset_of(dim))});
  return addends;
}

/// (x + 1) // 2 - 1 is written (x - 1) // 2.
std::optional<Text> print_single_quotient(const Dim& dim) {
  const auto& [coefficient, atom] = terms_of(dim).front();
  const std::int64_t divisor = constant_divisor(*atom);
  if (terms_of(dim).size() != 1 || coefficient != 1 || divisor == 0 || offset_of(atom->operands[0]) == 0)
    return std::nullopt;
  const Dim numerator = atom->operands[0] + Dim{offset_of(dim)} * divisor;
  return numerator.is_known() ? std::optional{print_division(numerator, "//", divisor)} : std::nullopt;
}

/// max(0, x - 1) + 1 is written max(1, x).
std::optional<Text> print_single_extremum(const Dim& dim) {
  const auto& [coefficient, atom] = terms_of(dim).front();
  if (terms_of(dim).size() != 1 || coefficient != 1 || !is_extremum(*atom)) return std::nullopt;
  Atom shifted{.kind = atom->kind};
  for (const Dim& operand : atom->operands) shifted.operands.push_back(operand + offset_of(dim));
  return std::ranges::all_of(shifted.operands, &Dim::is_known) ? std::optional{print(shifted)} : std::nullopt;
}

Text print(const Dim& dim) {
  if (!dim.is_known()) return {"?", Binding::tight};
  if (dim.is_constant())
    return {std::to_string(offset_of(dim)), offset_of(dim) < 0 ? Binding::product : Binding::tight};
  if (auto quotient = print_single_quotient(dim)) return *quotient;
  if (auto extremum = print_single_extremum(dim)) return *extremum;
  if (auto factored = print_factored(dim)) return *factored;

  std::vector<Addend> addends = addends_of(dim);
  const auto positive = std::ranges::find(addends, false, &Addend::negative);
  if (positive != addends.end()) std::rotate(addends.begin(), positive, positive + 1);
  const Addend& first = addends.front();
  Text sum = first.negative ? Text{"-" + first.text.within(Binding::product), Binding::product} : first.text;
  for (const Addend& addend : std::span{addends}.subspan(1)) {
    sum = {sum.text + (addend.negative ? " - " : " + ") + addend.text.text, Binding::sum};
  }
  return sum;
}

}  // namespace

std::optional<Remainder> algebra::find_remainder(const Dim& dim) {
  for (const auto& [coefficient, atom] : terms_of(dim)) {
    const std::int64_t d = constant_divisor(*atom);
    if (d == 0 || coefficient % d != 0) continue;
    const Dim& x = atom->operands[0];
    const std::int64_t k = -coefficient / d;
    const bool holds_dividend = std::ranges::all_of(terms_of(x), [&](const Term& inner) {
      return std::ranges::any_of(terms_of(dim), [&](const Term& outer) {
        return compare(inner.atom, outer.atom) == 0 &&
               ((inner.coefficient > 0) == (k > 0)) == (outer.coefficient > 0);
      });
    });
    if (!holds_dividend) continue;
    const Dim rest = dim - k * (x - from_atom(atom, d));
    if (!rest.is_known() || terms_of(rest).size() >= terms_of(dim).size()) continue;
    // x % d == d - 1 - (d - 1 - x) % d, which turns the padding up to a multiple into -x % d.
    const Dim mirrored_rest = rest + Dim{k} * (d - 1);
    if (k < 0 && mirrored_rest == 0) return Remainder{-k, d - 1 - x, d, 0};
    return Remainder{k, x, d, rest};
  }
  return std::nullopt;
}

std::string to_string(const Dim& dim) { return print(dim).text; }

}  // namespace strata
