#include "core/dotnet/flow/trace.h"

#include "core/lens/hosts.h"

Probe *trace_probe(Machine *m)
{
    Probe *probe = POOL_NEW(m->pool, Probe);
    if (m->trace && !m->trace->closing)
        vec_push(m->pool, &m->trace->probes, probe);
    return probe;
}

TraceMark trace_mark(const Machine *m)
{
    return m->trace ? (TraceMark){m->trace->probes.count, m->trace->throws.count} : (TraceMark){0};
}

Probe *trace_probe_since(const Machine *m, TraceMark mark)
{
    return m->trace && m->trace->probes.count > mark.probes ? vec_last(&m->trace->probes) : NULL;
}

void trace_file(Machine *m, Found used)
{
    const CsDecl *decl = used.member->owner;
    if (!m->trace || !decl || !m->home[used.type->source->project->index])
        return;
    for (uint32_t i = m->trace->files.count; i > 0; i--)
        if (m->trace->files.items[i - 1] == decl->file)
            return;
    vec_push(m->pool, &m->trace->files, decl->file);
}

static bool is_within(const Activation *frame, const Activation *root)
{
    return frame->scope.decl->file == root->scope.decl->file && frame->node->start >= root->member->start &&
           frame->node->end <= root->member->end;
}

Sites trace_trail(Machine *m, Location *at)
{
    VEC(const Activation *) frames = {0};
    for (const Activation *frame = m->frame; frame; frame = frame->caller)
        if (frame->node && frame->member && frame->scope.decl)
            vec_push(m->pool, &frames, frame);
    Sites trail = {0};
    for (uint32_t i = frames.count; i > 0; i--) {
        const Activation *frame = frames.items[i - 1];
        const Site site = {
            {frame->scope.decl->file->path, frame->node->line}, frame->node->start, frame->node->end};
        /* A lambda of the test's own is nearer to the request than the call that was handed it. */
        if (is_within(frame, vec_last(&frames)) && (trail.count == 0 || !frame->member->name))
            trail.count = 0;
        vec_push(m->pool, &trail, site);
    }
    *at = trail.count ? trail.items[0].at : machine_here(m);
    return trail;
}

bool target_aim(Target *target, Pool *pool, const Value *text)
{
    if (text->kind != V_TEXT || !target->at.path ||
        (!text->foreign && *text->text != *HOLE && !text_has(text->text, "://")))
        return false;
    const char *name = NULL;
    const bool is_excused = target->doubt && address_reach(pool, text->text, &name) == REACH_LIVE;
    target->address = is_excused ? NULL : text->text;
    target->doubt = text->foreign ? "its address is read from the environment"
                    : is_excused  ? target->doubt
                                  : NULL;
    return true;
}

void targets_add(Targets *targets, Machine *m, Target target, const Value *address)
{
    const Values options = value_options(m, value_as_text(m, address));
    VEC_EACH (option, options) {
        Target single = target;
        single.at = (*option)->kind == V_TEXT && (*option)->origin.path ? (*option)->origin : machine_here(m);
        if (target_aim(&single, m->pool, *option))
            vec_push(m->pool, targets, single);
    }
}

void trace_target(Machine *m, Target target, const Value *address)
{
    if (m->trace)
        targets_add(&m->trace->targets, m, target, address);
}
