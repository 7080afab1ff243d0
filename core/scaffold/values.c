#include "core/scaffold/values.h"

#include "core/base/text.h"
#include "core/scaffold/pattern.h"
#include "core/scaffold/words.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { DEEPEST = 6, MOST_VALUES = 400, LONGEST_TEXT = 300, LONGEST_NEEDED_TEXT = 2000, MOST_ITEMS = 20 };

static const Schema any_schema = {.type = SCHEMA_ANY};

const Doc *value_of_number(Pool *pool, double number)
{
    return doc_scalar(pool, DOC_NUMBER, pool_format(pool, "%.15g", number));
}

static const char *padded(Pool *pool, const char *text, double wanted)
{
    const size_t length = (size_t)fmax(0, fmin(wanted, LONGEST_NEEDED_TEXT));
    char *result = memset(pool_alloc(pool, length + 1), 'x', length);
    return memcpy(result, text, strnlen(text, length));
}

const Doc *value_of_length(Pool *pool, const char *text, double length)
{
    return length < 0 || length > LONGEST_TEXT ? NULL
                                               : doc_scalar(pool, DOC_STRING, padded(pool, text, length));
}

const Doc *value_date(Pool *pool, const Schema *schema, const char *day)
{
    return doc_scalar(pool, DOC_STRING,
                      (schema && text_is(schema->format, "date")) || strchr(day, 'T')
                          ? day
                          : pool_format(pool, "%.10sT12:00:00Z", day));
}

/* ---- What a schema says ---- */

static const Doc *keyword_of(const Schema *schema, const char *keyword)
{
    const Doc *value = doc_get(schema->source, keyword);
    return value ? value : doc_get(doc_get(schema->source, RULE_SOMETIMES), keyword);
}

static const Doc *nth_of(const Doc *list, unsigned skipped)
{
    const Doc *found = NULL;
    VEC_EACH (entry, doc_as(list, DOC_LIST)->entries)
        if (entry->value->kind != DOC_NULL && (!found || skipped--))
            found = entry->value;
        else if (found)
            break;
    return found;
}

const Doc *value_given(const Schema *schema)
{
    const Doc *source = schema ? schema->source : NULL;
    const Doc *const candidates[] = {doc_get(source, "const"), doc_get(source, "example"),
                                     nth_of(doc_get(source, "examples"), 0), doc_get(source, "default"),
                                     nth_of(doc_get(source, "enum"), 0)};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] && candidates[i]->kind != DOC_NULL)
            return candidates[i];
    return NULL;
}

double schema_bound(const Schema *schema, const char *keyword, double otherwise)
{
    const Doc *value = schema ? keyword_of(schema, keyword) : NULL;
    const double number = value && value->kind == DOC_NUMBER ? strtod(value->text, NULL) : otherwise;
    return fabs(number) < 1e15 ? number : otherwise;
}

/* OpenAPI 3.0 has a flag beside the bound where 3.1 has a bound of its own. */
static double limit(const Schema *schema, const char *keyword, const char *exclusive, double inwards)
{
    const double inclusive = schema_bound(schema, keyword, -inwards * INFINITY);
    if (schema && doc_is_true(schema->source, exclusive))
        return inclusive + inwards;
    return schema_bound(schema, exclusive, inclusive - inwards) + inwards;
}

double schema_lowest(const Schema *schema)
{
    return limit(schema, "minimum", "exclusiveMinimum", 1);
}

double schema_highest(const Schema *schema)
{
    return limit(schema, "maximum", "exclusiveMaximum", -1);
}

bool schema_is_numeric(const Schema *schema)
{
    return schema && (schema->type == SCHEMA_INTEGER || schema->type == SCHEMA_NUMBER);
}

bool schema_has_own_rule(const Schema *schema)
{
    const Doc *rule = keyword_of(schema, RULE_UNREAD);
    return rule && isupper((unsigned char)*rule->text) && !text_has(rule->text, "Scale") &&
           !text_is(rule->text, "NotEqual");
}

const SchemaMember *schema_member(const Schema *schema, const char *name)
{
    if (schema)
        VEC_EACH (member, schema->members)
            if (words_same(member->name, name) || words_same(member->code_name, name))
                return member;
    return NULL;
}

