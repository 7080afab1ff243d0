#include "core/dotnet/csharp/brackets.h"

#include <stdlib.h>

#define NO_BRACKET UINT32_MAX

enum { LONGEST_ATTRIBUTES = 400, TAB_WIDTH = 4 };

typedef struct {
    uint32_t token;
    uint32_t indentation; /* of its line */
} Open;

typedef struct {
    const Tokens *tokens;
    uint32_t *last;
    Open *braces;
    size_t brace_count;
} Repair;

static bool opens_line(const Tokens *tokens, uint32_t at)
{
    return at == 0 || tokens->items[at - 1].line != tokens->items[at].line;
}

static uint32_t indentation_at(const Tokens *tokens, uint32_t at)
{
    uint32_t width = 0;
    for (uint32_t i = tokens->items[at].start; i > 0 && tokens->text[i - 1] != '\n'; i--)
        width += tokens->text[i - 1] == '\t' ? TAB_WIDTH : 1;
    return width;
}

/* Closes the nearest brace at `at`, or, at the end of the text, all that is open. Tells whether that was in
 * order. */
static bool close_up_to_brace(const Tokens *tokens, uint32_t *last, uint32_t *top, uint32_t at)
{
    bool balanced = at == tokens->count;
    while (*top != NO_BRACKET) {
        const uint32_t open = *top;
        const bool brace = tokens->items[open].sign == '{';
        *top = last[open];
        last[open] = brace && at < tokens->count ? at : open;
        if (last[open] == at)
            return true;
        balanced &= !brace;
    }
    return balanced;
}

/* Pairs brackets by nesting alone; a parenthesis left open is a group by itself. Tells whether braces
 * balance.
 */
static bool match_by_nesting(const Tokens *tokens, uint32_t *last)
{

    uint32_t top = NO_BRACKET; /* while a bracket is open, its entry links to the one around it */
    bool balanced = true;
    for (uint32_t at = 0; at <= tokens->count; at++) {
        const char sign = tokens->items[at].sign;
        if (sign == '(' || sign == '[' || sign == '{') {
            last[at] = top;
            top = at;
        } else if (sign == ')' || sign == ']') {
            if (top == NO_BRACKET || tokens->items[top].sign != (sign == ')' ? '(' : '['))
                continue;
            const uint32_t open = top;
            top = last[open];
            last[open] = at;
        } else if (sign == '}' || at == tokens->count) {
            balanced &= close_up_to_brace(tokens, last, &top, at);
        }
    }
    return balanced;
}

static void close_brace(Repair *repair, uint32_t last)
{
    repair->last[repair->braces[--repair->brace_count].token] = last;
}

static const Open *open_brace(const Repair *repair, size_t from_top)
{
    return repair->brace_count > from_top ? &repair->braces[repair->brace_count - 1 - from_top] : NULL;
}

static void repair_at_closing(Repair *repair, uint32_t at, uint32_t indentation)
{
    if (opens_line(repair->tokens, at))
        while (open_brace(repair, 1) && open_brace(repair, 0)->indentation > indentation &&
               open_brace(repair, 1)->indentation >= indentation)
            close_brace(repair, at - 1);
    if (open_brace(repair, 0) && open_brace(repair, 0)->indentation >= indentation)
        close_brace(repair, at);
}

static void match_braces_by_indentation(const Tokens *tokens, uint32_t *last)
{
    Repair repair = {.tokens = tokens, .braces = memory_resize(NULL, tokens->count * sizeof(Open))};
    repair.last = last;
    uint32_t indentation = 0;
    for (uint32_t at = 0; at < tokens->count; at++) {
        if (opens_line(tokens, at))
            indentation = indentation_at(tokens, at);
        if (tokens->items[at].sign == '{')
            repair.braces[repair.brace_count++] = (Open){at, indentation};
        else if (tokens->items[at].sign == '}')
            repair_at_closing(&repair, at, indentation);
        else if (starts_member(tokens, at))
            while (repair.brace_count && open_brace(&repair, 0)->indentation >= indentation)
                close_brace(&repair, at - 1);
    }
    while (repair.brace_count)
        close_brace(&repair, tokens->count - 1);
    free(repair.braces);
}

uint32_t *brackets_match(const Tokens *tokens)
{
    uint32_t *last = memory_resize(NULL, (tokens->count + 1) * sizeof(uint32_t));
    if (!match_by_nesting(tokens, last))
        match_braces_by_indentation(tokens, last);
    return last;
}

bool starts_member(const Tokens *tokens, uint32_t at)
{
    if (!opens_line(tokens, at))
        return false;
    int depth = 0;
    for (const uint32_t start = at; depth || tokens->items[at].sign == '['; at++) {
        if (at == tokens->count || at == start + LONGEST_ATTRIBUTES)
            return false;
        depth += (tokens->items[at].sign == '[') - (tokens->items[at].sign == ']');
    }
    return token_among(tokens, at, "public private protected internal") &&
           !token_among(tokens, at + 1, "get set init");
}
