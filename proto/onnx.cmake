# Makes the library strata_onnx: onnx's messages and text parser, from the sources in onnx's wheel.
# They move to the namespace strata::onnx and the include folder strata/onnx/, so that neither the compiler
# nor the linker can confuse them with an onnx of the host's.

set(STRATA_ONNX_DIR "" CACHE PATH "A folder in which onnx's wheel is unpacked or installed. If empty, pip downloads it")
set(onnx_files common/common.h common/status.h common/status.cc defs/parser.h defs/parser.cc string_utils.h)
file(STRINGS onnx.txt onnx_requirement REGEX "^onnx==")
string(REPLACE "==" "-" onnx_release ${onnx_requirement})
set(licences_in_wheel ${onnx_release}.dist-info/licenses)

function(download_onnx folder)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  message(STATUS "Downloading ${onnx_release}")
  # Only sources are taken from it, so one platform's wheel serves all, and its hash can be pinned.
  execute_process(COMMAND ${Python3_EXECUTABLE} -m pip download --quiet --disable-pip-version-check --no-deps
                          --only-binary=:all: --python-version=3.12 --platform=manylinux_2_28_x86_64
                          --dest ${folder}.partial ${onnx_requirement} RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "pip could not download ${onnx_requirement}. Unpack its wheel, and set STRATA_ONNX_DIR to that folder.")
  endif()
  file(GLOB wheel ${folder}.partial/*.whl)
  file(SHA256 ${wheel} hash)
  if(NOT hash STREQUAL "da67a0d13099bcaf833890bc173e1a5b69687259188e8f56f7e497e2a2156c78")
    message(FATAL_ERROR "${wheel} has the SHA-256 ${hash}, which is not the pinned one.")
  endif()
  list(TRANSFORM onnx_files PREPEND onnx/)
  file(ARCHIVE_EXTRACT INPUT ${wheel} DESTINATION ${folder}.partial PATTERNS onnx/onnx-ml.proto ${onnx_files} ${licences_in_wheel})
  file(REMOVE_RECURSE ${wheel} ${folder})
  file(RENAME ${folder}.partial ${folder})
endfunction()

# Leaves an unchanged file alone, so that configuring again rebuilds nothing.
function(write_if_changed path contents)
  file(CONFIGURE OUTPUT ${path} CONTENT "@contents@" @ONLY)
endfunction()

set(onnx_wheel ${STRATA_ONNX_DIR})
if(NOT STRATA_ONNX_DIR)
  set(onnx_wheel ${CMAKE_CURRENT_BINARY_DIR}/${onnx_release})
  if(NOT EXISTS ${onnx_wheel}/${licences_in_wheel})
    download_onnx(${onnx_wheel})
  endif()
elseif(NOT EXISTS ${STRATA_ONNX_DIR}/${onnx_release}.dist-info)
  message(FATAL_ERROR "STRATA_ONNX_DIR must hold the files of the wheel ${onnx_release}, but ${STRATA_ONNX_DIR} has no ${onnx_release}.dist-info.")
endif()
set(onnx_licences ${onnx_wheel}/${licences_in_wheel} CACHE INTERNAL "For cmake/notices.cmake")

set(onnx_root ${CMAKE_CURRENT_BINARY_DIR}/onnx)
set(onnx_folder ${onnx_root}/strata/onnx)
foreach(file IN LISTS onnx_files)
  file(READ ${onnx_wheel}/onnx/${file} code)
  string(REPLACE "onnx/onnx_pb.h" "onnx/messages.pb.h" code "${code}")
  string(REPLACE "#include \"onnx/" "#include \"strata/onnx/" code "${code}")
  string(REPLACE "ONNX_NAMESPACE" "strata::onnx" code "${code}")
  string(REPLACE "ONNX_API " "" code "${code}")
  # Strata's own limit on nesting comes first, and has its own message.
  string(REPLACE "kMaxRecursionDepth = 100;" "kMaxRecursionDepth = 1000;" code "${code}")
  write_if_changed(${onnx_folder}/${file} "${code}")
endforeach()
file(READ ${onnx_wheel}/onnx/onnx-ml.proto code)
string(REPLACE "package onnx;" "package strata.onnx;" code "${code}")
write_if_changed(${onnx_folder}/messages.proto "${code}")
add_custom_command(OUTPUT ${onnx_folder}/messages.pb.cc ${onnx_folder}/messages.pb.h
                   COMMAND protobuf::protoc --proto_path=. --cpp_out=. strata/onnx/messages.proto
                   WORKING_DIRECTORY ${onnx_root} DEPENDS ${onnx_folder}/messages.proto protobuf::protoc)

add_library(strata_onnx STATIC ${onnx_folder}/messages.pb.cc ${onnx_folder}/defs/parser.cc ${onnx_folder}/common/status.cc)
target_compile_features(strata_onnx PUBLIC cxx_std_20)
target_compile_options(strata_onnx PRIVATE $<IF:$<BOOL:${MSVC}>,/w,-w>)
target_include_directories(strata_onnx SYSTEM PUBLIC $<BUILD_INTERFACE:${onnx_root}>)
target_link_libraries(strata_onnx PUBLIC $<BUILD_INTERFACE:${STRATA_PROTOBUF}>)
set_target_properties(strata_onnx PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# Under a sanitizer Abseil's hash tables would change their layout, but protobuf is built without one.
target_compile_definitions(strata_onnx PUBLIC $<BUILD_INTERFACE:NDEBUG_SANITIZER>)
if(STRATA_INSTALL)
  install(TARGETS strata_onnx EXPORT strata-targets)
endif()
