#include "core/dotnet/flow/machine.h"

enum { DEEPEST_TYPE = 64 };

typedef struct TypeMemory {
    Map members; /* what has been asked of them, by name */
    const Usage *used_by;
} TypeMemory;

/* Where a reference is written, with what its type parameters stand for. */
typedef struct {
    CsScope scope;
    const Activation *frame;
    Types arguments; /* of scope.decl */
    int depth;
} Context;

static const Type *resolve(Machine *m, Context context, const CsTypeRef *reference);

static bool lookup_parameter(const Type **found, const Strings *names, const Types *arguments,
                             const char *name)
{
    const int index = strings_index(names, name);
    *found = index >= 0 && (uint32_t)index < arguments->count ? arguments->items[index] : NULL;
    return index >= 0;
}

static bool find_parameter(const Type **found, const Context *context, const char *name)
{
    for (const Activation *frame = context->frame; frame; frame = frame->home)
        if (frame->member &&
            lookup_parameter(found, &frame->member->type_parameters, &frame->type_arguments, name))
            return true;
    return context->scope.decl &&
           lookup_parameter(found, &context->scope.decl->type_parameters, &context->arguments, name);
}

static bool same_arguments(const Types *a, const Types *b)
{
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->items, b->items, a->count * sizeof *a->items) == 0);
}

/* All the instances of one generic type, or the one of a plain type. */
typedef VEC(const Type *) Family;

static Family *family_of(Lookups *lookups, const char *name, const CsType *source)
{
    Family *family =
        source ? (Family *)lookup_get(lookups, source, NULL) : map_get(&lookups->library_types, name);
    if (family)
        return family;
    family = POOL_NEW(lookups->pool, Family);
    if (source)
        lookup_put(lookups, source, NULL, family);
    else
        map_put(lookups->pool, &lookups->library_types, pool_strdup(lookups->pool, name), family);
    return family;
}

static bool chain_holds(const Type *chain, const Type *wanted)
{
    for (; chain; chain = chain->base)
        if (chain == wanted)
            return true;
    return false;
}

const Type *type_used(Machine *m, const Type *type)
{
    Usage *usage = m->lookups->usage;
    if (!type || type->memory->used_by == usage)
        return type;
    type->memory->used_by = usage;
    for (uint32_t i = 0; type->source && i < type->source->parts.count; i++)
        usage_add_heads(usage, type->source->parts.items[i]->file);
    VEC_EACH (argument, type->arguments)
        type_used(m, *argument);
    type_used(m, type->base);
    return type;
}

static const Type *make(Machine *m, const char *name, const CsType *source, Types arguments, int depth)
{
    Pool *pool = m->lookups->pool;
    Family *family = family_of(m->lookups, name, source);
    VEC_EACH (known, *family)
        if (same_arguments(&(*known)->arguments, &arguments))
            return *known;
    Type *type = POOL_NEW(pool, Type);
    arguments.items = pool_copy(pool, arguments.items, arguments.count * sizeof *arguments.items);
    arguments.capacity = arguments.count;
    *type = (Type){pool_strdup(pool, name), source, arguments, POOL_NEW(pool, TypeMemory), NULL};
    vec_push(pool, family, type);
    if (source) {
        const CsBase written = cs_base(m->world->program, source);
        const Type *base =
            resolve(m, (Context){written.scope, NULL, arguments, depth + 1}, written.reference);
        type->base = chain_holds(base, type) ? NULL : base;
    }
    return type;
}

static const Type *resolve(Machine *m, Context context, const CsTypeRef *reference)
{
    const Type *parameter = NULL;
    if (!reference || context.depth >= DEEPEST_TYPE)
        return NULL;
    if (!reference->qualifier && find_parameter(&parameter, &context, reference->name))
        return parameter;
    Types arguments = {0};
    Context inner = context;
    inner.depth += DEEPEST_TYPE / 8; /* `class A<T> : B<A<A<T>>>` would otherwise unfold for ever */
    const CsBinding bound = cs_bind(m->world->program, context.scope, reference);
    VEC_EACH (argument, *bound.arguments) {
        const Type *type = resolve(m, inner, *argument);
        vec_push(m->pool, &arguments, type);
    }
    return make(m, bound.name, bound.source, arguments, context.depth);
}

