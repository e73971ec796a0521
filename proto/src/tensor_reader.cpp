#include "strata/proto/tensor_reader.hpp"

#include <algorithm>
#include <utility>

#include "strata/proto/encoding.hpp"

namespace strata::proto {
namespace {

using onnx::TensorProto;

/// Counting the entries of a packed list of varints reads it, so longer lists are counted on first use.
constexpr std::size_t longest_counted_list = std::size_t{1} << 20U;

/// Rules read short lists, so those are copied while their page is at hand.
constexpr std::size_t longest_copied = 64;

/// The typed field of a dtype, and the bytes that one of its entries stands for.
struct TypedField {
  int number;
  std::size_t entry_bytes;
};

TypedField typed_field(DataType dtype) {
  const auto bytes = static_cast<std::size_t>(std::max(bit_width(dtype) / 8, 1));
  switch (dtype) {
    case DataType::float32:
    case DataType::complex64: return {TensorProto::kFloatDataFieldNumber, 4};
    case DataType::float64:
    case DataType::complex128: return {TensorProto::kDoubleDataFieldNumber, 8};
    case DataType::int64: return {TensorProto::kInt64DataFieldNumber, 8};
    case DataType::uint32:
    case DataType::uint64: return {TensorProto::kUint64DataFieldNumber, bytes};
    case DataType::string: return {TensorProto::kStringDataFieldNumber, 0};
    default: return {TensorProto::kInt32DataFieldNumber, bytes};
  }
}

DataType read_dtype(int number) {
  if (const auto dtype = data_type_numbered(number)) return *dtype;
  throw Fault(Code::bad_tensor, "its dtype number {} is not one of ONNX's", number);
}

std::span<const std::int64_t> dims_of(const auto& message) {
  return {message.dims().data(), static_cast<std::size_t>(message.dims_size())};
}

std::int64_t size_of(const Type& type) {
  const std::int64_t size = type.byte_size().constant().value_or(-1);
  if (size < 0) throw Fault(Code::bad_tensor, "its dims {} are negative, or overflow 64 bits", type.shape());
  return size;
}

void check_entries(std::size_t entries, const Type& type) {
  const auto entry_bytes = static_cast<std::int64_t>(typed_field(type.dtype()).entry_bytes);
  const Dim needed =
      bit_width(type.dtype()) == 6 ? type.shape().count() : floor_div(type.byte_size(), entry_bytes);
  if (needed != static_cast<std::int64_t>(entries))
    throw Fault(Code::bad_tensor, "it lists {} values, but {} takes {}", entries, type, needed);
}

/// A list has an entry for each 6-bit element, while `raw_data` is one stream of bits, the lowest first.
std::string pack_six_bits(const std::string& elements) {
  std::string bytes;
  unsigned pending = 0;
  unsigned bits = 0;
  for (const char element : elements) {
    pending |= (static_cast<unsigned>(element) & 0x3FU) << bits;
    for (bits += 6; bits >= 8; bits -= 8, pending >>= 8U) bytes += static_cast<char>(pending);
  }
  if (bits > 0) bytes += static_cast<char>(pending);
  return bytes;
}

/// The entry for a small float is its bits.
void check_float_bits(const TensorProto& tensor, DataType dtype) {
  const int bits = std::max(bit_width(dtype), 8);
  for (const std::int32_t entry : tensor.int32_data()) {
    if (entry < 0 || entry >= 1 << bits)
      throw Fault(Code::bad_tensor, "it lists {}, but an entry for {} has {} bits", entry, dtype, bits);
  }
}

/// The bytes that `raw_data` would hold.
std::string pack(const TensorProto& tensor, const Type& type) {
  const auto [number, entry_bytes] = typed_field(type.dtype());
  const auto low_bytes = [&, width = entry_bytes](const auto& entries) {
    check_entries(static_cast<std::size_t>(entries.size()), type);
    std::string bytes;
    for (const auto& entry : entries) bytes.append(reinterpret_cast<const char*>(&entry), width);
    return bytes;
  };
  if (is_floating(type.dtype()) && bit_width(type.dtype()) <= 16) check_float_bits(tensor, type.dtype());
  if (type.dtype() == DataType::boolean) {
    check_entries(static_cast<std::size_t>(tensor.int32_data_size()), type);
    std::string flags;
    for (const std::int32_t entry : tensor.int32_data()) flags += entry == 0 ? '\0' : '\1';
    return flags;
  }
  if (bit_width(type.dtype()) == 6) return pack_six_bits(low_bytes(tensor.int32_data()));
  switch (number) {
    case TensorProto::kFloatDataFieldNumber: return low_bytes(tensor.float_data());
    case TensorProto::kDoubleDataFieldNumber: return low_bytes(tensor.double_data());
    case TensorProto::kInt64DataFieldNumber: return low_bytes(tensor.int64_data());
    case TensorProto::kUint64DataFieldNumber: return low_bytes(tensor.uint64_data());
    default: return low_bytes(tensor.int32_data());
  }
}

/// How many of the data fields the message uses.
int count_data_fields(const TensorProto& tensor) {
  const std::array sizes{tensor.float_data_size(),
                         tensor.double_data_size(),
                         tensor.int32_data_size(),
                         tensor.int64_data_size(),
                         tensor.uint64_data_size(),
                         tensor.string_data_size(),
                         static_cast<int>(tensor.raw_data().size())};
  return static_cast<int>(sizes.size()) - static_cast<int>(std::ranges::count(sizes, 0));
}

/// A tensor that refers to `bytes`, which are the payload of its data field.
Tensor read_in_place(int field, const Tensor& bytes, const Type& type) {
  const auto [number, entry_bytes] = typed_field(type.dtype());
  const auto size = static_cast<std::size_t>(bytes.count());
  if (field == TensorProto::kRawDataFieldNumber)
    return detail::reinterpreted(bytes, type.dtype(), type.shape());
  if (field != number)
    throw Fault(Code::bad_tensor, "its data is in a field that does not hold {}", type.dtype());
  if (number == TensorProto::kFloatDataFieldNumber || number == TensorProto::kDoubleDataFieldNumber) {
    check_entries(size / entry_bytes, type);
    return detail::reinterpreted(bytes, type.dtype(), type.shape());
  }
  if (size <= longest_counted_list) {
    std::ptrdiff_t entries = 0;
    detail::stream(bytes, [&](ByteSpan block) {
      entries += std::ranges::count_if(block, [](std::byte byte) { return byte < std::byte{0x80}; });
    });
    check_entries(static_cast<std::size_t>(entries), type);
  }
  const auto decode = [field, bytes, size, type](const detail::Sink& sink) {
    std::string message = field_header(field, size);
    message.reserve(message.size() + size);
    detail::stream(bytes, [&](ByteSpan block) { message += as_text(block); });
    TensorProto decoded;
    if (!decoded.ParseFromString(std::exchange(message, {})))
      throw Fault(Code::bad_tensor, "its list of values is malformed");
    sink(Bytes::owning(pack(decoded, type)).span);
  };
  return detail::lazy_tensor(type.dtype(), type.shape(), decode);
}

Tensor read_stub(std::string_view stub, const ExternalData& external, const Type& type) {
  const auto [field, bytes] = external.resolve_stub(stub);
  return read_in_place(field, bytes, type);
}

/// Narrow indices of a sparse tensor, which ONNX Runtime takes, as int64.
std::optional<Tensor> widened(const Tensor& indices) {
  const auto from = [&]<class T>(const TensorView<T>& all) {
    return Tensor::of(indices.shape(), Ints(all.begin(), all.end()));
  };
  switch (indices.dtype()) {
    case DataType::int8: return from(indices.view<std::int8_t>());
    case DataType::int16: return from(indices.view<std::int16_t>());
    case DataType::int32: return from(indices.view<std::int32_t>());
    default: return std::nullopt;
  }
}

/// Checks that the indices of a sparse tensor are in range, and returns whether they ascend. Very many are
/// not read.
bool check_places(const Tensor& tensor) {
  const Tensor& indices = tensor.sparse()->indices;
  if (!indices.has_data() || std::cmp_greater(indices.count(), longest_counted_list)) return true;
  Ints extents{tensor.count()};
  if (indices.shape().rank() == 2) {
    extents.clear();
    for (const Dim& dim : tensor.shape()) extents.push_back(*dim.constant());
  }
  const TensorView<std::int64_t> all = indices.view<std::int64_t>();
  bool ascends = true;
  std::int64_t before = -1;
  for (auto index = all.begin(); index != all.end();) {
    std::int64_t place = 0;
    for (const std::int64_t extent : extents) {
      if (*index < 0 || *index >= extent)
        throw Fault(Code::bad_tensor, "its index {} is out of range for {}", *index, tensor.type());
      place = place * extent + *index++;
    }
    ascends = std::exchange(before, place) < place && ascends;
  }
  return ascends;
}

}  // namespace

ExternalKeys external_keys_of(const TensorProto& tensor) {
  ExternalKeys keys;
  for (const onnx::StringStringEntryProto& entry : tensor.external_data())
    keys.set(entry.key(), entry.value());
  return keys;
}

Tensor read_external(const TensorProto& tensor, ExternalData& external) {
  const Type type{read_dtype(tensor.data_type()), Shape{Dims(tensor.dims().begin(), tensor.dims().end())}};
  if (type.dtype() == DataType::string)
    throw Fault(Code::bad_external_data, "it holds strings, which cannot be external");
  return {type.dtype(), type.shape(),
          external.locate(tensor.name(), external_keys_of(tensor), size_of(type))};
}

Shape TensorReader::read_shape(std::span<const std::int64_t> dims) {
  if (dims.empty()) return Shape::scalar();
  if (dims.size() > limits::rank)
    throw Fault(Code::limit, "rank {} is past the limit of {}", dims.size(), limits::rank);
  Shape& shared = shapes_[as_text(std::as_bytes(dims))];
  if (!shared.has_rank()) shared = Dims(dims.begin(), dims.end());
  return shared;
}

Tensor TensorReader::read(const TensorOutline& tensor) {
  const DataType dtype = read_dtype(tensor.dtype);
  Shape shape = read_shape(tensor.dims);
  if (tensor.external.stub) return read_stub(*tensor.external.stub, external_, {dtype, shape});
  if (tensor.raw_data.empty())
    return {dtype, shape, external_.locate(tensor.name, tensor.external, size_of({dtype, shape}))};
  if (tensor.raw_data.size() <= longest_copied)
    return {dtype, std::move(shape), std::string{as_text(tensor.raw_data)}};
  return {dtype, std::move(shape), Bytes{tensor.raw_data, file_.owner()}};
}

Tensor TensorReader::read(const TensorProto& tensor) {
  const DataType dtype = read_dtype(tensor.data_type());
  Shape shape = read_shape(dims_of(tensor));
  const WireField* in_file = file_.data_left_in_file(tensor);
  const bool is_external = tensor.data_location() == TensorProto::EXTERNAL;
  const std::optional<std::string_view> stub = external_keys_of(tensor).stub;
  if (count_data_fields(tensor) + (in_file ? 1 : 0) + (stub ? 1 : 0) + (is_external ? 1 : 0) > 1)
    throw Fault(Code::bad_tensor, "it holds data in more than one way");

  if (is_external) return read_external(tensor, external_);
  if (dtype == DataType::string)
    return {std::move(shape),
            std::vector<std::string>{tensor.string_data().begin(), tensor.string_data().end()}};
  if (!tensor.raw_data().empty()) return {dtype, std::move(shape), tensor.raw_data()};
  const Type type{dtype, shape};
  size_of(type);
  if (stub) return read_stub(*stub, external_, type);
  if (!in_file) return {dtype, std::move(shape), pack(tensor, type)};
  const Tensor bytes{DataType::uint8, {std::ssize(in_file->payload)}, Bytes{in_file->payload, file_.owner()}};
  return read_in_place(in_file->number, bytes, type);
}

Tensor TensorReader::read(const onnx::SparseTensorProto& sparse) {
  Tensor values = read(sparse.values());
  Tensor indices = sparse.has_indices() ? read(sparse.indices()) : Tensor::list(Ints{});
  const auto warn = [&](std::string_view what) {
    warnings_.push_back(
        {Severity::warning, Code::bad_tensor, {.node = sparse.values().name()}, std::string{what}});
  };
  if (std::optional<Tensor> wide = widened(indices)) {
    warn(text("its indices are {}, but should be int64", indices.dtype()));
    indices = *std::move(wide);
  }
  Tensor tensor{read_shape(dims_of(sparse)), SparseParts{std::move(values), std::move(indices)}};
  if (!check_places(tensor)) warn("its indices should ascend, with none twice");
  return tensor;
}

}  // namespace strata::proto
