#include "verb.hpp"

namespace strata::cli {
namespace {

class Support : public Verb {
  void declare(Arguments& /*arguments*/) override {}
  ExitCode run(const ParseOptions& /*options*/) override { throw UsageError("support is not available yet"); }
};

}  // namespace

std::unique_ptr<Verb> make_support() { return std::make_unique<Support>(); }

}  // namespace strata::cli
