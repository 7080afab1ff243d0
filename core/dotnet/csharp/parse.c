#include "core/dotnet/csharp/parse.h"

#include "core/base/lock.h"
#include "core/base/map.h"
#include "core/dotnet/csharp/lower.h"
#include "core/dotnet/csharp/pieces.h"

#include <stdatomic.h>
#include <uv.h>

/* What the bodies of one file are parsed from, and into. */
typedef struct {
    Tokens tokens;
    Phrasebook *book;
    Pool *pool;
    uv_mutex_t lock; /* of the pool */
} BodyTokens;

struct CsPendingBody {
    BodyTokens *source;
    TokenRange range;
    bool bare; /* statements without braces around them */
    _Atomic(const CsNode *) node;
};

typedef struct {
    Pool *pool, *scratch;
    BodyTokens *source;
    const Tokens *tokens;
    Layout layout;
    CsFile *file;
    CsDecl **decls;          /* for each part that is a type */
    const CsMember **blocks; /* for each part that is an extension: its head, read as a method's */
} Parser;

static void release_source(void *object)
{
    BodyTokens *source = object;
    tokens_done(&source->tokens);
    uv_mutex_destroy(&source->lock);
}

static void defer_body(const Parser *parser, CsMember *member, TokenRange range, bool bare)
{
    member->pending = POOL_NEW(parser->pool, CsPendingBody);
    member->pending->source = parser->source;
    member->pending->range = range;
    member->pending->bare = bare;
}

const CsNode *cs_body(const CsMember *member)
{
    CsPendingBody *pending = member->pending;
    if (!pending)
        return member->body;
    if (atomic_load(&pending->node))
        return atomic_load(&pending->node);
    Pool *scratch = pool_new();
    const Reading reading = {pending->source->book, &pending->source->tokens, scratch, false};
    const Phrase *body = pieces_of_body(&reading, pending->range, pending->bare);
    const Phrase error = {.rule = RULE_ERROR, .first = pending->range.start, .last = pending->range.end - 1};
    const Lowering lowering = {pending->source->pool, &pending->source->tokens, member->owner};
    uv_mutex_lock(&pending->source->lock);
    if (!atomic_load(&pending->node))
        atomic_store(&pending->node, lower_body(&lowering, body ? body : &error));
    uv_mutex_unlock(&pending->source->lock);
    pool_free(scratch);
    return atomic_load(&pending->node);
}

static CsDeclKind kind_before(const Tokens *tokens, uint32_t name)
{
    if (token_is(tokens, name - 1, "record") || (name > 1 && token_is(tokens, name - 2, "record")))
        return CS_RECORD;
    if (token_is(tokens, name - 1, "struct"))
        return CS_STRUCT;
    if (token_is(tokens, name - 1, "enum"))
        return CS_ENUM;
    return token_is(tokens, name - 1, "interface") ? CS_INTERFACE : CS_CLASS;
}

static CsDecl *add_decl(const Parser *parser, const Part *part, const char *name, uint32_t name_token)
{
    CsDecl *decl = POOL_NEW(parser->pool, CsDecl);
    decl->name = name;
    decl->space = pool_strdup(parser->pool, part->space);
    decl->outer = part->owner == NO_PART ? NULL : parser->decls[part->owner];
    decl->file = parser->file;
    decl->modifiers = part->modifiers;
    decl->line = parser->tokens->items[name_token].line;
    decl->start = parser->tokens->items[part->all.start].start;
    decl->end = parser->tokens->items[part->all.end - 1].end;
    vec_push(parser->pool, &parser->file->decls, decl);
    return decl;
}

static void add_top_level(const Parser *parser, const Part *part)
{
    static const CsTypeRef string = {.name = "string"};
    CsDecl *decl = add_decl(parser, part, "Program", part->all.start);
    decl->modifiers = CS_PARTIAL;
    decl->top_level = true;
    CsTypeRef *strings = pool_copy(parser->pool, &(CsTypeRef){.name = "[]"}, sizeof(CsTypeRef));
    vec_push(parser->pool, &strings->arguments, &string);
    CsMember *main = POOL_NEW(parser->pool, CsMember);
    *main = (CsMember){.name = "Main",
                       .modifiers = CS_STATIC,
                       .owner = decl,
                       .line = decl->line,
                       .start = decl->start,
                       .end = decl->end};
    vec_push(parser->pool, &main->parameters, (CsParameter){.name = "args", .type = strings});
    defer_body(parser, main, part->all, true);
    vec_push(parser->pool, &decl->members, main);
}

static void add_using(const Parser *parser, const Part *part, const Phrase *field)
{
    const Lowering lowering = {parser->pool, parser->tokens, NULL};
    const TokenRange target = using_target(parser->tokens, part);
    const CsUsing using = {
        .name = lower_dotted(&lowering, target.end ? target : (TokenRange){part->name, part->head.end}),
        .alias = target.start > part->name ? token_text(parser->pool, parser->tokens, part->name) : NULL,
        .target = lower_type(&lowering, child_in(child_of(field, RULE_variable_declaration), FIELD_type)),
        .space = pool_strdup(parser->pool, part->space),
        .is_static = part->modifiers & CS_STATIC,
        .is_global = token_is(parser->tokens, part->all.start, "global"),
    };
    if (using.target || !target.end)
        vec_push(parser->pool, &parser->file->usings, using);
}

