#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("A sequence knows each of its items", "[sequences]") {
  const std::string ab = "float[n, 2] a, float[n, 3] b";
  const std::string pair =
      "<int64 first = {0}, int64 last = {-1}, int64 far = {2}> s = SequenceConstruct (a, b) ";
  check_types({
      {11, ab, "y = SequenceConstruct (a, b)", "sequence(float[n, ?])"},
      {11, ab, pair + "y = SequenceAt (s, first) y2 = SequenceAt (s, last)", "float[n, 2]; float[n, 3]"},
      {11, ab + ", int64 i", pair + "y = SequenceAt (s, i)", "float[n, ?]"},
      {11, ab,
       pair + "t = SequenceInsert (s, b, first) y = SequenceAt (t, first) y2 = ConcatFromSequence <axis = 1> "
              "(t)",
       "float[n, 3]; float[n, 8]"},
      {11, ab, pair + "y = SequenceErase (s) y2 = SequenceErase (s, first)",
       "sequence(float[n, 2]); sequence(float[n, 3])"},
      {11, ab, "y = SequenceEmpty <dtype = 7> () e = SequenceEmpty () y2 = SequenceInsert (e, a)",
       "sequence(int64[...]); sequence(float[n, 2])"},
      {11, "seq(float[n, 2]) s",
       "y = ConcatFromSequence <axis = -1, new_axis = 1> (s) y2 = SequenceLength (s)",
       "float[n, 2, ?]; int64[]"},
  });
  check_elements({{11, ab, pair + "y = SequenceLength (s)", "[2]"}});
  check_faults({
      {11, ab, pair + "y = SequenceAt (s, far)",
       "bad-index: position 2 is out of range for a sequence of length 2"},
      {11, ab, pair + "y = ConcatFromSequence <axis = 0> (s)", "shape-mismatch: must agree on axis 1"},
      {11, ab, "e = SequenceEmpty <dtype = 7> () y = SequenceInsert (e, a)", "dtype-mismatch: int64"},
      {11, ab, "y = SequenceLength (a)", "dtype-mismatch: a sequence"},
      {13, ab, pair + "y = Relu (s)", "dtype-mismatch: a tensor"},
  });
}

TEST_CASE("SplitToSequence cuts by one size or by a list", "[sequences]") {
  const std::string x = "float[n, 5] x";
  check_types({
      {11, x, "y = SplitToSequence <keepdims = 0> (x) y2 = ConcatFromSequence <axis = 1, new_axis = 1> (y)",
       "sequence(float[5]); float[5, n]"},
      {11, x, "y = SplitToSequence (x) y2 = ConcatFromSequence <axis = 0> (y)",
       "sequence(float[1, 5]); float[n, 5]"},
      {11, x, "<int64 k = {2}, int64 i = {-1}> s = SplitToSequence <axis = 1> (x, k) y = SequenceAt (s, i)",
       "float[n, 1]"},
      {11, x,
       "<int64[2] k = {1, 4}, int64 i = {1}> s = SplitToSequence <axis = -1> (x, k) y = SequenceAt (s, i)",
       "float[n, 4]"},
      // The specification would keep the axis; ONNX Runtime drops it.
      {11, x, "<int64 k = {1}> y = SplitToSequence <axis = 1, keepdims = 0> (x, k)", "sequence(float[n])"},
  });
  check_faults({{11, x, "<int64[2] k = {1, 3}> y = SplitToSequence <axis = 1> (x, k)",
                 "shape-mismatch: add up to 4"}});
}

TEST_CASE("An optional wraps a type, and may be known to be empty", "[sequences]") {
  check_types({
      {15, "float[n] x", "y = Optional (x) y2 = OptionalGetElement (y) y3 = OptionalHasElement (y)",
       "optional(float[n]); float[n]; bool[]"},
      {15, "", "y = Optional <type = int64[2]> ()", "optional(int64[2])"},
      {18, "optional(seq(float[n])) o, float[n] x", "y = OptionalGetElement (o) y2 = OptionalGetElement (x)",
       "sequence(float[n]); float[n]"},
  });
  check_elements({
      {18, "float[n] x", "y = OptionalHasElement (x)", "[1]"},
      {18, "", "y = OptionalHasElement ()", "[0]"},
      {18, "", "o = Optional <type = int64[2]> () y = OptionalHasElement (o)", "[0]"},
  });
  check_faults({{18, "", "o = Optional <type = int64[2]> () y = OptionalGetElement (o)",
                 "bad-value: holds no value"}});
}

TEST_CASE("A shape can be put together in a sequence", "[sequences]") {
  const std::string x = "float[n, 3] x, int64[1] open";
  const std::string start = "<int64[1] k = {7}, int64 front = {0}> s = Shape (x)  q = SequenceConstruct (s) ";
  const std::string end = " y = ConcatFromSequence <axis = 0> (r)";
  check_elements({
      {17, x, start + "r = SequenceInsert (q, k)" + end, "[n, 3, 7]"},
      {17, x, start + "r = SequenceInsert (q, k, front)" + end, "unknown"},
      {17, x, start + "r = SequenceConstruct (open, k)" + end, "unknown"},
      {17, x, start + "r = SequenceConstruct (s, s)  y = ConcatFromSequence <axis = 1, new_axis = 1> (r)",
       "unknown"},
  });
}

TEST_CASE("No part of a split has a negative size", "[sequences]") {
  check_faults({{17, "float[4] x", "<int64[2] s = {-1, 5}> y = SplitToSequence (x, s)",
                 "bad-value: must not be negative"}});
}

}  // namespace strata::test
