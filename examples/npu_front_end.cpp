// The front end of a compiler for an int8 NPU: from an ONNX file to a list of kernel calls, with the place of
// each activation in the NPU's memory and of each weight in its flash. What the NPU cannot run is left to the
// host.

#include <iostream>

#include <strata/strata.hpp>

namespace {

using namespace strata;

constexpr std::string_view description = R"({
  "name": "npu",
  "dtypes": ["int8", "uint8"],
  "layers": {
    "QuantizedConvolution": {
      "fuses": "residual",
      "fields": {"kernel": {"max": 7}, "activation": ["none", "relu", "clip"]}
    },
    "QuantizedGemm": {},
    "QuantizedPooling": {},
    "QuantizedUnary": {},
    "QuantizedBinary": {"fields": {"op": ["add", "mul"]}},
    "Flatten": {},
    "Reshape": {}
  }
})";

class Program {
 public:
  explicit Program(const Graph& graph)
      : plan_(plan_memory(graph, {.alignment = 16, .alias_views = true, .in_place = true})) {
    if (!plan_.unplanned.empty()) throw std::runtime_error(text("{} has no fixed size", *plan_.unplanned[0]));
  }

  void call_kernel(const Layer& layer) {
    const LayerTraits traits = layer.descriptor().traits();
    Strings arguments;
    for (std::size_t slot = 0; slot < traits.quantized_operands.value_or(0); ++slot) {
      if (const Value* operand = layer.input(slot))
        arguments.push_back(
            text("{}={}", traits.operands.name(slot), place(operand, quantization_of(layer, slot))));
    }
    if (const auto window = explicit_window(layer))
      arguments.push_back(
          text("kernel={}, strides={}, pads={}", window->kernel, window->strides, window->pads));
    if (const auto* convolution = operation_of<Convolution>(layer))
      arguments.push_back(text("groups={}, {}", convolution->groups, convolution->fused.activation));
    if (const auto* function = operation_of<Unary>(layer)) arguments.push_back(text("{}", function->op));
    if (const auto* function = operation_of<Binary>(layer)) arguments.push_back(text("{}", function->op));
    if (const auto* pooling = operation_of<Pooling>(layer)) arguments.push_back(text("{}", pooling->op));
    std::cout << text("npu  {} = {}({})\n", place(layer.output(), quantization_of_result(layer)),
                      layer.kind(), join(arguments));
  }

  void call_host(const Layer& layer) {
    std::cout << text("host {} = {}({})\n", place(layer.output()), layer.kind(), place(layer.input(0)));
  }

  [[nodiscard]] bool is_alias(const Layer& layer) const {
    return layer.descriptor().traits().use == DataUse::view && plan_.offsets.contains(layer.input(0));
  }
  void finish() const {
    std::cout << text("{} bytes of memory, {} of flash\n", plan_.arena_bytes, flash_.size());
  }

 private:
  std::string place(const Value* value) {
    if (!value) return "-";
    if (const auto planned = plan_.offsets.find(value); planned != plan_.offsets.end())
      return text("@{}", planned->second);
    if (!value->tensor()) return printable(value->name());
    if (value->tensor()->count() == 1) return text("{}", to_floats(*value->tensor())[0]);
    const auto [stored, is_new] = stored_.emplace(value, flash_.size());
    if (is_new) std::ranges::copy(value->tensor()->bytes(), std::back_inserter(flash_));
    return text("flash+{}", stored->second);
  }

  std::string place(const Value* value, const std::optional<Quantization>& quantization) {
    std::string all = place(value) + to_string(value->shape());
    if (quantization) all += " scale " + place(quantization->scale);
    if (quantization && quantization->zero_point) all += " zero " + place(quantization->zero_point);
    return all;
  }

  MemoryPlan plan_;
  std::vector<std::byte> flash_;
  std::map<const Value*, std::size_t> stored_;
};

}  // namespace

int main(int count, char** arguments) try {
  if (count != 2)
    throw std::runtime_error("usage: npu_front_end MODEL, whose sizes are fixed but for `batch`");
  const Graph model = parse_file(arguments[1], {.dims = {{"batch", 1}}});
  if (!model.ok()) throw std::runtime_error(join(model.diagnostics(), "\n"));
  const auto npu = parse_backend(description);
  const Graph graph = fuse(model, {.backend = npu.get(), .layout = Layout::channels_last});

  Program program{graph};
  for (const Layer* layer : graph.layers()) {
    if (program.is_alias(*layer)) continue;
    npu->supports(*layer) ? program.call_kernel(*layer) : program.call_host(*layer);
  }
  program.finish();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
