#include "strata/proto/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "strata/graph/mapping.hpp"

namespace strata::proto {
namespace {

[[noreturn]] void fail(int error) { throw std::system_error(error, std::generic_category()); }

/// Setting up a mapping takes longer than reading a file of this size.
constexpr std::size_t smallest_mapped = std::size_t{1} << 18U;

Bytes read_whole(int file, std::size_t expected_size) {
  // NOLINTBEGIN(*-c-arrays): a string or a vector would first be filled with zeros.
  std::size_t capacity = expected_size + 1;
  auto bytes = std::make_shared_for_overwrite<std::byte[]>(capacity);
  std::size_t filled = 0;
  while (const ssize_t count = read(file, bytes.get() + filled, capacity - filled)) {
    if (count < 0 && errno != EINTR) fail(errno);
    filled += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    if (filled > std::numeric_limits<int>::max()) fail(EFBIG);
    if (filled < capacity) continue;
    capacity += std::max(capacity / 2, smallest_mapped);
    const auto full = std::exchange(bytes, std::make_shared_for_overwrite<std::byte[]>(capacity));
    std::copy_n(full.get(), filled, bytes.get());
  }
  // NOLINTEND(*-c-arrays)
  return {{bytes.get(), filled}, bytes};
}

}  // namespace

Bytes map_file(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) fail(errno);
  const std::unique_ptr<const int, void (*)(const int*)> closer(
      &file, [](const int* open_file) { close(*open_file); });
  struct stat status{};
  if (fstat(file, &status) != 0) fail(errno);
  const auto size = S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
  if (size < smallest_mapped) return read_whole(file, size);

  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (start == MAP_FAILED) fail(errno);
  return {{static_cast<const std::byte*>(start), size}, detail::own_mapping(start, size)};
}

void PageSweeper::sweep() {
  unswept_ = 0;
  detail::drop_pages(file_);
}

}  // namespace strata::proto
