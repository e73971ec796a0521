#include "strata/bindings/table.hpp"

#include <algorithm>

#include "strata/proto/messages.hpp"

namespace strata::test {
namespace {

using bindings::Binder;

/// Something that most bindings take for an attribute that they need.
bindings::Datum example_of(const proto::AttributeSignature& formal, std::int64_t number,
                           const std::string& word) {
  switch (formal.type) {
    case onnx::AttributeProto::INT: return number;
    case onnx::AttributeProto::FLOAT: return 1.0F;
    case onnx::AttributeProto::STRING: return word;
    case onnx::AttributeProto::INTS: return Ints{1, 1};
    case onnx::AttributeProto::FLOATS: return Floats{1};
    case onnx::AttributeProto::STRINGS: return Strings{"a"};
    case onnx::AttributeProto::TENSOR: return Tensor::list(Floats{1});
    default: return {};
  }
}

/// Every attribute that the binding speaks of, when it reads any of a few nodes of this form.
Strings attributes_mentioned(const bindings::Row& row, const proto::Signature& form) {
  Strings mentioned;
  for (const std::int64_t number : {0, 1, 2}) {
    for (const char* word : {"", "LEFT", "FLOAT", "TF", "1", "standard"}) {
      const Values inputs(form.least_inputs + (row.name == "QLinearConcat" ? 2 : 0));
      Binder op{Binder::Mode::read, form, form.since, inputs, form.least_outputs};
      op.mentioned = &mentioned;
      op.read_subgraphs = [](const auto&...) { return std::size_t{0}; };
      for (const proto::AttributeSignature& formal : form.attributes) {
        if (formal.required || formal.name == "classlabels_strings" || formal.name == "bits")
          op.attributes.push_back({formal.name, example_of(formal, number, word)});
      }
      try {
        std::ignore = row.read(op);
      } catch (const Fault&) {
        continue;  // Another of the examples will do.
      }
    }
  }
  return mentioned;
}

TEST_CASE("Every attribute of every form is bound, or listed as ignored") {
  Strings forgotten;
  for (const proto::Signature& form : proto::all_signatures()) {
    const bindings::Row* row = bindings::find_row(form.domain, form.name);
    if (!row) forgotten.emplace_back(form.name);
    if (!row || !row->read) continue;
    const Strings mentioned = attributes_mentioned(*row, form);
    for (const proto::AttributeSignature& formal : form.attributes) {
      if (std::ranges::count(mentioned, formal.name) == 0)
        forgotten.push_back(text("{}-{}.{}", form.name, form.since, formal.name));
    }
  }
  CAPTURE(forgotten);
  CHECK(forgotten.empty());
}

}  // namespace
}  // namespace strata::test
