#include "strata/passes/memory_plan.hpp"

#include <random>

#include "strata/layers/joining.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/passes/cost.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

std::string offsets_of(const Graph& graph, const MemoryPlan& plan) {
  Strings parts;
  for (const Lifetime& life : lifetimes(graph)) {
    const auto found = plan.offsets.find(life.value);
    parts.push_back(found == plan.offsets.end() ? text("{}=?", life.value->name())
                                                : text("{}={}", life.value->name(), found->second));
  }
  return text("{} in {}", join(parts, " "), plan.arena_bytes);
}

TEST_CASE("An activation lives from its layer to its last reader", "[memory]") {
  const Graph graph = parse_body(18, "float[4] x",
                                 "w = Constant <value_floats = [1.0]> ()  k = Neg (w)  a = Add (x, k)"
                                 "  unused = Abs (a)  b = Exp (a)  y = Mul (a, b)");
  Strings lives;
  for (const auto& [value, first, last] : lifetimes(graph))
    lives.push_back(text("{} {}-{}", value->name(), first, last));
  CHECK(join(lives) == "a 1-4, unused 2-2, b 3-4, y 4-5");
}

TEST_CASE("A plan reuses what is dead, and shares only on request", "[memory]") {
  const std::string chain = "a = Neg (x)  b = Flatten (a)  c = Exp (b)  y = Abs (c)";
  const auto [inputs, body, options, expected] =
      GENERATE_COPY(table<std::string, std::string, PlanOptions, std::string>({
          {"float[2, 5] x", chain, {}, "a=0 b=64 c=0 y=64 in 104"},
          {"float[2, 5] x", chain, {.alignment = 1}, "a=0 b=40 c=0 y=40 in 80"},
          {"float[2, 5] x", chain, {.alias_views = true}, "a=0 b=0 c=64 y=0 in 104"},
          {"float[2, 5] x", chain, {.alias_views = true, .in_place = true}, "a=0 b=0 c=0 y=0 in 40"},
          {"float[n, 5] x", chain, {}, "a=? b=? c=? y=? in 0"},
          {"float[n, 5] x", chain, {.sizes = {{"n", 4}}}, "a=0 b=128 c=0 y=128 in 208"},
          {"float[2, 5] x", "a = Neg (x)  y = NonZero (a)", {}, "a=0 y=? in 40"},
          // A view of it is still to be read, it is broadcast, or its elements are of another width.
          {"float[2, 5] x",
           "a = Neg (x)  b = Flatten (a)  c = Exp (a)  y = Max (b, c)",
           {.alias_views = true, .in_place = true},
           "a=0 b=0 c=64 y=0 in 104"},
          {"float[2, 5] x", "a = ReduceMax (x)  y = Add (a, x)", {.in_place = true}, "a=64 y=0 in 68"},
          {"float[2, 5] x", "a = Neg (x)  y = Cast <to = 10> (a)", {.in_place = true}, "a=0 y=64 in 84"},
      }));
  CAPTURE(body);
  const Graph graph = parse_body(18, inputs, body);
  REQUIRE(graph.ok());
  CHECK(offsets_of(graph, plan_memory(graph, options)) == expected);
}

TEST_CASE("A plan refuses an alignment below 1, and an arena past 64 bits", "[memory]") {
  const Graph huge = parse_body(18, "float[1073741824, 1073741824] x", "a = Neg (x)  y = Abs (a)");
  CHECK_THROWS_AS(plan_memory(huge, {.alignment = 0}), std::invalid_argument);
  CHECK_THROWS_AS(plan_memory(huge), std::overflow_error);
}

TEST_CASE("No two live activations of a random graph overlap", "[memory]") {
  std::mt19937 random{GENERATE(1U, 2U, 3U, 4U, 5U)};
  Graph graph;
  Values values{graph.add_input("x", {DataType::float32, {3}})};
  const auto pick = [&] { return values[random() % values.size()]; };
  for (int i = 0; i < 120; ++i) {
    const std::string name = text("v{}", i);
    values.push_back(random() % 3 == 0 ? graph.add(Reduce{}, {pick()}, name)
                                       : graph.add(Concat{}, {pick(), pick()}, name));
  }
  graph.add_output(values.back());
  REQUIRE(graph.infer());
  const MemoryPlan plan = plan_memory(graph, {.alignment = 4});
  const auto end_of = [&](const Value* value) {
    return plan.offsets.at(value) + *value->type().byte_size().constant();
  };
  const std::vector<Lifetime> lives = lifetimes(graph);
  int overlaps = 0;
  for (const Lifetime& a : lives) {
    CHECK(end_of(a.value) <= plan.arena_bytes);
    for (const Lifetime& b : lives) {
      overlaps += a.first < b.first && b.first <= a.last && plan.offsets.at(a.value) < end_of(b.value) &&
                  plan.offsets.at(b.value) < end_of(a.value);
    }
  }
  CHECK(overlaps == 0);
  CHECK(plan.arena_bytes <= *cost(graph).peak_activation_bytes.value.constant() * 5 / 4);
}

}  // namespace
}  // namespace strata::test
