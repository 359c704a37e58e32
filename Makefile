PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint check-install bench

run: .venv/installed
	$(BIN)/deadends

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx eslint .
	npx prettier --check "**/*.{js,css}"

check-install: .venv/installed-dev
	$(BIN)/pytest tests/browser/check_install.py

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --group dev
	touch $@

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
