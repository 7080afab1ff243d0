#include "core/dotnet/changes/decisions.h"

#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/dotnet/changes/byname.h"
#include "core/dotnet/changes/lapses.h"
#include "core/dotnet/routes/pattern.h"
#include "core/dotnet/routes/rules.h"
#include "core/dotnet/scaffold/behaviour/behaviour.h"
#include "core/dotnet/workspace.h"
#include "core/lens/versions.h"

#include <stdlib.h>

/* In a service with more operations, only those that the change plainly bears on are read. */
enum { MOST_READ_UNTOUCHED = 60 };

/* A rule for one input that the handler checks by hand. */
typedef struct {
    Input input;
    const char *keyword;
    const Doc *limit; /* NULL for "required" and RULE_NOT_EMPTY */
    bool measured;
    Location at;
} Check;

/* One route, on one side of the change. */
typedef struct {
    Pool *pool;
    Route *route;
    const Behaviour *behaviour;
    VEC(Check) checks;
    size_t unread; /* refusals of a request that are no such rule */
} Side;

/* ---- Rules ---- */

static bool tests_input(const Condition *when)
{
    return when->kind == WHEN_COMPARED && when->left.kind == TERM_INPUT && when->right.kind == TERM_CONSTANT;
}

static bool is_absence(const Doc *value)
{
    return value->kind == DOC_NULL || (value->kind == DOC_STRING && !*value->text);
}

static bool asks_presence(const Condition *when)
{
    return tests_input(when) && when->relation == IS_UNEQUAL && is_absence(when->right.value);
}

/* Of `x != null && x.Length > 9`, the second part: a bound holds only for a value that is there. */
static const Condition *beyond_presence(const Condition *when)
{
    const Condition *rest = NULL;
    VEC_EACH (part, when->parts) {
        if (!asks_presence(*part) && rest)
            return NULL;
        rest = asks_presence(*part) ? rest : *part;
    }
    VEC_EACH (part, when->parts) {
        const Condition *first = rest && rest->parts.count ? rest->parts.items[0] : rest;
        if (*part != rest && !(first && input_is((*part)->left.input, first->left.input)))
            return NULL;
    }
    return rest;
}

/* `when` is what gets a request refused. */
static void note_checks(Side *side, const Condition *when, Location at, bool if_present)
{
    static const char *const bounds[] = {[IS_LESS] = "minimum",
                                         [IS_AT_LEAST] = "exclusiveMaximum",
                                         [IS_GREATER] = "maximum",
                                         [IS_AT_MOST] = "exclusiveMinimum"};
    const Condition *rest = when->kind == WHEN_ALL ? beyond_presence(when) : NULL;
    const Term left = when->left;
    const Doc *value = tests_input(when) ? when->right.value : NULL;
    if (rest) {
        note_checks(side, rest, at, true);
    } else if (when->kind == WHEN_ANY) {
        VEC_EACH (part, when->parts)
            note_checks(side, *part, at, if_present);
    } else if (value && value->kind == DOC_NUMBER && bounds[when->relation]) {
        vec_push(side->pool, &side->checks,
                 (Check){left.input, bounds[when->relation], value, left.measured, at});
    } else if (value && when->relation == IS_EQUAL && left.measured && text_is(value->text, "0")) {
        vec_push(side->pool, &side->checks, (Check){left.input, "exclusiveMinimum", value, true, at});
    } else if (value && when->relation == IS_EQUAL && is_absence(value) && !if_present) {
        vec_push(side->pool, &side->checks, (Check){left.input, "required", .at = at});
    } else {
        side->unread++;
    }
}

static bool is_of_state(const Condition *when)
{
    VEC_EACH (part, when->parts)
        if (is_of_state(*part))
            return true;
    return when->kind == WHEN_FOUND ||
           (when->kind == WHEN_COMPARED && (when->left.kind >= TERM_FIELD || when->right.kind >= TERM_FIELD));
}

/* What follows a success may not be asked of every request. */
static void find_checks(Side *side)
{
    bool served = false;
    VEC_EACH (exit, side->behaviour->exits) {
        const RouteResponse *response = exit->response;
        served |= response && response->status < 400;
        if (!response || (response->status != 400 && response->status != 422) || is_of_state(exit->when) ||
            exit->when->kind == WHEN_VALID)
            continue;
        if (served)
            side->unread++;
        else
            note_checks(side, exit->when, response->at, false);
    }
}

/* The rule's keyword and value for that schema; no keyword where it says nothing of one. */
static Check spelled_for(Pool *pool, Check check, const Schema *schema)
{
    if (!check.measured)
        return check;
    const bool least = text_has_nocase(check.keyword, "min"), list = schema->type == SCHEMA_ARRAY;
    const long step = text_starts(check.keyword, "exclusive") ? (least ? 1 : -1) : 0;
    check.limit =
        doc_scalar(pool, DOC_NUMBER, pool_format(pool, "%ld", strtol(check.limit->text, NULL, 10) + step));
    check.keyword = text_concat(pool, least ? "min" : "max", list ? "Items" : "Length", NULL);
    return check;
}

