// Gives the model's inputs and outputs other dtypes, or another layout. It only adds the layers that convert;
// the passes after it cancel those against the model's own.

#include <algorithm>
#include <set>

#include "strata/graph/assembler.hpp"
#include "strata/graph/glob.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/operands.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/layout/axis_order.hpp"
#include "transforms/support/arrangement.hpp"
#include "transforms/support/data_movement.hpp"
#include "transforms/support/passes.hpp"

namespace strata {
namespace interface {
namespace {

/// How many layers may lie between an input or output and the one that tells what it holds.
constexpr int farthest_layer = 16;

bool is_byte(DataType dtype) { return dtype == DataType::int8 || dtype == DataType::uint8; }

/// The real numbers that 8-bit codes can stand for. Codes of either sign reach the same ones.
struct Grid {
  double scale;
  DataType real_dtype;
  /// Counted from the least code.
  double zero;

  [[nodiscard]] double zero_point(DataType dtype) const {
    return dtype == DataType::int8 ? zero - 128 : zero;
  }
  friend bool operator==(const Grid&, const Grid&) = default;
};

std::optional<Grid> grid_of(const std::optional<Quantization>& quantization, DataType codes) {
  if (!quantization || !is_byte(codes)) return std::nullopt;
  const auto scale = only_number(quantization->scale);
  const auto zero = quantization->zero_point ? only_number(quantization->zero_point) : 0;
  if (!scale || !zero) return std::nullopt;
  return Grid{*scale, quantization->scale->dtype(), codes == DataType::int8 ? *zero + 128 : *zero};
}

std::optional<Grid> grid_of(const Layer& conversion) {
  return conversion.as<Dequantize>()
             ? grid_of(quantization_of(conversion, 0), conversion.input(0)->dtype())
             : grid_of(quantization_of_result(conversion), conversion.output()->dtype());
}

/// The layers that read the elements of an input or, for an output, the one that makes them.
std::vector<const Layer*> neighbours_of(const Value& value, bool is_input) {
  if (!is_input) return value.producer() ? std::vector{value.producer()} : std::vector<const Layer*>{};
  std::vector<const Layer*> readers;
  std::ranges::copy_if(value.consumers(), std::back_inserter(readers), [](const Layer* reader) {
    return reader->descriptor().traits().use != DataUse::shape_only;
  });
  return readers;
}

/// Goes from an input or output into the model, for as long as there is one layer and it may be passed.
const Value& behind(const Value& end, bool is_input, bool (*may_pass)(const Layer&)) {
  const Value* value = &end;
  for (int step = 0; step < farthest_layer; ++step) {
    const std::vector layers = neighbours_of(*value, is_input);
    if (layers.size() != 1 || layers[0]->outputs().size() != 1 || !may_pass(*layers[0])) break;
    const Value* next = is_input ? layers[0]->output() : layers[0]->input(0);
    if (is_input && layers[0]->input(0) != value) break;
    value = next;
  }
  return *value;
}

/// Nothing if the model does not quantize there.
std::optional<Grid> boundary_of(const Value& end, bool is_input) {
  const Value& value = behind(end, is_input, [](const Layer& layer) {
    return rewriting::moved_slots(layer) == rewriting::Slots{0} && !rewriting::adds_zeros(layer);
  });
  std::vector<std::optional<Grid>> grids;
  for (const Layer* layer : neighbours_of(value, is_input)) {
    const auto slot =
        static_cast<std::size_t>(std::ranges::find(layer->inputs(), &value) - layer->inputs().begin());
    const auto of_codes = is_input ? quantization_of(*layer, slot) : quantization_of_result(*layer);
    if (of_codes) {
      grids.push_back(grid_of(of_codes, value.dtype()));
    } else if (is_input ? layer->as<Quantize>() && slot == 0 : layer->as<Dequantize>() != nullptr) {
      grids.push_back(grid_of(*layer));
    }
  }
  if (grids.empty()) return std::nullopt;
  if (!grids[0] || std::ranges::count(grids, grids[0]) != std::ssize(grids))
    throw std::invalid_argument(
        text("'{}' is quantized, but not to 8 bits with one constant scale and zero point",
             printable(end.name())));
  return grids[0];
}

/// A tensor of four axes is an image with its channels first, unless the model shows otherwise. One of
/// another rank is an image only if the model shows that.
bool has_channels_first(const Value& end, bool is_input) {
  const std::size_t rank = end.shape().rank();
  if (rank < 3) return false;
  const Value& value = behind(end, is_input, [](const Layer& layer) {
    const bool converts = layer.as<Quantize>() || layer.as<Dequantize>() || layer.as<Identity>();
    return (converts || layer.descriptor().traits().use == DataUse::elementwise) &&
           layer.input(0)->shape().rank() == layer.output()->shape().rank();
  });
  for (const Layer* layer : neighbours_of(value, is_input)) {
    if (is_input && layer->input(0) != &value) continue;
    if (const Layout* layout = layer->descriptor().traits().layout) return *layout == Layout::channels_first;
    const Ints from_last =
        layout::order_into(is_input ? Layout::channels_first : Layout::channels_last, rank);
    if (layer->as<Transpose>() && normalized_axes(*layer) == from_last) return false;
  }
  return rank == 4;
}

/// An input or output, to which layers are added on the outside.
class End {
 public:
  End(Graph& graph, const Value* value, bool is_input) : graph_(graph), value_(value), is_input_(is_input) {}

