#include "core/dotnet/fix/mends.h"

static void mend(Mender *mender, Mend *result)
{
    if (!mender->editor) {
        const Editor editor = {
            .pool = mender->pool, .workspace = mender->scan->facts.workspace, .patches = &mender->patches};
        mender->editor = pool_copy(mender->pool, &editor, sizeof editor);
    }
    const Defect *defect = result->defect;
    if (defect->kind == DEFECT_WEAK_RESPONSE)
        mend_response(mender, result);
    else if (defect->kind == DEFECT_RESULT_UNUSED)
        mend_result(mender->editor, result);
    else if (defect->kind == DEFECT_NOT_RUNNING)
        mend_skip(mender->editor, result);
    else if (defect->target->kind == TARGET_IN_PROCESS)
        mend_url(mender, result);
    else if (defect->target->kind == TARGET_LEFT_IN_PLACE)
        mend_host(mender, result);
    else
        result->reason = "only the developer knows which local address should take its place";
}

static void finish(Mender *mender)
{
    const Editor *editor = mender->editor;
    VEC_EACH (source, editor->opened)
        source_finish(*source);
}

const Mending dotnet_mending = {.mend = mend, .finish = finish};
