/* Which validators bear on a route, and what runs them. */
#include "core/dotnet/routes/validators.h"

#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/pipeline.h"
#include "core/dotnet/routes/refusals.h"
#include "core/dotnet/routes/rules.h"
#include "core/dotnet/routes/schemas.h"

#define VALIDATES_ANNOTATIONS "ModelState TryValidateObject ValidateObject MiniValidator TryValidateModel"
#define ENDPOINT_FILTERS "AddEndpointFilter AddEndpointFilterFactory Add"
#define FINDS_VALIDATORS                                                                                     \
    "AddValidatorsFromAssembly AddValidatorsFromAssemblies AddValidatorsFromAssemblyContaining "             \
    "RegisterValidatorsFromAssembly RegisterValidatorsFromAssemblyContaining AssemblyScanner"
#define ACTION_FILTERS "ActionFilterAttribute IActionFilter IAsyncActionFilter"
#define PIPELINES                                                                                            \
    "IPipelineBehavior RequestHandlerDelegate IRequestPreProcessor MessagePreProcessor inner innerHandler "  \
    "_inner decorated _decorated"
#define DISPATCHES                                                                                           \
    "Send SendAsync Invoke InvokeAsync Dispatch DispatchAsync Handle HandleAsync Execute ExecuteAsync"

typedef struct {
    Schema *inputs;
    Reader *reader;
    const Handler *handler;
    const char *body;
    CsTypes done;
    Strings rule_sets;
} Validation;

static bool names_as_argument(const CsType *validator, const char *name)
{
    VEC_EACH (part, validator->parts)
        VEC_EACH (base, (*part)->bases)
            if ((*base)->arguments.count && text_is((*base)->arguments.items[0]->name, name))
                return true;
    return false;
}

TypedList validators_of(Reader *reader, const Typed *type)
{
    static const char *const bases[] = {"AbstractValidator", "Validator"};
    TypedList validators = {0};
    for (size_t i = 0; type && type->source && reader->settings->project && i < COUNT_OF(bases); i++) {
        VEC_EACH (source, *cs_derived(reader->program, reader->settings->project, bases[i])) {
            if ((*source)->modifiers & CS_ABSTRACT || !names_as_argument(*source, type->name))
                continue;
            const Typed *validator = typed_of_source(reader->pool, *source);
            const Typed *root = typed_root(reader, validator), *subject = typed_argument(root, 0);
            if (typed_is(root, bases[i]) && subject && subject->source == type->source)
                vec_push(reader->pool, &validators, validator);
        }
    }
    return validators;
}

/* Whether a file other than the class's own names it, as a class or as an attribute. */
static bool is_named_elsewhere(Reader *reader, const CsType *type)
{
    const char *names =
        text_concat(reader->pool, type->name, " ", text_without(reader->pool, type->name, "Attribute"), NULL);
    VEC_EACH (project, reader->settings->project->reachable)
        VEC_EACH (outline, *cs_mentioning(reader->program, *project, names))
            if (!strings_have(cs_outline_names(*outline), type->name))
                return true;
    return false;
}

static bool is_listed(const TypedList *types, const CsType *type)
{
    VEC_EACH (listed, *types)
        if ((*listed)->source == type)
            return true;
    return false;
}

/* Whether the only code that could validate is in classes of those bases that nothing puts to work. */
static bool lies_idle(Reader *reader, const char *bases, const char *names, const TypedList *at_work)
{
    const Project *service = reader->settings->project;
    const Strings each = text_split(reader->pool, bases, ' ');
    bool found = false;
    VEC_EACH (base, each) {
        VEC_EACH (type, *cs_derived(reader->program, service, *base)) {
            bool validates = false;
            VEC_EACH (member, (*type)->parts.items[0]->members)
                validates = validates || node_names(cs_body(*member), names);
            if (validates && (is_listed(at_work, *type) || is_named_elsewhere(reader, *type)))
                return false;
            found |= validates;
        }
    }
    return found;
}

/* Whether a file of the service mentions one of `these` and one of `those`. */
static bool some_file_has(Reader *reader, const char *these, const char *those)
{
    if (!reader->settings->project)
        return false;
    const CsWords words = cs_words(reader->pool, those);
    VEC_EACH (project, reader->settings->project->reachable)
        VEC_EACH (outline, *cs_mentioning(reader->program, *project, these))
            if (cs_outline_mentions_any(*outline, &words))
                return true;
    return false;
}

static bool handler_names(const Handler *handler, const char *names)
{
    return handler->frame && node_names(cs_body(handler->frame->member), names);
}

