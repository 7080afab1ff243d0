#include "core/dotnet/routes/pipeline.h"

#include "core/dotnet/csharp/values.h"
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/libraries/tables.h"
#include "core/dotnet/routes/attributes.h"
#include "core/dotnet/routes/written.h"

#define ADDS_BEHAVIOUR "AddOpenBehavior AddBehavior AddOpenRequestPreProcessor Decorate TryDecorate"
#define ERROR_FEATURES "IExceptionHandlerFeature IExceptionHandlerPathFeature"

static bool names_class(const CsNode *node, const char *unused)
{
    (void)unused;
    return node->kind == CS_TYPEOF || (node->kind == CS_NEW && node->type) ||
           (node->kind == CS_MEMBER &&
            known_member("IServiceCollection", node->text).means == MEANS_RESOLVES && node->type_arguments);
}

/* The class that `Add<I, C>()`, `Add(typeof(I), typeof(C))`, `Add<I>(new C())` or a factory names; or NULL.
 */
static const CsTypeRef *class_named(const CsNode *call)
{
    const CsTypeRefs *types = call->callee->type_arguments;
    const bool says_all =
        (types && (types->count > 1 || !text_among(name_of(call), REGISTERS))) || !call->list.count;
    const CsNode *given = says_all ? NULL : node_find(vec_last(&call->list), names_class, NULL);
    if (given)
        return given->kind == CS_MEMBER ? given->type_arguments->items[0] : given->type;
    return types ? vec_last(types) : NULL;
}

static const Typed *class_registered(Expression call)
{
    return typed_bind(call.frame, class_named(call.node));
}

static bool is_named(const CsNode *node, const char *name)
{
    return node->kind == CS_TYPEOF && node->type && text_is(node->type->name, name);
}

static bool registers_behaviour(const CsNode *call)
{
    const CsTypeRefs *types = call->callee->type_arguments;
    return types ? text_is(types->items[0]->name, "IPipelineBehavior")
                 : call->list.count && node_find(call->list.items[0], is_named, "IPipelineBehavior");
}

typedef struct {
    Pipeline *pipeline;
    Reader *reader;
    const Startup *startup;
} Survey;

/* Whether no way through it gives another status than 500. Then no handler need be searched for its sake. */
static bool tells_nothing(const Survey *survey, const Catcher *catcher)
{
    const Written written = answers_written(frame_copy(survey->reader, catcher->function), catcher->style);
    VEC_EACH (answer, written.answers)
        if (answer->status != 500 && (answer->way.caught || !catcher->attempt))
            return false;
    return !written.unfollowed && survey->reader->steps;
}

static bool swallows_all(const CsNode *attempt)
{
    const CsNode *last = attempt ? vec_last(&attempt->list) : NULL;
    return last && !last->condition && (!last->type || text_is(last->type->name, "Exception")) &&
           !node_of_kind(last, CS_THROW);
}

static void add_catcher(const Survey *survey, Catcher catcher)
{
    if (catcher.kind == CATCHER_WRITES && catcher.function && tells_nothing(survey, &catcher))
        catcher = (Catcher){CATCHER_PROBLEM, .status = swallows_all(catcher.attempt) ? 500 : 0};
    if (catcher.function || catcher.status)
        vec_push(survey->reader->pool, &survey->pipeline->catchers, catcher);
}

static bool is_continuation(const CsTypeRef *type)
{
    return type &&
           text_among(
               type->name,
               "RequestDelegate EndpointFilterDelegate ActionExecutionDelegate ResourceExecutionDelegate");
}

/* A lambda's parameter has no type, and one that middleware calls can only be that. */
static bool takes_continuation(const CsMember *function, const char *name)
{
    for (uint32_t i = 0; function && i < function->parameters.count; i++) {
        const CsParameter *parameter = &function->parameters.items[i];
        if (text_is(parameter->name, name))
            return !parameter->type || is_continuation(parameter->type);
    }
    return false;
}

