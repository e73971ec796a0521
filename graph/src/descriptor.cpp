#include "strata/graph/descriptor.hpp"

#include <algorithm>
#include <stdexcept>

#include "strata/graph/contents.hpp"
#include "strata/graph/flat_hash.hpp"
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

std::vector<detail::FieldPlace> Descriptor::places() const {
  std::vector<detail::FieldPlace> found;
  table_->list_places(layer_.get(), found);
  return found;
}

Strings Descriptor::words(std::string_view field) const {
  Strings found;
  for (detail::FieldPlace place : places()) {
    if (place.name != field) continue;
    while (!place.words.empty()) found.emplace_back(detail::take_name(place.words));
    for (std::int64_t number = 1; place.is_dtype && data_type_numbered(number); ++number)
      found.emplace_back(to_string(static_cast<DataType>(number)));
  }
  return found;
}

std::string_view Descriptor::name_of(const void* field) const {
  if (!field) return {};
  const std::vector all = places();
  const auto place = std::ranges::find(all, field, &detail::FieldPlace::address);
  return place == all.end() ? "" : place->name;
}

void* Descriptor::unshare(const void* field) {
  if (!table_->copy || name_of(field).empty())
    throw std::invalid_argument(text("this {} has no such field to change", kind()));
  const auto offset = static_cast<const std::byte*>(field) - static_cast<const std::byte*>(layer_.get());
  const std::shared_ptr<void> copy = table_->copy(layer_.get());
  layer_ = copy;
  return static_cast<std::byte*>(copy.get()) + offset;
}

std::size_t Descriptor::hash() const {
  return detail::mix(detail::flat_hash(kind()), table_->hash(layer_.get()));
}

}  // namespace strata
