// What other tools get wrong about valid models. ONNX Runtime loads a model through onnx's inference, so it
// refuses one whose numbers contradict that, even where its own kernel computes those numbers.
// Each row has a case in tests/runtime/workarounds_test.py, and a line in docs/runtime-differences.md.

#include <algorithm>

#include "strata/bindings/node_origin.hpp"
#include "strata/bindings/operator_choice.hpp"
#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/legalize.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata {
namespace decomposition {
namespace {

Type without_anything(const Type& /*type*/) { return {}; }
Type without_shape(const Type& type) { return type.is_tensor() ? Type{type.dtype(), {}} : Type{}; }

template <std::size_t First, std::size_t Last = limits::rank>
Type without_dims(const Type& type) {
  std::size_t axis = 0;
  return type.map_dims([&](const Dim& dim) {
    const std::size_t place = axis++;
    return place >= First && place <= Last ? Dim{} : dim;
  });
}

/// Whether a rewrite made it, so that its node will have the attributes that exporters write.
bool is_new(const Layer& layer) { return layer.op_type().empty(); }

// Pools.

Dim window_span(const Window& window, std::size_t axis) {
  return (Dim{window.kernel[axis]} - 1) * window.dilation(axis) + 1;
}

/// The padding that lets a window of this length start at each stride.
Dim same_padding(const Dim& size, std::int64_t stride, const Dim& length) {
  return max((ceil_div(size, stride) - 1) * stride + length - size, 0);
}

bool miscounts(const Window& window, std::size_t axis, const Dim& size, const Dim& windows) {
  const std::int64_t stride = window.stride(axis);
  const Dim span = window_span(window, axis);
  const Dim padding = window.pads_to_same() ? same_padding(size, stride, span)
                                            : Dim{window.pad_before(axis)} + window.pad_after(axis);
  const Dim slack = size + padding - span;
  return size.is_constant() &&
         (window.ceil_mode ? ceil_div(slack, stride) : trunc_div(slack, stride)) + 1 != windows;
}

bool miscounts_windows(const Layer& layer) {
  const Pooling& pool = *layer.as<Pooling>();
  const Shape& data = layer.input(0)->shape();
  const Shape& result = layer.output()->shape();
  const std::size_t axes = pool.window.kernel.size();
  if (pool.global || pool.layout != Layout::channels_first || data.rank() != axes + 2 ||
      result.rank() != axes + 2)
    return false;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    if (miscounts(pool.window, axis, data[axis + 2], result[axis + 2])) return true;
  }
  return false;
}

/// The kernel chooses SAME padding as if there were no dilation.
Window with_pads_of_kernel(const Window& window, const Shape& data) {
  Window padded = window;
  const std::size_t axes = window.kernel.size();
  padded.auto_pad = AutoPad::notset;
  if (!window.has_pads()) padded.pads.assign(2 * axes, 0);
  for (std::size_t axis = 0; window.pads_to_same() && axis < axes; ++axis) {
    const auto total = same_padding(data[axis + 2], window.stride(axis), window.kernel[axis]).constant();
    if (!total) throw Decline("its padding depends on a size");
    padded.pads[axis] = (*total + (window.auto_pad == AutoPad::same_lower ? 1 : 0)) / 2;
    padded.pads[axes + axis] = *total - padded.pads[axis];
  }
  return padded;
}

/// Drops `ceil_mode` if it adds no window. Otherwise each disputed axis ends where its last window does.
Outcome pool_with_plain_counts(const Site& at) {
  Operand x = at.input(0);
  const Shape& result = at.layer.output()->shape();
  Pooling plain = *at.layer.as<Pooling>();
  plain.window = with_pads_of_kernel(plain.window, x.value()->shape());
  Pooling floored = plain;
  floored.window.ceil_mode = false;
  if (const auto outputs = at.add(floored, {x}); std::ranges::equal(outputs[0].dims(), result, surely_equal))
    return values_of(outputs);

  Window& window = plain.window;
  for (std::size_t axis = 0; axis < window.kernel.size(); ++axis) {
    const auto along = static_cast<std::int64_t>(axis + 2);
    const Dim size = x.dim(along);
    if (!miscounts(window, axis, size, result[axis + 2])) continue;
    const Dim reach =
        (result[axis + 2] - 1) * window.stride(axis) + window_span(window, axis) - window.pad_before(axis);
    const auto beyond = (reach - size).constant();
    if (!beyond || (*beyond < 0 && at.is_read(1)))
      return at.r.decline("its indices count in the whole input");
    window.pads[window.kernel.size() + axis] = std::max<std::int64_t>(*beyond, 0);
    if (*beyond < 0) x = x.slice(along, 0, reach);
  }
  const auto outputs = at.add(plain, {x});
  return std::ranges::equal(outputs[0].dims(), result, surely_equal) ? values_of(outputs) : no_match;
}

// Other layers.

bool pads_output_beside_same(const Layer& layer) {
  const auto& spread = *layer.as<TransposedConvolution>();
  return spread.window.pads_to_same() && spread.output_shape.empty() &&
         std::ranges::any_of(spread.output_padding, [](std::int64_t extra) { return extra > 0; });
}

Outcome with_explicit_cuts(const Site& at) {
  const auto cuts = explicit_pads(at.layer);
  const auto numbers = cuts ? Shape{*cuts}.constants() : std::nullopt;
  if (!numbers) return no_match;
  TransposedConvolution plain = *at.layer.as<TransposedConvolution>();
  plain.window.pads = *numbers;
  plain.window.auto_pad = AutoPad::notset;
  return at.replace_by(plain);
}

bool widens_by_slope(const Layer& layer) {
  const Binary& binary = *layer.as<Binary>();
  if (binary.op != BinaryOp::prelu || binary.align_axis) return false;
  const Shape& data = layer.input(0)->shape();
  const Shape& result = layer.output()->shape();
  const auto is_kept = [](const Dim& own, const Dim& wide) { return own != 1 || wide == 1; };
  return data.has_rank() && result.has_rank() && !std::ranges::equal(data, result, is_kept);
}

Outcome with_widened_data(const Site& at) {
  const Operand slope = at.input(1);
  return at.input(0).through(Expand{}, {slope.integers(slope.dims())}).apply(BinaryOp::prelu, slope);
}

/// The axes of one operand that an ellipsis stands for.
struct Ellipsis {
  std::size_t slot;
  std::int64_t first;
  std::int64_t count;
};

/// Those that stand for fewer axes than another; `count` is then how many they lack.
std::vector<Ellipsis> short_ellipses(const Layer& layer) {
  std::string terms = layer.as<Einsum>()->equation;
  std::erase(terms, ' ');
  terms = terms.substr(0, terms.find("->")) + ',';
  std::vector<Ellipsis> found;
  for (std::size_t slot = 0, start = 0; start < terms.size() && layer.input(slot); ++slot) {
    const std::string term = terms.substr(start, terms.find(',', start) - start);
    start += term.size() + 1;
    const Shape& shape = layer.input(slot)->shape();
    if (const std::size_t dots = term.find("..."); dots != std::string::npos && shape.has_rank())
      found.push_back(
          {slot, static_cast<std::int64_t>(dots), std::ssize(shape.dims()) - (std::ssize(term) - 3)});
  }
  const std::int64_t longest = found.empty() ? 0 : std::ranges::max(found, {}, &Ellipsis::count).count;
  for (Ellipsis& each : found) each.count = longest - each.count;
  std::erase_if(found, [](const Ellipsis& each) { return each.count == 0; });
  return found;
}

bool has_unequal_ellipses(const Layer& layer) { return !short_ellipses(layer).empty(); }

Outcome with_equal_ellipses(const Site& at) {
  std::vector<Operand> inputs = at.inputs();
  for (const auto& [slot, first, count] : short_ellipses(at.layer))
    inputs[slot] = inputs[slot].expand_dims(counting(first, first + count));
  return at.replace_by(at.layer.descriptor(), inputs);
}

bool has_empty_axes(const Layer& layer) { return layer.input(1) && layer.input(1)->shape().count() == 0; }
Outcome without_axes(const Site& at) { return at.replace_by(at.layer.descriptor(), {at.input(0)}); }

/// The ends, with the lowest number in place of a largest one that a backward step runs to. Nothing if none
/// is.
std::optional<Ints> ends_from_below(const Layer& layer) {
  constexpr std::int64_t largest_int32 = std::numeric_limits<std::int32_t>::max();
  auto ends = layer.input(4) ? known_integers(layer.input(2)) : std::nullopt;
  const auto steps = known_integers(layer.input(4));
  if (!ends || !steps || ends->size() != steps->size()) return std::nullopt;
  bool is_changed = false;
  for (std::size_t i = 0; i < ends->size(); ++i) {
    Dim& end = (*ends)[i];
    if (!surely_at_least(-1, (*steps)[i]) || (end != open_end && end != largest_int32)) continue;
    end = layer.input(2)->dtype() == DataType::int32 ? -largest_int32 - 1 : -open_end;
    is_changed = true;
  }
  return is_changed ? Shape{*ends}.constants() : std::nullopt;
}

bool runs_back_to_largest(const Layer& layer) { return ends_from_below(layer).has_value(); }

Outcome back_to_lowest(const Site& at) {
  std::vector<Operand> inputs = at.inputs();
  const Type& type = inputs[2].value()->type();
  inputs[2] = at.constant(tensor_of(type.dtype(), type.shape(), ends_from_below(at.layer).value()));
  return at.replace_by(at.layer.descriptor(), inputs);
}

bool lacks_onesided(const Layer& layer) {
  if (is_new(layer)) return false;
  bindings::NodeOrigin node;
  node.read(layer);
  return std::ranges::count(node.attributes(), "onesided", &bindings::NodeOrigin::Attribute::name) == 0;
}

Outcome made_anew(const Site& at) { return values_of(at.add(at.layer.descriptor(), at.inputs())); }

bool carries_an_optional(const Layer& layer) {
  return std::ranges::any_of(
      layer.inputs(), [](const Value* value) { return value && value->type().kind() == TypeKind::optional; });
}

bool pads_some_axes(const Layer& layer) { return layer.input(3) != nullptr; }

bool selects_without_kernel(const Layer& layer) {
  using enum DataType;
  constexpr std::array lacking{boolean, int8, int16, uint16, uint32, uint64};
  return is_new(layer) && std::ranges::count(lacking, layer.output()->dtype()) > 0;
}

Outcome selected_as_wider(const Site& at) {
  const DataType dtype = at.output().dtype();
  const DataType wide = bit_width(dtype) < 32 ? DataType::int32 : DataType::int64;
  return at.input(0).choose(at.input(1).cast(wide), at.input(2).cast(wide)).cast(dtype);
}

bool normalizes_widened_halves(const Layer& layer) {
  const Layer* cast = made_by<Cast>(layer.input(0));
  return cast && is_new(*cast) && is_new(layer) && cast->input(0)->dtype() == DataType::float16 &&
         cast->input(0)->producer() && !made_by<Reshape>(cast->input(0));
}

Outcome with_rounded_halves(const Site& at) {
  std::vector<Operand> inputs = at.inputs();
  const Operand halves{at.r, at.layer.input(0)->producer()->input(0)};
  // The optimizer would drop an `Identity`.
  const Operand same_dims = halves.integers(Dims(halves.dims().size(), 0));
  inputs[0] = halves.through(Reshape{}, {same_dims}).cast(inputs[0].dtype());
  return at.replace_by(at.layer.descriptor(), inputs);
}

bool has_packed_heads(const Layer& layer) { return layer.input(0)->shape().rank() == 3; }

bool always(const Layer& /*layer*/) { return true; }

struct Workaround {
  std::string_view name;
  /// The newest version in which it was seen.
  std::string_view tool;
  std::string_view kind;
  bool (*applies)(const Layer&);
  /// For a layer that is written as it is.
  Weakening weaken = nullptr;
  Outcome (*repair)(const Site&) = nullptr;
  InputNeed need = InputNeed::none;
  /// The input that has the need, unless all do.
  std::optional<std::size_t> slot{};
};

constexpr std::string_view onnx_inference = "onnx 1.22";

constexpr auto workarounds = std::to_array<Workaround>({
    // It counts a last window that starts in the padding, and dilates a window before it chooses SAME
    // padding.
    {"pool-windows", onnx_inference, Pooling::kind, miscounts_windows, without_dims<2>,
     pool_with_plain_counts},
    // It adds `output_padding` to the size that SAME padding gives.
    {"output-padding", onnx_inference, TransposedConvolution::kind, pads_output_beside_same, without_dims<2>,
     with_explicit_cuts},
    // It gives the result the shape of the data.
    {"widening-slope", onnx_inference, Binary::kind, widens_by_slope, without_shape, with_widened_data},
    // It takes all ellipses to have one rank.
    {"unequal-ellipses", onnx_inference, Einsum::kind, has_unequal_ellipses, without_shape,
     with_equal_ellipses},
    // It does not read an empty list of axes as no list.
    {"empty-axes", onnx_inference, Squeeze::kind, has_empty_axes, without_shape, without_axes},
    {"empty-axes", onnx_inference, Reduce::kind, has_empty_axes, without_shape, without_axes},
    // It sees an empty slice, where a runtime goes all the way back.
    {"backward-slice", onnx_inference, Slice::kind, runs_back_to_largest, without_dims<0>, back_to_lowest},
    // Once it knows the signal's length, it takes the other default for `onesided`.
    {"one-sided-transform", onnx_inference, Stft::kind, lacks_onesided, without_dims<2, 2>, made_anew,
     InputNeed::no_new_sizes},
    // Whether it unwraps the optional depends on the opset.
    {"carried-optional", onnx_inference, Loop::kind, carries_an_optional, without_anything},
    // It gives the result a width of 0 if it does not know the value's.
    {"attention-width", onnx_inference, Attention::kind, has_packed_heads, nullptr, nullptr,
     InputNeed::typed},
    // It refuses sizes whose number it does not know, once it knows the rank of the data.
    {"resize-sizes", onnx_inference, Resize::kind, always, nullptr, nullptr, InputNeed::typed, 3},
    // Before opset 11 it reads constant indices, and it cannot read a file of weights.
    {"one-hot-indices", onnx_inference, OneHot::kind, always, nullptr, nullptr, InputNeed::inside, 0},
    // Its optimizer moves a transpose through the `Pad` as if the amounts were for all axes.
    {"pad-axes", "ONNX Runtime 1.32", Pad::kind, pads_some_axes, nullptr, pad_all_axes},
    // It computes float16 in float, and leaves out the rounding before a cast to float. A norm magnifies
    // that.
    {"skipped-rounding", "ONNX Runtime 1.26", LayerNorm::kind, normalizes_widened_halves, nullptr,
     with_rounded_halves},
    // It has no kernel for these dtypes.
    {"narrow-where", "ONNX Runtime 1.26", Where::kind, selects_without_kernel, nullptr, selected_as_wider},
});

const Workaround* workaround_for(const Layer& layer) {
  const auto found = std::ranges::find(workarounds, layer.kind(), &Workaround::kind);
  return found != workarounds.end() && layer.output() && found->applies(layer) ? &*found : nullptr;
}

void add_values_in_need(const Graph& graph, InputNeed need, std::set<const Value*>& found) {
  for (const Layer* layer : graph.layers()) {
    const Workaround* row = workaround_for(*layer);
    for (std::size_t slot = 0; row && row->need == need && slot < layer->inputs().size(); ++slot) {
      if (layer->input(slot) && row->slot.value_or(slot) == slot) found.insert(layer->input(slot));
    }
    for (const Graph& subgraph : layer->subgraphs()) {
      add_values_in_need(subgraph, need, found);
      const std::size_t captures = std::min(bindings::captures_of(*layer), subgraph.inputs().size());
      for (std::size_t i = 0; i < captures; ++i) {
        if (found.contains(subgraph.inputs().last(captures)[i]))
          found.insert(layer->inputs().last(captures)[i]);
      }
    }
  }
}

}  // namespace
}  // namespace decomposition

