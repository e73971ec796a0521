#include <algorithm>
#include <array>

#include "strata/layers/blocks.hpp"
#include "transforms/support/chain.hpp"
#include "transforms/support/literals.hpp"
#include "transforms/support/recognition.hpp"

namespace strata::rewriting {
namespace {

/// Far more than any exporter writes. It keeps the search linear in the size of the graph.
constexpr std::size_t longest_chain = 12;

/// The axes of an image of some rank.
struct ImageAxes {
  Layout layout;
  std::size_t rank;

  [[nodiscard]] std::size_t channels() const { return layout == Layout::channels_first ? 1 : rank - 1; }
  [[nodiscard]] bool is_spatial(std::size_t axis) const { return axis != 0 && axis != channels(); }
};

bool is_none(const Margin& margin) { return surely_equal(margin.before, 0) && surely_equal(margin.after, 0); }

/// The starts, then the ends, if only spatial axes have margins and formulas can state them.
std::optional<Dims> spatial_margins(const std::vector<Margin>& margins, const ImageAxes& image) {
  if (!is_none(margins[0]) || !is_none(margins[image.channels()])) return std::nullopt;
  Dims list;
  for (const auto end : {&Margin::before, &Margin::after}) {
    for (std::size_t axis = 0; axis < image.rank; ++axis) {
      if (image.is_spatial(axis)) list.push_back(margins[axis].*end);
    }
  }
  return std::ranges::all_of(list, can_be_formula) ? std::optional{list} : std::nullopt;
}

bool is_quotient(const Dim& quotient, const Dim& whole, const Dim& divisor) {
  return !divides(divisor, whole).is_false() && surely_equal(floor_div(whole, divisor), quotient);
}

/// The only block shape that could take a tensor from `space` to `batched`.
std::optional<Ints> block_shape_between(const Dims& space, const Dims& batched, const ImageAxes& image,
                                        Ints candidates) {
  if (!surely_equal(space[image.channels()], batched[image.channels()])) return std::nullopt;
  candidates.insert(candidates.begin(), 1);
  Ints blocks;
  for (std::size_t axis = 0; axis < image.rank; ++axis) {
    if (!image.is_spatial(axis)) continue;
    const auto block = std::ranges::find_if(candidates, [&](std::int64_t size) {
      return size > 0 && is_quotient(batched[axis], space[axis], size);
    });
    if (block == candidates.end()) return std::nullopt;
    blocks.push_back(*block);
  }
  const Dim positions = product(Dims(blocks.begin(), blocks.end()));
  return positions != 1 && is_quotient(space[0], batched[0], positions) ? std::optional{blocks}
                                                                        : std::nullopt;
}

/// `SpaceToBatchNd` views each spatial axis as [size / block, block], and moves the blocks to the front.
struct BlockMove {
  Dims view;
  Ints permutation;

  BlockMove(const Dim& batch, const Dims& batched, const Ints& blocks, const ImageAxes& image) {
    Ints others;
    for (std::size_t axis = 0; axis < image.rank; ++axis) {
      others.push_back(std::ssize(view));
      view.push_back(axis == 0 ? batch : batched[axis]);
      if (!image.is_spatial(axis)) continue;
      view.emplace_back(blocks[permutation.size()]);
      permutation.push_back(std::ssize(view) - 1);
    }
    permutation.insert(permutation.end(), others.begin(), others.end());
  }

  void invert() {
    view = permuted(view, permutation);
    const Ints forward = permutation;
    for (std::size_t i = 0; i < forward.size(); ++i)
      permutation[static_cast<std::size_t>(forward[i])] = static_cast<std::int64_t>(i);
  }

  [[nodiscard]] bool undoes(Arrangement arrangement) const {
    if (!arrangement.reshape(view)) return false;
    arrangement.transpose(permutation);
    return arrangement.is_in_first_order();
  }
};

/// A chain is one of the two layers if it has that layer's shapes, and the other one undoes it.
const Value* blocks_for(Rewriter& r, const Value* input, const ChainEffect& effect, const ImageAxes& image,
                        bool to_batch) {
  const Dims& space = to_batch ? effect.padded : effect.uncropped;
  const Dims& batched = to_batch ? effect.uncropped : effect.padded;
  const auto margins = spatial_margins(to_batch ? effect.pads : effect.crops, image);
  if (!margins || !std::ranges::all_of(to_batch ? effect.crops : effect.pads, is_none)) return nullptr;
  const auto blocks = block_shape_between(space, batched, image, effect.arrangement.constant_digits());
  if (!blocks) return nullptr;
  BlockMove opposite{space[0], batched, *blocks, image};
  if (to_batch) opposite.invert();
  if (!opposite.undoes(effect.arrangement)) return nullptr;
  if (to_batch) return r.add(SpaceToBatchNd{*blocks, image.layout}, {input, add_list(r, *margins)});
  return r.add(BatchToSpaceNd{*blocks, image.layout}, {input, add_list(r, *margins)});
}

const Value* blocks_for(Rewriter& r, std::span<const Layer* const> links) {
  const Value* input = links.front()->input(0);
  const Shape& from = input->shape();
  const Shape& to = links.back()->output()->shape();
  if (from.rank() != to.rank() || from[0] == to[0] || input->dtype() == DataType::string) return nullptr;
  const auto effect = effect_of(links);
  if (!effect) return nullptr;
  // Where the outer blocks are 1, both layouts describe the same move.
  std::array layouts{Layout::channels_first, Layout::channels_last};
  if (input->type().layout() == Layout::channels_last) std::ranges::reverse(layouts);
  for (const Layout layout : layouts) {
    for (const bool to_batch : {true, false}) {
      if (const Value* made = blocks_for(r, input, *effect, {layout, from.rank()}, to_batch)) return made;
    }
  }
  return nullptr;
}

/// A chain goes on through a `BatchToSpaceNd` that was just made of its start, since more crops may follow.
const Layer* link_before(Rewriter& r, const Layer& link) {
  const Layer* before = link.input(0)->producer();
  const Value* replaced = r.predecessor_of(*link.input(0));
  return before && before->as<BatchToSpaceNd>() && replaced ? replaced->producer() : before;
}

}  // namespace

Outcome batch_blocks(Rewriter& r, const Layer& root) {
  if (!root.output() || root.output()->shape().rank() < 3) return no_match;
  std::vector<const Layer*> links;
  for (const Layer* link = &root; link && is_link(*link) && links.size() < longest_chain;
       link = link_before(r, *link))
    links.insert(links.begin(), link);
  // The longest chain first, so that it takes in the pads.
  for (std::size_t first = 0; first < links.size(); ++first) {
    if (const Value* made = blocks_for(r, std::span{links}.subspan(first))) return made;
  }
  return no_match;
}

}  // namespace strata::rewriting
