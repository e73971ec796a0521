#include "inner_types.hpp"

#include <algorithm>

#include "strata/layers/reshaping.hpp"
#include "strata/passes/legalize.hpp"

namespace strata::writer {

InnerTypes::InnerTypes(const Graph& graph, const WrittenTypes& types, const NewNames& names)
    : types_(types), names_(names), written_(graph.values().size()) {
  const bool trusts_names = std::ranges::count(graph.assumptions(), equal_names_assumption) > 0;
  std::set<std::string_view> seen;
  for (const Value* input : graph.inputs()) {
    written_[input->index()] = input->type();
    for (const Dim& dim : input->type().innermost().shape()) {
      for (const Symbol* symbol : dim.symbols()) {
        if (!seen.insert(symbol->name).second && !trusts_names) doubtful_.insert(symbol->name);
        if (name_in_model(*symbol).find_first_of("+-*/%(") != std::string_view::npos)
          formula_names_.emplace(name_in_model(*symbol));
      }
    }
  }
}

bool InnerTypes::may_write(const Dim& dim, const Layer& producer) const {
  if (dim.is_constant()) return true;
  if (!dim.follows_from_inputs()) return false;
  if (formula_names_.empty() && doubtful_.empty()) return true;
  const std::string formula = to_string(dim);
  if (formula_names_.contains(formula)) return false;
  if (std::ranges::none_of(dim.symbols(),
                           [&](const Symbol* symbol) { return doubtful_.contains(symbol->name); }))
    return true;
  // An engine's own inference hands such a name on from layer to layer too, so that much changes nothing.
  const auto has_it = [&](const Value* input) {
    return input && std::ranges::count(written_[input->index()].shape(), dim) > 0;
  };
  return doubtful_.contains(formula) && !producer.as<Reshape>() && !producer.as<Expand>() &&
         std::ranges::any_of(producer.inputs(), has_it);
}

const Type& InnerTypes::of(const Value& value) {
  Type& type = written_[value.index()] = types_.proven(value);
  // Past an unknown operator, engines have nothing but what the model declares.
  if (!type.innermost().shape().has_rank()) return type = types_.of(value, TypeDetail::declared);
  const auto filtered = [&] {
    return type.map_dims([&](const Dim& dim) { return may_write(dim, *value.producer()) ? dim : Dim{}; });
  };
  if (!type.is_tensor() || !doubtful_.empty()) return type = filtered();
  const void* key = type.shape().dims().data();
  const auto& known =
      filtered_.find_or_add(key, [&] { return std::pair{key, std::pair{type.shape(), filtered().shape()}}; });
  return type = {type.dtype(), known.second};
}

const std::string& InnerTypes::encoded(const Type& type) {
  const auto encode = [&] {
    onnx::TypeProto message;
    write_type(type, message, names_);
    return message.SerializePartialAsString();
  };
  if (!type.is_tensor()) return last_ = encode();
  const std::tuple<const void*, int> key{type.shape().dims().data(), static_cast<int>(type.dtype())};
  return encoded_.find_or_add(key, [&] { return std::pair{key, std::pair{type.shape(), encode()}}; }).second;
}

}  // namespace strata::writer
