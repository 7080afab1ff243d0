/* One FluentValidation validator, rule by rule. */
#include "core/dotnet/routes/validators.h"

#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/choices.h"
#include "core/dotnet/routes/provisos.h"
#include "core/dotnet/routes/rules.h"

#define CONDITIONS "When WhenAsync Unless UnlessAsync"
#define MOMENTS "Now UtcNow Today GetUtcNow GetLocalNow"
#define NO_RULES "Cascade Configure OverridePropertyName OverrideIndexer Where"

enum { DEEPEST_VALIDATOR = 6 };

static const Proviso unread_condition = {0};

/* Where `RuleFor` stands. */
typedef struct {
    Schema *object;
    const Aliases *aliases; /* may be NULL */
    Frame *frame;
    Checker checker;
    const Strings *rule_sets; /* that the handler asks for */
    const Proviso *condition; /* under which its rules hold; NULL for always */
    int depth;
} Scope;

/* What one chain of rules is about. */
typedef struct {
    Scope scope;
    Ruling ruling;
    SchemaMember *member; /* NULL for a list's items, and for the whole object */
    Expression call;      /* of the rule being read */
} Subject;

static void read_validator(Scope scope, const Typed *validator);
static bool read_statement(void *context, const CsNode *node);

static void read_body(Scope scope, Frame *frame)
{
    scope.frame = frame;
    if (frame && ++scope.depth <= DEEPEST_VALIDATOR)
        walk_nodes(cs_body(frame->member), read_statement, &scope);
}

static Frame *frame_of_lambda(Frame *frame, const CsNode *node)
{
    return node && node->kind == CS_LAMBDA ? frame_inside(frame, node->function) : NULL;
}

/* The calls of `a().b().c()`, first to last. */
static CsNodes calls_of(Pool *pool, const CsNode *chain)
{
    CsNodes reversed = {0}, calls = {0};
    for (; chain && chain->kind == CS_CALL;
         chain = chain->callee->kind == CS_MEMBER ? chain->callee->target : NULL)
        vec_push(pool, &reversed, chain);
    while (reversed.count)
        vec_push(pool, &calls, reversed.items[--reversed.count]);
    return calls;
}

static SchemaMember *member_called(const Schema *object, const char *code_name)
{
    VEC_EACH (member, object->members)
        if (text_is_nocase(member->code_name, code_name))
            return member;
    return NULL;
}

static Schema *own(Pool *pool, const Schema **shared)
{
    Schema *copy = schema_copy(pool, *shared);
    *shared = copy;
    return copy;
}

static bool enter(Subject *subject, SchemaMember *member)
{
    subject->member = member;
    subject->ruling.schema = own(subject->ruling.pool, &member->schema);
    return true;
}

/* Follows `x.Address.City` down from the scope's object, or to a parameter of that whole name. False if it
 * leads to no input. */
static bool descend(Subject *subject, const CsNode *path)
{
    Pool *pool = subject->ruling.pool;
    if (!path || path->kind != CS_MEMBER)
        return path && path->kind == CS_NAME;
    SchemaMember *flat = path->target->kind == CS_MEMBER && path->target->target->kind == CS_NAME
                             ? member_called(subject->ruling.schema,
                                             text_concat(pool, path->target->text, ".", path->text, NULL))
                             : NULL;
    if (flat)
        return enter(subject, flat);
    if (!descend(subject, path->target))
        return false;
    const Aliases *aliases = path->target->kind == CS_NAME ? subject->scope.aliases : NULL;
    const char *alias = aliases ? map_get(&aliases->inputs, text_lower(pool, path->text)) : NULL;
    SchemaMember *member = member_called(subject->ruling.schema, alias ? alias : path->text);
    if (!member)
        return alias ? !*alias : text_is(path->text, "Value") && subject->member;
    return enter(subject, member);
}

