PYTHON ?= python3
BIN := .venv/bin
# Two workers fill both cores, so more threads for NumPy would only wait on each other.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

.PHONY: run test test-browser lint check-install bench pictures

run: .venv/compiled
	$(BIN)/deadends

test: .venv/installed-dev .venv/compiled
	$(PYTEST) --ignore tests/browser

test-browser: .venv/installed-dev .venv/compiled
	$(PYTEST) tests/browser

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx eslint .
	npx prettier --check "**/*.{js,css}"

check-install: .venv/installed-dev
	$(BIN)/pytest tests/browser/check_install.py

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

pictures: .venv/installed-dev
	$(BIN)/python -m docs.take_pictures

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/compiled: .venv/installed $(shell find engine -name '*.py')
	$(BIN)/deadends compile
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --group dev
	touch $@

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
