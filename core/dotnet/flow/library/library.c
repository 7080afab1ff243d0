/* Hands each use of code without source to the part of the library that knows it. */
#include "core/dotnet/flow/library/library.h"

#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/flow/library/fluent.h"
#include "core/dotnet/flow/library/injection.h"
#include "core/dotnet/flow/library/responses.h"

enum { DEEPEST_SINK = 4 };

#define CLIENT_TYPES "HttpClient HttpMessageInvoker"

const char *call_class(const Call *call)
{
    if (!call->receiver)
        return NULL;
    if (call->receiver->kind == V_TYPE)
        return call->receiver->type->name;
    return call->receiver->kind == V_SYMBOL ? call->receiver->text : NULL;
}

Means type_kind(const Typed *type)
{
    type = type_root(type);
    return type && !type->source ? known_type(type->name).means : MEANS_NOTHING;
}

const Value *argument_of_kind(const Arguments *arguments, ValueKind kind)
{
    VEC_EACH (argument, *arguments)
        if (argument->value->kind == kind)
            return argument->value;
    return NULL;
}

const Value *argument_named(const Arguments *arguments, const char *name, size_t index)
{
    VEC_EACH (argument, *arguments)
        if (text_is(argument->name, name))
            return argument->value;
    return index < arguments->count && !arguments->items[index].name ? arguments->items[index].value
                                                                     : UNKNOWN;
}

void argument_set_out(Machine *m, const Call *call, const Value *value)
{
    VEC_EACH (argument, call->arguments)
        if (argument->node && argument->node->by_reference)
            assign(m, argument->node->value, value);
}

const Value *lambdas_run(Machine *m, const Call *call, const Value *argument)
{
    const Value *result = NULL;
    VEC_EACH (given, call->arguments)
        if (given->value->kind == V_CLOSURE)
            result = call_closure_maybe(m, given->value, (Values){&argument, 1, 1});
    return result;
}

static const Value *task_run(Machine *m, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0);
    const uint32_t from = m->ledger.count;
    const Value *result = first->kind == V_CLOSURE ? call_closure(m, first, (Values){0}) : first;
    task_started(m, call, from);
    return result;
}

/* WhenAny gives the task that ended first, and does not throw its failure. */
static void nest_task(Machine *m, const Call *call)
{
    VEC_EACH (argument, call->arguments) {
        const CsNode *written = argument->node ? argument->node->value : NULL;
        const Cell *local = written && written->kind == CS_NAME ? local_find(m, written->text) : NULL;
        if (local && local->unawaited.to > local->unawaited.from)
            m->task = (StartedTask){call->node, local->unawaited, true};
        else if (written && written == m->task.call)
            m->task = (StartedTask){call->node, m->task.span, true};
    }
}

static const Value *task_of_all(Machine *m, const Call *call, Known known)
{
    if (known_says(known, "any"))
        nest_task(m, call);
    const Value *first = argument_at(&call->arguments, 0);
    if (call->arguments.count == 1 && first->kind != V_PART)
        return first;
    Values tasks = {0};
    VEC_EACH (argument, call->arguments)
        vec_push(m->pool, &tasks, argument->value);
    return list_of(m, tasks, false);
}

/* A mock has the name of the type that it stands in for, and none of its code. */
static const Value *mock_of(Machine *m, const Typed *type)
{
    return type ? object_new(m, type_named(m, type->name, NULL), ROLE_MOCK) : UNKNOWN;
}

static const Value *tuple_of(Machine *m, const Arguments *arguments)
{
    const Value *tuple = object_new(m, NULL, ROLE_TUPLE);
    VEC_EACH (argument, *arguments)
        vec_push(m->pool, &tuple->object->items, argument->value);
    return tuple;
}

static const Value *initialized(Machine *m, const Call *call)
{
    const Value *kept = argument_at(&call->arguments, 0),
                *maker = argument_of_kind(&call->arguments, V_CLOSURE);
    if (kept->kind <= V_NULL && maker) {
        kept = call_closure(m, maker, (Values){0});
        argument_set_out(m, call, kept);
    }
    return kept;
}

