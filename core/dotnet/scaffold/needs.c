/* Whether a handler reaches an HTTP client or a database, by following its calls through declared types. */
#include "core/base/lock.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/suite.h"

#include <uv.h>

enum { DEEPEST_CALL = 12 };

typedef struct {
    const char *downstream;
    const char *survived; /* one whose failure is caught, which matters only if the result is then tested */
    unsigned survivals;   /* how many calls led to it */
    bool store, raw_body, refuses;
    int call_line;      /* of the first call that leads to the downstream */
    int last_line;      /* of the method */
    bool returns_first; /* it may return or throw before that */
} Reach;

/* The methods that some thread has come to. */
typedef struct {
    Map methods;
    uv_mutex_t lock;
} Claims;

/* One thread's way through the service's methods. */
typedef struct {
    Pool *pool;
    CsProgram *program;
    const Project *project; /* the service's */
    Map *reaches;           /* by method */
    Claims *claims;         /* while reading ahead; else NULL */
} Search;

typedef struct {
    const Search *search;
    CsScope scope;
    const CsMember *member;
    Map locals;   /* their CsTypeRefs, by name */
    Map fallible; /* the locals that hold the result of a survived call */
    Reach *reach;
    unsigned depth;
    bool deciding; /* inside a condition */
    bool tolerant; /* inside a `try` that survives a failed call */
} Walk;

typedef struct {
    const CsMember *member;
    CsScope scope;
    bool minimal;
} Handler;

static const Reach *reach_of(const Search *search, const CsMember *member, CsScope scope, unsigned depth);
static void walk_node(Walk *walk, const CsNode *node);

static const CsTypeRef *parameter_type(const CsMember *member, const char *name)
{
    if (member)
        VEC_EACH (parameter, member->parameters)
            if (text_is(parameter->name, name))
                return parameter->type;
    return NULL;
}

static const CsTypeRef *member_type(CsProgram *program, const CsType *type, const char *name)
{
    for (; type; type = cs_base(program, type).type) {
        VEC_EACH (symbol, *cs_members(program, type, name))
            return symbol->member->type;
        VEC_EACH (part, type->parts)
            if (parameter_type((*part)->primary, name))
                return parameter_type((*part)->primary, name);
    }
    return NULL;
}

static const CsType *own_type(const Walk *walk)
{
    return walk->scope.decl ? cs_type_of(walk->search->program, walk->scope.project, walk->scope.decl) : NULL;
}

static const CsType *resolve(const Walk *walk, const CsTypeRef *type)
{
    return type ? cs_resolve(walk->search->program, walk->scope, type) : NULL;
}

static const CsTypeRef *type_of(const Walk *walk, const CsNode *node)
{
    static const CsTypeRef http_client = {.name = "HttpClient"};
    CsProgram *program = walk->search->program;
    if (!node)
        return NULL;
    if (node->kind == CS_NEW || node->kind == CS_CAST)
        return node->type;
    if (node->kind == CS_CALL && text_is(node->a->text, "CreateClient"))
        return &http_client;
    if (node->kind == CS_CALL && text_among(node->a->text, "GetService GetRequiredService Resolve"))
        return node->a->type_arguments && node->a->type_arguments->count ? node->a->type_arguments->items[0]
                                                                         : NULL;
    if (node->kind == CS_MEMBER)
        return member_type(program,
                           node->a->kind == CS_THIS ? own_type(walk) : resolve(walk, type_of(walk, node->a)),
                           node->text);
    if (node->kind != CS_NAME)
        return NULL;
    const CsTypeRef *type = map_get(&walk->locals, node->text);
    type = type ? type : parameter_type(walk->member, node->text);
    type = type ? type : member_type(program, own_type(walk), node->text);
    return type ? type : pool_copy(walk->search->pool, &(CsTypeRef){.name = node->text}, sizeof(CsTypeRef));
}

