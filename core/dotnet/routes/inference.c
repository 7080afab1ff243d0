/* The types of expressions, and the methods that calls lead to. Where the source does not say, the answer is
 * NULL. */
#include "core/dotnet/routes/typed.h"

enum { DEEPEST_INFERENCE = 48 };

#define SAME_ITEMS                                                                                           \
    "Where OrderBy OrderByDescending ThenBy ThenByDescending Skip Take Distinct Reverse Concat "             \
    "AsNoTracking AsEnumerable AsQueryable AsAsyncEnumerable AsReadOnly Include ThenInclude ToList "         \
    "ToListAsync ToArray ToArrayAsync ToHashSet FindAll"
#define ONE_ITEM                                                                                             \
    "First FirstAsync FirstOrDefault FirstOrDefaultAsync Single SingleAsync SingleOrDefault "                \
    "SingleOrDefaultAsync Last LastOrDefault Find FindAsync ElementAt"

static const Typed *infer(Expression expression, int depth);

static const Typed *named(const Frame *frame, const char *name)
{
    return typed_named(frame->reader->pool, name, NULL);
}

static const Typed *list_of(const Frame *frame, const Typed *item)
{
    return typed_named(frame->reader->pool, "List", item);
}

/* What indexing or enumerating gives; for a dictionary, its values' type. */
static const Typed *item_of(Reader *reader, const Typed *type)
{
    type = typed_root(reader, type);
    if (typed_is_dictionary(type))
        return typed_argument(type, 1);
    return typed_is_collection(type) ? typed_argument(type, 0) : NULL;
}

static bool takes(const CsMember *method, size_t count)
{
    size_t least = 0;
    VEC_EACH (parameter, method->parameters)
        least += !parameter->default_value && !parameter->is_params;
    return count >= least && (count <= method->parameters.count ||
                              (method->parameters.count && vec_last(&method->parameters).is_params));
}

/* An interface's first base, or a class's base class. */
static const Typed *next_owner(Reader *reader, const Typed *type)
{
    const CsDecl *decl = type->source->parts.items[0];
    if (decl->kind != CS_INTERFACE || !decl->bases.count)
        return typed_base(reader, type);
    return typed_bind(&(Frame){.reader = reader, .scope = {type->source->project, decl}, .owner = type},
                      decl->bases.items[0]);
}

/* The method that a call (or, without arguments, a method group) of that name on the type leads to. */
static Frame *find_method(Reader *reader, const Typed *self, const char *name, const CsNodes *arguments)
{
    const Typed *owner = self;
    for (int step = 0; owner && owner->source && step < DEEPEST_CALL;
         step++, owner = next_owner(reader, owner)) {
        const CsSymbols *symbols = cs_members(reader->program, owner->source, name);
        VEC_EACH (symbol, *symbols)
            if (symbol->member->kind == CS_METHOD && (!arguments || takes(symbol->member, arguments->count)))
                return frame_of_member(reader, self, owner, symbol->member);
    }
    return NULL;
}

static const Typed *type_of_parameter_named(Reader *reader, const Typed *owner, const char *name)
{
    VEC_EACH (decl, owner->source->parts)
        for (size_t i = 0; (*decl)->primary && i < (*decl)->primary->parameters.count; i++)
            if (text_is((*decl)->primary->parameters.items[i].name, name))
                return typed_bind(frame_of_member(reader, owner, owner, (*decl)->primary),
                                  (*decl)->primary->parameters.items[i].type);
    return NULL;
}

/* The type of a field, a property or a primary constructor's parameter. */
static const Typed *type_of_member(Reader *reader, const Typed *owner, const char *name)
{
    for (size_t i = 0; owner && i < owner->labels.count; i++)
        if (text_is(owner->labels.items[i], name))
            return owner->arguments.items[i];
    for (int step = 0; owner && owner->source && step < DEEPEST_CALL;
         step++, owner = next_owner(reader, owner)) {
        const CsSymbols *symbols = cs_members(reader->program, owner->source, name);
        VEC_EACH (symbol, *symbols)
            if (symbol->member->kind == CS_FIELD || symbol->member->kind == CS_PROPERTY)
                return typed_bind(frame_of_member(reader, owner, owner, symbol->member),
                                  symbol->member->type);
        const Typed *type = type_of_parameter_named(reader, owner, name);
        if (type)
            return type;
    }
    return NULL;
}

static const Typed *self_of(const Frame *frame)
{
    Reader *reader = frame->reader;
    return frame->self ? frame->self
                       : typed_of_source(reader->pool, cs_type_of(reader->program, frame->scope.project,
                                                                  frame->scope.decl));
}

