/* cJSON parses. It keeps no positions and takes no comments, so one pass before it notes where each key and
 * value starts, and blanks comments and trailing commas. */
#include "core/openapi/document.h"

#include "core/base/text.h"
#include "core/base/utf8.h"

#include <cjson/cJSON.h>
#include <pthread.h>

typedef struct {
    uint32_t offset;
    int line;
} Mark;

typedef struct {
    Pool *pool, *scratch;
    const char *path;
    char *text; /* our own copy */
    VEC(Mark) marks;
    size_t next_mark;
} Reader;

static int count_lines(const char *from, const char *to)
{
    int count = 0;
    for (; from < to; from++)
        count += *from == '\n' || (*from == '\r' && from[1] != '\n');
    return count;
}

/* The end of the comment that starts here; NULL if there is none, or it is never closed. */
static char *comment_end(char *at)
{
    if (at[1] == '/')
        return at + strcspn(at, "\r\n");
    char *close = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return close ? close + 2 : NULL;
}

/* The end of the string that starts here; NULL if its line ends first. */
static char *string_end(char *at)
{
    for (at++;; at += 2) {
        at += strcspn(at, "\"\\\n");
        if (*at == '"')
            return at + 1;
        if (*at != '\\' || !at[1])
            return NULL;
    }
}

static void blank(char *from, const char *to)
{
    for (; from < to; from++)
        if (*from != '\n' && *from != '\r')
            *from = ' ';
}

static size_t word_length(const char *at)
{
    return 1 + strcspn(at + 1, " \t\r\n,:[]{}\"/");
}

/* Where the pass over the tokens stands. */
typedef struct {
    int line, depth;
    char *comma; /* if that is the last token, and follows a value */
    bool after_value;
} Pass;

static char *fail(const Reader *reader, const Pass *pass, Error *error, const char *cause)
{
    error_at(error, reader->path, pass->line, "not valid JSON: %s", cause);
    return NULL;
}

/* Marks the key or value that starts here. Returns the end of its first token, or NULL. */
static char *mark_value(Reader *reader, Pass *pass, char *at, Error *error)
{
    vec_push(reader->scratch, &reader->marks, (Mark){(uint32_t)(at - reader->text), pass->line});
    pass->comma = NULL;
    pass->after_value = *at != '[' && *at != '{';
    if (pass->after_value) {
        char *end = *at == '"' ? string_end(at) : at + word_length(at);
        return end ? end : fail(reader, pass, error, "a string is not closed");
    }
    if (++pass->depth <= DOC_DEEPEST)
        return at + 1;
    error_at(error, reader->path, pass->line, "nested more than %d levels deep", DOC_DEEPEST);
    return NULL;
}

/* Returns the end of the blank, comment or token that starts here, or NULL. */
static char *pass_token(Reader *reader, Pass *pass, char *at, Error *error)
{
    char *end = at + 1;
    if ((unsigned char)*at <= ' ') {
        pass->line += count_lines(at, end);
    } else if (*at == '/') {
        end = comment_end(at);
        if (!end)
            return fail(reader, pass, error, "a stray '/' or an unclosed comment");
        pass->line += count_lines(at, end);
        blank(at, end);
    } else if (*at == ',' || *at == ':') {
        pass->comma = *at == ',' && pass->after_value ? at : NULL;
        pass->after_value = false;
    } else if (*at == ']' || *at == '}') {
        if (pass->comma)
            *pass->comma = ' ';
        *pass = (Pass){.line = pass->line, .depth = pass->depth - 1, .after_value = true};
    } else {
        end = mark_value(reader, pass, at, error);
    }
    return end;
}

static bool mark_tokens(Reader *reader, Error *error)
{
    Pass pass = {.line = 1};
    char *at = reader->text;
    while (at && *at)
        at = pass_token(reader, &pass, at, error);
    return at != NULL;
}

static DocKind kind_of(const cJSON *json)
{
    if (cJSON_IsString(json))
        return DOC_STRING;
    if (cJSON_IsObject(json))
        return DOC_MAP;
    if (cJSON_IsArray(json))
        return DOC_LIST;
    if (cJSON_IsNumber(json))
        return DOC_NUMBER;
    return cJSON_IsBool(json) ? DOC_BOOL : DOC_NULL;
}

static Mark next_mark(Reader *reader)
{
    return reader->next_mark < reader->marks.count ? reader->marks.items[reader->next_mark++] : (Mark){0, 1};
}

static const Doc *convert(Reader *reader, const cJSON *json)
{
    const Mark mark = next_mark(reader);
    Doc *doc = doc_new(reader->pool, kind_of(json), (Location){reader->path, mark.line});
    if (doc->kind == DOC_STRING) {
        doc->text = pool_strdup(reader->pool, json->valuestring);
    } else if (doc->kind < DOC_STRING) {
        const char *word = reader->text + mark.offset;
        doc->text = pool_strndup(reader->pool, word, word_length(word));
    } else if (json->child) {
        doc->entries.capacity = (uint32_t)cJSON_GetArraySize(json);
        doc->entries.items = pool_alloc(reader->pool, doc->entries.capacity * sizeof(DocEntry));
    }
    for (const cJSON *child = json->child; child; child = child->next) {
        const int key_line = child->string ? next_mark(reader).line : 0;
        const Doc *value = convert(reader, child);
        vec_push(reader->pool, &doc->entries,
                 (DocEntry){pool_strdup(reader->pool, child->string), key_line ? key_line : value->at.line,
                            value});
    }
    if (doc->kind == DOC_MAP)
        doc_close_map(reader->pool, doc);
    return doc;
}

static cJSON *parse_locked(const char *text, const char **stop)
{
    /* Every cJSON parse writes to one global error position. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    cJSON *json = cJSON_ParseWithOpts(text, stop, true);
    pthread_mutex_unlock(&lock);
    return json;
}

static const Doc *parse(Reader *reader, Error *error)
{
    const char *stop = reader->text;
    cJSON *json = parse_locked(reader->text, &stop);
    if (!json) {
        const bool early = !stop[strspn(stop, " \t\r\n")];
        while (early && stop > reader->text && (unsigned char)*stop <= ' ')
            stop--;
        error_at(error, reader->path, 1 + count_lines(reader->text, stop), "not valid JSON: %s",
                 early ? "the file ends too early"
                       : "unexpected text; look for a missing comma, colon or quote");
        return NULL;
    }
    const Doc *doc = convert(reader, json);
    cJSON_Delete(json);
    return doc;
}

const Doc *doc_parse_json(Pool *pool, const char *path, const char *text, size_t size, Error *error)
{
    Reader reader = {.pool = pool, .scratch = pool_new(), .path = pool_strdup(pool, path)};
    reader.text = utf8_repair(reader.scratch, text, size);
    const Doc *doc = mark_tokens(&reader, error) ? parse(&reader, error) : NULL;
    pool_free(reader.scratch);
    return doc;
}
