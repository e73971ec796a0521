#include "strata/graph/descriptor.hpp"

#include <algorithm>

#include "strata/graph/contents.hpp"
#include "strata/graph/text.hpp"

namespace strata {

std::string to_string(const Field::Data& value) {
  const auto print = []<class T>(const T& data) -> std::string {
    if constexpr (std::same_as<T, std::monostate>) {
      return "none";
    } else if constexpr (std::same_as<T, bool>) {
      return data ? "true" : "false";
    } else if constexpr (std::same_as<T, Tensor>) {
      const Contents contents = data.count() == 1 ? Contents::of(data) : Contents{};
      return contents ? to_string(contents.elements()->front()) : to_string(data.type());
    } else {
      return text("{}", data);
    }
  };
  return std::visit(print, value);
}

Fields Descriptor::fields() const {
  Fields fields;
  table_->list_fields(layer_.get(), fields);
  return fields;
}

Fields Descriptor::changed_fields() const {
  Fields defaults;
  table_->list_fields(nullptr, defaults);
  Fields changed = fields();
  std::erase_if(changed,
                [&](const Field& field) { return std::ranges::find(defaults, field) != defaults.end(); });
  return changed;
}

}  // namespace strata
