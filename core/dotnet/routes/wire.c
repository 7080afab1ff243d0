#include "core/dotnet/routes/wire.h"

#include "core/base/str.h"
#include "core/dotnet/csharp/values.h"
#include "core/dotnet/libraries/guesses.h"
#include "core/dotnet/routes/rules.h"

#include <ctype.h>
#include <stdlib.h>

const char *separated_words(Pool *pool, const char *name, char separator)
{
    Str words = {0};
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        const bool inside = (const char *)at > name && at[-1] != '_';
        if (inside && isupper(*at) && (!isupper(at[-1]) || islower(at[1])))
            str_add_char(&words, separator);
        str_add_char(&words, (char)(*at < 0x80 ? tolower(*at) : *at));
    }
    return str_finish(&words, pool);
}

/* The leading capitals go small, but for one that starts the next word: "URLValue" is "urlValue". */
static const char *camel_case(Pool *pool, const char *name)
{
    char *camel = pool_strdup(pool, name);
    for (size_t i = 0; name[i] >= 'A' && name[i] <= 'Z'; i++) {
        if (i > 0 && name[i + 1] && !(name[i + 1] >= 'A' && name[i + 1] <= 'Z'))
            break;
        camel[i] = (char)(name[i] - 'A' + 'a');
    }
    return camel;
}

const char *name_by_policy(Pool *pool, Naming naming, const char *name)
{
    switch (naming) {
    case NAMING_CAMEL:
        return camel_case(pool, name);
    case NAMING_AS_DECLARED:
        return name;
    case NAMING_SNAKE:
    case NAMING_KEBAB:
        return separated_words(pool, name, naming == NAMING_SNAKE ? '_' : '-');
    case NAMING_SNAKE_UPPER:
    case NAMING_KEBAB_UPPER:
        return text_upper(pool, separated_words(pool, name, naming == NAMING_SNAKE_UPPER ? '_' : '-'));
    default:
        return NULL;
    }
}

static Naming naming_named(const char *name)
{
    static const char *const names[] = {
        [NAMING_CAMEL] = "CamelCase CamelCasePropertyNamesContractResolver CamelCaseNamingStrategy",
        [NAMING_AS_DECLARED] = "DefaultContractResolver DefaultNamingStrategy",
        [NAMING_SNAKE] = "SnakeCaseLower SnakeCaseNamingStrategy",
        [NAMING_KEBAB] = "KebabCaseLower KebabCaseNamingStrategy",
        [NAMING_SNAKE_UPPER] = "SnakeCaseUpper",
        [NAMING_KEBAB_UPPER] = "KebabCaseUpper",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_among(name, names[i]))
            return (Naming)i;
    return NAMING_UNKNOWN;
}

/* What a local or a static field has been given; else the expression itself. */
static Expression object_behind(Expression name)
{
    const Expressions values = name.node->kind == CS_NEW ? (Expressions){0} : expression_values(name);
    return values.count == 1 ? values.items[0] : name;
}

Naming naming_of(Expression given)
{
    given = object_behind(given);
    const CsNode *policy = given.node;
    if (policy->kind == CS_NULL || policy->kind == CS_FALSE)
        return NAMING_AS_DECLARED;
    if (policy->kind == CS_TRUE)
        return NAMING_CAMEL;
    const bool names_type = (policy->kind == CS_NEW || policy->kind == CS_TYPEOF) && policy->type;
    if (policy->kind == CS_NEW && policy->initializer)
        VEC_EACH (item, policy->initializer->list)
            if ((*item)->kind == CS_ASSIGN && text_is(name_of((*item)->left), "NamingStrategy"))
                return naming_of((Expression){(*item)->right, given.frame});
    return naming_named(names_type ? policy->type->name : name_of(policy));
}

typedef struct {
    JsonSettings *json;
    Frame *frame;
} StrategySearch;

static void read_own_policy(JsonSettings *json, Expression policy);

static bool find_strategy(void *context, const CsNode *node)
{
    const StrategySearch *search = context;
    if (node->kind == CS_ASSIGN && text_is(name_of(node->left), "NamingStrategy"))
        read_own_policy(search->json, (Expression){node->right, search->frame});
    return true;
}

