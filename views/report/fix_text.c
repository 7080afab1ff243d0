#include "views/report/fix_text.h"

#include "views/report/page.h"

static const char *const kind_names[] = {
    [MEND_NONE] = "none", [MEND_PARTLY] = "partial", [MEND_WHOLE] = "whole", [MEND_SCAFFOLD] = "scaffold"};

static size_t count_kind(const Fix *fix, MendKind kind)
{
    size_t count = 0;
    VEC_EACH (mend, fix->mends)
        count += mend->kind == kind;
    return count;
}

static void put_mend(const Page *page, const Mend *mend)
{
    const Defect *defect = mend->defect;
    page_put(page, mend->kind == MEND_WHOLE ? INK_GOOD : INK_WARNING, "%s ", gate_info(defect->gate)->id);
    page_put(page, INK_STRONG, "%s:%d", defect->at.path, defect->at.line);
    page_put(page, INK_PLAIN, "  %s: %s", defect->subject, mend->edit ? mend->edit : "no edit");
    page_end_line(page);
    if (!mend->reason)
        return;
    page_put(page, INK_FAINT, "   %s%s%s", mend->edit ? "the rest is left: " : "", mend->reason,
             mend->kind == MEND_SCAFFOLD ? ": run `contract-lens scaffold`" : "");
    page_end_line(page);
}

static void put_summary(const Page *page, const Fix *fix, bool written)
{
    const size_t files = fix->plan.changes.count;
    if (!fix->mends.count) {
        page_put(page, INK_GOOD, "There is no defect to mend.");
        return;
    }
    page_put(page, INK_STRONG, "%s %zu of %u defect%s", written || !files ? "Mended" : "This patch mends",
             count_kind(fix, MEND_WHOLE), fix->mends.count, fix->mends.count == 1 ? "" : "s");
    if (count_kind(fix, MEND_PARTLY))
        page_put(page, INK_STRONG, ", and part of %zu more", count_kind(fix, MEND_PARTLY));
    if (files)
        page_put(page, INK_PLAIN, ", in %zu file%s. %s", files, files == 1 ? "" : "s",
                 written ? "Run the tests before you commit." : "Apply it with --write.");
    else
        page_put(page, INK_PLAIN, ".");
}

static void format_text(Str *out, const Fix *fix, bool written, Style style)
{
    static const MendKind order[] = {MEND_WHOLE, MEND_PARTLY, MEND_NONE, MEND_SCAFFOLD};
    Page page = page_open(out, style);
    if (out->length)
        page_end_line(&page);
    for (size_t i = 0; i < COUNT_OF(order); i++)
        VEC_EACH (mend, fix->mends)
            if (mend->kind == order[i])
                put_mend(&page, mend);
    page_gap(&page);
    put_summary(&page, fix, written);
    page_end_line(&page);
    page_close(&page);
}

static void add_mend(cJSON *list, const Mend *mend)
{
    cJSON *item = tree_append(list);
    tree_add_text(item, "id", mend->defect->id);
    tree_add_text(item, "gate", gate_info(mend->defect->gate)->id);
    tree_add_location(item, "location", mend->defect->at);
    tree_add_text(item, "subject", mend->defect->subject);
    tree_add_text(item, "mend", kind_names[mend->kind]);
    tree_add_text(item, "edit", mend->edit);
    cJSON_AddBoolToObject(item, "observed", mend->observed);
    tree_add_text(item, "reason", mend->reason);
}

void format_fix(Str *out, const Fix *fix, bool written, Style style)
{
    if (style.format == FORMAT_TEXT) {
        format_text(out, fix, written, style);
        return;
    }
    Pool *pool = pool_new();
    Strings files = {0};
    VEC_EACH (change, fix->plan.changes)
        vec_push(pool, &files, change->path);
    cJSON *tree = cJSON_CreateObject();
    tree_add_text(tree, "status", "ok");
    cJSON_AddBoolToObject(tree, "written", written);
    tree_add_strings(tree, "files", &files);
    cJSON_AddNumberToObject(tree, "mended", (double)count_kind(fix, MEND_WHOLE));
    cJSON *list = cJSON_AddArrayToObject(tree, "defects");
    VEC_EACH (mend, fix->mends)
        add_mend(list, mend);
    tree_add_text(tree, "patch", plan_diff(pool, &fix->plan));
    format_tree(out, tree, style.format);
    pool_free(pool);
}