static const Value *static_call(Machine *m, const char *owner, const Call *call)
{
    const Known known = known_member(owner, call->name);
    const Value *result = NULL;
    switch (known.means) {
    case MEANS_NOTHING:
        return NULL;
    case MEANS_RUNS:
        return task_run(m, call);
    case MEANS_AWAITS_ALL:
        return task_of_all(m, call, known);
    case MEANS_ASKS_MACHINE:
        return machine_question(m);
    case MEANS_GETS_OR_ADDS:
        return initialized(m, call);
    case MEANS_IMPLEMENTS:
        if (m->start && argument_at(&call->arguments, 0)->kind == V_TEXT && call_type_argument(m, call, 0))
            registration_made(m, call_type_argument(m, call, 0)->name, argument_at(&call->arguments, 0));
        if (argument_at(&call->arguments, 0)->kind == V_TEXT)
            trace_target(m, (Target){TARGET_REQUEST, .client = known.detail},
                         argument_at(&call->arguments, 0));
        return wrapper_new(m, call_type_argument(m, call, 0), &call->arguments);
    case MEANS_MOCKS:
        return call->type_arguments ? mock_of(m, call_type_argument(m, call, 0)) : NULL;
    case MEANS_LIST:
        return list_of(m, (Values){0}, false);
    case MEANS_TUPLE:
        return tuple_of(m, &call->arguments);
    case MEANS_ASSEMBLY:
    case MEANS_INSTANTIATES:
        return reflection_static_call(m, known, call);
    default:
        result = host_static_call(m, known, call);
        return result ? result : text_static_call(m, known, call);
    }
}

static bool is_fake(const Object *object)
{
    return object->role == ROLE_MOCK || type_kind(object->type) == MEANS_STUB ||
           (object->type && text_is(type_root(object->type)->name, "Mock"));
}

static const Value *plain_call(Machine *m, const Call *call)
{
    const Typed *type = call->receiver->object->type;
    const Known known = known_member(type ? type->name : NULL, call->name);
    if (known.means == MEANS_MAKES_MOQ)
        return object_new(m, type_named(m, "Mock", call_type_argument(m, call, 0)), ROLE_NONE);
    if (m->start && known.means == MEANS_NAMES_CLIENT) {
        const char *name = value_known_text(argument_at(&call->arguments, 0));
        Registration *registration =
            registration_made(m, name ? name : known.detail, argument_at(&call->arguments, 1));
        registration->contract = type_named(m, known.detail, NULL);
        return call->receiver;
    }
    const Means means = known_member("Fake", call->name).means;
    if (!means || !is_fake(call->receiver->object))
        return text_builder_call(m, call);
    return means == MEANS_HTTP_CLIENT ? client_new(m, NULL, (Client){.stub = true}) : call->receiver;
}

static const Value *object_call(Machine *m, const Call *call)
{
    switch (call->receiver->object->role) {
    case ROLE_LIST:
        return list_call(m, call);
    case ROLE_FACTORY:
    case ROLE_FOREIGN_HOST:
        return factory_call(m, call);
    case ROLE_SERVER:
        return server_call(m, call);
    case ROLE_CLIENT:
        return client_call(m, call);
    case ROLE_WRAPPER:
        return wrapper_call(m, call);
    case ROLE_REQUEST:
        return request_call(m, call);
    case ROLE_FLUENT:
        return fluent_call(m, call);
    case ROLE_CONTAINER:
        return injection_call(m, call);
    case ROLE_BUILDER:
        return builder_call(m, call);
    default:
        return plain_call(m, call);
    }
}

static const Value *receiver_call(Machine *m, const Call *call)
{
    const Value *receiver = call->receiver;
    const Means as_task = known_member("Awaitable", call->name).means;
    if (as_task == MEANS_SAME)
        return receiver;
    if (m->trace && known_member("Any", call->name).means == MEANS_RESOLVES)
        return fixture_of(m, call_type_argument(m, call, 0));
    if (as_task == MEANS_RUNS)
        return call_closure_with(m, argument_at(&call->arguments, 0), receiver);
    const char *owner = call_class(call);
    const Value *result = regex_call(m, call);
    if (!result && owner)
        result = static_call(m, owner, call);
    if (result)
        return result;
    if (receiver->kind == V_PART)
        return sounds_like_check(call->name) && !part_is_whole(receiver->part) ? NULL : part_call(m, call);
    if (receiver->kind == V_OBJECT)
        return object_call(m, call);
    result = text_call(m, call);
    /* A bare name without source may be a client that the test's class inherits from a package. */
    const bool may_be_client =
        receiver->kind <= V_NULL || (receiver->kind == V_SYMBOL && !known_type(receiver->text).means);
    return result || !may_be_client ? result : stray_call(m, call);
}

