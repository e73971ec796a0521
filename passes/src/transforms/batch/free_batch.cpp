// Rebuilds a graph layer by layer. A value of the original is either shared, and then copied as it is, or
// packed: the new value holds what the original has for each sample (packing.hpp). A layer with a packed
// input is copied with the batch in one of its lanes (lanes.hpp). Sizes that the original measures stay those
// of one sample.

#include "strata/passes/free_batch.hpp"

#include <algorithm>
#include <utility>

#include "strata/graph/assembler.hpp"
#include "strata/graph/copier.hpp"
#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"
#include "transforms/batch/lanes.hpp"
#include "transforms/batch/packing.hpp"

namespace strata {
namespace batch {
namespace {

using detail::Assembler;

Dim size_along(const Layer& layer, const Lane& lane) {
  const auto first =
      std::ranges::find_if(layer.outputs(), [](const Value* output) { return output != nullptr; });
  return (*first)->shape()[lane.outputs[static_cast<std::size_t>(first - layer.outputs().begin())]];
}

class BatchFreer {
 public:
  BatchFreer(const Graph& original, const Dim& batch)
      : original_(original),
        graph_(Assembler::empty_like(original)),
        copier_(original, graph_),
        packer_(original, graph_, batch),
        packed_(original.values().size()) {
    Assembler::inherit_assumptions(graph_, original);
  }

  Graph run() && {
    for (const Value* input : original_.inputs()) add_input(*input);
    if (std::ranges::none_of(packed_, &Packed::value))
      throw Fault(Code::shape_mismatch, "there is no batch to free: no input has size 1 on axis 0");
    for (const Layer* layer : original_.layers()) attempt(layer->location(), [&] { add(*layer); });
    for (const Value* output : original_.outputs())
      attempt(text("the output '{}'", output->name()), [&] { add_output(*output); });
    if (!graph_.infer()) {
      const Diagnostic& error =
          *std::ranges::find(graph_.diagnostics(), Severity::error, &Diagnostic::severity);
      refuse(error.location, error.message);
    }
    return std::move(graph_);
  }

 private:
  [[noreturn]] static void refuse(const auto& where, const std::string& reason) {
    throw Fault(Code::shape_mismatch, "cannot free the batch at {}: {}", where, reason);
  }

  static void attempt(const auto& where, const std::function<void()>& step) {
    try {
      step();
    } catch (const Obstacle& obstacle) {
      refuse(where, obstacle.reason);
    }
  }

  [[nodiscard]] const Packed* packed(const Value* value) const {
    return value && packed_[value->index()].value ? &packed_[value->index()] : nullptr;
  }

  void add_input(const Value& input) {
    if (input.tensor() || !input.type().is_tensor() || input.shape().rank() == 0 || input.shape()[0] != 1) {
      copier_.copy(&input);
      return;
    }
    const Dims sample = input.shape().to_dims();
    const Type type{input.dtype(), packer_.dims_of(sample, {}), input.type().layout()};
    packed_[input.index()] = {graph_.add_input(input.name(), type), sample, {}, true};
  }

  void add(const Layer& layer) {
    if (!is_pure(layer)) throw Obstacle{"it may give each sample something else for the same inputs"};
    if (std::ranges::none_of(layer.inputs(), [&](const Value* input) { return packed(input) != nullptr; })) {
      copier_.copy(layer);
      return;
    }
    if (layer.as<ShapeOf>() || layer.as<SizeOf>()) return add_sizes(*layer.output());
    if (!layer.subgraphs().empty()) throw Obstacle{"each sample may take its own way through a subgraph"};
    for (const std::span values : {layer.inputs(), layer.outputs()}) {
      for (const Value* value : values) check_shape(value);
    }
    const std::vector<Lane> lanes = lanes_of(layer);
    const auto best =
        std::ranges::min_element(lanes, {}, [&](const Lane& lane) { return cost(layer, lane); });
    const bool is_view = layer.descriptor().traits().use == DataUse::view && !packed(layer.input(1));
    const int least = best == lanes.end() ? impossible : cost(layer, *best);
    if (is_view && least >= one_move) return finish(*layer.output(), *packed(layer.input(0)));
    if (least < impossible) return add_in(layer, *best);
    if (layer.as<Gather>() || layer.as<GatherNd>()) return add_gather(layer);
    throw Obstacle{lanes.empty() ? "Strata cannot prove that it treats each sample by itself"
                                 : "it works across the axis that holds the batch"};
  }

  static void check_shape(const Value* value) {
    if (!value) return;
    if (!value->type().is_tensor() || !value->shape().has_rank())
      throw Obstacle{text("'{}' is no tensor of known rank", value->name())};
    if (!std::ranges::all_of(value->shape(), &Dim::follows_from_inputs))
      throw Obstacle{text("the shape of {} may differ from sample to sample", *value)};
  }

  void add_sizes(const Value& sizes) {
    copier_.substitute(sizes, packer_.integers(sizes.type(), known_integers(&sizes).value_or(Dims(1)),
                                               std::string{sizes.name()}));
  }

