#include "rewriter/common_subexpressions.hpp"

#include <algorithm>
#include <utility>

#include "strata/graph/storage.hpp"
#include "strata/layers/elementwise.hpp"

namespace strata::rewriting {
namespace {

/// The bytes of a tensor that are hashed, at each depth of the search.
constexpr std::array<std::size_t, 3> hashed_bytes{0, 256, std::numeric_limits<std::size_t>::max()};

bool commutes(const Descriptor& descriptor, std::span<const Value* const> inputs) {
  const auto* binary = descriptor.as<Binary>();
  return binary && inputs.size() == 2 && !binary->align_axis &&
         (binary->op == BinaryOp::add || binary->op == BinaryOp::mul);
}

/// It does not depend on where the blocks end.
std::uint64_t hash_of_all(const Tensor& tensor) {
  constexpr std::size_t piece = 4096;
  std::uint64_t state = 0;
  std::string pending;
  detail::stream(tensor, [&](std::span<const std::byte> block) {
    for (std::string_view rest{reinterpret_cast<const char*>(block.data()), block.size()}; !rest.empty();) {
      const std::string_view taken = rest.substr(0, piece - pending.size());
      rest.remove_prefix(taken.size());
      if (pending.append(taken).size() < piece) break;
      state = detail::mix(state, detail::flat_hash(pending));
      pending.clear();
    }
  });
  return detail::mix(state, detail::flat_hash(pending));
}

/// Whether it is still to be computed, which would cost more than merging it is likely to save.
bool is_lazy(const Tensor& tensor) {
  const detail::StoredBytes* stored = detail::stored_bytes(tensor);
  return stored && !stored->storage->file();
}

bool have_same_bits(const Tensor& a, const Tensor& b) {
  if (a.type() != b.type()) return false;
  if (a.count() <= static_cast<std::int64_t>(limits::rank)) return std::ranges::equal(a.bytes(), b.bytes());
  const Bytes whole = detail::load(a);
  std::size_t offset = 0;
  bool same = true;
  detail::stream(b, [&](std::span<const std::byte> block) {
    same = same && (block.empty() || std::memcmp(block.data(), &whole.span[offset], block.size()) == 0);
    offset += block.size();
  });
  return same;
}

}  // namespace

std::uint64_t CommonSubexpressions::hash_of(const Descriptor& descriptor,
                                            std::span<const Value* const> inputs) {
  std::uint64_t state = descriptor.hash();
  if (commutes(descriptor, inputs))
    return detail::mix(state, detail::flat_hash(inputs[0]) + detail::flat_hash(inputs[1]));
  for (const Value* input : inputs) state = detail::mix(state, reinterpret_cast<std::uintptr_t>(input));
  return state;
}

const Layer* CommonSubexpressions::find(std::uint64_t hash, const Descriptor& descriptor,
                                        std::span<const Value* const> inputs) const {
  const auto* found = layers_.find(hash);
  if (!found || (*found)->descriptor() != descriptor) return nullptr;
  const bool same = commutes(descriptor, inputs) ? std::ranges::is_permutation((*found)->inputs(), inputs)
                                                 : std::ranges::equal((*found)->inputs(), inputs);
  return same ? *found : nullptr;
}

void CommonSubexpressions::add(std::uint64_t hash, const Layer& layer) {
  if (layer.subgraphs().empty() && is_pure(layer)) layers_.insert(hash, &layer);
}

Tensor EqualTensors::first_like(const Tensor& tensor) {
  if (tensor.dtype() == DataType::string || tensor.sparse() || !tensor.has_data() || is_lazy(tensor))
    return tensor;
  if (const auto* known = answers_.find(identity(tensor))) return known->second;
  auto hash = static_cast<std::uint64_t>(tensor.dtype());
  for (const Dim& dim : tensor.shape()) hash = detail::mix(hash + 1, detail::flat_hash(*dim.constant()));
  try {
    Tensor first = enter(tensor, hash, 0);
    const bool is_passing =
        tensor.count() <= static_cast<std::int64_t>(limits::rank) && identity(first) != identity(tensor);
    if (!is_passing) answers_.insert(identity(tensor), std::pair{tensor, first});
    return first;
  } catch (const Fault&) {
    return tensor;  // Its file has gone, which whoever needs the data will report.
  }
}

Tensor EqualTensors::enter(const Tensor& tensor, std::uint64_t hash, std::size_t depth) {
  if (depth == 1) hash = detail::mix(hash, detail::flat_hash(detail::load_start(tensor, hashed_bytes[1])));
  if (depth == 2) hash = detail::mix(hash, hash_of_all(tensor));
  if (groups_.insert(hash, Group{tensor})) return tensor;
  Group& group = *groups_.find(hash);
  const Tensor first = group.first;
  const auto size = static_cast<std::size_t>(tensor.type().byte_size().constant().value_or(0));
  if (size <= hashed_bytes.at(depth)) return have_same_bits(first, tensor) ? first : tensor;
  if (!std::exchange(group.is_divided, true)) enter(first, hash, depth + 1);
  return enter(tensor, hash, depth + 1);
}

}  // namespace strata::rewriting
