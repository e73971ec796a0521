#include "strata/parser/annotate.hpp"

#include <fstream>
#include <set>
#include <sstream>
#include <unordered_map>

#include "strata/proto/file_kinds.hpp"
#include "strata/proto/mapped_file.hpp"
#include "strata/proto/model_file.hpp"
#include "strata/proto/rewriting.hpp"
#include "strata/proto/text_syntax.hpp"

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

/// Writes inferred types over declared ones, and keeps what only the declaration knows.
class TypeWriter {
 public:
  /// Notes the model's own names for an input's dims, which need not be identifiers as symbols are.
  /// Writes only the sizes that the caller fixed.
  void take_input(const Type& type, onnx::TypeProto& declared) {
    if (declared.has_sequence_type())
      return take_input(type.element(), *declared.mutable_sequence_type()->mutable_elem_type());
    if (declared.has_optional_type())
      return take_input(type.element(), *declared.mutable_optional_type()->mutable_elem_type());
    if (declared.has_map_type())
      return take_input(type.element(), *declared.mutable_map_type()->mutable_value_type());
    if (declared.tensor_type().shape().dim_size() != std::ssize(type.shape().dims())) return;
    for (int axis = 0; const Dim& dim : type.shape()) {
      auto& stated = *declared.mutable_tensor_type()->mutable_shape()->mutable_dim(axis++);
      if (const auto size = dim.constant()) {
        stated.set_dim_value(*size);
      } else if (!stated.dim_param().empty()) {
        own_names_.emplace(to_string(dim), stated.dim_param());
      }
    }
  }

  void write(const Type& type, onnx::TypeProto& declared) const {
    if (declared.has_sparse_tensor_type()) return;
    switch (type.kind()) {
      case TypeKind::unknown: return;
      case TypeKind::sequence:
        return write(type.element(), *declared.mutable_sequence_type()->mutable_elem_type());
      case TypeKind::optional:
        return write(type.element(), *declared.mutable_optional_type()->mutable_elem_type());
      case TypeKind::map:
        declared.mutable_map_type()->set_key_type(static_cast<int>(type.dtype()));
        return write(type.element(), *declared.mutable_map_type()->mutable_value_type());
      case TypeKind::tensor:
        declared.mutable_tensor_type()->set_elem_type(static_cast<int>(type.dtype()));
        if (type.shape().has_rank()) write(type.shape(), *declared.mutable_tensor_type()->mutable_shape());
    }
  }

 private:
  void write(const Shape& shape, onnx::TensorShapeProto& declared) const {
    if (declared.dim_size() != std::ssize(shape.dims())) declared.clear_dim();
    for (int axis = 0; const Dim& dim : shape) {
      auto& stated = axis < declared.dim_size() ? *declared.mutable_dim(axis) : *declared.add_dim();
      ++axis;
      // Runtimes take dims of one name to be equal, so a made-up name must not meet one of the model's.
      if (const auto size = dim.constant()) {
        stated.set_dim_value(*size);
      } else if (dim.follows_from_inputs()) {
        const std::string formula = to_string(dim);
        const auto own = own_names_.find(formula);
        stated.set_dim_param(own == own_names_.end() ? formula : own->second);
      }
    }
  }

  std::unordered_map<std::string, std::string> own_names_;
};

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
  TypeWriter types;

  rewrite.edit(List::inputs, [&](onnx::ValueInfoProto& info) {
    const Value* value = graph.find(info.name());
    if (value && info.has_type()) types.take_input(value->type(), *info.mutable_type());
  });
  std::vector<bool> is_written(graph.values().size());
  const auto write_type = [&](onnx::ValueInfoProto& info) {
    const Value* value = graph.find(info.name());
    // ONNX has no way to state a type without its dtype.
    if (!value || value->type().innermost().dtype() == DataType::undefined) return false;
    types.write(value->type(), *info.mutable_type());
    is_written[value->index()] = true;
    return true;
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
