/* Follows values through variables, members, constructors and calls. */
#include "core/dotnet/csharp/values.h"

enum { MOST_VALUES = 32, DEEPEST_VALUE = 40 };

static void add_values(Expressions *values, Expression expression);
static void add_member(Expressions *values, Expression object, const char *name);

static void add_value(Expressions *values, Expression value)
{
    VEC_EACH (known, *values)
        if (known->node == value.node && known->frame->arguments == value.frame->arguments)
            return;
    if (values->count < MOST_VALUES)
        vec_push(value.frame->reader->pool, values, value);
}

static const CsNode *element_at(const CsNode *tuple, size_t index)
{
    const CsNode *item = index < tuple->list.count ? tuple->list.items[index] : NULL;
    return item && item->kind == CS_ARGUMENT ? item->value : item;
}

/* A value for one element of `(a, b) = value`. */
static void add_elements(Expressions *values, Expression tuples, size_t index)
{
    const Expressions each = expression_values(tuples);
    VEC_EACH (tuple, each)
        add_values(values, tuple->node->kind == CS_TUPLE
                               ? (Expression){element_at(tuple->node, index), tuple->frame}
                               : *tuple);
}

/* A local, a member of it, or (without a local) a member of `this`, and what is last assigned to it. */
typedef struct {
    const Local *local;
    const char *member;
    const CsNode *use; /* where it is read; NULL for the end of the body */
    CsNodes found;     /* CS_ASSIGN or CS_DECLARE; NULL where nothing has been assigned */
} Target;

static bool is_target(const Target *target, Frame *frame, const CsNode *node)
{
    if (target->member && node->kind == CS_NAME)
        return !target->local && text_is(node->text, target->member) && !frame_variable(frame, node).frame;
    if (target->member) {
        if (node->kind != CS_MEMBER || !text_is(node->text, target->member))
            return false;
        node = node->target->kind == CS_CAST ? node->target->operand : node->target;
    }
    if (!target->local)
        return node->kind == CS_THIS;
    return node == target->local->declaration ||
           (node->kind == CS_NAME && frame_variable(frame, node).local == target->local);
}

/* Which element of the assignment's left side is the target: 0 if it is no tuple; -1 for none. */
static int target_in(const Target *target, Frame *frame, const CsNode *node)
{
    if (node->kind != CS_ASSIGN)
        return node->kind == CS_DECLARE && node->value && is_target(target, frame, node) ? 0 : -1;
    for (uint32_t i = 0; node->left->kind == CS_TUPLE && i < node->left->list.count; i++)
        if (is_target(target, frame, element_at(node->left, i)))
            return (int)i;
    return is_target(target, frame, node->left) ? 0 : -1;
}

static void note_assignment(void *context, Expression statement, Way way, Ways *onward)
{
    Target *target = context;
    const CsNode *node = statement.node;
    Pool *pool = statement.frame->reader->pool;
    if (target->use && node->end > target->use->start) {
        if (node->start <= target->use->start)
            vec_push(pool, &target->found, way.state);
        return;
    }
    if (target_in(target, statement.frame, node) >= 0 && !(node->op == CS_OP_COALESCE && way.state))
        way.state = node;
    vec_push(pool, onward, way);
}

/* False where some way assigns nothing. */
static bool add_assigned(Expressions *values, Frame *frame, Target target)
{
    const Ways ends = ways_through(frame, (Way){0}, note_assignment, &target);
    for (uint32_t i = 0; !target.use && i < ends.count; i++)
        vec_push(frame->reader->pool, &target.found, ends.items[i].state);
    bool always = target.found.count;
    VEC_EACH (found, target.found) {
        const CsNode *node = *found;
        always &= node != NULL;
        if (node && node->kind == CS_DECLARE)
            add_values(values, (Expression){node->value, frame});
        else if (node && node->left->kind == CS_TUPLE)
            add_elements(values, (Expression){node->right, frame}, (size_t)target_in(&target, frame, node));
        else if (node)
            add_values(
                values,
                (Expression){node->op == CS_OP_ASSIGN || node->op == CS_OP_COALESCE ? node->right : node,
                             frame});
    }
    return always;
}

