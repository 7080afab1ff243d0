#include "core/dotnet/routes/answers.h"

#include "core/dotnet/routes/access/security.h"
#include "core/dotnet/routes/pipeline.h"
#include "core/dotnet/routes/rules.h"
#include "core/dotnet/routes/serialized.h"
#include "core/dotnet/routes/wire.h"

enum { NO = -1, LAST = -2 };

/* A result factory: its status, and the positions of its arguments. */
typedef struct {
    const char *names;
    int status;
    Sends sends;
    int value, code, media_type;
    bool has_location;
} Factory;

/* The methods of ControllerBase, Results and TypedResults. A row for one style comes before the shared one.
 */
static const Factory shared_factories[] = {
    {"Ok", 200, SENDS_VALUE, 0, NO, NO, false},
    {"Created", 201, SENDS_VALUE, 1, NO, NO, true},
    {"NoContent", 204, SENDS_NOTHING, NO, NO, NO, false},
    {"BadRequest", 400, SENDS_VALUE, 0, NO, NO, false},
    {"Unauthorized", 401, SENDS_VALUE, 0, NO, NO, false},
    {"NotFound", 404, SENDS_VALUE, 0, NO, NO, false},
    {"Conflict", 409, SENDS_VALUE, 0, NO, NO, false},
    {"UnprocessableEntity", 422, SENDS_VALUE, 0, NO, NO, false},
    {"InternalServerError", 500, SENDS_VALUE, 0, NO, NO, false},
    {"StatusCode", 0, SENDS_VALUE, 1, 0, NO, false},
    {"Problem", 500, SENDS_PROBLEM, NO, 2, NO, false},
    {"ValidationProblem", 400, SENDS_PROBLEM, NO, NO, NO, false},
    {"Forbid", 403, SENDS_EMPTY, NO, NO, NO, false},
    {"Challenge SignIn SignOut", 0, SENDS_SIGN_IN, NO, NO, NO, false},
    {"Content Text", 200, SENDS_TEXT, NO, NO, 1, false},
    {"File PhysicalFile VirtualFile Bytes Stream FileContent FileStream", 200, SENDS_FILE, NO, NO, 1, false},
    {"ServerSentEvents", 200, SENDS_FILE, NO, NO, NO, false},
    {"Json", 200, SENDS_VALUE, 0, NO, NO, false},
    {"Empty", 200, SENDS_EMPTY, NO, NO, NO, false},
    {"View PartialView ViewComponent Page RazorComponent RazorSlice Html", 200, SENDS_PAGE, NO, NO, NO,
     false},
    {"Redirect LocalRedirect RedirectToAction RedirectToRoute RedirectToPage", 302, SENDS_REDIRECT, NO, NO,
     NO, true},
    {"RedirectPermanent LocalRedirectPermanent RedirectToActionPermanent RedirectToRoutePermanent", 301,
     SENDS_REDIRECT, NO, NO, NO, true},
    {"RedirectPreserveMethod", 307, SENDS_REDIRECT, NO, NO, NO, true},
    {"RedirectPermanentPreserveMethod", 308, SENDS_REDIRECT, NO, NO, NO, true},
};

static const Factory controller_factories[] = {
    {"CreatedAtAction CreatedAtRoute", 201, SENDS_VALUE, LAST, NO, NO, true},
    {"AcceptedAtAction AcceptedAtRoute", 202, SENDS_VALUE, LAST, NO, NO, true},
    {"Accepted", 202, SENDS_VALUE, LAST, NO, NO, false},
    {"Object", 200, SENDS_VALUE, 0, NO, NO, false},
};

static const Factory minimal_factories[] = {
    {"CreatedAtRoute", 201, SENDS_VALUE, 2, NO, NO, true},
    {"AcceptedAtRoute", 202, SENDS_VALUE, 2, NO, NO, true},
    {"Accepted", 202, SENDS_VALUE, 1, NO, NO, true},
};

