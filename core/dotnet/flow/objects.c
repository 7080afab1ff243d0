/* Making objects: constructors, initializers and static fields. */
#include "core/dotnet/flow/outside.h"

/* The static fields of the types that share one name. */
typedef struct Statics {
    struct Statics *next;
    const CsType *type;
    Object *object;
} Statics;

static void run_constructor(Machine *m, const Typed *type, const Value *self, const Arguments *arguments);

const Value *generated_regex(Machine *m, const CsMember *member)
{
    const CsAttribute *generated =
        member->modifiers & CS_PARTIAL ? attribute_among(&member->attributes, "GeneratedRegex") : NULL;
    return generated
               ? construct(m, type_named(m, "Regex", NULL), evaluate_arguments(m, &generated->arguments))
               : NULL;
}

const Value *field_initial_value(Machine *m, Found field, const Value *self)
{
    const CsMember *member = field.member;
    const Value *regex = generated_regex(m, member);
    if (regex)
        return regex;
    if (member->owner->kind == CS_ENUM) {
        Value *constant = value_new(m, V_SYMBOL);
        *constant = (Value){V_SYMBOL, .constant = true, .text = member->name, .qualifier = field.type->name};
        return constant;
    }
    const char *plain = member->type && !member->type->nullable ? member->type->name : NULL;
    if (!member->initializer && self && self->kind == V_OBJECT && self->object->open)
        return UNKNOWN;
    /* While routes are looked for, a switch may be on. */
    if (!member->initializer && text_is(plain, "bool") && m->world->facts)
        return value_bool(false);
    if (!member->initializer)
        return text_among(plain, "bool int long Guid") ? UNKNOWN : NULL_VALUE;
    frame_push_for(m, field, self);
    const Value *value = coerce(m, evaluate(m, member->initializer), member->type);
    frame_pop(m);
    return value;
}

const Value *enum_member(Machine *m, const Typed *type, const char *name)
{
    const CsDecl *decl = type && type->source ? type->source->parts.items[0] : NULL;
    for (uint32_t i = 0; decl && decl->kind == CS_ENUM && i < decl->members.count; i++)
        if (text_is_nocase(decl->members.items[i]->name, name))
            return field_initial_value(m, (Found){type, decl->members.items[i]}, NULL);
    return UNKNOWN;
}

Object *statics_of(Machine *m, const Typed *type)
{
    Statics **first = (Statics **)map_slot(m->pool, &m->statics, type->name);
    for (const Statics *statics = *first; statics; statics = statics->next)
        if (statics->type == type->source)
            return statics->object;
    Object *object = POOL_NEW(m->pool, Object);
    *first = pool_copy(m->pool, &(Statics){*first, type->source, object}, sizeof(Statics));
    /* Whichever branch first needs it, a static constructor runs once for all of them. */
    const uint32_t branch = m->branch;
    m->branch = 0;
    VEC_EACH (part, type->source->parts)
        VEC_EACH (member, (*part)->members)
            if ((*member)->kind == CS_CONSTRUCTOR && ((*member)->modifiers & CS_STATIC))
                invoke(m, (Found){type, *member}, NULL, &(Arguments){0}, NULL);
    m->branch = branch;
    return object;
}

static const CsMember *pick_constructor(Machine *m, const Typed *type, const Arguments *arguments)
{
    const CsMember *best = NULL;
    int best_score = -1;
    VEC_EACH (part, type->source->parts)
        for (uint32_t i = 0; i <= (*part)->members.count; i++) {
            const CsMember *member =
                i < (*part)->members.count ? (*part)->members.items[i] : (*part)->primary;
            if (!member || member->kind != CS_CONSTRUCTOR || (member->modifiers & CS_STATIC))
                continue;
            const int score = overload_score(m, member, arguments, NULL);
            if (score > best_score) {
                best = member;
                best_score = score;
            }
        }
    return best;
}

/* An initializer may have effects, such as making a client. In a class that we do not follow, it waits until
 * its field is read. */
static void initialize_fields(Machine *m, const Typed *type, const Value *self)
{
    VEC_EACH (part, type->source->parts)
        VEC_EACH (member, (*part)->members) {
            const Found field = {type, *member};
            const bool is_field = (*member)->kind == CS_FIELD || (*member)->kind == CS_PROPERTY;
            if (is_field && (*member)->initializer && !((*member)->modifiers & CS_STATIC) &&
                !object_cell(self->object, type->source, (*member)->name))
                object_add_cell(m, self->object, type->source, (*member)->name,
                                field_initial_value(m, field, self));
        }
}

static void keep_primary_parameters(Machine *m, const Typed *type, const CsMember *constructor,
                                    const Value *self)
{
    if (constructor != constructor->owner->primary)
        return;
    for (const Cell *local = m->frame->locals; local; local = local->next)
        object_add_cell(m, self->object, type->source, local->name, local->value);
}