/* Whether a filter that uses one of those names may stand before the handler. */
static bool filter_names(Reader *reader, const Handler *handler, const char *names)
{
    if (handler->style == STYLE_CONTROLLER) {
        if (!some_file_has(reader, "ActionExecutingContext", names))
            return false;
        const TypedList filters = handler->frame ? handler_filters(reader, handler) : (TypedList){0};
        return !lies_idle(reader, ACTION_FILTERS, names, &filters) ||
               (handler->frame &&
                frame_of_method(reader, handler->frame->self, "OnActionExecuting OnActionExecutionAsync"));
    }
    VEC_EACH (attribute, handler->attributes) {
        if (!text_among(attribute->name, ENDPOINT_FILTERS))
            continue;
        VEC_EACH (argument, *attribute->arguments)
            if (node_names(*argument, names))
                return true;
        if (some_file_has(reader, "EndpointFilterInvocationContext EndpointFilterFactoryContext", names))
            return true;
    }
    return false;
}

Checker annotations_checker(Reader *reader, const Handler *handler)
{
    const Settings *settings = reader->settings;
    if (handler->style == STYLE_FAST)
        return settings->validation.fast_annotations ? CHECKED_BY_FRAMEWORK : CHECKED_BY_NOBODY;
    if (checks_model(reader, handler) ||
        (handler->style == STYLE_MINIMAL && settings->validation.annotations &&
         !attribute_find(&handler->attributes, "DisableValidation")))
        return CHECKED_BY_FRAMEWORK;
    const bool checked = attribute_find(&handler->attributes, "WithParameterValidation") ||
                         handler_names(handler, VALIDATES_ANNOTATIONS) ||
                         filter_names(reader, handler, VALIDATES_ANNOTATIONS);
    if (!checked)
        return CHECKED_BY_NOBODY;
    return handler->style == STYLE_CONTROLLER ? CHECKED_BY_BINDER : CHECKED_BY_SERVICE;
}

static bool takes_validator(const CsMember *member, const char *name)
{
    for (size_t i = 0; member && i < member->parameters.count; i++) {
        const CsTypeRef *type = member->parameters.items[i].type;
        if (type && text_is(type->name, "IValidator") && type->arguments.count &&
            text_is(type->arguments.items[0]->name, name))
            return true;
    }
    return false;
}

static bool has_class_taking_validator(const CsFile *file, const char *name)
{
    for (size_t i = 0; file && i < file->decls.count; i++) {
        if (takes_validator(file->decls.items[i]->primary, name))
            return true;
        VEC_EACH (member, file->decls.items[i]->members)
            if ((*member)->kind == CS_CONSTRUCTOR && takes_validator(*member, name))
                return true;
    }
    return false;
}

/* Whether a class that runs validators is given the one for that type, as an application's service is. */
static bool is_given_validator(Reader *reader, const Typed *type)
{
    VEC_EACH (project, reader->settings->project->reachable)
        VEC_EACH (outline, *cs_mentioning(reader->program, *project, VALIDATES))
            if (cs_outline_mentions(*outline, type->name) &&
                has_class_taking_validator(cs_parse(reader->program, *project, *outline), type->name))
                return true;
    return false;
}

/* The same, or it names the validator. */
static bool is_validated_by_name(Reader *reader, const Typed *type, const Typed *validator)
{
    VEC_EACH (project, reader->settings->project->reachable)
        VEC_EACH (outline, *cs_mentioning(reader->program, *project, VALIDATES))
            if (cs_outline_mentions(*outline, validator->name) &&
                !strings_have(cs_outline_names(*outline), validator->name))
                return true;
    return is_given_validator(reader, type);
}

static bool pipeline_validates(Reader *reader)
{
    const Settings *settings = reader->settings;
    return some_file_has(reader, "IValidator", PIPELINES) &&
           !(settings->validation.is_explicit &&
             lies_idle(reader, "IPipelineBehavior", VALIDATES, &settings->pipeline->behaviours));
}

/* What looks validators up in the container finds none that was never put there. */
static bool is_unregistered(Reader *reader, const Typed *validator)
{
    const Settings *settings = reader->settings;
    return settings->validation.is_explicit && !settings->validation.finds_validators &&
           !some_file_has(reader, FINDS_VALIDATORS, FINDS_VALIDATORS) &&
           !strings_have(&settings->pipeline->wiring.registered, validator->name) &&
           !is_named_elsewhere(reader, validator->source);
}

