// libonnx as a whole process, which fills its registry as any program on it must.

#include "peer.hpp"

int main(int argc, char** argv) { return argc == 2 && infer_with_libonnx(argv[1]) > 0 ? 0 : 1; }
