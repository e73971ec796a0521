#include "strata/kernels/lazy.hpp"

#include "strata/graph/diagnostic.hpp"
#include "strata/graph/storage.hpp"

namespace strata::kernels {
namespace {

constexpr std::int64_t most_kept_elements = 4096;
constexpr std::size_t most_steps = 32;

struct Computation {
  detail::Producer produce;
  /// How many kernels run when it is streamed.
  std::size_t steps;

  void operator()(const detail::Sink& sink) const { produce(sink); }
};

std::size_t steps_behind(const Tensor& tensor) {
  const detail::StoredBytes* stored = detail::stored_bytes(tensor);
  const auto* computation = stored ? stored->storage->producer().target<Computation>() : nullptr;
  return computation ? computation->steps : 0;
}

}  // namespace

Tensor computed(DataType dtype, Shape shape, std::span<const Tensor> sources, detail::Producer produce) {
  std::size_t steps = 1;
  bool are_small = true;
  for (const Tensor& source : sources) {
    steps += steps_behind(source);
    are_small = are_small && source.count() <= most_kept_elements;
  }
  Tensor lazy = detail::lazy_tensor(dtype, shape, Computation{std::move(produce), steps});
  if (steps <= most_steps && (!are_small || lazy.count() > most_kept_elements)) return lazy;
  return {dtype, std::move(shape), detail::load(lazy)};
}

Ints sizes_of(const Tensor& tensor) { return tensor.shape().constants().value(); }

std::size_t element_size(DataType dtype) {
  if (bit_width(dtype) < 8)
    throw Fault(Code::dtype_mismatch, "{} elements cannot be moved one by one", dtype);
  return static_cast<std::size_t>(bit_width(dtype) / 8);
}

}  // namespace strata::kernels
