// Patterns that are written in Python. Their forms are matched without the GIL, and only a match takes it.

#include <algorithm>
#include <thread>

#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/vector.h>

#include "building.hpp"
#include "strata/editing/finding.hpp"
#include "strata/layers/resolved.hpp"

namespace strata::python {
namespace {

using match::Form;

/// The variables of one attempt to match. A match binds them, so no two attempts can share them.
struct Variables {
  std::map<std::size_t, match::Any> values;
  std::map<std::size_t, match::Coefficient> numbers;
  std::map<std::size_t, match::AnyLayer> layers;
};

/// Makes a form of fresh variables.
using FormMaker = std::function<Form(Variables&)>;

template <class Enum>
Enum operation_named(const std::string& name) {
  if (const auto op = detail::enumerator<Enum>([&](Enum each) { return to_string(each) == name; }))
    return *op;
  throw std::invalid_argument(
      printable(text("no function is called '{}'; there are {}", name, join(enumerators<Enum>()))));
}

FormMaker layer_maker(const nb::handle& form, std::vector<FormMaker> operands) {
  const auto test = match::is_operator(nb::cast<std::string>(form.attr("_name")),
                                       fields_from(nb::cast<nb::dict>(form.attr("_attributes"))),
                                       nb::cast<std::string>(form.attr("_domain")));
  const auto variable = nb::cast<std::optional<std::size_t>>(form.attr("_variable"));
  const bool takes_more = nb::cast<bool>(form.attr("_takes_more"));
  return [test, variable, takes_more, operands = std::move(operands)](Variables& variables) {
    std::vector<Form> inputs;
    for (const FormMaker& operand : operands) inputs.push_back(operand(variables));
    const match::AnyLayer layer =
        variable ? variables.layers.try_emplace(*variable, test).first->second : match::AnyLayer{test};
    // A rewrite that overlooked a further input, such as a bias, would be wrong.
    return layer.with_inputs(std::move(inputs))
        .where([takes_more, count = operands.size()](const Value& value) {
          return takes_more ||
                 std::ranges::none_of(value.producer()->inputs().subspan(count), std::identity{});
        });
  };
}

/// Of a `strata.match.Form`.
FormMaker maker_of(const nb::handle& form) {
  const auto kind = nb::cast<std::string>(form.attr("_kind"));
  const auto name = nb::cast<std::string>(form.attr("_name"));
  std::vector<FormMaker> operands;
  for (const nb::handle operand : form.attr("_operands")) operands.push_back(maker_of(operand));
  if (kind == "layer") return layer_maker(form, std::move(operands));
  if (kind == "unary")
    return [op = operation_named<UnaryOp>(name), x = operands.at(0)](Variables& all) {
      return match::unary(op, x(all));
    };
  if (kind == "binary") {
    return [op = operation_named<BinaryOp>(name), a = operands.at(0), b = operands.at(1)](Variables& all) {
      return match::binary(op, a(all), b(all));
    };
  }
  if (kind == "either")
    return [a = operands.at(0), b = operands.at(1)](Variables& all) { return match::either(a(all), b(all)); };
  if (kind == "square") return [x = operands.at(0)](Variables& all) { return match::square(x(all)); };
  if (kind == "maybe_cast") return [x = operands.at(0)](Variables& all) { return match::maybe_cast(x(all)); };
  if (kind == "integers") {
    return [wanted = nb::cast<Dims>(form.attr("_constant"))](Variables& /*all*/) -> Form {
      return match::Any{[wanted](const Value& value) { return known_integers(&value) == wanted; }};
    };
  }
  if (kind == "number" || kind == "about") {
    return [number = nb::cast<double>(form.attr("_constant")), is_exact = kind == "number"](
               Variables& /*all*/) { return is_exact ? Form{number} : match::about(number); };
  }
  const auto variable = nb::cast<std::size_t>(form.attr("_variable"));
  if (name == "Coefficient") return [variable](Variables& all) -> Form { return all.numbers[variable]; };
  return [variable, name](Variables& all) -> Form {
    if (!all.values.contains(variable))
      all.values.emplace(variable, name == "Scalar"     ? match::Scalar{}
                                   : name == "Constant" ? match::Constant{}
                                                        : match::Any{});
    return all.values.at(variable);
  };
}

/// One call of a pattern. The sweep goes on to change and destroy what its handles lead to.
class PatternSession final : public Session {
 public:
  explicit PatternSession(Rewriter& r) : r_(r), builder_(r) {}

  void check() const override {
    if (is_over_)
      throw std::runtime_error("this handle has expired: it is valid only until its pattern returns");
    if (std::this_thread::get_id() != thread_)
      throw std::runtime_error("this handle is valid only in the thread of its pattern");
  }
  GraphBuilder& builder() override {
    check();
    return builder_;
  }
  Rewriter& rewriter() {
    check();
    return r_;
  }
  void end() { is_over_ = true; }

 private:
  Rewriter& r_;
  RewriteBuilder builder_;
  std::thread::id thread_ = std::this_thread::get_id();
  bool is_over_ = false;
};

Outcome call(const nb::handle& pattern, Rewriter& r, const Layer& root, const Variables& variables) {
  const nb::gil_scoped_acquire gil;
  const auto session = std::make_shared<PatternSession>(r);
  const auto end = [](PatternSession* each) { each->end(); };
  const std::unique_ptr<PatternSession, decltype(end)> ending{session.get(), end};
  nb::dict found;
  for (const auto& [index, value] : variables.values) found[nb::int_(index)] = session->give<Value>(value);
  for (const auto& [index, layer] : variables.layers)
    found[nb::int_(index)] = session->give(layer ? &layer.layer() : nullptr);
  for (const auto& [index, number] : variables.numbers) {
    if (number) found[nb::int_(index)] = number.number();
  }
  Values results;
  for (const nb::handle result : pattern.attr("_call")(session, session->give(&root), found))
    results.push_back(session->take(result));
  if (results.size() > root.outputs().size())
    throw std::invalid_argument(text("a pattern gave {} values for the {} outputs of {}", results.size(),
                                     root.outputs().size(), root.location()));
  return results;
}

}  // namespace

Patterns patterns_from(const nb::handle& patterns) {
  Patterns all;
  for (const nb::handle pattern : patterns) {
    const auto rewrite = [pattern, make = maker_of(pattern.attr("_form"))](Rewriter& r, const Layer& root) {
      Variables variables;
      return r.match(root, make(variables)) ? call(pattern, r, root, variables) : no_match;
    };
    all.push_back({.name = nb::cast<std::string>(pattern.attr("name")),
                   .rewrite = rewrite,
                   .demand = Demand::none,
                   .changes_rounding = nb::cast<bool>(pattern.attr("inexact")),
                   .is_checked = true});
  }
  return all;
}

void bind_patterns(nb::module_& module) {
  module.def("_check_form", [](const nb::object& form) { maker_of(form); });
  nb::class_<PatternSession, Session>(module, "_Rewriting")
      .def("decline",
           [](PatternSession& self, const nb::str& reason) { self.rewriter().decline("{}", encode(reason)); })
      .def("assume",
           [](PatternSession& self, const nb::str& sentence) { self.rewriter().assume(encode(sentence)); })
      .def("readers", [](PatternSession& self, const nb::object& value) {
        return self.rewriter().readers(self.take(value));
      });
}

}  // namespace strata::python
