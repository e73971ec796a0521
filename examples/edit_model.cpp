// Appends a softmax to a classifier, and puts a plugin's node in place of each Relu.

#include <iostream>

#include "strata/strata.hpp"

int main(int argc, char** argv) {
  using namespace strata;
  if (argc != 3) {
    std::cerr << "usage: edit_model MODEL OUT\n";
    return 2;
  }
  try {
    const Graph graph = parse_file(argv[1]);
    Edit edit{graph};
    const Value* cooled = edit.op("Div", {graph.outputs().front(), 2});
    edit.set_outputs({{"odds", edit.op("Softmax", {cooled}, {{"axis", -1}})}});
    for (const Layer* relu : find_layers(graph, {.op = "Relu"}))
      edit.replace(relu->output(),
                   edit.add({.type = "FastRelu", .domain = "acme"}, {relu->input(0)}).front());
    edit.metadata()["classes"] = "digits";
    const Graph edited = edit.commit();
    save(edited, argv[2]);
    std::cout << "saved " << to_string(*edited.outputs().front()) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
