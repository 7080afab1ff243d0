/* The types of expressions. Where the source does not say, the answer is NULL. */
#include "core/dotnet/csharp/calls.h"

enum { DEEPEST_INFERENCE = 48 };

#define SAME_ITEMS                                                                                           \
    "Where OrderBy OrderByDescending ThenBy ThenByDescending Skip Take Distinct Reverse Concat "             \
    "AsNoTracking AsEnumerable AsQueryable AsAsyncEnumerable AsReadOnly Include ThenInclude ToList "         \
    "ToListAsync ToArray ToArrayAsync ToHashSet FindAll"
#define ONE_ITEM                                                                                             \
    "First FirstAsync FirstOrDefault FirstOrDefaultAsync Single SingleAsync SingleOrDefault "                \
    "SingleOrDefaultAsync Last LastOrDefault Find FindAsync ElementAt"

static const Typed *named(const Frame *frame, const char *name)
{
    return typed_named(frame->reader->pool, name, NULL);
}

static const Typed *list_of(const Frame *frame, const Typed *item)
{
    return typed_named(frame->reader->pool, "List", item);
}

/* What a lambda, or a method group, that is a call's first argument gives. */
static const Typed *type_of_selector(Expression call)
{
    Frame *function = call.node->list.count ? frame_of_function(call, call.node->list.items[0]) : NULL;
    if (!function)
        return NULL;
    return function->member->type ? typed_bind(function, function->member->type)
                                  : typed_of((Expression){cs_body(function->member), function});
}

/* What a mediator answers to a message: the `T` of its `IRequest<T>`. */
static const Typed *type_of_reply(Reader *reader, const Typed *message)
{
    const Typed *request = typed_as(reader, message, "IRequest");
    const TypedList all = request ? (TypedList){0} : typed_supertypes(reader, message);
    VEC_EACH (supertype, all)
        if (!request && typed_is(*supertype, "ICommand IQuery"))
            request = *supertype;
    return typed_argument(request, 0);
}

/* Ardalis.Specification's repositories. */
static const Typed *type_from_repository(const Frame *frame, const Typed *receiver, const char *name)
{
    if (!text_among(name, "GetByIdAsync AddAsync FirstOrDefaultAsync SingleOrDefaultAsync ListAsync"))
        return NULL;
    const Typed *entity = typed_argument(
        typed_as(frame->reader, receiver, "IRepositoryBase IReadRepositoryBase RepositoryBase"), 0);
    return entity && text_is(name, "ListAsync") ? list_of(frame, entity) : entity;
}

