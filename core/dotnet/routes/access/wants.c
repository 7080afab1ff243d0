#include "core/dotnet/routes/access/wants.h"

#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/libraries/guesses.h"

/* What FastEndpoints' calls and Microsoft.Identity.Web's attribute ask for. */
static void meet_listed(Solver *solver, const Attribute *attribute)
{
    const Security *security = attribute->frame->reader->settings->security;
    const char *name = attribute->name;
    Want want = {WANT_CLAIM, .name = security->permission_claim ? security->permission_claim : "permissions"};
    const bool of_claims = text_among(name, "Claims ClaimsAll"),
               of_web = text_among(name, "RequiredScope RequireScope");
    if (of_web || text_among(name, "Scopes ScopesAll"))
        want = (Want){WANT_CLAIM, scope_claim(security), .separator = " "};
    else if (text_is(name, "Roles"))
        want.name = CLAIM_ROLE;
    bool unread = text_is(name, "AccessControl") && attribute->arguments->count > 1;
    VEC_EACH (argument, *attribute->arguments) {
        const Expression value = {(*argument)->value, attribute->frame};
        const Strings texts = of_claims || (*argument)->text ? (Strings){0} : texts_of(value);
        const bool claim_wanted = text_is(name, "ClaimsAll") ||
                                  (text_is(name, "Claims") && argument == attribute->arguments->items);
        VEC_EACH (text, texts)
            vec_push(solver->pool, &want.values, *text);
        if (claim_wanted && claim_type_of(value))
            solver_want(solver, (Want){WANT_CLAIM, .name = claim_type_of(value)});
        unread |= of_claims ? !claim_type_of(value) : !texts.count;
    }
    solver->every = text_among(name, "PermissionsAll ClaimsAll ScopesAll");
    if (unread && !(want.values.count && !solver->every && !text_is(name, "AccessControl")))
        solver_want(solver, (Want){WANT_GRANT, .name = of_web ? "ScopeAuthorizationRequirement"
                                                              : "AssertionRequirement"});
    else if (want.values.count && !text_is(name, "AccessControl"))
        solver_want(solver, want);
    solver->every = false;
}

static void meet_demand(Solver *solver, Reader *reader, const Demand *demand)
{
    if (demand->kind == DEMAND_POLICY)
        solver_meet_policy(solver, reader, demand);
    else if (demand->kind == DEMAND_OTHER && demand->attribute->source)
        solver_meet_attribute(solver, demand->attribute);
    else if (demand->kind == DEMAND_OTHER)
        meet_listed(solver, demand->attribute);
    else if (demand->roles.count)
        solver_want(solver, (Want){WANT_ROLE, .values = demand->roles});
    else
        solver->wants.trouble = "give the caller the role that the endpoint asks for";
}

static bool find_token(void *context, const Place *place)
{
    const Carrier reads = credential_at(place->at).reads;
    *(Carrier *)context = reads == READS_TOKEN || reads == READS_HEADER ? reads : *(Carrier *)context;
    return place->at.frame->depth < 2;
}

/* Drops the headers that are wanted with any value at all. Gives whether some other is wanted. */
static bool keep_only_keys(Solver *solver, uint32_t first)
{
    bool has_key = false;
    uint32_t kept = first;
    for (uint32_t i = first; i < solver->wants.all.count; i++) {
        const Want want = solver->wants.all.items[i];
        const bool is_key = want.values.count || want.setting;
        has_key |= is_key && want.kind == WANT_HEADER;
        if (is_key || want.kind != WANT_HEADER)
            solver->wants.all.items[kept++] = want;
    }
    solver->wants.all.count = kept;
    return has_key;
}

static void pass_guard(Solver *solver, const Guard *guard)
{
    const uint32_t before = solver->wants.all.count;
    const bool stops_anonymous = guard_refusal(guard, &solver->visit).found;
    Carrier checked = READS_NOTHING;
    if (stops_anonymous)
        walk_reached(guard->frame, find_token, &checked);
    const bool verifies = checked == READS_HEADER && token_verified_by(&solver->wants.token, guard->frame);
    if (verifies)
        solver_want(solver, (Want){.kind = WANT_TOKEN});
    Refusals refusals = {0};
    guard_add_refusals(&refusals, guard, &solver->visit);
    solver->refused_with = refusals.count ? vec_last(&refusals).answer.status : 0;
    solver->unsolved = false;
    solver_reach(solver, guard->frame, GOAL_PASS);
    if (stops_anonymous && !verifies && !solver->unsolved)
        return;
    if (!keep_only_keys(solver, before) && checked && !verifies)
        solver->wants.trouble =
            pool_format(solver->pool, "send the credentials that %s accepts", guard->frame->scope.decl->name);
}

static bool is_about_access(Refusal refusal)
{
    return refusal.answer.status == 401 || refusal.answer.status == 403;
}

/* `if (!User.IsInRole("Admin")) return Forbid();` or the same with `?:`, where only the caller decides. */
static void pass_own_check(Solver *solver, Frame *handler, const CsNode *statement, bool comes_first)
{
    const CsNode *choice = statement ? choice_in(statement) : NULL;
    if (!choice)
        return;
    Refusal refusal = refusal_in((Expression){choice->then, handler});
    const bool must_hold = !is_about_access(refusal) && choice->kind == CS_CONDITIONAL;
    if (must_hold)
        refusal = refusal_in((Expression){choice->otherwise, handler});
    if (!is_about_access(refusal))
        return;

    /* Unless it comes first, the request may be turned away for something else before it. */
    solver->refused_with = refusal.thrown || !comes_first ? 0 : refusal.answer.status;
    const uint32_t before = solver->wants.all.count;
    if (!solver_meet(solver, (Expression){choice->condition, handler}, must_hold))
        solver->wants.all.count = before;
}

