#include "core/dotnet/csharp/layout.h"

#include "core/base/str.h"
#include "core/dotnet/csharp/brackets.h"

#include <stdlib.h>

enum { DEEPEST_DECLARATION = 64, LONGEST_NAMESPACE = 1024 };

typedef struct {
    Pool *pool;
    const Tokens *tokens;
    const uint32_t *last; /* of each bracket's group */
    Layout layout;
    bool declared; /* a type or a namespace was seen, so no statement can follow */
} Scanner;

/* What holds the declarations being read. */
typedef struct {
    const char *space;
    int owner, extension;
    int depth;
    uint32_t end;
} Container;

static void scan_container(Scanner *scanner, uint32_t at, Container container);

static char sign_at(const Scanner *scanner, uint32_t at)
{
    return scanner->tokens->items[at].sign;
}

static bool is_word(const Scanner *scanner, uint32_t at)
{
    return scanner->tokens->items[at].kind == TOKEN_WORD;
}

static void note_error(Scanner *scanner, uint32_t at)
{
    if (!scanner->layout.error_line)
        scanner->layout.error_line = scanner->tokens->items[at].line;
}

/* The token after this one, or after the group that it opens. */
static uint32_t step(const Scanner *scanner, uint32_t at, uint32_t end)
{
    const char sign = sign_at(scanner, at);
    const uint32_t next = (sign == '(' || sign == '[' || sign == '{' ? scanner->last[at] : at) + 1;
    return next < end ? next : end;
}

/* Where the `;` is, or where it is missing. */
static uint32_t find_semicolon(const Scanner *scanner, uint32_t at, uint32_t end)
{
    while (at < end && sign_at(scanner, at) != ';' && !starts_member(scanner->tokens, at))
        at = step(scanner, at, end);
    return at;
}

static uint32_t past_semicolon(const Scanner *scanner, uint32_t at, uint32_t end)
{
    return at + (at < end && sign_at(scanner, at) == ';');
}

/* The `{`, `=>`, `=` or `;` that ends a declaration's head, or where one is missing. */
static uint32_t find_head_end(const Scanner *scanner, uint32_t at, uint32_t end)
{
    for (; at < end; at = step(scanner, at, end)) {
        const char sign = sign_at(scanner, at);
        if (sign == '{' || sign == SIGN_ARROW || sign == '=' || sign == ';' ||
            starts_member(scanner->tokens, at))
            break;
    }
    return at;
}

/* Reads the block that opens at `open` as a container, and gives the token after it. */
static uint32_t scan_block(Scanner *scanner, uint32_t open, Container inner)
{
    const uint32_t after = step(scanner, open, inner.end);
    inner.end = after - (sign_at(scanner, after - 1) == '}');
    if (++inner.depth > DEEPEST_DECLARATION)
        note_error(scanner, open);
    else
        scan_container(scanner, open + 1, inner);
    return after;
}

static uint32_t add_part(Scanner *scanner, const Part *part)
{
    vec_push(scanner->pool, &scanner->layout.parts, *part);
    return part->all.end;
}

static uint32_t scan_namespace(Scanner *scanner, uint32_t at, Container *container)
{
    Str space = {0};
    str_add(&space, container->space);
    for (bool more = true; more && at < container->end && is_word(scanner, at); at += 1 + more) {
        if (space.length < LONGEST_NAMESPACE) {
            str_add(&space, space.length ? "." : "");
            str_add(&space, token_text(scanner->pool, scanner->tokens, at));
        }
        more = sign_at(scanner, at + 1) == '.';
    }
    Container inner = *container;
    inner.space = str_finish(&space, scanner->pool);
    scanner->declared = true;
    if (at < container->end && sign_at(scanner, at) == '{')
        return scan_block(scanner, at, inner);
    *container = inner;
    return at;
}

