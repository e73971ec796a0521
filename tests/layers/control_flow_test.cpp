#include "support/cases.hpp"
#include "support/models.hpp"

namespace strata::test {

namespace {

/// An `If` on `c` whose branches make `a` and `b`.
std::string branches(const std::string& then, const std::string& otherwise) {
  return " y = If (c) <then_branch = t () => (a) {" + then + "}, else_branch = e () => (b) {" + otherwise +
         "}>";
}

/// A `Loop` over `inputs` that carries `v` to `next` and collects `each`. Its body may set `again`.
std::string loop(const std::string& inputs, const std::string& body,
                 const std::string& again = "again = Identity (go)") {
  return " y, y2 = Loop (" + inputs + ") <body = g (int64 i, bool go, v) => (again, next, each) {" + again +
         " " + body + "}>";
}

}  // namespace

TEST_CASE("If gives what both branches agree on, or the one that is taken", "[control_flow]") {
  const std::string x = "float[n, 3] x, bool c";
  const std::string same = "a = Relu (x)";
  const std::string wider = "b = Concat <axis = 1> (x, x)";
  check_types({
      {16, x, branches(same, "b = Neg (x)"), "float[n, 3]"},
      {11, x, branches(same, wider), "float[n, ?]"},
      {16, x, branches(same, "b = ReduceMax <keepdims = 0> (x)"), "float[...]"},
      {16, "float[n, 3] x", "<bool c = {0}>" + branches(same, wider), "float[n, 6]"},
      {16, "float[n, 3] x", "<int64 k = {2}> s = Size (x) c = Greater (s, k)" + branches(same, wider),
       "float[n, 3]"},
      {16, x, branches("a = SequenceConstruct (x)", "b = SequenceEmpty ()"), "sequence(float[n, 3])"},
      {16, x,
       branches(
           "a = If (c) <then_branch = t2 () => (p) {p = Relu (x)}, else_branch = e2 () => (q) {q = Neg (x)}>",
           "b = Abs (x)"),
       "float[n, 3]"},
      {16, x, branches("a = NonZero (x)", "b = NonZero (x)"), "int64[2, ?]"},
  });
  check_faults({
      {16, x, branches(same, "b = Shape (x)"), "dtype-mismatch: one value would be both"},
      {16, x, branches(same, "b = Relu (nowhere)"), "undefined-value: nowhere"},
      {16, "float[n, 3] x, bool[2] c", branches(same, wider), "shape-mismatch: must have one element"},
      {16, x,
       "y, y2 = If (c) <then_branch = t () => (a) {a = Relu (x)}, else_branch = e () => (b) {b = Neg (x)}>",
       "bad-subgraph: has 1 outputs, but must have 2"},
  });
}

TEST_CASE("A fault or need in a branch counts only if the branch runs", "[control_flow]") {
  const std::string x = "float[n, 3] x, float[4, 5] w";
  const std::string choice = branches("a = MatMul (x, w)", "b = Relu (x)");
  check_types({
      {16, x + ", bool c", choice, "float[n, 3]"},
      {16, x, "<bool c = {0}>" + choice, "float[n, 3]"},
  });
  check_faults({{16, x, "<bool c = {1}>" + choice, "shape-mismatch: their inner dims are 3 and 4"}});
  check_requirements({
      {16, "float[n, k] x, float[4, 5] w, bool c", choice, ""},
      {16, "float[n, k] x, float[4, 5] w", "<bool c = {1}>" + choice, "k == 4"},
  });
}

TEST_CASE("A merged decoder keeps all but the length of its cache", "[control_flow]") {
  const std::string inputs = "float[n, 2, s, 8] k, float[n, 2, p, 8] past";
  const std::string decoder = R"(y, y2 = If (cached) <
      then_branch = with_past () => (a, a_present) {
        a_present = Concat <axis = 2> (past, k) at = Transpose <perm = [0, 1, 3, 2]> (a_present)
        a_scores = MatMul (k, at) a = MatMul (a_scores, a_present)},
      else_branch = without_past () => (b, b_present) {
        b_present = Identity (k) bt = Transpose <perm = [0, 1, 3, 2]> (k)
        b_scores = MatMul (k, bt) b = MatMul (b_scores, k)}>)";
  check_types({
      {17, inputs + ", bool[1] cached", decoder, "float[n, 2, s, 8]; float[n, 2, ?, 8]"},
      {17, inputs, "<bool[1] cached = {1}>" + decoder, "float[n, 2, s, 8]; float[n, 2, p + s, 8]"},
  });
}

