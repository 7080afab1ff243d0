# `make fuzz` runs every libFuzzer target for FUZZ_SECONDS; `make fuzz-prompt` runs one.
# Corpora and findings stay under build/fuzz/.
FUZZ_SECONDS ?= 600
FUZZERS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_FLAGS := $(SANITIZERS) -fsanitize=fuzzer-no-link -D__SANITIZE_ADDRESS__

# A target's seeds are its own folder, if it has one, and these files of the test sample.
SAMPLE_FILES := $(shell find tests/support/sample -type f)
SEEDS_contract := $(filter %.yaml,$(SAMPLE_FILES))
SEEDS_project := $(filter %.csproj,$(SAMPLE_FILES))
SEEDS_csharp := $(filter %.cs,$(SAMPLE_FILES))

build/fuzz/%: CC := clang
$(eval $(call flavour,fuzz,$$(FUZZ_FLAGS)))

build/fuzz/fuzz_%: build/fuzz/tests/fuzz/fuzz_%.o build/fuzz/tests/fuzz/scratch.o build/fuzz/libapp.a build/fuzz/libcore.a
	$(CC) $(FUZZ_FLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(LIBRARIES) -o $@

fuzz: $(FUZZERS:%=fuzz-%)

$(FUZZERS:%=fuzz-%): fuzz-%: build/fuzz/fuzz_%
	@mkdir -p build/fuzz/corpus/$*
	@cp $(SEEDS_$*) $(wildcard tests/fuzz/seeds/$*/*) build/fuzz/corpus/$*
	@$< -max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=20 -artifact_prefix=build/fuzz/$*- \
		build/fuzz/corpus/$* 2> $<.log || (tail -n 60 $<.log; exit 1)
	@echo "$*: $$(tail -n 1 $<.log)"

.PHONY: fuzz $(FUZZERS:%=fuzz-%)