/* Reads a using directive; gives 0 where `using` opens a statement. */
static uint32_t scan_using(Scanner *scanner, Part *part, uint32_t end)
{
    const Tokens *tokens = scanner->tokens;
    uint32_t at = part->all.start + token_is(tokens, part->all.start, "global");
    if (!token_is(tokens, at++, "using"))
        return 0;
    for (; token_among(tokens, at, "static unsafe"); at++)
        part->modifiers |= modifier_at(tokens, at);
    if (at >= end || !is_word(scanner, at))
        return 0;
    part->name = at;
    if (part->modifiers || sign_at(scanner, at + 1) == '=') {
        at = find_semicolon(scanner, at, end);
    } else {
        for (at++; sign_at(scanner, at) == '.' || sign_at(scanner, at) == ':';)
            at += 1 + is_word(scanner, at + 1);
        if (at > end || (sign_at(scanner, at) != ';' && tokens->items[at].line == tokens->items[at - 1].line))
            return 0;
    }
    part->kind = PART_USING;
    part->all.end = part->head.end = at;
    return add_part(scanner, part);
}

/* The token that names the type whose keyword is at `at`, or 0 if there is no such keyword. */
static uint32_t type_name_at(const Scanner *scanner, uint32_t at)
{
    const Tokens *tokens = scanner->tokens;
    if (!token_among(tokens, at, "class struct interface enum record"))
        return 0;
    at += token_is(tokens, at, "record") && token_among(tokens, at + 1, "class struct") ? 2 : 1;
    return is_word(scanner, at) && !modifier_at(tokens, at) ? at : 0;
}

static uint32_t scan_type(Scanner *scanner, Part *part, Container container)
{
    const uint32_t open = find_head_end(scanner, part->name + 1, container.end);
    const bool has_block = open < container.end && sign_at(scanner, open) == '{';
    const bool is_enum = token_is(scanner->tokens, part->name - 1, "enum");
    part->all.end =
        has_block ? step(scanner, open, container.end) : past_semicolon(scanner, open, container.end);
    part->head.end = is_enum ? part->all.end : open;
    *(part->kind == PART_TYPE ? &container.owner : &container.extension) = (int)scanner->layout.parts.count;
    scanner->declared = true;
    add_part(scanner, part);
    return has_block && !is_enum ? scan_block(scanner, open, container) : part->all.end;
}

/* The token that names the method whose head this is, or 0 if it is no method's. */
static uint32_t method_name_in(const Scanner *scanner, uint32_t start, uint32_t end)
{
    uint32_t name = 0;
    int angles = 0;
    for (uint32_t at = start; at < end; at = step(scanner, at, end)) {
        const char sign = sign_at(scanner, at);
        angles += (sign == '<') - (sign == '>');
        if (!angles && is_word(scanner, at))
            name = at;
        else if (!angles && sign == '(' && name)
            return name;
    }
    return 0;
}

static bool has_only_auto_accessors(const Scanner *scanner, uint32_t open, uint32_t after)
{
    for (uint32_t at = open + 1; at < after; at = step(scanner, at, after))
        if (sign_at(scanner, at) == '{' || sign_at(scanner, at) == SIGN_ARROW)
            return false;
    return true;
}

/* The body in an accessor list that has nothing but a getter; else an empty range. */
static TokenRange lone_getter(const Scanner *scanner, uint32_t open, uint32_t after)
{
    const uint32_t start = open + 2, close = after - 1;
    if (start >= close || !token_is(scanner->tokens, open + 1, "get") || sign_at(scanner, close) != '}')
        return (TokenRange){0, 0};
    if (sign_at(scanner, start) == '{' && step(scanner, start, after) == close)
        return (TokenRange){start, close};
    const bool is_arrow =
        sign_at(scanner, start) == SIGN_ARROW && find_semicolon(scanner, start, close) == close - 1;
    return is_arrow ? (TokenRange){start, close - 1} : (TokenRange){0, 0};
}

/* Events, delegates, finalizers and operators other than conversions have no place in the tree. Gives the
 * token after the keyword or operator that shows one, else 0. */
