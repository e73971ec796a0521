find_package(Catch2 3 CONFIG REQUIRED)
include(Catch)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(strata_tests ${sources})
strata_configure(strata_tests)
# Tests spend their time in the library; optimizing them only slows the build.
target_compile_options(strata_tests PRIVATE -O0)
# Each file has helpers of its own, so files are built apart, on one precompiled header.
set_target_properties(strata_tests PROPERTIES UNITY_BUILD OFF)
target_precompile_headers(strata_tests PRIVATE <catch2/catch_test_macros.hpp> <catch2/generators/catch_generators.hpp>
                          <catch2/matchers/catch_matchers_string.hpp> <strata/parser/parser.hpp>)
target_include_directories(strata_tests PRIVATE . ../graph/internal)
set_source_files_properties(passes/blocks_test.cpp passes/quantize_test.cpp
                            PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/kernels/internal)
target_link_libraries(strata_tests PRIVATE strata::strata strata_bindings strata_bindings_internal strata_proto strata_proto_internal
                      strata_layers_internal strata_report_internal Catch2::Catch2WithMain)
# Tests run in the project's root, where they find models/.
catch_discover_tests(strata_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_executable(strata_rebuild runtime/rebuild.cpp)
strata_configure(strata_rebuild)
target_link_libraries(strata_rebuild PRIVATE strata::strata)

add_subdirectory(fuzz)
# .ci/check-install builds this; here it only gets its options, for clang-tidy.
add_subdirectory(consumer EXCLUDE_FROM_ALL)

# The command, the docs and the comparisons with ONNX Runtime are tested from Python.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/*_test.py docs/*_test.py runtime/*_test.py)
if(NOT STRATA_BUILD_PYTHON)
  list(REMOVE_ITEM scripts docs/guide_test.py)
endif()
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider tests/${script}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${script} PROPERTIES ENVIRONMENT "STRATA=$<TARGET_FILE:strata_cli>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()
