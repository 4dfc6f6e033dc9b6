PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-fast

demo: .venv/.demo-installed
	$(BIN)/noiviet build --out demo-release --overwrite
	$(BIN)/python examples/show_rows.py demo-release
	$(BIN)/python examples/live_text.py

test: .venv/.test-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

test-fast: .venv/.test-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pytest -q -m "not slow" -n auto --maxprocesses 4

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.demo-installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

# PIP_PINS holds packages to a version that suits the machine: PIP_PINS=torch==2.13.0
.venv/.test-installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]" $(PIP_PINS)
	$(BIN)/pip install --quiet --no-deps chunkformer torchaudio
	touch $@
