PYTHON ?= python3
BIN := .venv/bin
# A sourced ROS 2 finds the built interfaces through this.
WITH_INTERFACES := LD_LIBRARY_PATH="$(CURDIR)/.venv/lib$${LD_LIBRARY_PATH:+:$$LD_LIBRARY_PATH}"
FAST_TESTS := $(addprefix test/,scene language planning dialogue formats speech supervisor perception doctor)

.PHONY: demo console test slow-test fast lint config setup benchmark stop-benchmark soak gazebo sim sim-table sim-test sim-animation

demo: setup
	@$(WITH_INTERFACES) $(BIN)/python -m iglu_clarifier.demo.conversation config/clarifier.yaml

console: setup
	@$(BIN)/iglu-clarifier console $(if $(SCENE),--scene "$(SCENE)")

test: setup lint
	$(WITH_INTERFACES) PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 $(BIN)/python -m pytest -p xdist -n 2 --dist loadfile -m "not slow"

slow-test: setup
	$(WITH_INTERFACES) PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 $(BIN)/python -m pytest -m slow

# The tests that need no model and no ROS.
fast: setup
	PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 $(BIN)/python -m pytest -q $(FAST_TESTS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

config: setup
	$(BIN)/python scripts/write_config.py

benchmark: setup
	$(WITH_INTERFACES) $(BIN)/python -m benchmarks.run --data "$(IGLU_DATA)"

stop-benchmark: setup
	$(WITH_INTERFACES) $(BIN)/python -m benchmarks.stopping

soak: setup
	$(WITH_INTERFACES) $(BIN)/python -m benchmarks.soak.run --data "$(IGLU_DATA)"

sim: gazebo
	@$(WITH_INTERFACES) $(BIN)/python -m iglu_clarifier.sim.terminal config/sim.yaml $(if $(SCENE),"$(SCENE)")

sim-table: gazebo
	@$(WITH_INTERFACES) $(BIN)/python -m iglu_clarifier.sim.terminal config/sim.yaml $(if $(SCENE),"$(SCENE)") --stock table

# `make test` leaves out the long_*.py files.
sim-test: gazebo
	$(WITH_INTERFACES) PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 $(BIN)/python -m pytest -v test/sim -o python_files="test_*.py long_*.py"

sim-animation: gazebo
	@$(WITH_INTERFACES) $(BIN)/python -m iglu_clarifier.sim.animation config/sim.yaml docs/simulation.gif

gazebo: setup
	@$(BIN)/python -m iglu_clarifier.sim.gazebo.install

setup:
	@command -v $(PYTHON) >/dev/null || { echo "Python is missing: sudo apt install python3-venv python3-dev" >&2; exit 1; }
	@$(PYTHON) scripts/set_up.py
	@$(BIN)/iglu-clarifier download
