/* Which store a service has, and the throwaway one that its host gets. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/routes/reader.h"
#include "core/dotnet/scaffold/surroundings.h"

#include <stdlib.h>

#define EF_PREFIX "Microsoft.EntityFrameworkCore"
#define SQLITE_PACKAGE EF_PREFIX ".Sqlite"
#define CONTAINER_PACKAGE "Testcontainers.PostgreSql"

enum { OLDEST_EF = 6, PLAIN_EF = 8 }; /* the templates are written for the second */

/* Engines that the host has no stand-in for, unless EF is in front of them. */
static const Pair other_engines[] = {
    {"SqlClient", "SQL Server"}, {"MySql", "MySQL"},       {"Oracle", "Oracle"},   {"MongoDB", "MongoDB"},
    {"Cosmos", "Cosmos DB"},     {"DynamoDB", "DynamoDB"}, {"RavenDB", "RavenDB"}, {"Odbc", "ODBC"},
    {"OleDb", "OLE DB"},         {"Db2", "Db2"},
};

/* Packages that run SQL of the service's own, and code that does. */
static const char sql_packages[] = "Dapper dbup FluentMigrator Evolve linq2db SqlKata RepoDb NHibernate";
static const char postgres_commands[] = "NpgsqlCommand NpgsqlBatch ReloadTypes ReloadTypesAsync";
static const char raw_sql_calls[] = "ExecuteSql ExecuteSqlAsync ExecuteSqlRaw ExecuteSqlRawAsync";

/* Words that show a service making its own tables. */
static const char installing_words[] = "CREATE\tTABLE create\ttable .sql\" DeployChanges MigrateUp Evolve";

static long version_rank(const char *version)
{
    long rank = 0;
    for (int part = 0; part < 3; part++) {
        char *end = NULL;
        const long number = version ? strtol(version, &end, 10) : 0;
        rank = rank * 1000 + (number > 0 && number < 1000 ? number : 0);
        version = end && *end == '.' ? end + 1 : NULL;
    }
    return rank;
}

static bool is_released_with_ef(const char *name)
{
    return text_starts_nocase(name, "Microsoft.") && text_has_nocase(name, "EntityFrameworkCore");
}

/* SQLite's provider must be as new as every part of EF that the service was compiled against. */
static const char *ef_version(const Suite *suite)
{
    const char *newest = NULL;
    int major = 0;
    VEC_EACH (project, suite->detail->project->reachable) {
        VEC_EACH (package, (*project)->packages) {
            if (is_released_with_ef(package->name) && version_rank(package->version) > version_rank(newest))
                newest = package->version;
            if (text_starts_nocase(package->name, "Npgsql.EntityFrameworkCore") ||
                text_starts_nocase(package->name, "Pomelo.EntityFrameworkCore"))
                major = (int)(version_rank(package->version) / 1000000);
        }
    }
    const int target = framework_major(suite->detail->project);
    return newest ? newest
                  : microsoft_version(suite,
                                      major               ? major
                                      : target < PLAIN_EF ? PLAIN_EF
                                                          : target,
                                      EF_PREFIX);
}

static long ef_major(const Suite *suite)
{
    return version_rank(ef_version(suite)) / 1000000;
}

/* Whether the test project is held to some version of EF, so that a newer one would be refused. */
static bool pins_ef(const Suite *suite)
{
    VEC_EACH (package, suite->project->packages)
        if (is_released_with_ef(package->name))
            return true;
    return text_is_nocase(project_property(suite->project, "CentralPackageTransitivePinningEnabled"), "true");
}

/* A late patch where it can be: early ones bring a SQLite that NuGet warns of, and the service's own EF may
 * be restored newer than it is written. */
static const char *sqlite_version(const Suite *suite)
{
    const char *own = ef_version(suite), *late = microsoft_version(suite, (int)ef_major(suite), EF_PREFIX);
    return !pins_ef(suite) && version_rank(late) > version_rank(own) ? late : own;
}

