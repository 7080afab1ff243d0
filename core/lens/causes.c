/* Accepting changes, and gathering them by their cause. */
#include "core/lens/causes.h"

#include "core/base/text.h"
#include "core/lens/allow.h"

/* ---- Accepting ---- */

/* The allow comments that the change brings. */
typedef struct {
    const ApiDiff *diff;
    Map files;   /* those that have been read */
    Map reasons; /* by line_key(); line 0 stands for anywhere in the file */
} Comments;

static const char *line_key(Pool *pool, const char *path, int line)
{
    return pool_format(pool, "%d %s", line, path);
}

/* A comment that has only moved, or whose file has, spoke of an earlier change. */
static bool was_there(const Edits *edits, const char *path, const char *reason)
{
    const char *extension = strrchr(path, '.');
    VEC_EACH (other, edits->paths) {
        if (!extension || !text_ends(*other, extension))
            continue;
        VEC_EACH (hunk, edit_of(edits, *other)->hunks)
            if (text_has(hunk->old.text, "contract-lens:") && text_has(hunk->old.text, reason))
                return true;
    }
    return false;
}

static bool is_new(const Edits *edits, const Edit *edit, const Allowance *allowance)
{
    VEC_EACH (hunk, edit->hunks)
        if (run_has_line(hunk->new, allowance->line))
            return !was_there(edits, edit->path, allowance->reason);
    return false;
}

bool reason_is_new(const Edits *edits, const char *path, const char *reason)
{
    const Edit *edit = edit_of(edits, path);
    const Allowances allowances =
        edit && edit->text ? allowances_find(edits->pool, path, edit->text) : (Allowances){0};
    VEC_EACH (allowance, allowances)
        if (text_is(allowance->reason, reason) && is_new(edits, edit, allowance))
            return true;
    return false;
}

static void read_comments(Comments *comments, const Edit *edit)
{
    Pool *pool = comments->diff->pool;
    map_put(pool, &comments->files, edit->path, edit);
    const Allowances allowances = allowances_find(pool, edit->path, edit->text);
    VEC_EACH (allowance, allowances) {
        if (allowance->gate != GATE_API || !is_new(comments->diff->edits, edit, allowance))
            continue;
        map_put(pool, &comments->reasons, line_key(pool, edit->path, allowance->line), allowance->reason);
        map_put(pool, &comments->reasons, line_key(pool, edit->path, 0), allowance->reason);
    }
}

static const char *reason_at(Comments *comments, Location at)
{
    Pool *pool = comments->diff->pool;
    const Edit *edit = edit_of(comments->diff->edits, at.path);
    if (edit && edit->text && !map_get(&comments->files, edit->path))
        read_comments(comments, edit);
    if (!edit || !comments->reasons.count)
        return NULL;
    const char *reason = map_get(&comments->reasons, line_key(pool, at.path, at.line));
    return reason || at.line <= 1 ? reason
                                  : map_get(&comments->reasons, line_key(pool, at.path, at.line - 1));
}

static bool exists(const Edits *edits, const char *path)
{
    const Edit *edit = edit_of(edits, path);
    return !edit || edit->text;
}

Location change_comment_place(const ApiDiff *diff, const ApiChange *change)
{
    if (exists(diff->edits, change->at.path) && !text_ends_nocase(change->at.path, ".json"))
        return change->at;
    if (exists(diff->edits, change->service->project))
        return (Location){change->service->project, 1};
    VEC_EACH (pair, diff->services)
        if (pair->new)
            return (Location){pair->new->project, 1};
    return change->at;
}

static const char *reason_for(Comments *comments, const ApiChange *change)
{
    const Location place = change_comment_place(comments->diff, change);
    const char *reason =
        reason_at(comments, text_is(place.path, change->at.path) ? place : (Location){place.path, 0});
    if (!reason)
        reason = reason_at(comments, change->echo);
    VEC_EACH (line, change->difference.new_lines)
        reason = reason ? reason : reason_at(comments, *line);
    return reason;
}

