PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test lint messages bench lock

run: .venv/.run
	$(BIN)/python manage.py serve $(if $(filter-out 0,$(LAN)),--lan) $(if $(PORT),--port $(PORT))

demo: .venv/.run
	$(BIN)/python manage.py demo $(if $(filter-out 0,$(LAN)),--lan) $(if $(PORT),--port $(PORT))

test: .venv/.dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# ARGS="fr --list" updates one language and shows what is left to translate.
messages: .venv/.dev
	$(BIN)/python tools/messages.py $(ARGS)

bench: .venv/.dev .venv/otree/.installed
	$(BIN)/python -m tests.load.bench --otree .venv/otree $(ARGS)

.venv/otree/.installed: tests/load/otree_peer/requirements.txt | $(BIN)/python
	$(PYTHON) -m venv .venv/otree
	.venv/otree/bin/python -m pip install --quiet --requirement $<
	touch $@

# Needs uv. The lock files hold versions only.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --output-file requirements.lock
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra dev --constraint requirements.lock --output-file requirements-dev.lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Feelroom needs Python 3.11 or newer.")'
	$(PYTHON) -m venv .venv

.venv/.run: requirements.lock | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

.venv/.dev: requirements-dev.lock .venv/.run
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.lock
	touch $@
