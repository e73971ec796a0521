// A model and its weights are two files, and no system call replaces both. So that a kill at any moment
// leaves the old model or the new one:
//
// - Weights take their place first, under a name that the old model does not read. The model's rename
// commits.
// - If the name that they should end up with is one that the old model reads, that is done twice: first with
//   a copy under an interim name, which frees the real one. A second link would spare the copy, but onnx
//   refuses weights that have one.
//
// Drafts are written without a lock. What was decided for them is decided again once the folders are locked.

#include "model_output.hpp"

#include <algorithm>
#include <deque>

#include "strata/proto/folder.hpp"
#include "strata/proto/output_file.hpp"

namespace strata::writer {

namespace fs = std::filesystem;
using proto::OutputFile;
using proto::Paths;

namespace {

bool has_entry(const Paths& files, const fs::path& file) {
  return std::ranges::any_of(files, [&](const fs::path& each) { return proto::is_same_entry(each, file); });
}

bool has_place(const Paths& files, const fs::path& file) {
  return std::ranges::any_of(files, [&](const fs::path& each) { return proto::is_same_place(each, file); });
}

bool is_taken(const fs::path& path) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(path, absent));
}

/// The file that the user chose, relative to the model's folder.
fs::path chosen_weights_file(const fs::path& chosen, const fs::path& folder) {
  // A path that leads into the folder from here is meant so; any other starts there.
  for (const fs::path& whole : {fs::absolute(chosen), folder / chosen}) {
    const fs::path real = fs::weakly_canonical(whole.parent_path()) / whole.filename();
    fs::path relative = path_within(real, folder);
    if (whole.has_filename() && chosen.has_parent_path() && !relative.empty()) return relative;
  }
  if (!chosen.has_parent_path() && chosen != "." && chosen != "..") return chosen;
  throw OptionError(printable(
      text("the weights file {} must lie in the folder of the model, {}", chosen.string(), folder.string())));
}

/// `OUT.data`, then `OUT.2.data` and so on.
fs::path numbered_name(const fs::path& model, int number) {
  return model.filename().string() + (number == 1 ? ".data" : text(".{}.data", number));
}

bool has_numbered_name(const fs::path& file, const fs::path& model) {
  const std::string number = file.stem().extension().string();
  const bool is_numbered =
      number.size() > 1 && number.find_first_not_of("0123456789", 1) == std::string::npos;
  return file.extension() == ".data" &&
         (proto::is_same_entry(file.parent_path() / file.stem(), model) ||
          (is_numbered && proto::is_same_entry(file.parent_path() / file.stem().stem(), model)));
}

void check_weight_options(const Placement& origin, const SaveOptions& options, bool has_folder) {
  if (options.share_weights && (options.inline_data || !options.external_data.empty()))
    throw OptionError("the weights cannot be both shared and moved");
  if (options.share_weights && !has_folder)
    throw OptionError("a model that is not saved in a folder cannot share a file of weights");
  if (const detail::Source* source = origin.source.get();
      options.inline_data && source && source->files.folder.empty() && !source->files.external.empty()) {
    throw Fault(Code::missing_weights,
                "the weights in '{}' cannot be moved inside, as the model has no folder",
                source->files.external.begin()->first);
  }
  if (options.external_data.empty()) return;
  if (options.inline_data) throw OptionError("the weights cannot go both inside the model and to a file");
  if (options.external_data.extension() == ".onnx")
    throw OptionError(
        printable(text("{} is a name for a model, not for its weights", options.external_data.string())));
  if (!has_folder) throw OptionError("a model that is not saved in a folder can have no file of weights");
}

/// Moves more out of the model for as long as it is too large for protobuf.
PlacedModel encode_to_fit(Placement& placement, const Encoder& encode) {
  using enum Placement::Rule;
  PlacedModel model = encode(placement);
  for (const Placement::Rule rule : {outside, lists_outside_too}) {
    if (model.message.size() <= proto::largest_message || placement.rule == inside) break;
    placement.rule = rule;
    model = encode(placement);
  }
  if (model.message.size() > proto::largest_message) {
    throw Fault(Code::limit,
                "the model would have {} bytes, but protobuf's limit is 2 GiB; save it with external data",
                model.message.size());
  }
  return model;
}

void write_message(const proto::Encoding& message, OutputFile& file) {
  message.write([&](proto::ByteSpan block) { file.write(block); });
  file.finish();
}

/// Where the new weights go.
struct WeightsTarget {
  /// Relative to the model's folder; empty if there are none.
  fs::path file{};
  bool needs_interim = false;

  bool operator==(const WeightsTarget&) const = default;
};

