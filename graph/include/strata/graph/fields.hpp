#pragma once

// The fields of a layer: as typed members, for templates, and as `Field`s, for all other code.

#include <concepts>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "strata/graph/enum.hpp"
#include "strata/graph/tensor.hpp"

namespace strata {

using Floats = std::vector<float>;
using Strings = std::vector<std::string>;

/// One parameter of a layer, for code that handles every kind of layer alike. Enums are their
/// names, and an absent optional is `std::monostate`.
struct Field {
  using Data =
      std::variant<std::monostate, bool, std::int64_t, float, std::string, Ints, Floats, Strings, Tensor>;

  std::string name;
  Data value;

  friend bool operator==(const Field&, const Field&) = default;
};

using Fields = std::vector<Field>;

[[nodiscard]] std::string to_string(const Field::Data& value);

namespace detail {

template <class T>
concept ListsFields = requires(const T& value, Fields& fields) { value.list_fields(fields); };

struct Ignore {
  void operator()(const auto&...) const {}
};

/// Whether the list comes from `STRATA_FIELDS`, and is not written by hand.
template <class T>
concept HasTypedFields = requires(T& value) { value.strata_fields(Ignore{}); };

template <class T>
concept Optional = requires(const T& value) { value.has_value(); };

template <class T>
void add_field(Fields& fields, std::string_view name, const T& value) {
  if constexpr (ListsFields<T>) {
    value.list_fields(fields);
  } else if constexpr (std::same_as<T, Fields>) {
    // The prefix keeps names from a model apart from those of the struct's own fields.
    for (const Field& field : value) fields.push_back({std::string{name} + "." + field.name, field.value});
  } else if constexpr (Optional<T>) {
    value ? add_field(fields, name, *value) : add_field(fields, name, std::monostate{});
  } else if constexpr (std::is_enum_v<T> || std::same_as<T, Type>) {
    add_field(fields, name, std::string{to_string(value)});
  } else if constexpr (std::integral<T> && !std::same_as<T, bool>) {
    fields.push_back({std::string{name}, static_cast<std::int64_t>(value)});
  } else {
    static_assert(
        std::constructible_from<Field::Data, std::in_place_type_t<T>, const T&>,
        "a field must be a bool, an integer, a float, an enum, a std::string, Ints, Floats, Strings, "
        "a Tensor, a Type, an optional of one of those, or a struct with STRATA_FIELDS");
    fields.push_back({std::string{name}, Field::Data{std::in_place_type<T>, value}});
  }
}

/// Adds all fields of a struct to a list.
struct FieldLister {
  Fields& fields;

  void operator()([[maybe_unused]] std::string_view names, const auto&... members) const {
    (add_field(fields, take_name(names), members), ...);
  }
};

template <std::size_t>
struct AnyMember {
  template <class T>
  operator T() const;
};

/// Whether the aggregate `T` has more members than there are `Places`.
template <class T, std::size_t... Places>
constexpr bool has_more_members(std::index_sequence<Places...>) {
  return std::is_aggregate_v<T> && requires { T{AnyMember<Places>{}..., AnyMember<0>{}}; };
}

/// Calls `visitor(name, member)` for each field of a kind, and for those of a struct such as `Window` in
/// place of that struct. The members can be changed, unless `layer` is const.
template <detail::HasTypedFields T, class Visitor>
void visit_fields(T& layer, const Visitor& visitor) {
  layer.strata_fields([&]([[maybe_unused]] std::string_view names, auto&&... members) {
    [[maybe_unused]] const auto visit = [&]<class Member>(std::string_view name, Member& member) {
      if constexpr (detail::HasTypedFields<Member>) {
        visit_fields(member, visitor);
      } else {
        visitor(name, member);
      }
    };
    (visit(detail::take_name(names), members), ...);
  });
}

}  // namespace detail
}  // namespace strata

/// Lists a struct's fields, once. Printing, JSON, comparison and hashing derive from the list.
/// These are templates so that they cost nothing to compile until they are used.
#define STRATA_FIELDS(...)                                                                              \
  void strata_fields(const auto& strata_take) const {                                                   \
    strata_take(#__VA_ARGS__ __VA_OPT__(, ) __VA_ARGS__);                                               \
  }                                                                                                     \
  void strata_fields(const auto& strata_take) { strata_take(#__VA_ARGS__ __VA_OPT__(, ) __VA_ARGS__); } \
  template <class StrataLister = ::strata::detail::FieldLister>                                         \
  void list_fields(::strata::Fields& strata_listed) const {                                             \
    strata_fields(StrataLister{strata_listed});                                                         \
  }                                                                                                     \
  static_assert(true)
