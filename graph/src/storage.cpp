#include "strata/graph/storage.hpp"

#include "strata/graph/diagnostic.hpp"

namespace strata::detail {

std::span<const std::byte> Storage::read(std::uint64_t offset, std::uint64_t length) {
  const std::scoped_lock lock(loading_);
  if (!bytes_.owner) bytes_ = load_();
  if (offset + length > bytes_.span.size()) throw Fault(Code::missing_weights, "{} is too short", name_);
  return bytes_.span.subspan(offset, length);
}

}  // namespace strata::detail
