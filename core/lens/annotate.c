/* What the findings' own files add to them: excerpts and allow comments. */
#include "core/lens/allow.h"
#include "core/lens/review.h"

#include <ctype.h>
#include <string.h>

enum { EXCERPT_MAX = 240 };

typedef struct {
    Strings lines; /* where each starts */
    Map allowed;   /* from "gate line" to the reason */
} Source;

typedef struct {
    Pool *scratch;
    const Snapshot *snapshot;
    Map sources;
} Library;

static const char *allow_key(Pool *pool, Gate gate, int line)
{
    return pool_format(pool, "%d %d", gate, line);
}

static void load(Source *source, const Library *library, const char *path)
{
    Pool *pool = library->scratch;
    const SourceFile *file = snapshot_find(library->snapshot, path);
    Error error = {0};
    Text text = {0};
    const bool read = file && snapshot_read(&text, pool, library->snapshot, file, &error);
    error_done(&error); /* the finding stands without its excerpt */
    if (!read)
        return;
    for (const char *line = text.data; line;) {
        vec_push(pool, &source->lines, line);
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    const Allowances allowances = allowances_find(pool, path, &text);
    VEC_EACH (allowance, allowances)
        map_put(pool, &source->allowed, allow_key(pool, allowance->gate, allowance->line), allowance->reason);
}

static const Source *source_at(Library *library, Location at)
{
    const char *path = at.path && at.line > 0 ? at.path : "";
    Source *source = map_get(&library->sources, path);
    if (!source) {
        source = POOL_NEW(library->scratch, Source);
        if (*path)
            load(source, library, path);
        map_put(library->scratch, &library->sources, path, source);
    }
    return source;
}

static const char *excerpt(Pool *pool, const Source *source, int number)
{
    if (number < 1 || (uint32_t)number > source->lines.count)
        return NULL;
    const char *line = source->lines.items[number - 1];
    line += strspn(line, " \t");
    size_t length = 0;
    while (length <= EXCERPT_MAX && line[length] && line[length] != '\n')
        length++;
    const bool cut = length > EXCERPT_MAX;
    while (cut && length && (line[length] & 0xC0) == 0x80) /* not inside a character */
        length--;
    while (length && isspace((unsigned char)line[length - 1]))
        length--;
    return pool_format(pool, "%.*s%s", (int)length, line, cut ? "..." : "");
}

static const char *allowed_reason(Pool *scratch, const Source *source, const Defect *defect)
{
    const char *reason = NULL;
    for (int above = 0; above <= 1 && !reason && source->allowed.count; above++)
        reason = map_get(&source->allowed, allow_key(scratch, defect->gate, defect->at.line - above));
    return reason;
}

void report_annotate(Report *report, Pool *pool, const Snapshot *snapshot)
{
    Library library = {.scratch = pool_new(), .snapshot = snapshot};
    uint32_t kept = 0;
    VEC_EACH (defect, report->defects) {
        const Source *source = source_at(&library, defect->at);
        defect->excerpt = excerpt(pool, source, defect->at.line);
        defect->allowed_reason = pool_strdup(pool, allowed_reason(library.scratch, source, defect));
        if (defect->allowed_reason)
            vec_push(pool, &report->allowed, *defect);
        else
            report->defects.items[kept++] = *defect;
    }
    report->defects.count = kept;
    VEC_EACH (unknown, report->unknowns)
        unknown->excerpt = excerpt(pool, source_at(&library, unknown->at), unknown->at.line);
    pool_free(library.scratch);
}
