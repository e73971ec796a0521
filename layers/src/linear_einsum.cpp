#include <map>

#include "strata/graph/inference.hpp"
#include "strata/layers/linear.hpp"
#include "support/dims.hpp"

namespace strata {
namespace {

/// The letters of one operand, and where among them its ellipsis stands.
struct Subscripts {
  std::string letters;
  std::optional<std::size_t> ellipsis;
};

Subscripts read_subscripts(const Inference& in, std::string term, const std::string& equation) {
  Subscripts read;
  if (const std::size_t dots = term.find("..."); dots != std::string::npos) {
    read.ellipsis = dots;
    term.erase(dots, 3);
  }
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  if (!std::ranges::all_of(term, is_letter))
    in.fail(Code::bad_attribute, "the equation '{}' may hold only letters and one ellipsis in each term",
            equation);
  read.letters = std::move(term);
  return read;
}

/// What the operands say of each letter and of the ellipsis.
struct Bindings {
  std::map<char, Dim> sizes;
  std::map<char, int> uses;
  Shape ellipsis = Shape::scalar();

  void add(Inference& in, std::size_t slot, const Subscripts& term) {
    const std::size_t named = term.letters.size();
    const bool ranked = in.check_rank(slot, named, term.ellipsis ? std::max(limits::rank, named) : named);
    const Dims dims = ranked ? in.shape(slot).to_dims() : Dims(named);
    const std::size_t skipped = dims.size() - named;
    if (term.ellipsis)
      ellipsis = in.broadcast(
          ellipsis, ranked ? Shape{joined({std::span{dims}.subspan(*term.ellipsis, skipped)})} : Shape{});
    for (std::size_t i = 0; i < named; ++i) {
      const Dim& dim = dims[i < term.ellipsis.value_or(named) ? i : i + skipped];
      Dim& size = sizes.try_emplace(term.letters[i], 1).first->second;
      size = in.broadcast(Shape{size}, Shape{dim})[0];
      ++uses[term.letters[i]];
    }
  }

  /// Without an arrow, the output is the ellipsis and then the letters that occur once, sorted.
  [[nodiscard]] Subscripts implicit_output() const {
    Subscripts output{"", 0};
    for (const auto& [letter, count] : uses) {
      if (count == 1) output.letters += letter;
    }
    return output;
  }
};

}  // namespace

void Einsum::infer(Inference& in) const {
  std::string compact = equation;
  std::erase(compact, ' ');
  const std::size_t arrow = compact.find("->");
  const std::string operands = compact.substr(0, arrow);
  const auto terms = static_cast<std::size_t>(std::ranges::count(operands, ',')) + 1;
  if (terms != in.input_count())
    in.fail(Code::bad_attribute, "the equation '{}' has {} operands, but there are {} inputs", equation,
            terms, in.input_count());

  Bindings bindings;
  for (std::size_t slot = 0, start = 0; slot < terms; ++slot) {
    const std::size_t comma = operands.find(',', start);
    bindings.add(in, slot, read_subscripts(in, operands.substr(start, comma - start), equation));
    start = comma + 1;
  }
  const Subscripts output = arrow == std::string::npos
                                ? bindings.implicit_output()
                                : read_subscripts(in, compact.substr(arrow + 2), equation);
  Dims dims;
  for (const char letter : output.letters) {
    const auto size = bindings.sizes.extract(letter);
    if (!size)
      in.fail(Code::bad_attribute, "in the equation '{}', the output's '{}' is repeated or in no operand",
              equation, std::string{letter});
    dims.push_back(size.mapped());
  }
  const DataType dtype = in.common_dtype(0, terms);
  if (!output.ellipsis) return in.set_output(0, dtype, std::move(dims));
  if (!bindings.ellipsis.has_rank()) return in.defer(0, dtype);
  in.set_output(0, dtype,
                joined({std::span{dims}.first(*output.ellipsis), bindings.ellipsis.dims(),
                        std::span{dims}.subspan(*output.ellipsis)}));
}

}  // namespace strata
