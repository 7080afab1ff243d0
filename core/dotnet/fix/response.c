/* K4: adds the assertions that a response lacks, in the test that comes closest. */
#include "core/dotnet/fix/mends.h"

#include "core/base/text.h"
#include "core/dotnet/fix/capture.h"
#include "core/dotnet/scaffold/literal.h"
#include "core/fix/expected.h"
#include "core/lens/promise.h"

#define HEADER_PREFIX "header:"

static const WantedValue response = {
    .type = "HttpResponseMessage",
    .name = "response",
    .cues = "StatusCode EnsureSuccessStatusCode IsSuccessStatusCode HaveStatusCode BeSuccessful",
    .disposable = true,
};

/* One place where the defect could be mended, and how far. */
typedef struct {
    Capture *capture;
    Expected expected;
    Strings parts; /* of the defect's `missing` */
    const char *reason;
} Attempt;

/* ---- Assertions ---- */

static void assert_status(Capture *capture, int status)
{
    Pool *pool = capture->source->pool;
    const char *type = source_type(capture->source, "System.Net", "HttpStatusCode");
    capture_assert(capture, capture->dialect->equal,
                   pool_format(pool, "%s.StatusCode", capture_name(capture)),
                   text_replace(pool, cs_status_code(pool, status), "HttpStatusCode", type));
}

static void assert_content_type(Capture *capture, const char *media_type)
{
    Pool *pool = capture->source->pool;
    const char *header = pool_format(pool, "%s.Content.Headers.ContentType", capture_name(capture));
    if (!*media_type) {
        capture_assert(capture, capture->dialect->is_null, header, NULL);
        return;
    }
    if (capture->dialect->chained)
        capture_assert(capture, capture->dialect->not_null, header, NULL);
    capture_assert(capture, capture->dialect->equal,
                   pool_format(pool, "%s%s.MediaType", header, capture->dialect->chained ? "!" : "?"),
                   cs_string_literal(pool, media_type));
}

static void assert_header(Capture *capture, const char *name)
{
    Pool *pool = capture->source->pool;
    const char *lower = text_lower(pool, name);
    const bool of_content = cs_is_content_header(pool, name);
    const char *headers =
        pool_format(pool, "%s%s.Headers", capture_name(capture), of_content ? ".Content" : "");
    if (text_among(lower, "location content-length"))
        capture_assert(capture, capture->dialect->not_null,
                       pool_format(pool, "%s.%s", headers, of_content ? "ContentLength" : "Location"), NULL);
    else
        capture_assert(capture, capture->dialect->is_true,
                       pool_format(pool, "%s.Contains(%s)", headers, cs_string_literal(pool, name)), NULL);
}

static void assert_body(Capture *capture, const Expected *expected)
{
    static const char *const kinds[] = {[SCHEMA_OBJECT] = "Object",
                                        [SCHEMA_ARRAY] = "Array",
                                        [SCHEMA_STRING] = "String",
                                        [SCHEMA_INTEGER] = "Number",
                                        [SCHEMA_NUMBER] = "Number"};
    EditedFile *source = capture->source;
    Pool *pool = source->pool;
    const char *local =
        source_new_local(source, capture->member, expected->is_problem ? "problemJson" : "bodyJson");
    capture_add(capture, pool_format(pool, "using var %s = %s.Parse(%s);", local,
                                     source_type(source, "System.Text.Json", "JsonDocument"),
                                     capture_body_text(capture)));
    VEC_EACH (check, expected->checks) {
        const char *element = pool_format(pool, "%s.RootElement", local);
        if (check->type == SCHEMA_ANY) {
            capture_assert(capture, capture->dialect->is_true,
                           pool_format(pool, "%s.TryGetProperty(%s, out _)", element,
                                       cs_string_literal(pool, check->member)),
                           NULL);
            continue;
        }
        if (check->member)
            element =
                pool_format(pool, "%s.GetProperty(%s)", element, cs_string_literal(pool, check->member));
        if (check->number)
            capture_assert(capture, capture->dialect->equal, pool_format(pool, "%s.GetInt32()", element),
                           pool_format(pool, "%d", check->number));
        else
            capture_assert(capture, capture->dialect->equal, pool_format(pool, "%s.ValueKind", element),
                           pool_format(pool, "%s.%s",
                                       source_type(source, "System.Text.Json", "JsonValueKind"),
                                       kinds[check->type]));
    }
}

static void assert_text(Capture *capture, bool is_empty)
{
    const char *local = source_new_local(capture->source, capture->member, "bodyText");
    capture_add(capture,
                pool_format(capture->source->pool, "var %s = %s;", local, capture_body_text(capture)));
    capture_assert(capture, is_empty ? capture->dialect->is_empty : capture->dialect->not_empty, local, NULL);
}

