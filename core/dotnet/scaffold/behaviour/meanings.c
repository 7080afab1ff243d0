#include "core/dotnet/scaffold/behaviour/meaning.h"

#include <stdlib.h>

/* These give what they are called on, or their first argument, in another form. */
#define CONVERSIONS                                                                                          \
    "Trim ToLower ToUpper ToLowerInvariant ToUpperInvariant ToString Normalize ConfigureAwait AsTask "       \
    "GetValueOrDefault ToUniversalTime ToLocalTime ToDateTime ToList ToArray Distinct AsEnumerable Select "  \
    "First FirstOrDefault Single SingleOrDefault Adapt Value ToObject GetString GetInt32 GetGuid GetDecimal"
#define FACTORIES                                                                                            \
    "Parse FromBase64String FromDateTime FromResult ToInt32 ToInt64 From Map Base64UrlDecode UrlDecode "     \
    "UnescapeDataString"

Meaning meaning_of_term(Term term)
{
    return (Meaning){.term = term};
}

Meaning meaning_constant(Reading *reading, DocKind kind, const char *text)
{
    return meaning_of_term((Term){
        .kind = TERM_CONSTANT, .value = doc_scalar(reading->pool, kind, pool_strdup(reading->pool, text))});
}

bool meaning_is_unknown(Meaning meaning)
{
    return meaning.kind == MEANS_TERM && meaning.term.kind == TERM_UNKNOWN;
}

bool is_entity(const Reading *reading, const Typed *type)
{
    return type && type->source && traits_entity(reading->traits, type->name);
}

bool is_envelope(const Reading *reading, const Typed *type)
{
    return type && type->source && text_ends(type->name, "Result") && !is_entity(reading, type);
}

/* The object that the frame's code runs on. */
static Meaning self_of(Reading *reading, const Frame *frame)
{
    while (frame && (!frame->object || frame->object->kind == CS_THIS))
        frame = frame->outer                                                     ? frame->outer
                : frame->caller && typed_agree(frame->caller->self, frame->self) ? frame->caller
                                                                                 : NULL;
    return frame ? meaning_at(reading, (Expression){frame->object, frame->caller}) : (Meaning){0};
}

static Meaning constant_of(Reading *reading, Expression expression)
{
    const char *text = text_of(expression);
    if (!text || strstr(text, HOLE))
        return (Meaning){0};
    const bool number =
        *text && !text[strspn(text, "-.0123456789")] && !typed_is(typed_of(expression), "string");
    return meaning_constant(reading, number ? DOC_NUMBER : DOC_STRING, text);
}

static Meaning known_member(Reading *reading, Expression access)
{
    const CsNode *node = access.node;
    const char *owner = name_of(node->target);
    if (text_among(node->text, "UtcNow Now Today"))
        return meaning_of_term((Term){.kind = TERM_NOW});
    if (text_is(node->text, "Empty") && text_among(owner, "Guid string String"))
        return meaning_constant(reading, DOC_STRING,
                                text_is(owner, "Guid") ? "00000000-0000-0000-0000-000000000000" : "");
    if (text_is(node->text, "User") &&
        (!node->target || text_ends_nocase(owner, "context") || text_among(owner, "http ctx")))
        return meaning_of_term((Term){.kind = TERM_CALLER});
    if (text_is(owner, "IdentityResult"))
        return meaning_constant(reading, DOC_BOOL, text_is(node->text, "Success") ? "true" : "false");
    if (text_is(node->text, "Request") &&
        typed_is(typed_of((Expression){node->target, access.frame}), "IPreProcessorContext"))
        return (Meaning){.kind = MEANS_REQUEST, .schema = reading->route->request};
    if (text_is(node->text, "ModelState"))
        return (Meaning){.kind = MEANS_VALIDATION};
    if (text_among(owner, "HttpStatusCode StatusCodes"))
        return constant_of(reading, access);
    if (text_is(owner, "Headers") && text_among(node->text, "IfMatch IfNoneMatch"))
        return meaning_read_by_name(reading, (Expression){node->target, access.frame},
                                    text_is(node->text, "IfMatch") ? "If-Match" : "If-None-Match");
    if (text_among(node->text, "MinValue MaxValue") ||
        typed_is(typed_of(access), "DateTime DateTimeOffset DateOnly"))
        return meaning_of_date(reading, access);
    const Typed *type = node->target ? typed_named_by((Expression){node->target, access.frame}) : NULL;
    return typed_is_kind(type, CS_ENUM) ? meaning_of_enum(reading, type, node->text) : (Meaning){0};
}

