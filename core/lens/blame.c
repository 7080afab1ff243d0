/* Which edited line is behind a difference: its own if that was edited, else the likeliest one. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/lens/causes.h"

#include <limits.h>

enum { NEAR_LINES = 40 };

/* The best hunk so far. */
typedef struct {
    Location at;
    int distance;
} Suspect;

/* The line at that offset in what the hunk now holds; after a mere deletion, the one that follows. */
static Location line_in(const Edit *edit, const Hunk *hunk, int offset)
{
    const int last = hunk->new.count ? hunk->new.count - 1 : 0;
    const int line = hunk->new.start + (offset < last ? offset : last);
    return (Location){edit->path, line <= edit->line_count || line == 1 ? line : edit->line_count};
}

static Location hit(const Edits *edits, Location at, bool old)
{
    const Edit *edit = edit_of(edits, at.path);
    for (uint32_t i = 0; edit && edit->text && i < edit->hunks.count; i++) {
        const Hunk *hunk = &edit->hunks.items[i];
        const LineRun run = old ? hunk->old : hunk->new;
        if (run_has_line(run, at.line))
            return line_in(edit, hunk, at.line - run.start);
    }
    return (Location){0};
}

/* Among the first so many lines of each side. */
static Location edited_line(const Edits *edits, const Difference *difference, uint32_t olds, uint32_t news)
{
    const Lines *old = &difference->old_lines, *new = &difference->new_lines;
    Location at = {0};
    for (uint32_t i = 0; !at.path && (i < olds || i < news); i++) {
        /* Of what is gone, only the old side has the very line. */
        if (i < olds && difference->verb == VERB_REMOVED)
            at = hit(edits, old->items[i], true);
        if (!at.path && i < news)
            at = hit(edits, new->items[i], false);
        if (!at.path && i < olds)
            at = hit(edits, old->items[i], true);
    }
    return at;
}

/* A file that is gone is the cause only of what has no place in one that stays. */
static Location deleted_file(const Edits *edits, const Difference *difference)
{
    VEC_EACH (line, difference->old_lines) {
        const Edit *edit = edit_of(edits, line->path);
        if (edit && !edit->text)
            return (Location){edit->path, 1};
    }
    return (Location){0};
}

/* Within the run, the line that has one of the words; -1 if none has. */
static int clue_offset(LineRun run, const Strings *words)
{
    VEC_EACH (word, *words) {
        const char *found = strstr(run.text, *word);
        int offset = 0;
        for (const char *at = run.text; found && at < found; at++)
            offset += *at == '\n';
        if (found)
            return offset;
    }
    return -1;
}

static bool is_allow_comment(const Hunk *hunk)
{
    return !hunk->old.count && hunk->new.count == 1 && text_has(hunk->new.text, "contract-lens:");
}

/* With `words`, only hunks that have one of them are weighed. */
static void weigh_hunks(Suspect *best, const Edit *edit, int line, const Strings *words)
{
    for (uint32_t i = 0; edit && edit->text && i < edit->hunks.count; i++) {
        const Hunk *hunk = &edit->hunks.items[i];
        int offset = words ? clue_offset(hunk->new, words) : 0;
        offset = offset < 0 ? clue_offset(hunk->old, words) : offset;
        const int distance =
            line < hunk->new.start ? hunk->new.start - line : line - hunk->new.start - hunk->new.count + 1;
        if (offset >= 0 && distance < best->distance && !is_allow_comment(hunk))
            *best = (Suspect){line_in(edit, hunk, offset), distance};
    }
}

/* Near the most exact line that has an edit within reach. */
static Location nearest_edit(const Edits *edits, const Difference *difference, const Strings *words,
                             int reach)
{
    Suspect best = {.distance = reach};
    VEC_EACH (at, difference->new_lines)
        if (!best.at.path)
            weigh_hunks(&best, edit_of(edits, at->path), at->line, words);
    return best.at;
}

static bool is_code_of(Pool *pool, const Service *service, const char *path)
{
    const char *extension = service->shown_at.path ? strrchr(service->shown_at.path, '.') : NULL;
    VEC_EACH (project, service->test_projects)
        if (path_is_inside(path, path_folder(pool, project->project)) &&
            !text_is(project->project, service->project))
            return false;
    return extension && text_ends(path, extension);
}

/* Among edited code, the service's own project first: the first line that has one of the words or, without
 * any, the only edit that there is. */
static Location edit_in_service(const ApiDiff *diff, const ApiChange *change, const Strings *words)
{
    const char *folder = path_folder(diff->pool, change->service->project);
    Suspect own = {.distance = INT_MAX}, other = own;
    size_t hunks = 0;
    VEC_EACH (path, diff->edits->paths) {
        if (!is_code_of(diff->pool, change->service, *path))
            continue;
        const Edit *edit = edit_of(diff->edits, *path);
        Suspect *best = path_is_inside(*path, folder) ? &own : &other;
        VEC_EACH (hunk, edit->hunks)
            hunks += !is_allow_comment(hunk);
        if (!best->at.path)
            weigh_hunks(best, edit, 0, words);
    }
    return !words && hunks > 1 ? (Location){0} : own.at.path ? own.at : other.at;
}

static Location remembered_edit(const ApiDiff *diff, const ApiChange *change, const char *clues,
                                const Strings *words, Map *found)
{
    const char *key = text_concat(diff->pool, change->service->project, " ", words ? clues : "", NULL);
    const Location *at = map_get(found, key);
    if (!at) {
        const Location searched = edit_in_service(diff, change, words);
        map_put(diff->pool, found, key, at = pool_copy(diff->pool, &searched, sizeof searched));
    }
    return *at;
}

Location change_blame(const ApiDiff *diff, const ApiChange *change, Map *found)
{
    const Difference *difference = &change->difference;
    const bool in_service = !change->contract && !change->in_tests;
    const char *clues = diff->clues && in_service ? diff->clues(difference) : NULL;
    Location at = edited_line(diff->edits, difference, difference->old_exact, difference->new_exact);
    if (!at.path && (change->in_tests || !difference->new_lines.count))
        at = deleted_file(diff->edits, difference);
    if (!at.path && clues) {
        const Strings words = text_split(diff->pool, clues, ' ');
        at = nearest_edit(diff->edits, difference, &words, INT_MAX);
        at = at.path ? at : remembered_edit(diff, change, clues, &words, found);
    }
    if (!at.path && (difference->verb == VERB_VALUE_ADDED || difference->verb == VERB_VALUE_REMOVED))
        at = nearest_edit(diff->edits, difference, NULL, NEAR_LINES); /* within the enum's declaration */
    if (!at.path)
        at = edited_line(diff->edits, difference, difference->old_lines.count, difference->new_lines.count);
    if (!at.path)
        at = nearest_edit(diff->edits, difference, NULL, NEAR_LINES);
    if (!at.path && in_service)
        at = remembered_edit(diff, change, NULL, NULL, found);
    if (at.path)
        return at;
    const Lines *lines = difference->new_lines.count ? &difference->new_lines : &difference->old_lines;
    return lines->count ? lines->items[0] : (Location){change->service->project, 1};
}
