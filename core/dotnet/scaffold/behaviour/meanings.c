#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"

#include <stdlib.h>

/* These give what they are called on, or their first argument, in another form. */
#define CONVERSIONS                                                                                          \
    "Trim ToLower ToUpper ToLowerInvariant ToUpperInvariant ToString Normalize ConfigureAwait AsTask "       \
    "GetValueOrDefault ToUniversalTime ToLocalTime ToDateTime ToList ToArray Distinct AsEnumerable Select "  \
    "First FirstOrDefault Single SingleOrDefault Adapt Parse FromDateTime FromResult ToInt32 ToInt64 From "  \
    "Map"
#define SAME_VALUE "Value Result Content Date DateTime UtcDateTime LocalDateTime"

static Meaning of_term(Term term)
{
    return (Meaning){.term = term};
}

Meaning meaning_constant(Reading *reading, DocKind kind, const char *text)
{
    return of_term((Term){.kind = TERM_CONSTANT,
                          .value = doc_scalar(reading->pool, kind, pool_strdup(reading->pool, text))});
}

static bool is_unknown(Meaning meaning)
{
    return meaning.kind == MEANS_TERM && meaning.term.kind == TERM_UNKNOWN;
}

bool is_entity(const Reading *reading, const Typed *type)
{
    VEC_EACH (entity, reading->traits->entities)
        if (type && type->source && text_is(entity->name, type->name))
            return true;
    return false;
}

/* ---- Following names ---- */

/* The last value before the use, unless that is given in a branch which the use is not in. */
static Expression local_value(Variable variable, const CsNode *use)
{
    const Local *local = variable.local;
    const CsNode *chosen = NULL;
    VEC_EACH (value, local->values) {
        const CsNode *assignment = chosen ? parent_of((Expression){*value, variable.frame}) : NULL;
        const CsNode *block = assignment ? parent_of((Expression){assignment, variable.frame}) : NULL;
        if ((*value)->end <= use->start &&
            (!chosen || chosen->kind == CS_NULL || (block && block->end >= use->end)))
            chosen = *value;
    }
    const CsNode *origin = local->origin;
    if (!chosen && origin && origin->kind != CS_ASSIGN)
        chosen = origin->kind == CS_CALL ? origin : origin->a;
    return (Expression){chosen, variable.frame};
}

static Expression step_behind(Expression expression)
{
    const CsNode *node = expression.node;
    if (node->kind == CS_AWAIT || node->kind == CS_CAST)
        return (Expression){node->a, expression.frame};
    if (node->kind != CS_NAME && node->kind != CS_MEMBER)
        return (Expression){0};
    const Variable variable = node->kind == CS_NAME ? frame_variable(expression.frame, node) : (Variable){0};
    if (variable.frame)
        return variable.local ? local_value(variable, node)
                              : frame_argument(variable.frame, variable.parameter);
    const Datum datum = datum_of(expression);
    const CsNode *body = datum.frame && !datum.parameter ? cs_body(datum.frame->member) : NULL;
    if (body && body->kind == CS_BLOCK)
        body =
            body->list.count == 1 && body->list.items[0]->kind == CS_RETURN ? body->list.items[0]->a : NULL;
    return (Expression){body, datum.frame};
}

Expression value_behind(Expression expression)
{
    for (int steps = 0; expression.node && steps < DEEPEST_QUESTION && frame_step(expression.frame);
         steps++) {
        const Expression next = step_behind(expression);
        if (!next.node)
            break;
        expression = next;
    }
    return expression;
}

typedef struct {
    Pool *pool;
    const Frame *function;
    Places returns;
} ReturnSearch;

static bool note_return(void *context, const Place *place)
{
    ReturnSearch *search = context;
    const CsNode *node = place->at.node, *parent = place->parent ? place->parent->at.node : NULL;
    if (place->at.frame != search->function)
        return false;
    if (parent ? parent->kind == CS_RETURN : node->kind != CS_BLOCK)
        vec_push(search->pool, &search->returns, place);
    return node->kind >= CS_BLOCK || node->kind == CS_CASE;
}

Places returns_in(Reading *reading, Frame *function)
{
    ReturnSearch search = {.pool = function->reader->pool, .function = function};
    if (reading->steps && function->depth <= DEEPEST_CALL)
        walk_reached(function, note_return, &search);
    return search.returns;
}

/* ---- The request and its caller ---- */

