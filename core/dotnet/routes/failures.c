#include "core/dotnet/routes/failures.h"

#include "core/dotnet/libraries/tables.h"
#include "core/dotnet/routes/pipeline.h"
#include "core/dotnet/routes/validators.h"

/* Only a fault in the program leads to these. */
#define FAULTS "ArgumentNullException NotImplementedException NotSupportedException UnreachableException"
/* These guard a method's own arguments and state, which only near the handler are the request's. */
#define GUARDS "ArgumentException ArgumentOutOfRangeException InvalidOperationException FileNotFoundException"

/* In calls from the handler. */
enum { NEAREST_THROW = 2, FARTHEST_GUARD = 3, FARTHEST_THROW = 5 };
enum { MOST_FAILURES = 300, MUCH_CODE = 1000 };

/* What a behaviour is there for, by what its code mentions. */
typedef struct {
    Frame *frame;
    const Typed *message;
    bool applies, validates;
    bool signs_in_only; /* the message's attribute asks for no role or policy */
} Behaviour;

/* How far one walk goes, and what it has met. */
typedef struct {
    int depth;
    size_t nodes;
    bool cut;
    const Frame *last; /* that was asked whether it hands back an outcome */
    bool hands_back;
} Reach;

typedef struct {
    Failures *failures;
    Reach *reach;
    const Behaviour *behaviour; /* that is being walked; or NULL */
} Search;

static bool find_return(void *context, const CsNode *node)
{
    *(bool *)context |= node->kind == CS_RETURN;
    return node->kind != CS_LAMBDA && node->kind != CS_FUNCTION;
}

/* Whether a condition in the parent decides that the node runs. */
static bool is_picked(const Place *place)
{
    const CsNode *node = place->at.node, *parent = place->parent->at.node;
    bool after_return = false;
    for (uint32_t i = 0;
         !after_return && parent->kind == CS_BLOCK && i < parent->list.count && parent->list.items[i] != node;
         i++)
        walk_nodes(parent->list.items[i], find_return, &after_return);
    return after_return || parent->kind == CS_CASE || parent->kind == CS_CATCH ||
           ((parent->kind == CS_IF || parent->kind == CS_CONDITIONAL ||
             (parent->kind == CS_BINARY && parent->op == CS_OP_COALESCE)) &&
            node != parent->first);
}

/* The statement or branch that the nearest condition picks; else the place itself. */
static const Place *origin_of(const Place *place)
{
    const Place *origin = place;
    for (const Place *at = place; at->parent; at = at->parent) {
        origin = at->at.node->kind == CS_BLOCK ? origin : at;
        if (is_picked(at))
            return origin;
    }
    return place;
}

static bool follows_validation(const Place *origin)
{
    const Place *at = origin;
    while (at->parent && at->parent->at.node->kind == CS_BLOCK)
        at = at->parent;
    const CsNode *choice = at->parent ? at->parent->at.node : NULL;
    bool valid = false;
    return choice && (choice->kind == CS_IF || choice->kind == CS_CONDITIONAL) &&
           tests_validity(&valid, choice->condition) && valid == (at->at.node == choice->otherwise);
}

static bool find_rethrow(void *context, const CsNode *node)
{
    *(bool *)context |= node->kind == CS_THROW && (!node->value || node->value->kind == CS_NAME);
    return true;
}

static void find_catch(Failure *failure)
{
    failure->escapes = true;
    for (const Place *at = failure->supposition.place; at->parent && failure->escapes; at = at->parent) {
        const Expression attempt = at->parent->at;
        if (attempt.node->kind != CS_TRY || attempt.node->attempt != at->at.node)
            continue;
        VEC_EACH (clause, attempt.node->list) {
            if ((*clause)->type && !typed_derives(attempt.frame->reader, failure->supposition.type,
                                                  typed_bind(attempt.frame, (*clause)->type)))
                continue;
            bool rethrows = false;
            walk_nodes((*clause)->body, find_rethrow, &rethrows);
            failure->meets_catch = true;
            failure->escapes = rethrows || (*clause)->condition;
            if (!(*clause)->condition)
                break;
        }
    }
}

/* `origin` is NULL for the one that the conditions around the place give. */
static Failure *add_failure(const Search *search, Supposition supposition, const Place *origin)
{
    const Behaviour *behaviour = search->behaviour;
    origin = origin ? origin : origin_of(supposition.place);
    Failure failure = {supposition, origin->at,
                       .causes = (behaviour && behaviour->validates) || follows_validation(origin)
                                     ? CAUSE_VALIDATION
                                     : CAUSE_CODE,
                       .asks_no_right = behaviour && behaviour->signs_in_only};
    if (supposition.thrown)
        find_catch(&failure);
    failure.unsure = supposition.thrown && text_among(supposition.type->name, GUARDS) &&
                     origin->at.frame->depth > FARTHEST_GUARD;
    vec_push(origin->at.frame->reader->pool, search->failures, failure);
    return &vec_last(search->failures);
}

