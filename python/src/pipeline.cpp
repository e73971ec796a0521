// The pipeline. strata/_passes.py has its presets.

#include "strata/passes/pipeline.hpp"

#include <algorithm>

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "building.hpp"
#include "strata/passes/quantize.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;

Layout layout_named(std::string_view given) {
  std::string name{given};
  std::ranges::replace(name, '-', '_');  // As the command has it.
  for (const Layout layout : {Layout::channels_first, Layout::channels_last}) {
    if (name == to_string(layout)) return layout;
  }
  throw std::invalid_argument(text("the layout must be channels_first or channels_last, not '{}'", given));
}

/// `weights`, `block` and `activations`.
using QuantizeArguments = std::optional<std::tuple<std::string, std::int64_t, std::string>>;

std::optional<QuantizeOptions> quantize_options(const QuantizeArguments& given) {
  if (!given) return std::nullopt;
  const auto& [weights, block, activations] = *given;
  if (weights != "int8" && weights != "int4")
    throw std::invalid_argument(text("weights can become int8 or int4, not '{}'", weights));
  return QuantizeOptions{*data_type_named(weights), block, activations_named(activations)};
}

/// Of a path, or of what `calibrate` returns.
std::optional<Ranges> ranges_of(const nb::object& given) {
  if (given.is_none()) return std::nullopt;
  if (nb::isinstance<nb::dict>(given))
    return Ranges::parse(nb::cast<std::string>(nb::module_::import_("json").attr("dumps")(given)));
  return Ranges::load(nb::cast<std::filesystem::path>(nb::module_::import_("os").attr("fspath")(given)));
}

/// A pattern that matches what it has made would be applied once for each sweep, which nobody means.
void refuse_unsettled(const PassRecord& record) {
  if (!record.is_settled)
    throw std::runtime_error("the patterns do not settle: one of them matches its own result");
}

Handle<Graph> run_pipeline(const Handle<Graph>& graph, const nb::object& description,
                           const nb::object& target, bool allow_unsupported,
                           std::optional<std::string_view> layout, std::optional<std::int64_t> opset,
                           const Strings& skip, bool freeze_defaults, std::optional<nb::list> log,
                           const std::optional<std::string>& free_batch,
                           const std::optional<std::map<std::string, std::string>>& io_dtype,
                           std::optional<std::string_view> io_layout, bool simplify, bool fuse, bool fold,
                           bool lower, const QuantizeArguments& quantize, const nb::object& measured,
                           std::optional<std::string_view> dtype, const Strings& keep, bool for_support,
                           bool to_calibrate, const nb::tuple& patterns) {
  const std::optional ranges = ranges_of(measured);
  const auto backend = engine_of(description);
  const auto engine = engine_of(target);
  if (for_support && !backend) throw std::invalid_argument("there is no backend to ask");
  std::vector<Rewrite> rewrites;
  decltype(PipelineOptions::io_dtypes) io_dtypes;
  for (const auto& [name, type] : io_dtype.value_or(std::map<std::string, std::string>{}))
    io_dtypes[name] = io_dtype_named(type);
  const PipelineOptions options{.backend = backend.get(),
                                .target = engine.get(),
                                .allow_unsupported = allow_unsupported,
                                .layout = layout ? layout_named(*layout) : Layout::unspecified,
                                .opset = opset,
                                .skip = skip,
                                .freeze_defaults = freeze_defaults,
                                .patterns = patterns_from(patterns),
                                .log = log ? &rewrites : nullptr,
                                .on_pass = nb::len(patterns) > 0 ? refuse_unsettled : nullptr,
                                .free_batch = free_batch,
                                .io_dtypes = std::move(io_dtypes),
                                .io_layout = io_layout ? layout_named(*io_layout) : Layout::unspecified,
                                .simplify = simplify,
                                .fuse = fuse,
                                .fold = fold,
                                .lower = lower,
                                .quantize = quantize_options(quantize),
                                .dtype = dtype ? std::optional{io_dtype_named(*dtype)} : std::nullopt,
                                .keep = keep,
                                .ranges = ranges ? &*ranges : nullptr};
  Handle<Graph> result = [&] {
    const nb::gil_scoped_release no_gil;
    if (to_calibrate) return share(for_calibration(*graph, options));
    return share(for_support ? prepared_for(*backend, *graph, options) : run(*graph, options));
  }();
  for (Rewrite& each : rewrites) log->append(std::move(each));
  if (engine && allow_unsupported) {
    for (const std::string& line : summary_of(engine->obstacles(*result)))
      warn(text("{} cannot run the result: {}", engine->name(), line));
  }
  return result;
}

}  // namespace

void bind_pipeline(nb::module_& module) {
  printed_class<Rewrite>(module, "Rewrite")
      .def_ro("pattern", &Rewrite::pattern)
      .def_ro("location", &Rewrite::location)
      .def_prop_ro("reason", [](const Rewrite& self) { return printable(self.reason); });
  const auto optional = [](const char* name) { return nb::arg{name}.none() = nb::none(); };
  module.def("run_pipeline", run_pipeline, "graph"_a, nb::kw_only(), optional("backend"), optional("target"),
             "allow_unsupported"_a = false, optional("layout"), optional("opset"), "skip"_a = nb::tuple{},
             "freeze_defaults"_a = false, optional("log"), optional("free_batch"), optional("io_dtype"),
             optional("io_layout"), "simplify"_a = false, "fuse"_a = false, "fold"_a = false,
             "lower"_a = false, optional("quantize"), optional("ranges"), optional("dtype"),
             "keep"_a = nb::tuple{}, "for_support"_a = false, "for_calibration"_a = false,
             "patterns"_a = nb::tuple{});
  module.def("_weight_digests", [](const Handle<Graph>& graph) { return weight_digests(*graph); });
  module.attr("_ranges_format_version") = ranges_format_version;
}

}  // namespace strata::python
