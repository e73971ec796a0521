#include "support/pipeline.hpp"

#include <cmath>
#include <sstream>

#include "strata/parser/parser.hpp"
#include "strata/passes/memory_plan.hpp"
#include "strata/passes/pipeline.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/report/dump.hpp"
#include "strata/writer/save.hpp"

namespace strata::test {

namespace {

// These are the ways in which the library may refuse a graph. Any other exception is a finding.
void unless_refused(const auto& work) {
  try {
    (void)work();
  } catch (const Fault&) {
    return;
  } catch (const std::invalid_argument&) {
    return;
  } catch (const std::overflow_error&) {
    return;
  }
}

/// Small inputs become constants, so that the kernels run. Their integers are valid as most indices and
/// sizes.
Graph with_constant_inputs(Graph graph) {
  constexpr std::int64_t most_elements = 4096;
  const std::vector<double> integers{1, 0, 1, 2, -1};
  const std::vector<double> floats{1, 0.5, -2.25, 0, 3, 1e30, -HUGE_VAL, NAN};
  for (const Value* input : Values{graph.inputs().begin(), graph.inputs().end()}) {
    if (!input->type().is_tensor() || !input->shape().has_rank() || !is_number(input->dtype())) continue;
    Dims dims;
    for (const Dim& dim : input->shape()) dims.emplace_back(dim.constant().value_or(3));
    const std::int64_t count = Shape{dims}.count().constant().value_or(-1);
    if (count < 0 || count > most_elements) continue;
    // Most kernels refuse what is not finite, so only some inputs have any.
    const std::span choices =
        is_floating(input->dtype()) ? std::span{floats}.first(count % 4 == 1 ? 8 : 5) : std::span{integers};
    std::vector<double> numbers;
    while (std::ssize(numbers) < count) numbers.push_back(choices[numbers.size() % choices.size()]);
    graph.replace_uses(input, graph.add_constant(text("{}/constant", input->name()),
                                                 tensor_of(input->dtype(), dims, numbers)));
  }
  graph.infer();
  return graph;
}

}  // namespace

std::string run_pipeline(std::string_view bytes) {
  const Graph graph = parse_bytes(Bytes::owning(std::string{bytes}));
  std::ostringstream out;
  write_text(out, graph);
  write_outline(out, graph);
  write_json(out, run(graph, {.fold = true, .lower = true}));
  const auto save = [](const Graph& source, const PipelineOptions& options) {
    unless_refused([&] { return to_bytes(run(source, options), {.opset = options.opset}); });
  };
  save(graph, {});
  save(graph, {.opset = 13, .fold = true, .lower = true});
  save(graph, {.opset = 23, .simplify = true});
  save(graph, {.freeze_defaults = true, .free_batch = "batch"});
  if (graph.ok()) save(with_constant_inputs(graph), {.simplify = true});
  unless_refused([&] { return plan_memory(run(graph, {.layout = Layout::channels_last, .fuse = true})); });
  return std::move(out).str();
}

}  // namespace strata::test
