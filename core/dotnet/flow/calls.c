/* Following a call into the repository's source. */
#include "core/dotnet/flow/outside.h"

/* How often a method may be under way at once. Helpers that take a lambda nest in earnest; recursion ends. */
enum { MOST_REENTRIES = 3 };

Arguments arguments_of(Machine *m, Values values)
{
    Arguments arguments = {0};
    VEC_EACH (value, values)
        vec_push(m->pool, &arguments, (Argument){.value = *value});
    return arguments;
}

const Value *body_run(Machine *m, const CsNode *body)
{
    Activation *frame = m->frame;
    const Flow before = m->flow;
    m->flow = FLOW_NEXT;
    if (body && body->kind == CS_BLOCK)
        execute(m, body);
    else if (body)
        frame->result = coerce(m, evaluate(m, body), frame->member->type);
    guards_close(m, frame->first_guard, FLOW_RETURN);
    if (m->flow != FLOW_FAIL)
        m->flow = before;
    if (frame->yielded.count > 0)
        return coerce(m, list_of(m, frame->yielded, false), frame->member->type);
    const Value *result = frame->result ? frame->result : UNKNOWN;
    const bool is_truth = result->kind == V_CHOICE && frame->verdict &&
                          condition_has_claims(frame->verdict) && result->options.items[0]->kind == V_BOOL;
    return is_truth ? condition_as_value(m, frame->verdict) : result;
}

static void copy_back(Machine *m, const Activation *callee, const Arguments *arguments)
{
    const CsParameters *parameters = &callee->member->parameters;
    for (uint32_t i = 0; i < arguments->count && i < parameters->count; i++) {
        const CsNode *node = arguments->items[i].node;
        for (const Cell *cell = callee->locals; cell && node && node->by_reference; cell = cell->next)
            if (text_is(cell->name, parameters->items[i].name)) {
                assign(m, node->value, cell->value);
                break;
            }
    }
}

static TypedList type_arguments_of(Machine *m, const Call *call)
{
    TypedList types = {0};
    for (uint32_t i = 0; call && call->type_arguments && i < call->type_arguments->count; i++) {
        const Typed *type = call_type_argument(m, call, i);
        vec_push(m->pool, &types, type);
    }
    return types;
}

void task_started(Machine *m, const Call *call, uint32_t from)
{
    m->task = (StartedTask){call->node, ledger_since(m, from), false};
}

/* The expression that a method without `async` ends by handing on, which may be a task. */
static const CsNode *task_returned(const CsMember *member)
{
    const CsNode *body = cs_body(member);
    const CsNode *last = body && body->kind == CS_BLOCK && body->list.count ? vec_last(&body->list) : body;
    return last && last->kind == CS_RETURN ? last->value : last == body ? body : NULL;
}

static bool returns_void(const CsMember *member)
{
    return member->type && text_is(member->type->name, "void");
}

void task_abandoned(Machine *m, uint32_t from)
{
    const Activation *test = m->frame;
    while (test->caller && test->caller->caller)
        test = test->caller;
    if (test->member && !returns_void(test->member)) /* xUnit waits where the test gives no task */
        ledger_void(m, ledger_since(m, from), "it stands in an async method that gives no task to await");
}

/* Runs the frame just pushed, and pops it. */
static const Value *run_frame(Machine *m, const Arguments *arguments, const Call *call)
{
    const Activation *frame = m->frame;
    const CsMember *member = frame->member;
    const uint32_t from = m->ledger.count;
    parameters_bind(m, member, arguments);
    const Value *result = body_run(m, cs_body(member));
    frame_pop(m);
    copy_back(m, frame, arguments);
    const bool is_async = member->modifiers & CS_ASYNC;
    if (is_async && returns_void(member))
        task_abandoned(m, from);
    else if (call && (is_async || frame->yielded.count)) /* an iterator, too, does nothing if it is dropped */
        task_started(m, call, from);
    else if (call && m->task.call && m->task.call == task_returned(member))
        m->task.call = call->node;
    return result;
}

/* The compiler drops the calls of a `[Conditional]` method unless one of its symbols is defined. */
static bool is_compiled_out(const Machine *m, const CsMember *member)
{
    bool out = false;
    VEC_EACH (attribute, member->attributes) {
        if (!attribute->type || !text_is(attribute->type->name, "Conditional") || !attribute->arguments.count)
            continue;
        const CsNode *symbol = attribute->arguments.items[0]->value;
        if (!symbol || symbol->kind != CS_STRING || !m->project ||
            strings_have(&m->project->symbols, symbol->text))
            return false;
        out = true;
    }
    return out;
}

const Value *invoke(Machine *m, Found callee, const Value *self, const Arguments *arguments, const Call *call)
{
    if (is_compiled_out(m, callee.member))
        return UNKNOWN;
    if (entries_of(m, callee.member) >= MOST_REENTRIES || !worth_following(m, callee, self, arguments))
        return object_in_role(argument_at(arguments, 0), ROLE_BUILDER) ? argument_at(arguments, 0) : UNKNOWN;
    const TypedList types = type_arguments_of(m, call);

    trace_file(m, callee);
    if (call && validator_called(m, callee, call, arguments))
        return UNKNOWN;
    startup_ran(m, callee.member, self);
    frame_push_for(m, callee, self)->type_arguments = types;
    return run_frame(m, arguments, call);
}

