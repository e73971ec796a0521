#include "strata/report/diff.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <sstream>

#include "baseline.hpp"
#include "strata/report/info.hpp"

namespace strata {
namespace {

using Changes = std::vector<Change>;

/// Calls `compare(key, before, after)` for each key whose entries differ; one that is absent is empty.
template <class Map, class Compare>
void for_each_difference(Map before, Map after, Compare compare) {
  for (const auto& [key, entry] : after) before.try_emplace(key);
  for (const auto& [key, entry] : before) {
    if (entry != after[key]) compare(key, entry, after[key]);
  }
}

void compare_entries(Changes& changes, std::string_view subject, const Baseline::Entries& before,
                     const Baseline::Entries& after) {
  using Map = std::map<std::string, std::string>;
  for_each_difference(Map{before.begin(), before.end()}, Map{after.begin(), after.end()},
                      [&](const std::string& name, const std::string& a, const std::string& b) {
                        changes.push_back({text(subject, name), a, b});
                      });
}

/// Callers may pass inputs and take outputs by position, so their order is part of the interface.
void compare_interface(Changes& changes, std::string_view side, const Baseline::Entries& before,
                       const Baseline::Entries& after) {
  compare_entries(changes, std::string{side} + " '{}'", before, after);
  const auto shared_names = [](const Baseline::Entries& entries, const Baseline::Entries& others) {
    const std::map<std::string, std::string> known{others.begin(), others.end()};
    Strings names;
    for (const auto& [name, type] : entries) {
      if (known.contains(name)) names.push_back(name);
    }
    return join(names);
  };
  const Change order{text("order of {}s", side), shared_names(before, after), shared_names(after, before)};
  if (order.before != order.after) changes.push_back(order);
}

void compare_accepted_sizes(Changes& changes, const Baseline& before, const Baseline& after) {
  const auto range = [](Bounds bounds) { return text("{}..{}", bounds.low, bounds.high); };
  for (const auto& [name, bounds] : before.dims) {
    // A dim that only one model has shows in the inputs.
    const auto other = after.dims.find(name);
    if (other != after.dims.end() && other->second != bounds)
      changes.push_back({text("dim '{}'", name), range(bounds), range(other->second)});
  }
  const std::set<std::string> old_ones{before.conditions.begin(), before.conditions.end()};
  const std::set<std::string> new_ones{after.conditions.begin(), after.conditions.end()};
  for (const std::string& condition : old_ones) {
    if (!new_ones.contains(condition)) changes.push_back({"requirement", condition, ""});
  }
  for (const std::string& condition : new_ones) {
    if (!old_ones.contains(condition)) changes.push_back({"requirement", "", condition});
  }
  const auto state = [](const Baseline& each) { return each.has_all_conditions ? "complete" : "incomplete"; };
  if (before.has_all_conditions != after.has_all_conditions)
    changes.push_back({"accepted sizes", state(before), state(after)});
}

double percent_of(double part, double whole) {
  return whole != 0 ? 100 * part / whole : std::copysign(std::numeric_limits<double>::infinity(), part);
}

/// Each count is measured against all layers, or a first layer of a new kind would pass no tolerance.
void compare_layers(Changes& changes, const Baseline& before, const Baseline& after) {
  double all = 0;
  for (const auto& [kind, count] : before.layers) all += static_cast<double>(count);
  for_each_difference(before.layers, after.layers,
                      [&](const std::string& kind, std::int64_t a, std::int64_t b) {
                        changes.push_back({text("{} layers", kind), text("{}", a), text("{}", b),
                                           percent_of(static_cast<double>(b) - static_cast<double>(a), all)});
                      });
}

/// The sizes at which formulas are compared: all dims alike, and then each in turn doubled.
std::vector<Sizes> sample_sizes(const Baseline& before, const Baseline& after, const Dim& a, const Dim& b) {
  std::map<std::string, Bounds> used;
  for (const auto& [baseline, formula] : {std::pair{&before, &a}, std::pair{&after, &b}}) {
    for (const Symbol* symbol : formula->symbols()) {
      const auto stated = baseline->dims.find(symbol->name);
      used.try_emplace(symbol->name, stated == baseline->dims.end() ? Bounds{} : stated->second);
    }
  }
  const auto within = [](std::int64_t size, Bounds bounds) {
    return std::max(bounds.low, std::min(size, bounds.high));
  };
  std::vector<Sizes> samples;
  for (const std::int64_t size : {64, 225, 1024}) {
    Sizes alike;
    for (const auto& [name, bounds] : used) alike[name] = within(size, bounds);
    samples.push_back(alike);
    for (const auto& [name, bounds] : used) samples.emplace_back(alike)[name] = within(2 * size, bounds);
  }
  return samples;
}

/// The largest change at any sample; none if the amounts cannot be compared.
std::optional<double> largest_change(const std::vector<Sizes>& samples, const Dim& before, const Dim& after) {
  std::optional<double> largest;
  for (const Sizes& sizes : samples) {
    const auto a = before.evaluate(sizes);
    const auto b = after.evaluate(sizes);
    if (!a || !b || *a < 0 || *b < 0) continue;
    const double percent = *a == *b ? 0 : percent_of(static_cast<double>(*b - *a), static_cast<double>(*a));
    if (!largest || std::abs(percent) > std::abs(*largest)) largest = percent;
  }
  return largest;
}

void compare_amount(Changes& changes, std::string_view subject, Baseline::Amount Baseline::* member,
                    const Baseline& before, const Baseline& after) {
  const Baseline::Amount& a = before.*member;
  const Baseline::Amount& b = after.*member;
  Change change{std::string{subject}, to_string(a.value), to_string(b.value)};
  if (!a.value.is_known() || !b.value.is_known()) {
    change.subject += " (too large to compare; fix sizes with --dim)";
    changes.push_back(std::move(change));
  } else if (change.before != change.after) {
    change.percent = largest_change(sample_sizes(before, after, a.value, b.value), a.value, b.value);
    changes.push_back(std::move(change));
  }
  if (a.left_out != b.left_out)
    changes.push_back(
        {text("layers left out of {}", subject), text("{}", a.left_out), text("{}", b.left_out)});
}

std::string info_json(const Graph& graph) {
  std::ostringstream json;
  write_info_json(json, graph);
  return std::move(json).str();
}

}  // namespace

bool Change::exceeds(double tolerance_percent) const {
  // Formulas can differ and yet agree at every sample.
  return !percent || tolerance_percent == 0 || std::abs(*percent) > tolerance_percent;
}

Changes diff(const Graph& before, const Graph& after) {
  return diff_info_json(info_json(before), info_json(after));
}

Changes diff_info_json(std::string_view before, std::string_view after) {
  const Baseline a = read_baseline(before, "the old summary");
  const Baseline b = read_baseline(after, "the new summary");
  Changes changes;
  compare_interface(changes, "input", a.inputs, b.inputs);
  compare_interface(changes, "output", a.outputs, b.outputs);
  compare_accepted_sizes(changes, a, b);
  compare_entries(changes, "opset {}", a.opsets, b.opsets);
  compare_layers(changes, a, b);
  compare_amount(changes, "parameters", &Baseline::parameters, a, b);
  compare_amount(changes, "weight bytes", &Baseline::weight_bytes, a, b);
  compare_amount(changes, "MACs", &Baseline::macs, a, b);
  return changes;
}

std::string to_string(const Change& change) {
  std::ostringstream line;
  line << change.subject << ": ";
  if (change.before.empty()) {
    line << "added " << change.after;
  } else if (change.after.empty()) {
    line << "removed " << change.before;
  } else {
    line << change.before << " -> " << change.after;
  }
  if (change.percent && std::isfinite(*change.percent)) {
    const double shown = std::round(*change.percent * 100) / 100;
    line << (shown == 0 ? " (under 0.01%)" : text(" ({}{}%)", shown > 0 ? "+" : "", shown));
  }
  return printable(line.str());
}

}  // namespace strata