TEST_CASE("Loop forgets what its body changes, and counts its trips where it can", "[control_flow]") {
  const std::string x = "float[n, 3] x";
  const std::string steady = "next = Relu (v) each = Identity (v)";
  check_types({
      {16, x, "<int64 m = {4}>" + loop(R"(m, "", x)", steady), "float[n, 3]; float[4, n, 3]"},
      {11, x, "<bool c = {1}> m = Size (x)" + loop("m, c, x", steady), "float[n, 3]; float[3 * n, n, 3]"},
      {16, x + ", int64 m", loop(R"(m, "", x)", "next = Relu (v) each = Identity (i)"),
       "float[n, 3]; int64[?]"},
      {16, x, "<int64 m = {4}, int64 k = {1}, bool c = {1}>" + loop("m, c, x", steady, "again = Less (i, k)"),
       "float[n, 3]; float[2, n, 3]"},
      {16, x, "<int64 m = {40}>" + loop(R"(m, "", x)", "next = Concat <axis = 1> (v, x) each = Shape (v)"),
       "float[n, 123]; int64[40, 2]"},
      {11, x, "<int64 m = {40}>" + loop(R"(m, "", x)", "next = Unsqueeze <axes = [0]> (v) each = Size (v)"),
       "float[...]; int64[40]"},
      {16, x,
       "<int64 m = {40}> e = SequenceEmpty ()" +
           loop(R"(m, "", e)", "next = SequenceInsert (v, x) each = Relu (x)"),
       "sequence(float[n, 3]); float[40, n, 3]"},
      // The first iteration's contents say nothing of the others'.
      {16, x,
       "<int64 m = {40}, int64[1] s = {2}>" + loop(R"(m, "", s)", "next = Add (v, v) each = Identity (i)") +
           " y3 = ConstantOfShape (y)",
       "int64[1]; int64[40]; float[?]"},
      // A change may take several iterations to reach every dim.
      {16, "float[2, 2, 3] x",
       "<int64 m = {40}>" +
           loop(R"(m, "", x)", "next = Transpose <perm = [1, 2, 0]> (v) each = Identity (i)"),
       "float[?, ?, ?]; int64[40]"},
  });
  check_faults({
      {16, x, "<int64 m = {4}>" + loop(R"(m, "", x)", "next = Shape (v) each = Identity (i)"),
       "dtype-mismatch: one value would be both"},
      {16, x + ", float[4] w",
       "<int64 m = {4}>" + loop(R"(m, "", x)", "next = Add (v, w) each = Identity (i)"),
       "shape-mismatch: 3 against 4"},
      {16, x, "<int64 m = {4}>" + loop(R"(m, "", x, x)", steady),
       "bad-subgraph: takes 3 inputs, but is given 4"},
  });
}

TEST_CASE("A Loop of a few iterations is followed through each of them", "[control_flow]") {
  const std::string x = "float[n, 3] x";
  const std::string grows = "next = Concat <axis = 1> (v, x) each = Identity (i)";
  check_types({
      {16, x, "<int64 m = {4}>" + loop(R"(m, "", x)", grows), "float[n, 15]; int64[4]"},
      {16, x, "<int64 m = {0}>" + loop(R"(m, "", x)", grows), "float[n, 3]; int64[0]"},
      {11, x, "<int64 m = {2}>" + loop(R"(m, "", x)", "next = Unsqueeze <axes = [0]> (v) each = Size (v)"),
       "float[1, 1, n, 3]; int64[2]"},
      {16, x,
       "<int64 m = {4}, int64[1] s = {2}>" + loop(R"(m, "", s)", "next = Add (v, i) each = Identity (i)") +
           " y3 = ConstantOfShape (y)",
       "int64[1]; int64[4]; float[8]"},
      // One that may stop early is not.
      {16, x + ", bool stop", "<int64 m = {4}, bool c = {1}>" + loop("m, c, x", grows, "again = Not (stop)"),
       "float[n, ?]; int64[?]"},
  });
}

TEST_CASE("A Loop that counts to a dim has that length", "[control_flow]") {
  const std::string x = "float[n, 3] x";
  const std::string start =
      "<int64 zero = {0}, int64 one = {1}, int64 two = {2}, int64[1] front = {0}> s = Shape (x) n = Gather "
      "(s, zero) ";
  const auto counting = [&](const std::string& step, const std::string& test) {
    return start + "c = Less (zero, n)" +
           loop(R"("", c, zero)", "each = Identity (v)", step + " again = " + test);
  };
  check_types({
      {16, x, counting("next = Add (v, one)", "Less (next, n)"), "int64[]; int64[n]"},
      {16, x, counting("next = Add (v, two)", "Less (next, n)"), "int64[]; int64[(n + 1) // 2]"},
      {16, x, counting("next = Add (v, one)", "Less (v, n)"), "int64[]; int64[n + 1]"},
      {16, x, counting("a = Add (v, v) next = Add (a, one)", "Less (next, n)"), "int64[]; int64[?]"},
      {16, x + ", int64 k", counting("next = Add (v, one)", "Less (next, k)"), "int64[]; int64[?]"},
      {16, x, start + loop(R"(n, "", x)", "next = Concat <axis = 1> (v, x) each = Identity (i)"),
       "float[n, 3 * n + 3]; int64[n]"},
      {16, x,
       start +
           loop(R"(n, "", x)",
                "next = Relu (v) a = Unsqueeze (i, front) b = Add (a, one) each = Slice (x, a, b, front)"),
       "float[n, 3]; float[n, 1, 3]"},
  });
}

