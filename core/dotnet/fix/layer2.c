/* K3: asserts a Microcks result that was dropped, and lets a skipped test run. */
#include "core/dotnet/fix/mends.h"

#include "core/base/text.h"
#include "core/dotnet/fix/hold.h"

static const Quarry result = {.type = "TestResult", .name = "result", .awaits_tasks = true};

/* Returns why it cannot be done, or NULL. */
static const char *assert_success(Editor *editor, const Verification *verification)
{
    if (verification->use != RESULT_DROPPED)
        return "Success is already asserted, and only the developer knows why that was kept from failing";
    const char *why = NULL;
    const Sites *trail = &verification->trail;
    Hold *hold = hold_find(editor, trail, trail_first_giving(editor, trail, &result), &result, &why);
    if (hold && editor_first_time(editor, pool_format(editor->pool, "%p", (void *)hold)))
        hold_assert(hold, hold->dialect->is_true, pool_format(editor->pool, "%s.Success", hold_name(hold)),
                    NULL);
    return hold ? NULL : why;
}

void mend_result(Editor *editor, Mend *mend)
{
    mend->reason = assert_success(editor, mend->defect->verification);
    if (!mend->reason) {
        mend->kind = MEND_WHOLE;
        mend->edit = "asserts Success";
    }
}

/* Removes one item of a list with its comma, or else the brackets too. `open` is '[' or '('. */
static void remove_item(Patch *patch, uint32_t start, uint32_t end, char open)
{
    const char *text = patch->text.data;
    uint32_t before = start;
    while (before > 0 && strchr(" \t\r\n", text[before - 1]))
        before--;
    const uint32_t after = end + (uint32_t)strspn(text + end, " \t\r\n");
    if (text[after] == ',')
        patch_replace(patch, start, after + 1 + (uint32_t)strspn(text + after + 1, " \t"), "");
    else if (before > 0 && text[before - 1] == ',')
        patch_replace(patch, before - 1, end, "");
    else if (before > 0 && text[before - 1] == open)
        patch_remove(patch, before - 1, after + 1);
}

static bool skips_on_condition(const CsAttribute *attribute)
{
    VEC_EACH (argument, attribute->arguments)
        if (text_among((*argument)->text, "SkipUnless SkipWhen"))
            return true;
    return false;
}

static void remove_skip_attributes(Patch *patch, const CsAttributes *attributes)
{
    VEC_EACH (attribute, *attributes) {
        if (text_among(attribute->type->name, "Ignore Explicit Skip")) {
            remove_item(patch, attribute->start, attribute->end, '[');
            continue;
        }
        VEC_EACH (argument, attribute->arguments)
            if (text_among((*argument)->text, "Skip Ignore IgnoreReason IgnoreMessage Explicit") &&
                !skips_on_condition(attribute) && !patch_touches(patch, attribute->start, attribute->end))
                remove_item(patch, (*argument)->start, (*argument)->end, '(');
    }
}

static void remove_skip_calls(Patch *patch, const CsNode *body)
{
    if (!body || body->kind != CS_BLOCK)
        return;
    VEC_EACH (statement, body->list) {
        const bool skips = text_among(node_callee(*statement), "Skip Ignore Inconclusive Test");
        const CsNode *receiver = skips ? (*statement)->a->a : NULL;
        if (receiver && text_among(receiver->text, "Assert Skip"))
            patch_remove(patch, (*statement)->start, (*statement)->end);
    }
}

/* A skip on the class is removed only if no other test would start to run. */
static bool is_only_test(const CsMember *test)
{
    VEC_EACH (member, test->owner->members)
        VEC_EACH (attribute, (*member)->attributes)
            if (*member != test &&
                text_among(attribute->type->name,
                           "Fact Theory Test TestCase TestCaseSource TestMethod DataTestMethod"))
                return false;
    return true;
}

static const CsMember *test_at(const Source *source, int line)
{
    const uint32_t start = patch_offset_of_line(source->patch, line);
    return source_member_at(source, start + (uint32_t)strlen(patch_indent(source->patch, start)));
}

void mend_skip(Editor *editor, Mend *mend)
{
    const Defect *defect = mend->defect;
    Source *source = source_open(editor, defect->test->at.path, &mend->reason);
    const CsMember *test = source ? test_at(source, defect->test->at.line) : NULL;
    const size_t edits = source ? source->patch->edits.count : 0;
    if (test) {
        remove_skip_attributes(source->patch, &test->attributes);
        remove_skip_calls(source->patch, cs_body(test));
        if (is_only_test(test))
            remove_skip_attributes(source->patch, &test->owner->attributes);
    }
    if (!test || source->patch->edits.count == edits) {
        mend->reason = pool_format(editor->pool, "%s, and the test has no skip of its own to remove",
                                   defect->test->not_running);
        return;
    }
    const ResultUse use = defect->verification->use;
    mend->reason = use == RESULT_DROPPED || use == RESULT_SUPPRESSED
                       ? assert_success(editor, defect->verification)
                       : NULL;
    mend->kind = mend->reason ? MEND_PARTLY : MEND_WHOLE;
    mend->edit =
        use == RESULT_DROPPED && !mend->reason ? "removes the skip, and asserts Success" : "removes the skip";
}
