/* C# text as tokens. This is all that most files ever get: tree-sitter sees only the few that matter. */
#pragma once

#include "core/base/text.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_SIGN,        /* one character of punctuation, or `=>` */
    TOKEN_STRING,      /* a whole literal without holes; a char too */
    TOKEN_STRING_HEAD, /* `$"text{` */
    TOKEN_STRING_JOIN, /* `:format}text{` */
    TOKEN_STRING_TAIL, /* `:format}text"` */
    TOKEN_COMMENT,
    TOKEN_DIRECTIVE,
} TokenKind;

enum { SIGN_ARROW = 1 };

typedef struct {
    uint32_t start, end;
    int line;
    uint8_t kind;
    char sign; /* 0 unless it is a TOKEN_SIGN */
} Token;

/* Ends with tokens_done(). Two TOKEN_ENDs follow the last token, so looking ahead needs no check. */
typedef struct {
    const char *text;
    Token *items;
    uint32_t count, capacity;
    bool conditional;  /* the symbols had a say */
    int conflict_line; /* of its first merge marker; or 0 */
    int runaway_line;  /* where a comment or literal starts that swallows the rest of the text; or 0 */
} Tokens;

/* The code that the compiler would see with those symbols defined. `text[size]` must be a NUL. */
Tokens tokens_of_code(const char *text, size_t size, const Strings *symbols);

/* Every branch, with comments and directives. */
Tokens tokens_of_text(const char *text, size_t size);
void tokens_done(Tokens *tokens);

static inline bool token_is(const Tokens *tokens, uint32_t at, const char *word)
{
    const Token *token = &tokens->items[at];
    return token->end - token->start == strlen(word) &&
           memcmp(tokens->text + token->start, word, strlen(word)) == 0;
}

/* Whether the token is one of the space-separated words. */
bool token_among(const Tokens *tokens, uint32_t at, const char *words);

/* Its text, without the `@` of a name. */
char *token_text(Pool *pool, const Tokens *tokens, uint32_t at);

/* How a string literal opens. */
typedef struct {
    size_t length;  /* of all that comes before its content */
    size_t dollars; /* how many braces open a hole */
    size_t quotes;  /* 3 or more in a raw literal, else 1; 0 if no literal starts there */
    bool verbatim;
    char quote;
} StringStyle;

StringStyle string_style(const char *text);