static void note_downstream(Walk *walk, const char *name, int line, bool survived)
{
    if (name && (walk->tolerant || (survived && !walk->deciding))) {
        walk->reach->survived = name;
        walk->reach->survivals++;
    } else if (name && !walk->reach->downstream) {
        walk->reach->downstream = name;
        walk->reach->call_line = line;
    }
}

static void follow(Walk *walk, const CsSymbols *symbols, int line)
{
    VEC_EACH (symbol, *symbols) {
        const CsScope scope = {symbol->type->project, symbol->member->owner};
        const Reach *reach = reach_of(walk->search, symbol->member, scope, walk->depth + 1);
        note_downstream(walk, reach->downstream, line, false);
        note_downstream(walk, reach->survived, line, true);
        walk->reach->store = walk->reach->store || reach->store;
        walk->reach->refuses = walk->reach->refuses || reach->refuses;

        /* A Refit interface has attributes in place of an implementation. */
        VEC_EACH (attribute, symbol->member->attributes)
            if (scope.decl->kind == CS_INTERFACE &&
                text_among(attribute->type->name, "Get Post Put Patch Delete"))
                note_downstream(walk, symbol->type->name, line, false);
    }
}

static bool is_store(const Walk *walk, const CsTypeRef *reference, const CsType *type)
{
    static const char *const bases[] = {"DbContext", "IdentityDbContext", "RepositoryBase", "IRepositoryBase",
                                        "IReadRepositoryBase"};
    for (size_t i = 0; type && i < COUNT_OF(bases); i++)
        if (cs_is_a(walk->search->program, type, bases[i]))
            return true;
    return !type &&
           (text_among(reference->name, "DbSet DbContext NpgsqlDataSource DbDataSource IMongoCollection "
                                        "IMongoDatabase IDatabase IConnectionMultiplexer IDocumentSession "
                                        "IQuerySession UserManager") ||
            text_ends(reference->name, "Connection"));
}

/* A mediator's handlers are the `Handle` methods that take the message. */
static void follow_message(Walk *walk, const CsNode *call)
{
    static const char *const interfaces[] = {"IRequestHandler", "IQueryHandler", "ICommandHandler"};
    CsProgram *program = walk->search->program;
    const CsTypeRef *message = call->list.count ? type_of(walk, call->list.items[0]->a) : NULL;
    for (size_t i = 0; message && i < COUNT_OF(interfaces); i++) {
        VEC_EACH (type, *cs_derived(program, walk->search->project, interfaces[i])) {
            const CsSymbols *methods = cs_members(program, *type, "Handle");
            const CsParameters *parameters = methods->count ? &methods->items->member->parameters : NULL;
            if (parameters && parameters->count && parameters->items->type &&
                text_is(parameters->items->type->name, message->name))
                follow(walk, methods, call->line);
        }
    }
}

static void walk_member(Walk *walk, const CsNode *node)
{
    const CsTypeRef *type = type_of(walk, node);
    if (type && text_is(type->name, "DbSet"))
        walk->reach->store = true;
    if (!text_among(node->text, "Body BodyReader Form ReadFormAsync ReadFromJsonAsync"))
        return;
    const CsTypeRef *owner = type_of(walk, node->a);
    if (text_is(node->a->text, "Request") || (owner && text_is(owner->name, "HttpRequest")))
        walk->reach->raw_body = true;
}

