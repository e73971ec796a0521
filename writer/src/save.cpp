#include "strata/writer/save.hpp"

#include <algorithm>

#include "model_writer.hpp"
#include "strata/proto/output_file.hpp"

namespace strata {

namespace fs = std::filesystem;

namespace {

using writer::Placement;

bool is_among_files(const fs::path& path, std::span<const fs::path> files) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  return std::ranges::any_of(files,
                             [&](const fs::path& file) { return fs::weakly_canonical(file, error) == real; });
}

/// Another model in the folder that would lose its weights if this file were replaced; empty if there is
/// none.
fs::path other_reader(const fs::path& file, const fs::path& model, const fs::path& folder) {
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return {};
  for (const fs::path& other : fs::directory_iterator{folder, error}) {
    if (other.extension() != ".onnx" || !fs::is_regular_file(other, error) ||
        fs::equivalent(other, model, error))
      continue;
    try {
      const std::shared_ptr source = detail::Assembler::origin(parse_file(other)).source;
      if (source && is_among_files(file, source->weight_files)) return other;
    } catch (const FileError&) {
      continue;  // A file that cannot be read tells nothing.
    }
  }
  return {};
}

/// The file that the user chose, relative to the model's folder.
fs::path chosen_weights_file(const fs::path& chosen, const fs::path& folder) {
  // A path that leads into the folder from here is meant so; any other starts there.
  for (const fs::path& whole : {fs::absolute(chosen), folder / chosen}) {
    const fs::path real = fs::weakly_canonical(whole.parent_path()) / whole.filename();
    fs::path relative = writer::path_within(real, folder);
    if (whole.has_filename() && chosen.has_parent_path() && !relative.empty()) return relative;
  }
  if (!chosen.has_parent_path() && chosen != "." && chosen != "..") return chosen;
  throw OptionError(printable(
      text("the weights file {} must lie in the folder of the model, {}", chosen.string(), folder.string())));
}

/// `OUT.data`, unless the graph or another model reads that.
fs::path free_weights_file(const fs::path& model, const fs::path& folder, std::span<const fs::path> inputs) {
  fs::path file = model.filename().string() + ".data";
  for (int number = 2;
       is_among_files(folder / file, inputs) || !other_reader(folder / file, model, folder).empty(); ++number)
    file = text("{}.{}.data", model.filename().string(), number);
  return file;
}

void check_weight_options(const SaveOptions& options, bool has_folder) {
  if (options.external_data.empty()) return;
  if (options.inline_data) throw OptionError("the weights cannot go both inside the model and to a file");
  if (options.external_data.extension() == ".onnx")
    throw OptionError(
        printable(text("{} is a name for a model, not for its weights", options.external_data.string())));
  if (!has_folder) throw OptionError("a model that is not saved in a folder can have no file of weights");
}

void check_size(const proto::Encoding& model) {
  if (model.size() > proto::largest_message) {
    throw Fault(Code::limit,
                "the model would have {} bytes, but protobuf's limit is 2 GiB; save it with external data",
                model.size());
  }
}

}  // namespace

Saved save(Graph graph, const fs::path& path, const SaveOptions& options) {
  const std::shared_ptr source = detail::Assembler::origin(graph).source;
  std::vector<fs::path> inputs = source ? source->weight_files : std::vector<fs::path>{};
  const bool has_weights_file =
      std::ranges::any_of(inputs, [](const fs::path& file) { return fs::exists(file); });
  proto::OutputFile model_file{path, inputs};
  check_weight_options(options, !model_file.is_stream());
  if (source && !source->path.empty()) inputs.push_back(source->path);

  Placement placement;
  if (!model_file.is_stream() && !options.inline_data) {
    using enum Placement::Rule;
    placement.folder = fs::weakly_canonical(fs::absolute(path).parent_path());
    inputs.push_back(placement.folder / path.filename());
    placement.rule = !options.external_data.empty() ? outside
                     : has_weights_file             ? as_before_with_computed
                                                    : as_before;
    placement.file = placement.rule == outside ? chosen_weights_file(options.external_data, placement.folder)
                                               : free_weights_file(path, placement.folder, inputs);
  }
  writer::ModelWriter writer{std::move(graph), options};
  writer::EncodedModel model = writer.encode(placement);
  if (model.message.size() > proto::largest_message && placement.rule != Placement::Rule::inside) {
    placement.rule = Placement::Rule::outside;
    model = writer.encode(placement);
  }
  check_size(model.message);

  Saved saved{.assumptions = writer.assumptions(), .operators = std::move(model.operators)};
  for (const fs::path& file : model.weights.shared_files())
    saved.shared_files.push_back(path.parent_path() / file);
  model.message.write([&](proto::ByteSpan block) { model_file.write(block); });
  if (!model.weights.needs_file()) {
    model_file.commit();
    return saved;
  }
  saved.weights_file = path.parent_path() / placement.file;
  proto::OutputFile weights_file{saved.weights_file, inputs};
  if (const fs::path other = other_reader(saved.weights_file, path, placement.folder); !other.empty()) {
    throw OptionError(printable(text("{} holds the weights of {}; choose another name",
                                     saved.weights_file.string(), other.filename().string())));
  }
  model.weights.write_file([&](proto::ByteSpan block) { weights_file.write(block); });
  proto::OutputFile::commit_together({&weights_file, &model_file});
  return saved;
}

std::string to_bytes(Graph graph, const SaveOptions& options) {
  check_weight_options(options, false);
  const writer::EncodedModel model = writer::ModelWriter{std::move(graph), options}.encode({});
  check_size(model.message);
  std::string bytes;
  bytes.reserve(model.message.size());
  model.message.write([&](proto::ByteSpan block) { bytes += proto::as_text(block); });
  return bytes;
}

}  // namespace strata
