#include "model_writer.hpp"

#include <algorithm>

#include "strata/graph/version.hpp"
#include "strata/passes/formulas.hpp"
#include "strata/passes/legalize.hpp"
#include "strata/proto/metadata.hpp"
#include "strata/proto/model_file.hpp"
#include "strata/targets/engine.hpp"
#include "strata/targets/opset.hpp"
#include "versions.hpp"

namespace strata::writer {

using bindings::Imports;
using bindings::LastResort;
using detail::Assembler;
using onnx::ModelProto;

namespace {

/// An opset, and the kinds that the options give an operator.
class SavingTarget : public OpsetTarget {
 public:
  SavingTarget(const Graph& graph, std::optional<std::int64_t> opset, const SaveOptions& options)
      : OpsetTarget(graph, opset), options_(options) {}

  [[nodiscard]] Support supports(const Layer& layer) const override {
    return options_.operators.contains(layer.kind()) ? Support::yes() : OpsetTarget::supports(layer);
  }

 private:
  const SaveOptions& options_;
};

void refuse_errors(const Graph& graph) {
  const auto error = std::ranges::find(graph.diagnostics(), Severity::error, &Diagnostic::severity);
  if (error != graph.diagnostics().end())
    throw Fault(error->code, "a graph with errors cannot be saved: {}", *error);
}

void add_dim_names(const Type& type, detail::FlatSet<std::string>& names) {
  for (const Dim& dim : type.innermost().shape()) {
    for (const Symbol* symbol : dim.symbols()) {
      names.insert(symbol->name);
      names.insert(std::string{name_in_model(*symbol)});
    }
  }
}

}  // namespace

ModelWriter::ModelWriter(Graph graph, SaveOptions options)
    : graph_(std::move(graph)), options_(std::move(options)) {
  if (!options_.opset) options_.opset = Assembler::origin(graph_).target_opset;
  if (!options_.ir_version) options_.ir_version = Assembler::origin(graph_).named_ir_version;
  const bool keeps_opset = !Imports{graph_, options_.opset}.is_changed();
  if (!keeps_opset && (options_.opset < least_written_opset || options_.opset > newest_opset())) {
    throw OptionError(text("the opset must be from {} to {}, but is {}", least_written_opset, newest_opset(),
                           *options_.opset));
  }
  detail::infer(graph_, detail::Premises::for_saving);
  refuse_errors(graph_);
  is_as_read_ = Assembler::origin(graph_).is_as_read;
  if (!is_as_read_) assumptions_.assign(graph_.assumptions().begin(), graph_.assumptions().end());
  is_as_read_ = is_as_read_ && keeps_opset;
  check_names();
  read_source();
}

void ModelWriter::check_names() const {
  if (options_.names.empty()) return;
  detail::FlatSet<std::string> dims;
  for (const Value* input : graph_.inputs()) add_dim_names(input->type(), dims);
  for (const Value* value : graph_.values()) {
    if (value->declared()) add_dim_names(*value->declared(), dims);
  }
  for (const auto& [before, after] : options_.names) {
    if (before.empty() || after.empty()) throw OptionError("a name cannot be empty");
    if (!graph_.find(before) && !dims.contains(before))
      throw OptionError(
          printable(text("no tensor or dim is named '{}'{}", before,
                         Assembler::origin(graph_).is_as_read ? "" : " once the graph is rewritten")));
  }
}

/// Returns whether it differs from the source's, whose keys keep their order.
bool ModelWriter::encode_metadata(
    const google::protobuf::RepeatedPtrField<onnx::StringStringEntryProto>& source) {
  Metadata left = graph_.model().metadata;
  Metadata before;
  for (const auto& entry : source) before[entry.key()] = entry.value();
  if (left == before) return false;
  const auto move_over = [&](const std::string& key) {
    const auto entry = left.extract(key);
    if (!entry) return;
    onnx::StringStringEntryProto message;
    message.set_key(entry.key());
    message.set_value(entry.mapped());
    new_metadata_.add_message(ModelProto::kMetadataPropsFieldNumber, message);
  };
  for (const auto& entry : source) move_over(entry.key());
  for (const auto& entry : graph_.model().metadata) move_over(entry.first);
  return true;
}

void ModelWriter::read_source() {
  const detail::GraphOrigin& origin = Assembler::origin(graph_);
  if (!origin.source || origin.subgraph) {
    encode_metadata({});
    return;
  }
  proto::ModelFile file{origin.source->model};
  const bool has_new_metadata = encode_metadata(file.model().metadata_props());
  for (proto::ByteSpan rest = origin.source->model.span; !rest.empty();) {
    const proto::WireField field = proto::take_field(rest);
    if (field.number == ModelProto::kTrainingInfoFieldNumber && (!is_as_read_ || !options_.names.empty()))
      throw Fault(Code::unknown_operator, "the model has graphs for training, which would no longer fit it");
    if (field.number == ModelProto::kConfigurationFieldNumber) least_ir_version_ = 11;
    constexpr std::array<int, 4> rewritten{ModelProto::kIrVersionFieldNumber,
                                           ModelProto::kOpsetImportFieldNumber, ModelProto::kGraphFieldNumber,
                                           ModelProto::kFunctionsFieldNumber};
    if (has_new_metadata && field.number == ModelProto::kMetadataPropsFieldNumber) continue;
    if (std::ranges::count(rewritten, field.number) == 0)
      model_fields_.push_back(proto::as_text(field.whole));
  }
  metadata_ = proto::metadata_of(file);
  lost_parameters_ = lost_quantization_parameters(file, graph_);
}

void ModelWriter::assume(std::string_view assumption) {
  if (std::ranges::count(assumptions_, assumption) == 0) assumptions_.emplace_back(assumption);
}

EncodedModel ModelWriter::encode(const Placement& placement) {
  EncodedModel encoded = encode_any(placement);
  for (const std::string_view assumption : encoded.assumptions) assume(assumption);
  return encoded;
}

/// An opset may be valid and still have operators that the usual engine has no kernel for.
EncodedModel ModelWriter::with_warnings(const Graph& written, EncodedModel encoded) {
  if (Assembler::origin(graph_).is_for_engine || !Imports{graph_, options_.opset}.is_changed())
    return encoded;
  const Engine& engine = usual_engine();
  const Engine before = engine.reading(written, bindings::source_opset(written));
  std::vector<Obstacle> lost = engine.obstacles(written, options_.opset);
  // What did not run in the model's own opset either is no news.
  std::erase_if(lost, [&](const Obstacle& each) {
    return each.layer && !before.supports(*each.layer) && !each.layer->op_type().empty();
  });
  warnings_.clear();
  for (const std::string& line : summary_of(lost))
    warnings_.push_back(text("{} cannot run the result: {}", engine.name(), line));
  return encoded;
}

EncodedModel ModelWriter::encode_any(const Placement& placement) {
  // Most graphs are legal as they are, and are spared the sweep.
  if (const auto& origin = Assembler::origin(graph_);
      origin.is_as_read || origin.is_for_engine || !needs_repair(graph_)) {
    try {
      return with_warnings(graph_, encode(graph_, options_.opset, placement, LastResort::none));
    } catch (const Inexpressible&) {  // NOLINT(bugprone-empty-catch): it is decomposed below.
    }
  }
  const Graph legal = decomposed(options_.opset);
  refuse_errors(legal);
  for (const std::string& assumption : legal.assumptions()) {
    if (std::ranges::count(graph_.assumptions(), assumption) == 0) assume(assumption);
  }
  try {
    return with_warnings(legal, encode(legal, options_.opset, placement, LastResort::runtime_operators));
  } catch (const Inexpressible& failure) {
    refuse(failure);
  }
}

EncodedModel ModelWriter::encode(const Graph& graph, std::optional<std::int64_t> opset,
                                 const Placement& placement, LastResort resort) const {
  EncodedModel encoded{{}, Weights{placement}};
  Imports imports{graph, opset};
  bindings::OperatorSearch search{imports, resort};
  const WrittenTypes types{graph, !imports.is_changed()};
  ModelState state{
      options_,
      imports,
      search,
      encoded.weights,
      types,
      ir_version_for(graph, imports, {least_ir_version_, opset.has_value(), options_.ir_version}),
      is_as_read_,
      lost_parameters_};
  // A rewrite may have hidden from onnx's inference what it could tell before.
  if (!is_as_read_) state.needs_type = values_in_need(graph, InputNeed::typed);
  const proto::Encoding main_graph = encode_main_graph(state, graph, metadata_);
  encoded.operators = std::move(state.operators);
  encoded.assumptions = std::move(state.assumptions);

  proto::Encoding& message = encoded.message;
  message.add_number(ModelProto::kIrVersionFieldNumber, state.ir_version);
  if (!Assembler::origin(graph).source) {
    message.add_text(ModelProto::kProducerNameFieldNumber, "strata");
    message.add_text(ModelProto::kProducerVersionFieldNumber, version());
  }
  for (const std::string_view field : model_fields_) message.append(field);
  message.append(new_metadata_);
  message.add_message(ModelProto::kGraphFieldNumber, main_graph);
  for (const auto& [domain, number] : imports.all()) {
    onnx::OperatorSetIdProto import;
    import.set_domain(domain);
    import.set_version(number);
    message.add_message(ModelProto::kOpsetImportFieldNumber, import);
  }
  return encoded;
}

Graph ModelWriter::decomposed(std::optional<std::int64_t> opset, std::vector<Rewrite>* log) const {
  const SavingTarget target{graph_, opset, options_};
  std::vector<Pattern> patterns{formulas_to_layers(), decompositions(target, options_.patterns)};
  std::ranges::move(repairs(), std::back_inserter(patterns));
  return rewrite(graph_, patterns,
                 {.merge = false,
                  .preserve = true,
                  .most_sweeps = 1,
                  .opset = target.opset(),
                  .target = &target,
                  .log = log});
}

bool ModelWriter::can_write(std::int64_t opset) const {
  try {
    std::ignore = encode(decomposed(opset), opset, {}, LastResort::runtime_operators);
    return true;
  } catch (const Inexpressible&) {
    return false;
  }
}

/// The nearest opset that works, on the way back to the model's own.
std::string ModelWriter::advice() const {
  const std::int64_t asked = Imports{graph_, options_.opset}.opset();
  const std::int64_t own = bindings::source_opset(graph_).value_or(asked);
  const std::int64_t newest = newest_opset();
  const std::int64_t towards_own = own < asked ? -1 : 1;
  for (const std::int64_t step : {towards_own, -towards_own}) {
    for (std::int64_t opset = std::clamp(asked + step, least_written_opset, newest);
         opset >= least_written_opset && opset <= newest; opset += step) {
      if (can_write(opset))
        return text("the {} opset that works is {}", std::string_view{opset > asked ? "least" : "greatest"},
                    opset);
    }
  }
  if (own != asked && (own < least_written_opset || own > newest))
    return text("only the model's own opset, {}, works", own);
  return "no opset can, but SaveOptions can say how a kind is written";
}

void ModelWriter::refuse(const Inexpressible& failure) const {
  std::vector<Rewrite> log;
  std::ignore = decomposed(options_.opset, &log);
  const auto declined = std::ranges::find_if(log, [&](const Rewrite& rewrite) {
    return !rewrite.reason.empty() && rewrite.location == failure.location;
  });
  const std::string& reason = declined == log.end() ? failure.obstacle : declined->reason;
  const std::string place = failure.location.node.empty() ? "" : text("{}: ", failure.location);
  throw Fault(Code::unknown_operator, "{}opset {} cannot express {}{}; {}", place,
              Imports{graph_, options_.opset}.opset(), failure.subject,
              reason.empty() ? "" : text(" ({})", reason), advice());
}

}  // namespace strata::writer
