/* What the service's settings and start-up mean for its tests: a store to protect, and how it challenges. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/suite.h"

/* Calls that connect to a store. */
static const char store_calls[] = "UseSqlServer UseAzureSql UseNpgsql UseSqlite UseMySql UseMySQL UseOracle "
                                  "UseCosmos UseMongoDB AddSqlServer "
                                  "AddSqlite AddNpgsql AddCosmos AddNpgsqlDataSource AddMySqlDataSource "
                                  "AddMarten AddStackExchangeRedisCache";

/* Calls that take the name of a connection string, Aspire's among them. */
static const char naming_calls[] =
    "GetConnectionString AddNpgsqlDbContext AddSqlServerDbContext AddSqlServerClient AddMySqlDbContext "
    "AddMongoDBClient AddRedisClient AddRedisDistributedCache AddRabbitMQClient AddCosmosDbContext "
    "AddAzureCosmosClient AddOracleDatabaseDbContext AddAzureServiceBusClient AddAzureBlobClient";

const StartupCall *suite_startup_call(const Suite *suite, const char *names)
{
    VEC_EACH (call, suite->detail->startup->calls)
        if (text_among(call->name, names))
            return call;
    return NULL;
}

static void add_key(Suite *suite, const char *key)
{
    VEC_EACH (known, suite->store_keys)
        if (text_is_nocase(*known, key))
            return;
    vec_push(suite->pool, &suite->store_keys, key);
}

static bool names_connection(const char *key)
{
    return text_has_nocase(key, "ConnectionString");
}

static bool is_connection(const char *value)
{
    static const char *const starts[] = {
        "Server=",        "Host=",       "Data Source=",  "DataSource=", "mongodb://",
        "mongodb+srv://", "postgres://", "postgresql://", "redis://",    "amqp://"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts_nocase(value, starts[i]))
            return true;
    return false;
}

static void read_settings(Suite *suite, const Doc *section, const char *prefix)
{
    VEC_EACH (entry, doc_as(section, DOC_MAP)->entries) {
        const char *key = pool_format(suite->pool, "%s%s", prefix, entry->key);
        const char *value = entry->value->text;
        if (entry->value->kind == DOC_MAP)
            read_settings(suite, entry->value, pool_format(suite->pool, "%s:", key));
        else if (text_is_nocase(key, "AllowedHosts"))
            suite->restricts_hosts = suite->restricts_hosts || !text_is(value, "*");
        else if ((names_connection(key) || is_connection(value)) &&
                 !text_has_nocase(key, "ApplicationInsights"))
            add_key(suite, key);
    }
}

static void read_settings_files(Suite *suite)
{
    const char *start = path_resolve(suite->pool, suite->detail->project->folder, "appsettings");
    VEC_EACH (file, *snapshot_files(suite->workspace->snapshot)) {
        if (!text_starts_nocase(file->path, start) || !text_ends_nocase(file->path, ".json"))
            continue;
        const char *text = suite_read(suite, file->path);
        Error error = {0};
        const Doc *settings =
            text ? doc_parse_json(suite->pool, file->path, text, strlen(text), &error) : NULL;
        error_done(&error);
        read_settings(suite, settings, "");

        /* A file that cannot be read may hold one. */
        if (!settings && (!text || names_connection(text)))
            suite->traits.has_store = true;
    }
}

/* User secrets and the environment hold connection strings that no settings file shows. */
static void read_startup(Suite *suite)
{
    VEC_EACH (call, suite->detail->startup->calls) {
        const char *first = call->texts.count ? call->texts.items[0] : NULL;
        const bool names = text_among(call->name, naming_calls);
        if (names && first && !strstr(first, HOLE))
            add_key(suite, pool_format(suite->pool, "ConnectionStrings:%s", first));
        if (names || text_among(call->name, store_calls))
            suite->traits.has_store = true;
    }
}

/* One may also be read far from the start-up, as in a repository's constructor. */
static void read_source(Suite *suite, const char *text)
{
    static const char call[] = "GetConnectionString(";
    for (text = text ? strstr(text, call) : NULL; text; text = strstr(text, call)) {
        text += strlen(call);
        suite->traits.has_store = true;
        if (*text == '"')
            add_key(suite, pool_format(suite->pool, "ConnectionStrings:%.*s", (int)strcspn(text + 1, "\"\n"),
                                       text + 1));
    }
}

static void read_sources(Suite *suite)
{
    VEC_EACH (project, suite->detail->project->reachable)
        VEC_EACH (outline, *cs_mentioning(suite->workspace->program, *project, "GetConnectionString"))
            read_source(suite, suite_read(suite, cs_outline_path(*outline)));
}

/* No setting would move such a store, so the developer must replace it in code. */
static bool has_literal_connection(const Suite *suite)
{
    VEC_EACH (call, suite->detail->startup->calls)
        if (text_among(call->name, store_calls) && call->call->list.count &&
            call->call->list.items[0]->a->kind == CS_STRING)
            return true;
    return false;
}

/* The connection string may be anywhere, in the source too, but a driver takes a package. */
static bool uses_ef(const Suite *suite)
{
    VEC_EACH (project, suite->detail->project->reachable)
        VEC_EACH (package, (*project)->packages)
            if (text_has_nocase(package->name, "EntityFrameworkCore"))
                return true;
    return false;
}

static bool has_driver(const Suite *suite)
{
    static const char *const drivers[] = {"SqlServer", "SqlClient", "Sqlite", "Npgsql", "MySql",
                                          "Oracle",    "MongoDB",   "Cosmos", "Redis",  "DynamoDB",
                                          "LiteDB",    "RavenDB",   "Marten", "Dapper"};
    VEC_EACH (project, suite->detail->project->reachable)
        VEC_EACH (package, (*project)->packages)
            for (size_t i = 0; i < COUNT_OF(drivers); i++)
                if (text_has_nocase(package->name, drivers[i]))
                    return true;
    return false;
}

void suite_study_settings(Suite *suite)
{
    read_settings_files(suite);
    read_startup(suite);
    read_sources(suite);
    suite->has_ef_store = uses_ef(suite);
    if (has_literal_connection(suite))
        suite->store_keys = (Strings){0};
    const bool in_memory = suite_startup_call(suite, "UseInMemoryDatabase") != NULL;
    const bool migrates =
        suite_startup_call(suite, "EnsureCreated EnsureCreatedAsync Migrate MigrateAsync") != NULL;
    const bool sqlite = suite_startup_call(suite, "UseSqlite AddSqlite") &&
                        !suite_startup_call(suite, "UseSqlServer UseNpgsql UseMySql");
    suite->traits.has_store =
        suite->traits.has_store || suite->store_keys.count || (has_driver(suite) && !in_memory);
    suite->sets_up_store = in_memory || (sqlite && migrates);
    suite->traits.starts_on_store = suite->traits.has_store && migrates && !suite->sets_up_store;
    if (suite_startup_call(suite,
                           "AddCookie AddIdentity AddDefaultIdentity AddIdentityCookies AddOpenIdConnect "
                           "AddMicrosoftIdentityWebApp") &&
        !suite_startup_call(suite, "AddJwtBearer AddBearerToken AddIdentityApiEndpoints"))
        suite->traits.no_challenge = "make the service answer 401 in place of a redirect to its sign-in page";
}