static bool is_caller_type(const Typed *type)
{
    return type && (text_among(type->name, "ClaimsPrincipal IUser IIdentityService ICaller") ||
                    text_has(type->name, "CurrentUser") || text_ends(type->name, "UserContext") ||
                    text_ends(type->name, "UserAccessor"));
}

static Meaning parameter_called(const Reading *reading, const char *code_name)
{
    VEC_EACH (parameter, reading->route->parameters)
        if (text_is(parameter->code_name, code_name) || words_same(parameter->name, code_name))
            return (Meaning){.term = {.kind = TERM_INPUT, .input = {parameter->name, parameter->place}},
                             .schema = parameter->schema};
    return (Meaning){0};
}

static Meaning body_member(Reading *reading, const Schema *schema, const char *prefix, const char *name)
{
    const SchemaMember *member = schema_member(schema && schema->items ? schema->items : schema, name);
    if (!member)
        return (Meaning){0};
    const char *path = prefix ? text_concat(reading->pool, prefix, ".", member->name, NULL) : member->name;
    return (Meaning){.term = {.kind = TERM_INPUT, .input = {.name = path, .in_body = true}},
                     .schema = member->schema};
}

/* A parameter of the handler, or a member of one that gathers several. */
static Meaning request_part(Reading *reading, const Typed *type, const char *name, const Schema *body)
{
    const Schema *request = reading->route->request;
    if (is_caller_type(type))
        return of_term((Term){.kind = TERM_CALLER});
    if (request && type && type->source && text_is(request->type_name, type->name))
        return (Meaning){.kind = MEANS_REQUEST, .schema = request};
    Meaning part =
        type && type->source && !typed_is_kind(type, CS_ENUM) && !typed_is_kind(type, CS_STRUCT) && !body
            ? (Meaning){0}
            : parameter_called(reading, name);
    if (is_unknown(part))
        part = body_member(
            reading, body || !media_is_form(reading->route->request_media_type) ? body : request, NULL, name);
    if (is_unknown(part) && type && type->source && !typed_is_abstract(type) && !body)
        return (Meaning){.kind = MEANS_REQUEST, .schema = reading->source.request ? request : NULL};
    return part;
}

/* `Request.Headers["X-Tenant"]`, `Request.Query["q"]` and their like. */
static Meaning read_by_name(Reading *reading, const CsNode *collection, const char *name)
{
    static const char *const collections[] = {
        [IN_PATH] = "RouteValues", [IN_QUERY] = "Query", [IN_HEADER] = "Headers", [IN_COOKIE] = "Cookies"};
    for (size_t i = 0;
         name && !strstr(name, HOLE) && collection->kind == CS_MEMBER && i < COUNT_OF(collections); i++)
        if (text_is(collection->text, collections[i]) && text_is_nocase(name_of(collection->a), "Request"))
            return of_term(
                (Term){.kind = TERM_INPUT, .input = {pool_strdup(reading->pool, name), (ParameterPlace)i}});
    return (Meaning){0};
}

/* ---- Members ---- */

static Meaning enum_member(Reading *reading, const Typed *type, const char *name)
{
    Meaning meaning = {0};
    int ordinal = 0;
    VEC_EACH (member, type->source->parts.items[0]->members) {
        const CsNode *given = (*member)->initializer;
        ordinal = given && given->kind == CS_NUMBER ? (int)strtol(given->text, NULL, 0) : ordinal;
        if (name ? text_is((*member)->name, name) : !ordinal) {
            meaning = meaning_constant(reading, DOC_STRING, (*member)->name);
            meaning.term.ordinal = ordinal + 1;
        }
        ordinal++;
    }
    return meaning;
}

static const Typed *type_held(Datum datum)
{
    return datum.frame
               ? typed_bind(datum.frame, datum.parameter ? datum.parameter->type : datum.frame->member->type)
               : NULL;
}

static bool is_from_claim(Datum datum)
{
    if (datum.frame)
        VEC_EACH (attribute, datum.parameter ? datum.parameter->attributes : datum.frame->member->attributes)
            if (text_is(attribute->type->name, "FromClaim"))
                return true;
    return false;
}

