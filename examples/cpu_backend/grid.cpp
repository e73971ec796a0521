#include "cpu_backend/grid.hpp"

#include <algorithm>
#include <stdexcept>

#include "strata/graph/text.hpp"

namespace cpu {

Ints evaluate(std::span<const strata::Dim> dims, const strata::Sizes& sizes) {
  Ints numbers;
  for (const strata::Dim& dim : dims) {
    const auto number = dim.evaluate(sizes);
    if (!number) throw std::invalid_argument(strata::text("the size {} has no value", dim));
    numbers.push_back(*number);
  }
  return numbers;
}

void for_each_position(const Ints& dims, const std::function<void(const Ints&)>& visit) {
  if (std::ranges::any_of(dims, [](std::int64_t dim) { return dim < 1; })) return;
  Ints position(dims.size(), 0);
  while (true) {
    visit(position);
    std::size_t axis = dims.size();
    for (; axis > 0 && ++position[axis - 1] == dims[axis - 1]; --axis) position[axis - 1] = 0;
    if (axis == 0) return;
  }
}

strata::Tensor generate(const Ints& dims, const std::function<float(const Ints&)>& element) {
  std::vector<float> elements;
  for_each_position(dims, [&](const Ints& position) { elements.push_back(element(position)); });
  return strata::Tensor::of(strata::Dims(dims.begin(), dims.end()), elements);
}

std::optional<float> Grid::at(const Ints& position) const {
  std::int64_t offset = 0;
  for (std::size_t axis = 0; axis < dims_.size(); ++axis) {
    if (position[axis] < 0 || position[axis] >= dims_[axis]) return std::nullopt;
    offset = offset * dims_[axis] + position[axis];
  }
  return elements_[static_cast<std::size_t>(offset)];
}

}  // namespace cpu
