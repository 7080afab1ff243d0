#include "core/dotnet/verify/sdk.h"

#include "core/base/folder.h"
#include "core/base/map.h"
#include "core/base/path.h"
#include "core/base/resources.h"
#include "core/base/text.h"
#include "core/dotnet/scaffold/template.h"
#include "core/verify/cache.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

/* Test tools that report to their makers would count as calls to a live host, and a snapshot library would
 * open a window for each corruption. */
#define ENVIRONMENT                                                                                          \
    "DOTNET_CLI_UI_LANGUAGE=en MSBUILDTERMINALLOGGER=off MSBUILDDISABLENODEREUSE=1 DOTNET_TieredPGO=0 "      \
    "TESTINGPLATFORM_TELEMETRY_OPTOUT=1 REQNROLL_TELEMETRY_ENABLED=0 SPECFLOW_TELEMETRY_ENABLED=0 "          \
    "DiffEngine_Disabled=true"

#define NO_SDK                                                                                               \
    "The .NET SDK that this repository asks for is not installed. Compare `dotnet --list-sdks` with "        \
    "global.json and the target framework."
#define NO_PACKAGE "A package could not be restored. Check your NuGet sources."

static const struct {
    const char *sign, *reason;
} lacks[] = {
    {"SDK was not found", NO_SDK},
    {"No .NET SDKs were found", NO_SDK},
    {"error NETSDK1045", NO_SDK},
    {"error NU1100", NO_PACKAGE},
    {"error NU1101", NO_PACKAGE},
    {"error NU1102", NO_PACKAGE},
    {"error NU1301", NO_PACKAGE},
    {"You must install or update .NET",
     "The .NET runtime that the tests target is not installed, so none ran."},
    {"The probe cannot guard",
     "No test ran, as your files and live hosts cannot be guarded on this .NET. Update contract-lens."},
};

static void add_words(Pool *pool, Strings *list, const char *words)
{
    const Strings split = text_split(pool, words, ' ');
    VEC_EACH (word, split)
        vec_push(pool, list, *word);
}

ChildCommand sdk_command(Pool *pool, const char *folder, const char *words)
{
    ChildCommand command = {.folder = folder};
    vec_push(pool, &command.arguments, "dotnet");
    add_words(pool, &command.arguments, words);
    add_words(pool, &command.environment, ENVIRONMENT);
    return command;
}

ChildCommand sdk_build(Pool *pool, const char *folder, const char *project)
{
    ChildCommand command =
        sdk_command(pool, folder, "build --nologo --disable-build-servers --verbosity minimal");
    vec_push(pool, &command.arguments, project);
    return command;
}

void sdk_set(Pool *pool, ChildCommand *command, const char *name, const char *value)
{
    vec_push(pool, &command->environment, pool_format(pool, "%s=%s", name, value ? value : ""));
}

const char *sdk_explain(const Strings *output)
{
    for (size_t i = 0; i < COUNT_OF(lacks); i++)
        VEC_EACH (line, *output)
            if (text_has(*line, lacks[i].sign))
                return lacks[i].reason;
    return NULL;
}

Step sdk_failure(Pool *pool, const Strings *output, int status)
{
    Step step = {.kind = STEP_BLOCKED, .reason = sdk_explain(output)};
    Map seen = {0};
    VEC_EACH (line, *output)
        if (text_has(*line, ": error ") && !map_get(&seen, *line)) {
            map_put(pool, &seen, *line, *line);
            vec_push(pool, &step.errors, *line);
        }
    if (status == UV_ENOENT) {
        step.reason = "`dotnet` is not on the PATH. Install the .NET SDK to run the tests.";
    } else if (status < 0) {
        step.reason = pool_format(pool, "`dotnet` could not be run: %s.", uv_strerror(status));
    } else if (!step.reason) {
        step.kind = STEP_BROKEN;
        step.reason = "A build failed, so its tests did not run.";
    }
    return step;
}

