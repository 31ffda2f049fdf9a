PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN = .venv/bin
PIP = $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test sweep lint bench faults

run: .venv/.run
	$(BIN)/muster serve $(ARGS)

test: .venv/.dev
	$(BIN)/pytest --numprocesses auto -rs -m "not sweep" $(ARGS)

sweep: .venv/.dev
	$(BIN)/pytest --numprocesses auto -rs -m sweep $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --lint
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/.dev
	$(BIN)/python -m bench.speed $(ARGS)

faults: .venv/.run
	$(BIN)/python -m bench.faults $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	touch $@ .venv/.run