/* `budget` bounds the work on schemas that hold themselves. */
static const Schema *with_rules(Pool *pool, const Schema *declared, const Schema *source, unsigned depth,
                                unsigned *budget)
{
    if (!declared || !source || depth > DEEPEST || !*budget)
        return declared ? declared : source;
    --*budget;
    Schema *joined = pool_copy(pool, declared, sizeof *declared);
    joined->rules = source->rules;
    joined->checks = source->checks;
    joined->starts_with_none = source->starts_with_none;
    joined->format = declared->format ? declared->format : source->format;
    joined->items =
        declared->items ? with_rules(pool, declared->items, source->items, depth + 1, budget) : NULL;
    VEC_EACH (entry, doc_as(source->source, DOC_MAP)->entries)
        if (!doc_get(declared->source, entry->key) && !text_is(entry->key, "default"))
            joined->source = doc_with(pool, joined->source, entry->key, entry->value);
    if (declared->members.count)
        joined->members.items =
            pool_copy(pool, declared->members.items, declared->members.count * sizeof(SchemaMember));
    VEC_EACH (member, joined->members) {
        const SchemaMember *twin = schema_member(source, member->name);
        if (!twin)
            continue;
        member->code_name = twin->code_name;
        member->nulls_declared = twin->nulls_declared;
        member->required = member->required || twin->required;
        member->schema = with_rules(pool, member->schema, twin->schema, depth + 1, budget);
    }
    return joined;
}

const Schema *schema_with_rules(Pool *pool, const Schema *declared, const Schema *source)
{
    return with_rules(pool, declared, source, 0, &(unsigned){MOST_VALUES});
}

/* ---- Scalars ---- */

static void give_up(Sampler *sampler, const char *name, const char *what)
{
    if (!sampler->trouble)
        sampler->trouble = pool_format(sampler->pool, "give '%s' %s", name, what);
}

static const Doc *sample_number(Sampler *sampler, const Schema *schema, const char *name)
{
    Pool *pool = sampler->pool;
    if (schema_has_own_rule(schema) && !schema->checks.count && !name_is_id(name) && !sampler->every_member)
        give_up(sampler, name, "a value that its validator takes");
    const double low = schema_lowest(schema), high = schema_highest(schema);
    const double step = schema_bound(schema, "multipleOf", 0);
    if (low > high) /* open bounds less than two apart */
        return value_of_number(pool, (low + high) / 2);
    const double usual = text_has_nocase(name, "year")                                           ? 2020
                         : words_end_among(pool, name, "size limit take capacity stock balance") ? 10
                                                                                                 : 1;
    const bool starts_at_zero = words_end_among(pool, name, "skip offset");
    const double further = (name_is_id(name) && !sampler->distinct ? 0 : sampler->variant) * fmax(step, 1);
    const double value = fmin(fmax(starts_at_zero ? 0 : usual, ceil(low)) + further, high);
    return value_of_number(pool, step > 0 ? ceil(value / step) * step : value);
}

static bool is_end(Pool *pool, const Schema *schema, const char *name)
{
    const Doc *after = keyword_of(schema, RULE_AFTER);
    return (after && !text_is(after->text, RULE_NOW)) || text_starts_nocase(name, "end") ||
           text_starts_nocase(name, "to") || text_starts_nocase(name, "clos") || text_has(name, "End") ||
           text_has_nocase(name, "checkout") || words_end_among(pool, name, "until out end to");
}

/* Else it is the end of a meeting or a shift. */
static bool is_whole_days(Pool *pool, const Schema *schema, const char *name)
{
    return text_is(schema->format, "date") || words_end_among(pool, name, "date day on out until to");
}

/* In the future, as deadlines must be, unless a rule or its name says otherwise; an end follows a start. */
static const char *sample_day(Pool *pool, const Schema *schema, const char *name)
{
    const Doc *before = keyword_of(schema, RULE_BEFORE);
    const bool end = is_end(pool, schema, name);
    if (name_is_birth(name))
        return "1990-01-15";
    if (before && text_is(before->text, RULE_NOW))
        return end ? "2001-01-16" : SAMPLE_PAST;
    return end && is_whole_days(pool, schema, name) ? "2099-01-16"
           : end                                    ? SAMPLE_FUTURE "T13:00:00Z"
                                                    : SAMPLE_FUTURE;
}

/* They are as long as one another, so that each keeps to the same bounds. */
static const char *sample_word(unsigned variant)
{
    static const char *const words[] = {"sample", "almond", "banana", "carrot",
                                        "cherry", "ginger", "orange", "walnut"};
    return words[variant % COUNT_OF(words)];
}

