#include "rewriter/form.hpp"

#include "strata/passes/tensors.hpp"

namespace strata::match {

Form::Form(double number) : Form({.kind = Node::Kind::number, .number = number}) {}

Form::Form(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}

Form Form::where(Test test) const {
  return Form{{.kind = Node::Kind::condition, .operands = {*this}, .test = std::move(test)}};
}

Any::Any(Test test) : Form({.kind = Node::Kind::variable, .test = std::move(test)}) {}

const Value* Any::operator->() const { return node().bound_value; }

Constant::Constant() : Any([](const Value& value) { return value.role() == Role::constant; }) {}

Scalar::Scalar() : Any([](const Value& value) { return only_number(&value).has_value(); }) {}

double Scalar::number() const { return only_number(*this).value(); }

Coefficient::Coefficient() : Form({.kind = Node::Kind::coefficient}) {}

Coefficient::operator bool() const { return node().bound_number.has_value(); }

double Coefficient::number() const { return node().bound_number.value(); }

AnyLayer::AnyLayer(std::function<bool(const Layer&)> test)
    : output_([test = std::move(test)](const Value& value) { return test(*value.producer()); }) {}

Form AnyLayer::with_inputs(std::vector<Form> inputs) const {
  inputs.insert(inputs.begin(), output_);
  return Form{{.kind = Node::Kind::layer, .operands = std::move(inputs)}};
}

Form about(double number) {
  return Form{{.kind = Node::Kind::number, .number = number, .is_approximate = true}};
}

Form either(const Form& first, const Form& second) {
  return Form{{.kind = Node::Kind::either, .operands = {first, second}}};
}

Form maybe_cast(const Form& x) { return Made<Cast>{}(x) | x; }

Form square(const Form& x) { return Form{{.kind = Node::Kind::square, .operands = {x}}}; }

Form unary(UnaryOp op, const Form& x) {
  return Form{{.kind = Node::Kind::unary, .operands = {x}, .unary = op}};
}

Form binary(BinaryOp op, const Form& a, const Form& b) {
  return Form{{.kind = Node::Kind::binary, .operands = {a, b}, .binary = op}};
}

std::optional<BinaryOp> binary_op_of(const Layer& layer) {
  if (const auto* pair = layer.as<Binary>()) return pair->align_axis ? std::nullopt : std::optional{pair->op};
  const auto* many = layer.as<Variadic>();
  if (!many || layer.inputs().size() != 2 || many->op == VariadicOp::mean) return std::nullopt;
  return many->op == VariadicOp::sum   ? BinaryOp::add
         : many->op == VariadicOp::min ? BinaryOp::min
                                       : BinaryOp::max;
}

}  // namespace strata::match
