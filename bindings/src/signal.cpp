#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_dft(Binder& op, Dft& layer) {
  op.input_or_attribute(2, "axis", {.absent = Tensor::scalar<std::int64_t>(1)});
  op.attribute("inverse", layer.inverse);
  op.attribute("onesided", layer.one_sided);
}

void bind_stft(Binder& op, Stft& layer) { op.attribute("onesided", layer.one_sided); }
void bind_mel_weights(Binder& op, MelWeights& layer) { op.attribute("output_datatype", layer.dtype); }

void bind_taper(Binder& op, Taper& layer) {
  op.attribute("periodic", layer.periodic);
  op.attribute("alpha", layer.alpha);
  op.attribute("beta", layer.beta);
  op.attribute("output_datatype", layer.dtype);
}

}  // namespace

std::span<const Row> signal_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_dft>("DFT"),
      row<bind_stft>("STFT"),
      row<bind_mel_weights>("MelWeightMatrix"),
      row<bind_taper, fixed<&Taper::form, TaperForm::blackman>>("BlackmanWindow"),
      row<bind_taper, fixed<&Taper::form, TaperForm::hamming>>("HammingWindow"),
      row<bind_taper, fixed<&Taper::form, TaperForm::hann>>("HannWindow"),
      row<plain<DynamicTimeWarping>>("DynamicTimeWarping", runtime),
  });
  return rows;
}

}  // namespace strata::bindings