  /// A reshape of `result` stands for `output`.
  void finish(const Value& output, const Packed& result) {
    packed_[output.index()] = packer_.reshape(result, output.shape().to_dims());
    graph_.rename(packed_[output.index()].value, output.name());
  }

  static constexpr int one_move = 2;
  static constexpr int impossible = 1 << 30;

  /// Of putting the batch in this lane. Among equals, an axis of size 1 is the likeliest to be meant for it.
  [[nodiscard]] int cost(const Layer& layer, const Lane& lane) const {
    const Dim size = size_along(layer, lane);
    int total = size == 1 ? 0 : 1;
    for (std::size_t slot = 0; slot < layer.inputs().size(); ++slot) {
      const Packed* operand = packed(layer.input(slot));
      const auto axis = lane.inputs[slot];
      if (!axis && operand) return impossible;
      if (!axis) continue;
      const Dim own = *axis < 0 ? 1 : layer.input(slot)->shape()[static_cast<std::size_t>(*axis)];
      if (!surely_equal(own, size) && !(lane.broadcasts && own == 1)) return impossible;
      if (!operand || std::cmp_equal(operand->place.axis, *axis)) continue;
      if (operand->is_firm && *axis >= 0) return impossible;
      if (*axis >= 0 || operand->place.axis > 0) total += one_move;
    }
    return total;
  }

  /// As an operand has it that fills the lane, or else with the batch outermost.
  [[nodiscard]] Place place_in(const Layer& layer, const Lane& lane) const {
    const Dim size = size_along(layer, lane);
    for (std::size_t slot = 0; slot < layer.inputs().size(); ++slot) {
      const Packed* operand = packed(layer.input(slot));
      if (operand && std::cmp_equal(operand->place.axis, *lane.inputs[slot]) &&
          operand->sample[operand->place.axis] == size)
        return operand->place;
    }
    return {0, 1, size};
  }

  void add_in(const Layer& layer, const Lane& lane) {
    Place place = place_in(layer, lane);
    bool is_firm = layer.as<Recurrent>() != nullptr;
    Values inputs;
    for (const Value* input : layer.inputs()) {
      const auto axis = lane.inputs[inputs.size()];
      is_firm = is_firm || (packed(input) && packed(input)->is_firm);
      inputs.push_back(axis ? operand_in(*input, *axis, place, lane.broadcasts) : copier_.copy(input));
    }
    Values outputs;
    for (const Value* output : layer.outputs()) {
      place.axis = lane.outputs[outputs.size()];
      outputs.push_back(output ? Assembler::add_undefined(graph_, output->name()) : nullptr);
      if (output)
        packed_[output->index()] = {outputs.back(), output->shape().to_dims(), place,
                                    is_firm && place.is_alone()};
    }
    restate_sizes(layer, inputs);
    Assembler::add_copy(graph_, layer, inputs, outputs);
  }

  /// Rewrites the input that spells out the sizes of the result, if the layer has one.
  void restate_sizes(const Layer& layer, Values& inputs) {
    const bool is_resized = layer.as<Resize>() && layer.input(3) && layer.input(3)->shape().count() != 0;
    if (!is_resized && !layer.as<Expand>()) return;
    const Packed& result = *packed(layer.output());
    Dims dims = packer_.dims_of(result.sample, result.place);
    if (!is_resized) {
      // The data has the batch already.
      dims[result.place.axis] = 1;
      inputs[1] = packer_.list(dims);
    } else if (const Ints axes = *normalized_axes(layer); std::ranges::count(axes, 0) > 0) {
      Dims sizes;
      for (const std::int64_t axis : axes) sizes.push_back(dims[static_cast<std::size_t>(axis)]);
      inputs[3] = packer_.list(sizes);
    }
  }

  const Value* operand_in(const Value& input, std::int64_t axis, Place place, bool broadcasts) {
    Dims dims = input.shape().to_dims();
    if (axis < 0) dims.insert(dims.begin(), static_cast<std::size_t>(-axis), 1);
    place.axis = static_cast<std::size_t>(std::max<std::int64_t>(axis, 0));
    if (!packed(&input)) {
      if (broadcasts && dims[place.axis] == 1) return copier_.copy(&input);
      // Such as a recurrent state, whose batch is its axis 1.
      if (input.depends_on_data() && place.is_alone())
        throw Obstacle{text("{} meets the batch, but comes from no input whose axis 0 is 1", input)};
      return packer_.repeat(copier_.copy(&input), dims, place).value;
    }
    const Packed operand = axis < 0 ? packer_.reshape(*packed(&input), dims) : *packed(&input);
    const bool is_short = dims[place.axis] == 1 && !place.is_alone();
    return (is_short ? packer_.stretch(packer_.move(operand, {place.axis}), place)
                     : packer_.move(operand, place))
        .value;
  }

