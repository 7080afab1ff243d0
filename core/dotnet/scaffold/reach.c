/* What a service can reach past the guard on .NET's sockets: files, programs and native drivers. */
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/surroundings.h"

/* Code that opens a file or runs a program, or a path that leaves the service's folder. */
static const char file_words[] =
    "File.Append File.Copy File.Create File.Delete File.Move File.Open File.Read File.Replace File.Set "
    "File.Write "
    "FileStream StreamWriter FileInfo DirectoryInfo Directory. GetFolderPath ContentRootPath WebRootPath "
    "CurrentDirectory GetTempPath Process.Start ProcessStartInfo "
    "SqliteConnection SQLiteConnection SQLiteAsyncConnection LiteDatabase LiteRepository .File( "
    "\"..\" \"../ \"..\\ \"~/. :\\\\ @\"\\\\ @\"C: @\"D: \"C:/ \"/tmp/ \"/var/ \"/srv/ \"/opt/ \"/mnt/ "
    "\"/etc/ \"/data/ \"/home/ \"/Users/";

/* Libraries that write to files of their settings' choosing. */
static const char file_packages[] =
    "Serilog.AspNetCore Serilog.Sinks.File Serilog.Sinks.RollingFile NLog log4net LiteDB "
    "Lucene ImageSharp.Web";
static const char place_words[] = "path dir folder file root location";

static bool leads_out(const char *path)
{
    return *path && (strchr("/\\~%$", *path) || text_has(path, "..") || (path[1] == ':' && path[2]));
}

static bool names_outside_file(Pool *pool, const Doc *value, const char *key)
{
    if (value->text)
        return has_any_part(text_lower(pool, key), place_words) && leads_out(value->text);
    VEC_EACH (entry, value->entries)
        if (names_outside_file(pool, entry->value, entry->key ? entry->key : key))
            return true;
    return false;
}

static bool uses_files(Suite *suite)
{
    VEC_EACH (project, suite->detail->project->reachable)
        VEC_EACH (source, (*project)->sources)
            if (has_any_part(suite_read(suite, (*source)->path), file_words))
                return true;
    for (size_t i = 0; i < SETTINGS_FILES; i++) {
        const Doc *settings = service_settings(suite, i);
        if (settings && names_outside_file(suite->pool, settings, ""))
            return true;
    }
    return service_package(suite, file_packages) != NULL;
}

static void add_patching_file(Suite *suite, const char *name, const Map *values, const char *statement)
{
    support_add_file(suite, name, values);
    support_add_package(suite, "Lib.Harmony", "2.4.3");
    host_add_guard(suite, statement);
}

void write_guards(Suite *suite, Map *values, bool is_new_host)
{
    support_add_file(suite, "NativeDrivers.cs", values);
    if (service_package(suite, "Kafka")) {
        support_add_file(suite, "KafkaInMemory.cs", values);
        host_add_guard(suite, "KafkaInMemory.Install();");
    }
    if (service_package(suite, "Pomelo") && service_uses(suite, "AutoDetect AutoDetectAsync"))
        add_patching_file(suite, "MySqlVersion.cs", values, "MySqlVersion.Install();");
    if (!uses_files(suite) && !text_has(suite_read(suite, suite_path(suite, HOST_FILE)), "CopiesContentRoot"))
        return;
    map_put(suite->pool, values, "sqlite_scripts",
            service_package(suite, "Microsoft.Data.Sqlite") && lacks_tables(suite) ? "yes" : NULL);
    add_patching_file(suite, "FileGuard.cs", values, "FileGuard.Install(Sandbox);");

    /* A team's tests may count on their current directory. */
    if (is_new_host)
        vec_push(suite->pool, &suite->preparations, "Settings.EntersContentRoot = true;");
}
