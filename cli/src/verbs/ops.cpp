#include <iostream>

#include "kind_list.hpp"
#include "strata/report/json_writer.hpp"
#include "strata/report/table.hpp"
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
    report::Table table{.rows = {{"Domain", "Operator", "Layer", "Opsets"}}};
    if (markdown) table.rows.emplace_back(table.rows.front().size(), "---");
    for (const Operator& op : operators())
      table.rows.push_back(
          {text("{}", domain_of(op)), text("{}", op.name), text("{}", op.kind), join(op.opsets)});
    if (!markdown) return table.write(std::cout);
    for (const Strings& row : table.rows) std::cout << text("| {} |\n", join(row, " | "));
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
