find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
cmake_path(GET nanobind_ROOT PARENT_PATH package)
set(nanobind_package ${package} CACHE INTERNAL "For cmake/notices.cmake")

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
# onnx uses nanobind too; without a domain, the two would share their exception translators.
nanobind_add_module(strata_python STABLE_ABI NB_DOMAIN strata NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
strata_configure(strata_python)
target_compile_options(strata_python PRIVATE $<IF:$<BOOL:${MSVC}>,/GR,-frtti>)  # nanobind finds types by it.
target_link_libraries(strata_python PRIVATE strata::strata strata_proto_internal strata_report_internal strata_writer_internal)
if(LINUX)
  # PyPI's onnxruntime loads the system's libstdc++, which may be older than the compiler's.
  target_link_options(strata_python PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
endif()
set_target_properties(strata_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY strata)

if(SKBUILD)
  include(wheel.cmake)
else()
  # Completes the package in the build folder, so that it can be tested without a wheel.
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} strata/*.py*)
  foreach(module IN LISTS modules ITEMS strata/py.typed)
    configure_file(${module} ${module} COPYONLY)
  endforeach()
  add_test(NAME python COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider ${PROJECT_SOURCE_DIR}/tests/python)
  set_tests_properties(python PROPERTIES ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME probe COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider ${PROJECT_SOURCE_DIR}/tests/targets)
  set_tests_properties(probe PROPERTIES ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}:${PROJECT_SOURCE_DIR}/targets/probe)
  if(STRATA_BUILD_CLI)
    add_test(NAME litert COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider ${PROJECT_SOURCE_DIR}/tests/litert)
    set_tests_properties(litert PROPERTIES ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};STRATA=$<TARGET_FILE:strata_cli>")
  endif()
endif()
