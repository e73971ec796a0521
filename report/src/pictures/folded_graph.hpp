#pragma once

#include <map>

#include "strata/report/dot.hpp"
#include "structure/structure.hpp"

namespace strata::dot {

/// Which layers of a picture share one box. Of a repeat that is open, the first copy is drawn in a frame, and
/// the others are one box.
class FoldedGraph {
 public:
  struct Group {
    std::string title;
    Strings lines;
    std::vector<const Layer*> layers{};
    bool computes = false;
  };

  /// The inputs or outputs that share a box: the first of them, and their number.
  struct Bundle {
    const Value* first;
    std::size_t count;
  };

  /// Nothing is folded.
  FoldedGraph() = default;
  explicit FoldedGraph(const Graph& graph);

  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }
  [[nodiscard]] std::optional<std::size_t> group_of(const Layer& layer) const {
    return group_of_.empty() ? std::nullopt : group_of_.at(layer.index());
  }
  [[nodiscard]] const std::vector<DotOptions::Frame>& frames() const { return frames_; }
  /// The groups whose layers are all in the frame.
  [[nodiscard]] std::vector<std::size_t> groups_in(const DotOptions::Frame& frame) const;

  // Those that only one group reads, or that one group makes, share a box.
  [[nodiscard]] Bundle inputs_like(const Value& value) const {
    return bundle_of(value, reader_of(value), inputs_);
  }
  [[nodiscard]] Bundle outputs_like(const Value& value) const {
    return bundle_of(value, maker_of(value), outputs_);
  }

 private:
  using Bundles = std::map<std::size_t, Bundle>;

  void add(const report::Box& box, const std::unordered_set<const report::Box*>& open, bool is_framed);
  /// Takes the layers of `box`, but for those of `spared`, which are its first.
  void add_group(Group group, const report::Box& box, const report::Box* spared);
  [[nodiscard]] std::optional<std::size_t> reader_of(const Value& value) const;
  [[nodiscard]] std::optional<std::size_t> maker_of(const Value& value) const;
  [[nodiscard]] static Bundle bundle_of(const Value& value, std::optional<std::size_t> group,
                                        const Bundles& all);

  std::vector<Group> groups_;
  std::vector<std::optional<std::size_t>> group_of_;
  std::vector<DotOptions::Frame> frames_;
  /// By input: the one group that reads its data.
  std::map<const Value*, std::size_t> readers_;
  Bundles inputs_;
  Bundles outputs_;
};

}  // namespace strata::dot
