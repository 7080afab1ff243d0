#include "core/dotnet/csharp/grammar.h"

#include "core/dotnet/csharp/arena.h"

#include <stdlib.h>
#include <tree_sitter/api.h>
#include <uv.h>

const TSLanguage *tree_sitter_c_sharp(void);

enum { MOST_SYMBOLS = 1024, MOST_FIELDS = 64, SKIPPED = UINT8_MAX };

/* The grammar's numbers as ours: filled once, then only read. */
static struct {
    uint8_t rules[MOST_SYMBOLS];
    uint8_t fields[MOST_FIELDS];
} numbering;

typedef struct {
    Pool *pool;
    TSTreeCursor cursor;
    bool has_error;
} Walk;

static uint8_t number_of(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (text_is(names[i], name))
            return (uint8_t)i;
    return 0;
}

static void fill_numbering(void)
{
#define AS_TEXT(name) #name,
    static const char *const rules[] = {NULL, NULL, GRAMMAR_RULES(AS_TEXT)};
    static const char *const fields[] = {NULL, GRAMMAR_FIELDS(AS_TEXT)};
    const TSLanguage *language = tree_sitter_c_sharp();
    for (TSSymbol symbol = 0; symbol < ts_language_symbol_count(language) && symbol < MOST_SYMBOLS;
         symbol++) {
        const char *name = ts_language_symbol_name(language, symbol);
        const bool kept =
            ts_language_symbol_type(language, symbol) == TSSymbolTypeRegular || text_among(name, "this base");
        numbering.rules[symbol] = kept ? number_of(name, rules, COUNT_OF(rules)) : SKIPPED;
    }
    for (TSFieldId field = 1; field <= ts_language_field_count(language) && field < MOST_FIELDS; field++)
        numbering.fields[field] =
            number_of(ts_language_field_name_for_id(language, field), fields, COUNT_OF(fields));
}

static bool has_parts(const Phrase *phrase)
{
    const Rule rule = phrase->rule;
    return rule != RULE_ERROR && rule != RULE_identifier && rule != RULE_string_literal &&
           rule != RULE_modifier && rule != RULE_predefined_type && rule != RULE_implicit_type &&
           rule != RULE_boolean_literal;
}

static void copy_children(Walk *walk, Phrase *parent, int depth)
{
    Phrase **link = &parent->child;
    for (bool more = true; more; more = ts_tree_cursor_goto_next_sibling(&walk->cursor)) {
        const TSNode node = ts_tree_cursor_current_node(&walk->cursor);
        const TSSymbol symbol = ts_node_symbol(node);
        const bool missing = walk->has_error && ts_node_is_missing(node) && !text_is(ts_node_type(node), ";");
        const uint8_t rule = symbol < MOST_SYMBOLS && !missing ? numbering.rules[symbol] : RULE_ERROR;
        parent->broken |= rule == RULE_ERROR;
        if (rule == SKIPPED)
            continue;
        Phrase *phrase = POOL_NEW(walk->pool, Phrase);
        const uint32_t start = ts_node_start_byte(node);
        const uint32_t end = ts_node_end_byte(node);
        phrase->rule = depth < CS_DEEPEST && end > start ? rule : RULE_ERROR;
        phrase->field = numbering.fields[ts_tree_cursor_current_field_id(&walk->cursor) % MOST_FIELDS];
        phrase->first = start;
        phrase->last = end > start ? end - 1 : start;
        parent->broken |= end == start;
        *link = phrase;
        link = &phrase->next;
        if (has_parts(phrase) && ts_tree_cursor_goto_first_child(&walk->cursor)) {
            copy_children(walk, phrase, depth + 1);
            ts_tree_cursor_goto_parent(&walk->cursor);
        }
    }
}

static const char *read_draft(void *payload, uint32_t offset, TSPoint position, uint32_t *length)
{
    (void)position;
    const Str *text = payload;
    *length = offset < text->length ? (uint32_t)text->length - offset : 0;
    return *length ? text->data + offset : "";
}

/* Recovery from errors can take quadratic time. The parser reports every hundred steps; valid code takes a
 * few for each byte. */
static bool is_exhausted(TSParseState *state)
{
    size_t *reports_left = state->payload;
    return (*reports_left)-- == 0;
}

static TSTree *parse(const Str *text)
{
    enum { LEAST_REPORTS = 100, LONGEST_DRAFT = 1024 * 1024 }; /* a byte takes about 300 in its tree */
    if (text->length > LONGEST_DRAFT)
        return NULL;
    size_t reports_left = LEAST_REPORTS + text->length / 2;
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, tree_sitter_c_sharp());
    const TSInput input = {.payload = (void *)text, .read = read_draft, .encoding = TSInputEncodingUTF8};
    TSTree *tree =
        ts_parser_parse_with_options(parser, NULL, input, (TSParseOptions){&reports_left, is_exhausted});
    ts_parser_delete(parser);
    return tree;
}

static void prepare(void)
{
    fill_numbering();
    arena_install();
}

Parsed grammar_parse(Pool *pool, const Str *text)
{
    enum { LARGEST_POOLED = 32 * 1024, USUAL_WORDS = 8 * 1024 }; /* an arena reuses nothing */
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, prepare);
    size_t space[USUAL_WORDS];
    Arena arena = {text->length < LARGEST_POOLED ? pool_new() : NULL, space, USUAL_WORDS};
    arena_use(arena.pool ? &arena : NULL);
    Walk walk = {.pool = pool, .has_error = true};
    Phrase root = {0};
    TSTree *tree = parse(text);
    if (tree) {
        const TSNode top = ts_tree_root_node(tree);
        walk.has_error = ts_node_has_error(top);
        walk.cursor = ts_tree_cursor_new(top);
        if (!ts_node_is_error(top) && ts_tree_cursor_goto_first_child(&walk.cursor))
            copy_children(&walk, &root, 0);
        ts_tree_cursor_delete(&walk.cursor);
    }
    if (!arena.pool)
        ts_tree_delete(tree);
    arena_use(NULL);
    pool_free(arena.pool);
    return (Parsed){root.child, walk.has_error, root.child && !root.child->next};
}

Phrase *child_in(const Phrase *phrase, Field field)
{
    Phrase *child = phrase ? phrase->child : NULL;
    while (child && child->field != field)
        child = child->next;
    return child;
}

Phrase *child_of(const Phrase *phrase, Rule rule)
{
    Phrase *child = phrase ? phrase->child : NULL;
    while (child && child->rule != rule)
        child = child->next;
    return child;
}

const Phrase *last_child(const Phrase *phrase)
{
    const Phrase *child = phrase ? phrase->child : NULL;
    while (child && child->next)
        child = child->next;
    return child;
}
