/* Reading and writing names, fields and properties. */
#include "core/dotnet/flow/outside.h"

Found data_member_find(Machine *m, const Typed *type, const char *name)
{
    return type_members(m, type, name)->data;
}

static const CsParameter *parameter_declared(const Typed *type, const char *name)
{
    VEC_EACH (part, type->source->parts)
        if ((*part)->primary)
            VEC_EACH (parameter, (*part)->primary->parameters)
                if (text_is(parameter->name, name))
                    return parameter;
    return NULL;
}

const CsTypeRef *data_member_type(Machine *m, const Typed *type, const char *name)
{
    const CsMember *member = data_member_find(m, type, name).member;
    const CsParameter *parameter = !member && type && type->source ? parameter_declared(type, name) : NULL;
    return member ? member->type : parameter ? parameter->type : NULL;
}

bool member_is_virtual(const CsMember *member)
{
    return (member->modifiers & (CS_VIRTUAL | CS_ABSTRACT | CS_OVERRIDE)) ||
           member->owner->kind == CS_INTERFACE;
}

/* A virtual property is the object's own override. */
static Found overridden(Machine *m, Found found, const Value *self)
{
    if (!member_is_virtual(found.member) || !self || self->kind != V_OBJECT)
        return found;
    const Found own = data_member_find(m, self->object->type, found.member->name);
    return own.member ? own : found;
}

static Cell *cell_of(Machine *m, Found found, const Value *self)
{
    const bool is_static = (found.member->modifiers & CS_STATIC) || found.member->owner->kind == CS_ENUM;
    if (!is_static && (!self || self->kind != V_OBJECT))
        return NULL;
    Object *holder = is_static ? statics_of(m, found.type) : self->object;
    Cell *cell = object_cell(holder, found.type->source, found.member->name);
    if (!cell) {
        /* The cell comes first, so that an initializer that leads back here ends. */
        cell = object_add_cell(m, holder, found.type->source, found.member->name, UNKNOWN);
        cell->value = field_initial_value(m, found, is_static ? NULL : self);
    }
    return cell;
}

static bool is_own_accessor(const Machine *m, Found found, const Value *self)
{
    return m->frame->member == found.member && m->frame->self == self;
}

static const Value *data_read(Machine *m, Found found, const Value *self)
{
    found = overridden(m, found, self);
    /* Within its own accessors, as in `base.Id`, a property is a field. */
    if (found.member->kind == CS_PROPERTY && cs_has_body(found.member) && !is_own_accessor(m, found, self))
        return invoke(m, found, found.member->modifiers & CS_STATIC ? NULL : self, &(Arguments){0}, NULL);
    /* A record's parameter may be what implements an interface's property. */
    const Value *own = found.member->owner->kind == CS_INTERFACE && self && self->kind == V_OBJECT
                           ? object_field(self->object, found.member->name)
                           : NULL;
    if (own)
        return own;
    const Cell *cell = cell_of(m, found, self);
    if (!cell)
        return UNKNOWN;
    trace_file(m, found);
    return cell->value;
}

static void data_write(Machine *m, Found found, const Value *self, const Value *value)
{
    found = overridden(m, found, self);
    const CsNode *setter = is_own_accessor(m, found, self) ? NULL : found.member->setter;
    frame_push_for(m, found, self);
    value = coerce(m, value, found.member->type);
    if (setter) {
        local_declare(m, "value", value);
        body_run(m, found.member->setter);
    }
    frame_pop(m);
    Cell *cell = setter ? NULL : cell_of(m, found, self);
    if (cell)
        cell_write(m, cell, value);
}

static const Value *method_group(Machine *m, Found first, const Value *self)
{
    Closure *closure = POOL_NEW(m->pool, Closure);
    *closure = (Closure){first.member, .type = first.type, .self = self};
    Value *value = value_new(m, V_CLOSURE);
    value->closure = closure;
    return value;
}

static const TypedList *find_surroundings(Machine *m)
{
    const Activation *frame = m->frame;
    Pool *pool = m->lookups->pool;
    TypedList *types = POOL_NEW(pool, TypedList);
    vec_push(pool, types, frame->type);
    for (const CsDecl *outer = frame->scope.decl->outer; outer; outer = outer->outer) {
        const Typed *type =
            type_from_source(m, cs_type_of(m->world->program, frame->scope.project, outer), (TypedList){0});
        vec_push(pool, types, type);
    }
    VEC_EACH (directive, *cs_usings(m->world->program, frame->scope))
        if (directive->is_static && directive->target) {
            const Typed *type = type_resolve(m, directive->target);
            vec_push(pool, types, type);
        }
    return types;
}

