PYTHON ?= python3
BIN = .venv/bin

.PHONY: install demo test lint

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[speech,video,dev]'
	touch $@

demo: install
	$(BIN)/adjury demo

test: install
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile

# The tests' settings keep these away from any real data folder.
lint: export DJANGO_SETTINGS_MODULE = tests.settings
lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run
