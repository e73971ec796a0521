#include "support/cases.hpp"

namespace strata::test {

TEST_CASE("Codes are packed into whole words, row by row", "[codes]") {
  check_types({
      {29, "uint8[n, 8] x", "y = Pack <bits = 3> (x) y2 = Pack <bits = 5, output_type = 12, axis = 0> (x)",
       "uint8[n, 3]; uint32[(5 * n + 31) // 32, 8]"},
      {29, "uint8[11] x", "y = Pack <radix = 3, group_size = 5> (x)", "uint8[3]"},
      {29, "uint8[n, 3] x", "<int64 count = {8}> y = Unpack <bits = 3> (x, count)", "uint8[n, 8]"},
      {29, "uint8[36] x",
       R"(y = DequantizePacked <format = "gguf:q4_0", shape = [2, 32], output_dtype = 10> (x))",
       "float16[2, 32]"},
  });
  check_layers({{29, "uint8[8] x", "y = Pack <bits = 3> (x)", "PackCodes(radix=8)"}});
  check_faults({
      {29, "uint8[8] x", "y = Pack <bits = 3, radix = 3, group_size = 5> (x)",
       "bad-attribute: either bits, or radix"},
      {29, "uint8[8] x", "y = Pack <bits = 9> (x)", "bad-attribute: bits is 9"},
      {29, "uint8[8] x", "y = Pack <radix = 256, group_size = 8> (x)", "bad-attribute: overflows"},
      {29, "uint8[4] x", "<int64 count = {8}> y = Unpack <bits = 3> (x, count)",
       "shape-mismatch: 8 codes take 3"},
      {29, "uint8[35] x", R"(y = DequantizePacked <format = "gguf:q4_0", shape = [2, 32]> (x))",
       "shape-mismatch: must have shape [36]"},
      {29, "uint8[36] x", R"(y = DequantizePacked <format = "gguf:q4_0", shape = [4, 16]> (x))",
       "bad-attribute: that 32 divides"},
      {29, "uint8[36] x", R"(y = DequantizePacked <format = "q4", shape = [2, 32]> (x))",
       "bad-attribute: format is 'q4'"},
  });
}

}  // namespace strata::test