static const Value *known_call(Machine *m, const Call *call)
{
    const Value *result = m->trace ? assertion_call(m, call) : NULL;
    if (!result && m->trace)
        result = microcks_call(m, call);
    if (m->start)
        startup_note_call(m, call);
    if (!result)
        result = reflection_call(m, call);
    return result || !call->receiver ? result : receiver_call(m, call);
}

/* A continuation that never asks how its task ended, or an await that is told not to throw. */
static bool drops_failure(const Call *call, Known known)
{
    const Value *first = argument_at(&call->arguments, 0);
    if (known.means == MEANS_RUNS && first->kind == V_CLOSURE && !first->closure->member->name)
        return !node_find(cs_body(first->closure->member), node_is_member,
                          "Result GetResult Wait Exception IsFaulted IsCompletedSuccessfully Status");
    return first->kind == V_SYMBOL && text_is(first->text, "SuppressThrowing");
}

/* `CheckAsync(…).ConfigureAwait(false)` and `Verify(…).UseDirectory(…)` still have to be awaited. */
static void note_call_on_task(Machine *m, const Call *call)
{
    if (!m->task.call || !call->node || !call->node->callee || call->node->callee->target != m->task.call)
        return;
    const Known known = known_member("Awaitable", call->name);
    if (drops_failure(call, known))
        ledger_void(m, m->task.span, "the failure of the task that asserts it is dropped");
    if (known_says(known, "deferred") || sounds_like_task_option(call->name))
        m->task.call = call->node;
}

const Value *library_call(Machine *m, const Call *call)
{
    if (m->trace && m->trace->in_handler && text_is(call->name, "SendAsync"))
        return m->trace->in_handler;
    Call redirected = *call;
    if (m->trace && call->receiver) {
        const Value *part = first_part(call);
        if (part && part->part->facet == FACET_BODY)
            sink_write(m, call->receiver, part, DEEPEST_SINK);
        redirected.receiver = part ? call->receiver : sink_read(call->receiver);
        call = &redirected;
    }
    /* An extension method of the library, called as the static method that it is. */
    if (call->receiver && call->receiver->kind == V_SYMBOL && sounds_like_extensions(call_class(call)) &&
        argument_at(&call->arguments, 0)->kind >= V_OBJECT) {
        redirected.receiver = argument_at(&call->arguments, 0);
        redirected.arguments = (Arguments){call->arguments.items + 1, call->arguments.count - 1, 0};
        call = &redirected;
    }
    if (call->receiver && call->receiver->kind == V_PART &&
        known_member("Body", call->name).means == MEANS_COPIES) {
        sink_write(m, argument_at(&call->arguments, 0), response_body(m, call->receiver, NULL), DEEPEST_SINK);
        return UNKNOWN;
    }
    note_call_on_task(m, call);
    const uint32_t from = m->ledger.count;
    const Value *result = known_call(m, call);
    result = result ? result : call_unknown(m, call);
    const Value *action = argument_of_kind(&call->arguments, V_CLOSURE);
    if (m->ledger.count > from && action && (action->closure->member->modifiers & CS_ASYNC) &&
        known_member("Action", call->name).means)
        task_abandoned(m, from);
    /* Like a task, a query does nothing if it is dropped. */
    if (result->kind != V_SUBJECT && known_says(known_member("Enumerable", call->name), "deferred"))
        task_started(m, call, from);
    return result;
}

static const Value *lazy_value(Machine *m, Object *lazy)
{
    const Value *given = argument_at(&lazy->arguments, 0);
    const Value *made = given->kind == V_CLOSURE ? call_closure(m, given, (Values){0}) : given;
    if (!lazy->arguments.count || given->kind == V_BOOL) /* it makes a T by itself */
        made = object_new(m, NULL, ROLE_UNTYPED);
    if (object_in_role(made, ROLE_UNTYPED))
        made = give_type(m, made->object, typed_argument(type_root(lazy->type), 0));
    return object_add_cell(m, lazy, NULL, "Value", made)->value;
}

