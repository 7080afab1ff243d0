#include "core/dotnet/flow/machine.h"
#include "core/dotnet/libraries/guesses.h"

/* `class A<T> : B<A<A<T>>>` would otherwise unfold for ever. */
enum { DEEPEST_TYPE = 64, DEPTH_OF_ARGUMENT = 8 };

/* The resolver binds each type. A thread keeps one copy of it, which outlives its runs, so that the same type
 * has the same address. */
typedef struct TypeMemory {
    const Typed *type, *base;
    Map members; /* what has been asked of them, by name */
    const Usage *used_by;
} TypeMemory;

const Typed *type_base(const Typed *type)
{
    return type->memory->base;
}

static bool same_arguments(const TypedList *a, const TypedList *b)
{
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->items, b->items, a->count * sizeof *a->items) == 0);
}

/* All the instances of one generic type, or the one of a plain type. */
typedef VEC(const Typed *) Family;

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

static bool chain_holds(const Typed *chain, const Typed *wanted)
{
    for (; chain; chain = type_base(chain))
        if (chain == wanted)
            return true;
    return false;
}

const Typed *type_used(Machine *m, const Typed *type)
{
    Usage *usage = m->lookups->usage;
    if (!type || type->memory->used_by == usage)
        return type;
    type->memory->used_by = usage;
    for (uint32_t i = 0; type->source && i < type->source->parts.count; i++)
        usage_add_heads(usage, type->source->parts.items[i]->file);
    VEC_EACH (argument, type->arguments)
        type_used(m, *argument);
    type_used(m, type_base(type));
    return type;
}

static const Typed *keep(Machine *m, const Typed *bound, int depth);

static const Typed *make(Machine *m, const char *name, const CsType *source, TypedList arguments, int depth)
{
    Pool *pool = m->lookups->pool;
    Family *family = family_of(m->lookups, name, source);
    VEC_EACH (known, *family)
        if (same_arguments(&(*known)->arguments, &arguments))
            return *known;
    Typed *type = POOL_NEW(pool, Typed);
    arguments.items = pool_copy(pool, arguments.items, arguments.count * sizeof *arguments.items);
    arguments.capacity = arguments.count;
    *type = (Typed){pool_strdup(pool, name), source, arguments, .memory = POOL_NEW(pool, TypeMemory)};
    type->memory->type = type;
    vec_push(pool, family, type);
    if (source) {
        const CsBase written = cs_base(m->world->program, source);
        const Frame place = {&(Reader){m->pool, .program = m->world->program}, written.scope, .owner = type};
        const Typed *base = keep(m, typed_bind_exactly(&place, written.reference), depth + 1);
        type->memory->base = chain_holds(base, type) ? NULL : base;
    }
    return type;
}

static const Typed *keep(Machine *m, const Typed *bound, int depth)
{
    if (!bound || depth >= DEEPEST_TYPE)
        return NULL;
    if (bound->memory)
        return bound->memory->type;
    TypedList arguments = {0};
    VEC_EACH (argument, bound->arguments) {
        const Typed *type = keep(m, *argument, depth + DEPTH_OF_ARGUMENT);
        vec_push(m->pool, &arguments, type);
    }
    return make(m, bound->name, bound->source, arguments, depth);
}

static Frame *frame_for(Reader *reader, const Activation *activation)
{
    Frame *frame = frame_new(reader, activation->scope, activation->member);
    frame->self = frame->owner = activation->type;
    frame->type_arguments = activation->type_arguments;
    frame->outer = activation->home ? frame_for(reader, activation->home) : NULL;
    return frame;
}

Frame *resolver_frame(const Machine *m)
{
    const Reader reader = {m->pool, m->world->program, .steps = HANDLER_STEPS};
    return frame_for(pool_copy(m->pool, &reader, sizeof reader), m->frame);
}

const Typed *type_resolve(Machine *m, const CsTypeRef *reference)
{
    return reference ? type_used(m, keep(m, typed_bind_exactly(resolver_frame(m), reference), 0)) : NULL;
}

const void *frame_context(const Machine *m)
{
    const Typed *type = m->frame->type;
    for (const Activation *frame = m->frame; frame; frame = frame->home)
        if (frame->member && frame->member->type_parameters.count)
            return NULL;
    return type;
}

const Typed *type_from(Machine *m, const CsTypeRef *reference)
{
    const void *context = reference ? frame_context(m) : NULL;
    const Typed *type = context ? lookup_get(m->lookups, reference, context) : NULL;
    if (type)
        return type_used(m, type);
    type = type_resolve(m, reference);
    return context ? lookup_put(m->lookups, reference, context, type) : type;
}

const Members *type_members(Machine *m, const Typed *type, const char *name)
{
    static const Members none;
    if (!type || !type->source)
        return &none;
    Members *members = map_get(&type_used(m, type)->memory->members, name);
    if (members)
        return members;
    Pool *pool = m->lookups->pool;
    members = POOL_NEW(pool, Members);
    for (const Typed *level = type; level && level->source; level = type_base(level))
        VEC_EACH (symbol, *cs_members(m->world->program, level->source, name)) {
            if (symbol->member->kind == CS_METHOD)
                vec_push(pool, &members->methods, (Found){level, symbol->member});
            else if (symbol->member->kind != CS_CONSTRUCTOR && !members->data.member)
                members->data = (Found){level, symbol->member};
        }
    map_put(pool, &type->memory->members, pool_strdup(pool, name), members);
    return members;
}

const Typed *type_from_source(Machine *m, const CsType *source, TypedList arguments)
{
    return source ? type_used(m, make(m, source->name, source, arguments, 0)) : NULL;
}

const Typed *type_named(Machine *m, const char *name, const Typed *argument)
{
    TypedList arguments = {0};
    if (argument)
        vec_push(m->pool, &arguments, argument);
    return make(m, name, NULL, arguments, 0);
}

const Typed *type_root(const Typed *type)
{
    while (type && type_base(type))
        type = type_base(type);
    return type;
}

bool type_is(Machine *m, const Typed *type, const char *name)
{
    if (!type)
        return false;
    return type->source ? cs_is_a(m->world->program, type->source, name) : text_is(type->name, name);
}

const Typed *call_type_argument(Machine *m, const Call *call, size_t index)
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
        return sounds_like_content(type_root(object->type)->name) ? YES : NO;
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
        return sounds_like_subject(name) ? YES : NO;
    default:
        return MAYBE;
    }
}