/// The folder of an output as it is now, and what may be done to its files.
class Destination {
 public:
  /// `named` is the file of weights that the user chose, if any.
  Destination(fs::path model, const Placement& placement, fs::path named, const Weights& weights)
      : model_(std::move(model)),
        folder_(placement.folder),
        named_(std::move(named)),
        source_(placement.source.get()),
        weights_(weights),
        old_files_(proto::weight_files_of(model_)),
        readers_(model_) {
    for (const auto& [location, file] : weights.shared_files()) still_read_.push_back(folder_ / location);
    for (const std::string& location : weights.absent_files()) still_read_.push_back(folder_ / location);
    if (weights.needs_file() || is_taken(model_)) stranded_ = readers_.stranded_in(folder_, is_ours());
  }

  /// Throws unless the model may take its place, with the references that it keeps.
  void check(bool trusts_references) {
    if (has_place(still_read_, model_))
      throw FileError(
          printable(text("cannot write {}: the model refers to it for weights", model_.string())));
    readers_.check_replaceable(model_);
    for (const auto& [location, file] : weights_.shared_files()) file->check_in_place();
    if (trusts_references) return;
    for (const std::string& location : weights_.absent_files()) {
      const fs::path file = folder_ / location;
      if (!is_taken(file) || (source_ && has_place(source_->weight_files, file))) continue;
      const fs::path reader = has_place(old_files_, file) ? model_ : readers_.reader_of(file);
      if (reader.empty()) continue;
      throw Fault(
          Code::missing_weights,
          "the weights file '{}' was not found, and the result would read that of {} in its place; if "
          "they are the same, ask to share weights",
          location, reader.string());
    }
  }

  [[nodiscard]] WeightsTarget choose_target() {
    if (!weights_.needs_file()) return {};
    const fs::path file = named_.empty() ? free_name() : named_;
    if (const std::string why = obstacle(folder_ / file); !why.empty())
      throw OptionError(
          printable(text("{} {}; choose another name", (model_.parent_path() / file).string(), why)));
    return {file, has_place(old_files_, folder_ / file)};
  }

  /// What nothing reads once the new model stands. A file whose name the user chose is the user's to remove.
  [[nodiscard]] Paths leftovers(const WeightsTarget& target) {
    Paths files = stranded_;
    for (const fs::path& file : old_files_) {
      if (has_numbered_name(file, model_)) files.push_back(file);
    }
    std::erase_if(files, [&](const fs::path& file) {
      return proto::is_same_entry(file, folder_ / target.file) || !obstacle(file).empty();
    });
    return files;
  }

 private:
  [[nodiscard]] std::function<bool(const fs::path&)> is_ours() const {
    return [this](const fs::path& file) {
      return has_numbered_name(file, model_) || proto::is_same_entry(file, folder_ / named_);
    };
  }

  [[nodiscard]] bool is_in_place() const {
    return source_ && proto::is_same_entry(source_->files.model, model_);
  }

  /// Why not even the user may have this file replaced; empty if there is no reason.
  [[nodiscard]] std::string obstacle(const fs::path& file) {
    std::error_code absent;
    if (proto::is_same_place(file, model_)) return "is the model itself";
    if (has_place(still_read_, file)) return "holds weights that the result refers to";
    if (source_ && proto::is_same_place(file, source_->files.model)) return "is the input";
    // A graph from bytes may be the very model that is being replaced.
    const bool replaces_source = is_in_place() || (source_ && source_->files.model.empty());
    if (source_ && has_place(source_->weight_files, file) &&
        !(replaces_source && has_entry(old_files_, file)))
      return "holds the weights of the input";
    if (fs::exists(file, absent) && !fs::is_regular_file(file, absent)) return "is not a regular file";
    if (os::is_read_only(file)) return "is read-only";
    const fs::path reader = readers_.reader_of(file);
    return reader.empty() ? "" : text("holds the weights of {}", reader.filename().string());
  }

  [[nodiscard]] fs::path free_name() {
    // A model that is written over itself keeps the name of its one file, unless Strata made that up.
    if (is_in_place() && old_files_.size() == 1) {
      const fs::path& old = old_files_.front();
      std::error_code absent;
      fs::path own = path_within(fs::weakly_canonical(old.parent_path(), absent) / old.filename(), folder_);
      const bool is_made_up = has_numbered_name(old, model_) || has_entry(stranded_, old);
      if (!own.empty() && !is_made_up && obstacle(old).empty()) return own;
    }
    for (int number = 1;; ++number) {
      fs::path name = numbered_name(model_, number);
      const fs::path file = folder_ / name;
      const bool may_replace = !is_taken(file) || has_entry(old_files_, file) || has_entry(stranded_, file);
      if (may_replace && obstacle(file).empty()) return name;
    }
  }

