#include "scope.hpp"

namespace strata::parser {

using detail::Assembler;

namespace {

/// Weights that are absent are taken to agree.
bool are_equal_constants(const Value& a, const Value& b) {
  if (!a.tensor() || !b.tensor() || a.tensor()->type() != b.tensor()->type()) return false;
  try {
    return !a.tensor()->has_data() || !b.tensor()->has_data() || *a.tensor() == *b.tensor();
  } catch (const Fault&) {
    return false;
  }
}

}  // namespace

Scope::Scope(Scope& outer, Graph& graph, Opsets& opsets, std::string_view step)
    : model_(outer.model_),
      graph_(graph),
      opsets_(opsets),
      depth_(outer.depth_ + 1),
      arguments_(outer.arguments_) {
  if (depth_ > limits::nesting)
    throw Refusal{
        {Code::limit, "subgraphs and function calls nest deeper than the limit of {}", limits::nesting}};
  // Only the inner end of a long path is kept, or deep calls would take quadratic memory.
  constexpr std::size_t longest_path = 160;
  std::string path = outer.path_.empty() ? std::string{step} : text("{} > {}", outer.path_, step);
  if (path.size() > longest_path) path.replace(0, path.size() - longest_path + 3, "...");
  path_ = Assembler::keep(graph_, path);
}

Scope::Scope(Graph& subgraph, Captures& captures, std::string_view step)
    : Scope(captures.outer, subgraph, captures.outer.opsets_, step) {
  captures_ = &captures;
}

Scope::Scope(Scope& caller, Opsets& opsets, std::string_view step, std::vector<Attribute> arguments)
    : Scope(caller, caller.graph_, opsets, step) {
  constexpr std::size_t longest_prefix = 48;
  own_arguments_ = std::move(arguments);
  arguments_ = &own_arguments_;
  prefix_ = text("{}#{}/", step.substr(0, longest_prefix), ++model_.calls);
  owner_ = caller.owner_;
}

Location Scope::location_of(const NodeName& node) const {
  return {std::string{node.name}, std::string{node.op_type}, std::string{path_}};
}

const Value* Scope::find_or_add(std::string_view name) {
  return values_.find_or_add(name, [&] {
    const Value* value =
        prefix_.empty() ? Assembler::add_undefined(graph_, name) : invent(prefix_ + std::string{name});
    // The key is the value's own copy of the name, as the node's may not last.
    return std::pair{value->name().substr(prefix_.size()), value};
  });
}

void Scope::announce(std::string_view name) {
  if (!name.empty()) find_or_add(name);
}

const Value* Scope::invent(std::string_view name) {
  return owner_->invented_.emplace_back(Assembler::add_undefined(graph_, name));
}

const Value* Scope::find(std::string_view name) const {
  const Value* const* found = values_.find(name);
  return found ? *found : nullptr;
}

const Value* Scope::capture(const Value* outer) {
  if (!outer) return nullptr;
  const Value*& inner = captured_[outer];
  if (!inner) {
    inner = invent(outer->name());
    Assembler::define_input(graph_, inner, {});
    if (captures_->seen.insert(outer)) captures_->values.push_back(outer);
  }
  return inner;
}

void Scope::take_captures() {
  for (const Value* outer : captures_->values) capture(outer);
}

const Value* Scope::read(std::string_view name, const NodeName& reader) {
  if (name.empty()) return nullptr;
  // Most nodes read what the one before them made.
  if (latest_ && latest_->name() == name && latest_->role() != Role::undefined && prefix_.empty())
    return latest_;
  if (captures_ && !values_.contains(name)) return capture(captures_->outer.read(name, reader));
  const Value* value = find_or_add(name);
  if (value && value->role() == Role::undefined && value->consumers().empty())
    early_reads_.push_back({value, location_of(reader)});
  return value;
}

const Value* Scope::define(std::string_view name, const NodeName& writer) {
  if (name.empty()) return nullptr;
  const Value* value = find_or_add(name);
  if (!value || value->role() != Role::undefined) return redefine(name, writer);
  return latest_ = value;
}

const Value* Scope::redefine(std::string_view name, const NodeName& writer) {
  return redefinitions_.emplace_back(Redefinition{find(name), invent(name), location_of(writer)}).second;
}

bool Scope::is_defined_outside(std::string_view name) const {
  for (const Scope* scope = this; scope->captures_;) {
    scope = &scope->captures_->outer;
    const Value* value = scope->find(name);
    if (value && value->role() != Role::undefined) return true;
  }
  return false;
}

void Scope::report_redefinitions() const {
  for (const auto& [first, second, writer] : redefinitions_) {
    const bool is_harmless = first && are_equal_constants(*first, *second);
    model_.report(
        is_harmless ? Severity::warning : Severity::error, Code::duplicate_name, writer,
        text("'{}' is defined more than once{}", second->name(), is_harmless ? ", with equal values" : ""));
  }
}

void Scope::close() {
  report_redefinitions();
  const EarlyRead* out_of_order = nullptr;
  for (const EarlyRead& read : early_reads_) {
    if (read.value->role() != Role::undefined) {
      if (!out_of_order) out_of_order = &read;
    } else if (owner_->excused_.insert(read.value)) {
      const std::string_view name = read.value->name();
      model_.report(Severity::error, Code::undefined_value, read.reader,
                    text("{} '{}' is not defined in this scope or one around it",
                         read.reader.op_type.empty() ? "the output" : "the input",
                         name.substr(name.starts_with(prefix_) ? prefix_.size() : 0)));
    }
  }
  // A cycle gets an error of its own, when the rules run.
  if (out_of_order && (owner_ != this || Assembler::sort(graph_))) {
    model_.report(Severity::warning, Code::node_order, out_of_order->reader,
                  text("it reads '{}' before the node that makes it; the nodes were sorted",
                       out_of_order->value->name()));
  }
  for (const Value* value : invented_) {
    for (std::size_t count = 2; !values_.insert(value->name(), value); count = ++model_.calls)
      graph_.rename(value, text("{}#{}", value->name(), count));
  }
}

}  // namespace strata::parser
