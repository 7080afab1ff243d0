# Every test runs under ASan and UBSan. Python tests import from the root: `from tests.support.harness import`.
PYTHON ?= python3
UNIT_TESTS := $(patsubst %.c,build/asan/%,$(wildcard tests/unit/test_*.c))
RUN_TESTS := CONTRACT_LENS=$(CURDIR)/build/asan/contract-lens $(PYTHON) -m tests.support.run

test-programs: $(UNIT_TESTS) build/asan/contract-lens

test: test-programs
	@$(RUN_TESTS) $(UNIT_TESTS) tests/cli tests/screen tests/e2e

test-unit: $(UNIT_TESTS)
	@$(RUN_TESTS) $^

test-cli test-screen test-e2e: test-%: build/asan/contract-lens
	@$(RUN_TESTS) tests/$*

# TSan cannot place its shadow memory under the widest address randomisation, so that is switched off.
test-threads: $(addprefix build/tsan/,tests/unit/test_snapshot tests/unit/test_properties tests/unit/test_kept contract-lens)
	@CONTRACT_LENS=$(CURDIR)/build/tsan/contract-lens setarch -R $(PYTHON) -m tests.support.run \
		$(filter-out %/contract-lens,$^) tests/screen/test_panel.py tests/screen/test_random_keys.py

test-package: all dist deb nupkg
	@$(PYTHON) -m tests.support.run tests/package

bench: build/contract-lens
	@$(PYTHON) -m tests.bench $(CHECKOUTS)

.PHONY: bench test test-programs test-threads test-package test-unit test-cli test-screen test-e2e
