#include "strata/proto/rewriting.hpp"

#include <algorithm>

#include "strata/graph/diagnostic.hpp"
#include "strata/proto/encoding.hpp"

namespace strata::proto {
namespace {

std::string as_field(int number, const std::string& payload) {
  return field_header(number, payload.size()) + payload;
}

}  // namespace

ValueInfoRewrite::ValueInfoRewrite(ByteSpan model) : model_(model) {
  for (ByteSpan rest = model_; !rest.empty();) {
    const WireField field = take_field(rest);
    if (field.delimited && field.number == onnx::ModelProto::kGraphFieldNumber) parts_.push_back({field});
  }
}

void ValueInfoRewrite::edit(List list, const std::function<void(onnx::ValueInfoProto&)>& change) {
  onnx::ValueInfoProto info;
  for (GraphPart& part : parts_) {
    for (ByteSpan rest = part.field.payload; !rest.empty();) {
      const WireField field = take_field(rest);
      if (!field.delimited || field.number != static_cast<int>(list)) continue;
      if (!info.ParsePartialFromArray(field.payload.data(), static_cast<int>(field.payload.size())))
        throw Fault(Code::malformed, "the declared type of a value is malformed");
      const std::string before = info.SerializePartialAsString();
      change(info);
      if (const std::string after = info.SerializePartialAsString(); after != before)
        part.splices.push_back({field.whole, as_field(field.number, after)});
    }
  }
}

void ValueInfoRewrite::append(const onnx::ValueInfoProto& info) {
  appended_ += as_field(onnx::GraphProto::kValueInfoFieldNumber, info.SerializePartialAsString());
}

std::vector<ValueInfoRewrite::Splice> ValueInfoRewrite::ordered_splices() const {
  std::vector<Splice> all;
  for (auto [field, splices] : parts_) {
    if (field.whole.data() == parts_.back().field.whole.data() && !appended_.empty())
      splices.push_back({field.payload.last(0), appended_});
    if (splices.empty()) continue;
    std::size_t length = field.payload.size();
    for (const auto& [removed, inserted] : splices) length += inserted.size() - removed.size();
    all.push_back({ByteSpan{field.whole.data(), field.payload.data()}, field_header(field.number, length)});
    std::ranges::sort(splices, {}, [](const Splice& splice) { return splice.removed.data(); });
    std::ranges::move(splices, std::back_inserter(all));
  }
  return all;
}

std::string ValueInfoRewrite::result() const {
  std::string model;
  const std::byte* done = model_.data();
  for (const auto& [removed, inserted] : ordered_splices()) {
    model.append(as_text({done, removed.data()})).append(inserted);
    done = removed.data() + removed.size();
  }
  model.append(as_text({done, model_.data() + model_.size()}));
  return model;
}

}  // namespace strata::proto
