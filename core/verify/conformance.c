#include "core/verify/conformance.h"

#include "core/base/text.h"

/* Of one response; a list of a thousand items may break the contract a thousand times. */
enum { MOST_BREACHES = 10 };

static void on_ready(Worker *worker)
{
    const Conformance *conformance = worker->context;
    Pool *pool = conformance->pool;
    VEC_EACH (inspection, conformance->inspections) {
        const Promise *promise = &inspection->response->promise;
        const Sent *sent = inspection->sent;
        cJSON *order = cJSON_CreateObject();
        cJSON_AddStringToObject(order, "document",
                                pool_format(pool, "%s/%s", conformance->root, promise->contract->path));
        cJSON_AddStringToObject(
            order, "operation",
            pool_format(pool, "%s %s", promise->operation->method, promise->operation->path));
        cJSON_AddNumberToObject(order, "status", sent->status);
        cJSON_AddItemToObject(order, "headers", cJSON_Duplicate(sent->headers, true));
        if (sent->media_type)
            cJSON_AddStringToObject(order, "mediaType", sent->media_type);
        if (sent->body)
            cJSON_AddStringToObject(order, "body", sent->body);
        worker_send(worker, order);
    }
}

static const char *from_root(const Conformance *conformance, const char *message)
{
    return text_replace(conformance->pool, message, pool_format(conformance->pool, "%s/", conformance->root),
                        "");
}

static void note_unchecked(const Conformance *conformance, const char *reason)
{
    if (!conformance->measurement->unchecked)
        conformance->measurement->unchecked = from_root(conformance, reason);
}

static void on_message(Worker *worker, const cJSON *answer)
{
    Conformance *conformance = worker->context;
    if (conformance->answered == conformance->inspections.count)
        return;
    Strings *breaches = &conformance->inspections.items[conformance->answered++].response->breaches;
    const cJSON *fault, *faults = cJSON_GetObjectItem(answer, "faults");
    cJSON_ArrayForEach(fault, faults)
    {
        const char *breach = cJSON_IsString(fault) ? from_root(conformance, fault->valuestring) : NULL;
        if (breach && breaches->count < MOST_BREACHES && !strings_have(breaches, breach))
            vec_push(conformance->pool, breaches, breach);
    }
    if (message_text(answer, "problem"))
        note_unchecked(conformance, message_text(answer, "problem"));
    if (conformance->answered == conformance->inspections.count)
        worker_hang_up(worker);
}

static void on_end(Worker *worker, int status)
{
    Conformance *conformance = worker->context;
    if (conformance->answered < conformance->inspections.count) {
        const Strings *lines = worker->step.errors.count ? &worker->step.errors : &worker->output;
        const char *reason = worker->step.reason;
        reason =
            reason ? reason : pool_format(conformance->pool, "The validator ended with status %d.", status);
        note_unchecked(conformance, lines->count
                                        ? text_concat(conformance->pool, reason, " ", lines->items[0], NULL)
                                        : reason);
    }
    if (!conformance->starting)
        conformance->on_end(conformance->context);
}

/* Equal responses are checked once. */
static bool is_new(Conformance *conformance, const MeasuredResponse *response, const Sent *sent)
{
    uint64_t hash =
        hash_more(hash_more(0, sent->media_type ? sent->media_type : ""), sent->body ? sent->body : "");
    const cJSON *header;
    cJSON_ArrayForEach(header, sent->headers) hash = hash_more(hash, header->string);
    void **slot =
        map_slot(conformance->pool, &conformance->seen,
                 pool_format(conformance->pool, "%s %llx", response->name, (unsigned long long)hash));
    const bool first = !*slot;
    *slot = conformance;
    return first;
}

void conformance_start(Conformance *conformance)
{
    conformance->inspections.count = conformance->answered = 0;
    VEC_EACH (response, conformance->measurement->responses)
        VEC_EACH (sent, (*response)->examples)
            if ((*response)->promise.declared && is_new(conformance, *response, *sent))
                vec_push(conformance->pool, &conformance->inspections, (Inspection){*response, *sent});

    /* A validator that could not be built is not tried again for the next test project. */
    if (!conformance->inspections.count || conformance->worker.step.reason)
        return;
    conformance->worker = (Worker){.pool = conformance->pool,
                                   .loop = conformance->loop,
                                   .program = conformance->validator,
                                   .context = conformance,
                                   .on_ready = on_ready,
                                   .on_message = on_message,
                                   .on_end = on_end,
                                   .step = conformance->worker.step};
    conformance->starting = true;
    worker_start(&conformance->worker);
    conformance->starting = false;
}
