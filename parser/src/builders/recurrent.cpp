#include "builders/builders.hpp"

namespace strata::parser {

Recurrent parse_recurrent(Node& node, Cell cell) {
  return {
      .cell = cell,
      // The first GRU's schema misspells its default.
      .direction = node.has_attribute("direction") ? node.choice<Direction>("direction") : Direction::forward,
      .hidden_size = node.find<std::int64_t>("hidden_size"),
      .batch_first = node.find<bool>("layout").value_or(false),
      // The default of RNN lists two, whatever the direction.
      .activations = node.has_attribute("activations") ? node.get<Strings>("activations") : Strings{},
      .activation_alpha = node.get<Floats>("activation_alpha"),
      .activation_beta = node.get<Floats>("activation_beta"),
      .clip = node.find<float>("clip"),
      .couple_input_forget = node.find<bool>("input_forget").value_or(false),
      .linear_before_reset = node.find<bool>("linear_before_reset").value_or(false)};
}

}  // namespace strata::parser
