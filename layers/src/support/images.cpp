#include "support/images.hpp"

namespace strata {
namespace {

struct WindowList {
  std::string_view name;
  Ints Window::* member;
  std::size_t per_axis;
  std::int64_t least;

  [[nodiscard]] bool fits(const Window& window, std::size_t spatial_rank) const {
    return (window.*member).empty() || (window.*member).size() == per_axis * spatial_rank;
  }
};

constexpr auto window_lists = std::to_array<WindowList>({
    {"kernel_shape", &Window::kernel, 1, 1},
    {"strides", &Window::strides, 1, 1},
    {"dilations", &Window::dilations, 1, 1},
    {"pads", &Window::pads, 2, 0},
});

}  // namespace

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

bool has_spatial_rank(const Window& window, std::size_t spatial_rank) {
  return std::ranges::all_of(window_lists,
                             [&](const WindowList& list) { return list.fits(window, spatial_rank); });
}

void check_window(const Inference& in, const Window& window, std::size_t spatial_rank) {
  for (const WindowList& list : window_lists) {
    const Ints& entries = window.*list.member;
    if (!list.fits(window, spatial_rank)) {
      in.fail(Code::shape_mismatch, "{} {} has {} entries, but {} spatial axes need {}; the input is {}",
              list.name, entries, entries.size(), spatial_rank, list.per_axis * spatial_rank, in.input(0));
    }
    if (!entries.empty() && std::ranges::min(entries) < list.least)
      in.fail(Code::bad_attribute, "{} {} must all be at least {}", list.name, entries, list.least);
  }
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
