#include "types.hpp"

#include <algorithm>

#include "strata/graph/premises.hpp"
#include "weakened_types.hpp"

namespace strata::writer {
namespace {

Dim dim_to_write(const Dim& inferred, const Dim& declared, TypeDetail detail) {
  // Runtimes take dims of one name to be equal, so a made-up name must not meet one of the model's.
  if (!inferred.follows_from_inputs()) return declared;
  const bool is_name = declared.is_known() && !declared.is_constant();
  if (detail == TypeDetail::declared) return is_name || declared == inferred ? declared : Dim{};
  return detail == TypeDetail::own_names && is_name && !inferred.is_constant() ? declared : inferred;
}

Shape shape_to_write(const Shape& inferred, const Shape& declared, TypeDetail detail) {
  if (!inferred.has_rank()) return declared;
  const bool same_rank = declared.has_rank() && declared.rank() == inferred.rank();
  if (!same_rank && detail == TypeDetail::declared) return {};
  Dims dims;
  for (std::size_t axis = 0; axis < inferred.rank(); ++axis)
    dims.push_back(dim_to_write(inferred[axis], same_rank ? declared[axis] : Dim{}, detail));
  return dims;
}

Type type_to_write(const Type& inferred, const Type& declared, TypeDetail detail) {
  if (inferred.kind() == TypeKind::unknown) return declared;
  // Runtimes let a value stand where an optional of it is declared, and the other way round.
  if (declared.kind() == TypeKind::optional && inferred.kind() != TypeKind::optional)
    return declared.with_element(type_to_write(inferred, declared.element(), detail));
  if (inferred.kind() == TypeKind::optional && declared.kind() != TypeKind::optional && declared != Type{})
    return type_to_write(inferred.element(), declared, detail);
  if (!inferred.is_tensor())
    return inferred.with_element(type_to_write(inferred.element(), declared.element(), detail));
  return {inferred.dtype() == DataType::undefined ? declared.dtype() : inferred.dtype(),
          shape_to_write(inferred.shape(), declared.shape(), detail)};
}

const std::string* new_name_of(const Symbol& symbol, const NewNames& names) {
  auto found = names.find(name_in_model(symbol));
  if (found == names.end()) found = names.find(symbol.name);
  return found == names.end() ? nullptr : &found->second;
}

/// Empty for a dim that goes unnamed.
std::string dim_name(const Dim& dim, const NewNames& names, bool is_input) {
  const std::vector<const Symbol*> symbols = dim.symbols();
  const auto is_the_models = [](const Symbol* symbol) {
    return symbol->cause == Cause::input || symbol->cause == Cause::declared;
  };
  if (!dim.is_known() || !std::ranges::all_of(symbols, is_the_models)) return {};
  if (symbols.size() == 1 && to_string(dim) == symbols.front()->name) {
    const Symbol& symbol = *symbols.front();
    if (const std::string* name = new_name_of(symbol, names)) return *name;
    return is_input || !name_in_model(symbol).empty() ? std::string{name_in_model(symbol)} : symbol.name;
  }
  if (names.empty()) return to_string(dim);
  return to_string(dim.substitute([&](const Symbol& symbol) -> std::optional<Dim> {
    const std::string* name = new_name_of(symbol, names);
    return name ? std::optional{Dim::named(*name, symbol.bounds)} : std::nullopt;
  }));
}

void write_tensor_type(const Type& type, auto& written, const NewNames& names, bool is_input) {
  if (type.dtype() != DataType::undefined) written.set_elem_type(static_cast<int>(type.dtype()));
  if (!type.shape().has_rank()) return written.clear_shape();
  onnx::TensorShapeProto& shape = *written.mutable_shape();
  if (shape.dim_size() != std::ssize(type.shape().dims())) shape.clear_dim();
  for (int axis = 0; const Dim& dim : type.shape()) {
    auto& entry = axis < shape.dim_size() ? *shape.mutable_dim(axis) : *shape.add_dim();
    ++axis;
    entry.clear_value();
    if (const auto size = dim.constant()) {
      entry.set_dim_value(*size);
    } else if (std::string name = dim_name(dim, names, is_input); !name.empty()) {
      entry.set_dim_param(std::move(name));
    }
  }
}

}  // namespace

WrittenTypes::WrittenTypes(const Graph& graph, bool is_in_own_opset)
    : graph_(graph),
      is_in_own_opset_(is_in_own_opset),
      proven_(detail::premises_of(graph) == detail::Premises::for_saving ? without_declared_shapes(graph)
                                                                         : std::nullopt),
      undisputed_(without_disputed_types(proven_ ? *proven_ : graph)) {}

const Type& WrittenTypes::type_in(const std::optional<Graph>& copy, const Value& value,
                                  const Type& otherwise) const {
  const bool is_in_main_graph =
      value.index() < graph_.values().size() && graph_.values()[value.index()] == &value;
  return copy && is_in_main_graph ? copy->values()[value.index()]->type() : otherwise;
}

const Type& WrittenTypes::proven(const Value& value) const {
  return type_in(undisputed_, value, type_in(proven_, value, value.type()));
}

Type WrittenTypes::of(const Value& value, TypeDetail detail) const {
  const Type& proven = type_in(proven_, value, value.type());
  const Type& agreed = type_in(undisputed_, value, proven);
  const Type declared = value.declared() ? *value.declared() : Type{};
  if (agreed == proven) return type_to_write(proven, declared, detail);
  // Which dims onnx infers there depends on the opset, so the declared ones may no longer pass.
  if (!is_in_own_opset_)
    return type_to_write(agreed, declared.map_dims([](const Dim&) { return Dim{}; }), TypeDetail::formulas);
  const Type unrefuted = type_to_write(proven, declared, TypeDetail::declared);
  return detail == TypeDetail::declared ? unrefuted : type_to_write(agreed, unrefuted, detail);
}

Type WrittenTypes::numbers_of(const Value& value) const {
  return of(value, TypeDetail::formulas).map_dims([](const Dim& dim) {
    return dim.is_constant() ? dim : Dim{};
  });
}

std::string_view name_in_model(const Symbol& symbol) {
  return symbol.spelling ? *symbol.spelling : symbol.name;
}

void write_type(const Type& type, onnx::TypeProto& written, const NewNames& names, bool is_input) {
  const auto write_element = [&](onnx::TypeProto* element) {
    write_type(type.element(), *element, names, is_input);
  };
  switch (type.kind()) {
    case TypeKind::unknown: return;
    case TypeKind::sequence: return write_element(written.mutable_sequence_type()->mutable_elem_type());
    case TypeKind::optional: return write_element(written.mutable_optional_type()->mutable_elem_type());
    case TypeKind::map:
      written.mutable_map_type()->set_key_type(static_cast<int>(type.dtype()));
      return write_element(written.mutable_map_type()->mutable_value_type());
    case TypeKind::tensor:
      if (written.has_sparse_tensor_type())
        return write_tensor_type(type, *written.mutable_sparse_tensor_type(), names, is_input);
      return write_tensor_type(type, *written.mutable_tensor_type(), names, is_input);
  }
}

}  // namespace strata::writer
