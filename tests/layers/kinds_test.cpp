#include "strata/layers/kinds.hpp"

#include <cmath>
#include <set>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "strata/layers/resolved.hpp"
#include "strata/parser/parser.hpp"
#include "strata/passes/cost.hpp"

namespace strata::test {
namespace {

template <class T>
void change(T& field) {
  if constexpr (std::same_as<T, bool>) {
    field = !field;
  } else if constexpr (std::is_enum_v<T>) {
    field = static_cast<T>(field == T{} ? 1 : 0);
  } else if constexpr (std::is_arithmetic_v<T>) {
    field = 2 * field + 3;
  } else if constexpr (std::same_as<T, std::optional<Tensor>>) {
    field = Tensor::scalar(1.0F);
  } else if constexpr (std::same_as<T, Type>) {
    field = Type{DataType::int8, {2}};
  } else if constexpr (requires { field.emplace(); }) {
    field.emplace();
  } else {
    field.resize(field.size() + 1);
  }
}

/// A layer of the kind for each field, with that field changed.
template <class Kind>
std::vector<Descriptor> variants_of(const Kind& plain) {
  std::vector<Descriptor> variants;
  for (std::size_t chosen = 0;; ++chosen) {
    Kind layer = plain;
    std::size_t seen = 0;
    detail::visit_fields(layer, [&](std::string_view, auto& field) {
      if (seen++ == chosen) change(field);
    });
    if (seen <= chosen) return variants;
    variants.emplace_back(std::move(layer));
  }
}

void check_all_differ(const Descriptor& plain, const std::vector<Descriptor>& variants,
                      const std::vector<Descriptor>& again) {
  CAPTURE(plain.kind());
  std::set<std::size_t> hashes{plain.hash()};
  for (std::size_t i = 0; i < variants.size(); ++i) {
    CAPTURE(i);
    CHECK(variants[i] != plain);
    CHECK(variants[i] == again[i]);
    CHECK(variants[i].hash() == again[i].hash());
    CHECK(variants[i].changed_fields().size() == 1);
    CHECK(hashes.insert(variants[i].hash()).second);
  }
}

STRATA_ENUM(Flavor, sweet, sour);

/// Has no traits, and a member that it does not list.
struct Plain {
  Flavor op{};
  std::int64_t axis = -1;
  int scratch = 0;
  STRATA_LAYER(Plain, op, axis);
};

struct Described {
  Flavor flavor{};
  std::int64_t along = -1;
  STRATA_LAYER(Described, flavor, along);
  [[nodiscard]] LayerTraits traits() const { return {.operation = &flavor, .axis = &along}; }
  [[nodiscard]] static Dim macs(const Layer& layer) { return 2 * layer.output()->shape().count(); }
};

/// Inherits traits that do not describe it.
struct Derived : Softmax {
  static constexpr std::string_view kind = "Derived";
  std::int64_t more = 0;
  void list_fields(Fields& fields) const { fields.push_back({"more", more}); }
};

void Plain::infer(Inference& in) const { in.set_output(0, in.type(0)); }
void Described::infer(Inference& in) const { in.set_output(0, in.type(0)); }

static_assert(detail::has_more_members<Plain>(std::make_index_sequence<2>{}));
static_assert(detail::has_more_members<Imputer>(std::make_index_sequence<1>{}));
static_assert(detail::has_more_members<Attention>(std::make_index_sequence<4>{}));
static_assert(!detail::has_more_members<Window>(std::make_index_sequence<6>{}));

TEST_CASE("Every field of every kind counts in equality and in the hash", "[kinds]") {
  detail::BuiltInKinds::for_each(
      [](const auto& plain) { check_all_differ(plain, variants_of(plain), variants_of(plain)); });
}

TEST_CASE("The list of kinds has what each operator becomes", "[kinds]") {
  for (const Operator& each : operators()) {
    std::string_view kind = each.kind;
    if (each.name == "Constant") continue;
    if (kind.starts_with("Quantized")) kind.remove_prefix(std::string_view{"Quantized"}.size());
    CAPTURE(each.name);
    CHECK(std::ranges::count(built_in_kinds(), kind, &Descriptor::kind) == 1);
  }
}

TEST_CASE("Floats compare by their bits", "[kinds]") {
  CHECK(Descriptor{Binarizer{0.0F}} != Descriptor{Binarizer{-0.0F}});
  CHECK(Descriptor{Binarizer{NAN}} == Descriptor{Binarizer{NAN}});
}

TEST_CASE("Tensors in fields compare by their data", "[kinds]") {
  const auto labels = [](std::int64_t last) { return Descriptor{ZipMap{Tensor::list(Ints{1, last})}}; };
  CHECK(labels(2) == labels(2));
  CHECK(labels(2) != labels(3));
}

TEST_CASE("A field that the traits point to can be named and changed", "[kinds]") {
  const Descriptor conv = Quantized<Convolution>{{.groups = 2}, 2};
  const Layout* layout = conv.traits().layout;
  CHECK(conv.name_of(layout) == "layout");
  CHECK(conv.name_of(&conv.traits().window->kernel) == "kernel");
  CHECK(conv.with(layout, Layout::channels_last) ==
        Descriptor{Quantized<Convolution>{{.groups = 2, .layout = Layout::channels_last}, 2}});
  CHECK(*layout == Layout::channels_first);
  const Descriptor other = Convolution{};
  CHECK_THROWS_AS(other.with(layout, Layout::channels_last), std::invalid_argument);
}

TEST_CASE("An enum's field knows its words, also while it is not set", "[kinds]") {
  CHECK(Descriptor{Pad{}}.words("mode") == Strings{"constant", "reflect", "edge", "wrap"});
  CHECK(Descriptor{BiasActivation{}}.words("activation").front() == "abs");
  CHECK(Descriptor{Cast{}}.words("to").front() == "float");
  CHECK(Descriptor{Cast{}}.words("saturate").empty());
}

TEST_CASE("Slots have names and an arity", "[kinds]") {
  const SlotNames conv = Convolution{}.traits().inputs;
  CHECK(conv.least() == 2);
  CHECK(conv.most() == 4);
  CHECK(conv.name(2) == "bias");
  CHECK(conv.name(4).empty());
  CHECK(conv.find("residual") == 3);
  const SlotNames loop = Loop{}.traits().inputs;
  CHECK(loop.least() == 0);
  CHECK_FALSE(loop.most());
  CHECK(loop.name(3).empty());
  CHECK_FALSE(loop.find("captures"));
  CHECK(Concat{}.traits().inputs.name(7) == "others");
}

TEST_CASE("A layer is pure unless chance or the unknown has a part in it", "[kinds]") {
  const auto [body, expected] = GENERATE(table<std::string, bool>({
      {"y = Relu (x)", true},
      {"y = Dropout (x)", true},
      {"t = Constant <value = bool {0}> ()  y = Dropout (x, , t)", true},
      {"t = Constant <value = bool {1}> ()  y = Dropout (x, , t)", false},
      {"y = Dropout (x, , c)", false},
      {"y = RandomUniformLike (x)", false},
      {"y = acme.Mystery (x)", false},
      {"y = If (c) <then_branch = a () => (p) { p = Neg (x) }, else_branch = b () => (q) { q = Abs (x) }>",
       true},
      {"y = If (c) <then_branch = a () => (p) { p = Neg (x) }, else_branch = b () => (q) { q = Bernoulli (x) "
       "}>",
       false},
  }));
  CAPTURE(body);
  const Graph graph =
      parse_text(R"(<ir_version: 10, opset_import: ["" : 21, "acme" : 1]> m (float[2] x, bool c) => (y) {)" +
                 body + "}");
  REQUIRE(graph.ok());
  CHECK(is_pure(*graph.value("y").producer()) == expected);
}

TEST_CASE("A kind of your own has the traits that it states, and no others", "[kinds]") {
  Graph graph;
  const Value* x = graph.add_input("x", {DataType::float32, {3, 4}});
  const Layer& plain = *graph.add(Plain{}, {x}, "p")->producer();
  const Layer& described = *graph.add(Described{}, {x}, "d")->producer();
  const Layer& derived = *graph.add(Derived{}, {x}, "e")->producer();
  REQUIRE(graph.infer());
  CHECK(is_pure(described));
  CHECK(macs(described) == 24);
  CHECK(normalized_axes(described) == Ints{1});
  CHECK(described.descriptor().words("flavor") == Strings{"sweet", "sour"});
  CHECK_FALSE(is_pure(plain));
  CHECK_FALSE(macs(plain).is_known());
  CHECK(normalized_axes(plain) == Ints{1});
  CHECK(plain.descriptor() == Descriptor{Plain{.scratch = 1}});
  CHECK_FALSE(is_pure(derived));
  CHECK(derived.descriptor() != Descriptor{Derived{{}, 1}});
  CHECK_FALSE(derived.as<Softmax>());
}

}  // namespace
}  // namespace strata::test