/* Text that its format or its name suggests; else NULL. `*` stands for a word, and `#` for a digit. */
static const char *known_text(const Sampler *sampler, const Schema *schema, const char *name)
{
    static const struct {
        const char *formats, *name_ends, *text;
    } known[] = {
        {"uuid guid", "uuid guid", "3f2504e0-4f89-41d3-9a0c-0305e82c330#"},
        {"email", "email emailaddress mail", "*@example.test"},
        {"uri url uri-reference", "url uri website", "https://example.test/*"},
        {"tel phone", "phone phonenumber mobile", "+1555555010#"},
        {"password", "password passwordconfirmation", SAMPLE_PASSWORD},
        {"credit-card", "cardnumber", "4111111111111111"},
        {"time", "", "12:00:00"},
        {"date-span", "", "00:30:00"},
        {"duration", "", "PT30M"},
        {"byte", "", "c2FtcGxl"},
        {"char", "", "a"},
        {"ipv4", "ip ipaddress", "192.0.2.#"},
        {"", "currency currencycode", "EUR"},
        {"", "country countrycode", "NL"},
        {"", "language locale culture", "en"},
        {"", "timezone", "UTC"},
        {"", "zip zipcode postcode postalcode", "1234#"},
        {"", "cvv cvc securitynumber", "123"},
        {"", "isbn", "9780306406157"},
        {"", "iban", "NL91ABNA0417164300"},
        {"", "version", "1.0"},
    };
    Pool *pool = sampler->pool;
    name = text_starts_nocase(name, "password") ? "password" : name;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (schema->format ? text_among(schema->format, known[i].formats)
                           : words_end_among(pool, name, known[i].name_ends))
            return text_replace(pool, text_replace(pool, known[i].text, "*", sample_word(sampler->variant)),
                                "#", pool_format(pool, "%u", (sampler->variant + 1) % 10));
    return NULL;
}

bool value_is_usual(Pool *pool, const Schema *schema, const char *name)
{
    return schema && (value_given(schema) || name_is_birth(name) ||
                      (schema->type == SCHEMA_STRING && known_text(&(Sampler){.pool = pool}, schema, name)));
}

static bool matches_all(Pool *pool, const Strings *patterns, const char *text)
{
    VEC_EACH (pattern, *patterns)
        if (!pattern_matches(pool, *pattern, text))
            return false;
    return true;
}

/* The usual text if the patterns take it, else one made from any of them; NULL if none suits them all. */
static const char *matching_text(const Sampler *sampler, const Schema *schema, const char *usual)
{
    Pool *pool = sampler->pool;
    Strings patterns = {0};
    vec_push(pool, &patterns, keyword_of(schema, "pattern")->text);
    VEC_EACH (entry, doc_as(keyword_of(schema, RULE_PATTERNS), DOC_LIST)->entries)
        vec_push(pool, &patterns, entry->value->text);
    if (usual && matches_all(pool, &patterns, usual))
        return usual;
    const size_t shortest = (size_t)fmax(0, schema_bound(schema, "minLength", 0));
    VEC_EACH (pattern, patterns) {
        const char *text = pattern_sample(pool, *pattern, shortest, sampler->variant);
        if (text && matches_all(pool, &patterns, text))
            return text;
    }
    return NULL;
}

static const Doc *sample_text(Sampler *sampler, const Schema *schema, const char *name)
{
    Pool *pool = sampler->pool;
    if (text_among(schema->format, "date date-time")) {
        const char *day = sample_day(pool, schema, name);
        return value_date(pool, schema,
                          sampler->distinct
                              ? pool_format(pool, "%.5s%02u%s", day, 1 + sampler->variant % 12, day + 7)
                              : day);
    }
    if (text_among(schema->format, "time date-span") && is_end(pool, schema, name))
        return doc_scalar(pool, DOC_STRING, "13:00:00");
    const double shortest = schema_bound(schema, "minLength", 0);
    const double longest = schema_bound(schema, "maxLength", INFINITY);
    const Doc *pattern = keyword_of(schema, "pattern");
    const char *known = !schema->format && words_end_with(name, "date") ? sample_day(pool, schema, name)
                                                                        : known_text(sampler, schema, name);
    const char *text = known ? known : sample_word(sampler->variant);
    text = padded(pool, text, fmin(fmax((double)strlen(text), shortest), longest));
    if (pattern && pattern->text) {
        /* Some known texts are the same in every variant. */
        const bool suits = known && (!sampler->variant || schema->format || name_is_secret(name));
        const char *matching = matching_text(sampler, schema, suits ? text : NULL);
        if (matching)
            return doc_scalar(pool, DOC_STRING, matching);
        give_up(sampler, name, "a value that matches its pattern");
    }
    if (!known && keyword_of(schema, RULE_UNREAD) && !(schema_has_own_rule(schema) && schema->checks.count))
        give_up(sampler, name, "a value that its validator takes");
    return doc_scalar(pool, DOC_STRING, text);
}

