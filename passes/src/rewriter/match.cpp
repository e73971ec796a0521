// Matching by backtracking. Each step calls `rest` for every way in which it fits, until that returns true,
// and undoes what it bound if none does.

#include <algorithm>
#include <cmath>
#include <utility>

#include "rewriter/polynomial.hpp"
#include "strata/passes/rewriter.hpp"
#include "strata/passes/tensors.hpp"

namespace strata {
namespace match {
namespace {

/// The remainder of a match. It refers to a function that outlives it.
class Rest {
 public:
  template <std::predicate Function>
  Rest(const Function& function)
      : function_(&function), call_([](const void* f) { return (*static_cast<const Function*>(f))(); }) {}

  bool operator()() const { return call_(function_); }

 private:
  const void* function_;
  bool (*call_)(const void*);
};

bool is_commutative(BinaryOp op) {
  using enum BinaryOp;
  constexpr std::array all{min,         max,         equal,      logical_and, logical_or,
                           logical_xor, bitwise_and, bitwise_or, bitwise_xor};
  return std::ranges::count(all, op) > 0;
}

bool is_coefficient(const Factor<Node>& factor) { return factor.atom->kind == Node::Kind::coefficient; }

/// Puts each element first in turn, until `accepts` returns true.
template <class T>
bool with_any_first(std::span<T> elements, const auto& accepts) {
  for (T& element : elements) {
    std::swap(elements.front(), element);
    if (accepts()) return true;
    std::swap(elements.front(), element);
  }
  return false;
}

class Matcher {
 public:
  /// The layers that the forms so far have taken. One may be listed twice.
  [[nodiscard]] std::span<const Layer* const> layers() const { return layers_; }

  bool match(const Node& form, const Value* value, Rest rest) {
    if (!value) return false;
    switch (form.kind) {
      case Node::Kind::variable: return match_variable(form, *value, rest);
      case Node::Kind::condition:
        return match(form.operands[0].node(), value, [&] { return form.test(*value) && rest(); });
      case Node::Kind::either:
        return match(form.operands[0].node(), value, rest) || match(form.operands[1].node(), value, rest);
      default:
        return is_arithmetic(form, value->dtype()) ? match_arithmetic(form, *value, rest)
                                                   : match_layer(form, *value, rest);
    }
  }

 private:
  static bool match_variable(const Node& variable, const Value& value, Rest rest) {
    if (variable.bound_value) return variable.bound_value == &value && rest();
    if (variable.test && !variable.test(value)) return false;
    variable.bound_value = &value;
    if (rest()) return true;
    variable.bound_value = nullptr;
    return false;
  }

  bool match_in_order(std::span<const Form> forms, std::span<const Value* const> values, Rest rest) {
    if (forms.empty()) return rest();
    return !values.empty() && match(forms[0].node(), values[0], [&] {
      return match_in_order(forms.subspan(1), values.subspan(1), rest);
    });
  }

  bool match_inputs(const Node& form, const Layer& layer, Rest rest) {
    const std::span<const Form> operands = form.operands;
    if (form.kind == Node::Kind::layer) {
      return match(operands[0].node(), layer.output(),
                   [&] { return match_in_order(operands.subspan(1), layer.inputs(), rest); });
    }
    if (form.kind == Node::Kind::unary)
      return layer.as<Unary>() && layer.as<Unary>()->op == form.unary &&
             match_in_order(operands, layer.inputs(), rest);
    if (binary_op_of(layer) != form.binary) return false;
    return match_in_order(operands, layer.inputs(), rest) ||
           (is_commutative(form.binary) &&
            match_in_order(operands, std::array{layer.input(1), layer.input(0)}, rest));
  }

  bool match_layer(const Node& form, const Value& value, Rest rest) {
    const Layer* layer = value.producer();
    if (!layer || layer->output() != &value) return false;
    layers_.push_back(layer);
    if (match_inputs(form, *layer, rest)) return true;
    layers_.pop_back();
    return false;
  }