static bool holds_continuation(const CsDecl *decl, const char *name)
{
    VEC_EACH (member, decl->members)
        if (text_is((*member)->name, name) && (*member)->kind != CS_METHOD)
            return is_continuation((*member)->type);
    return takes_continuation(decl->primary, name);
}

bool calls_next(const Frame *frame, const CsNode *node)
{
    if (node->kind != CS_CALL)
        return false;
    const char *name = name_of(text_is(name_of(node), "Invoke") ? node->callee->target : node);
    bool found = sounds_like_next(name) || (frame->scope.decl && holds_continuation(frame->scope.decl, name));
    for (; frame && !found; frame = frame->outer)
        found = takes_continuation(frame->member, name);
    return found;
}

typedef struct {
    const Frame *frame;
    const CsNode *found;
} NextSearch;

static bool find_next(void *context, const CsNode *node)
{
    NextSearch *search = context;
    search->found = calls_next(search->frame, node) ? node : search->found;
    return !search->found;
}

bool hands_on(const Frame *frame, const CsNode *statement)
{
    NextSearch search = {.frame = frame};
    walk_nodes(statement, find_next, &search);
    return search.found;
}

static bool find_attempt(void *context, const CsNode *node)
{
    NextSearch *search = context;
    if (node->kind == CS_TRY && node->list.count && hands_on(search->frame, node->attempt))
        search->found = node;
    return true;
}

const CsNode *attempt_in(const Frame *function)
{
    NextSearch search = {.frame = function};
    if (function)
        walk_nodes(cs_body(function->member), find_attempt, &search);
    return search.found;
}

static void add_middleware(const Survey *survey, const Frame *function)
{
    const CsNode *attempt = attempt_in(function);
    if (attempt)
        add_catcher(survey, (Catcher){CATCHER_WRITES, STYLE_MINIMAL, function, .attempt = attempt});
}

static Frame *last_function(Expression call)
{
    return call.node->list.count ? frame_of_function(call, vec_last(&call.node->list)) : NULL;
}

static bool find_terminal(void *context, const Place *place)
{
    const CsNode *node = place->at.node;
    if (node->kind != CS_CALL || !text_among(name_of(node), "Run Use"))
        return true;
    add_catcher(context, (Catcher){CATCHER_WRITES, STYLE_MINIMAL, .function = last_function(place->at)});
    return false;
}

/* The action or the mapped route that reads the exception. */
static void add_error_endpoint(const Survey *survey, const char *path)
{
    Reader *reader = survey->reader;
    VEC_EACH (mapped, survey->startup->routes)
        if (mapped->handler && text_is_nocase(mapped->pattern, path))
            add_catcher(survey, (Catcher){CATCHER_RETURNS, STYLE_MINIMAL,
                                          .function = frame_new(reader,
                                                                (CsScope){mapped->handler_scope.project,
                                                                          mapped->handler->owner},
                                                                mapped->handler)});
    const Project *project = survey->pipeline->wiring.project;
    VEC_EACH (outline, *cs_mentioning(reader->program, project, ERROR_FEATURES)) {
        const CsFile *file = cs_parse(reader->program, project, *outline);
        for (uint32_t i = 0; file && i < file->decls.count; i++) {
            VEC_EACH (member, file->decls.items[i]->members) {
                Frame *frame = frame_new(reader, (CsScope){project, file->decls.items[i]}, *member);
                Attributes attributes = {0};
                attributes_append(&attributes, frame, &(*member)->attributes);
                const char *route =
                    text_of(attribute_argument(attribute_find(&attributes, "Route"), 0, "template"));
                if (route && text_ends_nocase(path, route))
                    add_catcher(survey, (Catcher){CATCHER_RETURNS, STYLE_CONTROLLER, .function = frame});
            }
        }
    }
}

static Frame *option_function(Expression options, const char *name)
{
    const Expressions values = member_values(options, name);
    return values.count == 1 ? frame_behind(values.items[0]) : NULL;
}

