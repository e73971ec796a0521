#include "draft.hpp"

#include <algorithm>
#include <random>

#include "strata/graph/text.hpp"
#include "strata/proto/input_file.hpp"

namespace strata::proto {
namespace {

constexpr std::string_view hidden_start = ".strata-";
constexpr std::string_view draft_ending = ".partial";

}  // namespace

std::filesystem::path hidden_name_in(const std::filesystem::path& folder, std::string_view ending) {
  std::random_device random;
  return folder / text("{}{}{}{}", hidden_start, random(), random(), ending);
}

bool is_hidden_name(const std::filesystem::path& path, std::string_view ending) {
  const std::string name = path.filename().string();
  return name.starts_with(hidden_start) &&
         std::string_view{name}.substr(
             std::min(name.size(), name.find_first_not_of("0123456789", hidden_start.size()))) == ending;
}

bool is_draft_name(const std::filesystem::path& path) { return is_hidden_name(path, draft_ending); }

Draft::Draft(const std::filesystem::path& folder, os::File::Readers readers)
    : name_(hidden_name_in(folder, draft_ending)), file_(os::File::create_fleeting(name_, readers)) {
  if (!file_) {
    hold_.emplace();
    file_ = os::File::create(name_, readers);
  }
  file_->claim();
}

Draft::~Draft() {
  if (std::error_code ignored; hold_ && !name_.empty()) std::filesystem::remove(name_, ignored);
}

void Draft::heed_signals() const {
  if (hold_ && os::SignalHold::is_waiting())
    throw std::system_error(std::make_error_code(std::errc::interrupted));
}

void Draft::name() {
  heed_signals();
  if (hold_) return;
  hold_.emplace();
  file_->make_lasting(name_);
}

void Draft::replace(const std::filesystem::path& target) {
  try {
    os::replace(name_, target);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::permission_denied) throw;
    InputFile::close_all();  // The target may be the model that was read.
    os::replace(name_, target);
  }
  name_.clear();
}

}  // namespace strata::proto
