#include "opsets.hpp"

#include "model.hpp"

namespace strata::parser {
namespace {

bool is_standard(std::string_view domain) {
  return domain.empty() || (domain.starts_with("ai.onnx.") && proto::newest_opset(domain) > 0);
}

std::string newer_than_known(std::string_view domain, std::int64_t version) {
  return text("opset {} of {} is newer than {}, whose forms are used", version, shown_domain(domain),
              proto::newest_opset(domain));
}

}  // namespace

Opsets::Opsets(Model& model, const Imports& imports, Opsets* outer) : model_(model), outer_(outer) {
  for (const onnx::OperatorSetIdProto& import : imports)
    domains_[std::string{canonical_domain(import.domain())}].version = import.version();
  if (outer) {
    check_against_model();
    return;
  }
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
    model.report(Severity::note, Code::newer_version, {}, newer_than_known(name, domain.version));
  }
}

void Opsets::check_against_model() const {
  for (const auto& [name, domain] : domains_) {
    const std::int64_t newest = proto::newest_opset(name);
    if (!is_standard(name) || domain.version <= newest) continue;
    const auto outer = outer_->domains_.find(name);
    if (outer == outer_->domains_.end()) {
      model_.report(Severity::note, Code::newer_version, {}, newer_than_known(name, domain.version));
    } else if (outer->second.version <= newest) {
      model_.report(
          Severity::error, Code::newer_version, {},
          text("a function imports opset {} of {}, which is newer than {}, while the model imports opset {}",
               domain.version, shown_domain(name), newest, outer->second.version));
    }
  }
}

Opsets::Domain& Opsets::domain_named(std::string_view name) {
  if (const auto found = domains_.find(name); found != domains_.end()) return found->second;
  if (outer_) return outer_->domain_named(name);
  model_.report(Severity::warning, Code::missing_opset, {},
                text("the domain {} is used, but no opset of it is imported", shown_domain(name)));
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
  meaning.is_open = !is_standard(domain_name) || domain.version > proto::newest_opset(domain_name);
  for (const auto& [key, builder] : model_.options.operators) {
    if (canonical_domain(key.first) == domain_name && key.second == node.op_type()) meaning.custom = &builder;
  }
  if (meaning.custom) return meaning;
  for (const proto::Signature& signature : proto::signatures_of(domain_name, node.op_type())) {
    if (signature.since <= domain.version) meaning.signature = &signature;
  }
  meaning.row = meaning.signature ? bindings::find_row(domain_name, node.op_type()) : nullptr;
  if (!meaning.row) return meaning;
  meaning.name = meaning.row->name;
  meaning.is_open = meaning.is_open || domain.version < meaning.row->standard_since;
  if (outer_ && domains_.contains(domain_name) && outer_->domains_.contains(domain_name)) {
    Meaning& in_model = outer_->resolve(node);
    if (in_model.row && in_model.signature != meaning.signature) meaning.in_model = &in_model;
  }
  return meaning;
}

}  // namespace strata::parser