const char *sdk_built_assembly(Pool *pool, const Strings *output, const char *project_name)
{
    const char *start = pool_format(pool, "%s -> ", project_name), *found = NULL;
    VEC_EACH (item, *output) {
        const char *line = *item + strspn(*item, " ");
        if (text_starts(line, start) && text_ends(line, ".dll"))
            found = line + strlen(start);
    }
    return found;
}

/* ---- Tools ---- */

void tool_add_resources(Tool *tool, Pool *pool, const char *start)
{
    const char *prefix = pool_format(pool, "core/dotnet/templates/%s", start);
    for (const Resource *resource = resources; resource->path; resource++)
        if (text_starts(resource->path, prefix)) {
            vec_push(pool, &tool->files, path_name(resource->path));
            vec_push(pool, &tool->files, resource->text);
        }
}

void tool_add_template(Tool *tool, Pool *pool, const char *name)
{
    Map values = {0};
    map_put(pool, &values, "namespace", "ContractLens.Probe");
    map_put(pool, &values, "probe", "yes");
    vec_push(pool, &tool->files, name);
    vec_push(pool, &tool->files, template_render(pool, name, &values));
}

static const char *home_of(const Tool *tool, Pool *pool)
{
    uint64_t hash = hash_more(0, tool->variant);
    VEC_EACH (text, tool->files)
        hash = hash_more(hash, *text);
    return cache_path(pool, pool_format(pool, "%s-%016" PRIx64, tool->name, hash));
}

static Step cache_failure(Pool *pool)
{
    const char *cause = strerror(errno), *folder = cache_path(pool, "");
    return (Step){.kind = STEP_BLOCKED,
                  .reason = pool_format(
                      pool, "The cache folder %s cannot be written: %s. Name another with XDG_CACHE_HOME.",
                      folder ? folder : "in your home", cause)};
}

static Step start_build(Tool *tool, Pool *pool, const char *folder)
{
    tool->staging = cache_new_folder(pool);
    bool written = tool->staging != NULL;
    for (uint32_t i = 0; written && i < tool->files.count; i += 2)
        written = cache_write(pool_format(pool, "%s/%s", tool->staging, tool->files.items[i]),
                              tool->files.items[i + 1]);
    if (!written)
        return cache_failure(pool);
    Step step = {.command =
                     sdk_build(pool, folder, pool_format(pool, "%s/%s.csproj", tool->staging, tool->name))};
    add_words(
        pool, &step.command.arguments,
        "--configuration Release -p:OutDir=out/ -p:NuGetAudit=false -p:RunAnalyzers=false -noAutoResponse "
        "-p:ImportDirectoryBuildProps=false -p:ImportDirectoryBuildTargets=false "
        "-p:ImportDirectoryPackagesProps=false");

    /* Its packages come from where the repository's own do. */
    sdk_set(pool, &step.command, "RestoreRootConfigDirectory", folder);
    VEC_EACH (setting, tool->environment)
        vec_push(pool, &step.command.environment, *setting);
    return step;
}

Step tool_advance(Tool *tool, Pool *pool, const char *folder, const Strings *output, int status)
{
    const char *home = home_of(tool, pool);
    if (tool->staging && status != 0) {
        Step step = sdk_failure(pool, output, status);
        step.reason = pool_format(pool, "%s could not be built. %s", tool->name,
                                  step.kind == STEP_BROKEN ? "The errors say why." : step.reason);
        step.kind = STEP_BLOCKED;
        return step;
    }

    /* It appears whole or not at all. Another run may have got there first, or a cleaner left half of it. */
    tool->assembly = home ? pool_format(pool, "%s/%s.dll", home, tool->name) : NULL;
    if (tool->staging && tool->assembly && access(tool->assembly, R_OK) != 0) {
        folder_remove(home);
        (void)rename(pool_format(pool, "%s/out", tool->staging), home);
    }
    if (tool->assembly && access(tool->assembly, R_OK) == 0)
        return (Step){.kind = STEP_READY};
    return tool->staging ? cache_failure(pool) : start_build(tool, pool, folder);
}