/* Of an object that has no role. */
static const Value *plain_member(Machine *m, const Value *owner, const char *name)
{
    Object *object = owner->object;
    const char *root = object->type ? type_root(object->type)->name : NULL;
    if (text_is(name, "Object") && text_is(root, "Mock"))
        return mock_of(m, typed_argument(type_root(object->type), 0));
    if (sink_read(owner) != owner)
        return member_read(m, sink_read(owner), name);
    if (assertions_member(owner, name))
        return assertions_member(owner, name);
    if (text_is(name, "Uri"))
        return object_field(object, BUILT_TEXT);
    if (text_is(name, "Options") && text_is(root, "HttpRequestMessage"))
        return object_add_cell(m, object, NULL, name,
                               object_new(m, type_named(m, "HttpRequestOptions", NULL), ROLE_CONTAINER))
            ->value;
    if (known_type(root).means == MEANS_SCENARIO)
        return library_constant(m, root, name);
    return text_is(name, "Value") && known_type(root).means == MEANS_LAZY ? lazy_value(m, object) : NULL;
}

const Value *method_of_library(Machine *m, const Value *owner, const char *name)
{
    Value *value = value_new(m, V_CLOSURE);
    const CsMember *method =
        pool_copy(m->pool, &(CsMember){CS_METHOD, name, .owner = m->frame->scope.decl}, sizeof(CsMember));
    value->closure = pool_copy(m->pool, &(Closure){method, .self = owner}, sizeof(Closure));
    return value;
}

const Value *library_member(Machine *m, const Value *owner, const char *name)
{
    if (owner->kind == V_TEXT)
        return text_member(m, owner, name);
    if (owner->kind == V_SUBJECT)
        return subject_member(m, owner, name);
    if (owner->kind == V_CAUGHT || (owner->kind == V_OBJECT && object_field(owner->object, CAUSE)))
        return exception_member(m, owner, name);
    if (owner->kind != V_OBJECT)
        return owner->kind != V_NULL && text_among(name, "Result Value") ? owner : NULL;
    Object *object = owner->object;
    switch (object->role) {
    case ROLE_LIST:
    case ROLE_TUPLE:
        return list_member(m, owner, name);
    case ROLE_FACTORY:
    case ROLE_FOREIGN_HOST:
    case ROLE_SERVER:
        return factory_member(m, owner, name);
    case ROLE_CLIENT:
        return client_member(m, owner, name);
    case ROLE_WRAPPER:
        return object->type && object->type->source ? NULL : owner;
    case ROLE_REQUEST:
        return request_member(m, owner, name);
    case ROLE_FLUENT:
        return fluent_member(m, owner, name);
    case ROLE_CONTAINER:
        return injection_member(owner, name);
    case ROLE_BUILDER:
        return builder_member(m, owner, name);
    case ROLE_ASSEMBLY:
        return assembly_member(m, owner, name);
    default:
        return plain_member(m, owner, name);
    }
}

void library_written(Machine *m, const Value *owner, const char *name, const Value *value)
{
    if (object_in_role(owner, ROLE_BUILDER))
        builder_written(m, owner, name, value);
    else if (owner->kind == V_PART)
        part_written(m, owner->part, name, value);
    else if (object_in_role(owner, ROLE_FLUENT))
        fluent_written(m, owner->object, name, value);
    else if (text_is(name, "BaseAddress") ||
             (object_in_role(owner, ROLE_CLIENT) && known_member("GrpcClientFactoryOptions", name).means))
        client_address_set(m, owner, value);
    else if (owner->kind == V_OBJECT)
        text_builder_written(m, owner->object, name, value);
}

const Value *library_index(Machine *m, const Value *owner, const Value *index)
{
    if (object_in_role(owner, ROLE_BUILDER))
        return configuration_read(m, owner, index);
    if (object_in_role(owner, ROLE_WRAPPER))
        return owner;
    if (owner->kind == V_TEXT)
        return text_index(m, owner, index);
    if (owner->kind == V_SYMBOL && known_member("TestRun", owner->text).means == MEANS_FOREIGN)
        return value_foreign(m);
    return object_in_role(owner, ROLE_LIST) || object_in_role(owner, ROLE_CONTAINER)
               ? list_index(m, owner->object, index)
               : UNKNOWN;
}

