#include "core/dotnet/flow/machine.h"

Machine *machine_new(Pool *pool, const World *world, Lookups *lookups, const Project *project)
{
    Machine *m = POOL_NEW(pool, Machine);
    *m = (Machine){.world = world, .pool = pool, .lookups = lookups, .project = project, .clock = 1};
    if (!lookups)
        m->lookups = pool_copy(pool, &(Lookups){.pool = pool}, sizeof(Lookups));
    return m;
}

Location machine_at(const Machine *m, const CsNode *node)
{
    const Activation *frame = m->frame;
    if (!frame || !frame->scope.decl)
        return (Location){0};
    const int line = frame->member ? frame->member->line : frame->scope.decl->line;
    return (Location){frame->scope.decl->file->path, node ? node->line : line};
}

Location machine_here(const Machine *m)
{
    return machine_at(m, m->frame ? m->frame->node : NULL);
}

void machine_doubt(Machine *m, Location at, const char *reason)
{
    if (!m->doubt.reason)
        m->doubt = (Doubt){at, reason};
}

bool machine_enter(Machine *m)
{
    if (++m->steps > MOST_STEPS) {
        machine_doubt(m, machine_here(m), "its helpers fan out too far to follow");
        return false;
    }
    if (m->nesting >= MOST_NESTING || m->depth > MOST_CALL_DEPTH) {
        machine_doubt(m, machine_here(m), "its calls nest too deeply to follow");
        return false;
    }
    m->nesting++;
    return true;
}

void machine_leave(Machine *m)
{
    m->nesting--;
}

Activation *frame_push(Machine *m, const Typed *type, CsScope scope, const CsMember *member,
                       const Value *self)
{
    Activation *frame = POOL_NEW(m->pool, Activation);
    *frame = (Activation){scope, member, type, self, .caller = m->frame, .first_guard = m->guards.count};
    lookups_note_code(m->lookups, scope.decl);
    m->frame = frame;
    m->depth++;
    return frame;
}

Activation *frame_push_for(Machine *m, Found member, const Value *self)
{
    return frame_push(m, member.type, (CsScope){member.type->source->project, member.member->owner},
                      member.member, self);
}

void frame_pop(Machine *m)
{
    m->frame = m->frame->caller;
    m->depth--;
}

Cell *local_declare(Machine *m, const char *name, const Value *value)
{
    Cell *cell = POOL_NEW(m->pool, Cell);
    *cell = (Cell){m->frame->locals, name, value, .born = m->clock};
    m->frame->locals = cell;
    return cell;
}

Cell *local_find(const Machine *m, const char *name)
{
    for (Cell *cell = m->frame->locals; cell; cell = cell->next)
        if (text_is(cell->name, name))
            return cell;
    return NULL;
}

/* Whether an earlier `return` may have left the current method before this point. */
static bool may_have_returned(const Machine *m)
{
    for (uint32_t i = m->frame ? m->frame->first_guard : 0; i < m->guards.count; i++)
        if (m->guards.items[i].left == FLOW_RETURN)
            return true;
    return false;
}

void cell_write(Machine *m, Cell *cell, const Value *value)
{
    if (cell->born < m->branch)
        vec_push(m->pool, &m->journal, (Write){cell, cell->value});
    const bool optional = cell->is_field && value->kind != V_OBJECT && may_have_returned(m);
    cell->value = optional ? value_join(m, cell->value, value) : value;
}

int entries_of(const Machine *m, const CsMember *member)
{
    int count = 0;
    for (const Activation *frame = m->frame; frame; frame = frame->caller)
        count += frame->member == member;
    return count;
}
