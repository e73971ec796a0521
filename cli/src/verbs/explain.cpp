#include "verb.hpp"

namespace strata::cli {
namespace {

class Explain : public Verb {
  void declare(Arguments& /*arguments*/) override {}
  ExitCode run(const ParseOptions& /*options*/) override { throw UsageError("explain is not available yet"); }
};

}  // namespace

std::unique_ptr<Verb> make_explain() { return std::make_unique<Explain>(); }

}  // namespace strata::cli
