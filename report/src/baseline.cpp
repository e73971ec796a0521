#include "baseline.hpp"

#include <nlohmann/json.hpp>

#include "layer_title.hpp"
#include "strata/graph/formula_reader.hpp"
#include "strata/report/diff.hpp"

namespace strata {
namespace {

using nlohmann::json;

const json& list_at(const json& object, const char* key) {
  const json& list = object.at(key);
  if (!list.is_array()) throw BaselineError(text("'{}' must be an array", key));
  return list;
}

Baseline::Entries read_interface(const json& values) {
  Baseline::Entries entries;
  for (const json& value : values) {
    const char* remark = value.value("has_default", false) ? " with a default" : "";
    entries.emplace_back(value.at("name").get<std::string>(), value.at("type").get<std::string>() + remark);
  }
  return entries;
}

std::int64_t read_integer(const json& number) {
  if (!number.is_number_integer())
    throw BaselineError(text("a {} stands for an integer", number.type_name()));
  return number.get<std::int64_t>();
}

Baseline::Amount read_amount(const json& total) {
  const json& value = total.at("value");
  Baseline::Amount amount{.left_out = list_at(total, "left_out").size()};
  if (value.is_string()) {
    amount.value = read_formula(value.get<std::string>());
    if (!amount.value.is_known())
      throw BaselineError(text("'{}' is not a formula", value.get<std::string>()));
  } else if (!value.is_null()) {
    amount.value = read_integer(value);
  }
  return amount;
}

Baseline read(const json& info) {
  if (const std::int64_t version = read_integer(info.at("format_version")); version != info_format_version)
    throw BaselineError(
        text("its format_version is {}, but this Strata reads {}", version, info_format_version));
  Baseline baseline{.inputs = read_interface(list_at(info, "inputs")),
                    .outputs = read_interface(list_at(info, "outputs")),
                    .has_all_conditions = info.at("accepted_sizes").at("incomplete_from").is_null(),
                    .parameters = read_amount(info.at("parameters")),
                    .weight_bytes = read_amount(info.at("weight_bytes")),
                    .macs = read_amount(info.at("macs"))};
  for (const json& opset : list_at(info, "opsets")) {
    const auto domain = opset.at("domain").get<std::string>();
    baseline.opsets.emplace_back(domain.empty() ? "ai.onnx" : domain,
                                 text("{}", read_integer(opset.at("version"))));
  }
  for (const json& dim : list_at(info, "dims"))
    baseline.dims[dim.at("name").get<std::string>()] = {read_integer(dim.at("min")),
                                                        read_integer(dim.at("max"))};
  for (const json& condition : list_at(info.at("accepted_sizes"), "conditions"))
    baseline.conditions.push_back(condition.get<std::string>());
  for (const json& layers : list_at(info, "layers")) {
    const Operation operation{layers.at("kind").get<std::string>(), layers.value("op", "")};
    baseline.layers[to_string(operation)] = read_integer(layers.at("count"));
  }
  return baseline;
}

}  // namespace

Baseline read_baseline(std::string_view json, std::string_view which) {
  const auto refusal = [&](std::string_view why) {
    return BaselineError(printable(text("{} is not the JSON of `strata info`: {}", which, why)));
  };
  try {
    return read(json::parse(json));
  } catch (const json::exception& error) {
    // The library's messages start with a code in brackets.
    const std::string_view message = error.what();
    throw refusal(message.substr(message.find(' ') + 1));
  } catch (const BaselineError& error) {
    throw refusal(error.what());
  }
}

}  // namespace strata