  fs::path model_;
  fs::path folder_;
  fs::path named_;
  const detail::Source* source_;
  const Weights& weights_;
  /// Those of the model that is being replaced.
  Paths old_files_;
  /// Files that are there already, or absent, and that the new model refers to.
  Paths still_read_;
  Paths stranded_;
  proto::WeightReaders readers_;
};

/// The files of one save, complete and on the disk, but not yet in their places.
class Drafts {
 public:
  Drafts(const fs::path& path, const PlacedModel& model, Placement placement, const WeightsTarget& target,
         const Encoder& encode) {
    const fs::path encoded_name = placement.file;
    const fs::path folder = path.parent_path();
    Paths names;
    if (target.needs_interim) {
      names.push_back(proto::interim_weights_name());
      interim_ = folder / names.back();
    }
    if (!target.file.empty()) names.push_back(target.file);
    for (const fs::path& name : names) weights_.emplace_back(folder / name, Paths{}, folder / target.file);
    model.weights.write_file([&](proto::ByteSpan block) {
      for (OutputFile& file : weights_) file.write(block);
    });
    for (OutputFile& file : weights_) file.finish();
    if (names.empty()) names.push_back(encoded_name);
    for (const fs::path& name : names) {
      placement.file = name;
      OutputFile& file = models_.emplace_back(path);
      name == encoded_name ? write_message(model.message, file)
                           : write_message(encode(placement).message, file);
    }
  }

  void commit(Paths leftovers) {
    std::vector<OutputFile*> order;
    for (std::size_t i = 0; i < models_.size(); ++i) {
      if (i < weights_.size()) order.push_back(&weights_[i]);
      order.push_back(&models_[i]);
    }
    if (!interim_.empty()) leftovers.push_back(interim_);
    OutputFile::commit_in_order(order, [&] {
      std::error_code ignored;
      for (const fs::path& file : leftovers) fs::remove(file, ignored);
    });
  }

 private:
  std::deque<OutputFile> weights_;
  std::deque<OutputFile> models_;
  fs::path interim_;
};

Strings warnings_on(const Weights& weights) {
  Strings warnings;
  for (const std::string& location : weights.absent_files())
    warnings.push_back(text("the result lacks the weights in '{}', and refers to that file", location));
  return warnings;
}

}  // namespace

Saved write_model(const Placement& origin, const fs::path& path, const SaveOptions& options,
                  const Encoder& encode) {
  using enum Placement::Rule;
  const Paths inputs = origin.source ? origin.source->weight_files : Paths{};
  Placement placement = origin;
  // This also refuses a path that cannot be written, before any work is done.
  if (OutputFile file{path, inputs}; file.is_stream()) {
    check_weight_options(origin, options, false);
    const PlacedModel model = encode_to_fit(placement, encode);
    write_message(model.message, file);
    file.commit();
    return {.warnings = warnings_on(model.weights)};
  }
  check_weight_options(origin, options, true);
  placement.folder = fs::weakly_canonical(fs::absolute(path).parent_path());
  const fs::path named = options.external_data.empty()
                             ? fs::path{}
                             : chosen_weights_file(options.external_data, placement.folder);
  placement.file = named.empty() ? numbered_name(path, 1) : named;
  placement.shares = options.share_weights;
  placement.rule = options.inline_data                     ? inside
                   : !named.empty()                        ? outside
                   : std::ranges::any_of(inputs, is_taken) ? as_before_with_computed
                                                           : as_before;
  const PlacedModel model = encode_to_fit(placement, encode);

  std::optional<Destination> destination;
  const auto decide = [&] {
    destination.emplace(path, placement, named, model.weights).check(options.share_weights);
    return destination->choose_target();
  };
  // A lone file needs no decision before it is written.
  WeightsTarget target = model.weights.needs_file() ? decide() : WeightsTarget{};
  std::optional<Drafts> drafts{std::in_place, path, model, placement, target, encode};

  Saved saved{.warnings = warnings_on(model.weights)};
  Paths folders{placement.folder, proto::folder_of(placement.folder / target.file)};
  if (target.file.empty()) folders.pop_back();
  for (const auto& [location, file] : model.weights.shared_files()) {
    saved.shared_files.push_back(path.parent_path() / location);
    folders.push_back(proto::folder_of(saved.shared_files.back()));
  }
  const proto::FolderLock lock{folders};
  if (WeightsTarget now = decide(); now != target) {
    target = std::move(now);
    drafts.emplace(path, model, placement, target, encode);
  }
  drafts->commit(destination->leftovers(target));
  if (!target.file.empty()) saved.weights_file = path.parent_path() / target.file;
  return saved;
}

proto::Encoding encode_whole(const Placement& origin, const SaveOptions& options, const Encoder& encode) {
  check_weight_options(origin, options, false);
  Placement placement = origin;
  return encode_to_fit(placement, encode).message;
}

}  // namespace strata::writer
