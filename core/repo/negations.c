/* libgit2 drops a `!name` rule without a wildcard unless it sees, in the same file, the rule that it
 * overrides. From the first such rule on, the rules are given to it again: from the root, and each with a
 * wildcard. */
#include "core/base/str.h"
#include "core/base/text.h"
#include "core/repo/internal.h"

#include <ctype.h>

static bool is_plain_negation(const char *line)
{
    return *line == '!' && !strpbrk(line, "*?[");
}

static void add_rule(Str *rules, const char *folder, const char *line)
{
    const bool negates = *line == '!';
    const char *pattern = line + negates;
    const char *slash = strchr(pattern, '/');
    str_add(rules, negates ? "!/" : "/");
    for (const char *at = folder; *at; at++)
        str_format(rules, strchr("*?[\\", *at) ? "\\%c" : "%c", *at);
    str_add(rules, *folder ? "/" : "");
    str_add(rules, slash && slash[1] ? "" : "**/");
    bool needs_wildcard = is_plain_negation(line);
    for (const char *at = pattern + (*pattern == '/'); *at; at++) {
        const bool wraps = needs_wildcard && isalnum((unsigned char)*at);
        str_format(rules, wraps ? "[%c]" : "%c", *at);
        needs_wildcard &= !wraps;
    }
    str_add_char(rules, '\n');
}

bool negations_restore(Repo *repo, const char *folder, bool from_the_top)
{
    Pool *pool = pool_new();
    const char *path = *folder ? pool_format(pool, "%s/.gitignore", folder) : ".gitignore";
    Error error = {0};
    Bytes bytes = {0};
    Text text = {.data = ""};
    struct stat status;
    if (file_read(&bytes, &status, pool, repo->root_folder, path, &error))
        text_decode(&text, pool, bytes, path, &error);
    error_done(&error);
    const Strings lines = text_split(pool, text_replace(pool, text.data, "\r", ""), '\n');
    Str rules = {0};
    VEC_EACH (line, lines) {
        from_the_top |= is_plain_negation(*line);
        if (from_the_top && **line != '#' && (*line)[strspn(*line, " ")])
            add_rule(&rules, folder, *line);
    }
    if (rules.length)
        git_ignore_add_rule(repo->git, str_text(&rules));
    str_done(&rules);
    pool_free(pool);
    return from_the_top;
}
