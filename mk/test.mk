UNIT_TESTS := $(patsubst %.c,build/asan/%,$(wildcard tests/unit/test_*.c))

test: test-unit

test-unit: $(UNIT_TESTS)
	@failed=0; for test in $^; do $$test || failed=1; done; exit $$failed

.PHONY: test test-unit
