name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        working-directory: packaging
        run: sudo python3 -B -c 'import environment; environment.install_qt_libraries()'
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes
      - name: Test, lint, build and launch
        if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum .ci/run
      - name: Test, build and launch
        if: runner.os != 'Linux'
        shell: bash
        run: |
          python packaging/run_tests.py
          python packaging/build.py
          python packaging/check_bundle.py
      - uses: actions/upload-artifact@v6
        with:
          name: loose-ends-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.dmg
            dist/*-setup.exe
