PYTHON ?= python3
BIN := .venv/bin
EXAMPLE := knowledge_bases/breast-cancer

# durable-rules calls a function that Python 3.13 removed. Its build ignores CFLAGS.
export CPPFLAGS += -DPyEval_CallObject=PyObject_CallObject

.PHONY: demo test lint bench

$(BIN)/.ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[durable]' || $(BIN)/python -m pip install --quiet --editable .
	touch $@

$(BIN)/.ready-%: $(BIN)/.ready
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@

.PRECIOUS: $(BIN)/.ready-%

demo: $(BIN)/.ready
	@mkdir -p build
	@$(BIN)/roughexpert mine $(EXAMPLE)/cases.csv -t diagnosis --max-rules 6 --max-length 2 -o build/tumours.yaml --force
	@echo; echo "A biopsy that the rules were not mined on:"
	@head -n 2 $(EXAMPLE)/new-cases.csv > build/biopsy.csv
	@$(BIN)/roughexpert diagnose build/tumours.yaml build/biopsy.csv --explain

lint: $(BIN)/.ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint
	$(BIN)/pytest --numprocesses auto

# DATA names the folder of benchmark tables; docs/benchmarks.md describes it.
bench: $(BIN)/.ready-bench
	@test -d "$(DATA)" || { echo "Name the folder of tables: make bench DATA=folder"; exit 2; }
	@for script in $(filter-out %/harness.py %/rule_engines.py,$(wildcard benchmarks/*.py)); do \
		echo "== $$script"; $(BIN)/python $$script "$(DATA)" || exit; \
	done
