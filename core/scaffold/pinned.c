#include "core/scaffold/pinned.h"

#include "core/base/text.h"
#include "core/lens/described.h"
#include "core/lens/lens.h"
#include "core/openapi/writer.h"
#include "core/scaffold/blueprint.h"

#define ABOUT_PINNED                                                                                         \
    "Pinned from the source by contract-lens. The contract tests hold the service to this file. To accept "  \
    "a "                                                                                                     \
    "change that is meant, run `contract-lens openapi --write`."

const Contract *pinned_contract(const Service *service)
{
    VEC_EACH (contract, service->contracts)
        if ((*contract)->pinned)
            return *contract;
    return NULL;
}

const Contract *handwritten_contract(const Scan *scan, const Service *service)
{
    VEC_EACH (contract, service->contracts)
        if (!(*contract)->pinned && !scan->adapter->regenerates(scan->snapshot, service, *contract))
            return *contract;
    return NULL;
}

bool contract_declares(const Promise *promise)
{
    if (promise->operation)
        return promise->declared;
    if (!promise->route || !promise->route->method ||
        !text_among(promise->method, "GET PUT POST DELETE OPTIONS HEAD PATCH TRACE"))
        return false;
    bool succeeds = false;
    VEC_EACH (response, promise->route->responses) {
        if (response->status == promise->status && !response->contradicted)
            return true;
        succeeds |= response->status < 400 && !response->contradicted;
    }
    return promise->status == 200 && !succeeds;
}

/* What the test sends to `from`, as if sent to `to`. */
static TestRun redirected(Pool *pool, const TestRun *test, const Service *from, const Service *to)
{
    TestRun copy = {.name = test->name, .at = test->at, .not_running = test->not_running};
    VEC_EACH (exchange, test->exchanges) {
        if (exchange->service == from) {
            vec_push(pool, &copy.exchanges, *exchange);
            vec_last(&copy.exchanges).service = to;
        }
    }
    return copy;
}

const ServiceReport *pinned_report(Pool *pool, const Scan *scan, const ServiceReport *report)
{
    const Service *service = report->service;
    if (!service->contracts.count || pinned_contract(service) || handwritten_contract(scan, service))
        return report;
    Facts *facts = POOL_NEW(pool, Facts);
    vec_push(pool, &facts->services, *service);
    Service *bare = facts->services.items;
    bare->contracts = (Contracts){0};
    VEC_EACH (test, scan->facts.tests)
        vec_push(pool, &facts->tests, redirected(pool, test, service, bare));
    LensInput *input =
        pool_copy(pool, &(LensInput){.facts = facts, .optin_source = "default"}, sizeof *input);
    vec_push(pool, &input->services, bare);
    return lens_judge(pool, input)->services.items;
}

static const char *printed(Pool *pool, const Doc *doc, bool json)
{
    return json ? text_concat(pool, doc_to_json(pool, doc, 2), "\n", NULL) : doc_to_yaml(pool, doc);
}

const char *source_document(Pool *pool, const Service *service, bool json)
{
    return printed(pool, contract_to_doc(pool, contract_of_service(pool, service), NULL), json);
}

static const Doc *mark_of(Pool *pool, const Scan *scan, const Service *service, const Contract *before)
{
    Doc *mark = doc_new(pool, DOC_MAP, (Location){0}), *replaced = doc_new(pool, DOC_LIST, (Location){0});
    if (before)
        VEC_EACH (path, doc_as(doc_get(doc_get(before->root, PINNED_KEY), "replaces"), DOC_LIST)->entries)
            doc_add(pool, replaced, NULL, path->value);
    VEC_EACH (contract, service->contracts)
        if (!(*contract)->pinned && scan->adapter->regenerates(scan->snapshot, service, *contract))
            doc_add_text(pool, replaced, NULL, (*contract)->path);
    doc_add_text(pool, mark, "service", service->project);
    doc_add(pool, mark, "replaces", replaced->entries.count ? replaced : NULL);
    return mark;
}

static const Doc *pinned_doc(Pool *pool, const Scan *scan, const Service *service, bool keep)
{
    const Contract *before = pinned_contract(service), *now = contract_of_service(pool, service);
    if (before && keep)
        return contract_extend_doc(pool, now, before->root);
    const Doc *doc = contract_to_doc(pool, now, ABOUT_PINNED);
    /* The source says nothing of these, and Microcks knows the contract by them. */
    if (before && doc_get(before->root, "info"))
        doc = doc_with(pool, doc, "info", doc_get(before->root, "info"));
    return doc_with(pool, doc, PINNED_KEY, mark_of(pool, scan, service, before));
}

FileChange pinned_change(Pool *pool, const Scan *scan, const Service *service, const char *path, bool keep,
                         Error *error)
{
    FileChange change = {.path = path, .label = LABEL_DRAFT};
    const SourceFile *file = snapshot_find(scan->snapshot, path);
    const Contract *pinned = pinned_contract(service);
    Text *before = file ? POOL_NEW(pool, Text) : NULL;
    if (file && !(pinned && text_is(pinned->path, path))) {
        error_set(error, "%s exists, and is not the pinned contract of %s. Move it away", path,
                  service->name);
        return change;
    }
    const Doc *doc = !file || snapshot_read(before, pool, scan->snapshot, file, error)
                         ? pinned_doc(pool, scan, service, keep)
                         : NULL;
    if (!doc)
        return change;
    const char *text = printed(pool, doc, text_ends_nocase(path, ".json"));
    if (before && text_has(before->data, "\r\n"))
        text = text_replace(pool, text, "\n", "\r\n");
    change.before = before;
    if (!before || !text_is(before->data, text))
        change.after = pool_copy(pool, &(Text){text, strlen(text), before ? before->encoding : ENCODING_UTF8},
                                 sizeof(Text));
    return change;
}
