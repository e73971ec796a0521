#include "builder.hpp"

#include <algorithm>
#include <utility>

#include "strata/layers/elementwise.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/passes/tensors.hpp"
#include "versions.hpp"

namespace strata::litert {
namespace {

schema::TensorType tensor_type(std::string_view name, const Type& type) {
  using enum schema::TensorType;
  switch (type.is_tensor() ? type.dtype() : DataType::undefined) {
    case DataType::boolean: return BOOL;
    case DataType::float16: return FLOAT16;
    case DataType::float32: return FLOAT32;
    case DataType::float64: return FLOAT64;
    case DataType::int4: return INT4;
    case DataType::int8: return INT8;
    case DataType::int16: return INT16;
    case DataType::int32: return INT32;
    case DataType::int64: return INT64;
    case DataType::uint8: return UINT8;
    case DataType::uint16: return UINT16;
    case DataType::uint32: return UINT32;
    case DataType::uint64: return UINT64;
    default: throw Fault(Code::dtype_mismatch, "LiteRT has no tensor for '{}' {}", name, type);
  }
}

Type in_order(const Type& type, const Ints& order) {
  Dims dims;
  for (const std::int64_t axis : order) dims.push_back(type.shape()[static_cast<std::size_t>(axis)]);
  return order.empty() ? type : Type{type.dtype(), dims};
}

Grid in_order(Grid grid, const Ints& order) {
  if (grid.scales.size() > 1 && !order.empty())
    grid.axis = std::ranges::find(order, grid.axis) - order.begin();
  return grid;
}

}  // namespace

Grid Grid::of(const std::optional<Quantization>& quantization) {
  if (!quantization) return {};
  const auto& [scale, zero_point, axis, block_size] = *quantization;
  Grid grid{to_floats(*scale->tensor()), zero_point ? to_integers(*zero_point->tensor()) : Ints{0},
            axis.value_or(0)};
  grid.zero_points.resize(grid.scales.size(), grid.zero_points.front());
  return grid;
}

std::int32_t narrow(const Dim& size) {
  const auto number = size.constant();
  if (!number || !std::in_range<std::int32_t>(*number))
    throw Fault(Code::limit, "LiteRT needs sizes that are fixed and fit in 32 bits, and there is {}", size);
  return static_cast<std::int32_t>(*number);
}

bool widens_weights(const Layer& layer) {
  const bool widens_halves = layer.as<Cast>() && layer.input(0)->dtype() == DataType::float16 &&
                             layer.output()->dtype() == DataType::float32;
  return (widens_halves || layer.as<Dequantize>()) && layer.input(0)->role() == Role::constant;
}

Builder::Builder(File& file)
    : file_(file), subgraph_(*file.model.subgraphs.emplace_back(std::make_unique<schema::SubGraphT>())) {}

Id Builder::define(const Value& value, const Grid& grid) {
  return tensors_[{value.index(), {}, grid}] = defined_[value.index()] =
             add_tensor(value.name(), value.type(), grid);
}

Id Builder::read(const Value& value, const Grid& grid, const Ints& order) {
  if (!order.empty() && std::ranges::is_sorted(order)) return read(value, grid);
  const std::tuple key{value.index(), order, grid};
  if (const auto found = tensors_.find(key); found != tensors_.end()) return found->second;
  return tensors_[key] = converted(value, grid, order);
}

Id Builder::give(const Value& output) {
  const Id id = read(output, Grid::of(quantization_of(output)));
  if (!output.producer() || !widens_weights(*output.producer())) return id;
  // A delegate widens weights for itself, and then fills no output with them.
  const Id copy = add_tensor(output.name(), output.type());
  add_operator(Op::RESHAPE, {id, integers(output.shape().to_dims())}, {copy});
  return copy;
}

Id Builder::converted(const Value& value, const Grid& grid, const Ints& order) {
  const Id id = add_tensor(value.name(), in_order(value.type(), order), in_order(grid, order));
  const Layer* maker = value.producer();
  if (value.role() == Role::constant) {
    const Tensor& stored = *value.tensor();
    if (!stored.has_data()) throw Fault(Code::missing_weights, "the data of {} is absent", value);
    const Tensor dense = stored.sparse() ? cast(stored, stored.dtype()) : stored;
    std::uint32_t& buffer = buffers_[{value.index(), order}];
    if (buffer == 0) buffer = file_.add_buffer(order.empty() ? dense : transposed(dense, order));
    subgraph_.tensors.back()->buffer = buffer;
  } else if (maker && widens_weights(*maker)) {
    add_operator(Op::DEQUANTIZE, {read(*maker->input(0), Grid::of(quantization_of(*maker, 0)), order)}, {id});
  } else if (!order.empty()) {
    add_operator(Op::TRANSPOSE, {read(value, grid), integers({order.begin(), order.end()})}, {id});
  } else {
    // A tensor has one grid, so codes that are read on another are copied.
    add_operator(Op::RESHAPE, {defined_.at(value.index()), integers(value.shape().to_dims())}, {id});
  }
  return id;
}

Id Builder::add_tensor(std::string_view name, const Type& type, const Grid& grid) {
  auto& tensor = *subgraph_.tensors.emplace_back(std::make_unique<schema::TensorT>());
  tensor.name = name;
  tensor.type = tensor_type(name, type);
  tensor.has_rank = true;
  std::ranges::transform(type.shape(), std::back_inserter(tensor.shape), narrow);
  if (!grid.scales.empty()) {
    tensor.quantization = std::make_unique<schema::QuantizationParametersT>(schema::QuantizationParametersT{
        .scale = grid.scales, .zero_point = grid.zero_points, .quantized_dimension = narrow(grid.axis)});
  }
  return narrow(std::ssize(subgraph_.tensors) - 1);
}

Id Builder::add_constant(const Tensor& tensor, const Grid& grid, std::string_view name) {
  const Id id = add_tensor(name, tensor.type(), grid);
  subgraph_.tensors.back()->buffer = file_.add_buffer(tensor);
  return id;
}

Id Builder::integers(const Dims& entries, const Shape& shape) {
  const Shape whole = shape.has_rank() ? shape : Shape{std::ssize(entries)};
  Ints numbers;
  std::ranges::transform(entries, std::back_inserter(numbers), narrow);
  const auto [place, is_new] = integers_.try_emplace({numbers, whole.constants().value()});
  if (is_new) place->second = add_constant(tensor_of(DataType::int32, whole, numbers));
  return place->second;
}

void Builder::add_operator(Op op, Ids inputs, Ids outputs, Options options) {
  auto& added = *subgraph_.operators.emplace_back(std::make_unique<schema::OperatorT>());
  added.inputs = std::move(inputs);
  added.outputs = std::move(outputs);
  added.builtin_options = std::move(options.any);
  const int version = least_version(op, added, subgraph_);
  const auto [code, is_new] = codes_.try_emplace({op, version}, static_cast<std::uint32_t>(codes_.size()));
  added.opcode_index = code->second;
  if (!is_new) return;
  file_.model.operator_codes.push_back(std::make_unique<schema::OperatorCodeT>(schema::OperatorCodeT{
      .deprecated_builtin_code = static_cast<std::int8_t>(std::min(op, Op::PLACEHOLDER_FOR_GREATER_OP_CODES)),
      .version = version,
      .builtin_code = op}));
}

}  // namespace strata::litert
