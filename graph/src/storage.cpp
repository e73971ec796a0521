#include "strata/graph/storage.hpp"

#include "strata/graph/diagnostic.hpp"

namespace strata::detail {

namespace {

Bytes filled_bytes(std::size_t length, const auto& fill) {
  // NOLINTNEXTLINE(*-c-arrays): a vector would first be filled with zeros.
  std::shared_ptr<std::byte[]> bytes = std::make_unique_for_overwrite<std::byte[]>(length);
  const std::span all{bytes.get(), length};
  fill(all);
  return {all, std::move(bytes)};
}

void check_range(const WeightsFile& file, std::uint64_t size, std::uint64_t end) {
  if (!file.contents) throw Fault(Code::missing_weights, "the weights file '{}' is absent", file.location);
  if (end > size) throw Fault(Code::missing_weights, "the weights file '{}' is too short", file.location);
}

}  // namespace

Bytes read_bytes(const FileSnapshot& file, std::uint64_t offset, std::size_t length) {
  return filled_bytes(length, [&](std::span<std::byte> bytes) { file.read(offset, bytes); });
}

Bytes Storage::read(std::uint64_t offset, std::uint64_t length) {
  const std::scoped_lock lock(loading_);
  Bytes& kept = kept_[{offset, length}];
  if (kept.owner) return kept;
  if (!file_) return kept = collect(produce_, size_);
  check_range(*file_, size_, offset + length);
  return kept = filled_bytes(length, [&](std::span<std::byte> bytes) { read_into(offset, bytes); });
}

void Storage::read_into(std::uint64_t offset, std::span<std::byte> bytes) const {
  check_range(file_.value(), size_, offset + bytes.size());
  try {
    file_->contents->read(offset, bytes);
  } catch (const std::system_error& error) {
    throw Fault(Code::missing_weights, "the weights in {} cannot be read: {}", file_->path.string(),
                error.code().message());
  }
}

Bytes collect(const Producer& produce, std::uint64_t size) {
  auto all = std::make_shared<std::vector<std::byte>>();
  all->reserve(size);
  produce([&](std::span<const std::byte> block) { all->insert(all->end(), block.begin(), block.end()); });
  if (all->size() != size) throw Fault(Code::bad_tensor, "it has {} bytes, but needs {}", all->size(), size);
  return {*all, all};
}

}  // namespace strata::detail
