PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: run test check bench screenshots bundle test-x11 test-monkey test-install test-windows \
	test-browser test-lowest test-mutants check-desktop check-wheels qt-libraries test-font

run: qt-libraries
	$(BIN)/winded --demo

test: .venv/.has-test qt-libraries test-font
	$(BIN)/python -m pytest --numprocesses auto

check: .venv/.has-check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.has-test qt-libraries
	$(BIN)/python -m tests.benchmarks.measure

screenshots: .venv/.has-browser .venv/.has-test qt-libraries
	$(BIN)/python -m tests.screenshots

bundle: .venv/.has-package .venv/.has-test qt-libraries test-font
	$(BIN)/pyinstaller --noconfirm --log-level WARN packaging/winded.spec
	$(BIN)/python -m pytest -m bundle

test-x11: .venv/.has-test qt-libraries
	xvfb-run --auto-servernum --server-args="-screen 0 1366x768x24 -noreset" \
		$(BIN)/python -m pytest -m real_window

test-browser: .venv/.has-browser .venv/.has-test qt-libraries test-font
	$(BIN)/python -m pytest -m browser tests/browser

test-windows:
	packaging/in-wine 'python -m pytest'
	packaging/in-wine 'xvfb-run -a -s "-screen 0 1366x768x24" python -m pytest -m real_window'
	packaging/in-wine 'python -m PyInstaller --noconfirm --log-level WARN packaging/winded.spec; \
		xvfb-run -a python -m pytest -m bundle'

test-lowest: qt-libraries test-font
	$(PYTHON) -m venv --clear build/lowest
	sed -n '/^dependencies/,/^]/s/ *"\([^>]*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml >build/lowest.txt
	build/lowest/bin/python -m pip install --quiet --constraint build/lowest.txt --editable '.[test]'
	build/lowest/bin/python -m pytest --numprocesses auto

test-monkey: .venv/.has-test qt-libraries
	WINDED_MONKEY=$(or $(GAMES),30)x600 $(BIN)/python -m pytest tests/ui/test_monkey.py

test-mutants: .venv/.has-test .venv/.has-mutants
	$(BIN)/python -m tests.mutants

test-install: .venv/.has-package .venv/.has-test qt-libraries test-font
	$(BIN)/python -m pytest -m install

check-wheels: .venv/.has-test
	packaging/check-wheels $(BIN)/uv pyproject.toml

check-desktop:
	packaging/validate

# Qt needs some of these even with no display.
qt-libraries: .venv/.has-winded
	@packaging/install-x11-libraries $(BIN)/python

test-font:
	@packaging/install-test-font

.venv/.has-winded: pyproject.toml
	@packaging/make-venv $(PYTHON)
	$(INSTALL) .
	touch $@

.venv/.has-%: .venv/.has-winded
	$(INSTALL) '.[$*]'
	touch $@
