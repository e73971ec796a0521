# What `find_package(strata)` finds. Each library adds itself to the export, in targets.cmake.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/strata)
configure_file(cmake/strata-config.cmake.in strata-config.cmake @ONLY)
write_basic_package_version_file(strata-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS strata EXPORT strata-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT strata-targets NAMESPACE strata:: DESTINATION ${package_folder})
install(FILES cmake/protobuf.cmake ${PROJECT_BINARY_DIR}/strata-config.cmake ${PROJECT_BINARY_DIR}/strata-config-version.cmake
        DESTINATION ${package_folder})
install(FILES LICENSE ${notices_file} TYPE DOC)

if(STRATA_BUILD_CLI)
  install(TARGETS strata_cli)
endif()
