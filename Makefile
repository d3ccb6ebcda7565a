PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
SOURCES := agentsec_core cli integrations rules

HOSTS ?= hermes qwen claude-code codex openclaw
HOSTS_FOLDER ?= .hosts

.PHONY: demo test test-hosts lint docs bench fuzz

demo: $(VENV)/.runtime
	@$(BIN)/python examples/demo.py
	@$(BIN)/python examples/langchain_agent.py

test: $(VENV)/.development
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4

# Linux only. It needs `unshare`, and for any host but Hermes micromamba, which installs Node.
test-hosts: $(VENV)/.development
	PYTHON=$(PYTHON) tests/hosts/install.sh $(HOSTS_FOLDER) $(HOSTS)
	HOSTS='$(HOSTS)' HOSTS_FOLDER=$(HOSTS_FOLDER) $(BIN)/python -m pytest --numprocesses 2 tests/hosts/real_hosts.py

fuzz: $(VENV)/.development
	$(BIN)/python tests/fuzz/run.py

lint: $(VENV)/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.development
	$(BIN)/python docs/write_api.py > docs/api.md

# With PEERS=benchmarks/.peers, after benchmarks/install_peers.sh, it also times the peers.
bench: $(VENV)/.development
	$(BIN)/python benchmarks/everything.py $(if $(PEERS),--peers $(PEERS))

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
