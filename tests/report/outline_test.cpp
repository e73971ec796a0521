#include <algorithm>
#include <sstream>

#include "strata/report/dot.hpp"
#include "strata/report/dump.hpp"
#include "support/models.hpp"

namespace strata::test {
namespace {

/// `block` once for each number from 1, with `@` as the number and `$` as the one before.
std::string repeated(const std::string& block, int copies) {
  std::string body;
  for (int copy = 1; copy <= copies; ++copy) {
    for (const char c : block)
      body += c == '@' || c == '$' ? text("{}", c == '@' ? copy : copy - 1) : std::string{c};
    body += '\n';
  }
  return body;
}

const std::string residual = "a@ = Relu (x$) b@ = Exp (a@) c@ = Neg (b@) d@ = Abs (c@) x@ = Add (x$, d@)";

Graph model_of(const std::string& body, int last) {
  Graph graph = parse_body(17, "float[n, 4] x0", text("{} y = Tanh (x{})", body, last));
  REQUIRE(diagnostics_of(graph).empty());
  return graph;
}

std::string outline_of(const Graph& graph, const TextOptions& options = {}) {
  std::ostringstream out;
  write_outline(out, graph, options);
  return out.str();
}

/// The first column of the layers that are at most `depth` deep.
std::string boxes_of(const Graph& graph, std::size_t depth) {
  const std::string outline = outline_of(graph);
  std::istringstream lines{outline.substr(outline.find('\n', outline.find("\nlayers") + 1) + 1)};
  Strings boxes;
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    const std::size_t indent = line.find_first_not_of(' ');
    if (indent <= 2 * depth) boxes.push_back(line.substr(2, line.find("  ", indent) - 2));
  }
  return join(boxes, "\n");
}

}  // namespace

TEST_CASE("Repeated blocks are found from the graph alone", "[outline]") {
  const auto [about, body, last, expected] = GENERATE(table<std::string, std::string, int, std::string>({
      {"blocks", repeated(residual, 3), 3, "3 × block1.0 … block1.2 (5 layers each)\nUnary.tanh y"},
      {"one layer", repeated("x@ = Relu (x$)", 20), 20, "20 × Unary.relu x1 … x20\nUnary.tanh y"},
      {"too little to fold", repeated("x@ = Relu (x$)", 2), 2, "Unary.relu x1\nUnary.relu x2\nUnary.tanh y"},
      {"more than one group can show", repeated(residual, 401), 401,
       "401 × block1.0 … block1.400 (5 layers each)\nUnary.tanh y"},
      {"the cut is where the fewest values cross",
       repeated(residual, 2) + "e = Relu (x2) f = Exp (e) x3 = Sub (x2, f)", 3,
       "2 × block1.0 … block1.1 (5 layers each)\nUnary.relu e\nUnary.exp f\nBinary.sub x3\nUnary.tanh y"},
      {"blocks that grow",
       repeated("a@ = Relu (x$) b@ = Exp (a@) c@ = Neg (b@) d@ = Abs (c@) x@ = Concat <axis = 1> (x$, d@)",
                3),
       3, "3 × block1.0 … block1.2 (5 layers each) (sizes differ; the first)\nUnary.tanh y"},
      {"shape arithmetic does not count",
       repeated("s@ = Shape (x$) a@ = Reshape (x$, s@) b@ = Exp (a@) c@ = Neg (b@) d@ = Abs (c@) x@ = Add "
                "(x$, d@)",
                2),
       2, "2 × block1.0 … block1.1 (5 layers each)\nUnary.tanh y"},
  }));
  CAPTURE(about);
  CHECK(boxes_of(model_of(body, last), 1) == expected);
}

TEST_CASE("The same operations, wired otherwise, are no repeat", "[outline]") {
  const std::string other = "a2 = Relu (x1) b2 = Exp (a2) c2 = Neg (b2) d2 = Abs (c2) x2 = Add (b2, d2)";
  CHECK(outline_of(model_of(repeated(residual, 1) + other, 2)).find("×") == std::string::npos);
}

TEST_CASE("Blocks are found when the file interleaves them", "[outline]") {
  // The side branches of all blocks come first, and no two in the same order.
  std::string body;
  for (int step = 0; step < 4; ++step) {
    for (int i = 0; i < 7; ++i)
      body += text("e{}_{} = {} ({})\n", step, 1 + i * (step + 1) % 7, step % 2 ? "Sin" : "Cos",
                   step == 0 ? "x0" : text("e{}_{}", step - 1, 1 + i * (step + 1) % 7));
  }
  for (int i = 1; i <= 7; ++i)
    body += text("a{} = Mul (x{}, e3_{}) ", i, i - 1, i) + text("x{} = Neg (a{})\n", i, i);
  CHECK(boxes_of(model_of(body, 7), 1) == "7 × block1.0 … block1.6 (6 layers each)\nUnary.tanh y");
}

