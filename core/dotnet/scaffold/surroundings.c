/* Questions about a service's packages and source, and the parts of it that its host switches off. */
#include "core/dotnet/scaffold/surroundings.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/literal.h"

/* Words in a hosted service's code. One that runs on, or that listens to a broker, does more than prepare. */
static const char preparing_names[] = "Migrat Seed Schema";
static const char preparing_words[] = "Migrat Seed Schema EnsureCreated Initiali Upgrade RoleManager "
                                      "UserManager .sql CREATE SaveChanges EnsureIndex";
static const char lasting_words[] = "Timer IsCancellationRequested ReadAllAsync WaitToReadAsync (true) "
                                    "Consume Subscribe CreateChannel CreateModel";

/* Identifiers that send mail, messages or files past every interface that a library offers. */
static const char sending_names[] =
    "SmtpClient ServiceBusClient ServiceBusSender QueueClient ProducerBuilder BasicPublish BasicPublishAsync "
    "EventHubProducerClient SendGridClient TwilioClient BlobServiceClient BlobContainerClient BlobClient "
    "AmazonS3Client IAmazonS3 MinioClient IMinioClient StorageClient Cloudinary";
static const char sender_names[] =
    "Mail mail Sms Sender Publisher Producer Bus Notif Messag Queue Broker Blob S3 "
    "Storage Upload Cloudinary Photo Image File";

/* Templates whose class has an Install(), for the services that use one of the identifiers. */
static const struct {
    const char *identifiers, *class_name;
    const char *package, *version; /* that it needs; may be NULL */
} library_stand_ins[] = {
    {"UseAntiforgery IAntiforgery ValidateAntiForgeryToken AutoValidateAntiforgeryToken "
     "ValidateAntiForgeryTokenAttribute AutoValidateAntiforgeryTokenAttribute UseAntiforgeryFE",
     "TrustedForms", NULL, NULL},
    {"AddRateLimiter", "UncountedRequests", NULL, NULL},
    {"AddHangfire", "HangfireInMemory", "Hangfire.InMemory", "1.0.0"},
    {"UseWolverine AddWolverine", "WolverineInMemory", NULL, NULL},
};

/* Settings without which a library fails at start-up, for the services that use one of the identifiers. */
static const struct {
    const char *identifiers, *key, *value;
} library_switches[] = {
    {"MapPrometheusScrapingEndpoint UseOpenTelemetryPrometheusScrapingEndpoint", "OTEL_SDK_DISABLED",
     "false"},
    {"AddAzureAppConfiguration", "AZURE_APP_CONFIGURATION_PROVIDER_DISABLED", "true"},
    {"UseSentry", "Sentry:Dsn", ""},
};

bool has_any_part(const char *text, const char *parts)
{
    for (; text && *parts; parts += strcspn(parts, " "), parts += *parts == ' ') {
        const size_t length = strcspn(parts, " ");
        for (const char *at = strchr(text, *parts); at; at = strchr(at + 1, *parts))
            if (strncmp(at, parts, length) == 0)
                return true;
    }
    return false;
}

const Package *service_package(const Suite *suite, const char *parts)
{
    const char *starts =
        text_replace(suite->pool, pool_format(suite->pool, ".%s", text_lower(suite->pool, parts)), " ", " .");
    VEC_EACH (project, suite->detail->project->reachable)
        VEC_EACH (package, (*project)->packages)
            if (has_any_part(pool_format(suite->pool, ".%s", text_lower(suite->pool, package->name)), starts))
                return package;
    return NULL;
}

typedef struct {
    const Project *project;
    const CsOutline *outline;
    const CsFile *file;
} UsingFile;

typedef struct {
    CsProgram *program;
    VEC(UsingFile) files;
} UsingFiles;

static void parse_whole(void *context, size_t index, size_t worker)
{
    (void)worker;
    const UsingFiles *all = context;
    UsingFile *one = &all->files.items[index];
    one->file = cs_parse(all->program, one->project, one->outline);
    for (uint32_t i = 0; one->file && i < one->file->decls.count; i++)
        VEC_EACH (member, one->file->decls.items[i]->members)
            cs_body(*member);
}