/* A class of the repository starts from its base's names. Where it overrides more, no member is certain. */
static void read_own_policy(JsonSettings *json, Expression policy)
{
    Reader *reader = policy.frame->reader;
    const Typed *type = typed_of_object(policy), *root = typed_root(reader, type);
    json->naming = naming_of(policy);
    if (json->naming != NAMING_UNKNOWN || !root || !type->source)
        return;
    const bool snake = typed_is(root, "JsonNamingPolicy") && sounds_like_snake_case(type->name);
    json->naming = snake ? NAMING_SNAKE : naming_named(root->name);
    VEC_EACH (part, type->source->parts) {
        VEC_EACH (member, (*part)->members) {
            json->hides_members |= !snake && ((*member)->modifiers & CS_OVERRIDE);
            if ((*member)->kind == CS_CONSTRUCTOR &&
                typed_is(root, "DefaultContractResolver CamelCasePropertyNamesContractResolver") &&
                frame_step(policy.frame) && !frame_runs(policy.frame, *member))
                walk_nodes(cs_body(*member), find_strategy,
                           &(StrategySearch){json, frame_of_member(reader, type, type, *member)});
        }
    }
}

static void read_policy(JsonSettings *json, Expression policy)
{
    read_own_policy(json, policy);
    json->renames_named = typed_is(typed_root(policy.frame->reader, typed_of_object(policy)),
                                   "CamelCasePropertyNamesContractResolver");
}

static void read_enum_naming(JsonSettings *json, Expression made)
{
    const CsNode *converter = made.node;
    if (converter->kind != CS_NEW)
        return;
    const CsNode *policy = argument_in(&converter->list, 0, "namingPolicy");
    policy = policy ? policy : argument_in(&converter->list, -1, "namingStrategy");
    if (converter->initializer)
        VEC_EACH (item, converter->initializer->list)
            if ((*item)->kind == CS_ASSIGN &&
                text_among(name_of((*item)->left), "NamingStrategy CamelCaseText"))
                policy = (*item)->right;
    json->renames_enums = policy;
    json->enum_naming = policy ? naming_of((Expression){policy, made.frame}) : NAMING_AS_DECLARED;
}

typedef struct {
    Pool *pool;
    Strings names;
    bool opaque; /* it goes by something other than the types that it names */
} Accepted;

static bool note_accepted(void *context, const CsNode *node)
{
    Accepted *accepted = context;
    if (node->kind == CS_TYPEOF && node->type)
        vec_push(accepted->pool, &accepted->names, node->type->name);
    accepted->opaque |=
        node->kind == CS_CALL
            ? !text_among(name_of(node), "GetGenericTypeDefinition IsAssignableFrom IsAssignableTo "
                                         "IsSubclassOf GetInterfaces GetUnderlyingType Any Equals")
            : text_among(name_of(node), "IsEnum IsValueType Name FullName Namespace");
    return true;
}

/* A factory, or a converter of no one type, says what it takes in CanConvert. */
static void read_accepted(JsonSettings *json, Reader *reader, const Typed *converter)
{
    const Frame *method =
        converter && converter->source ? frame_of_method(reader, converter, "CanConvert") : NULL;
    Accepted accepted = {.pool = reader->pool};
    if (method)
        walk_nodes(cs_body(method->member), note_accepted, &accepted);
    json->unknown_converter |= accepted.opaque || !accepted.names.count;
    VEC_EACH (name, accepted.names)
        vec_push(reader->pool, &json->families, *name);
}

void wire_read_converter(JsonSettings *json, Expression converter)
{
    Reader *reader = converter.frame->reader;
    const Typed *own = typed_of(converter), *type = typed_root(reader, own);
    const Typed *converted = typed_argument(type, 0);
    const bool of_enums = typed_is(type, "JsonStringEnumConverter StringEnumConverter");
    if (of_enums)
        read_enum_naming(json, object_behind(converter));
    if (of_enums && !converted)
        json->enums_as_text = true;
    else if (of_enums)
        vec_push(reader->pool, &json->text_enums, converted->name);
    else if (typed_is(own, "UnixDateTimeConverter"))
        json->dates = DATES_UNIX;
    else if (converted)
        vec_push(reader->pool, json->newtonsoft ? &json->families : &json->converted, converted->name);
    else
        read_accepted(json, reader, own);
}

