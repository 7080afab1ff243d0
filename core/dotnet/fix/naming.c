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

/* `(await call).Member` loses its brackets. */
static void replace_value(const Hold *hold, const char *text)
{
    Patch *patch = hold->source->patch;
    const uint32_t start = hold->value->start, end = hold->value->end;
    const bool bracketed = hold->user && hold->user->kind == CS_MEMBER &&
                           patch->text.data[start - 1] == '(' && patch->text.data[end] == ')';
    patch_replace(patch, start - bracketed, end + bracketed, text);
}

static void name_inline(Hold *hold)
{
    declare_before(hold, source_text(hold->source, hold->value));
    replace_value(hold, hold->name);
}

/* The call's last argument, if its name says that it is a cancellation token. */
static const CsNode *token_argument(const Hold *hold)
{
    const CsNode *last = hold->call->list.count > 1 ? vec_last(&hold->call->list) : NULL;
    if (!last || !last->a || text_is(last->text, "cancellationToken"))
        return last ? last->a : NULL;
    if (last->text || (last->a->kind != CS_NAME && last->a->kind != CS_MEMBER))
        return NULL;
    const char *text = source_text(hold->source, last->a);
    const bool is_token =
        text_has_nocase(text, "cancellation") || text_ends_nocase(text, "cts.Token") ||
        text_among(last->a->text, "ct _ct Ct") ||
        (text_has(node_callee(hold->call), "FromJson") && text_has_nocase(last->a->text, "token"));
    return is_token ? last->a : NULL;
}

const char *hold_token(const Hold *hold)
{
    const CsNode *token = token_argument(hold);
    if (token)
        return source_text(hold->source, token);
    const bool wanted =
        hold->source->project->test_framework == TESTS_XUNIT3 && source_uses(hold->source, "Xunit");
    return wanted ? "TestContext.Current.CancellationToken" : "";
}

static const char *verb_of(const Hold *hold)
{
    const char *method = node_callee(hold->call);
    return pool_strndup(hold->source->pool, method, 1 + strspn(method + 1, "abcdefghijklmnopqrstuvwxyz"));
}

/* Whether that argument of the call says what is sent, rather than how the answer is read. */
static bool is_sent(const Hold *hold, uint32_t position)
{
    const char *name = hold->call->list.items[position]->text;
    return name ? text_among(name, "requestUri content")
                : position < (text_among(verb_of(hold), "Get Delete") ? 1U : 2U);
}

static Strings arguments_of(const Hold *hold, bool sent)
{
    Strings arguments = {0};
    for (uint32_t i = 0; i < hold->call->list.count; i++)
        if (is_sent(hold, i) == sent)
            vec_push(hold->source->pool, &arguments, source_text(hold->source, hold->call->list.items[i]));
    return arguments;
}

/* The plain request behind a call such as `client.GetFromJsonAsync<T>(url, options)`. */
static const char *plain_request(const Hold *hold, const char *receiver)
{
    Pool *pool = hold->source->pool;
    Strings arguments = arguments_of(hold, true);
    const bool named = hold->call->list.items[0]->text != NULL;
    if (*hold_token(hold))
        vec_push(pool, &arguments,
                 pool_format(pool, "%s%s", named ? "cancellationToken: " : "", hold_token(hold)));
    return pool_format(pool, "%s%sAsync(%s)", receiver, verb_of(hold), text_join(pool, &arguments, ", "));
}

/* Ardalis logs the body to the ITestOutputHelper that it is given, which may have no other use. */
static void keep_logging(Hold *hold)
{
    Source *source = hold->source;
    for (uint32_t i = 0; i < hold->call->list.count; i++) {
        const CsNode *output = hold->call->list.items[i]->a;
        if (is_sent(hold, i) || !output || (output->kind != CS_NAME && output->kind != CS_MEMBER))
            continue;
        bool may_be_null = text_has(source->patch->text.data, "ITestOutputHelper?");
        VEC_EACH (parameter, hold->member->parameters)
            may_be_null = may_be_null || text_is(parameter->name, output->text);
        hold_add(hold, pool_format(source->pool, "%s%s.WriteLine(%s);", source_text(source, output),
                                   may_be_null ? "?" : "", hold_body_text(hold)));
    }
}

/* The call becomes a request, which goes above the statement, and a read, which stays in its place. */
static void name_hidden(Hold *hold)
{
    Source *source = hold->source;
    Pool *pool = source->pool;
    const CsNode *call = hold->call;
    const char *method = node_callee(call);
    const char *callee = source_text(source, call->a);
    const char *name_start = strstr(callee + (call->a->a->end - call->a->start), method);
    const char *type_arguments = name_start + strlen(method);
    declare_before(
        hold,
        hold_awaited(hold, plain_request(hold, pool_strndup(pool, callee, (size_t)(name_start - callee)))));

    if (text_ends(method, "AndDeserializeAsync")) {
        source_use(source, "System.Net.Http.Json");
        const char *read = hold_awaited(hold, pool_format(pool, "%s.Content.ReadFromJsonAsync%s(%s)",
                                                          hold->name, type_arguments, hold_token(hold)));
        replace_value(hold, hold->user ? pool_format(pool, "(%s)!", read) : pool_format(pool, "%s;", read));
        keep_logging(hold);
        return;
    }
    const char *reader = text_has(method, "Json")     ? "ReadFromJsonAsync"
                         : text_has(method, "String") ? "ReadAsStringAsync"
                                                      : "ReadAsByteArrayAsync";
    const Strings rest = arguments_of(hold, false);
    patch_replace(source->patch, call->start, call->end,
                  pool_format(pool, "%s.Content.%s%s(%s)", hold->name, reader, type_arguments,
                              text_join(pool, &rest, ", ")));
}

static void make_async(Hold *hold)
{
    Patch *patch = hold->source->patch;
    const uint32_t at = hold->void_at;
    if (!patch_touches(patch, at, at + 1))
        patch_replace(patch, at, at + (uint32_t)strlen("void"), "async Task");
    source_use(hold->source, "System.Threading.Tasks");
    hold->void_at = 0;
}

const char *hold_name(Hold *hold)
{
    if (hold->void_at)
        make_async(hold);
    if (hold->kind == HELD_NAMED && hold->is_task)
        return pool_format(hold->source->pool, "(await %s)", hold->name);
    /* After a `?.` on such a variable, the compiler would warn that it may be null. */
    if (hold->kind == HELD_NAMED && hold->user->kind == CS_DECLARE && hold->user->type &&
        hold->user->type->nullable)
        return pool_format(hold->source->pool, "%s!", hold->name);
    if (hold->name)
        return hold->name;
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

const char *hold_body_text(const Hold *hold)
{
    return hold_awaited(hold, pool_format(hold->source->pool, "%s.Content.ReadAsStringAsync(%s)", hold->name,
                                          hold_token(hold)));
}