TEST_CASE("Scopes come from names, and a layer without one joins its neighbours", "[outline]") {
  const std::string block =
      R"(["/net/layer.@/act/Relu"] a@ = Relu (x$)  b@ = Exp (a@)  ["/net/layer.@/act/Neg"] c@ = Neg (b@)
                               ["/net/layer.@/out/Abs"] d@ = Abs (c@)  ["/net/layer.@/Add"] x@ = Add (x$, d@))";
  CHECK(boxes_of(model_of(repeated(block, 3), 3), 4) ==
        "3 × net/layer.1 … layer.3 (5 layers each)\n"
        "  act/ (3 layers)\n"
        "    Unary.relu Relu\n"
        "    Unary.exp b1\n"
        "    Unary.neg Neg\n"
        "  Unary.abs out/Abs\n"
        "  Binary.add Add\n"
        "Unary.tanh y");
}

TEST_CASE("No scopes feed each other in a circle", "[outline]") {
  const auto scope = [](std::string_view name, std::string_view from, std::string_view to) {
    return text(R"(["/{}/{}a"] {}a = Relu ({})  ["/{}/{}b"] {}b = Exp ({}a)  ["/{}/{}"] )", name, to, to,
                from, name, to, to, to, name, to);
  };
  const std::string start = scope("u", "x0", "p") + "p = Neg (pb)\n";
  const std::string end = scope("u", "q", "x1") + "x1 = Add (x1b, p)\n";
  SECTION("One that another interrupts is cut") {
    CHECK(boxes_of(model_of(start + scope("v", "p", "q") + "q = Abs (qb)\n" + end, 1), 1) ==
          "u/ (3 layers)\nv/ (3 layers)\nu/ (3 layers)\nUnary.tanh y");
  }
  SECTION("One that only waits for another comes after it") {
    CHECK(boxes_of(model_of(start + scope("v", "x0", "q") + "q = Abs (qb)\n" + end, 1), 1) ==
          "v/ (3 layers)\nu/ (6 layers)\nUnary.tanh y");
  }
}

TEST_CASE("An outline gives a block's MACs once, and the model's in all", "[outline]") {
  const std::string block = "a@ = MatMul (x$, w) b@ = Exp (a@) c@ = Neg (b@) d@ = Abs (c@) x@ = Add (x$, d@)";
  const std::string outline = outline_of(
      model_of("s = Constant <value_ints = [4, 4]> () w = ConstantOfShape (s) " + repeated(block, 3), 3));
  CHECK(outline.find("float[n, 4]  16 * n each\n") != std::string::npos);
  CHECK(outline.ends_with("  layers  16, and 1 that compute constants and shapes\n  MACs    48 * n\n"));
}

TEST_CASE("A long graph without repeats is cut into parts that fit the screen", "[outline]") {
  const Strings operators{"Relu", "Exp", "Neg", "Abs", "Sin", "Cos", "Erf"};
  std::string body;
  for (std::size_t i = 1, state = 1; i <= 2000; ++i) {
    state = state * 48271 % 2147483647;
    body += text("x{} = {} (x{})\n", i, operators[state % operators.size()], i - 1);
  }
  const std::string outline = outline_of(model_of(body, 2000));
  CHECK(std::ranges::count(outline, '\n') < 100);
  CHECK(outline.find("part1/") != std::string::npos);
}

TEST_CASE("Text fits a width, and loses nothing", "[outline]") {
  const Graph graph = parse_file("models/cnn.onnx");
  const std::size_t width = GENERATE(20U, 60U);
  const auto write = GENERATE(&write_outline, static_cast<decltype(&write_outline)>(&write_text));
  std::ostringstream narrow;
  std::ostringstream wide;
  write(narrow, graph, {.width = width});
  write(wide, graph, {});
  std::istringstream lines{narrow.str()};
  for (std::string line; std::getline(lines, line);) CHECK(line.size() <= width);
  const auto squeezed = [](std::string all) {
    std::erase_if(all, [](char c) { return c == ' ' || c == '\n'; });
    return all;
  };
  CHECK(squeezed(narrow.str()) == squeezed(wide.str()));
}

TEST_CASE("A folded picture draws the first block, and one box for the others", "[outline]") {
  std::ostringstream out;
  write_dot(out, model_of(repeated(residual, 30), 30), {.outline = true});
  const std::string picture = out.str();
  for (const char* part :
       {"block1.0, the first of 30", "29 more like block1.0", "layer4 -> group0", "group0 -> layer150"})
    CHECK(picture.find(part) != std::string::npos);
  CHECK(picture.find("layer5") == std::string::npos);
}

}  // namespace strata::test
