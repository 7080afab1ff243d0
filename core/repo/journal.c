#include "core/repo/journal.h"

#include "core/base/map.h"
#include "core/base/path.h"
#include "core/base/str.h"
#include "core/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

/* A journal's record is one of these letters, a number in 16 hex digits, a path and a NUL. */
enum {
    STEP_FOLDER = 'd',
    STEP_CREATE = 'c',  /* for a file, the number is the fingerprint of what the step leaves there */
    STEP_REPLACE = 'r', /* or remove */
    RECORD_PATH = 17,
};

typedef struct {
    Pool *pool;
    const char *root;
    int root_folder; /* open; its lock keeps two writers apart */
    const char *folder;
} Journal;

/* The folder is named after the root's inode, so that a repository cannot arrive with a journal to be obeyed.
 */
static bool journal_open(Journal *journal, const char *root)
{
    *journal = (Journal){
        .pool = pool_new(), .root = root, .root_folder = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    struct stat status;
    if (journal->root_folder < 0 || fstat(journal->root_folder, &status) != 0)
        return false;
    journal->folder = pool_format(journal->pool, JOURNAL_FOLDER_PREFIX "%jx", (uintmax_t)status.st_ino);
    return true;
}

static void journal_close(Journal *journal)
{
    if (journal->root_folder >= 0)
        close(journal->root_folder);
    pool_free(journal->pool);
}

static const char *kept(const Journal *journal, const char *name)
{
    return pool_format(journal->pool, "%s/%s", journal->folder, name);
}

static const char *kept_copy(const Journal *journal, const char *path, const char *side)
{
    return pool_format(journal->pool, "%s/%" PRIx64 ".%s", journal->folder, hash_bytes(path, strlen(path)),
                       side);
}

static uint64_t fingerprint(Bytes bytes)
{
    return bytes.data ? hash_bytes(bytes.data, bytes.size) : 0;
}

/* What is at the path now; no data if nothing is. */
static bool read_current(Bytes *bytes, struct stat *status, const Journal *journal, const char *path,
                         Error *error)
{
    *bytes = (Bytes){0};
    if (fstatat(journal->root_folder, path, status, AT_SYMLINK_NOFOLLOW) != 0 && errno == ENOENT)
        return true;
    return file_read(bytes, status, journal->pool, journal->root_folder, path, error);
}

/* ---- Taking back ---- */

static bool undo_step(const Journal *journal, const char *record, Error *error)
{
    const int root = journal->root_folder;
    const char *path = record + RECORD_PATH;
    if (!text_is(journal_place(journal->pool, journal->root, path, error), path))
        return true;
    if (*record == STEP_FOLDER) {
        unlinkat(root, path, AT_REMOVEDIR);
        return true;
    }
    Bytes now;
    struct stat status;
    const uint64_t written = strtoull(pool_strndup(journal->pool, record + 1, RECORD_PATH - 1), NULL, 16);
    /* Anything else there means that the step never ran, or that someone has edited the file since. */
    if (!read_current(&now, &status, journal, path, error) || fingerprint(now) != written)
        return true;
    if (*record == STEP_REPLACE)
        return renameat(root, kept_copy(journal, path, "old"), root, path) == 0 || errno == ENOENT;
    /* A file whose new copy still waits is not ours, however alike. */
    return faccessat(root, kept_copy(journal, path, "new"), F_OK, 0) == 0 || unlinkat(root, path, 0) == 0;
}

static bool undo_steps(const Journal *journal)
{
    Error error = {0};
    Bytes list;
    struct stat status;
    bool undone = read_current(&list, &status, journal, kept(journal, "journal"), &error);
    Strings records = {0};
    for (size_t at = 0; at < list.size; at += strlen(list.data + at) + 1)
        if (strlen(list.data + at) > RECORD_PATH)
            vec_push(journal->pool, &records, list.data + at);
    for (size_t i = records.count; i-- > 0;)
        undone &= undo_step(journal, records.items[i], &error);
    error_done(&error);
    return undone;
}

/* Takes back what the journal lists, if it is still there, and removes its folder. */
static void settle(const Journal *journal)
{
    const int root = journal->root_folder;
    const int folder = openat(root, journal->folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *stream = folder < 0 ? NULL : fdopendir(folder);
    if (!stream)
        return;
    if (undo_steps(journal)) {
        unlinkat(folder, "journal", 0);
        for (const struct dirent *child; (child = readdir(stream));)
            unlinkat(folder, child->d_name, 0);
        unlinkat(root, journal->folder, AT_REMOVEDIR);
    }
    closedir(stream);
}

/* ---- Writing ---- */

static bool cannot_write(Error *error, const char *path)
{
    return error_set(error, "%s: cannot be written: %s; nothing was changed", path, strerror(errno));
}

static bool check_unchanged(struct stat *status, const Journal *journal, const FileWrite *write, Error *error)
{
    Bytes now;
    const Bytes before = write->before;
    if (!read_current(&now, status, journal, write->path, error))
        return false;
    if (now.data && !before.data)
        return error_set(error, "%s: already exists; nothing was changed", write->path);
    if (!before.data)
        return true;
    if (!now.data || now.size != before.size || memcmp(now.data, before.data, now.size) != 0)
        return error_set(error, "%s: has changed since the preview; nothing was changed", write->path);
    /* A rename would go through regardless. */
    return faccessat(journal->root_folder, write->path, W_OK, 0) == 0 || cannot_write(error, write->path);
}

/* A new file that is on the disk for good, with the mode and owner of `like` if that is given. */
static bool store(const Journal *journal, const char *path, Bytes bytes, const struct stat *like)
{
    const int file = openat(journal->root_folder, path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return false;
    bool stored = true;
    for (size_t done = 0; stored && done < bytes.size;) {
        const ssize_t count = write(file, bytes.data + done, bytes.size - done);
        stored = count >= 0 || errno == EINTR;
        done += count > 0 ? (size_t)count : 0;
    }
    /* Only root may give a file away, and some mounts keep no modes. */
    if (stored && like && fchown(file, like->st_uid, like->st_gid) != 0)
        errno = 0;
    if (stored && like)
        fchmod(file, like->st_mode & 07777);
    stored = stored && fsync(file) == 0;
    return close(file) == 0 && stored;
}

static void add_record(Str *list, int step, uint64_t number, const char *path)
{
    str_format(list, "%c%016" PRIx64 "%s", step, number, path);
    str_add_bytes(list, "", 1);
}

/* The folders that lead to `path` and do not exist, outermost first. */
static Strings missing_folders(const Journal *journal, const char *path)
{
    Strings folders = {0};
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        const char *folder = pool_strndup(journal->pool, path, (size_t)(slash - path));
        if (faccessat(journal->root_folder, folder, F_OK, 0) != 0)
            vec_push(journal->pool, &folders, folder);
    }
    return folders;
}

static bool stage_file(const Journal *journal, const FileWrite *write, Str *list, Error *error)
{
    struct stat status;
    if (!check_unchanged(&status, journal, write, error))
        return false;
    const struct stat *like = write->before.data ? &status : NULL;
    if ((like && !store(journal, kept_copy(journal, write->path, "old"), write->before, like)) ||
        (write->after.data && !store(journal, kept_copy(journal, write->path, "new"), write->after, like)))
        return cannot_write(error, write->path);
    const Strings folders = missing_folders(journal, write->path);
    VEC_EACH (folder, folders)
        add_record(list, STEP_FOLDER, 0, *folder);
    add_record(list, like ? STEP_REPLACE : STEP_CREATE, fingerprint(write->after), write->path);
    return true;
}

static bool stage(const Journal *journal, const FileWrites *writes, Error *error)
{
    const int root = journal->root_folder;
    if (mkdirat(root, journal->folder, 0700) != 0)
        return cannot_write(error, journal->root);
    Str list = {0};
    bool staged = true;
    VEC_EACH (write, *writes)
        staged = staged && stage_file(journal, write, &list, error);
    const char *draft = kept(journal, "draft");
    if (staged && (!store(journal, draft, (Bytes){list.data, list.length}, NULL) ||
                   renameat(root, draft, root, kept(journal, "journal")) != 0))
        staged = cannot_write(error, journal->root);
    str_done(&list);
    return staged;
}

static bool put_in_place(const Journal *journal, const FileWrite *write, Error *error)
{
    const int root = journal->root_folder;
    const Strings folders = missing_folders(journal, write->path);
    VEC_EACH (folder, folders)
        if (mkdirat(root, *folder, 0777) != 0)
            return cannot_write(error, *folder);
    struct stat status;
    if (!check_unchanged(&status, journal, write, error))
        return false;
    const int result = write->after.data
                           ? renameat(root, kept_copy(journal, write->path, "new"), root, write->path)
                           : unlinkat(root, write->path, 0);
    return result == 0 || cannot_write(error, write->path);
}

static void remove_emptied_folders(const Journal *journal, const char *path)
{
    do
        path = path_folder(journal->pool, path);
    while (*path && unlinkat(journal->root_folder, path, AT_REMOVEDIR) == 0);
}

static bool commit(const Journal *journal, const FileWrites *writes, Error *error)
{
    VEC_EACH (write, *writes)
        if (!put_in_place(journal, write, error))
            return false;
    if (unlinkat(journal->root_folder, kept(journal, "journal"), 0) != 0)
        return cannot_write(error, journal->root);
    VEC_EACH (write, *writes)
        if (!write->after.data)
            remove_emptied_folders(journal, write->path);
    return true;
}

/* Runs in the child: waits, out of reach of the terminal's signals, for the writer's end of the pipe to
 * close. */
static _Noreturn void guard(const Journal *journal, const int lifeline[2])
{
    sigset_t every;
    sigfillset(&every);
    sigprocmask(SIG_SETMASK, &every, NULL);
    setsid();
    close(lifeline[1]);
    char finished = 0;
    if (read(lifeline[0], &finished, 1) == 0)
        settle(journal);
    _exit(0);
}

static bool write_guarded(const Journal *journal, const FileWrites *writes, Error *error)
{
    int lifeline[2];
    if (pipe(lifeline) != 0)
        return cannot_write(error, journal->root);
    const pid_t guardian = fork();
    if (guardian == 0)
        guard(journal, lifeline);
    const bool written = guardian > 0 ? stage(journal, writes, error) && commit(journal, writes, error)
                                      : cannot_write(error, journal->root);
    settle(journal);
    if (guardian > 0 && write(lifeline[1], "", 1) == 1)
        waitpid(guardian, NULL, 0);
    close(lifeline[0]);
    close(lifeline[1]);
    return written;
}

static bool names_git(Pool *pool, const char *path)
{
    return text_has_nocase(pool_format(pool, "/%s/", path), "/.git/");
}

const char *journal_place(Pool *pool, const char *root, const char *path, Error *error)
{
    const char *existing = path;
    struct stat status;
    while (*existing && lstat(pool_format(pool, "%s/%s", root, existing), &status) != 0)
        existing = path_folder(pool, existing);
    const char *real = file_real_path(pool, root, existing), *rest = path + strlen(existing);
    const char *place =
        real ? pool_format(pool, "%s%s", real, *real || *rest != '/' ? rest : rest + 1) : NULL;
    if (!*path || !text_is(path_resolve(pool, "", path), path))
        error_set(error, "%s: is not a plain path inside the repository; nothing was changed", path);
    else if (!real)
        error_set(error, "%s: is a link that leads nowhere; nothing was changed", existing);
    else if (*real == '/')
        error_set(error, "%s: a link leads it out of the repository; nothing was changed", path);
    else if (names_git(pool, place))
        error_set(error, "%s: is inside .git; nothing was changed", path);
    else
        return place;
    return NULL;
}

bool journal_write(const char *root, const FileWrites *writes, Error *error)
{
    Journal journal;
    bool written = false;
    if (journal_open(&journal, root)) {
        flock(journal.root_folder, LOCK_EX);
        settle(&journal);
        written = write_guarded(&journal, writes, error);
    } else {
        cannot_write(error, root);
    }
    journal_close(&journal);
    return written;
}

void journal_recover(const char *root)
{
    Journal journal;
    if (journal_open(&journal, root) && faccessat(journal.root_folder, journal.folder, F_OK, 0) == 0 &&
        flock(journal.root_folder, LOCK_EX) == 0)
        settle(&journal);
    journal_close(&journal);
}
