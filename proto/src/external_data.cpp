#include "strata/proto/external_data.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "strata/os/files.hpp"
#include "strata/proto/skeleton.hpp"

namespace strata::proto {

namespace fs = std::filesystem;

namespace {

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

std::optional<fs::path> plain_path(std::string_view location) try {
  if (location.find('\0') != std::string::npos) return std::nullopt;
  const fs::path path{location};
  const bool is_plain = !path.has_root_name() && std::ranges::all_of(path.relative_path(), os::is_plain_name);
  return is_plain ? std::optional{path} : std::nullopt;
} catch (const std::system_error&) {
  return std::nullopt;  // On Windows it must be UTF-8.
}

ExternalData::ExternalData(const detail::SourceFiles& files)
    : folder_(files.folder), model_(files.model), own_(files.own) {
  for (const auto& [location, storage] : files.external) files_[location] = {storage};
}

ExternalData::StubbedField ExternalData::resolve_stub(std::string_view stub) const {
  DataStub place{};
  if (stub.size() == sizeof place) std::memcpy(&place, stub.data(), sizeof place);
  if (!own_ || place.size == 0 || std::uint64_t{place.offset} + place.size > own_->size())
    throw Fault(Code::bad_external_data, "its external data has the key '{}', which is reserved",
                DataStub::key);
  return {static_cast<int>(place.field),
          {DataType::uint8, {std::int64_t{place.size}}, detail::StoredBytes{own_, place.offset}}};
}

fs::path ExternalData::resolve(std::string_view location) const {
  if (location.empty()) throw Fault(Code::bad_external_data, "it is external, but has no location");
  const fs::path relative = plain_path(location).value_or("..").lexically_normal();
  if (relative.has_root_path() || *relative.begin() == "..") {
    throw Fault(Code::bad_external_data,
                "its external location '{}' must be a relative path that stays in the model's folder",
                location);
  }
  fs::path real = folder_.empty() ? fs::path{} : os::real_path(folder_ / relative);
  if (real.empty()) return real;
  if (!lies_in(real, os::real_path(folder_)) && !lies_in(real, os::real_path(model_).parent_path())) {
    throw Fault(Code::bad_external_data,
                "its external location '{}' is a link that leads out of the model's folder", location);
  }
  if (std::error_code error; !fs::is_regular_file(real, error))
    throw Fault(Code::bad_external_data, "its external location '{}' is not a regular file", location);
  return real;
}

ExternalData::File& ExternalData::file_at(const ExternalKeys& keys) {
  const std::string_view location = keys.location;
  if (const auto known = files_.find(location); known != files_.end()) return known->second;
  const fs::path path = resolve(location);
  std::shared_ptr<InputFile> input;
  try {
    if (!path.empty()) input = std::make_shared<InputFile>(path);
  } catch (const std::system_error& error) {
    throw Fault(Code::missing_weights, "the weights file '{}' cannot be read: {}", location,
                error.code().message());
  }
  if (input) input->outwait_last_write();
  detail::WeightsFile file{std::string{location}, path, std::string{keys.checksum}, input};
  return files_[std::string{location}] = {
             std::make_shared<detail::Storage>(std::move(file), input ? input->size() : 0)};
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

detail::SourceFiles ExternalData::files() const {
  detail::SourceFiles all{model_, folder_, own_};
  for (const auto& [location, file] : files_) all.external.emplace(location, file.storage);
  return all;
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
    const bool exists = file.storage->file()->contents != nullptr;
    if (exists && size >= file.needed) continue;
    const std::string state =
        exists            ? text("has {} bytes, but '{}' needs {}", size, file.furthest_tensor, file.needed)
        : folder_.empty() ? "cannot be looked for, as the model has no folder"
                          : "is absent";
    found.push_back(
        {Severity::warning, Code::missing_weights, {}, text("the weights file '{}' {}", location, state)});
  }
  return found;
}

}  // namespace strata::proto
