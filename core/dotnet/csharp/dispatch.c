/* What runs in place of the method that a call names: an implementation, or the handler of a message. */
#include "core/dotnet/csharp/calls.h"
#include "core/dotnet/libraries/guesses.h"

#define SENDS                                                                                                \
    "Send SendAsync Invoke InvokeAsync Dispatch DispatchAsync Query QueryAsync Execute ExecuteAsync "        \
    "Publish "                                                                                               \
    "SendCommand SendCommandAsync SendQuery SendQueryAsync ExecuteCommandAsync ExecuteQueryAsync"
#define HANDLES "Handle HandleAsync Consume ConsumeAsync Execute ExecuteAsync"

enum { MOST_IMPLEMENTATIONS = 8 };

/* A class, and the interface or base as that class fills it in. */
typedef struct {
    const Typed *type, *as;
    bool is_registered;
} Heir;
typedef VEC(Heir) Heirs;

static const Project *project_of(const Frame *frame)
{
    const Wiring *wiring = frame->reader->wiring;
    if (wiring && wiring->project)
        return wiring->project;
    while (frame->caller)
        frame = frame->caller;
    return frame->scope.project;
}

/* Its own type parameters stand in a generic class as types of those names. */
static const Typed *open_type(Pool *pool, const CsType *source)
{
    Typed type = {.name = source->name, .source = source};
    VEC_EACH (name, source->parts.items[0]->type_parameters)
        vec_push(pool, &type.arguments, typed_named(pool, *name, NULL));
    return pool_copy(pool, &type, sizeof type);
}

/* Where the class stands among the registrations, from 1; 0 if it has none. */
static size_t rank_of(const Reader *reader, const CsType *type)
{
    size_t rank = reader->wiring ? reader->wiring->registered.count : 0;
    while (rank && !text_is(reader->wiring->registered.items[rank - 1], type->name))
        rank--;
    return rank;
}

static const Heirs *heirs_of(const Frame *frame, const CsType *base)
{
    Reader *reader = reader_keeper(frame->reader);
    const Heirs *known = usage_recall(&reader->heirs, base);
    if (known)
        return known;
    Usage *whole = usage_watch_part();
    Heirs *heirs = POOL_NEW(reader->pool, Heirs);
    VEC_EACH (source, *cs_derived(reader->program, project_of(frame), base->name)) {
        const Typed *type = open_type(reader->pool, *source);
        const TypedList all = typed_is_abstract(type) ? (TypedList){0} : typed_supertypes(reader, type);
        VEC_EACH (supertype, all)
            if ((*supertype)->source == base)
                vec_push(reader->pool, heirs, (Heir){type, *supertype, rank_of(frame->reader, *source) > 0});
    }
    usage_remember(reader->pool, &reader->heirs, base, heirs, whole);
    return heirs;
}

/* Fills in the open class's arguments so that `written` is `wanted`; false if none can. */
static bool close_over(Typed *closed, const Typed *open, const Typed *written, const Typed *wanted)
{
    if (!written || !wanted)
        return true;
    for (uint32_t i = 0; i < open->arguments.count; i++) {
        if (text_is(open->arguments.items[i]->name, written->name)) {
            closed->arguments.items[i] = wanted;
            return true;
        }
    }
    if (written->source != wanted->source || !text_is(written->name, wanted->name))
        return false;
    for (uint32_t i = 0; i < written->arguments.count; i++)
        if (!close_over(closed, open, written->arguments.items[i], typed_argument(wanted, i)))
            return false;
    return true;
}

static const Typed *closed_type(Pool *pool, const Heir *heir, const Typed *wanted)
{
    Typed closed = {.name = heir->type->name, .source = heir->type->source};
    while (closed.arguments.count < heir->type->arguments.count)
        vec_push(pool, &closed.arguments, NULL);
    return close_over(&closed, heir->type, heir->as, wanted) ? pool_copy(pool, &closed, sizeof closed) : NULL;
}

static bool same_signature(const Frame *a, const Frame *b)
{
    const CsParameters *left = &a->member->parameters, *right = &b->member->parameters;
    if (a->member->kind != b->member->kind || left->count != right->count ||
        a->member->type_parameters.count != b->member->type_parameters.count)
        return false;
    for (uint32_t i = 0; i < left->count; i++)
        if (!typed_agree(typed_bind(a, left->items[i].type), typed_bind(b, right->items[i].type)))
            return false;
    return true;
}

