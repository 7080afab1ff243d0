#include "core/dotnet/routes/rules.h"

#include "core/dotnet/routes/choices.h"

#include <stdlib.h>

Schema *schema_copy(Pool *pool, const Schema *schema)
{
    Schema *copy = pool_copy(pool, schema ? schema : &(Schema){.nullable = true}, sizeof *copy);
    copy->rules.capacity = copy->rules.count;
    copy->checks.capacity = copy->checks.count;
    copy->members.capacity = copy->members.count;
    if (copy->members.count)
        copy->members.items =
            pool_copy(pool, copy->members.items, copy->members.count * sizeof *copy->members.items);
    return copy;
}

void schema_set(Pool *pool, Schema *schema, const char *keyword, const Doc *value)
{
    schema->source = doc_with(pool, schema->source, keyword, value);
}

static void note_rule(const Ruling *ruling, const char *keyword)
{
    vec_push(ruling->pool, &ruling->schema->rules, (Rule){keyword, ruling->checker, ruling->at});
}

static bool is_tighter(const char *keyword, const Doc *value, const Doc *present)
{
    if (value->kind != DOC_NUMBER || present->kind != DOC_NUMBER)
        return true;
    const double more = strtod(value->text, NULL) - strtod(present->text, NULL);
    return text_has_nocase(keyword, "min") ? more >= 0 : more <= 0;
}

static const Doc *with_keyword(Pool *pool, const Doc *keywords, const char *keyword, const Doc *value)
{
    const Doc *present = doc_get(keywords, keyword);
    if (!present || !text_is(keyword, "pattern") || text_is(present->text, value->text))
        return !present || is_tighter(keyword, value, present) ? doc_with(pool, keywords, keyword, value)
                                                               : keywords;
    Doc *further = doc_new(pool, DOC_LIST, value->at);
    VEC_EACH (entry, doc_as(doc_get(keywords, RULE_PATTERNS), DOC_LIST)->entries)
        vec_push(pool, &further->entries, *entry);
    vec_push(pool, &further->entries, (DocEntry){.value = value});
    return doc_with(pool, keywords, RULE_PATTERNS, further);
}

void rule_add(const Ruling *ruling, const char *keyword, const Doc *value)
{
    Pool *pool = ruling->pool;
    Schema *schema = ruling->schema;
    Doc *placed = pool_copy(pool, value, sizeof *value);
    placed->at = ruling->at;
    if (ruling->sometimes) {
        schema_set(pool, schema, RULE_SOMETIMES,
                   with_keyword(pool, doc_get(schema->source, RULE_SOMETIMES), keyword, placed));
        return;
    }
    const Doc *before = schema->source;
    schema->source = with_keyword(pool, before, keyword, placed);
    if (schema->source != before)
        note_rule(ruling, keyword);
}

void rule_add_text(const Ruling *ruling, const char *keyword, const char *text)
{
    if (text && !text_has(text, HOLE))
        rule_add(ruling, keyword, doc_scalar(ruling->pool, DOC_STRING, text));
    else
        rule_add_text(ruling, RULE_UNREAD, keyword);
}

void rule_add_flag(const Ruling *ruling, const char *keyword)
{
    rule_add(ruling, keyword, doc_scalar(ruling->pool, DOC_BOOL, "true"));
}

void rule_add_check(const Ruling *ruling, OwnCheck check)
{
    check.checker = ruling->checker;
    check.at = ruling->at;
    const OwnCheck *kept = pool_copy(ruling->pool, &check, sizeof check);
    vec_push(ruling->pool, &ruling->schema->checks, kept);
}

void rule_add_class_checks(const Ruling *ruling, Reader *reader, const Typed *type)
{
    if (!type || !type->source || ruling->checker == CHECKED_BY_NOBODY)
        return;
    Ruling own = *ruling;
    Attributes attributes = {0};
    attributes_append_type(&attributes, reader, type);
    VEC_EACH (attribute, attributes) {
        own.at = attribute->at;
        if (text_among(attribute->name, "Validation CustomValidation"))
            rule_add_check(&own, (OwnCheck){.attribute = *attribute});
    }
    const Frame *validate =
        typed_as(reader, type, "IValidatableObject") ? frame_of_method(reader, type, "Validate") : NULL;
    if (!validate)
        return;
    own.at = frame_location(validate, validate->member->line);
    rule_add_check(&own, (OwnCheck){.type = type});
}