/* ---- Objects and lists ---- */

static const Doc *sample(Sampler *sampler, const Schema *schema, const char *name, unsigned depth);

static bool is_needed(const SchemaMember *member)
{
    const Schema *schema = member->schema ? member->schema : &any_schema;
    return member->required || keyword_of(schema, RULE_NOT_EMPTY) || keyword_of(schema, "required") ||
           (member->code_name && !schema->nullable && schema_lowest(schema) > 0 &&
            !doc_get(schema->source, "default"));
}

/* Whether the object tells its needed members from its optional ones. */
static bool marks_needed(const Sampler *sampler, const Schema *object)
{
    VEC_EACH (member, object->members) {
        const Schema *schema = member->schema ? member->schema : &any_schema;
        if (is_needed(member) && (!member->code_name || schema->type == SCHEMA_STRING))
            return true;
        if (sampler->creates && member->nulls_declared && !schema->nullable && !name_is_id(member->name))
            return true;
    }
    return false;
}

/* An optional member is left out, so that the test fails on the day when it becomes required. */
static bool is_sent(const Sampler *sampler, const SchemaMember *member, bool only_needed)
{
    const Schema *schema = member->schema ? member->schema : &any_schema;
    if (sampler->every_member || schema->read_only)
        return sampler->every_member;
    /* ASP.NET Core Identity demands these by its own options. */
    if (is_needed(member) || text_is(schema->format, "binary") ||
        (member->code_name && sampler->creates &&
         text_among(member->code_name, "Email UserName Username Password")))
        return true;
    if (member->code_name && !schema->nullable)
        return !text_is_nocase(member->name, "id");
    const Schema *item = schema->type == SCHEMA_ARRAY && schema->items ? schema->items : schema;
    return !only_needed && !name_is_id(member->name) && item->type != SCHEMA_ANY &&
           item->type != SCHEMA_OBJECT && !keyword_of(schema, RULE_UNREAD);
}

/* Applies the rules that tie a member to the one beside it. */
static const Doc *related(Sampler *sampler, const SchemaMember *member, const Doc *object)
{
    const Schema *schema = member->schema ? member->schema : &any_schema;
    const Doc *equals = keyword_of(schema, RULE_EQUALS), *after = keyword_of(schema, RULE_AFTER);
    const Doc *twin = equals ? doc_get(object, equals->text) : NULL;
    const Doc *earlier = after ? doc_get(object, after->text) : NULL;
    if (twin)
        return doc_with(sampler->pool, object, member->name, twin);
    if (earlier && earlier->kind == DOC_NUMBER)
        return doc_with(sampler->pool, object, member->name,
                        value_of_number(sampler->pool, strtod(earlier->text, NULL) + 1));
    if (!keyword_of(schema, RULE_DIFFERS) || !doc_get(object, member->name))
        return object;
    Sampler other = {.pool = sampler->pool, .variant = sampler->variant + 1};
    const Doc *value = value_sample(&other, schema, member->name);
    return doc_with(sampler->pool, object, member->name,
                    text_is(value->text, SAMPLE_PASSWORD)
                        ? doc_scalar(sampler->pool, DOC_STRING, "Second-Pa55word!")
                        : value);
}

/* Handlers often go through an optional list without asking whether it is there. */
static bool may_be_empty(const SchemaMember *member)
{
    const Schema *schema = member->schema;
    return member->code_name && schema && schema->type == SCHEMA_ARRAY && !schema->read_only &&
           !schema->source;
}

