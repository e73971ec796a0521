# Tells conda.cmake what this machine has, by the files that it leaves before it fails.
cmake_minimum_required(VERSION 3.25)
project(probe LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12 OR
   CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19)
  message(FATAL_ERROR "The compiler is too old.")
endif()
file(TOUCH ${PROJECT_BINARY_DIR}/has-compiler)

set(STRATA_BUILD_CLI ON)
include(../dependencies.cmake)
file(TOUCH ${PROJECT_BINARY_DIR}/has-libraries)
