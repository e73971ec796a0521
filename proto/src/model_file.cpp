#include "strata/proto/model_file.hpp"

#include <algorithm>

#include "strata/proto/encoding.hpp"

namespace strata::proto {
namespace {

/// Anything smaller is handed to the generated classes whole.
constexpr std::size_t large = 1024;

google::protobuf::ArenaOptions arena_options() {
  google::protobuf::ArenaOptions options;
  options.start_block_size = 8192;  // Enough for all that most models put there.
  return options;
}

/// Whether the field occurs just once. A second occurrence would be merged into it, or replace it.
bool is_alone(const WireField& field, ByteSpan siblings) {
  while (!siblings.empty()) {
    const WireField other = take_field(siblings);
    if (other.number == field.number && other.whole.data() != field.whole.data()) return false;
  }
  return true;
}

}  // namespace

void check_model_size(std::uint64_t size) {
  if (size > largest_message) {
    throw Fault(Code::limit,
                "the file has {} bytes, but protobuf's limit is 2 GiB; a larger model needs external data",
                size);
  }
}

void refuse_broken_model(const Fault& fault, std::size_t offset, bool starts_as_model) {
  if (!starts_as_model)
    throw Fault(Code::not_onnx, "this is not an ONNX model: at byte {}, {}", offset, fault.what());
  throw Fault(fault.code(), "the file is {}: at byte {}, {}", fault.code(), offset, fault.what());
}

ModelFile::ModelFile(Bytes bytes, std::span<const SkeletonGap> gaps)
    : bytes_(std::move(bytes)),
      gaps_(gaps),
      arena_(arena_options()),
      model_(onnx::ModelProto::default_instance().New(&arena_)),
      node_(onnx::NodeProto::default_instance().New(&arena_)),
      initializer_(onnx::TensorProto::default_instance().New(&arena_)) {
  check_model_size(bytes_.span.size());
  read_model();
  if (model_->has_graph()) return;
  if (model_->has_ir_version())
    throw Fault(Code::truncated, "the file holds no graph: it is truncated, or not an ONNX model");
  throw Fault(Code::not_onnx, "this is not an ONNX model: it holds neither a version nor a graph");
}

void ModelFile::read_model() {
  for (ByteSpan rest = bytes_.span; !rest.empty();) {
    WireField field{};
    try {
      field = take_field(rest);
    } catch (const Fault& fault) {
      refuse_broken_model(fault, offset_in_file(rest),
                          model_->has_ir_version() || model_->has_graph() || rest.front() == std::byte{0x08});
    }
    if (field.delimited && field.number == onnx::ModelProto::kGraphFieldNumber) {
      read_main_graph(field.payload);
    } else if (field.delimited && field.number == onnx::ModelProto::kFunctionsFieldNumber) {
      decode(field.payload, *model_->add_functions(), 0);
    } else if (field.delimited && field.number == onnx::ModelProto::kTrainingInfoFieldNumber) {
      // Nothing reads it, but it must be well formed.
      decode(field.payload, *onnx::TrainingInfoProto::default_instance().New(&arena_), 0);
    } else {
      merge(field.whole, *model_);
    }
  }
}

void ModelFile::read_main_graph(ByteSpan bytes) {
  onnx::GraphProto& graph = *model_->mutable_graph();
  while (!bytes.empty()) {
    const WireField field = take_inner_field(bytes);
    switch (field.delimited ? field.number : 0) {
      case onnx::GraphProto::kNodeFieldNumber: nodes_.push_back(field.payload); break;
      case onnx::GraphProto::kInitializerFieldNumber: initializers_.push_back(field.payload); break;
      case onnx::GraphProto::kValueInfoFieldNumber: value_infos_.push_back(field.payload); break;
      default: decode(field.whole, graph, 0);
    }
    if (nodes_.size() > limits::nodes)
      throw Fault(Code::limit, "the model has more than the limit of {} nodes", limits::nodes);
  }
}

std::size_t ModelFile::offset_in_file(ByteSpan bytes) const {
  const auto offset = static_cast<std::size_t>(bytes.data() - bytes_.span.data());
  const auto next = std::ranges::upper_bound(gaps_, offset, {}, &SkeletonGap::start);
  return next == gaps_.begin() ? offset : offset + std::prev(next)->shift;
}

WireField ModelFile::take_inner_field(ByteSpan& bytes) const {
  try {
    return take_field(bytes);
  } catch (const Fault& fault) {
    throw Fault(Code::malformed, "the file is malformed: at byte {}, {}", offset_in_file(bytes),
                fault.what());
  }
}

void ModelFile::merge(ByteSpan bytes, google::protobuf::MessageLite& message) const {
  // The braces make a string for an old protobuf, and a view for a new one.
  if (bytes.empty() || message.MergeFromString({reinterpret_cast<const char*>(bytes.data()), bytes.size()}))
    return;
  const std::string type{message.GetTypeName()};
  throw Fault(Code::malformed, "the file is malformed: the {} bytes at byte {} are not part of a valid {}",
              bytes.size(), offset_in_file(bytes), type.substr(type.find("onnx.")));
}

template <class Message>
void ModelFile::decode(ByteSpan bytes, Message& message, std::size_t depth) {
  if (bytes.size() <= large) return merge(bytes, message);
  if (depth > limits::nesting)
    throw Fault(Code::limit, "subgraphs nest deeper than the limit of {}", limits::nesting);
  const std::byte* run = bytes.data();
  for (ByteSpan rest = bytes; !rest.empty();) {
    const WireField field = take_inner_field(rest);
    if (field.payload.size() <= large) continue;
    merge({run, field.whole.data()}, message);
    run = descend(field, bytes, message, depth) ? rest.data() : field.whole.data();
  }
  merge({run, bytes.data() + bytes.size()}, message);
}

bool ModelFile::descend(const WireField& field, ByteSpan /*siblings*/, onnx::FunctionProto& function,
                        std::size_t depth) {
  if (field.number != onnx::FunctionProto::kNodeFieldNumber) return false;
  decode(field.payload, *function.add_node(), depth + 1);
  return true;
}

bool ModelFile::descend(const WireField& field, ByteSpan /*siblings*/, onnx::TrainingInfoProto& training,
                        std::size_t depth) {
  const bool is_algorithm = field.number == onnx::TrainingInfoProto::kAlgorithmFieldNumber;
  if (!is_algorithm && field.number != onnx::TrainingInfoProto::kInitializationFieldNumber) return false;
  decode(field.payload, is_algorithm ? *training.mutable_algorithm() : *training.mutable_initialization(),
         depth + 1);
  return true;
}

bool ModelFile::descend(const WireField& field, ByteSpan /*siblings*/, onnx::GraphProto& graph,
                        std::size_t depth) {
  switch (field.number) {
    case onnx::GraphProto::kNodeFieldNumber: decode(field.payload, *graph.add_node(), depth); return true;
    case onnx::GraphProto::kInitializerFieldNumber:
      decode(field.payload, *graph.add_initializer(), depth);
      return true;
    case onnx::GraphProto::kSparseInitializerFieldNumber:
      decode(field.payload, *graph.add_sparse_initializer(), depth);
      return true;
    default: return false;
  }
}

bool ModelFile::descend(const WireField& field, ByteSpan /*siblings*/, onnx::NodeProto& node,
                        std::size_t depth) {
  if (field.number == onnx::NodeProto::kAttributeFieldNumber) {
    decode(field.payload, *node.add_attribute(), depth);
    return true;
  }
  // Whoever wants the notes on a node of the main graph finds them in its bytes.
  if (depth > 0) return false;
  if (field.number != onnx::NodeProto::kMetadataPropsFieldNumber)
    return field.number == onnx::NodeProto::kDocStringFieldNumber;
  for (ByteSpan entry = field.payload; !entry.empty();) take_inner_field(entry);
  return true;
}

bool ModelFile::descend(const WireField& field, ByteSpan siblings, onnx::AttributeProto& attribute,
                        std::size_t depth) {
  if (field.number == onnx::AttributeProto::kGFieldNumber) {
    decode(field.payload, *attribute.mutable_g(), depth + 1);
  } else if (field.number == onnx::AttributeProto::kGraphsFieldNumber) {
    decode(field.payload, *attribute.add_graphs(), depth + 1);
  } else if (field.number == onnx::AttributeProto::kTFieldNumber && !attribute.has_t() &&
             is_alone(field, siblings)) {
    decode(field.payload, *attribute.mutable_t(), depth);
  } else {
    return false;
  }
  return true;
}

bool ModelFile::descend(const WireField& field, ByteSpan siblings, onnx::SparseTensorProto& sparse,
                        std::size_t depth) {
  const bool is_values = field.number == onnx::SparseTensorProto::kValuesFieldNumber && !sparse.has_values();
  const bool is_indices =
      field.number == onnx::SparseTensorProto::kIndicesFieldNumber && !sparse.has_indices();
  if ((!is_values && !is_indices) || !is_alone(field, siblings)) return false;
  decode(field.payload, is_values ? *sparse.mutable_values() : *sparse.mutable_indices(), depth);
  return true;
}

bool ModelFile::descend(const WireField& field, ByteSpan siblings, onnx::TensorProto& tensor,
                        std::size_t /*depth*/) {
  using Tensor = onnx::TensorProto;
  const auto is_first = [&](int number, bool has_data) { return field.number == number && !has_data; };
  const bool is_data = is_first(Tensor::kRawDataFieldNumber, tensor.has_raw_data()) ||
                       is_first(Tensor::kFloatDataFieldNumber, !tensor.float_data().empty()) ||
                       is_first(Tensor::kDoubleDataFieldNumber, !tensor.double_data().empty()) ||
                       is_first(Tensor::kInt32DataFieldNumber, !tensor.int32_data().empty()) ||
                       is_first(Tensor::kInt64DataFieldNumber, !tensor.int64_data().empty()) ||
                       is_first(Tensor::kUint64DataFieldNumber, !tensor.uint64_data().empty());
  return is_data && is_alone(field, siblings) && left_in_file_.emplace(&tensor, field).second;
}

template <class Message>
const Message& ModelFile::decode_entry(ByteSpan bytes, Message& reused) {
  // A large entry gets a message of its own, since `left_in_file_` knows tensors by their address.
  Message& message = bytes.size() > large ? *reused.New(&arena_) : reused;
  message.Clear();
  decode(bytes, message, 0);
  return message;
}

const onnx::NodeProto& ModelFile::node(ByteSpan bytes) { return decode_entry(bytes, *node_); }
const onnx::TensorProto& ModelFile::initializer(ByteSpan bytes) { return decode_entry(bytes, *initializer_); }

const TensorOutline* ModelFile::initializer_outline(ByteSpan bytes) {
  return outline_.read(bytes) ? &outline_ : nullptr;
}

const onnx::ValueInfoProto& ModelFile::value_info(ByteSpan bytes) {
  value_info_.Clear();
  merge(bytes, value_info_);
  return value_info_;
}

const WireField* ModelFile::data_left_in_file(const onnx::TensorProto& tensor) const {
  const auto found = left_in_file_.find(&tensor);
  return found == left_in_file_.end() ? nullptr : &found->second;
}

}  // namespace strata::proto
