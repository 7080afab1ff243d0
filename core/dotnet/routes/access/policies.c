/* What it takes to meet a policy: its builder's calls, and the handlers of its requirements. */
#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/access/wants.h"

enum { DEEPEST_CLAIM = 3 };

typedef struct {
    Solver *solver;
    const Policy *policy; /* may be NULL */
    Strings unmet;        /* the types of the requirements that the source does not show how to meet */
    bool parameters;      /* one of those takes some */
    bool unread;          /* a role or a claim is not known */
    bool doubtful;        /* a plain caller may meet one of those */
} Building;

const char *scope_claim(const Security *security)
{
    if (security->scope_claim)
        return security->scope_claim;
    return startup_find(security->startup,
                        "AddMicrosoftIdentityWebApi AddMicrosoftIdentityWebApiAuthentication")
               ? "scp"
               : "scope";
}

/* The value that start-up was seen to give an argument as it built this policy, such as a helper's parameter.
 */
static Strings texts_seen(const Building *building, Expression call, size_t position)
{
    const StartupCalls *calls = &call.frame->reader->settings->security->startup->calls;
    const StartupCall *seen = building->policy ? building->policy->noted : NULL;
    while (seen && seen < calls->items + calls->count && seen->call != call.node)
        seen++;
    const bool known = seen && seen < calls->items + calls->count && position < seen->texts.count &&
                       seen->texts.items[position] && !text_has(seen->texts.items[position], HOLE);
    return known ? (Strings){seen->texts.items + position, 1, 1} : (Strings){0};
}

static void want_one_of(Building *building, const char *claim, Expression call, size_t first)
{
    Want want = {WANT_CLAIM, .name = claim};
    for (size_t i = first; i < call.node->list.count; i++) {
        Strings values = texts_of((Expression){call.node->list.items[i]->value, call.frame});
        values = values.count ? values : texts_seen(building, call, i);
        VEC_EACH (value, values)
            vec_push(building->solver->pool, &want.values, *value);
    }
    const bool read = claim && (want.values.count || first == call.node->list.count);
    building->unread |= !read;
    if (read)
        solver_want(building->solver, want);
}

static bool reach_or_undo(Solver *solver, Frame *function, Goal goal)
{
    const uint32_t before = solver->wants.all.count;
    const bool reached = solver_reach(solver, function, goal);
    if (!reached)
        solver->wants.all.count = before;
    return reached;
}

static bool count_successes(void *context, const CsNode *node)
{
    *(int *)context += node->kind == CS_CALL && text_is(name_of(node), "Succeed");
    return true;
}

/* Callers usually have the claims that a service reads, so one that decides here may let a plain caller by.
 */
static bool find_deciding_claim(void *context, const Place *place)
{
    const Credential read = credential_at(place->at);
    const char *type = read.reads == READS_CLAIM ? read.name : NULL;
    *(bool *)context |= type && !sounds_like_usual_claim(type);
    return place->at.frame->depth < DEEPEST_CLAIM;
}

static bool meet_handler(Building *building, Frame *method)
{
    Solver *solver = building->solver;
    const uint32_t before = solver->wants.all.count;
    const Visit plain = visit_by(&solver->visit, BY_PLAIN_USER);
    int successes = 0;
    if (!reach_or_undo(solver, method, GOAL_SUCCEED)) {
        walk_reached(method, find_deciding_claim, &building->doubtful);
        return false;
    }
    walk_nodes(cs_body(method->member), count_successes, &successes);
    if (successes > 1 && may_succeed(&plain, method))
        solver_doubt(solver, before);
    return true;
}

static bool meet_requirement(Building *building, Expression made, const Typed *type)
{
    Reader *reader = made.frame->reader;
    VEC_EACH (source, *cs_derived(reader->program, reader->settings->project, "AuthorizationHandler")) {
        const Typed *handler = typed_of_source(reader->pool, *source);
        const Typed *handled = typed_argument(typed_as(reader, handler, "AuthorizationHandler"), 0);
        Frame *method = handled && handled->source == type->source && *source != type->source
                            ? frame_of_method(reader, handler, "HandleRequirementAsync")
                            : NULL;
        if (method && meet_handler(building, frame_given(method, 1, made)))
            return true;
    }
    Frame *own = frame_of_method(reader, type, "HandleRequirementAsync HandleAsync");
    if (own)
        frame_given(own, 1, made)->caller = frame_of_object(made.frame, type, &made.node->list);
    return own && meet_handler(building, own);
}

static void note_unmet(Building *building, const char *type, bool parameters)
{
    vec_push(building->solver->pool, &building->unmet, type);
    building->parameters |= parameters;
}

static void read_requirement(Building *building, Expression value)
{
    for (int step = 0; step < DEEPEST_CALL && value.node->kind != CS_NEW; step++) {
        const Origins origins = origins_of(value);
        value = origins.count == 1 ? origins.items[0] : value;
    }
    const Typed *type = typed_of(value);
    if (!type ||
        (!type->source &&
         text_among(
             type->name,
             "IAuthorizationRequirement RolesAuthorizationRequirement ClaimsAuthorizationRequirement")))
        building->unread = true;
    else if (value.node->kind != CS_NEW || !type->source || !meet_requirement(building, value, type))
        note_unmet(building, type->name,
                   value.node->kind != CS_NEW || value.node->list.count || value.node->initializer);
}