const Type *type_resolve(Machine *m, const CsTypeRef *reference)
{
    const Activation *frame = m->frame;
    const Types arguments = frame->type ? frame->type->arguments : (Types){0};
    return type_used(m, resolve(m, (Context){frame->scope, frame, arguments, 0}, reference));
}

const void *frame_context(const Machine *m)
{
    const Type *type = m->frame->type;
    for (const Activation *frame = m->frame; frame; frame = frame->home)
        if (frame->member && frame->member->type_parameters.count)
            return NULL;
    return type;
}

const Type *type_from(Machine *m, const CsTypeRef *reference)
{
    const void *context = reference ? frame_context(m) : NULL;
    const Type *type = context ? lookup_get(m->lookups, reference, context) : NULL;
    if (type)
        return type_used(m, type);
    type = type_resolve(m, reference);
    return context ? lookup_put(m->lookups, reference, context, type) : type;
}

const Members *type_members(Machine *m, const Type *type, const char *name)
{
    static const Members none;
    if (!type || !type->source)
        return &none;
    Members *members = map_get(&type_used(m, type)->memory->members, name);
    if (members)
        return members;
    Pool *pool = m->lookups->pool;
    members = POOL_NEW(pool, Members);
    for (const Type *level = type; level && level->source; level = level->base)
        VEC_EACH (symbol, *cs_members(m->world->program, level->source, name)) {
            if (symbol->member->kind == CS_METHOD)
                vec_push(pool, &members->methods, (Found){level, symbol->member});
            else if (symbol->member->kind != CS_CONSTRUCTOR && !members->data.member)
                members->data = (Found){level, symbol->member};
        }
    map_put(pool, &type->memory->members, pool_strdup(pool, name), members);
    return members;
}

const Type *type_from_source(Machine *m, const CsType *source, Types arguments)
{
    return source ? type_used(m, make(m, source->name, source, arguments, 0)) : NULL;
}

const Type *type_named(Machine *m, const char *name, const Type *argument)
{
    Types arguments = {0};
    if (argument)
        vec_push(m->pool, &arguments, argument);
    return make(m, name, NULL, arguments, 0);
}

const Type *type_root(const Type *type)
{
    while (type && type->base)
        type = type->base;
    return type;
}

bool type_is(Machine *m, const Type *type, const char *name)
{
    if (!type)
        return false;
    return type->source ? cs_is_a(m->world->program, type->source, name) : text_is(type->name, name);
}

const Type *type_argument(const Type *type, size_t index)
{
    return type && index < type->arguments.count ? type->arguments.items[index] : NULL;
}

const Type *call_type_argument(Machine *m, const Call *call, size_t index)
{
    const CsTypeRefs *written = call->type_arguments;
    return written && index < written->count ? type_from(m, written->items[index]) : NULL;
}

#define TEXT_TYPES "string String Uri PathString char StringValues FormattableString"
#define NUMBER_TYPES "int long short byte uint double float decimal HttpStatusCode"
#define DELEGATE_TYPES "Action Func Delegate Expression RequestDelegate Predicate"
#define LIST_TYPES                                                                                           \
    "[] List IList IEnumerable ICollection IReadOnlyList IReadOnlyCollection Dictionary IDictionary"
#define BUILDER_TYPES                                                                                        \
    "IWebHostBuilder IHostBuilder IServiceCollection IConfiguration IConfigurationBuilder WebApplication "   \
    "WebApplicationBuilder IEndpointRouteBuilder RouteGroupBuilder IApplicationBuilder IServiceProvider"

