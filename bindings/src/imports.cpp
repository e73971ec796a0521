#include "strata/bindings/imports.hpp"

#include <algorithm>

#include "strata/graph/assembler.hpp"
#include "strata/proto/messages.hpp"
#include "strata/proto/wire.hpp"

namespace strata::bindings {
namespace {

constexpr std::int64_t opset_of_new_graphs = 21;

/// Of two imports of one domain, the parser takes the last.
std::optional<std::int64_t> last_import(const Graph& graph, std::string_view domain) {
  const auto& opsets = graph.model().opsets;
  const auto last = std::ranges::find(opsets.rbegin(), opsets.rend(), domain, &ModelInfo::Opset::domain);
  return last == opsets.rend() ? std::nullopt : std::optional{last->version};
}

std::vector<proto::ByteSpan> messages_in(proto::ByteSpan message, int number) {
  std::vector<proto::ByteSpan> found;
  while (!message.empty()) {
    const proto::WireField field = proto::take_field(message);
    if (field.delimited && field.number == number) found.push_back(field.payload);
  }
  return found;
}

std::optional<std::int64_t> newest_import_of_functions(const detail::Source& source) {
  std::optional<std::int64_t> newest;
  for (const auto function : messages_in(source.model.span, onnx::ModelProto::kFunctionsFieldNumber)) {
    for (const auto bytes : messages_in(function, onnx::FunctionProto::kOpsetImportFieldNumber)) {
      onnx::OperatorSetIdProto import;
      const bool is_read = import.ParsePartialFromString(std::string{proto::as_text(bytes)});
      if (is_read && (import.domain().empty() || import.domain() == "ai.onnx"))
        newest = std::max(newest.value_or(0), import.version());
    }
  }
  return newest;
}

}  // namespace

std::optional<std::int64_t> source_opset(const Graph& graph) {
  if (const auto imported = last_import(graph, "")) return imported;
  // Before IR version 3 there were no imports.
  if (graph.model().opsets.empty() && graph.model().ir_version > 0) return 1;
  const auto& source = detail::Assembler::origin(graph).source;
  return source ? newest_import_of_functions(*source) : std::nullopt;
}

Imports::Imports(const Graph& graph, std::optional<std::int64_t> opset) : source_(source_opset(graph)) {
  if (!opset) opset = detail::Assembler::origin(graph).target_opset;
  opset_ = opset.value_or(source_.value_or(opset_of_new_graphs));
  is_changed_ = opset && opset != source_;
  for (const auto& [domain, version] : graph.model().opsets)
    add(domain, domain.empty() ? opset_ : last_import(graph, domain).value_or(version));
  if (opset || all_.empty()) add("", opset_);
}

std::optional<std::int64_t> Imports::find(std::string_view domain) const {
  const auto found = std::ranges::find(all_, domain, &ModelInfo::Opset::domain);
  return found == all_.end() ? std::nullopt : std::optional{found->version};
}

void Imports::add(std::string_view domain, std::int64_t version) {
  if (!find(domain)) all_.push_back({std::string{domain}, version});
}

}  // namespace strata::bindings
