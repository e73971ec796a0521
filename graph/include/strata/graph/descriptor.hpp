#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <typeinfo>
#include <variant>
#include <vector>

#include "strata/graph/enum.hpp"
#include "strata/graph/tensor.hpp"

namespace strata {

class Inference;

namespace detail {
class RuleLoop;
}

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
void add_field(Fields& fields, std::string_view name, const T& value) {
  if constexpr (requires { value.list_fields(fields); }) {
    value.list_fields(fields);
  } else if constexpr (std::same_as<T, Fields>) {
    // The prefix keeps names from a model apart from those of the struct's own fields.
    for (const Field& field : value) fields.push_back({std::string{name} + "." + field.name, field.value});
  } else if constexpr (requires { value.has_value(); }) {
    value ? add_field(fields, name, *value) : add_field(fields, name, std::monostate{});
  } else if constexpr (std::is_enum_v<T> || std::same_as<T, Type>) {
    add_field(fields, name, std::string{to_string(value)});
  } else if constexpr (std::integral<T> && !std::same_as<T, bool>) {
    fields.push_back({std::string{name}, static_cast<std::int64_t>(value)});
  } else {
    fields.push_back({std::string{name}, Field::Data{std::in_place_type<T>, value}});
  }
}

template <class... Members>
void add_fields([[maybe_unused]] Fields& fields, [[maybe_unused]] std::string_view names,
                const Members&... members) {
  [[maybe_unused]] std::size_t index = 0;
  (add_field(fields, nth_name(names, index++), members), ...);
}

}  // namespace detail

/// Lists a struct's fields, once. Printing, JSON and comparison derive from the list.
#define STRATA_FIELDS(...)                                                         \
  void list_fields(::strata::Fields& listed) const {                               \
    ::strata::detail::add_fields(listed, #__VA_ARGS__ __VA_OPT__(, ) __VA_ARGS__); \
  }                                                                                \
  static_assert(true)

/// Makes a struct a kind of layer: names it, lists its fields and declares its rule.
#define STRATA_LAYER(Name, ...)                   \
  static constexpr std::string_view kind = #Name; \
  void infer(::strata::Inference& in) const;      \
  STRATA_FIELDS(__VA_ARGS__)

template <class T>
concept LayerKind = std::default_initializable<T> && requires(const T& layer, Inference& in, Fields& fields) {
  { T::kind } -> std::convertible_to<std::string_view>;
  layer.infer(in);
  layer.list_fields(fields);
};

/// Holds the parameters of any kind of layer. It is immutable, so copies share them.
class Descriptor {
 public:
  template <LayerKind T>
  Descriptor(T layer) : layer_(std::make_shared<const T>(std::move(layer))), table_(&table_for<T>) {}

  [[nodiscard]] std::string_view kind() const { return table_->kind; }
  /// Null if it is another kind.
  template <LayerKind T>
  [[nodiscard]] const T* as() const {
    return *table_->type == typeid(T) ? static_cast<const T*>(layer_.get()) : nullptr;
  }

  [[nodiscard]] Fields fields() const;
  /// The fields that differ from those of a default-constructed layer.
  [[nodiscard]] Fields changed_fields() const;

  friend bool operator==(const Descriptor& a, const Descriptor& b) {
    return a.kind() == b.kind() && a.fields() == b.fields();
  }

 private:
  friend class detail::RuleLoop;

  struct Table {
    std::string_view kind;
    const std::type_info* type;
    void (*infer)(const void*, Inference&);
    /// Lists the defaults if given null.
    void (*list_fields)(const void*, Fields&);
  };

  template <class T>
  static constexpr Table table_for{
      T::kind, &typeid(T), [](const void* layer, Inference& in) { static_cast<const T*>(layer)->infer(in); },
      [](const void* layer, Fields& fields) {
        static const T defaults{};
        (layer ? *static_cast<const T*>(layer) : defaults).list_fields(fields);
      }};

  void infer(Inference& in) const { table_->infer(layer_.get(), in); }

  std::shared_ptr<const void> layer_;
  const Table* table_;
};

}  // namespace strata
