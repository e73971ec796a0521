#include "strata/kernels/moves.hpp"

#include <algorithm>
#include <utility>

#include "strata/kernels/lazy.hpp"

namespace strata::kernels {

Tensor picked(const Tensor& source, Shape shape, Tracks tracks, std::optional<Tensor> filler) {
  const std::size_t width = element_size(source.dtype());
  const auto count = static_cast<std::size_t>(shape.count().constant().value_or(0));
  const auto produce = [=, tracks = std::move(tracks), filler = std::move(filler)](const detail::Sink& sink) {
    if (count == 0) return;
    Walk walk{source, tracks, filler};
    std::vector<std::byte> block;
    for (std::size_t done = 0; done < count; done += block_elements) {
      block.resize(std::min(count - done, block_elements) * width);
      walk.read(block);
      sink(block);
    }
  };
  return computed(source.dtype(), std::move(shape), {&source, 1}, produce,
                  is_computed(source) ? source.count() : 0);
}

Tensor joined(std::vector<Tensor> parts, std::size_t axis) {
  const DataType dtype = parts.front().dtype();
  Dims dims = parts.front().shape().to_dims();
  const Dims first = dims;
  for (const Tensor& part : std::span{parts}.subspan(1)) {
    Dims own = part.shape().to_dims();
    if (own.size() == dims.size() && axis < own.size())
      dims[axis] = dims[axis] + std::exchange(own[axis], first[axis]);
    if (own != first || part.dtype() != dtype)
      throw Fault(Code::shape_mismatch, "{} cannot be joined to {}", part.type(), parts.front().type());
  }
  if (axis >= dims.size()) throw Fault(Code::bad_axis, "{} has no axis {}", parts.front().type(), axis);
  const auto rows = static_cast<std::size_t>(*product(std::span{dims}.first(axis)).constant());
  return computed(dtype, std::move(dims), parts, [=](const detail::Sink& sink) {
    if (rows == 1) {
      for (const Tensor& part : parts) detail::stream(part, sink);
      return;
    }
    std::vector<Bytes> loaded;
    std::ranges::transform(parts, std::back_inserter(loaded), detail::load);
    for (std::size_t row = 0; row < rows; ++row) {
      for (const Bytes& part : loaded)
        sink(part.span.subspan(row * (part.span.size() / rows), part.span.size() / rows));
    }
  });
}

}  // namespace strata::kernels
