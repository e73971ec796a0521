#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "strata/parser/parser.hpp"

namespace strata::cli {

enum ExitCode : std::uint8_t { fine = 0, model_at_fault = 1, bad_usage = 2, internal_error = 3 };

/// Ends the command with a message and `bad_usage`.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A verb's arguments. It keeps the argument parser's heavy header to one file.
/// A name that starts with a dash is an option, such as "-o,--output"; any other is positional.
class Arguments {
 public:
  enum class Need : std::uint8_t { optional, required };

  virtual ~Arguments() = default;
  virtual void add(const std::string& name, std::string& target, const std::string& help,
                   Need need = Need::optional) = 0;
  /// An option that may be repeated, or the remaining positional arguments.
  virtual void add(const std::string& name, Strings& target, const std::string& help,
                   Need need = Need::optional) = 0;
  /// It refuses negative numbers.
  virtual void add(const std::string& name, std::int64_t& target, const std::string& help) = 0;

  virtual void flag(const std::string& name, bool& target, const std::string& help) = 0;
  virtual void choice(const std::string& name, std::string& target, const Strings& choices,
                      const std::string& help) = 0;
  /// Command lines that `--help` shows.
  virtual void examples(const Strings& lines) = 0;
};

class Verb {
 public:
  virtual ~Verb() = default;
  virtual void declare(Arguments& arguments) = 0;
  /// `options` holds what --dim, --shape and --ignore-declared say.
  virtual ExitCode run(const ParseOptions& options) = 0;
};

std::unique_ptr<Verb> make_annotate();
std::unique_ptr<Verb> make_check();
std::unique_ptr<Verb> make_convert();
std::unique_ptr<Verb> make_diff();
std::unique_ptr<Verb> make_dump();
std::unique_ptr<Verb> make_explain();
std::unique_ptr<Verb> make_info();
std::unique_ptr<Verb> make_merge();
std::unique_ptr<Verb> make_ops();
std::unique_ptr<Verb> make_quantize();
std::unique_ptr<Verb> make_simplify();
std::unique_ptr<Verb> make_support();
std::unique_ptr<Verb> make_targets();

}  // namespace strata::cli
