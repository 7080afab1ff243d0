#include "core/repo/file.h"

#include "core/base/map.h"
#include "core/base/path.h"
#include "core/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdlib.h>
#include <unistd.h>

static const struct {
    const char *mark, *name;
} encodings[] = {
    [ENCODING_UTF8] = {"", NULL},
    [ENCODING_UTF8_BOM] = {"\xEF\xBB\xBF", NULL},
    [ENCODING_UTF16_LE] = {"\xFF\xFE", "UTF-16LE"},
    [ENCODING_UTF16_BE] = {"\xFE\xFF", "UTF-16BE"},
};

static bool cannot_read(Error *error, const char *path)
{
    return error_set(error, "%s: cannot be read: %s", path, strerror(errno));
}

static bool read_open_file(Bytes *bytes, struct stat *status, Pool *pool, int file, const char *path,
                           size_t most, Error *error)
{
    if (fstat(file, status) != 0)
        return cannot_read(error, path);
    if (!S_ISREG(status->st_mode))
        return error_set(error, "%s: is not a regular file", path);
    if (!file_size_allowed(path, (size_t)status->st_size, error))
        return false;
    const size_t size = (size_t)status->st_size < most ? (size_t)status->st_size : most;
    char *data = pool_alloc(pool, size + 1);
    size_t done = 0;
    for (ssize_t got = 1; done < size && got != 0; done += got > 0 ? (size_t)got : 0)
        if ((got = read(file, data + done, size - done)) < 0 && errno != EINTR)
            return cannot_read(error, path);
    *bytes = (Bytes){data, done};
    return fstat(file, status) == 0 || cannot_read(error, path);
}

/* `prefix`, then the converted bytes; no data if they are not valid. UTF-16 is at most twice UTF-8. */
static Bytes convert(Pool *pool, const char *to, const char *from, const char *prefix, Bytes bytes)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return (Bytes){0};
    size_t room = 2 * bytes.size;
    char *result = pool_alloc(pool, strlen(prefix) + room + 1);
    char *input = (char *)bytes.data, *output = stpcpy(result, prefix);
    const bool converted = iconv(converter, &input, &bytes.size, &output, &room) != (size_t)-1;
    iconv_close(converter);
    return converted ? (Bytes){result, (size_t)(output - result)} : (Bytes){0};
}

bool file_size_allowed(const char *path, size_t size, Error *error)
{
    return size <= (size_t)LARGEST_FILE_MB << 20 ||
           error_set(error, "%s: is larger than the limit of %d MB", path, LARGEST_FILE_MB);
}

bool file_read(Bytes *bytes, struct stat *status, Pool *pool, int folder, const char *path, Error *error)
{
    return file_read_start(bytes, status, pool, folder, path, SIZE_MAX, error);
}

bool file_read_start(Bytes *bytes, struct stat *status, Pool *pool, int folder, const char *path, size_t most,
                     Error *error)
{
    /* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
    const int file = openat(folder, path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return cannot_read(error, path);
    const bool done = read_open_file(bytes, status, pool, file, path, most, error);
    close(file);
    return done;
}

uint64_t file_stamp(const struct stat *status)
{
    const uint64_t fields[] = {status->st_ino,          status->st_size,        status->st_mtim.tv_sec,
                               status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
    return hash_bytes(fields, sizeof fields);
}

const char *file_real_path(Pool *pool, const char *root, const char *path)
{
    char *real = realpath(pool_format(pool, "%s/%s", root, path), NULL);
    if (!real)
        return NULL;
    pool_defer(pool, free, real);
    if (text_is(real, root))
        return "";
    return path_is_inside(real, root) ? real + strlen(root) + 1 : real;
}

bool text_decode(Text *text, Pool *pool, Bytes bytes, const char *path, Error *error)
{
    Encoding encoding = ENCODING_UTF16_BE;
    while (!text_starts(bytes.data, encodings[encoding].mark))
        encoding--;
    const size_t mark = strlen(encodings[encoding].mark);
    bytes = (Bytes){bytes.data + mark, bytes.size - mark};
    if (encodings[encoding].name) {
        bytes = convert(pool, "UTF-8", encodings[encoding].name, "", bytes);
        if (!bytes.data || strlen(bytes.data) != bytes.size)
            return error_set(error, "%s: starts like UTF-16 but is not; save it as UTF-8", path);
    }
    *text = (Text){bytes.data, bytes.size, encoding};
    return true;
}

Bytes text_encode(Pool *pool, const Text *text)
{
    if (!text)
        return (Bytes){0};
    const char *mark = encodings[text->encoding].mark;
    if (encodings[text->encoding].name)
        return convert(pool, encodings[text->encoding].name, "UTF-8", mark, (Bytes){text->data, text->size});
    const size_t size = strlen(mark) + text->size;
    char *data = pool_alloc(pool, size + 1);
    memcpy(stpcpy(data, mark), text->size ? text->data : "", text->size);
    return (Bytes){data, size};
}
