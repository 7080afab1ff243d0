#include "core/dotnet/changes/checks.h"

#include "core/dotnet/changes/exits.h"
#include "core/dotnet/routes/pattern.h"
#include "core/dotnet/routes/rules.h"

#include <stdlib.h>

/* A rule for one input that the handler checks by hand. */
typedef struct {
    Input input;
    const char *keyword;
    const Doc *limit; /* NULL for "required" and RULE_NOT_EMPTY */
    bool measured;
    Location at;
    bool of_required; /* another check asks for the input */
} Check;

/* One route, on one side of the change. */
typedef struct {
    Pool *pool;
    Route *route;
    VEC(Check) checks;
    size_t unread; /* refusals of a request that are no such rule */
} Side;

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
    if (when->parts.count != 2 || !asks_presence(when->parts.items[0]))
        return NULL;
    const Condition *rest = when->parts.items[1], *first = rest->parts.count ? rest->parts.items[0] : rest;
    return tests_input(first) && input_is(when->parts.items[0]->left.input, first->left.input) ? rest : NULL;
}

/* Whether it ties several inputs together, and so plainly is no rule for one. */
static bool is_of_inputs(const Condition *when)
{
    bool several = false;
    VEC_EACH (part, when->parts) {
        if (!tests_input(*part))
            return false;
        several |= !input_is((*part)->left.input, when->parts.items[0]->left.input);
    }
    return several;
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
                 (Check){left.input, bounds[when->relation], value, left.measured, .at = at});
    } else if (value && when->relation == IS_EQUAL && left.measured && text_is(value->text, "0")) {
        vec_push(side->pool, &side->checks, (Check){left.input, "exclusiveMinimum", value, true, .at = at});
    } else if (value && value->kind == DOC_NUMBER && when->relation == IS_UNEQUAL && left.measured) {
        vec_push(side->pool, &side->checks, (Check){left.input, "minimum", value, true, .at = at});
        vec_push(side->pool, &side->checks, (Check){left.input, "maximum", value, true, .at = at});
    } else if (value && when->relation == IS_EQUAL && is_absence(value) && !if_present) {
        vec_push(side->pool, &side->checks, (Check){left.input, "required", .at = at});
    } else {
        side->unread += !is_of_inputs(when);
    }
}

/* What follows a success may not be asked of every request. */
static void find_checks(Side *side, const Behaviour *behaviour)
{
    bool served = false;
    VEC_EACH (exit, behaviour->exits) {
        const RouteResponse *response = exit->response;
        served |= response && response->status < 400;
        if (!response || (response->status != 400 && response->status != 422) ||
            condition_is_of_state(exit->when) || exit->when->kind == WHEN_VALID)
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
    /* An empty text counts as a missing one, however the check is written. */
    if (check.of_required && text_is(check.keyword, "minLength") && text_is(check.limit->text, "1"))
        return schema;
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
        VEC_EACH (other, side->checks)
            check->of_required |= !other->limit && input_is(other->input, check->input);
        if (check->input.in_body && route->request && check->input.name)
            route->request = with_member_rule(pool, route->request, check->input.name, *check);
        VEC_EACH (parameter, route->parameters)
            if (parameter->schema &&
                input_is(check->input, (Input){parameter->name, .place = parameter->place}))
                parameter->schema = with_rule(pool, parameter->schema, &parameter->required, *check);
    }
}

void checks_add(Pool *pool, Route *old, const Behaviour *was, Route *new, const Behaviour *is)
{
    Side before = {pool, .route = old}, after = {pool, .route = new};
    find_checks(&before, was);
    find_checks(&after, is);
    if (before.unread > after.unread) /* a rule that seems new may be one that could not be read before */
        return;
    apply_checks(&before);
    apply_checks(&after);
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
                             text_ends(name, "length"), .at = side->route->at});
    }
}

void checks_add_constraints(Pool *pool, Route *route)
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

static bool is_assignment_to(const CsNode *node, const char *name)
{
    return node->kind == CS_ASSIGN && text_is(name_of(node->left), name);
}

void checks_add_password(Pool *pool, const Startup *startup, Route *route)
{
    if (route->detail || !text_among(route->name, "Register ResetPassword UpdateInfo"))
        return;
    Check check = {{text_is(route->name, "Register") ? "password" : "newPassword", .in_body = true},
                   "minimum",
                   doc_scalar(pool, DOC_NUMBER, "6"),
                   true,
                   .at = route->at};
    VEC_EACH (call, startup->calls) {
        const CsNode *set = node_find(call->call, is_assignment_to, "RequiredLength");
        if (set && set->right->kind == CS_NUMBER) {
            check.limit = doc_scalar(pool, DOC_NUMBER, set->right->text);
            check.at = (Location){call->scope.decl->file->path, set->line};
        }
    }
    if (route->request)
        route->request = with_member_rule(pool, route->request, check.input.name, check);
}
