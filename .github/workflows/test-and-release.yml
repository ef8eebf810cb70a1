name: Test and release

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Install the libraries and fonts that Qt needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 fonts-dejavu-core
      - name: Test
        if: runner.os != 'Windows'
        run: make test
      - name: Test, as the README says for Windows
        if: runner.os == 'Windows'
        shell: cmd
        run: |
          python -m venv .venv || exit /b
          .venv\Scripts\pip install --editable .[test] || exit /b
          .venv\Scripts\python -m pytest

      - name: Build the bundle
        if: github.ref_type == 'tag' && runner.os != 'Windows'
        run: make bundle
      - name: Build the bundle, with the commands of make bundle
        if: github.ref_type == 'tag' && runner.os == 'Windows'
        shell: cmd
        run: |
          .venv\Scripts\pip install --editable .[package] || exit /b
          .venv\Scripts\pyinstaller --noconfirm --log-level WARN packaging/winded.spec || exit /b
          .venv\Scripts\python -m pytest -m bundle

      # An uploaded folder loses its links and permissions, so each bundle is packed first.
      - name: Pack the bundle
        if: github.ref_type == 'tag'
        shell: bash
        working-directory: dist
        run: |
          case "$RUNNER_OS" in
            Linux) tar -czf winded-linux.tar.gz winded ;;
            Windows) 7z a winded-windows.zip winded ;;
            macOS) ditto -c -k --keepParent Winded.app winded-macos.zip ;;
          esac
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: bundle-${{ runner.os }}
          path: dist/winded-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: bundle-*
          merge-multiple: true
      - name: Attach the bundles to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" winded-* --verify-tag --notes "CHANGELOG.md says what is new."