/* After DontThrowIfValidationFails(), it is up to the endpoint to look. */
static Checker fast_checker(Reader *reader, const Handler *handler)
{
    if (!attribute_find(&handler->attributes, "DontThrowIfValidationFails"))
        return CHECKED_BY_FRAMEWORK;
    const Typed *base = handler->frame ? typed_base(reader, handler->frame->self) : NULL;
    return handler_names(handler, "ValidationFailed ValidationFailures ThrowIfAnyErrors") ||
                   attribute_find(&handler->attributes, "PreProcessor PreProcessors") ||
                   (base && base->source)
               ? CHECKED_BY_SERVICE
               : CHECKED_BY_NOBODY;
}

static Checker checker_of(const Validation *validation, const Typed *type, const Typed *validator, bool bound)
{
    Reader *reader = validation->reader;
    const Handler *handler = validation->handler;
    const Settings *settings = reader->settings;
    if (bound && handler->style == STYLE_FAST &&
        (typed_is(typed_root(reader, validator), "Validator") ||
         settings->validation.fast_abstract_validators || attribute_find(&handler->attributes, "Validator")))
        return fast_checker(reader, handler);
    if (!handler_names(handler, VALIDATES) && is_unregistered(reader, validator))
        return CHECKED_BY_NOBODY;
    if (bound && handler->style == STYLE_CONTROLLER && settings->validation.fluent)
        return annotations_checker(reader, handler);
    const bool filtered =
        bound && (attribute_find(&handler->attributes, "AddFluentValidationAutoValidation") ||
                  filter_names(reader, handler, VALIDATES));
    /* A pipeline validates a message, which implements some interface, and not the classes that it holds. */
    const bool piped = handler_names(handler, DISPATCHES) &&
                       (settings->validation.messages ||
                        ((!bound || typed_supertypes(reader, type).count > 1) && pipeline_validates(reader)));
    return filtered || piped || handler_names(handler, VALIDATES) ||
                   is_validated_by_name(reader, type, validator)
               ? CHECKED_BY_SERVICE
               : CHECKED_BY_NOBODY;
}

/* The validators of a type that has not had its turn yet. */
static TypedList take_validators(Validation *validation, const Typed *type)
{
    if (!type || !type->source)
        return (TypedList){0};
    VEC_EACH (done, validation->done)
        if (*done == type->source)
            return (TypedList){0};
    vec_push(validation->reader->pool, &validation->done, type->source);
    return validators_of(validation->reader, type);
}

/* The input that a value such as `id`, `request.Name` or `request.Name.Trim()` comes from. */
static const char *input_behind(const Validation *validation, const CsNode *value)
{
    while (value->kind == CS_CAST || (value->kind == CS_BINARY && value->op == CS_OP_COALESCE) ||
           (value->kind == CS_CALL && value->callee->kind == CS_MEMBER && !value->list.count) ||
           (value->kind == CS_MEMBER && text_is(value->text, "Value") && value->target->kind == CS_MEMBER))
        value = value->kind == CS_CALL ? value->callee->target : value->first;
    const CsNode *root = value->kind == CS_MEMBER ? value->target : value;
    if (root->kind != CS_NAME || !frame_variable(validation->handler->frame, root).parameter)
        return "?";
    return value == root && text_is(value->text, validation->body) ? "" : value->text;
}

static const CsMember *constructor_taking(CsProgram *program, const CsType *type, size_t count)
{
    VEC_EACH (symbol, *cs_members(program, type, type->name))
        if (symbol->member->parameters.count == count)
            return symbol->member;
    VEC_EACH (part, type->parts)
        if ((*part)->primary)
            return (*part)->primary;
    return NULL;
}

static void add_alias(const Validation *validation, Aliases *aliases, const char *member, const CsNode *value)
{
    Pool *pool = validation->reader->pool;
    map_put(pool, &aliases->inputs, text_lower(pool, member), value ? input_behind(validation, value) : "?");
}

static void add_initialized(const Validation *validation, Aliases *aliases, const CsNode *initializer)
{
    if (initializer)
        VEC_EACH (item, initializer->list)
            if ((*item)->kind == CS_ASSIGN && name_of((*item)->left))
                add_alias(validation, aliases, name_of((*item)->left), (*item)->right);
}

static Aliases aliases_of(const Validation *validation, const Typed *type, const CsNode *creation)
{
    Aliases aliases = {0};
    const CsMember *constructor =
        constructor_taking(validation->reader->program, type->source, creation->list.count);
    for (size_t i = 0; constructor && i < constructor->parameters.count; i++) {
        const char *name = constructor->parameters.items[i].name;
        add_alias(validation, &aliases, name, argument_in(&creation->list, (int)i, name));
    }
    add_initialized(validation, &aliases, creation->initializer);
    return aliases;
}

typedef struct {
    const Validation *validation;
    const Typed *type;
    Aliases aliases;
} Overwriting;

