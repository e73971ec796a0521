// Saves a model as if its layers had been added by hand, so that a runtime's own operators are spelled out.

#include <iostream>

#include "strata/writer/save.hpp"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: strata_rebuild MODEL OUT\n";
    return 2;
  }
  const strata::Graph parsed = strata::parse_file(argv[1]);
  strata::Graph built;
  for (const strata::Value* value : parsed.values()) {
    if (value->role() == strata::Role::input) built.add_input(value->name(), value->type());
    if (value->role() == strata::Role::constant) built.add_constant(value->name(), *value->tensor());
  }
  for (const strata::Layer* layer : parsed.layers()) {
    strata::Values inputs;
    strata::Strings outputs;
    for (const strata::Value* input : layer->inputs())
      inputs.push_back(input ? built.find(input->name()) : nullptr);
    for (const strata::Value* output : layer->outputs()) outputs.emplace_back(output ? output->name() : "");
    built.add_layer(layer->descriptor(), inputs, outputs);
  }
  for (const strata::Value* output : parsed.outputs()) built.add_output(built.find(output->name()));
  strata::save(built, argv[2]);
}