static void walk_call(Walk *walk, const CsNode *call)
{
    CsProgram *program = walk->search->program;
    const CsNode *callee = call->a;
    if (callee->kind != CS_NAME && callee->kind != CS_MEMBER)
        return;
    walk->reach->refuses = walk->reach->refuses || text_is(callee->text, "Unauthorized");
    const bool own = callee->kind == CS_NAME || callee->a->kind == CS_THIS;
    const CsTypeRef *reference = own ? NULL : type_of(walk, callee->a);
    const CsType *type = own ? own_type(walk) : resolve(walk, reference);
    if (reference && text_is(reference->name, "HttpClient") && text_ends(callee->text, "Async"))
        note_downstream(walk,
                        walk->scope.decl && !walk->scope.decl->top_level ? walk->scope.decl->name
                                                                         : "its HttpClient",
                        call->line, false);
    if (reference && is_store(walk, reference, type))
        walk->reach->store = true;
    if (reference && text_among(reference->name, "IMediator ISender"))
        follow_message(walk, call);
    if (type && (type->parts.items[0]->kind == CS_INTERFACE || type->modifiers & CS_ABSTRACT))
        VEC_EACH (derived, *cs_derived(program, walk->search->project, type->name))
            follow(walk, cs_members(program, *derived, callee->text), call->line);
    for (; type; type = cs_base(program, type).type)
        follow(walk, cs_members(program, type, callee->text), call->line);
    if (!own)
        follow(walk, cs_extensions(program, walk->scope, callee->text), call->line);
}

/* It carries on when the call fails. A catch that answers with an error of its own does not. */
static bool survives(const Walk *walk, const CsNode *statement)
{
    VEC_EACH (clause, statement->list) {
        const CsNode *body = (*clause)->b;
        const CsNode *last = body && body->list.count ? vec_last(&body->list) : NULL;
        const bool catches =
            !(*clause)->type || text_among((*clause)->type->name, "Exception HttpRequestException");
        const bool answers = last && last->kind == CS_RETURN && !walk->depth;
        if (catches && !(*clause)->a)
            return !answers && !(last && last->kind == CS_THROW);
    }
    return false;
}

static void mark_fallible(Walk *walk, const CsNode *target)
{
    if ((target->kind == CS_DECLARE || target->kind == CS_NAME) && target->text)
        map_put(walk->search->pool, &walk->fallible, target->text, walk->reach->survived);
    else if (target->kind == CS_TUPLE)
        VEC_EACH (element, target->list)
            mark_fallible(walk, (*element)->kind == CS_ARGUMENT ? (*element)->a : *element);
}

static void walk_children(Walk *walk, const CsNode *node)
{
    const bool tolerant = walk->tolerant, deciding = walk->deciding;
    const unsigned survivals = walk->reach->survivals;
    walk->tolerant = tolerant || (node->kind == CS_TRY && survives(walk, node));
    walk->deciding = deciding || node->kind == CS_IF || node->kind == CS_CONDITIONAL ||
                     node->kind == CS_SWITCH || node->kind == CS_SWITCH_STATEMENT;
    walk_node(walk, node->a);
    walk->tolerant = tolerant;
    walk->deciding = deciding;
    VEC_EACH (child, node->list)
        walk_node(walk, *child);
    walk_node(walk, node->b);
    walk_node(walk, node->c);
    if (walk->reach->survivals > survivals && (node->kind == CS_DECLARE || node->kind == CS_ASSIGN))
        mark_fallible(walk, node->kind == CS_ASSIGN ? node->a : node);
}

static void walk_node(Walk *walk, const CsNode *node)
{
    if (!node)
        return;
    if (node->line > walk->reach->last_line)
        walk->reach->last_line = node->line;
    walk_children(walk, node);
    if (node->kind == CS_NAME)
        note_downstream(walk, map_get(&walk->fallible, node->text), node->line, true);
    else if (node->kind == CS_LAMBDA || node->kind == CS_FUNCTION)
        walk_node(walk, cs_body(node->function));
    else if (node->kind == CS_DECLARE && node->text)
        map_put(walk->search->pool, &walk->locals, node->text,
                node->type ? node->type : type_of(walk, node->a));
    else if (node->kind == CS_CALL)
        walk_call(walk, node);
    else if (node->kind == CS_MEMBER)
        walk_member(walk, node);
    else if ((node->kind == CS_RETURN || node->kind == CS_THROW) && !walk->reach->downstream)
        walk->reach->returns_first = true;
}

/* Whether this thread is the first to come to the method. */
static bool claim(Claims *claims, Pool *pool, const char *key)
{
    uv_mutex_lock(&claims->lock);
    void **slot = map_slot(pool, &claims->methods, key);
    const bool first = !*slot;
    *slot = claims;
    uv_mutex_unlock(&claims->lock);
    return first;
}

