#pragma once

#include <array>
#include <random>

#include "strata/os/files.hpp"

namespace strata::os {

/// A file to talk to another program through. Unlike a pipe, it never makes one process wait for the other.
inline File scratch_file() {
  const Path path =
      std::filesystem::temp_directory_path() / ("strata-" + std::to_string(std::random_device{}()));
  if (auto fleeting = File::create_fleeting(path, File::Readers::owner)) return std::move(*fleeting);
  File file = File::create(path, File::Readers::owner);
  std::filesystem::remove(path);
  return file;
}

inline std::string contents_of(const File& file) {
  std::string contents;
  std::array<char, 1U << 16U> block{};
  while (const std::size_t count = file.read_at(contents.size(), std::as_writable_bytes(std::span{block})))
    contents.append(block.data(), count);
  return contents;
}

}  // namespace strata::os
