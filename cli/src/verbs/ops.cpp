#include <iomanip>
#include <iostream>

#include "kind_list.hpp"
#include "strata/report/json_writer.hpp"
#include "verb.hpp"

namespace strata::cli {
namespace {

std::string_view domain_of(const Operator& op) { return op.domain.empty() ? "ai.onnx" : op.domain; }

class Ops : public Verb {
  void declare(Arguments& arguments) override {
    arguments.choice("--format", format_, {"text", "json", "markdown"}, "The form of the output");
    arguments.flag("--kinds", lists_kinds_, "List the kinds of layer, with their slots and fields");
    arguments.examples({"strata ops | grep Pool", "strata ops --kinds"});
  }

  ExitCode run(const ParseOptions& /*options*/) override {
    if (lists_kinds_) {
      write_kinds(std::cout, format_);
    } else {
      format_ == "json" ? write_json() : write_table(format_ == "markdown");
    }
    return fine;
  }

  static void write_table(bool markdown) {
    const auto write_row = [&](std::string_view domain, std::string_view name, std::string_view layer,
                               std::string_view opsets) {
      if (markdown) {
        std::cout << text("| {} | {} | {} | {} |\n", domain, name, layer, opsets);
      } else {
        std::cout << std::left << std::setw(26) << domain << std::setw(34) << name << std::setw(29) << layer
                  << opsets << '\n';
      }
    };
    write_row("Domain", "Operator", "Layer", "Opsets");
    if (markdown) write_row("---", "---", "---", "---");
    for (const Operator& op : operators()) write_row(domain_of(op), op.name, op.kind, join(op.opsets));
  }

  static void write_json() {
    using enum report::JsonWriter::Style;
    report::JsonWriter json{std::cout};
    json.object(lines).field("format_version", 1).key("operators").array(lines);
    for (const Operator& op : operators()) {
      json.object()
          .field("domain", op.domain)
          .field("name", op.name)
          .field("kind", op.kind)
          .key("opsets")
          .list(op.opsets)
          .end();
    }
    json.end().end();
  }

  std::string format_ = "text";
  bool lists_kinds_ = false;
};

}  // namespace

std::unique_ptr<Verb> make_ops() { return std::make_unique<Ops>(); }

}  // namespace strata::cli
