/* The validator of scaffolded tests, as a program of its own. */
#include "core/base/text.h"
#include "core/dotnet/scaffold/assertion.h"
#include "core/dotnet/verify/runner.h"
#include "core/dotnet/verify/sdk.h"

typedef struct {
    Program program;
    Pool *pool;
    const char *folder; /* absolute: where the service's global.json applies */
    Tool tool;
} Validator;

static Step advance(Program *program, const Strings *output, int status)
{
    Validator *validator = (Validator *)program;
    Step step = tool_advance(&validator->tool, validator->pool, validator->folder, output, status);
    if (step.kind == STEP_READY) {
        step.command = sdk_command(validator->pool, validator->folder, "exec");
        vec_push(validator->pool, &step.command.arguments, validator->tool.assembly);
    }
    return step;
}

Program *validator_new(Pool *pool, const Scan *scan, const Service *service)
{
    Validator *validator = POOL_NEW(pool, Validator);
    *validator =
        (Validator){.program = {.name = "the validator", .advance = advance, .explain = sdk_explain},
                    .pool = pool,
                    .folder = pool_format(pool, "%s/%s", scan->root,
                                          test_command_folder(pool, scan->snapshot, service->project)),
                    .tool = {.name = "ContractLens.Validator", .variant = SCHEMA_VERSION " " YAML_VERSION}};
    Tool *tool = &validator->tool;
    tool_add_resources(tool, pool, "validator/");
    tool_add_resources(tool, pool, "probe/Channel.cs");
    const Strings templates = text_split(pool, VALIDATOR_FILES, ' ');
    VEC_EACH (name, templates)
        tool_add_template(tool, pool, *name);
    vec_push(pool, &tool->environment, "CONTRACT_LENS_SCHEMA_VERSION=" SCHEMA_VERSION);
    vec_push(pool, &tool->environment, "CONTRACT_LENS_YAML_VERSION=" YAML_VERSION);
    return &validator->program;
}