static void add_part(Editor *editor, const Attempt *attempt, const char *part)
{
    Capture *capture = attempt->capture;
    if (strings_have(&capture->asserted, part))
        return;
    vec_push(editor->pool, &capture->asserted, part);
    capture_name(capture);
    if (strings_have(&attempt->expected.observed, part) && *capture->separator != ' ')
        capture_add(capture, pool_format(editor->pool, "// The %s as `contract-lens verify` observed it.",
                                         missing_words(editor->pool, &(Strings){&part, 1, 1})));
    if (text_is(part, "status") && attempt->expected.no_status)
        capture_add(capture, pool_format(editor->pool, "%s.EnsureSuccessStatusCode();", capture->name));
    else if (text_is(part, "status"))
        assert_status(capture, attempt->expected.status);
    else if (text_is(part, "content-type"))
        assert_content_type(capture, attempt->expected.media_type);
    else if (text_is(part, "body") && attempt->expected.checks.count)
        assert_body(capture, &attempt->expected);
    else if (text_is(part, "body"))
        assert_text(capture, attempt->expected.is_empty);
    else
        assert_header(capture, part + strlen(HEADER_PREFIX));
}

static void carry_out(Editor *editor, const Attempt *attempt)
{
    /* The call that is replaced checked for success, and that must not be lost. */
    if (attempt->capture->kind == CAPTURE_HIDDEN)
        add_part(editor, attempt, "status");
    VEC_EACH (part, attempt->parts)
        if (!text_is(*part, "body"))
            add_part(editor, attempt, *part);
    if (strings_have(&attempt->parts, "body"))
        add_part(editor, attempt, "body");
}

/* ---- Choosing the place ---- */

static bool same_site(const Site *a, const Site *b)
{
    return a->start == b->start && a->end == b->end && text_is(a->at.path, b->at.path);
}

/* An assertion at a call must hold for every theory row, and every caller, whose response passes there. */
static void narrow_to_site(Mender *mender, Expected *expected, const Exchange *exchange, const Site *site)
{
    const Exchanges others = mender_exchanges_through(mender, site);
    VEC_EACH (each, others) {
        const Sites *trail = &(*each)->trail;
        size_t step = 0;
        while (!same_site(&trail->items[step], site))
            step++;
        if (*each == exchange || trail_first_giving(mender->editor, trail, &response) > step)
            continue;
        const Expected other = expected_of(mender, *each);
        expected_narrow(mender->pool, expected, &other);
        if (expected->no_response)
            return;
    }
}

static bool trail_mentions(Editor *editor, const Exchange *exchange, const char *identifier)
{
    VEC_EACH (site, exchange->trail) {
        const char *why = NULL;
        const EditedFile *source = source_open(editor, site->at.path, &why);
        const CsMember *member = source ? source_member_at(source, site->start) : NULL;
        if (member && source_mentions(source, member->start, member->end, identifier))
            return true;
    }
    return false;
}

/* MVC asks its formatters in turn, and one of the service's own may claim a result under any type. */
static bool puts_own_formatter_first(Editor *editor, const Service *service)
{
    CsProgram *program = editor->workspace->program;
    bool writes = false, inserts = false;
    VEC_EACH (project, ((const ServiceDetail *)service->detail)->project->reachable) {
        writes |= cs_mentioning(program, *project, "WriteResponseBodyAsync")->count > 0;
        VEC_EACH (outline, *cs_mentioning(program, *project, "OutputFormatters"))
            inserts |= cs_outline_mentions(*outline, "Insert");
    }
    return writes && inserts;
}

/* What the test itself does that the contract and the source cannot know of. */
static void narrow_to_test(Editor *editor, Expected *expected, const Exchange *exchange)
{
    const char *doubt = NULL;
    const bool is_well_formed = exchange->reads_problem || exchange->asserted.body ||
                                trail_mentions(editor, exchange, "PostAsJsonAsync") ||
                                trail_mentions(editor, exchange, "PutAsJsonAsync");
    if (expected->negotiable && trail_mentions(editor, exchange, "Accept"))
        doubt = "the test asks for a content type of its own";
    else if (expected->negotiable && expected->status / 100 == 2 &&
             puts_own_formatter_first(editor, exchange->service))
        doubt = "a formatter of the service's own may choose the content type" ASK_VERIFY;
    else if (expected->may_not_bind && !is_well_formed)
        doubt = "the 400 may be the handler's or the framework's, and their bodies differ";
    if (doubt && !expected->confirmed)
        expected->no_media_type = expected->no_body = doubt;
    if (trail_mentions(editor, exchange, "ResponseHeadersRead"))
        expected->no_body = "the test reads the body as a stream";
}