/* The repository's type that a name such as `Orders` or `Shop.Orders` means. */
static const Typed *type_named_by(const Frame *frame, const CsNode *node)
{
    if (node->kind != CS_NAME && node->kind != CS_MEMBER)
        return NULL;
    CsTypeRef reference = {.name = node->text,
                           .arguments = node->type_arguments ? *node->type_arguments : (CsTypeRefs){0}};
    for (const CsNode *part = node->a; part; part = part->a) {
        if (part->kind != CS_NAME && part->kind != CS_MEMBER)
            return NULL;
        reference.qualifier = reference.qualifier
                                  ? pool_format(frame->reader->pool, "%s.%s", part->text, reference.qualifier)
                                  : part->text;
    }
    return cs_resolve(frame->reader->program, frame->scope, &reference) ? typed_bind(frame, &reference)
                                                                        : NULL;
}

static const Typed *type_of_receiver(Frame *frame, const CsNode *receiver, int depth)
{
    const Typed *type = infer((Expression){receiver, frame}, depth);
    return type ? type : type_named_by(frame, receiver);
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
    for (size_t i = 0; written->arguments.count == given->arguments.count && i < written->arguments.count;
         i++)
        unify(callee, written->arguments.items[i], given->arguments.items[i]);
}

static void bind_type_arguments(Frame *callee, const CsTypeRefs *written, int depth)
{
    const CsMember *method = callee->member;
    for (size_t i = 0; i < method->type_parameters.count; i++)
        vec_push(callee->reader->pool, &callee->type_arguments,
                 written && i < written->count ? typed_bind(callee->caller, written->items[i]) : NULL);
    if (written || !method->type_parameters.count)
        return;
    VEC_EACH (parameter, method->parameters)
        unify(callee, parameter->type, infer(frame_argument(callee, parameter), depth));
}

static Frame *find_extension(Frame *frame, const CsNode *name, const Typed *receiver,
                             const CsNodes *arguments)
{
    Reader *reader = frame->reader;
    const CsSymbols *symbols = cs_extensions(reader->program, frame->scope, name->text);
    const CsSymbol *best = NULL;
    VEC_EACH (symbol, *symbols) {
        const CsTypeRef *wanted = symbol->member->parameters.items[0].type;
        if (!wanted || (arguments && !takes(symbol->member, arguments->count + 1)))
            continue;
        const bool exact = receiver && text_is(wanted->name, receiver->name) &&
                           wanted->arguments.count == receiver->arguments.count;
        best = !best || exact ? symbol : best;
        if (exact)
            break;
    }
    if (!best)
        return NULL;
    const Typed *owner = typed_of_source(reader->pool, best->type);
    Frame *callee = frame_of_member(reader, owner, owner, best->member);
    callee->receiver = name->a;
    return callee;
}

static Frame *find_by_simple_name(Frame *frame, const CsNode *name, const CsNodes *arguments)
{
    Reader *reader = frame->reader;
    const Variable variable = frame_variable(frame, name);
    if (variable.frame)
        return variable.local && variable.local->declaration->kind == CS_FUNCTION
                   ? frame_inside(variable.frame, variable.local->declaration->function)
                   : NULL;
    Frame *callee = find_method(reader, self_of(frame), name->text, arguments);
    for (const CsDecl *outer = frame->scope.decl->outer; outer && !callee; outer = outer->outer)
        callee = find_method(
            reader, typed_of_source(reader->pool, cs_type_of(reader->program, frame->scope.project, outer)),
            name->text, arguments);
    const CsUsings *usings = cs_usings(reader->program, frame->scope);
    VEC_EACH (using, *usings)
        if (!callee && using->is_static)
            callee = find_method(reader, typed_bind(frame, using->target), name->text, arguments);
    return callee;
}

/* How many arguments are known to have the very type of their parameter. */
static size_t exact_arguments(const Frame *callee, const CsMember *method, int depth)
{
    size_t exact = 0;
    VEC_EACH (parameter, method->parameters) {
        const CsNode *argument =
            argument_in(callee->arguments, (int)(parameter - method->parameters.items), parameter->name);
        const Typed *given = infer((Expression){argument, callee->caller}, depth);
        exact += given && parameter->type && text_is(given->name, parameter->type->name);
    }
    return exact;
}

/* Moves the frame to the overload in its class that fits the arguments best. */
static void choose_overload(Frame *callee, int depth)
{
    const CsSymbols *overloads =
        cs_members(callee->reader->program, callee->owner->source, callee->member->name);
    size_t best = 0;
    VEC_EACH (overload, *overloads) {
        const bool possible = overloads->count > 1 && takes(overload->member, callee->arguments->count);
        const size_t exact = possible ? exact_arguments(callee, overload->member, depth) : 0;
        if (exact > best) {
            best = exact;
            callee->member = overload->member;
            callee->scope.decl = overload->member->owner;
        }
    }
}

