PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
READY := .venv/ready
TOOLS := "$(BIN)/python" -m book._tools
# Notebooks must run in this environment's kernel, whatever else is installed.
export PATH := $(BIN):$(PATH)
export JUPYTER_PREFER_ENV_PATH := 1

.PHONY: english book answers page translate check claims test lint refresh lab pdf mutants wheel bench lock

english book answers: $(READY)
	$(TOOLS) $@

# One page, quickly: `make page PAGE=05-case-1`, with EDITION=zh for the Chinese too.
page: $(READY)
	$(TOOLS) page "$(PAGE)" $(EDITION)

translate: $(READY)
	"$(BIN)/python" -m book._tools.chinese

# A notebook's cells share a kernel, so each file stays with one worker. Reordering would
# leave the slow browser tests to the end.
test: lint book
	OPENBLAS_NUM_THREADS=1 "$(BIN)/pytest" --numprocesses=2 --dist=loadfile --no-loadscope-reorder

# The text alone, without building the site. PAGE=05-case-1 limits it to one page and its answers.
ONE_PAGE = $(addprefix tests/claims/test_,pages.py rules.py references.py) --page="$(PAGE)"
ALL_PAGES = tests/checker tests/claims --numprocesses=2 --dist=loadgroup
check: $(READY)
	OPENBLAS_NUM_THREADS=1 "$(BIN)/pytest" --quiet --tb=short $(if $(PAGE),$(ONE_PAGE),$(ALL_PAGES))

# The table of claims on the page "How this book is verified".
claims: $(READY)
	"$(BIN)/python" -m tests.claims table

lint: $(READY)
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
ifneq ($(CI)$(shell command -v npm),)
	cd book/_tools && npm ci --silent --no-audit --no-fund && npm run --silent lint
else
	@echo "SKIPPED the JavaScript checks: npm is not installed."
endif

refresh: $(READY)
	$(TOOLS) refresh $(NOTEBOOKS)
	"$(BIN)/python" -m tests.claims table

lab: $(READY)
	"$(BIN)/jupyter" lab book

pdf: book
	$(TOOLS) pdf

mutants: $(READY)
	OPENBLAS_NUM_THREADS=1 "$(BIN)/python" -m tests.claims mutants $(PAGE)

# Most of an installation's time would go to compiling modules that are never imported.
wheel: $(READY)
	PIP_COMPILE=0 "$(BIN)/pytest" tests/package/check_install.py

bench: $(READY)
	"$(BIN)/python" -m tests.benchmarks.speed $(TABLES)

# Pins fork by Python's version: no one NumPy has wheels for both the oldest and the newest.
lock:
	uv pip compile --quiet pyproject.toml --all-extras --group book --group test --universal \
	  --python-version 3.11 --no-annotate --only-binary :all: \
	  --custom-compile-command "make lock" --output-file requirements.txt

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or newer is needed.')"
	$(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --quiet --requirement requirements.txt --editable .
	touch $@
