#include "facts.hpp"

#include <algorithm>
#include <cmath>

#include "strata/layers/elementwise.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/operands.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/layers/resampling.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/slicing.hpp"
#include "strata/layers/window.hpp"

namespace strata::description {
namespace {

std::int64_t rank_of(const Value& value) { return std::ssize(value.shape().dims()); }

void add_range(Fields& facts, std::string_view name, const Ints& numbers) {
  facts.push_back({text("{}.length", name), std::ssize(numbers)});
  if (numbers.empty()) return;
  facts.push_back({text("{}.min", name), std::ranges::min(numbers)});
  facts.push_back({text("{}.max", name), std::ranges::max(numbers)});
}

/// How `from` is repeated to give `to`: not at all, as one element, along leading axes, or along others.
std::string broadcast_of(std::span<const Dim> from, std::span<const Dim> to) {
  const auto is_one = [](const Dim& size) { return size == 1; };
  from = {std::ranges::find_if_not(from, is_one), from.end()};
  to = {std::ranges::find_if_not(to, is_one), to.end()};
  if (std::ranges::equal(from, to)) return "none";
  if (from.empty()) return "scalar";
  return from.size() < to.size() && std::ranges::equal(from, to.last(from.size())) ? "leading" : "inner";
}

void add_broadcast(Fields& facts, const Layer& layer, const NamedSlot& slot) {
  const std::span from = slot.value->shape().dims();
  const std::span to = layer.output()->shape().dims();
  const bool is_factor = slot.value == layer.input(0) || slot.value == layer.input(1);
  const std::size_t matrix = operation_of<MatMul>(layer) && is_factor ? 2 : 0;
  if (std::min(from.size(), to.size()) < matrix) return;
  facts.push_back({text("{}.broadcast", slot.name),
                   broadcast_of(from.first(from.size() - matrix), to.first(to.size() - matrix))});
  facts.push_back({text("{}.added_axes", slot.name), std::ssize(to) - std::ssize(from)});
}

/// Its layer, and those before any conversions, which may yet cancel.
std::vector<const Layer*> makers_of(const Value& value) {
  constexpr std::size_t most_conversions = 6;
  std::vector<const Layer*> makers;
  for (const Layer* maker = value.producer(); maker && makers.size() <= most_conversions;) {
    makers.push_back(maker);
    const bool converts =
        maker->descriptor().traits().use == DataUse::view || maker->as<Cast>() || maker->as<Transpose>();
    maker = converts ? maker->input(0)->producer() : nullptr;
  }
  return makers;
}

void add_slot_facts(Fields& facts, const Layer& layer, const NamedSlot& slot, bool is_constant) {
  const auto add = [&](std::string_view ending, Field::Data value) {
    facts.push_back({text("{}.{}", slot.name, ending), std::move(value)});
  };
  add("given", slot.value != nullptr);
  if (!slot.value) return;
  const Value& value = *slot.value;
  add("dtype", std::string{to_string(value.type().innermost().dtype())});
  if (value.shape().has_rank()) add("rank", rank_of(value));
  if (slot.is_result) return;
  for (const Layer* maker : makers_of(value)) add("made_by", std::string{maker->kind()});
  add("constant", is_constant);
  add("single", value.shape().count() == 1);
  add("long_axes", std::ranges::count_if(value.shape(), [](const Dim& size) { return size != 1; }));
  add("empty", value.shape().count() == 0);
  const bool broadcasts = layer.descriptor().traits().use == DataUse::elementwise ||
                          operation_of<MatMul>(layer) || operation_of<Gemm>(layer);
  if (broadcasts && layer.inputs().size() > 1 && layer.output()) add_broadcast(facts, layer, slot);
  const auto elements = is_integer(value.dtype()) ? known_integers(&value) : std::nullopt;
  if (const auto numbers = elements ? Shape{*elements}.constants() : std::nullopt)
    add_range(facts, slot.name, *numbers);
}

/// Those of all tensors that pass through the node during a run.
void add_general_facts(Fields& facts, const Node& node, std::span<const NamedSlot> slots) {
  Ints ranks;
  bool is_constant = true;
  bool is_fixed = true;
  bool is_empty = false;
  for (const auto& [name, value, is_result] : slots) {
    if (!value) continue;
    is_empty = is_empty || (value->shape().count() == 0 && (is_result || value == node.layer.input(0)));
    if (!is_result && is_known_beforehand(*value, node.has_fixed_sizes)) continue;
    is_constant = is_constant && is_result;
    is_fixed = is_fixed && value->shape().is_static();
    if (value->shape().has_rank()) ranks.push_back(rank_of(*value));
    facts.push_back({"dtype", std::string{to_string(value->type().innermost().dtype())}});
  }
  facts.insert(facts.end(), {{"constant", is_constant}, {"fixed", is_fixed}, {"empty", is_empty}});
  if (!ranks.empty())
    facts.insert(facts.end(), {{"rank", std::ranges::max(ranks)}, {"least_rank", std::ranges::min(ranks)}});
  if (const Value* data = node.layer.input(0); data && rank_of(*data) > 0)
    facts.push_back({"one_sample", data->shape()[0] == 1});
  facts.push_back({"operands", std::ssize(bindings::operands_of(node.layer))});
  facts.push_back({"results", std::ssize(node.layer.outputs())});
  if (node.choice.form) facts.push_back({"version", node.choice.form->since});
}

void add_axis_facts(Fields& facts, const Layer& layer) {
  const auto axes = normalized_axes(layer);
  if (!axes || axes->empty()) return;
  add_range(facts, "along", *axes);
  const auto [least, greatest] = std::ranges::minmax(*axes);
  facts.push_back({"along_all", std::ssize(*axes) == rank_of(*value_of_axes(layer))});
  facts.push_back({"along_last", greatest == rank_of(*value_of_axes(layer)) - 1});
  facts.push_back(
      {"along_neighbours", std::ranges::is_sorted(*axes) && greatest - least < std::ssize(*axes)});
}

void add_resizing_facts(Fields& facts, const Layer& layer) {
  if (!operation_of<Resize>(layer) || !layer.output()) return;
  const Shape& from = layer.input(0)->shape();
  const Shape& to = layer.output()->shape();
  const auto divides_it = [](const Dim& before, const Dim& after) {
    return divides(before, after).is_true();
  };
  const auto is_kept = [](const Dim& before, const Dim& after) { return surely_at_least(after, before); };
  facts.push_back({"whole_factors", std::ranges::equal(from, to, divides_it)});
  facts.push_back({"shrinks", !std::ranges::equal(from, to, is_kept)});
}

/// The lists of a window as they really are, where a field may be empty or overruled by `auto_pad`.
void add_window_facts(Fields& facts, const Layer& layer) {
  const auto window = explicit_window(layer);
  if (!window) return;
  add_range(facts, "strides", window->strides);
  add_range(facts, "dilations", window->dilations);
  if (const auto kernel = Shape{window->kernel}.constants()) add_range(facts, "kernel", *kernel);
  if (const auto pads = Shape{window->pads}.constants()) add_range(facts, "pads", *pads);
  const auto covers = [](const Dim& kernel, std::int64_t stride) { return surely_at_least(kernel, stride); };
  facts.push_back({"skips_elements", !std::ranges::equal(window->kernel, window->strides, covers)});
  const std::span pads{window->pads};
  facts.push_back(
      {"symmetric_pads", std::ranges::equal(pads.first(pads.size() / 2), pads.last(pads.size() / 2))});
}

void add_field_facts(Fields& facts, const Layer& layer) {
  const Descriptor& descriptor = layer.descriptor();
  const Window* window = descriptor.traits().window;
  const auto is_of_window = [&](std::string_view name) {
    return window && std::ranges::any_of(
                         std::array{&window->kernel, &window->strides, &window->dilations, &window->pads},
                         [&](const Ints* list) { return descriptor.name_of(list) == name; });
  };
  for (Field& field : descriptor.traits().fields_are_weights ? Fields{} : descriptor.fields()) {
    if (const auto* list = std::get_if<Ints>(&field.value)) {
      if (!is_of_window(field.name)) add_range(facts, field.name, *list);
    } else if (!std::holds_alternative<Tensor>(field.value) && !std::holds_alternative<Floats>(field.value)) {
      facts.push_back(std::move(field));
    }
  }
}

void add_subgraph_facts(Fields& facts, const Layer& layer) {
  for (const Graph& subgraph : layer.subgraphs()) {
    for (const Value* result : subgraph.outputs()) {
      if (result->role() == Role::input) facts.push_back({"passes_on", true});
      if (result->shape().count() == 0) facts.push_back({"returns_empty", true});
    }
  }
}

/// An engine may have another default than ONNX, or none.
void add_attribute_facts(Fields& facts, const bindings::OperatorChoice& choice) {
  using Written = bindings::OperatorChoice::ValueAttribute;
  if (!choice.form) return;
  for (const proto::AttributeSignature& formal : choice.form->attributes) {
    if (!formal.required)
      facts.push_back({text("{}.written", formal.name),
                       std::ranges::count(choice.attributes, formal.name, &Written::name) > 0});
  }
}

/// Whether the integers are known not to count from the end.
bool is_nonnegative(const Value& value) {
  const std::size_t width = static_cast<std::size_t>(bit_width(value.dtype())) / 8;
  const Tensor* tensor = value.role() == Role::constant ? value.tensor() : nullptr;
  if (tensor && tensor->has_data() && !tensor->sparse() && width > 0) {
    const std::span bytes = tensor->bytes();
    for (std::size_t last = width - 1; last < bytes.size(); last += width) {
      if (bytes[last] > std::byte{0x7F}) return false;
    }
    return true;
  }
  const auto extent = value.contents().extent();
  if (extent && surely_at_least(extent->least, 0)) return true;
  const Layer* maker = value.producer();
  return maker && maker->descriptor() == Binary{BinaryOp::mod} && maker->input(1)->role() == Role::constant &&
         is_nonnegative(*maker->input(1));
}

/// `scales` is `other` unless they are positive float constants, for the whole tensor or for each channel.
void add_quantization_facts(Fields& facts, std::string_view name, const std::optional<Quantization>& found) {
  const auto add = [&](std::string_view ending, Field::Data value) {
    facts.push_back({text("{}.{}", name, ending), std::move(value)});
  };
  if (!found) return add("scales", std::string{"none"});
  const auto is_stored = [](const Value* value) {
    return value->role() == Role::constant && value->tensor()->has_data() && !value->tensor()->sparse();
  };
  const auto& [scale, zero_point, axis, block_size] = *found;
  const bool is_plain =
      scale && is_stored(scale) && scale->dtype() == DataType::float32 && !block_size &&
      (axis || scale->shape().count() == 1) &&
      (!zero_point || (is_stored(zero_point) && (zero_point->shape().count() == 1 ||
                                                 zero_point->shape().count() == scale->shape().count()))) &&
      std::ranges::all_of(scale->tensor()->view<float>(),
                          [](float step) { return std::isnormal(step) && step > 0; });
  add("scales", std::string{!is_plain ? "other" : axis ? "channels" : "one"});
  if (!is_plain) return;
  add("symmetric", !zero_point || std::ranges::all_of(zero_point->tensor()->bytes(),
                                                      [](std::byte each) { return each == std::byte{}; }));
  if (axis) return;
  add("scale", scale->tensor()->view<float>().front());
  const auto zero = zero_point ? known_integers(zero_point) : Dims{0};
  if (zero) add("zero_point", zero->front().constant().value_or(0));
}

bool keeps_scale(const Layer& layer) {
  Fields before;
  Fields after;
  add_quantization_facts(before, "", quantization_of(layer, 0));
  add_quantization_facts(after, "", quantization_of_result(layer));
  return std::ranges::equal(before, after, {}, &Field::value, &Field::value);
}

/// Facts that take the resolved parameters of a layer.
void add_resolved_facts(Fields& facts, const Layer& layer) {
  facts.push_back({"keeps_scale", keeps_scale(layer)});
  facts.push_back({"padding", std::string{to_string(equivalent_auto_pad(layer))}});
  if (!layer.input(0) || !layer.output()) return;
  const Shape& from = layer.input(0)->shape();
  if (operation_of<Slice>(layer)) facts.push_back({"known_bounds", explicit_slice(layer).has_value()});
  if (operation_of<Pad>(layer)) {
    const auto pads = explicit_pads(layer);
    bool are_short = pads.has_value();
    for (std::size_t end = 0; are_short && end < pads->size(); ++end)
      are_short = surely_at_least(from[end % from.rank()] - 1, (*pads)[end]);
    facts.insert(facts.end(), {{"known_bounds", pads.has_value()}, {"short_pads", are_short}});
  }
  if (!operation_of<Resize>(layer)) return;
  const auto scales = explicit_scales(layer);
  const auto before = from.constants();
  const auto after = layer.output()->shape().constants();
  bool are_ratios = scales && before && after;
  Ints resized;
  for (std::size_t axis = 0; are_ratios && axis < scales->size(); ++axis) {
    are_ratios = (*scales)[axis] == static_cast<float>((*after)[axis]) / static_cast<float>((*before)[axis]);
    if ((*scales)[axis] != 1) resized.push_back(static_cast<std::int64_t>(axis));
  }
  facts.push_back({"exact_scales", are_ratios});
  add_range(facts, "resized", resized);
}

}  // namespace

Fields facts_of(const Layer& layer, const Limits& wanted) {
  const LayerTraits traits = layer.descriptor().traits();
  const bool is_quantized = !traits.operands.listed().empty();
  const std::span operands = layer.inputs().first(
      is_quantized ? std::min(*traits.quantized_operands, layer.inputs().size()) : layer.inputs().size());
  bool is_fixed = true;
  for (const std::span slots : {operands, layer.outputs()}) {
    for (const Value* value : slots) is_fixed = is_fixed && (!value || value->shape().is_static());
  }
  const auto is_empty = [](const Value* value) { return value && value->shape().count() == 0; };
  Fields facts{{"fixed", is_fixed},
               {"empty", is_empty(layer.input(0)) || std::ranges::any_of(layer.outputs(), is_empty)},
               {"operands", std::ssize(operands)},
               {"results", std::ranges::count_if(layer.outputs(), std::identity{})}};

  // Most layers are asked little, so only that is worked out.
  std::ptrdiff_t answered =
      std::ranges::count_if(facts, [&](const Field& fact) { return wanted.contains(fact.name); });
  const auto add_slots = [&](std::span<const Value* const> values, const SlotNames& names, bool are_results) {
    for (std::size_t slot = 0; slot < std::max(values.size(), names.most().value_or(0)); ++slot) {
      const std::string_view name = names.name(slot);
      const auto asked = std::ranges::count_if(wanted, [&](const auto& need) {
        return need.first.starts_with(name) &&
               std::string_view{need.first}.substr(name.size()).starts_with('.');
      });
      if (asked == 0) continue;
      if (slot == 0 || names.name(slot - 1) != name) answered += asked;
      const Value* value = slot < values.size() ? values[slot] : nullptr;
      add_slot_facts(facts, layer, {name, value, are_results}, value && value->role() == Role::constant);
      if (!value) continue;
      add_quantization_facts(facts, name,
                             are_results ? quantization_of_result(layer) : quantization_of(layer, slot));
      if (const std::string fact = text("{}.nonnegative", name); wanted.contains(fact))
        facts.push_back({fact, is_integer(value->dtype()) && is_nonnegative(*value)});
    }
  };
  add_slots(operands, is_quantized ? traits.operands : traits.inputs, false);
  add_slots(layer.outputs(), traits.outputs, true);
  if (answered == std::ssize(wanted)) return facts;
  add_axis_facts(facts, layer);
  add_resizing_facts(facts, layer);
  add_resolved_facts(facts, layer);
  return facts;
}

const Fields& layer_facts() {
  constexpr std::int64_t number = 0;
  static const Fields all{{"fixed", false},         {"empty", false},
                          {"operands", number},     {"results", number},
                          {"along.length", number}, {"along.min", number},
                          {"along.max", number},    {"along_last", false},
                          {"along_all", false},     {"along_neighbours", false},
                          {"whole_factors", false}, {"shrinks", false},
                          {"keeps_scale", false},   {"padding", std::string{}},
                          {"known_bounds", false},  {"short_pads", false},
                          {"exact_scales", false},  {"resized.length", number},
                          {"resized.min", number},  {"resized.max", number}};
  return all;
}

const Fields& layer_slot_facts() {
  static const Fields all{{"nonnegative", false},
                          {"scales", std::string{}},
                          {"symmetric", false},
                          {"scale", 0.0F},
                          {"zero_point", std::int64_t{}}};
  return all;
}

std::vector<NamedSlot> slots_of(const Node& node) {
  const std::span operands = bindings::operands_of(node.layer);
  Values inputs{operands.begin(), operands.end()};
  Values outputs{node.layer.outputs().begin(), node.layer.outputs().end()};
  std::vector<NamedSlot> slots;
  if (!node.choice.form || !node.choice.arrange_inputs(inputs) || !node.choice.arrange_outputs(outputs))
    return slots;
  const auto name_all = [&](Values& values, std::span<const detail::InputSignature> formals,
                            bool are_results) {
    values.resize(formals.empty() ? 0 : std::max(values.size(), formals.size()));
    for (std::size_t slot = 0; slot < values.size(); ++slot)
      slots.push_back({formals[std::min(slot, formals.size() - 1)].name, values[slot], are_results});
  };
  name_all(inputs, node.choice.form->inputs, false);
  name_all(outputs, node.choice.form->outputs, true);
  return slots;
}

bool is_known_beforehand(const Value& value, bool has_fixed_sizes) {
  if (value.role() == Role::constant || (has_fixed_sizes && !value.depends_on_data())) return true;
  const Layer* maker = value.producer();
  return maker && maker->as<Identity>() && maker->input(0)->role() == Role::constant;
}

Fields facts_of(const Node& node) {
  const std::vector<NamedSlot> slots = slots_of(node);
  Fields facts;
  add_general_facts(facts, node, slots);
  for (const NamedSlot& slot : slots)
    add_slot_facts(facts, node.layer, slot,
                   slot.value && is_known_beforehand(*slot.value, node.has_fixed_sizes));
  add_axis_facts(facts, node.layer);
  add_resizing_facts(facts, node.layer);
  add_window_facts(facts, node.layer);
  add_field_facts(facts, node.layer);
  add_subgraph_facts(facts, node.layer);
  add_attribute_facts(facts, node.choice);
  return facts;
}

const Fields& list_facts() {
  static const Fields all{{"length", std::int64_t{}}, {"min", std::int64_t{}}, {"max", std::int64_t{}}};
  return all;
}

const Fields& slot_facts() {
  static const Fields all{{"given", false},
                          {"dtype", std::string{}},
                          {"rank", std::int64_t{}},
                          {"made_by", std::string{}},
                          {"constant", false},
                          {"single", false},
                          {"long_axes", std::int64_t{}},
                          {"empty", false},
                          {"broadcast", std::string{}},
                          {"added_axes", std::int64_t{}},
                          {"length", std::int64_t{}},
                          {"min", std::int64_t{}},
                          {"max", std::int64_t{}}};
  return all;
}

const Fields& general_facts() {
  constexpr std::int64_t number = 0;
  static const Fields all{{"dtype", std::string{}},  {"rank", number},          {"least_rank", number},
                          {"constant", false},       {"fixed", false},          {"empty", false},
                          {"one_sample", false},     {"operands", number},      {"results", number},
                          {"version", number},       {"along.length", number},  {"along.min", number},
                          {"along.max", number},     {"along_last", false},     {"along_all", false},
                          {"whole_factors", false},  {"shrinks", false},        {"along_neighbours", false},
                          {"skips_elements", false}, {"symmetric_pads", false}, {"passes_on", false},
                          {"returns_empty", false}};
  return all;
}

}  // namespace strata::description