/* `Send.OkAsync` and the older `SendOkAsync`, both without "Send" and "Async". */
static const Factory fast_factories[] = {
    {"Response", 200, SENDS_VALUE, 0, 1, NO, false},
    {"Ok", 200, SENDS_VALUE, 0, NO, NO, false},
    {"CreatedAt", 201, SENDS_VALUE, 1, NO, NO, true},
    {"AcceptedAt", 202, SENDS_VALUE, 1, NO, NO, true},
    {"NoContent", 204, SENDS_NOTHING, NO, NO, NO, false},
    {"NotModified", 304, SENDS_NOTHING, NO, NO, NO, false},
    {"Unauthorized", 401, SENDS_NOTHING, NO, NO, NO, false},
    {"Forbidden", 403, SENDS_NOTHING, NO, NO, NO, false},
    {"NotFound", 404, SENDS_NOTHING, NO, NO, NO, false},
    {"StatusCode", 0, SENDS_NOTHING, NO, 0, NO, false},
    {"Errors", 400, SENDS_ERRORS, NO, 0, NO, false},
    {"ThrowError", 400, SENDS_ERRORS, NO, NO, NO, false},
    {"ThrowIfAnyErrors", 400, SENDS_ERRORS, NO, 0, NO, false},
    {"String", 200, SENDS_TEXT, NO, 1, 2, false},
    {"EmptyJsonObject", 200, SENDS_UNKNOWN, NO, NO, NO, false},
    {"Bytes File Stream EventStream", 200, SENDS_FILE, NO, NO, NO, false},
    {"Redirect", 302, SENDS_REDIRECT, NO, NO, NO, true},
};

/* Its own `new ProblemDetails(failures, 422)` is a result, which is sent as plain JSON. */
static const Factory fast_problem = {"ProblemDetails", 400, SENDS_UNKNOWN, NO, 1, NO, false};

#define FIND_FACTORY(table, name) find_factory((table), COUNT_OF(table), (name))

static const Factory *find_factory(const Factory *table, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (text_among(name, table[i].names))
            return &table[i];
    return NULL;
}

static const Factory *factory_named(const char *name, Style style)
{
    const Factory *own = style == STYLE_CONTROLLER ? FIND_FACTORY(controller_factories, name)
                                                   : FIND_FACTORY(minimal_factories, name);
    return own ? own : FIND_FACTORY(shared_factories, name);
}

/* The factory of an MVC class such as `OkObjectResult`, by the name without that ending. */
static const Factory *factory_of_class(Pool *pool, const Typed *type)
{
    const char *name = type && !type->source ? text_before(pool, type->name, "Result") : NULL;
    return name ? factory_named(text_without(pool, name, "Object"), STYLE_CONTROLLER) : NULL;
}

