#include "strata/graph/inference.hpp"
#include "strata/layers/opaque.hpp"
#include "strata/layers/reshaping.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

/// Cuts each row into groups.
struct Group {
  std::int64_t size = 1;
  STRATA_LAYER(Group, size);
};

void Group::infer(Inference& in) const {
  const auto [rows, columns] = in.dims<2>(0);
  in.require(divides(size, columns), "{} has no whole groups of {}", in.input(0), size);
  in.set_output(0, in.dtype(0), {rows, floor_div(columns, size), size});
}

ParseOptions with_group(const std::string& domain = "custom", const std::string& name = "Group") {
  ParseOptions options;
  options.operators[{domain, name}] = [](Node& node) { return Group{node.get<std::int64_t>("size")}; };
  return options;
}

const std::string grouping = "g = custom.Group <size = 4> (x) y = Relu (g)";

}  // namespace

TEST_CASE("A registered operator becomes the user's layer", "[custom]") {
  const Graph graph = parse_body(18, "float[n, c] x", grouping, with_group());
  CHECK(diagnostics_of(graph).empty());
  CHECK(type_of(graph) == "float[n, c // 4, 4]");
  CHECK(graph.value("g").producer()->descriptor() == Descriptor{Group{4}});
  REQUIRE(graph.requirements().size() == 1);
  CHECK(to_string(graph.requirements()[0].condition) == "c % 4 == 0");
}

TEST_CASE("Faults of a user's builder and rule name the node", "[custom]") {
  CHECK(type_of(parse_body(18, "float[n, 6] x", grouping, with_group())) ==
        "error[shape-mismatch] g (Group): 'x' float[n, 6] has no whole groups of 4");
  CHECK(type_of(parse_body(18, "float[n, 8] x", "y = custom.Group (x)", with_group())) ==
        "error[bad-attribute] y (Group): it needs the attribute size");
}

TEST_CASE("A registration holds for one domain and one parse", "[custom]") {
  const auto kind = [](const ParseOptions& options) {
    return std::string{parse_body(18, "float[n, 8] x", grouping, options).value("g").producer()->kind()};
  };
  CHECK(kind(with_group()) == "Group");
  CHECK(kind({}) == "Opaque");
  CHECK(kind(with_group("other")) == "Opaque");
}

TEST_CASE("A user's builder may replace a built-in one, or use a built-in layer", "[custom]") {
  ParseOptions options = with_group("com.microsoft", "Gelu");
  options.operators[{"custom", "AddAxes"}] = [](Node& node) {
    node.set_input_from(1, "at");
    return ExpandDims{};
  };
  CHECK(type_of(parse_body(18, "float[n, 8] x", "y = com.microsoft.Gelu <size = 2> (x)", options)) ==
        "float[n, 4, 2]");
  CHECK(type_of(parse_body(18, "float[n] x", "y = custom.AddAxes <at = [0, -1]> (x)", options)) ==
        "float[1, n, 1]");
}

TEST_CASE("An unregistered operator is opaque, and all that does not need it is inferred", "[custom]") {
  const Graph graph = parse_body(18, "float[n, 3] x", R"(o = custom.Mystery <level = 3> (x) after = Relu (o)
      beside = Transpose (x) s = Shape (x) f = Cast <to = 1> (o) y = Reshape (f, s))");
  REQUIRE(graph.diagnostics().size() == 1);
  CHECK(graph.diagnostics()[0].severity == Severity::note);
  CHECK(graph.diagnostics()[0].code == Code::opaque_operator);
  const auto* opaque = graph.value("o").producer()->as<Opaque>();
  REQUIRE(opaque != nullptr);
  CHECK(opaque->domain == "custom");
  CHECK(opaque->op_type == "Mystery");
  CHECK(opaque->attributes == Fields{{"level", std::int64_t{3}}});
  CHECK(graph.value("after").deferred() == Cause::unknown_operator);
  CHECK(type_of(graph, "beside") == "float[3, n]");
  CHECK(type_of(graph) == "float[n, 3]");
}

TEST_CASE("A declared type carries inference past an opaque layer", "[custom]") {
  const std::string model =
      "model (float[n, 3] x) => (y) <float[n, 7] o> {o = custom.Mystery (x) y = Transpose (o)}";
  const Graph graph = parse_graph(18, model);
  CHECK(type_of(graph) == "float[7, n]");
  CHECK(graph.value("o").uses_declared());
  CHECK_FALSE(parse_graph(18, model, {.ignore_declared = true}).value("y").shape().has_rank());
}

TEST_CASE("An unknown operator of the standard domain is an error", "[custom]") {
  CHECK(type_of(parse_body(18, "float[n] x", "y = Mystery (x)"))
            .starts_with("error[unknown-operator] y (Mystery)"));
}

}  // namespace strata::test
