#include "strata/layers/sequences.hpp"

#include "support/checks.hpp"
#include "support/dims.hpp"
#include "support/elements.hpp"
#include "support/inputs.hpp"
#include "support/joined_shapes.hpp"
#include "support/merging.hpp"

namespace strata {
namespace {

/// An input that is a sequence: what its items share, how many they are, and perhaps each one's type.
struct Sequence {
  Type element;
  Items items;

  static Sequence of(Inference& in, std::size_t slot) {
    const Type& type = in.type(slot);
    if (type.kind() != TypeKind::sequence && type.kind() != TypeKind::unknown)
      in.fail(Code::dtype_mismatch, "{} is not a sequence", in.input(slot));
    const Contents contents = in.contents(slot);
    return {type.element(), contents.items() ? *contents.items() : Items{}};
  }

  [[nodiscard]] bool is_listed() const { return items.length == std::ssize(items.types); }

  /// The place that a position names, if the items are listed. `spare` more places follow the last item.
  [[nodiscard]] std::optional<std::ptrdiff_t> place(Inference& in, const Dim& position,
                                                    std::int64_t spare) const {
    for (const Condition& fits :
         {at_most(position, items.length + spare - 1), at_least(position, -items.length)}) {
      in.require(Code::bad_index, fits, "position {} is out of range for a sequence of length {}", position,
                 items.length);
    }
    const auto number = position.constant();
    if (!number || !is_listed()) return std::nullopt;
    return *number < 0 ? *number + std::ssize(items.types) : *number;
  }

  /// For an input that becomes the last item.
  void append_elements(Inference& in, std::size_t slot) {
    const Contents contents = items.elements.size() < limits::rank ? contents_if_any(in, slot) : Contents{};
    if (const Elements* added = contents.elements())
      items.elements.insert(items.elements.end(), added->begin(), added->end());
  }

  void set_as_output(Inference& in) {
    if (!is_listed() || items.types.size() > limits::contents) items = {items.length};
    in.set_output(0, Type::sequence(element), items);
  }
};

Sequence listing(const Inference& in, std::vector<Type> types, DataType dtype) {
  Type element = types.empty() ? Type{dtype, {}} : types.front();
  for (const Type& type : types) element = either(in, element, type);
  const Dim length = std::ssize(types);
  return {std::move(element), {length, std::move(types)}};
}

}  // namespace

void MakeSequence::infer(Inference& in) const {
  std::vector<Type> types;
  for (std::size_t slot = 0; slot < in.input_count(); ++slot) types.push_back(tensor_like(in, slot));
  Sequence sequence = listing(in, std::move(types), dtype);
  for (std::size_t slot = 0; slot < in.input_count(); ++slot) sequence.append_elements(in, slot);
  sequence.set_as_output(in);
}

void SequenceAt::infer(Inference& in) const {
  const Sequence sequence = Sequence::of(in, 0);
  const auto place = sequence.place(in, in.integer(1), 0);
  in.set_output(0, place ? *(sequence.items.types.begin() + *place) : sequence.element);
}

void SequenceInsert::infer(Inference& in) const {
  Sequence sequence = Sequence::of(in, 0);
  const Type added = tensor_like(in, 1);
  const Type shared = either(in, sequence.element, added);
  sequence.element = sequence.items.length == 0 ? added : shared;
  if (const auto place = sequence.place(in, in.has_input(2) ? in.integer(2) : sequence.items.length, 1)) {
    if (sequence.items.length == *place) sequence.append_elements(in, 1);
    sequence.items.types.insert(sequence.items.types.begin() + *place, added);
  }
  sequence.items.length = sequence.items.length + 1;
  sequence.set_as_output(in);
}

void SequenceErase::infer(Inference& in) const {
  Sequence sequence = Sequence::of(in, 0);
  if (const auto place = sequence.place(in, in.has_input(1) ? in.integer(1) : -1, 0)) {
    sequence.items.types.erase(sequence.items.types.begin() + *place);
    return listing(in, sequence.items.types, sequence.element.dtype()).set_as_output(in);
  }
  sequence.items.length = sequence.items.length - 1;
  sequence.set_as_output(in);
}

void SequenceLength::infer(Inference& in) const {
  in.set_output(0, DataType::int64, Shape::scalar(), Elements{Sequence::of(in, 0).items.length});
}

void SplitToSequence::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  if (!shape.has_rank() || (in.has_input(1) && !in.check_rank(1, 0, 1)))
    return in.set_output(0, Type::sequence({in.dtype(0), {}}));
  const std::size_t along = in.axis(axis, shape.rank());
  const Dim& whole = shape[along];
  const bool one_size = !in.has_input(1) || in.shape(1).rank() == 0;
  const auto part = [&](const Dim& size) {
    return Type{in.dtype(0), one_size && !keep_dims ? erased(shape.to_dims(), along)
                                                    : replaced(shape.to_dims(), along, size)};
  };