void study_store(Suite *suite)
{
    const bool marten = service_package(suite, "Marten") != NULL;
    const bool ef =
        service_uses(suite, "DbContext IdentityDbContext AddDbContext DbSet") &&
        (service_package(suite, "EntityFrameworkCore") || service_uses(suite, "EntityFrameworkCore"));
    suite->has_ef_store = ef && ef_major(suite) >= OLDEST_EF;
    suite->uses_postgres = marten || service_package(suite, "Npgsql");
    suite->needs_postgres =
        marten || (suite->uses_postgres &&
                   (!ef || service_uses(suite, postgres_commands) ||
                    startup_find(suite->detail->startup, raw_sql_calls) ||
                    (service_package(suite, sql_packages) && !service_package(suite, "Sqlite"))));
    suite->traits.starts_empty =
        suite->has_ef_store || suite->needs_postgres || service_package(suite, "Sqlite LiteDB");
    if (ef && !suite->has_ef_store)
        suite->not_isolated = "move the service to EF Core 6 or later, whose database the host can replace";

    /* A factory of the team's own may have seen to the store. */
    for (size_t i = 0; i < COUNT_OF(other_engines); i++)
        if (!ef && !suite->needs_postgres && !suite->factory &&
            service_package(suite, other_engines[i].name) && !service_package(suite, "Sqlite"))
            suite->not_isolated = pool_format(
                suite->pool, "give the host a throwaway %s database in " HOST_FILE, other_engines[i].value);
}

static bool makes_tables(Suite *suite, const char *path)
{
    return has_any_part(
        text_replace(suite->pool, suite_read(suite, path) ? suite_read(suite, path) : "", " ", "\t"),
        installing_words);
}

bool lacks_tables(Suite *suite)
{
    if (suite->has_ef_store || service_package(suite, "Marten"))
        return false;
    VEC_EACH (project, suite->detail->project->reachable)
        VEC_EACH (source, (*project)->sources)
            if (makes_tables(suite, (*source)->path))
                return false;
    return true;
}

/* Scripts that docker-compose or a person runs for the service: those in the first folder that makes a table.
 */
static void add_schema_scripts(Suite *suite)
{
    const SourceFiles *files = snapshot_files(suite->workspace->snapshot);
    const char *folder = NULL;
    VEC_EACH (file, *files)
        if (!folder && text_ends_nocase(file->path, ".sql") && makes_tables(suite, file->path))
            folder = path_folder(suite->pool, file->path);
    VEC_EACH (file, *files)
        if (text_ends_nocase(file->path, ".sql") && text_is(path_folder(suite->pool, file->path), folder) &&
            !text_has_nocase(path_name(file->path), "down."))
            support_add_content(suite, file->path,
                                pool_format(suite->pool, "Schema/%s", path_name(file->path)));
}

static bool has_sqlite(const Suite *suite)
{
    VEC_EACH (project, suite->detail->project->reachable)
        if (project_package(*project, SQLITE_PACKAGE))
            return true;
    return false;
}

void suite_write_store(Suite *suite)
{
    static const char *const ef_files[] = {"ThrowawayStore.cs", "StoreRows.cs",     "RowValues.cs",
                                           "SqliteDatabase.cs", "SqliteDialect.cs", "ForeignCommand.cs"};
    if (!support_has_file(suite, BASE_HOST_FILE))
        return;
    Map values = suite_values(suite);
    map_put(suite->pool, &values, "needs_postgres", suite->needs_postgres ? "yes" : NULL);
    map_put(suite->pool, &values, "skip_call", suite->framework->skip_call);
    for (size_t i = 0; suite->has_ef_store && i < COUNT_OF(ef_files); i++)
        support_add_file(suite, ef_files[i], &values);
    if (suite->has_ef_store && ef_major(suite) < PLAIN_EF)
        support_add_file(suite, "OlderEf.cs", &values);
    if (suite->has_ef_store && !has_sqlite(suite))
        support_add_package(suite, SQLITE_PACKAGE, sqlite_version(suite));
    if (suite->uses_postgres)
        support_add_file(suite, "ThrowawayPostgres.cs", &values);
    if (suite->needs_postgres)
        support_add_package(suite, CONTAINER_PACKAGE, "4.10.0");
    if ((suite->needs_postgres || service_package(suite, "Microsoft.Data.Sqlite")) && lacks_tables(suite))
        add_schema_scripts(suite);
}
