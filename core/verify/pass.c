#include "core/verify/pass.h"

#include "core/base/text.h"
#include "core/lens/hosts.h"
#include "core/verify/worker.h"

static const char *text_in(const cJSON *event, const char *key)
{
    const char *text = message_text(event, key);
    return text ? text : "";
}

static CaseLog *case_of(PassLog *pass, const char *id)
{
    void **slot = map_slot(pass->pool, &pass->by_id, id);
    if (!*slot) {
        CaseLog *log = *slot = POOL_NEW(pass->pool, CaseLog);
        *log = (CaseLog){.id = id, .owner = "", .method = "", .prepared = pass->unclaimed};
        pass->unclaimed = (SentList){0};
        vec_push(pass->pool, &pass->cases, log);
    }
    return *slot;
}

static void hear_exchange(PassLog *pass, CaseLog *log, const cJSON *event)
{
    Sent *sent = POOL_NEW(pass->pool, Sent);
    *sent = (Sent){.signature = text_in(event, "signature"),
                   .test = log ? log->id : NULL,
                   .method = text_in(event, "method"),
                   .path = *text_in(event, "path") ? text_in(event, "path") : "/",
                   .status = (int)message_number(event, "status"),
                   .media_type = message_text(event, "mediaType"),
                   .headers = cJSON_GetObjectItem(event, "headers"),
                   .has_body = cJSON_IsTrue(cJSON_GetObjectItem(event, "hasBody")),
                   .body = message_text(event, "body"),
                   .values = (int)message_number(event, "values"),
                   .earlier = (int)message_number(event, "earlier")};
    vec_push(pass->pool, log ? &log->responses : &pass->unclaimed, sent);
}

static void hear_result(PassLog *pass, CaseLog *log, const cJSON *event)
{
    const char *word = message_text(event, "outcome");
    const TestOutcome outcome = text_is(word, "passed")    ? TEST_PASSED
                                : text_is(word, "skipped") ? TEST_SKIPPED
                                                           : TEST_FAILED;
    log->owner = text_in(event, "class");
    log->method = pool_format(pass->pool, "%s.%s", log->owner, text_in(event, "method"));
    log->seconds = message_number(event, "seconds");
    if (log->outcome != TEST_FAILED && (outcome != TEST_SKIPPED || log->outcome == TEST_NOT_RUN))
        log->outcome = outcome;
    vec_push(pass->pool, &pass->results,
             (CaseResult){log, text_in(event, "name"), outcome, message_text(event, "message"),
                          message_text(event, "lacks")});
}

static bool may_call(PassLog *pass, CaseLog *log, const char *address)
{
    const char *host = NULL;
    if (address_reach(pass->pool,
                      text_starts(address, "ws") ? pool_format(pass->pool, "http%s", address + 2) : address,
                      &host) != REACH_LIVE)
        return true;
    vec_push(pass->pool, &pass->refused, (RefusedCall){log, address});
    return false;
}

cJSON *pass_hear(PassLog *pass, const cJSON *event)
{
    const char *kind = message_text(event, "event"), *test = message_text(event, "test");
    CaseLog *log = test ? case_of(pass, test) : NULL;
    if (text_is(kind, "call"))
        return cJSON_CreateBool(may_call(pass, log, text_in(event, "address")));
    pass->done |= text_is(kind, "done");
    pass->corrupted |= text_is(kind, "corrupted");
    if (text_is(kind, "exchange"))
        hear_exchange(pass, log, event);
    else if (log && text_is(kind, "result"))
        hear_result(pass, log, event);
    else if (log && text_is(kind, "corrupted"))
        vec_push(pass->pool, &log->corrupted, text_in(event, "signature"));
    else if (log && text_is(kind, "unreadable"))
        log->unreadable = true;
    return NULL;
}

const Sent *case_response(const CaseLog *log, const char *signature)
{
    for (uint32_t i = log ? log->responses.count : 0; i-- > 0;)
        if (text_is(log->responses.items[i]->signature, signature))
            return log->responses.items[i];
    return NULL;
}
