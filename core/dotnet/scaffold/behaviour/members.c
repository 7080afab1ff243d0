/* What the parts of a request, and the members of objects and entities, stand for. */
#include "core/dotnet/scaffold/behaviour/meaning.h"
#include "core/scaffold/values.h"
#include "core/scaffold/words.h"

#include <stdlib.h>

#define SAME_VALUE "Value Result Content Date DateTime UtcDateTime LocalDateTime"

/* ---- The request and its caller ---- */

bool typed_is_caller(const Typed *type)
{
    return type &&
           (text_among(type->name, "ClaimsPrincipal IUser ICaller") || text_has(type->name, "CurrentUser") ||
            text_ends(type->name, "UserContext") || text_ends(type->name, "UserAccessor"));
}

Meaning meaning_of_parameter(const Reading *reading, const char *code_name)
{
    VEC_EACH (parameter, reading->route->parameters)
        if (text_is(parameter->code_name, code_name) || words_same(parameter->name, code_name))
            return (Meaning){
                .term = {.kind = TERM_INPUT, .input = {.name = parameter->name, .place = parameter->place}},
                .schema = parameter->schema};
    return (Meaning){0};
}

static Meaning body_member(Reading *reading, const Schema *schema, const char *prefix, const char *name)
{
    const SchemaMember *member = schema_member(schema && schema->items ? schema->items : schema, name);
    if (!member)
        return (Meaning){0};
    const char *path = prefix ? text_concat(reading->pool, prefix, ".", member->name, NULL) : member->name;
    return (Meaning){.term = {.kind = TERM_INPUT, .input = {.name = path, .in_body = true}},
                     .schema = member->schema};
}

/* Whether the body is one text or number, or a list of those, of that type. */
static bool is_plain_body(const Reading *reading, const Typed *type)
{
    const Schema *body = reading->route->request;
    if (body && body->type == SCHEMA_ARRAY) {
        body = body->items;
        type = typed_item(reading->source.frame->reader, type);
    }
    return body && body->type != SCHEMA_OBJECT && typed_is(type, "string Guid int long decimal double");
}

Meaning meaning_of_bound(Reading *reading, const Typed *type, const char *name, const Schema *body)
{
    const Schema *request = reading->route->request;
    if (typed_is_caller(type))
        return meaning_of_term((Term){.kind = TERM_CALLER});
    if (request && type && type->source && text_is(request->type_name, type->name))
        return (Meaning){.kind = MEANS_REQUEST, .schema = request};
    Meaning part =
        type && type->source && !typed_is_kind(type, CS_ENUM) && !typed_is_kind(type, CS_STRUCT) && !body
            ? (Meaning){0}
            : meaning_of_parameter(reading, name);
    if (meaning_is_unknown(part))
        part = body_member(
            reading, body || !media_is_form(reading->route->request_media_type) ? body : request, NULL, name);
    if (meaning_is_unknown(part) && !body && is_plain_body(reading, type))
        return (Meaning){.term = {.kind = TERM_INPUT, .input = {.name = "", .in_body = true}},
                         .schema = request};
    if (meaning_is_unknown(part) && type && type->source && !typed_is_abstract(type) && !body)
        return (Meaning){.kind = MEANS_REQUEST, .schema = reading->source.request ? request : NULL};
    return part;
}

Meaning meaning_read_by_name(Reading *reading, Expression collection, const char *name)
{
    static const char *const collections[] = {
        [IN_PATH] = "RouteValues", [IN_QUERY] = "Query", [IN_HEADER] = "Headers", [IN_COOKIE] = "Cookies"};
    const CsNode *node = collection.node;
    for (size_t i = 0; name && !strstr(name, HOLE) && node->kind == CS_MEMBER && i < COUNT_OF(collections);
         i++)
        if (text_is(node->text, collections[i]) &&
            (text_is_nocase(name_of(node->target), "Request") ||
             typed_is(typed_of((Expression){node->target, collection.frame}), "HttpRequest")))
            return meaning_of_term(
                (Term){.kind = TERM_INPUT,
                       .input = {.name = pool_strdup(reading->pool, name), .place = (ParameterPlace)i}});
    return (Meaning){0};
}

Meaning meaning_in_json(Reading *reading, Expression json, const char *name)
{
    json = value_behind(json);
    if (!name || strstr(name, HOLE) || !reading->route->request || json.node->kind != CS_NAME ||
        !typed_is(typed_of(json), "JObject JToken JsonElement JsonObject JsonNode Dictionary dynamic"))
        return (Meaning){0};
    const Variable variable = frame_variable(json.frame, json.node);
    return variable.parameter && variable.frame == reading->source.frame
               ? meaning_of_term((Term){.kind = TERM_INPUT,
                                        .input = {.name = pool_strdup(reading->pool, name), .in_body = true}})
               : (Meaning){0};
}

