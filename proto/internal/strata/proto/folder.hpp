#pragma once

// What a run must know of a folder before it replaces a file there.

#include <filesystem>
#include <functional>
#include <list>
#include <map>
#include <set>
#include <vector>

#include "strata/proto/input_file.hpp"

namespace strata::proto {

using Paths = std::vector<std::filesystem::path>;

/// While it lives, no other run or thread of Strata's changes these folders.
class FolderLock {
 public:
  explicit FolderLock(const Paths& folders);

 private:
  std::list<os::FolderLock> locks_;
};

/// Those of a model's external data, in binary form or as text. Throws as `read_skeleton` does.
[[nodiscard]] std::set<std::string> locations_in(const InputFile& file);
/// The files that they name, those that are absent too. A model is known by what it holds, whatever its name;
/// any other file has none.
[[nodiscard]] Paths weight_files_of(const std::filesystem::path& model);

/// Tells which models read a file of weights. It reads each folder once, when it first needs it.
class WeightReaders {
 public:
  /// `replaced` is a model that does not count, as it is about to go.
  explicit WeightReaders(std::filesystem::path replaced = {}) : replaced_(std::move(replaced)) {}

  /// A model that names `file`, which may be absent; empty if there is none. A location cannot lead upwards,
  /// so that model lies in the file's folder or, for a file that may hold weights, in one above it.
  [[nodiscard]] std::filesystem::path reader_of(const std::filesystem::path& file);
  /// Throws a `FileError` if the file exists and has a reader.
  void check_replaceable(const std::filesystem::path& file);

  /// What runs that were killed have left in a folder, and no model reads: drafts, and the weights that were
  /// put in place for a draft of a model, if `is_ours` accepts them. The others keep their draft.
  [[nodiscard]] Paths stranded_in(const std::filesystem::path& folder,
                                  const std::function<bool(const std::filesystem::path&)>& is_ours);

 private:
  struct Reference {
    std::filesystem::path model;
    std::filesystem::path file;
  };
  struct Listing {
    std::vector<Reference> references;
    Paths hidden;
  };

  const Listing& listing_of(const std::filesystem::path& real_folder);

  std::filesystem::path replaced_;
  std::map<std::filesystem::path, Listing> listings_;
};

/// A hidden name for weights that a model reads only while it is being saved.
[[nodiscard]] std::filesystem::path interim_weights_name();

}  // namespace strata::proto
