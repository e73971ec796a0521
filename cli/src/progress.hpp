#pragma once

#include <chrono>
#include <optional>

#include "strata/proto/write_watcher.hpp"

namespace strata::cli {

/// Keeps one line on stderr, if that is a terminal, with how much a long write has written.
class WriteProgress final : public proto::WriteWatcher {
  using Clock = std::chrono::steady_clock;

  void wrote(const std::filesystem::path& target, std::uint64_t bytes) override;
  void stopped() override;

  /// Nothing before the first write.
  std::optional<Clock::time_point> due_;
  bool is_shown_ = false;
};

}  // namespace strata::cli
