// Whether a description has a kernel for a node.

#include <algorithm>

#include "facts.hpp"

namespace strata::description {
namespace {

/// Works a node's facts out when a form first asks.
class FormCheck {
 public:
  explicit FormCheck(const Node& node) : node_(node) {}

  Support none_of(const std::vector<NodeForm>& forms) {
    if (!forms.empty() && facts_.empty()) facts_ = facts_of(node_);
    for (const NodeForm& form : forms) {
      if (!std::ranges::all_of(form, [&](const auto& entry) { return holds(entry.first, entry.second); }))
        continue;
      Strings parts;
      for (const auto& [name, limit] : form) parts.push_back(text("{} is {}", name, allowed_by(limit)));
      return Support::no("its {} fails where {}", node_.choice.op_type, join(parts, " and "));
    }
    return Support::yes();
  }

 private:
  [[nodiscard]] bool holds(std::string_view name, const Limit& limit) const {
    return std::ranges::any_of(
        facts_, [&](const Field& fact) { return fact.name == name && allows(limit, fact.value); });
  }

  const Node& node_;
  Fields facts_;
};

Support check_slots(const Kernel& kernel, const Node& node) {
  if (kernel.dtypes.empty() && kernel.constant.empty()) return Support::yes();
  for (const auto& [name, value, is_result] : slots_of(node)) {
    if (!value) continue;
    const DataType dtype = value->type().innermost().dtype();
    const auto limit = kernel.dtypes.find(name);
    if (limit != kernel.dtypes.end() && dtype != DataType::undefined &&
        !allows(limit->second, std::string{to_string(dtype)}))
      return Support::no("its {} takes no {} as {}", node.choice.op_type, dtype, name);
    if (std::ranges::count(kernel.constant, name) > 0 && !is_known_beforehand(*value, node.has_fixed_sizes))
      return Support::no("its {} needs a constant as {}", node.choice.op_type, name);
  }
  return Support::yes();
}

}  // namespace

std::string operator_name(std::string_view domain, std::string_view name) {
  return domain.empty() ? std::string{name} : text("{}.{}", domain, name);
}

Support check_node(const Description& description, const Node& node) {
  const std::string name = operator_name(node.choice.domain, node.choice.op_type);
  const auto found = description.operators.value().find(name);
  if (found == description.operators.value().end()) return Support::no("it has no {}", name);
  FormCheck forms{node};
  if (Support general = forms.none_of(description.avoided); !general) return general;
  const std::int64_t version = node.choice.form ? node.choice.form->since : node.choice.version;
  Support closest;
  for (const Kernel& kernel : found->second) {
    if (!allows(kernel.versions, version)) continue;
    closest = check_slots(kernel, node);
    if (closest) closest = forms.none_of(kernel.avoided);
    if (closest) return closest;
  }
  return closest.reason.empty() ? Support::no("it has no kernel for {} {}", name, version) : closest;
}

}  // namespace strata::description
