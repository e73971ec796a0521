#include <algorithm>
#include <numeric>

#include "cpu_backend/cpu_backend.hpp"
#include "cpu_backend/grid.hpp"
#include "cpu_backend/run.hpp"
#include "strata/layers/blocks.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/passes/fold.hpp"
#include "support/layer_lists.hpp"
#include "support/models.hpp"
#include "support/reference_backend.hpp"

namespace strata::test {
namespace {

std::vector<Tensor> inputs_for(const Graph& graph) {
  const Sizes sizes{{"n", 2}, {"c", 3}, {"h", 4}, {"w", 6}, {"odd", 5}, {"m", 8}};
  std::vector<Tensor> inputs;
  for (const Value* input : graph.inputs())
    inputs.push_back(counting(cpu::evaluate(input->shape().dims(), sizes), inputs.empty() ? 1 : 1000));
  return inputs;
}

bool computes_the_same(const Graph& chain, const Graph& folded) {
  const auto inputs = inputs_for(chain);
  return cpu::run(folded, cpu::CpuBackend{}, inputs) == cpu::run(chain, reference_backend(), inputs);
}

const std::string swap_back = " y = Transpose <perm = [1, 0, 2, 3]> (d)";
const std::string swapped_blocks =
    " t = Transpose <perm = [1, 0, 2, 3]> (p)  d = SpaceToDepth <blocksize = 2> (t)" + swap_back;
const std::string viewed_blocks = " s = Shape (p)" + ints("k", {1, 1, 2, 2}) + " q = Div (s, k)" +
                                  ints("two", {2}) + " e = Concat <axis = 0> (q, two)" +
                                  ints("i", {0, 1, 2, 4, 3, 4}) +
                                  " g = Gather (e, i)  v = Reshape (p, g)"
                                  " t = Transpose <perm = [3, 5, 0, 1, 2, 4]> (v)" +
                                  ints("f", {4, 1, 1, 1}) + " o = Mul (q, f)  y = Reshape (t, o)";

TEST_CASE("A recognized layer computes what its chain did", "[fold]") {
  const auto [inputs, body, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"float[n, 3] a, float[n, 3] b",
       ints("i", {1}) + ints("j", {-2}) +
           "p = Unsqueeze (a, i)  q = Unsqueeze (b, j)  r = Identity (q)"
           " y = Concat <axis = -2> (p, r, p)",
       "Stack(axis=-2)"},
      {"float[2, 3] a, float[2, 3] b",
       ints("s", {2, 3, 1}) + "p = Reshape (a, s)  q = Reshape (b, s)  y = Concat <axis = 2> (q, p)",
       "Stack(axis=2)"},
      {"float[n, c, h, w] p", swapped_blocks, "SpaceToBatchNd(block_shape=[2, 2])"},
      {"float[n, c, odd, w] x", ints("a", {0, 0, 1, 2, 0, 0, 0, 0}) + "p = Pad (x, a)" + swapped_blocks,
       "SpaceToBatchNd(block_shape=[2, 2])"},
      {"float[n, odd, w, c] x",
       ints("a", {0, 0, 0, 1, 0, 0, 1, 1}) +
           "t = Transpose <perm = [3, 0, 1, 2]> (x)  p = Pad (t, a)"
           " d = SpaceToDepth <blocksize = 2> (p)  y = Transpose <perm = [1, 2, 3, 0]> (d)",
       "SpaceToBatchNd(block_shape=[2, 2], layout=channels_last)"},
      {"float[2, 3, 4, w] p", viewed_blocks, "SpaceToBatchNd(block_shape=[2, 2])"},
      {"float[2, 7, 3] x",
       ints("a", {1, 1}) + ints("i", {-2}) + ints("s", {2, 3, 3, 3}) + ints("o", {6, 3, 3}) +
           R"(p = Pad (x, a, "", i)  v = Reshape (p, s)  t = Transpose <perm = [2, 0, 1, 3]> (v)  y = Reshape (t, o))",
       "SpaceToBatchNd(block_shape=[3], layout=channels_last)"},
      {"float[1, 2, 4, 3, 6] x",
       ints("s", {2, 2, 2, 3, 2, 3}) + ints("o", {6, 2, 2, 3, 2}) +
           "v = Reshape (x, s)  t = Transpose <perm = [2, 5, 0, 1, 3, 4]> (v)  y = Reshape (t, o)",
       "SpaceToBatchNd(block_shape=[2, 1, 3])"},
      {"float[m, c, h, w] x",
       "t = Transpose <perm = [1, 0, 2, 3]> (x)  d = DepthToSpace <blocksize = 2> (t)" + swap_back,
       "BatchToSpaceNd(block_shape=[2, 2])"},
      // With an axis that may be empty, the crops would be no fixed numbers.
      {"float[m, 4, 6, c] x",
       "t = Transpose <perm = [3, 0, 1, 2]> (x)  d = DepthToSpace <blocksize = 2> (t)" + ints("one", {1}) +
           ints("last", {-1}) + ints("two", {2}) +
           " k = Slice (d, one, last, two)"
           " u = Transpose <perm = [1, 2, 3, 0]> (k)" +
           ints("back", {-2}) + ints("end", {1000}) + " y = Slice (u, back, end, two)",
       "BatchToSpaceNd(block_shape=[2, 2], layout=channels_last)"},
      {"float[m, 3, 2, 2] x",
       ints("s", {2, 2, -1, 3, 2, 2}) + ints("o", {-1, 3, 4, 4}) +
           "v = Reshape (x, s)  t = Transpose <perm = [2, 3, 4, 0, 5, 1]> (v)  y = Reshape (t, o)",
       "BatchToSpaceNd(block_shape=[2, 2])"},
  }));
  CAPTURE(inputs, body);
  const Graph chain = parse_body(21, inputs, body);
  REQUIRE(diagnostics_of(chain).empty());
  const Graph folded = fold(chain);
  REQUIRE(layers_of(folded) == expected);
  CHECK(computes_the_same(chain, folded));
}

