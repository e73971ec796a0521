#pragma once

#include "bindings.hpp"
#include "strata/editing/builder.hpp"

namespace strata::python {

/// An edit, or one call of a pattern: the owner of the handles that it gives out.
class Session : public Lease, public std::enable_shared_from_this<Session> {
 public:
  /// Throws once it is over.
  [[nodiscard]] virtual GraphBuilder& builder() = 0;

  template <class T>
  [[nodiscard]] std::optional<Handle<T>> give(const T* part) {
    return part ? std::optional{Handle<T>{{shared_from_this(), part}, this}} : std::nullopt;
  }
  /// Null for None. Throws for a value that it cannot use.
  [[nodiscard]] const Value* take(nb::handle value) const;

 protected:
  [[nodiscard]] virtual bool takes_finished_values() const { return false; }
};

/// Attributes that strata/_building.py has brought into the forms of a field.
Fields fields_from(const nb::dict& attributes);

/// Of what `@strata.pattern` made, which must outlive them.
Patterns patterns_from(const nb::handle& patterns);
void bind_patterns(nb::module_& module);

}  // namespace strata::python
