#include "structure/folding.hpp"

#include <algorithm>
#include <numeric>

#include "dim_texts.hpp"
#include "layer_title.hpp"
#include "strata/graph/flat_map.hpp"
#include "structure/runs.hpp"

namespace strata::report {
namespace {

using detail::combine;
using detail::flat_hash;

// A repeat is worth a box if its block has this many layers, or if it hides that many.
constexpr std::size_t smallest_block = 5;
constexpr std::size_t fewest_hidden = 12;
/// How often each layer may be looked at to check runs. Real models need two or three.
constexpr std::size_t checks_per_layer = 16;
/// What a cut aims at, which leaves room to move it to a narrow place.
constexpr std::size_t usual_children = 26;
constexpr std::size_t longest_beside_repeats = 5;

std::vector<Box> take_boxes(std::span<Box> boxes) {
  return {std::make_move_iterator(boxes.begin()), std::make_move_iterator(boxes.end())};
}

/// Whether the boxes are many layers, and what is not in a repeat is only a sideshow, such as making a mask.
bool are_mostly_repeats(const std::vector<Box>& boxes) {
  std::size_t all = 0;
  std::size_t repeated = 0;
  for (const Box& box : boxes) {
    all += box.layer_count;
    if (box.kind == BoxKind::repeat) repeated += box.layer_count;
  }
  return all > 2 * Folder::most_children && 3 * repeated > 2 * all;
}

/// The last of the narrowest gaps from `first` to `last`, so that a block ends with its activation or norm.
std::size_t narrowest(const std::vector<std::size_t>& widths, std::size_t first, std::size_t last) {
  std::size_t best = first;
  for (std::size_t gap = first; gap <= last; ++gap) {
    if (widths[gap] <= widths[best]) best = gap;
  }
  return best;
}

Box repeat_of(std::vector<Box> copies, bool is_uniform) {
  const std::size_t count = copies.size();
  if (count > Folder::most_children) {
    std::size_t each = 10;
    while (each * Folder::most_children < count) each *= 10;
    std::vector<Box> shorter;
    for (std::size_t at = 0; at < count; at += each) {
      std::vector some = take_boxes(std::span{copies}.subspan(at, std::min(each, count - at)));
      shorter.push_back(some.size() == 1 ? std::move(some.front()) : repeat_of(std::move(some), is_uniform));
    }
    copies = std::move(shorter);
  }
  Box repeat = group_of(BoxKind::repeat, std::move(copies));
  repeat.copies = count;
  repeat.is_uniform = is_uniform;
  return repeat;
}

}  // namespace

Box group_of(BoxKind kind, std::vector<Box> children) {
  Box group{.kind = kind, .children = std::move(children)};
  for (const Box& child : group.children) group.layer_count += child.layer_count;
  return group;
}

Folder::Folder(const Graph& graph, const std::vector<bool>& has_box)
    : of_layer_(graph.layers().size()), places_(graph.layers().size()) {
  DimTexts texts;
  for (const Layer* layer : graph.layers()) {
    if (!has_box[layer->index()]) continue;
    auto& [form, sizes] = of_layer_[layer->index()];
    form = flat_hash(layer_title(*layer));
    for (const Graph& subgraph : layer->subgraphs()) form = combine(form, subgraph.layers().size());
    sizes = layer->descriptor().hash();
    for (const Value* input : layer->inputs()) {
      if (input && input->tensor()) sizes = combine(sizes, flat_hash(texts(input->type())));
    }
    for (const Value* output : layer->outputs()) {
      if (output) sizes = combine(sizes, flat_hash(texts(output->type())));
    }
  }
}

Folder::Print Folder::print_of(std::span<const Box> boxes) {
  ++walk_;
  Print print;
  std::size_t position = 0;
  const auto add = [&](const Box& box) {
    const Print& own = of_layer_[box.layer->index()];
    print = {combine(print.form, own.form), combine(print.sizes, own.sizes)};
    for (const Value* input : box.layer->inputs()) {
      const Place source = input && input->producer() ? places_[input->producer()->index()] : Place{};
      print.form = combine(print.form, source.walk == walk_ ? source.position : 0);
    }
    places_[box.layer->index()] = {walk_, ++position};
  };
  for (const Box& box : boxes) box.for_each_layer(add);
  return print;
}

std::vector<std::size_t> Folder::cut_widths(std::span<const Box> boxes) {
  ++walk_;
  detail::FlatMap<const Value*, std::size_t> last_read;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    boxes[i].for_each_layer([&](const Box& box) {
      for (const Value* input : box.layer->inputs()) {
        if (input && input->producer() && places_[input->producer()->index()].walk == walk_)
          last_read[input] = i;
      }
      places_[box.layer->index()] = {walk_, i};
    });
  }
  std::vector<std::size_t> widths(boxes.size() + 1);
  for (const auto& [value, reader] : last_read) {
    ++widths[places_[value->producer()->index()].position + 1];
    --widths[reader + 1];
  }
  std::partial_sum(widths.begin(), widths.end(), widths.begin());
  return widths;
}

