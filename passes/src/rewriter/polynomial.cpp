#include "rewriter/polynomial.hpp"

#include <algorithm>
#include <cmath>

#include "strata/passes/tensors.hpp"

namespace strata::match {
namespace {

template <class Atom>
Polynomial<Atom> monomial(double coefficient, std::vector<Factor<Atom>> factors = {}) {
  Polynomial<Atom> terms;
  terms.push_back({coefficient, std::move(factors)});
  return terms;
}

template <class Atom>
Polynomial<Atom> negated(Polynomial<Atom> terms) {
  for (Monomial<Atom>& term : terms) term.coefficient = -term.coefficient;
  return terms;
}

/// Of a single term.
template <class Atom>
Polynomial<Atom> inverted(Polynomial<Atom> terms) {
  terms[0].coefficient = 1 / terms[0].coefficient;
  for (Factor<Atom>& factor : terms[0].factors) factor.power = -factor.power;
  return terms;
}

/// For a quotient, `right` is inverted already.
template <class Atom>
Polynomial<Atom> combined(BinaryOp op, Polynomial<Atom> left, Polynomial<Atom> right) {
  if (op == BinaryOp::add || op == BinaryOp::sub) {
    if (op == BinaryOp::sub) right = negated(std::move(right));
    std::ranges::move(right, std::back_inserter(left));
    return left;
  }
  const std::size_t count = left.size();
  left.resize(count * right.size());
  for (std::size_t i = left.size(); i-- > 0;) {
    const Monomial<Atom>& other = right[i / count];
    if (i >= count) left[i] = left[i % count];
    left[i].coefficient *= other.coefficient;
    left[i].factors.insert(left[i].factors.end(), other.factors.begin(), other.factors.end());
    left[i].is_approximate = left[i].is_approximate || other.is_approximate;
  }
  return left;
}

template <class Atom>
Polynomial<Atom> without_zeros(Polynomial<Atom> terms) {
  std::erase_if(terms,
                [](const Monomial<Atom>& term) { return term.coefficient == 0 && term.factors.empty(); });
  return terms;
}

bool multiplies_out(UnaryOp op, DataType dtype) {
  return op == UnaryOp::neg || (is_floating(dtype) && (op == UnaryOp::sqrt || op == UnaryOp::reciprocal));
}

bool multiplies_out(BinaryOp op, DataType dtype) {
  return op == BinaryOp::add || op == BinaryOp::sub || op == BinaryOp::mul ||
         (op == BinaryOp::div && is_floating(dtype));
}

bool multiplies_out(const Layer& layer, DataType dtype) {
  if (const auto* unary = layer.as<Unary>()) return multiplies_out(unary->op, dtype);
  const auto op = binary_op_of(layer);
  if (op != BinaryOp::pow) return op && multiplies_out(*op, dtype);
  const double exponent = only_number(layer.input(1)).value_or(0);
  return exponent == 2 || exponent == 3 ||
         (is_floating(dtype) && (std::abs(exponent) == 0.5 || exponent == -1));
}

struct FormExpansion {
  Polynomial<Node> read(const Node& form) {
    if (!is_arithmetic(form, dtype) || form.kind == Node::Kind::coefficient)
      return monomial<Node>(1, {{&form}});
    if (form.kind == Node::Kind::number) return {{form.number, {}, form.is_approximate}};
    if (form.kind == Node::Kind::either) return read(form.operands[choices.takes_second() ? 1 : 0].node());
    const Node& a = form.operands[0].node();
    if (form.kind == Node::Kind::square) return monomial<Node>(1, {{&a}, {&a}});
    if (form.kind == Node::Kind::unary) {
      if (form.unary == UnaryOp::sqrt) return monomial<Node>(1, {{&a, 0.5}});
      return form.unary == UnaryOp::neg ? negated(read(a)) : inverse(a);
    }
    const Node& b = form.operands[1].node();
    Polynomial<Node> left = read(a);
    return combined(form.binary, std::move(left), form.binary == BinaryOp::div ? inverse(b) : read(b));
  }

  Polynomial<Node> inverse(const Node& form) {
    Polynomial<Node> terms = read(form);
    return terms.size() == 1 ? inverted(std::move(terms)) : monomial<Node>(1, {{&form, -1}});
  }