TEST_CASE("What only looks like a layer is left alone", "[fold]") {
  const std::string blocks = "SpaceToBatchNd(block_shape=[2, 2])";
  const std::string pads = ints("a", {0, 0, 1, 1, 0, 0, 1, 1});
  const auto [inputs, body, expected] = GENERATE_REF(table<std::string, std::string, std::string>({
      {"float[2, 3] a, float[2, 3] b",
       ints("i", {0}) + "p = Unsqueeze (a, i)  q = Unsqueeze (b, i)  y = Concat <axis = 1> (p, q)",
       "ExpandDims ExpandDims Concat(axis=1)"},
      {"float[3] a, float[2, 3] b", ints("i", {0}) + "p = Unsqueeze (a, i)  y = Concat <axis = 0> (p, b)",
       "ExpandDims Concat"},
      // With an empty batch, the chain takes an odd width too.
      {"float[n, 3, 4, w] p", viewed_blocks, "Reshape Transpose(permutation=[3, 5, 0, 1, 2, 4]) Reshape"},
      {"float[n, c, h, w] x", pads + R"(p = Pad <mode = "edge"> (x, a))" + swapped_blocks,
       "Pad(mode=edge) " + blocks},
      {"float[n, c, h, w] x",
       pads + "z = Constant <value_float = 1.0> ()  p = Pad (x, a, z)" + swapped_blocks, "Pad " + blocks},
      {"float[n, c, h, w] x", ints("a", {0, 1, 0, 0, 0, 0, 0, 0}) + "p = Pad (x, a)" + swapped_blocks,
       "Pad " + blocks},
      {"float[n, c, 6, w] x", ints("a", {0, 0, -2, 0, 0, 0, 0, 0}) + "p = Pad (x, a)" + swapped_blocks,
       "Pad " + blocks},
      {"float[8, c, h, w] x",
       R"(t = Transpose <perm = [1, 0, 2, 3]> (x)  d = DepthToSpace <blocksize = 2, mode = "CRD"> (t))" +
           swap_back,
       "Transpose(permutation=[1, 0, 2, 3]) DepthToSpace(block=2, order=crd) Transpose(permutation=[1, 0, 2, "
       "3])"},
      {"float[8, c, h, w] x",
       "t = Transpose <perm = [1, 0, 2, 3]> (x)  d = DepthToSpace <blocksize = 2> (t)  u = Transpose <perm = "
       "[1, 0, 2, 3]> (d)" +
           ints("zero", {0}) + ints("end", {1000}) + ints("two", {2}) + "y = Slice (u, zero, end, two, two)",
       "BatchToSpaceNd(block_shape=[2, 2]) Slice"},
  }));
  CAPTURE(inputs, body);
  CHECK(layers_of(fold(parse_body(21, inputs, body))) == expected);
}

