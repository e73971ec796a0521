#include "strata/graph/storage.hpp"

#include "strata/graph/diagnostic.hpp"

namespace strata::detail {

Bytes Storage::read(std::uint64_t offset, std::uint64_t length) {
  const std::scoped_lock lock(loading_);
  if (!bytes_.owner) bytes_ = file_ ? map_() : collect(produce_, size_);
  if (file_ && offset + length > bytes_.span.size())
    throw Fault(Code::missing_weights, "the weights file '{}' is too short", file_->location);
  return {bytes_.span.subspan(offset, length), bytes_.owner};
}

Bytes collect(const Producer& produce, std::uint64_t size) {
  auto all = std::make_shared<std::vector<std::byte>>();
  all->reserve(size);
  produce([&](std::span<const std::byte> block) { all->insert(all->end(), block.begin(), block.end()); });
  if (all->size() != size) throw Fault(Code::bad_tensor, "it has {} bytes, but needs {}", all->size(), size);
  return {*all, all};
}

}  // namespace strata::detail
