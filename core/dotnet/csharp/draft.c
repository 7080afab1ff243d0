#include "core/dotnet/csharp/draft.h"

#include <limits.h>
#include <stdlib.h>

/* Those that the grammar knows, but for the words of directives. */
static const char *const keywords_by_initial[UCHAR_MAX + 1] = {
    ['_'] = "_",
    ['a'] = "abstract add alias and as ascending assembly async await",
    ['b'] = "base bool break by byte",
    ['c'] = "case catch char checked class const continue",
    ['d'] = "decimal default delegate descending do double",
    ['e'] = "else enum equals event explicit extension extern",
    ['f'] = "false field file finally fixed float for foreach from",
    ['g'] = "get global goto group",
    ['i'] = "if implicit in init int interface internal into is",
    ['j'] = "join",
    ['l'] = "let lock long",
    ['m'] = "managed method module",
    ['n'] = "namespace new nint not notnull nuint null",
    ['o'] = "object on operator or orderby out override",
    ['p'] = "param params partial private property protected public",
    ['r'] = "readonly record ref remove required return",
    ['s'] = "sbyte scoped sealed select set short sizeof stackalloc static string struct switch",
    ['t'] = "this throw true try type typeof typevar",
    ['u'] = "uint ulong unchecked unmanaged unsafe ushort using",
    ['v'] = "var virtual void volatile",
    ['w'] = "when where while with",
    ['y'] = "yield",
};

static void grow(Draft *draft, size_t size)
{
    enum { FIRST_CAPACITY = 128 };
    draft->text.capacity = size < FIRST_CAPACITY ? FIRST_CAPACITY : 2 * size;
    draft->text.data = memory_resize(draft->text.data, draft->text.capacity);
    draft->token_at = memory_resize(draft->token_at, draft->text.capacity * sizeof(uint32_t));
}

/* Nearly always one byte, which a call to copy would take far longer for. */
static inline void add_bytes(Draft *draft, const char *bytes, size_t length, uint32_t token)
{
    const size_t start = draft->text.length;
    if (start + length >= draft->text.capacity)
        grow(draft, start + length + 1);
    for (size_t i = 0; i < length; i++) {
        draft->text.data[start + i] = bytes[i];
        draft->token_at[start + i] = token;
    }
    draft->text.data[draft->text.length += length] = '\0';
}

/* A member's name is none, as the grammar trips on some contextual ones there. */
static bool may_be_keyword(const Tokens *tokens, uint32_t at)
{
    const Token *token = &tokens->items[at];
    const bool names_member = at > 0 && token[-1].sign == '.' && (at == 1 || token[-2].sign != '.');
    const char *keywords = keywords_by_initial[(unsigned char)tokens->text[token->start]];
    return !names_member && keywords && token_among(tokens, at, keywords);
}

/* One keyword stands for all that the grammar takes alike; NULL for any other. */
static const char *keyword_stand_in(const Tokens *tokens, uint32_t at)
{
    if (token_among(tokens, at, "string bool long double decimal object byte char float"))
        return "int";
    if (token_among(tokens, at, "private protected internal virtual override abstract sealed"))
        return "public";
    return token_is(tokens, at, "false") ? "true" : NULL;
}

/* The grammar binds `?.` and `?[` more loosely than C# does, so it gets them without the `?`. */
static bool is_conditional_access(const Token *token)
{
    return token[1].sign == '.' ? token[2].sign != '.'
                                : token[1].sign == '[' && token[2].sign != ']' && token[2].sign != ',' &&
                                      token[-1].end == token->start && token->end == token[1].start;
}

/* The grammar takes `F<(int a, int b)>(x)` and `new List<T>(n) { x }` for comparisons. With `ref readonly`,
 * which lowering drops, a type argument can be nothing else. */
static bool opens_tuple_argument(const Token *token)
{
    enum { LONGEST_TUPLE = 64 };
    if (token[-1].kind != TOKEN_WORD || token[1].sign != '(')
        return false;
    int depth = 0;
    for (size_t i = 1; i < LONGEST_TUPLE && token[i].kind != TOKEN_END; i++) {
        depth += (token[i].sign == '(') - (token[i].sign == ')');
        if (!depth)
            return token[i + 1].sign == '>';
    }
    return false;
}

static bool follows_cast(const Token *first, const Token *name)
{
    while (name > first + 1 && name[-1].sign == '.' && name[-2].kind == TOKEN_WORD)
        name -= 2;
    if (name == first || name[-1].sign != ')')
        return false;
    const Token *start = name - 1;
    while (start > first &&
           (start[-1].kind == TOKEN_WORD || (start[-1].sign && strchr(".<>?[]", start[-1].sign))))
        start--;
    return start > first && start[-1].sign == '(';
}