static const Reach *reach_of(const Search *search, const CsMember *member, CsScope scope, unsigned depth)
{
    static const Reach nothing = {0};
    const char *key = pool_format(search->pool, "%p", (const void *)member);
    const Reach *known = map_get(search->reaches, key);
    if (known || depth > DEEPEST_CALL || (search->claims && !claim(search->claims, search->pool, key)))
        return known ? known : &nothing;
    Walk walk = {.search = search,
                 .scope = scope,
                 .member = member,
                 .reach = POOL_NEW(search->pool, Reach),
                 .depth = depth};
    map_put(search->pool, search->reaches, key, walk.reach);
    walk_node(&walk, cs_body(member));
    return walk.reach;
}

static Handler handler_of(const Route *route)
{
    const RouteDetail *detail = route->detail;
    return detail ? (Handler){detail->handler, detail->scope, !detail->controller} : (Handler){0};
}

typedef struct {
    const Suite *suite;
    Pool **pools;
    Claims claims;
} ReadAhead;

static void read_route_ahead(void *context, size_t index, size_t worker)
{
    ReadAhead *ahead = context;
    const Suite *suite = ahead->suite;
    const Handler handler = handler_of(&suite->service->routes.items[index]);
    const Search search = {ahead->pools[worker], suite->workspace->program, suite->detail->project, &(Map){0},
                           &ahead->claims};
    if (handler.member)
        reach_of(&search, handler.member, handler.scope, 0);
}

/* What a method reaches depends on the order of the walk, through cycles and the limit on depth, so the
 * answers come from one thread. Its time would go to parsing, which this throwaway walk does first. */
void suite_read_ahead(const Suite *suite)
{
    Pool *scratch = pool_new();
    ReadAhead ahead = {.suite = suite, .pools = parallel_pools(scratch)};
    lock_init(&ahead.claims.lock);
    parallel_for(suite->service->routes.count, read_route_ahead, &ahead);
    uv_mutex_destroy(&ahead.claims.lock);
    pool_free(scratch);
}

static bool reads_form(const CsMember *handler)
{
    VEC_EACH (parameter, handler->parameters) {
        if (parameter->type && text_starts(parameter->type->name, "IForm"))
            return true;
        VEC_EACH (attribute, parameter->attributes)
            if (text_is(attribute->type->name, "FromForm"))
                return true;
    }
    return false;
}

Needs suite_needs(Traits *traits, const Route *route, const RouteResponse *returned, bool success)
{
    Suite *suite = (Suite *)traits;
    const Handler handler = handler_of(route);
    if (!handler.member)
        return (Needs){0};
    const Search search = {suite->pool, suite->workspace->program, suite->detail->project, &suite->reaches,
                           NULL};
    const Reach *reach = reach_of(&search, handler.member, handler.scope, 0);

    /* An error that the handler returns before it calls out needs no downstream. */
    const bool below = returned && text_is(returned->at.path, handler.scope.decl->file->path) &&
                       returned->at.line >= reach->call_line && returned->at.line <= reach->last_line;
    return (Needs){.downstream = success || !reach->returns_first || below ? reach->downstream : NULL,
                   .store = reach->store && !suite->sets_up_store,
                   .raw_body = reach->raw_body || reads_form(handler.member),
                   .refuses = reach->refuses && !route->secured};
}

const RouteResponse *suite_unbound(Traits *traits, const Route *route)
{
    const Suite *suite = (const Suite *)traits;

    /* The host turns ThrowOnBadRequest off, which leaves a minimal API's 400 as bare as an unmatched route's
     * 404. */
    if (handler_of(route).minimal)
        return suite->service->unmatched.body == BODY_UNKNOWN ? NULL : &suite->service->unmatched;
    VEC_EACH (response, route->responses)
        if (response->status == 400 && response->implied && response->body != BODY_UNKNOWN)
            return response;
    return NULL;
}
