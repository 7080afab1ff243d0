#include "core/dotnet/routes/access/protection.h"

#include <ctype.h>

typedef struct {
    Protection protection;
    Reader *reader;
    const Security *security;
    const char *scheme; /* that the route names, or NULL */
    bool asks_for_user, is_api;
} Study;

Frame *object_of_attribute(const Attribute *attribute)
{
    Frame *site = attribute->frame;
    while (attribute->source && site->caller)
        site = site->caller;
    return attribute->source ? frame_of_object(site, typed_bind(site, attribute->type), attribute->written)
                             : NULL;
}

Origins attribute_property(const Attribute *attribute, const char *name)
{
    Frame *object = object_of_attribute(attribute);
    Origins values = object ? object_member(object, name) : (Origins){0};
    const Expression given = attribute_argument(attribute, -1, name);
    if (!values.count && given.node)
        vec_push(attribute->frame->reader->pool, &values, given);
    return values;
}

static void add_demand(Study *study, Demand demand)
{
    if (demand.policy && demand.policy->scheme)
        study->scheme = demand.policy->scheme;
    vec_push(study->reader->pool, &study->protection.demands, demand);
}

/* A policy of start-up, for this reader. */
static const Policy *own_copy(Reader *reader, const Policy *policy)
{
    Policy *copy = policy ? pool_copy(reader->pool, policy, sizeof *policy) : NULL;
    if (copy)
        copy->definition.frame = copy->name.frame = frame_copy(reader, policy->definition.frame);
    return copy;
}

const Policy *policy_named(Reader *reader, const char *name)
{
    return own_copy(reader, map_get(&reader->settings->security->policies, text_lower(reader->pool, name)));
}

static void add_roles(Study *study, Expression value)
{
    Pool *pool = study->reader->pool;
    Demand demand = {.kind = DEMAND_ROLES};
    const Strings lists = texts_of(value);
    VEC_EACH (list, lists) {
        const Strings roles =
            text_split(pool, text_replace(pool, text_replace(pool, *list, ", ", ","), " ,", ","), ',');
        VEC_EACH (role, roles)
            vec_push(pool, &demand.roles, *role);
    }
    add_demand(study, demand);
}

static bool builds_policy(Expression value)
{
    const CsNode *node = expression_behind(value).node;
    return node->kind == CS_LAMBDA || text_is(name_of(node), "Build");
}

static void add_policies(Study *study, Expression value)
{
    Pool *pool = study->reader->pool;
    if (builds_policy(value)) {
        const Policy policy = policy_of(value);
        add_demand(study, (Demand){DEMAND_POLICY, .policy = pool_copy(pool, &policy, sizeof policy)});
        return;
    }
    const Strings names = texts_of(value);
    VEC_EACH (name, names)
        add_demand(study,
                   (Demand){DEMAND_POLICY, .name = *name, .policy = policy_named(study->reader, *name)});
    if (!names.count)
        add_demand(study, (Demand){.kind = DEMAND_POLICY});
}

static void add_default_policy(Study *study)
{
    if (study->security->default_policy)
        add_demand(study, (Demand){DEMAND_POLICY,
                                   .policy = own_copy(study->reader, study->security->default_policy)});
}

static void read_authorize(Study *study, const Attribute *attribute)
{
    const Origins roles = attribute_property(attribute, "Roles");
    const Origins schemes = attribute_property(attribute, "AuthenticationSchemes");
    const Origins named = attribute_property(attribute, "Policy");
    const Expression policy = named.count ? vec_last(&named) : attribute_argument(attribute, 0, "policy");
    if (roles.count)
        add_roles(study, vec_last(&roles));
    if (policy.node)
        add_policies(study, policy);
    if (!roles.count && !policy.node)
        add_default_policy(study);
    if (schemes.count)
        study->scheme = scheme_name_of(vec_last(&schemes));
}

