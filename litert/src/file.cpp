#include "file.hpp"

#include <ostream>

#include "strata/passes/tensors.hpp"

namespace strata::litert {
namespace {

/// Kernels read constants in place, with vector instructions.
constexpr std::uint64_t alignment = 16;
/// What precedes the elements of a vector.
using Length = flatbuffers::uoffset_t;

std::uint64_t size_of(const Tensor& tensor) {
  return static_cast<std::uint64_t>(tensor.type().byte_size().constant().value());
}

/// Where data starts that is to follow the first `end` bytes.
std::uint64_t start_after(std::uint64_t end) {
  return (end + sizeof(Length) + alignment - 1) / alignment * alignment;
}

/// Each buffer gets a placeholder, as a field that has its default takes no room.
flatbuffers::DetachedBuffer tables_of(File& file, bool is_large) {
  file.model.buffers.clear();
  file.model.buffers.push_back(std::make_unique<schema::BufferT>());
  for (const Tensor& tensor : file.data) {
    file.model.buffers.push_back(std::make_unique<schema::BufferT>(
        is_large ? schema::BufferT{.offset = 1, .size = size_of(tensor)} : schema::BufferT{.data = 1}));
  }
  flatbuffers::FlatBufferBuilder builder;
  schema::FinishModelBuffer(builder, schema::Model::Pack(builder, &file.model));
  return builder.Release();
}

/// Points the buffers at the places where their data will be. Returns the size of the file.
std::uint64_t place_data(const File& file, flatbuffers::DetachedBuffer& tables, bool is_large) {
  std::uint64_t end = tables.size();
  for (flatbuffers::uoffset_t index = 0; const Tensor& tensor : file.data) {
    const auto* buffer =
        reinterpret_cast<const flatbuffers::Table*>(schema::GetModel(tables.data())->buffers()->Get(++index));
    const auto field = static_cast<std::uint64_t>(
        buffer->GetAddressOf(is_large ? schema::Buffer::VT_OFFSET : schema::Buffer::VT_DATA) - tables.data());
    const std::uint64_t start = start_after(end);
    if (is_large) {
      flatbuffers::WriteScalar(tables.data() + field, start);
    } else {
      flatbuffers::WriteScalar(tables.data() + field, static_cast<Length>(start - sizeof(Length) - field));
    }
    end = start + size_of(tensor);
  }
  return end;
}

void put(std::ostream& out, const void* bytes, std::size_t count) {
  out.write(static_cast<const char*>(bytes), static_cast<std::streamsize>(count));
}

}  // namespace

void write(File file, std::ostream& out) {
  flatbuffers::DetachedBuffer tables = tables_of(file, false);
  if (place_data(file, tables, false) >= std::uint64_t{std::numeric_limits<std::int32_t>::max()}) {
    tables = tables_of(file, true);
    place_data(file, tables, true);
  }
  put(out, tables.data(), tables.size());
  std::uint64_t end = tables.size();
  for (const Tensor& tensor : file.data) {
    const std::uint64_t start = start_after(end);
    const Length length = flatbuffers::EndianScalar(static_cast<Length>(size_of(tensor)));
    out << std::string(start - sizeof(Length) - end, '\0');
    put(out, &length, sizeof length);
    for_each_block(tensor, [&](std::span<const std::byte> block) { put(out, block.data(), block.size()); });
    end = start + size_of(tensor);
  }
}

}  // namespace strata::litert
