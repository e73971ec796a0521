#include "strata/passes/accepted_sizes.hpp"

#include <random>

#include "strata/graph/inference.hpp"
#include "support/models.hpp"

namespace strata {
namespace {

/// A layer that needs one thing.
struct Needs {
  static constexpr std::string_view kind = "Needs";
  Condition condition = true;

  void infer(Inference& in) const {
    in.require(condition, "it cannot run");
    in.set_output(0, in.type(0));
  }
  STRATA_FIELDS();
};

/// Layers n0, n1, ... need these conditions of the dims.
Graph needing(const Dims& dims, const std::vector<Condition>& conditions) {
  Graph graph;
  const Value* last = graph.add_input("x", {DataType::float32, dims});
  for (const Condition& condition : conditions)
    last = graph.add(Needs{condition}, {last}, text("n{}", graph.layers().size()));
  graph.add_output(last);
  REQUIRE(graph.infer());
  return graph;
}

std::string words_for(const Graph& graph) {
  Strings lines;
  for (const auto& [condition, location] : accepted_sizes(graph).requirements)
    lines.push_back(text("{}: {}", location.node, condition));
  return join(lines, "; ");
}

bool all_hold(std::span<const Requirement> requirements, const Sizes& sizes) {
  return std::ranges::all_of(requirements,
                             [&](const Requirement& each) { return each.condition.evaluate(sizes).value(); });
}

Condition broadcasts(const Dim& a, const Dim& b) { return equal(a, b) || equal(a, 1) || equal(b, 1); }

/// What a U-Net's skip connection needs at this depth.
Condition halves_evenly(const Dim& size, std::int64_t scale) {
  return equal(floor_div(size, scale), 2 * floor_div(size, 2 * scale));
}

const Dim h = Dim::named("h");
const Dim past = Dim::named("past");
const Dim seq = Dim::named("seq");
const Dim total = Dim::named("total");

TEST_CASE("Requirements are merged and said as a person would", "[accepted_sizes]") {
  const auto [conditions, expected] = GENERATE(table<std::vector<Condition>, std::string>({
      {{at_least(h, 1)}, ""},
      {{halves_evenly(h, 4), halves_evenly(h, 2), halves_evenly(h, 1)}, "n2: h % 8 == 0"},
      {{divides(4, h), divides(6, h), at_least(h, 5)}, "n0: h % 12 == 0"},
      {{at_least(h, 10), at_least(floor_div(h - 10, 5), 2), at_least(floor_div(h, 80), 5)}, "n2: h >= 400"},
      {{broadcasts(min(seq, 512), seq), at_most(seq, 1024)}, "n0: seq <= 512"},
      {{equal(floor_div(h, 16), 14)}, "n0: h >= 224; n0: h <= 239"},
      {{at_least(h, 7), at_most(h, 7)}, "n1: h == 7"},
      {{divides(2, ceil_div(h, 4))}, "n0: h % 8 == 0 or h % 8 >= 5"},
      {{divides(2, floor_div(h, 4)), at_least(h, 3)}, "n0: h % 8 <= 3; n1: h >= 3"},
      {{broadcasts(h, 2 * ceil_div(h, 2))}, "n0: h % 2 == 0 or h == 1"},
      {{not_equal(h, 5), not_equal(2 * h, 10)}, "n0: h != 5"},
      {{broadcasts(total, past + seq), equal(total, past + seq)}, "n1: total == past + seq"},
      {{at_least(total, past + seq), at_most(total, past + seq)}, "n1: total == past + seq"},
      {{at_most(seq, 64), equal(min(past + seq, 64), past + seq)}, "n1: past + seq <= 64"},
      {{at_most(total, 64), equal(total, past + seq), at_most(past + seq, 99)},
       "n0: past + seq <= 64; n1: total == past + seq"},
      {{divides(4, h * seq), divides(8, h)}, "n1: h % 8 == 0"},
      {{equal(h * seq, 12), equal(h, 4)}, "n1: h == 4; n0: seq == 3"},
      {{at_least(h, 9), at_most(h, 3)}, "n0: h >= 9; n1: h <= 3"},
      {{divides(7, h * h + 3)}, "n0: (h * h + 3) % 7 == 0"},
  }));
  CHECK(words_for(needing({h, past, seq, total}, conditions)) == expected);
}

TEST_CASE("A bound that later formulas rely on is still listed", "[accepted_sizes]") {
  const Dim raised = Dim::named("h", {40, limits::input_dim});
  CHECK(words_for(needing({h}, {at_least(h, 40), divides(2, raised)})) == "n1: h % 2 == 0; n0: h >= 40");
}

TEST_CASE("The list says from where it may be incomplete", "[accepted_sizes]") {
  const auto [body, expected] = GENERATE(table<std::string, std::string>({
      {"y = Relu (x)", ""},
      {"a = Relu (x)  b = custom.Mystery (a)  y = Relu (b)", "b"},
      {"a = NonZero (x)  b = Cast <to = 1> (a)  c = Add (b, x)  y = custom.Mystery (c)", "c"},
  }));
  const AcceptedSizes accepted = accepted_sizes(test::parse_body(18, "float[n] x", body));
  CHECK(accepted.requirements.empty());
  CHECK(accepted.incomplete_from.value_or(Location{}).node == expected);
}

TEST_CASE("Past the work budget, requirements are kept as they are", "[accepted_sizes]") {
  std::vector<Condition> conditions;
  for (std::int64_t i = 0; i < 3000; ++i) conditions.push_back(not_equal(mod(h + i * seq, 4001), 7));
  CHECK(accepted_sizes(needing({h, seq}, conditions)).requirements.size() == conditions.size());
}

TEST_CASE("The nearest sizes that work lie on both sides", "[accepted_sizes]") {
  const Graph graph = needing({h, past, seq, total},
                              {divides(8, h), at_least(h, 16), at_most(seq, 512), equal(total, past + seq)});
  const auto [wanted, expected] = GENERATE(table<Sizes, std::vector<Sizes>>({
      {{{"h", 97}}, {{{"h", 96}}, {{"h", 104}}}},
      {{{"h", 96}}, {{{"h", 96}}}},
      {{{"h", 3}, {"seq", 600}}, {{{"h", 16}, {"seq", 512}}}},
      {{{"past", 3}, {"seq", 4}, {"total", 9}}, {{{"past", 3}, {"seq", 4}, {"total", 7}}}},
  }));
  CHECK(nearest_sizes(graph, wanted) == expected);
  CHECK(nearest_sizes(needing({h}, {at_least(h, 9), at_most(h, 3)}), {{"h", 5}}).empty());
}

/// Random formulas, each beside the same arithmetic on plain integers.
class Formulas {
 public:
  using Plain = std::function<std::int64_t(std::int64_t, std::int64_t)>;
  struct Formula {
    Dim dim;
    Plain plain;
  };

