#include "strata/layers/indexing.hpp"

#include "support/arithmetic.hpp"
#include "support/dims.hpp"
#include "support/elements.hpp"
#include "support/inputs.hpp"

namespace strata {
namespace {

void require_in_range(Inference& in, const std::optional<Extent>& extent, std::size_t axis) {
  const Dim& size = in.shape(0)[axis];
  const bool is_within =
      extent && surely_at_least(size - 1, extent->greatest) && surely_at_least(extent->least, -size);
  if (is_within) return;
  if (!extent || !extent->is_tight) {
    // Indices that follow from sizes alone may limit those sizes, in a way that is not known.
    if (!in.depends_on_data(1) && !in.input(1).tensor()) in.require(Condition::unknown(), "");
    return;
  }
  const auto require = [&](const Condition& fits, const Dim& index) {
    if (fits.is_true()) return;
    in.require(Code::bad_index, fits || is_empty(in.shape(1)),
               "index {} is out of range for axis {} of {}, which has size {}", index, axis, in.input(0),
               size);
  };
  require(at_most(extent->greatest, size - 1), extent->greatest);
  require(at_least(extent->least, -size), extent->least);
}

/// Checks the tuples on the last axis of the indices, which address the data's axes from `first_axis` on.
void require_tuples_in_range(Inference& in, std::size_t length, std::size_t first_axis) {
  const Contents contents = contents_if_any(in, 1);
  for (std::size_t column = 0; column < length; ++column) {
    Contents part = length == 1 ? contents : Contents{};
    if (contents.extents() && contents.extents()->size() == length)
      part = std::vector{(*contents.extents())[column]};
    if (const Elements* all = contents.elements()) {
      const auto stride = static_cast<std::int64_t>(length);
      part = read_strided(*all, {std::ssize(*all) / stride}, {stride}, static_cast<std::int64_t>(column));
    }
    require_in_range(in, part.extent(), first_axis + column);
  }
}

/// The position that an index names on an axis of this size, or -1 if that is not known.
std::int64_t position(const Element& index, std::int64_t size) {
  const std::int64_t number = as_dim(index).constant().value_or(size);
  return number < -size || number >= size ? -1 : number < 0 ? number + size : number;
}

Contents gather_elements(Inference& in, const Contents& indices, std::size_t axis, const Shape& result) {
  const Contents data = indices.elements() && trackable(result) ? contents_if_any(in, 0) : Contents{};
  const auto dims = data.elements() ? trackable(in.shape(0)) : std::nullopt;
  if (!dims || data.elements()->empty()) return {};
  const std::int64_t size = (*dims)[axis];
  const std::int64_t inner = product(in.shape(0).dims().subspan(axis + 1)).bounds().low;
  Elements gathered;
  for (std::int64_t block = 0; block < std::ssize(*data.elements()); block += size * inner) {
    for (const Element& index : *indices.elements()) {
      const std::int64_t row = position(index, size);
      for (std::int64_t i = 0; i < inner; ++i) {
        gathered.push_back(row < 0 ? Element{}
                                   : (*data.elements())[static_cast<std::size_t>(block + row * inner + i)]);
      }
    }
  }
  return gathered;
}

/// Exporters change one entry of a shape by scattering into it.
Contents scatter_into_list(Inference& in, ScatterReduction reduction) {
  if (reduction != ScatterReduction::none || in.shape(0).rank() != 1) return {};
  const Contents data = contents_if_any(in, 0);
  const Contents indices = contents_if_any(in, 1);
  const Contents updates = contents_if_any(in, 2);
  if (!data.elements() || !indices.elements() || !updates.elements() ||
      indices.elements()->size() != updates.elements()->size())
    return {};
  Elements result = *data.elements();
  for (std::size_t i = 0; i < indices.elements()->size(); ++i) {
    const std::int64_t place = position((*indices.elements())[i], std::ssize(result));
    if (place < 0) return {};
    result[static_cast<std::size_t>(place)] = (*updates.elements())[i];
  }
  return result;
}

/// Checks indices that have the data's rank and replace its coordinate on one axis.
void check_element_indices(Inference& in, std::int64_t axis) {
  const Shape& data = in.shape(0);
  if (!data.has_rank()) return;
  const std::size_t along = in.axis(axis, data.rank());
  require_in_range(in, contents_if_any(in, 1).extent(), along);
  if (!in.check_rank(1, data.rank(), data.rank())) return;
  for (std::size_t i = 0; i < data.rank(); ++i) {
    if (i != along)
      in.require(at_most(in.shape(1)[i], data[i]), "{} is larger than {} on axis {}", in.input(1),
                 in.input(0), i);
  }
}

/// The shape of the slices that index tuples select, after `batch_dims` shared axes.
Shape selected_shape(Inference& in, std::int64_t batch_dims) {
  if (!in.check_rank(0, 1) || !in.check_rank(1, 1)) return {};
  const Shape& data = in.shape(0);
  const Shape& indices = in.shape(1);
  const auto shared = static_cast<std::size_t>(batch_dims);
  if (shared >= std::min(data.rank(), indices.rank()))
    in.fail(Code::bad_axis, "batch_dims is {}, but must be less than the ranks of {} and {}", batch_dims,
            in.input(0), in.input(1));
  const auto tuple = indices.dims().back().constant();
  if (!tuple) return {};
  const auto length = static_cast<std::size_t>(*tuple);
  in.require(length <= data.rank() - shared, "{} holds tuples of {}, but {} has only {} axes to index",
             in.input(1), length, in.input(0), data.rank() - shared);
  require_tuples_in_range(in, length, shared);
  Dims dims = joined({indices.dims().first(indices.rank() - 1), data.dims().subspan(shared + length)});
  for (std::size_t i = 0; i < shared; ++i) {
    // ONNX Runtime lets one batch of data serve them all.
    in.require(equal(dims[i], data[i]) || equal(data[i], 1), "{} and {} must agree on batch axis {}",
               in.input(0), in.input(1), i);
  }
  return dims;
}

}  // namespace

void Gather::infer(Inference& in) const {
  const Shape& data = in.shape(0);
  if (!data.has_rank() || !in.shape(1).has_rank()) return in.defer(0, in.dtype(0));
  const std::size_t along = in.axis(axis, data.rank());
  const Contents indices = contents_if_any(in, 1);
  require_in_range(in, indices.extent(), along);
  const Shape shape = gathered_dims(in, along);
  in.set_output(0, in.dtype(0), shape, gather_elements(in, indices, along, shape));
}

void GatherElements::infer(Inference& in) const {
  check_element_indices(in, axis);
  const bool is_list = in.shape(0).rank() == 1;
  in.set_output(0, in.dtype(0), in.shape(1),
                is_list ? gather_elements(in, contents_if_any(in, 1), 0, in.shape(1)) : Contents{});
}

void GatherNd::infer(Inference& in) const {
  const Shape shape = selected_shape(in, batch_dims);
  const bool is_plain = shape.has_rank() && batch_dims == 0 && in.dim(1, -1) == 1;
  in.set_output(0, in.dtype(0), shape,
                is_plain ? gather_elements(in, contents_if_any(in, 1), 0, shape) : Contents{});
}

void ScatterElements::infer(Inference& in) const {
  check_element_indices(in, axis);
  if (in.shape(1).has_rank()) in.require_shape(2, in.shape(1).to_dims());
  in.set_output(0, tensor_like(in, 0), scatter_into_list(in, reduction));
}

void ScatterNd::infer(Inference& in) const {
  const Shape updates = selected_shape(in, 0);
  if (updates.has_rank()) in.require_shape(2, updates.to_dims());
  in.set_output(0, tensor_like(in, 0), scatter_into_list(in, reduction));
}

void TensorScatter::infer(Inference& in) const {
  if (const Shape& cache = in.shape(0); cache.has_rank()) {
    const std::size_t along = in.axis(axis, cache.rank());
    in.require_shape(1, replaced(cache.to_dims(), along, {}));
    in.require_shape(2, {cache[0]});
    in.require(at_most(in.dim(1, axis), cache[along]), "{} is longer than the cache {}", in.input(1),
               in.input(0));
  }
  in.set_output(0, tensor_like(in, 0));
}

void OneHot::infer(Inference& in) const {
  in.require_shape(2, {2});
  const Shape& indices = in.shape(0);
  if (!indices.has_rank()) return in.defer(0, in.dtype(2));
  const Dim depth = as_dim(convert(in, in.element(1), DataType::int64));
  in.require(Code::bad_value, at_least(depth, 1), "the depth is {}, but must be at least 1", depth);
  in.set_output(0, in.dtype(2), inserted(indices.to_dims(), in.axis(axis, indices.rank() + 1), depth));
}

}  // namespace strata
