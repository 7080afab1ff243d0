/* Strings, Uris and the constants that tests name. */
#include "core/base/regex.h"
#include "core/base/str.h"
#include "core/dotnet/flow/hosting/hosts.h"
#include "core/dotnet/flow/library/fluent.h"
#include "core/dotnet/flow/library/responses.h"
#include "core/dotnet/status_names.h"

#include <ctype.h>
#include <stdlib.h>

/* The same text, changed: its host still comes from the same place. */
static const Value *changed(Machine *m, const Value *original, const char *text)
{
    Value *value = pool_copy(m->pool, original, sizeof *original);
    value->text = text;
    return value;
}

/* "Cache-Control" for CacheControl. */
static const char *header_name(Machine *m, const char *member)
{
    Str name = {0};
    const bool whole = text_is(member, "ETag");
    for (const char *at = member; *at; at++) {
        const bool starts_word = at > member && isupper((unsigned char)*at) &&
                                 (islower((unsigned char)at[-1]) || islower((unsigned char)at[1]));
        if (starts_word && !whole)
            str_add_char(&name, '-');
        str_add_char(&name, *at);
    }
    return str_finish(&name, m->pool);
}

const Value *library_constant(Machine *m, const char *owner, const char *name)
{
    const Known known = known_member(owner, name);
    if (known.means == MEANS_STATUS_CODE && *known.detail && text_starts(name, known.detail))
        return value_number(m, (double)strtol(name + strlen(known.detail), NULL, 10), NULL);
    if (known.means == MEANS_STATUS_CODE)
        return status_of_name(name) ? value_number(m, status_of_name(name), name) : NULL;
    if (known.means == MEANS_CONSTANT)
        return value_plain(m, known.detail);
    if (known.means == MEANS_ASKS_MACHINE)
        return machine_question(m);
    if (known.means == MEANS_VERB)
        return value_plain(m, text_upper(m->pool, name));
    if (known.means == MEANS_HEADER_NAME)
        return value_plain(m, header_name(m, name));
    if (m->trace && m->trace->scenario && known_type(owner).means == MEANS_SCENARIO)
        return known.means == MEANS_SAME ? m->trace->scenario : NULL;
    return m->trace ? constraint_start(m, owner, name, NULL) : NULL;
}

/* `new Uri(base, relative)`. */
static const Value *resolve_uri(Machine *m, const Value *base, const Value *relative)
{
    base = value_as_text(m, base);
    relative = value_as_text(m, relative);
    if (relative->kind == V_TEXT && text_has(relative->text, "://"))
        return relative;
    if (base->kind != V_TEXT || relative->kind != V_TEXT || !text_has(base->text, "://"))
        return value_concat(m, base, relative);
    const char *path = url_path(base->text), *last = strrchr(path, '/');
    const char *end = *relative->text == '/' || !last ? path : last;
    const Value *kept = changed(m, base, pool_strndup(m->pool, base->text, (size_t)(end - base->text)));
    return value_concat(m, *relative->text == '/' ? kept : value_concat(m, kept, value_plain(m, "/")),
                        relative);
}

/* A Uri that names only a host is written with a slash after it. */
static const Value *with_root_path(Machine *m, const Value *url)
{
    const char *host = value_known_text(url) ? strstr(url->text, "://") : NULL;
    return host && !strpbrk(host + 3, "/?#") ? changed(m, url, pool_format(m->pool, "%s/", url->text)) : url;
}

const Value *text_new(Machine *m, const Typed *type, const Arguments *arguments)
{
    const Value *first = argument_at(arguments, 0), *second = argument_at(arguments, 1);
    if (known_member(type->name, "new").means != MEANS_AS_TEXT)
        return NULL;
    if (second->kind == V_SYMBOL && text_is(second->text, "Relative") && first->kind == V_TEXT &&
        first->foreign)
        return value_plain(m, HOLE);
    if (arguments->count > 1 && second->kind != V_SYMBOL)
        return resolve_uri(m, first, second);
    return first->kind == V_NULL ? first : with_root_path(m, value_as_text(m, first));
}

const Value *text_member(Machine *m, const Value *text, const char *name)
{
    const Known known = known_member("Text", name);
    if (known.means == MEANS_SAME)
        return text;
    if (known.means == MEANS_PATH)
        return value_plain(m, url_path(text->text));
    if (known.means == MEANS_COUNTS && value_known_text(text))
        return value_number(m, (double)strlen(text->text), NULL);
    const char *host = strstr(text->text, "://");
    if (!host || known.means != MEANS_HOST)
        return text->foreign ? text : NULL;
    host += strlen("://");
    return changed(m, text, pool_strndup(m->pool, host, strcspn(host, known.detail)));
}

