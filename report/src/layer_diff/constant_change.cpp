#include "layer_diff/constant_change.hpp"

#include <algorithm>

#include "strata/graph/streaming.hpp"

namespace strata::report {
namespace {

constexpr std::int64_t longest_shown = 8;
/// To tell which elements differ, both tensors are held at once. Larger ones are only said to differ.
constexpr std::int64_t most_bytes_held = std::int64_t{16} << 20U;

Change first_of_many(const std::string& subject, std::size_t first, std::size_t different, std::size_t all,
                     std::string before, std::string after) {
  return {
      text("{}, element {} ({} of {} differ{})", subject, first, different, all, different == 1 ? "s" : ""),
      std::move(before), std::move(after)};
}

/// Counts the places up to `count` that `differ`, and finds the first.
std::pair<std::size_t, std::size_t> differing(std::size_t count, const auto& differ) {
  std::size_t first = 0;
  std::size_t found = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (differ(i) && found++ == 0) first = i;
  }
  return {first, found};
}

Change tensor_change(const std::string& subject, const Tensor& before, const Tensor& after) {
  const auto width = static_cast<std::size_t>(bit_width(before.dtype()) / 8);
  const auto can_be_held = [&](const Tensor& tensor) {
    return !tensor.sparse() && tensor.has_data() &&
           surely_at_least(most_bytes_held, tensor.type().byte_size());
  };
  if (width == 0 || bit_width(before.dtype()) % 8 != 0 || !can_be_held(before) || !can_be_held(after))
    return {subject, to_string(before.type()), "other elements"};
  const Bytes a = detail::load(before);
  const Bytes b = detail::load(after);
  const std::size_t count = a.span.size() / width;
  const auto element = [&](const Bytes& all, std::size_t i) { return all.span.subspan(i * width, width); };
  const auto [first, found] =
      differing(count, [&](std::size_t i) { return !std::ranges::equal(element(a, i), element(b, i)); });
  const auto first_in = [&, at = first](const Bytes& all) {
    return to_string(
        Field::Data{Tensor{before.dtype(), Shape::scalar(), Bytes{element(all, at), all.owner}}});
  };
  return first_of_many(subject, first, found, count, first_in(a), first_in(b));
}

}  // namespace

std::string constant_text(const Value& constant) {
  const Shape& shape = constant.shape();
  const Contents contents =
      shape.rank() <= 1 && surely_at_least(longest_shown, shape.count()) ? constant.contents() : Contents{};
  if (!contents.is_complete()) return to_string(constant.type());
  return shape.rank() == 0 ? to_string(contents.elements()->front()) : text("{}", *contents.elements());
}

Change constant_change(std::string subject, const Value& before, const Value& after) {
  Change change{std::move(subject), constant_text(before), constant_text(after)};
  if (change.before != change.after) return change;
  if (before.type() != after.type())
    return {change.subject, to_string(before.type()), to_string(after.type())};
  if (!before.tensor() || !after.tensor()) return {change.subject, change.before, "other elements"};
  return tensor_change(change.subject, *before.tensor(), *after.tensor());
}

Change field_change(const std::string& name, const Field::Data& before, const Field::Data& after) {
  const auto describe = [&]<class T>(const T& a) -> Change {
    const T* b = std::get_if<T>(&after);
    if constexpr (std::same_as<T, Tensor>) {
      if (b && a.type() != b->type()) return {name, to_string(a.type()), to_string(b->type())};
      if (b && a.count() > 1) return tensor_change(name, a, *b);
    } else if constexpr (std::same_as<T, Ints> || std::same_as<T, Floats> || std::same_as<T, Strings>) {
      if (b && std::max(std::ssize(a), std::ssize(*b)) > longest_shown) {
        if (a.size() != b->size()) return {name, text("{} entries", a.size()), text("{} entries", b->size())};
        const auto [first, found] = differing(a.size(), [&](std::size_t i) { return a[i] != (*b)[i]; });
        return first_of_many(name, first, found, a.size(), text("{}", a[first]), text("{}", (*b)[first]));
      }
    }
    return {name, to_string(before), to_string(after)};
  };
  return std::visit(describe, before);
}

}  // namespace strata::report