/* `new AuthorizeAttribute { Roles = … }` as the attribute that it is. */
static const Attribute *attribute_made_by(Expression made)
{
    Pool *pool = made.frame->reader->pool;
    CsAttribute written = {made.node->type, .line = made.node->line};
    VEC_EACH (argument, made.node->list)
        vec_push(pool, &written.arguments, *argument);
    for (size_t i = 0; made.node->initializer && i < made.node->initializer->list.count; i++) {
        const CsNode *set = made.node->initializer->list.items[i];
        const CsNode named = {CS_ARGUMENT, CS_OP_ASSIGN, .text = name_of(set->left), .value = set->right};
        if (set->kind == CS_ASSIGN)
            vec_push(pool, &written.arguments, pool_copy(pool, &named, sizeof named));
    }
    Attributes attributes = {0};
    attributes_append(&attributes, made.frame,
                      &(CsAttributes){pool_copy(pool, &written, sizeof written), 1, 1});
    return attributes.items;
}

static void read_requirements(Study *study, const Attribute *attribute)
{
    VEC_EACH (argument, *attribute->arguments) {
        const Expression value = {(*argument)->value, attribute->frame};
        if (value.node->kind == CS_NEW && value.node->type &&
            text_before(attribute->frame->reader->pool, value.node->type->name, "Attribute"))
            read_authorize(study, attribute_made_by(value));
        else
            add_policies(study, value);
    }
    if (!attribute->arguments->count)
        add_default_policy(study);
}

/* MVC runs its filters kind by kind, after all middleware. */
static int stage_of(const Guard *guard)
{
    const char *method = guard->frame->member->name;
    return text_among(method, "OnActionExecuting OnActionExecutionAsync") ? 3
           : text_among(method, "OnResourceExecuting OnResourceExecutionAsync")
               ? 2
               : text_among(method, "OnAuthorization OnAuthorizationAsync");
}

static void insert_guard(Study *study, Guard guard)
{
    Guards *guards = &study->protection.guards;
    vec_push(study->reader->pool, guards, guard);
    for (size_t i = guards->count - 1; i && stage_of(&guards->items[i - 1]) > stage_of(&guard); i--) {
        guards->items[i] = guards->items[i - 1];
        guards->items[i - 1] = guard;
    }
}

static void add_guard(Study *study, Frame *frame)
{
    if (frame)
        insert_guard(study, (Guard){.frame = frame});
}

static bool is_service(const Typed *type)
{
    return type && !typed_is_collection(type) && type->name[0] == 'I' &&
           isupper((unsigned char)type->name[1]);
}

/* A TypeFilter's `Arguments` go to those of the filter's parameters that are no services. */
static Frame *filter_given(const Attribute *attribute, const Typed *type, Expression list)
{
    Reader *reader = attribute->frame->reader;
    const Frame *constructor = type && type->source ? frame_of_method(reader, type, type->name) : NULL;
    const CsMember *takes = constructor            ? constructor->member
                            : type && type->source ? type->source->parts.items[0]->primary
                                                   : NULL;
    CsNodes *arguments = POOL_NEW(reader->pool, CsNodes);
    for (size_t i = 0; takes && i < takes->parameters.count && arguments->count < list.node->list.count;
         i++) {
        const CsParameter *parameter = &takes->parameters.items[i];
        const CsNode argument = {CS_ARGUMENT, .text = parameter->name,
                                 .value = list.node->list.items[arguments->count]};
        if (!is_service(typed_bind(attribute->frame, parameter->type)))
            vec_push(reader->pool, arguments, pool_copy(reader->pool, &argument, sizeof argument));
    }
    Frame *guard = guard_method(list.frame, type, arguments);
    if (guard)
        guard->caller->member = takes;
    return guard;
}

