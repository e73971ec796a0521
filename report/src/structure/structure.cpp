#include "structure/structure.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "faults.hpp"
#include "strata/graph/flat_map.hpp"
#include "strata/passes/cost.hpp"
#include "strata/passes/data_flow.hpp"
#include "structure/folding.hpp"
#include "structure/orders.hpp"
#include "structure/scopes.hpp"

namespace strata::report {
namespace {

using Layers = std::vector<const Layer*>;

/// A scope with fewer layers, such as a MatMul and its bias, is not worth a box.
constexpr std::size_t smallest_scope = 3;
/// In a large model, a group of so few layers and no MACs, such as a norm, stays closed.
constexpr std::size_t largest_detail = 12;

/// For each layer, the one in whose box it is: itself, or the first that needs its constant or shape.
Layers owners_in(const Graph& graph, const Faults& faults) {
  const std::vector is_aside = from_constants_and_sizes(graph);
  Layers owners(graph.layers().size());
  for (std::size_t i = owners.size(); i-- > 0;) {
    const Layer& layer = *graph.layers()[i];
    if (!owners[i] || !makes_any(layer, is_aside) || faults.worst_in(layer)) owners[i] = &layer;
    for (const Value* input : layer.inputs()) {
      if (input && input->producer() && input->producer()->index() < i)
        owners[input->producer()->index()] = owners[i];
    }
  }
  for (const Value* output : graph.outputs()) {
    if (output->producer()) owners[output->producer()->index()] = output->producer();
  }
  return owners;
}

std::vector<bool> own_owners(const Layers& owners) {
  std::vector<bool> found;
  for (const Layer* owner : owners) found.push_back(owner->index() == found.size());
  return found;
}

/// How many layers are left to read if each repeat is read once.
std::size_t folded_size(const Box& box) {
  if (box.layer) return 1;
  if (box.kind == BoxKind::repeat) return 1 + folded_size(box.first_copy());
  std::size_t size = 0;
  for (const Box& child : box.children) size += folded_size(child);
  return size;
}

std::string_view without_scope(std::string_view name, std::string_view scope) {
  if (name.starts_with('/')) name.remove_prefix(1);
  const bool is_inside = !scope.empty() && name.starts_with(scope) && name.size() > scope.size() + 1 &&
                         name[scope.size()] == '/';
  return is_inside ? name.substr(scope.size() + 1) : name;
}

/// Names the groups that the model does not, and labels every box.
class Namer {
 public:
  /// `scope` is the innermost one around the children, and `prefix` starts the names made for them.
  Namer(std::string_view scope, std::string prefix) : scope_(scope), prefix_(std::move(prefix)) {}

  void name_children(Box& group) {
    for (Box& child : group.children) {
      if (child.kind == BoxKind::repeat) {
        std::size_t number = 0;
        name_repeat(child, child.first_copy().kind == BoxKind::block ? text("block{}", ++blocks_) : "",
                    number);
      } else {
        name(child, child.kind == BoxKind::part ? text("part{}", ++parts_) : "");
      }
    }
  }

 private:
  void name(Box& box, const std::string& made_up) {
    if (!made_up.empty()) box.name = prefix_ + made_up;
    box.label = made_up.empty() ? without_scope(box.name, scope_) : made_up;
    if (!box.layer) Namer{made_up.empty() ? box.name : scope_, box.name + "/"}.name_children(box);
  }

  void name_repeat(Box& repeat, const std::string& block, std::size_t& number) {
    for (Box& copy : repeat.children) {
      if (copy.kind == BoxKind::repeat) {
        name_repeat(copy, block, number);
      } else {
        name(copy, block.empty() ? "" : text("{}.{}", block, number++));
      }
    }
    const Box* last = &repeat;
    while (last->kind == BoxKind::repeat) last = &last->children.back();
    const std::string_view first = repeat.first_copy().label;
    const std::size_t slash = first.rfind('/');
    const std::string_view shared = first.substr(0, slash == std::string_view::npos ? 0 : slash);
    repeat.label = text("{} … {}", first, without_scope(last->label, shared));
    repeat.name = block.empty() ? repeat.label : prefix_ + block;
  }

