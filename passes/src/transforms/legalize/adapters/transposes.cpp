// A transpose of any rank, as transposes of a given one between views.

#include <algorithm>

#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "transforms/legalize/adapters/adapters.hpp"
#include "transforms/support/arrangement.hpp"

namespace strata::adaptation {
namespace {

using rewriting::permuted;

/// Choosing a step takes time in the fourth power of this.
constexpr std::size_t most_runs = 12;

/// Axes that are neighbours both now and in the result.
struct Run {
  Dim size;
  /// The places in the result of its first axis, and of the one after its last.
  std::int64_t start;
  std::int64_t end;
};

using Runs = std::vector<Run>;

Runs joined_runs(const Runs& parts) {
  Runs runs;
  for (const Run& part : parts) {
    if (!runs.empty() && runs.back().end == part.start) {
      runs.back() = {runs.back().size * part.size, runs.back().start, part.end};
    } else {
      runs.push_back(part);
    }
  }
  return runs;
}

/// The runs from `first` to `middle` change places with those from there to `last`.
struct Swap {
  std::int64_t first;
  std::int64_t middle;
  std::int64_t last;

  [[nodiscard]] Runs applied_to(Runs runs) const {
    std::rotate(runs.begin() + first, runs.begin() + middle, runs.begin() + last);
    return joined_runs(runs);
  }
};

/// The one that leaves the fewest runs. With three axes there is always one that joins two.
Swap best_swap(Runs runs, std::size_t rank) {
  for (Run& run : runs) run.size = 1;
  const std::int64_t count = std::ssize(runs);
  Swap best{0, 1, count};
  for (const std::int64_t first : counting(0, count)) {
    for (const std::int64_t middle : counting(first + 1, count)) {
      for (const std::int64_t last : counting(middle + 1, count + 1)) {
        const Swap swap{first, middle, last};
        const bool fits = rank > 3 || first == 0 || last == count;
        if (fits && swap.applied_to(runs).size() < best.applied_to(runs).size()) best = swap;
      }
    }
  }
  return best;
}

Operand transposed_in(std::size_t rank, const Operand& x, Dims dims, Ints order) {
  const auto added = static_cast<std::int64_t>(rank - dims.size());
  const Ints leading = counting(0, added);
  for (std::int64_t& axis : order) axis += added;
  order.insert(order.begin(), leading.begin(), leading.end());
  dims.insert(dims.begin(), leading.size(), 1);
  return x.reshape(dims).transpose(order);
}

Operand swapped_in(std::size_t rank, const Operand& x, const Runs& runs, const Swap& swap) {
  const std::array<std::int64_t, 5> cuts{0, swap.first, swap.middle, swap.last, std::ssize(runs)};
  Dims dims;
  for (std::size_t block = 0; block + 1 < cuts.size(); ++block) {
    if (cuts.at(block) == cuts.at(block + 1)) continue;
    Dim& size = dims.emplace_back(1);
    for (const Run& run : permuted(runs, counting(cuts.at(block), cuts.at(block + 1))))
      size = size * run.size;
  }
  Ints order = counting(0, std::ssize(dims));
  const std::size_t moved = swap.first == 0 ? 0 : 1;
  std::swap(order[moved], order[moved + 1]);
  return transposed_in(rank, x, dims, order);
}

}  // namespace

Outcome transpose_in_rank(const Site& at, std::size_t rank) {
  const auto permutation = at.layer.as<Transpose>() ? normalized_axes(at.layer) : std::nullopt;
  if (!permutation) return no_match;
  Operand x = at.input(0);
  rewriting::Arrangement arrangement{x.dims()};
  arrangement.transpose(*permutation);
  const auto [view, order] = arrangement.as_move(rewriting::Arrangement::Grouping::coarsest);
  if (view.size() > rank && (rank < 3 || view.size() > most_runs)) return no_match;

  Runs runs;
  for (const Dim& size : view) {
    const std::int64_t place = std::ranges::find(order, std::ssize(runs)) - order.begin();
    runs.push_back({size, place, place + 1});
  }
  while (runs.size() > rank) {
    const Swap swap = best_swap(runs, rank);
    x = swapped_in(rank, x, runs, swap);
    runs = swap.applied_to(runs);
  }
  Dims dims;
  std::ranges::transform(runs, std::back_inserter(dims), &Run::size);
  Ints last = counting(0, std::ssize(runs));
  std::ranges::sort(last, {}, [&](std::int64_t run) { return runs[static_cast<std::size_t>(run)].start; });
  return (runs.size() > 1 ? transposed_in(rank, x, dims, last) : x).reshape(at.output().dims());
}

}  // namespace strata::adaptation
