#include "tests/fuzz/scratch.h"

#include "core/repo/file.h"
#include "views/report/format.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#define SAMPLE "tests/support/sample"

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void run(const char *command)
{
    require(system(command) == 0); /* NOLINT(cert-env33-c): the commands are constants */
}

static void remove_copy(void)
{
    run("rm -r \"$FUZZ_COPY\"");
}

static const char *copy_of_sample(void)
{
    if (!getenv("FUZZ_COPY")) {
        char folder[] = "/tmp/contract-lens-fuzz-XXXXXX";
        require(mkdtemp(folder) && setenv("FUZZ_COPY", folder, 1) == 0 && atexit(remove_copy) == 0);
        run("cp -R " SAMPLE "/. \"$FUZZ_COPY\"");
    }
    return getenv("FUZZ_COPY");
}

static void save(const char *path, const void *data, size_t size)
{
    FILE *file = fopen(path, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

static void render(const Scan *scan)
{
    Str out = {0};
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        const Style style = {.format = format};
        if (scan->blocker)
            format_blocker(&out, scan->blocker, style);
        else
            format_check(&out, scan, style);
    }
    if (!scan->blocker)
        format_coverage(&out, scan, (Style){0});
    str_done(&out);
}

/* Stands in for libuv's. A listing waits for a fresh file's stamp to settle, and here no stamp is used twice.
 */
void uv_sleep(unsigned int msec)
{
    (void)msec;
}

void scan_with_file(const char *path, const uint8_t *data, size_t size)
{
    Pool *pool = pool_new();
    Error error = {0};
    const char *root = copy_of_sample(), *file = pool_format(pool, "%s/%s", root, path);
    Bytes original;
    struct stat status;
    require(file_read(&original, &status, pool, AT_FDCWD, file, &error));
    save(file, data, size);
    Engine *engine = engine_open(root, &error);
    Scan *scan = engine ? engine_scan(engine, &(ScanOptions){0}, &error) : NULL;
    /* No content of a file makes a scan an error. */
    require(scan != NULL);
    render(scan);
    scan_free(scan);
    engine_free(engine);
    save(file, original.data, original.size);
    pool_free(pool);
}
