// A value of the original is either shared, and then copied as it is, or packed: the new value holds what the
// original has for each sample (packing.hpp). A layer with a packed input is copied with the batch along one
// of its independent axes. Sizes that the original measures stay those of one sample.

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "strata/layers/independent_axes.hpp"
#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"
#include "transforms/batch/packing.hpp"
#include "transforms/support/passes.hpp"

namespace strata {
namespace batch {
namespace {

using PackedValues = std::unordered_map<const Value*, Packed>;

Dim size_along(const Layer& layer, const IndependentAxis& axis) {
  const auto first =
      std::ranges::find_if(layer.outputs(), [](const Value* output) { return output != nullptr; });
  return (*first)->shape()[axis.outputs[static_cast<std::size_t>(first - layer.outputs().begin())]];
}

/// Adds what one layer of the original computes for each sample.
class BatchedLayer {
 public:
  /// `packed` tells how the original's values are packed; the results go there too.
  BatchedLayer(Rewriter& r, const Layer& layer, const Values& inputs, const Dim& batch, PackedValues& packed)
      : r_(r), layer_(layer), inputs_(inputs), batch_(batch), packer_(r, batch), packed_(packed) {}

  Outcome add() {
    if (layer_.descriptor().traits().use == DataUse::shape_only &&
        layer_.output()->contents().is_complete()) {
      const Value* sizes = packer_.list(known_integers(layer_.output()).value_or(Dims(1)));
      return r_.view(sizes, layer_.output()->shape().to_dims());
    }
    if (!layer_.subgraphs().empty()) throw Obstacle{"each sample may take its own way through a subgraph"};
    for (const std::span values : {layer_.inputs(), layer_.outputs()})
      std::ranges::for_each(values, check_shape);
    const std::vector<IndependentAxis> axes = independent_axes(layer_);
    const auto best =
        std::ranges::min_element(axes, {}, [&](const IndependentAxis& axis) { return cost(axis); });
    const bool is_view = layer_.descriptor().traits().use == DataUse::view && !packed(1);
    const int least = best == axes.end() ? impossible : cost(*best);
    if (is_view && least >= one_move) return finish(*packed(0));
    if (least < impossible) return add_along(*best);
    if (layer_.as<Gather>() || layer_.as<GatherNd>()) return add_gather();
    throw Obstacle{axes.empty() ? "Strata cannot prove that it treats each sample by itself"
                                : "it works across the axis that holds the batch"};
  }

 private:
  static constexpr int one_move = 2;
  static constexpr int impossible = 1 << 30;

  [[nodiscard]] std::optional<Packed> packed(std::size_t slot) const {
    const auto found = packed_.find(layer_.input(slot));
    if (found == packed_.end()) return std::nullopt;
    Packed operand = found->second;
    operand.value = inputs_[slot];
    return operand;
  }

  static void check_shape(const Value* value) {
    if (!value) return;
    if (!value->type().is_tensor() || !value->shape().has_rank())
      throw Obstacle{text("'{}' is no tensor of known rank", value->name())};
    if (!std::ranges::all_of(value->shape(), &Dim::follows_from_inputs))
      throw Obstacle{text("the shape of {} may differ from sample to sample", *value)};
  }

  /// A reshape of `result` stands for the output.
  const Value* finish(const Packed& result) {
    return (packed_[layer_.output()] = packer_.reshape(result, layer_.output()->shape().to_dims())).value;
  }

  /// Of putting the batch on this axis. Among equals, one of size 1 is the likeliest to be meant for it.
  [[nodiscard]] int cost(const IndependentAxis& along) const {
    const Dim size = size_along(layer_, along);
    int total = size == 1 ? 0 : 1;
    for (std::size_t slot = 0; slot < inputs_.size(); ++slot) {
      const auto operand = packed(slot);
      const auto axis = along.inputs[slot];
      if (!axis && operand) return impossible;
      if (!axis) continue;
      const Dim own = *axis < 0 ? 1 : layer_.input(slot)->shape()[static_cast<std::size_t>(*axis)];
      if (!surely_equal(own, size) && !(along.broadcasts && own == 1)) return impossible;
      if (!operand || std::cmp_equal(operand->place.axis, *axis)) continue;
      if (operand->is_firm && *axis >= 0) return impossible;
      if (*axis >= 0 || operand->place.axis > 0) total += one_move;
    }
    return total;
  }

  /// As an operand has it that fills the axis, or else with the batch outermost.
  [[nodiscard]] Place place_along(const IndependentAxis& along) const {
    const Dim size = size_along(layer_, along);
    for (std::size_t slot = 0; slot < inputs_.size(); ++slot) {
      const auto operand = packed(slot);
      if (operand && std::cmp_equal(operand->place.axis, *along.inputs[slot]) &&
          operand->sample[operand->place.axis] == size)
        return operand->place;
    }
    return {0, 1, size};
  }

