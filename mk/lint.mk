# `make lint` checks everything; `make lint FILES=core/repo/plan.c` only those files.
FILES ?= $(sort $(shell find core views tui tests mk packaging -name '*.[ch]' 2>/dev/null))
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(FILES)))

lint: lint-format $(if $(filter file,$(origin FILES)),lint-scripts) $(TIDY_TARGETS)

lint-format:
	@clang-format --dry-run --Werror $(FILES)

lint-scripts:
	@shellcheck .ci/run mk/deps mk/embed packaging/build-deb packaging/build-nupkg
	@mypy --strict --no-error-summary --cache-dir build/mypy --namespace-packages --explicit-package-bases \
		tests/support/harness.py tests/support/run.py tests/support/samples.py tests/bench

$(TIDY_TARGETS): tidy/%: | $(TREE_SITTER_UNPACKED)
	@clang-tidy --quiet $* -- $(COMPILE_FLAGS) -fno-caret-diagnostics

format:
	clang-format -i $(FILES)

.PHONY: lint lint-format lint-scripts format $(TIDY_TARGETS)
