#include "weights.hpp"

#include <algorithm>

#include "strata/graph/assembler.hpp"
#include "strata/passes/legalize.hpp"
#include "strata/proto/tensor_reader.hpp"

namespace strata::writer {

using onnx::AttributeProto;
using onnx::SparseTensorProto;
using onnx::TensorProto;

namespace {

/// A smaller tensor is not worth a reference, and may be a parameter such as the scales of a `Resize`.
constexpr std::uint64_t least_outside = 1024;

void add_key(proto::Encoding& tensor, std::string_view key, std::string_view value) {
  proto::Encoding entry;
  entry.add_text(onnx::StringStringEntryProto::kKeyFieldNumber, key);
  entry.add_text(onnx::StringStringEntryProto::kValueFieldNumber, value);
  tensor.add_message(TensorProto::kExternalDataFieldNumber, entry);
}

}  // namespace

Placement Placement::of(const Graph& graph) {
  Placement placement{.source = detail::Assembler::origin(graph).source};
  if (!graph.ok()) return placement;
  for (const Value* value : values_in_need(graph, InputNeed::inside)) {
    if (const Tensor* tensor = value->tensor())
      placement.read_by_inference.emplace(detail::identity_of(*tensor), *tensor);
  }
  return placement;
}

std::filesystem::path path_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  std::filesystem::path relative = path.lexically_relative(folder);
  return relative.empty() || *relative.begin() == ".." || relative == "." ? std::filesystem::path{}
                                                                          : relative;
}

void Weights::encode(const Tensor& tensor, std::string_view name, proto::Encoding& message) {
  encode(tensor, name, Allowed::anywhere, message);
}

void Weights::encode(const Tensor& tensor, std::string_view name, Allowed allowed, proto::Encoding& message) {
  if (const SparseParts* parts = tensor.sparse()) {
    proto::Encoding values;
    proto::Encoding indices;
    encode(parts->values, name, Allowed::inside, values);
    encode(parts->indices, "", Allowed::inside, indices);
    message.add_message(SparseTensorProto::kValuesFieldNumber, values);
    message.add_message(SparseTensorProto::kIndicesFieldNumber, indices);
    for (const Dim& dim : tensor.shape())
      message.add_number(SparseTensorProto::kDimsFieldNumber, *dim.constant());
    return;
  }
  for (const Dim& dim : tensor.shape()) message.add_number(TensorProto::kDimsFieldNumber, *dim.constant());
  message.add_number(TensorProto::kDataTypeFieldNumber, static_cast<std::int64_t>(tensor.dtype()));
  if (!name.empty()) message.add_text(TensorProto::kNameFieldNumber, name);
  if (tensor.dtype() == DataType::string) {
    for (const std::string& each : tensor.strings())
      message.add_text(TensorProto::kStringDataFieldNumber, each);
    return;
  }
  add_data(tensor, allowed, message);
}

void Weights::add_data(const Tensor& tensor, Allowed allowed, proto::Encoding& message) {
  const auto size = static_cast<std::uint64_t>(tensor.type().byte_size().constant().value_or(0));
  const std::optional<Reference> reference = place(tensor, size, allowed);
  // ONNX Runtime crashes on loading its own `ExpandDims` with the axis in `raw_data`.
  if (!reference && tensor.dtype() == DataType::int32 && size == sizeof(std::int32_t))
    return message.add_number(TensorProto::kInt32DataFieldNumber, tensor.view<std::int32_t>()[0]);
  if (!reference) return message.add_data(TensorProto::kRawDataFieldNumber, tensor, size);
  add_key(message, "location", reference->location);
  add_key(message, "offset", std::to_string(reference->offset));
  add_key(message, "length", std::to_string(size));
  if (!reference->checksum.empty()) add_key(message, "checksum", reference->checksum);
  message.add_number(TensorProto::kDataLocationFieldNumber, TensorProto::EXTERNAL);
}

proto::Encoding Weights::attribute(std::string_view name, const Tensor& tensor) {
  proto::Encoding value;
  encode(tensor, "", name == "value" ? Allowed::anywhere : Allowed::inside, value);
  proto::Encoding message;
  message.add_text(AttributeProto::kNameFieldNumber, name);
  message.add_message(
      tensor.sparse() ? AttributeProto::kSparseTensorFieldNumber : AttributeProto::kTFieldNumber, value);
  message.add_number(AttributeProto::kTypeFieldNumber,
                     tensor.sparse() ? AttributeProto::SPARSE_TENSOR : AttributeProto::TENSOR);
  return message;
}

proto::Encoding Weights::copy(proto::ByteSpan message, proto::Part part) {
  std::optional<proto::Encoding> changed;
  if (placement_.source)
    changed =
        proto::rewrite_tensors(message, part, [&](proto::ByteSpan tensor) { return copy_tensor(tensor); });
  if (!changed) changed.emplace().append(proto::as_text(message));
  return *std::move(changed);
}