static const Typed *type_of_library_call(Expression call)
{
    Frame *frame = call.frame;
    const CsNode *callee = call.node->a;
    const char *name = name_of(callee);
    const CsNode *first = argument_in(&call.node->list, 0, NULL);
    if (name && callee->type_arguments && text_is(name, "Resolve"))
        return typed_bind(frame, vec_last(callee->type_arguments));
    if (name && callee->type_arguments && text_is(name, "Set"))
        return typed_named(frame->reader->pool, "DbSet", typed_bind(frame, vec_last(callee->type_arguments)));
    if (callee->kind != CS_MEMBER)
        return NULL;
    const Typed *receiver = typed_of((Expression){callee->a, frame});
    const Typed *item = typed_item(frame->reader, receiver);
    const Typed *stored = type_from_repository(frame, receiver, name);
    if (stored)
        return stored;
    if (text_is(name, "CreateClient") && typed_is(receiver, "IHttpClientFactory"))
        return named(frame, "HttpClient");
    if (text_among(name, "CreateDbContext CreateDbContextAsync"))
        return typed_argument(receiver, 0);
    if (text_among(name, "NotFound Null") && text_is(name_of(callee->a), "Against"))
        return typed_of(
            (Expression){argument_in(&call.node->list, text_is(name, "NotFound"), "input"), frame});
    if (text_is(name, "ConfigureAwait"))
        return receiver;
    if (callee->type_arguments &&
        text_among(name, "Map Adapt GetFromJsonAsync ReadFromJsonAsync Deserialize FromResult GetService "
                         "GetRequiredService GetRequiredKeyedService InvokeAsync"))
        return typed_bind(frame, vec_last(callee->type_arguments));
    if (callee->type_arguments && text_among(name, "Empty ProjectTo Cast OfType"))
        return list_of(frame, typed_bind(frame, callee->type_arguments->items[0]));
    if (text_is(name, "FromResult"))
        return typed_of((Expression){first, frame});
    if (text_among(name, SAME_ITEMS))
        return list_of(frame, typed_is_dictionary(receiver) ? NULL : item);
    if (text_among(name, "Select ConvertAll"))
        return list_of(frame, type_of_selector(call));
    if (text_among(name, ONE_ITEM))
        return typed_is_dictionary(receiver) ? NULL : item;
    if (text_among(name, "GetValueOrDefault GetOrAdd AddOrUpdate"))
        return item;
    if (text_among(name, "ToString ToUpper ToLower ToUpperInvariant ToLowerInvariant Trim Serialize") ||
        (text_among(name_of(callee->a), "string String") && text_among(name, "Format Join Concat")))
        return named(frame, "string");
    if (text_among(name, "Any AnyAsync All Contains"))
        return named(frame, "bool");
    if (text_among(name, "Count CountAsync"))
        return named(frame, "int");
    if (text_among(name, "ToDictionary ToDictionaryAsync"))
        return named(frame, "IDictionary");
    if (text_is(name, "NewGuid"))
        return named(frame, "Guid");
    return text_is(name, "Send") ? type_of_reply(frame->reader, typed_of((Expression){first, frame})) : NULL;
}

static const Typed *type_of_call(Expression call)
{
    Frame *callee = frame_as_declared(call);
    const Typed *known = !callee || callee->receiver ? type_of_library_call(call) : NULL;
    if (known)
        return known;
    if (callee && callee->member->type)
        return typed_bind(callee, callee->member->type);
    const Typed *delegate =
        call.node->a->kind == CS_NAME ? typed_of((Expression){call.node->a, call.frame}) : NULL;
    if (typed_is(delegate, "Func") && delegate->arguments.count && vec_last(&delegate->arguments))
        return vec_last(&delegate->arguments);
    return callee ? typed_of((Expression){cs_body(callee->member), callee}) : NULL;
}

/* The type of one element of `var (a, b) = value`. */
static const Typed *type_of_element(const Local *local, Frame *frame)
{
    const Typed *tuple = typed_of((Expression){local->origin->b, frame});
    const CsNodes *elements = &local->origin->a->list;
    for (uint32_t i = 0; typed_is(tuple, "()") && i < elements->count; i++)
        if (elements->items[i] == local->declaration || elements->items[i]->a == local->declaration)
            return typed_argument(tuple, i);
    return NULL;
}

/* The type that its place asks of a `new()`. */
static const Typed *type_expected(Expression expression)
{
    Frame *frame = expression.frame;
    const CsNode *parent = parent_of(expression);
    if (!parent || parent->kind == CS_RETURN)
        return frame->member ? typed_bind(frame, frame->member->type) : NULL;
    if (parent->kind == CS_DECLARE)
        return typed_bind(frame, parent->type);
    if (parent->kind == CS_ASSIGN)
        return typed_of((Expression){parent->a, frame});
    if (parent->kind == CS_CONDITIONAL || parent->kind == CS_CASE || parent->kind == CS_SWITCH ||
        parent->kind == CS_BINARY)
        return type_expected((Expression){parent, frame});
    if (parent->kind == CS_LIST)
        return typed_item(frame->reader, parent->type ? typed_bind(frame, parent->type)
                                                      : type_expected((Expression){parent, frame}));
    const CsNode *call = parent->kind == CS_ARGUMENT ? parent_of((Expression){parent, frame}) : NULL;
    Frame *callee = call ? frame_as_declared((Expression){call, frame}) : NULL;
    for (uint32_t i = 0; callee && i < callee->member->parameters.count; i++)
        if (frame_argument(callee, &callee->member->parameters.items[i]).node == expression.node)
            return typed_bind(callee, callee->member->parameters.items[i].type);
    return NULL;
}

