#include "strata/proto/external_data.hpp"

#include <algorithm>
#include <charconv>
#include <mutex>

#include "strata/proto/mapped_file.hpp"

namespace strata::proto {

namespace fs = std::filesystem;

struct ExternalData::File {
  std::string location;
  /// Empty if there is no such file.
  fs::path path;
  std::uint64_t size = 0;
  std::uint64_t needed = 0;
  std::string furthest_tensor;
  std::mutex mapping;
  Bytes bytes;

  Bytes read(std::uint64_t offset, std::uint64_t length) {
    if (path.empty()) throw Fault(Code::missing_weights, "the weights file '{}' is absent", location);
    const std::scoped_lock lock(mapping);
    try {
      if (!bytes.owner) bytes = map_file(path);
    } catch (const std::system_error& error) {
      throw Fault(Code::missing_weights, "the weights file '{}' cannot be read: {}", location,
                  error.code().message());
    }
    if (offset + length > bytes.span.size())
      throw Fault(Code::missing_weights, "the weights file '{}' is too short", location);
    return {bytes.span.subspan(offset, length), bytes.owner};
  }
};

namespace {

std::int64_t read_count(const onnx::StringStringEntryProto& entry) {
  const std::string& digits = entry.value();
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc{} || end != digits.data() + digits.size() || number < 0) {
    throw Fault(Code::bad_external_data, "its external {} is '{}', but must be a number of bytes",
                entry.key(), digits);
  }
  return number;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

std::shared_ptr<ExternalData::File> ExternalData::open(const std::string& location) {
  if (const auto known = files_.find(location); known != files_.end()) return known->second;
  const fs::path relative = fs::path{location}.lexically_normal();
  if (location.empty()) throw Fault(Code::bad_external_data, "it is external, but has no location");
  if (relative.is_absolute() || *relative.begin() == ".." || location.find('\0') != std::string::npos) {
    throw Fault(Code::bad_external_data,
                "its external location '{}' must be a relative path that stays in the model's folder",
                location);
  }
  auto file = std::make_shared<File>();
  file->location = location;
  std::error_code error;
  if (!folder_.empty() && fs::exists(folder_ / relative, error)) {
    const fs::path real = fs::canonical(folder_ / relative, error);
    if (!lies_in(real, fs::canonical(folder_, error)) &&
        !lies_in(real, fs::canonical(model_, error).parent_path())) {
      throw Fault(Code::bad_external_data,
                  "its external location '{}' is a link that leads out of the model's folder", location);
    }
    if (!fs::is_regular_file(real, error))
      throw Fault(Code::bad_external_data, "its external location '{}' is not a regular file", location);
    file->path = real;
    file->size = fs::file_size(real, error);
  }
  return files_[location] = std::move(file);
}

std::function<Bytes()> ExternalData::locate(const onnx::TensorProto& tensor, std::int64_t size) {
  std::string location;
  std::int64_t offset = 0;
  for (const onnx::StringStringEntryProto& entry : tensor.external_data()) {
    if (entry.key() == "location") location = entry.value();
    if (entry.key() == "offset") offset = read_count(entry);
    // ONNX Runtime reads a length of 0 as none.
    if (entry.key() == "length" && read_count(entry) != size && read_count(entry) != 0) {
      throw Fault(Code::bad_external_data, "its external length is {}, but its type takes {} bytes",
                  entry.value(), size);
    }
  }
  const std::shared_ptr<File> file = open(location);
  const auto start = static_cast<std::uint64_t>(offset);
  const auto length = static_cast<std::uint64_t>(size);
  if (start + length > file->needed) {
    file->needed = start + length;
    file->furthest_tensor = tensor.name();
  }
  return [file, start, length] { return file->read(start, length); };
}

std::vector<Diagnostic> ExternalData::missing_files() const {
  std::vector<Diagnostic> warnings;
  for (const auto& [location, file] : files_) {
    if (!file->path.empty() && file->size >= file->needed) continue;
    const std::string found = !file->path.empty() ? text("has {} bytes, but '{}' needs {}", file->size,
                                                         file->furthest_tensor, file->needed)
                              : folder_.empty()   ? "cannot be looked for, as the model has no folder"
                                                  : "is absent";
    warnings.push_back(
        {Severity::warning, Code::missing_weights, {}, text("the weights file '{}' {}", location, found)});
  }
  return warnings;
}

}  // namespace strata::proto