/* The IExceptionHandlers come first, then what the call itself names. */
static void read_exception_handler(Survey *survey, Expression call)
{
    Reader *reader = survey->reader;
    VEC_EACH (other, survey->startup->calls) {
        if (!text_is(other->name, "AddExceptionHandler") || !other->call || other->call->kind != CS_CALL)
            continue;
        const Typed *type =
            class_registered((Expression){other->call, frame_new(reader, other->scope, NULL)});
        add_catcher(survey, (Catcher){CATCHER_WRITES, STYLE_MINIMAL,
                                      .function = frame_of_method(reader, type, "TryHandleAsync")});
    }
    const Expression first = {argument_in(&call.node->list, 0, NULL), call.frame};
    Frame *configure = last_function(call);
    if (configure) {
        walk_reached(configure, find_terminal, survey);
    } else if (first.node && first.node->kind == CS_NEW) {
        add_catcher(survey, (Catcher){CATCHER_WRITES, STYLE_MINIMAL,
                                      .function = option_function(first, "ExceptionHandler")});
        Frame *selector = option_function(first, "StatusCodeSelector");
        if (selector)
            selector->item = typed_named(reader->pool, "Exception", NULL);
        add_catcher(survey, (Catcher){CATCHER_PROBLEM, STYLE_MINIMAL, .function = selector});
    } else if (text_of(first)) {
        add_error_endpoint(survey, text_of(first));
    }
    add_catcher(survey, (Catcher){CATCHER_PROBLEM, STYLE_MINIMAL, .status = 500});
}

static bool find_mapping(void *context, const Place *place)
{
    const Expression call = place->at;
    if (call.node->kind != CS_CALL || !text_among(name_of(call.node), "Map MapToStatusCode") ||
        !call.node->callee->type_arguments)
        return true;
    const bool fixed = text_is(name_of(call.node), "MapToStatusCode");
    add_catcher(context,
                (Catcher){CATCHER_PROBLEM, STYLE_MINIMAL, fixed ? NULL : last_function(call),
                          .only = typed_bind(call.frame, call.node->callee->type_arguments->items[0]),
                          .status = fixed ? number_of((Expression){argument_in(&call.node->list, 0, NULL),
                                                                   call.frame})
                                          : 0});
    return false;
}

/* Hellang.Middleware.ProblemDetails. */
static void read_problem_details(Survey *survey)
{
    survey->pipeline->fills_errors = true;
    VEC_EACH (call, survey->startup->calls) {
        Frame *configure =
            text_is(call->name, "AddProblemDetails") && call->call && call->call->kind == CS_CALL
                ? last_function((Expression){call->call, frame_new(survey->reader, call->scope, NULL)})
                : NULL;
        if (configure)
            walk_reached(configure, find_mapping, survey);
    }
    add_catcher(survey, (Catcher){CATCHER_PROBLEM, STYLE_MINIMAL, .status = 500});
}

/* FastEndpoints hands an exception to the post-processors before any middleware sees it. */
static bool find_post_processor(void *context, const Place *place)
{
    const Survey *survey = context;
    const CsNode *node = place->at.node;
    if (node->kind == CS_CALL && text_among(name_of(node), "PostProcessor PostProcessors"))
        add_catcher(survey, (Catcher){CATCHER_WRITES, STYLE_FAST,
                                      .function = frame_of_method(survey->reader, class_registered(place->at),
                                                                  "PostProcessAsync")});
    return true;
}

static void read_middleware(Survey *survey, const char *name, Expression call)
{
    const bool on_options =
        call.node->callee->kind == CS_MEMBER && text_is(name_of(call.node->callee->target), "Errors");
    if (text_is(name, "UseFastEndpoints") && last_function(call))
        walk_reached(last_function(call), find_post_processor, survey);
    else if (text_is(name, "UseMiddleware"))
        add_middleware(survey, frame_of_method(survey->reader, class_registered(call), "Invoke InvokeAsync"));
    else if (text_is(name, "Use"))
        add_middleware(survey, last_function(call));
    else if (text_is(name, "UseExceptionHandler"))
        read_exception_handler(survey, call);
    else if (text_is(name, "UseProblemDetails") && !on_options) /* FastEndpoints has an option of that name */
        read_problem_details(survey);
    else if (text_among(name, "UseDeveloperExceptionPage UseDefaultExceptionHandler"))
        add_catcher(survey, (Catcher){CATCHER_PROBLEM, STYLE_MINIMAL, .status = 500});
}