static const Typed *type_of_local(const Local *local, Frame *frame)
{
    const CsNode *declaration = local->declaration;
    const CsNode *origin = local->origin;
    if (declaration->kind == CS_FUNCTION)
        return NULL;
    if (declaration->type)
        return typed_bind(frame, declaration->type);
    if (!origin)
        return local->values.count ? typed_of((Expression){local->values.items[0], frame}) : NULL;
    if (origin->kind == CS_ASSIGN)
        return type_of_element(local, frame);
    if (origin->kind == CS_CALL)
        return text_among(name_of(origin), "TryGetValue TryRemove Remove")
                   ? typed_item(frame->reader, typed_of((Expression){origin->a->a, frame}))
                   : NULL;
    const Typed *subject = origin->kind == CS_NEW ? NULL : typed_of((Expression){origin->a, frame});
    if (origin->kind != CS_FOREACH)
        return subject;
    return typed_is_dictionary(subject) ? NULL : typed_item(frame->reader, subject);
}

static const Typed *type_of_data(Expression access)
{
    const Datum datum = datum_of(access);
    if (!datum.frame)
        return NULL;
    return typed_is_kind(datum.frame->owner, CS_ENUM)
               ? datum.frame->owner
               : typed_bind(datum.frame, datum.parameter ? datum.parameter->type : datum.frame->member->type);
}

static const Typed *type_of_name(Frame *frame, const CsNode *name)
{
    const Variable variable = frame_variable(frame, name);
    if (variable.local)
        return type_of_local(variable.local, variable.frame);
    if (!variable.parameter) {
        const Typed *member = type_of_data((Expression){name, frame});
        return member || !text_is(name->text, "ModelState") ? member : named(frame, "IDictionary");
    }
    if (variable.parameter == variable.frame->member->parameters.items && !variable.parameter->type &&
        variable.frame->item)
        return variable.frame->item;
    const Typed *type = typed_bind(variable.frame, variable.parameter->type);
    return type && !typed_is(type, "object") ? type
                                             : typed_of(frame_argument(variable.frame, variable.parameter));
}

static const Typed *type_of_access(Frame *frame, const CsNode *node)
{
    const Typed *receiver = typed_of((Expression){node->a, frame});
    for (size_t i = 0; receiver && i < receiver->labels.count; i++)
        if (text_is(receiver->labels.items[i], node->text))
            return receiver->arguments.items[i];
    const Typed *member = type_of_data((Expression){node, frame});
    if (member)
        return member;
    if (text_among(node->text, "Value CurrentValue") &&
        typed_is(receiver, "Result ErrorOr Lazy IOptions IOptionsSnapshot IOptionsMonitor"))
        return typed_argument(receiver, 0);
    if (text_among(node->text, "Errors FirstError ErrorsOrEmptyList") &&
        typed_is(receiver, "ErrorOr IErrorOr Result"))
        return text_is(node->text, "FirstError") ? named(frame, "Error")
                                                 : list_of(frame, named(frame, "Error"));
    if (text_is(node->text, "Value") && receiver && receiver->nullable)
        return receiver;
    if (text_is(node->text, "Values") && typed_is_dictionary(receiver))
        return list_of(frame, typed_argument(receiver, 1));
    if (text_among(node->text, "Count Length") && typed_is_collection(receiver))
        return named(frame, "int");
    const Typed *root = typed_root(frame->reader, receiver);
    if (text_is(node->text, "Message") ? root && text_ends(root->name, "Exception")
                                       : text_is(node->text, "Empty") && text_is(name_of(node->a), "string"))
        return named(frame, "string");
    return text_among(node->text, "UtcNow Now") && text_starts(name_of(node->a), "DateTime")
               ? named(frame, node->a->text)
               : NULL;
}

