# Each target makes the environment that it needs, at the versions in constraints.txt.
# That environment is make's own, so that your .venv is never touched.
PYTHON ?= python3
VENV ?= .venv-make
EXTRAS ?= dev

# Only the modules that are used get compiled, and each only once.
unexport PYTHONDONTWRITEBYTECODE

BIN := $(VENV)/bin
PIP := -m pip --disable-pip-version-check
INSTALL := $(BIN)/python $(PIP) install --quiet --no-compile --constraint constraints.txt --editable
EXAMPLE := examples/northgate

.PHONY: demo test lint bench reference constraints

demo: $(VENV)/.installed
	$(BIN)/liquet screen $(EXAMPLE)/schedule.yaml $(EXAMPLE)/dossiers/NG-001.eml
	$(BIN)/liquet screen $(EXAMPLE)/schedule.yaml $(EXAMPLE)/dossiers

test: $(VENV)/.installed-$(EXTRAS)
	$(BIN)/python -m compileall -q src  # or, where Python may not keep bytecode, each command that a test runs compiles it
	$(BIN)/pytest --quiet --numprocesses auto --dist worksteal -rs

lint: $(VENV)/.installed-$(EXTRAS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed-$(EXTRAS)
	$(BIN)/python benchmarks/run.py $(ARGS)

reference: $(VENV)/.installed-$(EXTRAS)
	$(BIN)/python tools/command_reference.py
	$(BIN)/python tools/surface.py

# Pins whatever is newest today, but for PyTorch, which moves only by hand. Run the tests before you commit the result.
constraints:
	$(PYTHON) -m venv --clear $(VENV)
	$(BIN)/python $(PIP) install --quiet --editable '.[$(EXTRAS)]' $$(grep '^torch==' constraints.txt)
	echo '# The versions that are tested. Written by `make constraints`.' > constraints.txt
	$(BIN)/python $(PIP) freeze --exclude-editable | sed 's/+.*//' >> constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Liquet needs Python 3.11 or newer: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

$(VENV)/.installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*]'
	@touch $@
