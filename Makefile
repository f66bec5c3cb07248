PYTHON ?= python3
VENV ?= .venv
WORKERS ?= 1
BIN := $(VENV)/bin
NODE := tests/browser/node_modules

.PHONY: demo test test-browsers lint mutants bench bench-scale schemas

demo: $(VENV)/.has-product
	$(BIN)/primero demo

test: $(VENV)/.has-test
	PRIMERO_THOROUGH=$(THOROUGH) $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

test-browsers: $(VENV)/.has-test $(VENV)/.has-browsers $(NODE)
	$(BIN)/pytest -n auto --maxprocesses 2 tests/browser/test_*.py

lint: $(VENV)/.has-lint $(VENV)/.has-bench $(NODE)
	$(NODE)/.bin/eslint --max-warnings 0 -c tests/browser/eslint.config.js cli
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Afterwards `mutmut results` lists the survivors, and `mutmut show NAME` gives the change.
mutants: $(VENV)/.has-mutants
	rm -rf mutants
	$(BIN)/mutmut run --max-children $(WORKERS)
	$(BIN)/mutmut export-cicd-stats
	@$(BIN)/python tests/support/mutants.py mutants/mutmut-cicd-stats.json

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks.speed $(ROUNDS)
	$(BIN)/python -m benchmarks.mends

bench-scale: $(VENV)/.has-product
	$(BIN)/python -m benchmarks.scale $(HANDS)

schemas: $(VENV)/.has-product
	$(BIN)/python -m primero_events._codec schemas

$(NODE): tests/browser/package.json
	cd tests/browser && npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

$(VENV)/.has-product: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Primero needs Python 3.11 or later." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q primero events cli
	touch $@

$(VENV)/.has-%: $(VENV)/.has-product
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
