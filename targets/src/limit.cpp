#include "limit.hpp"

#include <algorithm>

#include "strata/graph/text.hpp"

namespace strata::description {
namespace {

std::optional<double> number_in(const Field::Data& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  if (const auto* real = std::get_if<float>(&value)) return *real;
  return std::nullopt;
}

template <class T>
bool allows_each(const Limit& limit, const std::vector<T>& list) {
  // A list of whole lists says nothing of single entries.
  const auto is_list = [](const Field::Data& each) { return std::holds_alternative<std::vector<T>>(each); };
  if (limit.listed && std::ranges::any_of(*limit.listed, is_list)) return false;
  return std::ranges::all_of(list, [&](const T& entry) { return allows(limit, entry); });
}

}  // namespace

bool allows(const Limit& limit, const Field::Data& value) {
  const auto number = number_in(value);
  const auto is_same = [&](const Field::Data& other) {
    return other == value || (number && number == number_in(other));
  };
  if (limit.listed && std::ranges::any_of(*limit.listed, is_same)) return true;
  if (const auto* list = std::get_if<Ints>(&value)) return allows_each(limit, *list);
  if (const auto* list = std::get_if<Floats>(&value)) return allows_each(limit, *list);
  if (const auto* list = std::get_if<Strings>(&value)) return allows_each(limit, *list);
  if (limit.listed) return false;
  return !number || (*number >= limit.min.value_or(*number) && *number <= limit.max.value_or(*number));
}

std::string allowed_by(const Limit& limit) {
  if (limit.listed) return limit.listed->empty() ? "none" : join(*limit.listed, " or ");
  if (limit.min && limit.max) return text("{} to {}", *limit.min, *limit.max);
  return limit.min ? text("at least {}", *limit.min) : text("at most {}", limit.max.value());
}

}  // namespace strata::description
