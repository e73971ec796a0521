add_executable(strata_signatures generator/main.cpp generator/runtime_operators.cpp)
strata_configure(strata_signatures)
target_compile_options(strata_signatures PRIVATE -O0)
set_target_properties(strata_signatures PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(strata_signatures PRIVATE strata_graph strata_graph_internal ONNX::onnx protobuf::libprotobuf)
add_custom_command(OUTPUT signature_table.cpp COMMAND strata_signatures signature_table.cpp DEPENDS strata_signatures)

strata_library(proto)
target_sources(strata_proto PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/signature_table.cpp)
target_link_libraries(strata_proto PUBLIC strata_graph ONNX::onnx protobuf::libprotobuf
                      PRIVATE $<BUILD_INTERFACE:strata_graph_internal>)
# Under a sanitizer Abseil's hash tables would change their layout, but its library is built without one.
target_compile_definitions(strata_proto PUBLIC NDEBUG_SANITIZER)
# libonnx's parser has an enumerator MAP_TYPE, which <sys/mman.h> defines as a macro.
set_source_files_properties(src/mapped_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