/* `var id = User.FindFirst(…)?.Value;`, which refuses nobody and does not throw for a missing claim. */
static bool only_reads_claim(const CsNode *statement)
{
    const CsNode *value = statement && statement->kind == CS_DECLARE ? statement->value : NULL;
    if (value && value->kind == CS_MEMBER && value->conditional)
        value = value->target;
    return value && value->kind == CS_CALL && text_among(name_of(value), "FindFirst FindFirstValue");
}

static void pass_own_checks(Solver *solver, Frame *handler)
{
    const CsNode *body = cs_body(handler->member);
    solver->strict = true;
    bool comes_first = true;
    if (body && body->kind == CS_BLOCK) {
        VEC_EACH (statement, body->list) {
            pass_own_check(solver, handler, *statement, comes_first);
            comes_first = comes_first && only_reads_claim(*statement);
        }
    } else {
        pass_own_check(solver, handler, body, true);
    }
    solver->strict = false;
}

static int status_given(const Route *route, int status)
{
    VEC_EACH (response, route->responses)
        if (response->status == status)
            return status;
    return 0;
}

static void want_listed_on_message(Solver *solver, const char *what, Expression value)
{
    Reader *reader = value.frame->reader;
    const Strings lists = texts_of(value);
    VEC_EACH (list, lists) {
        const Strings names = text_split(solver->pool, text_replace(solver->pool, *list, ", ", ","), ',');
        VEC_EACH (name, names) {
            const Policy *policy = policy_named(reader, *name);
            if (sounds_like_role(what) || sounds_like_permission(what))
                solver_want(solver, (Want){sounds_like_role(what) ? WANT_ROLE : WANT_PERMISSION,
                                           .values = {name, 1, 1}});
            else if (policy)
                solver_meet_policy(solver, reader, &(Demand){DEMAND_POLICY, .name = *name, .policy = policy});
        }
    }
}

/* A pipeline behaviour reads these by reflection, so they are taken at their word. */
static void read_message(Solver *solver, Reader *reader, const Typed *message)
{
    Attributes attributes = {0};
    attributes_append_type(&attributes, reader, message);
    VEC_EACH (attribute, attributes) {
        const char *name = attribute->type->name;
        if (!sounds_like_access_rule(name))
            continue;
        Frame *object = object_of_attribute(attribute);
        solver->wants.user = true;
        VEC_EACH (argument, *attribute->written)
            want_listed_on_message(
                solver, (*argument)->op == CS_OP_ASSIGN ? (*argument)->text : name,
                (Expression){(*argument)->value, object ? object->caller : attribute->frame});
    }
    VEC_EACH (member, message->source->parts.items[0]->members)
        if (cs_has_body(*member) &&
            text_among((*member)->name, "Role Roles RequiredRole RequiredRoles Permission Permissions "
                                        "RequiredPermission RequiredPermissions")) {
            solver->wants.user = true;
            want_listed_on_message(
                solver, (*member)->name,
                (Expression){cs_body(*member), frame_of_member(reader, message, message, *member)});
        }
}

/* `authorization.AuthorizeAsync(User, "policy")`. With a resource, it is a matter of whose that is. */
static void meet_asked_policy(Solver *solver, Expression call)
{
    Reader *reader = call.frame->reader;
    const Strings names = call.node->list.count == 2 ? texts_of(argument_of(call, 1)) : (Strings){0};
    const uint32_t before = solver->wants.all.count;
    VEC_EACH (name, names)
        solver_meet_policy(solver, reader,
                           &(Demand){DEMAND_POLICY, .name = *name, .policy = policy_named(reader, *name)});
    if (solver->visit.route->parameters.count ||
        solver->visit.route->request) /* those may be refused first */
        solver_doubt(solver, before);
}

static bool find_later_demand(void *context, const Place *place)
{
    if (place->at.node->kind == CS_CALL && text_is(name_of(place->at.node), "AuthorizeAsync") &&
        !frame_as_declared(place->at))
        meet_asked_policy(context, place->at);
    const Expression message = place->at.node->kind == CS_CALL ? message_of_call(place->at) : (Expression){0};
    const Typed *type = message.node ? typed_of_object(message) : NULL;
    if (type && type->source)
        read_message(context, place->at.frame->reader, type);
    return !message.node && place->at.frame->depth < 2;
}

Wants wants_of(const Protection *protection, const RouteSource *source, const Route *route)
{
    Reader *reader = source->frame->reader;
    Solver solver = {reader->pool, .visit = {route, &source->attributes, BY_ANYONE}};
    reader->steps = HANDLER_STEPS;
    VEC_EACH (guard, protection->guards)
        if (guard->early)
            pass_guard(&solver, guard);
    solver.refused_with = protection->forbidden.status;
    VEC_EACH (demand, protection->demands)
        meet_demand(&solver, reader, demand);
    VEC_EACH (guard, protection->guards)
        if (!guard->early)
            pass_guard(&solver, guard);
    pass_own_checks(&solver, source->frame);
    solver.refused_with = status_given(route, 403);
    walk_reached_within(1, source->frame, find_later_demand, &solver);
    return solver.wants;
}