static bool find_model_factory(void *context, const Place *place)
{
    const CsNode *node = place->at.node;
    if (node->kind == CS_ASSIGN && text_is(name_of(node->left), "InvalidModelStateResponseFactory"))
        ((Pipeline *)context)->invalid_model = frame_behind((Expression){node->right, place->at.frame});
    return true;
}

/* FastEndpoints' `Errors.StatusCode`, `Errors.ContentType` and `Errors.ResponseBuilder`. */
static bool find_error_options(void *context, const Place *place)
{
    Pipeline *pipeline = context;
    const CsNode *node = place->at.node;
    if (node->kind != CS_ASSIGN || node->left->kind != CS_MEMBER ||
        !text_is(name_of(node->left->target), "Errors"))
        return true;
    const Expression value = {node->right, place->at.frame};
    if (text_is(node->left->text, "StatusCode"))
        pipeline->errors.status = number_of(value);
    if (text_is(node->left->text, "ContentType"))
        pipeline->errors.media_type = text_of(value);
    if (text_is(node->left->text, "ResponseBuilder")) {
        Frame *builder = frame_behind(value);
        const Expressions bodies = builder ? function_values(builder) : (Expressions){0};
        pipeline->errors.is_own = true;
        pipeline->errors.body = bodies.count == 1 ? typed_of(bodies.items[0]) : NULL;
    }
    return true;
}

static void read_service(const Survey *survey, const char *name, Expression call)
{
    Pipeline *pipeline = survey->pipeline;
    Reader *reader = survey->reader;
    const CsNode *callee = call.node->callee;
    const bool adds_filter = text_among(name, "Add AddService") && callee->kind == CS_MEMBER &&
                             text_is(name_of(callee->target), "Filters");
    const bool sets_behaviour = text_is(name, "ConfigureApiBehaviorOptions") ||
                                (text_among(name, "Configure PostConfigure") && callee->type_arguments &&
                                 text_is(callee->type_arguments->items[0]->name, "ApiBehaviorOptions"));
    Frame *configure = sets_behaviour || text_is(name, "UseFastEndpoints") ? last_function(call) : NULL;
    if (configure)
        walk_reached(configure, sets_behaviour ? find_model_factory : find_error_options, pipeline);
    const bool registers = text_among(name, REGISTERS);
    const bool adds_behaviour =
        text_among(name, ADDS_BEHAVIOUR) || (registers && registers_behaviour(call.node));
    const Typed *type = adds_filter || adds_behaviour ? class_registered(call) : NULL;
    TypedList *classes = adds_filter ? &pipeline->filters : &pipeline->behaviours;
    if (type && type->source)
        vec_push(reader->pool, classes, type);
    else if (registers && class_named(call.node)) /* by name, so that its file need not be parsed */
        vec_push(reader->pool, &pipeline->wiring.registered, class_named(call.node)->name);
}

static Expression call_of(Reader *reader, const StartupCall *call)
{
    const bool is_call = call->call && call->call->kind == CS_CALL && name_of(call->call);
    reader->steps = HANDLER_STEPS;
    return (Expression){is_call ? call->call : NULL, frame_new(reader, call->scope, NULL)};
}

const Pipeline *pipeline_of(Reader *reader, const Project *project, const Startup *startup)
{
    Survey survey = {POOL_NEW(reader->pool, Pipeline), reader, startup};
    survey.pipeline->wiring.project = project;
    for (uint32_t i = 0; i < startup->calls.count; i++) {
        const StartupCall *early = &startup->calls.items[i],
                          *late = &startup->calls.items[startup->calls.count - 1 - i];
        const Expression service = call_of(reader, early), middleware = call_of(reader, late);
        if (service.node)
            read_service(&survey, early->name, service);
        if (middleware.node)
            read_middleware(&survey, late->name, middleware);
    }
    return survey.pipeline;
}