static const Value *invoke_closure(Machine *m, const Closure *closure, const Arguments *arguments,
                                   const Call *call)
{
    const CsMember *member = closure->member;
    const Arguments bound = {&(Argument){.value = closure->bound}, 1, 1};
    arguments = closure->bound ? &bound : arguments;
    if (!closure->home && !closure->type)
        return library_call(m, &(Call){member->name, closure->self, *arguments, .node = m->frame->node});
    if (!closure->home) {
        const Found best = method_find(m, closure->type, member->name, arguments, NULL);
        return invoke(m, best.member ? best : (Found){closure->type, member}, closure->self, arguments, call);
    }
    if (entries_of(m, member) >= MOST_REENTRIES)
        return UNKNOWN;
    const TypedList types = type_arguments_of(m, call);
    Activation *frame = frame_push(m, closure->type, closure->home->scope, member, closure->self);
    frame->home = closure->home;
    frame->type_arguments = types;
    frame->locals = member->name ? closure->home->locals : closure->captured;
    return run_frame(m, arguments, call);
}

static const Value *call_delegate(Machine *m, const Value *callee, const Arguments *arguments,
                                  const Call *call)
{
    if (callee->kind == V_CLOSURE)
        return invoke_closure(m, callee->closure, arguments, call);
    const Value *result = NULL;
    if (callee->kind == V_CHOICE)
        VEC_EACH (option, callee->options)
            if ((*option)->kind == V_CLOSURE)
                result = value_join(m, result, invoke_closure(m, (*option)->closure, arguments, call));
    return result;
}

const Value *call_closure(Machine *m, const Value *closure, Values arguments)
{
    const Arguments given = arguments_of(m, arguments);
    const Value *result = call_delegate(m, closure, &given, NULL);
    return result ? result : UNKNOWN;
}

const Value *call_closure_with(Machine *m, const Value *closure, const Value *argument)
{
    return call_closure(m, closure, (Values){&argument, 1, 1});
}

static const Value *run_closure(Machine *m, const Arm *arm)
{
    return call_closure(m, arm->value, arm->values);
}

const Value *call_closure_maybe(Machine *m, const Value *closure, Values arguments)
{
    const Arm arm = {run_closure, .value = closure, .values = arguments};
    const Value *result = NULL;
    attempt(m, &arm, &result);
    return result ? result : UNKNOWN;
}

const Value *call_own_method(Machine *m, const Value *object, const char *name, Values arguments)
{
    const Arguments given = arguments_of(m, arguments);
    const Found method = method_find(m, object->object->type, name, &given, NULL);
    return method.member && cs_has_body(method.member) ? invoke(m, method, object, &given, NULL) : NULL;
}

/* Calls a method of `type`, or a delegate that it holds. Gives NULL if it has no source for one. */
static const Value *call_in_type(Machine *m, const Typed *type, const Value *self, const Call *call,
                                 bool is_virtual)
{
    Found method = method_find(m, type, call->name, &call->arguments, call);
    if (method.member && is_virtual && self && self->kind == V_OBJECT && member_is_virtual(method.member)) {
        const Found own = method_find(m, self->object->type, call->name, &call->arguments, call);
        method = own.member ? own : method;
    }
    if (method.member && cs_has_body(method.member))
        return invoke(m, method, method.member->modifiers & CS_STATIC ? NULL : self, &call->arguments, call);
    const Value *regex = method.member ? generated_regex(m, method.member) : NULL;
    if (regex)
        return regex;
    if (method.member && (method.member->modifiers & CS_PARTIAL))
        partial_method_called(m, call);
    /* One without a modifier of access needs no body, and then does nothing: NSwag's hooks, for one. */
    if (method.member && (method.member->modifiers & ~(unsigned)CS_STATIC) == CS_PARTIAL)
        return UNKNOWN;
    if (!data_member_find(m, type, call->name).member)
        return NULL;
    return call_delegate(m, member_read(m, self ? self : value_type(m, type), call->name), &call->arguments,
                         call);
}

/* A task stands for its result here, so only how the receiver is written tells them apart. */
static bool may_be_task(const Machine *m, const Call *call)
{
    const CsNode *written = call->node->kind == CS_CALL ? call->node->callee->target : call->node->first;
    const Cell *local = written && written->kind == CS_NAME ? local_find(m, written->text) : NULL;
    const Part *part = call->receiver->kind == V_PART ? call->receiver->part : NULL;
    if ((written && written->kind == CS_AWAIT) || (local && local->is_awaited))
        return false;
    return !part || part->facet == FACET_RESPONSE || part->facet == FACET_RESULT ||
           (part->facet == FACET_BODY && !part->member);
}