static Meaning search_in_memory(Reading *reading, const Typed *item, Expression access, Datum list)
{
    const CsNode *given = list.parameter ? NULL : list.frame->member->initializer;
    const CsNode *items = given && given->kind == CS_NEW ? given->initializer : given;
    const bool unfilled = !items || (items->kind == CS_LIST && !items->list.count);
    const Lookup lookup = {.entity = item->name,
                           .unfilled = unfilled,
                           .container = unfilled ? container_of(reading, access) : (Container){0}};
    return (Meaning){.kind = MEANS_FOUND, .lookup = pool_copy(reading->pool, &lookup, sizeof lookup)};
}

/* What the set holds, if the member is one; else NULL. */
static const Typed *type_stored(Expression access, const Typed *type)
{
    if (typed_is(type, "DbSet IMongoCollection"))
        return typed_argument(type, 0);
    const CsNode *node = access.node;
    const Typed *manager = text_is(node->text, "Users") && node->target
                               ? typed_of((Expression){node->target, access.frame})
                               : NULL;
    if (!manager && text_is(node->text, "Users") && node->target && node->target->kind == CS_MEMBER)
        manager = typed_of((Expression){node->target->target, access.frame});
    return typed_is(manager, "UserManager SignInManager") ? typed_argument(manager, 0) : NULL;
}

/* A constant, or a number or flag of the settings. */
static Meaning fixed_value(Reading *reading, Expression access, const Typed *type, unsigned modifiers)
{
    const bool is_constant = modifiers & CS_CONST || (modifiers & CS_STATIC && modifiers & CS_READONLY);
    const Meaning value = is_constant ? constant_of(reading, access) : (Meaning){0};
    return meaning_is_unknown(value) && typed_is(type, "int long decimal double bool")
               ? meaning_of_setting(reading, access)
               : value;
}

/* An interface's property that, under whatever name, gives the caller or the time. */
static Meaning meaning_as_implemented(Reading *reading, Datum datum)
{
    const FrameList all = datum.frame && !datum.parameter ? frames_implementing(datum.frame) : (FrameList){0};
    if (!all.count)
        return (Meaning){0};
    Frame *property = all.items[0];
    const char *name = property->member->name;
    Term term = meaning_at(reading, (Expression){property->member->initializer, property}).term;
    const Places returns = returns_in(reading, property);
    VEC_EACH (place, returns)
        term = term.kind ? term : meaning_at(reading, (*place)->at).term;
    if (term.kind == TERM_CALLER || (!term.kind && text_is(name, "UserId")))
        return meaning_of_term((Term){.kind = TERM_CALLER, .name = name});
    return term.kind == TERM_NOW ? meaning_of_term(term) : (Meaning){0};
}

static Meaning meaning_of_access(Reading *reading, Expression access)
{
    const CsNode *node = access.node;
    const Variable variable = node->kind == CS_NAME ? frame_variable(access.frame, node) : (Variable){0};
    const Typed *type = typed_of(access);
    if (variable.parameter && variable.frame == reading->source.frame)
        return meaning_of_bound(reading, type, node->text, NULL);
    if (variable.frame)
        return (Meaning){0};
    const Meaning known = known_member(reading, access);
    if (!meaning_is_unknown(known))
        return known;
    if (typed_is_caller(type))
        return meaning_of_term((Term){.kind = TERM_CALLER});
    const Typed *stored = type_stored(access, type);
    if (stored)
        return search_of_all(reading, stored);
    const Datum datum = datum_of(access);
    const unsigned modifiers = datum.frame && !datum.parameter ? datum.frame->member->modifiers : 0;
    const Meaning fixed = fixed_value(reading, access, type, modifiers);
    if (!meaning_is_unknown(fixed))
        return fixed;
    if (modifiers & CS_STATIC && !typed_item(access.frame->reader, type))
        return (Meaning){0};
    const Expression receiver = {node->target && node->target->kind != CS_THIS ? node->target : NULL,
                                 access.frame};
    Meaning member = meaning_of_member(
        reading, receiver.node ? meaning_at(reading, receiver) : self_of(reading, access.frame),
        receiver.node ? typed_of(receiver) : typed_of_self(access.frame), node->text);

    member = meaning_is_unknown(member) ? meaning_as_implemented(reading, datum) : member;

    /* A list of the repository's own objects that a field holds is a store in memory. */
    const Typed *item =
        meaning_is_unknown(member) && datum.frame ? typed_item(access.frame->reader, type) : NULL;
    return item && item->source && !typed_is_kind(item, CS_ENUM) && !reading->traits->entities.count
               ? search_in_memory(reading, item, access, datum)
               : member;
}