/* The wire name of the member that a lambda such as `x => x.Start` picks, or NULL. */
static const char *sibling_in(const Subject *subject, const CsNode *lambda)
{
    const CsNode *body = lambda && lambda->kind == CS_LAMBDA ? cs_body(lambda->function) : NULL;
    if (body && body->kind == CS_MEMBER && text_is(body->text, "Value") && body->target->kind == CS_MEMBER)
        body = body->target;
    if (!body || body->kind != CS_MEMBER || body->target->kind != CS_NAME)
        return NULL;
    const Aliases *aliases = subject->scope.aliases;
    const char *alias =
        aliases ? map_get(&aliases->inputs, text_lower(subject->ruling.pool, body->text)) : NULL;
    const SchemaMember *member = member_called(subject->scope.object, alias ? alias : body->text);
    return member ? member->name : NULL;
}

static void add_check(const Subject *subject)
{
    rule_add_check(&subject->ruling, (OwnCheck){subject->call, .proviso = subject->scope.condition});
}

static void add_unread(const Subject *subject, const char *name)
{
    rule_add_text(&subject->ruling, RULE_UNREAD, name);
    if (!text_among(name, "Null Empty IsInEnum PrecisionScale ScalePrecision"))
        add_check(subject);
}

static void add_comparison(const Subject *subject, bool greater, bool or_equal, Expression limit)
{
    static const char *const bounds[2][2] = {{"exclusiveMaximum", "maximum"},
                                             {"exclusiveMinimum", "minimum"}};
    const char *other = node_names(limit.node, MOMENTS) ? RULE_NOW : sibling_in(subject, limit.node);
    if (text_among(subject->ruling.schema->format, "date date-time"))
        add_check(subject);
    if (!other) {
        rule_add_bound(&subject->ruling, bounds[greater][or_equal], limit);
        return;
    }
    rule_add_text(&subject->ruling, greater ? RULE_AFTER : RULE_BEFORE, other);
    if (node_names(limit.node, "AddYears AddMonths AddDays AddHours"))
        rule_add_text(&subject->ruling, RULE_UNREAD, "a distance from now");
}

static void add_equality(const Subject *subject, bool equal, Expression value)
{
    const char *other = sibling_in(subject, value.node);
    const Doc *constant = other ? NULL : constant_doc(value);
    if (other)
        rule_add_text(&subject->ruling, equal ? RULE_EQUALS : RULE_DIFFERS, other);
    else if (equal && constant && !doc_get(subject->ruling.schema->source, "enum"))
        rule_add(&subject->ruling, "const", constant);
    else if (!equal && (text_is(name_of(value.node), "Empty") || (constant && text_is(constant->text, "0"))))
        rule_add_flag(&subject->ruling, RULE_NOT_EMPTY);
    else
        rule_add_text(&subject->ruling, RULE_UNREAD, equal ? "Equal" : "NotEqual");
}

static void add_presence(const Subject *subject, bool not_empty)
{
    const Ruling *ruling = &subject->ruling;
    const Schema *schema = ruling->schema;
    const bool is_value = !schema->nullable && schema->type != SCHEMA_OBJECT &&
                          schema->type != SCHEMA_ARRAY &&
                          (schema->type != SCHEMA_STRING || schema->format || schema->type_name);
    if ((not_empty || !is_value) && rule_require(ruling) && subject->member)
        subject->member->required = true;
    if (subject->scope.condition && subject->member)
        subject->member->proviso =
            !subject->member->proviso || subject->member->proviso == subject->scope.condition
                ? subject->scope.condition
                : &unread_condition;
    if (!not_empty || schema->type == SCHEMA_OBJECT)
        return;
    rule_add_flag(ruling, RULE_NOT_EMPTY);
    if (schema->type == SCHEMA_ARRAY || (schema->type == SCHEMA_STRING && !is_value && !schema->format))
        rule_add(ruling, schema->type == SCHEMA_ARRAY ? "minItems" : "minLength",
                 doc_scalar(ruling->pool, DOC_NUMBER, "1"));
}

/* Whether it is the lambda's parameter itself, or its `Value` or `Date`. */
static bool is_the_value(const CsNode *node)
{
    while (node->kind == CS_MEMBER && text_among(node->text, "Value Date"))
        node = node->target;
    return node->kind == CS_NAME;
}