static const CsNode *value_in(const CsNodes *arguments, int position)
{
    static const char *const names[] = {"value", "error", "data", "response", "responseBody"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (argument_in(arguments, NO, names[i]))
            return argument_in(arguments, NO, names[i]);
    return argument_in(arguments, position == LAST ? (int)arguments->count - 1 : position, NULL);
}

static bool is_status(int number)
{
    return number >= 100 && number <= 599;
}

/* The one value that the object is seen to have for that member. */
static Expression member_of_new(Expression object, const char *member)
{
    const Expressions values = object.node->kind == CS_NEW ? member_values(object, member) : (Expressions){0};
    return values.count == 1 ? values.items[0] : (Expression){0};
}

static bool is_token(const Answer *answer, const CsNode *value)
{
    return answer->value ? typed_is(answer->value, "CancellationToken")
                         : text_among(name_of(value), "ct cancellationToken CancellationToken");
}

/* A dictionary or a JSON object that is filled where it is sent is as good as an anonymous type, as long as
 * the naming policy, which passes over keys, would leave them as they are. */
static const Typed *type_of_entries(Expression value, const Typed *type, Style style)
{
    Reader *reader = value.frame->reader;
    const bool is_keyed = typed_is_dictionary(type) || typed_is(type, "JObject JsonObject");
    const CsNode *entries = is_keyed && value.node->kind == CS_NEW ? value.node->initializer : NULL;
    if (!entries || !entries->list.count || !reader->settings)
        return type;
    Typed object = {.name = "{}"};
    VEC_EACH (item, entries->list) {
        const CsNode *entry = *item;
        const bool indexed = entry->kind == CS_ASSIGN && entry->left->kind == CS_INDEX;
        if (!indexed && (entry->kind != CS_LIST || entry->list.count != 2))
            return type;
        const CsNode *key = indexed ? argument_in(&entry->left->list, 0, NULL) : entry->list.items[0];
        if (!key || key->kind != CS_STRING ||
            !text_is(name_by_policy(reader->pool, reader->settings->json[style].naming, key->text),
                     key->text))
            return type;
        vec_push(reader->pool, &object.labels, key->text);
        vec_push(reader->pool, &object.arguments,
                 typed_of((Expression){indexed ? entry->right : entry->list.items[1], value.frame}));
    }
    return pool_copy(reader->pool, &object, sizeof object);
}

static bool is_empty_list(const CsNode *value, const Typed *type)
{
    return typed_is_collection(type) && (value->kind == CS_NEW ? !value->list.count && !value->initializer
                                                               : text_is(name_of(value), "Empty"));
}

static void read_own_options(Answer *answer, Expression call)
{
    const CsNode *options = argument_in(&call.node->list, 1, "options");
    options = options ? options : argument_in(&call.node->list, NO, "serializerSettings");
    if (options && options->kind != CS_NULL)
        answer->json = json_of_options((Expression){options, call.frame},
                                       call.frame->reader->settings->json[answer->style].newtonsoft);
}

static bool gives_address(Expression call)
{
    const CsNode *address = argument_in(&call.node->list, 0, "uri");
    return address && address->kind != CS_NULL &&
           !(address->kind == CS_CAST && address->operand->kind == CS_NULL) &&
           !text_is(text_of((Expression){address, call.frame}), "");
}

static void read_first_value(Answer *answer, Expression call)
{
    const CsNode *value = value_in(&call.node->list, 0);
    answer->value = typed_of((Expression){value, call.frame});
    answer->sends = value && !typed_is(answer->value, "string") ? SENDS_VALUE : SENDS_NOTHING;
}

static void read_value(Answer *answer, const Factory *factory, Expression call)
{
    const CsNodes *arguments = &call.node->list;
    const CsNode *value = value_in(arguments, factory->value);
    const Expression sent = {value, call.frame};
    answer->value = type_of_entries(sent, typed_of(sent), answer->style);
    answer->is_empty = value && is_empty_list(value, answer->value);
    /* `Accepted(uri)` and `Accepted(value)` differ only in the argument's type. */
    const bool lone_address = factory->value == LAST && factory->status == 202 && arguments->count == 1 &&
                              typed_is(answer->value, "string Uri");
    if (!value || value->kind == CS_NULL || lone_address || is_token(answer, value))
        answer->sends = value && value->kind == CS_NULL && answer->style == STYLE_CONTROLLER ? SENDS_EMPTY
                                                                                             : SENDS_NOTHING;
    if (answer->is_json)
        read_own_options(answer, call);
    /* MVC turns a 200 with a null value into a 204. */
    if (value && value->kind == CS_NULL && answer->style == STYLE_CONTROLLER && answer->status == 200 &&
        !answer->is_json)
        answer->status = 204;
    /* The last of two arguments can be route values or a controller's name as well as the body. */
    if (text_among("AcceptedAtAction", factory->names) && arguments->count < 4 &&
        (!answer->value || !answer->value->source))
        answer->sends =
            arguments->count == 3 && !typed_is(answer->value, "{} string") ? SENDS_VALUE : SENDS_UNKNOWN;
    else if (text_is(factory->names, "Accepted") && answer->style == STYLE_CONTROLLER)
        answer->has_location = lone_address || arguments->count > 1;
    if (text_among(name_of(call.node), "Created Accepted") && answer->has_location)
        answer->has_location = gives_address(call);
    /* TypedResults has the value first where Results has it last. */
    if (text_among(name_of(call.node), "CreatedAtRoute AcceptedAtRoute") &&
        text_is(name_of(call.node->callee->target), "TypedResults"))
        read_first_value(answer, call);
}

/* `ThrowError("…", 409)` and `ThrowError(r => r.Name, "…", 409)`. */
static const CsNode *last_number(Expression call)
{
    const CsNode *last = call.node->list.count > 1 ? vec_last(&call.node->list)->value : NULL;
    const Expressions values = expression_values((Expression){last, call.frame});
    return values.count && number_of(values.items[0]) ? last : NULL;
}

static void read_status(Answer *answer, const Factory *factory, Expression call)
{
    const CsNodes *arguments = &call.node->list;
    Expression code = {argument_in(arguments, factory->code, "statusCode"), call.frame};
    if (code.node && factory->code >= 0 && answer->style == STYLE_FAST &&
        is_token(&(Answer){.value = typed_of(code)}, code.node))
        code.node = NULL;
    if (!code.node && text_is(name_of(call.node), "ThrowError"))
        code.node = last_number(call);
    const Expression first = {argument_in(arguments, 0, "problemDetails"), call.frame};
    const bool takes_status = text_is(factory->names, "Problem") || text_is(factory->names, "Object");
    const Typed *type = takes_status ? typed_of(first) : NULL;
    if (!code.node && call.node->kind == CS_NEW && member_values(call, "StatusCode").count) {
        code = call;
        answer->computed_member = "StatusCode";
    } else if (!code.node && first.node && takes_status &&
               (typed_is_problem(call.frame->reader, type) ||
                (!type && factory->sends == SENDS_PROBLEM && answer->style == STYLE_MINIMAL &&
                 arguments->count == 1))) {
        code = first;
        answer->computed_member = "Status";
    }
    if (!code.node || code.node->kind == CS_NULL)
        return;
    const int status = answer->computed_member ? 0 : number_of(code);
    answer->status = is_status(status) ? status : 0;
    answer->computed = status ? (Expression){0} : code;
}

/* In `return (404, "No such lot.")` the status is this handler's own, and the tuple is where it is decided.
 */
static void place_at_tuple(Answer *answer, Expression code, Way way)
{
    const CsNode *element = answer->status >= 400 ? parent_of(code) : NULL;
    const CsNode *tuple =
        element && element->kind == CS_ARGUMENT ? parent_of((Expression){element, code.frame}) : NULL;
    if (!tuple || tuple->kind != CS_TUPLE || way.decided || way.undecided)
        return;
    answer->origin = tuple;
    answer->origin_frame = code.frame;
    answer->at = frame_location(code.frame, tuple->line);
    answer->way = way;
    answer->is_shared = false;
}

void answers_add(Answers *answers, Reader *reader, Answer answer)
{
    const Supposition before = supposition_now(reader);
    const Expressions codes = answer.computed_member ? member_values(answer.computed, answer.computed_member)
                                                     : expression_values(answer.computed);
    const uint32_t earlier = answers->count;
    bool others = false;
    const Way way = answer.way = way_since(answer.way, reader, &before);
    VEC_EACH (code, codes)
        answer.is_shared |= codes.count > 1 && code->frame->depth > answer.computed.frame->depth;
    answer.way.undecided |= answer.is_shared && codes.count > 1;
    answer.computed = (Expression){0};
    answer.computed_member = NULL;
    VEC_EACH (code, codes) {
        Answer one = answer;
        one.status = number_of(*code);
        others |= !is_status(one.status);
        place_at_tuple(&one, *code, way);
        /* A success among the values does not come to the call that reports an error. */
        const bool reports_error = one.sends == SENDS_ERRORS || one.sends == SENDS_PROBLEM;
        if (is_status(one.status) && !(reports_error && one.status < 300 && codes.count > 1))
            vec_push(reader->pool, answers, one);
    }
    if (others || answers->count == earlier)
        vec_push(reader->pool, answers, answer);
}

static void read_redirect(Answer *answer, const CsNodes *arguments, int position)
{
    const CsNode *permanent = argument_in(arguments, position, "permanent");
    const CsNode *preserving = argument_in(arguments, position + 1, "preserveMethod");
    permanent = permanent ? permanent : argument_in(arguments, NO, "isPermanent");
    const bool is_permanent = permanent && permanent->kind == CS_TRUE;
    if (preserving && preserving->kind == CS_TRUE)
        answer->status = is_permanent ? 308 : 307;
    else if (is_permanent)
        answer->status = 301;
}

static Answer answer_from(const Factory *factory, Style style, Location at)
{
    return (Answer){.status = factory->status,
                    .sends = factory->sends,
                    .style = style,
                    .has_location = factory->has_location,
                    .is_json = text_is(factory->names, "Json"),
                    .at = at};
}

static Expression media_type_given(const Factory *factory, Expression call)
{
    const Expression offered = member_of_new(call, "ContentTypes");
    if (offered.node && offered.node->kind == CS_LIST &&
        offered.node->list.count) /* the first is the usual */
        return (Expression){offered.node->list.items[0], offered.frame};
    const CsNode *argument = argument_in(&call.node->list, factory->media_type, "contentType");
    return argument ? (Expression){argument, call.frame} : member_of_new(call, "ContentType");
}

static void read_arguments(Answer *answer, const Factory *factory, Expression call)
{
    if (factory->sends == SENDS_VALUE)
        read_value(answer, factory, call);
    if (factory->sends == SENDS_REDIRECT)
        read_redirect(answer, &call.node->list, 1);
    /* The bearer token scheme answers a sign-in with the tokens. What other schemes do is up to them. */
    if (text_is(name_of(call.node), "SignIn") && node_names(call.node, "BearerScheme BearerTokenDefaults"))
        answer->status = 200;
    if (factory->sends == SENDS_SIGN_IN &&
        text_among(call.node->kind == CS_NEW && call.node->type ? call.node->type->name : name_of(call.node),
                   "Challenge ChallengeResult") &&
        challenge_redirects(call))
        *answer =
            (Answer){302, SENDS_REDIRECT, .style = answer->style, .has_location = true, .at = answer->at};
    read_status(answer, factory, call);
    const Expression media_type = media_type_given(factory, call);
    const char *text = text_of(media_type);
    if (text && strchr(text, '/') && !text_has(text, HOLE))
        answer->media_type = pool_strndup(call.frame->reader->pool, text, strcspn(text, "; "));
    else if (media_type.node && media_type.node->kind != CS_NULL)
        answer->sends = SENDS_FILE; /* content, of a type that is not known */
    else if (text_among(name_of(call.node), "ServerSentEvents EventStreamAsync SendEventStreamAsync"))
        answer->media_type = "text/event-stream";
    else if (answer->style == STYLE_MINIMAL && text_among(name_of(call.node), "File Bytes Stream"))
        answer->media_type = "application/octet-stream";
    if (answer->sends == SENDS_TEXT && call.node->kind == CS_NEW && !member_of_new(call, "Content").node)
        answer->sends = SENDS_UNKNOWN;
    if (answer->sends == SENDS_TEXT && text_is(answer->media_type, "text/html"))
        answer->sends = SENDS_PAGE;
    if (answer->sends == SENDS_TEXT && text_has(answer->media_type, "json"))
        answer->is_json = answer_of_serialized(
            answer, call.node->kind == CS_NEW
                        ? member_of_new(call, "Content")
                        : (Expression){argument_in(&call.node->list, 0, "content"), call.frame});
}

static bool is_statically_used(const Frame *frame)
{
    const CsUsings *usings = cs_usings(frame->reader->program, frame->scope);
    VEC_EACH (using, *usings)
        if (using->is_static && text_among(using->target->name, "Results TypedResults"))
            return true;
    return false;
}

static bool is_controller(Expression receiver)
{
    const Typed *type = typed_of(receiver);
    return typed_is(typed_root(receiver.frame->reader, type), "ControllerBase Controller");
}

/* `Results`, `TypedResults`, or the `Results.Extensions` that libraries add to. */
static bool is_results_class(const Frame *frame, const CsNode *node)
{
    if (text_is(name_of(node), "Extensions"))
        node = node->target;
    const CsTypeRef written = {.name = name_of(node)};
    const bool may_be_alias = node && node->kind == CS_NAME;
    return text_among(may_be_alias ? cs_unalias(frame->reader->program, frame->scope, &written)->name
                                   : written.name,
                      "Results TypedResults");
}

/* Whose factory a method of that name is, by what it is called on. */
static bool style_of_call(Style *style, Expression callee)
{
    const CsNode *receiver = callee.node->kind == CS_MEMBER ? callee.node->target : NULL;
    if (receiver ? is_results_class(callee.frame, receiver)
                 : *style != STYLE_CONTROLLER && is_statically_used(callee.frame)) {
        *style = STYLE_MINIMAL;
        return true;
    }
    return *style == STYLE_CONTROLLER &&
           (!receiver || receiver->kind == CS_THIS || receiver->kind == CS_BASE ||
            is_controller((Expression){receiver, callee.frame}));
}

static const Typed *type_created(Expression creation)
{
    Frame *frame = creation.frame;
    return typed_bind(frame,
                      creation.node->type || !frame->member ? creation.node->type : frame->member->type);
}

/* A subclass of the repository has the arguments that its constructors hand on, and the status that they set.
 */
static void read_subclass(Answer *answer, const Factory *factory, Expression creation, const Typed *type)
{
    Expression call = creation;
    Frame *constructor = frame_of_constructor(creation.frame, type, &creation.node->list);
    for (int step = 0; constructor && constructor->member->initializer && step < DEEPEST_CALL; step++) {
        call = (Expression){constructor->member->initializer, constructor};
        constructor = frame_as_declared(call);
    }
    read_arguments(answer, factory, call);
    if (member_values(creation, "StatusCode").count) {
        answer->status = 0;
        answer->computed = creation;
        answer->computed_member = "StatusCode";
    }
}

bool answer_of_factory(Answer *answer, Expression expression, Style style, bool group)
{
    const CsNode *node = expression.node;
    Frame *frame = expression.frame;
    const Factory *factory = NULL;
    const Typed *created = node->kind == CS_NEW ? type_created(expression) : NULL;
    if (style == STYLE_FAST && created && !created->source && typed_is(created, "ProblemDetails") &&
        node->list.count) {
        factory = &fast_problem;
        style = STYLE_MINIMAL;
    } else if (node->kind == CS_NEW) {
        if (!frame_of_method(frame->reader, created, "ExecuteResultAsync"))
            factory = factory_of_class(frame->reader->pool, typed_root(frame->reader, created));
        style = STYLE_CONTROLLER;
    } else if (name_of(node) && (node->kind == CS_CALL || group || text_is(node->text, "Empty")) &&
               style_of_call(&style, (Expression){node->kind == CS_CALL ? node->callee : node, frame})) {
        factory = factory_named(name_of(node), style);
    }
    if (!factory)
        return false;
    *answer = answer_from(factory, style, frame_location(frame, node->line));
    if (created && created->source)
        read_subclass(answer, factory, expression, created);
    else if (node->kind == CS_NEW || node->kind == CS_CALL)
        read_arguments(answer, factory, expression);
    else if (factory->sends == SENDS_PROBLEM)
        answer->status = 0;
    if (factory == &fast_problem) {
        answer->sends = SENDS_VALUE;
        answer->value = typed_named(frame->reader->pool, "object", NULL);
    }
    return true;
}

int errors_status(const Reader *reader)
{
    const Pipeline *pipeline = reader->settings->pipeline;
    return pipeline && pipeline->errors.status ? pipeline->errors.status : 400;
}

bool answer_of_send(Answer *answer, Expression call)
{
    const CsNode *callee = call.node->callee;
    const char *name = name_of(callee);
    const bool on_self =
        callee->kind == CS_NAME || (callee->kind == CS_MEMBER && callee->target->kind == CS_THIS);
    const bool on_response = callee->kind == CS_MEMBER && text_is(name_of(callee->target), "Response");
    const bool throws = text_among(name, "ThrowError ThrowIfAnyErrors");
    if ((on_self || on_response) && text_after(name, "Send"))
        name = text_after(name, "Send");
    else if (on_self ? !throws : !name || !text_is(name_of(callee->target), "Send"))
        return false;
    name = text_is(name, "Async") ? "Response" : text_without(call.frame->reader->pool, name, "Async");
    const Factory *factory = FIND_FACTORY(fast_factories, name);
    if (!factory)
        return false;
    *answer = answer_from(factory, STYLE_FAST, frame_location(call.frame, call.node->line));
    if (throws)
        answer->status = errors_status(call.frame->reader);
    read_arguments(answer, factory, call);
    return true;
}

/* The factory of one of the framework's typed results, such as `Ok<T>` or `ProblemHttpResult`. */
static const Factory *factory_of_typed_result(Pool *pool, const Typed *type)
{
    const char *name = type && !type->source ? text_before(pool, type->name, "HttpResult") : NULL;
    if (name)
        return factory_named(name, STYLE_MINIMAL);
    const bool known =
        typed_is(type, "Ok Created CreatedAtRoute Accepted AcceptedAtRoute NoContent BadRequest NotFound "
                       "Conflict UnprocessableEntity InternalServerError ValidationProblem");
    return type && known ? factory_named(type->name, STYLE_MINIMAL) : NULL;
}

void answers_of_type(Answers *answers, Reader *reader, const Typed *type, Location at)
{
    if (typed_is(type, "Results"))
        VEC_EACH (argument, type->arguments)
            answers_of_type(answers, reader, *argument, at);
    const Factory *factory = factory_of_typed_result(reader->pool, type);
    if (!factory)
        return;
    Answer answer = answer_from(factory, STYLE_MINIMAL, at);
    answer.value = typed_argument(type, 0);
    if (answer.sends == SENDS_VALUE && !type->arguments.count)
        answer.sends = SENDS_NOTHING;
    /* These types leave the status to the call that makes them. */
    if (typed_is(type, "ProblemHttpResult JsonHttpResult ContentHttpResult RedirectHttpResult"))
        answer.status = 0;
    vec_push(reader->pool, answers, answer);
}

bool typed_is_result(Reader *reader, const Typed *type)
{
    if (type && type->source &&
        (cs_is_a(reader->program, type->source, "IActionResult") ||
         cs_is_a(reader->program, type->source, "IResult")))
        return frame_of_method(reader, type, "ExecuteAsync ExecuteResultAsync");
    type = typed_root(reader, type);
    return typed_is(type, "IResult IActionResult ActionResult Results IConvertToActionResult") ||
           factory_of_typed_result(reader->pool, type) || factory_of_class(reader->pool, type);
}
