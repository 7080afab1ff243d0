#include "core/dotnet/routes/pipeline.h"

const Pipeline *pipeline_of(Reader *reader, const Project *project, const Startup *startup)
{
    return pool_copy(reader->pool, &(Pipeline){project, startup}, sizeof(Pipeline));
}
