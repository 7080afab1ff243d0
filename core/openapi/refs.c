/* Follows $ref within a file and across the files of a snapshot, and never further. */
#include "core/openapi/reader.h"

#include "core/base/path.h"
#include "core/base/text.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    const Doc *root;
    const char *failure;
} Part;

void reader_problem(ContractReader *reader, Location at, const char *message)
{
    void **seen = map_slot(reader->scratch, &reader->reported,
                           pool_format(reader->scratch, "%s:%d:%s", at.path, at.line, message));
    if (!*seen)
        vec_push(reader->pool, &reader->contract->problems,
                 (ContractProblem){at, pool_strdup(reader->pool, message)});
    *seen = reader;
}

bool reader_grow(ContractReader *reader, size_t amount)
{
    reader->size += amount;
    return reader->size <= LARGEST_MODEL;
}

static char *percent_decode(Pool *pool, const char *text, size_t length)
{
    char *decoded = pool_strndup(pool, text, length);
    char *out = decoded;
    for (const char *at = decoded; *at; at++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            const char digits[] = {at[1], at[2], '\0'};
            at += 2;
            *out++ = (char)strtol(digits, NULL, 16);
        } else {
            *out++ = *at;
        }
    }
    *out = '\0';
    return decoded;
}

static Part read_part(ContractReader *reader, const char *path)
{
    const SourceFile *file = snapshot_find(reader->snapshot, path);
    if (file && text_is(file->path, reader->contract->path))
        return (Part){reader->contract->root, NULL};
    path = pool_strdup(reader->pool, file ? file->path : path);
    vec_push(reader->pool, &reader->inputs, (ContractInput){path, file != NULL, file ? file->stamp : 0});
    if (!strings_have(&reader->contract->parts, path))
        vec_push(reader->pool, &reader->contract->parts, path);
    if (!file)
        return (Part){NULL, pool_format(reader->scratch, "%s is not in the repository", path)};

    Part part = {0};
    Error error = {0};
    Text text = {0};
    if (snapshot_read(&text, reader->scratch, reader->snapshot, file, &error))
        part.root = doc_parse(reader->pool, path, text.data, text.size, &error);
    part.failure = pool_strdup(reader->scratch, error.message);
    error_done(&error);
    return part;
}

/* The file that a $ref written in `from` names. */
static Part part_named(ContractReader *reader, const char *from, const char *name)
{
    if (name[strcspn(name, ":/")] == ':' || text_starts(name, "//"))
        return (Part){NULL, "it is remote; copy that document into the repository"};
    const char *path = *name ? path_resolve(reader->scratch, path_folder(reader->scratch, from), name) : from;
    if (!path)
        return (Part){NULL, "it leads out of the repository"};
    const Part *part = map_get(&reader->files, path);
    if (!part) {
        const Part read = read_part(reader, path);
        part = pool_copy(reader->scratch, &read, sizeof read);
        map_put(reader->scratch, &reader->files, path, part);
    }
    return *part;
}

static const Doc *child_named(const Doc *doc, const char *name)
{
    if (doc->kind != DOC_LIST)
        return doc_get(doc, name);
    char *end = NULL;
    const unsigned long index = strtoul(name, &end, 10);
    return *name && !*end && index < doc->entries.count ? doc->entries.items[index].value : NULL;
}

static void unescape_step(char *step)
{
    char *out = step;
    for (const char *at = step; *at; at++) {
        if (*at == '~' && (at[1] == '0' || at[1] == '1'))
            *out++ = *++at == '0' ? '~' : '/';
        else
            *out++ = *at;
    }
    *out = '\0';
}

static const Doc *resolve(ContractReader *reader, const Doc *ref, int depth);

/* A pointer may pass through a $ref on its way, as in a contract split over files. */
static const Doc *walk_pointer(ContractReader *reader, const Doc *doc, char *pointer, int depth)
{
    char *rest = NULL;
    for (char *step = strtok_r(pointer, "/", &rest); doc && step; step = strtok_r(NULL, "/", &rest)) {
        unescape_step(step);
        const Doc *child = child_named(doc, step);
        if (!child && doc_text(doc, "$ref") && depth < LONGEST_REF_CHAIN) {
            doc = resolve(reader, doc, depth + 1);
            child = doc ? child_named(doc, step) : NULL;
        }
        doc = child;
    }
    return doc;
}

static const Doc *resolve(ContractReader *reader, const Doc *ref, int depth)
{
    if (ref->target)
        return ref->target;
    if (!reader_grow(reader, 1))
        return NULL;
    const Doc *value = doc_get(ref, "$ref");
    const size_t length = strcspn(value->text, "#");
    const char *fragment = value->text + length + (value->text[length] == '#');
    const Part part = part_named(reader, ref->at.path, percent_decode(reader->scratch, value->text, length));
    const Doc *target =
        walk_pointer(reader, part.root, percent_decode(reader->scratch, fragment, strlen(fragment)), depth);
    if (!target)
        reader_problem(reader, value->at,
                       pool_format(reader->scratch, "$ref \"%s\" is not followed: %s", value->text,
                                   part.root ? "nothing has that name" : part.failure));
    /* The reader made these trees, and nobody else sees them yet. */
    ((Doc *)ref)->target = target;
    return target;
}

const Doc *reader_step(ContractReader *reader, const Doc *doc)
{
    const Doc *value = doc_get(doc, "$ref");
    if (value && value->kind == DOC_NULL)
        reader_problem(reader, value->at, "$ref is empty; YAML reads a # that is not in quotes as a comment");
    return doc_text(doc, "$ref") ? resolve(reader, doc, 0) : NULL;
}

const Doc *reader_follow(ContractReader *reader, const Doc *doc)
{
    const Doc *start = doc;
    for (int steps = 0; doc_get(doc, "$ref") && doc_get(doc, "$ref")->text; steps++) {
        if (steps == LONGEST_REF_CHAIN) {
            reader_problem(reader, start->at,
                           pool_format(reader->scratch,
                                       "$ref leads round in a circle, or through more than %d others",
                                       LONGEST_REF_CHAIN));
            return NULL;
        }
        doc = reader_step(reader, doc);
    }
    return doc;
}
