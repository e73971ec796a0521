# Gets from conda-forge what the machine lacks, for `pip install` and `./dev run`. It may choose the compiler,
# so it comes before project(). Afterwards STRATA_CONDA_PARTS lists what it got.
# Without conda, and on other systems than Linux, it turns STRATA_FETCH on instead.
set(STRATA_CONDA_DIR ${CMAKE_BINARY_DIR}/environment CACHE PATH "Where the packages from conda-forge go")

find_program(conda NAMES micromamba mamba conda NO_CACHE)
if(NOT CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux" OR NOT conda)
  option(STRATA_FETCH "Download and build the libraries that are not found" ON)
  return()
endif()

function(find_lacking_parts result)
  set(probe ${CMAKE_BINARY_DIR}/probe)
  file(REMOVE_RECURSE ${probe})
  foreach(name IN ITEMS CMAKE_CXX_COMPILER CMAKE_MAKE_PROGRAM CMAKE_PREFIX_PATH CMAKE_TOOLCHAIN_FILE)
    if(DEFINED ${name})
      string(APPEND settings "set(${name} [[${${name}}]] CACHE STRING \"\")\n")
    endif()
  endforeach()
  file(WRITE ${probe}/settings.cmake "${settings}")
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/probe -B ${probe} -G ${CMAKE_GENERATOR}
                          -C ${probe}/settings.cmake OUTPUT_QUIET ERROR_QUIET)
  set(parts "")
  # conda-forge's compiler does not see the system's libraries, and the probe has not looked for them either.
  foreach(part IN ITEMS compiler libraries)
    if(NOT EXISTS ${probe}/has-${part})
      list(APPEND parts ${part})
    endif()
  endforeach()
  # Debian's Python comes without its headers.
  if(SKBUILD AND NOT EXISTS ${Python_INCLUDE_DIR}/Python.h)
    execute_process(COMMAND ${Python_EXECUTABLE} -c "import sysconfig; print(sysconfig.get_python_version(), end='')"
                    OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
    list(APPEND parts python=${version})
  endif()
  set(${result} "${parts}" PARENT_SCOPE)
endfunction()

if(NOT DEFINED STRATA_CONDA_PARTS)
  find_lacking_parts(lacking)
  set(STRATA_CONDA_PARTS "${lacking}" CACHE STRING "The lists in environment/ that are taken from conda-forge")
endif()
if(NOT STRATA_CONDA_PARTS)
  return()
endif()

execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../environment/make ${STRATA_CONDA_DIR} ${STRATA_CONDA_PARTS}
                RESULT_VARIABLE failure)
if(failure)
  unset(STRATA_CONDA_PARTS CACHE)
  file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../environment/debian.txt debian_packages REGEX "^[a-z]")
  message(FATAL_ERROR "This machine lacks what Strata is built with, and conda-forge could not supply it. "
                      "On Debian 12, Ubuntu 24.04 or later, run this and try again:\n  apt install ${debian_packages}\n")
endif()

if("compiler" IN_LIST STRATA_CONDA_PARTS)
  set(CMAKE_CXX_COMPILER ${STRATA_CONDA_DIR}/bin/g++ CACHE FILEPATH "" FORCE)
endif()
if("libraries" IN_LIST STRATA_CONDA_PARTS)
  list(PREPEND CMAKE_PREFIX_PATH ${STRATA_CONDA_DIR})
endif()
if(STRATA_CONDA_PARTS MATCHES "python=([0-9.]+)")
  set(Python_INCLUDE_DIR ${STRATA_CONDA_DIR}/include/python${CMAKE_MATCH_1} CACHE PATH "" FORCE)
endif()
