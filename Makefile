export DO_NOT_TRACK := 1

UV := .tools/bin/uv
RUN := $(UV) run --locked

.PHONY: demo test lint

demo: $(UV)
	$(RUN) dbt-identity demo demo

test: lint
	$(RUN) pytest -n 2

lint: $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy

$(UV):
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv==0.14.0