void library_index_write(Machine *m, const Value *owner, const Value *index, const Value *value)
{
    if (object_in_role(owner, ROLE_BUILDER)) {
        host_set(m, owner->object->host, LAYER_CODE, index, value);
    } else if (owner->kind == V_OBJECT &&
               (index->kind == V_TEXT || index->kind == V_TYPE || owner->object->role == ROLE_UNTYPED ||
                list_is_keyed(owner->object))) {
        list_put(m, owner->object, index, value);
    } else if (owner->kind == V_OBJECT) {
        vec_push(m->pool, &owner->object->items, value);
        owner->object->open = true;
    }
}

const Value *library_new(Machine *m, const Typed *type, const Arguments *arguments)
{
    const Value *first = sink_read(argument_at(arguments, 0));
    const Value *made = m->trace ? assertions_new(m, type, arguments) : NULL;
    if (made)
        return made;
    client_handed_with_url(m, NULL, arguments);
    if (known_member(type->name, "new").means == MEANS_TUPLE)
        return tuple_of(m, arguments);
    const Means kind = known_type(type->name).means;
    if (m->start && text_is(type->name, "RouteTokenTransformerConvention") && first->kind == V_OBJECT &&
        first->object->type)
        m->start->result->token_transformer = first->object->type->source;
    if (kind == MEANS_UNFOLLOWED)
        machine_doubt(m, machine_here(m),
                      pool_format(m->pool, "a %s reads its response, which is not followed", type->name));
    if (kind == MEANS_SENDER || kind == MEANS_REQUEST || kind == MEANS_LAZY ||
        text_among(type->name, CLIENT_TYPES))
        return NULL;
    if (first->kind == V_PART && part_is_whole(first->part) && kind != MEANS_LIST &&
        !sounds_like_exception(type->name) && !text_is(type->name, "ValueTask"))
        response_doubt(m, first,
                       pool_format(m->pool, "it is handed to %s, which has no source here", type->name));
    if (first->kind == V_PART && !part_is_whole(first->part) && !sounds_like_content(type->name) &&
        kind != MEANS_LIST)
        return first; /* a reader over the body, a Uri of the Location */
    if (argument_at(arguments, 1)->kind == V_PART && text_is(type->name, "Uri"))
        return argument_at(arguments, 1);
    if (text_is(type->name, "ValueTask"))
        return first;
    made = text_new(m, type, arguments);
    if (!made)
        made = builder_new_of_type(m, type);
    return made ? made : wrapper_new(m, type, arguments);
}

void library_prepare(Machine *m, Object *object, const Typed *root)
{
    const Means kind = known_type(root->name).means;
    if (kind == MEANS_LIST) {
        object->role = ROLE_LIST;
    } else if (kind == MEANS_SENDER || kind == MEANS_REQUEST) {
        object->role = ROLE_FLUENT;
    } else if (kind == MEANS_CONTAINER && m->trace) {
        object->role = ROLE_CONTAINER;
    } else if (text_among(root->name, CLIENT_TYPES)) {
        object->role = ROLE_CLIENT;
        object->state = POOL_NEW(m->pool, Client);
    } else {
        factory_prepare(m, object, root);
    }
}

void library_construct(Machine *m, const Value *object, const Typed *root)
{
    const Arguments *arguments = &object->object->arguments;
    const Known known = known_type(root->name);
    if (object->object->role == ROLE_CLIENT) {
        client_construct(m, object->object);
    } else if (object->object->role == ROLE_FLUENT) {
        fluent_construct(m, object);
    } else if (known_says(known, "row") ||
               (known_says(known, "rows") && !object_in_role(argument_at(arguments, 0), ROLE_LIST))) {
        VEC_EACH (argument, *arguments)
            vec_push(m->pool, &object->object->items, argument->value);
    } else if (object->object->role == ROLE_LIST) {
        if (arguments->count > 0 && argument_at(arguments, 0)->kind >= V_OBJECT)
            list_add_all(m, object, argument_at(arguments, 0));
    } else {
        factory_construct(m, object);
        text_builder_construct(m, object->object, root);
    }
}

const Value *library_inherited_call(Machine *m, const Call *call, const TypedList *types)
{
    Call inherited = *call;
    const Value *self = m->frame->self;
    if (self && self->kind == V_OBJECT && self->object->role != ROLE_NONE)
        inherited.receiver = self;
    for (uint32_t i = 1; i < types->count; i++)
        if (type_kind(types->items[i]) == MEANS_ASSERTIONS && is_assertion_name(call->name))
            inherited.receiver = value_symbol(m, NULL, "Assert");
    return library_call(m, &inherited);
}
