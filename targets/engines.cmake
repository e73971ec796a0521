# Makes ${engines_source}, a C++ file that holds each description in engines/. `opencv-4.14.json` is opencv:4.14.

file(GLOB files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/engines/*.json)
list(SORT files COMPARE NATURAL)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(arrays "")
set(rows "")
foreach(file IN LISTS files)
  cmake_path(GET file STEM LAST_ONLY name)
  string(REGEX REPLACE "-([0-9])" ":\\1" name ${name})
  file(READ ${file} json)
  strata_as_characters(json "${json}")
  string(MAKE_C_IDENTIFIER ${name} array)
  string(APPEND arrays "  static constexpr char ${array}[]{${json}};\n")
  string(APPEND rows "      {\"${name}\", {${array}, sizeof ${array}}},\n")
endforeach()

set(engines_source ${CMAKE_CURRENT_BINARY_DIR}/shipped.cpp)
file(CONFIGURE OUTPUT ${engines_source} @ONLY CONTENT [[
#include "shipped.hpp"

std::span<const strata::description::Shipped> strata::description::shipped() {
@arrays@  static const Shipped all[]{
@rows@  };
  return all;
}
]])
set_source_files_properties(${engines_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
