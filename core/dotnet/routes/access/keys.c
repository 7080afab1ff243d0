/* Which setting holds the key that a guard compares a header with, or verifies a token by. */
#include "core/dotnet/csharp/walk.h"
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/libraries/tables.h"
#include "core/dotnet/routes/access/wants.h"

static const char *joined(Pool *pool, const char *section, const char *key)
{
    return section && key ? text_concat(pool, section, ":", key, NULL) : key;
}

static const char *first_text(Expression value)
{
    const Strings texts = texts_of(value);
    return texts.count ? texts.items[0] : NULL;
}

/* The path of `configuration.GetSection("A").GetSection("B")`; NULL for the root. */
static const char *section_of(Expression value)
{
    value = value.node ? expression_behind(value) : value;
    if (!value.node || value.node->kind != CS_CALL ||
        !text_among(name_of(value.node), "GetSection GetRequiredSection"))
        return NULL;
    return joined(value.frame->reader->pool, section_of(receiver_of(value)),
                  first_text(argument_of(value, 0)));
}

static bool names_type(const CsNode *call, const char *type)
{
    for (; call && call->kind == CS_CALL && call->callee->kind == CS_MEMBER; call = call->callee->target)
        if (call->callee->type_arguments && text_is(call->callee->type_arguments->items[0]->name, type))
            return true;
    return false;
}

/* The section that start-up binds options of that type to, "" for the root; or NULL. */
static const char *section_bound_to(Reader *reader, const Typed *type)
{
    VEC_EACH (noted, reader->settings->security->startup->calls) {
        if (!text_among(noted->name, "Configure Bind BindConfiguration Get") ||
            !names_type(noted->call, type->name))
            continue;
        const Expression call = {noted->call, frame_around_node(reader, noted->scope, noted->call)};
        const Expression first = argument_of(call, 0);
        const char *section = text_is(noted->name, "BindConfiguration")
                                  ? first_text(first)
                                  : section_of(text_is(noted->name, "Get") ? receiver_of(call) : first);
        if (section || (first.node && first.node->kind != CS_LAMBDA))
            return section ? section : "";
    }
    return NULL;
}

/* `options.Value` has no type that the resolver knows where the options come from GetRequiredService<T>(). */
static const Typed *options_type(Expression value, int depth)
{
    const Typed *type = typed_of(value);
    if (type && type->source)
        return type;
    if (type && (known_type(type->name).means == MEANS_OPTIONS || typed_is_collection(type)))
        return typed_argument(type, 0);
    if (value.node->kind == CS_CALL && value.node->callee->type_arguments && name_of(value.node)) {
        type = typed_bind(value.frame, value.node->callee->type_arguments->items[0]);
        return type && known_type(type->name).means == MEANS_OPTIONS ? typed_argument(type, 0) : type;
    }
    const Origins origins = origins_of(value);
    const Expression next = origins.count ? origins.items[0] : receiver_of(value);
    return next.node && depth < DEEPEST_CALL ? options_type(next, depth + 1) : NULL;
}

static const char *setting_within(Expression value, int depth);

static const char *option_read(Expression access, int depth)
{
    Reader *reader = access.frame->reader;
    const Expression owner = receiver_of(access);
    const Typed *type = owner.node && owner.node->kind != CS_THIS ? options_type(owner, 0) : NULL;
    const Datum datum = type && type->source ? datum_in(reader, type, access.node->text) : (Datum){0};
    if (!datum.frame || datum.frame->member->modifiers & CS_STATIC)
        return NULL;
    const char *section = section_bound_to(reader, type);
    if (!section) /* a part of other options, or an item of a list in them */
        section = setting_within(owner, depth + 1);
    const CsTypeRef *declared = datum.parameter ? datum.parameter->type : datum.frame->member->type;
    const char *key = joined(reader->pool, section && *section ? section : NULL, access.node->text);
    return !section                                                 ? NULL
           : typed_is_collection(typed_bind(datum.frame, declared)) ? joined(reader->pool, key, "0")
                                                                    : key;
}

static const char *setting_at(Expression value, int depth)
{
    Pool *pool = value.frame->reader->pool;
    const CsNode *node = value.node;
    const char *name = name_of(node);
    if (node->kind == CS_INDEX && node->target) {
        const Expression indexed = {node->target, value.frame};
        const bool is_configuration = section_of(indexed) ||
                                      sounds_like_configuration(name_of(node->target)) ||
                                      typed_is(options_type(indexed, 0), "IConfiguration") ||
                                      typed_is(typed_of(indexed), "IConfiguration");
        return is_configuration ? joined(pool, section_of(indexed), first_text(argument_of(value, 0))) : NULL;
    }
    if (node->kind == CS_MEMBER)
        return text_is(name, "Value") ? section_of(receiver_of(value)) : option_read(value, depth);
    if (node->kind != CS_CALL)
        return NULL;
    if (text_is(name, "GetValue"))
        return joined(pool, section_of(receiver_of(value)), first_text(argument_of(value, 0)));
    const char *section = text_is(name, "Get") ? section_of(receiver_of(value)) : NULL;
    if (!section || !node->callee->type_arguments)
        return NULL;
    return typed_is_collection(typed_bind(value.frame, node->callee->type_arguments->items[0]))
               ? joined(pool, section, "0")
               : section;
}

static const char *setting_within(Expression value, int depth)
{
    if (!value.node || depth > FURTHEST_ORIGIN)
        return NULL;
    const char *setting = setting_at(value, depth);
    const Origins origins = setting ? (Origins){0} : origins_of(value);
    VEC_EACH (origin, origins)
        setting = setting ? setting : setting_within(*origin, depth + 1);
    if (setting || value.node->kind != CS_CALL)
        return setting;
    return setting_within(text_among(name_of(value.node), "GetBytes HashData") ? argument_of(value, 0)
                                                                               : receiver_of(value),
                          depth + 1);
}

const char *setting_behind(Expression value)
{
    return setting_within(value, 0);
}

const Typed *entity_behind(Expression column)
{
    Expression rows = column.node && column.node->kind == CS_MEMBER ? receiver_of(column) : (Expression){0};
    for (int step = 0; rows.node && step < FURTHEST_ORIGIN; step++) {
        const Typed *type = typed_of(rows);
        if (typed_is(type, "DbSet"))
            return typed_argument(type, 0);
        const Origins origins = origins_of(rows);
        rows = origins.count ? origins.items[0] : receiver_of(rows);
    }
    return NULL;
}

static Configured configured_as(Expression value)
{
    value = value.node ? expression_behind(value) : value;
    if (value.node && (value.node->kind == CS_NEW || text_is(name_of(value.node), "GetBytes")))
        return configured_as(argument_of(value, 0));
    const char *setting = setting_behind(value);
    return (Configured){setting ? NULL : first_text(value), setting};
}

static bool read_validation(void *context, const Place *place)
{
    Token *token = context;
    const CsNode *node = place->at.node;
    const char *option = node->kind == CS_ASSIGN ? name_of(node->left) : NULL;
    Configured *part = text_is(option, "IssuerSigningKey") ? &token->key
                       : text_is(option, "ValidIssuer")    ? &token->issuer
                       : text_is(option, "ValidAudience")  ? &token->audience
                                                           : NULL;
    if (part)
        *part = configured_as((Expression){node->right, place->at.frame});
    return !part && place->at.frame->depth < DEEPEST_CALL;
}

bool token_verified_by(Token *token, Frame *guard)
{
    walk_reached(guard, read_validation, token);
    return token->key.text || token->key.setting;
}