std::map<std::size_t, Folder::Repeat> Folder::choose_repeats(std::span<const Box> boxes) {
  std::vector<std::uint64_t> forms;
  std::vector<std::size_t> layers_before{0};
  for (const Box& box : boxes) {
    forms.push_back(print_of({&box, 1}).form);
    layers_before.push_back(layers_before.back() + box.layer_count);
  }
  const auto block_size = [&](const Run& run) {
    return layers_before[run.begin + run.period] - layers_before[run.begin];
  };
  const auto hidden = [&](const Run& run) { return (run.copies() - 1) * block_size(run); };
  const auto is_worthwhile = [&](const Run& run) {
    return run.begin < run.end && run.copies() >= 2 &&
           (block_size(run) >= smallest_block || hidden(run) >= fewest_hidden);
  };

  std::vector<Run> runs = find_runs(forms);
  std::erase_if(runs, std::not_fn(is_worthwhile));
  if (runs.empty()) return {};
  std::ranges::stable_sort(runs, std::greater{}, hidden);
  const std::vector widths = cut_widths(boxes);
  std::map<std::size_t, Repeat> chosen;
  std::size_t checked = 0;
  for (Run run : runs) {
    // Only what the better ones have left is free.
    const auto next = chosen.upper_bound(run.begin);
    if (next != chosen.begin()) run.begin = std::max(run.begin, std::prev(next)->second.end);
    if (next != chosen.end()) run.end = std::min(run.end, next->first);
    if (!is_worthwhile(run) || checked > checks_per_layer * layers_before.back()) continue;
    checked += layers_before[run.end] - layers_before[run.begin];

    // Where the run is longer than its whole periods, the blocks begin where the fewest values cross.
    const std::size_t second = run.begin + run.period;
    std::size_t cut = narrowest(widths, second, second + (run.end - run.begin) % run.period);
    // A narrower place is even worth a copy, as it is where the author's block begins.
    const std::size_t anywhere = narrowest(widths, second, second + run.period - 1);
    if (run.copies() > 2 && widths[anywhere] < widths[cut]) cut = anywhere;
    const std::size_t begin = cut - run.period;
    std::vector<Print> prints;
    for (std::size_t at = begin; at + run.period <= run.end; at += run.period)
      prints.push_back(print_of(boxes.subspan(at, run.period)));

    for (auto first = prints.begin(); first != prints.end();) {
      const auto last =
          std::find_if(first, prints.end(), [&](const Print& each) { return each.form != first->form; });
      const auto place_of = [&](auto copy) {
        return begin + static_cast<std::size_t>(copy - prints.begin()) * run.period;
      };
      const bool is_uniform =
          std::all_of(first, last, [&](const Print& each) { return each.sizes == first->sizes; });
      // Two stretches of unlike sizes are more likely chance than design.
      const bool is_design = is_uniform || run.period == 1 || last - first > 2;
      if (is_design && is_worthwhile({place_of(first), place_of(last), run.period}))
        chosen.emplace(place_of(first), Repeat{place_of(last), run.period, is_uniform});
      first = last;
    }
  }
  return chosen;
}

Box Folder::fold_repeat(std::span<Box> boxes, const Repeat& repeat) {
  std::vector<Box> copies;
  for (std::size_t at = 0; at < boxes.size(); at += repeat.period) {
    copies.push_back(repeat.period == 1
                         ? std::move(boxes[at])
                         : group_of(BoxKind::block, fold(take_boxes(boxes.subspan(at, repeat.period)))));
  }
  return repeat_of(std::move(copies), repeat.is_uniform);
}

std::vector<Box> Folder::cut_evenly(std::vector<Box> boxes) {
  const std::vector widths = cut_widths(boxes);
  const std::size_t count = std::clamp<std::size_t>(boxes.size() / usual_children, 2, usual_children);
  const std::size_t leeway = boxes.size() / (count == 2 ? 3 : 3 * count);
  std::vector<Box> parts;
  for (std::size_t part = 1, begin = 0; part <= count; ++part) {
    const std::size_t aim = boxes.size() * part / count;
    const std::size_t end = part == count ? aim : narrowest(widths, aim - leeway, aim + leeway);
    std::vector inside = take_boxes(std::span{boxes}.subspan(begin, end - begin));
    parts.push_back(group_of(BoxKind::part, cut_into_parts(std::move(inside))));
    begin = end;
  }
  return parts;
}

std::vector<Box> Folder::cut_into_parts(std::vector<Box> boxes) {
  // Repeats tell the most about a model, so they stay in sight if they can.
  const auto is_repeat = [](const Box& box) { return box.kind == BoxKind::repeat; };
  const auto repeats = static_cast<std::size_t>(std::ranges::count_if(boxes, is_repeat));
  const bool has_few_repeats = repeats > 0 && repeats <= most_children / 3;
  if (boxes.size() <= most_children && !(has_few_repeats && are_mostly_repeats(boxes))) return boxes;
  if (!has_few_repeats) return cut_evenly(std::move(boxes));
  const std::size_t longest_stretch =
      std::min((most_children - repeats) / (repeats + 1), longest_beside_repeats);
  std::vector<Box> shorter;
  for (auto first = boxes.begin(); first != boxes.end();) {
    const auto last = is_repeat(*first) ? first + 1 : std::find_if(first, boxes.end(), is_repeat);
    std::vector stretch = take_boxes({first, last});
    if (stretch.size() > longest_stretch) {
      shorter.push_back(group_of(BoxKind::part, cut_into_parts(std::move(stretch))));
    } else {
      std::ranges::move(stretch, std::back_inserter(shorter));
    }
    first = last;
  }
  return shorter;
}

std::vector<Box> Folder::fold(std::vector<Box> boxes) {
  std::vector<Box> folded;
  std::size_t done = 0;
  const auto keep_until = [&](std::size_t end) {
    for (; done < end; ++done) folded.push_back(std::move(boxes[done]));
  };
  for (const auto& [begin, repeat] : choose_repeats(boxes)) {
    keep_until(begin);
    folded.push_back(fold_repeat(std::span{boxes}.subspan(begin, repeat.end - begin), repeat));
    done = repeat.end;
  }
  keep_until(boxes.size());
  return cut_into_parts(std::move(folded));
}

}  // namespace strata::report
