#include "functions.hpp"

#include "strata/bindings/table.hpp"
#include "strata/graph/limits.hpp"

namespace strata::parser {

Functions::Functions(const onnx::ModelProto& model) {
  for (const onnx::FunctionProto& proto : model.functions()) {
    if (functions_
            .try_emplace({canonical_domain(proto.domain()), proto.name(), proto.overload()}, Function{&proto})
            .second)
      continue;
    faults_.push_back({Severity::error,
                       Code::duplicate_name,
                       {},
                       text("two functions are named {}.{}", proto.domain(), proto.name())});
  }
  for (auto& [key, function] : functions_) measure(function, 0);
}

const Function* Functions::find(const onnx::NodeProto& node) const {
  if (functions_.empty()) return nullptr;
  const auto found = functions_.find({canonical_domain(node.domain()), node.op_type(), node.overload()});
  return found == functions_.end() ? nullptr : &found->second;
}

void Functions::measure(Function& function, std::size_t depth) {
  if (function.progress != Function::Progress::unseen) return;
  function.progress = Function::Progress::entered;
  for (const auto* names : {&function.proto->input(), &function.proto->output()}) {
    for (const std::string& name : *names) function.name_bytes += name.size() + sizeof(void*);
  }
  for (const onnx::ValueInfoProto& info : function.proto->value_info())
    function.name_bytes += info.ByteSizeLong() + sizeof(void*);
  add_nodes(function, function.proto->node(), depth + 1);
  function.progress = Function::Progress::measured;
}

void Functions::add_nodes(Function& function, const Nodes& nodes, std::size_t depth) {
  if (depth > limits::nesting)
    throw Fault(Code::limit, "function calls nest deeper than the limit of {}", limits::nesting);
  for (const onnx::NodeProto& node : nodes) {
    function.name_bytes += node.name().size();
    for (const auto* names : {&node.input(), &node.output()}) {
      for (const std::string& name : *names) function.name_bytes += name.size() + sizeof(void*);
    }
    for (const onnx::AttributeProto& attribute : node.attribute()) {
      if (attribute.has_g()) add_nodes(function, attribute.g().node(), depth + 1);
    }
    const auto called = functions_.find({canonical_domain(node.domain()), node.op_type(), node.overload()});
    // A function may wrap the very operator that it is named after.
    if (called == functions_.end() || (&called->second == &function && node.overload().empty() &&
                                       bindings::find_row(canonical_domain(node.domain()), node.op_type()))) {
      ++function.nodes;
      continue;
    }
    Function& callee = called->second;
    if (callee.progress == Function::Progress::entered && !callee.recursive) {
      callee.recursive = true;
      faults_.push_back({Severity::error,
                         Code::recursion,
                         {node.name(), node.op_type(), function.proto->name()},
                         text("the function {} is recursive: it is called again from {}",
                              callee.proto->name(), function.proto->name())});
    }
    measure(callee, depth);
    function.recursive = function.recursive || callee.recursive;
    function.nodes = std::min(function.nodes + std::max<std::size_t>(callee.nodes, 1), limits::nodes + 1);
    function.name_bytes = std::min(function.name_bytes + callee.name_bytes, copied_bytes_limit + 1);
  }
}

}  // namespace strata::parser