static bool add_entry(Expressions *values, Expression table, const CsNode *key, Expression otherwise)
{
    Expression entry;
    if (!key || !table_entry(&entry, table, (Expression){key, table.frame}))
        return false;
    add_values(values, entry.node ? entry : otherwise);
    return true;
}

static void add_local(Expressions *values, Expression name, Variable variable)
{
    const Local *local = variable.local;
    const CsNode *origin = local->origin;
    const CsKind from = origin ? origin->kind : CS_OTHER;
    if (from == CS_IS || from == CS_SWITCH || from == CS_SWITCH_STATEMENT) {
        add_values(values, (Expression){origin->subject, variable.frame});
    } else if (from == CS_CALL && text_is(name_of(origin), "TryGetValue") && origin->callee->target) {
        add_entry(values, (Expression){origin->callee->target, variable.frame},
                  argument_in(&origin->list, 0, NULL), (Expression){0});
    } else if (local->values.count == 1 && local->declaration->value) {
        add_values(values, (Expression){local->values.items[0], variable.frame});
    } else if (local->values.count || from == CS_ASSIGN ||
               (!origin && local->declaration->kind == CS_DECLARE)) {
        add_assigned(values, variable.frame, (Target){local, NULL, name.node, {0}});
    }
}

/* Whether the name stands for something that is written elsewhere. Else it may be an outcome. */
static bool leads_on(Expression name, Variable variable)
{
    if (variable.local)
        return variable.local->declaration->kind != CS_CATCH &&
               !(variable.local->origin && variable.local->origin->kind == CS_FOREACH);
    const Expression argument =
        variable.parameter ? frame_argument(variable.frame, variable.parameter) : (Expression){0};
    return argument.node && (typed_of(argument) || !typed_is_outcome(name.frame->reader, typed_of(name)));
}

static void note_return(void *context, Expression statement, Way way, Ways *onward)
{
    add_values(context, (Expression){returned_by(statement), statement.frame});
    vec_push(statement.frame->reader->pool, onward, way);
}

static void add_returned(Expressions *values, Frame *function)
{
    if (function->depth <= 2 * DEEPEST_CALL &&
        !(function->caller && frame_runs(function->caller, function->member)))
        ways_through(function, (Way){0}, note_return, values);
}

static bool add_initialized(Expressions *values, Expression initializer, const char *name)
{
    for (uint32_t i = 0; initializer.node && i < initializer.node->list.count; i++) {
        const CsNode *item = initializer.node->list.items[i];
        if (item->kind == CS_ASSIGN && text_is(name_of(item->left), name)) {
            add_values(values, (Expression){item->right, initializer.frame});
            return true;
        }
    }
    return false;
}

/* What the code that makes the object assigns afterwards. False where it may assign nothing. */
static bool add_assigned_later(Expressions *values, Expression creation, const char *name)
{
    const CsNode *parent = parent_of(creation);
    const CsNode *holder = parent && parent->kind == CS_ASSIGN ? parent->left : parent;
    const Local *local = holder && (holder->kind == CS_NAME || holder->kind == CS_DECLARE)
                             ? frame_variable(creation.frame, holder).local
                             : NULL;
    return local && add_assigned(values, creation.frame, (Target){local, name, NULL, {0}});
}

static bool add_constructed(Expressions *values, Expression creation, const Datum *datum, const char *name)
{
    Frame *constructor = frame_as_declared(creation);
    for (int step = 0; constructor && step < DEEPEST_CALL; step++) {
        if (datum->frame && datum->parameter && constructor->member == datum->frame->member) {
            add_values(values, frame_argument(constructor, datum->parameter));
            return true;
        }
        if (add_assigned(values, constructor, (Target){NULL, name, NULL, {0}}))
            return true;
        const CsNode *chained = constructor->member->initializer;
        constructor =
            chained ? frame_as_declared((Expression){chained, constructor})
                    : frame_of_constructor(constructor, typed_base(constructor->reader, constructor->owner),
                                           &(CsNodes){0});
    }
    return false;
}

