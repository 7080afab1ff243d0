/* A starter APIExamples file. */
#include "core/base/text.h"
#include "core/scaffold/microcks.h"
#include "core/scaffold/url.h"

/* Microcks sends a body as text, and fills in what stands between double braces. */
bool draft_can_hold(const TestCase *test)
{
    const Request *request = &test->request;
    if (request->links.count ||
        (request->body && (request->body->kind == DOC_STRING || !media_is_json(request->media_type))))
        return false;
    VEC_EACH (argument, request->arguments)
        if (argument->place == IN_COOKIE ||
            (argument->place == IN_QUERY && argument->spelling == SPELLED_JSON))
            return false;
    return true;
}

const char *draft_example_name(Pool *pool, const TestCase *test)
{
    return pool_format(pool, "returns-%d", test->expect.status);
}

const char *draft_operation_name(Pool *pool, const TestCase *test)
{
    return text_concat(pool, test->request.method, " ", test->request.path, NULL);
}

static const Doc *request_doc(Pool *pool, const Request *request)
{
    Doc *doc = doc_new(pool, DOC_MAP, (Location){0});
    Doc *parameters = doc_new(pool, DOC_MAP, (Location){0}), *headers = doc_new(pool, DOC_MAP, (Location){0});
    VEC_EACH (argument, request->arguments) {
        if (argument->place == IN_QUERY)
            doc_add(pool, parameters, argument->name, argument->value);
        else
            doc_add_text(pool, argument->place == IN_PATH ? parameters : headers, argument->name,
                         argument_text(pool, argument));
    }
    /* The format adds no Content-Type of its own. */
    doc_add_text(pool, headers, "Content-Type", request->body ? request->media_type : NULL);
    doc_add(pool, doc, "parameters", parameters->entries.count ? parameters : NULL);
    doc_add(pool, doc, "headers", headers->entries.count ? headers : NULL);
    doc_add(pool, doc, "body", request->body);
    return doc;
}

const char *draft_examples(Pool *pool, const char *title, const char *version, const TestCases *cases)
{
    Doc *root = doc_new(pool, DOC_MAP, (Location){0});
    doc_add_text(pool, root, "apiVersion", "mocks.microcks.io/v1alpha1");
    doc_add_text(pool, root, "kind", "APIExamples");
    Doc *metadata = doc_open(pool, root, "metadata", DOC_MAP),
        *operations = doc_open(pool, root, "operations", DOC_MAP);
    doc_add_text(pool, metadata, "name", title);
    doc_add_text(pool, metadata, "version", version);
    Map by_name = {0};
    VEC_EACH (test, *cases) {
        const char *name = draft_operation_name(pool, *test);
        void **examples = map_slot(pool, &by_name, name);
        *examples = *examples ? *examples : doc_open(pool, operations, name, DOC_MAP);
        Doc *exchange = doc_open(pool, *examples, draft_example_name(pool, *test), DOC_MAP);
        doc_add(pool, exchange, "request", request_doc(pool, &(*test)->request));
        Doc *response = doc_open(pool, exchange, "response", DOC_MAP);
        doc_add_text(pool, response, "status", pool_format(pool, "%d", (*test)->expect.status));
        doc_add_text(pool, response, "mediaType", (*test)->expect.media_type);
    }
    return text_concat(
        pool, "# DRAFT: the requests that Microcks replays. Review their values, then delete this comment.\n",
        doc_to_yaml(pool, root), NULL);
}
