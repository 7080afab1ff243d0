#include "core/optin/optin.h"

#include "core/base/text.h"
#include "core/optin/components.h"
#include "core/optin/instructions.h"
#include "core/optin/prompt.h"

#define FILE_NAME "skraft.instructions.md"
#define NO_COMPONENT "no component holds the service"
#define USUAL_PLACE ".github/instructions/" FILE_NAME

static const SourceFile *find_file(const Snapshot *snapshot)
{
    const SourceFile *file = snapshot_find(snapshot, USUAL_PLACE);
    return file ? file : snapshot_find(snapshot, FILE_NAME);
}

static OptinLevel prompt_level(Pool *pool, OptinRequest request)
{
    if (request.choice == OPTIN_YES)
        return (OptinLevel){.answer = SAYS_YES, .value = "true", .detail = "chosen"};
    if (request.choice == OPTIN_NO)
        return (OptinLevel){.answer = SAYS_NO, .value = "false", .detail = "chosen"};
    return request.prompt && *request.prompt ? prompt_read(pool, request.prompt)
                                             : (OptinLevel){.detail = "not set"};
}

static OptinLevel file_level(Pool *pool, const Snapshot *snapshot)
{
    const SourceFile *file = find_file(snapshot);
    if (!file)
        return (OptinLevel){.detail = "no such file"};
    const char *path = pool_strdup(pool, file->path);
    Pool *scratch = pool_new();
    Error error = {0};
    Text text = {0};
    OptinLevel level = {.answer = SAYS_UNCLEAR, .value = "", .at = {path, 1}};
    if (snapshot_read(&text, scratch, snapshot, file, &error)) {
        const Instructions instructions = instructions_read(scratch, text.data, text.size);
        level = instructions_level(pool, &instructions, path);
    } else {
        level.detail = pool_format(pool, "it cannot be read (%s)", error.message);
    }
    error_done(&error);
    pool_free(scratch);
    return level;
}

static OptinBlocker blocker_of(Pool *pool, OptinSource source, const OptinLevel *level)
{
    if (source == OPTIN_PROMPT)
        return (OptinBlocker){.type = "clarification_needed",
                              .message =
                                  pool_format(pool,
                                              "The prompt %s. Say \"with Microcks\" or \"without Microcks\", "
                                              "or pass --microcks or --no-microcks.",
                                              level->detail),
                              .value = level->value};
    return (OptinBlocker){
        .type = "invalid_contract_optin",
        .message = pool_format(
            pool, "%s:%d: %s. Set it once, to true or false, or pass --microcks or --no-microcks.",
            level->at.path, level->at.line, level->detail),
        .value = level->value,
        .at = level->at};
}

static Optin decided(Pool *pool, Optin optin)
{
    optin.source = OPTIN_PROMPT;
    optin.blocker = (OptinBlocker){0};
    while (optin.source < OPTIN_DEFAULT && optin.levels[optin.source].answer == SAYS_NOTHING)
        optin.source++;
    const OptinLevel *level = &optin.levels[optin.source];
    optin.microcks = level->answer == SAYS_YES;
    optin.at = level->at;
    if (level->answer == SAYS_UNCLEAR)
        optin.blocker = blocker_of(pool, optin.source, level);
    return optin;
}

Optin optin_resolve(Pool *pool, const Snapshot *snapshot, OptinRequest request)
{
    const SourceFile *config = snapshot_find(snapshot, CONFIG_FILE_NAME);
    const Optin optin = {
        .levels =
            {
                [OPTIN_PROMPT] = prompt_level(pool, request),
                [OPTIN_FILE] = file_level(pool, snapshot),
                [OPTIN_CONFIG] = {.detail = config ? NO_COMPONENT : "no such file",
                                  .at.path = config ? pool_strdup(pool, config->path) : NULL},
                [OPTIN_DEFAULT] = {.answer = SAYS_NO, .value = "false", .detail = "Layer 1 alone"},
            },
        .components = config ? components_read(pool, snapshot, config) : (OptinComponents){0}};
    return decided(pool, optin);
}

Optin optin_for(Pool *pool, const Optin *optin, const Strings *projects)
{
    Optin own = *optin;
    OptinLevel *level = &own.levels[OPTIN_CONFIG];
    if (own.components.count)
        *level = (OptinLevel){.detail = NO_COMPONENT, .at.path = level->at.path};
    VEC_EACH (project, *projects) {
        const OptinComponent *component = component_holding(&own.components, *project);
        if (component && component->level.answer >= level->answer)
            *level = component->level;
    }
    return decided(pool, own);
}

const char *optin_source_name(OptinSource source)
{
    if (source == OPTIN_FILE || source == OPTIN_CONFIG)
        return source == OPTIN_FILE ? FILE_NAME : CONFIG_FILE_NAME;
    return source == OPTIN_PROMPT ? "prompt" : "default";
}

bool optin_is_file(const char *path)
{
    return text_is_nocase(path, USUAL_PLACE) || text_is_nocase(path, FILE_NAME) ||
           text_is_nocase(path, CONFIG_FILE_NAME);
}

bool optin_plan_save(Plan *plan, Pool *pool, const Snapshot *snapshot, bool microcks, Error *error)
{
    static const char fresh[] = "---\napplyTo: \"**\"\n---\n\n# SKRAFT settings\n";
    const SourceFile *file = find_file(snapshot);
    const char *path = file ? pool_strdup(pool, file->path) : USUAL_PLACE;
    Text before = {fresh, sizeof fresh - 1, ENCODING_UTF8};
    *plan = (Plan){0};
    if (file && !snapshot_read(&before, pool, snapshot, file, error))
        return false;
    const char *edited = instructions_set(pool, path, &before, microcks, error);
    if (edited && !text_is(edited, before.data)) {
        const Text after = {edited, strlen(edited), before.encoding};
        vec_push(pool, &plan->changes,
                 (FileChange){path, "Opt-in", file ? pool_copy(pool, &before, sizeof before) : NULL,
                              pool_copy(pool, &after, sizeof after)});
    }
    return edited != NULL;
}
