/* A request as the C# that sends it. */
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/dotnet/scaffold/method.h"
#include "core/dotnet/scaffold/traits.h"
#include "core/scaffold/inputs.h"
#include "core/scaffold/url.h"

enum { LONGEST_INLINE_JSON = 44 };

/* ---- Values ---- */

static const char *date_expression(Method *method, const Link *link)
{
    enum { MINUTES_A_DAY = SECONDS_A_DAY / 60 };
    Pool *pool = method->suite->pool;
    const long minutes = (link->minutes % MINUTES_A_DAY + MINUTES_A_DAY) % MINUTES_A_DAY;
    const char *days = pool_format(pool, "%ld%s", (link->minutes - minutes) / MINUTES_A_DAY,
                                   link->from_sunday ? " - (int)DateTime.UtcNow.DayOfWeek" : "");
    method_use(method, "System");
    if (link->kind == LINK_YEAR || link->kind == LINK_MONTH)
        return pool_format(pool, "DateTime.UtcNow%s.%s",
                           text_is(days, "0") ? "" : pool_format(pool, ".AddDays(%s)", days),
                           link->kind == LINK_YEAR ? "Year" : "Month");
    return link->kind == LINK_DAY
               ? pool_format(pool, "DateOnly.FromDateTime(DateTime.UtcNow).AddDays(%s).ToString(\"O\")", days)
               : pool_format(pool, "DateTime.UtcNow.Date.AddDays(%s).AddMinutes(%ld).ToString(\"O\")", days,
                             minutes);
}

static const char *link_expression(Method *method, const Link *link)
{
    Pool *pool = method->suite->pool;
    if (link->kind >= LINK_DAY)
        return date_expression(method, link);
    if (link->kind == LINK_OWNER)
        return callers_owner(method->suite);
    if (link->kind == LINK_CALLER)
        return pool_format(pool, "Caller.SignedIn.%s", cs_pascal_case(pool, link->member));
    const char *expression = map_get_at(&method->results, link->step);
    const Strings names = text_split(pool, link->member ? link->member : "", '.');
    VEC_EACH (name, names)
        expression = pool_format(pool, "%s%s[%s]", expression, name == names.items ? "" : "!",
                                 text_is(*name, "0") ? *name : cs_string_literal(pool, *name));
    return expression;
}

const char *method_string(Method *method, const Request *request, const char *text)
{
    Pool *pool = method->suite->pool;
    Str out = {0};
    const char *rest = text;
    for (const char *hole = strstr(rest, HOLE); hole && request_linked(request, hole);
         hole = strstr(rest, HOLE)) {
        str_format(&out, "%s{%s}",
                   cs_interpolated_text(pool, pool_strndup(pool, rest, (size_t)(hole - rest))),
                   link_expression(method, request_linked(request, hole)));
        rest = strstr(hole + 1, HOLE) + 1;
    }
    return rest == text
               ? cs_string_literal(pool, text)
               : pool_format(pool, "$\"%s%s\"", str_finish(&out, pool), cs_interpolated_text(pool, rest));
}

const char *method_value(Method *method, const Request *request, const Doc *value)
{
    Pool *pool = method->suite->pool;
    if (request_linked(request, value->text))
        return link_expression(method, request_linked(request, value->text));
    if (value->kind == DOC_NULL)
        return "(string?)null";
    return value->kind == DOC_STRING ? cs_string_literal(pool, value->text) : doc_to_json(pool, value, 0);
}

/* One more than the longest run of that character. */
static size_t beyond_longest_run(const char *text, const char *character)
{
    size_t longest = 0;
    for (text += strcspn(text, character); *text; text += strcspn(text, character)) {
        const size_t run = strspn(text, character);
        longest = run > longest ? run : longest;
        text += run;
    }
    return longest + 1;
}

static const char *repeated(Pool *pool, char character, size_t count)
{
    return memset(pool_alloc(pool, count + 1), character, count);
}

/* How doc_to_json() prints the link with that index. */
static const char *link_in_json(Pool *pool, size_t index)
{
    return pool_format(pool, "\"\\u0001%zu\\u0001\"", index);
}

static const char *interpolate(Method *method, const Request *request, const char *json, size_t braces)
{
    Pool *pool = method->suite->pool;
    VEC_EACH (link, request->links) {
        const char *mark = link_in_json(pool, (size_t)(link - request->links.items)),
                   *quote = link->bare ? "" : "\"";
        if (text_has(json, mark))
            json = text_replace(pool, json, mark,
                                text_concat(pool, quote, repeated(pool, '{', braces),
                                            link_expression(method, link),
                                            link->bare && link->may_be_null ? " ?? \"null\"" : "",
                                            repeated(pool, '}', braces), quote, NULL));
    }
    return json;
}