static int worth(Meaning meaning)
{
    if (meaning.kind == MEANS_FOUND)
        return 3 + (meaning.lookup->keys.count > 0);
    return meaning_is_unknown(meaning) ? 0 : meaning.term.kind == TERM_CONSTANT ? 1 : 2;
}

static Meaning better_of(Meaning first, Meaning second)
{
    return worth(second) > worth(first) ? second : first;
}

/* An amount that is no constant is taken to be a usual one of its unit. */
static Meaning date_moved(Reading *reading, Meaning date, Expression call)
{
    const Expression amount = {argument_in(&call.node->list, 0, NULL), call.frame};
    double number = amount.node && amount.node->kind == CS_UNARY ? -7 : 7;
    if (!number_at(reading, amount, &number) && date.term.kind == TERM_INPUT)
        return (Meaning){0};
    date.term.seconds += number * seconds_in(name_of(call.node));
    return date;
}

/* An endpoint filter reads them by position. */
static Meaning handler_argument(Reading *reading, Expression position)
{
    const CsParameters *parameters = &reading->source.frame->member->parameters;
    double index = -1;
    number_at(reading, position, &index);
    return index >= 0 && index < parameters->count
               ? meaning_of_parameter(reading, parameters->items[(size_t)index].name)
               : (Meaning){0};
}

/* One whose meaning does not depend on what it is called on. */
static Meaning known_call(Reading *reading, Expression call)
{
    const CsNode *callee = call.node->callee;
    const char *name = name_of(callee);
    const Expression first = {argument_in(&call.node->list, 0, NULL), call.frame};
    const Expression target = {callee->kind == CS_MEMBER ? callee->target : NULL, call.frame};
    if (text_among(name, "GetUtcNow GetLocalNow GetCurrentInstant"))
        return meaning_of_term((Term){.kind = TERM_NOW});
    if (text_among(name, "Validate ValidateAsync TryValidate TryValidateObject TryValidateModel"))
        return (Meaning){.kind = MEANS_VALIDATION};
    if (text_is(name_of(target.node), "IdentityResult"))
        return known_member(reading, (Expression){callee, call.frame});
    if (text_among(name, "SaveChanges SaveChangesAsync"))
        return meaning_constant(reading, DOC_NUMBER, "1");
    if (text_is(name, "Set") && callee->type_arguments)
        return search_of_all(reading, typed_bind(call.frame, callee->type_arguments->items[0]));
    if (text_is(name, "GetRouteValue"))
        return meaning_of_parameter(reading, text_of(first));
    if (text_is(name, "GetArgument"))
        return handler_argument(reading, first);
    if (text_among(name, "Route Query") && callee->kind == CS_NAME)
        return meaning_of_parameter(reading, text_of(first));
    if (!target.node ||
        !text_among(name, "Value GetValue GetProperty TryGetProperty TryGetValue SelectToken ContainsKey"))
        return (Meaning){0};
    const Meaning named =
        better_of(meaning_in_json(reading, target, text_of(first)), meaning_of_setting(reading, call));
    return text_is(name, "TryGetValue")
               ? better_of(meaning_read_by_name(reading, target, text_of(first)), named)
               : named;
}

