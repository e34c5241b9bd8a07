PYTHON ?= python3
BIN := .venv/bin
BROWSERS := chromium chromium-browser google-chrome google-chrome-stable chrome

.PHONY: run test test-hub lint refresh benchmark browser

run: .venv/.run
	$(BIN)/nimlib lab notebooks $(ARGS)

test: .venv/.dev browser
	$(BIN)/python -m pytest $(ARGS)

# Apart from `test` because JupyterHub's proxy needs Node.js.
test-hub: .venv/.dev .venv/.hub browser
	PATH="$(CURDIR)/.venv/proxy/node_modules/.bin:$$PATH" $(BIN)/python -m pytest tests/browser/test_hub.py

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

refresh: .venv/.dev
	$(BIN)/python -m tests.refresh_notebooks $(ARGS)

benchmark: .venv/.dev browser
	$(BIN)/python -m tests.benchmarks $(ARGS)

browser: .venv/.dev
	@for name in $(BROWSERS); do command -v $$name >/dev/null && exit 0; done; \
	$(BIN)/python -m playwright install chromium

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	echo "nimlib needs Python 3.11 or later, and $(PYTHON) is older or missing." \
	"Install one, then try: make $(or $(MAKECMDGOALS),run) PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

# Even an editable install copies the template and Jupyter's settings, so a change needs another.
.venv/.run: pyproject.toml requirements.txt $(shell find nimlib/launcher/template nimlib/launcher/*.json) | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt -e .
	@touch $@

.venv/.dev: requirements-dev.txt | .venv/.run
	$(BIN)/python -m pip install --disable-pip-version-check -r requirements-dev.txt
	@touch $@

# The version of JupyterHub in repo2docker's base image.
.venv/.hub: | .venv/.run
	$(BIN)/python -m pip install --disable-pip-version-check jupyterhub==5.4.0
	npm install --prefix .venv/proxy configurable-http-proxy@5.3.0
	@touch $@
