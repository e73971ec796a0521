#include "strata/proto/signatures.hpp"

#include <algorithm>

#include "support/cases.hpp"
#include "support/messages.hpp"

namespace strata::test {
namespace {

bool allows(const detail::InputSignature& slot, DataType dtype) {
  return (slot.dtypes.front() >> static_cast<unsigned>(dtype) & 1U) != 0;
}

TEST_CASE("The table of signatures is sorted, and ends at opset 29", "[signatures]") {
  const auto key = [](const proto::Signature& form) {
    return std::tuple{form.domain, form.name, form.since};
  };
  const std::span forms = proto::all_signatures();
  CHECK(std::ranges::adjacent_find(forms, std::greater_equal{}, key) == forms.end());
  CHECK(proto::newest_opset("") == 29);
}

TEST_CASE("A signature says which dtypes an output may have, and ties it to inputs", "[signatures]") {
  const proto::Signature& cast = proto::signatures_of("", "Cast").front();
  CHECK(allows(cast.outputs[0], DataType::float16));
  CHECK_FALSE(allows(cast.outputs[0], DataType::bfloat16));
  CHECK(allows(proto::signatures_of("", "Cast").back().outputs[0], DataType::float6e3m2));
  CHECK(cast.outputs[0].group == detail::InputSignature::no_group);

  const proto::Signature& quantize = proto::signatures_of("com.microsoft", "QuantizeLinear").front();
  CHECK(quantize.outputs[0].group == quantize.inputs[2].group);
  CHECK(quantize.outputs[0].group != quantize.inputs[0].group);
}

TEST_CASE("A list of strings can be a default", "[signatures]") {
  const std::span attributes = proto::signatures_of("", "RNN").back().attributes;
  const auto activations = std::ranges::find(attributes, "activations", &proto::AttributeSignature::name);
  CHECK(join(activations->default_strings) == "Tanh, Tanh");
}

TEST_CASE("The newest opsets have their own dtypes and operators", "[signatures]") {
  check_types({
      {28, "float[n, 2, 4, 4] x", "y = SpaceToDepth <blocksize = 2> (x)", "float[n, 8, 2, 2]"},
      {28, "float[n, 3] x", "y = Cast <to = 27> (x) y2 = Mod (x, x)", "float6e2m3[n, 3]; float[n, 3]"},
      {29, "float[n, 3] x, int32[2, 1] i", "y = GatherND (x, i)", "float[2, 3]"},
      {29, "float[n, 3] x, int32[2, 0] i, float[2, n, 3] u", "y = ScatterND (x, i, u)", "float[n, 3]"},
  });
  check_faults({
      {28, "float[n] x", "y = Log1p (x)", "unknown-operator: came with opset 29"},
      {29, "float[n] x", "y = Log1p (x, x)", "arity: 2 inputs"},
  });
}

TEST_CASE("Six-bit floats are packed into one stream of bits", "[signatures]") {
  onnx::ModelProto model = message_of("model () => (y) <int32[5] w = {1, 2, 3, 63, 5}> { y = Identity (w) }");
  model.mutable_opset_import(0)->set_version(28);
  model.mutable_graph()->mutable_node(0)->set_op_type("Cast");
  onnx::AttributeProto& to = *model.mutable_graph()->mutable_node(0)->add_attribute();
  to.set_name("to");
  to.set_type(onnx::AttributeProto::INT);
  to.set_i(1);
  model.mutable_graph()->mutable_initializer(0)->set_data_type(onnx::TensorProto::FLOAT6E2M3);
  const Graph graph = parse_serialized(model.SerializeAsString());
  REQUIRE(type_of(graph) == "float[5]");
  CHECK(graph.value("w").type().byte_size() == 4);
  CHECK(*graph.value("w").tensor() == Tensor{DataType::float6e2m3, {5}, std::string{"\x81\x30\xFC\x05"}});
}

}  // namespace
}  // namespace strata::test