static void read_filter(Study *study, const Attribute *attribute)
{
    static const CsNodes none;
    const CsTypeRefs *types =
        attribute->call ? attribute->call->callee->type_arguments : &attribute->type->arguments;
    const Typed *type = type_given(attribute->frame, types, attribute->arguments);
    const Expression first = attribute_argument(attribute, 0, NULL);
    const Origins given = attribute_property(attribute, "Arguments");
    if (first.node && first.node->kind == CS_LAMBDA)
        add_guard(study, refusal_anywhere(frame_of_code(first), 0).found ? frame_of_code(first) : NULL);
    else if (given.count)
        add_guard(study, filter_given(attribute, type, given.items[0]));
    else
        add_guard(study, guard_method(attribute->frame, type,
                                      first.node && first.node->kind == CS_NEW ? &first.node->list : &none));
}

static void read_own_attribute(Study *study, const Attribute *attribute)
{
    Frame *object = object_of_attribute(attribute);
    add_guard(study, guard_method(object->caller, object->owner, object->arguments));
    if (cs_is_a(study->reader->program, attribute->source, "IAuthorizationRequirementData"))
        add_demand(study, (Demand){DEMAND_OTHER, .attribute = attribute});
}

/* A house may have an attribute of its own by the framework's name. */
static bool is_authorize(Reader *reader, const Attribute *attribute)
{
    return text_is(attribute->name, "Authorize") &&
           (!attribute->source ||
            typed_is(typed_root(reader, typed_of_source(reader->pool, attribute->source)),
                     "AuthorizeAttribute"));
}

static void read_attribute(Study *study, const Attribute *attribute, Style style)
{
    const bool authorizes = is_authorize(study->reader, attribute);
    const bool fast = style == STYLE_FAST && !attribute->type;
    study->asks_for_user |= authorizes || text_is(attribute->name, "RequireAuthorization");
    if (authorizes)
        read_authorize(study, attribute);
    else if (text_is(attribute->name, "RequireAuthorization") ||
             (fast && text_among(attribute->name, "Policies Policy")))
        read_requirements(study, attribute);
    else if (text_among(attribute->name, "RequiredScope RequireScope") ||
             (fast && text_among(attribute->name, FAST_DEMANDS)))
        add_demand(study, (Demand){DEMAND_OTHER, .attribute = attribute});
    else if (fast && text_is(attribute->name, "AuthSchemes"))
        study->scheme = scheme_name_of(attribute_argument(attribute, 0, NULL));
    else if (text_among(attribute->name,
                        "ServiceFilter TypeFilter AddEndpointFilter PreProcessor PreProcessors") &&
             (attribute->call || attribute->type))
        read_filter(study, attribute);
    if (attribute->source)
        read_own_attribute(study, attribute);
}

static bool find_untyped_result(void *context, const CsNode *node)
{
    *(bool *)context |= node->kind == CS_NAME && text_is(node->text, "Results");
    return true;
}

/* A minimal endpoint counts as an API if it reads JSON, or its signature shows JSON or a typed result. */
static bool is_api(const RouteSource *source, const Route *route)
{
    if (source->style != STYLE_MINIMAL || !source->frame)
        return source->api_controller;
    const CsMember *handler = source->frame->member;
    bool untyped = handler->type && typed_is(typed_bind(source->frame, handler->type), "IResult string void");
    if (!handler->type)
        walk_nodes(cs_body(handler), find_untyped_result, &untyped);
    VEC_EACH (response, route->responses) /* a lambda that gives a string */
        untyped |= !handler->type && response->status == 200 && text_is(response->media_type, "text/plain");
    return route->request || !untyped;
}

static Refusal as_it_goes_out(const Study *study, Refusal refusal)
{
    if (refusal.by_scheme)
        refusal.answer = scheme_answer(study->security, study->scheme, refusal.answer.status, study->is_api);
    else if (refusal.thrown)
        refusal.answer = (Answer){.status = refusal.answer.status};
    return refusal;
}

static void add_refusal(Study *study, const Route *route, Answer answer)
{
    answer.at = answer.at.path ? answer.at : route->at;
    vec_push(study->reader->pool, &study->protection.refusals, answer);
}

