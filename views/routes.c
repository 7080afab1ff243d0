#include "views/routes.h"

#include "core/base/str.h"
#include "core/base/text.h"
#include "core/base/utf8.h"

#define GAP "…"

enum { KEPT = 4 /* of a segment that is trimmed, at least */ };

/* A route as it will be shown. A segment is NULL once it is dropped, and holds GAP once it is trimmed. */
typedef struct {
    const RouteSet *set;
    Strings whole;
    const char **shown;
    uint32_t first; /* the segments before it are said elsewhere */
    int width;
} Label;

int text_columns(const char *text)
{
    return (int)utf8_count(text);
}

static const char *after_columns(const char *text, int columns)
{
    while (*text && (utf8_continues(*text) || columns-- > 0))
        text++;
    return text;
}

static uint32_t common_segments(const Strings *a, const Strings *b)
{
    uint32_t count = 0;
    while (count < a->count && count < b->count && text_is(a->items[count], b->items[count]))
        count++;
    return count;
}

void route_set_add(RouteSet *set, const char *path)
{
    if (map_get(&set->seen, path))
        return;
    map_put(set->pool, &set->seen, path, path);
    const Strings segments = text_split(set->pool, path, '/');
    vec_push(set->pool, &set->routes, segments);
    const uint32_t common = common_segments(set->routes.items, &segments);
    set->shared = set->routes.count == 1 || common < set->shared ? common : set->shared;
    set->widest = text_columns(path) > set->widest ? text_columns(path) : set->widest;
}

const char *route_set_prefix(const RouteSet *set, uint32_t count)
{
    const char *prefix = "";
    for (uint32_t i = 0; i < count; i++)
        prefix = text_concat(set->pool, prefix, "/", set->routes.items[0].items[i], NULL);
    return prefix;
}

static bool segment_fits(const char *shown, const char *segment)
{
    const char *gap = strstr(shown, GAP);
    if (!gap)
        return text_is(shown, segment);
    return strncmp(shown, segment, (size_t)(gap - shown)) == 0 && text_ends(segment, gap + strlen(GAP));
}

/* Whether the label's first `count` segments could stand for the other route's first `others`. It goes from
 * the end, where routes differ soonest. */
static bool could_be(const Label *label, uint32_t count, const Strings *other, uint32_t others)
{
    if (count <= label->first || others <= label->first)
        return count == others;
    if (label->shown[count - 1])
        return segment_fits(label->shown[count - 1], other->items[others - 1]) &&
               could_be(label, count - 1, other, others - 1);
    while (count > label->first && !label->shown[count - 1])
        count--;
    while (others-- > count)
        if (could_be(label, count, other, others))
            return true;
    return false;
}

static bool is_ambiguous(const Label *label)
{
    int candidates = 0;
    VEC_EACH (route, label->set->routes)
        candidates += could_be(label, label->whole.count, route, route->count);
    return candidates > 1;
}

static const char *text_of(const Label *label)
{
    Str text = {0};
    for (uint32_t i = label->first; i < label->whole.count; i++)
        if (label->shown[i])
            str_format(&text, "/%s", label->shown[i]);
        else if (i == label->first || label->shown[i - 1])
            str_add(&text, i == label->first ? GAP : "/" GAP);
    return text.length ? str_finish(&text, label->set->pool) : "/";
}

static int excess_of(const Label *label)
{
    return text_columns(text_of(label)) - label->width;
}

/* Returns false where the label must stay as it is to be told from another. */
static bool try_showing(const Label *label, uint32_t index, const char *shorter)
{
    const char *before = label->shown[index];
    label->shown[index] = shorter;
    if (is_ambiguous(label))
        label->shown[index] = before;
    return label->shown[index] == shorter;
}

/* Cuts the segment's end, or its start where the end tells it from another. */
static void trim(const Label *label, uint32_t index)
{
    Pool *pool = label->set->pool;
    const char *segment = label->shown[index];
    const int columns = text_columns(segment), wanted = columns - excess_of(label) - 1;
    for (int kept = wanted > KEPT ? wanted : KEPT; kept < columns - 1; kept++) {
        const int head = (int)(after_columns(segment, kept) - segment);
        if (try_showing(label, index, pool_format(pool, "%.*s" GAP, head, segment)) ||
            try_showing(label, index, pool_format(pool, GAP "%s", after_columns(segment, columns - kept))))
            return;
    }
}

static void shorten(const Label *label)
{
    const uint32_t count = label->whole.count;
    for (uint32_t i = label->first; i < count && excess_of(label) > 0; i++)
        if (*label->shown[i] == '{' && text_ends(label->shown[i], "}"))
            try_showing(label, i, "{" GAP "}");
    for (uint32_t i = label->first + 1; i + 1 < count && excess_of(label) > 0; i++)
        try_showing(label, i, NULL);
    if (label->first + 1 < count && excess_of(label) > 0)
        try_showing(label, label->first, NULL);
    for (uint32_t i = label->first; i < count && excess_of(label) > 0; i++)
        if (label->shown[i] && !text_has(label->shown[i], GAP))
            trim(label, i);
}

const char *route_set_label(const RouteSet *set, const char *path, uint32_t hidden, int width)
{
    if (!hidden && text_columns(path) <= width)
        return path;
    Label label = {.set = set, .whole = text_split(set->pool, path, '/'), .first = hidden, .width = width};
    label.shown = text_split(set->pool, path, '/').items;
    shorten(&label);
    const int excess = excess_of(&label);
    return excess > 0 ? text_concat(set->pool, GAP, after_columns(text_of(&label), excess + 1), NULL)
                      : text_of(&label);
}

static const char *route_in(Pool *pool, const char *subject)
{
    const char *space = strchr(subject, ' ');
    return space && space[1] == '/' ? pool_strndup(pool, space + 1, strcspn(space + 1, " ")) : NULL;
}

void route_set_add_subject(RouteSet *set, const char *subject)
{
    const char *route = route_in(set->pool, subject);
    if (route)
        route_set_add(set, route);
}

const char *route_set_subject(const RouteSet *set, const char *subject, uint32_t hidden, int width)
{
    enum { LEAST = 12 };
    const char *route = route_in(set->pool, subject);
    if (!route)
        return subject;
    const char *start = strchr(subject, ' ') + 1;
    const int room = width - text_columns(subject) + text_columns(route);
    return pool_format(set->pool, "%.*s%s%s", (int)(start - subject), subject,
                       route_set_label(set, route, hidden, room > LEAST ? room : LEAST),
                       start + strlen(route));
}
