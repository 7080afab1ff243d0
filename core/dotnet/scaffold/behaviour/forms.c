/* The calls that ask a text of the request for some form, as regular expressions. */
#include "core/base/str.h"
#include "core/dotnet/routes/choices.h"
#include "core/dotnet/scaffold/behaviour/meaning.h"

#include <ctype.h>

static const char *escaped(Pool *pool, const char *text)
{
    Str out = {0};
    for (; *text; text++)
        str_format(&out, "%s%c", ispunct((unsigned char)*text) ? "\\" : "", *text);
    return str_finish(&out, pool);
}

static const char *text_at(Reading *reading, Expression expression)
{
    const Term term = meaning_at(reading, expression).term;
    return term.kind == TERM_CONSTANT && term.value->kind == DOC_STRING ? term.value->text : NULL;
}

static const char *form_of_enum(Pool *pool, Expression call)
{
    const Doc *values = choices_of(call).values;
    Strings names = {0};
    VEC_EACH (entry, doc_as(values, DOC_LIST)->entries)
        vec_push(pool, &names, entry->value->text);
    return names.count ? pool_format(pool, "^(%s)$", text_join(pool, &names, "|")) : NULL;
}

static const char *form_of_type(const char *type)
{
    static const char *const forms[][2] = {
        {"Guid", "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"},
        {"int long short decimal double Int32 Int64 Decimal Double", "^[1-9][0-9]{0,2}$"},
        {"DateTime DateTimeOffset DateOnly", "^(2099-01-15|[0-9]{4}-[0-9]{2}-[0-9]{2})"},
        {"TimeOnly TimeSpan", "^(12:00|[0-9]{2}:[0-9]{2})"},
        {"bool Boolean", "^(true|false)$"},
        {"Uri", "^(https://example\\.test/|https?://.+)"},
        {"MailAddress", "^(sample@example\\.test|\\S+@\\S+)$"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (text_among(type, forms[i][0]))
            return forms[i][1];
    return NULL;
}

/* That of `new Regex(…)` in a local or a field, or of a [GeneratedRegex] method. */
static const char *form_of_regex(Reading *reading, Expression regex)
{
    regex = value_behind(regex);
    const Datum datum =
        regex.node->kind == CS_NAME || regex.node->kind == CS_MEMBER ? datum_of(regex) : (Datum){0};
    Frame *member = regex.node->kind == CS_CALL ? frame_as_declared(regex)
                    : datum.parameter           ? NULL
                                                : datum.frame;
    if (member) {
        VEC_EACH (attribute, member->member->attributes)
            if (text_is(attribute->type->name, "GeneratedRegex"))
                return text_at(reading, (Expression){argument_in(&attribute->arguments, 0, NULL), member});
        regex = (Expression){member->member->initializer, member};
    }
    return regex.node && regex.node->kind == CS_NEW
               ? text_at(reading, (Expression){argument_in(&regex.node->list, 0, "pattern"), regex.frame})
               : NULL;
}

/* `Any(char.IsDigit)` and `All(c => !char.IsWhiteSpace(c))`. */
static const char *form_of_characters(Pool *pool, const CsNode *test, bool all)
{
    static const char *const kinds[][2] = {
        {"IsDigit IsAsciiDigit IsNumber", "0-9"},
        {"IsUpper IsAsciiLetterUpper", "A-Z"},
        {"IsLower IsAsciiLetterLower", "a-z"},
        {"IsLetter IsAsciiLetter", "a-zA-Z"},
        {"IsLetterOrDigit IsAsciiLetterOrDigit", "a-zA-Z0-9"},
        {"IsWhiteSpace", " "},
    };
    test = test->kind == CS_LAMBDA ? cs_body(test->function) : test;
    const bool negated = test && test->kind == CS_UNARY && test->op == CS_OP_NOT;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (text_among(name_of(negated ? test->operand : test), kinds[i][0]))
            return pool_format(pool, "%s[%s%s]%s", all ? "^" : "", negated ? "^" : "", kinds[i][1],
                               all ? "+$" : "");
    return NULL;
}

/* `subject` gets what is to have the form. */
static const char *form_asked(Reading *reading, Expression call, Expression *subject)
{
    Pool *pool = reading->pool;
    const CsNode *callee = call.node->callee;
    const char *name = callee->text, *owner = name_of(callee->target);
    const Expression target = {callee->target, call.frame};
    const Expression first = {argument_in(&call.node->list, 0, NULL), call.frame};
    const Expression second = {argument_in(&call.node->list, 1, NULL), call.frame};
    *subject = first.node->kind == CS_TYPEOF ? second : first;
    if (text_is(name, "IsMatch"))
        return text_is(owner, "Regex") ? text_at(reading, second) : form_of_regex(reading, target);
    if (text_among(name, "Parse TryParse IsDefined TryCreate IsWellFormedUriString"))
        return text_is(owner, "Enum") ? form_of_enum(pool, call) : form_of_type(owner);
    *subject = target;
    if (text_among(name, "Any All"))
        return form_of_characters(pool, first.node, text_is(name, "All"));
    const char *part = text_among(name, "StartsWith EndsWith Contains") ? text_at(reading, first) : NULL;
    return part ? text_concat(pool, *name == 'S' ? "^" : "", *name == 'S' ? "" : "\\w*", escaped(pool, part),
                              *name == 'E' ? "$" : "\\w*", NULL)
                : NULL;
}

const Condition *condition_of_form(Reading *reading, Expression call)
{
    if (call.node->callee->kind != CS_MEMBER || !call.node->list.count)
        return NULL;
    Expression subject = {0};
    const char *form = form_asked(reading, call, &subject);
    const Meaning text = form ? meaning_at(reading, subject) : (Meaning){0};
    if ((text.term.kind != TERM_INPUT && text.term.kind != TERM_FILE) || text.term.measured ||
        (text.schema && (text.schema->type != SCHEMA_STRING || doc_get(text.schema->source, "enum"))))
        return NULL;
    const Term pattern = {.kind = TERM_PATTERN, .value = doc_scalar(reading->pool, DOC_STRING, form)};
    return condition_compare(reading->pool, text.term, IS_EQUAL, pattern);
}
