/* What the host does about files, native code, and the libraries that a service calls directly. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/surroundings.h"
#include "core/dotnet/verify/runner.h"

#define CALLS_FILE "LibraryCalls.cs"

/* Methods that would reach a server, and that the service can do without. They are skipped where its code
 * uses one of the identifiers, and it has the `package`, where one is named. */
static const struct {
    const char *identifiers, *package, *assembly, *methods;
} skipped_calls[] = {
    /* Settings that are kept elsewhere. The host gives a value to those that are needed. */
    {"AddAzureKeyVault", "Configuration.Secrets", "Azure.Extensions.AspNetCore.Configuration.Secrets",
     "AddAzureKeyVault"},
    {"AddAzureKeyVault", "AzureKeyVault", "Microsoft.Extensions.Configuration.AzureKeyVault",
     "AddAzureKeyVault"},
    {"AddSystemsManager", "SystemsManager", "Amazon.Extensions.Configuration.SystemsManager",
     "AddSystemsManager"},
    {"AddSecretsManager", "AWSSecretsManager", "Kralizek.Extensions.Configuration.AWSSecretsManager",
     "AddSecretsManager"},
    {"AddConsul", "Winton", "Winton.Extensions.Configuration.Consul", "AddConsul"},
    {"AddVaultConfiguration", "VaultSharp", "VaultSharp.Extensions.Configuration", "AddVaultConfiguration"},
    {"AddDaprSecretStore", "Dapr", "Dapr.Extensions.Configuration", "AddDaprSecretStore"},
    {"FirebaseApp", "FirebaseAdmin", "FirebaseAdmin", "FirebaseApp.Create"},
    {"GoogleCredential", "FirebaseAdmin Google", "Google.Apis.Auth",
     "GoogleCredential.FromFile GoogleCredential.FromJson GoogleCredential.GetApplicationDefault"},

    /* It would take the test runner with it, and the reason for the failure. */
    {"Exit", NULL, "System.Private.CoreLib", "Environment.Exit"},

    /* Clients that it makes itself. */
    {"ConnectionFactory", "RabbitMQ", "RabbitMQ.Client", "ConnectionFactory.CreateConnection"},
    {"ConnectionMultiplexer", "Redis", "StackExchange.Redis",
     "ConnectionMultiplexer.Connect GetDatabase GetSubscriber GetServer ConnectionMultiplexer.Dispose"},
    {"SmtpClient", "MailKit", "MailKit",
     "SmtpClient.Connect SmtpClient.Authenticate SmtpClient.Send SmtpClient.Disconnect"},
    {"SmtpClient", NULL, "System.Net.Mail", "SmtpClient.Send SmtpClient.SendMail"},

    /* Logs that go to a database. */
    {"Serilog", "Sinks.MSSqlServer", "Serilog.Sinks.MSSqlServer", "MSSqlServer"},
    {"Serilog", "Sinks.PostgreSQL.Alternative", "Serilog.Sinks.Postgresql.Alternative", "PostgreSQL"},
    {"Serilog", "Sinks.MySQL", "Serilog.Sinks.MySQL", "MySQL"},
    {"Serilog", "Sinks.MongoDB", "Serilog.Sinks.MongoDB", "MongoDB MongoDBBson MongoDBCapped"},
};

/* Scripts for an engine that SQLite stands in for. There the tables come from EF's model. */
static const struct {
    const char *package, *assembly, *methods;
} skipped_migrations[] = {
    {"dbup", "dbup-core",
     "UpgradeEngine.PerformUpgrade UpgradeEngine.IsUpgradeRequired UpgradeEngine.GetScriptsToExecute"},
    {"dbup-sqlserver", "dbup-sqlserver", "SupportedDatabasesForEnsureDatabase.SqlDatabase"},
    {"FluentMigrator", "FluentMigrator.Runner", "MigrationRunner.MigrateUp MigrationRunner.ListMigrations"},
};

static void add_library_call(Suite *suite, const Map *values, const char *statement)
{
    support_add_file(suite, CALLS_FILE, values);
    host_add_guard(suite, text_concat(suite->pool, "LibraryCalls.", statement, NULL));
}

static void skip(Suite *suite, const Map *values, const char *assembly, const char *methods)
{
    Pool *pool = suite->pool;
    add_library_call(
        suite, values,
        pool_format(pool, "Skip(\"%s\", \"%s\");", assembly, text_replace(pool, methods, " ", "\", \"")));
}

static void skip_library_calls(Suite *suite, const Map *values)
{
    for (size_t i = 0; i < COUNT_OF(skipped_calls); i++)
        if ((!skipped_calls[i].package || service_package(suite, skipped_calls[i].package)) &&
            service_uses(suite, skipped_calls[i].identifiers))
            skip(suite, values, skipped_calls[i].assembly, skipped_calls[i].methods);
    if (!suite->has_ef_store || suite->needs_postgres || service_package(suite, "Sqlite"))
        return;
    for (size_t i = 0; i < COUNT_OF(skipped_migrations); i++)
        if (service_package(suite, skipped_migrations[i].package))
            skip(suite, values, skipped_migrations[i].assembly, skipped_migrations[i].methods);
}

static bool may_miss_files(Suite *suite)
{
    VEC_EACH (call, suite->detail->startup->calls) {
        if (!text_among(call->name, "AddJsonFile AddYamlFile AddXmlFile AddIniFile"))
            continue;
        const char *name = call->texts.count ? call->texts.items[0] : NULL;
        const char *path = name ? path_resolve(suite->pool, suite->detail->project->folder, name) : NULL;
        if (!path || !suite_read(suite, path))
            return true;
    }
    return service_uses(suite, "PhysicalFileProvider");
}

void write_guards(Suite *suite, Map *values)
{
    map_put(suite->pool, values, "sqlite_scripts",
            service_package(suite, "Microsoft.Data.Sqlite") && lacks_tables(suite) ? "yes" : NULL);
    support_add_package(suite, "Lib.Harmony", HARMONY_VERSION);
    support_add_file(suite, "Patching.cs", values);
    support_add_file(suite, "NativeDrivers.cs", values);
    support_add_file(suite, "FileGuard.cs", values);
    if (service_package(suite, "Kafka")) {
        support_add_file(suite, "KafkaInMemory.cs", values);
        host_add_guard(suite, "KafkaInMemory.Install();");
    }
    if (service_package(suite, "Pomelo") && service_uses(suite, "AutoDetect AutoDetectAsync")) {
        support_add_file(suite, "MySqlVersion.cs", values);
        host_add_guard(suite, "MySqlVersion.Install();");
    }

    /* A team that has given the service servers of its own means them to be used. */
    if (!text_has(suite_read(suite, suite_path(suite, HOST_FILE)), "Sandbox.Allow("))
        skip_library_calls(suite, values);
    if (may_miss_files(suite))
        add_library_call(suite, values, "ForgiveMissingFiles();");
    host_add_guard(suite, "FileGuard.Install(Sandbox);");
}