/* A library's exception that guards a result's own rules, or a switch that is complete. */
static bool is_fault(const Place *place, const Typed *type)
{
    const Place *choice =
        place->parent && place->parent->at.node->kind == CS_BLOCK ? place->parent->parent : place->parent;
    const CsNode *pattern = choice && choice->at.node->kind == CS_CASE ? choice->at.node->label : NULL;
    return !type->source && (text_among(type->name, FAULTS) ||
                             typed_is_outcome(place->at.frame->reader, place->at.frame->self) ||
                             (pattern && pattern->kind == CS_PATTERN_TYPE && pattern->conditional));
}

static void add_thrown(const Search *search, const Place *place, const Expressions *exceptions,
                       const Place *origin)
{
    VEC_EACH (exception, *exceptions) {
        const Typed *type = exception->node->kind == CS_NEW ? typed_of(*exception) : NULL;
        if (type && !is_fault(place, type))
            add_failure(search, (Supposition){*exception, type, place, ALWAYS, .thrown = true}, origin);
    }
}

static Failure *add_library_throw(const Search *search, const Place *call, const char *exception)
{
    const Typed *type = typed_named(call->at.frame->reader->pool, exception, NULL);
    return is_fault(call, type)
               ? NULL
               : add_failure(search, (Supposition){call->at, type, call, ALWAYS, .thrown = true}, call);
}

static void read_thrower(const Search *search, const Place *call)
{
    const CsNode *node = call->at.node, *callee = node->callee;
    const Known known = known_member("Thrower", name_of(callee));
    const bool is_guard = known_says(known, "only");
    if (!known.means ||
        (is_guard && (callee->kind != CS_MEMBER || !known_says(known, name_of(callee->target)))))
        return;
    if (known_says(known, "saves") &&
        node_find(cs_body(call->at.frame->member), node_is_member, "OriginalValue OriginalValues"))
        add_library_throw(search, call, "DbUpdateConcurrencyException");
    if (callee->kind != CS_MEMBER || frame_as_declared(call->at))
        return;
    const CsNode *creator = is_guard && node->list.count ? vec_last(&node->list)->value : NULL;
    const Expressions own = creator && creator->kind == CS_LAMBDA && !creator->function->parameters.count
                                ? function_values(frame_inside(call->at.frame, creator->function))
                                : (Expressions){0};
    add_thrown(search, call, &own, call);
    const char *exception =
        pool_strndup(call->at.frame->reader->pool, known.detail, strcspn(known.detail, " "));
    Failure *failure = own.count ? NULL : add_library_throw(search, call, exception);
    if (failure) {
        failure->causes = known_says(known, "validates") ? CAUSE_VALIDATION : failure->causes;
        failure->unsure |= known_says(known, "saves");
    }
}

const CsAttribute *refit_attribute(const Frame *declared)
{
    if (declared && declared->scope.decl && declared->scope.decl->kind == CS_INTERFACE)
        VEC_EACH (attribute, declared->member->attributes)
            if (text_among(attribute->type->name, "Get Post Put Patch Delete Head"))
                return attribute;
    return NULL;
}

/* A Refit method throws for an error, unless it hands back the whole response. */
static void read_refit_call(const Search *search, const Place *call)
{
    const CsNode *callee = call->at.node->callee;
    const bool of_interface =
        callee->kind == CS_MEMBER &&
        typed_is_kind(typed_of((Expression){callee->target, call->at.frame}), CS_INTERFACE);
    const Frame *declared = of_interface ? frame_as_declared(call->at) : NULL;
    if (declared && refit_attribute(declared) &&
        !typed_is(typed_bind(declared, declared->member->type),
                  "ApiResponse IApiResponse HttpResponseMessage"))
        add_library_throw(search, call, "ApiException");
}

/* What the names of the factories around a `new` say of it. */
static Certainty fails_by_name(const Place *place, Certainty otherwise)
{
    const Place *origin = origin_of(place);
    for (const Place *at = place; at; at = at == origin && origin != place ? NULL : at->parent) {
        const char *name = name_of(at->at.node);
        if (text_among(name, "Success Ok Succeeded None Created NoContent"))
            return NEVER;
        if (text_among(name, "Fail Failure Failed"))
            return ALWAYS;
        if (origin == place && at->at.frame->depth + 2 < place->at.frame->depth)
            break;
    }
    return otherwise;
}

