#include "verb.hpp"

namespace strata::cli {
namespace {

class Info : public Verb {
  void declare(Arguments& /*arguments*/) override {}
  ExitCode run(const ParseOptions& /*options*/) override { throw UsageError("info is not available yet"); }
};

}  // namespace

std::unique_ptr<Verb> make_info() { return std::make_unique<Info>(); }

}  // namespace strata::cli
