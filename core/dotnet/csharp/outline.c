#include "core/dotnet/csharp/outline.h"

#include "core/base/lock.h"
#include "core/base/map.h"
#include "core/base/text.h"
#include "core/dotnet/csharp/layout.h"
#include "core/dotnet/csharp/parse.h"

#include <stdlib.h>

typedef struct {
    CsOutline *outline;
    Pool *scratch;
    const Tokens *tokens;
    Map aliases; /* to the simple name of the target */
} Sketch;

/* Never 0, which marks an empty slot. */
static uint32_t mention_hash(const char *word, size_t length)
{
    return (uint32_t)(hash_bytes(word, length) >> 32) | UINT32_C(1) << 31;
}

static uint32_t *mention_slot(uint32_t *table, uint32_t slots, uint32_t hash)
{
    uint32_t at = hash & (slots - 1);
    while (table[at] && table[at] != hash)
        at = (at + 1) & (slots - 1);
    return &table[at];
}

/* Most words that are sought are not there. A bit that says so is far quicker than a search that fails. */
static uint32_t *mention_bits(const CsOutline *outline, uint32_t hash)
{
    return &outline->mentions[outline->mention_slots + (hash / 32 & (outline->mention_slots / 2 - 1))];
}

static bool has_mention(const CsOutline *outline, uint32_t hash)
{
    return outline->problem || (*mention_bits(outline, hash) >> hash % 32 & 1 &&
                                *mention_slot(outline->mentions, outline->mention_slots, hash));
}

static void resize_mentions(CsOutline *outline, uint32_t slots)
{
    uint32_t *table = memory_alloc((slots + slots / 2) * sizeof(uint32_t));
    for (uint32_t i = 0; i < outline->mention_slots; i++)
        if (outline->mentions[i])
            *mention_slot(table, slots, outline->mentions[i]) = outline->mentions[i];
    free(outline->mentions);
    outline->mentions = table;
    outline->mention_slots = slots;
}

static void note_mentions(CsOutline *outline, const Tokens *tokens)
{
    enum { FEWEST_SLOTS = 32, MOST_SLOTS_AT_FIRST = 1024, TOKENS_PER_SLOT = 3 };
    uint32_t slots = FEWEST_SLOTS;
    while (slots < MOST_SLOTS_AT_FIRST && slots * TOKENS_PER_SLOT < tokens->count)
        slots *= 2;
    resize_mentions(outline, slots);
    uint32_t used = 0;
    VEC_EACH (token, *tokens) {
        if (token->kind != TOKEN_WORD)
            continue;
        const uint32_t start = token->start + (tokens->text[token->start] == '@');
        const uint32_t hash = mention_hash(tokens->text + start, token->end - start);
        uint32_t *slot = mention_slot(outline->mentions, outline->mention_slots, hash);
        used += !*slot;
        *slot = hash;
        if (used * 3 > outline->mention_slots * 2)
            resize_mentions(outline, outline->mention_slots * 2);
    }
    for (uint32_t i = 0; i < outline->mention_slots; i++)
        *mention_bits(outline, outline->mentions[i]) |= UINT32_C(1) << outline->mentions[i] % 32;
}

static int nesting_change(char sign)
{
    return (sign == '<' || sign == '(' || sign == '[') - (sign == '>' || sign == ')' || sign == ']');
}

static void note_using(Sketch *sketch, const Part *part)
{
    const Tokens *tokens = sketch->tokens;
    sketch->outline->has_global_usings |= token_is(tokens, part->all.start, "global");
    if (tokens->items[part->name + 1].sign != '=')
        return;
    uint32_t target = part->name;
    for (uint32_t at = part->name + 2; at < part->head.end && tokens->items[at].sign != '<'; at++)
        if (tokens->items[at].kind == TOKEN_WORD)
            target = at;
    Pool *pool = sketch->outline->pool;
    const char *alias = token_text(pool, tokens, part->name);
    vec_push(pool, &sketch->outline->aliases, alias);
    map_put(sketch->scratch, &sketch->aliases, alias, token_text(pool, tokens, target));
}

