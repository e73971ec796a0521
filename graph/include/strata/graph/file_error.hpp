#pragma once

#include <stdexcept>

namespace strata {

/// A file cannot be opened, read or written.
class FileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace strata
