#include "transforms/fuse/polynomial.hpp"

#include <algorithm>
#include <cmath>

#include "strata/kernels/numbers.hpp"
#include "transforms/fuse/values.hpp"

namespace strata::fusion {

class Polynomial::Reader {
 public:
  using Terms = std::vector<Monomial>;

  explicit Reader(const Rewriter& r) : r_(r) {}

  Terms read(const Value* value) {
    if (const auto number = kernels::only_number(value)) return {{*number}};
    return r_.readers(value) == 1 ? open(value) : variable(value);
  }

  Terms open(const Value* value) {
    const Layer* layer = value->producer();
    if (!layer || ++opened_ > most_opened) return variable(value);
    const Value* a = layer->input(0);
    if (made_by(UnaryOp::neg, value)) return product({{-1}}, read(a));
    if (made_by(UnaryOp::sqrt, value)) return variable(a, 0.5);
    if (made_by(UnaryOp::reciprocal, value)) return inverse(a);
    const auto* binary = layer->as<Binary>();
    if (!binary || binary->align_axis) return variable(value);
    const Value* b = layer->input(1);
    switch (binary->op) {
      case BinaryOp::add: return sum(read(a), read(b));
      case BinaryOp::sub: return sum(read(a), product({{-1}}, read(b)));
      case BinaryOp::mul: return product(read(a), read(b));
      case BinaryOp::div: return product(read(a), inverse(b));
      case BinaryOp::pow: return power(a, kernels::only_number(b).value_or(0)).value_or(variable(value));
      default: return variable(value);
    }
  }

 private:
  /// More than the longest formula that is looked for. It keeps the work for each layer constant.
  static constexpr int most_opened = 12;

  static Terms variable(const Value* value, double power = 1) { return {{1, {{value, power}}}}; }

  static Terms sum(Terms terms, const Terms& more) {
    terms.insert(terms.end(), more.begin(), more.end());
    return terms;
  }

  static Terms product(const Terms& left, const Terms& right) {
    Terms terms;
    for (const Monomial& a : left) {
      for (const Monomial& b : right) {
        Monomial& term = terms.emplace_back(a);
        term.coefficient *= b.coefficient;
        term.factors.insert(term.factors.end(), b.factors.begin(), b.factors.end());
      }
    }
    return terms;
  }

  static std::optional<Terms> power(const Value* base, double exponent) {
    if (exponent == 2 || exponent == 3)
      return Terms{{1, std::vector<Factor>(static_cast<std::size_t>(exponent), {base})}};
    if (std::abs(exponent) == 0.5 || exponent == -1) return variable(base, exponent);
    return std::nullopt;
  }

  Terms inverse(const Value* value) {
    Terms terms = read(value);
    if (terms.size() != 1) return variable(value, -1);
    terms[0].coefficient = 1 / terms[0].coefficient;
    for (Factor& factor : terms[0].factors) factor.power = -factor.power;
    return terms;
  }

  const Rewriter& r_;
  int opened_ = 0;
};

Polynomial Polynomial::of(const Rewriter& r, const Value* value) {
  Polynomial polynomial;
  polynomial.terms_ = Reader{r}.read(value);
  return polynomial;
}

Polynomial Polynomial::at(const Rewriter& r, const Value* value) {
  Polynomial polynomial;
  polynomial.terms_ = Reader{r}.open(value);
  return polynomial;
}

double Polynomial::coefficient(const std::vector<Factor>& factors) const {
  const auto found = std::ranges::find_if(
      terms_, [&](const Monomial& term) { return std::ranges::is_permutation(term.factors, factors); });
  return found == terms_.end() ? 0 : found->coefficient;
}

bool Polynomial::is(const std::vector<Monomial>& terms, DataType dtype) const {
  return terms.size() == terms_.size() && std::ranges::all_of(terms, [&](const Monomial& term) {
           return term.coefficient != 0 && is_near(coefficient(term.factors), term.coefficient, dtype);
         });
}

std::vector<Factor> Polynomial::factors() const {
  std::vector<Factor> distinct;
  for (const Monomial& term : terms_) {
    for (const Factor& factor : term.factors) {
      if (std::ranges::count(distinct, factor) == 0) distinct.push_back(factor);
    }
  }
  return distinct;
}

}  // namespace strata::fusion