static bool is_returned(const Place *place)
{
    const CsNode *parent =
        place->parent && place->parent->at.frame == place->at.frame ? place->parent->at.node : NULL;
    return !parent || parent->kind == CS_RETURN ||
           ((parent->kind == CS_CONDITIONAL || parent->kind == CS_CASE) && parent->first != place->at.node);
}

/* Whether the method gives the value as it stands, and is declared to give one of several. */
static bool is_returned_case(const Place *place, const Typed *type)
{
    const Frame *frame = place->at.frame;
    if (!is_returned(place))
        return false;
    const Typed *declared = frame->member ? typed_bind(frame, frame->member->type) : NULL;
    if (typed_is_kind(type, CS_ENUM))
        return declared && declared->source == type->source;
    const Typed *root = typed_root(frame->reader, declared);
    return root && known_says(known_type(root->name), "union");
}

static void read_making(const Search *search, const Place *place)
{
    Reader *reader = place->at.frame->reader;
    const CsNode *node = place->at.node;
    const Typed *type = type_of_value(place->at);
    if (!type || (place->parent && place->parent->at.node->kind == CS_THROW))
        return;
    const bool is_enum = typed_is_kind(type, CS_ENUM), is_outcome = typed_is_outcome(reader, type);
    if (is_enum ? !is_outcome || !is_returned_case(place, type)
                : !is_outcome && !is_returned_case(place, type))
        return;
    const bool is_error = typed_is_error(reader, type);
    const Certainty fails =
        is_enum ? PERHAPS
                : fails_by_name(place, is_error || !is_outcome || node->kind == CS_CALL ? ALWAYS : PERHAPS);
    if (!is_error || fails != NEVER)
        add_failure(search, (Supposition){place->at, type, place, .fails = fails}, NULL);
}

static const CsAttribute *attribute_of_message(Reader *reader, const Typed *message, const char *name)
{
    for (; message && message->source; message = typed_base(reader, message))
        VEC_EACH (part, message->source->parts)
            VEC_EACH (attribute, (*part)->attributes)
                if (text_is(text_after(name, attribute->type->name), "Attribute"))
                    return attribute;
    return NULL;
}

static bool read_purpose(void *context, const CsNode *node)
{
    Behaviour *behaviour = context;
    Frame *frame = behaviour->frame;
    if (node->kind == CS_CALL && text_among(name_of(node), "GetCustomAttribute GetCustomAttributes") &&
        node->callee->type_arguments) {
        const CsAttribute *attribute = attribute_of_message(frame->reader, behaviour->message,
                                                            node->callee->type_arguments->items[0]->name);
        behaviour->applies &= attribute != NULL;
        behaviour->signs_in_only = attribute && !attribute->arguments.count;
    } else if (node->kind == CS_IS && node->subject->kind == CS_NAME &&
               text_is(node->subject->text, frame->member->parameters.items[0].name)) {
        const CsNode *pattern = node->pattern->kind == CS_UNARY ? node->pattern->operand : node->pattern;
        const char *wanted = pattern->kind == CS_PATTERN_TYPE ? (pattern->type ? pattern->type->name : NULL)
                                                              : name_of(pattern);
        behaviour->applies &= !wanted || typed_as(frame->reader, behaviour->message, wanted);
    }
    behaviour->validates |= node->kind == CS_CALL && text_among(name_of(node), VALIDATES " ValidateObject");
    return true;
}

static bool names_validator(const CsTypeRef *type)
{
    return type && (text_is(type->name, "IValidator") ||
                    (type->arguments.count && names_validator(type->arguments.items[0])));
}

static bool holds_validators(const CsDecl *decl)
{
    for (uint32_t i = 0; decl->primary && i < decl->primary->parameters.count; i++)
        if (names_validator(decl->primary->parameters.items[i].type))
            return true;
    VEC_EACH (member, decl->members)
        if (names_validator((*member)->type))
            return true;
    return false;
}

static bool has_validator(Reader *reader, const Typed *message)
{
    return validators_of(reader, message).count;
}

static bool read_place(void *context, const Place *place);

static void read_behaviour(const Search *search, const Place *call, const Typed *open, Expression message)
{
    static const CsNodes none;
    Reader *reader = message.frame->reader;
    const Typed *type = typed_of_object(message);
    Typed closed = {.name = open->name, .source = open->source};
    if (open->source->parts.items[0]->type_parameters.count)
        vec_push(reader->pool, &closed.arguments, type);
    Frame *frame = frame_of_method(reader, pool_copy(reader->pool, &closed, sizeof closed),
                                   "Handle HandleAsync Process");
    if (!frame || !frame->member->parameters.count ||
        !typed_derives(reader, type, typed_bind(frame, frame->member->parameters.items[0].type)))
        return;
    frame->caller = message.frame;
    frame->receiver = message.node;
    frame->arguments = &none;
    frame->depth = message.frame->depth + 1;
    Behaviour behaviour = {frame, type, .applies = true, .validates = holds_validators(frame->scope.decl)};
    walk_nodes(cs_body(frame->member), read_purpose, &behaviour);
    if (behaviour.applies && (!behaviour.validates || has_validator(reader, type)))
        walk_reached_from(call, frame, read_place, &(Search){search->failures, search->reach, &behaviour});
}

