#include "views/mend.h"

#include "core/fix/fix.h"
#include "views/write.h"

#include <string.h>

enum { MOST_REASONS = 5 };

bool defect_counts(const Defect *defect)
{
    return !defect->allowed_reason && !defect->preexisting;
}

typedef struct {
    const char *reason;
    size_t count;
} Obstacle;

static int by_count(const void *left, const void *right)
{
    const Obstacle *a = *(Obstacle *const *)left, *b = *(Obstacle *const *)right;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : strcmp(a->reason, b->reason);
}

/* Says why the others stay, the commonest reason first. */
static void note_obstacles(Write *write, const Fix *fix)
{
    Pool *pool = write->pool;
    Map by_reason = {0};
    VEC(Obstacle *) obstacles = {0};
    VEC_EACH (mend, fix->mends) {
        if (!mend->reason)
            continue;
        void **slot = map_slot(pool, &by_reason, mend->reason);
        if (!*slot)
            vec_push(pool, &obstacles,
                     *slot = pool_copy(pool, &(Obstacle){mend->reason, 0}, sizeof(Obstacle)));
        ((Obstacle *)*slot)->count++;
    }
    vec_sort(&obstacles, by_count);
    size_t others = 0;
    for (uint32_t i = 0; i < obstacles.count; i++)
        if (i < MOST_REASONS)
            write_note(write, "%zu will stay: %s.", obstacles.items[i]->count, obstacles.items[i]->reason);
        else
            others += obstacles.items[i]->count;
    if (others)
        write_note(write, "%zu will stay for other reasons.", others);
}

static Write *write_of(Pool *pool, const Fix *fix)
{
    const Mend *first = fix->mends.items;
    if (fix->mends.count == 1) {
        Write *write = write_new(&fix->plan, pool_format(pool, "Mend %s", first->defect->subject));
        if (first->edit)
            write_note(write, "The edit %s.", first->edit);
        if (first->reason)
            write_note(write, "The defect will stay: %s.", first->reason);
        return write;
    }
    size_t whole = 0;
    VEC_EACH (mend, fix->mends)
        whole += mend->kind == MEND_WHOLE;
    Write *write =
        write_new(&fix->plan, pool_format(pool, "Mend %zu of %u defects", whole, fix->mends.count));
    note_obstacles(write, fix);
    return write;
}

void mend_propose(Session *session, const DefectGroup *group)
{
    if (!group->defects.count)
        return;
    Pool *pool = pool_new();
    Defects defects = {0};
    VEC_EACH (defect, group->defects)
        vec_push(pool, &defects, **defect);
    const Fix fix = fix_plan(pool, session->scan, defects.items, defects.count);
    const Mend *first = fix.mends.items;
    if (fix.plan.changes.count) {
        write_propose(session, write_of(pool, &fix));
    } else if (first->kind == MEND_SCAFFOLD) {
        session_choose_service(session, first->defect->service);
        session_go(session, SCREEN_SCAFFOLD);
    } else {
        session_notify(session, ROLE_WARNING, "No edit is offered for %s: %s.", first->defect->subject,
                       first->reason);
    }
    pool_free(pool);
}
