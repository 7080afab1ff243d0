/* Turns the host of format 1, which ran on the developer's settings, into an isolated one. Only lines that
 * were generated are touched, so the team's stubs and members stay where they are. */
#include "core/base/text.h"
#include "core/dotnet/scaffold/surroundings.h"

#define STORE_FILE "TestStore.cs"
#define CLASS_HEAD "class ContractHost : "

/* Generated passages, from a first to a last piece of text, and what takes their place. One that has another
 * number of lines has been edited, and is left alone. */
static const struct {
    size_t lines;
    const char *first, *last, *replacement;
} passages[] = {
    {0, ". Its whole start-up runs, migrations and background services included.", "",
     ", cut off from every database, broker and other service."},
    {6,
     "    public ContractHost()\n    {\n        ClientOptions.AllowAutoRedirect = false;\n"
     "        ClientOptions.BaseAddress = new Uri(\"http",
     "://localhost\");\n    }\n\n", ""},
    {9, "    private readonly ", "_createClient = options => configured.CreateClient(options);\n    }\n\n",
     ""},
    {9, "    // The service has no public class for",
     "WebApplicationFactoryClientOptions options);\n    }\n\n", ""},
    {8, "    public HttpClient CreateClient() => _", "    public void Dispose() => _factory.Dispose();\n\n",
     ""},
    {6, "\n    private sealed class Factory<TEntryPoint>", "=> Configure(builder);\n    }\n", ""},
    {2, "private static void Configure(IWebHostBuilder builder)\n    {\n", "",
     "protected override void ConfigureWebHost(IWebHostBuilder builder)\n    {\n"
     "        base.ConfigureWebHost(builder);\n"},
    {0, "Shared { get; } = new();", "", "Shared { get; } = new() { OutlastsTests = true };"},
    {1, "            OutboundGuard.Install(services);\n", "", ""},
};

static size_t lines_between(const char *from, const char *to)
{
    size_t count = 0;
    for (; from < to; from++)
        count += *from == '\n';
    return count;
}

static const char *without_passage(Pool *pool, const char *text, size_t index)
{
    const char *first = passages[index].first, *start = strstr(text, first);
    const char *end = start ? strstr(start + strlen(first), passages[index].last) : NULL;
    end = end ? end + strlen(passages[index].last) : NULL;
    if (!end || lines_between(start, end) != passages[index].lines)
        return text;
    return pool_format(pool, "%.*s%s%s", (int)(start - text), text, passages[index].replacement, end);
}

static const char *with_unix_line_ends(Suite *suite, const char *path)
{
    const char *text = suite_read(suite, path);
    return text ? text_replace(suite->pool, text, "\r\n", "\n") : NULL;
}

/* The tests that waited for a store have one now. Connection strings in its table are no longer used. */
static const char *release_store(Suite *suite, const char *host)
{
    Pool *pool = suite->pool;
    const char *path = suite_path(suite, STORE_FILE), *text = with_unix_line_ends(suite, path);
    if (!text || suite->not_isolated)
        return host;
    const char *ready =
        suite->needs_postgres ? "IsReady => ThrowawayPostgres.IsAvailable;" : "IsReady => true;";
    const char *listed = "IsReady => Settings.Values.All(value => !string.IsNullOrEmpty(value));";
    if (text_has(text, listed))
        host = text_replace(pool, host, "        TestStore.Apply(builder);\n", "");
    text = text_replace(pool, text_replace(pool, text, listed, ready), "IsReady => false;", ready);
    if (suite->needs_postgres)
        text = text_replace(pool, text,
                            "\"Arrange: point the host at a test store, at the mark in TestStore.cs.\"",
                            "ThrowawayPostgres.Missing");
    suite_rewrite(suite, path, LABEL_LAYER_1, text);
    return host;
}

bool upgrade_host(Suite *suite)
{
    Pool *pool = suite->pool;
    const char *path = suite_path(suite, HOST_FILE), *text = with_unix_line_ends(suite, path);
    const char *head = strstr(text, CLASS_HEAD);
    if (head) {
        const char *base = head + strlen(CLASS_HEAD), *end = base + strcspn(base, ",\n{");
        if (!text_starts(base, "IDisposable"))
            suite->former_factory = pool_strndup(pool, base, (size_t)(end - base));
        text = pool_format(pool, "%.*sIsolatedHost%s", (int)(base - text), text, end);
    }
    for (size_t i = 0; i < COUNT_OF(passages); i++)
        text = without_passage(pool, text, i);
    if (!head || !text_has(text, HOST_ANCHOR) || text_has(text, "_factory")) {
        suite->result->blocker = pool_format(pool,
                                             "%s is not isolated, and has been changed too much to be "
                                             "upgraded. Rename it and its class, scaffold "
                                             "again, and move your changes into the new one.",
                                             path);
        suite->result->blocker_at = (Location){path, 1};
        return false;
    }
    suite_rewrite(suite, path, LABEL_LAYER_1, release_store(suite, text));
    scaffold_note(
        suite->result, pool,
        "The suite's host ran on the developer's settings. This plan isolates it and keeps your edits "
        "to " HOST_FILE "; a store that " STORE_FILE " names gives way to a throwaway one.");
    return true;
}
