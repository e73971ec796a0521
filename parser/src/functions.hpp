#pragma once

#include <map>
#include <string_view>
#include <tuple>

#include "strata/graph/diagnostic.hpp"
#include "strata/proto/messages.hpp"

namespace strata::parser {

/// "ai.onnx" is another name of the default domain.
inline std::string_view canonical_domain(std::string_view domain) {
  return domain == "ai.onnx" ? "" : domain;
}

inline std::string_view shown_domain(std::string_view domain) { return domain.empty() ? "ai.onnx" : domain; }

struct Function {
  const onnx::FunctionProto* proto;
  /// What one call adds once every call in it is inlined. Each stops counting past its limit.
  std::size_t nodes = 0;
  std::size_t name_bytes = 0;
  /// It calls itself, or a function that does.
  bool recursive = false;
  enum class Progress : std::uint8_t { unseen, entered, measured } progress = Progress::unseen;
};

/// A model's local functions, measured before any is inlined.
class Functions {
 public:
  /// For what each call copies of a body: its names, and the attributes of nodes that differ from call to
  /// call.
  static constexpr std::size_t copied_bytes_limit = std::size_t{1} << 29U;

  explicit Functions(const onnx::ModelProto& model);

  /// The function that a node calls, or null.
  [[nodiscard]] const Function* find(const onnx::NodeProto& node) const;
  [[nodiscard]] const std::vector<Diagnostic>& faults() const { return faults_; }

 private:
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  using Nodes = google::protobuf::RepeatedPtrField<onnx::NodeProto>;

  void measure(Function& function, std::size_t depth);
  void add_nodes(Function& function, const Nodes& nodes, std::size_t depth);

  std::map<Key, Function> functions_;
  std::vector<Diagnostic> faults_;
};

}  // namespace strata::parser