static void add_member_of_new(Expressions *values, Expression creation, const char *name)
{
    if (add_assigned_later(values, creation, name) ||
        add_initialized(values, (Expression){creation.node->initializer, creation.frame}, name))
        return;
    const Datum datum = datum_in(creation.frame->reader, typed_of(creation), name);
    if (!datum.frame) { /* it may be a member of a base class without source */
        add_constructed(values, creation, &datum, name);
        return;
    }
    datum.frame->caller = creation.frame;
    datum.frame->object = creation.node;
    if (!datum.parameter && cs_has_body(datum.frame->member))
        add_returned(values, datum.frame);
    else if (!add_constructed(values, creation, &datum, name) && !datum.parameter)
        add_values(values, (Expression){datum.frame->member->initializer, datum.frame});
}

static void add_member_of_tuple(Expressions *values, Expression tuple, const char *name)
{
    const CsTypeRef *type = tuple.frame->member ? tuple.frame->member->type : NULL;
    for (uint32_t i = 0; i < tuple.node->list.count; i++) {
        const char *label = type && i < type->arguments.count ? type->arguments.items[i]->label : NULL;
        if (text_is(tuple.node->list.items[i]->text, name) || text_is(label, name) ||
            (text_after(name, "Item") && (uint32_t)(*text_after(name, "Item") - '1') == i))
            add_values(values, (Expression){element_at(tuple.node, i), tuple.frame});
    }
}

/* A library's factory is named as the enum's member that it sets, and so stands for that. */
static void add_member_of_library(Expressions *values, Expression call, const char *name)
{
    const bool custom = text_is(name_of(call.node), "Custom");
    if (custom && text_among(name, "Type NumericType"))
        add_values(values, (Expression){argument_in(&call.node->list, 0, "type"), call.frame});
    else if (text_among(name, "Type Status"))
        add_value(values, (Expression){call.node->callee, call.frame});
    else if (text_is(name, "Code"))
        add_values(values, (Expression){argument_in(&call.node->list, custom, "code"), call.frame});
}

/* ASP.NET Core's result of that name stands for the details that it holds too. */
static void add_member_of_problem(Expressions *values, Expression call, const char *name)
{
    const int position = text_is(name_of(call.node), "Problem") ? 2 : 1;
    if (text_is(name, "ProblemDetails"))
        add_value(values, call);
    else if (text_among(name, "Status StatusCode"))
        add_values(values, (Expression){argument_in(&call.node->list, position, "statusCode"), call.frame});
}

static void add_member_of(Expressions *values, Expression object, const char *name)
{
    const CsNode *node = object.node;
    if (node->kind == CS_NEW)
        add_member_of_new(values, object, name);
    else if (node->kind == CS_TUPLE)
        add_member_of_tuple(values, object, name);
    else if (node->kind == CS_ANONYMOUS)
        add_values(values, (Expression){argument_in(&node->list, -1, name), object.frame});
    else if (node->kind == CS_WITH &&
             !add_initialized(values, (Expression){node->changes, object.frame}, name))
        add_member(values, (Expression){node->subject, object.frame}, name);
    else if (node->kind == CS_CALL && text_among(name_of(node), "Problem CreateProblemDetails"))
        add_member_of_problem(values, object, name);
    else if (outcome_from_library(object))
        add_member_of_library(values, object, name);
    else if (text_is(name, "Value") && number_of(object)) /* of a nullable number */
        add_value(values, object);
}