static const Value *trim(Machine *m, const Call *call, Known known)
{
    const char *set = call->arguments.count ? value_known_text(argument_at(&call->arguments, 0)) : " ";
    const char *text = call->receiver->text;
    if (!set)
        return call->receiver;
    if (known_says(known, "start"))
        text += strspn(text, set);
    size_t length = strlen(text);
    while (known_says(known, "end") && length > 0 && strchr(set, text[length - 1]))
        length--;
    return changed(m, call->receiver, pool_strndup(m->pool, text, length));
}

static const Value *text_test(Machine *m, const Call *call, Known known)
{
    const char *text = value_known_text(call->receiver),
               *other = value_known_text(argument_at(&call->arguments, 0));
    if (!text || !other)
        return condition_as_value(m, quotes_compared(m, call->receiver, argument_at(&call->arguments, 0)));
    if (known_says(known, "start"))
        return value_bool(text_starts_nocase(text, other));
    if (known_says(known, "end"))
        return value_bool(text_ends_nocase(text, other));
    return value_bool(known_says(known, "inside") ? text_has_nocase(text, other)
                                                  : text_is_nocase(text, other));
}

const Value *url_joined(Machine *m, const Value *base, const Value *rest)
{
    const Values bases = value_options(m, value_as_text(m, base)),
                 rests = value_options(m, value_as_text(m, rest));
    const Value *joined = NULL;
    VEC_EACH (left, bases)
        VEC_EACH (right, rests) {
            const Value *folder =
                text_ends((*left)->text, "/") ? *left : value_concat(m, *left, value_plain(m, "/"));
            joined = value_join(
                m, joined,
                value_concat(m, folder, changed(m, *right, (*right)->text + strspn((*right)->text, "/"))));
        }
    return joined ? joined : value_as_text(m, UNKNOWN);
}

static const Value *replace(Machine *m, const Call *call)
{
    const Value *text = call->receiver, *replacement = value_as_text(m, argument_at(&call->arguments, 1));
    const char *old = value_known_text(argument_at(&call->arguments, 0));
    return old && replacement->kind == V_TEXT && strlen(replacement->text) < 256 && strlen(text->text) < 1024
               ? changed(m, text, text_replace(m->pool, text->text, old, replacement->text))
               : NULL;
}

/* A place below zero counts from the end. */
static const Value *slice(Machine *m, const Value *text, double from, double to)
{
    const double length = (double)strlen(text->text);
    from += from < 0 ? length : 0;
    to += to < 0 ? length : 0;
    if (from < 0 || from > to || to > length)
        return UNKNOWN;
    return changed(m, text, pool_strndup(m->pool, text->text + (size_t)from, (size_t)(to - from)));
}

const Value *text_index(Machine *m, const Value *text, const Value *index)
{
    const Object *range = object_in_role(index, ROLE_TUPLE);
    const Value *from = range ? item_at(m, index, 0) : index, *to = range ? item_at(m, index, 1) : index;
    if (!value_known_text(text) || from->kind != V_NUMBER || (to->kind != V_NUMBER && to->kind != V_NULL))
        return UNKNOWN;
    const bool to_end = to->kind == V_NULL || (!range && to->number == -1);
    return slice(m, text, from->number, to_end ? (double)strlen(text->text) : to->number + !range);
}

static const Value *substring(Machine *m, const Call *call)
{
    const Value *from = argument_at(&call->arguments, 0), *length = argument_at(&call->arguments, 1);
    if (!value_known_text(call->receiver) || from->kind != V_NUMBER ||
        (call->arguments.count > 1 && length->kind != V_NUMBER))
        return NULL;
    return slice(m, call->receiver, from->number,
                 call->arguments.count > 1 ? from->number + length->number
                                           : (double)strlen(call->receiver->text));
}

static const Value *split(Machine *m, const Call *call)
{
    const char *text = value_known_text(call->receiver),
               *separator = value_known_text(argument_at(&call->arguments, 0));
    if (!text || !separator || !*separator || call->arguments.count > 1)
        return NULL;
    Values pieces = {0};
    for (const char *end = text; end; text = end ? end + strlen(separator) : NULL) {
        end = strstr(text, separator);
        vec_push(m->pool, &pieces,
                 changed(m, call->receiver, end ? pool_strndup(m->pool, text, (size_t)(end - text)) : text));
    }
    return list_of(m, pieces, false);
}