static const Doc *initial_value(Reading *reading, Datum datum, const Typed *type)
{
    if (!datum.frame || !type)
        return NULL;
    const CsNode *given = datum.parameter ? NULL : datum.frame->member->initializer;
    if (given || datum.parameter) {
        const Meaning meaning = meaning_at(reading, (Expression){given, datum.frame});
        return meaning.term.kind == TERM_CONSTANT && given->kind != CS_NULL ? meaning.term.value : NULL;
    }
    if (type->nullable)
        return doc_scalar(reading->pool, DOC_NULL, "null");
    if (typed_is_kind(type, CS_ENUM))
        return enum_member(reading, type, NULL).term.value;
    return typed_is(type, "bool")                      ? doc_scalar(reading->pool, DOC_BOOL, "false")
           : typed_is(type, "int long decimal double") ? value_of_number(reading->pool, 0)
                                                       : NULL;
}

static Meaning field_of(Reading *reading, Meaning owner, const Typed *type, const char *name)
{
    Reader *reader = reading->source.frame->reader;
    const Datum datum = datum_in(reader, type, name);
    const Typed *held = type_held(datum);
    if (held && !typed_is(held, "string") && typed_is_collection(typed_root(reader, held)))
        return search_of_all(reading, typed_item(reader, held));
    const char *found = owner.kind == MEANS_FOUND ? owner.lookup->entity : NULL;
    const char *entity = type && type->source && (!found || is_entity(reading, type)) ? type->name : found;
    return (Meaning){.term = {.kind = TERM_FIELD,
                              .entity = entity,
                              .name = name,
                              .value = initial_value(reading, datum, held)},
                     .lookup = owner.kind == MEANS_FOUND ? owner.lookup : NULL};
}

/* What the initializer, or else the constructor, gives that member. */
static Meaning member_of_object(Reading *reading, Expression object, const char *name)
{
    const CsNode *node = object.node, *initializer = node->kind == CS_WITH ? node->b : node->a;
    if (node->kind == CS_ANONYMOUS)
        return meaning_at(reading, (Expression){argument_in(&node->list, -1, name), object.frame});
    for (uint32_t i = 0; initializer && i < initializer->list.count; i++) {
        const CsNode *item = initializer->list.items[i];
        if (item->kind == CS_ASSIGN && text_is(name_of(item->a), name))
            return meaning_at(reading, (Expression){item->b, object.frame});
    }
    if (node->kind == CS_WITH) {
        const Expression original = {node->a, object.frame};
        return meaning_of_member(reading, meaning_at(reading, original), typed_of(original), name);
    }
    Frame *constructor = frame_as_declared(object);
    if (constructor)
        VEC_EACH (parameter, constructor->member->parameters)
            if (words_same(parameter->name, name))
                return meaning_at(reading, frame_argument(constructor, parameter));
    if (constructor && cs_has_body(constructor->member))
        return (Meaning){0};
    const Datum datum = datum_in(object.frame->reader, typed_of(object), name);
    const Doc *initial = initial_value(reading, datum, type_held(datum));
    return initial ? of_term((Term){.kind = TERM_CONSTANT, .value = initial}) : (Meaning){0};
}

static Meaning member_of_term(Reading *reading, Meaning owner, const Typed *type, const char *name)
{
    Meaning member = owner;
    switch (owner.term.kind) {
    case TERM_INPUT:
        member = owner.term.input.in_body ? body_member(reading, owner.schema, owner.term.input.name, name)
                                          : (Meaning){0};
        owner.term.measured = text_among(name, "Length Count");
        return is_unknown(member) && (owner.term.measured || text_among(name, SAME_VALUE)) ? owner : member;
    case TERM_REPLY:
        if (text_is(name, "StatusCode"))
            return of_term((Term){.kind = TERM_REPLY_STATUS});
        member.term.name = text_among(name, "Content Result") || (text_is(name, "Value") && owner.term.name)
                               ? owner.term.name
                               : name;
        return member;
    case TERM_CALLER:
        member.term.name = name;
        return member;
    case TERM_NOW:
        return text_among(name, SAME_VALUE) ? owner : (Meaning){0};
    case TERM_FIELD:
        return text_among(name, SAME_VALUE) ? owner
               : type && type->source       ? field_of(reading, owner, type, name)
                                            : (Meaning){0};
    default:
        return is_entity(reading, type) ? field_of(reading, owner, type, name) : (Meaning){0};
    }
}

