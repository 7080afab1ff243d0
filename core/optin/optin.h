/* Whether Layer 2 is wanted: the first of prompt, instructions file, configuration and default that speaks.
 */
#pragma once

#include "core/base/location.h"
#include "core/repo/plan.h"

typedef enum { OPTIN_UNSET, OPTIN_NO, OPTIN_YES } OptinChoice;

/* What the user asked for. Zeroed, it asks for nothing. */
typedef struct {
    OptinChoice choice; /* --microcks, --no-microcks, or the choice made on screen; it outranks `prompt` */
    const char *prompt; /* may be NULL */
} OptinRequest;

typedef enum { OPTIN_PROMPT, OPTIN_FILE, OPTIN_CONFIG, OPTIN_DEFAULT, OPTIN_LEVELS } OptinSource;

typedef enum {
    SAYS_NOTHING,
    SAYS_NO,
    SAYS_YES,
    SAYS_UNCLEAR, /* an unclear prompt or an invalid file */
} OptinAnswer;

/* What one level says, whether or not it decides. */
typedef struct {
    OptinAnswer answer;
    const char *value;  /* "true", "false", or the unclear text as written; NULL if it says nothing */
    const char *detail; /* a phrase for the screen, such as "does not mention Microcks"; never NULL */
    Location at;        /* for the file: its path if it exists, and the key's line or 0 */
} OptinLevel;

typedef struct {
    const char *root; /* a folder; "" for the repository */
    OptinLevel level;
} OptinComponent;
typedef VEC(OptinComponent) OptinComponents;

/* Why the cascade gives no answer. Its context is {microcks: value, stack, source: the Optin's}. */
typedef struct {
    const char *type;    /* "invalid_contract_optin" or "clarification_needed"; NULL when not blocked */
    const char *message; /* what is wrong and what to change */
    const char *value;
    Location at; /* nowhere for a prompt */
} OptinBlocker;

typedef struct {
    bool microcks;      /* false when blocked */
    OptinSource source; /* the level that decides, or that blocks */
    Location at;        /* of the key, when a file decides */
    OptinLevel levels[OPTIN_LEVELS];
    OptinBlocker blocker;
    OptinComponents components;
} Optin;

/* Everything in the result lives in `pool`. A level below the deciding one is described, and never blocks. */
Optin optin_resolve(Pool *pool, const Snapshot *snapshot, OptinRequest request);

/* The answer for the services with those project files, whose components may speak where optin_resolve()
 * found none. Of several, an unclear one goes before a yes, and that before a no. */
Optin optin_for(Pool *pool, const Optin *optin, const Strings *projects);

/* "prompt", "skraft.instructions.md", "skraft-config.json" or "default". */
const char *optin_source_name(OptinSource source);

/* Whether that is a place of the instructions file or the configuration. */
bool optin_is_file(const char *path);

/* Plans to set the key in the instructions file, or to create that file, keeping every other byte. The plan
 * is empty if the file already says so. Fails where the file cannot be read or edited with certainty. */
bool optin_plan_save(Plan *plan, Pool *pool, const Snapshot *snapshot, bool microcks, Error *error);
