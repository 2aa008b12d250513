PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test quick bench faults lint types pins

serve: .venv/installed
	@exec $(BIN)/judgecall serve $(ARGS)

# Four workers, since many tests spend their time waiting for a server. Each takes a whole file at a time,
# so that a file's fixtures are made once, in the order that tests/conftest.py gives.
test: lint
	$(BIN)/pytest -n 4 --dist loadfile --no-loadscope-reorder $(ARGS)

# For use between commits: no server, no browser, and none of the tests that are marked slow.
quick: lint
	$(BIN)/pytest -n 2 --dist worksteal -q -m "not slow" tests/domain tests/replay $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m bench $(ARGS)

faults: .venv/installed-dev
	$(BIN)/python -m faults $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
ifneq ($(shell command -v npm),)
lint: types
else
	@echo "SKIPPED the type check of server/pages: it needs Node.js and npm."
endif

types: node_modules/.package-lock.json
	node_modules/.bin/tsc

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts

# Writes constraints.txt afresh from the newest versions that pyproject.toml allows.
pins:
	rm -rf .venv
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Judgecall needs Python 3.11 or newer. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ .venv/installed
