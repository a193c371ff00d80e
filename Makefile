PYTHON ?= python3
RUN := .venv/bin
TEST := .venv-test/bin
PYTEST := pytest -n auto --maxprocesses 8 --dist loadfile
QUICK := -m "not (servers or browser or slow)"

.PHONY: run quick coverage test lint bench drill

run: .venv/installed
	@exec $(RUN)/python manage.py serve $(if $(PORT),--port $(PORT)) $(if $(SMTP_PORT),--smtp-port $(SMTP_PORT))

test: .venv-test/installed
	$(TEST)/python -m $(PYTEST) $(ARGS)

quick: .venv-test/installed
	$(TEST)/python -m $(PYTEST) $(QUICK) $(ARGS)

# coverage.py would make them two and a half times as slow.
coverage: .venv-test/installed
	$(TEST)/python -m slipcover --branch --source clue_site,games --omit "games/migrations/*" --skip-covered \
		-m $(PYTEST) $(QUICK) $(ARGS)

lint: .venv-test/installed
	$(TEST)/ruff check .
	$(TEST)/ruff format --check .
	$(TEST)/mypy
	$(TEST)/lint-imports

bench: .venv-test/installed
	$(TEST)/python -m tests.bench $(ARGS)

drill: .venv-test/installed
	$(TEST)/python -m tests.drill $(ARGS)

.venv/installed: requirements/run.txt
.venv-test/installed: requirements/test.txt
.venv/installed .venv-test/installed:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Clue by Mail needs Python 3.11 or newer, and $(PYTHON) is not that. Name one: make PYTHON=python3.12 $(MAKECMDGOALS)" >&2; exit 1; }
	@echo "Setting up $(@D). This takes a minute, once."
	@$(PYTHON) -m venv $(@D)
	@$(@D)/bin/python -m pip install --quiet --disable-pip-version-check -r $^
	@touch $@