static bool is_among(const CsNode *node, const char *names)
{
    return (node->kind == CS_NAME || node->kind == CS_MEMBER) && text_among(node->text, names);
}

bool node_names(const CsNode *node, const char *names)
{
    return node_find(node, is_among, names);
}

const char *number_text(Expression value)
{
    const CsNode *node = value.node;
    if (!node)
        return NULL;
    Pool *pool = value.frame->reader->pool;
    if (node->kind == CS_CAST || (node->kind == CS_UNARY && node->op == CS_OP_SUBTRACT)) {
        const char *inner = number_text((Expression){node->operand, value.frame});
        return inner && node->kind == CS_UNARY ? pool_format(pool, "%.15g", -strtod(inner, NULL)) : inner;
    }
    const char *text = node->kind == CS_NUMBER ? text_replace(pool, node->text, "_", "") : text_of(value);
    char *end = NULL;
    if (!text || !*text || !strchr("-.0123456789", *text) || text_starts_nocase(text, "0b"))
        return NULL;
    const double number = strtod(text, &end);
    if (end == text || end[strspn(end, "mMdDfFlLuU")] || number > 1e300 || number < -1e300)
        return NULL;
    const bool plain = *text != '0' && !text[strspn(text, "0123456789")];
    return plain ? text : pool_format(pool, "%.15g", number);
}

const Doc *constant_doc(Expression value)
{
    const CsNode *node = value.node;
    if (!node)
        return NULL;
    Pool *pool = value.frame->reader->pool;
    if (node->kind == CS_TRUE || node->kind == CS_FALSE)
        return doc_scalar(pool, DOC_BOOL, node->kind == CS_TRUE ? "true" : "false");
    const bool is_text = typed_is(typed_of(value), "string");
    const char *text = is_text ? text_of(value) : number_text(value);
    return text && !text_has(text, HOLE) ? doc_scalar(pool, is_text ? DOC_STRING : DOC_NUMBER, text) : NULL;
}

void rule_add_bound(const Ruling *ruling, const char *keyword, Expression value)
{
    const CsNode *node = value.node && value.node->kind == CS_CAST ? value.node->operand : value.node;
    if (!node || text_among(name_of(node), "MaxValue MinValue PositiveInfinity NegativeInfinity"))
        return;
    const char *number = number_text(value);
    if (number)
        rule_add(ruling, keyword, doc_scalar(ruling->pool, DOC_NUMBER, number));
    else
        rule_add_text(ruling, RULE_UNREAD, keyword);
}

void rule_add_size(const Ruling *ruling, Expression least, Expression most)
{
    const bool list = ruling->schema->type == SCHEMA_ARRAY;
    rule_add_bound(ruling, list ? "minItems" : "minLength", least);
    rule_add_bound(ruling, list ? "maxItems" : "maxLength", most);
}

void rule_add_format(const Ruling *ruling, const char *format)
{
    if (ruling->sometimes) {
        rule_add_text(ruling, "format", format);
        return;
    }
    ruling->schema->format = format;
    note_rule(ruling, "format");
}

bool rule_require(const Ruling *ruling)
{
    if (ruling->sometimes) {
        rule_add_flag(ruling, "required");
        return false;
    }
    ruling->schema->nullable = false;
    note_rule(ruling, "required");
    return ruling->checker != CHECKED_BY_NOBODY;
}

/* ---- DataAnnotations ---- */

static bool is_on(const Attribute *attribute, const char *option)
{
    const CsNode *value = attribute_argument(attribute, -1, option).node;
    return value && value->kind == CS_TRUE;
}

static void add_range(const Ruling *ruling, const Attribute *attribute)
{
    const CsNode *first = attribute_argument(attribute, 0, NULL).node;
    const int start = first && first->kind == CS_TYPEOF;
    const char *least = text_of(attribute_argument(attribute, start, "minimum"));
    if (ruling->schema->type == SCHEMA_BOOLEAN) {
        if (text_is_nocase(least, "true"))
            rule_add_flag(ruling, "const");
        return;
    }
    if (text_among(ruling->schema->format, "date date-time")) {
        rule_add_text(ruling, RULE_UNREAD, "Range");
        rule_add_check(ruling, (OwnCheck){.attribute = *attribute});
        return;
    }
    rule_add_bound(ruling, is_on(attribute, "MinimumIsExclusive") ? "exclusiveMinimum" : "minimum",
                   attribute_argument(attribute, start, "minimum"));
    rule_add_bound(ruling, is_on(attribute, "MaximumIsExclusive") ? "exclusiveMaximum" : "maximum",
                   attribute_argument(attribute, start + 1, "maximum"));
}

