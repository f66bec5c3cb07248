PYTHON ?= python3
VENV ?= .venv
WORKERS ?= 1
BIN := $(VENV)/bin
RUN := VENV=$(VENV) $(PYTHON) run.py
NODE := tests/browser/node_modules
# The browser modules that are typed. Those in primero/_pages/assets are older than the check.
TYPED := cli/primero_cli/_web/scripts

.PHONY: demo test test-browsers pocket lint mutants bench bench-pocket bench-scale schemas

demo:
	$(RUN) demo

test:
	PRIMERO_THOROUGH=$(THOROUGH) $(RUN) test

pocket: $(VENV)/.has-product
	$(BIN)/python -m primero_cli._web.pocket.build dist/pocket

test-browsers: $(VENV)/.has-test $(VENV)/.has-browsers $(NODE) pocket
	$(BIN)/pytest -n auto --maxprocesses 2 tests/browser/test_*.py

lint: $(VENV)/.has-lint $(VENV)/.has-bench $(VENV)/.has-browsers $(NODE)
	$(NODE)/.bin/eslint --max-warnings 0 -c tests/browser/eslint.config.js cli primero
	$(NODE)/.bin/tsc --checkJs --strict -p tests/browser
	$(NODE)/.bin/prettier --check --print-width 100 '$(TYPED)/**' '!**/routes.d.ts'
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Afterwards `mutmut results` lists the survivors, and `mutmut show NAME` gives the change.
# For one part: ONLY='primero._books*', or for one file ONLY='primero._club.paying*'.
mutants: $(VENV)/.has-test $(VENV)/.has-mutants
	rm -rf mutants
	ONLY='$(ONLY)' $(BIN)/mutmut run --max-children $(WORKERS) $(patsubst %,'%',$(ONLY))
	@$(BIN)/python tests/support/mutants.py

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks.speed $(ROUNDS)
	$(BIN)/python -m benchmarks.club $(ROUNDS)
	$(BIN)/python -m benchmarks.mends
	$(BIN)/python -m benchmarks.readers
	$(BIN)/python -m benchmarks.computer

bench-pocket: $(VENV)/.has-browsers pocket
	$(BIN)/python -m benchmarks.pocket

bench-scale: $(VENV)/.has-product
	$(BIN)/python -m benchmarks.scale $(HANDS)

schemas: $(VENV)/.has-product
	$(BIN)/python -m primero_events._codec schemas
	$(BIN)/python -m primero_cli._web.declarations

$(NODE): tests/browser/package.json
	cd tests/browser && npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

$(VENV)/.has-%: pyproject.toml
	$(RUN) install $*
