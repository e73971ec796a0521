#include <cctype>

#include "rows.hpp"

namespace strata::bindings {
namespace {

template <UnaryOp Op>
constexpr auto unary = fixed<&Unary::op, Op>;
template <BinaryOp Op>
constexpr auto binary = fixed<&Binary::op, Op>;
template <VariadicOp Op>
constexpr auto variadic = fixed<&Variadic::op, Op>;
template <UnaryOp Op>
constexpr auto activated = fixed<&BiasActivation::activation, Op>;

void bind_selu(Binder& op, Unary& layer) {
  op.attribute("alpha", layer.alpha);
  op.attribute("gamma", layer.beta);
}

void bind_shrink(Binder& op, Unary& layer) {
  op.attribute("lambd", layer.alpha);
  op.attribute("bias", layer.beta);
}

void bind_gelu_form(Binder& op, UnaryOp& form) {
  op.one_of("approximate", form, {{"none", UnaryOp::gelu}, {"tanh", UnaryOp::gelu_tanh}});
}

void bind_gelu(Binder& op, Unary& layer) { bind_gelu_form(op, layer.op); }

void bind_quick_gelu(Binder& op, Unary& layer) {
  op.require(layer.alpha.has_value());  // Its default is not that of Swish.
  op.attribute("alpha", layer.alpha);
}

void bind_scale(Binder& op, Unary& layer) { op.attribute("scale", layer.alpha); }

/// Runtimes need both parameters, which have no defaults.
void bind_two_parameters(Binder& op, Unary& layer) {
  bind_unary(op, layer);
  if (!op.writes() && (!layer.alpha || !layer.beta))
    throw Fault(Code::bad_attribute, "it needs the attributes alpha and beta");
  op.require(layer.alpha && layer.beta);
}

void bind_swiglu(Binder& op, GatedActivation& layer) {
  op.implies(layer.activation, UnaryOp::swish);
  op.attribute("alpha", layer.alpha);
}

void bind_geglu(Binder& op, GatedActivation& layer) { bind_gelu_form(op, layer.activation); }

void bind_is_inf(Binder& op, Unary& layer) {
  bool positive = layer.op == UnaryOp::is_inf || layer.op == UnaryOp::is_positive_inf;
  bool negative = layer.op == UnaryOp::is_inf || layer.op == UnaryOp::is_negative_inf;
  op.attribute("detect_positive", positive, OtherNumbers::are_true);
  op.attribute("detect_negative", negative, OtherNumbers::are_true);
  layer.op = negative ? (positive ? UnaryOp::is_inf : UnaryOp::is_negative_inf)
                      : (positive ? UnaryOp::is_positive_inf : UnaryOp::always_false);
}

void bind_binary(Binder& op, Binary& layer) {
  // Before opset 7, broadcasting had to be asked for, and could start at any axis.
  bool broadcasts = true;
  op.attribute("broadcast", broadcasts, OtherNumbers::are_true);
  broadcasts ? op.attribute("axis", layer.align_axis) : op.ignored("axis");
}

void bind_prelu(Binder& op, Binary& layer) {
  // Before opset 7, there was a slope for each channel.
  if (op.opset() < 7) op.implies(layer.align_axis, 1);
}

void bind_mod(Binder& op, Binary& layer) {
  bool follows_dividend = layer.op == BinaryOp::fmod;
  op.attribute("fmod", follows_dividend);
  layer.op = follows_dividend ? BinaryOp::fmod : BinaryOp::mod;
}

void bind_bit_shift(Binder& op, Binary& layer) {
  op.one_of("direction", layer.op, {{"LEFT", BinaryOp::shift_left}, {"RIGHT", BinaryOp::shift_right}});
}

void bind_clip(Binder& op, Clip& /*layer*/) {
  op.input_or_attribute(1, "min");
  op.input_or_attribute(2, "max");
}

void bind_cast(Binder& op, Cast& layer) {
  op.attribute("to", layer.to);
  op.attribute("saturate", layer.saturate);
  op.choice("round_mode", layer.round_mode);
}

void bind_bit_cast(Binder& op, BitCast& layer) { op.attribute("to", layer.to); }

void bind_dropout(Binder& op, Dropout& layer) {
  op.input_or_attribute(1, "ratio");
  op.attribute("seed", layer.seed);
  op.implies(layer.numeric_mask, op.opset() < 10);
  op.ignored("is_test");  // As runtimes do, since exporters often left it at 0.
}

/// ONNX Runtime's name of an activation: leaky_relu is "LeakyRelu".
std::string runtime_name(Activation activation) {
  if (activation == Activation::none) return "";
  if (activation == Activation::gelu_tanh) return "FastGelu";
  std::string name;
  char before = '_';
  for (const char letter : to_string(activation)) {
    if (letter != '_') name += before == '_' ? static_cast<char>(std::toupper(letter)) : letter;
    before = letter;
  }
  return name;
}

}  // namespace

void bind_unary(Binder& op, Unary& layer) {
  op.attribute("alpha", layer.alpha);
  op.attribute("beta", layer.beta);
}

void bind_fused_activation(Binder& op, FusedActivation& fused) {
  if (!op.takes("activation")) return;
  std::string name = runtime_name(fused.activation);
  op.attribute("activation", name);
  const auto activation =
      detail::enumerator<Activation>([&](Activation each) { return same_word(runtime_name(each), name); });
  if (!activation || activation == Activation::mish || activation == Activation::swish)
    throw UnknownValue(text("the activation '{}'", name), "the activation '{}' is not one that can be fused",
                       name);
  fused.activation = *activation;

  // A Gemm names the parameters, and a convolution lists them.
  const bool is_selu = activation == Activation::selu;
  op.attribute("activation_alpha", fused.activation_alpha);
  op.attribute(is_selu ? "activation_gamma" : "activation_beta", fused.activation_beta);
  op.ignored(is_selu ? "activation_beta" : "activation_gamma");
  Floats listed;
  if (fused.activation_alpha) listed.push_back(*fused.activation_alpha);
  if (fused.activation_alpha && fused.activation_beta) listed.push_back(*fused.activation_beta);
  op.attribute("activation_params", listed);
  if (!listed.empty()) fused.activation_alpha = listed[0];
  if (listed.size() > 1) fused.activation_beta = listed[1];
}

std::span<const Row> elementwise_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_unary, unary<UnaryOp::abs>>("Abs"),
      row<bind_unary, unary<UnaryOp::acos>>("Acos"),
      row<bind_unary, unary<UnaryOp::acosh>>("Acosh"),
      row<bind_unary, unary<UnaryOp::asin>>("Asin"),
      row<bind_unary, unary<UnaryOp::asinh>>("Asinh"),
      row<bind_unary, unary<UnaryOp::atan>>("Atan"),
      row<bind_unary, unary<UnaryOp::atanh>>("Atanh"),
      row<bind_unary, unary<UnaryOp::bitwise_not>>("BitwiseNot"),
      row<bind_unary, unary<UnaryOp::ceil>>("Ceil"),
      row<bind_unary, unary<UnaryOp::celu>>("Celu"),
      row<bind_unary, unary<UnaryOp::cos>>("Cos"),
      row<bind_unary, unary<UnaryOp::cosh>>("Cosh"),
      row<bind_unary, unary<UnaryOp::elu>>("Elu"),
      row<bind_unary, unary<UnaryOp::erf>>("Erf"),
      row<bind_unary, unary<UnaryOp::exp>>("Exp"),
      row<bind_unary, unary<UnaryOp::expm1>>("Expm1"),
      row<bind_unary, unary<UnaryOp::floor>>("Floor"),
      row<bind_unary, unary<UnaryOp::hard_sigmoid>>("HardSigmoid"),
      row<bind_unary, unary<UnaryOp::hard_swish>>("HardSwish"),
      row<bind_unary, unary<UnaryOp::is_nan>>("IsNaN"),
      row<bind_unary, unary<UnaryOp::leaky_relu>>("LeakyRelu"),
      row<bind_unary, unary<UnaryOp::log>>("Log"),
      row<bind_unary, unary<UnaryOp::log1p>>("Log1p"),
      row<bind_unary, unary<UnaryOp::mish>>("Mish"),
      row<bind_unary, unary<UnaryOp::neg>>("Neg"),
      row<bind_unary, unary<UnaryOp::logical_not>>("Not"),
      row<bind_unary, unary<UnaryOp::reciprocal>>("Reciprocal"),
      row<bind_unary, unary<UnaryOp::relu>>("Relu"),
      row<bind_unary, unary<UnaryOp::round>>("Round"),
      row<bind_unary, unary<UnaryOp::sigmoid>>("Sigmoid"),
      row<bind_unary, unary<UnaryOp::sign>>("Sign"),
      row<bind_unary, unary<UnaryOp::sin>>("Sin"),
      row<bind_unary, unary<UnaryOp::sinh>>("Sinh"),
      row<bind_unary, unary<UnaryOp::softplus>>("Softplus"),
      row<bind_unary, unary<UnaryOp::softsign>>("Softsign"),
      row<bind_unary, unary<UnaryOp::sqrt>>("Sqrt"),
      row<bind_unary, unary<UnaryOp::swish>>("Swish"),
      row<bind_unary, unary<UnaryOp::tan>>("Tan"),
      row<bind_unary, unary<UnaryOp::tanh>>("Tanh"),
      row<bind_unary, unary<UnaryOp::thresholded_relu>>("ThresholdedRelu", "", /*standard_since=*/10),
      row<bind_selu, unary<UnaryOp::selu>>("Selu"),
      row<bind_shrink, unary<UnaryOp::shrink>>("Shrink"),
      row<bind_gelu>("Gelu"),
      row<bind_is_inf>("IsInf"),
      row<bind_unary, unary<UnaryOp::gelu>>("Gelu", runtime),
      row<bind_quick_gelu, unary<UnaryOp::swish>>("QuickGelu", runtime),
      row<bind_unary, unary<UnaryOp::affine>>("Affine", "", Row::never),
      row<bind_scale, unary<UnaryOp::affine>>("Scale", "", Row::never),
      row<bind_two_parameters, unary<UnaryOp::parametric_softplus>>("ParametricSoftplus", "", Row::never),
      row<bind_two_parameters, unary<UnaryOp::scaled_tanh>>("ScaledTanh", "", Row::never),

