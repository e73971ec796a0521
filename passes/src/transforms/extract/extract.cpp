#include "strata/passes/extract.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "strata/graph/assembler.hpp"
#include "strata/graph/copier.hpp"
#include "strata/graph/glob.hpp"

namespace strata {
namespace {

using detail::Assembler;

bool any_in(const std::vector<bool>& marked, std::span<const Value* const> values) {
  return std::ranges::any_of(values, [&](const Value* value) { return value && marked[value->index()]; });
}

/// The dims of a part, which are those of its own inputs.
class PartDims {
 public:
  explicit PartDims(const Graph& whole) {
    for (const Symbol& symbol : whole.symbols()) taken_.insert(symbol.name);
  }

  Dim for_input(const Dim& dim, std::string_view input) {
    if (dim.is_constant()) return dim;
    const std::string formula = dim.is_known() ? to_string(dim) : text("?{}", own_.size());
    const auto [entry, is_new] = own_.try_emplace(formula, dim);
    const std::vector<const Symbol*> symbols = dim.symbols();
    const bool is_input_dim = dim.follows_from_inputs() && symbols.front()->name == formula;
    if (!is_new || is_input_dim) return entry->second;
    std::string name;
    for (std::size_t number = own_.size(); name.empty() || !taken_.insert(name).second; ++number)
      name = text("d{}", number);
    const std::int64_t least = std::max<std::int64_t>(dim.bounds().low, 0);
    entry->second =
        Dim{Symbol{.name = name,
                   .bounds = {least, std::max(least, std::min(dim.bounds().high, limits::input_dim))},
                   .origin = std::string{input},
                   .spelling = dim.follows_from_inputs() ? formula : name,
                   .low_end = detail::LowEnd::given}};
    renamed_.emplace_back(dim, entry->second);
    return entry->second;
  }

  [[nodiscard]] bool knows(const Dim& dim) const {
    return std::ranges::all_of(dim.symbols(), [&](const Symbol* symbol) {
      const auto found = own_.find(symbol->name);
      return found != own_.end() && to_string(found->second) == symbol->name;
    });
  }

  /// A formula of the whole in the dims of the part, or unknown if they do not settle it.
  [[nodiscard]] Dim express(const Dim& dim) const {
    if (const auto found = own_.find(to_string(dim)); found != own_.end()) return found->second;
    return dim.substitute([&](const Symbol& symbol) -> std::optional<Dim> {
      if (knows(Dim{symbol})) return std::nullopt;
      // Inputs of `past` and of `past + seq` tell `seq` too.
      for (const auto& [in_whole, in_part] : renamed_) {
        if (const Dim rest = in_whole - Dim{symbol}; rest.is_known() && knows(rest)) return in_part - rest;
      }
      return Dim{};
    });
  }

  /// A declared name that is no longer that of an input dim stays a name.
  [[nodiscard]] Dim for_declaration(const Dim& dim) const {
    return dim.substitute([&](Symbol symbol) -> std::optional<Dim> {
      if (symbol.cause != Cause::input || knows(Dim{symbol})) return std::nullopt;
      symbol.cause = Cause::declared;
      return Dim{std::move(symbol)};
    });
  }

 private:
  std::set<std::string> taken_;
  /// By the formula that they had in the whole.
  std::map<std::string, Dim> own_;
  /// The formulas of the whole that became a dim of the part, each with that dim.
  std::vector<std::pair<Dim, Dim>> renamed_;
};

class Extraction {
 public:
  Extraction(const Graph& whole, Values inputs, Values outputs)
      : whole_(whole),
        inputs_(std::move(inputs)),
        outputs_(std::move(outputs)),
        is_given_(whole.values().size()),
        dims_(whole) {
    for (const Value* input : inputs_) is_given_[input->index()] = true;
    mark_needed([](const Value& /*value*/) {});
  }

