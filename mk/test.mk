# Every test runs under ASan and UBSan. Python tests import from the root: `from tests.support.harness import`.
PYTHON ?= python3
UNIT_TESTS := $(patsubst %.c,build/asan/%,$(wildcard tests/unit/test_*.c))
RUN_TESTS := CONTRACT_LENS=$(CURDIR)/build/asan/contract-lens $(PYTHON) -m tests.support.run

test: $(UNIT_TESTS) build/asan/contract-lens
	@$(RUN_TESTS) $(UNIT_TESTS) $(wildcard tests/cli tests/screen tests/e2e)

test-unit: $(UNIT_TESTS)
	@$(RUN_TESTS) $^

test-cli test-screen test-e2e: test-%: build/asan/contract-lens
	@$(RUN_TESTS) tests/$*

.PHONY: test test-unit test-cli test-screen test-e2e
