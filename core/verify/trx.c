#include "core/verify/trx.h"

#include "core/base/folder.h"
#include "core/base/text.h"
#include "core/dotnet/projects/xml.h"
#include "core/repo/file.h"

#include <dirent.h>
#include <fcntl.h>

static const char *text_of(const XmlElement *element)
{
    return element && *element->text ? element->text : NULL;
}

static const char *after_last(const char *text, size_t length, const char *separators)
{
    while (length && !strchr(separators, text[length - 1]))
        length--;
    return text + length;
}

/* Frameworks differ in whether a test's name holds its namespace and class. */
static void name_result(TrxResult *result, Pool *pool, const char *shown, const XmlElement *method)
{
    const char *type = xml_attribute(method, "className"), *name = xml_attribute(method, "name");
    type = type ? pool_strndup(pool, type, strcspn(type, ",")) : "";
    name = name ? name : shown;
    const char *short_type = after_last(type, strlen(type), ".+");
    const char *short_name = after_last(name, strcspn(name, "("), ".");
    const char *own =
        *type && text_starts(shown, type) && shown[strlen(type)] == '.' ? shown + strlen(type) + 1 : shown;
    result->id = pool_format(pool, "%s.%s", type, own);
    result->name = *type ? pool_format(pool, "%s.%s", short_type, own) : shown;
    result->method = pool_format(pool, "%s.%.*s", short_type, (int)strcspn(short_name, " ("), short_name);
}

bool trx_parse(TrxResults *results, Pool *pool, const Text *text, const char *path, Error *error)
{
    const XmlElement *root = xml_parse(pool, text, path, error);
    const XmlElement *definitions = xml_child(root, "TestDefinitions"), *listed = xml_child(root, "Results");
    if (!definitions || !listed)
        return root != NULL;
    Map methods = {0};
    VEC_EACH (test, definitions->children)
        if (xml_attribute(*test, "id"))
            map_put(pool, &methods, xml_attribute(*test, "id"), xml_child(*test, "TestMethod"));
    VEC_EACH (element, listed->children) {
        const char *shown = xml_attribute(*element, "testName"), *id = xml_attribute(*element, "testId");
        const char *outcome = xml_attribute(*element, "outcome");
        if (!shown || !outcome)
            continue;
        const XmlElement *output = xml_child(*element, "Output"), *failure = xml_child(output, "ErrorInfo");
        TrxResult result = {.outcome = text_is(outcome, "Passed") ? TEST_PASSED
                                       : text_among(outcome, "NotExecuted Inconclusive Pending")
                                           ? TEST_SKIPPED
                                           : TEST_FAILED,
                            .message = text_of(xml_child(failure, "Message")),
                            .stack = text_of(xml_child(failure, "StackTrace"))};
        if (!result.message && result.outcome == TEST_SKIPPED)
            result.message = text_of(xml_child(output, "StdOut"));
        name_result(&result, pool, shown, id ? map_get(&methods, id) : NULL);
        vec_push(pool, results, result);
    }
    return true;
}

static int compare_results(const void *left, const void *right)
{
    return strcmp(((const TrxResult *)left)->name, ((const TrxResult *)right)->name);
}

bool trx_collect(TrxResults *results, Pool *pool, const char *folder, Error *error)
{
    bool read = true;
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; read && listing && (entry = readdir(listing));) {
        if (!text_ends(entry->d_name, ".trx"))
            continue;
        Text text = {0};
        Bytes bytes = {0};
        struct stat status;
        const char *path = pool_format(pool, "%s/%s", folder, entry->d_name);
        read = file_read(&bytes, &status, pool, AT_FDCWD, path, error) &&
               text_decode(&text, pool, bytes, path, error) &&
               trx_parse(results, pool, &text, entry->d_name, error);
    }
    if (listing)
        closedir(listing);
    folder_remove(folder);
    vec_sort(results, compare_results);
    return read;
}
