#include "core/dotnet/flow/hosting/hosts.h"

/* Numbers in decimal; NULL for what is not known at all. */
static const char *text_of(Machine *m, const Value *value)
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
        const char *text = text_of(m, argument->value);
        vec_push(m->pool, &noted.texts, text);
    }
    return noted;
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
}

const Value *startup_run(Machine *m, Host *host)
{
    m->start = POOL_NEW(m->pool, StartupRun);
    m->start->host = host;
    m->start->result = POOL_NEW(m->pool, Startup);
    const Value *builder = builder_of(m, host, (Builder){0});
    const CsSymbol entry = cs_entry_point(m->world->program, m->project);
    frame_push(m, NULL, (CsScope){m->project, entry.member ? entry.member->owner : NULL}, NULL, NULL);
    if (!entry.member)
        return builder;
    m->start->result->found = true;
    m->start->entry = entry.type;
    const Found main = {type_from_source(m, entry.type, (Types){0}), entry.member};
    invoke(m, main, NULL, &(Arguments){0}, NULL);
    if (!m->start->has_host) { /* then one of its objects may build it */
        m->start->thorough = true;
        invoke(m, main, NULL, &(Arguments){0}, NULL);
    }
    if (host->startup)
        m->start->startup_classes = value_options(m, value_type(m, host->startup));
    for (uint32_t i = 0; i < m->start->startup_classes.count && i < MOST_CALL_DEPTH; i++)
        startup_class_run(m, builder, m->start->startup_classes.items[i]);
    return builder;
}

const Startup *startup_follow(Pool *pool, CsProgram *program, const Snapshot *snapshot,
                              const Project *project)
{
    const World world = {program, snapshot, .facts = NULL};
    Machine *m = machine_new(pool, &world, NULL, project);
    startup_modules_run(m, startup_run(m, POOL_NEW(pool, Host)));
    mapping_finish(m);
    m->start->result->partial |= m->doubt.reason != NULL;
    return m->start->result;
}

const char *constant_text(Pool *pool, CsProgram *program, CsScope scope, const CsNode *expression)
{
    if (expression && expression->kind == CS_STRING)
        return expression->text;
    Pool *scratch = pool_new();
    const World world = {program, .snapshot = NULL};
    Machine *m = machine_new(scratch, &world, NULL, scope.project);
    const CsType *type = scope.decl ? cs_type_of(program, scope.project, scope.decl) : NULL;
    frame_push(m, type_from_source(m, type, (Types){0}), scope, NULL, NULL);
    const char *text = pool_strdup(pool, text_of(m, evaluate(m, expression)));
    pool_free(scratch);
    return text;
}
