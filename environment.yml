# Everything that builds, tests and checks Strata. `./dev` makes this environment in `.env`.
name: strata
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain
  - gxx=14.3.0
  - cmake=4.2.3
  - ninja=1.13.2
  # Libraries
  - libonnx=1.22.0
  - libprotobuf=7.35.1
  - spdlog=1.17.0
  - fmt=12.1.0
  - cli11=2.6.2
  - nlohmann_json=3.12.0
  - graphviz=14.1.2
  # Tests and benchmarks
  - catch2=3.13.0
  - onnx=1.22.0
  - onnxruntime=1.26.0=*cpu*
  - sympy=1.14.0
  - numpy=2.4.6
  - pytest=9.1.1
  # Python package
  - python=3.11
  - pip=26.2.1
  - nanobind=2.12.0
  - scikit-build-core=0.12.1
  # Checks
  - clang-tools=22.1.0
  - clangxx=22.1.0
  - compiler-rt=22.1.0
  - ruff=0.15.9
  - mypy=1.20.0
