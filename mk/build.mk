CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	-Wwrite-strings -Wundef -Wvla $(if $(WERROR),-Werror)
SANITIZERS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

PACKAGES := ncursesw libcjson yaml-0.1 expat libuv libpcre2-8 libgit2

ifneq ($(filter-out clean uninstall dist format,$(or $(GOALS),all)),)
ifneq ($(shell sh mk/deps check build $(PURPOSES) || echo missing),)
$(error something that this needs is not installed)
endif
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I $(PACKAGES)))
LIBRARIES := $(shell pkg-config --libs $(PACKAGES)) -pthread -lm
endif

COMPILE_FLAGS = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -DCONTRACT_LENS_VERSION='"$(VERSION)"' -I. \
	-isystem $(TREE_SITTER_INCLUDE) $(PACKAGE_CFLAGS) $(CPPFLAGS)

CORE_SOURCES := $(sort $(shell find core -name '*.c'))
APP_SOURCES := $(sort $(shell find views tui -name '*.c'))
SUPPORT_SOURCES := $(wildcard tests/support/*.c)
RESOURCES := $(sort $(shell find themes examples core/dotnet/templates -type f \
	-not -path '*/bin/*' -not -path '*/obj/*' 2>/dev/null) $(wildcard core/dotnet/libraries/*.table))

# One flavour of the build: $(1) is its folder under build/, $(2) its compiler flags.
define flavour
build/$(1)/%.o: %.c | $(TREE_SITTER_UNPACKED)
	@mkdir -p $$(@D)
	$$(CC) $$(COMPILE_FLAGS) $$(WARNINGS) $(2) -MMD -MP -c $$< -o $$@

build/$(1)/libcore.a: $(CORE_SOURCES:%.c=build/$(1)/%.o) build/$(1)/build/resources.o $(TREE_SITTER_OBJECTS)
	@rm -f $$@
	@$$(AR) qcs $$@ $$^

build/$(1)/libapp.a: $(patsubst %.c,build/$(1)/%.o,$(filter-out tui/main.c,$(APP_SOURCES)))
	@rm -f $$@
	@$$(AR) qcs $$@ $$^

build/$(1)/contract-lens: build/$(1)/tui/main.o build/$(1)/libapp.a build/$(1)/libcore.a
	$$(CC) $(2) $$(LDFLAGS) $$^ $$(LIBRARIES) -o $$@

build/$(1)/libsupport.a: $(SUPPORT_SOURCES:%.c=build/$(1)/%.o)
	@rm -f $$@
	@$$(AR) qcs $$@ $$^

build/$(1)/tests/unit/%: build/$(1)/tests/unit/%.o build/$(1)/libsupport.a \
		build/$(1)/libapp.a build/$(1)/libcore.a
	$$(CC) $(2) $$(LDFLAGS) $$^ $$(LIBRARIES) $$(shell pkg-config --libs cmocka) -o $$@
endef

$(eval $(call flavour,release,$$(CFLAGS)))
$(eval $(call flavour,asan,$$(SANITIZERS)))
$(eval $(call flavour,tsan,-O1 -g -fsanitize=thread))

# The newest Expat deprecates its position functions for 64-bit ones that older releases lack.
%/projects/xml.o: WARNINGS += -Wno-deprecated-declarations

all: build/contract-lens

build/contract-lens: build/release/contract-lens
	cp -f $< $@.new && mv -f $@.new $@

# Changes when a resource is added or removed, which no file's time shows.
build/resources.list: FORCE
	@mkdir -p $(@D)
	@echo $(RESOURCES) | cmp -s - $@ || echo $(RESOURCES) > $@

build/resources.c: mk/embed build/resources.list $(RESOURCES)
	@mkdir -p $(@D)
	@sh mk/embed $(RESOURCES) > $@

demo: build/contract-lens
	build/contract-lens demo

clean:
	rm -rf build

.PHONY: all demo clean FORCE
.SECONDARY:
.DELETE_ON_ERROR:
-include $(shell find build/release build/asan build/tsan build/fuzz -name '*.d' 2>/dev/null)