/* Also gives the receiver's type, so that a chain of calls is inferred only once. */
static Frame *find_callee(const Typed **receiver, Expression call, int depth)
{
    Frame *frame = call.frame;
    const CsNode *name = call.node->kind == CS_CALL ? call.node->a : call.node;
    const CsNodes *arguments = call.node->kind == CS_CALL ? &call.node->list : NULL;
    Frame *callee = NULL;
    if (name->kind == CS_NAME) {
        callee = find_by_simple_name(frame, name, arguments);
    } else if (name->kind == CS_MEMBER) {
        *receiver = type_of_receiver(frame, name->a, depth);
        callee = find_method(frame->reader, *receiver, name->text, arguments);
        callee = callee ? callee : find_extension(frame, name, *receiver, arguments);
    }
    if (!callee)
        return NULL;
    callee->caller = frame;
    callee->arguments = arguments;
    callee->depth = frame->depth + 1;
    if (arguments && !callee->outer && !callee->receiver)
        choose_overload(callee, depth);
    bind_type_arguments(callee, name->type_arguments, depth);
    return callee;
}

/* What a lambda, or a method group, gives for one item. */
static const Typed *type_of_selector(Frame *frame, const CsNode *selector, const Typed *item, int depth)
{
    if (!selector)
        return NULL;
    if (selector->kind != CS_LAMBDA) {
        const Typed *receiver = NULL;
        const Frame *callee = find_callee(&receiver, (Expression){selector, frame}, depth);
        return callee ? typed_bind(callee, callee->member->type) : NULL;
    }
    Frame *inner = frame_inside(frame, selector->function);
    inner->item = item;
    return infer((Expression){cs_body(selector->function), inner}, depth);
}

/* What a mediator answers to a request: the `T` of its `IRequest<T>`. */
static const Typed *type_of_reply(Reader *reader, const Typed *request)
{
    const CsDecl *decl = request && request->source ? request->source->parts.items[0] : NULL;
    for (size_t i = 0; decl && i < decl->bases.count; i++) {
        const CsTypeRef *base = decl->bases.items[i];
        if (text_is(base->name, "IRequest") && base->arguments.count == 1)
            return typed_bind(
                &(Frame){.reader = reader, .scope = {request->source->project, decl}, .owner = request},
                base->arguments.items[0]);
    }
    return NULL;
}

static const Typed *type_of_library_call(Expression call, const Typed *receiver, int depth)
{
    Frame *frame = call.frame;
    const CsNode *callee = call.node->a;
    const char *name = name_of(callee);
    const CsNode *first = argument_in(&call.node->list, 0, NULL);
    const Typed *item = item_of(frame->reader, receiver);
    if (callee->kind != CS_MEMBER)
        return NULL;
    if (text_is(name, "ConfigureAwait"))
        return receiver;
    if (callee->type_arguments &&
        text_among(name, "Map Adapt GetFromJsonAsync ReadFromJsonAsync Deserialize FromResult"))
        return typed_bind(frame, vec_last(callee->type_arguments));
    if (callee->type_arguments && text_among(name, "Empty Set ProjectTo Cast OfType"))
        return list_of(frame, typed_bind(frame, callee->type_arguments->items[0]));
    if (text_is(name, "FromResult"))
        return infer((Expression){first, frame}, depth);
    if (text_among(name, SAME_ITEMS))
        return list_of(frame, typed_is_dictionary(receiver) ? NULL : item);
    if (text_among(name, "Select ConvertAll"))
        return list_of(frame,
                       type_of_selector(frame, first, typed_is_dictionary(receiver) ? NULL : item, depth));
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
    return text_is(name, "Send") ? type_of_reply(frame->reader, infer((Expression){first, frame}, depth))
                                 : NULL;
}

static const Typed *type_of_call(Expression call, int depth)
{
    const Typed *receiver = NULL;
    const Frame *callee = find_callee(&receiver, call, depth);
    const Typed *known = !callee || callee->receiver ? type_of_library_call(call, receiver, depth) : NULL;
    return known || !callee ? known : typed_bind(callee, callee->member->type);
}