static Meaning meaning_of_library_call(Reading *reading, Expression call)
{
    const CsNode *callee = call.node->callee;
    const char *name = name_of(callee);
    const Expression first = {argument_in(&call.node->list, 0, NULL), call.frame};
    const Expression target = {callee->kind == CS_MEMBER ? callee->target : NULL, call.frame};
    const Meaning known = known_call(reading, call);
    if (!meaning_is_unknown(known))
        return known;
    Meaning receiver = meaning_at(reading, target);
    if (receiver.kind == MEANS_FOUND)
        return search_narrowed(reading, receiver, call);
    if (receiver.term.kind == TERM_INPUT && text_among(name, "Count Any") && !first.node)
        receiver.term.measured = true;
    if (receiver.term.kind == TERM_REPLY && receiver.term.name &&
        text_among(name, "Count Any FirstOrDefault MinBy MaxBy"))
        receiver.term.measured = true;
    if (text_starts(name, "Add") &&
        (receiver.term.kind == TERM_NOW || (receiver.term.kind && seconds_in(name))))
        return date_moved(reading, receiver, call);
    if (receiver.term.measured || receiver.term.kind == TERM_CALLER || receiver.term.kind == TERM_REPLY)
        return receiver;
    if (text_is(name, "Replace") &&
        text_is(text_of((Expression){argument_in(&call.node->list, 1, NULL), call.frame}), ""))
        return receiver; /* a made-up value has no separators to lose */
    if (text_among(name, CONVERSIONS))
        return text_among(name_of(target.node), "Convert UTF8") ? meaning_at(reading, first) : receiver;
    if (text_among(name, FACTORIES " TryParse"))
        return meaning_at(reading, first);
    if (text_is(name, "GetExtension") && meaning_at(reading, first).term.kind == TERM_FILE)
        return meaning_of_term((Term){.kind = TERM_FILE, .name = FILE_EXTENSION});
    return is_reply_read(call) && reading->behaviour->downstreams.count
               ? meaning_of_term((Term){.kind = TERM_REPLY})
               : search_by_name(reading, call);
}

static Meaning meaning_of_call(Reading *reading, Expression call)
{
    if (is_call_out(call))
        return meaning_of_term((Term){.kind = TERM_REPLY, .call = reading->behaviour->downstreams.count});
    const Expression target = {call.node->callee->kind == CS_MEMBER ? call.node->callee->target : NULL,
                               call.frame};
    if (target.node && typed_is_caller(typed_of(target)))
        return meaning_of_term((Term){.kind = TERM_CALLER, .name = name_of(call.node)});
    Frame *callee = frame_of_call(call);
    if (!callee || !cs_has_body(callee->member))
        return meaning_of_library_call(reading, call);
    const Meaning specified = takes_specification(call) ? search_by_name(reading, call) : (Meaning){0};
    if (specified.kind == MEANS_FOUND)
        return specified;
    Meaning best = {0};
    const Places returns = returns_in(reading, callee);
    VEC_EACH (place, returns)
        best = better_of(best, meaning_at(reading, (*place)->at));
    /* An entity that is mapped to another class is still what was found. */
    const Expression mapped = {target.node ? target.node : argument_in(&call.node->list, 0, NULL),
                               call.frame};
    if (best.kind == MEANS_OBJECT && call.node->list.count + (target.node != NULL) == 1 &&
        meaning_at(reading, mapped).kind == MEANS_FOUND)
        return meaning_at(reading, mapped);
    if (best.kind == MEANS_FOUND && !best.lookup->entity) {
        const Typed *type = typed_of(call);
        Lookup *lookup = pool_copy(reading->pool, best.lookup, sizeof *lookup);
        lookup->entity = type && type->source ? type->name : NULL;
        best.lookup = lookup;
    }
    return best.term.kind == TERM_REPLY || best.term.kind == TERM_CALLER || worth(best) > 3
               ? best
               : better_of(returns.count > 1 && best.term.kind == TERM_CONSTANT ? (Meaning){0} : best,
                           search_by_name(reading, call));
}