/* ---- Members ---- */

Meaning meaning_of_enum(Reading *reading, const Typed *type, const char *name)
{
    Meaning meaning = {0};
    int ordinal = 0;
    VEC_EACH (member, type->source->parts.items[0]->members) {
        const CsNode *given = (*member)->initializer;
        ordinal = given && given->kind == CS_NUMBER ? (int)strtol(given->text, NULL, 0) : ordinal;
        if (name ? text_is((*member)->name, name) : !ordinal) {
            meaning = meaning_constant(reading, DOC_STRING, (*member)->name);
            meaning.term.ordinal = ordinal + 1;
        }
        ordinal++;
    }
    return meaning;
}

const Typed *type_held(Datum datum)
{
    return datum.frame
               ? typed_bind(datum.frame, datum.parameter ? datum.parameter->type : datum.frame->member->type)
               : NULL;
}

static bool is_from_claim(Datum datum)
{
    if (datum.frame)
        VEC_EACH (attribute, datum.parameter ? datum.parameter->attributes : datum.frame->member->attributes)
            if (text_is(attribute->type->name, "FromClaim"))
                return true;
    return false;
}

static const Doc *initial_value(Reading *reading, Datum datum, const Typed *type)
{
    if (!datum.frame || !type)
        return NULL;
    const CsNode *given = datum.parameter ? NULL : datum.frame->member->initializer;
    if (given || datum.parameter) {
        const Meaning meaning = meaning_at(reading, (Expression){given, datum.frame});
        return meaning.term.kind == TERM_CONSTANT && meaning.term.value->kind != DOC_NULL ? meaning.term.value
                                                                                          : NULL;
    }
    if (type->nullable)
        return doc_scalar(reading->pool, DOC_NULL, "null");
    if (typed_is_kind(type, CS_ENUM))
        return meaning_of_enum(reading, type, NULL).term.value;
    return typed_is(type, "bool")                      ? doc_scalar(reading->pool, DOC_BOOL, "false")
           : typed_is(type, "int long decimal double") ? value_of_number(reading->pool, 0)
                                                       : NULL;
}

/* Whether it seeks the caller's place in something, and no row by a key of its own. */
static bool seeks_link(Meaning search)
{
    if (search.kind != MEANS_FOUND || !search.lookup->caller_fields.count)
        return false;
    VEC_EACH (key, search.lookup->keys)
        if (!key->field || !name_is_id(key->field) || text_is(key->field, "Id") ||
            text_starts(key->field, search.lookup->entity ? search.lookup->entity : ""))
            return false;
    return true;
}

static Meaning field_of(Reading *reading, Meaning owner, const Typed *type, const char *name)
{
    Reader *reader = reading->source.frame->reader;
    const Datum datum = datum_in(reader, type, name);
    const Typed *held = type_held(datum);
    const Typed *item = typed_item(reader, held);
    if (item && !typed_is(item, "byte")) {
        Meaning items = search_of_all(reading, item);
        Lookup *lookup = pool_copy(reading->pool, items.lookup, sizeof *lookup);
        lookup->within = (Collection){type->name, name};
        items.lookup = lookup;
        return items;
    }
    const char *found = owner.kind == MEANS_FOUND ? owner.lookup->entity : NULL;
    const char *entity = type && type->source && (!found || is_entity(reading, type)) ? type->name : found;
    return (Meaning){
        .term = {.kind = TERM_FIELD,
                 .entity = entity,
                 .name = name,
                 .of_caller = seeks_link(owner) && text_is(entity, found),
                 .value = initial_value(reading, datum, held),
                 .filled = typed_is(held, "DateTime DateTimeOffset")
                               ? value_date(reading->pool, NULL, SAMPLE_PAST)
                           : typed_is(held, "string") ? doc_scalar(reading->pool, DOC_STRING, "sample")
                           : typed_is(held, "int long decimal double") ? value_of_number(reading->pool, 1)
                                                                       : NULL},
        .lookup = owner.kind == MEANS_FOUND ? owner.lookup : NULL};
}

/* What the initializer, or else the constructor, gives that member. */
static Meaning member_of_object(Reading *reading, Expression object, const char *name)
{
    const CsNode *node = object.node,
                 *initializer = node->kind == CS_WITH ? node->changes : node->initializer;
    if (node->kind == CS_ANONYMOUS)
        return meaning_at(reading, (Expression){argument_in(&node->list, -1, name), object.frame});
    for (uint32_t i = 0; initializer && i < initializer->list.count; i++) {
        const CsNode *item = initializer->list.items[i];
        if (item->kind == CS_ASSIGN && text_is(name_of(item->left), name))
            return meaning_at(reading, (Expression){item->right, object.frame});
    }
    if (node->kind == CS_WITH) {
        const Expression original = {node->subject, object.frame};
        return meaning_of_member(reading, meaning_at(reading, original), typed_of(original), name);
    }
    Frame *constructor = frame_as_declared(object);
    if (constructor)
        VEC_EACH (parameter, constructor->member->parameters)
            if (words_same(parameter->name, name))
                return meaning_at(reading, frame_argument(constructor, parameter));
    if (constructor && cs_has_body(constructor->member))
        return (Meaning){0};
    const Datum datum = datum_in(object.frame->reader, typed_of(object), name);
    const Doc *initial = initial_value(reading, datum, type_held(datum));
    return initial ? meaning_of_term((Term){.kind = TERM_CONSTANT, .value = initial}) : (Meaning){0};
}

