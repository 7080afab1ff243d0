/* The key `testing.contract.microcks` in skraft.instructions.md. */
#pragma once

#include "core/optin/markdown.h"
#include "core/optin/optin.h"

#define OPTIN_KEY "testing.contract.microcks"

/* One place where the key stands. */
typedef struct {
    OptinAnswer answer;
    const char *value;  /* as written */
    const char *broken; /* what is wrong with the YAML there; else NULL */
    int line, value_line;
} Setting;

/* A `testing:` or `contract:` map under which the key could be added. */
typedef struct {
    int line;
    const char *rest; /* of the key: "contract.microcks" or "microcks"; NULL if there is no such map */
} SettingParent;

typedef struct {
    Markdown markdown;
    VEC(Setting) settings;
    SettingParent parent;
} Instructions;

Instructions instructions_read(Pool *pool, const char *text, size_t size);

/* What the settings say together. */
OptinLevel instructions_level(Pool *pool, const Instructions *instructions, const char *path);

/* The file's text with the key set, and nothing else changed; NULL with `error` where that is not certain. */
const char *instructions_set(Pool *pool, const char *path, const Text *text, bool microcks, Error *error);
