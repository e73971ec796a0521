# Finds the host's protobuf, unless the host has made its targets already. The installed package uses this too.
if(NOT TARGET protobuf::libprotobuf-lite AND NOT TARGET protobuf::libprotobuf)
  find_package(Protobuf CONFIG QUIET)
  if(NOT Protobuf_FOUND)
    # Debian's protobuf comes without a package file.
    find_package(Protobuf 3.21 MODULE)
  endif()
endif()
