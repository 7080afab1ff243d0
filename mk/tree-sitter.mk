# The parser and its C# grammar, pinned: distributions ship no C# grammar and too old a runtime.
RUNTIME_VERSION := 0.25.1
RUNTIME_SHA256 := 07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3
GRAMMAR_VERSION := 0.24.0
GRAMMAR_SHA256 := 8077a5ccc21f071ee92444dce678bd9a1f2908e5d4c4bd3d63f395c5316f81fe

VENDOR := build/vendor
RUNTIME := $(VENDOR)/tree-sitter-$(RUNTIME_VERSION)
GRAMMAR := $(VENDOR)/tree-sitter-c-sharp-$(GRAMMAR_VERSION)
TREE_SITTER_INCLUDE := $(RUNTIME)/vendor/tree-sitter/lib/include
TREE_SITTER_UNPACKED := $(RUNTIME)/.unpacked $(GRAMMAR)/.unpacked
TREE_SITTER_OBJECTS := $(VENDOR)/ts-runtime.o $(VENDOR)/ts-parser.o $(VENDOR)/ts-scanner.o
VENDOR_CFLAGS := -std=c11 -D_DEFAULT_SOURCE -O3 -DNDEBUG -w

# A source archive made by `make dist` brings the two packages in vendor/.
ARCHIVES := $(RUNTIME).tgz $(GRAMMAR).tgz
ARCHIVES_MISSING := $(strip $(foreach archive,$(ARCHIVES),$(if $(wildcard $(archive) $(archive:build/%=%)),,$(archive))))
SHA256SUM := $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

# Gets package $(1) at version $(2), checks the sum $(3), and unpacks it.
define unpack
	@mkdir -p $(@D)
	@test -f $(@D).tgz || cp $(@D:build/%=%).tgz $(VENDOR) 2>/dev/null || (cd $(VENDOR) && npm pack --loglevel=error $(1)@$(2))
	@echo "$(3)  $(@D).tgz" | $(SHA256SUM) -c - || (rm $(@D).tgz; exit 1)
	@tar -xzf $(@D).tgz -C $(@D) --strip-components=1
	@touch $@
endef

$(RUNTIME)/.unpacked:
	$(call unpack,tree-sitter,$(RUNTIME_VERSION),$(RUNTIME_SHA256))

$(GRAMMAR)/.unpacked:
	$(call unpack,tree-sitter-c-sharp,$(GRAMMAR_VERSION),$(GRAMMAR_SHA256))

$(VENDOR)/ts-runtime.o: $(RUNTIME)/.unpacked
	$(CC) $(VENDOR_CFLAGS) -I$(TREE_SITTER_INCLUDE) -I$(RUNTIME)/vendor/tree-sitter/lib/src \
		-c $(RUNTIME)/vendor/tree-sitter/lib/src/lib.c -o $@

$(VENDOR)/ts-%.o: $(GRAMMAR)/.unpacked
	$(CC) $(VENDOR_CFLAGS) -I$(GRAMMAR)/src -c $(GRAMMAR)/src/$*.c -o $@
