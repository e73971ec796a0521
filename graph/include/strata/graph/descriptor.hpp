#pragma once

#include <concepts>
#include <memory>

#include "strata/graph/fields.hpp"
#include "strata/graph/kind_table.hpp"
#include "strata/graph/traits.hpp"

/// Makes a struct a kind of layer: names it, lists its fields and declares its rule.
/// traits.hpp tells what else a kind can say of itself.
#define STRATA_LAYER(Name, ...)                   \
  static constexpr std::string_view kind = #Name; \
  void infer(::strata::Inference& in) const;      \
  STRATA_FIELDS(__VA_ARGS__)

namespace strata {

namespace detail {
struct KindAccess;
class RuleLoop;
}  // namespace detail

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
  Descriptor(T layer) : layer_(std::make_shared<T>(std::move(layer))), table_(&detail::kind_table<T>) {}

  [[nodiscard]] std::string_view kind() const { return table_->kind; }
  /// Null if it is another kind.
  template <LayerKind T>
  [[nodiscard]] const T* as() const {
    return table_->type == detail::type_id<T> ? static_cast<const T*>(layer_.get()) : nullptr;
  }

  [[nodiscard]] Fields fields() const;
  /// The fields that differ from those of a default-constructed layer.
  [[nodiscard]] Fields changed_fields() const;
  /// What a field that is an enum or a dtype can be. Empty for other fields, and for a kind without traits.
  [[nodiscard]] Strings words(std::string_view field) const;

  /// Its pointers stay valid while any copy of the descriptor lives.
  [[nodiscard]] LayerTraits traits() const { return table_->traits(layer_.get()); }
  /// The name of the field at this address, which is from `traits()` or `as()`; empty if there is none.
  [[nodiscard]] std::string_view name_of(const void* field) const;
  /// A copy in which that field has another value. Throws `std::invalid_argument` if there is no such field.
  template <class T>
  [[nodiscard]] Descriptor with(const T* field, std::type_identity_t<T> value) const {
    Descriptor changed = *this;
    *static_cast<T*>(changed.unshare(field)) = std::move(value);
    return changed;
  }

  /// Equal descriptors have equal hashes. It reads no tensor's data.
  [[nodiscard]] std::size_t hash() const;
  /// Whether the kinds and all fields are the same; floats by their bits. Subgraphs belong to the layer.
  friend bool operator==(const Descriptor& a, const Descriptor& b) {
    return a.layer_ == b.layer_ ||
           (a.table_->type == b.table_->type && a.table_->same(a.layer_.get(), b.layer_.get()));
  }

 private:
  friend struct detail::KindAccess;
  friend class detail::RuleLoop;

  void infer(Inference& in) const { table_->infer(layer_.get(), in); }
  [[nodiscard]] std::vector<detail::FieldPlace> places() const;
  /// Copies the struct, and returns where `field` is in the copy.
  void* unshare(const void* field);

  std::shared_ptr<const void> layer_;
  const detail::KindTable* table_;
};

/// Whether equal inputs always give the layer equal outputs, so that it may be merged, moved or folded.
[[nodiscard]] bool is_pure(const Layer& layer);

}  // namespace strata
