#include "unread_forms.hpp"

namespace strata::parser {
namespace {

struct UnreadForm {
  std::string_view name;
  std::int64_t since;
  /// Empty if the form means something new whatever its attributes.
  std::string_view attribute;
};

constexpr auto unread_forms = std::to_array<UnreadForm>({
    {"Attention", 25, "left_window_size"},
    {"Attention", 25, "right_window_size"},
    {"CausalConvWithState", 29, "dilation"},
    {"Gemm", 29},
    {"HammingWindow", 29},
    {"LinearAttention", 29},
    {"MeanVarianceNormalization", 29, "epsilon"},
    {"SpaceToDepth", 28, "mode"},
});

}  // namespace

std::optional<std::string> unread_part(const NodeState& node) {
  const proto::Signature& form = *node.meaning->signature;
  if (!node.meaning->row) return text("the operator {}", form.name);
  for (const auto& [name, since, attribute] : unread_forms) {
    if (form.since < since || form.name != name) continue;
    if (attribute.empty()) return text("{} as it is since opset {}", name, since);
    if (node.attribute(attribute)) return text("the attribute {} of {}", attribute, name);
  }
  return std::nullopt;
}

}  // namespace strata::parser
