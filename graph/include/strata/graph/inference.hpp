#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "strata/graph/graph.hpp"

namespace strata {

namespace detail {
class RuleTools;
class Subgraphs;
}  // namespace detail

/// All that is known of a value.
struct Facts {
  Type type;
  Contents contents{};
};

/// What a layer's rule works with: its inputs, its outputs, and ways to state what must hold.
///
/// Every access is checked. A failed check throws a `Fault`, which becomes a diagnostic that names
/// the layer; its outputs are then unknown. What a rule does not know, it leaves unknown.
class Inference {
 public:
  // Inputs. Reading one that is omitted is a fault.

  [[nodiscard]] std::size_t input_count() const { return inputs_.size(); }
  [[nodiscard]] bool has_input(std::size_t slot) const {
    return slot < inputs_.size() && inputs_[slot] != nullptr;
  }
  [[nodiscard]] const Value& input(std::size_t slot) const {
    if (!has_input(slot)) fail(Code::arity, "input {} is not connected", slot);
    return *inputs_[slot];
  }
  [[nodiscard]] const Type& type(std::size_t slot) const { return input(slot).type(); }
  /// These need the input to be a tensor.
  [[nodiscard]] DataType dtype(std::size_t slot) const { return tensor_type(slot).dtype(); }
  [[nodiscard]] const Shape& shape(std::size_t slot) const { return tensor_type(slot).shape(); }
  /// A negative axis counts from the end. Unknown if the rank is.
  [[nodiscard]] Dim dim(std::size_t slot, std::int64_t axis) const;
  /// The dims of an input that must have rank `Rank`. Unknown if the rank is.
  template <std::size_t Rank>
  [[nodiscard]] std::array<Dim, Rank> dims(std::size_t slot) const {
    std::array<Dim, Rank> found;
    if (check_rank(slot, Rank, Rank)) std::copy_n(shape(slot).begin(), Rank, found.begin());
    return found;
  }
  /// Checks that the rank is in this range, and returns whether it is known.
  bool check_rank(std::size_t slot, std::size_t least, std::size_t most = limits::rank) const;
  /// The dtype that the connected inputs in [first, last) share.
  DataType common_dtype(std::size_t first, std::size_t last) const;

  // Contents of inputs.

  [[nodiscard]] Contents contents(std::size_t slot);
  /// Whether `contents` may know anything. It reads no data.
  [[nodiscard]] bool has_contents(std::size_t slot) const;
  /// Whether the input's elements change with the data that the model is given, not just its sizes.
  [[nodiscard]] bool depends_on_data(std::size_t slot) const { return input(slot).depends_on_data_; }
  /// The elements of an integer input, each possibly unknown; nothing if their number is unknown.
  [[nodiscard]] std::optional<Dims> integers(std::size_t slot);
  /// The same, if all are numbers.
  [[nodiscard]] std::optional<Ints> constants(std::size_t slot);
  /// The element of an input that must have just one.
  [[nodiscard]] Element element(std::size_t slot);
  [[nodiscard]] Dim integer(std::size_t slot) { return as_dim(element(slot)); }
  [[nodiscard]] Facts facts(std::size_t slot);

  // Checks. Messages are patterns for `text`, and say what was found and what would do.

  template <class... Arguments>
  [[noreturn]] void fail(Code code, std::string_view pattern, const Arguments&... arguments) const {
    raise(code, pattern, {detail::Argument{arguments}...});
  }
  /// Provably false is a fault; undecided becomes a requirement.
  template <class... Arguments>
  void require(Code code, const Condition& condition, std::string_view pattern,
               const Arguments&... arguments) {
    if (condition.is_true()) return;
    if (condition.is_false()) fail(code, pattern, arguments...);
    record(condition);
  }
  template <class... Arguments>
  void require(const Condition& condition, std::string_view pattern, const Arguments&... arguments) {
    require(Code::shape_mismatch, condition, pattern, arguments...);
  }
  /// Requires two sizes to be equal, and returns the more telling one.
  template <class... Arguments>
  Dim same(const Dim& a, const Dim& b, std::string_view pattern, const Arguments&... arguments) {
    if (a == b) return a;
    require(equal(a, b), pattern, arguments...);
    return more_telling(a, b);
  }
  /// Requires an input, if it is connected, to have these dims; unknown ones match anything.
  void require_shape(std::size_t slot, const Dims& expected);
  /// Whether `a >= b` is certain, given the requirements so far.
  [[nodiscard]] bool knows_at_least(const Dim& a, const Dim& b) const;
  /// Records something that the result rests on.
  void assume(std::string assumption);

  /// An axis of a tensor of this rank, counted from the front.
  [[nodiscard]] std::size_t axis(std::int64_t axis, std::size_t rank) const;
  /// The same for several, of which no two may be the same.
  [[nodiscard]] std::vector<std::size_t> axes(std::span<const std::int64_t> axes, std::size_t rank) const;
  /// NumPy's broadcasting.
  Shape broadcast(const Shape& a, const Shape& b);
  /// Requires that `from` broadcasts to `to` without changing it.
  void require_broadcast(const Shape& from, const Shape& to);

  // Outputs. Setting one that is omitted does nothing.

  [[nodiscard]] std::size_t output_count() const { return layer_.outputs().size(); }
  [[nodiscard]] bool has_output(std::size_t slot) const { return layer_.output(slot) != nullptr; }
  void set_output(std::size_t slot, Type type, Contents contents = {});
  void set_output(std::size_t slot, DataType dtype, Shape shape, Contents contents = {}) {
    set_output(slot, Type{dtype, std::move(shape)}, std::move(contents));
  }
  /// Leaves the shape for later: the rank is not known.
  void defer(std::size_t slot, DataType dtype) { set_output(slot, dtype, Shape{}); }
  /// Leaves every output unknown, for this reason.
  void defer_all(Cause cause);
  /// A new size that depends on data, and is at most `limit` if that is known.
  [[nodiscard]] Dim data_size(const Dim& limit = {});

  // For a kind that wraps another, as `Quantized` does.

  /// Runs a rule that sees only the first `count` inputs, and lets their dtypes differ.
  void on_operands(std::size_t count, const std::function<void(Inference&)>& rule);
  /// What a rule has made of an output, which must not be omitted.
  [[nodiscard]] const Type& output_type(std::size_t slot) const;

 private:
  friend class detail::RuleLoop;
  friend class detail::RuleTools;
  friend class detail::Subgraphs;

  Inference(detail::RuleLoop& loop, const Layer& layer)
      : loop_(loop), layer_(layer), inputs_(layer.inputs()) {}

  [[nodiscard]] const Type& tensor_type(std::size_t slot) const {
    const Type& found = type(slot);
    if (found.kind() > TypeKind::tensor) fail(Code::dtype_mismatch, "{} is not a tensor", input(slot));
    return found;
  }
  [[noreturn]] static void raise(Code code, std::string_view pattern,
                                 std::initializer_list<detail::Argument> arguments);
  [[nodiscard]] static Dim more_telling(const Dim& a, const Dim& b);
  [[nodiscard]] Dim broadcast(const Dim& a, const Dim& b, const Shape& left, const Shape& right);
  void record(const Condition& condition);

  detail::RuleLoop& loop_;
  const Layer& layer_;
  std::span<const Value* const> inputs_;
  bool mixed_dtypes_ = false;
  /// Whether the result follows from the inputs' types and integer contents alone.
  bool repeatable_ = true;
  /// Why the outputs may be unknown, if the rule met a reason.
  std::optional<Cause> cause_;
};

}  // namespace strata
