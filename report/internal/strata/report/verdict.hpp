#pragma once

// All that `strata check` says of a model, for the command and for Python.

#include "strata/parser/parser.hpp"
#include "strata/report/option_names.hpp"

namespace strata::report {

/// Parses one model, under any options.
using Reader = std::function<Graph(const ParseOptions&)>;

/// Whether the options fix or bound a size.
[[nodiscard]] bool chooses_sizes(const ParseOptions& options);

/// For a model that `failed` with these options: notes on its sizes and declared types, if they may be the
/// cause.
[[nodiscard]] std::vector<Diagnostic> advice_on(const Graph& failed, const Reader& read,
                                                const ParseOptions& options, const OptionNames& names = {});

struct Verdict {
  std::vector<Diagnostic> diagnostics{};
  /// If all sizes were asked for: whether the model needs no more of them than Strata can tell.
  std::optional<bool> requirements_complete{};

  [[nodiscard]] std::size_t count(Severity severity) const;
  [[nodiscard]] bool ok() const { return count(Severity::note) == diagnostics.size(); }
};

/// "ok", or "2 errors, 1 warning".
[[nodiscard]] std::string to_string(const Verdict& verdict);

/// What a model must pass, beyond having no errors and no warnings.
struct Gates {
  /// The codes that count as notes.
  Strings allowed{};
  bool must_be_static = false;
  bool needs_all_sizes = false;
  OptionNames option_names{};

  /// Throws `std::invalid_argument` if one of `allowed` is no code.
  void check() const;
  [[nodiscard]] Verdict judge(const Reader& read, const ParseOptions& options) const;
};

}  // namespace strata::report