  std::string_view scope_;
  std::string prefix_;
  std::size_t blocks_ = 0;
  std::size_t parts_ = 0;
};

class TreeBuilder {
 public:
  TreeBuilder(const Graph& graph, const Faults& faults)
      : graph_(graph),
        faults_(faults),
        scopes_(graph),
        owners_(owners_in(graph, faults)),
        has_box_(own_owners(owners_)),
        folder_(graph, has_box_),
        asides_(owners_.size()) {
    for (const Layer* layer : graph.layers()) {
      if (!has_box_[layer->index()]) asides_[owners_[layer->index()]->index()].push_back(layer);
    }
  }

  Box build() {
    Box root = tree_in_order({graph_.layers().begin(), graph_.layers().end()});
    // Most exporters write block after block. For the others, the wiring gives such an order.
    if (root.layer_count > Folder::most_children) {
      Box other = tree_in_order(in_order_of_need(graph_));
      if (folded_size(other) * 10 < folded_size(root) * 9) root = std::move(other);
    }
    const std::string shared_scope = std::exchange(root.name, graph_.name());
    Namer{shared_scope, ""}.name_children(root);
    root.label = root.name;
    root.kind = BoxKind::graph;
    root.graph = &graph_;
    complete(root);
    return root;
  }

 private:
  Box tree_in_order(Layers layers) {
    std::erase_if(layers, [&](const Layer* layer) { return !has_box_[layer->index()]; });
    return scope_box(Scopes::root, layers);
  }

  static Box layer_box(const Layer* layer) {
    return {.name = std::string{layer->name()}, .layer = layer, .layer_count = 1};
  }

  /// `around` is how many layers the enclosing box has.
  void add_boxes(Scopes::Id scope, const Layers& layers, std::size_t around, std::vector<Box>& boxes) {
    detail::FlatMap<Scopes::Id, std::vector<std::size_t>> inner;
    for (std::size_t place = 0; place < layers.size(); ++place)
      inner[scopes_.step_toward(scope, *layers[place])].push_back(place);
    std::vector<std::size_t> groups;
    for (const Layer* layer : layers) {
      const Scopes::Id step = scopes_.step_toward(scope, *layer);
      const std::vector<std::size_t>& places = *inner.find(step);
      groups.push_back(step == scope || places.size() < smallest_scope ? groups.size() : places.front());
    }
    for (const Layers& members : in_groups(layers, groups)) {
      const Scopes::Id step = scopes_.step_toward(scope, *members.front());
      if (members.size() < smallest_scope) {
        std::ranges::transform(members, std::back_inserter(boxes), layer_box);
      } else if (members.size() * 10 > around * 9) {
        // A scope around nearly everything, such as an exporter's wrapper, would only be in the way.
        add_boxes(step, members, around, boxes);
      } else {
        boxes.push_back(scope_box(step, members));
      }
    }
  }

  Box scope_box(Scopes::Id scope, const Layers& layers) {
    const auto is_deeper = [&](Scopes::Id step) {
      return step != scope &&
             std::ranges::all_of(layers, [&](const Layer* each) { return scopes_.holds(step, *each); });
    };
    while (!layers.empty() && is_deeper(scopes_.step_toward(scope, *layers.front())))
      scope = scopes_.step_toward(scope, *layers.front());
    std::vector<Box> children;
    add_boxes(scope, layers, layers.size(), children);
    Box box = group_of(BoxKind::scope, folder_.fold(std::move(children)));
    box.name = scopes_.name(scope);
    return box;
  }

  /// Adds asides, subgraphs and totals.
  void complete(Box& box) {
    const auto add_macs = [&](const Dim& part, bool is_all) {
      const Dim sum = box.macs + part;
      if (sum.is_known()) box.macs = sum;
      box.has_all_macs = box.has_all_macs && is_all && sum.is_known();
    };
    if (box.layer) {
      box.asides = std::move(asides_[box.layer->index()]);
      add_macs(macs(*box.layer), true);
      for (const Graph& subgraph : box.layer->subgraphs())
        box.children.push_back(TreeBuilder{subgraph, faults_}.build());
    } else {
      for (Box& child : box.children) {
        complete(child);
        add_macs(child.macs, child.has_all_macs);
        if (box.kind == BoxKind::repeat)
          box.is_uniform =
              box.is_uniform && child.is_uniform && child.first_copy().macs == box.first_copy().macs;
      }
      // Many blocks may share an aside, so it counts only for the graph.
      for (std::size_t i = 0; box.graph && i < has_box_.size(); ++i) {
        if (!has_box_[i]) add_macs(macs(*graph_.layers()[i]), true);
      }
    }
    box.layer_count = box.layer ? 1 : 0;
    for (const Box& child : box.children) box.layer_count += child.layer_count;
  }

