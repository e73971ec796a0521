# Finds the host's protobuf, unless the host has its targets already. The installed package uses this too.
if(NOT TARGET protobuf::libprotobuf AND NOT TARGET protobuf::libprotobuf-lite)
  if(NOT "libraries" IN_LIST STRATA_CONDA_PARTS)
    find_package(Protobuf CONFIG QUIET)
  endif()
  # Debian's protobuf and conda-forge's older ones come without a package file.
  if(NOT Protobuf_FOUND)
    find_package(Protobuf MODULE QUIET)
  endif()
endif()

# Strata needs only the lite library. But the full one holds a copy of it, and a program should not have two.
if(NOT STRATA_PROTOBUF)
  set(STRATA_PROTOBUF protobuf::libprotobuf)
  if(NOT TARGET protobuf::libprotobuf)
    set(STRATA_PROTOBUF protobuf::libprotobuf-lite)
  endif()
endif()

# Such as 3021012, or empty. The versions that CMake reports are numbered in two ways.
function(strata_protobuf_version result)
  set(${result} "" PARENT_SCOPE)
  get_target_property(folders ${STRATA_PROTOBUF} INTERFACE_INCLUDE_DIRECTORIES)
  foreach(folder IN LISTS folders)
    if(EXISTS ${folder}/google/protobuf/stubs/common.h)
      file(STRINGS ${folder}/google/protobuf/stubs/common.h line REGEX "^#define GOOGLE_PROTOBUF_VERSION [0-9]")
      string(REGEX MATCH "[0-9]+" version "${line}")
      set(${result} ${version} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()