/* The class's own member for the declared one, called in the same way; or NULL. */
static Frame *override_in(const Frame *declared, const Typed *type)
{
    Reader *reader = declared->reader;
    for (const Typed *owner = type; owner && owner->source; owner = typed_base(reader, owner)) {
        VEC_EACH (symbol, *cs_members(reader->program, owner->source, declared->member->name)) {
            Frame *frame = frame_of_member(reader, type, owner, symbol->member);
            frame->type_arguments = declared->type_arguments;
            if (symbol->member->modifiers & CS_ABSTRACT || !same_signature(declared, frame))
                continue;
            frame->caller = declared->caller;
            frame->arguments = declared->arguments;
            frame->object = declared->object;
            frame->depth = declared->depth;
            frame->declared = declared->member;
            return frame;
        }
    }
    return NULL;
}

/* A class that wraps its own interface, as a decorator or a cache does, comes after what it wraps. */
static bool is_inside(const Frame *frame, const CsType *type)
{
    for (; frame; frame = frame->caller)
        if (frame->self && frame->self->source == type)
            return true;
    return false;
}

/* Only the classes with the highest merit count. */
static int merit_of(const Frame *declared, const Typed *type, bool is_registered)
{
    const bool for_tests = type->source->project->runs_tests || sounds_like_stand_in(type->name);
    return 8 * !is_inside(declared->caller, type->source) + 4 * !type->arguments.count + 2 * is_registered +
           !for_tests;
}

FrameList frames_implementing(Frame *declared)
{
    Reader *reader = declared->reader;
    FrameList frames = {0};
    if (!typed_is_abstract(declared->self) || cs_has_body(declared->member) ||
        (declared->member->owner->kind != CS_INTERFACE && !(declared->member->modifiers & CS_ABSTRACT)))
        return frames;
    const Typed *known = typed_of_object((Expression){declared->object, declared->caller});
    Frame *frame = known && !typed_is_abstract(known) ? override_in(declared, known) : NULL;
    if (frame) {
        vec_push(reader->pool, &frames, frame);
        return frames;
    }
    int best = 0;
    VEC_EACH (heir, *heirs_of(declared, declared->self->source)) {
        const Typed *type = closed_type(reader->pool, heir, declared->self);
        const int merit = type ? merit_of(declared, type, heir->is_registered) : -1;
        frame = merit >= best ? override_in(declared, type) : NULL;
        if (!frame)
            continue;
        frames.count = merit > best ? 0 : frames.count;
        best = merit;
        if (!frames.count || vec_last(&frames)->self->source != type->source)
            vec_push(reader->pool, &frames, frame);
    }
    return frames.count <= MOST_IMPLEMENTATIONS ? frames : (FrameList){0};
}

/* An endpoint can take the very message that it sends on, in a method of the same name as a handler's. */
static bool is_endpoint(Reader *reader, const CsType *type, const CsMember *method)
{
    const Typed *root = typed_root(reader, typed_of_source(reader->pool, type));
    bool sends = false;
    VEC_EACH (parameter, method->parameters)
        sends |= parameter->type && text_among(parameter->type->name, "ISender IMediator HttpContext");
    return sends ||
           (root && (sounds_like_endpoint(root->name) ||
                     text_among(root->name, "Res NoRes ControllerBase WithActionResult WithResult")));
}

static void add_handlers(CsSymbols *handlers, Reader *reader, CsScope scope, const CsType *message)
{
    VEC_EACH (member, scope.decl->members) {
        if (!text_among((*member)->name, HANDLES) || !(*member)->parameters.count || !cs_has_body(*member) ||
            cs_resolve(reader->program, scope, (*member)->parameters.items[0].type) != message)
            continue;
        const CsType *type = cs_type_of(reader->program, scope.project, scope.decl);
        if (type && !is_endpoint(reader, type, *member))
            vec_push(reader->pool, handlers, (CsSymbol){type, *member});
    }
}

