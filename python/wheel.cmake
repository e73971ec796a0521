# What a wheel holds beside the Python files.
set(STRATA_WHEEL_COMMAND "" CACHE FILEPATH "A finished strata command for the wheel, in place of building one")

install(TARGETS strata_python LIBRARY DESTINATION strata)
# The command is the program itself, so it does not wait for an interpreter to start.
if(STRATA_WHEEL_COMMAND)
  install(PROGRAMS ${STRATA_WHEEL_COMMAND} DESTINATION ${SKBUILD_SCRIPTS_DIR})
  # It was built from other packages, whose notices lie beside it.
  cmake_path(REPLACE_FILENAME STRATA_WHEEL_COMMAND THIRD_PARTY_NOTICES.txt OUTPUT_VARIABLE command_notices)
  install(FILES ${command_notices} DESTINATION ${SKBUILD_METADATA_DIR}/licenses/command)
else()
  install(TARGETS strata_cli RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()

# An environment that the build made goes with the build, so the one library that is loaded from it is copied.
# bundle_protobuf(TARGET TARGET_FOLDER LIBRARY_FOLDER RPATH)
function(bundle_protobuf target target_folder library_folder rpath)
  file(REAL_PATH ${Protobuf_LITE_LIBRARY} library)
  string(REGEX MATCH "libprotobuf-lite[.]so[.][0-9]+" soname ${library})
  install(FILES ${library} DESTINATION ${library_folder} RENAME ${soname})
  if("compiler" IN_LIST STRATA_CONDA_PARTS)
    target_link_options(${target} PRIVATE -static-libstdc++)
  endif()
  # INSTALL_RPATH keeps an entry to write to, but would also keep the folder that conda-forge's compiler adds.
  set_target_properties(${target} PROPERTIES INSTALL_RPATH ${rpath})
  cmake_path(ABSOLUTE_PATH target_folder BASE_DIRECTORY ${SKBUILD_PLATLIB_DIR})
  install(CODE "file(RPATH_SET FILE [[${target_folder}/$<TARGET_FILE_NAME:${target}>]] NEW_RPATH [[${rpath}]])")
endfunction()

if("libraries" IN_LIST STRATA_CONDA_PARTS)
  bundle_protobuf(strata_python strata strata/lib $ORIGIN/lib)
  # The way from the scripts to the package differs between installers; the way to the data does not.
  if(NOT STRATA_WHEEL_COMMAND)
    bundle_protobuf(strata_cli ${SKBUILD_SCRIPTS_DIR} ${SKBUILD_DATA_DIR}/libexec/strata $ORIGIN/../libexec/strata)
  endif()
endif()
