/* The edits that give a held value its name, and the statements that then use it. */
#include "core/dotnet/fix/hold.h"

#include "core/base/text.h"

/* How the file declares such a local. */
static const char *declarator(Hold *hold)
{
    const char *text = hold->source->patch->text.data;
    if (!hold->quarry->disposable)
        return "var";
    if (!strstr(text, "var ") && strstr(text, hold->quarry->type))
        return hold->quarry->type;
    /* What an inline value is handed to, or returned to, may keep it. */
    const bool ends_here = hold->kind != HELD_INLINE;
    return ends_here && strstr(text, "using var response") ? "using var" : "var";
}

static void declare_before(Hold *hold, const char *value)
{
    Patch *patch = hold->source->patch;
    patch_insert(patch, hold->statement->start,
                 pool_format(patch->pool, "%s %s = %s;%s", declarator(hold), hold->name, value,
                             patch_separator_before(patch, hold->statement->start)));
}

static void name_dropped(Hold *hold)
{
    Patch *patch = hold->source->patch;
    patch_replace(
        patch, hold->statement->start, hold->value->start,
        pool_format(patch->pool, "%s %s = %s", declarator(hold), hold->name, hold->is_task ? "await " : ""));
}

static void name_inline(Hold *hold)
{
    Patch *patch = hold->source->patch;
    uint32_t start = hold->value->start;
    uint32_t end = hold->value->end;
    /* `(await call).Member` loses its brackets. */
    if (hold->user->kind == CS_MEMBER && patch->text.data[start - 1] == '(' && patch->text.data[end] == ')') {
        start--;
        end++;
    }
    declare_before(hold, source_text(hold->source, hold->value));
    patch_replace(patch, start, end, hold->name);
}

/* `client.GetFromJsonAsync<T>(url, rest)` is `client.GetAsync(url)`, a check, and
 * `ReadFromJsonAsync<T>(rest)`. */
static void name_hidden(Hold *hold)
{
    Source *source = hold->source;
    Pool *pool = source->pool;
    const CsNode *call = hold->call;
    const char *method = node_callee(call);
    const char *callee = source_text(source, call->a);
    const char *name_start = strstr(callee + (call->a->a->end - call->a->start), method);
    const CsNode *token = hold_token(hold);
    const char *request = pool_format(pool, "%.*s%s(%s%s%s)", (int)(name_start - callee), callee,
                                      text_starts(method, "Delete") ? "DeleteAsync" : "GetAsync",
                                      source_text(source, call->list.items[0]), token ? ", " : "",
                                      token ? source_text(source, token) : "");
    declare_before(hold, hold_awaited(hold, request));

    const char *reader = text_has(method, "Json")     ? "ReadFromJsonAsync"
                         : text_has(method, "String") ? "ReadAsStringAsync"
                                                      : "ReadAsByteArrayAsync";
    const char *rest = call->list.count > 1 ? patch_slice(source->patch, call->list.items[1]->start,
                                                          vec_last(&call->list)->end)
                                            : "";
    patch_replace(source->patch, call->start, call->end,
                  pool_format(pool, "%s.Content.%s%s(%s)%s", hold->name, reader, name_start + strlen(method),
                              rest, call->statement ? ";" : ""));
}

const char *hold_name(Hold *hold)
{
    if (hold->name)
        return hold->is_task && hold->kind == HELD_NAMED
                   ? pool_format(hold->source->pool, "(await %s)", hold->name)
                   : hold->name;
    hold->name = source_new_local(hold->source, hold->member, hold->quarry->name);
    if (hold->kind == HELD_DROPPED)
        name_dropped(hold);
    else if (hold->kind == HELD_INLINE)
        name_inline(hold);
    else
        name_hidden(hold);
    return hold->name;
}

void hold_add(Hold *hold, const char *statement)
{
    Patch *patch = hold->source->patch;
    patch_insert(patch, hold->at,
                 hold->goes_before ? pool_format(patch->pool, "%s%s", statement, hold->separator)
                                   : pool_format(patch->pool, "%s%s", hold->separator, statement));
}

void hold_assert(Hold *hold, const char *statement, const char *actual, const char *expected)
{
    hold_add(hold, dialect_say(hold->source, hold->dialect, statement, actual, expected));
}

const char *hold_awaited(const Hold *hold, const char *task)
{
    const char *waiting =
        patch_slice(hold->source->patch, hold->call->end,
                    hold->value->end > hold->call->end ? hold->value->end : hold->call->end);
    if (!hold->in_async)
        return pool_format(hold->source->pool, "%s.GetAwaiter().GetResult()", task);
    const char *configured = text_has(waiting, "ConfigureAwait(false)")  ? ".ConfigureAwait(false)"
                             : text_has(waiting, "ConfigureAwait(true)") ? ".ConfigureAwait(true)"
                                                                         : "";
    return pool_format(hold->source->pool, "await %s%s", task, configured);
}

const CsNode *hold_token(const Hold *hold)
{
    if (hold->call->list.count < 2)
        return NULL;
    const CsNode *last = vec_last(&hold->call->list);
    const char *name = last->a ? last->a->text : NULL;
    const bool is_member = last->a && last->a->kind == CS_MEMBER;
    if (text_is(last->text, "cancellationToken"))
        return last;
    if (!last->a || (last->a->kind != CS_NAME && !is_member))
        return NULL;
    const bool of_source =
        is_member && text_is(name, "Token") &&
        (text_has_nocase(last->a->a->text, "cts") || text_has_nocase(last->a->a->text, "cancel"));
    return text_has_nocase(source_text(hold->source, last->a), "cancel") || text_among(name, "ct _ct Ct") ||
                   of_source || (hold->kind == HELD_HIDDEN && text_has_nocase(name, "token"))
               ? last
               : NULL;
}
