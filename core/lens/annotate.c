/* What the findings' own files add to them: excerpts and allow comments. */
#include "core/base/parallel.h"
#include "core/base/utf8.h"
#include "core/lens/allow.h"
#include "core/lens/review.h"

#include <ctype.h>
#include <string.h>

enum { EXCERPT_MAX = 240 };

/* A file, and what was found in it. */
typedef struct {
    const SourceFile *file; /* may be NULL */
    VEC(Defect *) defects;
    VEC(Unknown *) unknowns;
} AnnotatedFile;

typedef struct {
    Pool *scratch;
    Pool **pools; /* one for each worker */
    const Snapshot *snapshot;
    Map by_path;
    VEC(AnnotatedFile *) sources;
} Library;

static AnnotatedFile *source_at(Library *library, Location at)
{
    const char *path = at.path && at.line > 0 ? at.path : "";
    void **slot = map_slot(library->scratch, &library->by_path, path);
    if (!*slot) {
        AnnotatedFile *source = *slot = POOL_NEW(library->scratch, AnnotatedFile);
        source->file = snapshot_find(library->snapshot, path);
        vec_push(library->scratch, &library->sources, source);
    }
    return *slot;
}

/* Where each starts. */
static Strings lines_of(Pool *pool, const Text *text)
{
    Strings lines = {0};
    for (const char *line = text->data; line;) {
        vec_push(pool, &lines, line);
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return lines;
}

static const char *excerpt(Pool *pool, const Strings *lines, int number)
{
    if (number < 1 || (uint32_t)number > lines->count)
        return NULL;
    const char *line = lines->items[number - 1];
    line += strspn(line, " \t");
    size_t length = 0;
    while (length <= EXCERPT_MAX && line[length] && line[length] != '\n')
        length++;
    const bool cut = length > EXCERPT_MAX;
    while (cut && length && utf8_continues(line[length]))
        length--;
    while (length && isspace((unsigned char)line[length - 1]))
        length--;
    return pool_format(pool, "%.*s%s", (int)length, line, cut ? "..." : "");
}

static const char *allow_key(Pool *pool, Gate gate, int line)
{
    return pool_format(pool, "%d %d", gate, line);
}

static const char *allowed_reason(Pool *scratch, const Map *allowed, const Defect *defect)
{
    const char *reason = NULL;
    for (int above = 0; above <= 1 && !reason && allowed->count; above++)
        reason = map_get(allowed, allow_key(scratch, defect->gate, defect->at.line - above));
    return reason;
}

static void annotate_from(const AnnotatedFile *source, Pool *pool, Pool *scratch, const Text *text)
{
    const Strings lines = lines_of(scratch, text);
    const Allowances allowances = allowances_find(scratch, source->file->path, text);
    Map allowed = {0};
    VEC_EACH (allowance, allowances)
        map_put(scratch, &allowed, allow_key(scratch, allowance->gate, allowance->line), allowance->reason);
    VEC_EACH (defect, source->defects) {
        (*defect)->excerpt = excerpt(pool, &lines, (*defect)->at.line);
        if ((*defect)->gate != GATE_API) /* only a comment that is new counts for that */
            (*defect)->allowed_reason = pool_strdup(pool, allowed_reason(scratch, &allowed, *defect));
    }
    VEC_EACH (unknown, source->unknowns)
        (*unknown)->excerpt = excerpt(pool, &lines, (*unknown)->at.line);
}

static void annotate_source(void *context, size_t index, size_t worker)
{
    const Library *library = context;
    const AnnotatedFile *source = library->sources.items[index];
    Pool *scratch = pool_new();
    Error error = {0};
    Text text = {0};
    if (source->file && snapshot_read(&text, scratch, library->snapshot, source->file, &error))
        annotate_from(source, library->pools[worker], scratch, &text);
    error_done(&error); /* a finding stands without its excerpt */
    pool_free(scratch);
}

void report_annotate(Report *report, Pool *pool, const Snapshot *snapshot)
{
    Library library = {pool_new(), parallel_pools(pool), .snapshot = snapshot};
    VEC_EACH (defect, report->defects) {
        if (defect->excerpt)
            continue;
        AnnotatedFile *source = source_at(&library, defect->at);
        vec_push(library.scratch, &source->defects, defect);
    }
    VEC_EACH (unknown, report->unknowns) {
        if (unknown->excerpt)
            continue;
        AnnotatedFile *source = source_at(&library, unknown->at);
        vec_push(library.scratch, &source->unknowns, unknown);
    }
    parallel_for(library.sources.count, annotate_source, &library);
    pool_free(library.scratch);
    uint32_t kept = 0;
    VEC_EACH (defect, report->defects) {
        if (defect->allowed_reason)
            vec_push(pool, &report->allowed, *defect);
        else
            report->defects.items[kept++] = *defect;
    }
    report->defects.count = kept;
}
