#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "strata/targets/target.hpp"

namespace strata {

/// A workload was asked for a layer that is not supported.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One layer, made ready to run.
class Workload {
 public:
  /// A tensor for each slot of the layer, or nothing where it is omitted.
  using Slots = std::vector<std::optional<Tensor>>;

  virtual ~Workload() = default;
  /// `sizes` gives each input dim of the model its size in this run.
  [[nodiscard]] virtual Slots run(const Slots& inputs, const Sizes& sizes) const = 0;
};

/// Makes workloads. A kind of layer is not supported until it is added.
class WorkloadFactory {
 public:
  /// Has layers of kind `T` become a `W(layer, descriptor)`.
  template <LayerKind T, std::derived_from<Workload> W>
  void add() {
    makers_[std::string{T::kind}] = {
        [](const Layer& layer) { return std::make_unique<W>(layer, *layer.as<T>()); },
        [](const Layer& layer) { return layer.as<T>() != nullptr; }};
  }
  /// Has `make` create the workload for each kind with this name.
  void add(std::string_view kind, std::function<std::unique_ptr<Workload>(const Layer&)> make);

  [[nodiscard]] Support supports(const Layer& layer) const;
  /// Throws `Unsupported` for a kind that was not added.
  [[nodiscard]] std::unique_ptr<Workload> create(const Layer& layer) const;

 private:
  struct Maker {
    std::function<std::unique_ptr<Workload>(const Layer&)> make;
    /// Two kinds may have one name. Null if the name is enough.
    bool (*is_kind)(const Layer&) = nullptr;
  };

  std::map<std::string, Maker, std::less<>> makers_;
};

/// A device or library that runs some layers.
class Backend : public Target {
 public:
  explicit Backend(std::string name, WorkloadFactory factory = {})
      : Target(std::move(name)), factory_(std::move(factory)) {}

  /// Unless it is overridden, every layer that the factory has a workload for.
  [[nodiscard]] Support supports(const Layer& layer) const override { return factory_.supports(layer); }
  /// Throws `Unsupported`, with the reason, unless the backend `supports` the layer.
  [[nodiscard]] std::unique_ptr<Workload> create_workload(const Layer& layer) const;

 private:
  WorkloadFactory factory_;
};

}  // namespace strata
