#include "strata/parser/tensorflow_operators.hpp"

#include <algorithm>

#include "strata/layers/pooling.hpp"

namespace strata {
namespace {

STRATA_ENUM(Padding, SAME, VALID);
STRATA_ENUM(DataFormat, NDHWC, NCDHW);

constexpr std::size_t spatial_rank = 3;

Ints spatial_entries(const Node& node, std::string_view name, DataFormat format) {
  Ints given = node.get<Ints>(name);
  if (std::ranges::any_of(given, [](std::int64_t entry) { return entry < 1; }))
    throw Fault(Code::bad_attribute, "{} {} must all be at least 1", name, given);
  if (given.size() == 1) given.resize(spatial_rank, given.front());
  if (given.size() == spatial_rank) return given;
  if (given.size() != spatial_rank + 2)
    throw Fault(Code::bad_attribute, "{} has {} entries, but needs 1, 3 or 5", name, given.size());
  const bool channels_last = format == DataFormat::NDHWC;
  if (given.front() != 1 || (channels_last ? given.back() : given[1]) != 1)
    throw Fault(Code::bad_attribute, "{} is {}, but must be 1 for N and C of {}", name, given, format);
  const auto first = given.begin() + (channels_last ? 1 : 2);
  return {first, first + spatial_rank};
}

Pooling parse_pool_3d(const Node& node, PoolOp op) {
  if (node.input_count() != 1 || node.output_count() != 1) {
    throw Fault(Code::arity, "it has {} inputs and {} outputs, but needs one of each", node.input_count(),
                node.output_count());
  }
  if (!node.has_attribute("padding")) throw Fault(Code::bad_attribute, "it needs the attribute padding");
  const auto format = node.choice<DataFormat>("data_format");
  return {.op = op,
          .window = {.kernel = spatial_entries(node, "ksize", format),
                     .strides = spatial_entries(node, "strides", format),
                     .auto_pad = node.choice<Padding>("padding") == Padding::SAME ? AutoPad::same_upper
                                                                                  : AutoPad::valid},
          .layout = format == DataFormat::NDHWC ? Layout::channels_last : Layout::channels_first};
}

}  // namespace

void add_tensorflow_operators(ParseOptions& options, const std::string& domain) {
  options.operators[{domain, "AveragePool3D"}] = [](Node& node) {
    return parse_pool_3d(node, PoolOp::average);
  };
  options.operators[{domain, "MaxPool3D"}] = [](Node& node) { return parse_pool_3d(node, PoolOp::max); };
}

}  // namespace strata
