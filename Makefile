PYTHON ?= python3
VENV ?= .venv
FUZZ_SECONDS ?= 120
KILLS ?= 1000
BIN = $(VENV)/bin
# These tests see pbem only from outside, so they go without the fixtures of tests/conftest.py.
RELEASE_TESTS = $(BIN)/pytest --confcutdir=tests/release

.PHONY: demo test chess main-job installed upgrade lint docs bench soak fuzz clean

demo: $(VENV)/has-pbem
	$(BIN)/pbem demo

test: $(VENV)/has-test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal

# It goes into a folder of its own, since the other tests expect only the games that come with pbem.
chess: export PYTHONPATH = $(abspath $(VENV))/plugins
chess: $(VENV)/has-test $(VENV)/has-lint
	$(BIN)/pip install --quiet --upgrade --target $(PYTHONPATH) ./plugins/chess
	$(BIN)/mypy --strict --cache-dir $(VENV)/chess-types plugins/chess/pbem_chess
	$(BIN)/pbem check-game chess
	$(BIN)/pytest plugins/chess/tests

main-job: $(VENV)/has-test
	$(RELEASE_TESTS) tests/release/test_main_job.py

installed: $(VENV)/has-test
	MAKEFLAGS= .ci/installed

upgrade: $(VENV)/has-test
	$(RELEASE_TESTS) -n 2 --dist loadgroup tests/release/test_upgrade.py

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict pbem
	$(BIN)/lint-imports

docs: $(VENV)/has-pbem
	$(BIN)/python docs/generate.py

bench: $(VENV)/has-pbem
	$(BIN)/python benchmarks/server.py
	$(BIN)/python benchmarks/waiting_pages.py

soak: $(VENV)/has-test
	$(BIN)/python -m benchmarks.soak $(KILLS)

fuzz: $(VENV)/has-fuzz
	$(BIN)/python -m tests.fuzz commands $(FUZZ_SECONDS)
	$(BIN)/python -m tests.fuzz mail $(FUZZ_SECONDS)

clean:
	rm -rf $(VENV) build dist *.egg-info

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	    "pbem needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-pbem: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@ $(VENV)/has-pbem
