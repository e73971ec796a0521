#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_sequence_empty(Binder& op, MakeSequence& layer) { op.attribute("dtype", layer.dtype); }
void bind_optional(Binder& op, MakeOptional& layer) { op.attribute("type", layer.element); }

void bind_split_to_sequence(Binder& op, SplitToSequence& layer) {
  op.attribute("axis", layer.axis);
  op.attribute("keepdims", layer.keep_dims);
}

void bind_concat_from_sequence(Binder& op, ConcatFromSequence& layer) {
  op.attribute("axis", layer.axis);
  op.attribute("new_axis", layer.new_axis);
}

}  // namespace

std::span<const Row> sequence_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<plain<MakeSequence>>("SequenceConstruct"),
      row<bind_sequence_empty>("SequenceEmpty"),
      row<plain<SequenceAt>>("SequenceAt"),
      row<plain<SequenceInsert>>("SequenceInsert"),
      row<plain<SequenceErase>>("SequenceErase"),
      row<plain<SequenceLength>>("SequenceLength"),
      row<bind_split_to_sequence>("SplitToSequence"),
      row<bind_concat_from_sequence>("ConcatFromSequence"),
      row<bind_optional>("Optional"),
      row<plain<OptionalValue>>("OptionalGetElement"),
      row<plain<OptionalHasValue>>("OptionalHasElement"),
  });
  return rows;
}

}  // namespace strata::bindings
