#include "core/fix/patch.h"

#include "core/base/str.h"
#include "core/base/text.h"

static Patch *add(Patches *patches, const char *path, Text text)
{
    Patch *patch = POOL_NEW(patches->pool, Patch);
    const char *newline = strchr(text.data, '\n');
    *patch = (Patch){.pool = patches->pool, .path = pool_strdup(patches->pool, path), .text = text};
    patch->line_end = newline && newline > text.data && newline[-1] == '\r' ? "\r\n" : "\n";
    map_put(patches->pool, &patches->by_path, patch->path, patch);
    vec_push(patches->pool, &patches->all, patch);
    return patch;
}

Patch *patches_open(Patches *patches, const char *path, Error *error)
{
    Patch *known = map_get(&patches->by_path, path);
    if (known)
        return known;
    const SourceFile *file = snapshot_find(patches->snapshot, path);
    Text text = {0};
    if (!file)
        error_set(error, "%s is not in the repository", path);
    if (!file || !snapshot_read(&text, patches->pool, patches->snapshot, file, error))
        return NULL;
    /* Edits are placed by the offsets of the text that was judged. */
    if (snapshot_is_behind(patches->snapshot, file)) {
        error_set(error, "%s has changed since it was judged; try again", path);
        return NULL;
    }
    return add(patches, path, text);
}

Patch *patches_create(Patches *patches, const char *path)
{
    if (map_get(&patches->by_path, path) || snapshot_find(patches->snapshot, path))
        return NULL;
    Patch *patch = add(patches, path, (Text){.data = ""});
    patch->is_new = true;
    return patch;
}

static int compare_edits(const void *a, const void *b)
{
    const Splice *first = a;
    const Splice *second = b;
    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    if (first->end != second->end)
        return first->end < second->end ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

static const Text *copy_text(Pool *pool, const char *data, size_t size, Encoding encoding)
{
    const Text text = {pool_strndup(pool, data, size), size, encoding};
    return pool_copy(pool, &text, sizeof text);
}

static const Text *edited_text(Patch *patch, Pool *pool)
{
    vec_sort(&patch->edits, compare_edits);
    Str edited = {0};
    size_t copied = 0;
    VEC_EACH (edit, patch->edits) {
        if (edit->start > copied)
            str_add_bytes(&edited, patch->text.data + copied, edit->start - copied);
        str_add(&edited, edit->text);
        copied = edit->end > copied ? edit->end : copied;
    }
    str_add_bytes(&edited, patch->text.data + copied, patch->text.size - copied);
    const Text *text = copy_text(pool, str_text(&edited), edited.length, patch->text.encoding);
    str_done(&edited);
    return text;
}

static int compare_changes(const void *a, const void *b)
{
    return strcmp(((const FileChange *)a)->path, ((const FileChange *)b)->path);
}

Plan patches_plan(const Patches *patches, Pool *pool, const char *label)
{
    Plan plan = {0};
    VEC_EACH (each, patches->all) {
        Patch *patch = *each;
        if (!patch->edits.count)
            continue;
        const Text *before =
            patch->is_new ? NULL : copy_text(pool, patch->text.data, patch->text.size, patch->text.encoding);
        vec_push(pool, &plan.changes,
                 (FileChange){pool_strdup(pool, patch->path), label, before, edited_text(patch, pool)});
    }
    vec_sort(&plan.changes, compare_changes);
    return plan;
}

void patch_replace(Patch *patch, uint32_t start, uint32_t end, const char *text)
{
    /* The text may quote the file, line ends included. */
    text = text_replace(patch->pool, text_replace(patch->pool, text, "\r\n", "\n"), "\n", patch->line_end);
    vec_push(patch->pool, &patch->edits, (Splice){start, end, text, patch->edits.count});
}

void patch_insert(Patch *patch, uint32_t at, const char *text)
{
    patch_replace(patch, at, at, text);
}

void patch_remove(Patch *patch, uint32_t start, uint32_t end)
{
    const char *text = patch->text.data;
    const uint32_t line = patch_line_start(patch, start);
    const uint32_t after = end + (uint32_t)strspn(text + end, " \t\r");
    if (line + strspn(text + line, " \t") == start && text[after] == '\n')
        patch_replace(patch, line, after + 1, "");
    else
        patch_replace(patch, start, end, "");
}

bool patch_touches(const Patch *patch, uint32_t start, uint32_t end)
{
    VEC_EACH (edit, patch->edits)
        if (edit->start < end && edit->end > start)
            return true;
    return false;
}

const char *patch_slice(const Patch *patch, uint32_t start, uint32_t end)
{
    return pool_strndup(patch->pool, patch->text.data + start, end - start);
}

uint32_t patch_line_start(const Patch *patch, uint32_t offset)
{
    while (offset > 0 && patch->text.data[offset - 1] != '\n')
        offset--;
    return offset;
}

uint32_t patch_line_end(const Patch *patch, uint32_t offset)
{
    return offset + (uint32_t)strcspn(patch->text.data + offset, "\r\n");
}

uint32_t patch_offset_of_line(const Patch *patch, int line)
{
    uint32_t offset = 0;
    for (; offset < patch->text.size && line > 1; offset++)
        line -= patch->text.data[offset] == '\n';
    return offset;
}

const char *patch_indent(const Patch *patch, uint32_t offset)
{
    const uint32_t start = patch_line_start(patch, offset);
    return patch_slice(patch, start, start + (uint32_t)strspn(patch->text.data + start, " \t"));
}

const char *patch_separator_before(const Patch *patch, uint32_t offset)
{
    const char *indent = patch_indent(patch, offset);
    return patch_line_start(patch, offset) + strlen(indent) == offset
               ? pool_format(patch->pool, "\n%s", indent)
               : " ";
}