static uint32_t past_ignored_kind(const Scanner *scanner, uint32_t at, uint32_t end)
{
    for (; at < end; at = step(scanner, at, end)) {
        if (token_is(scanner->tokens, at, "operator")) {
            if (is_word(scanner, at + 1) && at > 0 &&
                token_among(scanner->tokens, at - 1, "implicit explicit"))
                return 0;
            while (sign_at(scanner, ++at) && sign_at(scanner, at) != '(')
                continue;
            return at;
        }
        if (sign_at(scanner, at) == '~' || token_among(scanner->tokens, at, "event delegate"))
            return at + 1;
    }
    return 0;
}

static uint32_t scan_member(Scanner *scanner, Part *part, uint32_t at, uint32_t end)
{
    uint32_t stop = find_head_end(scanner, at, end);
    const uint32_t ignored = past_ignored_kind(scanner, at, stop);
    if (ignored)
        stop = find_head_end(scanner, ignored < end ? ignored : end, end);
    const char sign = (char)(stop < end ? sign_at(scanner, stop) : 0);
    part->name = method_name_in(scanner, at, stop);
    part->kind = part->name ? PART_METHOD : PART_VARIABLE;
    part->head.end = stop;
    if (sign == '{') {
        part->all.end = step(scanner, stop, end);
        part->body =
            part->name ? (TokenRange){stop, part->all.end} : lone_getter(scanner, stop, part->all.end);
        if (!part->name && part->all.end < end && sign_at(scanner, part->all.end) == '=')
            part->head.end = part->all.end =
                past_semicolon(scanner, find_semicolon(scanner, part->all.end, end), end);
        else if (!part->body.end && !has_only_auto_accessors(scanner, stop, part->all.end))
            part->head.end = part->all.end;
    } else {
        const uint32_t semicolon = find_semicolon(scanner, stop, end);
        part->all.end = past_semicolon(scanner, semicolon, end);
        if (sign == SIGN_ARROW)
            part->body = (TokenRange){stop, semicolon};
        else if (!part->name)
            part->head.end = part->all.end;
    }
    return ignored || part->head.end == part->head.start ? part->all.end : add_part(scanner, part);
}

/* Reads up to a `;` or the end of a block, and joins that to the top-level statements. */
static uint32_t scan_statement(Scanner *scanner, Part *part, uint32_t end)
{
    uint32_t at = part->all.start;
    for (char sign = 0; at < end && sign != ';' && sign != '{'; at = step(scanner, at, end)) {
        if (at > part->all.start && starts_member(scanner->tokens, at))
            break;
        sign = sign_at(scanner, at);
    }
    Layout *layout = &scanner->layout;
    if (scanner->declared) {
        note_error(scanner, part->all.start);
    } else if (layout->parts.count && vec_last(&layout->parts).kind == PART_STATEMENTS) {
        vec_last(&layout->parts).all.end = at;
    } else {
        part->kind = PART_STATEMENTS;
        part->all.end = at;
        add_part(scanner, part);
    }
    return at;
}

static uint32_t scan_declaration(Scanner *scanner, Part *part, const Container *container)
{
    const Tokens *tokens = scanner->tokens;
    const uint32_t end = container->end;
    uint32_t at = part->all.start;
    while (at < end && sign_at(scanner, at) == '[')
        at = step(scanner, at, end);
    for (; at < end; at++) {
        const unsigned modifier = modifier_at(tokens, at);
        if (!modifier && !token_among(tokens, at, "new unsafe extern volatile ref file"))
            break;
        part->modifiers |= token_is(tokens, at, "file") ? CS_FILE_LOCAL : modifier;
    }
    part->name = type_name_at(scanner, at);
    if (part->name && part->name < end) {
        part->kind = PART_TYPE;
        return scan_type(scanner, part, *container);
    }
    if (container->owner == NO_PART)
        return token_is(tokens, at, "delegate") ? scan_member(scanner, part, at, end)
                                                : scan_statement(scanner, part, end);
    if (token_is(tokens, at, "extension")) {
        for (part->name = at; part->name < end &&
                              (is_word(scanner, part->name) || strchr("<,>", sign_at(scanner, part->name)));)
            part->name++;
        if (part->name < end && sign_at(scanner, part->name) == '(' && !part->modifiers) {
            part->kind = PART_EXTENSION;
            part->head.start = at;
            part->name--;
            return scan_type(scanner, part, *container);
        }
    }
    return scan_member(scanner, part, at, end);
}