void wire_read_option(JsonSettings *json, const char *option, Expression given)
{
    const CsNode *value = given.node;
    if (text_among(option, "PropertyNamingPolicy ContractResolver")) {
        read_policy(json, given);
    } else if (text_among(option,
                          "DefaultIgnoreCondition NullValueHandling DefaultValueHandling IgnoreNullValues")) {
        json->omits_nulls = value->kind != CS_FALSE && !text_among(name_of(value), "Never Include");
        json->omits_defaults = json->omits_nulls && !text_is(name_of(value), "WhenWritingNull") &&
                               !text_among(option, "NullValueHandling IgnoreNullValues");
    } else if (text_among(option, "ReferenceHandler ReferenceLoopHandling PreserveReferencesHandling")) {
        json->cuts_cycles |= text_among(name_of(value), "IgnoreCycles Ignore");
        if (text_among(name_of(value), "Preserve Objects Arrays All"))
            json->reshaped = "the serializer preserves references";
    }
    json->numbers_as_text |= text_is(option, "NumberHandling") && node_names(value, "WriteAsString");
    json->demands_parameters |=
        text_is(option, "RespectRequiredConstructorParameters") && value->kind == CS_TRUE;
    if (text_is(option, "DateFormatString") && value->kind == CS_STRING &&
        !text_among(value->text, "o O s") &&
        !(text_starts(value->text, "yyyy") && text_has(value->text, "T")))
        json->dates = DATES_OWN;
    json->includes_fields |= text_is(option, "IncludeFields") && value->kind == CS_TRUE;
    json->refuses_unmapped |= text_among(option, "UnmappedMemberHandling MissingMemberHandling") &&
                              text_among(name_of(value), "Disallow Error");
    json->hides_members |=
        (text_is(option, "IgnoreReadOnlyProperties") && value->kind == CS_TRUE) ||
        (text_is(option, "TypeInfoResolver") && node_names(value, "Modifiers WithAddedModifier"));
}

static bool is_newtonsoft(const Attribute *attribute)
{
    if (!text_among(attribute->name, "JsonIgnore JsonConverter JsonRequired JsonExtensionData"))
        return text_among(attribute->name,
                          "JsonProperty JsonObject DataContract DataMember IgnoreDataMember EnumMember");
    if (attribute->type && attribute->type->qualifier)
        return text_is(attribute->type->qualifier, "Newtonsoft.Json");
    VEC_EACH (using, *cs_usings(attribute->frame->reader->program, attribute->frame->scope))
        if (!using->alias && text_is(using->name, "Newtonsoft.Json"))
            return true;
    return false;
}

const Attribute *wire_attribute(const JsonSettings *json, const Attributes *attributes, const char *names)
{
    VEC_EACH (attribute, *attributes)
        if (!json->ignores_attributes && text_among(attribute->name, names) &&
            is_newtonsoft(attribute) == json->newtonsoft)
            return attribute;
    return NULL;
}

/* The last name of what a named argument is set to: "Ignore" of `NullValueHandling.Ignore`. */
static const char *option_of(const Attribute *attribute, const char *name)
{
    return name_of(attribute_argument(attribute, -1, name).node);
}

bool wire_has_member(const JsonSettings *json, const Attributes *owner, const Property *property)
{
    const Attribute *ignore =
        wire_attribute(json, &property->attributes, "JsonIgnore JsonExtensionData IgnoreDataMember");
    const bool included = wire_attribute(json, &property->attributes, "JsonInclude JsonProperty DataMember");
    const Attribute *object = wire_attribute(json, owner, "JsonObject");
    const bool opts_in = wire_attribute(json, owner, "DataContract") ||
                         text_is(name_of(attribute_argument(object, 0, "MemberSerialization").node), "OptIn");
    if (ignore && (!option_of(ignore, "Condition") || text_is(option_of(ignore, "Condition"), "Always")))
        return false;
    return included || (!opts_in && (!property->is_field || json->newtonsoft || json->includes_fields));
}

