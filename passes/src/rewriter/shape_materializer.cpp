#include "rewriter/shape_materializer.hpp"

#include <algorithm>

#include "rewriter/sweep.hpp"
#include "strata/layers/indexing.hpp"
#include "strata/layers/joining.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"

namespace strata::rewriting {
namespace {

/// How many of the latest values that have a size are looked at, and how long a part of a list may be.
constexpr std::size_t most_candidates = 8;
constexpr std::size_t longest_part = 8;

bool are_numbers(std::span<const Dim> dims) { return std::ranges::all_of(dims, &Dim::is_constant); }

/// Many engines hold sizes in 32 bits. A model may use such a factor on 0 or 1, but multiplied out it
/// overflows.
bool is_huge(const Term& factor) {
  constexpr std::int64_t limit = 1 << 24;
  const std::int64_t number = factor.value.constant().value_or(0);
  return number >= limit || number <= -limit;
}

SizeList list_of(std::span<const Term> terms, bool is_scalar = false) {
  SizeList list{{}, is_scalar};
  list.entries.reserve(terms.size());
  for (const Term& term : terms) list.entries.push_back(term.value);
  return list;
}

void collect_layers(const Recipe& recipe, std::vector<const Recipe*>& found) {
  const auto is_same = [&](const Recipe* other) { return other->result == recipe.result; };
  if (!recipe.layer || std::ranges::any_of(found, is_same)) return;
  found.push_back(&recipe);
  for (const Recipe& operand : recipe.operands) collect_layers(operand, found);
}

/// It moves the operands, where a list in braces would copy each with all that it is made of.
Recipe made_by_layer(const SizeList& result, Descriptor layer, std::same_as<Recipe> auto... operands) {
  Recipe recipe{result, {}, std::move(layer)};
  recipe.operands.reserve(sizeof...(operands));
  (recipe.operands.push_back(std::move(operands)), ...);
  return recipe;
}

bool holds_all(std::span<const Dim> whole, const SizeList& list) {
  return std::ranges::all_of(
      list.entries, [&](const Dim& entry) { return std::ranges::find(whole, entry) != whole.end(); });
}

/// A `Gather` of the list's entries, from a whole that holds them all.
Recipe gathered(const SizeList& list, Recipe whole) {
  SizeList places{{}, list.is_scalar};
  const Dims& all = whole.result.entries;
  for (const Dim& entry : list.entries)
    places.entries.emplace_back(std::ranges::find(all, entry) - all.begin());
  return made_by_layer(list, Gather{}, std::move(whole), Recipe{std::move(places)});
}

}  // namespace

std::uint64_t flat_hash(const SizeList& list) {
  std::uint64_t state = list.is_scalar ? 1 : 0;
  for (const Dim& entry : list.entries) state = detail::mix(state, strata::flat_hash(entry));
  return state;
}

std::size_t Recipe::cost() const {
  if (!layer) return 0;
  std::vector<const Recipe*> layers;
  collect_layers(*this, layers);
  return layers.size() +
         Rewriter::impossible * static_cast<std::size_t>(std::ranges::count_if(layers, &Recipe::is_lacking));
}

ShapeMaterializer::Plan ShapeMaterializer::plan(const SizeList& list, std::size_t limit) {
  return search(list, {}, limit);
}

ShapeMaterializer::Plan ShapeMaterializer::plan(std::span<const Term> terms, bool is_scalar,
                                                std::size_t limit) {
  return search(list_of(terms, is_scalar), terms, limit);
}

/// `terms` are those of the entries, or none: most searches end before they need them.
ShapeMaterializer::Plan ShapeMaterializer::search(const SizeList& list, std::span<const Term> terms,
                                                  std::size_t limit) {
  if (limit == 0 || !std::ranges::all_of(list.entries, &Dim::is_known)) return std::nullopt;
  if (Plan found = at_hand(list)) return found;
  Plan best;
  const auto consider = [&](Plan other) {
    const std::size_t cost = other ? other->cost() : limit;
    if (cost >= limit) return;
    limit = cost;
    best = std::move(other);
  };
  // Any other plan adds a layer.
  if (limit > 1) consider(picked(list));
  if (limit <= 1) return best;
  const std::vector<Term> own_terms = terms.empty() ? terms_of(list.entries) : std::vector<Term>{};
  if (terms.empty()) terms = own_terms;
  if (terms.size() > 1) consider(joined(terms, list, limit));
  if (terms.size() <= longest_part) consider(computed(terms, list, limit));
  return best;
}

std::vector<Term> ShapeMaterializer::terms_of(const Dims& entries) {
  std::vector<Term> terms;
  terms.reserve(entries.size());
  for (const Dim& entry : entries)
    terms.push_back(terms_.find_or_add(entry, [&] { return std::pair{entry, term_of(entry)}; }));
  return terms;
}

ShapeMaterializer::Plan ShapeMaterializer::at_hand(const SizeList& list) const {
  if (are_numbers(list.entries)) return Recipe{list};
  const auto* found = by_entries_.find(list);
  if (!found || !sweep_.is_at_hand(**found)) return std::nullopt;
  return Recipe{list, {*found}};
}

/// The list as entries of another one, or as dims of one tensor.
ShapeMaterializer::Plan ShapeMaterializer::picked(const SizeList& list) {
  const Dim& size = *std::ranges::find(list.entries, false, &Dim::is_constant);
  if (const Values* holders = lists_.find(size)) {
    for (const Value* holder : std::span{*holders}.last(std::min(holders->size(), most_candidates))) {
      if (!sweep_.is_at_hand(*holder)) continue;
      auto entries = known_integers(holder);
      if (entries && holds_all(*entries, list)) return gathered(list, {{*std::move(entries)}, {holder}});
    }
  }
  Plan best;
  for (const Source& tensor : tensors_with(size)) {
    const std::span dims = tensor.value->shape().dims();
    const Recipe source{{}, tensor};
    const auto part = std::ranges::search(dims, list.entries);
    if (!list.is_scalar && !part.empty() &&
        (part.size() == dims.size() || sweep_.has(SizeOperator::shape_range))) {
      const auto end = part.end() == dims.end() ? std::nullopt : std::optional{part.end() - dims.begin()};
      return made_by_layer(list, ShapeOf{part.begin() - dims.begin(), end}, source);
    }
    if (best || !holds_all(dims, list)) continue;
    const SizeList shape{{dims.begin(), dims.end()}};
    Plan whole = at_hand(shape);
    best = gathered(list, whole ? *std::move(whole) : made_by_layer(shape, ShapeOf{}, source));
  }
  if (Plan scalar = list.entries.size() == 1 ? at_hand({list.entries, true}) : std::nullopt;
      scalar && (!best || best->cost() > 1))
    return made_by_layer(list, Reshape{}, *std::move(scalar), Recipe{{{1}}});
  return best;
}

/// One operation on whole lists: the last one of the deepest entry.
ShapeMaterializer::Plan ShapeMaterializer::computed(std::span<const Term> terms, const SizeList& list,
                                                    std::size_t limit) {
  const Term& deepest = *std::ranges::max_element(terms, {}, &Term::depth);
  if (!deepest.operands || limit <= 1) return std::nullopt;
  std::vector<Term> lefts;
  std::vector<Term> rights;
  lefts.reserve(terms.size());
  rights.reserve(terms.size());
  for (const Term& term : terms) {
    auto operands = term.as_operands_of(deepest.op);
    if (!operands) return std::nullopt;
    lefts.push_back(std::move(operands->first));
    rights.push_back(std::move(operands->second));
  }
  Plan left = plan(lefts, list.is_scalar, limit - 1);
  Plan right = left ? plan(rights, list.is_scalar, limit - 1) : std::nullopt;
  if (!right) return std::nullopt;
  Recipe recipe = made_by_layer(list, Binary{deepest.op}, *std::move(left), *std::move(right));
  recipe.is_lacking = deepest.op == BinaryOp::mod && !sweep_.has(SizeOperator::mod);
  if (deepest.op == BinaryOp::min || deepest.op == BinaryOp::max) {
    recipe.layer = Variadic{deepest.op == BinaryOp::min ? VariadicOp::min : VariadicOp::max};
    recipe.is_lacking = !sweep_.has(SizeOperator::integer_extrema);
  }
  recipe.is_lacking =
      recipe.is_lacking || (deepest.op == BinaryOp::mul && std::ranges::any_of(rights, is_huge));
  return recipe;
}

/// A `Concat` of the parts that are at hand, and of plans for the stretches between them. For
/// [b, s, 12, 64, h, w], with [b, s] at hand, the parts are that, the constant [12, 64], and a stretch [h,
/// w]. It is one `ShapeOf` if a tensor has those dims side by side, and else a plan for each entry.
ShapeMaterializer::Plan ShapeMaterializer::joined(std::span<const Term> terms, const SizeList& list,
                                                  std::size_t limit) {
  const auto longest_at_hand = [&](std::span<const Term> rest) -> Plan {
    const auto numbers =
        std::ranges::find_if(rest, [](const Term& term) { return !term.value.is_constant(); });
    if (numbers != rest.begin()) return at_hand(list_of({rest.begin(), numbers}));
    for (std::size_t count = std::min(rest.size(), longest_part); count > 0; --count) {
      if (Plan found = at_hand(list_of(rest.first(count)))) return found;
    }
    return std::nullopt;
  };
  Recipe whole{list, {}, Concat{}};
  for (std::span rest = terms; !rest.empty();) {
    Plan part = longest_at_hand(rest);
    if (!part) {
      std::size_t count = 1;
      while (count < std::min(rest.size(), longest_part) && !longest_at_hand(rest.subspan(count))) ++count;
      const SizeList stretch = list_of(rest.first(count));
      // Each entry is planned alone in any case, so a stretch gets only the two plans that are not joins.
      if (count > 1 && count < terms.size()) part = picked(stretch);
      if (count > 1 && count < terms.size() && !part) part = computed(rest.first(count), stretch, limit - 1);
      const std::size_t part_cost = part ? part->cost() : limit;
      Recipe singles{stretch, {}, Concat{}};
      for (const Term& term : rest.first(count)) {
        Plan single = plan({&term, 1}, false, std::min(limit - 1, part_cost));
        if (!single) break;
        singles.operands.push_back(*std::move(single));
      }
      const bool has_singles = singles.operands.size() == count;
      if (!part && !has_singles) return std::nullopt;
      if (has_singles && (!part || part_cost >= singles.cost())) {
        std::ranges::move(singles.operands, std::back_inserter(whole.operands));
        rest = rest.subspan(count);
        continue;
      }
    }
    rest = rest.subspan(part->result.entries.size());
    whole.operands.push_back(*std::move(part));
  }
  return whole;
}

/// An input first, since reading one keeps nothing alive; then the latest.
std::vector<Source> ShapeMaterializer::tensors_with(const Dim& dim) {
  const std::span values = sweep_.graph().values();
  for (; indexed_values_ < values.size(); ++indexed_values_) {
    const Value* value = values[indexed_values_];
    for (const Dim& size : value->shape()) {
      if (size.is_constant() || !size.is_known()) continue;
      if (value->role() == Role::input) {
        inputs_.insert(size, value);
      } else {
        tensors_[size].push_back(value);
      }
    }
  }
  std::vector<Source> found;
  if (const auto* input = inputs_.find(dim)) found.push_back({*input});
  if (const Values* tensors = tensors_.find(dim)) {
    const std::size_t most_skipped = 8 * most_candidates;
    const auto end = tensors->rbegin() + static_cast<std::ptrdiff_t>(std::min(tensors->size(), most_skipped));
    for (auto each = tensors->rbegin(); each != end && found.size() < most_candidates; ++each) {
      if (sweep_.is_at_hand(**each) && std::ranges::find(avoided, *each) == avoided.end())
        found.push_back({*each});
    }
  }
  if (found.empty() && sweep_.outer()) {
    found = sweep_.outer()->materializer().tensors_with(dim);
    for (Source& source : found) ++source.depth;
  }
  return found;
}

const Value* ShapeMaterializer::build(const Recipe& recipe) {
  if (const auto& [value, depth] = recipe.source; value)
    return depth == 0 ? value
                      : sweep_.capture(sweep_.outer()->materializer().build({{}, {value, depth - 1}}));
  const auto& [entries, is_scalar] = recipe.result;
  if (!recipe.layer) {
    Ints numbers;
    for (const Dim& entry : entries) numbers.push_back(*entry.constant());
    return sweep_.add_constant(is_scalar ? Tensor::scalar(numbers.front()) : Tensor::list(numbers));
  }
  if (const Plan made = at_hand(recipe.result)) return build(*made);
  Values inputs;
  for (const Recipe& operand : recipe.operands) inputs.push_back(build(operand));
  const Value* value = sweep_.add(*recipe.layer, inputs, 1, {}).front();
  remember(recipe.result, *value);
  return value;
}

const Value* ShapeMaterializer::materialize(const SizeList& list) {
  const Plan found = plan(list);
  if (!found) throw Decline("no tensor tells the sizes {}", list.entries);
  return build(*found);
}

void ShapeMaterializer::offer(const Value& value) {
  if (!offered_.insert(&value) || value.dtype() != DataType::int64 || value.shape().rank() > 1) return;
  if (const auto entries = known_integers(&value); entries && !at_hand({*entries, value.shape().rank() == 0}))
    remember({*entries, value.shape().rank() == 0}, value);
}

void ShapeMaterializer::remember(const SizeList& list, const Value& value) {
  offered_.insert(&value);
  by_entries_[list] = &value;
  for (const Dim& entry : list.entries) {
    if (!list.is_scalar && !entry.is_constant()) lists_[entry].push_back(&value);
  }
}

}  // namespace strata::rewriting