/* Adds nothing unless every object that it can be shows the member. */
static void add_member(Expressions *values, Expression object, const char *name)
{
    const Expressions objects = expression_values(object);
    Expressions found = {0};
    VEC_EACH (each, objects) {
        Expressions own = {0};
        add_member_of(&own, *each, name);
        if (!own.count && each->node->kind != CS_NULL)
            return;
        VEC_EACH (value, own)
            add_value(&found, *value);
    }
    VEC_EACH (value, found)
        add_value(values, *value);
}

static void add_datum(Expressions *values, Expression access)
{
    const Datum datum = datum_of(access);
    const CsMember *member = datum.frame && !datum.parameter ? datum.frame->member : NULL;
    if (member && (member->modifiers & CS_CONST || typed_is_kind(datum.frame->owner, CS_ENUM)))
        return;
    if (member && member->modifiers & CS_STATIC && cs_has_body(member))
        add_returned(values, datum.frame);
    else if (member && member->modifiers & CS_STATIC)
        add_values(values, (Expression){member->kind == CS_PROPERTY || member->modifiers & CS_READONLY
                                            ? member->initializer
                                            : NULL,
                                        datum.frame});
    else if (access.node->kind == CS_MEMBER)
        add_member(values, (Expression){access.node->target, access.frame}, access.node->text);
    else if (datum.frame)
        add_member(values, frame_object(access.frame), access.node->text);
}

/* The "Name" of `type.GetProperty("Name")`; else NULL. */
static const char *property_reflected(Expression property)
{
    property = expression_behind(property);
    return property.node && property.node->kind == CS_CALL && text_is(name_of(property.node), "GetProperty")
               ? text_of((Expression){argument_in(&property.node->list, 0, NULL), property.frame})
               : NULL;
}

static void add_called(Expressions *values, Expression call)
{
    const CsNode *receiver = call.node->callee->kind == CS_MEMBER ? call.node->callee->target : NULL;
    const char *name = name_of(call.node);
    const Expression first = {argument_in(&call.node->list, 0, NULL), call.frame};
    const char *reflected =
        text_is(name, "GetValue") ? property_reflected((Expression){receiver, call.frame}) : NULL;
    Frame *callee = frame_of_call(call);
    if (callee)
        add_returned(values, callee);
    else if (reflected)
        add_member(values, first, reflected);
    else if (text_is(name, "FromResult"))
        add_values(values, first);
    else if (receiver && text_is(name, "GetValueOrDefault") && call.node->list.count == 2)
        add_entry(values, (Expression){receiver, call.frame}, first.node,
                  (Expression){argument_in(&call.node->list, 1, NULL), call.frame});
    else if (receiver && text_among(name, "GetValueOrDefault ConfigureAwait GetBaseException") &&
             (!first.node || text_is(name, "ConfigureAwait")))
        add_values(values, (Expression){receiver, call.frame});
}

static void add_read(Expressions *values, Expression expression)
{
    const CsNode *node = expression.node;
    const Variable variable = node->kind == CS_NAME ? frame_variable(expression.frame, node) : (Variable){0};
    const Expression object = node->kind == CS_THIS ? frame_object(expression.frame) : (Expression){0};
    const Reads reads =
        object.node || leads_on(expression, variable) ? READS_PLAIN : outcome_read(expression);
    if (reads == READS_SUPPOSED)
        add_value(values, expression.frame->reader->supposition->made);
    if (reads != READS_PLAIN)
        return;
    if (variable.local)
        add_local(values, expression, variable);
    else if (variable.parameter)
        add_values(values, frame_argument(variable.frame, variable.parameter));
    else if (node->kind == CS_THIS)
        add_values(values, object);
    else if (node->kind == CS_CALL)
        add_called(values, expression);
    else if (node->kind == CS_INDEX)
        add_entry(values, (Expression){node->target, expression.frame}, argument_in(&node->list, 0, NULL),
                  (Expression){0});
    else
        add_datum(values, expression);
}