  /// With a grid, the new dtype is for its codes.
  void convert_to(DataType dtype, const std::optional<Grid>& grid) {
    const DataType own = value_->dtype();
    if (grid) {
      detail::Assembler::assume(
          graph_, text("the {} '{}' holds {} codes with scale {} and zero point {}",
                       std::string_view{is_input_ ? "input" : "output"}, value_->name(), dtype,
                       static_cast<float>(grid->scale), static_cast<std::int64_t>(grid->zero_point(dtype))));
    }
    if (dtype == own) return;
    if (!grid) return add(Cast{is_input_ ? own : dtype}, {}, {dtype, value_->shape()});
    const Shape shape = value_->shape();
    if (is_byte(own)) add_conversion(*grid, own, is_input_, {grid->real_dtype, shape});
    add_conversion(*grid, dtype, !is_input_, {dtype, shape});
  }

  void move_channels_last() {
    const std::size_t rank = type_.shape().rank();
    const Ints order = layout::order_into(Layout::channels_last, rank);
    add(Transpose{is_input_ ? layout::order_out_of(Layout::channels_last, rank) : order}, {},
        {type_.dtype(), rewriting::permuted(type_.shape().to_dims(), order)});
  }

 private:
  [[nodiscard]] std::string new_name(std::string_view ending) const {
    std::string name = text("{}_{}", value_->name(), ending);
    while (graph_.find(name)) name += '_';
    return name;
  }

  void add_conversion(const Grid& grid, DataType codes, bool quantizes, Type outer) {
    const auto constant = [&](std::string_view name, DataType dtype, double number) {
      return graph_.add_constant(new_name(name), tensor_of(dtype, Shape::scalar(), std::vector{number}));
    };
    add(quantizes ? Descriptor{Quantize{}} : Descriptor{Dequantize{}},
        {constant("scale", grid.real_dtype, grid.scale),
         constant("zero_point", codes, grid.zero_point(codes))},
        std::move(outer));
  }

  void add(const Descriptor& layer, Values operands, Type outer) {
    type_ = std::move(outer);
    operands.insert(operands.begin(), value_);
    if (is_input_) {
      graph_.replace_uses(value_, graph_.add(layer, operands, new_name("converted")));
      return graph_.set_input_type(value_, type_);
    }
    const std::string name{value_->name()};
    const std::vector<const Layer*> readers{value_->consumers().begin(), value_->consumers().end()};
    graph_.rename(value_, new_name("unconverted"));
    const Value* result = graph_.add(layer, operands, name);
    // A file must give each output a shape, and no rule may know this one.
    if (const Type* declared = value_->declared(); declared && !layer.as<Transpose>())
      graph_.declare(result, {type_.dtype(), declared->shape()});
    graph_.replace_uses(value_, result);
    for (const Layer* reader : readers) {
      const auto slot = std::ranges::find(reader->inputs(), result) - reader->inputs().begin();
      graph_.connect(reader, static_cast<std::size_t>(slot), value_);
    }
    value_ = result;
  }

