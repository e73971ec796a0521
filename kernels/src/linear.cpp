// Sums of products. A matrix product, a convolution and an interpolation differ only in their factors'
// tracks.

#include "strata/layers/linear.hpp"

#include <algorithm>
#include <map>

#include "evaluators.hpp"
#include "strata/layers/einsum.hpp"

namespace strata::kernels {
namespace {

/// The product of the layer's first operands, summed over each label that the output lacks.
Tensor contracted(const Site& at, const EinsumLabels& labels) {
  std::map<std::int64_t, std::int64_t> sizes;
  for (std::size_t slot = 0; slot < labels.operands.size(); ++slot) {
    for (std::size_t axis = 0; const std::int64_t size : sizes_of(at.operand(slot))) {
      std::int64_t& known = sizes.try_emplace(labels.operands[slot][axis++], 1).first->second;
      if (size != 1) known = size;
    }
  }
  Ints order = labels.output;
  for (const auto& [label, size] : sizes) {
    if (std::ranges::find(order, label) == order.end()) order.push_back(label);
  }
  std::vector<Factor> factors;
  for (const Ints& own : labels.operands) {
    Factor& factor = factors.emplace_back(Factor{at.operand(factors.size()), {}});
    const Ints strides = strides_of(factor.tensor);
    for (const std::int64_t label : order) {
      // A label that comes twice steps along a diagonal.
      std::int64_t step = 0;
      for (std::size_t axis = 0; axis < own.size(); ++axis)
        step += own[axis] == label && factor.tensor.shape()[axis] != 1 ? strides[axis] : 0;
      factor.tracks.push_back(Track::evenly(sizes[label], step));
    }
  }
  return summed_products(factors, at.sizes());
}

/// `alpha * a @ b + beta * c`, with NumPy's matrix product.
Result matrix_product(const Site& at, const auto& layer, float beta) {
  const bool is_scaled = layer.alpha != 1 || beta != 1;
  if (layer.fused.activation != Activation::none || at.has(3) || (is_scaled && !is_floating(at.dtype())))
    return std::nullopt;
  EinsumLabels labels;
  const auto batch_labels = [](std::size_t rank) {
    Ints batch;
    for (std::int64_t label = 2 - static_cast<std::int64_t>(rank); label < 0; ++label) batch.push_back(label);
    return batch;
  };
  labels.output = batch_labels(std::max(at.operand(0).shape().rank(), at.operand(1).shape().rank()));
  for (const auto& [outer, is_inner_first] :
       {std::pair{'m', layer.transpose_a}, std::pair{'n', !layer.transpose_b}}) {
    const std::size_t rank = at.operand(labels.operands.size()).shape().rank();
    Ints& own = labels.operands.emplace_back(batch_labels(rank));
    own.push_back('k');
    if (rank < 2) continue;
    own.insert(is_inner_first ? own.end() : own.end() - 1, outer);
    labels.output.push_back(outer);
  }
  Tensor sums = contracted(at, labels);
  if (layer.alpha != 1) sums = sums * Tensor::scalar(layer.alpha);
  if (!at.has(2)) return at.result(sums);
  // With a beta of 0, runtimes may or may not read c.
  if (!(largest_magnitude(at.operand(2)) < (is_floating(at.dtype()) ? HUGE_VAL : exact_integers / 2)))
    return std::nullopt;
  return at.result(sums + at.doubles(2) * Tensor::scalar(beta));
}

Result matmul_layer(const Site& at) {
  const MatMul& layer = at.as<MatMul>();
  return layer.transpose_batch_a || layer.transpose_batch_b ? std::nullopt : matrix_product(at, layer, 1);
}

Result gemm_layer(const Site& at) { return matrix_product(at, at.as<Gemm>(), at.as<Gemm>().beta); }

Result einsum_layer(const Site& at) {
  const auto labels = einsum_labels(at.layer);
  return labels ? Result{at.result(contracted(at, *labels))} : std::nullopt;
}

}  // namespace

Tensor summed_products(const std::vector<Factor>& factors, const Ints& sizes) {
  const Shape shape = shape_of(sizes);
  const double terms = count_of(factors.front().tracks);
  const std::int64_t count = shape.count().constant().value_or(0);
  if (terms * static_cast<double>(factors.size()) > 2 * most_terms)
    throw Fault(Code::limit, "it would take more than {} products", most_terms);
  const std::int64_t length = count == 0 ? 0 : static_cast<std::int64_t>(terms) / count;
  if (length == 0) return broadcast(Tensor::scalar(0.0), sizes);

  std::vector<Tensor> sources;
  auto largest_sum = static_cast<double>(length);
  for (const Factor& factor : factors) {
    sources.push_back(factor.tensor);
    largest_sum *= is_floating(factor.tensor.dtype()) ? 0 : largest_magnitude(factor.tensor);
  }
  if (largest_sum >= exact_integers / 2) throw Fault(Code::limit, "its sums of integers may be too large");

  const auto produce = [=](const detail::Sink& sink) {
    std::vector<Walk> walks;
    for (const Factor& factor : factors) walks.emplace_back(factor.tensor, factor.tracks);
    std::vector<double> products;
    std::vector<double> next;
    std::vector<double> sums;
    double sum = 0;
    std::int64_t place = 0;
    for (auto left = static_cast<std::size_t>(count * length); left > 0; left -= products.size()) {
      products.resize(std::min(left, block_elements));
      next.resize(products.size());
      walks.front().read_numbers<double>(products);
      for (Walk& walk : std::span{walks}.subspan(1)) {
        walk.read_numbers<double>(next);
        std::ranges::transform(products, next, products.begin(), std::multiplies{});
      }
      sums.clear();
      for (const double term : products) {
        sum += term;
        if (++place < length) continue;
        sums.push_back(sum);
        sum = 0;
        place = 0;
      }
      sink(std::as_bytes(std::span{sums}));
    }
  };
  return computed(DataType::float64, shape, sources, produce, count * length);
}

Evaluators product_evaluators() {
  return {{MatMul::kind, matmul_layer}, {Gemm::kind, gemm_layer}, {Einsum::kind, einsum_layer}};
}

}  // namespace strata::kernels
