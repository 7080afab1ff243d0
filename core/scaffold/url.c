#include "core/scaffold/url.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "core/scaffold/inputs.h"

#include <ctype.h>

static const char *scalar_text(Pool *pool, const Doc *value)
{
    return value->kind == DOC_NULL ? "" : value->text ? value->text : doc_to_json(pool, value, 0);
}

const char *argument_text(Pool *pool, const Argument *argument)
{
    const Doc *value = argument->value;
    if (argument->spelling == SPELLED_JSON)
        return doc_to_json(pool, value, 0);
    if (value->kind != DOC_LIST && value->kind != DOC_MAP)
        return scalar_text(pool, value);
    Strings items = {0};
    VEC_EACH (item, value->entries) {
        if (item->key)
            vec_push(pool, &items, item->key);
        vec_push(pool, &items, scalar_text(pool, item->value));
    }
    return text_join(pool, &items,
                     argument->spelling == SPELLED_SPACES  ? " "
                     : argument->spelling == SPELLED_PIPES ? "|"
                                                           : ",");
}

/* A list repeats its name. A member follows its object's name, if that has one, after a dot or in brackets.
 */
static void add_exploded(Fields *fields, Pool *pool, const char *name, const Doc *value, bool brackets)
{
    if (value->kind != DOC_LIST && value->kind != DOC_MAP)
        vec_push(pool, fields, (Field){name, scalar_text(pool, value)});
    VEC_EACH (entry, value->entries) {
        const char *part = name;
        if (entry->key)
            part = !*name
                       ? entry->key
                       : text_concat(pool, name, brackets ? "[" : ".", entry->key, brackets ? "]" : "", NULL);
        else if (entry->value->kind == DOC_MAP)
            part = pool_format(pool, "%s[%td]", name, entry - value->entries.items);
        add_exploded(fields, pool, part, entry->value, brackets);
    }
}

Fields form_fields(Pool *pool, const Doc *body)
{
    Fields fields = {0};
    add_exploded(&fields, pool, "", body, false);
    return fields;
}

static Fields query_fields(Pool *pool, const Request *request)
{
    Fields fields = {0};
    VEC_EACH (argument, request->arguments) {
        const bool deep = argument->spelling == SPELLED_DEEP;
        if (argument->place != IN_QUERY)
            continue;
        if (deep || argument->spelling == SPELLED_EXPLODED)
            add_exploded(&fields, pool, !deep && argument->value->kind == DOC_MAP ? "" : argument->name,
                         argument->value, deep);
        else
            vec_push(pool, &fields, (Field){argument->name, argument_text(pool, argument)});
    }
    return fields;
}

static void add_escaped(Str *url, const char *text, size_t length, const char *kept)
{
    for (size_t i = 0; i < length; i++) {
        const unsigned char c = (unsigned char)text[i];
        if ((c < 0x80 && isalnum(c)) || strchr("-._~", c) || strchr(kept, c))
            str_add_char(url, (char)c);
        else
            str_format(url, "%%%02X", c);
    }
}

static void add_value(Str *url, const Request *request, const char *text)
{
    add_escaped(url, text, strlen(text), request_linked(request, text) ? HOLE : ",");
}

static void add_segment(Str *url, Pool *pool, const Request *request, const Argument *argument)
{
    if (argument->spelling == SPELLED_MATRIX) {
        str_add_char(url, ';');
        add_escaped(url, argument->name, strlen(argument->name), "");
        str_add_char(url, '=');
    } else if (argument->spelling == SPELLED_LABEL) {
        str_add_char(url, '.');
    }
    add_value(url, request, argument_text(pool, argument));
}

const char *request_url(Pool *pool, const Request *request)
{
    Str url = {0};
    /* Some documents tell operations on one path apart by a fragment. */
    const char *rest =
        pool_format(pool, "%s%.*s", request->base_path, (int)strcspn(request->path, "#?"), request->path);
    rest += strspn(rest, "/"); /* two slashes would name a host */
    str_add_char(&url, '/');
    while (*rest) {
        const size_t literal = strcspn(rest, "{"), whole = literal + strcspn(rest + literal, "}");
        add_escaped(&url, rest, literal, "/:@$(),=;%");
        const Argument *argument =
            rest[literal] ? request_argument(request, IN_PATH,
                                             pool_strndup(pool, rest + literal + 1, whole - literal - 1))
                          : NULL;
        if (argument)
            add_segment(&url, pool, request, argument);
        rest += whole + (rest[whole] != '\0');
    }
    const Fields fields = query_fields(pool, request);
    VEC_EACH (field, fields) {
        str_add_char(&url, field == fields.items ? '?' : '&');
        add_escaped(&url, field->name, strlen(field->name), "$");
        str_add_char(&url, '=');
        add_value(&url, request, field->text);
    }
    return str_finish(&url, pool);
}