static const CsSymbols *handlers_of(const Frame *frame, const CsType *message)
{
    Reader *reader = reader_keeper(frame->reader);
    const CsSymbols *known = usage_recall(&reader->handlers, message);
    if (known)
        return known;
    Usage *whole = usage_watch_part();
    CsSymbols *handlers = POOL_NEW(reader->pool, CsSymbols);
    VEC_EACH (project, project_of(frame)->reachable) {
        VEC_EACH (outline, *cs_mentioning(reader->program, *project, HANDLES)) {
            const CsFile *file = cs_outline_mentions(*outline, message->name)
                                     ? cs_parse(reader->program, *project, *outline)
                                     : NULL;
            for (uint32_t i = 0; file && i < file->decls.count; i++)
                add_handlers(handlers, reader, (CsScope){*project, file->decls.items[i]}, message);
        }
    }
    usage_remember(reader->pool, &reader->handlers, message, handlers, whole);
    return handlers;
}

/* A mediator of the repository takes any message, through an interface that all of them pass. */
static bool takes_any_message(const Frame *callee)
{
    const CsParameter *first = callee->member->parameters.items;
    const Typed *type = first ? typed_bind(callee, first->type) : NULL;
    const bool generic =
        first && first->type && strings_have(&callee->member->type_parameters, first->type->name);
    const bool is_mediator =
        typed_is_abstract(callee->self) || sounds_like_dispatcher(callee->self ? callee->self->name : NULL);
    return callee->object && is_mediator && (generic || typed_is_abstract(type) || (type && !type->source));
}

Expression message_of_call(Expression call)
{
    const CsNode *node = call.node;
    if (node->kind != CS_CALL || node->callee->kind != CS_MEMBER || !text_among(node->callee->text, SENDS))
        return (Expression){0};
    const Frame *callee = frame_as_declared(call);
    if (callee && !takes_any_message(callee))
        return (Expression){0};
    /* FastEndpoints runs a command by an extension method on it. */
    const Expression candidates[] = {
        {text_is(node->callee->text, "ExecuteAsync") ? node->callee->target : NULL, call.frame},
        {argument_in(&node->list, 0, NULL), call.frame}};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        const Typed *type = typed_of_object(candidates[i]);
        if (type && type->source && handlers_of(call.frame, type->source)->count)
            return candidates[i];
    }
    return (Expression){0};
}

/* A generic handler, such as that of an `Idempotent<T>`, has its arguments from the message. */
static const Typed *handler_type(Reader *reader, const CsSymbol *handler, const Typed *message)
{
    const Typed *open = open_type(reader->pool, handler->type);
    const Frame *frame = open->arguments.count ? frame_of_member(reader, open, open, handler->member) : NULL;
    const Typed *closed =
        frame ? closed_type(reader->pool,
                            &(Heir){open, .as = typed_bind(frame, handler->member->parameters.items->type)},
                            message)
              : NULL;
    return closed ? closed : typed_of_source(reader->pool, handler->type);
}

static FrameList frames_handling(Expression message)
{
    static const CsNodes none;
    Reader *reader = message.frame->reader;
    FrameList frames = {0};
    VEC_EACH (handler, *handlers_of(message.frame, typed_of_object(message)->source)) {
        const Typed *owner = handler_type(reader, handler, typed_of_object(message));
        Frame *frame = frame_of_member(reader, owner, owner, handler->member);
        frame->caller = message.frame;
        frame->receiver = message.node;
        frame->arguments = &none;
        frame->depth = message.frame->depth + 1;
        frame->by_mediator = true;
        if (!frame_runs(message.frame, handler->member))
            vec_push(reader->pool, &frames, frame);
    }
    return frames;
}

FrameList frames_of_call(Expression call)
{
    const Expression message = message_of_call(call);
    if (message.node)
        return frames_handling(message);
    Frame *declared = frame_as_declared(call);
    FrameList frames = declared ? frames_implementing(declared) : (FrameList){0};
    if (declared && !frames.count)
        vec_push(call.frame->reader->pool, &frames, declared);
    return frames;
}

Frame *frame_of_call(Expression call)
{
    const FrameList frames = frames_of_call(call);
    if (frames.count <= 1)
        return frames.count ? frames.items[0] : NULL;
    Frame *last = NULL;
    size_t highest = 0;
    VEC_EACH (frame, frames) {
        const size_t rank = rank_of(call.frame->reader, (*frame)->self->source);
        last = rank > highest ? *frame : last;
        highest = rank > highest ? rank : highest;
    }
    return last ? last : frame_as_declared(call);
}
