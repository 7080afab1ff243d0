#include "core/dotnet/csharp/typed.h"
#include "core/dotnet/libraries/guesses.h"

const Typed *typed_named(Pool *pool, const char *name, const Typed *argument)
{
    Typed *type = POOL_NEW(pool, Typed);
    type->name = name;
    if (argument)
        vec_push(pool, &type->arguments, argument);
    return type;
}

const Typed *typed_of_source(Pool *pool, const CsType *source)
{
    return source ? pool_copy(pool, &(Typed){.name = source->name, .source = source}, sizeof(Typed)) : NULL;
}

const Typed *typed_argument(const Typed *type, size_t index)
{
    return type && index < type->arguments.count ? type->arguments.items[index] : NULL;
}

static const char *keyword_for(const char *name)
{
    static const char *const keywords[][2] = {
        {"String", "string"}, {"Int32", "int"},     {"Int64", "long"},      {"Int16", "short"},
        {"Boolean", "bool"},  {"Double", "double"}, {"Decimal", "decimal"}, {"Object", "object"},
        {"Byte", "byte"},     {"Single", "float"},
    };
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (text_is(name, keywords[i][0]))
            return keywords[i][1];
    return name;
}

static bool find_among(const Typed **found, const Strings *names, const TypedList *types, const char *name)
{
    const int index = strings_index(names, name);
    *found = types && index >= 0 && (uint32_t)index < types->count ? types->items[index] : NULL;
    return index >= 0;
}

/* Whether the name is a type parameter there; its type may still be unknown. */
static bool find_type_parameter(const Typed **found, const Frame *frame, const char *name)
{
    for (const Frame *around = frame; around; around = around->outer)
        if (around->member &&
            find_among(found, &around->member->type_parameters, &around->type_arguments, name))
            return true;
    for (const CsDecl *decl = frame->scope.decl; decl; decl = decl->outer)
        if (find_among(found, &decl->type_parameters,
                       frame->owner && decl == frame->scope.decl ? &frame->owner->arguments : NULL, name))
            return true;
    return false;
}

const Typed *typed_nullable(Pool *pool, const Typed *type, bool nullable)
{
    if (!type || type->nullable == nullable)
        return type;
    Typed *copy = pool_copy(pool, type, sizeof *type);
    copy->nullable = nullable;
    return copy;
}

/* The depth ends an alias that names itself. */
static const Typed *bind_within(const Frame *frame, const CsTypeRef *reference, bool awaits, int depth)
{
    enum { DEEPEST_TYPE = 8 };
    Pool *pool = frame->reader->pool;
    const Typed *given = NULL;
    if (!reference || depth > DEEPEST_TYPE)
        return NULL;
    if (!reference->qualifier && find_type_parameter(&given, frame, reference->name))
        return reference->nullable ? typed_nullable(pool, given, true) : given;
    const CsBinding bound = cs_bind(frame->reader->program, frame->scope, reference);
    Typed *type = POOL_NEW(pool, Typed);
    *type = (Typed){bound.source ? bound.name : keyword_for(bound.name), bound.source,
                    .nullable = reference->nullable};
    VEC_EACH (argument, *bound.arguments)
        vec_push(pool, &type->arguments, bind_within(frame, *argument, awaits, depth + 1));
    if (awaits && typed_is(type, "Task ValueTask"))
        return type->arguments.count ? type->arguments.items[0] : typed_named(pool, "void", NULL);
    return typed_is(type, "Nullable") ? typed_nullable(pool, typed_argument(type, 0), true) : type;
}

const Typed *typed_bind(const Frame *frame, const CsTypeRef *reference)
{
    return bind_within(frame, reference, true, 0);
}

const Typed *typed_bind_exactly(const Frame *frame, const CsTypeRef *reference)
{
    return bind_within(frame, reference, false, 0);
}

const Typed *typed_base(Reader *reader, const Typed *type)
{
    const CsBase base = cs_base(reader->program, type ? type->source : NULL);
    if (!base.reference)
        return NULL;
    Typed *result = POOL_NEW(reader->pool, Typed);
    result->name = base.type ? base.type->name : base.reference->name;
    result->source = base.type;
    VEC_EACH (argument, base.reference->arguments)
        vec_push(reader->pool, &result->arguments,
                 typed_bind(&(Frame){.reader = reader, .scope = base.scope, .owner = type}, *argument));
    return result;
}

const Typed *typed_root(Reader *reader, const Typed *type)
{
    while (type && type->source)
        type = typed_base(reader, type);
    return type;
}

