#include "support/images.hpp"

namespace strata {

Image Image::of(const Shape& shape, Layout layout) {
  const std::span dims = shape.dims();
  if (layout == Layout::channels_last) return {dims.front(), dims.back(), {dims.begin() + 1, dims.end() - 1}};
  return {dims[0], dims[1], {dims.begin() + 2, dims.end()}};
}

Image Image::of(const Inference& in, std::size_t slot, Layout layout, std::size_t spatial_rank) {
  const std::size_t rank = spatial_rank + 2;
  return in.check_rank(slot, rank, rank) ? of(in.shape(slot), layout) : Image{{}, {}, Dims(spatial_rank)};
}

Type Image::type(DataType dtype, Layout layout) const {
  Dims dims;
  dims.reserve(spatial.size() + 2);
  dims.push_back(batch);
  if (layout != Layout::channels_last) dims.push_back(channels);
  dims.insert(dims.end(), spatial.begin(), spatial.end());
  if (layout == Layout::channels_last) dims.push_back(channels);
  return {dtype, std::move(dims), layout};
}

void check_window(const Inference& in, const Window& window, std::size_t spatial_rank) {
  const auto check = [&](std::string_view name, const Ints& list, std::size_t length, std::int64_t least) {
    if (!list.empty() && list.size() != length) {
      in.fail(Code::shape_mismatch, "{} {} has {} entries, but {} spatial axes need {}; the input is {}",
              name, list, list.size(), spatial_rank, length, in.input(0));
    }
    if (std::ranges::any_of(list, [&](std::int64_t entry) { return entry < least; })) {
      in.fail(Code::bad_attribute, "{} {} must all be at least {}", name, list, least);
    }
  };
  check("kernel", window.kernel, spatial_rank, 1);
  check("strides", window.strides, spatial_rank, 1);
  check("dilations", window.dilations, spatial_rank, 1);
  check("pads", window.pads, 2 * spatial_rank, 0);
}

Dim fitting_windows(Inference& in, const Window& window, std::size_t axis, const Dim& size,
                    const Dim& kernel) {
  if (window.pads_to_same()) return ceil_div(size, window.stride(axis));
  const Dim padded = size + padding_of(window, axis);
  const Dim span = span_of(window, axis, kernel);
  in.require(at_least(padded, span), "spatial axis {} of {} is {} long with padding, but the window spans {}",
             axis, in.input(0), padded, span);
  return floor_div(padded - span, window.stride(axis)) + 1;
}

}  // namespace strata
