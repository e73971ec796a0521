#include "opsets.hpp"

#include "model.hpp"

namespace strata::parser {

Opsets::Opsets(Model& model, const Imports& imports, Opsets* outer) : model_(model), outer_(outer) {
  for (const onnx::OperatorSetIdProto& import : imports)
    domains_[std::string{canonical_domain(import.domain())}].version = import.version();
  if (outer) return;
  // Imports came with IR version 3.
  const std::int64_t ir_version = model.file.model().ir_version();
  if (imports.empty() && (ir_version == 1 || ir_version == 2)) domains_[""].version = 1;
  if (domains_.empty()) {
    model.report(Severity::error, Code::missing_opset, {},
                 "the model imports no opset; if it is a file, it may be truncated");
    domains_[""].version = proto::newest_opset("");
  }
  for (const auto& [name, domain] : domains_) {
    const std::int64_t newest = proto::newest_opset(name);
    if (newest == 0 || domain.version <= newest) continue;
    model.report(Severity::note, Code::newer_version, {},
                 text("opset {} of {} is newer than {}, whose forms are used", domain.version,
                      name.empty() ? "ai.onnx" : name, newest));
  }
}

Opsets::Domain& Opsets::domain_named(std::string_view name) {
  if (const auto found = domains_.find(name); found != domains_.end()) return found->second;
  if (outer_) return outer_->domain_named(name);
  model_.report(
      Severity::warning, Code::missing_opset, {},
      text("the domain {} is used, but no opset of it is imported", name.empty() ? "ai.onnx" : name));
  Domain& domain = domains_[std::string{name}];
  domain.version = std::max<std::int64_t>(proto::newest_opset(name), 1);
  return domain;
}

Meaning& Opsets::resolve(const onnx::NodeProto& node) {
  const std::string_view domain_name = canonical_domain(node.domain());
  Domain& domain = domain_named(domain_name);
  const auto [entry, is_new] = domain.meanings.try_emplace(node.op_type());
  Meaning& meaning = entry->second;
  if (!is_new) return meaning;

  meaning.opset = domain.version;
  meaning.source = model_.origins.add_operator(domain_name, node.op_type(), domain.version);
  const bool is_standard =
      domain_name.empty() || (domain_name.starts_with("ai.onnx.") && proto::newest_opset(domain_name) > 0);
  meaning.is_open = !is_standard || domain.version > proto::newest_opset(domain_name);
  for (const auto& [key, builder] : model_.options.operators) {
    if (canonical_domain(key.first) == domain_name && key.second == node.op_type()) meaning.custom = &builder;
  }
  if (meaning.custom) return meaning;
  for (const proto::Signature& signature : proto::signatures_of(domain_name, node.op_type())) {
    if (signature.since <= domain.version) meaning.signature = &signature;
  }
  meaning.row = meaning.signature ? bindings::find_row(domain_name, node.op_type()) : nullptr;
  if (meaning.row) meaning.name = meaning.row->name;
  return meaning;
}

}  // namespace strata::parser
