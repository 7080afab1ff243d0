#include "core/dotnet/csharp/highlight.h"

#include "core/dotnet/csharp/lexer.h"

static const char keywords[] =
    "abstract and as async await base bool break byte case catch char checked class const continue decimal "
    "default delegate do double dynamic else enum event explicit extern false finally fixed float for "
    "foreach "
    "get global goto if implicit in init int interface internal is lock long nameof namespace new not null "
    "object operator or out override params partial private protected public readonly record ref required "
    "return sbyte sealed set short sizeof stackalloc static string struct switch this throw true try typeof "
    "uint ulong unchecked unsafe ushort using var virtual void volatile when where while with yield";

typedef struct {
    const Tokens *tokens;
    bool in_attribute; /* in brackets that open a line, before their first parenthesis */
} Context;

static char sign_before(const Tokens *tokens, uint32_t at)
{
    return (char)(at ? tokens->items[at - 1].sign : 0);
}

/* Whether a `(` follows the name and its type arguments. */
static bool takes_arguments(const Tokens *tokens, uint32_t at)
{
    enum { LONGEST_TYPE_ARGUMENTS = 40 };
    int depth = 0;
    for (uint32_t next = at + 1; next < tokens->count && next < at + LONGEST_TYPE_ARGUMENTS; next++) {
        const char sign = tokens->items[next].sign;
        if (!depth && sign != '<')
            return sign == '(';
        depth += (sign == '<') - (sign == '>');
        if (sign && !strchr("<>,.?[]", sign))
            break;
    }
    return false;
}

/* Without the program, a capital and its neighbours are all that tell a type from a property. */
static bool looks_like_type(const Tokens *tokens, uint32_t at)
{
    const Token *next = &tokens->items[at + 1];
    const char before = sign_before(tokens, at);
    if (next->sign == '?' || (next->sign == '[' && next[1].sign == ']'))
        return next[1].sign != '.' && next->start == next[-1].end;
    if (next->kind == TOKEN_WORD)
        return !token_among(tokens, at + 1, "is as and or switch with when");
    if (before == '<' || next->sign == '<' || next->sign == '>')
        return before == '<' || next->start == next[-1].end;
    return before != '.' && next->sign == '.';
}

/* The word's role; false if it is plain. */
static bool role_of_word(HighlightRole *role, const Context *context, uint32_t at)
{
    const Tokens *tokens = context->tokens;
    const char initial = tokens->text[tokens->items[at].start];
    const bool capital = initial >= 'A' && initial <= 'Z';
    const bool introduced =
        capital && at && token_among(tokens, at - 1, "new class struct record interface enum");
    if (!capital && sign_before(tokens, at) != '.' && token_among(tokens, at, keywords))
        *role = HIGHLIGHT_KEYWORD;
    else if (!introduced && !context->in_attribute && takes_arguments(tokens, at))
        *role = HIGHLIGHT_FUNCTION;
    else if (introduced || (capital && (context->in_attribute || looks_like_type(tokens, at))))
        *role = HIGHLIGHT_TYPE;
    else
        return false;
    return true;
}

static bool role_of(HighlightRole *role, Context *context, uint32_t at)
{
    const Token *token = &context->tokens->items[at];
    switch (token->kind) {
    case TOKEN_WORD:
        return role_of_word(role, context, at);
    case TOKEN_SIGN:
        if (token->sign != '.' && token->sign != ',')
            context->in_attribute = token->sign == '[' && (!at || token[-1].line != token->line);
        return false;
    case TOKEN_NUMBER:
        *role = HIGHLIGHT_NUMBER;
        return true;
    case TOKEN_COMMENT:
        *role = HIGHLIGHT_COMMENT;
        return true;
    case TOKEN_DIRECTIVE:
        *role = HIGHLIGHT_DIRECTIVE;
        return true;
    default:
        *role = HIGHLIGHT_STRING;
        return true;
    }
}

HighlightSpans highlight_csharp(Pool *pool, const char *text, size_t size)
{
    Tokens tokens = tokens_of_text(text, size);
    Context context = {.tokens = &tokens};
    HighlightSpans spans = {0};
    for (uint32_t at = 0; at < tokens.count; at++) {
        HighlightSpan span = {.start = tokens.items[at].start, .end = tokens.items[at].end};
        if (role_of(&span.role, &context, at))
            vec_push(pool, &spans, span);
    }
    tokens_done(&tokens);
    return spans;
}
