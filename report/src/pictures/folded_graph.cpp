#include "pictures/folded_graph.hpp"

#include <set>

#include "strata/passes/data_flow.hpp"
#include "structure/box_texts.hpp"

namespace strata::dot {
namespace {

using report::Box;
using report::BoxKind;

/// This many make a picture of a few screens.
constexpr std::size_t most_drawn = 48;

std::vector<const Layer*> layers_in(const Box& box) {
  std::vector<const Layer*> layers;
  box.for_each_layer([&](const Box& each) { layers.push_back(each.layer); });
  return layers;
}

Strings summary_lines(const Box& box) {
  const Box& shown = box.is_uniform ? box.first_copy() : box;
  const std::string_view each = &shown == &box ? "" : " each";
  Strings lines{report::counted(shown.layer_count, "layer").append(each)};
  if (const std::string macs = macs_text(shown); !macs.empty())
    lines.push_back(text("MACs{}: {}", each, macs));
  return lines;
}

}  // namespace

FoldedGraph::FoldedGraph(const Graph& graph) : group_of_(graph.layers().size()) {
  const Box root = report::structure_of(graph);
  const auto open = report::boxes_to_open(root, most_drawn);
  for (const Box& child : root.children) add(child, open, false);

  const std::vector is_aside = from_constants_and_sizes(graph);
  for (const Value* input : graph.inputs()) {
    std::set<std::optional<std::size_t>> groups;
    for (const Layer* reader : input->consumers()) {
      if (!makes_any(*reader, is_aside)) groups.insert(group_of(*reader));
    }
    if (input->tensor() || groups.size() != 1 || !*groups.begin()) continue;
    readers_[input] = **groups.begin();
    ++inputs_.try_emplace(**groups.begin(), Bundle{input, 0}).first->second.count;
  }
  for (const Value* output : graph.outputs()) {
    if (const auto group = maker_of(*output))
      ++outputs_.try_emplace(*group, Bundle{output, 0}).first->second.count;
  }
}

void FoldedGraph::add(const Box& box, const std::unordered_set<const Box*>& open, bool is_framed) {
  if (box.layer) return;
  const Box& first = box.first_copy();
  if (!open.contains(&box) || first.layer)
    return add_group({heading_of(box), summary_lines(box)}, box, nullptr);
  const bool is_repeat = box.kind == BoxKind::repeat;
  if (is_repeat && !is_framed)
    frames_.push_back({text("{}, the first of {}", first.label, box.copies), layers_in(first)});
  for (const Box& child : first.children) add(child, open, is_framed || is_repeat);
  if (!is_repeat) return;
  const std::string title = text("{} more like {}", box.copies - 1, first.label);
  add_group({title, box.is_uniform ? summary_lines(box) : Strings{"with other sizes"}}, box, &first);
}

void FoldedGraph::add_group(Group group, const Box& box, const Box* spared) {
  group.layers = layers_in(box);
  if (spared) group.layers.erase(group.layers.begin(), group.layers.begin() + std::ssize(layers_in(*spared)));
  group.computes = !macs_text(box).empty();
  for (const Layer* layer : group.layers) group_of_[layer->index()] = groups_.size();
  groups_.push_back(std::move(group));
}

std::vector<std::size_t> FoldedGraph::groups_in(const DotOptions::Frame& frame) const {
  std::map<std::size_t, std::size_t> framed;
  std::vector<std::size_t> whole;
  for (const Layer* layer : frame.layers) {
    const auto group = group_of(*layer);
    if (group && ++framed[*group] == groups_[*group].layers.size()) whole.push_back(*group);
  }
  return whole;
}

std::optional<std::size_t> FoldedGraph::reader_of(const Value& value) const {
  const auto found = readers_.find(&value);
  return found == readers_.end() ? std::nullopt : std::optional{found->second};
}

std::optional<std::size_t> FoldedGraph::maker_of(const Value& value) const {
  return value.producer() ? group_of(*value.producer()) : std::nullopt;
}

FoldedGraph::Bundle FoldedGraph::bundle_of(const Value& value, std::optional<std::size_t> group,
                                           const Bundles& all) {
  return group ? all.at(*group) : Bundle{&value, 1};
}

}  // namespace strata::dot
