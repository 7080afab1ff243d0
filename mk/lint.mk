# `make lint` checks everything; `make lint FILES=core/repo/plan.c` only those files.
FILES ?= $(sort $(shell find core views tui tests mk packaging -name '*.[ch]' 2>/dev/null))
# How far the analyzer explores each function. This is clang's shallow budget; its deep one, 225000, takes twice as long.
ANALYZER_NODES ?= 75000
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(FILES)))

lint: lint-format $(if $(filter file,$(origin FILES)),lint-scripts lint-layers lint-names) $(TIDY_TARGETS)

lint-format:
	@clang-format --dry-run --Werror $(FILES)

lint-scripts:
	@shellcheck .ci/run mk/deps mk/embed packaging/build-deb packaging/build-nupkg
	@mypy --strict --no-error-summary --cache-dir build/mypy --namespace-packages --explicit-package-bases \
		tests/support/harness.py tests/support/run.py tests/support/samples.py tests/bench

# A stack is reached only through its adapter, the core knows no screen, a view neither writes nor runs
# anything, and the interpreter reaches its parts only through outside.h.
lint-layers:
	@! grep -rn '#include "core/dotnet/' core views tui --exclude-dir=dotnet
	@! grep -rnE '#include "(views|tui)/' core
	@! grep -nE '#include "core/dotnet/flow/.*/' core/dotnet/flow/*.[ch]
	@! grep -rnE '#include "tui/|\b(plan_apply|verify_start|uv_spawn)\(' views

# What reads a repository matches a name exactly. A test of its start, its end or a part is a guess, and they have one file.
lint-names:
	@! grep -rnE 'text_(starts|ends|has)(_nocase)?\([^"&|]*, "[A-Z][a-z]+"' $(addprefix core/dotnet/,changes csharp flow routes)

$(TIDY_TARGETS): tidy/%: | $(TREE_SITTER_UNPACKED)
	@clang-tidy --quiet $* -- $(COMPILE_FLAGS) -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)

format:
	clang-format -i $(FILES)

.PHONY: lint lint-format lint-scripts lint-layers lint-names format $(TIDY_TARGETS)
