#include "strata/parser/log.hpp"

#include <atomic>

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "strata/parser/parser.hpp"

namespace strata {
namespace {

std::atomic<bool> verbose_log{false};

}  // namespace

void set_verbose(bool verbose) { verbose_log = verbose; }

bool parser::is_logging() { return verbose_log; }

void parser::write_log(std::string_view message) {
  static spdlog::logger logger{"strata", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
  logger.log(spdlog::level::info, message);
}

}  // namespace strata
