// The key `operators`: the kernels of an engine that reads ONNX files.

#include "facts.hpp"
#include "json_place.hpp"
#include "strata/bindings/table.hpp"
#include "strata/layers/kinds.hpp"

namespace strata::description {
namespace {

/// What a description may say of an operator.
class Vocabulary {
 public:
  /// For any operator.
  Vocabulary() = default;
  explicit Vocabulary(const bindings::Row& row) {
    for (const proto::Signature& form : proto::signatures_of(row.domain, row.name)) {
      for (const proto::AttributeSignature& formal : form.attributes) attributes_.push_back(formal.name);
      for (const auto formals : {form.inputs, form.outputs}) {
        for (const detail::InputSignature& formal : formals) {
          if (std::ranges::count(slots, formal.name) == 0) slots.emplace_back(formal.name);
        }
      }
    }
    const bool is_quantized = row.kind.starts_with(detail::quantized_prefix) && row.kind != Quantize::kind;
    const std::string_view kind = row.kind.substr(is_quantized ? detail::quantized_prefix.size() : 0);
    if (const auto found = std::ranges::find(built_in_kinds(), kind, &Descriptor::kind);
        found != built_in_kinds().end())
      kinds_.push_back(*found);
    if (is_quantized) kinds_.emplace_back(Quantized<Identity>{});
  }

  [[nodiscard]] FactForms facts() const {
    FactForms all;
    const auto add = [&](const std::string& prefix, const Fields& facts) { add_facts(all, prefix, facts); };
    for (const Descriptor& kind : kinds_) {
      for (const auto& [name, example] : kind.fields()) {
        // An optional field may hide a list.
        if (ValueForm{example}.may_be<Ints>()) add(name + ".", list_facts());
        if (!std::holds_alternative<Ints>(example)) all[name] = {example, kind.words(name)};
      }
    }
    for (const std::string& slot : slots) add(slot + ".", slot_facts());
    for (const std::string_view name : attributes_) all[text("{}.written", name)] = {false};
    add("", general_facts());
    return all;
  }

  Strings slots;

 private:
  std::vector<Descriptor> kinds_;
  std::vector<std::string_view> attributes_;
};

[[noreturn]] void fail_for_fact(const Place& place, const std::string& name, const FactForms& facts) {
  Strings similar;
  for (const auto& entry : facts) {
    if (entry.first.find(name.substr(0, std::min<std::size_t>(name.find('.'), 5))) != std::string::npos)
      similar.push_back(entry.first);
  }
  place.fail("there is no such fact{}", similar.empty() ? "" : text(", but there is {}", join(similar)));
}

std::vector<NodeForm> read_forms(const Place& list, const Vocabulary& vocabulary) {
  list.expect(list.json.is_array(), "a list of forms");
  const auto facts = vocabulary.facts();
  std::vector<NodeForm> forms;
  for (const Place& place : list.entries()) forms.push_back(read_form(place, facts));
  return forms;
}

Kernel read_kernel(const Place& place, const Vocabulary& vocabulary) {
  static const ValueForm dtypes = dtype_form();
  place.expect_keys({"versions", "dtypes", "constant", "avoid"});
  Kernel kernel;
  if (const auto versions = place.find("versions")) kernel.versions = read_limit(*versions, {std::int64_t{}});
  if (const auto slots = place.find("dtypes")) {
    slots->expect_keys(vocabulary.slots);
    for (const std::string& slot : slots->keys())
      kernel.dtypes[slot] = read_limit(slots->find(slot).value(), dtypes);
  }
  if (const auto slots = place.find("constant")) kernel.constant = read_words(*slots, vocabulary.slots);
  if (const auto forms = place.find("avoid")) kernel.avoided = read_forms(*forms, vocabulary);
  return kernel;
}

/// An operator of another domain may be the engine's own, of which Strata knows nothing.
Vocabulary vocabulary_of(const Place& place, std::string_view name) {
  const std::size_t dot = name.rfind('.');
  const bool has_domain = dot != std::string_view::npos;
  if (const auto* row =
          bindings::find_row(name.substr(0, has_domain ? dot : 0), name.substr(has_domain ? dot + 1 : 0)))
    return Vocabulary{*row};
  if (!has_domain) place.fail("ONNX has no such operator; `strata ops` lists them");
  return {};
}

}  // namespace

void add_facts(FactForms& all, const std::string& prefix, const Fields& examples) {
  static const std::map<std::string, Strings, std::less<>> words{
      {"broadcast", {"none", "scalar", "leading", "inner"}},
      {"dtype", dtype_form().words},
      {"padding", {"valid", "same_upper", "notset"}},
      {"scales", {"none", "one", "channels", "other"}}};
  for (const auto& [name, example] : examples)
    all[prefix + name] = {example, words.contains(name) ? words.at(name) : Strings{}};
}

Limits read_form(const Place& place, const FactForms& facts) {
  for (const std::string& name : place.keys()) {
    if (!facts.contains(name)) fail_for_fact(place.find(name).value(), name, facts);
  }
  if (place.json.empty()) place.fail("a form needs at least one fact");
  Limits form;
  for (const std::string& name : place.keys())
    form[name] = read_limit(place.find(name).value(), facts.at(name));
  return form;
}

KernelsByOperator read_operators(const Place& operators) {
  KernelsByOperator all;
  for (const std::string& name : operators.keys()) {
    const Place place = operators.find(name).value();
    const Vocabulary vocabulary = vocabulary_of(place, name);
    for (const Place& kernel : place.json.is_array() ? place.entries() : std::vector{place})
      all[name].push_back(read_kernel(kernel, vocabulary));
  }
  return all;
}

std::vector<NodeForm> read_general_forms(const Place& forms) { return read_forms(forms, {}); }

}  // namespace strata::description
