/* The edits that give a captured value its name, and the statements that then use it. */
#include "core/dotnet/fix/capture.h"

#include "core/base/text.h"

/* How the file declares such a local. */
static const char *declarator(Capture *capture)
{
    const char *text = capture->source->patch->text.data;
    if (!capture->wanted->disposable)
        return "var";
    if (!strstr(text, "var ") && strstr(text, capture->wanted->type))
        return capture->wanted->type;
    /* What an inline value is handed to, or returned to, may keep it. */
    const bool ends_here = capture->kind != CAPTURE_INLINE;
    return ends_here && strstr(text, "using var response") ? "using var" : "var";
}

static void declare_before(Capture *capture, const char *value)
{
    Patch *patch = capture->source->patch;
    patch_insert(patch, capture->statement->start,
                 pool_format(patch->pool, "%s %s = %s;%s", declarator(capture), capture->name, value,
                             patch_separator_before(patch, capture->statement->start)));
}

static void name_dropped(Capture *capture)
{
    Patch *patch = capture->source->patch;
    patch_replace(patch, capture->statement->start, capture->value->start,
                  pool_format(patch->pool, "%s %s = %s", declarator(capture), capture->name,
                              capture->is_task ? "await " : ""));
}

/* `(await call).Member` loses its brackets. */
static void replace_value(const Capture *capture, const char *text)
{
    Patch *patch = capture->source->patch;
    const uint32_t start = capture->value->start, end = capture->value->end;
    const bool bracketed = capture->user && capture->user->kind == CS_MEMBER &&
                           patch->text.data[start - 1] == '(' && patch->text.data[end] == ')';
    patch_replace(patch, start - bracketed, end + bracketed, text);
}

static void name_inline(Capture *capture)
{
    declare_before(capture, source_text(capture->source, capture->value));
    replace_value(capture, capture->name);
}

/* The call's last argument, if its name says that it is a cancellation token. */
static const CsNode *token_argument(const Capture *capture)
{
    const CsNode *last = capture->call->list.count > 1 ? vec_last(&capture->call->list) : NULL;
    if (!last || !last->value || text_is(last->text, "cancellationToken"))
        return last ? last->value : NULL;
    if (last->text || (last->value->kind != CS_NAME && last->value->kind != CS_MEMBER))
        return NULL;
    const char *text = source_text(capture->source, last->value);
    const bool is_token =
        text_has_nocase(text, "cancellation") || text_ends_nocase(text, "cts.Token") ||
        text_among(last->value->text, "ct _ct Ct") ||
        (text_has(node_callee(capture->call), "FromJson") && text_has_nocase(last->value->text, "token"));
    return is_token ? last->value : NULL;
}

const char *capture_token(const Capture *capture)
{
    const CsNode *token = token_argument(capture);
    if (token)
        return source_text(capture->source, token);
    const bool wanted =
        capture->source->project->test_framework == TESTS_XUNIT3 && source_uses(capture->source, "Xunit");
    return wanted ? "TestContext.Current.CancellationToken" : "";
}

static const char *verb_of(const Capture *capture)
{
    const char *method = node_callee(capture->call);
    return pool_strndup(capture->source->pool, method, 1 + strspn(method + 1, "abcdefghijklmnopqrstuvwxyz"));
}

/* Whether that argument of the call says what is sent, rather than how the answer is read. */
static bool is_sent(const Capture *capture, uint32_t position)
{
    const char *name = capture->call->list.items[position]->text;
    return name ? text_among(name, "requestUri content")
                : position < (text_among(verb_of(capture), "Get Delete") ? 1U : 2U);
}

static Strings arguments_of(const Capture *capture, bool sent)
{
    Strings arguments = {0};
    for (uint32_t i = 0; i < capture->call->list.count; i++)
        if (is_sent(capture, i) == sent)
            vec_push(capture->source->pool, &arguments,
                     source_text(capture->source, capture->call->list.items[i]));
    return arguments;
}

/* The plain request behind a call such as `client.GetFromJsonAsync<T>(url, options)`. */
static const char *plain_request(const Capture *capture, const char *receiver)
{
    Pool *pool = capture->source->pool;
    Strings arguments = arguments_of(capture, true);
    const bool named = capture->call->list.items[0]->text != NULL;
    if (*capture_token(capture))
        vec_push(pool, &arguments,
                 pool_format(pool, "%s%s", named ? "cancellationToken: " : "", capture_token(capture)));
    return pool_format(pool, "%s%sAsync(%s)", receiver, verb_of(capture), text_join(pool, &arguments, ", "));
}