/* `command with { Id = id }` or `command.Id = id`: what the body had there is not what is validated. */
static bool note_overwritten(void *context, const CsNode *node)
{
    Overwriting *overwriting = context;
    const bool assigns = node->kind == CS_ASSIGN && node->op == CS_OP_ASSIGN && node->left->kind == CS_MEMBER;
    const CsNode *object = node->kind == CS_WITH ? node->subject : assigns ? node->left->target : NULL;
    const Typed *type =
        object ? typed_of((Expression){object, overwriting->validation->handler->frame}) : NULL;
    if (!type || type->source != overwriting->type->source)
        return true;
    if (assigns)
        add_alias(overwriting->validation, &overwriting->aliases, node->left->text, node->right);
    else
        add_initialized(overwriting->validation, &overwriting->aliases, node->changes);
    return true;
}

static void apply(Validation *validation, const Typed *type, const CsNode *creation, bool bound)
{
    const TypedList validators = take_validators(validation, type);
    const Handler *handler = validation->handler;
    VEC_EACH (validator, validators) {
        const Checker checker = checker_of(validation, type, *validator, bound);
        const bool comes_first =
            bound && (checker != CHECKED_BY_SERVICE || filter_names(validation->reader, handler, VALIDATES));
        Overwriting made = {.validation = validation, .type = type};
        if (creation)
            made.aliases = aliases_of(validation, type, creation);
        if (handler->frame && !comes_first)
            walk_nodes(cs_body(handler->frame->member), note_overwritten, &made);
        validator_read(validation->inputs, validation->reader, *validator, &made.aliases, checker,
                       &validation->rule_sets);
    }
}

/* Nothing looks up the validator of an interface by itself: a class must be given it. */
static void apply_inherited(Validation *validation, const Typed *type)
{
    Reader *reader = validation->reader;
    const TypedList supertypes = typed_supertypes(reader, type);
    VEC_EACH (supertype, supertypes) {
        if (!typed_is_kind(*supertype, CS_INTERFACE))
            continue;
        const TypedList validators = take_validators(validation, *supertype);
        VEC_EACH (validator, validators)
            if (is_given_validator(reader, *supertype))
                validator_read(validation->inputs, reader, *validator, &(Aliases){0}, CHECKED_BY_SERVICE,
                               &validation->rule_sets);
    }
}

static bool apply_to_created(void *context, const CsNode *node)
{
    Validation *validation = context;
    if (node->kind == CS_NEW && node->type)
        apply(validation, typed_bind(validation->handler->frame, node->type), node, false);
    return true;
}

/* A message that a mapper or a helper makes has members of the same names as the inputs. */
static bool apply_to_sent(void *context, const CsNode *node)
{
    Validation *validation = context;
    if (node->kind == CS_CALL && node->list.count && text_among(name_of(node), DISPATCHES))
        apply(validation, typed_of((Expression){node->list.items[0]->value, validation->handler->frame}),
              NULL, false);
    return true;
}

static bool note_rule_sets(void *context, const CsNode *node)
{
    Validation *validation = context;
    for (size_t i = 0;
         node->kind == CS_CALL && text_is(name_of(node), "IncludeRuleSets") && i < node->list.count; i++) {
        const char *name = text_of((Expression){node->list.items[i]->value, validation->handler->frame});
        if (name)
            vec_push(validation->reader->pool, &validation->rule_sets, name);
    }
    return true;
}

void validators_apply(Schema *inputs, Reader *reader, const Handler *handler, const TypedList *bound,
                      const char *body)
{
    if (!inputs->members.count || !some_file_has(reader, "RuleFor RuleForEach", "RuleFor RuleForEach"))
        return;
    Validation validation = {inputs, reader, handler, .body = body};
    const size_t steps = reader->steps;
    reader->steps = HANDLER_STEPS;
    if (handler->frame)
        walk_nodes(cs_body(handler->frame->member), note_rule_sets, &validation);
    VEC_EACH (type, *bound) {
        apply(&validation, *type, NULL, true);
        apply_inherited(&validation, *type);
    }
    if (handler->frame) {
        walk_nodes(cs_body(handler->frame->member), apply_to_created, &validation);
        walk_nodes(cs_body(handler->frame->member), apply_to_sent, &validation);
    }
    reader->steps = steps;
}

Strings validation_names(Reader *reader, const Handler *handler)
{
    Strings names = reader->settings->validation.names;
    names.capacity = names.count; /* the array is shared */
    VEC_EACH (attribute, handler->attributes)
        if (sounds_like_validation(attribute->name) &&
            !text_among(attribute->name, "DisableValidation DontThrowIfValidationFails"))
            vec_push(reader->pool, &names, attribute->name);
    return names;
}