static const Schema *with_rule(Pool *pool, const Schema *schema, bool *required, Check check)
{
    check = spelled_for(pool, check, schema);
    Ruling ruling = {pool, schema_copy(pool, schema), CHECKED_BY_SERVICE, .at = check.at};
    if (check.limit)
        rule_add(&ruling, check.keyword, check.limit);
    else if (!doc_get(schema->source, "default"))
        *required = rule_require(&ruling);
    return ruling.schema;
}

/* `path` is what is left of the input's name. */
static const Schema *with_member_rule(Pool *pool, const Schema *schema, const char *path, Check check)
{
    Schema *copy = schema_copy(pool, schema);
    if (schema->items)
        copy->items = with_member_rule(pool, schema->items, path, check);
    const size_t length = strcspn(path, ".");
    VEC_EACH (member, copy->members)
        if (member->schema && strlen(member->name) == length && !strncmp(member->name, path, length))
            member->schema = path[length] ? with_member_rule(pool, member->schema, path + length + 1, check)
                                          : with_rule(pool, member->schema, &member->required, check);
    return copy;
}

static void apply_checks(const Side *side)
{
    Pool *pool = side->pool;
    Route *route = side->route;
    VEC_EACH (check, side->checks) {
        if (check->input.in_body && route->request && check->input.name)
            route->request = with_member_rule(pool, route->request, check->input.name, *check);
        VEC_EACH (parameter, route->parameters)
            if (parameter->schema &&
                input_is(check->input, (Input){parameter->name, .place = parameter->place}))
                parameter->schema = with_rule(pool, parameter->schema, &parameter->required, *check);
    }
}

/* A route's `min(5)` or `length(2,8)`. That an id starts at 1 keeps out nothing that could be found. */
static void note_constraint(Side *side, Input input, const char *constraint)
{
    const char *name = pool_strndup(side->pool, constraint, strcspn(constraint, "("));
    const char *first = strchr(constraint, '('), *last = strchr(constraint, ',');
    const char *const limits[] = {text_among(name, "min range minlength length") ? first : NULL,
                                  text_among(name, "max range maxlength length") ? (last ? last : first)
                                                                                 : NULL};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const long limit = limits[i] ? strtol(limits[i] + 1, NULL, 10) : 0;
        if (limit > 1)
            vec_push(side->pool, &side->checks,
                     (Check){input, i ? "maximum" : "minimum",
                             doc_scalar(side->pool, DOC_NUMBER, pool_format(side->pool, "%ld", limit)),
                             text_ends(name, "length"), side->route->at});
    }
}

static void apply_constraints(Pool *pool, Route *route)
{
    Side side = {pool, .route = route};
    const PatternParameters parameters = pattern_parameters(pool, route->pattern);
    VEC_EACH (parameter, parameters) {
        const Strings constraints = text_split(pool, text_lower(pool, parameter->constraints), ':');
        VEC_EACH (constraint, constraints)
            note_constraint(&side, (Input){parameter->name, .place = IN_PATH}, *constraint);
    }
    apply_checks(&side);
}

/* ---- Responses ---- */

static bool is_never(const Condition *when)
{
    return when->kind == WHEN_ANY && !when->parts.count;
}

static RouteResponse as_decided(const Behaviour *behaviour, const RouteResponse *response)
{
    RouteResponse decided = *response;
    uint32_t unreachable = 0;
    VEC_EACH (exit, behaviour->exits) {
        if (exit->response != response || response->status < 400)
            continue;
        unreachable += is_never(exit->when);
        decided.causes |= is_of_state(exit->when) ? CAUSE_STATE : 0;
    }
    decided.origins.count -= unreachable < decided.origins.count ? unreachable : decided.origins.count;
    if (unreachable && !decided.origins.count) {
        decided.only_declared = true;
        decided.causes = 0;
    }
    return decided;
}

static void decide_responses(const Side *side)
{
    RouteResponses decided = {0};
    VEC_EACH (response, side->route->responses)
        vec_push(side->pool, &decided, as_decided(side->behaviour, response));
    RouteResponse fault = {500, .implied = true, .causes = CAUSE_CODE};
    VEC_EACH (exit, side->behaviour->exits)
        if (!exit->response && !is_never(exit->when))
            vec_push(side->pool, &fault.origins, exit);
    if (fault.origins.count)
        vec_push(side->pool, &decided, fault);
    side->route->responses = decided;
}

/* ---- Routes ---- */

static void decide(Pool *pool, Route *old, Route *new)
{
    static const Traits none;
    Side sides[] = {{pool, .route = old}, {pool, .route = new}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        sides[i].behaviour = behaviour_read(pool, &none, sides[i].route);
        find_checks(&sides[i]);
        decide_responses(&sides[i]);
    }
    /* A rule that seems new may be one that could not be read before. */
    for (size_t i = 0; sides[0].unread <= sides[1].unread && i < COUNT_OF(sides); i++)
        apply_checks(&sides[i]);
}