/* Reads `Name<T, U>(...) : A.B<C>(...), D where ...`. */
static void read_type_head(const Sketch *sketch, OutlineType *type, const Part *part)
{
    const Tokens *tokens = sketch->tokens;
    Pool *pool = sketch->outline->pool;
    bool in_parameters = tokens->items[part->name + 1].sign == '<';
    bool in_bases = false;
    int depth = 0;
    type->arity = in_parameters;
    for (uint32_t at = part->name + 1; at < part->head.end && tokens->items[at].sign != '{'; at++) {
        const Token *token = &tokens->items[at];
        depth += nesting_change(token->sign);
        in_parameters &= depth > 0;
        type->arity += in_parameters && depth == 1 && token->sign == ',';
        if (depth)
            continue;
        if (token_is(tokens, at, "where"))
            break;
        in_bases |= token->sign == ':';
        if (in_bases && token->kind == TOKEN_WORD && token[1].sign != '.' && token[1].sign != ':') {
            const char *name = token_text(pool, tokens, at);
            const char *target = map_get(&sketch->aliases, name);
            vec_push(pool, &type->bases, target ? target : name);
        }
    }
}

static void note_type(const Sketch *sketch, const Part *part, int outer)
{
    CsOutline *outline = sketch->outline;
    OutlineType type = {.name = "Program", .space = pool_strdup(outline->pool, part->space), .outer = outer};
    type.has_main = type.top_level = part->kind == PART_STATEMENTS;
    type.modifiers = type.top_level ? CS_PARTIAL : part->modifiers;
    if (!type.top_level) {
        type.name = token_text(outline->pool, sketch->tokens, part->name);
        read_type_head(sketch, &type, part);
    }
    vec_push(outline->pool, &outline->types, type);
    vec_push(outline->pool, &outline->names, type.name);
}

static bool has_this_parameter(const Tokens *tokens, const Part *part)
{
    for (uint32_t at = part->name; at < part->head.end; at++)
        if (token_is(tokens, at, "this"))
            return true;
    return false;
}

static void note_extension(const Sketch *sketch, OutlineType *type, uint32_t token)
{
    CsOutline *outline = sketch->outline;
    const char *name = token_text(outline->pool, sketch->tokens, token);
    vec_push(outline->pool, &type->extensions, name);
    vec_push(outline->pool, &outline->names, name);
}

static void note_method(const Sketch *sketch, OutlineType *type, const Part *part)
{
    const bool is_static = part->modifiers & CS_STATIC;
    type->has_main |= is_static && token_is(sketch->tokens, part->name, "Main");
    if (part->extension != NO_PART || (is_static && has_this_parameter(sketch->tokens, part)))
        note_extension(sketch, type, part->name);
}

/* A property's name stands right before its accessors. */
static uint32_t property_name(const Tokens *tokens, const Part *part)
{
    uint32_t at = part->head.start + 1;
    while (at < part->head.end && tokens->items[at].sign != '{')
        at++;
    return at - 1;
}

static void note_declarations(Sketch *sketch)
{
    const Layout layout = layout_of(sketch->scratch, sketch->tokens);
    int *type_of_part = pool_alloc(sketch->scratch, layout.parts.count * sizeof(int));
    VEC_EACH (part, layout.parts) {
        const int owner = part->owner == NO_PART ? -1 : type_of_part[part->owner];
        type_of_part[part - layout.parts.items] = (int)sketch->outline->types.count;
        if (part->kind == PART_USING)
            note_using(sketch, part);
        else if (part->kind == PART_TYPE || part->kind == PART_STATEMENTS)
            note_type(sketch, part, owner);
        else if (part->kind == PART_METHOD)
            note_method(sketch, &sketch->outline->types.items[owner], part);
        else if (part->kind == PART_VARIABLE && part->extension != NO_PART)
            note_extension(sketch, &sketch->outline->types.items[owner], property_name(sketch->tokens, part));
    }
}

/* For each migration, EF Core writes the whole model into one method that nothing here reads. Those files can
 * be most of a repository's C#. Gives the text up to that method, where the file is one of them. */