static void run_declared_constructor(Machine *m, Found constructor, const Value *self,
                                     const Arguments *arguments)
{
    const CsNode *chained = constructor.member->initializer;
    const bool to_own = chained && chained->callee && chained->callee->kind == CS_THIS;
    const bool follows = worth_following(m, constructor, self, arguments);
    frame_push_for(m, constructor, self);
    trace_file(m, constructor);
    parameters_bind(m, constructor.member, arguments);
    keep_primary_parameters(m, constructor.type, constructor.member, self);
    const Arguments passed = chained ? evaluate_arguments(m, &chained->list) : (Arguments){0};
    if (!to_own && follows)
        initialize_fields(m, constructor.type, self);
    run_constructor(m, to_own ? constructor.type : type_base(constructor.type), self, &passed);
    if (follows)
        body_run(m, cs_body(constructor.member));
    else
        self->object->open |= m->trace && cs_has_body(constructor.member);
    frame_pop(m);
}

static void run_constructor(Machine *m, const Typed *type, const Value *self, const Arguments *arguments)
{
    if (!type || !machine_enter(m))
        return;
    if (type->source) {
        const Found constructor = {type, pick_constructor(m, type, arguments)};
        if (m->home && m->home[type->source->project->index])
            statics_of(m, type);
        if (constructor.member) {
            run_declared_constructor(m, constructor, self, arguments);
        } else {
            if (m->home && m->home[type->source->project->index])
                initialize_fields(m, type, self);
            run_constructor(m, type_base(type), self, &(Arguments){0});
        }
    } else {
        self->object->arguments = *arguments;
        library_construct(m, self, type);
    }
    machine_leave(m);
}

static bool is_under_construction(const Machine *m, const Typed *type)
{
    int count = 0;
    for (const Activation *frame = m->frame; frame; frame = frame->caller)
        count += frame->type && frame->type->source == type->source && frame->member &&
                 frame->member->kind != CS_METHOD;
    return count > 4;
}

const Value *construct(Machine *m, const Typed *type, Arguments arguments)
{
    if (!type || (type->source && is_under_construction(m, type)))
        return UNKNOWN;
    const Value *plain = type->source ? NULL : library_new(m, type, &arguments);
    if (plain)
        return plain;
    const Value *object = object_new(m, type, ROLE_NONE);
    const Typed *root = type_root(type);
    if (!root->source) /* field initializers may already use what the library's base class offers */
        library_prepare(m, object->object, root);
    run_constructor(m, type, object, &arguments);
    if (m->trace && !m->trace->closing && type->source && m->home[type->source->project->index])
        vec_push(m->pool, &m->trace->to_dispose, object);
    return object;
}

const Value *attribute_new(Machine *m, const Typed *type, const CsNodes *arguments)
{
    const Arguments written = evaluate_arguments(m, arguments);
    Arguments given = {0};
    VEC_EACH (argument, written)
        if (!argument->node || argument->node->op != CS_OP_ASSIGN)
            vec_push(m->pool, &given, *argument);
    const Value *object = construct(m, type, given);
    VEC_EACH (argument, written)
        if (argument->node && argument->node->op == CS_OP_ASSIGN)
            member_write(m, object, argument->name, argument->value);
    return object;
}

static void initialize_entry(Machine *m, const Value *object, const CsNode *entry)
{
    if (entry->kind == CS_ASSIGN && entry->left && entry->left->kind == CS_NAME) {
        const Value *value = evaluate(m, entry->right);
        m->frame->node = entry;
        member_write(m, object, entry->left->text, value);
    } else if (entry->kind == CS_ASSIGN && entry->left && entry->left->kind == CS_INDEX) {
        const Arguments key = evaluate_arguments(m, &entry->left->list);
        index_write(m, object, argument_at(&key, 0), evaluate(m, entry->right));
    } else if (entry->kind == CS_SPREAD) {
        list_add_all(m, object, evaluate(m, entry->operand));
    } else {
        const Value *item = evaluate(m, entry);
        if (object->kind == V_OBJECT)
            vec_push(m->pool, &object->object->items, item);
    }
}

void object_initialize(Machine *m, const Value *object, const CsNode *initializer)
{
    if (initializer)
        VEC_EACH (entry, initializer->list)
            initialize_entry(m, object, *entry);
}

const Value *evaluate_new(Machine *m, const CsNode *node)
{
    const Arguments arguments = evaluate_arguments(m, &node->list);
    m->frame->node = node;
    const Value *object = NULL;
    if (node->type) {
        object = construct(m, type_from(m, node->type), arguments);
    } else {
        object = object_new(m, NULL, ROLE_UNTYPED);
        object->object->arguments = arguments;
    }
    object_initialize(m, object, node->initializer);
    return object;
}

static void copy_fields(Machine *m, const Value *object, const Cell *cell)
{
    if (!cell)
        return;
    copy_fields(m, object, cell->next); /* in the order in which they were written */
    member_write(m, object, cell->name, cell->value);
}

const Value *give_type(Machine *m, const Object *untyped, const Typed *type)
{
    const Value *object = construct(m, type, untyped->arguments);
    copy_fields(m, object, untyped->fields);
    if (object->kind == V_OBJECT) {
        object->object->at = untyped->at;
        VEC_EACH (item, untyped->items)
            vec_push(m->pool, &object->object->items, *item);
    }
    return object;
}
