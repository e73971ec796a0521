#include "verb.hpp"

namespace strata::cli {
namespace {

class Annotate : public Verb {
  void declare(Arguments& /*arguments*/) override {}
  ExitCode run(const ParseOptions& /*options*/) override {
    throw UsageError("annotate is not available yet");
  }
};

}  // namespace

std::unique_ptr<Verb> make_annotate() { return std::make_unique<Annotate>(); }

}  // namespace strata::cli
