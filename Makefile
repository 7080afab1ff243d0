# make               builds build/contract-lens
# make demo          opens it on a sample service
# make test          runs every test under ASan and UBSan (test-unit, test-cli, test-screen, test-e2e: one kind)
# make test-threads  runs the threaded code under TSan
# make lint          checks format and style (make format mends the first)
# make captures      draws the README's pictures again
# make fuzz, bench   see docs/limits.md and docs/performance.md
# make install, uninstall, dist, deb, nupkg   see docs/install.md
# make deps TARGET   first installs, with apt, what TARGET needs and this machine lacks
VERSION := 0.1.0
.DEFAULT_GOAL := all

include mk/tree-sitter.mk

# What the goals need beyond the build itself, by its name in mk/deps.
GOALS := $(filter-out deps,$(MAKECMDGOALS))
PURPOSES := $(if $(ARCHIVES_MISSING),fetch) $(sort $(filter test lint fuzz deb nupkg,$(subst -, ,$(GOALS))))

ifneq ($(filter deps,$(MAKECMDGOALS)),)
# The goals are left to a second make, which sees the libraries that this one installs.
deps:
	@sh mk/deps install build $(PURPOSES) $(if $(GOALS),,test)
	$(if $(GOALS),@$(MAKE) --no-print-directory $(GOALS))
$(GOALS): deps
	@:
.PHONY: deps $(GOALS)
else
include mk/build.mk mk/test.mk mk/fuzz.mk mk/lint.mk mk/package.mk mk/captures.mk
endif
