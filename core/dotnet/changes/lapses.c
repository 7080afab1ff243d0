#include "core/dotnet/changes/lapses.h"

#include "core/base/path.h"
#include "core/base/text.h"

#define BUILD_FILES ".csproj .props .targets .runsettings"
#define SOLUTIONS ".sln .slnx .slnf"
#define SYMBOL_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* Without these VSTest finds no test, and succeeds. */
#define RUNNERS "Microsoft.NET.Test.Sdk xunit.runner.visualstudio NUnit3TestAdapter MSTest.TestAdapter"
#define OWN_RUNNERS "xunit.v3 TestingPlatform MSTest.Sdk \"MSTest\" TUnit EnableNUnitRunner"

/* One hunk, for one test project. */
typedef struct {
    Pool *pool;
    const Edits *edits;
    Lapses *lapses;
    const char *project;
    const Hunk *hunk;
    Location at;
} Search;

static bool has_extension(const char *path, const char *extensions)
{
    return text_among(strrchr(path, '.'), extensions);
}

/* Whether the change writes one of the words into a file of that kind, as it does when they only move. */
static bool is_written(const Search *search, const char *extensions, const char *words)
{
    const Strings each = text_split(search->pool, words, ' ');
    VEC_EACH (path, search->edits->paths) {
        if (!has_extension(*path, extensions))
            continue;
        VEC_EACH (hunk, edit_of(search->edits, *path)->hunks)
            VEC_EACH (word, each)
                if (text_has(hunk->new.text, *word))
                    return true;
    }
    return false;
}

static void add_lapse(const Search *search, const char *why, Strings marks)
{
    vec_push(search->pool, search->lapses,
             (Lapse){path_folder(search->pool, search->project), marks, search->at, why});
}

static void note_runners(const Search *search)
{
    const Strings runners = text_split(search->pool, RUNNERS, ' ');
    VEC_EACH (runner, runners)
        if (text_has(search->hunk->old.text, *runner) &&
            !is_written(search, BUILD_FILES, text_concat(search->pool, *runner, " " OWN_RUNNERS, NULL)))
            add_lapse(search, text_concat(search->pool, "which does not run without ", *runner, NULL),
                      (Strings){0});
    if (text_has(search->hunk->new.text, "TestCaseFilter>"))
        add_lapse(search, "which a filter may now leave out", (Strings){0});
}

static Strings symbols_in(Pool *pool, const char *text)
{
    Strings symbols = {0};
    for (text = strstr(text, "<DefineConstants"); text; text = strstr(text, "<DefineConstants")) {
        for (text += strcspn(text, ">"); *text && *text != '<'; text += strspn(text, SYMBOL_LETTERS)) {
            const size_t length = strspn(++text, SYMBOL_LETTERS);
            if (length)
                vec_push(pool, &symbols, pool_strndup(pool, text, length));
            else if (*text == '<')
                break;
        }
    }
    return symbols;
}

/* The tests are read for one build only, and the symbol may be another's. */
static void note_symbols(const Search *search, const char *these, const char *those, const char *befores)
{
    Pool *pool = search->pool;
    const Strings symbols = symbols_in(pool, these), others = symbols_in(pool, those);
    const Strings ways = text_split(pool, befores, '|');
    VEC_EACH (symbol, symbols) {
        Strings marks = {0};
        VEC_EACH (way, ways)
            vec_push(pool, &marks, text_concat(pool, *way, *symbol, NULL));
        if (!strings_have(&others, *symbol))
            add_lapse(search, text_concat(pool, "of which ", *symbol, " now compiles a part out", NULL),
                      marks);
    }
}

static void read_hunk(const Search *search, const char *path)
{
    const char *old = search->hunk->old.text, *new = search->hunk->new.text;
    const char *name = path_name(search->project);
    if (has_extension(path, SOLUTIONS)) {
        if (text_has(old, name) && !is_written(search, SOLUTIONS, name))
            add_lapse(search, "whose project is no longer in the solution", (Strings){0});
    } else if (text_ends(path, ".csproj")
                   ? text_is(path, search->project)
                   : path_is_inside(search->project, path_folder(search->pool, path))) {
        note_runners(search);
        note_symbols(search, new, old, "#if !");
        note_symbols(search, old, new, "#if |Conditional(\"");
    }
}

Lapses lapses_find(Pool *pool, const Edits *edits, const Service *service)
{
    Lapses lapses = {0};
    VEC_EACH (path, edits->paths) {
        const Edit *edit = has_extension(*path, BUILD_FILES " " SOLUTIONS) ? edit_of(edits, *path) : NULL;
        for (uint32_t i = 0; edit && edit->text && i < edit->hunks.count; i++) {
            const Hunk *hunk = &edit->hunks.items[i];
            const Location at = {*path,
                                 hunk->new.start < edit->line_count ? hunk->new.start : edit->line_count};
            VEC_EACH (project, service->test_projects)
                read_hunk(&(Search){pool, edits, &lapses, project->project, hunk, at}, *path);
        }
    }
    return lapses;
}
