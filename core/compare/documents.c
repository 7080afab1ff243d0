#include "core/compare/documents.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/openapi/loader.h"
#include "core/repo/loose.h"

#include <errno.h>
#include <stdlib.h>

enum { DEEPEST_CHAIN = 100 }; /* files that only one another's $refs lead to */

Location document_location(Pool *pool, Location at)
{
    if (!at.path)
        return at;
    char *here = realpath(".", NULL);
    const bool inside = here && path_is_inside(at.path, here + 1);
    at.path = inside ? path_relative(pool, here + 1, at.path) : text_concat(pool, "/", at.path, NULL);
    free(here);
    return at;
}

/* Each reading names the files that it found missing, for the next to have. */
static const Contract *read_with_parts(Pool *pool, const char *path, Error *error)
{
    Strings paths = {0};
    vec_push(pool, &paths, path);
    for (int round = 0; round < DEEPEST_CHAIN; round++) {
        Pool *attempt = pool_new();
        const Snapshot *snapshot = snapshot_of_files(attempt, &paths, error);
        const Contract *contract = snapshot ? contract_load(attempt, snapshot, path) : NULL;
        const uint32_t known = paths.count;
        for (uint32_t i = 0; contract && i < contract->parts.count; i++)
            if (!strings_have(&paths, contract->parts.items[i]))
                vec_push(pool, &paths, pool_strdup(pool, contract->parts.items[i]));
        if (paths.count == known)
            pool_share(pool, attempt);
        pool_free(attempt);
        if (paths.count == known)
            return contract;
    }
    error_set(error, "/%s: its $refs lead through more than %d files in a row", path, DEEPEST_CHAIN);
    return NULL;
}

const Contract *document_open(Pool *pool, const char *path, Error *error)
{
    char *real = realpath(path, NULL);
    if (!real) {
        error_set(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    const Contract *contract = read_with_parts(pool, pool_strdup(pool, real + 1), error);
    free(real);
    if (!contract || !contract->broken)
        return contract;
    const ContractProblem *problem = contract->problems.items;
    error_at(error, document_location(pool, problem->at).path, problem->at.line, "%s", problem->message);
    return NULL;
}