/* A raw string literal, whose fences outnumber the quotes and braces in the JSON. */
static const char *json_literal(Method *method, const Request *request, const Doc *value)
{
    Pool *pool = method->suite->pool;
    const Link *link = request_linked(request, value->text);
    if (link)
        return method_string(method, request,
                             link->bare ? value->text : pool_format(pool, "\"%s\"", value->text));
    const char *json = doc_to_json(pool, value, 0);
    if (strlen(json) > LONGEST_INLINE_JSON)
        json = doc_to_json(pool, value, 2);
    if (*json == '"' || !strchr(json, '"'))
        return cs_string_literal(pool, json);
    const size_t quotes = beyond_longest_run(json, "\""), braces = beyond_longest_run(json, "{}");
    const char *fence = repeated(pool, '"', quotes < 3 ? 3 : quotes), *plain = json;
    json = interpolate(method, request, json, braces);
    const char *dollars = json == plain ? "" : repeated(pool, '$', braces);
    if (!strchr(json, '\n'))
        return pool_format(pool, "%s%s%s%s", dollars, fence, cs_json_line(pool, json), fence);
    Str out = {0};
    const int indent = 4 * (method->level + 1);
    const Strings lines = text_split(pool, json, '\n');
    str_format(&out, "%s%s\n", dollars, fence);
    VEC_EACH (line, lines)
        str_format(&out, "%*s%s\n", indent, "", cs_json_line(pool, *line));
    str_format(&out, "%*s%s", indent, "", fence);
    return str_finish(&out, pool);
}

/* A literal of several lines gets a local, as common rules of style forbid one among other arguments. */
static const char *json_argument(Method *method, const Request *request, const Doc *value, const char *name)
{
    const char *literal = json_literal(method, request, value);
    if (!strchr(literal, '\n'))
        return literal;
    const char *local = method_local(method, name);
    method_line(method, "var %s = %s;", local, literal);
    return local;
}

static const char *form_content(Method *method, const Request *request, const Circumstances *circumstances)
{
    Pool *pool = method->suite->pool;
    const bool multipart = text_starts(request->media_type, "multipart/");
    const int indent = 4 * method->level;
    const Fields fields = form_fields(pool, request->body);
    Str out = {0};
    str_format(&out, "new %s\n%*s{\n",
               multipart ? "MultipartFormDataContent"
                         : "FormUrlEncodedContent(new Dictionary<string, string>",
               indent, "");
    VEC_EACH (field, fields) {
        const Schema *schema = request_schema(pool, request, (Input){.name = field->name, .in_body = true});
        const char *name = cs_string_literal(pool, field->name),
                   *text = method_string(method, request, field->text);
        str_format(&out, "%*s", indent + 4, "");
        if (!multipart) {
            method_use(method, "System.Collections.Generic");
            str_format(&out, "[%s] = %s,\n", name, text);
        } else if (schema && text_is(schema->format, "binary")) {
            method_use(method, "System.Net.Http.Headers");
            str_format(&out, "{ new StringContent(%s, new MediaTypeHeaderValue(%s)), %s, %s },\n",
                       circumstances->huge_files ? "new string('x', 29_000_000)" : text,
                       cs_string_literal(pool, circumstances->file_type), name,
                       cs_string_literal(pool, circumstances->file_name));
        } else {
            str_format(&out, "{ new StringContent(%s), %s },\n", text, name);
        }
    }
    str_format(&out, "%*s}%s", indent, "", multipart ? "" : ")");
    return str_finish(&out, pool);
}

const char *method_content(Method *method, const Request *request, const Circumstances *circumstances)
{
    Pool *pool = method->suite->pool;
    method_use(method, "System.Net.Http");
    if (media_is_form(request->media_type) && request->body->kind == DOC_MAP && request->body->entries.count)
        return form_content(method, request, circumstances);
    method_use(method, "System.Text");
    return pool_format(pool, "new StringContent(%s, Encoding.UTF8, %s)",
                       media_is_json(request->media_type)
                           ? json_argument(method, request, request->body, "json")
                           : cs_string_literal(pool, request->body->text ? request->body->text : ""),
                       cs_string_literal(pool, request->media_type));
}

/* ---- Statements ---- */