void changes_trace(const ApiDiff *diff, const ApiChanges *changes)
{
    Comments comments = {.diff = diff};
    Map found = {0};
    VEC_EACH (change, *changes) {
        change->at = change_blame(diff, change, &found);
        if (change->difference.impact == IMPACT_BREAKING && !change->accepted)
            change->accepted = reason_for(&comments, change);
    }
}

/* ---- Gathering ---- */

const char *change_spot(Pool *pool, const ApiChange *change)
{
    const Difference *difference = &change->difference;
    return pool_format(pool, "%s\n%s\n%d %s %s", change->service->project, change->operation_key,
                       difference->part, difference->status ? difference->status : "",
                       difference->name ? difference->name : "");
}

static Standing standing_of(const ApiChange *change)
{
    const Impact impact = change->difference.impact;
    return impact == IMPACT_BREAKING  ? (change->accepted ? STANDING_ACCEPTED : STANDING_BREAKING)
           : impact == IMPACT_UNKNOWN ? STANDING_UNKNOWN
                                      : STANDING_HARMLESS;
}

Standing cause_standing(const Cause *cause)
{
    return standing_of(cause->changes.items[0]);
}

const char *standing_name(Standing standing)
{
    static const char *const names[STANDING_COUNT] = {"breaking", "accepted", "unknown", "harmless"};
    return names[standing];
}

static const char *project_of(const ApiChange *change)
{
    return change->service ? change->service->project : "";
}

static int compare_causes(const void *left, const void *right)
{
    const Cause *a = *(const Cause *const *)left, *b = *(const Cause *const *)right;
    const ApiChange *first = a->changes.items[0], *second = b->changes.items[0];
    int order = (int)cause_standing(a) - (int)cause_standing(b);
    order = order ? order : strcmp(project_of(first), project_of(second));
    order = order ? order : location_compare(a->at, b->at);
    return order ? order : (first > second) - (first < second);
}

static void add_distinct(Pool *pool, Map *seen, Strings *texts, const char *text)
{
    void **known = map_slot_at(pool, seen, texts);
    void **slot = map_slot(pool, *known ? *known : (*known = POOL_NEW(pool, Map)), text);
    if (!*slot)
        vec_push(pool, texts, text);
    *slot = texts;
}

Causes causes_of(Pool *pool, const ApiChanges *changes)
{
    Causes causes = {0};
    Map by_line = {0}, seen = {0};
    VEC_EACH (change, *changes) {
        const char *key =
            pool_format(pool, "%d %d %s\n%s\n%s", standing_of(change), change->at.line, change->at.path,
                        project_of(change), change->accepted ? change->accepted : "");
        Cause *cause = map_get(&by_line, key);
        if (!cause) {
            cause = pool_copy(pool, &(Cause){.at = change->at}, sizeof *cause);
            map_put(pool, &by_line, key, cause);
            vec_push(pool, &causes, cause);
        }
        vec_push(pool, &cause->changes, change);
        add_distinct(pool, &seen, &cause->gists, change->difference.gist);
        add_distinct(pool, &seen, &cause->operations,
                     text_concat(pool, change->method, " ", change->path, NULL));
    }
    vec_sort(&causes, compare_causes);
    return causes;
}

const char *cause_subject(Pool *pool, const Cause *cause)
{
    return cause->operations.count == 1 ? cause->operations.items[0]
                                        : counted(pool, cause->operations.count, "operation");
}

const char *cause_brief(Pool *pool, const Cause *cause)
{
    return cause->gists.count == 1
               ? cause->gists.items[0]
               : pool_format(pool, "%s, and %u more", cause->gists.items[0], cause->gists.count - 1);
}

const char *causes_count(Pool *pool, const Causes *causes)
{
    size_t counts[STANDING_COUNT] = {0};
    VEC_EACH (cause, *causes)
        counts[cause_standing(*cause)]++;
    Strings parts = {0};
    for (Standing standing = 0; standing < STANDING_COUNT; standing++)
        if (counts[standing])
            vec_push(pool, &parts, pool_format(pool, "%zu %s", counts[standing], standing_name(standing)));
    return text_join(pool, &parts, ", ");
}

bool cause_is_raised(const Cause *cause, const Report *report)
{
    VEC_EACH (change, cause->changes)
        if (!map_get_at(&report->raised, *change))
            return false;
    return true;
}
