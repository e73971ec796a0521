# A project that uses Strata as any other would. .ci/check-install builds it outside the checkout.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(STRATA_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(strata GIT_REPOSITORY ${STRATA_GIT_URL} GIT_TAG ${STRATA_GIT_TAG})
  FetchContent_MakeAvailable(strata)
else()
  find_package(strata 1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE strata::strata)
