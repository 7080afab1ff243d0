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

static bool mark_tokens(Reader *reader, Error *error)
{
    int line = 1;
    int depth = 0;
    char *comma = NULL; /* if that is the last token, and follows a value */
    bool after_value = false;
    for (char *at = reader->text, *end = NULL; *at; at = end) {
        end = at + 1;
        if ((unsigned char)*at <= ' ') {
            line += count_lines(at, end);
        } else if (*at == '/') {
            end = comment_end(at);
            if (!end)
                return error_at(error, reader->path, line,
                                "not valid JSON: a stray '/' or an unclosed comment");
            line += count_lines(at, end);
            blank(at, end);
        } else if (*at == ',' || *at == ':') {
            comma = *at == ',' && after_value ? at : NULL;
            after_value = false;
        } else if (*at == ']' || *at == '}') {
            if (comma)
                *comma = ' ';
            comma = NULL;
            after_value = true;
            depth--;
        } else {
            vec_push(reader->scratch, &reader->marks, (Mark){(uint32_t)(at - reader->text), line});
            comma = NULL;
            after_value = *at != '[' && *at != '{';
            if (after_value)
                end = *at == '"' ? string_end(at) : at + word_length(at);
            else if (++depth > DOC_DEEPEST)
                return error_at(error, reader->path, line, "nested more than %d levels deep", DOC_DEEPEST);
            if (!end)
                return error_at(error, reader->path, line, "not valid JSON: a string is not closed");
        }
    }
    return true;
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
