# Strata's libraries are static, so a program links what they use, though no header includes it.
include(CMakeFindDependencyMacro)
find_dependency(Protobuf CONFIG)
find_dependency(spdlog CONFIG)

include(${CMAKE_CURRENT_LIST_DIR}/strata-targets.cmake)
set_property(TARGET strata::strata_onnx APPEND PROPERTY INTERFACE_LINK_LIBRARIES protobuf::libprotobuf)