TEST_CASE("Of all permutations between two reshapes, just those that move blocks are recognized", "[fold]") {
  const auto [from, view, to, count] = GENERATE(table<Ints, Ints, Ints, int>({
      {{2, 2, 4, 4}, {2, 2, 2, 2, 2, 2}, {8, 2, 2, 2}, 1},
      {{8, 2, 2, 2}, {2, 2, 2, 2, 2, 2}, {2, 4, 4, 2}, 1},
      {{1, 4, 6, 1}, {2, 2, 2, 3}, {6, 2, 2, 1}, 1},
      {{2, 2, 4}, {2, 2, 2, 2}, {4, 2, 2}, 1},
  }));
  Ints permutation(view.size());
  std::iota(permutation.begin(), permutation.end(), 0);
  int recognized = 0;
  do {
    Graph chain;
    const Value* x = chain.add_input("x", {DataType::float32, Dims(from.begin(), from.end())});
    const Value* v = chain.add(Reshape{}, {x, chain.add_constant("view", Tensor::list(view))}, "v");
    const Value* t = chain.add(Transpose{permutation}, {v}, "t");
    chain.add_output(chain.add(Reshape{}, {t, chain.add_constant("to", Tensor::list(to))}, "y"));
    chain.infer();
    const Graph folded = fold(chain);
    if (folded.layers().size() > 1) continue;
    ++recognized;
    CAPTURE(from, permutation);
    CHECK(computes_the_same(chain, folded));
  } while (std::ranges::next_permutation(permutation).found);
  CHECK(recognized == count);
}

TEST_CASE("The items of a known sequence are joined directly", "[fold]") {
  const std::string join = " y = ConcatFromSequence <axis = -1, new_axis = 1> (s)";
  const auto [body, layers, operands] = GENERATE_REF(table<std::string, std::string, std::string>({
      {"s = SequenceConstruct (a, b)" + join, "Stack(axis=-1)", "a b"},
      {"s = SequenceConstruct (a, b)  y = ConcatFromSequence <axis = 0> (s)", "Concat", "a b"},
      {"e = SequenceEmpty ()  f = SequenceInsert (e, a)  z = Constant <value_int = -1> ()"
       " g = SequenceInsert (f, b, z)  k = SequenceInsert (g, b)  l = SequenceInsert (k, a)  s = "
       "SequenceErase (l)" +
           join,
       "Stack(axis=-1)", "b a b"},
      {"e = SequenceConstruct (a)  s = SequenceInsert (e, b, i)" + join,
       "MakeSequence SequenceInsert ConcatFromSequence(axis=-1, new_axis=true)", "s"},
  }));
  CAPTURE(body);
  const Graph folded = fold(parse_body(21, "float[n] a, float[n] b, int64 i", body));
  CHECK(layers_of(folded) == layers);
  CHECK(names_of(folded.layers().back()->inputs()) == operands);
}

}  // namespace
}  // namespace strata::test
