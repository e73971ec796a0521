// Writes the table of operator signatures as C++, from libonnx's registry and runtime_operators.cpp.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include <onnx/defs/schema.h>

#include "runtime_operators.hpp"
#include "strata/graph/input_signature.hpp"
#include "strata/graph/text.hpp"

namespace strata::proto {
namespace {

using detail::InputSignature;
using detail::Wrapping;
using onnx::AttributeProto;
using onnx::OpSchema;
using Words = std::vector<std::string>;

Words split(std::string_view list, char separator) {
  Words words;
  std::istringstream stream{std::string{list}};
  for (std::string word; std::getline(stream, word, separator);) {
    if (!word.empty()) words.push_back(word);
  }
  return words;
}

Words tensor_types(std::string_view dtypes) {
  Words types = split(dtypes, ',');
  for (std::string& type : types) type = text("tensor({})", type);
  return types;
}

void add_attribute(OpSchema& schema, const std::string& entry) {
  const std::size_t colon = entry.find(':');
  const std::size_t end = entry.find_first_of("!=");
  const std::string name = entry.substr(0, colon);
  std::string type_name = entry.substr(colon + 1, end - colon - 1);
  std::ranges::transform(type_name, type_name.begin(),
                         [](char c) { return static_cast<char>(std::toupper(c)); });
  AttributeProto::AttributeType type{};
  if (!AttributeProto::AttributeType_Parse(type_name, &type))
    throw std::invalid_argument("no attribute type in " + entry);
  if (end == std::string::npos || entry[end] == '!') {
    schema.Attr(name, std::string{}, type, end != std::string::npos);
    return;
  }
  const std::string value = entry.substr(end + 1);
  AttributeProto fallback;
  fallback.set_type(type);
  if (type == AttributeProto::INT) fallback.set_i(std::stoll(value));
  if (type == AttributeProto::FLOAT) fallback.set_f(std::stof(value));
  if (type == AttributeProto::STRING) fallback.set_s(value);
  schema.Attr(OpSchema::Attribute{name, "", fallback});
}

OpSchema schema_of(const RuntimeOperator& row) {
  OpSchema schema;
  schema.SetName(std::string{row.name}).SetDomain(std::string{row.domain}).SinceVersion(1);
  std::map<std::string, std::string> keys;
  for (const std::string& entry : split(row.types, ' '))
    keys.emplace(split(entry, '=').at(0), split(entry, '=').at(1));
  int slot = 0;
  for (const std::string& entry : split(row.inputs, ' ')) {
    std::string name = split(entry, ':').at(0);
    std::string key = split(entry, ':').at(1);
    const auto option = name.back() == '?'   ? OpSchema::Optional
                        : name.back() == '*' ? OpSchema::Variadic
                                             : OpSchema::Single;
    if (option != OpSchema::Single) name.pop_back();
    if (!keys.contains(key)) key = keys.emplace(text("{}_type", name), key).first->first;
    schema.Input(slot++, name, std::string{}, key, option, false);
  }
  for (int i = 0; i < row.most_outputs; ++i) {
    schema.Output(i, text("output{}", i), std::string{}, "tensor(float)",
                  i < row.least_outputs ? OpSchema::Single : OpSchema::Optional);
  }
  for (const auto& [key, dtypes] : keys) schema.TypeConstraint(key, tensor_types(dtypes), std::string{});
  for (const std::string& entry : split(row.attributes, ' ')) add_attribute(schema, entry);
  schema.Finalize();
  return schema;
}

std::array<std::uint32_t, 5> dtype_masks(const OpSchema::FormalParameter& input) {
  std::array<std::uint32_t, 5> masks{};
  for (const std::string* type : input.GetTypes()) {
    const Wrapping wrapping = type->starts_with("optional(seq") ? Wrapping::optional_sequence
                              : type->starts_with("optional")   ? Wrapping::optional
                              : type->starts_with("seq")        ? Wrapping::sequence
                              : type->starts_with("map")        ? Wrapping::map
                                                                : Wrapping::tensor;
    const std::size_t start = type->rfind('(') + 1;
    const DataType dtype = data_type_named(type->substr(start, type->find(')') - start)).value();
    masks.at(static_cast<std::size_t>(wrapping)) |= 1U << static_cast<unsigned>(dtype);
  }
  return masks;
}

/// Writes arrays, each distinct one once.
class Arrays {
 public:
  explicit Arrays(std::ostream& out) : out_(out) {}