static bool read_builder(void *context, const Place *place)
{
    Building *building = context;
    const Expression call = place->at;
    const char *name = call.node->kind == CS_CALL && !frame_as_declared(call) ? name_of(call.node) : NULL;
    if (call.node->kind == CS_ARGUMENT && text_is(name_of(place->parent->at.node), "RequireAssertion"))
        return false;
    if (text_is(name, "RequireRole")) {
        want_one_of(building, CLAIM_ROLE, call, 0);
    } else if (text_is(name, "RequireClaim")) {
        want_one_of(building, claim_type_of(argument_of(call, 0)), call, 1);
    } else if (text_is(name, "RequireUserName")) {
        want_one_of(building, CLAIM_NAME, call, 0);
    } else if (text_is(name, "RequireScope")) {
        want_one_of(building, scope_claim(call.frame->reader->settings->security), call, 0);
    } else if (text_is(name, "RequireAssertion")) {
        if (!reach_or_undo(building->solver, frame_of_code(argument_of(call, 0)), GOAL_TRUE))
            note_unmet(building, "AssertionRequirement", true);
    } else if (text_is(name, "AddRequirements") ||
               (text_is(name, "Add") && text_is(name_of(receiver_of(call).node), "Requirements"))) {
        VEC_EACH (argument, call.node->list)
            read_requirement(building, (Expression){(*argument)->value, call.frame});
    } else if (sounds_like_demand(name)) {
        note_unmet(building, NULL, true); /* a library's own */
    }
    return !text_is(name, "Combine");
}

/* The code that builds a policy of that name on demand, or NULL. */
static Frame *builder_on_demand(Reader *reader, const char *name)
{
    static const char *const bases[] = {"IAuthorizationPolicyProvider", "DefaultAuthorizationPolicyProvider"};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        VEC_EACH (type, *cs_derived(reader->program, reader->settings->project, bases[i])) {
            Frame *method = frame_of_method(reader, typed_of_source(reader->pool, *type), "GetPolicyAsync");
            if (method)
                return name ? frame_given(method, 0,
                                          expression_of_text(frame_new(reader, method->scope, NULL), name))
                            : method;
        }
    }
    return NULL;
}

/* Where a policy is registered in a loop or a helper, the variable that names it stands for this name. */
static Frame *builder_of(const Policy *policy, const char *name)
{
    Expression definition = policy->definition;
    if (name && policy->name.node && policy->name.node->kind == CS_NAME &&
        frame_variable(definition.frame, policy->name.node).frame) {
        Pool *pool = definition.frame->reader->pool;
        CsMember *binder = POOL_NEW(pool, CsMember);
        vec_push(pool, &binder->parameters, (CsParameter){.name = policy->name.node->text});
        definition.frame = frame_given(frame_inside(definition.frame, binder), 0,
                                       expression_of_text(definition.frame, name));
    }
    return frame_of_code(definition);
}

static Frame *builder_for(Reader *reader, const Demand *demand)
{
    const Security *security = reader->settings->security;
    if (demand->policy)
        return builder_of(demand->policy, demand->name);
    Frame *provider = builder_on_demand(reader, demand->name);
    if (provider || security->unnamed.count != 1)
        return provider;
    Policy template = *security->unnamed.items[0];
    template.definition.frame = frame_copy(reader, template.definition.frame);
    return builder_of(&template, demand->name);
}

static void grant_unmet(const Building *building, const char *policy)
{
    Solver *solver = building->solver;
    const bool of_account = !building->parameters;
    const uint32_t before = solver->wants.all.count;
    VEC_EACH (type, building->unmet) {
        if (policy && type != building->unmet.items)
            break;
        if (policy || *type)
            solver_want(solver, (Want){WANT_GRANT, policy ? policy : *type, .of_account = of_account});
        else
            solver->wants.trouble = "give the caller what a library's requirement asks for";
    }
    if (building->doubtful)
        solver_doubt(solver, before);
}

void solver_meet_policy(Solver *solver, Reader *reader, const Demand *demand)
{
    Building building = {solver, .policy = demand->policy};
    const uint32_t before = solver->wants.all.count;
    Frame *builder = builder_for(reader, demand);
    if (builder)
        walk_reached(builder, read_builder, &building);
    const bool found_nothing = !demand->policy && !building.unmet.count && solver->wants.all.count == before;
    if (!building.unread && !found_nothing) {
        grant_unmet(&building, demand->name);
    } else if (demand->name) {
        solver->wants.all.count = before;
        solver_want(solver, (Want){WANT_EXEMPTION, .name = demand->name});
    } else {
        solver->wants.trouble = "give the caller the roles and claims that the endpoint's policy asks for";
    }
}

static bool find_yielded(void *context, const Place *place)
{
    const CsNode *node = place->at.node;
    if (is_requirement(place->at))
        read_requirement(context, place->at);
    return node->kind != CS_NEW;
}

void solver_meet_attribute(Solver *solver, const Attribute *attribute)
{
    Frame *object = object_of_attribute(attribute);
    Building building = {.solver = solver};
    if (cs_is_a(object->reader->program, attribute->source, "IAuthorizationRequirement")) {
        const CsTypeRef *type = attribute->type;
        const CsNode made = {CS_NEW, .list = *attribute->written, .type = type};
        read_requirement(&building,
                         (Expression){pool_copy(solver->pool, &made, sizeof made), object->caller});
    } else {
        Frame *method = frame_of_method(object->reader, object->owner, "GetRequirements");
        if (method) {
            method->caller = object;
            walk_reached(method, find_yielded, &building);
        }
    }
    grant_unmet(&building, NULL);
}
