#include "builders/builders.hpp"

namespace strata::parser {

Dft parse_dft(Node& node) {
  node.set_input_from(2, "axis");
  return {node.get<bool>("inverse"), node.get<bool>("onesided")};
}

Stft parse_stft(Node& node) { return {node.get<bool>("onesided")}; }
Taper parse_taper(Node& node, TaperForm form) {
  return {form, node.get<bool>("periodic"), node.get<DataType>("output_datatype")};
}
MelWeights parse_mel_weights(Node& node) { return {node.get<DataType>("output_datatype")}; }

}  // namespace strata::parser