static void meet_guards(Study *study, Visit visit, bool early)
{
    Protection *protection = &study->protection;
    VEC_EACH (guard, protection->guards) {
        if (guard->early != early)
            continue;
        const Refusal refusal = guard_refusal(guard, &visit);
        protection->secured |= refusal.answer.status == 401 || refusal.answer.status == 403;
        if (!protection->anonymous.found)
            protection->anonymous = as_it_goes_out(study, refusal);
        if (!protection->secured)
            continue;
        if (refusal.answer.status == 400 && !refusal.thrown)
            add_refusal(study, visit.route, refusal.answer);
        Refusals refusals = {0};
        guard_add_refusals(&refusals, guard, &visit);
        VEC_EACH (each, refusals)
            if (!each->thrown)
                add_refusal(study, visit.route, as_it_goes_out(study, *each).answer);
    }
}

static Answer framework_answer(const Study *study, Style style, int status)
{
    Answer answer = scheme_answer(study->security, study->scheme, status, study->is_api);
    const bool by_filter =
        attribute_find(&study->security->everywhere[style], "Authorize") && style == STYLE_CONTROLLER;
    if (answer.sends == SENDS_EMPTY && !by_filter && study->security->precedes_error_pages) {
        answer.sends = SENDS_NOTHING;
        answer.style = STYLE_FAST; /* whose empty responses, too, no middleware adds to */
    }
    return answer;
}

static void meet_framework(Study *study, const Route *route, Style style)
{
    Protection *protection = &study->protection;
    const Refusal challenge = {framework_answer(study, style, 401), .found = true};
    protection->secured = protection->by_framework = true;
    protection->anonymous = protection->anonymous.found ? protection->anonymous : challenge;
    add_refusal(study, route, challenge.answer);
    VEC_EACH (demand, protection->demands)
        if (!demand->policy || demand->policy->restricts)
            protection->forbidden = framework_answer(study, style, 403);
    if (protection->forbidden.status)
        add_refusal(study, route, protection->forbidden);
}

/* The attributes in the order that their filters run: global ones, then a group's or class's, then the
 * handler's. */
static Attributes outermost_first(Reader *reader, const RouteSource *source)
{
    Attributes attributes = {0};
    const size_t count = source->attributes.count;
    const size_t own =
        source->style == STYLE_CONTROLLER && source->frame ? source->frame->member->attributes.count : 0;
    VEC_EACH (attribute, reader->settings->security->everywhere[source->style]) {
        vec_push(reader->pool, &attributes, *attribute);
        vec_last(&attributes).frame = frame_copy(reader, attribute->frame);
    }
    for (size_t i = 0; i < count; i++)
        vec_push(
            reader->pool, &attributes,
            source->attributes.items[source->style == STYLE_MINIMAL ? count - 1 - i : (own + i) % count]);
    return attributes;
}

Protection protection_of(Reader *reader, const RouteSource *source, const Route *route)
{
    const Security *security = reader->settings->security;
    Study study = {.reader = reader, .security = security, .asks_for_user = source->style == STYLE_FAST};
    const Attributes attributes = outermost_first(reader, source);
    reader->steps = HANDLER_STEPS;
    const Visit visit = {route, &attributes, BY_ANYONE};
    VEC_EACH (shared, security->guards[source->style]) {
        const Guard guard = {frame_copy(reader, shared->frame), frame_copy(reader, shared->when),
                             shared->early};
        if (guard_applies(&guard, &visit))
            insert_guard(&study, guard);
    }
    VEC_EACH (attribute, attributes)
        read_attribute(&study, attribute, source->style);
    if (!study.asks_for_user && security->fallback_policy)
        add_demand(&study, (Demand){DEMAND_POLICY, .policy = own_copy(reader, security->fallback_policy)});
    const bool by_framework =
        (study.asks_for_user || security->fallback_policy) && !attribute_find(&attributes, "AllowAnonymous");
    study.is_api =
        security->spares_apis && (by_framework || study.protection.guards.count) && is_api(source, route);
    meet_guards(&study, visit, true);
    if (by_framework)
        meet_framework(&study, route, source->style);
    else
        study.protection.demands.count = 0;
    meet_guards(&study, visit, false);
    return study.protection;
}
