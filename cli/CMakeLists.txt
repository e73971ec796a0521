file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(strata_cli ${sources})
strata_configure(strata_cli)
set_target_properties(strata_cli PROPERTIES OUTPUT_NAME strata)
if(WIN32)
  # The stack that Linux and macOS give, which the limits on nesting are made for.
  target_link_options(strata_cli PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
endif()
target_include_directories(strata_cli PRIVATE src)
target_link_libraries(strata_cli PRIVATE strata::strata strata_layers_internal strata_parser_internal strata_proto_internal
                      strata_report_internal strata_writer_internal CLI11::CLI11)
if(LINUX AND CMAKE_EXE_LINKER_FLAGS MATCHES "(^| )-static( |$)" AND NOT CMAKE_CROSSCOMPILING)
  # Templates give many functions the same code, which gold can store once.
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=gold STRATA_HAS_GOLD)
  target_link_options(strata_cli PRIVATE "$<$<BOOL:${STRATA_HAS_GOLD}>:-fuse-ld=gold;LINKER:--icf=safe>")
endif()
