#pragma once

// Turns a kind's struct into the table of functions behind a `Descriptor`. Nothing here is public.

#include <memory>

#include "strata/graph/fields.hpp"
#include "strata/graph/traits.hpp"

namespace strata {
class Inference;
class Layer;
}  // namespace strata

namespace strata::detail {

/// Inherited traits do not count: they describe another kind.
template <class T>
concept StatesTraits = std::same_as<decltype(&T::traits), LayerTraits (T::*)() const>;

// Which type a layer has, without RTTI.

/// Its address stands for `T`. It is not const, so that no linker merges two.
template <class T>
inline char type_tag = 0;

/// A hash of the type's name, for shared libraries that each have their own `type_tag`. It is 0 if other
/// files can have another type of this name.
template <class T>
consteval std::uint64_t type_hash() {
  constexpr std::string_view name = __PRETTY_FUNCTION__;
  std::uint64_t hash = 0;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  return name.find("anonymous") == std::string_view::npos ? hash : 0;
}

struct TypeId {
  const char* tag;
  std::uint64_t hash;

  friend bool operator==(const TypeId& a, const TypeId& b) {
    return a.tag == b.tag || (a.hash != 0 && a.hash == b.hash);
  }
};

template <class T>
inline constexpr TypeId type_id{&type_tag<T>, type_hash<T>()};

// Comparing and hashing. Floats count by their bits, and only a tensor's type is hashed.

template <class T>
concept PlainField =
    std::same_as<T, float> || std::same_as<T, std::string> || std::same_as<T, Ints> ||
    std::same_as<T, Floats> || std::same_as<T, Strings> || std::same_as<T, Tensor> || std::same_as<T, Fields>;

/// These two are defined for each `PlainField`.
template <class T>
bool same_plain(const T& a, const T& b);
template <class T>
std::uint64_t hash_plain(const T& value);
std::uint64_t combine(std::uint64_t state, std::uint64_t word);

/// A kind without traits may be derived from another, so only its `list_fields` can be trusted.
template <class T>
concept ComparedByMember = HasTypedFields<T> && (StatesTraits<T> || !requires { T::kind; });

template <class T>
Fields listed(const T& value) {
  Fields fields;
  add_field(fields, "", value);
  return fields;
}

template <class T>
bool same_field(const T& a, const T& b) {
  if constexpr (ComparedByMember<T>) {
    bool same = true;
    a.strata_fields([&](std::string_view, const auto&... left) {
      b.strata_fields(
          [&](std::string_view, const auto&... right) { same = (same_field(left, right) && ...); });
    });
    return same;
  } else if constexpr (PlainField<T>) {
    return same_plain(a, b);
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    return a == b;
  } else if constexpr (Optional<T> && !ListsFields<T>) {
    return a && b ? same_field(*a, *b) : !a && !b;
  } else {
    return same_plain(listed(a), listed(b));
  }
}

template <class T>
std::uint64_t hash_field(const T& value) {
  if constexpr (ComparedByMember<T>) {
    std::uint64_t state = 0;
    value.strata_fields([&](std::string_view, const auto&... members) {
      ((state = combine(state, hash_field(members))), ...);
    });
    return state;
  } else if constexpr (PlainField<T>) {
    return hash_plain(value);
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    return static_cast<std::uint64_t>(value);
  } else if constexpr (Optional<T> && !ListsFields<T>) {
    return value ? combine(1, hash_field(*value)) : 0;
  } else {
    return hash_plain(listed(value));
  }
}

// Where the fields are, and which words they can be.

struct FieldPlace {
  std::string_view name;
  const void* address;
  /// The names of an enum's enumerators, as `STRATA_ENUM` lists them.
  std::string_view words;
  bool is_dtype;
};

template <class T>
void add_place(std::vector<FieldPlace>& places, std::string_view name, const T& value) {
  if constexpr (ComparedByMember<T>) {
    value.strata_fields([&]([[maybe_unused]] std::string_view names, const auto&... members) {
      static_assert(!StatesTraits<T> || !has_more_members<T>(std::index_sequence_for<decltype(members)...>{}),
                    "a kind that states its traits must list every member in STRATA_LAYER");
      (add_place(places, take_name(names), members), ...);
    });
  } else if constexpr (Optional<T> && requires { typename T::value_type; }) {
    if constexpr (std::is_scalar_v<typename T::value_type>) {
      if (value) return add_place(places, name, *value);
      add_place(places, name, typename T::value_type{});
      places.back().address = &value;
    }
  } else if constexpr (requires { enumerator_names(value); }) {
    places.push_back({name, &value, enumerator_names(value), false});
  } else {
    places.push_back({name, &value, {}, std::same_as<T, DataType>});
  }
}

// Each trait of a kind, or what holds if the kind does not state it.

template <class T>
LayerTraits traits_of(const T& kind) {
  if constexpr (StatesTraits<T>) return kind.traits();
  return {.inputs = "inputs...", .outputs = "outputs...", .stated = false};
}

template <class T>
bool purity_of(const T& kind, const Layer& layer) {
  if constexpr (StatesTraits<T> && requires { kind.is_pure(layer); }) return kind.is_pure(layer);
  return StatesTraits<T>;
}

template <class T>
Dim macs_of(const T& kind, const Layer& layer) {
  if constexpr (StatesTraits<T> && requires { kind.macs(layer); }) return kind.macs(layer);
  return StatesTraits<T> ? Dim{0} : Dim{};
}

template <class T>
std::optional<ExplicitWindow> window_of(const T& kind, const Layer& layer) {
  if constexpr (StatesTraits<T> && requires { kind.explicit_window(layer); })
    return kind.explicit_window(layer);
  return std::nullopt;
}

template <class T>
concept StatesAxes =
    StatesTraits<T> && requires(const T& kind, const Layer& layer) { kind.working_axes(layer); };

template <class T>
concept StatesWeights =
    StatesTraits<T> && requires(const T& kind, const Layer& layer) { kind.weights_in(layer, std::size_t{}); };

/// In each function, the `void*` is the kind's struct. The last three may be null.
struct KindTable {
  std::string_view kind;
  TypeId type;
  void (*infer)(const void*, Inference&);
  /// Lists the defaults if given null.
  void (*list_fields)(const void*, Fields&);
  void (*list_places)(const void*, std::vector<FieldPlace>&);
  bool (*same)(const void*, const void*);
  std::uint64_t (*hash)(const void*);
  LayerTraits (*traits)(const void*);
  bool (*is_pure)(const void*, const Layer&);
  Dim (*macs)(const void*, const Layer&);
  std::optional<ExplicitWindow> (*explicit_window)(const void*, const Layer&);
  std::shared_ptr<void> (*copy)(const void*) = nullptr;
  std::optional<Ints> (*working_axes)(const void*, const Layer&) = nullptr;
  std::optional<Dim> (*weights_in)(const void*, const Layer&, std::size_t) = nullptr;
};

template <class T>
const T& as_kind(const void* erased) {
  return *static_cast<const T*>(erased);
}

template <class T>
constexpr KindTable make_table() {
  using Self = const void*;
  KindTable table{T::kind,
                  type_id<T>,
                  [](Self self, Inference& in) { as_kind<T>(self).infer(in); },
                  [](Self self, Fields& fields) {
                    static const T defaults{};
                    (self ? as_kind<T>(self) : defaults).list_fields(fields);
                  },
                  [](Self self, std::vector<FieldPlace>& places) { add_place(places, "", as_kind<T>(self)); },
                  [](Self self, Self other) { return same_field(as_kind<T>(self), as_kind<T>(other)); },
                  [](Self self) { return hash_field(as_kind<T>(self)); },
                  [](Self self) { return traits_of(as_kind<T>(self)); },
                  [](Self self, const Layer& layer) { return purity_of(as_kind<T>(self), layer); },
                  [](Self self, const Layer& layer) { return macs_of(as_kind<T>(self), layer); },
                  [](Self self, const Layer& layer) { return window_of(as_kind<T>(self), layer); }};
  if constexpr (StatesTraits<T> && std::copy_constructible<T>)
    table.copy = [](Self self) -> std::shared_ptr<void> { return std::make_shared<T>(as_kind<T>(self)); };
  if constexpr (StatesAxes<T>) {
    table.working_axes = [](Self self, const Layer& layer) -> std::optional<Ints> {
      return as_kind<T>(self).working_axes(layer);
    };
  }
  if constexpr (StatesWeights<T>) {
    table.weights_in = [](Self self, const Layer& layer, std::size_t slot) -> std::optional<Dim> {
      return as_kind<T>(self).weights_in(layer, slot);
    };
  }
  return table;
}

template <class T>
inline constexpr KindTable kind_table = make_table<T>();

}  // namespace strata::detail
