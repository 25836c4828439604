# Each target sets up what it needs in .venv.
PYTHON ?= python3
DATABASE ?= sqlite
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
BESIDE_FLAG := $(if $(BESIDE),--beside $(BESIDE))

.PHONY: demo test lint lab bench

demo: .venv/.run
	$(BIN)/jobdoctor demo

test: .venv/.dev
	$(BIN)/pytest -q -n 4 --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lab: .venv/.dev
	$(BIN)/pytest -m lab

# Each part runs even if an earlier one missed a target.
bench: .venv/.dev
	@$(BIN)/python -m benchmarks.scanning $(BESIDE_FLAG) || missed=1; \
	$(BIN)/python -m benchmarks.ranks || missed=1; \
	$(BIN)/python -m benchmarks.serving --database $(DATABASE) $(BESIDE_FLAG) || missed=1; \
	$(BIN)/python -m benchmarks.history --database $(DATABASE) || missed=1; exit $${missed:-0}

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Job Doctor needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.run
