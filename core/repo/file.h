/* Files on disk as bytes, and bytes as Text. */
#pragma once

#include "core/repo/snapshot.h"

#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum { LARGEST_FILE_MB = 32 };

/* Closed by a NUL that `size` does not count. No data means no file. */
typedef struct {
    const char *data;
    size_t size;
} Bytes;

/* Fails, naming `path`, past the size limit. */
bool file_size_allowed(const char *path, size_t size, Error *error);

/* Reads the regular file at `path` under the open `folder`, and gives its status as of the end of reading. */
bool file_read(Bytes *bytes, struct stat *status, Pool *pool, int folder, const char *path, Error *error);

/* The same for no more than `most` bytes. */
bool file_read_start(Bytes *bytes, struct stat *status, Pool *pool, int folder, const char *path, size_t most,
                     Error *error);

/* Changes whenever the file does, unless both changes fall in one tick of the file system's clock. */
uint64_t file_stamp(const struct stat *status);

/* Where an existing `path` under `root` really is: relative to `root`, else absolute. NULL sets errno. */
const char *file_real_path(Pool *pool, const char *root, const char *path);

bool text_decode(Text *text, Pool *pool, Bytes bytes, const char *path, Error *error);

/* The bytes that decode to `text`. NULL gives no data. */
Bytes text_encode(Pool *pool, const Text *text);