  DataType dtype;
  Choices& choices;
};

/// It gives up as soon as the result outgrows the form, so the work does not depend on the graph's size.
class ValueExpansion {
 public:
  ValueExpansion(const Polynomial<Node>& wanted, Choices& choices, std::vector<const Layer*>& opened)
      : choices_(choices), opened_(opened), most_terms_(wanted.size() + 1) {
    std::vector<const Node*> variables;
    for (const Monomial<Node>& term : wanted) {
      layers_left_ += 1 + term.factors.size();
      for (const auto& [atom, power] : term.factors) {
        if (atom->kind == Node::Kind::coefficient || std::ranges::count(variables, atom) > 0) continue;
        if (atom->kind == Node::Kind::variable) variables.push_back(atom);
        ++most_atoms_;
      }
    }
  }

  /// Empty once it has given up.
  Polynomial<Value> read(const Value& value, bool is_top = false) {
    if (const auto number = only_number(&value))
      return choices_.takes_second() ? atom(value) : monomial<Value>(*number);
    const Layer* layer = value.producer();
    if (!layer || layers_left_ == 0 || std::ranges::count(atoms_, &value) > 0 ||
        !multiplies_out(*layer, value.dtype()))
      return atom(value);
    // A value that is read twice is more likely a variable of the formula than a part of it.
    const bool stays_first = !is_top && value.consumers().size() > 1;
    return choices_.takes_second() == stays_first ? open(*layer) : atom(value);
  }

 private:
  /// For constants that are applied one by one.
  static constexpr std::size_t spare_layers = 6;

  Polynomial<Value> atom(const Value& value, double power = 1) {
    if (std::ranges::count(atoms_, &value) == 0) atoms_.push_back(&value);
    if (atoms_.size() > most_atoms_) return {};
    if (power <= 1) return monomial<Value>(1, {{&value, power}});
    return monomial(1, std::vector<Factor<Value>>(static_cast<std::size_t>(power), {&value}));
  }

  Polynomial<Value> open(const Layer& layer) {
    --layers_left_;
    opened_.push_back(&layer);
    const Value& a = *layer.input(0);
    if (const auto* unary = layer.as<Unary>()) {
      if (unary->op == UnaryOp::sqrt) return atom(a, 0.5);
      return unary->op == UnaryOp::neg ? negated(read(a)) : inverse(a);
    }
    const BinaryOp op = binary_op_of(layer).value();
    const Value& b = *layer.input(1);
    if (op == BinaryOp::pow) return atom(a, only_number(&b).value());
    Polynomial<Value> left = read(a);
    if (left.empty()) return {};
    Polynomial<Value> right = op == BinaryOp::div ? inverse(b) : read(b);
    if (right.empty()) return {};
    Polynomial<Value> terms = combined(op, std::move(left), std::move(right));
    if (terms.size() > most_terms_) terms.clear();
    return terms;
  }

  Polynomial<Value> inverse(const Value& value) {
    Polynomial<Value> terms = read(value);
    return terms.size() == 1 ? inverted(std::move(terms)) : Polynomial<Value>{};
  }

  Choices& choices_;
  std::vector<const Layer*>& opened_;
  Values atoms_;
  std::size_t most_terms_;
  std::size_t most_atoms_ = 0;
  std::size_t layers_left_ = spare_layers;
};

}  // namespace

bool Choices::takes_second() {
  if (next_ == taken_.size()) taken_.push_back(false);
  return taken_[next_++];
}

bool Choices::advance() {
  while (!taken_.empty() && taken_.back()) taken_.pop_back();
  if (taken_.empty()) return false;
  taken_.back() = true;
  next_ = 0;
  return true;
}

bool is_arithmetic(const Node& form, DataType dtype) {
  switch (form.kind) {
    case Node::Kind::variable:
    case Node::Kind::layer:
    case Node::Kind::condition: return false;
    case Node::Kind::unary: return multiplies_out(form.unary, dtype);
    case Node::Kind::binary: return multiplies_out(form.binary, dtype);
    default: return true;
  }
}

Polynomial<Node> expand(const Node& form, DataType dtype, Choices& choices) {
  return without_zeros(FormExpansion{dtype, choices}.read(form));
}

std::optional<Polynomial<Value>> expand(const Value& value, const Polynomial<Node>& wanted, Choices& choices,
                                        std::vector<const Layer*>& opened) {
  Polynomial<Value> terms = ValueExpansion{wanted, choices, opened}.read(value, true);
  return terms.empty() ? std::nullopt : std::optional{without_zeros(std::move(terms))};
}

}  // namespace strata::match
