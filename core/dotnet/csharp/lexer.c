#include "core/dotnet/csharp/lexer.h"

#include "core/dotnet/csharp/directives.h"

#include <stdlib.h>

enum { DEEPEST_HOLE = 32, BYTES_PER_TOKEN = 8, LOOKAHEAD = 2 };

/* An open hole of an interpolated string. */
typedef struct {
    StringStyle style;
    size_t brackets; /* open inside it */
} Hole;

typedef struct {
    Tokens tokens;
    const char *end;
    int line;
    Directives directives; /* without symbols, all text is kept */
    Hole holes[DEEPEST_HOLE];
    size_t hole_count;
} Lexer;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* What each ASCII character can be: part of a word, a sign that needs no look around, or something else. */
enum { IN_WORD = 'w', PLAIN_SIGN = 's' };
static const char classes[256] = "................................"
                                 ".s...ss.ssssss..wwwwwwwwwwss...s"
                                 ".wwwwwwwwwwwwwwwwwwwwwwwwwwssssw"
                                 "swwwwwwwwwwwwwwwwwwwwwwwwwws.sss";

static inline bool is_ascii_word(char c)
{
    return classes[(unsigned char)c] == IN_WORD;
}

/* The length of the no-break space or stray byte order mark there, which C# takes as a blank; else 0. */
static size_t wide_blank(const char *at)
{
    if (text_starts(at, "\xC2\xA0"))
        return 2;
    return text_starts(at, "\xEF\xBB\xBF") ? 3 : 0;
}

static inline const char *skip_word(const char *at)
{
    for (;; at++) {
        while (is_ascii_word(*at))
            at++;
        if ((unsigned char)*at < 0x80 || wide_blank(at))
            return at;
    }
}

static const char *skip_number(const char *at)
{
    const bool hexadecimal = at[0] == '0' && (at[1] | ' ') == 'x';
    for (at++;; at++) {
        const bool exponent = !hexadecimal && (at[-1] | ' ') == 'e' && (*at == '+' || *at == '-');
        if (!is_ascii_word(*at) && !((*at == '.' || exponent) && is_digit(at[1])))
            return at;
    }
}

static const char *line_end(const char *at)
{
    return at + strcspn(at, "\r\n");
}

static size_t run_length(const char *at)
{
    size_t length = 1;
    while (at[length] == *at)
        length++;
    return length;
}

