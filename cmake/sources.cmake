# The libraries from their sources, for a machine that lacks them and for cross builds.
# FETCHCONTENT_SOURCE_DIR_<NAME> names a local copy in place of a download.
include(FetchContent)

set(protobuf_source 930c2c3b5ecc6c9c12615cf5ad93f1cd6e12d0aba862b572e076259970ac3a53
    https://github.com/protocolbuffers/protobuf/archive/v3.21.12.tar.gz
    http://deb.debian.org/debian/pool/main/p/protobuf/protobuf_3.21.12.orig.tar.gz)
set(spdlog_source d8862955c6d74e5846b3f580b1605d2428b11d97a410d86e2fb13e857cd3a744
    https://github.com/gabime/spdlog/archive/v1.17.0.tar.gz)
set(nlohmann_json_source 4b92eb0c06d10683f7447ce9406cb97cd4b453be18d7279320f7b2f025c10187
    https://github.com/nlohmann/json/archive/v3.12.0.tar.gz)
set(CLI11_source c6ea6b2e5608b3ea8617999bd5f47420c71b2ebdb8dc4767c1034d1da5785711
    https://github.com/CLIUtils/CLI11/archive/v2.6.2.tar.gz)
set(FlatBuffers_source f81c3162b1046fe8b84b9a0dbdd383e24fdbcf88583b9cb6028f90d04d90696a
    https://github.com/google/flatbuffers/archive/v25.12.19.tar.gz)

# Sets <package>_DIR to the unpacked sources. Their own CMake project is not added.
function(strata_fetch package)
  list(POP_FRONT ${package}_source hash)
  FetchContent_Declare(${package} URL ${${package}_source} URL_HASH SHA256=${hash} SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${package})
  FetchContent_GetProperties(${package} SOURCE_DIR folder)
  set(${package}_DIR ${folder} PARENT_SCOPE)
endfunction()

# Builds a code generator for the machine that builds, unless the variable names one.
# strata_build_generator(VARIABLE PROGRAM SOURCES CMAKE_OPTION...)
function(strata_build_generator variable program sources)
  if(${variable})
    return()
  endif()
  set(folder ${PROJECT_BINARY_DIR}/generators/${program})
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  message(STATUS "Building ${program}")
  # It runs once, so optimizing it would cost more than it gains.
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${sources} -B ${folder} -G ${CMAKE_GENERATOR} -DCMAKE_BUILD_TYPE=Release
                          -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG ${ARGN}
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${folder} --config Release --target ${program} --parallel ${cores}
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  find_program(${variable} ${program} PATHS ${folder} ${folder}/Release NO_DEFAULT_PATH REQUIRED)
endfunction()

function(strata_add_protobuf sources)
  set(options protobuf_BUILD_TESTS protobuf_INSTALL protobuf_WITH_ZLIB protobuf_BUILD_SHARED_LIBS)
  list(TRANSFORM options REPLACE ".+" "-D\\0=OFF" OUTPUT_VARIABLE arguments)
  strata_build_generator(STRATA_PROTOC protoc ${sources} ${arguments})
  add_executable(protobuf::protoc IMPORTED GLOBAL)
  set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION ${STRATA_PROTOC})

  foreach(option IN LISTS options ITEMS protobuf_BUILD_PROTOC_BINARIES protobuf_MSVC_STATIC_RUNTIME CMAKE_UNITY_BUILD)
    set(${option} OFF)
  endforeach()
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_DEFAULT_CMP0091 NEW)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.10)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_subdirectory(${sources} ${PROJECT_BINARY_DIR}/protobuf EXCLUDE_FROM_ALL SYSTEM)
endfunction()