std::vector<Pattern> repairs() {
  std::vector<Pattern> patterns;
  for (const auto& row : decomposition::workarounds) {
    if (!row.repair) continue;
    patterns.push_back({std::string{row.name}, {row.kind}, [&row](Rewriter& r, const Layer& root) {
                          if (!root.output() || !row.applies(root)) return no_match;
                          Outcome repaired = row.repair({r, root});
                          return repaired.values.empty() ? r.decline("{} may still misread it", row.tool)
                                                         : repaired;
                        }});
  }
  return patterns;
}

bool needs_repair(const Graph& graph) {
  return std::ranges::any_of(graph.layers(), [](const Layer* layer) {
    const auto* row = decomposition::workaround_for(*layer);
    return (row && row->repair) || std::ranges::any_of(layer->subgraphs(), needs_repair);
  });
}

Weakening dispute_of(const Layer& layer) {
  if (const auto* row = decomposition::workaround_for(layer)) return row->weaken;
  const auto is_disputed = [](const Graph& subgraph) {
    return std::ranges::any_of(subgraph.layers(),
                               [](const Layer* inner) { return dispute_of(*inner) != nullptr; });
  };
  return std::ranges::any_of(layer.subgraphs(), is_disputed) ? decomposition::without_shape : nullptr;
}

std::set<const Value*> values_in_need(const Graph& graph, InputNeed need) {
  std::set<const Value*> found;
  decomposition::add_values_in_need(graph, need, found);
  return found;
}

}  // namespace strata
