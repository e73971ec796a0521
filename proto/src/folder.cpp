#include "strata/proto/folder.hpp"

#include <algorithm>
#include <set>

#include "draft.hpp"
#include "strata/graph/diagnostic.hpp"
#include "strata/proto/external_data.hpp"
#include "strata/proto/file_kinds.hpp"
#include "strata/proto/output_file.hpp"
#include "strata/proto/skeleton.hpp"
#include "strata/proto/tensor_walk.hpp"

namespace strata::proto {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view interim_ending = ".data";

fs::path real_path(const fs::path& path) {
  std::error_code absent;
  return fs::weakly_canonical(fs::absolute(path), absent);
}

/// ONNX's text syntax, JSON and protobuf's text format all give a location as the next string after its key.
std::set<std::string> locations_in_text(std::string_view source) {
  std::set<std::string> locations;
  const auto take_string = [&] {
    source.remove_prefix(std::min(source.size(), source.find('"') + 1));
    const std::string_view string = source.substr(0, source.find('"'));
    source.remove_prefix(std::min(source.size(), string.size() + 1));
    return string;
  };
  constexpr std::string_view key = "\"location\"";
  for (std::size_t found = source.find(key); found != std::string_view::npos; found = source.find(key)) {
    source.remove_prefix(found + key.size());
    const std::string_view next = take_string();
    locations.emplace(next == "value" ? take_string() : next);
  }
  return locations;
}

Bytes head_of(const InputFile& file) {
  constexpr std::uint64_t size = 4096;
  return detail::read_bytes(file, 0, std::min(file.size(), size));
}

/// Runs `look` on a file. One that cannot be read, or that is no model, tells nothing.
template <class Look>
std::invoke_result_t<Look, const InputFile&> look_into(const fs::path& path, const Look& look) {
  try {
    return look(InputFile{path});
  } catch (const std::runtime_error&) {
    return {};
  }
}

/// Whether it starts as a report or a model does, which are what Strata replaces most. Weights such as 0.1 in
/// float, or bytes near 128, have no control character either, but they start with no line of ASCII.
bool is_report_or_model(const InputFile& file) {
  if (!file.is_regular()) return false;
  const Bytes head = head_of(file);
  const auto is_ascii = [](unsigned char c) { return c < 0x80; };
  const std::string_view first_line = as_text(head.span).substr(0, as_text(head.span).find('\n'));
  return starts_with_producer(head.span) || (is_text(head.span) && first_line.size() < head.span.size() &&
                                             std::ranges::all_of(first_line, is_ascii));
}

}  // namespace

FolderLock::FolderLock(const Paths& folders) {
  // All runs take their locks in one order, so that no two wait for each other.
  std::map<std::pair<std::uint64_t, std::uint64_t>, const fs::path*> distinct;
  for (const fs::path& folder : folders) {
    if (std::error_code absent; !fs::is_directory(folder, absent)) continue;
    const os::FileStatus status = os::status_of(folder);
    distinct.try_emplace({status.device, status.number}, &folder);
  }
  for (const auto& [identity, folder] : distinct) locks_.emplace_back(*folder);
}

std::set<std::string> locations_in(const InputFile& file) {
  if (!file.is_regular() || file.size() == 0 || file.size() > largest_message) return {};
  const Bytes head = head_of(file);
  if (is_text(head.span)) {
    const auto has = [&](std::string_view word) {
      return as_text(head.span).find(word) != std::string::npos;
    };
    if (!has("ir_version") && !has("irVersion") && !has("opset_import")) return {};
    return locations_in_text(as_text(file.read_all().span));
  }
  return external_locations(read_skeleton(file).bytes.span);
}

Paths weight_files_of(const fs::path& model) {
  Paths files;
  for (const std::string& location : look_into(model, locations_in)) {
    if (const auto path = plain_path(location)) files.push_back(folder_of(model) / *path);
  }
  return files;
}

const WeightReaders::Listing& WeightReaders::listing_of(const fs::path& real_folder) {
  const auto [known, is_new] = listings_.try_emplace(real_folder);
  Listing& listing = known->second;
  if (!is_new) return listing;
  const fs::path replaced = replaced_.empty() ? "" : real_path(folder_of(replaced_)) / replaced_.filename();
  std::error_code error;
  for (fs::directory_iterator next{real_folder, error}, end; next != end; next.increment(error)) {
    const fs::path& path = next->path();
    if (is_hidden_name(path, interim_ending) || is_draft_name(path)) {
      listing.hidden.push_back(path);
      continue;
    }
    // A link to the replaced model changes with it.
    if (path == replaced || !next->is_regular_file(error) ||
        (next->is_symlink(error) && real_path(path) == replaced))
      continue;
    for (fs::path& file : weight_files_of(path)) listing.references.push_back({path, std::move(file)});
  }
  std::ranges::sort(listing.references, {}, &Reference::model);
  return listing;
}

fs::path WeightReaders::reader_of(const fs::path& file) {
  for (fs::path folder = real_path(folder_of(file)); !folder.empty(); folder = folder.parent_path()) {
    for (const Reference& reference : listing_of(folder).references) {
      if (is_same_place(reference.file, file)) return reference.model;
    }
    std::error_code absent;
    if (!folder.has_relative_path() || !fs::exists(file, absent) || look_into(file, is_report_or_model))
      break;
  }
  return {};
}

void WeightReaders::check_replaceable(const fs::path& file) {
  if (std::error_code absent; !fs::exists(file, absent)) return;
  if (const fs::path reader = reader_of(file); !reader.empty()) {
    throw FileError(
        printable(text("cannot write {}: it holds the weights of {}", file.string(), reader.string())));
  }
}

Paths WeightReaders::stranded_in(const fs::path& folder,
                                 const std::function<bool(const fs::path&)>& is_ours) {
  Paths stranded;
  std::error_code absent;
  for (const fs::path& hidden : listing_of(real_path(folder)).hidden) {
    if (!is_draft_name(hidden)) {
      if (reader_of(hidden).empty()) stranded.push_back(hidden);
      continue;
    }
    if (!os::is_abandoned(hidden)) continue;
    Paths files = weight_files_of(hidden);
    std::erase_if(files, [&](const fs::path& file) {
      // Weights are written before their model, so a later file is someone else's.
      return !fs::exists(file, absent) || is_hidden_name(file, interim_ending) ||
             fs::last_write_time(file, absent) > fs::last_write_time(hidden, absent) ||
             !reader_of(file).empty();
    });
    if (!std::ranges::all_of(files, is_ours)) continue;
    stranded.insert(stranded.end(), files.begin(), files.end());
    stranded.push_back(hidden);
  }
  return stranded;
}

fs::path interim_weights_name() { return hidden_name_in({}, interim_ending); }

}  // namespace strata::proto