const char *wire_name(Pool *pool, const JsonSettings *json, const Attributes *owner, const Property *property)
{
    const Attribute *renamed = wire_attribute(json, &property->attributes, "JsonPropertyName JsonProperty");
    const Attribute *member = wire_attribute(json, owner, "DataContract")
                                  ? wire_attribute(json, &property->attributes, "DataMember")
                                  : NULL;
    const Expression strategy =
        attribute_argument(wire_attribute(json, owner, "JsonObject"), -1, "NamingStrategyType");
    const Naming naming = strategy.node ? naming_of(strategy) : json->naming;
    Expression given = attribute_argument(renamed, 0, "PropertyName");
    given = given.node ? given : attribute_argument(member, -1, "Name");
    if (!given.node)
        return name_by_policy(pool, naming, property->name);
    const char *name = text_of(given);
    if (!name || text_has(name, HOLE))
        return NULL;
    return json->renames_named ? name_by_policy(pool, naming, name) : name;
}

bool wire_may_omit(const JsonSettings *json, const Attributes *owner, const Property *property, bool nullable)
{
    const Attribute *own = wire_attribute(json, &property->attributes, "JsonIgnore JsonProperty");
    const Attribute *member = wire_attribute(json, &property->attributes, "DataMember");
    const char *condition = option_of(own, "Condition");
    if (json->hides_members || (json->newtonsoft && property->is_conditional))
        return true;
    if (condition)
        return text_is(condition, "WhenWritingNull") ? nullable : !text_among(condition, "Never WhenReading");
    if (text_among(option_of(own, "DefaultValueHandling"), "Ignore IgnoreAndPopulate") ||
        attribute_argument(member, -1, "EmitDefaultValue").node)
        return true;
    const char *nulls = option_of(own, "NullValueHandling");
    nulls = nulls ? nulls : option_of(wire_attribute(json, owner, "JsonObject"), "ItemNullValueHandling");
    return json->omits_defaults || (nullable && (nulls ? text_is(nulls, "Ignore") : json->omits_nulls));
}

bool wire_demands(const JsonSettings *json, const Property *property)
{
    const Attribute *own = wire_attribute(json, &property->attributes, "JsonProperty");
    return (property->is_required && !json->newtonsoft) ||
           (property->is_parameter && json->demands_parameters) ||
           wire_attribute(json, &property->attributes, "JsonRequired") ||
           text_among(option_of(own, "Required"), "Always AllowNull");
}

static const char *enum_text(Frame *frame, const JsonSettings *json)
{
    Attributes attributes = {0};
    attributes_append(&attributes, frame, &frame->member->attributes);
    const Attribute *renamed = wire_attribute(json, &attributes, "JsonStringEnumMemberName EnumMember");
    const char *given = text_of(attribute_argument(renamed, 0, "Value"));
    return given ? given
                 : name_by_policy(frame->reader->pool,
                                  json->renames_enums ? json->enum_naming : NAMING_AS_DECLARED,
                                  frame->member->name);
}

const Doc *wire_enum_values(Reader *reader, const JsonSettings *json, const Typed *type, bool as_text)
{
    Pool *pool = reader->pool;
    Attributes attributes = {0};
    attributes_append_type(&attributes, reader, type);
    if (attribute_find(&attributes, "Flags"))
        return NULL;
    Doc *values = doc_new(pool, DOC_LIST, (Location){0});
    long long next = 0;
    VEC_EACH (member, type->source->parts.items[0]->members) {
        Frame *frame = frame_of_member(reader, type, type, *member);
        const char *text = as_text                  ? enum_text(frame, json)
                           : (*member)->initializer ? number_text((Expression){(*member)->initializer, frame})
                                                    : pool_format(pool, "%lld", next);
        if (!text)
            return NULL;
        next = as_text ? 0 : (long long)((unsigned long long)strtoll(text, NULL, 10) + 1);
        Doc *value = doc_scalar(pool, as_text ? DOC_STRING : DOC_NUMBER, text);
        value->at = frame_location(frame, (*member)->line);
        vec_push(pool, &values->entries, (DocEntry){.line = value->at.line, .value = value});
    }
    return values->entries.count ? values : NULL;
}
