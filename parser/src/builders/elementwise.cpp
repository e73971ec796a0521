#include <cctype>

#include "builders/builders.hpp"

namespace strata::parser {
namespace {

STRATA_ENUM(Approximation, none, tanh);
STRATA_ENUM(Shift, left, right);

}  // namespace

Unary parse_unary(Node& node, UnaryOp op) {
  return {op, node.find<float>("alpha"), node.find<float>("beta")};
}
Unary parse_selu(Node& node) { return {UnaryOp::selu, node.find<float>("alpha"), node.find<float>("gamma")}; }
Unary parse_shrink(Node& node) {
  return {UnaryOp::shrink, node.find<float>("lambd"), node.find<float>("bias")};
}

Unary parse_gelu(Node& node) {
  return {node.choice<Approximation>("approximate") == Approximation::tanh ? UnaryOp::gelu_tanh
                                                                           : UnaryOp::gelu};
}

Unary parse_is_inf(Node& node) {
  const bool positive = node.get<bool>("detect_positive");
  if (node.get<bool>("detect_negative")) return {positive ? UnaryOp::is_inf : UnaryOp::is_negative_inf};
  return {positive ? UnaryOp::is_positive_inf : UnaryOp::always_false};
}

Binary parse_binary(Node& node, BinaryOp op) {
  // Before opset 7, broadcasting had to be asked for, and could start at any axis.
  const bool is_aligned = node.opset() < 7 && node.find<bool>("broadcast").value_or(false);
  return {op, is_aligned ? node.find<std::int64_t>("axis") : std::nullopt};
}

Binary parse_prelu(Node& node) {
  // Before opset 7, there was a slope for each channel.
  return {BinaryOp::prelu, node.opset() < 7 ? std::optional<std::int64_t>{1} : std::nullopt};
}

Binary parse_mod(Node& node) { return {node.get<bool>("fmod") ? BinaryOp::fmod : BinaryOp::mod}; }
Binary parse_bit_shift(Node& node) {
  return {node.choice<Shift>("direction") == Shift::left ? BinaryOp::shift_left : BinaryOp::shift_right};
}

Clip parse_clip(Node& node) {
  node.set_input_from(1, "min");
  node.set_input_from(2, "max");
  return {};
}

Cast parse_cast(Node& node) {
  const auto to = node.has_input(1) ? std::nullopt : std::optional{node.get<DataType>("to")};
  return {to, node.find<bool>("saturate").value_or(true), node.choice<RoundMode>("round_mode")};
}

BitCast parse_bit_cast(Node& node) { return {node.get<DataType>("to")}; }

Dropout parse_dropout(Node& node) {
  node.set_input_from(1, "ratio");
  if (const auto is_test = node.find<bool>("is_test"))
    node.set_input(2, "training", Tensor::scalar(!*is_test));
  return {.seed = node.find<std::int64_t>("seed"), .numeric_mask = node.opset() < 10};
}

FusedActivation parse_fused_activation(Node& node) {
  const std::string name = node.find<std::string>("activation").value_or("");
  if (name.empty()) return {};
  std::string word;  // "LeakyRelu" is leaky_relu.
  for (const unsigned char letter : name == "FastGelu" ? "GeluTanh" : name) {
    if (std::isupper(letter) != 0 && !word.empty()) word += '_';
    word += static_cast<char>(std::tolower(letter));
  }
  const auto activation =
      detail::enumerator<Activation>([&](Activation each) { return to_string(each) == word; });
  if (!activation) throw Fault(Code::bad_attribute, "the activation '{}' is not one that can be fused", name);
  // A convolution lists the parameters, and a Gemm names them.
  const auto listed = node.get<Floats>("activation_params");
  const char* const second = activation == Activation::selu ? "activation_gamma" : "activation_beta";
  return {*activation, listed.empty() ? node.find<float>("activation_alpha") : listed[0],
          listed.size() < 2 ? node.find<float>(second) : listed[1]};
}

}  // namespace strata::parser
