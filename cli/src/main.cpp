#include <cstring>
#include <iostream>
#include <system_error>

#include <CLI/CLI.hpp>

#include "model_options.hpp"
#include "progress.hpp"
#include "strata/graph/file_error.hpp"
#include "strata/graph/version.hpp"
#include "strata/os/process.hpp"
#include "strata/report/diff.hpp"
#include "strata/report/suggestions.hpp"

namespace strata::cli {
namespace {

struct VerbRow {
  const char* name;
  std::unique_ptr<Verb> (*make)();
  const char* summary;
};

constexpr std::array verbs{
    VerbRow{"dump", make_dump,
            "Show the layer graph with every dtype and shape: as text, an outline, a page or a picture"},
    VerbRow{"check", make_check, "Name every fault in some models"},
    VerbRow{"explain", make_explain, "Say which sizes a model accepts, or where a tensor's dims come from"},
    VerbRow{"info", make_info, "Summarize a model's interface and costs"},
    VerbRow{"diff", make_diff, "Compare two models: their interface and costs, or layer by layer"},
    VerbRow{"convert", make_convert, "Write a model at another opset or size, or a part of it"},
    VerbRow{"simplify", make_simplify, "Write a smaller model that computes the same"},
    VerbRow{"quantize", make_quantize,
            "Write a model with its weights, and perhaps its activations, in integers"},
    VerbRow{"merge", make_merge, "Join two models, of any opsets, into one"},
    VerbRow{"annotate", make_annotate, "Write a model with its inferred types, for other tools"},
    VerbRow{"support", make_support,
            "Say whether a model runs in an engine, or which layers a backend lacks"},
    VerbRow{"targets", make_targets, "List the engines that --target knows, or print one's description"},
    VerbRow{"ops", make_ops, "List the operators that Strata knows"},
};

class CommandLine : public Arguments {
 public:
  explicit CommandLine(CLI::App& command) : command_(command) {}

  void add(const std::string& name, std::string& target, const std::string& help, Need need) override {
    command_.add_option(name, target, help)->required(need == Need::required);
  }
  void add(const std::string& name, Strings& target, const std::string& help, Need need) override {
    command_.add_option(name, target, help)
        ->required(need == Need::required)
        ->allow_extra_args(!name.starts_with('-'));
  }
  void add(const std::string& name, std::int64_t& target, const std::string& help) override {
    command_.add_option(name, target, help)->check(CLI::NonNegativeNumber);
  }
  void flag(const std::string& name, bool& target, const std::string& help) override {
    command_.add_flag(name, target, help);
  }
  void choice(const std::string& name, std::string& target, const Strings& choices,
              const std::string& help) override {
    command_.add_option(name, target, help)->check(CLI::IsMember(choices));
  }
  void examples(const Strings& lines) override { command_.footer("Examples:\n  " + join(lines, "\n  ")); }

 private:
  CLI::App& command_;
};

void check_verb(std::string_view word) {
  std::vector<std::string_view> names(verbs.size());
  std::ranges::transform(verbs, names.begin(), &VerbRow::name);
  if (word == "compare") throw UsageError("compare needs ONNX Runtime: run `python -m strata compare A B`");
  if (!word.starts_with('-') && std::ranges::find(names, word) == names.end())
    throw UsageError(text("a verb comes first, and '{}' is none of: {}{}", word, join(names),
                          report::suggestion(word, names, "; see `strata --help`")));
}

/// An option that the verb lacks comes before any other complaint, since it is often their cause.
void check_options(const CLI::App& command) {
  Strings known;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  for (const std::string& word : command.remaining()) {
    const std::string option = word.substr(0, word.find('='));
    const std::size_t start = option.find_first_not_of('-');
    if (start == 0 || start == std::string::npos) continue;
    const std::string help = text("; see `strata {} --help`", command.get_name());
    throw UsageError(text("{} has no option {}{}", command.get_name(), option,
                          report::suggestion(option.substr(start), {known.begin(), known.end()}, help)));
  }
}

ExitCode run(const Strings& words) {
  CLI::App app{"Reads ONNX models into a typed layer graph, with every shape as a formula.", "strata"};
  // A path may start with a slash on Windows too.
  app.allow_windows_style_options(false);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
  app.get_formatter()->enable_footer_formatting(false);
#endif
  app.set_version_flag("--version", text("strata {}", version()));
  app.require_subcommand(0, 1);
  CommandLine{app}.examples({"strata dump model.onnx", "strata check models/*.onnx",
                             "strata info model.onnx --dim batch=1", "strata VERB --help"});
  ModelOptions options;
  app.add_flag("-v,--verbose", options.verbose, "Log each step on stderr");
  std::unique_ptr<Verb> verb;
  for (const VerbRow& row : verbs) {
    CLI::App* command = app.add_subcommand(row.name, row.summary);
    // Only the verb that is used declares its arguments.
    command->preparse_callback([&, command](std::size_t /*remaining*/) {
      CommandLine arguments{*command};
      verb = row.make();
      verb->declare(arguments);
      options.declare(arguments);
    });
  }
  if (!words.empty()) check_verb(words.front());
  try {
    app.parse(Strings{words.rbegin(), words.rend()});
  } catch (const CLI::ParseError& error) {
    for (const CLI::App* command : app.get_subcommands()) {
      if (error.get_exit_code() != 0) check_options(*command);
    }
    return app.exit(error) == 0 ? fine : bad_usage;
  }
  if (!verb) {
    std::cerr << app.help();
    return bad_usage;
  }
  set_verbose(options.verbose);
  WriteProgress progress;
  return verb->run(options.parse());
}

int complain(std::string_view message, int code) {
  std::cerr << "strata: " << printable(message) << '\n';
  return code;
}

/// Says why the exception that is being handled ends the command, and gives the exit code.
int report_failure() {
  try {
    throw;
  } catch (const Fault& fault) {
    return complain(fault.what(), model_at_fault);
  } catch (const std::overflow_error& error) {
    return complain(error.what(), model_at_fault);
  } catch (const std::bad_alloc&) {
    return complain("there is not enough memory for this model", model_at_fault);
  } catch (const UsageError& error) {
    return complain(error.what(), bad_usage);
  } catch (const std::invalid_argument& error) {
    return complain(error.what(), bad_usage);
  } catch (const BaselineError& error) {
    return complain(error.what(), bad_usage);
  } catch (const FileError& error) {
    return complain(error.what(), bad_usage);
  } catch (const std::system_error& error) {
    return complain(error.what(), bad_usage);
  } catch (const std::exception& error) {
    return complain(text("internal error: {}. This is a bug in Strata {}; please report it, with the command "
                         "and the model",
                         std::string_view{error.what()}, version()),
                    internal_error);
  }
}

}  // namespace

}  // namespace strata::cli

int main(int argc, char** argv) {
  using namespace strata::cli;
  try {
    const strata::Strings words = strata::os::start_command(argc, argv);
    std::ios::sync_with_stdio(false);
    const ExitCode code = run(words);
    // A reader that has seen enough, such as `head`, does not change the verdict.
    if (!std::cout.flush() && !strata::os::is_closed_pipe(errno))
      return complain(strata::text("cannot write the output: {}", std::strerror(errno)), bad_usage);
    return code;
  } catch (const std::exception&) {
    return report_failure();
  }
}