  /// `reported` is the same graph under the premises of a report, which may know more ranks.
  Graph run(const Graph& reported) && {
    const bool takes_own_inputs = inputs_.empty();
    for (const Value* input : whole_.inputs()) {
      if (!is_needed_[input->index()] || is_given_[input->index()] || (!takes_own_inputs && !input->tensor()))
        continue;
      inputs_.push_back(input);
      is_given_[input->index()] = true;
    }
    for (const Value* input : inputs_) add_input(*input, *reported.values()[input->index()]);
    take_sizes_from_inputs();
    refuse_missing();
    for (const Layer* layer : whole_.layers()) {
      if (is_kept(*layer)) add_layer(*layer);
    }
    for (const Value* output : outputs_) part_.add_output(copier_.copy(output));
    for (const Value* value : part_.values()) {
      if (value->declared())
        part_.declare(
            value, value->declared()->map_dims([&](const Dim& dim) { return dims_.for_declaration(dim); }));
    }
    detail::infer(part_, detail::premises_of(reported));
    return std::move(part_);
  }

 private:
  /// Walks back from the outputs. `visit` sees each needed value before its layer, and may cut there.
  void mark_needed(const auto& visit) {
    is_needed_.assign(whole_.values().size(), false);
    const auto need = [&](std::span<const Value* const> values) {
      for (const Value* value : values) {
        if (!value || is_needed_[value->index()]) continue;
        is_needed_[value->index()] = true;
        visit(*value);
      }
    };
    need(outputs_);
    for (std::size_t index = whole_.layers().size(); index-- > 0;) {
      if (const Layer& layer = *whole_.layers()[index]; is_kept(layer)) need(layer.inputs());
    }
  }

  /// Sizes that the whole reads off a tensor outside the part become formulas, if the part's inputs have
  /// them.
  void take_sizes_from_inputs() {
    std::vector<bool> needs_more(whole_.values().size());
    for (const Value* value : whole_.values())
      needs_more[value->index()] = !value->producer() && !is_there(*value);
    for (const Layer* layer : whole_.layers()) {
      if (!any_in(needs_more, layer->inputs())) continue;
      for (const Value* output : layer->outputs()) {
        if (output) needs_more[output->index()] = !is_given_[output->index()];
      }
    }
    mark_needed([&](const Value& value) {
      const std::optional<Dims> sizes = needs_more[value.index()] ? sizes_in(value) : std::nullopt;
      if (!sizes) return;
      copier_.substitute(value, part_.add_formula(value.name(), value.type(), *sizes));
      is_given_[value.index()] = true;
    });
  }

  /// The elements of a list of sizes, in the dims of the part.
  [[nodiscard]] std::optional<Dims> sizes_in(const Value& value) const {
    if (value.dtype() != DataType::int64 || !value.shape().is_static() || value.rests_on_declared())
      return std::nullopt;
    const Contents contents = value.contents();
    if (!contents.elements()) return std::nullopt;
    Dims sizes;
    for (const Element& element : *contents.elements()) sizes.push_back(dims_.express(as_dim(element)));
    return std::ranges::all_of(sizes, &Dim::is_known) ? std::optional{sizes} : std::nullopt;
  }

  [[nodiscard]] bool is_kept(const Layer& layer) const {
    return std::ranges::any_of(layer.outputs(), [&](const Value* output) {
      return output && is_needed_[output->index()] && !is_given_[output->index()];
    });
  }

  void add_input(const Value& value, const Value& reported) {
    Type type = value.type();
    if (!type.innermost().shape().has_rank() && reported.type().kind() != TypeKind::unknown)
      type = reported.type().map_dims([](const Dim&) { return Dim{}; });
    if (type.innermost().dtype() == DataType::undefined)
      throw std::invalid_argument(
          printable(text("'{}' cannot be an input, as its dtype is not known", value.name())));
    const Value* input = part_.add_input(value.name(), type.map_dims([&](const Dim& dim) {
      return dim.is_known() || type.is_tensor() ? dims_.for_input(dim, value.name()) : dim;
    }));
    if (value.role() == Role::input && value.tensor())
      Assembler::define_constant(part_, input, *value.tensor());
    copier_.substitute(value, input);
  }

