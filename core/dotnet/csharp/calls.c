/* Members, overloads and extension methods, as the compiler picks them. */
#include "core/dotnet/csharp/calls.h"

#include "core/dotnet/csharp/instance.h"
#include "core/dotnet/csharp/overloads.h"
#include "core/dotnet/libraries/tables.h"

#define DELEGATES "Func Action Predicate Expression Delegate"
#define NUMBERS "int long short byte uint ulong double float decimal"
#define PLAIN_TYPES NUMBERS " string bool Guid DateTime DateTimeOffset DateOnly TimeSpan CancellationToken"

/* The type, then those whose members it inherits. */
static TypedList owners_of(Reader *reader, const Typed *type)
{
    if (typed_is_kind(type, CS_INTERFACE))
        return typed_supertypes(reader, type);
    TypedList owners = {0};
    for (; type && type->source; type = typed_base(reader, type))
        vec_push(reader->pool, &owners, type);
    return owners;
}

/* The types besides its own whose members a simple name can mean there. */
static TypedList types_around(const Frame *frame)
{
    Reader *reader = frame->reader;
    TypedList types = {0};
    for (const CsDecl *outer = frame->scope.decl->outer; outer; outer = outer->outer)
        vec_push(reader->pool, &types,
                 typed_of_source(reader->pool, cs_type_of(reader->program, frame->scope.project, outer)));
    VEC_EACH (using, *cs_usings(reader->program, frame->scope))
        if (using->is_static)
            vec_push(reader->pool, &types, typed_bind(frame, using->target));
    return types;
}

static const Typed *type_of_receiver(Expression receiver)
{
    const Typed *type = typed_of(receiver);
    return type ? type : typed_named_by(receiver);
}

static void set_caller(Frame *callee, Frame *caller, const CsNodes *arguments)
{
    callee->caller = caller;
    callee->arguments = arguments;
    callee->depth = caller->depth + 1;
}

static bool converts_implicitly(Reader *reader, const Typed *type)
{
    return type->source && cs_members(reader->program, type->source, CS_CONVERSION)->count;
}

static CsFit fit_of_types(Reader *reader, const Typed *given, const Typed *wanted)
{
    if (!given || !wanted || typed_is(wanted, "object dynamic"))
        return CS_POSSIBLE;
    if (typed_agree(given, wanted))
        return given->arguments.count == wanted->arguments.count ? CS_EXACT : CS_CONVERTS;
    const Typed *supertype = typed_as(reader, given, wanted->name);
    if (supertype)
        return typed_agree(supertype, wanted) ? CS_CONVERTS : CS_POSSIBLE;
    if (converts_implicitly(reader, given) || converts_implicitly(reader, wanted))
        return CS_POSSIBLE;
    if (typed_is_collection(typed_root(reader, given)) && typed_is_collection(wanted)) {
        const CsFit fit = fit_of_types(reader, typed_item(reader, given), typed_argument(wanted, 0));
        return fit > CS_POSSIBLE ? CS_CONVERTS : fit;
    }
    if (typed_is(given, NUMBERS) && typed_is(wanted, NUMBERS))
        return CS_POSSIBLE;
    /* Only a library's type can have bases and conversions that the source does not show. */
    const bool closed = wanted->source || typed_is(wanted, PLAIN_TYPES) || !typed_root(reader, given);
    const bool plain = typed_is(given, PLAIN_TYPES) && typed_is_collection(wanted) &&
                       !typed_is(typed_argument(wanted, 0), "char");
    return plain || (closed && (given->source || wanted->source || typed_is(given, PLAIN_TYPES) ||
                                typed_is_collection(given)))
               ? CS_MISFIT
               : CS_POSSIBLE;
}

static CsFit fit_of_lambda(const CsMember *lambda, const Typed *wanted)
{
    if (typed_is(wanted, PLAIN_TYPES))
        return CS_MISFIT;
    if (!typed_is(wanted, "Func Action"))
        return CS_POSSIBLE;
    return lambda->parameters.count + text_is(wanted->name, "Func") == wanted->arguments.count ? CS_CONVERTS
                                                                                               : CS_MISFIT;
}

static const CsNode *argument_at(const Frame *callee, uint32_t index)
{
    return callee->receiver && !index ? NULL : callee->arguments->items[index - (callee->receiver != NULL)];
}

static const char *name_of_argument(const void *context, uint32_t index)
{
    const CsNode *argument = argument_at(context, index);
    return argument ? argument->text : NULL;
}

