#include "strata/proto/output_file.hpp"

#include <unistd.h>

#include <array>
#include <fstream>
#include <set>
#include <sstream>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace strata::proto {
namespace {

namespace fs = std::filesystem;

struct OutputFolder {
  fs::path path = fs::temp_directory_path() / ("strata-output-" + std::to_string(getpid()));

  OutputFolder() { fs::create_directory(path); }
  OutputFolder(const OutputFolder&) = delete;
  ~OutputFolder() { fs::remove_all(path); }

  void put(const std::string& name, const std::string& contents) const {
    std::ofstream{path / name} << contents;
  }

  /// Every file, as `name=contents`.
  [[nodiscard]] std::set<std::string> listing() const {
    std::set<std::string> all;
    for (const fs::path& file : fs::directory_iterator{path}) {
      if (fs::is_regular_file(file))
        all.insert(file.filename().string() + "=" +
                   (std::ostringstream{} << std::ifstream{file}.rdbuf()).str());
    }
    return all;
  }
};

using Listing = std::set<std::string>;

TEST_CASE("Small and large pieces arrive in their order", "[output]") {
  const OutputFolder folder;
  std::string whole;
  OutputFile file{folder.path / "a"};
  for (const std::size_t size : {3U, 65535U, 0U, 2U, 65536U, 1U, 300000U, 7U}) {
    const std::string piece(size, static_cast<char>('a' + size % 26));
    file.write(piece);
    whole += piece;
  }
  CHECK(file.size() == whole.size());
  file.commit();
  CHECK((folder.listing() == Listing{"a=" + whole}));
}

TEST_CASE("A file that is not committed changes nothing", "[output]") {
  const OutputFolder folder;
  folder.put("a", "old");
  {
    OutputFile file{folder.path / "a"};
    file.write("new");
    file.finish();
  }
  CHECK(folder.listing() == Listing{"a=old"});
}

TEST_CASE("New weights go again if their model cannot take its place", "[output]") {
  const bool fails = GENERATE(false, true);
  CAPTURE(fails);
  const OutputFolder folder;
  {
    OutputFile weights{folder.path / "weights"};
    OutputFile model{folder.path / "model"};
    weights.write("new");
    model.write("new");
    const std::array files{&weights, &model};
    if (fails) {
      fs::create_directory(folder.path / "model");
      CHECK_THROWS_AS(OutputFile::commit_in_order(files), FileError);
    } else {
      OutputFile::commit_in_order(files);
    }
  }
  CHECK(folder.listing() == (fails ? Listing{} : Listing{"model=new", "weights=new"}));
}

TEST_CASE("A file to keep is known under any of its names, and while it is absent", "[output]") {
  const OutputFolder folder;
  folder.put("weights", "old");
  fs::create_symlink("weights", folder.path / "soft");
  fs::create_hard_link(folder.path / "weights", folder.path / "hard");
  const std::vector keep{folder.path / "weights", folder.path / "absent"};
  const std::string name = GENERATE("weights", "./weights", "soft", "hard", "absent", "./absent");
  CHECK_THROWS_AS(OutputFile(folder.path / name, keep), FileError);
}

TEST_CASE("A link is replaced, and what it led to stays", "[output]") {
  const OutputFolder folder;
  folder.put("blob", "old");
  fs::create_symlink("blob", folder.path / "link");
  OutputFile file{folder.path / "link"};
  file.write("new");
  file.commit();
  CHECK(folder.listing() == Listing{"blob=old", "link=new"});
}

}  // namespace
}  // namespace strata::proto