  void add_layer(const Layer& layer) {
    Values outputs;
    for (const Value* output : layer.outputs()) {
      const bool is_cut = output && is_given_[output->index()];
      outputs.push_back(is_cut ? Assembler::add_undefined(part_, text("{}/unused", output->name()))
                               : copier_.copy(output));
    }
    Assembler::add_copy(part_, layer, copier_.copy(layer.inputs()), outputs);
  }

  [[nodiscard]] bool is_there(const Value& value) const {
    if (is_given_[value.index()] || value.role() == Role::constant) return true;
    const Contents contents = value.contents();
    return value.role() == Role::formula &&
           std::ranges::all_of(*contents.elements(),
                               [&](const Element& element) { return dims_.knows(as_dim(element)); });
  }

  /// Names what is missing where it meets what the inputs give, which is where the user cut.
  void refuse_missing() const {
    std::vector<bool> is_lacking(whole_.values().size());
    std::vector<bool> follows_inputs = is_given_;
    for (const Value* value : whole_.values())
      is_lacking[value->index()] = !value->producer() && !is_there(*value);
    Strings missing;
    const auto note_missing = [&](std::span<const Value* const> values) {
      for (const Value* value : values) {
        if (value && is_lacking[value->index()] && !follows_inputs[value->index()])
          missing.push_back(text("'{}'", value->name()));
        if (value && !follows_inputs[value->index()]) is_lacking[value->index()] = false;
      }
    };
    for (const Layer* layer : whole_.layers()) {
      if (!is_kept(*layer)) continue;
      const bool follows = any_in(follows_inputs, layer->inputs());
      const bool lacks = !follows && any_in(is_lacking, layer->inputs());
      if (follows) note_missing(layer->inputs());
      for (const Value* output : layer->outputs()) {
        if (!output || is_given_[output->index()]) continue;
        follows_inputs[output->index()] = follows;
        is_lacking[output->index()] = lacks;
      }
    }
    note_missing(outputs_);
    if (!missing.empty())
      throw std::invalid_argument(
          printable(text("the inputs do not suffice; the part also needs {}", join(missing))));
  }

  const Graph& whole_;
  Values inputs_;
  Values outputs_;
  std::vector<bool> is_given_;
  std::vector<bool> is_needed_;
  PartDims dims_;
  Graph part_ = Assembler::empty_like(whole_);
  detail::Copier copier_{whole_, part_};
};

}  // namespace

Values find_values(const Graph& graph, std::string_view pattern) {
  if (const Value* named = graph.find(pattern)) return {named};
  Values found;
  std::ranges::copy_if(graph.values(), std::back_inserter(found),
                       [&](const Value* value) { return matches_glob(pattern, value->name()); });
  const auto is_constant = [](const Value* value) { return value->role() == Role::constant; };
  if (!std::ranges::all_of(found, is_constant)) std::erase_if(found, is_constant);
  return found;
}

Values values_named(const Graph& graph, const Strings& patterns) {
  Values found;
  std::vector<bool> is_found(graph.values().size());
  for (const std::string& pattern : patterns) {
    const Values matches = find_values(graph, pattern);
    if (matches.empty()) throw std::invalid_argument(printable(text("no tensor is named '{}'", pattern)));
    for (const Value* value : matches) {
      if (!is_found[value->index()]) found.push_back(value);
      is_found[value->index()] = true;
    }
  }
  return found;
}

Graph extract(const Graph& graph, const Strings& inputs, const Strings& outputs) {
  // The sizes of the new inputs must hold for every run.
  Graph whole = graph;
  detail::infer(whole, detail::Premises::for_saving);
  Values wanted =
      outputs.empty() ? Values{whole.outputs().begin(), whole.outputs().end()} : values_named(whole, outputs);
  return Extraction{whole, values_named(whole, inputs), std::move(wanted)}.run(graph);
}

Graph select_part(Graph graph, const Strings& inputs, Strings outputs, const Strings& added_outputs) {
  for (const Value* value : values_named(graph, added_outputs)) {
    if (!outputs.empty()) outputs.emplace_back(value->name());
    if (std::ranges::count(graph.outputs(), value) == 0) graph.add_output(value);
  }
  return inputs.empty() && outputs.empty() ? std::move(graph) : extract(graph, inputs, outputs);
}

}  // namespace strata