static const char *doubt_about_part(const Expected *expected, const char *part)
{
    if (text_is(part, "status"))
        return expected->no_status;
    if (text_is(part, "content-type"))
        return expected->no_media_type;
    if (text_is(part, "body"))
        return expected->no_body;
    if (strings_have(&expected->headers, part + strlen(HEADER_PREFIX)))
        return NULL;
    return expected->no_header ? expected->no_header
                               : "the same code also receives a response without that header";
}

static void choose_parts(Attempt *attempt, Pool *pool, const Defect *defect)
{
    attempt->parts = (Strings){0};
    attempt->reason = attempt->expected.no_response;
    VEC_EACH (part, defect->missing) {
        if (attempt->expected.no_response)
            break;
        const char *doubt = doubt_about_part(&attempt->expected, *part);
        if (!doubt)
            vec_push(pool, &attempt->parts, *part);
        attempt->reason = attempt->reason ? attempt->reason : doubt;
    }
}

/* A Refit interface may have a GetAsync too, which gives no HttpResponseMessage. */
static bool may_be_refit(const Capture *capture, const Exchange *exchange)
{
    bool has_refit = false;
    VEC_EACH (project, capture->source->project->reachable)
        VEC_EACH (package, (*project)->packages)
            has_refit = has_refit || text_starts(package->name, "Refit");
    const Site *last = &vec_last(&exchange->trail);
    const CsNode *first = capture->call->list.count ? capture->call->list.items[0]->value : NULL;
    return has_refit && capture->call->start == last->start &&
           !(first &&
             (first->kind == CS_INTERPOLATED || (first->kind == CS_STRING && strchr(first->text, '/'))));
}

static void improve(Attempt *best, Attempt attempt)
{
    if (attempt.parts.count > best->parts.count || (!best->parts.count && !best->reason))
        *best = attempt;
}

/* Tries the test's own line first, then each helper that hands the response on. */
static void try_exchange(Attempt *best, Mender *mender, const Defect *defect, const Exchange *exchange)
{
    Attempt known = {.expected = expected_of(mender, exchange)};
    if (exchange != defect->exchange && !text_is(known.expected.response, defect->subject))
        return;
    narrow_to_test(mender->editor, &known.expected, exchange);
    choose_parts(&known, mender->pool, defect);
    if (!known.parts.count || !exchange->trail.count) {
        improve(best,
                (Attempt){.reason = known.reason ? known.reason
                                                 : "the request is made where statements cannot be added"});
        return;
    }
    for (size_t step = trail_first_giving(mender->editor, &exchange->trail, &response);
         step < exchange->trail.count && best->parts.count < known.parts.count; step++) {
        Attempt attempt = {.expected = known.expected};
        attempt.capture = capture_find(mender->editor, &exchange->trail, step, &response, &attempt.reason);
        if (attempt.capture && may_be_refit(attempt.capture, exchange)) {
            attempt.reason = "a Refit client keeps the response to itself";
        } else if (attempt.capture) {
            const Sites sites = capture_sites(attempt.capture);
            VEC_EACH (site, sites)
                narrow_to_site(mender, &attempt.expected, exchange, site);
            choose_parts(&attempt, mender->pool, defect);
        }
        improve(best, attempt);
    }
}

void mend_response(Mender *mender, Mend *mend)
{
    const Defect *defect = mend->defect;
    Attempt best = {0};
    try_exchange(&best, mender, defect, defect->exchange);
    VEC_EACH (at, defect->also) {
        const Exchanges others = mender_exchanges_at(mender, *at);
        VEC_EACH (other, others)
            if (best.parts.count < defect->missing.count)
                try_exchange(&best, mender, defect, *other);
    }
    mend->reason = best.reason;
    if (!best.parts.count)
        return;
    carry_out(mender->editor, &best);
    mend->kind = best.parts.count == defect->missing.count ? MEND_WHOLE : MEND_PARTLY;
    mend->parts = best.parts.count;
    Strings observed = {0};
    VEC_EACH (part, best.parts)
        if (strings_have(&best.expected.observed, *part))
            vec_push(mender->pool, &observed, *part);
    mend->observed = observed.count > 0;
    mend->edit = pool_format(mender->pool, "asserts %s", missing_words(mender->pool, &best.parts));
    if (mend->observed)
        mend->edit = pool_format(mender->pool, "%s (observed: %s)", mend->edit,
                                 missing_words(mender->pool, &observed));
}
