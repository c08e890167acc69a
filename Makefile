PYTHON ?= python3
# EXTRAS=dev,oracle also installs scikit-learn, for the tests that compare with it.
EXTRAS ?= dev
BIN = .venv/bin
READY = .venv/installed-$(EXTRAS)

.PHONY: demo test proofs proofs-long mutants pictures

demo:
	@$(PYTHON) perceptron.py

test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check ".[$(EXTRAS)]"
	$(BIN)/pip uninstall --quiet --yes perceptron
	touch $@