/* An object whose only member is another is an envelope, which is of no use empty. */
static const Doc *sample_members(Sampler *sampler, const Schema *schema, const Doc *object, unsigned depth)
{
    const bool only_needed = marks_needed(sampler, schema);
    VEC_EACH (member, schema->members) {
        if (doc_get(object, member->name))
            continue;
        if (is_sent(sampler, member, only_needed) || (schema->members.count == 1 && !depth))
            object = doc_with(sampler->pool, object, member->name,
                              sample(sampler, member->schema, member->name, depth + 1));
        else if (sampler->creates && may_be_empty(member))
            object = doc_with(sampler->pool, object, member->name,
                              doc_new(sampler->pool, DOC_LIST, (Location){0}));
    }
    VEC_EACH (member, schema->members)
        object = related(sampler, member, object);
    return object;
}

/* A request holds only what it must, so it may go deeper than a reply with every member. */
static bool has_room(const Sampler *sampler, unsigned depth)
{
    return depth < (sampler->every_member ? DEEPEST : 2 * DEEPEST) && sampler->made <= MOST_VALUES;
}

/* System.Text.Json wants a discriminator before the other members. */
static const Doc *sample_object(Sampler *sampler, const Schema *schema, unsigned depth)
{
    const Doc *object = doc_new(sampler->pool, DOC_MAP, (Location){0});
    if (!has_room(sampler, depth))
        return object;
    const Variant *variant = schema->discriminator && schema->variants.count ? schema->variants.items : NULL;
    const Schema *chosen = variant                      ? variant->schema
                           : schema->alternatives.count ? schema->alternatives.items[0]
                                                        : NULL;
    if (variant)
        object = doc_with(sampler->pool, object, schema->discriminator, variant->tag);
    if (chosen)
        object = sample_members(sampler, chosen, object, depth);
    const bool is_map =
        schema->additional && !schema->members.count && schema->additional->type != SCHEMA_ANY;
    for (unsigned i = 0; is_map && i < fmin(fmax(1, schema_bound(schema, "minProperties", 1)), MOST_ITEMS);
         i++)
        object = doc_with(sampler->pool, object, sample_word(sampler->variant + i),
                          sample(sampler, schema->additional, "value", depth + 1));
    return sample_members(sampler, schema, object, depth);
}

static const Doc *sample_list(Sampler *sampler, const Schema *schema, const char *name, unsigned depth)
{
    Doc *list = doc_new(sampler->pool, DOC_LIST, (Location){0});
    const double count = fmin(fmax(1, schema_bound(schema, "minItems", 1)), MOST_ITEMS);
    const unsigned variant = sampler->variant;
    const bool distinct = sampler->distinct;
    sampler->distinct = schema->unique_items && count > 1;
    for (; has_room(sampler, depth) && list->entries.count < count; sampler->variant++) {
        const Doc *choices = schema->items ? doc_get(schema->items->source, "enum") : NULL;
        const Doc *choice = nth_of(choices, list->entries.count);
        const DocEntry item = {.value = choice ? choice : sample(sampler, schema->items, name, depth + 1)};
        vec_push(sampler->pool, &list->entries, item);
    }
    sampler->variant = variant;
    sampler->distinct = distinct;
    return list;
}

static const Doc *sample(Sampler *sampler, const Schema *schema, const char *name, unsigned depth)
{
    schema = schema ? schema : &any_schema;
    sampler->made++;

    /* An enumeration's first member is its zero, which counts as empty. */
    const Doc *choice = keyword_of(schema, RULE_NOT_EMPTY) || schema->starts_with_none
                            ? nth_of(doc_get(schema->source, "enum"), 1)
                            : NULL;
    if (choice || value_given(schema))
        return choice ? choice : value_given(schema);
    if (schema->alternatives.count && !schema->members.count && !schema->variants.count && depth < DEEPEST)
        return sample(sampler, schema->alternatives.items[0], name, depth + 1);
    if (schema->type == SCHEMA_OBJECT || schema->variants.count)
        return sample_object(sampler, schema, depth);
    if (schema->type == SCHEMA_ARRAY)
        return sample_list(sampler, schema, name, depth);
    if (schema_is_numeric(schema))
        return sample_number(sampler, schema, name);
    if (schema->type == SCHEMA_BOOLEAN)
        return doc_scalar(sampler->pool, DOC_BOOL, "true");
    if (schema->unknown && !sampler->every_member)
        give_up(sampler, name, "a value of its type");
    return schema->unknown && sampler->every_member ? doc_scalar(sampler->pool, DOC_NULL, "null")
                                                    : sample_text(sampler, schema, name);
}

const Doc *value_sample(Sampler *sampler, const Schema *schema, const char *name)
{
    return sample(sampler, schema, name, 0);
}
