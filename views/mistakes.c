#include "views/mistakes.h"

#include "core/base/str.h"
#include "core/base/text.h"

static const char *rename_member(Pool *pool, const char *source)
{
    return text_replace(pool, source, "string Author)", "string Writer)");
}

/* Keeps each test's request and its assertion of the status, and drops the rest. */
static const char *assert_only_status(Pool *pool, const char *tests)
{
    Str spoiled = {0};
    bool after_status = false;
    for (const char *line = tests; *line;) {
        const size_t length = strcspn(line, "\n") + (strchr(line, '\n') != NULL);
        const char *code = pool_strndup(pool, line, length);
        after_status &= !text_starts(code, "    }");
        if (!after_status)
            str_add(&spoiled, code);
        after_status |= text_has(code, ".StatusCode");
        line += length;
    }
    return str_finish(&spoiled, pool);
}

static const char *name_live_host(Pool *pool, const char *tests)
{
    return text_replace(pool, tests, "GetAsync(\"/books\"", "GetAsync(\"https://staging.example.com/books\"");
}

const Mistake mistakes[] = {
    {GATE_API, "rename a book's Author to Writer",
     "It still compiles, but every caller that reads \"author\" would break.", "src/Bookshop.Api/Book.cs",
     rename_member},
    {GATE_K4, "check only the status code",
     "These tests still pass, and would have missed the rename. K4 says what they lack.", NULL,
     assert_only_status},
    {GATE_K5, "aim a test at a live server",
     "A test now names the staging server, not the code in front of you. K5 points at the line.", NULL,
     name_live_host},
    {GATE_K1, "delete these tests, and trust Microcks alone",
     "Microcks needs Docker and checks no headers, so K1 wants these tests in any case.", NULL, NULL},
};
