PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN = .venv/bin
PIP = $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
# A script is linted and typed once it has this line. Give it to any that you write or rewrite.
CHECKED_SCRIPTS = $(shell grep -rlx '// @ts-check' static)

.PHONY: run test sweep lint bench faults pictures

run: .venv/.run
	$(BIN)/muster serve $(ARGS)

test: .venv/.dev
	$(BIN)/pytest --numprocesses auto --dist worksteal -rs -m "not sweep" $(ARGS)

sweep: .venv/.dev
	$(BIN)/pytest --numprocesses auto --dist worksteal -rs -m sweep $(ARGS)

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --lint
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx biome check --error-on-warnings $(CHECKED_SCRIPTS)
	npx tsc
	npx dockerfile-utils lint Containerfile
	cmp static/vendor/htmx.js node_modules/htmx.org/dist/htmx.esm.min.js

bench: .venv/.dev
	$(BIN)/python -m bench.speed $(ARGS)

faults: .venv/.run
	$(BIN)/python -m bench.faults $(ARGS)

pictures: .venv/.dev
	$(BIN)/python -m harness.pictures

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	touch $@ .venv/.run

node_modules/.installed: package-lock.json
	npm ci --silent
	touch $@
