#include "core/dotnet/scaffold/template.h"

#include "core/base/resources.h"
#include "core/base/str.h"
#include "core/base/text.h"

#include <assert.h>

static const char *value_of(Pool *pool, const Map *values, const char *name)
{
    const char *value = map_get(values, pool_strndup(pool, name, strcspn(name, "}")));
    return value ? value : "";
}

static void add_line(Str *out, Pool *pool, const char *line, const Map *values)
{
    const size_t start = out->length;
    const bool blank = !*line;
    for (const char *mark = strstr(line, "{{"); mark; mark = strstr(line, "{{")) {
        str_add_bytes(out, line, (size_t)(mark - line));
        str_add(out, value_of(pool, values, mark + 2));
        line = strstr(mark, "}}") + 2;
    }
    str_add(out, line);
    if (blank || (out->length > start && out->data[out->length - 1] != '\n'))
        str_add_char(out, '\n');
}

const char *template_text(Pool *pool, const char *name)
{
    const Resource *resource = resource_find(pool_format(pool, "core/dotnet/templates/%s.in", name));
    assert(resource);
    return resource->text;
}

const char *template_render(Pool *pool, const char *name, const Map *values)
{
    Str out = {0};
    unsigned dropped = 0; /* how many sections are open since the first that is left out */
    for (const char *rest = template_text(pool, name); *rest;) {
        const char *line = pool_strndup(pool, rest, strcspn(rest, "\r\n"));
        rest = strchr(rest, '\n') + 1;
        if (text_is(line, "{{/}}"))
            dropped -= dropped > 0;
        else if (text_starts(line, "{{#") || text_starts(line, "{{^"))
            dropped += dropped || (*value_of(pool, values, line + 3) != '\0') != (line[2] == '#');
        else if (!dropped)
            add_line(&out, pool, line, values);
    }
    return str_finish(&out, pool);
}

const char *template_outbound_guard(Pool *pool, const char *space)
{
    Map values = {0};
    map_put(pool, &values, "namespace", space);
    return template_render(pool, "OutboundGuard.cs", &values);
}