/* Reads what only a file or a namespace can hold; gives 0 if something else starts there. */
static uint32_t scan_directive(Scanner *scanner, Part *part, Container *container)
{
    const Tokens *tokens = scanner->tokens;
    const uint32_t at = part->all.start;
    if (token_is(tokens, at, "namespace"))
        return scan_namespace(scanner, at + 1, container);
    if (token_is(tokens, at, "extern") && token_is(tokens, at + 1, "alias"))
        return find_semicolon(scanner, at, container->end);
    if (sign_at(scanner, at) == '[' && token_among(tokens, at + 1, "assembly module") &&
        sign_at(scanner, at + 2) == ':') {
        part->kind = PART_ASSEMBLY_ATTRIBUTES;
        part->all.end = part->head.end = step(scanner, at, container->end);
        part->head.start = at + 3;
        return part->head.start < part->head.end ? add_part(scanner, part) : part->all.end;
    }
    return scan_using(scanner, part, container->end);
}

static void scan_container(Scanner *scanner, uint32_t at, Container container)
{
    const Layout *layout = &scanner->layout;
    while (at < container.end) {
        const bool in_statements = layout->parts.count && vec_last(&layout->parts).kind == PART_STATEMENTS;
        if ((sign_at(scanner, at) == ';' || sign_at(scanner, at) == '}') &&
            (!in_statements || scanner->declared)) {
            at++;
            continue;
        }
        Part part = {.all = {at, at}, .head = {at, at}, .space = container.space};
        part.owner = container.owner;
        part.extension = container.extension;
        uint32_t next = container.owner == NO_PART ? scan_directive(scanner, &part, &container) : 0;
        if (!next)
            next = scan_declaration(scanner, &part, &container);
        at = next > at ? next : at + 1;
    }
}

Layout layout_of(Pool *pool, const Tokens *tokens)
{
    uint32_t *last = brackets_match(tokens);
    Scanner scanner = {.pool = pool, .tokens = tokens, .last = last};
    scan_container(&scanner, 0, (Container){"", NO_PART, NO_PART, 0, tokens->count});
    free(last);
    if (tokens->runaway_line)
        scanner.layout.error_line = tokens->runaway_line;
    return scanner.layout;
}

unsigned modifier_at(const Tokens *tokens, uint32_t at)
{
    static const struct {
        char word[sizeof "protected"];
        unsigned modifier;
    } modifiers[] = {
        {"public", CS_PUBLIC},     {"private", CS_PRIVATE},   {"protected", CS_PROTECTED},
        {"internal", CS_INTERNAL}, {"static", CS_STATIC},     {"const", CS_CONST | CS_STATIC},
        {"abstract", CS_ABSTRACT}, {"virtual", CS_VIRTUAL},   {"override", CS_OVERRIDE},
        {"async", CS_ASYNC},       {"partial", CS_PARTIAL},   {"required", CS_REQUIRED},
        {"sealed", CS_SEALED},     {"readonly", CS_READONLY},
    };
    const char initial = tokens->text[tokens->items[at].start];
    for (size_t i = 0; initial >= 'a' && i < COUNT_OF(modifiers); i++)
        if (*modifiers[i].word == initial && token_is(tokens, at, modifiers[i].word))
            return modifiers[i].modifier;
    return 0;
}

TokenRange using_target(const Tokens *tokens, const Part *part)
{
    const bool alias = tokens->items[part->name + 1].sign == '=';
    if (!alias && !(part->modifiers & CS_STATIC))
        return (TokenRange){0, 0};
    return (TokenRange){alias ? part->name + 2 : part->name, part->head.end};
}
