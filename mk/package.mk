PREFIX ?= /usr/local
ZSH_COMPLETIONS ?= $(PREFIX)/share/zsh/site-functions
SHARE := $(DESTDIR)$(PREFIX)/share
DOCS := $(SHARE)/doc/contract-lens
DIST := contract-lens-$(VERSION)

# Each is SOURCE=DESTINATION. Quoted, so that a prefix may have spaces.
INSTALLED := \
	"build/share/man=$(SHARE)/man/man1/contract-lens.1" \
	"build/share/bash=$(SHARE)/bash-completion/completions/contract-lens" \
	"build/share/zsh=$(DESTDIR)$(ZSH_COMPLETIONS)/_contract-lens" \
	"build/share/fish=$(SHARE)/fish/vendor_completions.d/contract-lens.fish"
# Likewise, into the folder $(1).
documents = \
	"$(RUNTIME)/LICENSE=$(1)/licenses/tree-sitter" \
	"$(RUNTIME)/vendor/tree-sitter/lib/src/unicode/LICENSE=$(1)/licenses/icu" \
	"$(GRAMMAR)/LICENSE=$(1)/licenses/tree-sitter-c-sharp" \
	$(foreach file,$(wildcard *.md docs/*.* docs/*/*.* packaging/*.yml),"$(file)=$(1)/$(file)")
install_pairs = set -e; for pair in $(1); do \
	install -d "$$(dirname "$${pair\#*=}")"; install -m 644 "$${pair%%=*}" "$${pair\#*=}"; done
DESCRIPTIONS := $(addprefix build/share/,man bash zsh fish)

# Built with the program, so that `sudo make install` compiles nothing.
all: $(DESCRIPTIONS)

build/describe: build/release/packaging/describe.o build/release/libapp.a build/release/libcore.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

build/share/%: packaging/%.in build/describe
	@mkdir -p $(@D)
	build/describe $* < $< > $@

install: all
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 build/contract-lens "$(DESTDIR)$(PREFIX)/bin/contract-lens"
	@$(call install_pairs,$(INSTALLED) $(call documents,$(DOCS)))

uninstall:
	rm -rf "$(DESTDIR)$(PREFIX)/bin/contract-lens" "$(DOCS)"
	@for pair in $(INSTALLED); do rm -f "$${pair#*=}"; done

# The last commit, with the two parser packages.
dist: $(TREE_SITTER_UNPACKED)
	git archive --prefix=$(DIST)/vendor/ $(addprefix --add-file=,$(ARCHIVES)) --prefix=$(DIST)/ \
		-o build/$(DIST).tar.gz HEAD

deb: all
	rm -rf build/deb
	$(MAKE) install DESTDIR=build/deb PREFIX=/usr ZSH_COMPLETIONS=/usr/share/zsh/vendor-completions
	sh packaging/build-deb build/deb $(VERSION) build

# The old kind of search path also serves the libraries' own needs.
nupkg: build/release/tui/main.o build/release/libapp.a build/release/libcore.a
	rm -rf build/nupkg
	@$(call install_pairs,$(call documents,build/nupkg))
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/lib' -o build/nupkg/contract-lens
	sh packaging/build-nupkg build/nupkg $(VERSION) build

.PHONY: install uninstall dist deb nupkg