/* A mediator runs its behaviours before the handler; a decorator stands before what implements its interface.
 */
static void read_behaviours(const Search *search, const Place *call)
{
    Reader *reader = call->at.frame->reader;
    const Pipeline *pipeline = reader->settings->pipeline;
    const Expression sent = message_of_call(call->at);
    if (sent.node && reader->settings->validation.messages && has_validator(reader, typed_of_object(sent))) {
        Failure *failure = add_library_throw(search, call, "ValidationException");
        if (failure)
            failure->causes = CAUSE_VALIDATION;
    }
    const Frame *declared =
        !sent.node && call->at.node->list.count && text_among(name_of(call->at.node), "Handle HandleAsync")
            ? frame_as_declared(call->at)
            : NULL;
    for (uint32_t i = 0; pipeline && (sent.node || declared) && i < pipeline->behaviours.count; i++) {
        const Typed *behaviour = pipeline->behaviours.items[i];
        const Typed *decorated =
            declared && declared->self ? typed_as(reader, behaviour, declared->self->name) : NULL;
        if (sent.node ? !text_is(name_of(call->at.node), "Publish")
                      : decorated && decorated->source == declared->self->source)
            read_behaviour(search, call, behaviour,
                           sent.node ? sent
                                     : (Expression){call->at.node->list.items[0]->value, call->at.frame});
    }
}

/* A branch that a constant argument rules out, as in `Find(id, throwIfMissing: false)`. */
static bool is_ruled_out(const Place *place)
{
    const CsNode *parent = place->parent ? place->parent->at.node : NULL;
    if (!parent || (parent->kind != CS_IF && parent->kind != CS_CONDITIONAL) ||
        place->at.node == parent->condition)
        return false;
    return certainty_of((Expression){parent->condition, place->at.frame}) ==
           (place->at.node == parent->then ? NEVER : ALWAYS);
}

/* What fails further away is not about the request any more, unless it is handed back as an outcome. */
static bool leads_too_far(Expression use, Reach *reach)
{
    const CsKind kind = use.node->kind;
    if (use.frame->depth < reach->depth ||
        (kind != CS_CALL && kind != CS_NEW && kind != CS_MEMBER && kind != CS_NAME))
        return false;
    Reader *reader = use.frame->reader;
    const CsMember *member = use.frame->member;
    if (reach->last != use.frame)
        reach->hands_back =
            typed_is_outcome(reader, member->type ? typed_bind(use.frame, member->type) : use.frame->owner);
    reach->last = use.frame;
    return use.frame->depth > 2 * FARTHEST_THROW || !reach->hands_back ||
           !typed_is_outcome(reader, typed_of(use));
}

static bool read_place(void *context, const Place *place)
{
    const Search *search = context;
    const CsNode *node = place->at.node;
    if (search->failures->count >= MOST_FAILURES || is_ruled_out(place) ||
        (search->behaviour && node->kind == CS_CALL && text_among(name_of(node), "Handle HandleAsync")))
        return false;
    if (node->kind == CS_THROW) {
        const Expressions exceptions = expression_values((Expression){node->value, place->at.frame});
        add_thrown(search, place, &exceptions, NULL);
        return false;
    }
    if (node->kind == CS_CALL) {
        read_thrower(search, place);
        read_refit_call(search, place);
        if (!search->behaviour && place->at.frame->depth < search->reach->depth)
            read_behaviours(search, place);
    }
    search->reach->nodes++;
    if (leads_too_far(place->at, search->reach)) {
        search->reach->cut = true;
        return false;
    }
    if (node->kind == CS_NEW || node->kind == CS_CALL || (node->kind == CS_MEMBER && is_returned(place)))
        read_making(search, place);
    return true;
}

/* It goes one call further while that is little code. Where calls fan out into a whole program, what is
 * thrown far away would be found for every route, and says nothing of this one. */
Failures failures_reached(Frame *handler)
{
    for (int depth = NEAREST_THROW;; depth++) {
        Failures failures = {0};
        Reach reach = {.depth = depth};
        walk_reached(handler, read_place, &(Search){&failures, &reach, NULL});
        if (!reach.cut || reach.nodes > MUCH_CODE || depth == FARTHEST_THROW)
            return failures;
    }
}