static CsFit fit_of_argument(const void *context, uint32_t index, const CsParameter *parameter)
{
    const Frame *callee = context;
    const CsNode *value = argument_at(callee, index) ? argument_at(callee, index)->value : callee->receiver;
    const Typed *wanted = typed_bind(callee, parameter->type);
    if (value->kind == CS_LAMBDA)
        return fit_of_lambda(value->function, wanted);
    return value->kind == CS_NEW && !value->type
               ? CS_POSSIBLE
               : fit_of_types(callee->reader, typed_of((Expression){value, callee->caller}), wanted);
}

/* Without `by_types`, only the number and the names of the arguments count. An attribute's `Name = …` is
 * none. */
static int score_of(const Frame *callee, const CsTypeRefs *type_arguments, bool by_types)
{
    CsArguments arguments = {callee->receiver != NULL, type_arguments, name_of_argument,
                             by_types ? fit_of_argument : NULL, callee};
    VEC_EACH (argument, *callee->arguments)
        arguments.count += (*argument)->op != CS_OP_ASSIGN;
    return cs_overload_score(callee->member, &arguments);
}

/* A call as it is written. A method group has no arguments. */
typedef struct {
    Frame *frame;
    const CsNode *name;
    const CsNodes *arguments;
} Wanted;

static const CsTypeRefs *type_arguments_of(const Wanted *wanted)
{
    return wanted->name ? wanted->name->type_arguments : NULL;
}

/* In a tie the nearest wins, but a method is likelier to call its overload than itself, and the declaring
 * half of a partial method has no body. */
static Frame *best_of(const Wanted *wanted, const FrameList *candidates)
{
    if (candidates->count &&
        (!candidates->items[0]->arguments || (candidates->count == 1 && !candidates->items[0]->receiver)))
        return candidates->items[0];
    Frame *best = NULL;
    int best_score = CS_MISFIT;
    VEC_EACH (candidate, *candidates) {
        const int score = score_of(*candidate, type_arguments_of(wanted), true);
        const bool ties = best && score == best_score && best->owner->source == (*candidate)->owner->source;
        if (score > best_score ||
            (ties && (!cs_has_body(best->member) || frame_runs(best->caller, best->member)))) {
            best = *candidate;
            best_score = score;
        }
    }
    return best;
}

static void consider(FrameList *candidates, const Wanted *wanted, Frame *callee)
{
    set_caller(callee, wanted->frame, wanted->arguments);
    if (!wanted->arguments || score_of(callee, type_arguments_of(wanted), false) != CS_MISFIT)
        vec_push(callee->reader->pool, candidates, callee);
}

static Frame *find_method(const Wanted *wanted, const Typed *self)
{
    Reader *reader = wanted->frame->reader;
    const TypedList owners = owners_of(reader, self);
    FrameList candidates = {0};
    VEC_EACH (owner, owners)
        VEC_EACH (symbol, *cs_members(reader->program, (*owner)->source, wanted->name->text))
            if (symbol->member->kind == CS_METHOD)
                consider(&candidates, wanted, frame_of_member(reader, self, *owner, symbol->member));
    return best_of(wanted, &candidates);
}

static Frame *find_extension(const Wanted *wanted)
{
    Reader *reader = wanted->frame->reader;
    FrameList candidates = {0};
    VEC_EACH (symbol, *cs_extensions(reader->program, wanted->frame->scope, wanted->name->text)) {
        const Typed *owner = typed_of_source(reader->pool, symbol->type);
        Frame *callee = frame_of_member(reader, owner, owner, symbol->member);
        callee->receiver = wanted->name->target;
        consider(&candidates, wanted, callee);
    }
    return best_of(wanted, &candidates);
}

Frame *frame_behind(Expression function)
{
    function = expression_behind(function);
    if (function.node->kind == CS_LAMBDA)
        return frame_inside(function.frame, function.node->function);
    const Variable variable =
        function.node->kind == CS_NAME ? frame_variable(function.frame, function.node) : (Variable){0};
    if (variable.frame)
        return variable.local && variable.local->declaration->kind == CS_FUNCTION
                   ? frame_inside(variable.frame, variable.local->declaration->function)
                   : NULL;
    return function.node->kind == CS_NAME || function.node->kind == CS_MEMBER ? frame_as_declared(function)
                                                                              : NULL;
}

static Frame *find_delegate(const Wanted *wanted, const CsNode *variable)
{
    Frame *callee = frame_behind((Expression){variable, wanted->frame});
    if (!callee)
        return NULL;
    /* The object of a method group is written in another frame than the arguments. */
    callee->object = callee->receiver = NULL;
    set_caller(callee, wanted->frame, wanted->arguments);
    return callee;
}

