# The language level and warnings of every target in the project.
function(strata_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(MSVC)
    # It fuses no multiply-add unless it is asked to.
    target_compile_options(${target} PRIVATE /W3 /utf-8 /bigobj /permissive- $<$<BOOL:${STRATA_WERROR}>:/WX>)
    target_compile_options(${target} PUBLIC $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS NOMINMAX)
    return()
  endif()
  # Fused multiply-add would change the float results that sizes and weights are computed from.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                         -ffp-contract=off $<$<BOOL:${STRATA_WERROR}>:-Werror> $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
  # Clang calls the __COUNTER__ in Catch2's macros an extension.
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:-Wno-unknown-warning-option;-Wno-c2y-extensions>")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # These misfire on the standard library's strings and variants.
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized -Wno-restrict)
  endif()
  if(LINUX)
    # protobuf lists some eighty Abseil libraries; the loader would search each for every symbol.
    target_link_options(${target} PRIVATE LINKER:--as-needed)
  endif()
endfunction()

# The text as the elements of a C++ array of char. Compilers limit the length of a string literal.
function(strata_as_characters result text)
  string(HEX "${text}" digits)
  string(REGEX REPLACE ".." "'\\\\x\\0'," characters "${digits}")
  set(${result} "${characters}" PARENT_SCOPE)
endfunction()

# Compiles the files of a folder as one batch, so that an edit rebuilds no other folder. A small folder joins its parent.
function(strata_batch_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    file(GLOB neighbours ${folder}/*.cpp)
    list(LENGTH neighbours count)
    if(count LESS 10 AND NOT folder STREQUAL ${CMAKE_CURRENT_SOURCE_DIR}/src)
      cmake_path(GET folder PARENT_PATH folder)
    endif()
    cmake_path(GET folder FILENAME batch)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
  endforeach()
endfunction()

# Makes the current folder the library strata_<name>. It sees only the folders that it links, which
# is how the build enforces the architecture. Only include/ is installed; internal/ is for sibling
# folders, which link $<BUILD_INTERFACE:strata_<name>_internal>.
function(strata_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  add_library(strata_${name} STATIC ${sources})
  strata_configure(strata_${name})
  strata_batch_by_folder(strata_${name} ${sources})
  set_target_properties(strata_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(strata_${name} PRIVATE "$<$<PLATFORM_ID:Linux>:-fno-semantic-interposition;-fno-plt;-ffunction-sections>")
  target_include_directories(strata_${name} PRIVATE src)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(strata_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    if(STRATA_INSTALL)
      install(DIRECTORY include/ TYPE INCLUDE)
    endif()
  endif()
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/internal)
    add_library(strata_${name}_internal INTERFACE)
    target_include_directories(strata_${name}_internal INTERFACE internal)
    target_include_directories(strata_${name} PRIVATE internal)
  endif()
  if(STRATA_INSTALL)
    install(TARGETS strata_${name} EXPORT strata-targets)
  endif()
endfunction()
