#include <algorithm>

#include "rows.hpp"

namespace strata::bindings {
namespace {

std::pair<std::string_view, std::string_view> key_of(const Row* row) { return {row->domain, row->name}; }

}  // namespace

std::span<const Row* const> all_rows() {
  static const auto sorted = [] {
    std::vector<const Row*> all;
    for (const auto family :
         {attention_rows,   control_flow_rows,  convolution_rows, decoding_rows,     detection_rows,
          elementwise_rows, estimator_rows,     feature_rows,     generator_rows,    indexing_rows,
          linear_rows,      normalization_rows, pooling_rows,     quantization_rows, recurrent_rows,
          reduction_rows,   resampling_rows,    reshaping_rows,   sequence_rows,     signal_rows,
          slicing_rows,     string_rows,        tiled_rows,       training_rows,     transformer_rows,
          unpadded_rows}) {
      for (const Row& each : family()) all.push_back(&each);
    }
    std::ranges::sort(all, {}, key_of);
    return all;
  }();
  return sorted;
}

const Row* find_row(std::string_view domain, std::string_view name) {
  const auto found = std::ranges::equal_range(all_rows(), std::pair{domain, name}, {}, key_of);
  return found.empty() ? nullptr : found.front();
}

const proto::Signature* form_of(const Row& row, std::int64_t opset) {
  const proto::Signature* newest = nullptr;
  for (const proto::Signature& form : proto::signatures_of(row.domain, row.name)) {
    if (form.since <= opset) newest = &form;
  }
  return newest;
}

}  // namespace strata::bindings
