#pragma once

#include <algorithm>
#include <string>

#include "strata/graph/graph.hpp"

namespace strata {

/// A target's answer about a layer: yes, or no and why.
struct Support {
  bool supported = false;
  std::string reason{};

  [[nodiscard]] static Support yes() { return {true}; }
  /// The reason is a pattern for `text`.
  template <class... Arguments>
  [[nodiscard]] static Support no(std::string_view reason, const Arguments&... arguments) {
    return {false, text(reason, arguments...)};
  }

  explicit operator bool() const { return supported; }
};

/// False for a layer that a compiler can work out from the constants and the sizes of the inputs.
[[nodiscard]] inline bool depends_on_data(const Layer& layer) {
  return std::ranges::any_of(layer.outputs(),
                             [](const Value* output) { return output && output->depends_on_data(); });
}

/// What a graph is being made for: an opset, a backend, or several at once. It is asked about typed layers.
class Target {
 public:
  explicit Target(std::string name) : name_(std::move(name)) {}
  virtual ~Target() = default;

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Whether the layer can run there.
  [[nodiscard]] virtual Support supports(const Layer& layer) const = 0;
  /// Whether a layer that it supports is better than its parts, so that they should be fused into it.
  [[nodiscard]] virtual Support prefers(const Layer& /*layer*/) const { return Support::yes(); }

 private:
  std::string name_;
};

/// What two targets agree on, such as an opset and an engine. They must outlive it.
class BothTargets final : public Target {
 public:
  BothTargets(const Target& first, const Target& second)
      : Target(text("{} and {}", first.name(), second.name())), first_(first), second_(second) {}

  [[nodiscard]] Support supports(const Layer& layer) const override {
    Support answer = first_.supports(layer);
    return answer ? second_.supports(layer) : answer;
  }
  [[nodiscard]] Support prefers(const Layer& layer) const override {
    Support answer = first_.prefers(layer);
    return answer ? second_.prefers(layer) : answer;
  }

 private:
  const Target& first_;
  const Target& second_;
};

}  // namespace strata