static Frame *find_by_simple_name(const Wanted *wanted)
{
    if (frame_variable(wanted->frame, wanted->name).frame)
        return find_delegate(wanted, wanted->name);
    Frame *callee = find_method(wanted, typed_of_self(wanted->frame));
    const TypedList types = callee ? (TypedList){0} : types_around(wanted->frame);
    VEC_EACH (type, types)
        callee = callee ? callee : find_method(wanted, *type);
    return callee;
}

static Frame *find_by_receiver(const Wanted *wanted)
{
    const CsNode *receiver = wanted->name->target;
    Frame *callee = find_method(wanted, type_of_receiver((Expression){receiver, wanted->frame}));
    if (callee) {
        callee->object = receiver;
        if (receiver->kind == CS_BASE)
            callee->self = typed_of_self(wanted->frame);
        return callee;
    }
    if (text_is(wanted->name->text, "Invoke") && receiver->kind == CS_NAME &&
        frame_variable(wanted->frame, receiver).frame)
        return find_delegate(wanted, receiver);
    return find_extension(wanted);
}

/* Learns type parameters from a parameter as written and its argument's type. */
static void unify(Frame *callee, const CsTypeRef *written, const Typed *given)
{
    if (!written || !given)
        return;
    for (size_t i = 0; i < callee->type_arguments.count; i++)
        if (!callee->type_arguments.items[i] &&
            text_is(callee->member->type_parameters.items[i], written->name))
            callee->type_arguments.items[i] = given;
    const Typed *supertype = written->arguments.count ? typed_as(callee->reader, given, written->name) : NULL;
    given = supertype ? supertype : given;
    for (size_t i = 0; written->arguments.count == given->arguments.count && i < written->arguments.count;
         i++)
        unify(callee, written->arguments.items[i], given->arguments.items[i]);
}

static void bind_type_arguments(Frame *callee, const CsTypeRefs *written)
{
    const CsMember *method = callee->member;
    callee->type_arguments = (TypedList){0};
    for (size_t i = 0; i < method->type_parameters.count; i++)
        vec_push(callee->reader->pool, &callee->type_arguments,
                 written && i < written->count ? typed_bind(callee->caller, written->items[i]) : NULL);
    if (written || !method->type_parameters.count)
        return;
    VEC_EACH (parameter, method->parameters)
        unify(callee, parameter->type, typed_of(frame_argument(callee, parameter)));
}

Frame *frame_of_constructor(Frame *caller, const Typed *type, const CsNodes *arguments)
{
    Reader *reader = caller->reader;
    const Wanted wanted = {caller, NULL, arguments};
    FrameList candidates = {0};
    if (!type || !type->source)
        return NULL;
    VEC_EACH (decl, type->source->parts)
        if ((*decl)->primary)
            consider(&candidates, &wanted, frame_of_member(reader, type, type, (*decl)->primary));
    VEC_EACH (symbol, *cs_members(reader->program, type->source, type->name))
        if (symbol->member->kind == CS_CONSTRUCTOR && !(symbol->member->modifiers & CS_STATIC))
            consider(&candidates, &wanted, frame_of_member(reader, type, type, symbol->member));
    return best_of(&wanted, &candidates);
}

/* For a `new`, or a constructor's `: base(…)` or `: this(…)`. */
static Frame *find_constructor(Expression call)
{
    const CsNode *node = call.node;
    const Typed *type = node->kind == CS_NEW            ? typed_of(call)
                        : node->callee->kind == CS_BASE ? typed_base(call.frame->reader, call.frame->owner)
                                                        : call.frame->owner;
    Frame *callee = frame_of_constructor(call.frame, type, &node->list);
    if (callee && node->kind == CS_NEW)
        callee->object = node;
    else if (callee)
        callee->self = call.frame->self;
    return callee;
}

static Resolved find_callee(Expression call)
{
    const CsNode *node = call.node;
    const bool called = node->kind == CS_CALL;
    const Wanted wanted = {call.frame, called ? node->callee : node, called ? &node->list : NULL};
    if (node->kind == CS_NEW || (called && (node->callee->kind == CS_BASE || node->callee->kind == CS_THIS)))
        return (Resolved){.frame = find_constructor(call)};
    Frame *callee = wanted.name->kind == CS_NAME     ? find_by_simple_name(&wanted)
                    : wanted.name->kind == CS_MEMBER ? find_by_receiver(&wanted)
                                                     : NULL;
    if (callee)
        bind_type_arguments(callee, wanted.name->type_arguments);
    return (Resolved){.frame = callee};
}

Frame *frame_as_declared(Expression call)
{
    return frame_step(call.frame) ? instance_resolve(call, ASKS_CALLEE, find_callee).frame : NULL;
}

