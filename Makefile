# ARGS goes to the command that a target ends with, as in: make run ARGS="--port 9000"
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
UV_INSTALL := $(BIN)/uv pip install --quiet --python
PIN := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.15 \
	--no-annotate --custom-compile-command "make pins"
# Three workers suit two cores, since tests of servers and pages spend much of their time waiting.
PYTEST := $(BIN)/python -m pytest --numprocesses 3 --dist worksteal
PROVIDE := $(BIN)/python -m scripts.programs
export PATH := $(CURDIR)/.tools/bin:$(PATH)
# Without bytecode, every server that a test starts would compile all of its modules again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-deep lint format bench pins node test-programs programs
.NOTPARALLEL:

run: .venv/solver
	$(BIN)/triomphe serve $(ARGS)

test: test-programs .venv/kernel tests/clients/node_modules
	$(PYTEST) -m "not deep" $(ARGS)

test-deep: programs .venv/kernel .venv/older tests/clients/node_modules
	$(PYTEST) -m deep $(ARGS)

lint: .venv/dev tests/clients/node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy examples
	$(BIN)/lint-imports --no-logo
	tests/clients/node_modules/.bin/eslint
	$(BIN)/python -m scripts.check_javascript

format: .venv/dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

bench: programs .venv/bench .venv/older benchmarks/rivals/node_modules
	$(BIN)/python -m benchmarks $(ARGS)

pins: .venv/dev
	$(PIN) --output-file requirements/dev.txt --all-extras --group dev $(ARGS)
	$(PIN) --output-file requirements/solvers.txt --all-extras --constraint requirements/dev.txt
	$(PIN) --output-file requirements/bench.txt --group bench --constraint requirements/dev.txt
	$(PIN) --output-file requirements/runtime.txt --constraint requirements/dev.txt
	$(BIN)/uv pip compile requirements/older.in --quiet --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make pins" --output-file requirements/older.txt $(ARGS)

node: .venv/created
	$(PROVIDE) node

test-programs: .venv/created
	$(PROVIDE) postgresql redis node chromium

programs: test-programs
	$(PROVIDE) pgbouncer nginx firefox geckodriver compose curl jq git sqlite dds

.venv/created:
	scripts/venv.sh $(PYTHON)
	touch $@

.venv/runtime: requirements/runtime.txt pyproject.toml .venv/created
	$(INSTALL) --requirement $<
	$(INSTALL) --no-deps --editable .
	touch $@

.venv/dev .venv/bench: .venv/%: requirements/%.txt pyproject.toml .venv/created
	$(INSTALL) --constraint requirements/dev.txt uv
	$(UV_INSTALL) $(BIN)/python --no-deps --requirement $< --editable .
	touch $@

# Otherwise each server of the tests would begin to compile the search, and be stopped halfway.
.venv/kernel: .venv/dev triomphe/compiled.py $(wildcard domain/search/kernel/*.py) \
		domain/rules/duty.py domain/rules/phases/layout.py
	$(BIN)/python -m scripts.compile_search
	touch $@

.venv/older: requirements/older.txt .venv/dev
	$(BIN)/uv venv --quiet --clear --no-project --python ">=3.11,<3.14" $@
	$(UV_INSTALL) $@/bin/python --no-deps --requirement $<
	touch $@

# The service works without the fast search, which has no wheel for some platforms.
.venv/solver: requirements/solvers.txt .venv/runtime
	@echo "Installing the fast search, about 250 MB"
	@$(INSTALL) --requirement $< || echo "Cannot install it, so fewer claims will be solved."
	touch $@

%/node_modules: %/package-lock.json | node
	cd $* && npm ci --ignore-scripts --no-audit --no-fund
	touch $@
