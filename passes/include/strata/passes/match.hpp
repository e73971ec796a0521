#pragma once

// Forms for `Rewriter::match`, which are written as the formula that they find:
//
//     Any x, gain;
//     Scalar epsilon;
//     Made<Reduce> mean{ReduceOp::mean};
//     r.match(root, x / sqrt(mean(square(x)) + epsilon) * gain)
//
// Sums and products match in any order and grouping. A variable that occurs twice stands for one value. After
// a match the variables hold what they stood for; after a miss they are as before.
//
// A form's `match(value, matched, rest)` calls `rest` for each way in which it fits, until that returns true.
// Meanwhile `matched` lists the layers that the forms so far have taken, the root first.

#include <array>
#include <tuple>

#include "strata/graph/graph.hpp"
#include "strata/layers/elementwise.hpp"

namespace strata::match {

namespace detail {

using Matched = std::vector<const Layer*>;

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

}  // namespace detail

template <class T>
concept Form = requires(const T& form, const Value* value, detail::Matched& matched, detail::Rest rest) {
  { form.match(value, matched, rest) } -> std::same_as<bool>;
};

/// A variable for any value.
class Any {
 public:
  Any() = default;
  Any(const Any&) = delete;
  Any& operator=(const Any&) = delete;

  operator const Value*() const { return value_; }
  const Value& operator*() const { return *value_; }
  const Value* operator->() const { return value_; }

  bool match(const Value* value, detail::Matched& matched, detail::Rest rest) const;

 private:
  mutable const Value* value_ = nullptr;
};

/// A variable for a constant.
struct Constant : Any {
  bool match(const Value* value, detail::Matched& matched, detail::Rest rest) const;
};

/// A variable for a constant that holds one number. It may have axes of size 1.
struct Scalar : Any {
  [[nodiscard]] double number() const;

  bool match(const Value* value, detail::Matched& matched, detail::Rest rest) const;
};

/// A constant that holds this number, as nearly as its dtype can. A plain number in a formula is one.
struct Number {
  double number;

  bool match(const Value* value, detail::Matched& matched, detail::Rest rest) const;
};

namespace detail {

template <class T>
concept Operand = Form<T> || std::is_arithmetic_v<T>;

/// Forms refer to variables, and hold everything else.
template <class T>
using Held = std::conditional_t<std::derived_from<T, Any>, const T&,
                                std::conditional_t<std::is_arithmetic_v<T>, Number, T>>;

template <Operand T>
Held<T> hold(const T& operand) {
  if constexpr (std::is_arithmetic_v<T>) {
    return Number{static_cast<double>(operand)};
  } else {
    return operand;  // NOLINT(bugprone-return-const-ref-from-parameter): a variable outlives its forms.
  }
}

/// Refers to a form of any type.
struct Part {
  template <Form T>
  explicit Part(const T& part)
      : form(&part), match([](const void* erased, const Value* value, Matched& matched, Rest rest) {
          return static_cast<const T*>(erased)->match(value, matched, rest);
        }) {}

  const void* form;
  bool (*match)(const void*, const Value*, Matched&, Rest);
};

template <class... Forms>
std::array<Part, sizeof...(Forms)> parts_of(const std::tuple<Forms...>& forms) {
  return std::apply([](const auto&... form) { return std::array<Part, sizeof...(Forms)>{Part{form}...}; },
                    forms);
}

/// The layer whose first output the value is, or null.
[[nodiscard]] const Layer* maker_of(const Value* value);
bool match_inputs(const Layer& layer, std::span<const Part> parts, Matched& matched, Rest rest);
bool match_unary(UnaryOp op, const Value* value, Part part, Matched& matched, Rest rest);
bool match_binary(BinaryOp op, const Value* value, std::span<const Part> parts, Matched& matched, Rest rest);
bool match_square(const Value* value, Part part, Matched& matched, Rest rest);

template <class Argument>
struct Function {
  UnaryOp op;
  Argument argument;

  bool match(const Value* value, Matched& matched, Rest rest) const {
    return match_unary(op, value, Part{argument}, matched, rest);
  }
};

/// Two operands, or for a sum or product any number.
template <BinaryOp Op, class... Operands>
struct Operation {
  std::tuple<Operands...> operands;