void service_files_using(Suite *suite, const char *names,
                         void (*visit)(Suite *suite, const Project *project, const CsFile *file))
{
    UsingFiles all = {.program = suite->workspace->program};
    VEC_EACH (project, suite->detail->project->reachable)
        VEC_EACH (outline, *cs_mentioning(all.program, *project, names))
            if (has_any_part(suite_read(suite, cs_outline_path(*outline)), names))
                vec_push(suite->pool, &all.files, (UsingFile){*project, *outline, NULL});
    parallel_for(all.files.count, parse_whole, &all);
    VEC_EACH (one, all.files)
        if (one->file)
            visit(suite, one->project, one->file);
}

bool service_uses(Suite *suite, const char *names)
{
    VEC_EACH (project, suite->detail->project->reachable)
        VEC_EACH (outline, *cs_mentioning(suite->workspace->program, *project, names))
            if (has_any_part(suite_read(suite, cs_outline_path(*outline)), names))
                return true;
    return false;
}

void support_add_preparation(Suite *suite, const char *call, const char *argument)
{
    const char *statement =
        pool_format(suite->pool, "%s(%s);", call, cs_string_literal(suite->pool, argument));
    if (!strings_have(&suite->preparations, statement))
        vec_push(suite->pool, &suite->preparations, statement);
}

const char *source_of(Suite *suite, const CsDecl *decl)
{
    const char *text = suite_read(suite, decl->file->path);
    return text && decl->end <= strlen(text)
               ? pool_strndup(suite->pool, text + decl->start, decl->end - decl->start)
               : "";
}

static void keep_preparing_services(Suite *suite, const char *base)
{
    VEC_EACH (type, *cs_derived(suite->workspace->program, suite->detail->project, base)) {
        const char *text = source_of(suite, (*type)->parts.items[0]);
        const bool by_name = has_any_part((*type)->name, preparing_names) && !text_has(text, "Timer");
        /* One that migrates may wait and try again until the database is there. */
        const bool retries = has_any_part(text, ".Migrate .EnsureCreated") &&
                             !has_any_part(text, "Timer ReadAllAsync") &&
                             (!has_any_part(text, lasting_words) || has_any_part(text, "break; return;"));
        if (!((*type)->modifiers & CS_ABSTRACT) &&
            (by_name || retries ||
             (has_any_part(text, preparing_words) && !has_any_part(text, lasting_words) &&
              !text_has(text, "Task.Delay"))))
            support_add_preparation(suite, "StandIns.Keep", (*type)->name);
    }
}

static void silence_senders(Suite *suite, const Project *project, const CsFile *file)
{
    (void)project;
    VEC_EACH (decl, file->decls) {
        const char *text = source_of(suite, *decl);
        const bool by_name = has_any_part((*decl)->name, sender_names);
        if ((*decl)->kind == CS_CLASS && (*decl)->bases.count && by_name &&
            has_any_part(text, sending_names) &&
            !has_any_part(text, "DbContext Repository ControllerBase BackgroundService"))
            support_add_preparation(suite, "StandIns.Silence", (*decl)->name);
    }
}

void study_stand_ins(Suite *suite)
{
    keep_preparing_services(suite, "IHostedService");
    keep_preparing_services(suite, "IHostedLifecycleService");
    keep_preparing_services(suite, "BackgroundService");
    service_files_using(suite, sending_names, silence_senders);
    for (size_t i = 0; i < COUNT_OF(library_switches); i++)
        if (service_uses(suite, library_switches[i].identifiers))
            support_add_setting(suite, library_switches[i].key, library_switches[i].value);
    if (service_package(suite, "DotNetEnv dotenv"))
        vec_push(suite->pool, &suite->preparations, "Settings.ReadsDotEnv = true;");
}

void write_stand_ins(Suite *suite, const Map *values)
{
    for (size_t i = 0; i < COUNT_OF(library_stand_ins); i++) {
        const char *name = library_stand_ins[i].class_name;
        if (!service_uses(suite, library_stand_ins[i].identifiers))
            continue;
        support_add_file(suite, pool_format(suite->pool, "%s.cs", name), values);
        support_add_install(suite, pool_format(suite->pool, "%s.Install(services);", name));
        if (library_stand_ins[i].package)
            support_add_package(suite, library_stand_ins[i].package, library_stand_ins[i].version);
    }
}
