#include "strata/proto/output_stream.hpp"

#include <ostream>

#include "strata/proto/folder.hpp"
#include "strata/proto/output_file.hpp"

namespace strata::proto {
namespace {

class OutputFileBuffer final : public std::streambuf {
 public:
  explicit OutputFileBuffer(OutputFile& file) : file_(file) {}

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    file_.write({bytes, static_cast<std::size_t>(count)});
    return count;
  }
  int_type overflow(int_type letter) override {
    if (letter != traits_type::eof()) file_.write(std::string(1, traits_type::to_char_type(letter)));
    return traits_type::not_eof(letter);
  }

  OutputFile& file_;
};

}  // namespace

void write_through_stream(const std::filesystem::path& target, std::span<const std::filesystem::path> keep,
                          const std::function<void(std::ostream&)>& write) {
  OutputFile file{target, keep};
  OutputFileBuffer buffer{file};
  std::ostream out{&buffer};
  out.exceptions(std::ios::badbit);
  write(out);
  if (file.is_stream()) return file.commit();
  file.finish();
  const FolderLock lock{{folder_of(target)}};
  WeightReaders{}.check_replaceable(target);
  file.commit();
}

}  // namespace strata::proto
