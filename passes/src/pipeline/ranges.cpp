#include "strata/passes/ranges.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include <nlohmann/json.hpp>

#include "strata/graph/file_error.hpp"
#include "strata/graph/streaming.hpp"
#include "strata/passes/tensors.hpp"

namespace strata {
namespace {

using nlohmann::json;

template <class... Arguments>
[[noreturn]] void refuse(const Ranges& ranges, std::string_view pattern, const Arguments&... arguments) {
  throw std::invalid_argument(printable(ranges.name + ": " + text(pattern, arguments...)));
}

const json::object_t& object_at(const Ranges& ranges, const json& top, const char* key) {
  if (!top.contains(key) || !top[key].is_object())
    refuse(ranges, "'{}' must be an object", std::string_view{key});
  return top[key].get_ref<const json::object_t&>();
}

MeasuredRange read_range(const Ranges& ranges, const std::string& name, const json& entry) {
  const auto number = [&](const char* key, std::optional<double> otherwise = {}) {
    if (otherwise && !entry.contains(key)) return *otherwise;
    if (!entry.contains(key) || !entry[key].is_number())
      refuse(ranges, "the '{}' of '{}' must be a number", std::string_view{key}, name);
    return entry[key].get<double>();
  };
  const double min = number("min");
  const double max = number("max");
  if (entry.contains("finite") && !entry["finite"].is_boolean())
    refuse(ranges, "the 'finite' of '{}' must be true or false", name);
  const MeasuredRange range{
      min, max, number("low", min), number("high", max), entry.value("finite", true), number("typical", 0)};
  if (!std::ranges::is_sorted(std::array{range.min, range.low, range.high, range.max}))
    refuse(ranges, "'{}' must have min <= low <= high <= max", name);
  return range;
}

/// FNV-1a, which is the same on every platform.
std::string digest_of(std::string_view bytes) {
  std::uint32_t hash = 2166136261U;
  for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 16777619U;
  return std::to_string(hash);
}

}  // namespace

Ranges Ranges::load(const std::filesystem::path& path) {
  std::ifstream file{path, std::ios::binary};
  file.peek();  // A folder opens, and fails only when it is read.
  if (file.fail())
    throw FileError(printable(text("cannot read '{}': {}", path.string(), std::strerror(errno))));
  return parse((std::ostringstream{} << file.rdbuf()).str(), path.string());
}

Ranges Ranges::parse(std::string_view source, std::string name) {
  Ranges ranges{std::move(name)};
  const json top = json::parse(source, nullptr, false);
  if (!top.contains("format_version") || !top["format_version"].is_number() || !top.contains("values"))
    refuse(ranges, "this is no JSON file of ranges; `python -m strata calibrate` writes one");
  if (top["format_version"] != ranges_format_version)
    refuse(ranges, "its format_version is {}, but this Strata reads {}", top["format_version"].get<double>(),
           ranges_format_version);
  for (const auto& [value, entry] : object_at(ranges, top, "values"))
    ranges.values.emplace(value, read_range(ranges, value, entry));
  if (!top.contains("weights")) return ranges;
  for (const auto& [weight, digest] : object_at(ranges, top, "weights")) {
    if (!digest.is_string()) refuse(ranges, "the digest of '{}' must be a string", weight);
    ranges.weights.emplace(weight, digest.get<std::string>());
  }
  return ranges;
}

const MeasuredRange* Ranges::find(const Value& value) const {
  const auto found = values.find(value.name());
  return found == values.end() ? nullptr : &found->second;
}

void Ranges::check(const Graph& model) const {
  bool shares_weights = false;
  for (const auto& [weight, digest] : weight_digests(model)) {
    const auto measured = weights.find(weight);
    if (measured == weights.end()) continue;
    if (measured->second != digest)
      refuse(*this, "they were measured on another model, in which '{}' has other numbers", weight);
    shares_weights = true;
  }
  // Simplifying names a few values anew, so not all are the model's.
  const auto is_foreign = [&](const auto& entry) { return !model.find(entry.first); };
  if (!shares_weights && 2 * std::ranges::count_if(values, is_foreign) > std::ssize(values))
    refuse(*this, "they were measured on another model; this one has no '{}'",
           std::ranges::find_if(values, is_foreign)->first);
}

decltype(Ranges::weights) weight_digests(const Graph& model) {
  constexpr std::int64_t least_elements = 64;
  constexpr std::size_t digested_bytes = 4096;
  decltype(Ranges::weights) digests;
  for (const Value* value : model.values()) {
    const Tensor* tensor = readable_numbers(value);
    if (tensor && is_floating(tensor->dtype()) && tensor->count() >= least_elements)
      digests.emplace(value->name(), digest_of(detail::load_start(*tensor, digested_bytes)));
  }
  return digests;
}

}  // namespace strata