static bool refuses(const Route *route)
{
    VEC_EACH (response, route->responses)
        if (response->status >= 400 && response->origins.count)
            return true;
    return false;
}

static bool is_touched(const Edits *edits, const Route *old, const Route *new)
{
    bool touched = old->responses.count != new->responses.count || edit_of(edits, new->at.path);
    VEC_EACH (response, new->responses)
        touched |= response->origins.count && edit_of(edits, response->at.path);
    return touched;
}

static const char *key_of(Pool *pool, const Route *route)
{
    return text_concat(pool, operation_key(pool, route->method, route->path), " ", route->version, NULL);
}

static void own_parameters(Pool *pool, Route *route)
{
    Parameters parameters = {0};
    VEC_EACH (parameter, route->parameters)
        vec_push(pool, &parameters, *parameter);
    route->parameters = parameters;
}

/* A route on each side of the change. */
typedef struct {
    Route *old, *new;
} RoutePair;

typedef struct {
    Pool **pools; /* one for each worker */
    VEC(RoutePair) pairs;
} Batch;

static void read_both(void *context, size_t index, size_t worker)
{
    const Batch *batch = context;
    Pool *pool = batch->pools[worker];
    Route *old = batch->pairs.items[index].old, *new = batch->pairs.items[index].new;
    own_parameters(pool, old);
    own_parameters(pool, new);
    byname_add(pool, old, new);
    apply_constraints(pool, old);
    apply_constraints(pool, new);
    if (refuses(old) || refuses(new))
        decide(pool, old, new);
}

static const Startup *startup_of(const Service *service)
{
    return ((const ServiceDetail *)service->detail)->startup;
}

static bool is_assignment_to(const CsNode *node, const char *name)
{
    return node->kind == CS_ASSIGN && text_is(name_of(node->left), name);
}

/* Identity's own routes have no source, and refuse a new password that is shorter than its options ask. */
static void apply_password_length(Pool *pool, const Service *service, Route *route)
{
    if (route->detail || !text_among(route->name, "Register ResetPassword UpdateInfo"))
        return;
    Check check = {{text_is(route->name, "Register") ? "password" : "newPassword", .in_body = true},
                   "minimum",
                   doc_scalar(pool, DOC_NUMBER, "6"),
                   true,
                   route->at};
    VEC_EACH (call, startup_of(service)->calls) {
        const CsNode *set = node_find(call->call, is_assignment_to, "RequiredLength");
        if (set && set->right->kind == CS_NUMBER) {
            check.limit = doc_scalar(pool, DOC_NUMBER, set->right->text);
            check.at = (Location){call->scope.decl->file->path, set->line};
        }
    }
    if (route->request)
        route->request = with_member_rule(pool, route->request, check.input.name, check);
}

static bool maps_controllers(const Service *service)
{
    return startup_find(startup_of(service), "MapControllers MapControllerRoute MapDefaultControllerRoute "
                                             "MapAreaControllerRoute UseMvc UseMvcWithDefaultRoute");
}

/* Controllers count wherever they are mapped, unless that was seen and no longer is. */
static void own_routes(Pool *pool, Service *service, bool unmapped)
{
    Routes routes = {0};
    VEC_EACH (route, service->routes) {
        const RouteDetail *detail = route->detail;
        if (route->kind == ROUTE_API && !(unmapped && detail && detail->controller))
            vec_push(pool, &routes, *route);
    }
    VEC_EACH (route, routes)
        apply_password_length(pool, service, route);
    service->routes = routes;
}

static bool concerns_project(const char *path, const Project *project)
{
    if (text_ends_nocase(path, ".cs"))
        return project_compiles(project, path);
    return path_is_inside(path, project->folder) || text_among(strrchr(path, '.'), ".props .targets");
}

/* Whether the change is in the service, or in a library of it. */
static bool is_concerned(const Edits *edits, const Service *service)
{
    VEC_EACH (project, ((const ServiceDetail *)service->detail)->project->reachable)
        VEC_EACH (path, edits->paths)
            if (concerns_project(*path, *project))
                return true;
    return false;
}

Lapses decisions_add(Pool *pool, const Edits *edits, Service *old, Service *new)
{
    const Lapses lapses = lapses_find(pool, edits, new);
    if (old->routes.items == new->routes.items || (!is_concerned(edits, old) && !is_concerned(edits, new)))
        return lapses;
    own_routes(pool, old, false);
    own_routes(pool, new, maps_controllers(old) && !maps_controllers(new) && !startup_of(new)->partial);
    Batch batch = {.pools = parallel_pools(pool)};
    Map had = {0};
    VEC_EACH (route, old->routes)
        map_put(pool, &had, key_of(pool, route), route);
    VEC_EACH (route, new->routes) {
        void **slot = map_slot(pool, &had, key_of(pool, route));
        Route *before = *slot;
        *slot = NULL;
        if (before && (new->routes.count <= MOST_READ_UNTOUCHED || is_touched(edits, before, route)))
            vec_push(pool, &batch.pairs, (RoutePair){before, route});
    }
    parallel_for(batch.pairs.count, read_both, &batch);
    return lapses;
}
