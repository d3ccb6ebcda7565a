PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SOURCES := agentsec_core cli integrations rules

.PHONY: demo test lint

demo: $(VENV)/.runtime
	@$(BIN)/python examples/demo.py
	@$(BIN)/python examples/langchain_agent.py

test: $(VENV)/.development
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4

lint: $(VENV)/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Needs Python 3.11+: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

# pip does not byte-compile an editable install, and PYTHONDONTWRITEBYTECODE keeps Python from catching up.
$(VENV)/.runtime: EXTRAS := [langchain]
$(VENV)/.development: EXTRAS := [all,dev]
$(VENV)/.runtime $(VENV)/.development: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.$(EXTRAS)'
	$(BIN)/python -m compileall -q $(SOURCES)
	@touch $@ $(VENV)/.runtime