const Value *text_call(Machine *m, const Call *call)
{
    const Value *text = call->receiver;
    const Known known = known_member("Text", call->name);
    if (known.means != MEANS_REPLACES && first_part(call))
        return NULL;
    if (known.means == MEANS_AS_TEXT)
        return text->kind == V_CONDITION ? text : value_as_text(m, text);
    if (known.means == MEANS_AS_NUMBER && text->kind == V_NUMBER)
        return value_number(m, text->number, NULL);
    if (known.means == MEANS_OR_DEFAULT && (text->kind == V_NULL || text->kind == V_NUMBER))
        return text->kind == V_NULL ? argument_at(&call->arguments, 0) : text;
    if (text->kind != V_TEXT)
        return NULL;
    switch (known.means) {
    case MEANS_SAME:
        return text;
    case MEANS_CHANGES_CASE:
        return changed(m, text, (known_says(known, "lower") ? text_lower : text_upper)(m->pool, text->text));
    case MEANS_TRIMS:
        return trim(m, call, known);
    case MEANS_FINDS:
        return text_test(m, call, known);
    case MEANS_REPLACES:
        return replace(m, call);
    case MEANS_CUTS:
        return substring(m, call);
    case MEANS_SPLITS:
        return split(m, call);
    default:
        return fluent_call_on_url(m, call);
    }
}

static const Value *format(Machine *m, const Arguments *arguments)
{
    const uint32_t first = argument_at(arguments, 0)->kind == V_TEXT ? 0 : 1; /* after a culture */
    const Value *pattern = argument_at(arguments, first);
    if (pattern->kind != V_TEXT)
        return UNKNOWN;
    const Value *text = changed(m, pattern, "");
    for (const char *at = pattern->text; *at;) {
        const bool is_slot = *at == '{' && isdigit((unsigned char)at[1]) && strchr(at, '}');
        const size_t length = is_slot ? strcspn(at, "}") + 1 : 1 + strcspn(at + 1, "{");
        const Value *piece = is_slot ? argument_at(arguments, first + 1 + strtoul(at + 1, NULL, 10))
                                     : changed(m, pattern, pool_strndup(m->pool, at, length));
        text = value_concat(m, text, piece);
        at += length;
    }
    return text;
}

static const Value *join(Machine *m, const Arguments *arguments, uint32_t first, const Value *separator)
{
    const Value *text = NULL;
    for (uint32_t i = first; i < arguments->count; i++) {
        const Value *argument = arguments->items[i].value;
        const Values pieces =
            object_in_role(argument, ROLE_LIST) ? items_of(m, argument) : (Values){&argument, 1, 1};
        /* Pieces of a body that are put together again are still that body. */
        if (object_in_role(argument, ROLE_LIST) && argument->object->open && pieces.count &&
            pieces.items[0]->kind == V_PART)
            return pieces.items[0];
        VEC_EACH (piece, pieces)
            text =
                text ? value_concat(m, value_concat(m, text, separator), *piece) : value_as_text(m, *piece);
    }
    return text ? text : value_plain(m, HOLE);
}

static const Value *is_blank(Machine *m, const Value *value, Known known)
{
    if (value->kind == V_TEXT && !text_is(value->text, HOLE))
        return value_bool(!value->text[strspn(value->text, known_says(known, "spaces") ? " \t\r\n" : "")]);
    return value_is_null(m, value)->truth == YES ? value_bool(true) : UNKNOWN;
}

/* `Regex.Replace(input, pattern, replacement)`, or the same on a Regex that holds the pattern. */
const Value *regex_call(Machine *m, const Call *call)
{
    const Object *regex = call->receiver->kind == V_OBJECT ? call->receiver->object : NULL;
    if (known_member(regex && regex->type ? regex->type->name : call_class(call), call->name).means !=
        MEANS_REPLACES)
        return NULL;
    const Value *input = argument_at(&call->arguments, 0);
    const Value *options = regex ? argument_at(&regex->arguments, 1) : argument_at(&call->arguments, 3);
    const char *pattern =
        value_known_text(regex ? argument_at(&regex->arguments, 0) : argument_at(&call->arguments, 1));
    const char *replacement = value_known_text(argument_at(&call->arguments, regex ? 1 : 2));
    if (!value_known_text(input) || !pattern || !replacement)
        return NULL;
    Pool *scratch = pool_new();
    Regex *compiled = regex_new(
        scratch, text_is(options->text, "IgnoreCase") ? pool_format(scratch, "(?i)%s", pattern) : pattern);
    const char *replaced = compiled ? regex_replace(compiled, input->text, replacement, m->pool) : NULL;
    pool_free(scratch);
    return replaced ? changed(m, input, replaced) : NULL;
}

