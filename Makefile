PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv/lowest
TESTS ?= -n 2

.PHONY: benchmarks demo docs test test-lowest lint

demo: .venv/installed
	$(BIN)/sortal demo

# The reference pages, from the help texts and docstrings.
docs: .venv/installed
	$(BIN)/python scripts/reference.py

# Every benchmark, on the folder DATA. It takes about an hour, and wants the machine to itself.
benchmarks: | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[benchmarks]"
	$(BIN)/python -m benchmarks $(DATA)

test: lint
	$(BIN)/pytest -n 2

# The oldest versions that pyproject.toml allows. The tools that run the tests may be new.
test-lowest: | $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --only-binary :all: \
		--editable ".[dask,parquet,spacy]"
	$(BIN)/uv pip freeze --quiet --python $(LOWEST) --exclude-editable > $(LOWEST)/kept.txt
	echo import-linter > $(LOWEST)/left-out.txt  # it needs a newer Rich, and no test runs it
	$(BIN)/uv pip install --quiet --python $(LOWEST) --editable ".[test]" \
		--constraints $(LOWEST)/kept.txt --excludes $(LOWEST)/left-out.txt
	$(LOWEST)/bin/pytest $(TESTS)

lint: .venv/installed-for-tests node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome lint --error-on-warnings

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(BIN)/uv: | $(BIN)/pip
	$(BIN)/pip install --quiet "uv>=0.10"

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-for-tests: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[test]"
	touch $@

# The linter of the pages' scripts, and the accessibility checker that the browser tests use.
node_modules/installed: package-lock.json
	npm ci --silent --no-audit --no-fund
	touch $@