static const Typed *type_of_local(const Local *local, Frame *frame, int depth)
{
    const CsNode *declaration = local->declaration;
    const CsNode *origin = local->origin;
    if (declaration->kind == CS_FUNCTION)
        return NULL;
    if (declaration->type)
        return typed_bind(frame, declaration->type);
    if (!origin)
        return local->values.count ? infer((Expression){local->values.items[0], frame}, depth) : NULL;
    if (origin->kind == CS_CALL)
        return text_among(name_of(origin), "TryGetValue TryRemove Remove")
                   ? item_of(frame->reader, infer((Expression){origin->a->a, frame}, depth))
                   : NULL;
    const Typed *subject = origin->kind == CS_NEW ? NULL : infer((Expression){origin->a, frame}, depth);
    if (origin->kind != CS_FOREACH)
        return subject;
    return typed_is_dictionary(subject) ? NULL : item_of(frame->reader, subject);
}

static const Typed *type_of_name(Frame *frame, const CsNode *name, int depth)
{
    const Variable variable = frame_variable(frame, name);
    if (variable.local)
        return type_of_local(variable.local, variable.frame, depth);
    if (!variable.parameter) {
        const Typed *member = type_of_member(frame->reader, self_of(frame), name->text);
        return member || !text_is(name->text, "ModelState") ? member : named(frame, "IDictionary");
    }
    if (!variable.parameter->type)
        return variable.parameter == variable.frame->member->parameters.items ? variable.frame->item : NULL;
    const Typed *type = typed_bind(variable.frame, variable.parameter->type);
    return type && !typed_is(type, "object")
               ? type
               : infer(frame_argument(variable.frame, variable.parameter), depth);
}

static const Typed *type_of_access(Frame *frame, const CsNode *node, int depth)
{
    const Typed *receiver = type_of_receiver(frame, node->a, depth);
    const Typed *member = type_of_member(frame->reader, receiver, node->text);
    if (member)
        return member;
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

static const Typed *type_of_anonymous(Frame *frame, const CsNode *node, int depth)
{
    Pool *pool = frame->reader->pool;
    Typed *type = pool_copy(pool, &(Typed){.name = "{}"}, sizeof(Typed));
    VEC_EACH (member, node->list) {
        if (!(*member)->text)
            continue;
        const CsNode *value = (*member)->a;
        const bool may_be_skipped = value->conditional || (value->kind == CS_CALL && value->a->conditional);
        vec_push(pool, &type->labels, (*member)->text);
        vec_push(pool, &type->arguments, may_be_skipped ? NULL : infer((Expression){value, frame}, depth));
    }
    return type;
}

static const Typed *type_of_number(const Frame *frame, const char *text)
{
    return named(frame, text_starts_nocase(text, "0x") || !strpbrk(text, ".eEfFdDmM") ? "int" : "double");
}

static const Typed *infer(Expression expression, int depth)
{
    const CsNode *node = expression.node;
    Frame *frame = expression.frame;
    if (!node || ++depth > DEEPEST_INFERENCE || !frame_step(frame))
        return NULL;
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
    case CS_CAST:
        return typed_bind(frame, node->type);
    case CS_LIST:
        return node->type
                   ? typed_bind(frame, node->type)
                   : list_of(frame, node->list.count ? infer((Expression){node->list.items[0], frame}, depth)
                                                     : NULL);
    case CS_ANONYMOUS:
        return type_of_anonymous(frame, node, depth);
    case CS_THIS:
        return self_of(frame);
    case CS_BASE:
        return typed_base(frame->reader, frame->owner ? frame->owner : self_of(frame));
    case CS_NAME:
        return type_of_name(frame, node, depth);
    case CS_MEMBER:
        return type_of_access(frame, node, depth);
    case CS_CALL:
        return type_of_call(expression, depth);
    case CS_INDEX:
        return item_of(frame->reader, infer((Expression){node->a, frame}, depth));
    case CS_AWAIT:
    case CS_WITH:
    case CS_ASSIGN:
        return infer((Expression){node->a, frame}, depth);
    case CS_CONDITIONAL:
        type = infer((Expression){node->b, frame}, depth);
        return type ? type : infer((Expression){node->c, frame}, depth);
    case CS_BINARY:
        if (node->op >= CS_OP_EQUAL && node->op <= CS_OP_GREATER_EQUAL)
            return named(frame, "bool");
        type = infer((Expression){node->a, frame}, depth);
        if (node->op == CS_OP_COALESCE)
            return type ? type : infer((Expression){node->b, frame}, depth);
        type = typed_is(type, "string") ? type : infer((Expression){node->b, frame}, depth);
        return typed_is(type, "string") ? type : NULL;
    default:
        return NULL;
    }
}

const Typed *typed_of(Expression expression)
{
    return infer(expression, 0);
}

Frame *frame_of_call(Expression call)
{
    const Typed *receiver = NULL;
    return find_callee(&receiver, call, 0);
}