  const Graph& graph_;
  const Faults& faults_;
  Scopes scopes_;
  Layers owners_;
  std::vector<bool> has_box_;
  Folder folder_;
  std::vector<Layers> asides_;
};

bool ends_in_steps(std::string_view name, std::string_view end) {
  return name.ends_with(end) && (name.size() == end.size() || name[name.size() - end.size() - 1] == '/');
}

/// Visits the groups among the graph's own layers, outer ones first.
void for_each_group(const Box& box, const auto& visit) {
  for (const Box& child : box.children) {
    if (child.layer) continue;
    visit(child);
    for_each_group(child, visit);
  }
}

/// The first of `names` that is `wanted` or, failing that, ends in it.
std::optional<std::size_t> best_named(const Strings& names, std::string_view wanted) {
  auto found = std::ranges::find(names, wanted);
  if (found == names.end())
    found = std::ranges::find_if(names, [&](const std::string& name) { return ends_in_steps(name, wanted); });
  return found == names.end() ? std::nullopt : std::optional<std::size_t>{found - names.begin()};
}

}  // namespace

const Value* Box::result() const {
  if (layer) return layer->output();
  if (graph) return graph->outputs().empty() ? nullptr : graph->outputs().front();
  return children.back().result();
}

Box structure_of(const Graph& graph) { return TreeBuilder{graph, Faults{graph}}.build(); }

std::unordered_set<const Box*> boxes_to_open(const Box& root, std::size_t most) {
  // By size, and of two as large, the one that was seen first.
  std::priority_queue<std::tuple<std::size_t, std::ptrdiff_t, const Box*>> closed;
  std::unordered_set<const Box*> open;
  std::ptrdiff_t seen = 0;
  for (closed.emplace(0, 0, &root); !closed.empty();) {
    const Box* box = std::get<const Box*>(closed.top());
    closed.pop();
    const std::vector<Box>& children = box->first_copy().children;
    const bool is_detail = root.layer_count > most && box->layer_count <= largest_detail && box->macs == 0;
    const bool fits = static_cast<std::size_t>(seen) + children.size() <= most;
    if (children.empty() || (box != &root && (is_detail || !fits))) continue;
    open.insert(box);
    for (const Box& child : children) closed.emplace(child.layer_count, -++seen, &child);
  }
  return open;
}

Layers layers_of_group(const Graph& graph, std::string_view name) {
  while (name.starts_with('/')) name.remove_prefix(1);
  while (name.ends_with('/')) name.remove_suffix(1);
  if (name.empty()) return {};
  Layers found;
  Strings names;
  const Scopes scopes{graph};
  for (Scopes::Id scope = 0; scope < scopes.size(); ++scope) names.push_back(scopes.name(scope));
  if (const auto scope = best_named(names, name)) {
    std::ranges::copy_if(graph.layers(), std::back_inserter(found), [&](const Layer* layer) {
      return scopes.holds(static_cast<Scopes::Id>(*scope), *layer);
    });
    return found;
  }

  const Box root = structure_of(graph);
  std::vector<const Box*> groups;
  names.clear();
  for_each_group(root, [&](const Box& group) {
    groups.push_back(&group);
    names.push_back(group.name);
  });
  if (const auto group = best_named(names, name))
    groups[*group]->for_each_layer([&](const Box& box) { found.push_back(box.layer); });
  return found;
}

Strings group_names(const Graph& graph) {
  Strings names;
  for_each_group(structure_of(graph), [&](const Box& group) { names.push_back(group.name); });
  return names;
}

}  // namespace strata::report
