#include <unordered_set>

#include "strata/passes/translation.hpp"
#include "transforms/layout/layer_move.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/passes.hpp"

namespace strata {
namespace layout {
namespace {

/// A value of the original is either as it was, or has its axes in the layout's order.
class LayoutTranslation final : public Translation {
 public:
  explicit LayoutTranslation(Layout layout) : Translation("layout"), layout_(layout) {}

  Outcome translate(Rewriter& r, const Layer& layer, const Values& inputs) override {
    HeldValues held;
    for (const Value* input : inputs) held.push_back({input, moved_.contains(layer.input(held.size()))});
    offered_ = moved_layer(r, layer, held, layout_);
    Values outputs;
    for (const Held& output : offered_) outputs.push_back(output.value);
    return outputs;
  }

  void accept(const Layer& layer) override {
    for (std::size_t slot = 0; slot < offered_.size(); ++slot) {
      if (offered_[slot].is_moved && layer.output(slot)) moved_.insert(layer.output(slot));
    }
  }

  const Value* restore(Rewriter& r, const Value& original, const Value* value) override {
    return restored(r, {value, moved_.contains(&original)}, layout_);
  }

  [[nodiscard]] bool keeps_name(const Value& original) const override { return !moved_.contains(&original); }

 private:
  Layout layout_;
  HeldValues offered_;
  std::unordered_set<const Value*> moved_;
};

}  // namespace
}  // namespace layout

Pass layout_pass(Layout layout) {
  return {"layout", [layout](const Graph& graph, Context& context) {
            using namespace rewriting;
            layout::LayoutTranslation translation{layout};
            const Graph moved = context.translate(graph, translation);
            return context.rewrite(moved,
                                   joined({constant_rewrites(), move_rewrites(), {size_computations()}}));
          }};
}

}  // namespace strata
