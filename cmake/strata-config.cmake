# Strata's libraries are static, so a program links what they use, though no header includes it.
include(CMakeFindDependencyMacro)
find_dependency(Protobuf CONFIG)
find_dependency(ONNX 1.22 CONFIG)
find_dependency(spdlog CONFIG)

include(${CMAKE_CURRENT_LIST_DIR}/strata-targets.cmake)