Frame *frame_of_method(Reader *reader, const Typed *type, const char *names)
{
    const TypedList owners = owners_of(reader, type);
    const Strings each = text_split(reader->pool, names, ' ');
    VEC_EACH (owner, owners)
        VEC_EACH (name, each)
            VEC_EACH (symbol, *cs_members(reader->program, (*owner)->source, *name))
                if (cs_has_body(symbol->member))
                    return frame_of_member(reader, type, *owner, symbol->member);
    return NULL;
}

/* What a library's method hands the function at that position. */
static const Typed *item_from_library(Expression call, size_t position)
{
    Reader *reader = call.frame->reader;
    const CsNode *name = call.node->kind == CS_CALL ? call.node->callee : NULL;
    const Typed *receiver =
        name && name->kind == CS_MEMBER ? typed_of((Expression){name->target, call.frame}) : NULL;
    const Typed *root = typed_root(reader, receiver);
    if (typed_is(root, "ErrorOr") && position == 1) {
        const Typed *error = typed_named(reader->pool, "Error", NULL);
        return known_says(known_member("Outcome", name_of(name)), "first")
                   ? error
                   : typed_named(reader->pool, "List", error);
    }
    if (typed_is(root, "OneOf OneOfBase ErrorOr Result"))
        return typed_argument(root, position);
    return typed_is_dictionary(root) ? NULL : typed_item(reader, root);
}

static const Typed *item_for(Expression call, const CsNode *argument)
{
    Frame *callee = frame_as_declared(call);
    for (uint32_t i = 0; callee && i < callee->member->parameters.count; i++) {
        const CsParameter *parameter = &callee->member->parameters.items[i];
        const Typed *type = frame_argument(callee, parameter).node == argument->value
                                ? typed_bind(callee, parameter->type)
                                : NULL;
        type = typed_is(type, "Expression") ? typed_argument(type, 0) : type;
        if (typed_is(type, DELEGATES))
            return typed_argument(type, 0);
    }
    for (uint32_t i = 0; !callee && i < call.node->list.count; i++)
        if (call.node->list.items[i] == argument)
            return item_from_library(call, i);
    return NULL;
}

Frame *frame_of_function(Expression call, const CsNode *argument)
{
    Frame *function = frame_behind((Expression){argument->value, call.frame});
    if (!function)
        return NULL;
    function->depth = call.frame->depth + 1;
    if (function->member->parameters.count && !function->member->parameters.items[0].type)
        function->item = item_for(call, argument);
    return function;
}

static Datum datum_declared_by(Reader *reader, const Typed *type, const Typed *owner, const char *name)
{
    VEC_EACH (symbol, *cs_members(reader->program, owner->source, name))
        if (symbol->member->kind == CS_FIELD || symbol->member->kind == CS_PROPERTY)
            return (Datum){frame_of_member(reader, type, owner, symbol->member), NULL};
    for (uint32_t part = 0; owner->source && part < owner->source->parts.count; part++) {
        const CsMember *primary = owner->source->parts.items[part]->primary;
        for (size_t i = 0; primary && i < primary->parameters.count; i++)
            if (text_is(primary->parameters.items[i].name, name))
                return (Datum){frame_of_member(reader, type, owner, primary), &primary->parameters.items[i]};
    }
    return (Datum){0};
}

/* The type itself is asked before its bases are bound, which may mean parsing them. */
Datum datum_in(Reader *reader, const Typed *type, const char *name)
{
    Datum datum = type ? datum_declared_by(reader, type, type, name) : (Datum){0};
    const TypedList owners = datum.frame ? (TypedList){0} : owners_of(reader, type);
    for (uint32_t i = 1; !datum.frame && i < owners.count; i++)
        datum = datum_declared_by(reader, type, owners.items[i], name);
    return datum;
}

static Resolved find_datum(Expression access)
{
    const CsNode *node = access.node;
    Reader *reader = access.frame->reader;
    Datum datum = {0};
    if (node->kind == CS_MEMBER) {
        datum = datum_in(reader, type_of_receiver((Expression){node->target, access.frame}), node->text);
    } else if (node->kind == CS_NAME && !frame_variable(access.frame, node).frame) {
        datum = datum_in(reader, typed_of_self(access.frame), node->text);
        const TypedList types = datum.frame ? (TypedList){0} : types_around(access.frame);
        VEC_EACH (type, types)
            datum = datum.frame ? datum : datum_in(reader, *type, node->text);
    }
    if (datum.frame) {
        set_caller(datum.frame, access.frame, NULL);
        datum.frame->object = node->target;
    }
    return (Resolved){.frame = datum.frame, .parameter = datum.parameter};
}

Datum datum_of(Expression access)
{
    const Resolved found = instance_resolve(access, ASKS_DATUM, find_datum);
    return (Datum){found.frame, found.parameter};
}