Meaning meaning_of_member(Reading *reading, Meaning owner, const Typed *type, const char *name)
{
    if (owner.kind == MEANS_OBJECT)
        return member_of_object(reading, owner.object, name);
    if (owner.kind == MEANS_VALIDATION)
        return owner;
    if (owner.kind == MEANS_FOUND)
        return text_among(name, "Count Length Value Result Succeeded") && !(type && type->source)
                   ? owner
                   : field_of(reading, owner, type, name);
    if (owner.kind == MEANS_TERM)
        return member_of_term(reading, owner, type, name);
    const Datum datum = datum_in(reading->source.frame->reader, type, name);
    if (is_from_claim(datum))
        return of_term((Term){.kind = TERM_CALLER, .name = name});
    return request_part(reading, type_held(datum), name, owner.schema);
}

/* ---- Expressions ---- */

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
    const char *owner = name_of(node->a);
    if (text_among(node->text, "UtcNow Now Today"))
        return of_term((Term){.kind = TERM_NOW});
    if (text_is(node->text, "Empty") && text_among(owner, "Guid string String"))
        return meaning_constant(reading, DOC_STRING,
                                text_is(owner, "Guid") ? "00000000-0000-0000-0000-000000000000" : "");
    if (text_is(node->text, "User") &&
        (!node->a || text_ends_nocase(owner, "context") || text_among(owner, "http ctx")))
        return of_term((Term){.kind = TERM_CALLER});
    if (text_is(node->text, "ModelState"))
        return (Meaning){.kind = MEANS_VALIDATION};
    if (text_among(owner, "HttpStatusCode StatusCodes"))
        return constant_of(reading, access);
    if (text_is(owner, "Headers") && text_among(node->text, "IfMatch IfNoneMatch"))
        return read_by_name(reading, node->a, text_is(node->text, "IfMatch") ? "If-Match" : "If-None-Match");
    const Typed *type = node->a ? typed_named_by((Expression){node->a, access.frame}) : NULL;
    return typed_is_kind(type, CS_ENUM) ? enum_member(reading, type, node->text) : (Meaning){0};
}

/* What the set holds, if the member is one; else NULL. */
static const Typed *type_stored(Expression access, const Typed *type)
{
    if (typed_is(type, "DbSet IMongoCollection"))
        return typed_argument(type, 0);
    const CsNode *node = access.node;
    const Typed *manager =
        text_is(node->text, "Users") && node->a ? typed_of((Expression){node->a, access.frame}) : NULL;
    return typed_is(manager, "UserManager") ? typed_argument(manager, 0) : NULL;
}

static Meaning meaning_of_access(Reading *reading, Expression access)
{
    const CsNode *node = access.node;
    const Variable variable = node->kind == CS_NAME ? frame_variable(access.frame, node) : (Variable){0};
    const Typed *type = typed_of(access);
    if (variable.parameter && variable.frame == reading->source.frame)
        return request_part(reading, type, node->text, NULL);
    if (variable.frame)
        return (Meaning){0};
    const Meaning known = known_member(reading, access);
    if (!is_unknown(known))
        return known;
    if (is_caller_type(type))
        return of_term((Term){.kind = TERM_CALLER});
    const Typed *stored = type_stored(access, type);
    if (stored)
        return search_of_all(reading, stored);
    const Datum datum = datum_of(access);
    const unsigned modifiers = datum.frame && !datum.parameter ? datum.frame->member->modifiers : 0;
    const bool fixed = modifiers & CS_CONST || (modifiers & CS_STATIC && modifiers & CS_READONLY);
    if (fixed && !is_unknown(constant_of(reading, access)))
        return constant_of(reading, access);
    if (modifiers & CS_STATIC && !typed_item(access.frame->reader, type))
        return (Meaning){0};
    const Expression receiver = {node->a && node->a->kind != CS_THIS ? node->a : NULL, access.frame};
    const Meaning member = meaning_of_member(
        reading, receiver.node ? meaning_at(reading, receiver) : self_of(reading, access.frame),
        receiver.node ? typed_of(receiver) : typed_of_self(access.frame), node->text);

    /* A list of the repository's own objects that a field holds is a store in memory. */
    const Typed *item = is_unknown(member) && datum.frame ? typed_item(access.frame->reader, type) : NULL;
    return item && item->source && !typed_is_kind(item, CS_ENUM) && !reading->traits->entities.count
               ? search_of_all(reading, item)
               : member;
}