/* Reads `v => v > limit`, `v => v.Any()` and `v => v.Count > 0`. */
static bool add_simple_predicate(const Subject *subject, Expression lambda)
{
    const bool unary =
        lambda.node && lambda.node->kind == CS_LAMBDA && lambda.node->function->parameters.count == 1;
    const CsNode *body = unary ? cs_body(lambda.node->function) : NULL;
    if (!body)
        return false;
    const bool compares =
        body->kind == CS_BINARY && body->op >= CS_OP_LESS && body->op <= CS_OP_GREATER_EQUAL;
    if ((body->kind == CS_CALL && text_is(name_of(body), "Any") && !body->list.count) ||
        (compares && body->op == CS_OP_GREATER && text_among(name_of(body->left), "Count Length") &&
         text_is(body->right->text, "0"))) {
        add_presence(subject, true);
        return true;
    }
    if (!compares || !is_the_value(body->left))
        return false;
    add_comparison(subject, body->op >= CS_OP_GREATER,
                   body->op == CS_OP_LESS_EQUAL || body->op == CS_OP_GREATER_EQUAL,
                   (Expression){body->right, lambda.frame});
    return true;
}

static void add_predicate(const Subject *subject, Expression predicate)
{
    const Ruling *ruling = &subject->ruling;
    if (add_simple_predicate(subject, predicate))
        return;
    const Choices choices = ruling->schema->type_name ? (Choices){0} : choices_of(predicate);
    const bool fits =
        choices.values && choices.values->entries.count && ruling->schema->type >= SCHEMA_STRING &&
        (choices.values->entries.items->value->kind == DOC_STRING) == (ruling->schema->type == SCHEMA_STRING);
    if (!fits)
        add_unread(subject, "Must");
    else if (choices.is_all)
        rule_add(ruling, "enum", choices.values);
    else
        schema_set(ruling->pool, ruling->schema, "examples", choices.values);
}

static void add_enum_names(const Subject *subject, Expression type_of)
{
    const bool named = type_of.node && type_of.node->kind == CS_TYPEOF;
    const Doc *names =
        enum_names(subject->ruling.pool, named ? typed_bind(type_of.frame, type_of.node->type) : NULL);
    if (names)
        rule_add(&subject->ruling, "enum", names);
    else
        rule_add_text(&subject->ruling, RULE_UNREAD, "IsEnumName");
}

/* False if the call is none of the library's rules for a value. */
static bool add_value_rule(const Subject *subject, const char *name, Expression first, Expression second)
{
    const Ruling *ruling = &subject->ruling;
    const Doc *values = doc_get(ruling->schema->source, "enum");
    if (text_among(name, "NotNull NotEmpty")) {
        add_presence(subject, text_is(name, "NotEmpty"));
    } else if (text_among(name, "Length MinimumLength MaximumLength")) {
        const Expression none = {0}, most = second.node ? second : first;
        rule_add_size(ruling, text_is(name, "MaximumLength") ? none : first,
                      text_is(name, "MinimumLength") ? none : most);
    } else if (text_among(name, "GreaterThan GreaterThanOrEqualTo LessThan LessThanOrEqualTo")) {
        add_comparison(subject, *name == 'G', text_among(name, "GreaterThanOrEqualTo LessThanOrEqualTo"),
                       first);
    } else if (text_among(name, "InclusiveBetween ExclusiveBetween")) {
        add_comparison(subject, true, *name == 'I', first);
        add_comparison(subject, false, *name == 'I', second);
    } else if (text_among(name, "Equal NotEqual")) {
        add_equality(subject, *name == 'E', first);
    } else if (text_is(name, "Matches")) {
        const bool built = first.node && first.node->kind == CS_NEW;
        rule_add_text(
            ruling, "pattern",
            text_of((Expression){built ? argument_in(&first.node->list, 0, NULL) : first.node, first.frame}));
    } else if (text_among(name, "EmailAddress CreditCard")) {
        rule_add_format(ruling, *name == 'E' ? "email" : "credit-card");
    } else if (text_is(name, "IsInEnum") && values) {
        rule_add(ruling, "enum", values);
    } else if (text_is(name, "IsEnumName")) {
        add_enum_names(subject, first);
    } else if (text_is(name, "Must")) {
        add_predicate(subject, first);
    } else if (text_is(name, "MustAsync")) {
        add_check(subject);
    } else {
        return false;
    }
    return true;
}

static void read_chain(Subject subject, Frame *frame, const CsNodes *calls, size_t first);