  bool match_arithmetic(const Node& form, const Value& value, Rest rest) {
    const std::size_t taken = layers_.size();
    Choices alternatives;
    do {
      const Polynomial<Node> wanted = expand(form, value.dtype(), alternatives);
      Choices openings;
      do {
        auto found = expand(value, wanted, openings, layers_);
        if (found && match_terms(wanted, *found, value.dtype(), rest)) return true;
        layers_.resize(taken);
      } while (openings.advance());
    } while (alternatives.advance());
    return false;
  }

  bool match_terms(std::span<const Monomial<Node>> wanted, std::span<Monomial<Value>> found, DataType dtype,
                   Rest rest) {
    if (wanted.size() < found.size()) return false;
    if (wanted.empty()) return rest();
    const Monomial<Node>& term = wanted[0];
    const auto atoms = std::ssize(term.factors) - std::ranges::count_if(term.factors, is_coefficient);
    const auto fits_first = [&] {
      return std::ssize(found[0].factors) == atoms &&
             match_coefficient(term, found[0].coefficient, dtype, [&] {
               return match_factors(term.factors, found[0].factors, [&] {
                 return match_terms(wanted.subspan(1), found.subspan(1), dtype, rest);
               });
             });
    };
    // A constant term that is absent is 0.
    return with_any_first(found, fits_first) || (atoms == 0 && match_coefficient(term, 0, dtype, [&] {
                                                   return match_terms(wanted.subspan(1), found, dtype, rest);
                                                 }));
  }

  bool match_factors(std::span<const Factor<Node>> wanted, std::span<Factor<Value>> found, Rest rest) {
    if (wanted.empty()) return rest();
    if (is_coefficient(wanted[0])) return match_factors(wanted.subspan(1), found, rest);
    return with_any_first(found, [&] {
      return found[0].power == wanted[0].power && match(*wanted[0].atom, found[0].atom, [&] {
               return match_factors(wanted.subspan(1), found.subspan(1), rest);
             });
    });
  }

  /// The first coefficient that is still free takes up whatever the others leave.
  static bool match_coefficient(const Monomial<Node>& term, double found, DataType dtype, Rest rest) {
    double known = term.coefficient;
    const Factor<Node>* free = nullptr;
    for (const Factor<Node>& factor : term.factors) {
      if (factor.atom->bound_number) known *= std::pow(*factor.atom->bound_number, factor.power);
      if (!free && is_coefficient(factor) && !factor.atom->bound_number) free = &factor;
    }
    if (!free) {
      constexpr double six_digits = 4e-6;
      const double tolerance =
          term.is_approximate ? six_digits + spacing_at_one(dtype) : spacing_at_one(dtype) / 2;
      return (found == known || std::abs(found - known) < std::abs(known) * tolerance) && rest();
    }
    const double number = std::pow(found / known, 1 / free->power);
    free->atom->bound_number = number;
    // Any other free one is then 1.
    const bool is_alone = std::ranges::count_if(term.factors, is_coefficient) == 1;
    if (std::isfinite(number) && (is_alone ? rest() : match_coefficient(term, found, dtype, rest)))
      return true;
    free->atom->bound_number.reset();
    return false;
  }

  std::vector<const Layer*> layers_;
};

}  // namespace

bool has_form(const Value* value, const Form& form) {
  return Matcher{}.match(form.node(), value, [] { return true; });
}

}  // namespace match

bool Rewriter::match(const Layer& root, const match::Form& form) const {
  match::Matcher matcher;
  const auto is_inside = [&](const Layer* layer) { return std::ranges::count(matcher.layers(), layer) > 0; };
  const auto is_private = [&](const Value* value) {
    return !value ||
           std::cmp_less_equal(readers(value), std::ranges::count_if(value->consumers(), is_inside));
  };
  return matcher.match(form.node(), root.output(), [&] {
    return std::ranges::all_of(matcher.layers(), [&](const Layer* layer) {
      return layer == &root || std::ranges::all_of(layer->outputs(), is_private);
    });
  });
}

}  // namespace strata
