/* Which of the repository's own methods are worth running, and what stands in for those that are not. */
#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/flow/library/responses.h"

/* How many objects deep a client is still seen inside a wrapper. */
enum { DEEPEST_WRAPPER = 3 };

static bool matters_to_gates(const Machine *m, const Value *value, int depth)
{
    if (value->kind == V_CHOICE)
        VEC_EACH (option, value->options)
            if (matters_to_gates(m, *option, depth))
                return true;
    if (value->kind != V_OBJECT)
        return value->kind >= V_CLOSURE && value->kind != V_CHOICE && !(m->start && value->kind == V_CLOSURE);
    if (value->object->role == ROLE_BUILDER) /* in a test, the service's set-up is not the test's doing */
        return !m->trace;
    if (value->object->role >= ROLE_FACTORY)
        return true;
    for (const Cell *cell = value->object->fields; cell && depth > 0; cell = cell->next)
        if (matters_to_gates(m, cell->value, depth - 1))
            return true;
    return false;
}

static bool may_build_host(const Machine *m, const Project *project)
{
    VEC_EACH (reached, project->reachable)
        if (cs_mentioning(m->world->program, *reached, known_names(MEANS_WEB_HOST))->count)
            return true;
    return false;
}

/* A start-up's own objects, such as a migrator or a plug-in host, seldom have a part in building the web
 * host. */
static bool is_home(const Machine *m, Found callee)
{
    const Project *project = callee.type->source->project;
    if (m->home)
        return m->home[project->index] || is_over_service(m, callee.type);
    if (m->start && m->start->thorough && project != m->project)
        return may_build_host(m, project);
    return project == m->project &&
           (!m->start || m->start->thorough || (callee.member->modifiers & CS_STATIC) ||
            callee.type->source == m->start->entry);
}

/* `if (HasValue(settings.Key))` decides whether a client is registered. */
static bool tests_settings(const Machine *m, const CsMember *method, const Arguments *arguments)
{
    bool is_known = m->world->facts && (method->modifiers & CS_STATIC) && method->type &&
                    text_is(method->type->name, "bool");
    VEC_EACH (argument, *arguments)
        is_known &= argument->value->kind == V_NULL || argument->value->kind == V_TEXT;
    return is_known;
}

/* `options.NotNull()` hands its argument back. */
static bool may_hand_back(const Machine *m, const CsMember *method, const Arguments *arguments)
{
    const ValueKind given = argument_at(arguments, 0)->kind;
    return m->world->facts && method->type && strings_have(&method->type_parameters, method->type->name) &&
           (given == V_TEXT || given == V_OBJECT) && method->parameters.count &&
           method->parameters.items[0].type &&
           text_is(method->parameters.items[0].type->name, method->type->name);
}

/* A scaffolded suite's support code, whose effect the tables tell. */
static bool is_known_support(Machine *m, Found callee)
{
    const Means means = known_member(callee.type->name, callee.member->name).means;
    if (means == MEANS_SEALS && m->trace->starting)
        m->trace->starting->sealed = true;
    return means == MEANS_SEALS || means == MEANS_UNRELATED;
}

static bool bears_on_clients(const Machine *m, Found callee, const Value *self, const Arguments *arguments)
{
    return sets_options_up(callee.type) || tests_settings(m, callee.member, arguments) ||
           may_hand_back(m, callee.member, arguments) ||
           (self && self->kind == V_OBJECT && m->start->user && self->object->type == m->start->user);
}

bool worth_following(Machine *m, Found callee, const Value *self, const Arguments *arguments)
{
    if (is_home(m, callee))
        return !m->trace || !is_known_support(m, callee);
    if (m->trace)
        startup_called_by_hand(m, callee, arguments);
    /* Elsewhere, only code that handles what we track, or that may build an address or a host, can matter. */
    const int depth = m->start ? 0 : DEEPEST_WRAPPER;
    if (self && matters_to_gates(m, self, m->start ? 1 : depth))
        return true;
    VEC_EACH (argument, *arguments)
        if (matters_to_gates(m, argument->value, depth))
            return true;
    /* Settings classes give their defaults in their constructors, and modules their paths. */
    if (m->start && callee.member->kind == CS_CONSTRUCTOR && self && self->kind == V_OBJECT &&
        (is_module(self->object->type) || may_hold_settings(m, self->object->type)))
        return true;
    if (m->start ? bears_on_clients(m, callee, self, arguments) : may_hand_back(m, callee.member, arguments))
        return true;
    /* An id that writes itself into a URL. */
    if (m->trace && callee.member->kind == CS_CONSTRUCTOR && arguments->count &&
        (type_members(m, callee.type, "ToString")->methods.count ||
         type_members(m, callee.type, CS_CONVERSION)->methods.count))
        return true;
    const char *gives = callee.member->type ? callee.member->type->name : NULL;
    return callee.member->kind == CS_PROPERTY ||
           (m->trace && m->trace->starting && known_says(known_type(gives), "keyed")) ||
           known_type(gives).means == MEANS_BUILDER || (self && text_is(gives, callee.type->name)) ||
           text_among(gives, "string Uri UriBuilder StringBuilder WebApplication IHost IWebHost HttpClient "
                             "HttpRequestMessage");
}

static bool is_name(const CsNode *node, const char *name)
{
    return node->kind == CS_NAME && text_is(node->text, name);
}

/* Whether it is the scaffolded validator, and nobody has cut the response out of it. */
static bool validates(const Machine *m, Found callee)
{
    const CsParameters *parameters = &callee.member->parameters;
    return m->trace && known_member(callee.type->name, callee.member->name).means == MEANS_VALIDATES &&
           parameters->count &&
           node_find(body_to_search(m, callee.member), is_name, parameters->items[0].name);
}

bool validator_called(Machine *m, Found callee, const Call *call, const Arguments *arguments)
{
    if (!validates(m, callee))
        return false;
    const uint32_t from = m->ledger.count;
    response_validated(m, argument_at(arguments, 0));
    task_started(m, call, from);
    return true;
}