  Graph& graph_;
  const Value* value_;
  bool is_input_;
  Type type_ = value_->type();
};

/// Quantizing what was just dequantized, on the same grid, changes at most the sign of the codes.
Outcome requantized(Rewriter& r, const Layer& root) {
  const Layer* middle =
      root.as<Quantize>() ? made_by<Dequantize>(root.input(0)) : made_by<Quantize>(root.input(0));
  const auto grid = grid_of(root);
  // Within these, no product with a code leaves the normal floats.
  const bool is_moderate = grid && grid->scale > 1e-30 && grid->scale < 1e30;
  if (!middle || !is_moderate || grid != grid_of(*middle) || grid->real_dtype != DataType::float32)
    return no_match;
  const Value* source = middle->input(0);
  const Layer* first = source->producer();
  const bool is_repeated = first && first->descriptor() == root.descriptor() && grid == grid_of(*first);
  if ((root.as<Quantize>() ? middle->output() : source)->dtype() != DataType::float32) return no_match;
  if (source->dtype() == root.output()->dtype() && (root.as<Quantize>() || is_repeated)) return source;
  return is_repeated && root.as<Quantize>()
             ? r.add_copy(root, {first->input(0), root.input(1), root.input(2)})
             : no_match;
}

Outcome narrow_indices(Rewriter& r, const Layer& root) {
  const Layer* cast = made_by<Cast>(root.input(1));
  if (!cast || cast->input(0)->dtype() != DataType::int32) return no_match;
  return r.add_copy(root, {root.input(0), cast->input(0)});
}

bool is_among(std::span<const Value* const> values, const Value* value) {
  return std::ranges::find(values, value) != values.end();
}

/// Why an input or output cannot change; empty if it can.
std::string_view obstacle_at(const Graph& graph, const Value& end) {
  if (!end.type().is_tensor() || !is_number(end.dtype())) return "it is not known to be a tensor of numbers";
  if (end.role() != Role::input) return "";
  if (end.tensor()) return "it has a default";
  return is_among(graph.outputs(), &end) ? "it is both an input and an output" : "";
}

/// The dtypes by the names of single ends. A glob stands for those that hold floats, or integers, as its
/// dtype does, and that have no entry of their own.
auto dtypes_by_name(const Graph& graph, const Values& ends,
                    const decltype(PipelineOptions::io_dtypes)& given) {
  auto dtypes = given;
  for (const auto& [glob, dtype] : given) {
    if (glob.find_first_of("*?") == std::string::npos || is_among(ends, graph.find(glob))) continue;
    for (const Value* end : ends) {
      const bool is_alike = is_floating(dtype) ? is_floating(end->dtype()) : is_integer(end->dtype());
      if (!is_alike || !matches_glob(glob, end->name()) || !obstacle_at(graph, *end).empty()) continue;
      dtypes.erase(glob);
      // Of two globs, the one that sorts later starts with more letters.
      if (!given.contains(end->name())) dtypes.insert_or_assign(std::string{end->name()}, dtype);
    }
    if (glob == "*") dtypes.erase(glob);
  }
  return dtypes;
}

Graph converted(const Graph& model, const PipelineOptions& options) {
  Graph graph = model;
  Values ends{graph.inputs().begin(), graph.inputs().end()};
  std::set<const Value*> listed{ends.begin(), ends.end()};
  std::ranges::copy_if(graph.outputs(), std::back_inserter(ends),
                       [&](const Value* output) { return listed.insert(output).second; });
  const auto dtypes = dtypes_by_name(graph, ends, options.io_dtypes);
  for (const auto& [name, dtype] : dtypes) {
    const Value* end = graph.find(name);
    if (!listed.contains(end)) {
      Strings names;
      for (const Value* each : ends) names.emplace_back(each->name());
      throw std::invalid_argument(
          printable(text("no input or output is called '{}'; there are {}", name, join(names))));
    }
    const std::string_view obstacle =
        is_number(dtype)
            ? obstacle_at(graph, *end)
            : "the type must be bool, an integer of 8 bits or more, or a float of 16 bits or more";
    if (!obstacle.empty())
      throw std::invalid_argument(text("'{}' cannot become {}: {}", printable(name), dtype, obstacle));
  }

  // What an end holds is read from the model, which the layers that are added would hide.
  for (const Value* value : ends) {
    const Value& original = *model.values()[value->index()];
    const bool is_input = value->role() == Role::input;
    const auto dtype = dtypes.find(value->name());
    End end{graph, value, is_input};
    if (dtype != dtypes.end())
      end.convert_to(dtype->second, is_byte(dtype->second) ? boundary_of(original, is_input) : std::nullopt);
    if (options.io_layout == Layout::channels_last && has_channels_first(original, is_input) &&
        obstacle_at(model, original).empty())
      end.move_channels_last();
  }
  graph.infer();
  return graph;
}

}  // namespace
}  // namespace interface

DataType io_dtype_named(std::string_view name) {
  const auto dtype = data_type_named(name == "float32" ? "float" : name == "float64" ? "double" : name);
  if (dtype && is_number(*dtype)) return *dtype;
  Strings names;
  for (std::int64_t number = 1; const auto each = data_type_numbered(number); ++number) {
    if (is_number(*each)) names.emplace_back(to_string(*each));
  }
  throw std::invalid_argument(
      text("an input or output cannot have the type '{}'; it can have {}", printable(name), join(names)));
}

Pass interface_pass() {
  return {"interface", [](const Graph& graph, Context& context) {
            using namespace interface;
            if (context.options().io_layout == Layout::channels_first)
              throw std::invalid_argument("the layout of inputs and outputs can only become channels last");
            if (!graph.ok()) return graph;
            return context.rewrite(converted(graph, context.options()),
                                   {on<Quantize, Dequantize>("interface", requantized),
                                    on<Gather, GatherElements>("interface", narrow_indices)},
                                   {.merge = false});
          }};
}

}  // namespace strata