std::optional<proto::Encoding> Weights::copy_tensor(proto::ByteSpan tensor) {
  const auto is_reference = [](int field) {
    return field == TensorProto::kExternalDataFieldNumber || field == TensorProto::kDataLocationFieldNumber;
  };
  std::vector<proto::WireField> fields;
  for (proto::ByteSpan rest = tensor; !rest.empty();) {
    // A list that is not packed has a field for each element.
    if (const proto::WireField field = proto::take_field(rest); is_reference(field.number))
      fields.push_back(field);
  }
  if (std::ranges::none_of(fields, &proto::WireField::delimited)) return std::nullopt;
  TensorProto decoded;
  if (!decoded.ParsePartialFromArray(tensor.data(), static_cast<int>(tensor.size())))
    throw Fault(Code::malformed, "a tensor is malformed");
  const std::optional<std::string_view> stub = proto::external_keys_of(decoded).stub;
  if (!stub && decoded.data_location() != TensorProto::EXTERNAL) return std::nullopt;
  if (!source_data_) source_data_.emplace(placement_.source->files);

  proto::Encoding copied;
  const std::byte* done = tensor.data();
  for (const proto::WireField& field : fields) {
    const bool is_stub = stub && proto::as_text(field.payload).ends_with(*stub);
    if (stub && !is_stub) continue;
    copied.append(proto::as_text({done, field.whole.data()}));
    done = field.whole.data() + field.whole.size();
    if (!is_stub) continue;
    const auto [number, bytes] = source_data_->resolve_stub(*stub);
    copied.add_data(number, bytes, static_cast<std::uint64_t>(bytes.count()));
  }
  copied.append(proto::as_text({done, tensor.data() + tensor.size()}));
  if (!stub) add_data(proto::read_external(decoded, *source_data_), Allowed::anywhere, copied);
  return copied;
}

bool Weights::is_read_on_loading(const Tensor& tensor) const {
  // Inference takes any list of integers for sizes, axes or a shape that it could follow.
  const bool is_list =
      tensor.shape().rank() <= 1 && (tensor.dtype() == DataType::int64 || tensor.dtype() == DataType::int32);
  return placement_.rule != Placement::Rule::lists_outside_too &&
         (is_list || placement_.read_by_inference.contains(detail::identity_of(tensor)));
}

std::optional<Weights::Reference> Weights::place(const Tensor& tensor, std::uint64_t size, Allowed allowed) {
  using enum Placement::Rule;
  const detail::StoredBytes* stored = detail::stored_bytes(tensor);
  const detail::WeightsFile* file = stored ? stored->storage->file() : nullptr;
  const Placement::Rule rule = placement_.rule;
  if (file && !tensor.has_data()) {
    absent_.insert(file->location);
    return Reference{file->location, stored->offset, file->checksum};
  }
  if (rule == inside || size == 0) return std::nullopt;
  const bool was_outside = file && !file->location.empty();
  if (was_outside && placement_.shares) {
    if (std::string location = path_within(file->path, placement_.folder).generic_string();
        !location.empty()) {
      shared_.emplace(location, file->contents);
      return Reference{std::move(location), stored->offset, file->checksum};
    }
  }
  const bool goes_outside =
      was_outside || rule >= outside || (stored && !file && rule == as_before_with_computed);
  if (!goes_outside || size < least_outside || allowed == Allowed::inside || is_read_on_loading(tensor))
    return std::nullopt;
  return put_outside(tensor, size);
}

Weights::Reference Weights::put_outside(const Tensor& tensor, std::uint64_t size) {
  // Runtimes map a tensor that starts on a page. Smaller ones are not worth the gap.
  constexpr std::uint64_t page = 4096;
  const std::uint64_t alignment = size >= 16 * page ? page : 64;
  const std::uint64_t offset = (file_size_ + alignment - 1) / alignment * alignment;
  if (const detail::StoredBytes* stored = detail::stored_bytes(tensor)) {
    const auto [known, is_new] = offsets_.try_emplace({stored->storage.get(), stored->offset, size}, offset);
    if (!is_new) return {placement_.file.generic_string(), known->second};
  }
  outside_.emplace_back(offset, tensor);
  file_size_ = offset + size;
  return {placement_.file.generic_string(), offset};
}

void Weights::write_file(const detail::Sink& sink) const {
  std::uint64_t written = 0;
  const detail::Sink counted = [&](proto::ByteSpan block) {
    sink(block);
    written += block.size();
  };
  for (const auto& [offset, tensor] : outside_) {
    counted(std::vector<std::byte>(offset - written));
    detail::stream(tensor, counted);
  }
}

}  // namespace strata::writer