void method_connect(Method *method, const Request *request, const Circumstances *circumstances)
{
    Pool *pool = method->suite->pool;
    VEC_EACH (stub, circumstances->stubs) {
        if (stub->status == REPLY_NONE || stub->status == REPLY_LATE) {
            method_line(method, "host.Downstream.%s(%s);", stub->status == REPLY_LATE ? "TimeOut" : "Refuse",
                        stub->path ? cs_string_literal(pool, stub->path) : "");
            continue;
        }
        method_use(method, "System.Net");
        method_line(method, "host.Downstream.Answer(%s%s%s%s%s);",
                    stub->path ? cs_string_literal(pool, stub->path) : "", stub->path ? ", " : "",
                    cs_status_code(pool, stub->status), stub->body ? ", " : "",
                    stub->body ? json_argument(method, &(Request){0}, stub->body, "reply") : "");
    }
    const Access access = suite_access(method->suite, request->route);
    const char *const callers[] = {
        [CALLER_ALLOWED] = access.allowed,
        [CALLER_FORBIDDEN] = access.forbidden,
        [CALLER_STRANGER] = access.stranger,
        [CALLER_NEWCOMER] = access.allowed ? text_concat(pool, access.allowed, ".AsNewcomer()", NULL) : NULL};
    const char *caller = callers[circumstances->caller] ? callers[circumstances->caller] : "";
    const char *role = circumstances->role ? cs_string_literal(pool, circumstances->role) : NULL;
    method_line(method, "using var client = host.CreateClient(%s);",
                *caller && role && !text_has(caller, role) ? pool_format(pool, "%s.InRole(%s)", caller, role)
                                                           : caller);
}

const char *method_with_token(const Method *method, const char *arguments)
{
    const char *token = method->in_test ? method->suite->framework->token : NULL;
    return token ? pool_format(method->suite->pool, "%s%s%s", arguments, *arguments ? ", " : "", token)
                 : arguments;
}

static bool has_headers(const Request *request)
{
    VEC_EACH (argument, request->arguments)
        if (argument->place == IN_HEADER || argument->place == IN_COOKIE)
            return true;
    return false;
}

static const char *write_message(Method *method, const Request *request, const Circumstances *circumstances,
                                 const char *verb)
{
    Pool *pool = method->suite->pool;
    method_use(method, "System.Net.Http");
    method_line(method, "using var request = new HttpRequestMessage(%s, %s);",
                text_among(verb, "Get Post Put Patch Delete Head Options Trace")
                    ? pool_format(pool, "HttpMethod.%s", verb)
                    : pool_format(pool, "new HttpMethod(%s)", cs_string_literal(pool, request->method)),
                method_string(method, request, request_url(pool, request)));
    VEC_EACH (argument, request->arguments) {
        const bool cookie = argument->place == IN_COOKIE;
        const char *text = argument_text(pool, argument);
        if (cookie || argument->place == IN_HEADER)
            method_line(method, "request.Headers.TryAddWithoutValidation(%s, %s);",
                        cs_string_literal(pool, cookie ? "Cookie" : argument->name),
                        method_string(method, request,
                                      cookie ? pool_format(pool, "%s=%s", argument->name, text) : text));
    }
    if (request->body)
        method_line(method, "request.Content = %s;", method_content(method, request, circumstances));
    return "request";
}

/* Such a response may never end, so only its headers can be waited for. */
static bool may_stream(const Request *request)
{
    for (size_t i = 0; request->route && i < request->route->responses.count; i++)
        if (text_is(request->route->responses.items[i].media_type, "text/event-stream"))
            return true;
    return false;
}

const char *method_send(const Method *method, const Request *request, const char *message)
{
    Pool *pool = method->suite->pool;
    if (may_stream(request))
        message = text_concat(pool, message, ", HttpCompletionOption.ResponseHeadersRead", NULL);
    return pool_format(pool, "client.SendAsync(%s)", method_with_token(method, message));
}

const char *method_prepare(Method *method, const Request *request, const Circumstances *circumstances)
{
    Pool *pool = method->suite->pool;
    const char *verb = cs_pascal_case(pool, text_lower(pool, request->method));
    const bool takes_body = text_among(verb, "Post Put Patch");
    if (has_headers(request) || may_stream(request) ||
        (!takes_body && (request->body || !text_among(verb, "Get Delete"))))
        return method_send(method, request, write_message(method, request, circumstances, verb));
    if (request->body)
        method_line(method, "using var content = %s;", method_content(method, request, circumstances));
    const char *arguments = text_concat(pool, method_string(method, request, request_url(pool, request)),
                                        request->body ? ", content"
                                        : takes_body  ? ", null"
                                                      : "",
                                        NULL);
    return pool_format(pool, "client.%sAsync(%s)", verb, method_with_token(method, arguments));
}