static const Typed *type_of_anonymous(Frame *frame, const CsNode *node)
{
    Pool *pool = frame->reader->pool;
    Typed *type = pool_copy(pool, &(Typed){.name = "{}"}, sizeof(Typed));
    VEC_EACH (member, node->list) {
        if (!(*member)->text)
            continue;
        const CsNode *value = (*member)->a;
        const bool may_be_skipped = value->conditional || (value->kind == CS_CALL && value->a->conditional);
        vec_push(pool, &type->labels, (*member)->text);
        vec_push(pool, &type->arguments, may_be_skipped ? NULL : typed_of((Expression){value, frame}));
    }
    return type;
}

static const Typed *type_of_number(const Frame *frame, const char *text)
{
    return named(frame, text_starts_nocase(text, "0x") || !strpbrk(text, ".eEfFdDmM") ? "int" : "double");
}

static const Typed *infer(Expression expression)
{
    const CsNode *node = expression.node;
    Frame *frame = expression.frame;
    const Typed *type = NULL;
    switch (node->kind) {
    case CS_STRING:
    case CS_INTERPOLATED:
        return named(frame, "string");
    case CS_NUMBER:
        return type_of_number(frame, node->text);
    case CS_TRUE:
    case CS_FALSE:
    case CS_IS:
        return named(frame, "bool");
    case CS_NEW:
        return node->type ? typed_bind(frame, node->type) : type_expected(expression);
    case CS_CAST:
        return typed_bind(frame, node->type);
    case CS_LIST:
        return node->type
                   ? typed_bind(frame, node->type)
                   : list_of(frame,
                             node->list.count ? typed_of((Expression){node->list.items[0], frame}) : NULL);
    case CS_ANONYMOUS:
        return type_of_anonymous(frame, node);
    case CS_THIS:
        return typed_of_self(frame);
    case CS_BASE:
        return typed_base(frame->reader, frame->owner ? frame->owner : typed_of_self(frame));
    case CS_NAME:
        return type_of_name(frame, node);
    case CS_MEMBER:
        return type_of_access(frame, node);
    case CS_CALL:
        return type_of_call(expression);
    case CS_INDEX:
        return typed_item(frame->reader, typed_of((Expression){node->a, frame}));
    case CS_AWAIT:
    case CS_WITH:
    case CS_ASSIGN:
        return typed_of((Expression){node->a, frame});
    case CS_CONDITIONAL:
        type = typed_of((Expression){node->b, frame});
        return type ? type : typed_of((Expression){node->c, frame});
    case CS_SWITCH:
        VEC_EACH (arm, node->list) {
            const Typed *given = typed_of((Expression){(*arm)->c, frame});
            if (type && !typed_agree(type, given))
                return NULL;
            type = type ? type : given;
        }
        return type;
    case CS_BINARY:
        if (node->op >= CS_OP_EQUAL && node->op <= CS_OP_GREATER_EQUAL)
            return named(frame, "bool");
        type = typed_of((Expression){node->a, frame});
        if (node->op == CS_OP_COALESCE)
            return type ? type : typed_of((Expression){node->b, frame});
        type = typed_is(type, "string") ? type : typed_of((Expression){node->b, frame});
        return typed_is(type, "string") ? type : NULL;
    default:
        return NULL;
    }
}

const Typed *typed_of(Expression expression)
{
    static const Typed unknown;
    if (!expression.node)
        return NULL;
    Frame *frame = expression.frame;
    Reader *reader = frame->reader;
    const Typed *type = map_get_at(&frame->types, expression.node);
    if (type || reader->nesting > DEEPEST_INFERENCE || !frame_step(frame))
        return type == &unknown ? NULL : type;
    /* An expression whose type depends on itself has none. */
    map_put_at(reader->pool, &frame->types, expression.node, &unknown);
    reader->nesting++;
    type = infer(expression);
    reader->nesting--;
    if (type || !reader->steps)
        map_put_at(reader->pool, &frame->types, expression.node, type);
    return type;
}

const Typed *typed_of_object(Expression expression)
{
    const Typed *type = typed_of(expression);
    if (type && type->source && !typed_is_abstract(type))
        return type;
    const Typed *behind = typed_of(expression_behind(expression));
    return behind && behind->source ? behind : type;
}