static void add_coalesced(Expressions *values, Expression expression)
{
    const Expressions left = expression_values((Expression){expression.node->left, expression.frame});
    VEC_EACH (value, left) {
        if (value->node->kind != CS_NULL)
            add_value(values, *value);
        if (!type_of_value(*value) && !number_of(*value))
            add_values(values, (Expression){expression.node->right, expression.frame});
    }
}

/* Adds nothing where the expression cannot be followed. */
static void add_followed(Expressions *values, Expression expression)
{
    const CsNode *node = expression.node;
    if (node->kind == CS_CAST || node->kind == CS_AWAIT) {
        add_values(values, (Expression){node->operand, expression.frame});
    } else if (node->kind == CS_CONDITIONAL || node->kind == CS_SWITCH) {
        const Branches branches = branches_of(expression, (Way){0});
        VEC_EACH (branch, branches)
            add_values(values, (Expression){branch->body, expression.frame});
    } else if (node->kind == CS_BINARY && node->op == CS_OP_COALESCE) {
        add_coalesced(values, expression);
    } else if (node->kind == CS_NAME || node->kind == CS_MEMBER || node->kind == CS_THIS ||
               node->kind == CS_CALL || node->kind == CS_INDEX) {
        add_read(values, expression);
    }
}

static void add_values(Expressions *values, Expression expression)
{
    if (!expression.node || expression.node->kind == CS_THROW)
        return;
    Reader *reader = expression.frame->reader;
    Expressions followed = {0};
    if (reader->following < DEEPEST_VALUE && frame_step(expression.frame)) {
        reader->following++;
        add_followed(&followed, expression);
        reader->following--;
    }
    VEC_EACH (value, followed)
        add_value(values, *value);
    if (followed.count)
        return;
    add_value(values, expression);
    if (reader->supposition && typed_is_outcome(reader, type_of_value(expression)))
        reader->supposition->finds++;
}

Expressions expression_values(Expression expression)
{
    Expressions values = {0};
    add_values(&values, expression);
    return values;
}

Expressions member_values(Expression object, const char *name)
{
    Expressions values = {0};
    add_member(&values, object, name);
    return values;
}

Expressions function_values(Frame *function)
{
    Expressions values = {0};
    add_returned(&values, function);
    return values;
}

/* The `new` of a dictionary in a field: its initializer, or what a constructor assigns. */
static Expression table_made(Expression table)
{
    table = expression_behind(table);
    const Datum datum = table.node ? datum_of(table) : (Datum){0};
    if (!datum.frame || datum.parameter)
        return table;
    if (datum.frame->member->initializer)
        return (Expression){datum.frame->member->initializer, datum.frame};
    Frame *constructor = frame_of_method(table.frame->reader, datum.frame->owner, datum.frame->owner->name);
    Expressions assigned = {0};
    if (constructor)
        add_assigned(&assigned, constructor, (Target){NULL, datum.frame->member->name, NULL, {0}});
    return assigned.count == 1 ? assigned.items[0] : table;
}

bool table_entry(Expression *entry, Expression table, Expression key)
{
    table = table_made(table);
    *entry = (Expression){0};
    if (!table.node || table.node->kind != CS_NEW || !table.node->initializer)
        return false;
    VEC_EACH (item, table.node->initializer->list) {
        const bool indexed = (*item)->kind == CS_ASSIGN && (*item)->left->kind == CS_INDEX;
        if (!indexed && ((*item)->kind != CS_LIST || (*item)->list.count != 2))
            return false;
        const CsNode *written = indexed ? argument_in(&(*item)->left->list, 0, NULL) : (*item)->list.items[0];
        const Certainty same = written ? expressions_equal(key, (Expression){written, table.frame}) : PERHAPS;
        if (same == ALWAYS)
            *entry = (Expression){indexed ? (*item)->right : (*item)->list.items[1], table.frame};
        if (same != NEVER)
            return same == ALWAYS;
    }
    return true;
}
