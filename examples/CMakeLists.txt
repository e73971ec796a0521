# add_example(NAME SOURCE EXPECTED [ARGUMENTS...]): a program, and a test that it prints EXPECTED.
function(add_example name source expected)
  add_executable(${name} ${source})
  strata_configure(${name})
  target_link_libraries(${name} PRIVATE strata::strata)
  add_test(NAME examples/${name} COMMAND ${name} ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(examples/${name} PROPERTIES PASS_REGULAR_EXPRESSION ${expected})
endfunction()

add_library(cpu_backend STATIC cpu_backend/cpu_backend.cpp cpu_backend/grid.cpp cpu_backend/run.cpp)
strata_configure(cpu_backend)
target_include_directories(cpu_backend PUBLIC .)
target_link_libraries(cpu_backend PUBLIC strata::strata)
target_link_libraries(strata_tests PRIVATE cpu_backend)

add_example(walk_layers walk_layers.cpp "Convolution .* float.batch, " models/cnn.onnx)
add_test(NAME examples/walk_layers_without_model COMMAND walk_layers absent.onnx)
set_tests_properties(examples/walk_layers_without_model PROPERTIES PASS_REGULAR_EXPRESSION "^cannot read absent.onnx")
add_example(custom_operator custom_operator.cpp "'y' float.batch, 3 . length.")
add_example(build_by_hand build_by_hand.cpp "float.2, batch, .height . 1. // 2, 8, 3.")
add_example(save_part save_part.cpp "saved 'placed' float.batch, seq, 32."
            models/attention.onnx placed ${CMAKE_CURRENT_BINARY_DIR}/part.onnx)
add_example(edit_model edit_model.cpp "saved 'odds' float.batch, 10." models/cnn.onnx ${CMAKE_CURRENT_BINARY_DIR}/edited.onnx)
add_example(fuse_custom fuse_custom.cpp "1 layer: ScaledSigmoid" ${CMAKE_CURRENT_BINARY_DIR}/fused.onnx)
add_example(own_passes own_passes.cpp
            "Cast float16. MatMul float16. MatMul float16. Cast float. Unary float. Binary float. Binary float")
add_example(run_on_cpu run_on_cpu.cpp "float.4, 1, 1, 1. holds 10, 11, 14, 15")
target_link_libraries(run_on_cpu PRIVATE cpu_backend)
