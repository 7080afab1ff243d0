/* The rules of a request that are code of the service's own, as conditions on its inputs. */
#include "core/dotnet/routes/handler.h"
#include "core/dotnet/routes/rules.h"
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/words.h"

enum { DEEPEST_MEMBER = 3, STEPS_OF_A_CHECK = 500 };

/* ---- What the names in a check stand for ---- */

/* An attribute keeps what it is written with in members of the same names. */
static Meaning meaning_of_option(Reading *reading, const Attribute *attribute, const char *name)
{
    Frame *frame = attribute->frame->caller ? attribute->frame->caller : attribute->frame;
    VEC_EACH (argument, *attribute->written)
        if (words_same((*argument)->text, name))
            return meaning_at(reading, (Expression){(*argument)->value, frame});
    Frame *constructor = frame_of_constructor(frame, typed_of_source(frame->reader->pool, attribute->source),
                                              attribute->written);
    if (constructor)
        VEC_EACH (parameter, constructor->member->parameters)
            if (words_overlap(parameter->name, name))
                return meaning_at(reading, frame_argument(constructor, parameter));
    return (Meaning){0};
}

static Meaning meaning_of_given(const Checking *checking, Variable variable)
{
    if (!variable.parameter || variable.frame->member != checking->function)
        return (Meaning){0};
    const long position = variable.parameter - checking->function->parameters.items;
    return position == checking->value_position  ? checking->value
           : position < checking->value_position ? checking->owner
                                                 : (Meaning){0};
}

Meaning meaning_in_check(Reading *reading, Expression at)
{
    const Checking *checking = reading->checking;
    const CsNode *node = at.node;
    if (node->kind == CS_MEMBER && text_among(node->text, "ObjectInstance InstanceToValidate"))
        return checking->owner;
    /* By reflection, a property and its value are both the member of that name. */
    if (node->kind == CS_CALL && text_is(name_of(node), "GetValue"))
        return meaning_at(reading, (Expression){node->callee->target, at.frame});
    if (node->kind == CS_CALL && text_is(name_of(node), "GetProperty")) {
        const Term name = meaning_at(reading, (Expression){argument_in(&node->list, 0, NULL), at.frame}).term;
        return name.kind == TERM_CONSTANT
                   ? meaning_of_member(reading, checking->owner, NULL, name.value->text)
                   : (Meaning){0};
    }
    if (node->kind == CS_THIS)
        return checking->check->type ? checking->value : (Meaning){0};
    if (node->kind != CS_NAME)
        return (Meaning){0};
    const Variable variable = frame_variable(at.frame, node);
    if (variable.frame)
        return meaning_of_given(checking, variable);
    if (checking->check->attribute.source)
        return meaning_of_option(reading, &checking->check->attribute, node->text);
    return checking->check->type && typed_agree(checking->check->type, typed_of_self(at.frame))
               ? meaning_of_member(reading, checking->value, checking->check->type, node->text)
               : (Meaning){0};
}

/* ---- When a check passes ---- */

static const Condition *predicate_holds(Reading *reading, Frame *function)
{
    const Places returns = returns_in(reading, function);
    const Condition *fails = condition_constant(false);
    VEC_EACH (place, returns) {
        const Condition *refuses = condition_as(reading, condition_of(reading, (*place)->at), false);
        fails = condition_join(
            reading->pool, WHEN_ANY, fails,
            condition_join(reading->pool, WHEN_ALL, condition_guarding(reading, *place), refuses));
    }
    return returns.count ? condition_as(reading, fails, false) : condition_unknown();
}

typedef struct {
    Reading *reading;
    const Condition *fails;
} Reports;

static bool is_report(const Place *place)
{
    const CsNode *node = place->at.node;
    if (node->kind != CS_NEW)
        return node->kind == CS_CALL && text_is(name_of(node), "AddFailure");
    const CsTypeRef *type = node->type ? node->type : place->at.frame->member->type;
    type = type && type->arguments.count ? type->arguments.items[0] : type;
    return type && text_is(type->name, "ValidationResult") && node->list.count;
}

static bool note_report(void *context, const Place *place)
{
    Reports *reports = context;
    if (!is_report(place))
        return true;
    reports->fails = condition_join(reports->reading->pool, WHEN_ANY, reports->fails,
                                    condition_guarding(reports->reading, place));
    return false;
}

static const Condition *reports_nothing(Reading *reading, Frame *function)
{
    Reports reports = {reading, condition_constant(false)};
    walk_reached_within(DEEPEST_SEARCH, function, note_report, &reports);
    return condition_as(reading, reports.fails, false);
}

static const Condition *function_passes(Reading *reading, Frame *function, long value_position, bool reports)
{
    if (!function || !cs_has_body(function->member))
        return condition_unknown();
    reading->checking->function = function->member;
    reading->checking->value_position = value_position;
    return reports ? reports_nothing(reading, function) : predicate_holds(reading, function);
}

/* The limit may be a function of the whole object. */
static const Condition *keeps_limit(Reading *reading, Relation relation, Expression limit)
{
    if (limit.node && limit.node->kind == CS_LAMBDA) {
        reading->checking->function = limit.node->function;
        reading->checking->value_position = 1;
        limit = (Expression){cs_body(limit.node->function), frame_inside(limit.frame, limit.node->function)};
    }
    return condition_compare(reading->pool, reading->checking->value.term, relation,
                             meaning_at(reading, limit).term);
}

static const Condition *lies_between(Reading *reading, Expression least, Expression most, bool inclusive)
{
    return condition_join(reading->pool, WHEN_ALL,
                          keeps_limit(reading, inclusive ? IS_AT_LEAST : IS_GREATER, least),
                          keeps_limit(reading, inclusive ? IS_AT_MOST : IS_LESS, most));
}