  Dims sizes;
  if (one_size) {
    const Dim size = in.has_input(1) ? in.integer(1) : 1;
    in.require(Code::bad_value, at_least(size, 1), "the size of the parts is {}, but must be at least 1",
               size);
    // The specification keeps the axis whenever a size is given; ONNX Runtime drops it, and fails above 1.
    if (!keep_dims && size != 1) return in.set_output(0, Type::sequence({in.dtype(0), {}}));
    const Dim length = ceil_div(whole, size);
    const auto count = trackable({length});
    if (!count)
      return Sequence{part(divides(size, whole).is_true() ? size : Dim{}), {length}}.set_as_output(in);
    for (std::int64_t i = 0; i < count->front(); ++i)
      sizes.push_back(i + 1 < count->front() ? size : whole - size * i);
  } else if (auto given = in.integers(1)) {
    sizes = *std::move(given);
    require_parts(in, sizes, whole);
  } else {
    return Sequence{part({}), {in.dim(1, 0)}}.set_as_output(in);
  }
  std::vector<Type> types;
  for (const Dim& size : sizes) types.push_back(part(size));
  listing(in, std::move(types), in.dtype(0)).set_as_output(in);
}

void ConcatFromSequence::infer(Inference& in) const {
  const Sequence sequence = Sequence::of(in, 0);
  const DataType dtype = sequence.element.dtype();
  const Dim& length = sequence.items.length;
  in.require(at_least(length, 1), "{} is empty", in.input(0));
  if (sequence.is_listed()) {
    std::vector<const Shape*> parts;
    for (const Type& type : sequence.items.types) parts.push_back(&type.shape());
    const Shape shape = joined_shape(in, parts, axis, new_axis);
    const bool keeps_order = shape.has_rank() && in.axis(axis, shape.rank()) == 0;
    return in.set_output(0, dtype, shape, keeps_order ? sequence.items.elements : Contents{});
  }
  const Shape& each = sequence.element.shape();
  if (!each.has_rank()) return in.defer(0, dtype);
  const std::size_t along = in.axis(axis, each.rank() + (new_axis ? 1 : 0));
  in.set_output(0, dtype,
                new_axis ? inserted(each.to_dims(), along, length)
                         : replaced(each.to_dims(), along, each[along] * length));
}

void MakeOptional::infer(Inference& in) const {
  if (!in.has_input(0) && element.kind() == TypeKind::unknown)
    in.fail(Code::arity, "it needs an input or a type");
  in.set_output(0, Type::optional(in.has_input(0) ? in.type(0) : element), Items{in.has_input(0) ? 1 : 0});
}

void OptionalHasValue::infer(Inference& in) const {
  Dim present = in.has_input(0) ? Dim{} : 0;
  if (in.has_input(0) && in.type(0).kind() == TypeKind::optional) {
    if (const Contents contents = in.contents(0); contents.items()) present = contents.items()->length;
  } else if (in.has_input(0) && in.type(0).kind() != TypeKind::unknown) {
    present = 1;
  }
  in.set_output(0, DataType::boolean, Shape::scalar(), Elements{present});
}

void OptionalValue::infer(Inference& in) const {
  const Facts facts = in.facts(0);
  if (facts.type.kind() != TypeKind::optional) return in.set_output(0, facts.type, facts.contents);
  if (holds_nothing(facts)) in.fail(Code::bad_value, "{} holds no value", in.input(0));
  in.set_output(0, facts.type.element());
}

}  // namespace strata
