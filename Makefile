PYTHON ?= python$(file < .python-version)
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: federate test test-slow bench lint docs install

federate: $(INSTALLED)  ## Write the demo hospitals, run each, train and report.
	@$(BIN)/omopfed demo

test: $(INSTALLED)  ## The quick tests.
	$(BIN)/pytest -q -n 2 --dist loadfile -m "not slow"

test-slow: $(INSTALLED)  ## Apache Spark, the whole demo, and public data.
	$(BIN)/pytest -q -n 2 --dist loadfile --no-loadscope-reorder -m slow

bench: $(INSTALLED)  ## Time each source beside DuckDB, then every command. It needs the public data.
	$(BIN)/python -m benchmarks.speed $(ARGS)
	$(if $(ARGS),,$(BIN)/python -m benchmarks.shapes && $(BIN)/python -m benchmarks.commands)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs:  ## Write the pages that are generated from the code.
	$(BIN)/python -m docs.reference

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@echo "Installing into .venv, which takes a few minutes the first time"
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,nvflare]'
	@touch $@
