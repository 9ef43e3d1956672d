export DO_NOT_TRACK := 1

UV := .tools/bin/uv
RUN := $(UV) run --locked

.PHONY: demo test test-all lint bench docs

demo: $(UV)
	$(RUN) --no-dev dbt-identity demo demo

test: lint
	$(RUN) pytest -n 2 --dist loadfile --no-loadscope-reorder -m 'not slow'

test-all: lint
	$(RUN) pytest -n 2 --dist loadfile --no-loadscope-reorder --warehouse duckdb --warehouse postgres

lint: $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) sqlfluff lint models tests analyses

docs: $(UV)
	PYTHONPATH=integration_tests $(RUN) python tools/output_docs.py

bench: $(UV)
	PYTHONPATH=integration_tests:tools $(RUN) --group bench python -m benchmarks $(ARGS)

# The lock file holds dbt-core 1.11, so the oldest and the newest go over it in environments of their own.
.PHONY: test-dbt-1.10 test-dbt-1.12

test-dbt-1.10 test-dbt-1.12: test-%: $(UV)
	UV_PROJECT_ENVIRONMENT=.venvs/$* $(UV) sync --locked
	$(UV) pip install --python .venvs/$* --overrides integration_tests/$*-overrides.txt dbt-core
	.venvs/$*/bin/pytest $(addprefix integration_tests/,setting_up/test_install.py setting_up/test_settings.py \
		rules/test_solver.py storage/test_daily_cases.py)

# Each has an environment of its own under .venvs/. docs/warehouses.md says how to use a real account.
IN_ENVIRONMENT = UV_PROJECT_ENVIRONMENT=$(CURDIR)/.venvs/$(1) $(UV) $(2) --locked \
	--project integration_tests/warehouses --only-group $(1)
TESTS ?= $(addprefix integration_tests/,warehouses rules/test_solver.py storage/test_incremental.py storage/test_hashing.py \
	storage/test_erased_echoes.py monitoring/test_health.py outputs/test_jobs.py outputs/test_activation.py outputs/test_consent.py \
	outputs/test_persons.py matching/test_matching.py matching/test_accuracy.py tenants/test_recipe.py)

SUITES := test-bigquery test-redshift test-snowflake test-trino
TRINO := .venvs/trino-server

.PHONY: $(SUITES) test-bigquery-quick test-spark test-spark-3.5 test-postgres-container bench-bigquery bigquery-emulator snowflake-emulator

# The part of the suite that CI has time for.
test-bigquery-quick: $(UV)
	$(MAKE) test-bigquery TESTS="$(addprefix integration_tests/warehouses/test_,daily_run.py primitives.py)"

test-bigquery: bigquery-emulator
test-snowflake: snowflake-emulator
test-trino: $(TRINO)
test-bigquery test-redshift test-snowflake: WORKERS := -n 2 --dist loadfile
$(SUITES) test-spark: test-%: $(UV)
	PYTHONPATH=src $(call IN_ENVIRONMENT,$*,run) pytest --warehouse $* $(WORKERS) $(TESTS)

test-spark-3.5: $(UV)
	PYTHONPATH=src $(call IN_ENVIRONMENT,spark-3-5,run) pytest --warehouse spark $(TESTS)

# Needs root. The limit on shared memory holds only inside this command.
test-postgres-container: $(UV)
	unshare --mount sh -c 'mount -t tmpfs -o size=64m tmpfs /dev/shm \
		&& $(RUN) pytest --warehouse postgres integration_tests/warehouses/small_shared_memory.py'

# Only its jars are taken, which are the same on every platform. It runs on the Java 17 of the system.
$(TRINO):
	micromamba create --yes --quiet --prefix $(CURDIR)/$@ --channel conda-forge --platform linux-64 --no-deps trino-server=434

bench-bigquery: bigquery-emulator
	PYTHONPATH=src:integration_tests:tools $(call IN_ENVIRONMENT,bigquery,run) python -m meter $(ARGS)

bigquery-emulator snowflake-emulator: $(UV)
	$(call IN_ENVIRONMENT,$@,sync)

.PHONY: test-elementary alarm-study

# Needs the dbt Hub, or another at DBT_PACKAGE_HUB_URL.
test-elementary: $(UV)
	PYTHONPATH=src UV_PROJECT_ENVIRONMENT=$(CURDIR)/.venvs/elementary $(RUN) \
		--project integration_tests/elementary pytest integration_tests/elementary/suite.py

alarm-study: $(UV)
	PYTHONPATH=integration_tests:tools $(RUN) python -m alarms.study $(ARGS)

$(UV):
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv==0.14.0