/* The attribute wants the whole text to match, where JSON Schema searches it. */
static void add_pattern(const Ruling *ruling, const char *pattern)
{
    const bool anchored = text_starts(pattern, "^") && text_ends(pattern, "$");
    if (pattern && !anchored)
        pattern = pool_format(ruling->pool, strchr(pattern, '|') ? "^(?:%s)$" : "^%s$", pattern);
    rule_add_text(ruling, "pattern", pattern);
}

static void add_allowed(const Ruling *ruling, const Attribute *attribute)
{
    Doc *values = doc_new(ruling->pool, DOC_LIST, attribute->at);
    VEC_EACH (argument, *attribute->arguments) {
        if ((*argument)->text || (*argument)->value->kind == CS_NULL)
            continue;
        const Doc *value = constant_doc((Expression){(*argument)->value, attribute->frame});
        if (!value) {
            rule_add_text(ruling, RULE_UNREAD, attribute->name);
            return;
        }
        vec_push(ruling->pool, &values->entries, (DocEntry){.value = value});
    }
    rule_add(ruling, "enum", values);
}

static void add_enum_type(const Ruling *ruling, Expression type_of)
{
    const bool named = type_of.node && type_of.node->kind == CS_TYPEOF;
    const Doc *values = doc_get(ruling->schema->source, "enum");
    if (!values && ruling->schema->type == SCHEMA_STRING)
        values = enum_names(ruling->pool, named ? typed_bind(type_of.frame, type_of.node->type) : NULL);
    if (values)
        rule_add(ruling, "enum", values);
    else
        rule_add_text(ruling, RULE_UNREAD, "EnumDataType");
}

static void add_annotation(const Ruling *ruling, const Attribute *attribute)
{
    static const char *const formats[][2] = {{"EmailAddress", "email"},
                                             {"Url", "uri"},
                                             {"Phone", "tel"},
                                             {"CreditCard", "credit-card"},
                                             {"Base64String", "byte"}};
    const char *name = attribute->name;
    const Expression first = attribute_argument(attribute, 0, "length");
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (text_is(name, formats[i][0]))
            rule_add_format(ruling, formats[i][1]);
    if (text_is(name, "Required")) {
        rule_require(ruling);
        if (ruling->schema->type == SCHEMA_STRING && !ruling->schema->format &&
            !doc_get(ruling->schema->source, "enum") && !is_on(attribute, "AllowEmptyStrings"))
            rule_add(ruling, "minLength", doc_scalar(ruling->pool, DOC_NUMBER, "1"));
    } else if (text_is(name, "Range")) {
        add_range(ruling, attribute);
    } else if (text_among(name, "MinLength Length")) {
        rule_add_size(ruling, first, attribute_argument(attribute, 1, NULL));
    } else if (text_among(name, "MaxLength StringLength")) {
        rule_add_size(ruling, (Expression){0},
                      first.node ? first : attribute_argument(attribute, -1, "maximumLength"));
        rule_add_size(ruling, attribute_argument(attribute, -1, "MinimumLength"), (Expression){0});
    } else if (text_is(name, "RegularExpression")) {
        add_pattern(ruling, text_of(attribute_argument(attribute, 0, "pattern")));
    } else if (text_is(name, "EnumDataType")) {
        add_enum_type(ruling, first);
    } else if (text_is(name, "AllowedValues")) {
        add_allowed(ruling, attribute);
    } else if (text_among(name, "Validation CustomValidation DeniedValues FileExtensions")) {
        rule_add_text(ruling, RULE_UNREAD, attribute->type ? attribute->type->name : name);
        rule_add_check(ruling, (OwnCheck){.attribute = *attribute});
    }
}

const Schema *with_annotations(Pool *pool, const Schema *schema, const Attributes *attributes,
                               Checker checker)
{
    if (!attributes->count || !schema || schema->type == SCHEMA_OBJECT || schema->discriminator)
        return schema;
    Ruling ruling = {pool, schema_copy(pool, schema), .checker = checker};
    VEC_EACH (attribute, *attributes) {
        ruling.at = attribute->at;
        add_annotation(&ruling, attribute);
    }
    return ruling.schema->rules.count > schema->rules.count ? ruling.schema : schema;
}
