# `make lint` checks everything; `make lint FILES=core/repo/plan.c` only those files.
FILES ?= $(sort $(shell find core views tui tests -name '*.[ch]' 2>/dev/null))
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(FILES)))

lint: lint-format $(TIDY_TARGETS)

lint-format:
	@clang-format --dry-run --Werror $(FILES)

$(TIDY_TARGETS): tidy/%: | $(TREE_SITTER_UNPACKED)
	@clang-tidy --quiet $* -- $(COMPILE_FLAGS) -fno-caret-diagnostics

format:
	clang-format -i $(FILES)

.PHONY: lint lint-format format $(TIDY_TARGETS)
