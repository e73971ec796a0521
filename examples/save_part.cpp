// Saves what leads up to one tensor of a model, for a runtime that knows only opset 13.

#include <iostream>

#include "strata/strata.hpp"

int main(int argc, char** argv) {
  using namespace strata;
  if (argc != 4) {
    std::cerr << "usage: save_part MODEL TENSOR OUT\n";
    return 2;
  }
  try {
    const Graph part = extract(parse_file(argv[1]), {}, {argv[2]});
    const Saved saved = save(part, argv[3], {.opset = 13});
    for (const std::string& assumption : saved.assumptions) std::cout << "assumed: " << assumption << '\n';
    std::cout << "saved " << to_string(*part.outputs().front()) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