/* Makes a member of an extension block the static method that the compiler makes of it. */
static void extend(const Parser *parser, CsMember *member, const CsMember *block)
{
    Strings type_parameters = {0};
    VEC_EACH (name, block->type_parameters)
        vec_push(parser->pool, &type_parameters, *name);
    VEC_EACH (name, member->type_parameters)
        vec_push(parser->pool, &type_parameters, *name);
    member->type_parameters = type_parameters;
    if (!block->parameters.count)
        return;
    CsParameters parameters = {0};
    vec_push(parser->pool, &parameters, block->parameters.items[0]);
    parameters.items[0].is_this = true;
    if (member->modifiers & CS_STATIC)
        parameters.items[0].name = "";
    VEC_EACH (parameter, member->parameters)
        vec_push(parser->pool, &parameters, *parameter);
    member->parameters = parameters;
    member->modifiers |= CS_STATIC;
}

/* Tells whether the phrase declared anything. */
static bool add_members(const Parser *parser, const Part *part, const Phrase *phrase)
{
    CsDecl *decl = parser->decls[part->owner];
    const uint32_t before = decl->members.count;
    lower_member(&(Lowering){parser->pool, parser->tokens, decl}, decl, phrase);
    if (decl->members.count == before)
        return false;
    CsMember *member = (CsMember *)vec_last(&decl->members); /* just made, and not yet shared */
    if (part->body.end > part->body.start)
        defer_body(parser, member, part->body, false);
    if (part->extension != NO_PART && parser->blocks[part->extension])
        extend(parser, member, parser->blocks[part->extension]);
    return true;
}

static void note_error(const Parser *parser, const Part *part)
{
    if (!parser->file->error_line)
        parser->file->error_line = parser->tokens->items[part->all.start].line;
}

static void lower_part(const Parser *parser, const Part *part, const Phrase *phrase)
{
    const ptrdiff_t index = part - parser->layout.parts.items;
    const Lowering lowering = {parser->pool, parser->tokens, parser->decls[index]};
    if (part->kind == PART_USING) {
        add_using(parser, part, phrase);
    } else if (part->kind == PART_ASSEMBLY_ATTRIBUTES) {
        const CsAttributes attributes = lower_attributes(&lowering, phrase);
        VEC_EACH (attribute, attributes)
            vec_push(parser->pool, &parser->file->attributes, *attribute);
    } else if (part->kind == PART_TYPE) {
        lower_type_head(&lowering, parser->decls[index], phrase);
    } else if (part->kind == PART_EXTENSION) {
        parser->blocks[index] = lower_function(&lowering, phrase);
    } else if (!add_members(parser, part, phrase)) {
        note_error(parser, part);
    }
}

static void parse_part(const Parser *parser, const Part *part)
{
    Pool *scratch = pool_new();
    const Parsed parsed =
        pieces_of_part(&(Reading){parser->source->book, parser->tokens, scratch, false}, part);
    /* An error in an initializer or an accessor hides no declaration. */
    if (!parsed.is_lone || (parsed.has_error && part->kind != PART_VARIABLE))
        note_error(parser, part);
    if (parsed.top && parsed.top->rule != RULE_ERROR)
        lower_part(parser, part, parsed.top);
    pool_free(scratch);
}

static void parse_declarations(const Parser *parser)
{
    VEC_EACH (part, parser->layout.parts) {
        if (part->kind == PART_TYPE) {
            CsDecl *decl =
                add_decl(parser, part, token_text(parser->pool, parser->tokens, part->name), part->name);
            decl->kind = kind_before(parser->tokens, part->name);
            parser->decls[part - parser->layout.parts.items] = decl;
        }
        if (part->kind == PART_STATEMENTS)
            add_top_level(parser, part);
        else if (part->kind == PART_USING && !using_target(parser->tokens, part).end)
            add_using(parser, part, NULL);
        else
            parse_part(parser, part);
    }
}

static uint64_t hash_heads(const Parser *parser)
{
    const Tokens *tokens = parser->tokens;
    uint64_t hash = (uint64_t)parser->file->error_line;
    VEC_EACH (part, parser->layout.parts) {
        const uint64_t facts[] = {hash, (uint64_t)part->owner, (uint64_t)part->extension, part->body.end > 0};
        hash = hash_more(hash_bytes(facts, sizeof facts), part->space);
        const uint32_t end = part->kind == PART_STATEMENTS ? 0 : part->head.end;
        for (const Token *token = &tokens->items[part->all.start]; token < &tokens->items[end]; token++)
            hash = hash * 31 + hash_bytes(tokens->text + token->start, token->end - token->start);
    }
    return hash;
}

const CsFile *cs_file_parse(Pool *pool, Phrasebook *book, const char *path, const char *text, size_t size,
                            const Strings *symbols)
{
    BodyTokens *source = POOL_NEW(pool, BodyTokens);
    source->tokens = tokens_of_code(text, size, symbols);
    source->book = book;
    source->pool = pool_child(pool);
    lock_init(&source->lock);
    pool_defer(pool, release_source, source);
    Parser parser = {.pool = pool, .scratch = pool_new(), .source = source, .tokens = &source->tokens};
    parser.layout = layout_of(parser.scratch, parser.tokens);
    parser.decls = pool_alloc(parser.scratch, parser.layout.parts.count * sizeof(CsDecl *));
    parser.blocks = pool_alloc(parser.scratch, parser.layout.parts.count * sizeof(CsMember *));
    parser.file = POOL_NEW(pool, CsFile);
    parser.file->path = pool_strdup(pool, path);
    parser.file->error_line = parser.layout.error_line;
    parse_declarations(&parser);
    parser.file->heads_hash = hash_heads(&parser);
    pool_free(parser.scratch);
    return parser.file;
}
