#pragma once

// Which attributes a node has. Engines read an absent attribute and its default differently, so an unchanged
// node keeps those that it had, and a new one has those that exporters write.

#include "strata/bindings/node_origin.hpp"
#include "strata/bindings/operator_choice.hpp"

namespace strata::bindings {

class AttributeChoice {
 public:
  /// `given` are those of the node that the layer came from, if that has the same operator.
  AttributeChoice(const proto::Signature& form, std::vector<NodeOrigin::Attribute> given, bool is_new);

  /// The attributes to write even if they have their default.
  [[nodiscard]] std::span<const std::string_view> explicit_names() const { return explicit_; }
  /// The node's attributes, of those that a binding wrote. `may_copy` says that the given ones still hold.
  [[nodiscard]] std::vector<OperatorChoice::ValueAttribute> choose(std::vector<Attribute> written,
                                                                   const Wiring& wiring, bool may_copy) const;

 private:
  [[nodiscard]] bool is_needless(const Attribute& attribute) const;

  const proto::Signature& form_;
  std::vector<NodeOrigin::Attribute> given_;
  std::vector<std::string_view> explicit_;
};

}  // namespace strata::bindings