      row<bind_binary, binary<BinaryOp::add>>("Add"),
      row<bind_binary, binary<BinaryOp::logical_and>>("And"),
      row<bind_binary, binary<BinaryOp::bitwise_and>>("BitwiseAnd"),
      row<bind_binary, binary<BinaryOp::bitwise_or>>("BitwiseOr"),
      row<bind_binary, binary<BinaryOp::bitwise_xor>>("BitwiseXor"),
      row<bind_binary, binary<BinaryOp::div>>("Div"),
      row<bind_binary, binary<BinaryOp::equal>>("Equal"),
      row<bind_binary, binary<BinaryOp::greater>>("Greater"),
      row<bind_binary, binary<BinaryOp::greater_equal>>("GreaterOrEqual"),
      row<bind_binary, binary<BinaryOp::less>>("Less"),
      row<bind_binary, binary<BinaryOp::less_equal>>("LessOrEqual"),
      row<bind_binary, binary<BinaryOp::mul>>("Mul"),
      row<bind_binary, binary<BinaryOp::logical_or>>("Or"),
      row<bind_binary, binary<BinaryOp::pow>>("Pow"),
      row<bind_binary, binary<BinaryOp::string_concat>>("StringConcat"),
      row<bind_binary, binary<BinaryOp::sub>>("Sub"),
      row<bind_binary, binary<BinaryOp::logical_xor>>("Xor"),
      row<bind_prelu, binary<BinaryOp::prelu>>("PRelu"),
      row<bind_mod>("Mod"),
      row<bind_bit_shift>("BitShift"),

      row<variadic<VariadicOp::max>>("Max"),
      row<variadic<VariadicOp::mean>>("Mean"),
      row<variadic<VariadicOp::min>>("Min"),
      row<variadic<VariadicOp::sum>>("Sum"),

      row<plain<Where>>("Where"),
      row<plain<Identity>>("Identity"),
      row<plain<Identity>>("MemcpyFromHost", "", Row::never),
      row<plain<Identity>>("MemcpyToHost", "", Row::never),
      row<bind_clip>("Clip"),
      row<bind_cast>("Cast"),
      row<bind_cast>("CastLike"),
      row<bind_bit_cast>("BitCast"),
      row<bind_dropout>("Dropout"),

      row<bind_swiglu>("SwiGLU"),
      row<bind_geglu>("GeGLU"),
      row<plain<GatedAdd>>("GatedAdd", runtime),
      row<plain<BiasActivation>>("BiasAdd", runtime),
      row<activated<UnaryOp::gelu>>("BiasGelu", runtime),
      row<activated<UnaryOp::gelu>, fixed<&BiasActivation::gated, true>>("BiasSplitGelu", runtime),
      row<activated<UnaryOp::gelu_tanh>>("FastGelu", runtime),
  });
  return rows;
}

}  // namespace strata::bindings
