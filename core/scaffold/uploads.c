/* The media type and the name of the files that a test sends. */
#include "core/base/text.h"
#include "core/scaffold/world.h"

static bool is_about_name(const Condition *fact)
{
    return !text_is(fact->left.name, FILE_TYPE);
}

static bool suits(Pool *pool, const Wishes *wishes, bool as_name, const char *text)
{
    VEC_EACH (wish, *wishes) {
        const Condition *fact = wish->fact;
        if (fact->left.kind != TERM_FILE || is_about_name(fact) != as_name)
            continue;
        const char *dot = text_is(fact->left.name, FILE_EXTENSION) ? strrchr(text, '.') : NULL;
        if (value_relates(pool, doc_scalar(pool, DOC_STRING, dot ? dot : text), fact->relation,
                          fact->right) == TRUTH_FALSE)
            return false;
    }
    return true;
}

static const char *chosen(Attempt *attempt, const Wishes *wishes, bool as_name, const char *present)
{
    Pool *pool = attempt->pool;
    Strings candidates = text_split(pool,
                                    as_name ? "sample.unknown sample.png sample.pdf sample.csv"
                                            : "application/x-unknown image/png application/pdf text/csv",
                                    ' ');
    VEC_EACH (wish, *wishes) {
        const Condition *fact = wish->fact;
        const Doc *value = fact->left.kind == TERM_FILE && is_about_name(fact) == as_name
                               ? value_in_relation(pool, NULL, fact->relation, fact->right)
                               : NULL;
        if (value && value->kind == DOC_STRING)
            vec_push(pool, &candidates,
                     *value->text == '.' ? text_concat(pool, "sample", value->text, NULL) : value->text);
    }
    if (suits(pool, wishes, as_name, present))
        return present;
    VEC_EACH (candidate, candidates)
        if (suits(pool, wishes, as_name, *candidate) && strchr(*candidate, as_name ? '.' : '/'))
            return *candidate;
    attempt_fail(attempt, "give the file a %s that leads there", as_name ? "name" : "media type");
    return present;
}

void uploads_choose(Attempt *attempt, const Wishes *wishes)
{
    Circumstances *circumstances = &attempt->circumstances;
    if (!text_is(attempt->request.media_type, "multipart/form-data"))
        return;
    circumstances->file_type = chosen(attempt, wishes, false, circumstances->file_type);
    circumstances->file_name = chosen(attempt, wishes, true, circumstances->file_name);
    VEC_EACH (wish, *wishes)
        if (wish->decides && wish->fact->left.kind == TERM_FILE)
            attempt->means = "another kind of file";
}
