// The key `layers`: limits on kinds of layer.

#include "facts.hpp"
#include "json_place.hpp"
#include "strata/graph/kind_access.hpp"
#include "strata/graph/letters.hpp"
#include "strata/layers/kinds.hpp"

namespace strata::description {
namespace {

/// The facts of a layer of this kind, or those that all have.
FactForms facts_of_kind(const Descriptor* kind) {
  FactForms all;
  add_facts(all, "", layer_facts());
  if (!kind) return all;
  const LayerTraits traits = kind->traits();
  for (const SlotNames& names : {traits.inputs, traits.outputs}) {
    for (std::size_t slot = 0; slot < names.most().value_or(names.least() + 1); ++slot) {
      for (const Fields* facts : {&slot_facts(), &layer_slot_facts()})
        add_facts(all, text("{}.", names.name(slot)), *facts);
    }
  }
  return all;
}

LayerLimits read_tensor_limits(const Place& place, LayerLimits limits, const Descriptor* kind = nullptr) {
  if (const auto needs = place.find("needs")) {
    for (auto& [name, limit] : read_form(*needs, facts_of_kind(kind))) limits.needs[name] = std::move(limit);
  }
  if (const auto dtypes = place.find("dtypes")) limits.dtypes = read_limit(*dtypes, dtype_form());
  if (const auto ranks = place.find("ranks")) limits.ranks = read_limit(*ranks, {std::int64_t{}});
  return limits;
}

/// What a description may say of a kind: the fields of each of these, whose defaults show their types.
using LayerSchema = std::vector<Descriptor>;

std::optional<LayerSchema> schema_of(std::string_view kind, const std::vector<Descriptor>& own_kinds) {
  for (const std::span<const Descriptor> kinds : {std::span{own_kinds}, built_in_kinds()}) {
    if (const auto found = std::ranges::find(kinds, kind, &Descriptor::kind); found != kinds.end())
      return LayerSchema{*found};
  }
  // Any layer can be `Quantized`, which adds the same fields to each.
  for (const Descriptor& plain : built_in_kinds()) {
    if (kind == text("{}{}", detail::quantized_prefix, plain.kind()))
      return LayerSchema{plain, Quantized<Identity>{}};
  }
  return std::nullopt;
}

LayerLimits read_layer(const Place& place, const LayerSchema& schema, const LayerLimits& defaults) {
  place.expect_keys({"dtypes", "ranks", "fields", "fuses", "needs"});
  LayerLimits limits = read_tensor_limits(place, defaults, &schema.front());
  if (const auto steps = place.find("fuses"))
    limits.fused = read_words(*steps, {"activation", "bias", "residual"});
  const auto fields = place.find("fields");
  if (!fields) return limits;
  if (fields->find("activation")) limits.fused.emplace_back("activation");
  Strings names;
  for (const Descriptor& part : schema) {
    for (const Field& field : part.fields()) names.push_back(field.name);
  }
  fields->expect_keys(names);
  for (const Descriptor& part : schema) {
    for (const auto& [name, example] : part.fields()) {
      if (const auto given = fields->find(name))
        limits.fields[name] = read_limit(*given, {example, part.words(name)});
    }
  }
  return limits;
}

[[noreturn]] void fail_for_kind(const Place& place, std::string_view kind, std::vector<Descriptor> kinds) {
  constexpr std::size_t shared_start = 4;
  const std::string word = detail::lower_case(kind);
  Strings similar;
  std::ranges::copy(built_in_kinds(), std::back_inserter(kinds));
  for (const Descriptor& each : kinds) {
    const std::string_view name = each.kind();
    if (kind.size() >= shared_start && name.starts_with(kind.substr(0, shared_start)))
      similar.emplace_back(name);
    const auto operation = detail::operation_field(each);
    if (operation && std::ranges::count(each.words(operation->name), word) > 0)
      similar.push_back(text("{} with the {} {}", name, operation->name, word));
  }
  place.fail("there is no such kind of layer{}; `strata ops` shows the kind that each operator becomes",
             similar.empty() ? "" : text(" (but there is {})", join(similar)));
}

}  // namespace

LimitsByKind read_layers(const Place& top, const std::vector<Descriptor>& own_kinds) {
  const Place layers = top.find("layers").value();
  const LayerLimits defaults = read_tensor_limits(top, {});
  LimitsByKind limits;
  for (const std::string& kind : layers.keys()) {
    const Place place = layers.find(kind).value();
    const auto schema = schema_of(kind, own_kinds);
    if (!schema) fail_for_kind(place, kind, own_kinds);
    const bool is_list = place.json.is_array() && !place.json.empty();
    for (const Place& way : is_list ? place.entries() : std::vector{place})
      limits[kind].push_back(read_layer(way, *schema, defaults));
  }
  return limits;
}

}  // namespace strata::description