  std::string name(std::string_view type, const Words& entries) {
    if (entries.empty()) return "{}";
    const auto [array, is_new] = names_.try_emplace(join(entries, ",\n  "), text("array{}", names_.size()));
    if (is_new) out_ << text("constexpr {} {}[] = {\n  {}};\n", type, array->second, array->first);
    return array->second;
  }

 private:
  std::ostream& out_;
  std::map<std::string, std::string> names_;
};

Words input_rows(const OpSchema& schema) {
  const auto may_share_dtype = [&](const OpSchema::FormalParameter& input) {
    if (input.GetOption() == OpSchema::Variadic) return input.GetIsHomogeneous();
    return std::ranges::count(schema.inputs(), input.GetTypeStr(), &OpSchema::FormalParameter::GetTypeStr) >
           1;
  };
  std::map<std::string, int> groups;
  Words rows;
  for (const auto& input : schema.inputs()) {
    const int group =
        may_share_dtype(input)
            ? groups.try_emplace(input.GetTypeStr(), static_cast<int>(groups.size())).first->second
            : InputSignature::no_group;
    if (group >= InputSignature::max_groups)
      throw std::length_error(schema.Name() + " has too many type constraints");
    rows.push_back(text(R"({"{}", {}, {}, {{}}})", input.GetName(), input.GetOption() == OpSchema::Optional,
                        group, join(dtype_masks(input))));
  }
  return rows;
}

Words attribute_rows(const OpSchema& schema, Arrays& arrays) {
  const std::map<std::string, OpSchema::Attribute> sorted{schema.attributes().begin(),
                                                          schema.attributes().end()};
  Words rows;
  for (const auto& [name, attribute] : sorted) {
    const AttributeProto& value = attribute.default_value;
    Words ints;
    for (const std::int64_t each : value.ints()) ints.push_back(std::to_string(each));
    const bool has_default = value.has_i() || value.has_f() || value.has_s() || !ints.empty();
    std::ostringstream exact_float;
    exact_float << std::hexfloat << value.f() << 'F';
    rows.push_back(text(R"({"{}", {}, {}, {}, {}, {}, "{}", {}})", name, static_cast<int>(attribute.type),
                        attribute.required, has_default, value.i(), exact_float.str(), value.s(),
                        arrays.name("std::int64_t", ints)));
  }
  return rows;
}

void write_table(std::ostream& out) {
  std::vector<OpSchema> schemas = onnx::OpSchemaRegistry::get_all_schemas_with_history();
  for (const RuntimeOperator& row : runtime_operators()) schemas.push_back(schema_of(row));
  std::ranges::sort(schemas, {}, [](const OpSchema& schema) {
    return std::tuple{schema.domain(), schema.Name(), schema.since_version()};
  });

  out << "// Generated by proto/generator.\n#include \"strata/proto/signatures.hpp\"\nnamespace "
         "strata::proto {\n";
  Arrays arrays{out};
  Words rows;
  for (const OpSchema& schema : schemas) {
    const std::string inputs = arrays.name("detail::InputSignature", input_rows(schema));
    const std::string attributes = arrays.name("AttributeSignature", attribute_rows(schema, arrays));
    rows.push_back(text(R"({"{}", "{}", {}, {}, {}, {}, {}, {}, {}, {}})", schema.domain(), schema.Name(),
                        schema.since_version(), schema.Deprecated(), schema.min_input(), schema.max_input(),
                        schema.min_output(), schema.max_output(), inputs, attributes));
  }
  const std::string table = arrays.name("Signature", rows);
  out << "std::span<const Signature> all_signatures() { return " << table << "; }\n}\n";
}

}  // namespace

}  // namespace strata::proto

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: strata_signatures OUTPUT.cpp\n";
    return 2;
  }
  const std::string temporary = std::string{argv[1]} + ".partial";
  std::ofstream out;
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.open(temporary);
  strata::proto::write_table(out);
  out.close();
  std::filesystem::rename(temporary, argv[1]);
}