/* A library's class takes only the static extensions of that very class. */
static bool extends(const Machine *m, const CsMember *extension, const Call *call)
{
    const Value *receiver = call->receiver;
    const CsParameter *extended = extension->parameters.items;
    if (extended && extended->type && text_among(extended->type->name, "Task ValueTask"))
        return may_be_task(m, call);
    if (receiver->kind == V_TYPE && extension->kind == CS_PROPERTY)
        return extended && extended->type && text_is(extended->type->name, receiver->type->name);
    if (receiver->kind != V_SYMBOL || receiver->qualifier)
        return true;
    return extended && extended->type && text_is(extended->type->name, receiver->text);
}

const Value *call_extension(Machine *m, const Call *call, CsMemberKind kind)
{
    const CsSymbols *candidates = cs_extensions(m->world->program, m->frame->scope, call->name);
    if (candidates->count == 0)
        return NULL;
    Arguments arguments = {0};
    vec_push(m->pool, &arguments, (Argument){.value = call->receiver});
    VEC_EACH (argument, call->arguments)
        vec_push(m->pool, &arguments, *argument);
    const CsSymbol *best = NULL;
    int best_score = -1;
    VEC_EACH (candidate, *candidates) {
        /* An extension that calls its own name means the library's method of that name. */
        const bool applies = candidate->member->kind == kind && !entries_of(m, candidate->member) &&
                             extends(m, candidate->member, call);
        const int score = applies ? overload_score(m, candidate->member, &arguments, call) : -1;
        if (score > best_score) {
            best = candidate;
            best_score = score;
        }
    }
    if (!best)
        return NULL;
    return invoke(m, (Found){type_from_source(m, best->type, (TypedList){0}), best->member}, NULL, &arguments,
                  call);
}

static const Value *call_in_source(Machine *m, const Call *call)
{
    const Value *receiver = call->receiver, *result = NULL;
    if (receiver->kind == V_TYPE)
        result = call_in_type(m, receiver->type, NULL, call, false);
    else if (receiver->kind == V_OBJECT)
        result = call_in_type(m, receiver->object->type, receiver, call, false);
    else if (text_is(call->name, "Invoke"))
        result = call_delegate(m, receiver, &call->arguments, call);
    if (!result && receiver->kind == V_OBJECT && object_field(receiver->object, call->name))
        result = call_delegate(m, object_field(receiver->object, call->name), &call->arguments, call);
    result = result ? result : call_extension(m, call, CS_METHOD);
    const Found by_default = !result && receiver->kind == V_OBJECT && receiver->object->role == ROLE_NONE
                                 ? interface_method_find(m, receiver->object->type, call)
                                 : (Found){0};
    return by_default.member && cs_has_body(by_default.member)
               ? invoke(m, by_default, receiver, &call->arguments, call)
               : result;
}

const Value *call_on(Machine *m, const Call *call)
{
    if (call->receiver->kind != V_CHOICE) {
        const Value *result = call_in_source(m, call);
        return result ? result : library_call(m, call);
    }
    const Value *result = NULL;
    const int turn = m->turn;
    int last_turn = turn;
    VEC_EACH (option, call->receiver->options) {
        Call single = *call;
        single.receiver = *option;
        if ((*option)->kind == V_NULL || !machine_enter(m))
            continue;
        m->turn = turn;
        result = value_join(m, result, call_on(m, &single));
        last_turn = m->turn > last_turn ? m->turn : last_turn;
        machine_leave(m);
    }
    m->turn = last_turn;
    return result ? result : UNKNOWN;
}

static const Value *call_unqualified(Machine *m, const Call *call)
{
    const Cell *local = local_find(m, call->name);
    const Value *result = local ? call_delegate(m, local->value, &call->arguments, call) : NULL;
    const TypedList types = result ? (TypedList){0} : types_in_scope(m);
    for (uint32_t i = 0; i < types.count && !result; i++)
        result = call_in_type(m, types.items[i], i == 0 ? m->frame->self : NULL, call, true);
    const Value *self = m->frame->self;
    if (!result && self && self->kind == V_OBJECT && object_field(self->object, call->name))
        result = call_delegate(m, object_field(self->object, call->name), &call->arguments, call);
    return result ? result : library_inherited_call(m, call, &types);
}

const Value *evaluate_call(Machine *m, const CsNode *node, const Value *receiver, bool chained)
{
    const CsNode *callee = node->callee;
    const bool is_named = callee && (callee->kind == CS_NAME || callee->kind == CS_MEMBER);
    const Value *function = is_named ? NULL : evaluate(m, callee);
    const Call call = {is_named ? callee->text : "Invoke",
                       is_named ? receiver : function,
                       evaluate_arguments(m, &node->list),
                       is_named ? callee->type_arguments : NULL,
                       node,
                       chained};
    m->frame->node = node;
    const Value *result = NULL;
    if (!call.receiver) {
        result = call_unqualified(m, &call);
    } else if (is_named && callee->target && callee->target->kind == CS_BASE) {
        result =
            call_in_type(m, m->frame->type ? type_base(m->frame->type) : NULL, m->frame->self, &call, false);
        result = result ? result : library_call(m, &call);
    } else {
        const bool skipped = is_named && callee->conditional && receiver->kind == V_NULL;
        result = skipped ? NULL_VALUE : call_on(m, &call);
    }
    m->frame->node = node;
    return result;
}