/* The types that surely take a value of each role. */
static const char *const role_types[] = {
    [ROLE_LIST] = LIST_TYPES,
    [ROLE_TUPLE] = "() KeyValuePair",
    [ROLE_FACTORY] = "WebApplicationFactory",
    [ROLE_SERVER] = "TestServer IAlbaHost IHost",
    [ROLE_HANDLER] = "HttpMessageHandler",
    [ROLE_CLIENT] = "HttpClient HttpMessageInvoker",
    [ROLE_BUILDER] = (BUILDER_TYPES),
    [ROLE_ASSEMBLY] = "Assembly",
};

/* Types that take nothing but their own kind of value. */
static bool is_exclusive(const char *name)
{
    return text_among(name, TEXT_TYPES " " NUMBER_TYPES " bool Guid " DELEGATE_TYPES " " BUILDER_TYPES
                                       " HttpClient TestServer WebApplicationFactory HttpResponseMessage "
                                       "HttpRequestMessage HttpMethod HttpContext");
}

static Truth object_fits(Machine *m, const Object *object, const char *name)
{
    if (type_is(m, object->type, name) ||
        (role_types[object->role] && text_among(name, role_types[object->role])))
        return YES;
    if (object->role == ROLE_UNTYPED || object->role == ROLE_MOCK)
        return MAYBE;
    if (object->type && object->type->source && text_among(name, TEXT_TYPES " " NUMBER_TYPES " Guid"))
        return MAYBE; /* it may convert implicitly */
    if (text_is(name, "HttpContent") && object->type)
        return text_ends(type_root(object->type)->name, "Content") ? YES : NO;
    if (is_exclusive(name) || text_is(name, "HttpContent"))
        return NO;
    /* A class whose bases all have source is nothing but those and its interfaces. */
    const bool closed = object->type && type_root(object->type)->source;
    return closed && !text_among(name, "object dynamic") ? NO : MAYBE;
}

static Truth part_fits(const Part *part, const char *name)
{
    static const char *const facet_types[FACET_OTHER + 1] = {
        [FACET_RESPONSE] = "HttpResponseMessage HttpContext HttpResponse IScenarioResult ApiResponse",
        [FACET_CONTENT] = "HttpContent",
        [FACET_STATUS] = NUMBER_TYPES,
        [FACET_RESULT] = "TestResult",
    };
    const char *types = facet_types[part->facet];
    if (types && text_among(name, types))
        return YES;
    if (part->facet == FACET_BODY && !part->parsed && text_is(name, "string"))
        return YES;
    if (text_among(name, DELEGATE_TYPES " " BUILDER_TYPES " HttpClient HttpResponseMessage HttpContent"))
        return NO;
    return types && part->facet != FACET_STATUS && is_exclusive(name) ? NO : MAYBE;
}

static Truth plain_fits(const char *name, const char *own_types)
{
    if (text_among(name, own_types))
        return YES;
    return is_exclusive(name) ? NO : MAYBE;
}

Truth value_fits(Machine *m, const Value *value, const CsTypeRef *reference)
{
    if (!reference)
        return MAYBE;
    const char *name = reference->name;
    switch (value->kind) {
    case V_TEXT:
        if (text_among(name, "HttpMethod Guid")) /* these travel as their text */
            return MAYBE;
        return plain_fits(name, TEXT_TYPES);
    case V_NUMBER:
        if (text_is(name, value->text ? "int" : "HttpStatusCode"))
            return MAYBE;
        return plain_fits(name, NUMBER_TYPES);
    case V_BOOL:
    case V_CONDITION:
        return plain_fits(name, "bool");
    case V_CLOSURE:
        return plain_fits(name, DELEGATE_TYPES);
    case V_OBJECT:
        return object_fits(m, value->object, name);
    case V_PART:
        return part_fits(value->part, name);
    case V_SUBJECT:
        return text_has(name, "Assertion") || text_has(name, "Constraint") ? YES : NO;
    default:
        return MAYBE;
    }
}
