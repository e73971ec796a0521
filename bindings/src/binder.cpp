#include "strata/bindings/binder.hpp"

#include <algorithm>

#include "strata/graph/streaming.hpp"

namespace strata::bindings {
namespace {

bool is_blank(const Datum& value) {
  return value == Datum{std::string{}} || value == Datum{Ints{}} || value == Datum{Floats{}} ||
         value == Datum{Strings{}} || value == Datum{Type{}};
}

Tensor as_list(const Tensor& tensor) {
  return tensor.count() == 1 && !tensor.sparse() ? detail::reshaped(tensor, {1}) : tensor;
}

}  // namespace

const proto::AttributeSignature* Binder::formal_of(std::string_view name) const {
  const auto found = std::ranges::find(form_.attributes, name, &proto::AttributeSignature::name);
  return found == form_.attributes.end() ? nullptr : &*found;
}

const proto::AttributeSignature* Binder::mention(std::string_view name) {
  if (mentioned) mentioned->emplace_back(name);
  return formal_of(name);
}

std::optional<Datum> Binder::take(std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found == attributes.end() ? std::nullopt : std::optional{std::move(found->value)};
}

void Binder::put(const proto::AttributeSignature& formal, Datum value, bool even_if_default) {
  // A runtime refuses an attribute that is newer than it, so one that says nothing is left out.
  const std::optional<Datum> fallback = default_of(formal);
  const bool says_nothing = fallback ? value == *fallback : is_blank(value);
  // An empty list is no default to write: onnx refuses `pads = []`.
  const bool is_explicit = fallback && std::ranges::count(explicit_attributes, formal.name) > 0;
  if (!says_nothing || even_if_default || formal.required || is_explicit)
    attributes.push_back({formal.name, std::move(value)});
}

template <class T>
void Binder::exchange(std::string_view name, std::optional<T>& value, bool is_optional) {
  const proto::AttributeSignature* formal = mention(name);
  if (!formal) return;
  if (writes()) {
    if (!value) return;
    if constexpr (std::same_as<T, float> || std::same_as<T, DataType>) {
      put(*formal, held_by(*formal, *value), is_optional);
    } else {
      put(*formal, *value, is_optional);
    }
    return;
  }
  std::optional<Datum> given = take(name);
  if (!given && (mode_ == Mode::read || !is_optional)) given = default_of(*formal);
  if (!given) return;
  if constexpr (std::same_as<T, DataType>) {
    value = as_dtype(name, *given);
    if (!value && formal->required) throw Fault(Code::bad_attribute, "it needs the attribute {}", name);
  } else if constexpr (std::same_as<T, float>) {
    const auto* whole = std::get_if<std::int64_t>(&*given);
    value = whole ? static_cast<float>(*whole) : std::get<float>(*given);
  } else {
    value = std::get<T>(*std::move(given));
  }
}

template void Binder::exchange(std::string_view, std::optional<std::int64_t>&, bool);
template void Binder::exchange(std::string_view, std::optional<float>&, bool);
template void Binder::exchange(std::string_view, std::optional<std::string>&, bool);
template void Binder::exchange(std::string_view, std::optional<Ints>&, bool);
template void Binder::exchange(std::string_view, std::optional<Floats>&, bool);
template void Binder::exchange(std::string_view, std::optional<Strings>&, bool);
template void Binder::exchange(std::string_view, std::optional<DataType>&, bool);
template void Binder::exchange(std::string_view, std::optional<Tensor>&, bool);
template void Binder::exchange(std::string_view, std::optional<Type>&, bool);

void Binder::attribute(std::string_view name, bool& field, OtherNumbers others) {
  std::int64_t number = field ? 1 : 0;
  const proto::AttributeSignature* formal = formal_of(name);
  // Of the flags that have no default, an absent one is off.
  const bool goes_unsaid = writes() && !field && formal && !formal->has_default && !formal->required;
  goes_unsaid ? static_cast<void>(mention(name)) : attribute(name, number);
  // Runtimes test some flags for 1 and others for 0.
  if (number != 0 && number != 1 && others == OtherNumbers::are_errors)
    throw Fault(Code::bad_attribute, "{} is {}, but must be 0 or 1", name, number);
  field = others == OtherNumbers::are_true ? number != 0 : number == 1;
}

void Binder::exchange_word(std::string_view name, std::span<const std::string_view> words,
                           std::optional<std::size_t>& chosen) {
  const proto::AttributeSignature* formal = mention(name);
  if (!formal) return;
  const std::string_view fallback = formal->default_string;
  if (writes()) {
    refuse_unless(chosen.has_value());
    if (!chosen) return;
    // Enumerators are in lower case; the default shows whether the operator's words are.
    const std::string_view word = words[*chosen];
    const bool shouts =
        !fallback.empty() && upper_case(fallback) == fallback &&
        std::ranges::none_of(word, [](char letter) { return letter >= 'A' && letter <= 'Z'; });
    return put(*formal, shouts ? upper_case(word) : std::string{word}, /*even_if_default=*/false);
  }
  const std::optional<Datum> given = take(name);
  if (!given && !formal->has_default) return;
  const std::string_view word = given ? std::string_view{std::get<std::string>(*given)} : fallback;
  const auto found =
      std::ranges::find_if(words, [&](std::string_view each) { return same_word(word, each); });
  if (found != words.end()) chosen = found - words.begin();
  // The first GRU's schema has a typo in its default.
  if (found != words.end() || !given) return;
  std::vector<std::string_view> listed;
  for (const std::string_view each : words) {
    const auto is_same = [&](std::string_view other) { return same_word(each, other); };
    if (!each.empty() && std::ranges::none_of(listed, is_same)) listed.push_back(each);
  }
  throw UnknownValue(text("the {} '{}'", name, word), "{} is '{}', but must be one of {}", name, word,
                     join(listed));
}

void Binder::table(std::optional<Tensor>& field, std::initializer_list<std::string_view> names) {
  std::optional<Attribute> best;
  for (const std::string_view name : names) {
    const proto::AttributeSignature* formal = mention(name);
    if (!formal) continue;
    if (writes()) {
      // The later names are the older and plainer ones.
      std::optional<Datum> value = field ? held_by(*formal, *field) : std::nullopt;
      const bool is_settled = best && std::ranges::count(explicit_attributes, best->name) > 0;
      if (value && !is_settled && as_tensor(name, *value).type() == field->type())
        best = {formal->name, *std::move(value)};
    } else if (!field) {
      std::optional<Datum> given = take(name);
      if (!given && mode_ == Mode::read) given = default_of(*formal);
      if (given) field = as_tensor(name, *std::move(given));
      if (field && field->count() == 0) field.reset();
    }
  }
  if (best) attributes.push_back(*std::move(best));
}

void Binder::ignored(std::string_view name) {
  if (const proto::AttributeSignature* formal = mention(name)) wiring.ignored.push_back(formal->name);
}

std::optional<Tensor> Binder::take_constant(std::size_t slot) {
  if (!writes() || !has_input(slot)) return std::nullopt;
  reads_constants_ = true;
  refuse_unless(inputs_[slot]->role() == Role::constant);
  if (refused_) return std::nullopt;
  return wiring.held.emplace_back(HeldInput{slot, {}, *inputs_[slot]->tensor()}).tensor;
}

void Binder::give_constant(std::size_t slot, std::string_view label, Tensor tensor) {
  if (!writes()) wiring.held.push_back({slot, label, std::move(tensor)});
}

void Binder::input_or_attribute(std::size_t slot, std::string_view name, const AsInput& how) {
  const proto::AttributeSignature* formal = mention(name);
  if (!formal) return;
  holds_inputs_ = true;
  if (writes()) {
    const std::optional<Tensor> tensor = take_constant(slot);
    if (!tensor) return refuse_unless(!how.absent);
    std::optional<Datum> value = held_by(*formal, how.is_list ? as_list(*tensor) : *tensor);
    refuse_unless(value.has_value());
    if (value) attributes.push_back({formal->name, *std::move(value)});
  } else if (std::optional<Datum> given = take(name)) {
    const Tensor tensor = as_tensor(name, *std::move(given));
    give_constant(slot, name, how.is_list ? as_list(tensor) : tensor);
  } else if (how.absent) {
    give_constant(slot, name, *how.absent);
  }
}

void Binder::subgraphs(std::vector<std::string_view> names, std::size_t& captures, std::size_t least_inputs) {
  for (const std::string_view name : names) {
    mention(name);
    if (writes()) attributes.push_back({name, std::monostate{}});
  }
  if (!writes()) captures = read_subgraphs(names, least_inputs);
  wiring.subgraphs = std::move(names);
}

void Binder::has_subgraph(std::string_view name, bool& field) {
  mention(name);
  presume(field, std::ranges::count(attributes, name, &Attribute::name) > 0);
}

}  // namespace strata::bindings
