#include "strata/proto/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace strata::proto {
namespace {

[[noreturn]] void fail(int error) { throw std::system_error(error, std::generic_category()); }

Bytes read_stream(int file) {
  std::string bytes;
  std::array<char, std::size_t{1} << 16U> block{};
  while (const ssize_t count = read(file, block.data(), block.size())) {
    if (count < 0 && errno != EINTR) fail(errno);
    bytes.append(block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    if (bytes.size() > std::numeric_limits<int>::max()) fail(EFBIG);
  }
  return Bytes::owning(std::move(bytes));
}

}  // namespace

Bytes map_file(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) fail(errno);
  const std::unique_ptr<const int, void (*)(const int*)> closer(
      &file, [](const int* open_file) { close(*open_file); });
  struct stat status{};
  if (fstat(file, &status) != 0) fail(errno);
  if (!S_ISREG(status.st_mode) || status.st_size == 0) return read_stream(file);

  const auto size = static_cast<std::size_t>(status.st_size);
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (start == MAP_FAILED) fail(errno);
  return {{static_cast<const std::byte*>(start), size},
          std::shared_ptr<void>(start, [size](void* mapping) { munmap(mapping, size); })};
}

}  // namespace strata::proto
