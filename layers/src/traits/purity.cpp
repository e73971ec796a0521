#include "strata/layers/elementwise.hpp"
#include "traits/measures.hpp"

namespace strata {

bool Dropout::is_pure(const Layer& layer) const {
  // An input's default may be overridden, so only a constant shows that training is off.
  const Value* training = layer.input(2);
  return !training || (training->role() != Role::input && measures::integer(training) == 0);
}

}  // namespace strata
