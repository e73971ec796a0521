#include "progress.hpp"

#include <iostream>

#include "output.hpp"

namespace strata::cli {

void WriteProgress::wrote(const std::filesystem::path& target, std::uint64_t bytes) {
  using namespace std::chrono_literals;
  const Clock::time_point now = Clock::now();
  if (!due_) due_ = now + 500ms;
  if (now < *due_) return;
  due_ = now + 100ms;
  if (!is_terminal(Stream::errors)) return;
  std::cerr << text("\r\x1b[Kwriting {}: {} MiB", printable(target.filename().string()), bytes >> 20U);
  is_shown_ = true;
}

void WriteProgress::stopped() {
  if (std::exchange(is_shown_, false)) std::cerr << "\r\x1b[K";
}

}  // namespace strata::cli