TypedList typed_supertypes(Reader *reader, const Typed *type)
{
    enum { MOST_SUPERTYPES = 64 };
    TypedList all = {0};
    if (type)
        vec_push(reader->pool, &all, type);
    for (uint32_t i = 0; i < all.count && all.count < MOST_SUPERTYPES; i++) {
        const Typed *heir = all.items[i];
        for (uint32_t part = 0; heir->source && part < heir->source->parts.count; part++) {
            const CsDecl *decl = heir->source->parts.items[part];
            const Frame frame = {.reader = reader, .scope = {heir->source->project, decl}, .owner = heir};
            VEC_EACH (reference, decl->bases) {
                const Typed *base = typed_bind(&frame, *reference);
                if (base && base->source != heir->source)
                    vec_push(reader->pool, &all, base);
            }
        }
    }
    return all;
}

const Typed *typed_as(Reader *reader, const Typed *type, const char *names)
{
    const TypedList all = typed_supertypes(reader, type);
    VEC_EACH (supertype, all)
        if (text_among((*supertype)->name, names))
            return *supertype;
    return NULL;
}

const Typed *typed_copy(Pool *pool, const Typed *type)
{
    if (!type)
        return NULL;
    Typed copy = {type->name, type->source, .nullable = type->nullable};
    VEC_EACH (argument, type->arguments)
        vec_push(pool, &copy.arguments, typed_copy(pool, *argument));
    VEC_EACH (label, type->labels)
        vec_push(pool, &copy.labels, *label);
    return pool_copy(pool, &copy, sizeof copy);
}

bool typed_agree(const Typed *a, const Typed *b)
{
    if (!a || !b)
        return true;
    if (a->source != b->source || !text_is(a->name, b->name))
        return false;
    for (size_t i = 0; i < a->arguments.count; i++)
        if (!typed_agree(a->arguments.items[i], typed_argument(b, i)))
            return false;
    return true;
}

bool typed_is_kind(const Typed *type, CsDeclKind kind)
{
    return type && type->source && type->source->parts.items[0]->kind == kind;
}

bool typed_is_abstract(const Typed *type)
{
    return typed_is_kind(type, CS_INTERFACE) ||
           (type && type->source && type->source->modifiers & CS_ABSTRACT);
}

const Typed *typed_of_self(const Frame *frame)
{
    Reader *reader = frame->reader;
    return frame->self ? frame->self
                       : typed_of_source(reader->pool, cs_type_of(reader->program, frame->scope.project,
                                                                  frame->scope.decl));
}

const Typed *typed_named_by(Expression name)
{
    const CsNode *node = name.node;
    const Frame *frame = name.frame;
    if (node->kind != CS_NAME && node->kind != CS_MEMBER)
        return NULL;
    CsTypeRef reference = {.name = node->text,
                           .arguments = node->type_arguments ? *node->type_arguments : (CsTypeRefs){0}};
    for (const CsNode *part = node->target; part; part = part->target) {
        if (part->kind != CS_NAME && part->kind != CS_MEMBER)
            return NULL;
        reference.qualifier =
            reference.qualifier ? text_concat(frame->reader->pool, part->text, ".", reference.qualifier, NULL)
                                : part->text;
    }
    return cs_resolve(frame->reader->program, frame->scope, &reference) ? typed_bind(frame, &reference)
                                                                        : NULL;
}

const Typed *typed_item(Reader *reader, const Typed *type)
{
    type = typed_root(reader, type);
    if (typed_is_dictionary(type))
        return typed_argument(type, 1);
    return typed_is_collection(type) ? typed_argument(type, 0) : NULL;
}

bool typed_is(const Typed *type, const char *names)
{
    return type && !type->source && text_among(type->name, names);
}

bool typed_is_collection(const Typed *type)
{
    return typed_is(
        type, "[] List IList IEnumerable ICollection IReadOnlyList IReadOnlyCollection IAsyncEnumerable "
              "IQueryable IOrderedEnumerable IOrderedQueryable HashSet ISet IReadOnlySet SortedSet "
              "Collection ReadOnlyCollection ImmutableArray ImmutableList IImmutableList Queue Stack "
              "ConcurrentBag ConcurrentQueue LinkedList DbSet");
}

bool typed_is_value(const Typed *type)
{
    return typed_is_kind(type, CS_ENUM) || typed_is_kind(type, CS_STRUCT) ||
           typed_is(type,
                    "bool byte sbyte short ushort int uint long ulong float double decimal Half char Guid "
                    "DateTime DateTimeOffset DateOnly TimeOnly TimeSpan");
}

bool typed_is_dictionary(const Typed *type)
{
    return type && !type->source && type->arguments.count == 2 && sounds_like_dictionary(type->name);
}

bool typed_is_problem(Reader *reader, const Typed *type)
{
    return typed_is(typed_root(reader, type),
                    "ProblemDetails ValidationProblemDetails HttpValidationProblemDetails");
}
