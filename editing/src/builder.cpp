#include "strata/editing/builder.hpp"

#include <algorithm>
#include <cmath>

#include "dim_names.hpp"
#include "nodes.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/graph/dtype_check.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/passes/tensors.hpp"

namespace strata {
namespace editing {
namespace {

DataType own_dtype(const Argument& argument) {
  return argument.tensor ? argument.tensor->dtype() : DataType::int64;
}

const detail::InputSignature* formal_of(const proto::Signature* form, std::size_t slot) {
  return form && !form->inputs.empty() ? &form->inputs[std::min(slot, form->inputs.size() - 1)] : nullptr;
}

/// The dtype for a number in this slot: that of an input which must have the same, or else the most natural
/// one that the operator takes.
DataType dtype_for(DataType own, std::size_t slot, const proto::Signature* form, const Values& inputs) {
  const detail::InputSignature* formal = formal_of(form, slot);
  const bool has_group = formal && formal->group != detail::InputSignature::no_group;
  for (std::size_t other = 0; has_group && other < inputs.size(); ++other) {
    if (inputs[other] && is_real(inputs[other]->dtype()) && formal_of(form, other)->group == formal->group)
      return inputs[other]->dtype();
  }
  const DataType plain = own == DataType::float64 ? DataType::float32 : own;
  if (!formal) return plain;
  const auto is_taken = [&](DataType dtype) {
    return is_real(dtype) && detail::allows(*formal, {dtype, {}});
  };
  for (const Value* input : inputs) {
    if (input && is_floating(input->dtype()) && is_taken(input->dtype())) return input->dtype();
  }
  if (is_taken(plain)) return plain;
  for (std::int64_t number = 1; const auto dtype = data_type_numbered(number); ++number) {
    if (is_taken(*dtype)) return *dtype;
  }
  return plain;
}

/// Floats may round, but no number may become another.
Tensor numbers_as(DataType dtype, const Tensor& numbers) {
  if (numbers.dtype() == dtype || !is_real(numbers.dtype())) return numbers;
  const Tensor result = cast(numbers, dtype);
  const std::vector<double> before = numbers_of<double>(numbers);
  const std::vector<double> after = numbers_of<double>(result);
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (is_floating(dtype) ? std::isinf(before[i]) != std::isinf(after[i]) : before[i] != after[i])
      throw Fault(Code::dtype_mismatch, "the operator needs {} here, which cannot hold {}", dtype, before[i]);
  }
  return result;
}

void give_types(Graph& node, const Op& op, const Graph& model) {
  if (op.types.empty()) return;
  if (!made_by<Opaque>(node.outputs().front()))
    throw std::invalid_argument(printable(text("{} takes no types, as Strata infers them", op.type)));
  if (op.types.size() != node.outputs().size())
    throw std::invalid_argument(
        text("there are {} types for {} outputs", op.types.size(), node.outputs().size()));
  for (const Type& type : op.types) require_possible(type, op.type);
  const auto in_model = [&](const Dim& dim) {
    return dim.substitute(
        [&](const Symbol& symbol) { return find_input_dim(model, symbol.name).value_or(Dim{}); });
  };
  for (std::size_t slot = 0; slot < op.types.size(); ++slot)
    detail::Assembler::declare_proven(node, node.outputs()[slot], op.types[slot].map_dims(in_model));
}

}  // namespace
}  // namespace editing

const Value* GraphBuilder::op(std::string type, std::vector<Argument> inputs, Fields attributes) {
  return add({std::move(type), std::move(attributes)}, std::move(inputs)).front();
}

Values GraphBuilder::add(const Op& op, std::vector<Argument> inputs) {
  using namespace editing;
  std::vector<bool> is_given;
  Values values;
  for (const Argument& input : inputs) {
    is_given.push_back(input.value || input.tensor || input.sizes);
    values.push_back(input.value                          ? current(input.value)
                     : input.tensor && !input.takes_dtype ? constant(*input.tensor)
                                                          : nullptr);
  }
  NewNode node = read_node(model(), op, is_given);
  give_types(node.graph, op, model());
  // Floats go first, so that 0 beside 0.5 becomes one too.
  for (const bool floats : {true, false}) {
    for (std::size_t slot = 0; slot < inputs.size(); ++slot) {
      const DataType own = own_dtype(inputs[slot]);
      if (is_given[slot] && !values[slot] && is_floating(own) == floats)
        values[slot] = made_of(inputs[slot], dtype_for(own, slot, node.form, values));
    }
  }
  std::erase(values, nullptr);
  return splice(node.graph, values);
}

const Value* GraphBuilder::made_of(const Argument& argument, DataType dtype) {
  if (argument.tensor) return constant(editing::numbers_as(dtype, *argument.tensor));
  const Dims& entries = *argument.sizes;
  if (const auto numbers = Shape{entries}.constants())
    return made_of(argument.is_scalar ? Tensor::scalar(numbers->front()) : Tensor::list(*numbers), dtype);
  for (const Dim& size : entries) {
    if (!size.follows_from_inputs())
      throw std::invalid_argument(
          text("the size {} does not follow from the inputs' dims; read it with Shape", size));
  }
  const Value* integers = sizes(entries, argument.is_scalar);
  return dtype == DataType::int64 ? integers
                                  : op("Cast", {integers}, {{"to", static_cast<std::int64_t>(dtype)}});
}

}  // namespace strata