  Formulas(unsigned seed, Dims dims) : random_(seed), dims_(std::move(dims)) {}

  std::int64_t below(std::int64_t end) { return static_cast<std::int64_t>(random_()) % end; }

  Formula next(int depth) {
    if (depth == 0) {
      const bool first = below(std::ssize(dims_)) == 0;
      return {first ? dims_.front() : dims_.back(), [=](auto x, auto y) { return first ? x : y; }};
    }
    const Formula a = next(depth - 1);
    const Formula b = below(3) == 0 ? next(depth - 1) : number(below(12));
    const std::int64_t d = 2 + below(5);
    const auto rest = [=](std::int64_t n) { return (n % d + d) % d; };
    const auto with = [&](const Dim& dim, auto op) {
      return Formula{dim, [=](auto x, auto y) -> std::int64_t { return op(a.plain(x, y), b.plain(x, y)); }};
    };
    switch (below(8)) {
      case 0: return with(a.dim + b.dim, std::plus{});
      case 1: return with(a.dim - b.dim, std::minus{});
      case 2: return with(a.dim * b.dim, std::multiplies{});
      case 3: return with(min(a.dim, b.dim), std::ranges::min);
      case 4: return with(max(a.dim, b.dim), std::ranges::max);
      case 5: return with(mod(a.dim, d), [=](auto n, auto) { return rest(n); });
      default: return with(floor_div(a.dim, d), [=](auto n, auto) { return (n - rest(n)) / d; });
    }
  }

 private:
  static Formula number(std::int64_t value) {
    return {value, [=](auto, auto) { return value; }};
  }

  std::mt19937 random_;
  Dims dims_;
};

TEST_CASE("Simplified requirements hold at exactly the same sizes", "[accepted_sizes]") {
  const auto [x_range, y_range] = GENERATE(
      table<Bounds, Bounds>({{{0, 150}, {1, 1}}, {{1, limits::input_dim}, {1, 1}}, {{1, 14}, {0, 9}}}));
  const Dims dims{Dim::named("x", x_range), Dim::named("y", y_range)};
  for (unsigned seed = 0; seed < 300; ++seed) {
    Formulas formulas{seed, y_range.low == y_range.high ? Dims{dims[0]} : dims};
    std::vector<Condition> conditions;
    std::vector<Formulas::Plain> plain;
    for (std::int64_t left = 1 + formulas.below(3); left > 0; --left) {
      const auto a = formulas.next(2);
      const auto b = formulas.next(static_cast<int>(formulas.below(3)));
      const auto c = formulas.next(1);
      const std::int64_t form = formulas.below(4);
      const Condition condition = form == 0   ? equal(a.dim, b.dim)
                                  : form == 1 ? at_least(a.dim, b.dim)
                                  : form == 2 ? not_equal(a.dim, b.dim)
                                              : equal(a.dim, b.dim) || at_most(c.dim, 1);
      if (condition.is_false() || !condition.is_known()) continue;
      conditions.push_back(condition);
      plain.emplace_back([=](auto x, auto y) {
        const std::int64_t gap = a.plain(x, y) - b.plain(x, y);
        return form == 1 ? gap >= 0 : form == 2 ? gap != 0 : gap == 0 || (form == 3 && c.plain(x, y) <= 1);
      });
    }
    const Graph graph = needing(dims, conditions);
    const AcceptedSizes accepted = accepted_sizes(graph);
    Strings wrong;
    for (std::int64_t x = x_range.low; x <= std::min<std::int64_t>(x_range.high, 5000);
         x += x < 150 ? 1 : 97) {
      for (std::int64_t y = y_range.low; y <= y_range.high; ++y) {
        const bool runs = std::ranges::all_of(plain, [&](const auto& holds) { return holds(x, y) != 0; });
        if (runs != all_hold(accepted.requirements, {{"x", x}, {"y", y}}))
          wrong.push_back(text("{}, {}", x, y));
      }
    }
    CAPTURE(seed, join(conditions, "; "), words_for(graph));
    REQUIRE(wrong.empty());
  }
}

}  // namespace
}  // namespace strata
