#include "strata/proto/external_data.hpp"

#include <algorithm>
#include <charconv>

#include "strata/proto/mapped_file.hpp"

namespace strata::proto {

namespace fs = std::filesystem;

namespace {

Bytes load(const fs::path& path, std::string_view name) {
  if (path.empty()) throw Fault(Code::missing_weights, "{} is absent", name);
  try {
    return map_file(path);
  } catch (const std::system_error& error) {
    throw Fault(Code::missing_weights, "{} cannot be read: {}", name, error.code().message());
  }
}

/// 0 if the key is absent.
std::int64_t read_count(std::string_view key, std::optional<std::string_view> value) {
  const std::string_view digits = value.value_or("0");
  std::int64_t number = 0;
  const auto [end, error] =
      std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), number);
  if (error != std::errc{} || end != std::to_address(digits.end()) || number < 0)
    throw Fault(Code::bad_external_data, "its external {} is '{}', but must be a number of bytes", key,
                digits);
  return number;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

fs::path ExternalData::resolve(std::string_view location) const {
  const fs::path relative = fs::path{location}.lexically_normal();
  if (location.empty()) throw Fault(Code::bad_external_data, "it is external, but has no location");
  if (relative.is_absolute() || *relative.begin() == ".." || location.find('\0') != std::string::npos) {
    throw Fault(Code::bad_external_data,
                "its external location '{}' must be a relative path that stays in the model's folder",
                location);
  }
  std::error_code error;
  if (folder_.empty() || !fs::exists(folder_ / relative, error)) return {};
  fs::path real = fs::canonical(folder_ / relative, error);
  if (!lies_in(real, fs::canonical(folder_, error)) &&
      !lies_in(real, fs::canonical(model_, error).parent_path())) {
    throw Fault(Code::bad_external_data,
                "its external location '{}' is a link that leads out of the model's folder", location);
  }
  if (!fs::is_regular_file(real, error))
    throw Fault(Code::bad_external_data, "its external location '{}' is not a regular file", location);
  return real;
}

ExternalData::File& ExternalData::file_at(const ExternalKeys& keys) {
  const std::string_view location = keys.location;
  if (const auto known = files_.find(location); known != files_.end()) return known->second;
  const fs::path path = resolve(location);
  const std::string name = text("the weights file '{}'", location);
  std::error_code error;
  const std::uint64_t size = path.empty() ? 0 : fs::file_size(path, error);
  detail::WeightsFile file{std::string{location}, path, std::string{keys.checksum}};
  return files_[std::string{location}] = {
             std::make_shared<detail::Storage>(std::move(file), size,
                                               [path, name] { return load(path, name); }),
             !path.empty()};
}

detail::StoredBytes ExternalData::locate(std::string_view tensor, const ExternalKeys& keys,
                                         std::int64_t size) {
  if (keys.unknown) {
    throw Fault(Code::bad_external_data,
                "its external data has the key '{}', but can have only location, offset, length and checksum",
                *keys.unknown);
  }
  const auto start = static_cast<std::uint64_t>(read_count("offset", keys.offset));
  // ONNX Runtime reads a length of 0 as none.
  if (const std::int64_t length = read_count("length", keys.length); length != size && length != 0)
    throw Fault(Code::bad_external_data, "its external length is {}, but its type takes {} bytes", length,
                size);
  File& file = file_at(keys);
  const std::uint64_t end = start + static_cast<std::uint64_t>(size);
  if (!keys.length && file.storage->size() > end && !file.open_end) {
    file.open_end = text(
        "'{}' has no external length, so onnx gives it the last {} bytes of '{}'; Strata and "
        "ONNX Runtime read the {} that its type takes",
        tensor, file.storage->size() - start, keys.location, size);
  }
  if (end > file.needed) {
    file.needed = end;
    file.furthest_tensor = tensor;
  }
  return {file.storage, start};
}

std::vector<fs::path> ExternalData::paths() const {
  std::vector<fs::path> all;
  if (folder_.empty()) return all;
  for (const auto& [location, file] : files_) all.push_back(fs::absolute(folder_ / location));
  return all;
}

std::vector<Diagnostic> ExternalData::warnings() const {
  std::vector<Diagnostic> found;
  for (const auto& [location, file] : files_) {
    const std::uint64_t size = file.storage->size();
    if (file.open_end) found.push_back({Severity::warning, Code::bad_external_data, {}, *file.open_end});
    if (file.exists && size >= file.needed) continue;
    const std::string state =
        file.exists       ? text("has {} bytes, but '{}' needs {}", size, file.furthest_tensor, file.needed)
        : folder_.empty() ? "cannot be looked for, as the model has no folder"
                          : "is absent";
    found.push_back(
        {Severity::warning, Code::missing_weights, {}, text("the weights file '{}' {}", location, state)});
  }
  return found;
}

}  // namespace strata::proto