static Meaning meaning_of_index(Reading *reading, Expression index)
{
    const CsNode *node = index.node;
    if (!node->target)
        return (Meaning){0};
    const Expression whole = {node->target, index.frame},
                     key = {argument_in(&node->list, 0, NULL), index.frame};
    if (key.node && key.node->kind == CS_OTHER) /* a range gives only a part */
        return (Meaning){0};
    const Meaning named = better_of(better_of(meaning_read_by_name(reading, whole, text_of(key)),
                                              meaning_in_json(reading, whole, text_of(key))),
                                    meaning_of_setting(reading, index));
    if (text_is(name_of(node->target), "Items") && text_ends_nocase(name_of(node->target->target), "context"))
        return meaning_of_term((Term){.kind = TERM_CALLER});
    Meaning item = meaning_is_unknown(named) ? meaning_at(reading, whole) : named;
    item.is_list = false;
    return item;
}

static Meaning meaning_of_node(Reading *reading, Expression at)
{
    const CsNode *node = at.node;
    switch (node->kind) {
    case CS_STRING:
        return meaning_constant(reading, DOC_STRING, node->text);
    case CS_NUMBER:
        return meaning_constant(reading, DOC_NUMBER,
                                pool_format(reading->pool, "%.15g",
                                            strtod(text_replace(reading->pool, node->text, "_", ""), NULL)));
    case CS_TRUE:
    case CS_FALSE:
        return meaning_constant(reading, DOC_BOOL, node->kind == CS_TRUE ? "true" : "false");
    case CS_NULL:
        return meaning_constant(reading, DOC_NULL, "null");
    case CS_NEW:
        return meaning_is_unknown(meaning_of_date(reading, at))
                   ? (Meaning){.kind = MEANS_OBJECT, .object = at}
                   : meaning_of_date(reading, at);
    case CS_WITH:
    case CS_ANONYMOUS:
        return (Meaning){.kind = MEANS_OBJECT, .object = at};
    case CS_NAME:
    case CS_MEMBER:
        return meaning_of_access(reading, at);
    case CS_THIS:
        return self_of(reading, at.frame);
    case CS_CALL:
        return meaning_of_call(reading, at);
    case CS_INDEX:
        return meaning_of_index(reading, at);
    case CS_CONDITIONAL:
        return better_of(meaning_at(reading, (Expression){node->then, at.frame}),
                         meaning_at(reading, (Expression){node->otherwise, at.frame}));
    case CS_BINARY:
        return node->op == CS_OP_COALESCE ? meaning_at(reading, (Expression){node->left, at.frame})
                                          : (Meaning){0};
    default:
        return (Meaning){0};
    }
}

bool reading_step(Reading *reading, Expression expression)
{
    if (!expression.node || reading->depth > DEEPEST_QUESTION || !reading->steps)
        return false;
    reading->steps--;
    return frame_step(expression.frame);
}

Meaning meaning_at(Reading *reading, Expression expression)
{
    if (!reading_step(reading, expression))
        return (Meaning){0};
    reading->depth++;
    const Expression at = value_behind(expression);
    Meaning meaning = reading->checking ? meaning_in_check(reading, at) : (Meaning){0};
    meaning = meaning_is_unknown(meaning) ? meaning_of_node(reading, at) : meaning;
    reading->depth--;
    return meaning;
}

Inputs inputs_in(Reading *reading, Meaning meaning)
{
    Inputs inputs = {0};
    if (meaning.kind == MEANS_TERM && meaning.term.kind == TERM_INPUT)
        vec_push(reading->pool, &inputs, meaning.term.input);
    if (meaning.kind != MEANS_OBJECT || reading->depth > DEEPEST_QUESTION)
        return inputs;
    const CsNode *node = meaning.object.node;
    const CsNodes *const lists[] = {
        &node->list, node->kind == CS_NEW && node->initializer ? &node->initializer->list : NULL};
    reading->depth += DEEPEST_QUESTION / 4;
    for (size_t i = 0; i < COUNT_OF(lists) && lists[i]; i++)
        VEC_EACH (item, *lists[i]) {
            const Expression value = {(*item)->kind == CS_ASSIGN ? (*item)->right : (*item)->value,
                                      meaning.object.frame};
            const Inputs more = inputs_in(reading, meaning_at(reading, value));
            VEC_EACH (input, more)
                vec_push(reading->pool, &inputs, *input);
        }
    reading->depth -= DEEPEST_QUESTION / 4;
    return inputs;
}
