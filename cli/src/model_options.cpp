#include "model_options.hpp"

#include "strata/report/arguments.hpp"

namespace strata::cli {

void ModelOptions::declare(Arguments& arguments) {
  arguments.add("--dim", dims, "Fix a dim, NAME=N, or bound it, NAME=LO..HI; may be repeated");
  arguments.add("--shape", shapes, "Replace an input's shape, INPUT=1,3,H,W; may be repeated");
  arguments.flag("--ignore-declared", ignore_declared, "Neither use nor check the types declared for values");
  arguments.flag("-v,--verbose", verbose, "Log each step on stderr");
}

ParseOptions ModelOptions::parse() const {
  ParseOptions options = report::read_size_arguments(dims, shapes);
  options.ignore_declared = ignore_declared;
  return options;
}

}  // namespace strata::cli
