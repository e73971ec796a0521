#include "types.hpp"

#include <algorithm>

#include "disputed_types.hpp"

namespace strata::writer {
namespace {

Dim dim_to_state(const Dim& inferred, const Dim& declared, Telling telling) {
  // Runtimes take dims of one name to be equal, so a made-up name must not meet one of the model's.
  if (!inferred.follows_from_inputs()) return declared;
  const bool is_name = declared.is_known() && !declared.is_constant();
  if (telling == Telling::declared) return is_name || declared == inferred ? declared : Dim{};
  return telling == Telling::own_names && is_name && !inferred.is_constant() ? declared : inferred;
}

Shape shape_to_state(const Shape& inferred, const Shape& declared, Telling telling) {
  if (!inferred.has_rank()) return declared;
  const bool same_rank = declared.has_rank() && declared.rank() == inferred.rank();
  if (!same_rank && telling == Telling::declared) return {};
  Dims dims;
  for (std::size_t axis = 0; axis < inferred.rank(); ++axis)
    dims.push_back(dim_to_state(inferred[axis], same_rank ? declared[axis] : Dim{}, telling));
  return dims;
}

Type type_to_state(const Type& inferred, const Type& declared, Telling telling) {
  if (inferred.kind() == TypeKind::unknown) return declared;
  // Runtimes let a value stand where an optional of it is declared, and the other way round.
  if (declared.kind() == TypeKind::optional && inferred.kind() != TypeKind::optional)
    return declared.with_element(type_to_state(inferred, declared.element(), telling));
  if (inferred.kind() == TypeKind::optional && declared.kind() != TypeKind::optional && declared != Type{})
    return type_to_state(inferred.element(), declared, telling);
  if (!inferred.is_tensor())
    return inferred.with_element(type_to_state(inferred.element(), declared.element(), telling));
  return {inferred.dtype() == DataType::undefined ? declared.dtype() : inferred.dtype(),
          shape_to_state(inferred.shape(), declared.shape(), telling)};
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

void write_tensor_type(const Type& type, auto& stated, const NewNames& names, bool is_input) {
  if (type.dtype() != DataType::undefined) stated.set_elem_type(static_cast<int>(type.dtype()));
  if (!type.shape().has_rank()) return stated.clear_shape();
  onnx::TensorShapeProto& shape = *stated.mutable_shape();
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

StatedTypes::StatedTypes(const Graph& graph, bool is_in_own_opset)
    : graph_(graph), is_in_own_opset_(is_in_own_opset), undisputed_(without_disputed_types(graph)) {}

Type StatedTypes::of(const Value& value, Telling telling) const {
  const Type declared = value.declared() ? *value.declared() : Type{};
  if (!undisputed_ || graph_.find(value.name()) != &value)
    return type_to_state(value.type(), declared, telling);
  const Type& agreed = undisputed_->values()[value.index()]->type();
  // Which dims onnx infers there depends on the opset, so the declared ones may no longer pass.
  if (!is_in_own_opset_ && agreed != value.type())
    return type_to_state(agreed, declared.map_dims([](const Dim&) { return Dim{}; }), Telling::formulas);
  return type_to_state(telling == Telling::declared ? value.type() : agreed, declared, telling);
}

Type StatedTypes::numbers_of(const Value& value) const {
  return of(value, Telling::formulas).map_dims([](const Dim& dim) {
    return dim.is_constant() ? dim : Dim{};
  });
}

std::string_view name_in_model(const Symbol& symbol) {
  return symbol.spelling ? *symbol.spelling : symbol.name;
}

void write_type(const Type& type, onnx::TypeProto& stated, const NewNames& names, bool is_input) {
  const auto write_element = [&](onnx::TypeProto* element) {
    write_type(type.element(), *element, names, is_input);
  };
  switch (type.kind()) {
    case TypeKind::unknown: return;
    case TypeKind::sequence: return write_element(stated.mutable_sequence_type()->mutable_elem_type());
    case TypeKind::optional: return write_element(stated.mutable_optional_type()->mutable_elem_type());
    case TypeKind::map:
      stated.mutable_map_type()->set_key_type(static_cast<int>(type.dtype()));
      return write_element(stated.mutable_map_type()->mutable_value_type());
    case TypeKind::tensor:
      if (stated.has_sparse_tensor_type())
        return write_tensor_type(type, *stated.mutable_sparse_tensor_type(), names, is_input);
      return write_tensor_type(type, *stated.mutable_tensor_type(), names, is_input);
  }
}

}  // namespace strata::writer
