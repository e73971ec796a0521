# A project that uses Strata as any other would. .ci/check-install builds it outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(STRATA_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(strata GIT_REPOSITORY ${STRATA_GIT_URL} GIT_TAG ${STRATA_GIT_TAG})
  FetchContent_MakeAvailable(strata)
elseif(NOT TARGET strata::strata)
  find_package(strata 1 REQUIRED)
endif()

# As is usual in compilers.
add_compile_options(-fno-rtti)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE strata::strata)

# The rest is a program with a protobuf and an onnx of its own.
if(NOT TARGET protobuf::libprotobuf)
  find_package(Protobuf REQUIRED)
endif()
find_library(host_onnx onnx REQUIRED)
find_library(host_onnx_proto onnx_proto REQUIRED)
add_executable(host host.cpp)
target_compile_definitions(host PRIVATE ONNX_ML=1 ONNX_NAMESPACE=onnx)
target_link_libraries(host PRIVATE strata::strata ${host_onnx} ${host_onnx_proto} protobuf::libprotobuf)