TypedList types_in_scope(Machine *m)
{
    const Activation *frame = m->frame;
    if (!frame->scope.decl || !frame->type)
        return (TypedList){0};
    const TypedList *types = lookup_get(m->lookups, frame->scope.decl, frame->type);
    return *(types ? types
                   : (const TypedList *)lookup_put(m->lookups, frame->scope.decl, frame->type,
                                                   find_surroundings(m)));
}

static Value find_type_or_symbol(Machine *m, const char *qualifier, const CsNode *node)
{
    const CsTypeRefs arguments = node->type_arguments ? *node->type_arguments : (CsTypeRefs){0};
    const Typed *type = type_resolve(m, &(CsTypeRef){node->text, qualifier, .arguments = arguments});
    if (type && (type->source || !text_is(type->name, node->text)))
        return (Value){V_TYPE, .type = type};
    return (Value){V_SYMBOL, .text = node->text, .qualifier = qualifier};
}

/* What a name means that is no local and no member; `owner` is the symbol before its dot, or NULL. */
static const Value *type_or_symbol(Machine *m, const Value *owner, const CsNode *node)
{
    const void *context = frame_context(m);
    const Value *known = context ? lookup_get(m->lookups, node, context) : NULL;
    if (known && known->kind == V_TYPE)
        type_used(m, known->type);
    if (known)
        return known;
    Pool *pool = context ? m->lookups->pool : m->pool;
    const char *qualifier = NULL;
    if (owner)
        qualifier = owner->qualifier ? pool_format(pool, "%s.%s", owner->qualifier, owner->text)
                                     : pool_strdup(pool, owner->text);
    const Value value = find_type_or_symbol(m, qualifier, node);
    known = pool_copy(pool, &value, sizeof value);
    return context ? lookup_put(m->lookups, node, context, known) : known;
}

/* The field that holds a parameter of the current type's primary constructor, or NULL. */
static Cell *primary_parameter(const Machine *m, const char *name)
{
    const Activation *frame = m->frame;
    if (!frame->self || frame->self->kind != V_OBJECT || !frame->type || !frame->type->source)
        return NULL;
    return parameter_declared(frame->type, name) ? object_cell(frame->self->object, frame->type->source, name)
                                                 : NULL;
}

/* What C# 14's `field` means in an accessor, or NULL. */
static Cell *backing_field(Machine *m, const char *name)
{
    const Activation *frame = m->frame;
    if (!frame->member || frame->member->kind != CS_PROPERTY || !text_is(name, "field") ||
        data_member_find(m, frame->type, name).member)
        return NULL;
    return cell_of(m, (Found){frame->type, frame->member}, frame->self);
}

/* The cell behind a name that is no local and no member, or NULL. */
static Cell *hidden_field(Machine *m, const char *name)
{
    Cell *cell = primary_parameter(m, name);
    return cell ? cell : backing_field(m, name);
}

static const Value *scope_read(Machine *m, const Typed *type, const char *name, const Value *self)
{
    if (type && !type->source)
        return library_constant(m, type->name, name);
    const Members *members = type_members(m, type, name);
    if (members->data.member)
        return data_read(m, members->data, self);
    if (members->methods.count)
        return method_group(m, members->methods.items[0], self);
    if (!self || self->kind != V_OBJECT)
        return NULL;
    const Value *inherited = object_field(self->object, name);
    return inherited ? inherited : library_member(m, self, name);
}

const Value *name_read(Machine *m, const CsNode *name)
{
    Cell *cell = local_find(m, name->text);
    if (cell) {
        ledger_restore(m, cell->unawaited, void_unawaited);
        return cell->value;
    }
    cell = hidden_field(m, name->text);
    if (cell)
        return cell->value;
    const TypedList types = name->type_arguments ? (TypedList){0} : types_in_scope(m);
    for (uint32_t i = 0; i < types.count; i++) {
        const Value *value = scope_read(m, types.items[i], name->text, i == 0 ? m->frame->self : NULL);
        if (value)
            return value;
    }
    return type_or_symbol(m, NULL, name);
}

