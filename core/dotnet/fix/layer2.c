/* K3: asserts a Microcks result that was dropped, and lets a skipped test run. */
#include "core/dotnet/fix/mends.h"

#include "core/base/text.h"
#include "core/dotnet/fix/capture.h"

static const WantedValue result = {.type = "TestResult", .name = "result", .awaits_tasks = true};

/* Returns why it cannot be done, or NULL. */
static const char *assert_success(Editor *editor, const Verification *verification)
{
    if (verification->use != RESULT_DROPPED)
        return "Success is already asserted, and only the developer knows why that was kept from failing";
    const char *why = NULL;
    const Sites *trail = &verification->trail;
    Capture *capture = capture_find(editor, trail, trail_first_giving(editor, trail, &result), &result, &why);
    if (!capture)
        return why;
    if (editor_first_time(editor, capture))
        capture_assert(capture, capture->dialect->is_true,
                       pool_format(editor->pool, "%s.Success", capture_name(capture)), NULL);
    return NULL;
}

void mend_result(Editor *editor, Mend *mend)
{
    mend->reason = assert_success(editor, mend->defect->verification);
    if (!mend->reason) {
        mend->kind = MEND_WHOLE;
        mend->edit = "asserts Success";
    }
}

/* An attribute between its brackets, or an argument of one. */
typedef struct {
    uint32_t start, end;
    bool unwanted;
} Item;
typedef VEC(Item) Items;

/* Removes the unwanted items with their commas; if that is all of them, the list from `open` to `close`. */
static void remove_items(Patch *patch, const Items *items, uint32_t open, uint32_t close)
{
    const Item *last_kept = NULL;
    VEC_EACH (item, *items)
        last_kept = item->unwanted ? last_kept : item;
    if (!last_kept) {
        patch_remove(patch, open, close);
        return;
    }
    VEC_EACH (item, *items)
        if (item->unwanted && item < last_kept)
            patch_replace(patch, item->start, item[1].start, "");
        else if (item->unwanted)
            patch_replace(patch, item[-1].end, item->end, "");
}

/* Where the code goes on after an item, past its comma and any comments. */
static uint32_t after_item(const char *text, uint32_t end)
{
    const char *at = text + end;
    while (true) {
        at += strspn(at, ", \t\r\n");
        if (text_starts(at, "//"))
            at += strcspn(at, "\n");
        else if (text_starts(at, "/*") && strstr(at + 2, "*/"))
            at = strstr(at + 2, "*/") + 2;
        else
            return (uint32_t)(at - text);
    }
}

static bool skips_on_condition(const CsAttribute *attribute)
{
    VEC_EACH (argument, attribute->arguments)
        if (text_among((*argument)->text, "SkipUnless SkipWhen"))
            return true;
    return false;
}

static void remove_skip_arguments(Patch *patch, const CsAttribute *attribute)
{
    Items items = {0};
    VEC_EACH (argument, attribute->arguments) {
        const bool skips = text_among((*argument)->text, "Skip Ignore IgnoreReason IgnoreMessage Explicit");
        vec_push(patch->pool, &items, (Item){(*argument)->start, (*argument)->end, skips});
    }
    const uint32_t open = attribute->start + (uint32_t)strcspn(patch->text.data + attribute->start, "(");
    if (items.count && !skips_on_condition(attribute))
        remove_items(patch, &items, open, attribute->end);
}

static void remove_skip_attributes(Patch *patch, const CsAttributes *attributes)
{
    const char *text = patch->text.data;
    Items section = {0};
    VEC_EACH (attribute, *attributes) {
        const bool skips = text_among(attribute->type->name, "Ignore Explicit Skip");
        if (!skips)
            remove_skip_arguments(patch, attribute);
        vec_push(patch->pool, &section, (Item){attribute->start, attribute->end, skips});
        const uint32_t next = after_item(text, attribute->end);
        if (text[next] != ']')
            continue;
        uint32_t open = section.items[0].start;
        while (open > 0 && text[open] != '[')
            open--;
        remove_items(patch, &section, open, next + 1);
        section = (Items){0};
    }
}

static void remove_skip_calls(Patch *patch, const CsNode *body)
{
    if (!body || body->kind != CS_BLOCK)
        return;
    VEC_EACH (statement, body->list) {
        const bool skips = text_among(node_callee(*statement), "Skip Ignore Inconclusive Test");
        const CsNode *receiver = skips ? (*statement)->callee->target : NULL;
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

static const CsMember *test_at(const EditedFile *source, int line)
{
    const uint32_t start = patch_offset_of_line(source->patch, line);
    return source_member_at(source, start + (uint32_t)strlen(patch_indent(source->patch, start)));
}

void mend_skip(Editor *editor, Mend *mend)
{
    const Defect *defect = mend->defect;
    EditedFile *source = source_open(editor, defect->test->at.path, &mend->reason);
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
