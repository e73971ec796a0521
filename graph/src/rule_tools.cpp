#include "strata/graph/rule_tools.hpp"

#include "rule_loop.hpp"
#include "strata/graph/premises.hpp"

namespace strata::detail {

Premises RuleTools::premises() const { return in_.loop_.model().premises(); }

Dim RuleTools::nonzero_count(const Value& value, const Dim& limit) {
  in_.repeatable_ = false;
  return limit == 0 ? limit : in_.loop_.nonzero_count(value, limit);
}

Dim RuleTools::rounded_size(const Dim& limit, std::int64_t highest) {
  in_.repeatable_ = false;
  return in_.loop_.new_size({.bounds = {0, highest}, .cause = Cause::rounding, .limit = limit});
}

Dim RuleTools::variable(Bounds bounds, const Dim& limit) {
  in_.repeatable_ = false;
  return in_.loop_.model().symbols.make(
      {.bounds = bounds, .cause = Cause::data, .origin = std::string{in_.layer_.name()}, .limit = limit});
}

void RuleTools::may_have(std::size_t slot, Type type) { in_.loop_.may_have(slot, std::move(type)); }

void RuleTools::warn(Code code, const std::string& message) {
  in_.repeatable_ = false;
  in_.loop_.graph().diagnostics.push_back(
      {Severity::warning, code, in_.layer_.location(), printable(message)});
}

void RuleTools::note_default_ranges(const Dim& result, std::span<const Dim> operands,
                                    const std::function<Dim(std::span<const Dim>)>& derive) {
  if (!result.is_known()) return;
  Strings names;
  for (const Dim& operand : operands) {
    for (const Symbol* symbol : operand.symbols()) {
      if (has_default_range(*symbol)) names.push_back(text("{} is at least 1", symbol->name));
    }
  }
  ModelState& model = in_.loop_.model();
  if (std::ranges::all_of(names, [&](const std::string& name) { return model.assumes(name); })) return;
  Dims lowered;
  for (const Dim& operand : operands) lowered.push_back(with_ranges_for(Premises::for_saving, operand));
  if (derive(lowered) == result) return;
  for (std::string& name : names) model.assume(std::move(name));
}

}  // namespace strata::detail
