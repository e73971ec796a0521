#include "verb.hpp"

namespace strata::cli {
namespace {

class Diff : public Verb {
  void declare(Arguments& /*arguments*/) override {}
  ExitCode run(const ParseOptions& /*options*/) override { throw UsageError("diff is not available yet"); }
};

}  // namespace

std::unique_ptr<Verb> make_diff() { return std::make_unique<Diff>(); }

}  // namespace strata::cli
