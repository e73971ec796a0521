#include "strata/passes/pipeline.hpp"

#include <utility>

#include "strata/layers/elementwise.hpp"
#include "strata/passes/backend_description.hpp"
#include "strata/passes/partition.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

std::vector<PassRecord> records_of(const Graph& graph, PipelineOptions options) {
  std::vector<PassRecord> records;
  options.on_pass = [&](const PassRecord& record) { records.push_back(record); };
  std::ignore = run(graph, options);
  return records;
}

TEST_CASE("Options give the passes in one order, and legalizing is last", "[pipeline]") {
  const auto [options, expected] = GENERATE(table<PipelineOptions, std::string>({
      {PipelineOptions{}, ""},
      {PipelineOptions{.simplify = true}, "simplify legalize"},
      {PipelineOptions{.freeze_defaults = true, .free_batch = "n", .simplify = true, .lower = true},
       "freeze-defaults free-batch simplify lower legalize"},
      {PipelineOptions{.layout = Layout::channels_last, .fuse = true, .fold = true},
       "fuse layout epilogues fold legalize"},
  }));
  Strings names;
  for (const PassRecord& record : records_of(parse_body(18, "float[1, 2] x", "y = Abs (x)"), options))
    names.push_back(record.name);
  CHECK(join(names, " ") == expected);
}

TEST_CASE("A pass tells its layers before and after, and whether it settled", "[pipeline]") {
  const Graph graph = parse_body(18, "float[n] x", "a = Identity (x)  b = Neg (a)  y = Abs (b)");
  const PassRecord settled = records_of(graph, {.simplify = true}).front();
  CHECK(to_string(settled).starts_with("simplify: 3 -> 2 layers in "));
  CHECK(settled.is_settled);

  // It leaves its own result alone, but only until the next sweep.
  bool is_at_work = false;
  const auto again = [&](Rewriter& r, const Layer& root) {
    if (std::exchange(is_at_work, true)) return no_match;
    const Outcome copy = r.add(root.descriptor(), {r.add(Unary{UnaryOp::sin}, {root.input(0)})});
    is_at_work = false;
    return copy;
  };
  const PassRecord restless = records_of(parse_body(18, "float[n] x", "y = Abs (x)"),
                                         {.patterns = {on<Unary>("again", again)}, .simplify = true})
                                  .front();
  CHECK(to_string(restless).ends_with("; it did not settle"));
}

TEST_CASE("What is skipped is skipped in every pass", "[pipeline]") {
  const Graph graph = parse_graph(18, R"(m (float[1, 1, 4, 4] x) => (y) <float[1, 1, 1, 1] w = {2}> {
      k = Neg (w)  a = Conv (x, k)  b = Conv (x, k)  y = Mul (a, b) })");
  std::vector<Rewrite> log;
  std::ignore = run(
      graph,
      {.layout = Layout::channels_last, .skip = {"equal-layers", "constants"}, .log = &log, .fuse = true});
  REQUIRE_FALSE(log.empty());
  for (const Rewrite& rewrite : log)
    CHECK((rewrite.pattern != "equal-layers" && rewrite.pattern != "constants"));
  CHECK_THROWS_AS(run(graph, {.skip = {"decompose"}, .simplify = true}), std::invalid_argument);
}

TEST_CASE("The scales of a quantized convolution get no batch", "[pipeline]") {
  const std::string body = GENERATE("y = QLinearConv (x, s, z, w, s, z, s, z)", "y = ConvInteger (x, w, z)");
  const Graph graph = parse_body(13, "uint8[1, 2, 3] x, uint8[2, 2, 2] w, float s, uint8 z", body);
  CHECK(to_string(run(graph, {.free_batch = "n"}).outputs().front()->shape()) == "[n, 2, 2]");
}

TEST_CASE("A backend gets no fused step that it did not ask for", "[pipeline]") {
  const Graph graph = parse_body(17, "float[1, 2, 3, 3] x, float[2, 2, 1, 1] w, float[2] b",
                                 R"(y = com.microsoft.FusedConv <activation = "Relu"> (x, w, b, x))");
  const auto backend = parse_backend(R"({"layers": {"Convolution": {}, "Binary": {}, "Unary": {}}})");
  CHECK(partition(graph, *backend).unsupported.size() == 1);
  const Graph legal = prepared_for(*backend, graph, {.fuse = true});
  CHECK(layers_of(legal) == "Convolution Binary Unary(op=relu)");
  CHECK(partition(legal, *backend).unsupported.empty());
}

/// Computes each `Unary` in doubles.
struct InDoubles final : Translation {
  InDoubles() : Translation("doubles") {}

  Outcome translate(Rewriter& r, const Layer& layer, const Values& inputs) override {
    if (!layer.as<Unary>()) return no_match;
    return r.add_copy(layer, {as(r, DataType::float64, inputs[0])});
  }
  const Value* restore(Rewriter& r, const Value& original, const Value* value) override {
    return as(r, original.dtype(), value);
  }
  [[nodiscard]] bool keeps_name(const Value& /*original*/) const override { return false; }

  static const Value* as(Rewriter& r, DataType dtype, const Value* value) {
    return value->dtype() == dtype ? value : r.add(Cast{dtype}, {value});
  }
};

TEST_CASE("A translation changes dtypes, and converts only where two sides disagree", "[pipeline]") {
  const Graph graph = parse_body(18, "float[n] x", "a = Neg (x)  b = Abs (a)  c = Add (b, b)  y = Exp (c)");
  InDoubles translation;
  const Graph result = translate(graph, translation);
  CHECK(layers_of(result) ==
        "Cast(to=double) Unary(op=neg) Unary Cast(to=float) Binary Cast(to=double) Unary(op=exp) "
        "Cast(to=float)");
  CHECK(type_of(result) == "float[n]");
  CHECK(type_of(result, "b") == "float[n]");
}

}  // namespace
}  // namespace strata::test
