#include "support/rounded_floats.hpp"

#include "strata/graph/rule_tools.hpp"
#include "support/arithmetic.hpp"

namespace strata {
namespace {

/// Together they move a number below 2^19 by less than 1.
constexpr int most_roundings = 24;

std::optional<Ratio> as_rounded(const Element& element) {
  const auto* ratio = std::get_if<Ratio>(&element);
  std::optional<Ratio> found = ratio ? *ratio : exact_ratio(element);
  if (!found || !surely_at_least(found->numerator, 0)) return std::nullopt;
  // A sum may have cancelled, which leaves no bound on its relative error.
  if (found->accuracy == Ratio::Accuracy::same_floor) return std::nullopt;
  // One for a size that is too large for a float, and one for a quotient.
  if (found->accuracy != Ratio::Accuracy::near) found->roundings = ratio ? 2 : 0;
  return found;
}

/// The least number that `numerator / denominator` provably never exceeds, if that is below `ceiling`.
std::optional<std::int64_t> proven_bound(const Ratio& ratio, std::int64_t ceiling) {
  const auto holds = [&](std::int64_t bound) {
    return surely_at_least(bound * ratio.denominator, ratio.numerator);
  };
  if (!holds(ceiling)) return std::nullopt;
  for (std::int64_t failing = -1; ceiling - failing > 1;) {
    const std::int64_t middle = (failing + ceiling) / 2;
    (holds(middle) ? ceiling : failing) = middle;
  }
  return ceiling;
}

}  // namespace

Element rounded(BinaryOp op, const Element& a, const Element& b) {
  const auto x = as_rounded(a);
  const auto y = as_rounded(b);
  if (!x || !y) return {};
  Ratio result{
      .numerator = {}, .denominator = x->denominator * y->denominator, .accuracy = Ratio::Accuracy::near};
  int roundings = x->roundings + y->roundings + 1;
  if (op == BinaryOp::mul) {
    result.numerator = x->numerator * y->numerator;
  } else if (op == BinaryOp::div && surely_at_least(y->numerator, 1)) {
    result.numerator = x->numerator * y->denominator;
    result.denominator = x->denominator * y->numerator;
  } else if (op == BinaryOp::min || op == BinaryOp::max) {
    result.numerator =
        (op == BinaryOp::min ? min : max)(x->numerator * y->denominator, y->numerator * x->denominator);
    roundings = std::max(x->roundings, y->roundings);
  }
  result.roundings = static_cast<std::uint8_t>(roundings);
  return is_known(result) && roundings <= most_roundings ? Element{result} : Element{};
}

Dim rounded_floor(Inference& in, const Ratio& ratio) {
  const auto highest = proven_bound(ratio, std::int64_t{1} << 19);
  if (!highest) in.assume("sizes that are scaled by a computed float are below 2^19");
  return detail::RuleTools{in}.rounded_size(floor_div(ratio.numerator, ratio.denominator) + 1,
                                            highest.value_or(Bounds::no_high));
}

Dim steadied(Inference& in, const Dim& size, const Dim& multiple) {
  constexpr std::int64_t smallest_multiple = 16;
  if (multiple.constant().value_or(0) < smallest_multiple) return size;
  const auto symbols = size.symbols();
  if (symbols.size() != 1 || size != Dim{*symbols.front()}) return size;
  const Symbol& symbol = *symbols.front();
  if (symbol.cause != Cause::rounding || !symbol.limit.is_known() ||
      detail::RuleTools{in}.premises() == detail::Premises::for_saving)
    return size;
  in.assume(text("the rounding of floats does not change which multiple of {} {} is rounded up to", multiple,
                 size));
  return symbol.limit - 1;
}

}  // namespace strata
