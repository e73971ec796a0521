#pragma once

// Forms for `Rewriter::match`, which are written as the formula that they find:
//
//     Any x, gain;
//     Scalar epsilon;
//     Made<Reduce> mean{ReduceOp::mean};
//     r.match(root, x / sqrt(mean(square(x)) + epsilon) * gain)
//
// Arithmetic is compared once it is multiplied out, so order, grouping and the places of constants do not
// matter. A variable that occurs twice stands for one value. After a match the variables hold what they stood
// for, in later matches too; after a miss they are as before.

#include <functional>

#include "strata/graph/graph.hpp"
#include "strata/layers/elementwise.hpp"

namespace strata::match {

struct Node;

/// A tree that describes values. Copies share their variables.
class Form {
 public:
  using Test = std::function<bool(const Value&)>;

  /// A constant that holds this number, as nearly as its dtype can.
  Form(double number);
  explicit Form(Node node);

  /// This form, for values that pass the test. The test may read the variables in it and to its left.
  [[nodiscard]] Form where(Test test) const;
  [[nodiscard]] const Node& node() const { return *node_; }

 private:
  std::shared_ptr<const Node> node_;
};

/// A variable for any value, or for any that passes a test. It is null until it has matched.
class Any : public Form {
 public:
  Any() : Any(nullptr) {}
  explicit Any(Test test);

  operator const Value*() const { return operator->(); }
  const Value& operator*() const { return *operator->(); }
  const Value* operator->() const;
};

/// A variable for a constant.
struct Constant : Any {
  Constant();
};

/// A variable for a constant that holds one number. It may have axes of size 1.
struct Scalar : Any {
  Scalar();
  [[nodiscard]] double number() const;
};

/// A variable for a finite number, whichever constants make it up: `slope * x + offset` finds 0.5 and 1.5 in
/// `(x + 3) / 2`, and 1 and 0 in `x`.
struct Coefficient : Form {
  Coefficient();
  /// Whether it has matched.
  explicit operator bool() const;
  [[nodiscard]] double number() const;
};

/// A variable for a layer that passes a test. Called with forms, it matches the layer and its first inputs.
class AnyLayer {
 public:
  explicit AnyLayer(std::function<bool(const Layer&)> test);

  /// Whether it has matched.
  explicit operator bool() const { return output_ != nullptr; }
  [[nodiscard]] const Layer& layer() const { return *output_->producer(); }

  [[nodiscard]] Form with_inputs(std::vector<Form> inputs) const;
  Form operator()(const auto&... inputs) const { return with_inputs({Form(inputs)...}); }

 private:
  Any output_;
};

/// The same for a layer of one kind.
template <LayerKind Kind>
class Made : public AnyLayer {
 public:
  Made() : AnyLayer([](const Layer& layer) { return layer.as<Kind>() != nullptr; }) {}
  /// Only a layer with this `op`.
  template <class Op>
    requires std::is_enum_v<Op>
  explicit Made(Op op)
      : AnyLayer([op](const Layer& layer) { return layer.as<Kind>() && layer.as<Kind>()->op == op; }) {}

  const Kind* operator->() const { return layer().template as<Kind>(); }
};

/// A number that source code cuts short, such as the root of 2. Six digits must agree.
[[nodiscard]] Form about(double number);
/// The first form or, failing that, the second.
[[nodiscard]] Form either(const Form& first, const Form& second);
/// The form, or a `Cast` of it.
[[nodiscard]] Form maybe_cast(const Form& x);
/// `x * x`, or x to the power of 2.
[[nodiscard]] Form square(const Form& x);
/// Any function of each element.
[[nodiscard]] Form unary(UnaryOp op, const Form& x);
/// Any function of two operands, in either order if it commutes.
[[nodiscard]] Form binary(BinaryOp op, const Form& a, const Form& b);

template <BinaryOp Op>
Form binary(const Form& a, const Form& b) {
  return binary(Op, a, b);
}

inline Form erf(const Form& x) { return unary(UnaryOp::erf, x); }
inline Form exp(const Form& x) { return unary(UnaryOp::exp, x); }
inline Form relu(const Form& x) { return unary(UnaryOp::relu, x); }
inline Form sigmoid(const Form& x) { return unary(UnaryOp::sigmoid, x); }
inline Form sqrt(const Form& x) { return unary(UnaryOp::sqrt, x); }
inline Form tanh(const Form& x) { return unary(UnaryOp::tanh, x); }
inline Form operator-(const Form& x) { return unary(UnaryOp::neg, x); }

/// Two forms, or a form and a number. The operators are templates so that `x + 1` is no pointer arithmetic.
template <class A, class B>
concept FormOperands =
    (std::derived_from<A, Form> && (std::derived_from<B, Form> || std::is_arithmetic_v<B>)) ||
    (std::is_arithmetic_v<A> && std::derived_from<B, Form>);

template <class A, FormOperands<A> B>
Form operator+(const A& a, const B& b) {
  return binary(BinaryOp::add, Form(a), Form(b));
}

template <class A, FormOperands<A> B>
Form operator-(const A& a, const B& b) {
  return binary(BinaryOp::sub, Form(a), Form(b));
}

template <class A, FormOperands<A> B>
Form operator*(const A& a, const B& b) {
  return binary(BinaryOp::mul, Form(a), Form(b));
}

template <class A, FormOperands<A> B>
Form operator/(const A& a, const B& b) {
  return binary(BinaryOp::div, Form(a), Form(b));
}

template <class A, FormOperands<A> B>
Form operator|(const A& a, const B& b) {
  return either(Form(a), Form(b));
}

/// Whether the value has this form, whoever else reads the layers inside it.
[[nodiscard]] bool has_form(const Value* value, const Form& form);

/// The operation of a `Binary` that broadcasts as NumPy does, or of a `Variadic` on two operands.
[[nodiscard]] std::optional<BinaryOp> binary_op_of(const Layer& layer);

}  // namespace strata::match
