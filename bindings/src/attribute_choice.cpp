#include "attribute_choice.hpp"

#include <algorithm>

#include "strata/proto/messages.hpp"

namespace strata::bindings {
namespace {

/// What exporters write even if it has its default.
constexpr auto customary =
    std::to_array<std::string_view>({"alpha", "axis", "epsilon", "group", "keepdims", "mode", "onesided"});

/// Quantizers write an axis only beside several scales.
bool has_customs(const proto::Signature& form) {
  return form.domain.empty() && form.name != "QuantizeLinear" && form.name != "DequantizeLinear";
}

/// Whether its bytes can stand in any model. A tensor's data may lie elsewhere, and onnx refuses an empty
/// list.
bool is_self_contained(const NodeOrigin::Attribute& attribute) {
  using onnx::AttributeProto;
  switch (attribute.type) {
    case AttributeProto::INT:
    case AttributeProto::FLOAT:
    case AttributeProto::STRING:
    case AttributeProto::GRAPH: return true;
    case AttributeProto::INTS:
    case AttributeProto::FLOATS:
    case AttributeProto::STRINGS: return attribute.has_items;
    default: return false;
  }
}

}  // namespace

AttributeChoice::AttributeChoice(const proto::Signature& form, std::vector<NodeOrigin::Attribute> given,
                                 bool is_new)
    : form_(form), given_(std::move(given)), explicit_(given_.size()) {
  std::ranges::transform(given_, explicit_.begin(), &NodeOrigin::Attribute::name);
  // Some engines misread a node with any `auto_pad`, even the default.
  if (is_new) std::erase(explicit_, "auto_pad");
  if (is_new && has_customs(form)) explicit_.insert(explicit_.end(), customary.begin(), customary.end());
}

bool AttributeChoice::is_needless(const Attribute& attribute) const {
  const auto formal = std::ranges::find(form_.attributes, attribute.name, &proto::AttributeSignature::name);
  return std::holds_alternative<std::monostate>(attribute.value) ||
         (!formal->required && std::ranges::count(explicit_, attribute.name) == 0 &&
          default_of(*formal) == attribute.value);
}

std::vector<OperatorChoice::ValueAttribute> AttributeChoice::choose(std::vector<Attribute> written,
                                                                    const Wiring& wiring,
                                                                    bool may_copy) const {
  const bool copies_all = may_copy && std::ranges::all_of(given_, is_self_contained);
  std::erase_if(written, [&](const Attribute& attribute) { return copies_all || is_needless(attribute); });
  std::vector<OperatorChoice::ValueAttribute> chosen;
  for (const NodeOrigin::Attribute& given : given_) {
    if (given.type == onnx::AttributeProto::GRAPH) continue;
    if (copies_all || given.name.starts_with("__") || std::ranges::count(wiring.ignored, given.name) > 0) {
      chosen.push_back({std::string{given.name}, {}, std::string{given.whole}});
    } else if (const auto found = std::ranges::find(written, given.name, &Attribute::name);
               found != written.end()) {
      chosen.push_back({std::string{given.name}, std::move(found->value)});
      written.erase(found);
    }
  }
  for (auto& [name, value] : written) chosen.push_back({std::string{name}, std::move(value)});
  return chosen;
}

}  // namespace strata::bindings
