/* K5: takes the live host out of an address that is given to the in-process client. */
#include "core/dotnet/fix/mends.h"

#include "core/base/text.h"

#include <ctype.h>

typedef struct {
    const EditedFile *source;
    int line;
    const char *host;
} Wanted;

/* Where "scheme://host" starts in the literal's source; or NULL. */
static const char *origin_in(const EditedFile *source, const CsNode *literal)
{
    const char *text = source->patch->text.data + literal->start;
    text += strspn(text, "$@\"");
    return text_starts_nocase(text, "http://") || text_starts_nocase(text, "https://") ? text : NULL;
}

static bool is_wanted(const CsNode *node, const void *context)
{
    const Wanted *wanted = context;
    if ((node->kind != CS_STRING && node->kind != CS_INTERPOLATED) || node->line != wanted->line)
        return false;
    const char *origin = origin_in(wanted->source, node);
    return origin && text_starts_nocase(strstr(origin, "//") + 2, wanted->host);
}

/* Whether the literal is itself the request's URL, or starts it, so that it may be relative. */
static bool is_request_url(const NodePath *path)
{
    size_t index = path->nodes.count - 1;
    while (index > 0 && path->nodes.items[index - 1]->op == CS_OP_ADD &&
           path->nodes.items[index - 1]->left == path->nodes.items[index])
        index--;
    if (index < 2 || path->nodes.items[index - 1]->kind != CS_ARGUMENT)
        return false;
    const CsNode *user = path->nodes.items[index - 2];
    if (user->kind == CS_NEW)
        return user->type && text_is(user->type->name, "HttpRequestMessage");
    const char *method = node_callee(user);
    return user->list.items[0] == path->nodes.items[index - 1] &&
           text_among(method,
                      "GetAsync PostAsync PutAsync PatchAsync DeleteAsync GetStringAsync GetFromJsonAsync "
                      "PostAsJsonAsync PutAsJsonAsync PatchAsJsonAsync DeleteFromJsonAsync");
}

static bool has_other_use(const Scan *scan, Location at)
{
    VEC_EACH (test, scan->facts.tests)
        VEC_EACH (target, test->targets)
            if (target->kind != TARGET_IN_PROCESS && target->at.line == at.line &&
                text_is(target->at.path, at.path))
                return true;
    return false;
}

static bool find_literal(NodePath *path, EditedFile *source, const Defect *defect)
{
    const Wanted wanted = {source, defect->at.line, defect->subject};
    VEC_EACH (decl, source->file->decls)
        VEC_EACH (member, (*decl)->members)
            if (source_find(path, source, *member, is_wanted, &wanted))
                return true;
    return false;
}

void mend_url(Mender *mender, Mend *mend)
{
    const Defect *defect = mend->defect;
    EditedFile *source = source_open(mender->editor, defect->at.path, &mend->reason);
    NodePath path = {0};
    if (!source)
        return;
    if (!find_literal(&path, source, defect)) {
        mend->reason = "the address is not one literal that can be edited";
        return;
    }
    if (source->project->test_framework == TESTS_NONE || has_other_use(mender->scan, defect->at)) {
        mend->reason = "more than the in-process client uses this address";
        return;
    }
    const char *text = source->patch->text.data;
    const char *origin = origin_in(source, vec_last(&path.nodes));
    const char *host = strstr(origin, "//") + 2;
    const char *end = host + strlen(defect->subject);
    if (*end == ':' && isdigit((unsigned char)end[1]))
        end += 1 + strspn(end + 1, "0123456789");

    /* A constant or a Uri must stay absolute, and so names the in-process host. */
    const bool relative = *end == '/' && is_request_url(&path);
    patch_replace(source->patch, (uint32_t)((relative ? origin : host) - text), (uint32_t)(end - text),
                  relative ? "" : "localhost");
    mend->kind = MEND_WHOLE;
    mend->edit = relative ? "makes the URL relative" : "names localhost, the in-process host";
}