  /// The samples along a new first axis, each in this shape.
  const Value* stacked(const Value& input, Dims sample) {
    sample.insert(sample.begin(), 1);
    if (packed(&input)) return packer_.move(packer_.reshape(*packed(&input), sample), {}).value;
    const Value* shared =
        graph_.add(ExpandDims{}, {copier_.copy(&input), packer_.list({0})}, packer_.new_name());
    return packer_.repeat(shared, sample, {}).value;
  }

  /// Where indices choose along the axis that holds the batch, each sample gathers from its own data.
  void add_gather(const Layer& layer) {
    const Value& data = *layer.input(0);
    const Value& indices = *layer.input(1);
    const auto* tuples = layer.as<GatherNd>();
    const std::int64_t axis = tuples ? 0 : normalized_axes(layer)->front();
    if (!tuples && (!packed(&data) || packed(&data)->is_firm || (packed(&indices) && axis != 0)))
      throw Obstacle{"it chooses along the axis that holds the batch"};
    Dims index_dims = indices.shape().to_dims();
    if (!tuples) index_dims.emplace_back(1);
    Values inputs{stacked(data, data.shape().to_dims())};
    const bool shares_indices = !tuples && !packed(&indices);
    inputs.push_back(shares_indices ? copier_.copy(&indices) : stacked(indices, index_dims));
    if (!tuples && !shares_indices && indices.dtype() != DataType::int64)
      inputs[1] = graph_.add(Cast{.to = DataType::int64}, {inputs[1]}, packer_.new_name());
    const Descriptor gather =
        shares_indices ? Descriptor{Gather{axis + 1}} : GatherNd{tuples ? tuples->batch_dims + 1 : 1};
    Dims sample = layer.output()->shape().to_dims();
    sample.insert(sample.begin(), 1);
    finish(*layer.output(), {graph_.add(gather, inputs, packer_.new_name()), sample});
  }

  /// The batch is on the axis that the model keeps it on, else on the first of size 1, else outermost.
  void add_output(const Value& output) {
    const Dims dims = output.shape().to_dims();
    const Value* before = packed(&output) ? packed(&output)->value : copier_.copy(&output);
    if (!packed(&output) && (dims.empty() || dims[0] != 1 || !output.type().is_tensor()))
      return graph_.add_output(before);
    const auto first_one = static_cast<std::size_t>(std::ranges::find(dims, Dim{1}) - dims.begin());
    const Place place = first_one < dims.size() ? Place{first_one} : Place{0, 1, dims[0]};
    Packed& result = packed_[output.index()];
    if (!result.value && output.role() == Role::input) throw Obstacle{"it is an input that has a default"};
    if (!result.is_firm)
      result = result.value ? packer_.move(result, place) : packer_.repeat(before, dims, place);
    if (result.value != before) {
      graph_.rename(before, packer_.new_name());
      graph_.rename(result.value, output.name());
    }
    graph_.add_output(result.value);
  }

  const Graph& original_;
  Graph graph_;
  detail::Copier copier_;
  Packer packer_;
  /// By the index of the original's value; without a `value` for those that are shared.
  std::vector<Packed> packed_;
};

/// What nothing needs, and what is read only for its dtype, must not stand in the way.
void drop_needless_reads(Graph& graph) {
  std::vector<bool> is_needed(graph.values().size());
  const auto needed = [&](const Value* value) { return value && is_needed[value->index()]; };
  for (const Value* output : graph.outputs()) is_needed[output->index()] = true;
  std::vector<const Layer*> dead;
  for (auto next = graph.layers().rbegin(); next != graph.layers().rend(); ++next) {
    const Layer* layer = *next;
    if (std::ranges::none_of(layer->outputs(), needed)) {
      dead.push_back(layer);
      continue;
    }
    if (const auto* cast = layer->as<Cast>();
        cast && !cast->to && layer->output()->dtype() != DataType::undefined) {
      graph.replace(layer, layer->descriptor().with(&cast->to, layer->output()->dtype()));
      graph.connect(layer, 1, nullptr);
    }
    for (const Value* input : layer->inputs()) {
      if (input) is_needed[input->index()] = true;
    }
  }
  graph.erase(dead);
}

void check_batch_name(const Graph& graph, const std::string& name) {
  const auto is_word = [](unsigned char c) { return c == '_' || (c < 128 && std::isalnum(c) != 0); };
  if (name.empty() || name.front() <= '9' || !std::ranges::all_of(name, is_word))
    throw std::invalid_argument(printable(text("the batch's name must be an identifier, not '{}'", name)));
  for (const Symbol& symbol : graph.symbols()) {
    if (symbol.name == name && symbol.cause == Cause::input)
      throw std::invalid_argument(
          text("the model has a dim '{}' already; give the batch another name", name));
  }
}

}  // namespace
}  // namespace batch

Graph free_batch(const Graph& graph, const std::string& name) {
  using namespace batch;
  check_batch_name(graph, name);
  Graph original = graph;
  if (!detail::infer(original, detail::Premises::for_saving))
    throw Fault(Code::shape_mismatch, "cannot free the batch of a model that has errors");
  drop_needless_reads(original);
  return BatchFreer{original, Dim::named(name)}.run();
}

}  // namespace strata