/* What puts texts together keeps the pieces of a response that are among them. */
static const Value *put_together(Machine *m, Known known, const Call *call)
{
    const Arguments *arguments = &call->arguments;
    if (known.means == MEANS_FORMATS)
        return format(m, arguments);
    if (known.means == MEANS_ADDS_QUERY)
        return value_concat(m, argument_at(arguments, 0), value_plain(m, "?" HOLE));
    if (known.means != MEANS_JOINS)
        return NULL;
    if (!known_says(known, "first"))
        return join(m, arguments, 0, value_plain(m, known.detail));
    return first_part(call) ? NULL : join(m, arguments, 1, argument_at(arguments, 0));
}

const Value *text_static_call(Machine *m, Known known, const Call *call)
{
    const Value *first = argument_at(&call->arguments, 0), *second = argument_at(&call->arguments, 1);
    const char *text = value_known_text(first);
    switch (first_part(call) ? MEANS_NOTHING : known.means) {
    case MEANS_AS_TEXT:
        return value_as_text(m, first);
    case MEANS_AS_NUMBER:
        return first->kind == V_NUMBER ? value_number(m, first->number, NULL) : NULL;
    case MEANS_AS_TRUTH:
        return text ? value_bool(text_is_nocase(text, "true")) : NULL;
    case MEANS_EQUALS:
        return text && value_known_text(second) ? value_bool(text_is_nocase(text, second->text)) : UNKNOWN;
    case MEANS_IS_BLANK:
        return is_blank(m, first, known);
    case MEANS_ESCAPES:
        return first->kind == V_TEXT ? changed(m, first, text_replace(m->pool, first->text, "/", "%2F"))
                                     : NULL;
    case MEANS_GIVES:
        if (!known_says(known, "out"))
            return known_says(known, "second") ? second : first;
        argument_set_out(m, call, first);
        return first->kind == V_NULL ? value_bool(false) : UNKNOWN;
    default:
        return put_together(m, known, call);
    }
}

void text_builder_construct(Machine *m, Object *object, const Typed *root)
{
    const Value *text = argument_at(&object->arguments, 0), *second = argument_at(&object->arguments, 1);
    const Known known = known_member(root->name, "new");
    if (known.means != MEANS_BUILDS_TEXT)
        return;
    if (!known_says(known, "url"))
        text = text->kind == V_TEXT ? text : value_plain(m, "");
    else if (object->arguments.count > 1)
        text = value_concat(m, value_concat(m, text, value_plain(m, "://")), second);
    else
        text = object->arguments.count ? value_as_text(m, text) : value_plain(m, "http://localhost");
    object_add_cell(m, object, NULL, BUILT_TEXT, text);
}

void text_builder_written(Machine *m, Object *object, const char *name, const Value *value)
{
    const Value *text = object_field(object, BUILT_TEXT);
    if (!text || text->kind != V_TEXT)
        return;
    const Means means = known_member("Text", name).means;
    if (means == MEANS_HOST)
        object_set(m, object, BUILT_TEXT,
                   value_concat(m, value_concat(m, value_plain(m, "http://"), value),
                                value_plain(m, url_path(text->text))));
    else if (means == MEANS_PATH)
        object_set(m, object, BUILT_TEXT, resolve_uri(m, text, value));
}

const Value *text_builder_call(Machine *m, const Call *call)
{
    Object *object = call->receiver->object;
    const Value *text = object_field(object, BUILT_TEXT);
    const Means means = text ? known_member("StringBuilder", call->name).means : MEANS_NOTHING;
    if (means != MEANS_APPENDS_TEXT && means != MEANS_FORMATS)
        return means == MEANS_AS_TEXT ? text : NULL;
    const Value *more =
        means == MEANS_FORMATS ? format(m, &call->arguments) : argument_at(&call->arguments, 0);
    object_set(m, object, BUILT_TEXT, value_concat(m, text, more));
    return call->receiver;
}