static bool read_migration_head(Text *text, Pool *pool, const Snapshot *snapshot, const SourceFile *file)
{
    enum { LONGEST_HEAD = 2048 };
    Error error = {0};
    const bool is_generated = text_ends(file->path, ".Designer.cs") &&
                              snapshot_read_start(text, pool, snapshot, file, LONGEST_HEAD, &error) &&
                              text_starts(text->data, "// <auto-generated />");
    error_done(&error);
    const char *method =
        is_generated ? strstr(text->data, "protected override void BuildTargetModel(") : NULL;
    if (method) {
        text->size = (size_t)(method - text->data);
        text->data = pool_strndup(pool, text->data, text->size);
    }
    return method;
}

CsOutline *outline_new(const Snapshot *snapshot, const SourceFile *file, const Strings *symbols)
{
    Pool *pool = pool_new();
    CsOutline *outline = POOL_NEW(pool, CsOutline);
    outline->pool = pool;
    outline->path = pool_strdup(pool, file->path);
    outline->stamp = file->stamp;
    atomic_init(&outline->holders, 1);
    lock_init(&outline->lock);
    Pool *scratch = pool_new();
    Text text = {0};
    Error error = {0};
    if (read_migration_head(&text, scratch, snapshot, file) ||
        snapshot_read(&text, scratch, snapshot, file, &error)) {
        Tokens tokens = tokens_of_code(text.data, text.size, symbols);
        outline->conflict_line = tokens.conflict_line;
        outline->conditional = tokens.conditional;
        note_mentions(outline, &tokens);
        note_declarations(&(Sketch){.outline = outline, .scratch = scratch, .tokens = &tokens});
        tokens_done(&tokens);
    } else {
        outline->problem = pool_strdup(pool, error.message);
    }
    error_done(&error);
    pool_free(scratch);
    return outline;
}

CsOutline *outline_retain(CsOutline *outline)
{
    atomic_fetch_add(&outline->holders, 1);
    return outline;
}

void outline_release(CsOutline *outline)
{
    if (atomic_fetch_sub(&outline->holders, 1) > 1)
        return;
    uv_mutex_destroy(&outline->lock);
    free(outline->mentions);
    pool_free(outline->pool);
}

const CsFile *outline_parse(CsOutline *outline, Phrasebook *book, const Snapshot *snapshot,
                            const Strings *symbols)
{
    if (atomic_load(&outline->file) || outline->problem)
        return atomic_load(&outline->file);
    uv_mutex_lock(&outline->lock);
    const SourceFile *source = snapshot_find(snapshot, outline->path);
    Text text = {0};
    Error error = {0};
    if (!atomic_load(&outline->file) && source &&
        snapshot_read(&text, outline->pool, snapshot, source, &error))
        atomic_store(&outline->file,
                     cs_file_parse(outline->pool, book, outline->path, text.data, text.size, symbols));
    error_done(&error);
    uv_mutex_unlock(&outline->lock);
    return atomic_load(&outline->file);
}

const char *cs_outline_path(const CsOutline *outline)
{
    return outline->path;
}

int cs_outline_conflict(const CsOutline *outline)
{
    return outline->conflict_line;
}

const char *cs_outline_problem(const CsOutline *outline)
{
    return outline->problem;
}

const Strings *cs_outline_names(const CsOutline *outline)
{
    return &outline->names;
}

bool cs_outline_mentions(const CsOutline *outline, const char *identifier)
{
    return has_mention(outline, cs_word(identifier));
}

uint32_t cs_word(const char *identifier)
{
    return mention_hash(identifier, strlen(identifier));
}

bool cs_outline_mentions_any(const CsOutline *outline, const CsWords *words)
{
    VEC_EACH (word, *words)
        if (has_mention(outline, *word))
            return true;
    return false;
}

CsWords cs_words(Pool *pool, const char *names)
{
    const Strings split = text_split(pool, names, ' ');
    CsWords words = {0};
    VEC_EACH (name, split)
        vec_push(pool, &words, cs_word(*name));
    return words;
}
