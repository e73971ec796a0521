#include "strata/graph/tensor_memo.hpp"

#include "tensor_data.hpp"

namespace strata::detail {

TensorMemo& memo_of(const Tensor& tensor) { return TensorData::of(tensor).memo; }

}  // namespace strata::detail
