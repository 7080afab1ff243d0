#include "tui/editor.h"

#include "core/base/path.h"
#include "core/base/text.h"

#include <stdlib.h>

static const char *choose_editor(const char *configured)
{
    const char *const choices[] = {configured, getenv("VISUAL"), getenv("EDITOR")};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (choices[i] && *choices[i])
            return choices[i];
    return "vi";
}

/* How the editor is told the place, where $1 is the path and $2 the line. */
static const char *place_arguments(Pool *pool, const char *editor)
{
    static const struct {
        const char *programs, *arguments;
    } syntaxes[] = {
        {"code code-insiders codium cursor", "--goto \"$1:$2\""},
        {"subl zed hx helix", "\"$1:$2\""},
        {"rider rider64 idea kate mate", "--line \"$2\" \"$1\""},
    };
    const Strings words =
        text_split(pool, text_replace(pool, text_replace(pool, editor, "\"", ""), "'", ""), ' ');
    VEC_EACH (word, words)
        for (size_t i = 0; i < COUNT_OF(syntaxes); i++)
            if (text_among(path_stem(pool, *word), syntaxes[i].programs))
                return syntaxes[i].arguments;
    return "\"+$2\" \"$1\"";
}

Strings editor_command(Pool *pool, const char *editor, const char *path, int line)
{
    editor = choose_editor(editor);
    const char *script = pool_format(pool, "%s %s", editor, place_arguments(pool, editor));
    const char *const words[] = {"sh", "-c", script, "sh", path, pool_format(pool, "%d", line > 0 ? line : 1),
                                 NULL};
    Strings command = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        vec_push(pool, &command, words[i]);
    return command;
}
