#include "strata/graph/traits.hpp"

namespace strata {
namespace {

bool is_optional_slot(std::string_view entry) { return entry.starts_with('['); }
bool is_repeated_slot(std::string_view entry) { return entry.ends_with("..."); }

std::string_view bare_slot_name(std::string_view entry) {
  if (is_optional_slot(entry)) return entry.substr(1, entry.size() - 2);
  return entry.substr(0, entry.find("..."));
}

}  // namespace

std::size_t SlotNames::least() const {
  std::size_t fixed = 0;
  std::size_t needed = 0;
  for (std::string_view rest = names_; !rest.empty();) {
    const std::string_view entry = detail::take_name(rest);
    if (is_repeated_slot(entry)) continue;
    ++fixed;
    if (!is_optional_slot(entry)) needed = fixed;
  }
  return needed;
}

std::optional<std::size_t> SlotNames::most() const {
  std::size_t count = 0;
  for (std::string_view rest = names_; !rest.empty(); ++count) {
    if (is_repeated_slot(detail::take_name(rest))) return std::nullopt;
  }
  return count;
}

std::string_view SlotNames::name(std::size_t slot) const {
  for (std::string_view rest = names_; !rest.empty(); --slot) {
    const std::string_view entry = detail::take_name(rest);
    if (is_repeated_slot(entry)) return rest.empty() ? bare_slot_name(entry) : "";
    if (slot == 0) return bare_slot_name(entry);
  }
  return {};
}

std::optional<std::size_t> SlotNames::find(std::string_view name) const {
  std::size_t slot = 0;
  for (std::string_view rest = names_; !rest.empty(); ++slot) {
    const std::string_view entry = detail::take_name(rest);
    if (bare_slot_name(entry) == name) return slot;
    if (is_repeated_slot(entry)) break;
  }
  return std::nullopt;
}

}  // namespace strata