static const Condition *call_passes(Reading *reading, Expression call)
{
    const char *name = name_of(call.node);
    const Expression first = {argument_in(&call.node->list, 0, NULL), call.frame};
    const bool or_equal = text_ends(name, "EqualTo");
    if (text_starts(name, "GreaterThan"))
        return keeps_limit(reading, or_equal ? IS_AT_LEAST : IS_GREATER, first);
    if (text_starts(name, "LessThan"))
        return keeps_limit(reading, or_equal ? IS_AT_MOST : IS_LESS, first);
    if (text_among(name, "InclusiveBetween ExclusiveBetween"))
        return lies_between(reading, first, (Expression){argument_in(&call.node->list, 1, NULL), call.frame},
                            *name == 'I');
    if (text_is(name, "SetValidator"))
        return function_passes(reading, frame_of_method(call.frame->reader, typed_of(first), "IsValid"), 1,
                               false);
    Frame *function =
        first.node && text_among(name, "Must MustAsync Custom CustomAsync") ? frame_behind(first) : NULL;
    const bool takes_owner =
        function && *name == 'M' && function->member->parameters.count > 1U + text_ends(name, "Async");
    return function_passes(reading, function, takes_owner, *name == 'C');
}

static const Condition *attribute_passes(Reading *reading, const Attribute *attribute)
{
    Reader *reader = attribute->frame->reader;
    const Expression first = attribute_argument(attribute, 0, NULL),
                     second = attribute_argument(attribute, 1, NULL);
    if (text_is(attribute->name, "Range"))
        return lies_between(reading, second, attribute_argument(attribute, 2, NULL), true);
    Frame *function = NULL;
    if (text_is(attribute->name, "CustomValidation") && text_of(second) && first.node->kind == CS_TYPEOF)
        function = frame_of_method(reader, typed_bind(first.frame, first.node->type), text_of(second));
    else if (attribute->source)
        function = frame_of_method(reader, typed_of_source(reader->pool, attribute->source), "IsValid");
    return function_passes(reading, function, 0,
                           function && function->member->type &&
                               !text_is(function->member->type->name, "bool"));
}

static const Condition *check_passes(Reading *reading, const OwnCheck *check)
{
    Reader *reader = reading->source.frame->reader;
    reader->steps = HANDLER_STEPS;
    reading->steps = STEPS_OF_A_CHECK;
    const Condition *passes =
        check->call.node ? call_passes(reading, check->call)
        : check->type ? function_passes(reading, frame_of_method(reader, check->type, "Validate"), -1, true)
                      : attribute_passes(reading, &check->attribute);
    /* No check refuses every request: what lets one through was not seen. */
    return condition_is_never(passes) ? condition_unknown() : condition_as_read(reading, passes);
}

/* ---- The checks of a route ---- */

static void read_checks(Reading *reading, const Schema *schema, Meaning value, Meaning owner, int depth)
{
    if (!schema || depth > DEEPEST_MEMBER)
        return;
    VEC_EACH (check, schema->checks) {
        Checking checking = {*check, .value = (*check)->of_whole ? owner : value, .owner = owner};
        reading->checking = &checking;
        const OwnRule rule = {.input = checking.value.term.input,
                              .holds = check_passes(reading, *check),
                              .proviso = depth <= 1 ? (*check)->proviso : NULL,
                              .asks_store = text_ends(name_of((*check)->call.node), "Async"),
                              .checker = (*check)->checker,
                              .at = (*check)->at};
        reading->checking = NULL;
        vec_push(reading->pool, &reading->behaviour->rules, rule);
    }
    read_checks(reading, schema->items, value, owner, depth + 1);
    VEC_EACH (member, schema->members) {
        Meaning part = meaning_of_member(reading, value, NULL, member->name);
        if (part.term.kind == TERM_INPUT)
            read_checks(reading, member->schema, part, value, depth + 1);
    }
}

static bool has_checks(const Schema *schema, int depth)
{
    if (!schema || depth > DEEPEST_MEMBER)
        return false;
    VEC_EACH (member, schema->members)
        if (has_checks(member->schema, depth + 1))
            return true;
    return schema->checks.count || has_checks(schema->items, depth + 1);
}

/* A route may be kept from an earlier scan, so only the checks that are read anew can be followed. */
static Route with_inputs_anew(const RouteSource *source, const Route *route)
{
    const Handler handler = {source->style,
                             source->frame,
                             .attributes = source->attributes,
                             .request = source->request,
                             .response = source->response,
                             .api_controller = source->api_controller};
    Route inputs = {.method = route->method, .path = route->path, .pattern = route->pattern, .at = route->at};
    parameters_read(&inputs, source->frame->reader, &handler);
    return inputs;
}

void checks_read(Pool *pool, const Traits *traits, const Route *route, Behaviour *behaviour)
{
    bool checked = has_checks(route->request, 0);
    VEC_EACH (parameter, route->parameters)
        checked = checked || has_checks(parameter->schema, 1);
    if (!checked || !route->detail)
        return;
    const RouteSource source = route_source(pool, route);
    const Route inputs = with_inputs_anew(&source, route);
    Reading reading = {pool, traits, &inputs, source, .behaviour = behaviour};
    const Meaning request = {.kind = MEANS_REQUEST, .schema = inputs.request};
    read_checks(&reading, inputs.request, request, request, 0);
    VEC_EACH (parameter, inputs.parameters)
        read_checks(&reading, parameter->schema, meaning_of_parameter(&reading, parameter->name), request, 1);
}