  Values add_along(const IndependentAxis& along) {
    Place place = place_along(along);
    bool is_firm = layer_.as<Recurrent>() != nullptr;
    Values inputs = inputs_;
    for (std::size_t slot = 0; slot < inputs.size(); ++slot) {
      is_firm = is_firm || (packed(slot) && packed(slot)->is_firm);
      if (const auto axis = along.inputs[slot])
        inputs[slot] = operand_at(slot, *axis, place, along.broadcasts);
    }
    for (std::size_t slot = 0; slot < layer_.outputs().size(); ++slot) {
      place.axis = along.outputs[slot];
      if (const Value* output = layer_.output(slot))
        packed_[output] = {nullptr, output->shape().to_dims(), place, is_firm && place.is_alone()};
    }
    update_sizes(inputs);
    return r_.add_copy(layer_, inputs);
  }

  /// Rewrites the input that lists the sizes of the result, if the layer has one.
  void update_sizes(Values& inputs) {
    const bool is_resized = layer_.as<Resize>() && layer_.input(3) && layer_.input(3)->shape().count() != 0;
    if (!is_resized && !layer_.as<Expand>()) return;
    const Packed& result = packed_.at(layer_.output());
    Dims dims = dims_of(result.sample, result.place, batch_);
    if (!is_resized) {
      dims[result.place.axis] = 1;  // The data has the batch already.
      inputs[1] = packer_.list(dims);
    } else if (const Ints axes = *normalized_axes(layer_); std::ranges::count(axes, 0) > 0) {
      Dims sizes;
      for (const std::int64_t axis : axes) sizes.push_back(dims[static_cast<std::size_t>(axis)]);
      inputs[3] = packer_.list(sizes);
    }
  }

  const Value* operand_at(std::size_t slot, std::int64_t axis, Place place, bool broadcasts) {
    const Value& input = *layer_.input(slot);
    Dims dims = input.shape().to_dims();
    if (axis < 0) dims.insert(dims.begin(), static_cast<std::size_t>(-axis), 1);
    place.axis = static_cast<std::size_t>(std::max<std::int64_t>(axis, 0));
    if (!packed(slot)) {
      if (broadcasts && dims[place.axis] == 1) return inputs_[slot];
      // Such as a recurrent state, whose batch is its axis 1.
      if (input.depends_on_data() && place.is_alone())
        throw Obstacle{text("{} meets the batch, but comes from no input whose axis 0 is 1", input)};
      return packer_.repeat(inputs_[slot], dims, place).value;
    }
    const Packed operand = axis < 0 ? packer_.reshape(*packed(slot), dims) : *packed(slot);
    const bool is_short = dims[place.axis] == 1 && !place.is_alone();
    return (is_short ? packer_.stretch(packer_.move(operand, {place.axis}), place)
                     : packer_.move(operand, place))
        .value;
  }

  /// The samples along a new first axis, each in this shape.
  const Value* stacked(std::size_t slot, Dims sample) {
    sample.insert(sample.begin(), 1);
    if (packed(slot)) return packer_.move(packer_.reshape(*packed(slot), sample), {}).value;
    return packer_.repeat(r_.view(inputs_[slot], sample), sample, {}).value;
  }

  /// Where indices choose along the axis that holds the batch, each sample gathers from its own data.
  const Value* add_gather() {
    const Value& indices = *layer_.input(1);
    const auto* tuples = layer_.as<GatherNd>();
    const std::int64_t axis = tuples ? 0 : normalized_axes(layer_)->front();
    if (!tuples && (!packed(0) || packed(0)->is_firm || (packed(1) && axis != 0)))
      throw Obstacle{"it chooses along the axis that holds the batch"};
    Dims index_dims = indices.shape().to_dims();
    if (!tuples) index_dims.emplace_back(1);
    const bool shares_indices = !tuples && !packed(1);
    Values inputs{stacked(0, layer_.input(0)->shape().to_dims()),
                  shares_indices ? inputs_[1] : stacked(1, index_dims)};
    if (!tuples && !shares_indices && indices.dtype() != DataType::int64)
      inputs[1] = r_.add(Cast{.to = DataType::int64}, {inputs[1]});
    const Descriptor gather =
        shares_indices ? Descriptor{Gather{axis + 1}} : GatherNd{tuples ? tuples->batch_dims + 1 : 1};
    Dims sample = layer_.output()->shape().to_dims();
    sample.insert(sample.begin(), 1);
    return finish({r_.add(gather, inputs), sample});
  }