/* Ardalis logs the body to the ITestOutputHelper that it is given, which may have no other use. */
static void keep_logging(Capture *capture)
{
    EditedFile *source = capture->source;
    for (uint32_t i = 0; i < capture->call->list.count; i++) {
        const CsNode *output = capture->call->list.items[i]->value;
        if (is_sent(capture, i) || !output || (output->kind != CS_NAME && output->kind != CS_MEMBER))
            continue;
        bool may_be_null = text_has(source->patch->text.data, "ITestOutputHelper?");
        VEC_EACH (parameter, capture->member->parameters)
            may_be_null = may_be_null || text_is(parameter->name, output->text);
        capture_add(capture, pool_format(source->pool, "%s%s.WriteLine(%s);", source_text(source, output),
                                         may_be_null ? "?" : "", capture_body_text(capture)));
    }
}

/* The call becomes a request, which goes above the statement, and a read, which stays in its place. */
static void name_hidden(Capture *capture)
{
    EditedFile *source = capture->source;
    Pool *pool = source->pool;
    const CsNode *call = capture->call;
    const char *method = node_callee(call);
    const char *callee = source_text(source, call->callee);
    const char *name_start = strstr(callee + (call->callee->target->end - call->callee->start), method);
    const char *type_arguments = name_start + strlen(method);
    declare_before(
        capture,
        capture_awaited(capture,
                        plain_request(capture, pool_strndup(pool, callee, (size_t)(name_start - callee)))));

    if (text_ends(method, "AndDeserializeAsync")) {
        source_use(source, "System.Net.Http.Json");
        const char *read =
            capture_awaited(capture, pool_format(pool, "%s.Content.ReadFromJsonAsync%s(%s)", capture->name,
                                                 type_arguments, capture_token(capture)));
        replace_value(capture,
                      capture->user ? pool_format(pool, "(%s)!", read) : pool_format(pool, "%s;", read));
        keep_logging(capture);
        return;
    }
    const char *reader = text_has(method, "Json")     ? "ReadFromJsonAsync"
                         : text_has(method, "String") ? "ReadAsStringAsync"
                                                      : "ReadAsByteArrayAsync";
    const Strings rest = arguments_of(capture, false);
    patch_replace(source->patch, call->start, call->end,
                  pool_format(pool, "%s.Content.%s%s(%s)", capture->name, reader, type_arguments,
                              text_join(pool, &rest, ", ")));
}

static void make_async(Capture *capture)
{
    Patch *patch = capture->source->patch;
    const uint32_t at = capture->void_at;
    if (!patch_touches(patch, at, at + 1))
        patch_replace(patch, at, at + (uint32_t)strlen("void"), "async Task");
    source_use(capture->source, "System.Threading.Tasks");
    capture->void_at = 0;
}

const char *capture_name(Capture *capture)
{
    if (capture->void_at)
        make_async(capture);
    if (capture->kind == CAPTURE_NAMED && capture->is_task)
        return pool_format(capture->source->pool, "(await %s)", capture->name);
    /* After a `?.` on such a variable, the compiler would warn that it may be null. */
    if (capture->kind == CAPTURE_NAMED && capture->user->kind == CS_DECLARE && capture->user->type &&
        capture->user->type->nullable)
        return pool_format(capture->source->pool, "%s!", capture->name);
    if (capture->name)
        return capture->name;
    capture->name = source_new_local(capture->source, capture->member, capture->wanted->name);
    if (capture->kind == CAPTURE_DROPPED)
        name_dropped(capture);
    else if (capture->kind == CAPTURE_INLINE)
        name_inline(capture);
    else
        name_hidden(capture);
    return capture->name;
}

void capture_add(Capture *capture, const char *statement)
{
    Patch *patch = capture->source->patch;
    patch_insert(patch, capture->at,
                 capture->goes_before ? pool_format(patch->pool, "%s%s", statement, capture->separator)
                                      : pool_format(patch->pool, "%s%s", capture->separator, statement));
}

void capture_assert(Capture *capture, const char *statement, const char *actual, const char *expected)
{
    capture_add(capture, dialect_say(capture->source, capture->dialect, statement, actual, expected));
}

const char *capture_awaited(const Capture *capture, const char *task)
{
    const char *waiting =
        patch_slice(capture->source->patch, capture->call->end,
                    capture->value->end > capture->call->end ? capture->value->end : capture->call->end);
    if (!capture->in_async)
        return pool_format(capture->source->pool, "%s.GetAwaiter().GetResult()", task);
    const char *configured = text_has(waiting, "ConfigureAwait(false)")  ? ".ConfigureAwait(false)"
                             : text_has(waiting, "ConfigureAwait(true)") ? ".ConfigureAwait(true)"
                                                                         : "";
    return pool_format(capture->source->pool, "await %s%s", task, configured);
}

const char *capture_body_text(const Capture *capture)
{
    return capture_awaited(capture, pool_format(capture->source->pool, "%s.Content.ReadAsStringAsync(%s)",
                                                capture->name, capture_token(capture)));
}