/* Reads a lambda or an extension method that chains rules on its first parameter. */
static void read_chaining(Subject subject, Frame *frame)
{
    const CsNode *body = frame ? cs_body(frame->member) : NULL;
    if (!body || ++subject.scope.depth > DEEPEST_VALIDATOR)
        return;
    const CsNodes statements = body->kind == CS_BLOCK ? body->list : (CsNodes){&body, 1, 1};
    VEC_EACH (statement, statements) {
        const CsNode *chain = (*statement)->kind == CS_RETURN || (*statement)->kind == CS_DECLARE
                                  ? (*statement)->value
                                  : *statement;
        const CsNodes calls = calls_of(subject.ruling.pool, chain);
        read_chain(subject, frame, &calls, 0);
    }
}

static Subject items_of(Subject subject)
{
    subject.member = NULL;
    subject.ruling.schema = own(subject.ruling.pool, &subject.ruling.schema->items);
    return subject;
}

/* `given` is a validator, or an IValidator<T> from the container. */
static void read_given(Scope scope, Expression given)
{
    const CsNode *node =
        given.node && given.node->kind == CS_LAMBDA ? cs_body(given.node->function) : given.node;
    const Typed *type = typed_of((Expression){node, given.frame});
    if (type && type->source) {
        read_validator(scope, type);
        return;
    }
    const TypedList validators = validators_of(given.frame->reader, typed_argument(type, 0));
    VEC_EACH (validator, validators)
        read_validator(scope, *validator);
}

static void read_rule(const Subject *subject)
{
    const Expression call = subject->call;
    const char *name = name_of(call.node);
    const Expression first = {argument_in(&call.node->list, 0, NULL), call.frame};
    const Expression second = {argument_in(&call.node->list, 1, NULL), call.frame};
    Scope scope = subject->scope;
    if (!name || text_among(name, CONDITIONS " " NO_RULES) || add_value_rule(subject, name, first, second))
        return;
    if (text_among(name, "SetValidator ChildRules")) {
        scope.object = subject->ruling.schema;
        scope.aliases = NULL;
    }
    if (text_is(name, "SetValidator") && typed_as(call.frame->reader, typed_of(first), "PropertyValidator")) {
        add_unread(subject, name);
    } else if (text_is(name, "SetValidator")) {
        read_given(scope, first);
    } else if (text_among(name, "ChildRules DependentRules")) {
        read_body(scope, frame_of_lambda(call.frame, first.node));
    } else if (text_is(name, "ForEach")) {
        read_chaining(items_of(*subject), frame_of_lambda(call.frame, first.node));
    } else {
        Frame *extension = frame_of_call(call);
        if (extension)
            read_chaining(*subject, extension);
        else if (!sounds_like_rule_option(name))
            add_unread(subject, name);
    }
}

/* Of two conditions, one within the other, neither tells the whole. */
static const Proviso *condition_within(const Scope *scope, const Proviso *outer, Expression call)
{
    return outer ? &unread_condition : proviso_of_call(scope->object, call);
}

/* A condition covers the rules before it in its chain, or with CurrentValidator only the last of them. */
static void read_chain(Subject subject, Frame *frame, const CsNodes *calls, size_t first)
{
    const Proviso **conditions =
        pool_alloc(subject.ruling.pool, (calls->count + 1) * sizeof(const Proviso *));
    const Proviso *covering = subject.scope.condition, *current = covering;
    for (size_t i = calls->count; i-- > first;) {
        const CsNode *call = calls->items[i];
        conditions[i] = current;
        if (text_among(name_of(call), CONDITIONS)) {
            current = condition_within(&subject.scope, current, (Expression){call, frame});
            if (!node_names(argument_in(&call->list, 1, "applyConditionTo"), "CurrentValidator"))
                covering = current;
        } else if (!sounds_like_rule_option(name_of(call))) {
            current = covering;
        }
    }
    for (size_t i = first; i < calls->count && frame_step(frame); i++) {
        subject.scope.condition = conditions[i];
        subject.ruling.sometimes = conditions[i];
        subject.ruling.at = frame_location(frame, calls->items[i]->line);
        subject.call = (Expression){calls->items[i], frame};
        read_rule(&subject);
    }
}

