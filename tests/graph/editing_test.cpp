#include <catch2/matchers/catch_matchers_string.hpp>

#include "strata/layers/elementwise.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// x -> a -> y
struct Chain {
  Graph graph;
  const Value* x = graph.add_input("x", {DataType::float32, {Dim::named("n"), 3}});
  const Value* a = graph.add(Transpose{}, {x}, "a");
  const Value* y = graph.add(Unary{UnaryOp::relu}, {a}, "y");

  Chain() { graph.add_output(y); }
  std::string faults() { return join(graph.validate(), "\n"); }
};

TEST_CASE_METHOD(Chain, "Inference fills the types of layers that were added by hand", "[editing]") {
  CHECK(y->type().kind() == TypeKind::unknown);
  CHECK(faults().empty());
  CHECK(type_of(graph) == "float[3, n]");
  CHECK(names_of(a->consumers()) == "y");
}

TEST_CASE_METHOD(Chain, "A layer waits with its dtype until its input's shape is known", "[editing]") {
  graph.set_input_type(x, {DataType::float16, {}});
  CHECK(faults().empty());
  CHECK(type_of(graph) == "float16[...]");
  CHECK(y->deferred().has_value());
  graph.set_input_type(x, {DataType::float16, {4, 5}});
  graph.infer();
  CHECK(type_of(graph) == "float16[5, 4]");
  CHECK_FALSE(y->deferred().has_value());
}

TEST_CASE_METHOD(Chain, "Layers can be connected in any order", "[editing]") {
  const Layer* late = graph.add_layer(Stack{}, {}, {"late"});
  graph.connect(y->producer(), 0, late->output());
  graph.connect(late, 1, a);
  CHECK_THAT(faults(), ContainsSubstring("late (Stack): input 0 is not connected"));
  graph.connect(late, 0, a);
  CHECK(faults().empty());
  CHECK(names_of(graph.layers()) == "a late y");
  CHECK(names_of(a->consumers()) == "late late");
  CHECK(type_of(graph) == "float[2, 3, n]");
}

TEST_CASE_METHOD(Chain, "A cycle is an error until it is undone", "[editing]") {
  graph.connect(a->producer(), 0, y);
  CHECK_THAT(faults(), ContainsSubstring("error[cycle]"));
  graph.connect(a->producer(), 0, x);
  CHECK(faults().empty());
}

TEST_CASE_METHOD(Chain, "A layer can be replaced, inserted or erased", "[editing]") {
  SECTION("replaced") {
    graph.replace(a->producer(), Flatten{0});
    graph.infer();
    CHECK(type_of(graph) == "float[1, 3 * n]");
  }
  SECTION("inserted") {
    graph.replace_uses(a, graph.add(Cast{DataType::float64}, {a}, "wide"));
    graph.infer();
    CHECK(names_of(graph.layers()) == "a wide y");
    CHECK(type_of(graph) == "double[3, n]");
  }
  SECTION("erased") {
    CHECK_THROWS_WITH(graph.erase({a->producer()}), "'a' is still read");
    CHECK_THROWS_WITH(graph.erase({y->producer()}), "'y' is an output of the graph");
    graph.replace_uses(a, x);
    graph.erase({a->producer()});
    graph.infer();
    CHECK(graph.find("a") == nullptr);
    CHECK(names_of(x->consumers()) == "y");
    CHECK(type_of(graph) == "float[n, 3]");
  }
}

TEST_CASE_METHOD(Chain, "Validation checks dtypes, names and the types set on output slots", "[editing]") {
  SECTION("dtypes") {
    graph.add(Stack{}, {x, graph.add_input("i", {DataType::int32, x->shape()})}, "z");
    CHECK_THAT(faults(), ContainsSubstring("error[dtype-mismatch] z (Stack)"));
  }
  SECTION("names") {
    graph.rename(a, "x");
    CHECK_THAT(faults(), ContainsSubstring("two values are named 'x'"));
  }
  SECTION("types") {
    graph.declare(y, {DataType::float32, {3, Dim{}}});
    CHECK(faults().empty());
    graph.declare(y, {DataType::float32, {4, Dim{}}});
    CHECK_THAT(faults(), ContainsSubstring("'y' is declared as float[4, ?], but is float[3, n]"));
  }
}

TEST_CASE_METHOD(Chain, "A copy and a clone outlive their source, and change alone", "[editing]") {
  graph.infer();
  Graph copy = graph;
  Graph other;
  const Value* input = other.add_input("in", {DataType::int8, {1, 2}});
  CHECK_THROWS_AS(other.clone(a->producer(), {x}), std::invalid_argument);
  const Layer* clone = other.clone(a->producer(), {input});
  CHECK(to_string(*clone->output()) == "'a' float[3, n]");

  copy.replace(copy.value("a").producer(), Identity{});
  CHECK(layers_of(graph) == "Transpose Unary(op=relu)");
  graph = Graph{};
  copy.infer();
  other.infer();
  CHECK(type_of(copy) == "float[n, 3]");
  CHECK(type_of(other, "a") == "int8[2, 1]");
}

TEST_CASE_METHOD(Chain, "An edit refuses the parts of another graph, and changes nothing", "[editing]") {
  Chain other;
  CHECK_THROWS_AS(graph.add(Identity{}, {other.x}, "z"), std::invalid_argument);
  CHECK_THROWS_AS(graph.connect(y->producer(), 0, other.a), std::invalid_argument);
  CHECK_THROWS_AS(graph.replace_uses(a, other.a), std::invalid_argument);
  CHECK_THROWS_AS(graph.erase({other.y->producer()}), std::invalid_argument);
  CHECK_THROWS_AS(graph.set_input_type(a, {}), std::invalid_argument);
  CHECK(faults().empty());
  CHECK(names_of(graph.values()) == "x a y");
}

TEST_CASE("A replaced layer is no longer held to the dtypes of its operator", "[editing]") {
  Graph graph = parse_body(21, "bool[2] x", "y = Add (x, x)");
  REQUIRE_FALSE(graph.ok());
  graph.replace(graph.layers().front(), Binary{BinaryOp::logical_and});
  CHECK(graph.infer());
  CHECK(graph.layers().front()->op_type().empty());
}

}  // namespace
}  // namespace strata::test
