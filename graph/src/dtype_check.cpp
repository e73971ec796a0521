#include "strata/graph/dtype_check.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

Wrapping wrapping_of(const Type& type) {
  switch (type.kind()) {
    case TypeKind::sequence: return Wrapping::sequence;
    case TypeKind::optional:
      return type.element().kind() == TypeKind::sequence ? Wrapping::optional_sequence : Wrapping::optional;
    case TypeKind::map: return Wrapping::map;
    default: return Wrapping::tensor;
  }
}

std::string describe_allowed(const InputSignature& signature, Wrapping given) {
  constexpr std::array containers{"a tensor", "a sequence", "an optional", "an optional sequence", "a map"};
  std::vector<std::string_view> names;
  if (const std::uint32_t dtypes = signature.dtypes.at(static_cast<std::size_t>(given))) {
    for (unsigned number = 1; const auto dtype = data_type_numbered(number); ++number) {
      if ((dtypes >> number & 1U) != 0) names.push_back(to_string(*dtype));
    }
    return (names.size() > 1 ? "one of " : "") + join(names);
  }
  for (std::size_t i = 0; i < containers.size(); ++i) {
    if (signature.dtypes.at(i) != 0) names.emplace_back(containers.at(i));
  }
  return join(names, " or ");
}

}  // namespace

bool allows(const InputSignature& signature, const Type& type) {
  const DataType dtype = type.innermost().dtype();
  const std::uint32_t dtypes = signature.dtypes[static_cast<std::size_t>(wrapping_of(type))];
  return dtype == DataType::undefined || (dtypes >> static_cast<unsigned>(dtype) & 1U) != 0;
}

void check_dtypes(std::span<const Value* const> inputs, std::span<const InputSignature* const> signatures,
                  std::size_t outputs) {
  std::array<const Value*, InputSignature::max_groups> first_of_group{};
  for (std::size_t slot = 0; slot < inputs.size(); ++slot) {
    const Value* input = inputs[slot];
    const InputSignature* signature = signatures[slot];
    if (!input || !signature) continue;
    const DataType dtype = input->type().innermost().dtype();
    if (dtype == DataType::undefined) continue;

    if (!allows(*signature, input->type())) {
      throw Fault(Code::dtype_mismatch, "{} {} is {}, but in this opset it must be {}",
                  std::string_view{slot + outputs < inputs.size() ? "input" : "output"}, signature->name,
                  *input, describe_allowed(*signature, wrapping_of(input->type())));
    }
    if (signature->group == InputSignature::no_group) continue;
    const Value*& first = first_of_group[static_cast<std::size_t>(signature->group)];
    if (!first) first = input;
    if (first->type().innermost().dtype() != dtype)
      throw Fault(Code::dtype_mismatch, "{} and {} must have the same dtype", *first, *input);
  }
}

}  // namespace strata::detail
