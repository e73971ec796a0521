#include <map>

#include "strata/graph/inference.hpp"
#include "strata/layers/einsum.hpp"
#include "strata/layers/linear.hpp"
#include "support/dims.hpp"
#include "traits/measures.hpp"

namespace strata {
namespace {

/// The letters of one operand, and where among them its ellipsis stands.
struct Subscripts {
  std::string letters;
  std::optional<std::size_t> ellipsis;
};

/// Nothing unless the term is letters and at most one ellipsis.
std::optional<Subscripts> read_subscripts(std::string term) {
  Subscripts read;
  if (const std::size_t dots = term.find("..."); dots != std::string::npos) {
    read.ellipsis = dots;
    term.erase(dots, 3);
  }
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  if (!std::ranges::all_of(term, is_letter)) return std::nullopt;
  read.letters = std::move(term);
  return read;
}

struct Equation {
  std::vector<Subscripts> operands;
  Subscripts output;
};

/// Without an arrow, the output is the ellipsis and then the letters that occur once, sorted.
Subscripts implicit_output(const std::vector<Subscripts>& operands) {
  std::map<char, int> uses;
  for (const Subscripts& operand : operands) {
    for (const char letter : operand.letters) ++uses[letter];
  }
  Subscripts output{"", 0};
  for (const auto& [letter, count] : uses) {
    if (count == 1) output.letters += letter;
  }
  return output;
}

std::optional<Equation> read_equation(std::string written) {
  std::erase(written, ' ');
  const std::size_t arrow = std::min(written.find("->"), written.size());
  Equation read;
  for (std::size_t start = 0; start <= arrow;) {
    const std::size_t end = std::min(written.find(',', start), arrow);
    auto operand = read_subscripts(written.substr(start, end - start));
    if (!operand) return std::nullopt;
    read.operands.push_back(*std::move(operand));
    start = end + 1;
  }
  auto output =
      arrow == written.size() ? implicit_output(read.operands) : read_subscripts(written.substr(arrow + 2));
  if (!output) return std::nullopt;
  read.output = *std::move(output);
  return read;
}

/// What the operands say of each letter and of the ellipsis.
struct Bindings {
  std::map<char, Dim> sizes;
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
    }
  }
};

std::optional<Ints> labels_of(const Subscripts& term, const Value* value) {
  if (!value || !value->shape().has_rank()) return std::nullopt;
  const std::int64_t unnamed = std::ssize(value->shape().dims()) - std::ssize(term.letters);
  if (unnamed < 0 || (unnamed > 0 && !term.ellipsis)) return std::nullopt;
  Ints labels(term.letters.begin(), term.letters.end());
  for (std::int64_t label = -1; label >= -unnamed; --label)
    labels.insert(labels.begin() + static_cast<std::ptrdiff_t>(*term.ellipsis), label);
  return labels;
}

}  // namespace

std::optional<EinsumLabels> einsum_labels(const Layer& layer) {
  const auto read = layer.as<Einsum>() ? read_equation(layer.as<Einsum>()->equation) : std::nullopt;
  auto output = read ? labels_of(read->output, layer.output()) : std::nullopt;
  if (!output) return std::nullopt;
  EinsumLabels labels{{}, *std::move(output)};
  for (const Subscripts& term : read->operands) {
    auto operand = labels_of(term, layer.input(labels.operands.size()));
    if (!operand) return std::nullopt;
    labels.operands.push_back(*std::move(operand));
  }
  return labels;
}

void Einsum::infer(Inference& in) const {
  const auto read = read_equation(equation);
  if (!read)
    in.fail(Code::bad_attribute, "the equation '{}' may hold only letters and one ellipsis in each term",
            equation);
  const auto& [operands, output] = *read;
  const std::size_t terms = operands.size();
  if (terms != in.input_count())
    in.fail(Code::bad_attribute, "the equation '{}' has {} operands, but there are {} inputs", equation,
            terms, in.input_count());

  Bindings bindings;
  for (std::size_t slot = 0; slot < terms; ++slot) bindings.add(in, slot, operands[slot]);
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

Dim Einsum::macs(const Layer& layer) const {
  // One operand is only moved or summed; the cost of three depends on the order of their products.
  if (layer.inputs().size() == 1) return 0;
  const auto read = read_equation(equation);
  if (!read || read->operands.size() != 2) return {};
  std::map<char, Dim> summed;
  for (const std::size_t slot : {0U, 1U}) {
    const auto& [letters, ellipsis] = read->operands[slot];
    for (std::size_t i = 0; i < letters.size(); ++i) {
      if (read->output.letters.find(letters[i]) != std::string::npos) continue;
      const auto axis = static_cast<std::int64_t>(i) - (ellipsis && i >= *ellipsis ? std::ssize(letters) : 0);
      Dim& size = summed.try_emplace(letters[i], 1).first->second;
      if (size == 1) size = measures::dim(layer.input(slot), axis);
    }
  }
  Dim total = measures::count(layer.output());
  for (const auto& [letter, size] : summed) total = total * size;
  return total;
}

}  // namespace strata
