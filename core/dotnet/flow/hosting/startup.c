#include "core/dotnet/flow/hosting/hosts.h"

/* Numbers in decimal; NULL for what is not known at all. */
static const char *text_or_null(Machine *m, const Value *value)
{
    if (value->kind == V_NUMBER)
        value = value_number(m, value->number, NULL);
    value = value->kind == V_NULL ? UNKNOWN : value_as_text(m, value);
    return value->kind == V_TEXT && !text_is(value->text, HOLE) ? value->text : NULL;
}

StartupCall startup_call(Machine *m, const Call *call)
{
    StartupCall noted = {call->name, call->node, m->frame->scope,
                         .by_environment = m->start->under_environment > 0};
    VEC_EACH (argument, call->arguments) {
        const char *text = text_or_null(m, argument->value);
        vec_push(m->pool, &noted.texts, text);
    }
    return noted;
}

/* A package's call that may add routes, other than a `Map…` on the application, which is noted as a route. */
static bool brings_routes_in(const Machine *m, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0);
    const Means means = known_member("IEndpointRouteBuilder", call->name).means;
    if (means && object_in_role(call->receiver, ROLE_BUILDER))
        return means == MEANS_ADDS_CONTROLLERS && object_in_role(first, ROLE_ASSEMBLY) &&
               !first->object->state;
    const bool is_built = m->start->application && !m->start->is_unbuilt;
    return is_built && sounds_like_adding_routes(call->name) &&
           (object_in_role(call->receiver, ROLE_BUILDER) ? !sounds_like_one_route(call->name)
                                                         : object_in_role(first, ROLE_BUILDER) != NULL);
}

void startup_note_call(Machine *m, const Call *call)
{
    if (m->world->facts) /* only the run that finds routes is read */
        return;
    const StartupCall noted = startup_call(m, call);
    vec_push(m->pool, &m->start->result->calls, noted);
    /* A route that is mapped on something we lost track of. */
    const bool maps = text_among(call->name, "MapGet MapPost MapPut MapPatch MapDelete MapMethods");
    m->start->result->partial |= maps && !object_in_role(call->receiver, ROLE_BUILDER);
    m->start->result->partial |= brings_routes_in(m, call);
}

void startup_note_unknown(Machine *m, const Call *call)
{
    if (m->start->has_host || (m->start->unfollowed.reason && call->receiver && !call_class(call)))
        return;
    m->start->unfollowed =
        (Doubt){machine_here(m),
                pool_format(m->pool, "its start-up goes through %s, which has no source here", call->name)};
    const Typed *given = call_type_argument(m, call, 0);
    if (type_members(m, given, "ConfigureServices")->methods.count &&
        type_members(m, given, "Configure")->methods.count)
        m->start->startup_classes = value_options(m, value_type(m, given));
}

const CsType *startup_function(CsProgram *program, const Project *project)
{
    VEC_EACH (base, *known_list(MEANS_ENTRY))
        if (cs_mentioning(program, project, *base)->count)
            VEC_EACH (heir, *cs_derived(program, project, *base))
                if ((*heir)->project == project && !((*heir)->modifiers & CS_ABSTRACT))
                    return *heir;
    return NULL;
}

static void function_run(Machine *m, const Value *builder, const Typed *type)
{
    const Typed *root = type_root(type);
    const Value *function = container_construct(m, builder, type, NULL);
    const Arguments given = arguments_of(m, (Values){&builder, 1, 1});
    m->start->has_host = true;
    if (root->arguments.count)
        m->start->startup_classes = value_options(m, value_type(m, root->arguments.items[0]));
    VEC_EACH (method, type_members(m, type, known_type(root->name).detail)->methods)
        invoke(m, *method, function, &given, NULL);
}

/* A factory looks for a static method that takes the arguments, and then does not run Main. */
static bool is_builder_maker(const Members *members)
{
    VEC_EACH (method, members->methods)
        if ((method->member->modifiers & CS_STATIC) && method->member->parameters.count == 1)
            return true;
    return false;
}