static int worth(Meaning meaning)
{
    if (meaning.kind == MEANS_FOUND)
        return 3 + (meaning.lookup->keys.count > 0);
    return is_unknown(meaning) ? 0 : meaning.term.kind == TERM_CONSTANT ? 1 : 2;
}

static Meaning better_of(Meaning first, Meaning second)
{
    return worth(second) > worth(first) ? second : first;
}

static Meaning meaning_of_library_call(Reading *reading, Expression call)
{
    const CsNode *callee = call.node->a;
    const char *name = name_of(callee);
    const Expression first = {argument_in(&call.node->list, 0, NULL), call.frame};
    const Expression target = {callee->kind == CS_MEMBER ? callee->a : NULL, call.frame};
    if (text_among(name, "GetUtcNow GetLocalNow GetCurrentInstant"))
        return of_term((Term){.kind = TERM_NOW});
    if (text_among(name, "Validate ValidateAsync TryValidate TryValidateObject TryValidateModel"))
        return (Meaning){.kind = MEANS_VALIDATION};
    if (text_is(name, "Set") && callee->type_arguments)
        return search_of_all(reading, typed_bind(call.frame, callee->type_arguments->items[0]));
    if (text_among(name, "Route Query") && callee->kind == CS_NAME)
        return parameter_called(reading, text_of(first));
    if (text_is(name, "TryGetValue") && target.node &&
        !is_unknown(read_by_name(reading, target.node, text_of(first))))
        return read_by_name(reading, target.node, text_of(first));
    Meaning receiver = meaning_at(reading, target);
    if (receiver.kind == MEANS_FOUND)
        return search_narrowed(reading, receiver, call);
    if (receiver.term.kind == TERM_INPUT && text_among(name, "Count Any") && !first.node)
        receiver.term.measured = true;
    if (receiver.term.measured || receiver.term.kind == TERM_CALLER || receiver.term.kind == TERM_REPLY)
        return receiver;
    if (text_among(name, CONVERSIONS))
        return is_unknown(receiver) || text_is(name, "Map") ? meaning_at(reading, first) : receiver;
    if (text_is(name, "TryParse"))
        return meaning_at(reading, first);
    return is_reply_read(call) && reading->behaviour->downstreams.count ? of_term((Term){.kind = TERM_REPLY})
                                                                        : search_by_name(reading, call);
}

static Meaning meaning_of_call(Reading *reading, Expression call)
{
    if (is_call_out(call))
        return of_term((Term){.kind = TERM_REPLY});
    const Expression target = {call.node->a->kind == CS_MEMBER ? call.node->a->a : NULL, call.frame};
    if (target.node && is_caller_type(typed_of(target)))
        return of_term((Term){.kind = TERM_CALLER, .name = name_of(call.node)});
    Frame *callee = frame_of_call(call);
    if (!callee || !cs_has_body(callee->member))
        return meaning_of_library_call(reading, call);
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
    if (!node->a)
        return (Meaning){0};
    const Meaning named =
        read_by_name(reading, node->a, text_of((Expression){argument_in(&node->list, 0, NULL), index.frame}));
    if (text_is(name_of(node->a), "Items") && text_ends_nocase(name_of(node->a->a), "context"))
        return of_term((Term){.kind = TERM_CALLER});
    return is_unknown(named) ? meaning_at(reading, (Expression){node->a, index.frame}) : named;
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
        return better_of(meaning_at(reading, (Expression){node->b, at.frame}),
                         meaning_at(reading, (Expression){node->c, at.frame}));
    case CS_BINARY:
        return node->op == CS_OP_COALESCE ? meaning_at(reading, (Expression){node->a, at.frame})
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
    const Meaning meaning = meaning_of_node(reading, value_behind(expression));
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
    const CsNodes *const lists[] = {&node->list, node->kind == CS_NEW && node->a ? &node->a->list : NULL};
    reading->depth += DEEPEST_QUESTION / 4;
    for (size_t i = 0; i < COUNT_OF(lists) && lists[i]; i++)
        VEC_EACH (item, *lists[i]) {
            const Expression value = {(*item)->kind == CS_ASSIGN ? (*item)->b : (*item)->a,
                                      meaning.object.frame};
            const Inputs more = inputs_in(reading, meaning_at(reading, value));
            VEC_EACH (input, more)
                vec_push(reading->pool, &inputs, *input);
        }
    reading->depth -= DEEPEST_QUESTION / 4;
    return inputs;
}
