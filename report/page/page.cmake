# Makes ${page_source}, a C++ file that holds the page: page.html with its style, its scripts and dagre.

set(STRATA_DAGRE "" CACHE FILEPATH "dagre.js 0.6, which lays out the HTML page. If empty, pip downloads it")
set(dagre_wheel XStatic-Dagre==0.6.4.1)
set(dagre_in_wheel xstatic/pkg/dagre/data/dagre.js)

# Each module comes after those that it imports from.
set(page_modules elements formulas model links labels layout colours scene camera search sizes panel viewer keys main)

function(download_dagre folder)
  find_package(Python3 COMPONENTS Interpreter)
  message(STATUS "Downloading ${dagre_wheel}")
  execute_process(COMMAND ${Python3_EXECUTABLE} -m pip download --quiet --disable-pip-version-check --no-deps --retries=1
                          --only-binary=:all: --dest ${folder} ${dagre_wheel} RESULT_VARIABLE failure)
  file(GLOB wheel ${folder}/*.whl)
  if(failure OR NOT wheel)
    message(FATAL_ERROR "pip could not download ${dagre_wheel}. Unpack that wheel, and set STRATA_DAGRE to its dagre.js.")
  endif()
  file(SHA256 ${wheel} hash)
  if(NOT hash STREQUAL "36a3cb9f208d46edba9afc2e97dc7e41cf136d48a42f0932a7ebc68f87e4522d")
    message(FATAL_ERROR "${wheel} has the SHA-256 ${hash}, which is not the pinned one.")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${wheel} DESTINATION ${folder} PATTERNS ${dagre_in_wheel})
endfunction()

function(read_page_file name variable)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${name} contents)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/${name})
  set(${variable} "${contents}" PARENT_SCOPE)
endfunction()

set(dagre_file ${STRATA_DAGRE})
if(NOT STRATA_DAGRE)
  set(dagre_file ${CMAKE_CURRENT_BINARY_DIR}/dagre/${dagre_in_wheel})
  if(NOT EXISTS ${dagre_file})
    download_dagre(${CMAKE_CURRENT_BINARY_DIR}/dagre)
  endif()
endif()
set(dagre_file ${dagre_file} CACHE INTERNAL "For cmake/notices.cmake")

# The file that is not minified has the licences, which each page must carry.
file(READ ${dagre_file} dagre)
read_page_file(page.css style)
set(script "")
foreach(module IN LISTS page_modules)
  # One file cannot import, so the modules are joined, and their names must not collide.
  read_page_file(${module}.js code)
  string(REGEX REPLACE "import [^;]* from \"[^\"]*\";\n" "" code "${code}")
  string(REPLACE "\nexport " "\n" code "\n${code}")
  string(APPEND script "${code}")
endforeach()
read_page_file(page.html page)
string(REPLACE "<link rel=\"stylesheet\" href=\"page.css\">" "<style>\n${style}</style>" page "${page}")
string(REPLACE "<script src=\"dagre.js\">" "<script>\n${dagre}" page "${page}")
string(REPLACE "<script type=\"module\" src=\"main.js\">" "<script type=\"module\">${script}" page "${page}")

strata_as_characters(page "${page}")
set(page_source ${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp)
file(CONFIGURE OUTPUT ${page_source} @ONLY CONTENT [[
#include "page/template.hpp"

std::string_view strata::report::page_template() {
  static constexpr char page[]{@page@};
  return {page, sizeof page};
}
]])
set_source_files_properties(${page_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