const Value *startup_run(Machine *m, Host *host)
{
    m->start = POOL_NEW(m->pool, StartupRun);
    m->start->host = host;
    m->start->result = POOL_NEW(m->pool, Startup);
    const Value *builder = builder_of(m, host, (Builder){0});
    const CsSymbol entry = cs_entry_point(m->world->program, m->project);
    frame_push(m, NULL, (CsScope){m->project, entry.member ? entry.member->owner : NULL}, NULL, NULL);
    const CsType *function = entry.member ? NULL : startup_function(m->world->program, m->project);
    if (!entry.member && !function)
        return builder;
    m->start->result->found = true;
    m->start->entry = function ? function : entry.type;
    const Found main = {type_from_source(m, m->start->entry, (TypedList){0}), entry.member};
    VEC_EACH (name, *known_list(MEANS_OVERRIDDEN))
        host->files_come_last |= known_says(known_member("Factory", *name), "without") &&
                                 is_builder_maker(type_members(m, main.type, *name));
    /* A test that builds a host of its own around a Startup class does not run Main. */
    m->start->has_host = host->startup && host->bare;
    if (!m->start->has_host && function)
        function_run(m, builder, main.type);
    if (!m->start->has_host)
        invoke(m, main, NULL, &(Arguments){0}, NULL);
    if (!m->start->has_host) { /* then one of its objects, or a library of the repository, may build it */
        m->start->thorough = true;
        invoke(m, main, NULL, &(Arguments){0}, NULL);
    }
    m->start->is_unbuilt = false;
    if (!m->start->has_host)
        m->start->result->lost = m->start->unfollowed;
    if (host->startup)
        m->start->startup_classes = value_options(m, value_type(m, host->startup));
    for (uint32_t i = 0; i < m->start->startup_classes.count && i < MOST_CALL_DEPTH; i++)
        startup_class_run(m, builder, m->start->startup_classes.items[i]);
    return builder;
}

static const Startup *follow_in(Pool *pool, const World *world, const Project *project,
                                const char *environment)
{
    Machine *m = machine_new(pool, world, NULL, project);
    startup_modules_run(m,
                        startup_run(m, pool_copy(pool, &(Host){.environment = environment}, sizeof(Host))));
    mapping_finish(m);
    m->start->result->partial |= m->doubt.reason || m->start->result->lost.reason;
    return m->start->result;
}

const Startup *startup_follow(Pool *pool, CsProgram *program, const Snapshot *snapshot,
                              const Project *project)
{
    return follow_in(pool, &(World){program, .snapshot = snapshot}, project, NULL);
}

const Startup *startup_follow_deployed(Pool *pool, CsProgram *program, const Snapshot *snapshot,
                                       const Project *project, LineTest *is_left_out, void *context)
{
    return follow_in(pool, &(World){program, snapshot, .is_left_out = is_left_out, .context = context},
                     project, "Production");
}

/* A machine that stands at that place and follows all the code that it meets. Free its pool. */
static Machine *machine_at_scope(CsProgram *program, CsScope scope)
{
    Pool *scratch = pool_new();
    Machine *m = machine_new(scratch, pool_copy(scratch, &(World){program, .snapshot = NULL}, sizeof(World)),
                             NULL, scope.project);
    const CsType *type = scope.decl ? cs_type_of(program, scope.project, scope.decl) : NULL;
    frame_push(m, type_from_source(m, type, (TypedList){0}), scope, NULL, NULL);
    return m;
}

static const char *finish(Pool *pool, Machine *m, const Value *value)
{
    const char *text = pool_strdup(pool, value ? text_or_null(m, value) : NULL);
    pool_free(m->pool);
    return text;
}

const char *constant_text(Pool *pool, CsProgram *program, CsScope scope, const CsNode *expression)
{
    if (expression && expression->kind == CS_STRING)
        return expression->text;
    Machine *m = machine_at_scope(program, scope);
    return finish(pool, m, evaluate(m, expression));
}

const char *method_text(Pool *pool, CsProgram *program, const CsType *type, const char *method,
                        const char *argument)
{
    Machine *m = machine_at_scope(program, (CsScope){type->project, type->parts.items[0]});
    const Value *object = construct(m, m->frame->type, (Arguments){0}), *given = value_plain(m, argument);
    const Value *result =
        object->kind == V_OBJECT ? call_own_method(m, object, method, (Values){&given, 1, 1}) : NULL;
    return finish(pool, m, result && value_known_text(result) ? result : NULL);
}

const char *attribute_text(Pool *pool, CsProgram *program, CsScope scope, const CsTypeRef *type,
                           const CsNodes *arguments, const char *property)
{
    Machine *m = machine_at_scope(program, scope);
    const Typed *own = type_from(m, type);
    m->project = own && own->source ? own->source->project : m->project; /* so that its constructors run */
    return finish(pool, m, member_read(m, attribute_new(m, own, arguments), property));
}

unsigned environment_questions(const Machine *m)
{
    return m->start ? m->start->environment_questions : 0;
}

void environment_branch(Machine *m, bool opens)
{
    if (opens)
        m->start->under_environment++;
    else
        m->start->under_environment--;
}