void name_write(Machine *m, const char *name, const Value *value)
{
    Cell *cell = local_find(m, name);
    if (!cell)
        cell = hidden_field(m, name);
    if (cell) {
        cell_write(m, cell, coerce(m, value, cell->declared));
        return;
    }
    const TypedList types = types_in_scope(m);
    for (uint32_t i = 0; i < types.count; i++) {
        const Found found = data_member_find(m, types.items[i], name);
        if (found.member) {
            data_write(m, found, i == 0 ? m->frame->self : NULL, value);
            return;
        }
    }
    if (m->frame->self && !text_is(name, "_"))
        member_write(m, m->frame->self, name, value);
}

static const Value *static_read(Machine *m, const Typed *type, const char *name)
{
    const Value *value = scope_read(m, type, name, NULL);
    if (value)
        return value;
    value = type_reflect(m, type, name);
    if (value || !type->source)
        return value ? value : value_symbol(m, type->name, name);
    const CsScope inside = {type->source->project, type->source->parts.items[0]};
    const CsType *nested = cs_resolve(m->world->program, inside, &(CsTypeRef){.name = name});
    return nested ? value_type(m, type_from_source(m, nested, (TypedList){0})) : UNKNOWN;
}

static const Value *symbol_read(Machine *m, const Value *symbol, const char *name)
{
    const Value *constant = library_constant(m, symbol->text, name);
    if (constant)
        return constant;
    const CsNode *node = m->frame->node;
    return node && node->kind == CS_MEMBER && node->text == name ? type_or_symbol(m, symbol, node) : UNKNOWN;
}

static const Value *object_read(Machine *m, const Value *owner, const char *name)
{
    const Value *value = owner->object->type && owner->object->type->source
                             ? scope_read(m, owner->object->type, name, owner)
                             : object_field(owner->object, name);
    if (!value)
        value = library_member(m, owner, name);
    if (value)
        return value;
    if (text_is(name, "Result")) /* of a task */
        return owner;
    return owner->object->role == ROLE_BUILDER ? owner : UNKNOWN;
}

const Value *member_read(Machine *m, const Value *owner, const char *name)
{
    const Value *value = NULL;
    if (text_is(name, "HasValue"))
        return condition_as_value(m, condition_not(m, value_is_null(m, owner)));
    switch (owner->kind) {
    case V_OBJECT:
        return object_read(m, owner, name);
    case V_TYPE:
        return static_read(m, owner->type, name);
    case V_SYMBOL:
        return symbol_read(m, owner, name);
    case V_PART:
        return part_member(m, owner->part, name);
    case V_CHOICE:
        VEC_EACH (option, owner->options)
            if ((*option)->kind != V_NULL)
                value = value_join(m, value, member_read(m, *option, name));
        break;
    default:
        value = library_member(m, owner, name);
    }
    return value ? value : UNKNOWN;
}

void member_write(Machine *m, const Value *owner, const char *name, const Value *value)
{
    if (owner->kind == V_CHOICE) {
        VEC_EACH (option, owner->options)
            member_write(m, *option, name, value);
        return;
    }
    const Typed *type = owner->kind == V_TYPE ? owner->type : NULL;
    if (owner->kind == V_OBJECT)
        type = owner->object->type;
    const Found found = data_member_find(m, type, name);
    if (found.member)
        data_write(m, found, owner->kind == V_OBJECT ? owner : NULL, value);
    else if (owner->kind == V_OBJECT)
        object_set(m, owner->object, name, value);
    library_written(m, owner, name, value);
}

const Value *index_read(Machine *m, const Value *owner, const Value *index)
{
    const Value *value = NULL;
    if (owner->kind == V_PART)
        return part_indexed(m, owner->part, index);
    if (owner->kind == V_OBJECT)
        value = call_own_method(m, owner, CS_INDEXER_GET, (Values){&index, 1, 1});
    if (owner->kind != V_CHOICE)
        return value ? value : library_index(m, owner, index);
    VEC_EACH (option, owner->options)
        if ((*option)->kind != V_NULL)
            value = value_join(m, value, index_read(m, *option, index));
    return value ? value : UNKNOWN;
}

void index_write(Machine *m, const Value *owner, const Value *index, const Value *value)
{
    const Values owners = value_options(m, owner);
    const Value *given[] = {index, value};
    VEC_EACH (option, owners)
        if ((*option)->kind != V_OBJECT ||
            !call_own_method(m, *option, CS_INDEXER_SET, (Values){given, 2, 2}))
            library_index_write(m, *option, index, value);
}
