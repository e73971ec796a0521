#include <iostream>

#include "strata/report/table.hpp"
#include "strata/targets/engine.hpp"
#include "verb.hpp"

namespace strata::cli {
namespace {

class Targets : public Verb {
  void declare(Arguments& arguments) override {
    arguments.add("name", name_, "Print this target's description, to start one of your own from");
    arguments.examples({"strata targets", "strata targets opencv:5.1 > mine.json"});
  }

  ExitCode run(const ParseOptions& /*options*/) override {
    if (name_.empty()) {
      write_list();
    } else {
      std::ignore = Engine::load(name_);
      std::cout << description_of(name_);
    }
    return fine;
  }

  static void write_list() {
    report::Table table{.rows = {{"Target", "Opsets", "IR", "Notes"}}};
    for (const std::string& name : engine_names()) {
      const FileLimits limits = Engine::load(name).limits();
      Strings notes;
      if (!limits.format.empty()) notes.push_back(text("gets a .{} file", limits.format));
      if (limits.fixed_sizes) notes.emplace_back("fixed sizes");
      if (!limits.is_tested) notes.emplace_back("untested");
      const auto up_to = [](std::optional<std::int64_t> version) {
        return version ? text("to {}", *version) : "on";
      };
      table.rows.push_back({name, text("{} {}", limits.least_opset, up_to(limits.greatest_opset)),
                            limits.greatest_ir_version ? up_to(limits.greatest_ir_version) : "any"});
      if (!notes.empty()) table.rows.back().push_back(join(notes));
    }
    table.write(std::cout);
  }

  std::string name_;
};

}  // namespace

std::unique_ptr<Verb> make_targets() { return std::make_unique<Targets>(); }

}  // namespace strata::cli
