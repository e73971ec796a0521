#include "strata/graph/kind_access.hpp"

#include <algorithm>

namespace strata {
namespace detail {
namespace {

std::optional<Field> first_field_of(const Descriptor& descriptor,
                                    std::initializer_list<std::string_view> names) {
  for (Field& field : descriptor.fields()) {
    if (std::ranges::find(names, field.name) != names.end()) return std::move(field);
  }
  return std::nullopt;
}

std::optional<Field> field_at(const Descriptor& descriptor, const void* address) {
  return address ? first_field_of(descriptor, {descriptor.name_of(address)}) : std::nullopt;
}

}  // namespace

Dim KindAccess::macs(const Layer& layer) {
  const Descriptor& kind = layer.descriptor();
  const Dim found = kind.table_->macs(kind.layer_.get(), layer);
  return found.follows_from_inputs() ? found : Dim{};
}

std::optional<Dim> KindAccess::weights_in(const Layer& layer, std::size_t slot) {
  const Descriptor& kind = layer.descriptor();
  return kind.table_->weights_in ? kind.table_->weights_in(kind.layer_.get(), layer, slot) : std::nullopt;
}

std::optional<ExplicitWindow> KindAccess::explicit_window(const Layer& layer) {
  return layer.descriptor().table_->explicit_window(layer.descriptor().layer_.get(), layer);
}

bool KindAccess::works_out_axes(const Layer& layer) {
  return layer.descriptor().table_->working_axes != nullptr;
}

std::optional<Ints> KindAccess::working_axes(const Layer& layer) {
  return layer.descriptor().table_->working_axes(layer.descriptor().layer_.get(), layer);
}

bool KindAccess::is_pure_itself(const Layer& layer) {
  return layer.descriptor().table_->is_pure(layer.descriptor().layer_.get(), layer);
}

std::optional<Field> operation_field(const Descriptor& descriptor) {
  const LayerTraits traits = descriptor.traits();
  return traits.stated ? field_at(descriptor, traits.operation) : first_field_of(descriptor, {"op", "cell"});
}

std::optional<Field> axes_field(const Descriptor& descriptor) {
  const LayerTraits traits = descriptor.traits();
  if (!traits.stated) return first_field_of(descriptor, {"axis", "axes"});
  return traits.axis ? field_at(descriptor, traits.axis) : field_at(descriptor, traits.axes);
}

}  // namespace detail

bool is_pure(const Layer& layer) {
  return detail::KindAccess::is_pure_itself(layer) &&
         std::ranges::all_of(layer.subgraphs(), [](const Graph& body) {
           return std::ranges::all_of(body.layers(), [](const Layer* inner) { return is_pure(*inner); });
         });
}

}  // namespace strata