/* The grammar also takes `F<T>(x)[i]` and `(U)a.F<T>(x)` for comparisons, as `(x)` could stand alone. */
static bool opens_misread_call(const Token *first, const Token *token)
{
    enum { LONGEST_CALL = 256 };
    if (token[-1].kind != TOKEN_WORD)
        return false;
    size_t i = 1;
    for (int angles = 1; angles > 0; i++) {
        const char sign = token[i].sign;
        if (i == LONGEST_CALL || (token[i].kind != TOKEN_WORD && (!sign || !strchr("<>,.?[]", sign))))
            return false;
        angles += (sign == '<') - (sign == '>');
    }
    if (token[i].sign != '(')
        return false;
    if (follows_cast(first, token - 1))
        return true;
    for (int depth = 0; i < LONGEST_CALL && token[i].kind != TOKEN_END; i++) {
        depth += (token[i].sign == '(') - (token[i].sign == ')');
        if (!depth)
            return token[i + 1 + (token[i + 1].sign == '!' || token[i + 1].sign == '?')].sign == '[';
    }
    return false;
}

/* What the parser gets in place of the token, or NULL for the token itself. An interpolated string becomes a
 * call, with its holes as arguments. */
static const char *stand_in(const Tokens *tokens, uint32_t at)
{
    const Token *token = &tokens->items[at];
    switch (token->kind) {
    case TOKEN_WORD:
        return may_be_keyword(tokens, at) ? keyword_stand_in(tokens, at) : "A";
    case TOKEN_NUMBER:
        return "0";
    case TOKEN_STRING:
        return "\"\"";
    case TOKEN_STRING_HEAD:
        return "A(";
    case TOKEN_STRING_JOIN:
        return ",";
    case TOKEN_STRING_TAIL:
        return ")";
    default:
        if (token->sign == '<' && at > 1 &&
            (token_is(tokens, at - 2, "new") || opens_tuple_argument(token) ||
             opens_misread_call(tokens->items, token)))
            return "<ref readonly ";
        return token->sign == '?' && at > 0 && is_conditional_access(token) ? "" : NULL;
    }
}

static bool needs_blank(const Token *before, const Token *token)
{
    if (before->sign && token->sign)
        return before->end != token->start && !strchr("()[]{},;", before->sign) &&
               !strchr("()[]{},;", token->sign);
    return !before->sign && !token->sign;
}

static bool ends_pattern(const Tokens *tokens, uint32_t at)
{
    const Token *token = &tokens->items[at];
    if (token->kind == TOKEN_WORD)
        return token[-1].sign != '.' && !token_is(tokens, at - 1, "var") && token[1].kind == TOKEN_WORD &&
               token_among(tokens, at, "is when select where orderby group by let join from equals");
    if (token->sign == '=')
        return token[-1].sign != '<' && token[-1].sign != '>';
    if (token->sign == ':')
        return token[-1].sign != ':' && token[1].sign != ':';
    if (token->sign == '?')
        return token[-1].end != token->start || token[1].sign != '[' || token[2].sign != ']';
    return !token->sign ? token->kind == TOKEN_STRING_JOIN || token->kind == TOKEN_STRING_TAIL
                        : token->sign == SIGN_ARROW || strchr("&|^!,)]}", token->sign);
}

/* The token after the pattern that starts at `at`. */
static uint32_t pattern_end(const Tokens *tokens, uint32_t at, uint32_t end)
{
    for (int depth = 0, angles = 0; at < end && tokens->items[at].sign != ';'; at++) {
        const Token *token = &tokens->items[at];
        if (!depth && !angles && ends_pattern(tokens, at))
            break;
        depth += (token->sign == '(' || token->sign == '[' || token->sign == '{' ||
                  token->kind == TOKEN_STRING_HEAD) -
                 (token->sign == ')' || token->sign == ']' || token->sign == '}' ||
                  token->kind == TOKEN_STRING_TAIL);
        if (!depth && token->sign == '<')
            angles += token[-1].kind == TOKEN_WORD && !token_among(tokens, at - 1, "is and or not");
        else if (!depth && angles)
            angles -= token->sign == '>';
    }
    return at;
}

/* The grammar lets a pattern swallow what follows it, as in `x is null || y`, or stop short of a `.`. So each
 * is fenced in: `x is {A:null} || y`. */
void draft_add_tokens(Draft *draft, TokenRange range)
{
    const Tokens *tokens = draft->tokens;
    uint32_t fence_end = 0;
    for (uint32_t at = range.start; at < range.end; at++) {
        const Token *token = &tokens->items[at];
        const char *text = stand_in(tokens, at);
        if (at > range.start && needs_blank(token - 1, token))
            add_bytes(draft, " ", 1, at);
        if (text)
            draft_add_text(draft, text, at);
        else
            add_bytes(draft, tokens->text + token->start, token->end - token->start, at);
        if (!text && at >= fence_end && token_is(tokens, at, "is")) {
            fence_end = pattern_end(tokens, at + 1, range.end);
            draft_add_text(draft, "{A:", at);
        }
        if (at + 1 == fence_end)
            draft_add_text(draft, "}", at);
    }
}

void draft_add_text(Draft *draft, const char *text, uint32_t token)
{
    add_bytes(draft, text, strlen(text), token);
}

void draft_done(Draft *draft)
{
    str_done(&draft->text);
    free(draft->token_at);
}