static inline void count_line(Lexer *lexer, const char *at)
{
    lexer->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static inline const char *add(Lexer *lexer, TokenKind kind, const char *start, const char *end, int line)
{
    Tokens *tokens = &lexer->tokens;
    if (tokens->count == tokens->capacity) {
        tokens->capacity *= 2;
        tokens->items = memory_resize(tokens->items, tokens->capacity * sizeof(Token));
    }
    tokens->items[tokens->count++] =
        (Token){(uint32_t)(start - tokens->text), (uint32_t)(end - tokens->text), line, (uint8_t)kind, 0};
    return end;
}

static const char *add_trivia(Lexer *lexer, TokenKind kind, const char *start, const char *end, int line)
{
    return lexer->directives.symbols ? end : add(lexer, kind, start, end, line);
}

static const char *read_comment(Lexer *lexer, const char *start)
{
    const int line = lexer->line;
    if (start[1] == '/')
        return add_trivia(lexer, TOKEN_COMMENT, start, line_end(start), line);
    const char *at = start + 2;
    for (; at < lexer->end && (at[0] != '*' || at[1] != '/'); at++)
        count_line(lexer, at);
    if (at == lexer->end)
        lexer->tokens.runaway_line = line;
    return add_trivia(lexer, TOKEN_COMMENT, start, at < lexer->end ? at + 2 : at, line);
}

/* Reads a directive or merge marker, and passes over the lines that it turns off. */
static const char *read_directive(Lexer *lexer, const char *at)
{
    if (!lexer->directives.symbols)
        return add(lexer, TOKEN_DIRECTIVE, at, line_end(at), lexer->line);
    const int line = lexer->line;
    if (*at != '#' && !lexer->tokens.conflict_line)
        lexer->tokens.conflict_line = line;
    directives_read(&lexer->directives, at);
    for (at = line_end(at); directives_skip(&lexer->directives); at = line_end(at)) {
        if (at == lexer->end) {
            lexer->tokens.runaway_line = line;
            break;
        }
        count_line(lexer, at++);
        const char *first = at + strspn(at, " \t");
        if (*first == '#' || is_merge_marker(at))
            directives_read(&lexer->directives, first);
    }
    return at;
}

typedef enum { AT_QUOTE, AT_HOLE, AT_NOTHING } Stop;

/* A run of quotes or braces is text if a raw literal needs more of them, or if they are all doubled. */
static bool is_delimiter(const StringStyle *style, size_t length, size_t needed)
{
    return style->quotes > 1 ? length >= needed : length % 2;
}

/* Moves past a literal's text and whatever stops it. */
static Stop skip_content(Lexer *lexer, const char **position, const StringStyle *style)
{
    const bool plain = style->quotes == 1 && !style->verbatim;
    const char *at = *position;
    Stop stop = AT_NOTHING;
    while (stop == AT_NOTHING && at < lexer->end && !(plain && (*at == '\n' || *at == '\r'))) {
        size_t length = 1;
        if (*at == style->quote) {
            length = plain ? 1 : run_length(at);
            stop = is_delimiter(style, length, style->quotes) ? AT_QUOTE : stop;
        } else if (*at == '{' && style->dollars) {
            length = run_length(at);
            stop = is_delimiter(style, length, style->dollars) ? AT_HOLE : stop;
        } else if (*at == '\\' && plain && (unsigned char)at[1] >= ' ') {
            length = 2;
        } else {
            count_line(lexer, at);
        }
        at += length;
    }
    *position = at;
    return stop;
}

/* Reads a literal, or what follows a hole in it, from `at` up to its end or its next hole. */
static const char *read_string(Lexer *lexer, const char *start, const char *at, StringStyle style,
                               bool resumed)
{
    const int line = lexer->line;
    if (lexer->hole_count == DEEPEST_HOLE)
        style.dollars = 0;
    const Stop stop = skip_content(lexer, &at, &style);
    if (stop == AT_HOLE) {
        lexer->holes[lexer->hole_count++] = (Hole){style, 0};
        return add(lexer, resumed ? TOKEN_STRING_JOIN : TOKEN_STRING_HEAD, start, at, line);
    }
    if (stop == AT_NOTHING) {
        lexer->hole_count = 0;
        if (lexer->line > line)
            lexer->tokens.runaway_line = line;
    } else if ((at[0] | ' ') == 'u' && at[1] == '8') {
        at += 2;
    }
    return add(lexer, resumed ? TOKEN_STRING_TAIL : TOKEN_STRING, start, at, line);
}

/* Follows the brackets in the innermost hole, and tells whether its expression ends at this sign. */
static bool ends_hole(Lexer *lexer, const char *at)
{
    Hole *hole = &lexer->holes[lexer->hole_count - 1];
    if (*at == '(' || *at == '[' || *at == '{')
        hole->brackets++;
    else if (hole->brackets)
        hole->brackets -= *at == ')' || *at == ']' || *at == '}';
    else if (*at == ';')
        lexer->hole_count = 0; /* it was never closed */
    else
        return *at == '}' || (*at == ':' && at[1] != ':' && at[-1] != ':');
    return false;
}

static const char *read_sign(Lexer *lexer, const char *at)
{
    if (lexer->hole_count && ends_hole(lexer, at))
        return read_string(lexer, at, at, lexer->holes[--lexer->hole_count].style, true);
    const bool arrow = at[0] == '=' && at[1] == '>';
    const char *end = add(lexer, TOKEN_SIGN, at, at + 1 + arrow, lexer->line);
    vec_last(&lexer->tokens).sign = (char)(arrow ? SIGN_ARROW : *at);
    return end;
}

/* Reads what starts with anything but a blank or an ASCII word. */
static const char *read_other(Lexer *lexer, const char *at)
{
    const bool opens_line = at == lexer->tokens.text || at[-1] == '\n';
    if (*at == '#' || (opens_line && is_merge_marker(at)))
        return read_directive(lexer, at);
    if (*at == '/' && (at[1] == '/' || at[1] == '*'))
        return read_comment(lexer, at);
    if (*at == '.' && is_digit(at[1]) && (opens_line || at[-1] != '.'))
        return add(lexer, TOKEN_NUMBER, at, skip_number(at), lexer->line);
    if (*at == '"' || *at == '\'' || *at == '$' || *at == '@') {
        const StringStyle style = string_style(at);
        if (style.quotes)
            return read_string(lexer, at, at + style.length, style, false);
        if (*at == '$')
            return add(lexer, TOKEN_NUMBER, at, at + run_length(at), lexer->line);
    } else if ((unsigned char)*at < 0x80) {
        return read_sign(lexer, at);
    }
    return wide_blank(at) ? at + wide_blank(at) : add(lexer, TOKEN_WORD, at, skip_word(at + 1), lexer->line);
}

static Tokens read_tokens(const char *text, size_t size, const Strings *symbols)
{
    Lexer lexer = {.tokens.text = text, .end = text + size, .line = 1, .directives.symbols = symbols};
    lexer.tokens.capacity = (uint32_t)(size / BYTES_PER_TOKEN + LOOKAHEAD);
    lexer.tokens.items = memory_resize(NULL, lexer.tokens.capacity * sizeof(Token));
    for (const char *at = text; at < lexer.end;) {
        if (*at == ' ') {
            at += at[1] == ' ' ? strspn(at, " ") : 1;
        } else if (is_ascii_word(*at)) {
            at = is_digit(*at) ? add(&lexer, TOKEN_NUMBER, at, skip_number(at), lexer.line)
                               : add(&lexer, TOKEN_WORD, at, skip_word(at), lexer.line);
        } else if (classes[(unsigned char)*at] == PLAIN_SIGN && !lexer.hole_count) {
            add(&lexer, TOKEN_SIGN, at, at + 1, lexer.line);
            vec_last(&lexer.tokens).sign = *at++;
        } else if ((unsigned char)*at < ' ') {
            count_line(&lexer, at++);
        } else {
            at = read_other(&lexer, at);
        }
    }
    for (size_t i = 0; i < LOOKAHEAD; i++)
        add(&lexer, TOKEN_END, lexer.end, lexer.end, lexer.line);
    lexer.tokens.count -= LOOKAHEAD;
    lexer.tokens.conditional = lexer.directives.consulted;
    directives_done(&lexer.directives);
    return lexer.tokens;
}

Tokens tokens_of_code(const char *text, size_t size, const Strings *symbols)
{
    return read_tokens(text, size, symbols);
}

Tokens tokens_of_text(const char *text, size_t size)
{
    return read_tokens(text, size, NULL);
}

void tokens_done(Tokens *tokens)
{
    free(tokens->items);
    *tokens = (Tokens){0};
}

bool token_among(const Tokens *tokens, uint32_t at, const char *words)
{
    const Token *token = &tokens->items[at];
    const char *text = tokens->text + token->start;
    const size_t length = token->end - token->start;
    if (token->kind != TOKEN_WORD)
        return false;
    for (const char *word = strchr(words, *text); word; word = strchr(word + 1, *text))
        if ((word == words || word[-1] == ' ') && strncmp(word, text, length) == 0 &&
            (word[length] == ' ' || !word[length]))
            return true;
    return false;
}

char *token_text(Pool *pool, const Tokens *tokens, uint32_t at)
{
    const Token *token = &tokens->items[at];
    const uint32_t start = token->start + (tokens->text[token->start] == '@');
    return pool_strndup(pool, tokens->text + start, token->end - start);
}

StringStyle string_style(const char *text)
{
    StringStyle style = {.verbatim = *text == '@'};
    const char *at = text + style.verbatim;
    style.dollars = *at == '$' ? run_length(at) : 0;
    at += style.dollars;
    if (*at == '@') {
        style.verbatim = true;
        at++;
    }
    style.quote = *at;
    if (*at == '"' && !style.verbatim && at[1] == '"' && at[2] == '"')
        style.quotes = run_length(at);
    else
        style.quotes = *at == '"' || (*at == '\'' && at == text);
    style.length = (size_t)(at - text) + style.quotes;
    return style;
}
