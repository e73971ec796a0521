#include "strata/report/view.hpp"

#include <algorithm>
#include <sstream>

#include "pictures/graphviz.hpp"
#include "strata/passes/data_flow.hpp"
#include "strata/passes/excerpt.hpp"
#include "strata/passes/partition.hpp"
#include "strata/report/dot.hpp"
#include "strata/report/html.hpp"
#include "strata/report/suggestions.hpp"
#include "structure/structure.hpp"

namespace strata::report {
namespace {

constexpr std::size_t default_depth = 2;
/// A picture of more layers is folded.
constexpr std::size_t most_unfolded = 80;
/// From about this many layers on, Graphviz takes long enough to look stuck.
constexpr std::size_t slow_to_draw = 1500;

/// Chooses the layers that `view.around` stands for.
DotOptions part_around(const Graph& graph, const View& view) {
  if (view.around.empty()) return {};
  std::vector<std::string_view> names;
  for (const Layer* layer : graph.layers()) names.push_back(layer->name());
  for (const Value* value : graph.values()) names.push_back(value->name());
  if (std::ranges::find(names, view.around) != names.end()) {
    return {.layers = layers_around(graph, view.around, view.depth.value_or(default_depth)),
            .highlighted = layers_around(graph, view.around, 0)};
  }
  if (const std::vector members = layers_of_group(graph, view.around); !members.empty())
    return {.layers = layers_around(graph, members, view.depth.value_or(0))};
  const Strings groups = group_names(graph);
  names.insert(names.end(), groups.begin(), groups.end());
  throw std::invalid_argument(
      text("no layer, tensor or scope is named '{}'{}", view.around, suggestion(view.around, names)));
}

std::vector<DotOptions::Frame> frames_of(const Graph& graph, const Backend& backend) {
  std::vector<DotOptions::Frame> frames;
  std::vector<Partition::Part> parts = partition(graph, backend).parts;
  // The first title gets the first colour, which is thus the backend's in every picture.
  std::ranges::stable_partition(parts, &Partition::Part::supported);
  frames.reserve(parts.size());
  for (Partition::Part& part : parts)
    frames.push_back({part.supported ? backend.name() : "not supported", std::move(part.layers)});
  return frames;
}

std::size_t count_drawn(const Graph& graph) {
  const std::vector is_aside = from_constants_and_sizes(graph);
  return static_cast<std::size_t>(std::ranges::count_if(
      graph.layers(), [&](const Layer* layer) { return !makes_any(*layer, is_aside); }));
}

void draw(std::ostream& out, const Graph& graph, const View& view, DotOptions options) {
  if (view.backend && graph.ok()) options.frames = frames_of(graph, *view.backend);
  const std::size_t drawn = options.layers ? options.layers->size() : count_drawn(graph);
  options.outline =
      !options.layers && view.outline.value_or(view.format != Format::dot && drawn > most_unfolded);
  if (view.format == Format::dot) return write_dot(out, graph, options);

  const std::string advice = text("an HTML page unfolds as you go, and {} draws a part", view.names.around);
  if (!options.outline && drawn > slow_to_draw)
    view.warn(text("drawing {} layers can take minutes; {}", drawn, advice));
  std::ostringstream source;
  write_dot(source, graph, options);
  const std::string picture = dot::draw_with_graphviz(source.view(), to_string(view.format));
  out << picture;
  if (const std::string why = dot::why_hard_to_read(picture); !why.empty())
    view.warn(text("{}; {}", why, advice));
}

void print(std::ostream& out, const Graph& graph, const View& view) {
  if (view.format == Format::html) return write_html(out, graph, {view.title, view.backend});
  const auto plan = view.plan ? std::optional{plan_memory(graph, *view.plan)} : std::nullopt;
  if (view.format == Format::json) return plan ? write_json(out, graph, *plan) : write_json(out, graph);
  view.outline == true ? write_outline(out, graph, view.text) : write_text(out, graph, view.text);
  if (plan) write_plan_text(out << '\n', graph, *plan);
}

}  // namespace

void View::check() const {
  if (depth && around.empty())
    throw std::invalid_argument(strata::text("{} needs {}", names.depth, names.around));
  if (backend && !is_picture())
    throw std::invalid_argument(
        strata::text("{} needs a picture; for text, use {}", names.backend, names.support));
  if (plan && (is_picture() || !around.empty()))
    throw std::invalid_argument(strata::text("{} is for the whole graph, as text or JSON", names.plan));
  if (outline == true && format == Format::json)
    throw std::invalid_argument("an outline is text or a picture, not JSON");
}

void View::write(std::ostream& out, const Graph& graph) const {
  check();
  DotOptions part = part_around(graph, *this);
  if (!is_picture() || format == Format::html)
    return part.layers ? print(out, excerpt(graph, *part.layers), *this) : print(out, graph, *this);
  // A scope can be as large as a model, and is then drawn as one.
  if (part.layers && part.highlighted.empty() && (part.layers->size() > most_unfolded || outline == true))
    return draw(out, excerpt(graph, *part.layers), *this, {});
  draw(out, graph, *this, std::move(part));
}

}  // namespace strata::report
