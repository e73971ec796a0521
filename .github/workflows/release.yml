name: Release

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      # pyproject.toml says which wheels it builds, and how it tests them.
      - uses: pypa/cibuildwheel@v3.3.0
      - uses: actions/upload-artifact@v5
        with:
          name: wheels-${{ matrix.runner }}
          path: wheelhouse/*.whl

  executables:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { package: static, folder: dist, platform: linux-x86_64 }
          - { package: linux-aarch64, folder: dist/linux-aarch64, platform: linux-aarch64 }
          - { package: windows, folder: dist/windows, platform: windows-x86_64 }
          - { package: macos, folder: dist/macos, platform: macos-arm64 }
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/get-debian-packages
      - run: ./dev package ${{ matrix.package }}
      - run: tar -C ${{ matrix.folder }} --exclude='*.whl' -czf strata-${{ matrix.platform }}.tar.gz .
      - uses: actions/upload-artifact@v5
        with:
          name: executable-${{ matrix.platform }}
          path: strata-*.tar.gz

  attach:
    if: github.event_name == 'release'
    needs: [wheels, executables]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: files
          merge-multiple: true
      - uses: softprops/action-gh-release@v2
        with:
          files: files/*