  bool match(const Value* value, Matched& matched, Rest rest) const {
    return match_binary(Op, value, parts_of(operands), matched, rest);
  }
};

template <class Base>
struct Square {
  Base base;

  bool match(const Value* value, Matched& matched, Rest rest) const {
    return match_square(value, Part{base}, matched, rest);
  }
};

template <BinaryOp Op, class T>
std::tuple<Held<T>> terms_of(const T& operand) {
  return {hold(operand)};
}

template <BinaryOp Op, class... Operands>
  requires(Op == BinaryOp::add || Op == BinaryOp::mul)
std::tuple<Operands...> terms_of(const Operation<Op, Operands...>& operation) {
  return operation.operands;
}

template <BinaryOp Op, class A, class B>
auto operation(const A& a, const B& b) {
  return []<class... Operands>(std::tuple<Operands...> terms) {
    return Operation<Op, Operands...>{terms};
  }(std::tuple_cat(terms_of<Op>(a), terms_of<Op>(b)));
}

template <class A, class B>
concept Operands = Operand<A> && Operand<B> && (Form<A> || Form<B>);

}  // namespace detail

/// A variable for a layer of one kind. Called with forms, it matches the layer and its first inputs.
template <LayerKind Kind>
class Made {
 public:
  Made() = default;
  /// Only a layer with this `op`.
  template <class Op>
    requires std::is_enum_v<Op>
  explicit Made(Op op) : accepts_([op](const Kind& layer) { return layer.op == op; }) {}
  Made(const Made&) = delete;
  Made& operator=(const Made&) = delete;

  [[nodiscard]] const Layer& layer() const { return *layer_; }
  const Kind* operator->() const { return layer_->as<Kind>(); }

  template <detail::Operand... Inputs>
  auto operator()(const Inputs&... inputs) const {
    return Call<detail::Held<Inputs>...>{*this, {detail::hold(inputs)...}};
  }

 private:
  template <class... Inputs>
  struct Call {
    const Made& variable;
    std::tuple<Inputs...> inputs;

    bool match(const Value* value, detail::Matched& matched, detail::Rest rest) const {
      const Layer* layer = detail::maker_of(value);
      const Layer* before = variable.layer_;
      const Kind* found = layer ? layer->as<Kind>() : nullptr;
      if (!found || (before && before != layer) || (variable.accepts_ && !variable.accepts_(*found)))
        return false;
      variable.layer_ = layer;
      if (detail::match_inputs(*layer, detail::parts_of(inputs), matched, rest)) return true;
      variable.layer_ = before;
      return false;
    }
  };

  std::function<bool(const Kind&)> accepts_;
  mutable const Layer* layer_ = nullptr;
};

/// Any function of each element.
template <Form T>
auto unary(UnaryOp op, const T& x) {
  return detail::Function<detail::Held<T>>{op, x};
}
auto erf(const Form auto& x) { return unary(UnaryOp::erf, x); }
auto exp(const Form auto& x) { return unary(UnaryOp::exp, x); }
auto relu(const Form auto& x) { return unary(UnaryOp::relu, x); }
auto sigmoid(const Form auto& x) { return unary(UnaryOp::sigmoid, x); }
auto sqrt(const Form auto& x) { return unary(UnaryOp::sqrt, x); }
auto tanh(const Form auto& x) { return unary(UnaryOp::tanh, x); }

/// `x * x`, or x to the power of 2.
template <Form T>
auto square(const T& x) {
  return detail::Square<detail::Held<T>>{x};
}

/// Any function of two operands.
template <BinaryOp Op, class A, class B>
  requires detail::Operands<A, B>
auto binary(const A& a, const B& b) {
  return detail::operation<Op>(a, b);
}

template <class A, class B>
  requires detail::Operands<A, B>
auto operator+(const A& a, const B& b) {
  return binary<BinaryOp::add>(a, b);
}

template <class A, class B>
  requires detail::Operands<A, B>
auto operator-(const A& a, const B& b) {
  return binary<BinaryOp::sub>(a, b);
}

template <class A, class B>
  requires detail::Operands<A, B>
auto operator*(const A& a, const B& b) {
  return binary<BinaryOp::mul>(a, b);
}

template <class A, class B>
  requires detail::Operands<A, B>
auto operator/(const A& a, const B& b) {
  return binary<BinaryOp::div>(a, b);
}

}  // namespace strata::match
