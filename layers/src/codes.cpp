#include "strata/layers/codes.hpp"

#include <bit>

#include "strata/graph/overflow.hpp"
#include "support/checks.hpp"
#include "support/dims.hpp"

namespace strata {
namespace {

/// The words that a row of `count` codes takes.
Dim words_for(const Inference& in, const Dim& count, std::int64_t radix, std::int64_t group_size,
              DataType word) {
  if (radix < 2 || radix > 256) in.fail(Code::bad_attribute, "radix is {}, but must be from 2 to 256", radix);
  check_positive(in, "group_size", group_size);
  std::int64_t groups = 1;
  for (std::int64_t digit = 0; digit < group_size; ++digit) {
    if (detail::product_overflows(groups, radix, groups))
      in.fail(Code::bad_attribute, "radix {} to the power of group_size {} overflows 64 bits", radix,
              group_size);
  }
  if (word == DataType::undefined) return {};
  if (word != DataType::uint8 && word != DataType::uint32)
    in.fail(Code::dtype_mismatch, "the words are {}, but must be uint8 or uint32", word);
  const auto group_bits = static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(groups - 1)));
  return ceil_div(ceil_div(count, group_size) * group_bits, bit_width(word));
}

struct BlockFormat {
  std::string_view name;
  std::int64_t elements;
  std::int64_t bytes;
};

constexpr auto block_formats = std::to_array<BlockFormat>({
    {"gguf:q4_0", 32, 18},     {"gguf:q4_1", 32, 20},    {"gguf:q5_0", 32, 22},     {"gguf:q5_1", 32, 24},
    {"gguf:q8_0", 32, 34},     {"gguf:q8_1", 32, 36},    {"gguf:q2_k", 256, 84},    {"gguf:q3_k", 256, 110},
    {"gguf:q4_k", 256, 144},   {"gguf:q5_k", 256, 176},  {"gguf:q6_k", 256, 210},   {"gguf:q8_k", 256, 292},
    {"gguf:iq2_xxs", 256, 66}, {"gguf:iq2_xs", 256, 74}, {"gguf:iq3_xxs", 256, 98}, {"gguf:iq1_s", 256, 50},
    {"gguf:iq4_nl", 32, 18},   {"gguf:iq3_s", 256, 110}, {"gguf:iq2_s", 256, 82},   {"gguf:iq4_xs", 256, 136},
    {"gguf:iq1_m", 256, 56},   {"gguf:tq1_0", 256, 54},  {"gguf:tq2_0", 256, 66},   {"gguf:mxfp4", 32, 17},
    {"gguf:nvfp4", 64, 36},    {"gguf:q1_0", 128, 18},   {"gguf:q2_0", 64, 18},
});

}  // namespace

void PackCodes::infer(Inference& in) const {
  const Dim words = words_for(in, in.dim(0, axis), radix, group_size, to);
  const Shape& shape = in.shape(0);
  if (!shape.has_rank()) return in.defer(0, to);
  in.set_output(0, to, replaced(shape.to_dims(), in.axis(axis, shape.rank()), words));
}

void UnpackCodes::infer(Inference& in) const {
  const Dim count = in.integer(1);
  in.require(Code::bad_value, at_least(count, 0), "the count {} must not be negative", count);
  const Dim words = words_for(in, count, radix, group_size, in.dtype(0));
  const Shape& shape = in.shape(0);
  if (!shape.has_rank()) return in.defer(0, DataType::uint8);
  const std::size_t along = in.axis(axis, shape.rank());
  in.require(equal(shape[along], words), "{} has {} words on axis {}, but {} codes take {}", in.input(0),
             shape[along], along, count, words);
  in.set_output(0, DataType::uint8, replaced(shape.to_dims(), along, count));
}

void DequantizePacked::infer(Inference& in) const {
  const auto block = std::ranges::find(block_formats, format, &BlockFormat::name);
  if (block == block_formats.end())
    in.fail(Code::bad_attribute, "format is '{}', which is not one of ONNX's", format);
  if (shape.empty() || shape.back() % block->elements != 0)
    in.fail(Code::bad_attribute, "shape is {}, but {} needs a last dim that {} divides", shape, format,
            block->elements);
  const Dims dims(shape.begin(), shape.end());
  in.set_output(0, to, dims);
  in.require_shape(0, {floor_div(product(dims), block->elements) * block->bytes});
}

}  // namespace strata
