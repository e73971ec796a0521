#include <utility>

#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_concat(Binder& op, Concat& layer) {
  std::optional axis = layer.axis;
  op.presume(axis, 1);  // Before opset 4, it could be left out.
  op.attribute("axis", axis);
  layer.axis = *axis;
}

void bind_split(Binder& op, Split& layer) {
  op.attribute("axis", layer.axis);
  op.input_or_attribute(1, "split");
  std::optional<std::int64_t> parts;
  if (layer.uneven) parts = op.output_count();
  op.attribute("num_outputs", parts);
  layer.uneven = parts.has_value();
  op.require(op.opset() < 18 || parts || op.has_input(1));
  if (parts && op.has_input(1))
    throw Fault(Code::bad_attribute, "it has both num_outputs and the sizes of the parts");
  if (parts && std::cmp_not_equal(*parts, op.output_count()))
    throw Fault(Code::bad_attribute, "num_outputs is {}, but it has {} outputs", *parts, op.output_count());
}

void bind_slice(Binder& op, Slice& /*layer*/) {
  op.input_or_attribute(1, "starts");
  op.input_or_attribute(2, "ends");
  op.input_or_attribute(3, "axes");
}

void bind_pad(Binder& op, Pad& layer) {
  op.input_or_attribute(1, op.opset() < 2 ? "paddings" : "pads");
  op.input_or_attribute(2, "value");
  op.choice("mode", layer.mode);
  op.require(op.opset() >= 19 || layer.mode != PadMode::wrap);
}

void bind_runtime_pad(Binder& op, Pad& layer) {
  op.choice("mode", layer.mode);
  op.require(layer.mode != PadMode::wrap);
}

void bind_crop(Binder& op, Crop& layer) {
  op.attribute("border", layer.borders);
  op.attribute("scale", layer.size);
}

void bind_unfold(Binder& op, Unfold& layer) {
  op.attribute("dim", layer.axis);
  op.attribute("size", layer.size);
  op.attribute("step", layer.step);
}

void bind_center_crop_pad(Binder& op, CenterCropPad& layer) { op.attribute("axes", layer.axes); }
void bind_trilu(Binder& op, Triangle& layer) { op.attribute("upper", layer.upper); }

void bind_reverse_sequence(Binder& op, ReverseSequence& layer) {
  op.attribute("batch_axis", layer.batch_axis);
  op.attribute("time_axis", layer.time_axis);
}

}  // namespace

std::span<const Row> slicing_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_concat>("Concat"),
      row<bind_split>("Split"),
      row<bind_slice>("Slice"),
      row<plain<Slice>>("DynamicSlice", "", Row::never),
      row<bind_crop>("Crop", "", Row::never),
      row<bind_unfold>("UnfoldTensor", runtime),
      row<bind_pad>("Pad"),
      row<bind_runtime_pad>("Pad", runtime),
      row<bind_center_crop_pad>("CenterCropPad"),
      row<bind_trilu>("Trilu"),
      row<bind_trilu>("Trilu", runtime),
      row<bind_reverse_sequence>("ReverseSequence"),
  });
  return rows;
}

}  // namespace strata::bindings