static void read_rule_for(const Scope *scope, const CsNode *opening, const CsNodes *calls)
{
    const CsNode *selector =
        expression_behind((Expression){argument_in(&opening->list, 0, "expression"), scope->frame}).node;
    Subject subject = {*scope, .ruling = {scope->frame->reader->pool, scope->object, scope->checker,
                                          .sometimes = scope->condition}};
    if (!selector || selector->kind != CS_LAMBDA || !descend(&subject, cs_body(selector->function)))
        return;
    read_chain(text_is(name_of(opening), "RuleForEach") ? items_of(subject) : subject, scope->frame, calls,
               1);
}

/* `this.RuleForName(x => x.Name)`, or `Rules.Name(this, x => x.Name)`. */
static bool is_handed_validator(const CsNode *call)
{
    bool handed = call->callee->kind == CS_MEMBER && call->callee->target->kind == CS_THIS;
    VEC_EACH (argument, call->list)
        handed |= (*argument)->value->kind == CS_THIS;
    return handed;
}

static bool read_statement(void *context, const CsNode *node)
{
    const Scope *scope = context;
    Scope conditional = *scope;
    conditional.condition = &unread_condition;
    if (node->kind == CS_IF) {
        walk_nodes(node->then, read_statement, &conditional);
        walk_nodes(node->otherwise, read_statement, &conditional);
        return false;
    }
    if (node->kind != CS_CALL)
        return true;
    const CsNodes calls = calls_of(scope->frame->reader->pool, node);
    if (!calls.items || !frame_step(scope->frame))
        return false;
    const CsNode *opening = calls.items[0];
    const char *name = name_of(opening);
    if (text_among(name, "RuleFor RuleForEach")) {
        read_rule_for(scope, opening, &calls);
    } else if (text_is(name, "RuleSet") && scope->rule_sets->count) {
        if (strings_have(scope->rule_sets,
                         text_of((Expression){argument_in(&opening->list, 0, NULL), scope->frame})))
            read_body(*scope, frame_of_lambda(scope->frame, argument_in(&opening->list, 1, NULL)));
    } else if (text_among(name, CONDITIONS " RuleSet")) {
        VEC_EACH (call, calls) {
            conditional.condition =
                condition_within(scope, scope->condition, (Expression){*call, scope->frame});
            if ((*call)->list.count)
                read_body(conditional, frame_of_lambda(scope->frame, vec_last(&(*call)->list)->value));
        }
    } else if (text_is(name, "Include")) {
        read_given(*scope, (Expression){argument_in(&opening->list, 0, NULL), scope->frame});
    } else if (name && (node->callee->kind == CS_NAME || is_handed_validator(node))) {
        read_body(*scope, frame_of_call((Expression){node, scope->frame}));
    }
    return false;
}

/* The constructor of `base` with what the class that derives from it hands on, such as selectors; or NULL. */
static Frame *base_constructor(Frame *derived, const Typed *base)
{
    const CsNode *call = derived ? derived->member->initializer : NULL;
    return call && call->list.count && call->callee->kind == CS_BASE
               ? frame_of_constructor(derived, base, &call->list)
               : NULL;
}

static void read_validator(Scope scope, const Typed *validator)
{
    Reader *reader = scope.frame->reader;
    Frame *constructor = NULL;
    for (const Typed *owner = validator; owner && owner->source; owner = typed_base(reader, owner)) {
        constructor = base_constructor(constructor, owner);
        if (constructor) {
            read_body(scope, constructor);
            continue;
        }
        const CsMember *primary = owner->source->parts.items[0]->primary;
        constructor = primary ? frame_of_member(reader, validator, owner, primary) : NULL;
        VEC_EACH (symbol, *cs_members(reader->program, owner->source, owner->name))
            if (symbol->member->kind == CS_CONSTRUCTOR)
                read_body(scope, constructor = frame_of_member(reader, validator, owner, symbol->member));
    }
}

void validator_read(Schema *object, Reader *reader, const Typed *validator, const Aliases *aliases,
                    Checker checker, const Strings *rule_sets)
{
    const CsScope where = {validator->source->project, validator->source->parts.items[0]};
    read_validator(
        (Scope){object, aliases, frame_new(reader, where, NULL), .checker = checker, .rule_sets = rule_sets},
        validator);
}
