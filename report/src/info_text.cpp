#include <algorithm>
#include <ostream>

#include "info_summary.hpp"
#include "lines.hpp"
#include "strata/report/amounts.hpp"
#include "strata/report/info.hpp"

namespace strata {
namespace {

using namespace report::amounts;

constexpr std::size_t heading_width = 18;
constexpr std::size_t line_width = 92;
constexpr std::size_t longest_formula = 400;
constexpr std::size_t most_left_out = 3;

/// A heading, with its lines in a column beside it.
void section(std::ostream& out, std::string heading, const Strings& lines) {
  for (const std::string& line : lines) {
    heading.resize(heading_width, ' ');
    out << heading << printable(line) << '\n';
    heading.clear();
  }
}

/// `4.09 G (4089184256)`, or a formula.
std::string amount(const Dim& value, const Units& units) {
  const std::string exact = to_string(value);
  if (!value.is_known()) return "too large to state; fix smaller sizes with --dim";
  if (exact.size() > longest_formula)
    return "a long formula; see it with --format json, or fix sizes with --dim";
  const std::string brief = briefly(value, units);
  return brief == exact ? exact : text("{} ({})", brief, exact);
}

Strings total_lines(const Total& total, const Units& units) {
  Strings lines{amount(total.value, units)};
  if (total.left_out.empty()) return lines;
  if (total.value.is_known()) lines.front().insert(0, "at least ");
  const std::size_t shown = std::min(total.left_out.size(), most_left_out);
  const std::size_t more = total.left_out.size() - shown;
  lines.push_back(text("incomplete: leaves out {}{}", join(std::span{total.left_out}.first(shown)),
                       more > 0 ? text(" and {} more", more) : ""));
  return lines;
}

Strings interface_lines(std::span<const Value* const> values) {
  Strings lines;
  for (const Value* value : values) {
    const bool has_default = value->role() == Role::input && value->tensor();
    lines.push_back(
        text("{}: {}{}", value->name(), interface_type(*value), has_default ? " with a default" : ""));
  }
  return lines;
}

Strings accepted_lines(const InfoSummary& summary) {
  Strings lines;
  for (const Requirement& requirement : summary.accepted.requirements)
    lines.push_back(to_string(requirement.condition));
  if (summary.accepted.incomplete_from) {
    lines.push_back(text("incomplete: {} may need more", *summary.accepted.incomplete_from));
  } else if (lines.empty() && !summary.dims.empty()) {
    lines.emplace_back("any");
  }
  return lines;
}

/// The items with commas between them, in lines that fit the page.
Strings flowed(const Strings& items) {
  Strings lines;
  for (const std::string& item : items) {
    if (!lines.empty()) lines.back() += ",";
    report::wrap(lines, item, line_width);
  }
  return lines;
}

Strings layer_lines(const InfoSummary& summary) {
  Strings items;
  std::size_t all = 0;
  for (const auto& [operation, count] : summary.layers) {
    items.push_back(text("{} {}", count, operation));
    all += count;
  }
  Strings lines = flowed(items);
  lines.insert(lines.begin(), text("{}", all));
  return lines;
}

Strings costliest_lines(const InfoSummary& summary) {
  Strings lines;
  for (const auto& [layer, macs, percent] : summary.costliest)
    lines.push_back(
        text("{}% {} ({}): {}", rounded(percent), layer->name(), layer_title(*layer), amount(macs, counts)));
  if (!lines.empty() && !summary.totals.macs.value.is_constant())
    lines.push_back(text("(shares are for dims of {})", InfoSummary::ranking_size));
  return lines;
}

}  // namespace

void write_info_text(std::ostream& out, const Graph& graph) {
  const InfoSummary summary{graph};
  const ModelInfo& model = graph.model();
  Strings opsets;
  for (const auto& [domain, version] : model.opsets)
    opsets.push_back(text("{} {}", domain.empty() ? "ai.onnx" : domain, version));
  Strings dims;
  for (const Symbol& dim : summary.dims)
    dims.push_back(text("{} {}..{}", dim.name, dim.bounds.low, dim.bounds.high));
  const std::string version = model.producer_version.empty() ? "" : " " + model.producer_version;

  section(
      out, "producer",
      {text("{}{}, IR {}", model.producer.empty() ? "unknown" : model.producer, version, model.ir_version)});
  section(out, "opsets", flowed(opsets));
  section(out, "inputs", interface_lines(graph.inputs()));
  section(out, "outputs", interface_lines(graph.outputs()));
  section(out, "dims", flowed(dims));
  section(out, "accepted sizes", accepted_lines(summary));
  section(out, "layers", layer_lines(summary));
  section(out, "parameters", total_lines(summary.totals.parameters, counts));
  section(out, "weight bytes", total_lines(summary.totals.weight_bytes, bytes));
  section(out, "MACs", total_lines(summary.totals.macs, counts));
  section(out, "peak activations", total_lines(summary.totals.peak_activation_bytes, bytes));
  section(out, "costliest layers", costliest_lines(summary));
}

}  // namespace strata