TEST_CASE("What a Loop stacks if it may never run is an assumption", "[control_flow]") {
  const std::string body = loop(R"(m, "", x)", "next = Relu (v) each = Identity (v)");
  CHECK(parse_body(16, "float[n] x, int64 m", body).assumptions().size() == 1);
  CHECK(parse_body(16, "float[n] x", "m = Size (x)" + body).assumptions().empty());
}

TEST_CASE("Scan walks and stacks along any axis", "[control_flow]") {
  const std::string body =
      "body = g (sum, step) => (next, each) {next = Add (sum, step) each = MatMul (next, w)}>";
  const std::string w = ", float[3, 5] w";
  check_types({
      {9, "float[3] s, float[t, 3] x" + w, "y, y2 = Scan (s, x) <num_scan_inputs = 1, " + body,
       "float[3]; float[t, 5]"},
      {16, "float[n, 3] s, float[n, 3, t] x" + w,
       "y, y2 = Scan (s, x) <num_scan_inputs = 1, scan_input_axes = [-1], scan_output_axes = [-2], " + body,
       "float[n, 3]; float[n, t, 5]"},
      {8, "float[n, 3] s, float[n, t, 3] x" + w, R"(y, y2 = Scan ("", s, x) <num_scan_inputs = 1, )" + body,
       "float[n, 3]; float[n, t, 5]"},
      {16, "float[t, 3] a, float[7, 3] b" + w, "y, y2 = Scan (a, b) <num_scan_inputs = 2, " + body,
       "float[7, 3]; float[7, 5]"},
  });
  check_faults({
      {16, "float[6, 3] a, float[7, 3] b" + w, "y, y2 = Scan (a, b) <num_scan_inputs = 2, " + body,
       "shape-mismatch: 6 and 7 steps"},
      {16, "float[3] s, float[t, 3] x" + w, "y, y2 = Scan (s, x) <num_scan_inputs = 0, " + body,
       "bad-attribute: num_scan_inputs is 0"},
  });
}

TEST_CASE("SequenceMap applies its body to each item", "[control_flow]") {
  const std::string body = " <body = g (item, other) => (out) {out = MatMul (item, other)}>";
  check_types({
      {17, "seq(float[n, 3]) s, float[3, 5] w", "y = SequenceMap (s, w)" + body, "sequence(float[n, 5])"},
      {17, "float[n, 3] x, float[3, 5] w",
       "s = SplitToSequence (x) y = SequenceMap (s, w)" + body + " y2 = ConcatFromSequence <axis = 0> (y)",
       "sequence(float[1, 5]); float[n, 5]"},
      {17, "float[2, 3] a, float[4, 3] b, float[3, 5] w",
       "s = SequenceConstruct (a, b) y = SequenceMap (s, w)" + body, "sequence(float[?, 5])"},
  });
  check_faults({{17, "float[3, 3] a",
                 "s = SequenceConstruct (a) t = SequenceConstruct (a, a) y = SequenceMap (s, t)" + body,
                 "shape-mismatch: have 1 and 2 items"}});
}

TEST_CASE("Scan's lists have an entry for each scanned input or output", "[control_flow]") {
  const auto scan = [](const std::string& list) {
    return "y = Scan <num_scan_inputs = 1, " + list + ", body = b (float[3] r) => (o) { o = Abs (r) }> (x)";
  };
  check_faults({
      {17, "float[n, 3] x", scan("scan_input_axes = [0, 1]"), "bad-attribute: each of the 1 scan inputs"},
      {17, "float[n, 3] x", scan("scan_output_directions = [0, 0]"),
       "bad-attribute: each of the 1 scan outputs"},
      {17, "float[n, 3] x", scan("scan_input_directions = [7]"), "bad-attribute: must be 0 or 1"},
  });
}

TEST_CASE("A graph lists the symbols that arise in its subgraphs", "[control_flow]") {
  const Graph graph = parse_body(17, "float[4] x, bool c", R"(y = If (c) <
      then_branch = a () => (p) { i = NonZero (x)  p = Abs (x) }, else_branch = b () => (q) { q = Abs (x) }>)");
  REQUIRE(graph.symbols().size() == 1);
  CHECK(graph.symbols().front().origin == "i");
}

}  // namespace strata::test
