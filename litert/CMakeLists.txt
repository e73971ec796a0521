# It links no internal/ folder: all that it uses is the installed API.
strata_library(litert)
target_link_libraries(strata_litert PUBLIC strata_writer)

# While configuring, so that the checks which only read the sources find the header too.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
execute_process(COMMAND ${STRATA_FLATC} --cpp --scoped-enums --gen-object-api --force-empty-vectors -o ${generated}/new
                        ${CMAKE_CURRENT_SOURCE_DIR}/schema.fbs COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE ${generated}/new/schema_generated.h ${generated}/schema_generated.h ONLY_IF_DIFFERENT)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS schema.fbs)

# Headers are all that a writer needs of FlatBuffers. They get a namespace of their own, as a program that also
# links LiteRT has another version of them.
target_include_directories(strata_litert SYSTEM PRIVATE ${generated}
                           $<TARGET_PROPERTY:flatbuffers::flatbuffers,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(strata_litert PRIVATE flatbuffers=strata_flatbuffers)