/* A collection of the caller's row holds what is that user's own. */
static Meaning member_of_caller(Reading *reading, const Typed *type, const char *name)
{
    if (is_role_name(reading, type, name))
        return meaning_of_term((Term){.kind = TERM_CALLER, .name = CALLER_ROLE});
    const Meaning held =
        is_entity(reading, type) ? field_of(reading, (Meaning){0}, type, name) : (Meaning){0};
    const Entity *entity =
        held.kind == MEANS_FOUND ? traits_entity(reading->traits, held.lookup->entity) : NULL;
    if (!entity || !entity->owner_fields.count)
        return meaning_of_term((Term){.kind = TERM_CALLER, .name = name});
    Lookup *lookup = pool_copy(reading->pool, held.lookup, sizeof *lookup);
    vec_push(reading->pool, &lookup->caller_fields, entity->owner_fields.items[0]);
    return (Meaning){.kind = MEANS_FOUND, .lookup = lookup};
}

static Meaning member_of_reply(Meaning reply, const Typed *type, const char *name)
{
    Term *term = &reply.term;
    if (text_is(name, "StatusCode"))
        return meaning_of_term((Term){.kind = TERM_REPLY_STATUS, .call = term->call});
    term->measured = term->name && text_among(name, "Count Length") && !(type && type->source);
    if (!text_among(name, "Content Result Values Keys") && !term->measured &&
        !(text_is(name, "Value") && term->name))
        term->name = name;
    return reply;
}

static Meaning member_of_input(Reading *reading, Meaning owner, const Typed *type, const char *name)
{
    if (text_among(name, "ContentType FileName") && typed_is(type, "IFormFile"))
        return meaning_of_term(
            (Term){.kind = TERM_FILE, .name = text_is(name, "FileName") ? FILE_NAME : FILE_TYPE});
    const Meaning member = owner.term.input.in_body
                               ? body_member(reading, owner.schema, owner.term.input.name, name)
                               : (Meaning){0};
    owner.term.measured = text_among(name, "Length Count");
    return meaning_is_unknown(member) && (owner.term.measured || text_among(name, SAME_VALUE)) ? owner
                                                                                               : member;
}

static Meaning member_of_term(Reading *reading, Meaning owner, const Typed *type, const char *name)
{
    switch (owner.term.kind) {
    case TERM_INPUT:
        return member_of_input(reading, owner, type, name);
    case TERM_REPLY:
        return member_of_reply(owner, type, name);
    case TERM_CALLER:
        return member_of_caller(reading, type, name);
    case TERM_NOW:
        return text_among(name, SAME_VALUE) ? owner : (Meaning){0};
    case TERM_FIELD:
        return text_among(name, SAME_VALUE) ? owner
               : type && type->source       ? field_of(reading, owner, type, name)
                                            : (Meaning){0};
    default:
        return is_entity(reading, type) ? field_of(reading, owner, type, name) : (Meaning){0};
    }
}

Meaning meaning_of_member(Reading *reading, Meaning owner, const Typed *type, const char *name)
{
    if (owner.kind == MEANS_OBJECT)
        return member_of_object(reading, owner.object, name);
    if (owner.kind == MEANS_VALIDATION)
        return owner;
    if (owner.kind == MEANS_FOUND && text_among(name, "Count Length"))
        owner.picked = NULL;
    if (owner.kind == MEANS_FOUND && is_envelope(reading, type) &&
        typed_is(type_held(datum_in(reading->source.frame->reader, type, name)), "bool"))
        return (Meaning){0}; /* it tells how the search has fared, and is no field of what was found */
    if (owner.kind == MEANS_FOUND)
        return text_among(name, "Count Length Value Values Keys Result Succeeded") && !(type && type->source)
                   ? owner
                   : field_of(reading, owner, type, name);
    if (owner.kind == MEANS_TERM)
        return member_of_term(reading, owner, type, name);
    type = reading->source.request && (!type || typed_is_abstract(type)) ? reading->source.request : type;
    const Datum datum = datum_in(reading->source.frame->reader, type, name);
    if (is_from_claim(datum))
        return meaning_of_term((Term){.kind = TERM_CALLER, .name = name});
    return meaning_of_bound(reading, type_held(datum), name, owner.schema);
}
