#include "strata/parser/annotate.hpp"

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include "strata/proto/file_kinds.hpp"
#include "strata/proto/mapped_file.hpp"
#include "strata/proto/model_file.hpp"
#include "strata/proto/rewriting.hpp"
#include "strata/proto/text_syntax.hpp"
#include "types.hpp"

namespace strata {
namespace {

namespace fs = std::filesystem;
using List = proto::ValueInfoRewrite::List;

struct BinaryModel {
  Bytes bytes;
  bool was_text;
};

BinaryModel open_model(const fs::path& path) {
  try {
    // The bytes of a pipe went to the parser, and a second open would wait for more.
    if (fs::exists(path) && !fs::is_regular_file(path))
      throw std::system_error(ESPIPE, std::generic_category());
    const Bytes bytes = proto::map_file(path);
    const bool is_text = proto::is_text(bytes.span);
    return {is_text ? proto::compile_text(proto::as_text(bytes.span)) : bytes, is_text};
  } catch (const std::system_error& error) {
    throw FileError(
        printable(text("cannot read {} a second time: {}", path.string(), error.code().message())));
  }
}

/// Writes the sizes that the caller fixed, and leaves all else of an input's type.
void fix_sizes(const Type& type, onnx::TypeProto& declared) {
  if (declared.has_sequence_type())
    return fix_sizes(type.element(), *declared.mutable_sequence_type()->mutable_elem_type());
  if (declared.has_optional_type())
    return fix_sizes(type.element(), *declared.mutable_optional_type()->mutable_elem_type());
  if (declared.has_map_type())
    return fix_sizes(type.element(), *declared.mutable_map_type()->mutable_value_type());
  if (declared.tensor_type().shape().dim_size() != std::ssize(type.shape().dims())) return;
  for (int axis = 0; const Dim& dim : type.shape()) {
    auto& stated = *declared.mutable_tensor_type()->mutable_shape()->mutable_dim(axis++);
    if (const auto size = dim.constant()) stated.set_dim_value(*size);
  }
}

/// The values that lead to an `STFT` that leaves `onesided` to its default. onnx's inference takes the other
/// default, but only once it knows the signal's length, so it must learn no size from these.
std::vector<bool> before_unsaid_transforms(proto::ModelFile& file, const Graph& graph) {
  std::vector<bool> found(graph.values().size());
  // Most models have none, and are spared decoding their nodes once more.
  if (std::ranges::count(graph.layers(), "STFT", &Layer::op_type) == 0) return found;
  const auto is_found = [&](const Value* value) { return value && found[value->index()]; };
  const auto is_flag = [](const onnx::AttributeProto& attribute) { return attribute.name() == "onesided"; };
  for (const proto::ByteSpan bytes : file.nodes()) {
    const onnx::NodeProto& node = file.node(bytes);
    if (node.op_type() != "STFT" || std::ranges::any_of(node.attribute(), is_flag)) continue;
    for (const std::string& name : node.input()) {
      if (const Value* value = graph.find(name)) found[value->index()] = true;
    }
  }
  for (std::size_t index = graph.layers().size(); index-- > 0;) {
    const Layer& layer = *graph.layers()[index];
    if (std::ranges::none_of(layer.outputs(), is_found)) continue;
    for (const Value* input : layer.inputs()) {
      if (input) found[input->index()] = true;
    }
  }
  return found;
}

/// Collects the location of every external tensor in a message.
class Locations {
 public:
  void visit(const onnx::TensorProto& tensor) {
    if (tensor.data_location() != onnx::TensorProto::EXTERNAL) return;
    for (const auto& entry : tensor.external_data()) {
      if (entry.key() == "location") found_.insert(entry.value());
    }
  }
  void visit(const onnx::SparseTensorProto& sparse) { visit_all(sparse.values(), sparse.indices()); }
  void visit(const onnx::NodeProto& node) { visit(node.attribute()); }
  void visit(const onnx::FunctionProto& function) { visit_all(function.node(), function.attribute_proto()); }
  void visit(const onnx::GraphProto& graph) {
    visit_all(graph.node(), graph.initializer(), graph.sparse_initializer());
  }
  void visit(const onnx::AttributeProto& attribute) {
    visit_all(attribute.t(), attribute.tensors(), attribute.sparse_tensor(), attribute.sparse_tensors(),
              attribute.g(), attribute.graphs());
  }
  template <class Message>
  void visit(const google::protobuf::RepeatedPtrField<Message>& messages) {
    for (const Message& message : messages) visit(message);
  }
  void visit_all(const auto&... parts) { (visit(parts), ...); }

  [[nodiscard]] Strings sorted() const { return {found_.begin(), found_.end()}; }

 private:
  std::set<std::string> found_;
};

}  // namespace

void annotate(const fs::path& model, const Graph& graph, std::ostream& out) {
  if (!graph.ok()) throw std::invalid_argument("the types of a graph with errors cannot be written");
  const auto [bytes, was_text] = open_model(model);
  proto::ModelFile file{bytes};
  proto::ValueInfoRewrite rewrite{bytes};
  rewrite.edit(List::inputs, [&](onnx::ValueInfoProto& info) {
    const Value* value = graph.find(info.name());
    if (value && info.has_type()) fix_sizes(value->type(), *info.mutable_type());
  });

  const writer::StatedTypes types{graph};
  const std::vector<bool> is_withheld = before_unsaid_transforms(file, graph);
  std::vector<bool> is_written(graph.values().size());
  std::vector<bool> is_output(graph.values().size());
  for (const Value* output : graph.outputs()) is_output[output->index()] = true;
  const auto write_type = [&](onnx::ValueInfoProto& info) {
    const Value* value = graph.find(info.name());
    if (!value) return false;
    using enum writer::Telling;
    const Type type = types.of(*value, is_withheld[value->index()] ? declared
                                       : is_output[value->index()] ? own_names
                                                                   : formulas);
    // ONNX has no way to state a type without its dtype, and an output needs the rank that it has.
    const bool would_lose_rank = info.type().tensor_type().has_shape() && !type.shape().has_rank();
    if (type.innermost().dtype() != DataType::undefined && !would_lose_rank)
      writer::write_type(type, *info.mutable_type());
    is_written[value->index()] = true;
    return info.has_type();
  };
  rewrite.edit(List::outputs, write_type);
  rewrite.edit(List::value_info, write_type);
  // The file's nodes give the names, as the graph also has values from inside functions and from attributes.
  for (const proto::ByteSpan node : file.nodes()) {
    for (const std::string& name : file.node(node).output()) {
      const Value* value = name.empty() ? nullptr : graph.find(name);
      onnx::ValueInfoProto info;
      info.set_name(name);
      if (value && !is_written[value->index()] && write_type(info)) rewrite.append(info);
    }
  }

  if (was_text) {
    std::istringstream compiled{std::string{proto::as_text(bytes.span)}};
    rewrite.write(compiled, out);
  } else {
    std::ifstream original{model, std::ios::binary};
    rewrite.write(original, out);
  }
}

Strings external_files(const fs::path& model) {
  proto::ModelFile file{open_model(model).bytes};
  Locations locations;
  locations.visit_all(file.model().graph(), file.model().functions());
  for (const proto::ByteSpan node : file.nodes()) locations.visit(file.node(node));
  for (const proto::ByteSpan initializer : file.initializers())
    locations.visit(file.initializer(initializer));
  return locations.sorted();
}

}  // namespace strata
