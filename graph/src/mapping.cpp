#include "strata/graph/mapping.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>

namespace strata::detail {
namespace {

struct Unmap {
  std::byte* start;
  std::size_t size;
  void operator()(void* /*mapping*/) const { munmap(start, size); }
};

}  // namespace

std::shared_ptr<const void> own_mapping(void* start, std::size_t size) {
  return std::shared_ptr<void>(start, Unmap{static_cast<std::byte*>(start), size});
}

void drop_pages(const Bytes& bytes) {
  // On memory that no file backs, this advice would erase the data.
  const Unmap* mapping = std::get_deleter<Unmap>(bytes.owner);
  if (!mapping) return;
  const auto start = std::bit_cast<std::uintptr_t>(mapping->start);
  const auto first = std::bit_cast<std::uintptr_t>(bytes.span.data());
  const std::uintptr_t last = first + bytes.span.size() + mapped_window - 1;
  const std::uintptr_t from = std::max(start, first - first % mapped_window);
  const std::uintptr_t to = std::min(start + mapping->size, last - last % mapped_window);
  if (from < to) madvise(mapping->start + (from - start), to - from, MADV_DONTNEED);
}

}  // namespace strata::detail