  Rewriter& r_;
  const Layer& layer_;
  const Values& inputs_;
  const Dim& batch_;
  Packer packer_;
  PackedValues& packed_;
};

/// Throws an `Obstacle` that names its place.
class BatchTranslation final : public Translation {
 public:
  explicit BatchTranslation(Dim batch) : Translation("free-batch"), batch_(std::move(batch)) {}

  static bool has_one_sample(const Value* input) {
    return !input->tensor() && input->type().is_tensor() && input->shape().rank() > 0 &&
           input->shape()[0] == 1;
  }

  Type input_type(const Value& input) override {
    if (!has_one_sample(&input)) return input.type();
    packed_[&input] = {nullptr, input.shape().to_dims(), {}, true};
    return {input.dtype(), dims_of(input.shape().to_dims(), {}, batch_), input.type().layout()};
  }

  Outcome translate(Rewriter& r, const Layer& layer, const Values& inputs) override {
    return at(to_string(layer.location()), [&]() -> Outcome {
      if (!is_pure(layer)) throw Obstacle{"it may give each sample something else for the same inputs"};
      const bool reads_batch =
          std::ranges::any_of(layer.inputs(), [&](const Value* input) { return packed_.contains(input); });
      return reads_batch ? BatchedLayer{r, layer, inputs, batch_, packed_}.add() : no_match;
    });
  }

  /// There is no way back from a batch to one sample.
  const Value* restore(Rewriter& /*r*/, const Value& original, const Value* value) override {
    if (packed_.contains(&original)) throw std::logic_error("a layer that reads the batch was left as it is");
    return value;
  }

  /// The batch is on the axis that the model keeps it on, else on the first of size 1, else outermost.
  const Value* output(Rewriter& r, const Value& original, const Value* value) override {
    const Dims dims = original.shape().to_dims();
    const auto found = packed_.find(&original);
    const bool is_shared = found == packed_.end();
    if (is_shared ? dims.empty() || dims[0] != 1 || !original.type().is_tensor() : found->second.is_firm)
      return value;
    const auto first_one = static_cast<std::size_t>(std::ranges::find(dims, Dim{1}) - dims.begin());
    const Place place = first_one < dims.size() ? Place{first_one} : Place{0, 1, dims[0]};
    const Outcome result = at(text("the output '{}'", original.name()), [&]() -> Outcome {
      Packer packer{r, batch_};
      if (is_shared && original.role() == Role::input) throw Obstacle{"it is an input that has a default"};
      return (is_shared ? packer.repeat(value, dims, place)
                        : packer.move({value, dims, found->second.place}, place))
          .value;
    });
    return result.values.front();
  }

 private:
  static Outcome at(const std::string& place, const std::function<Outcome()>& step) {
    try {
      return step();
    } catch (const Obstacle& obstacle) {
      throw Obstacle{text("{}: {}", place, obstacle.reason)};
    } catch (const Decline& decline) {
      throw Obstacle{text("{}: {}", place, decline.what())};
    } catch (const Fault& fault) {
      throw Obstacle{text("{}: {}", place, fault.what())};
    }
  }

  Dim batch_;
  PackedValues packed_;
};

/// What is read only for its dtype must not stand in the way.
Outcome cast_to_known_dtype(Rewriter& r, const Layer& root) {
  const std::optional<DataType>& to = root.as<Cast>()->to;
  if (to || root.output()->dtype() == DataType::undefined) return no_match;
  return r.add(root.descriptor().with(&to, root.output()->dtype()), {root.input(0)});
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

Graph with_free_batch(const Graph& graph, const std::string& name, Context& context) {
  check_batch_name(graph, name);
  const Graph original =
      rewrite(graph, {on<Cast>("casts", cast_to_known_dtype)}, {.merge = false, .most_sweeps = 1});
  if (!original.ok()) throw Fault(Code::shape_mismatch, "cannot free the batch of a model that has errors");
  if (std::ranges::none_of(original.inputs(), BatchTranslation::has_one_sample))
    throw Fault(Code::shape_mismatch, "there is no batch to free: no input has size 1 on axis 0");
  try {
    BatchTranslation translation{Dim::named(name)};
    // What the opset lacks is decomposed later, so no layer is refused here.
    Graph freed = translate(original, translation, {}, {.opset = context.options().opset});
    if (std::ranges::any_of(freed.inputs(), BatchTranslation::has_one_sample))
      throw Obstacle{"the model: its layers cannot be rewritten"};
    return freed;
  } catch (const Obstacle& obstacle) {
    throw Fault(Code::shape_mismatch, "cannot free the batch at {}", obstacle.reason);
  }
}

}  // namespace
}  // namespace batch

Pass free_batch_pass(std::string name) {
  return {"free-batch", [name = std::move(name)](const Graph& graph, Context& context) {
            return batch::with_free_batch(graph, name, context);
          }};
}

}  // namespace strata
