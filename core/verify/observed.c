#include "core/verify/observed.h"

#include "core/base/text.h"
#include "core/openapi/media.h"
#include "core/repo/file.h"
#include "core/verify/cache.h"
#include "core/verify/runner.h"
#include "core/verify/worker.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const kind_names[] = {[SCHEMA_ANY] = "other",
                                         [SCHEMA_OBJECT] = "object",
                                         [SCHEMA_ARRAY] = "array",
                                         [SCHEMA_STRING] = "string",
                                         [SCHEMA_NUMBER] = "number"};

static const char *file_of(Pool *pool, const char *root, const Service *service)
{
    return cache_path(pool, pool_format(pool, "observed-%016" PRIx64 ".json",
                                        hash_more(hash_more(0, root), service->project)));
}

const char *observed_key(Pool *pool, const Exchange *exchange)
{
    return pool_format(pool, "%s %s %s %d", location_text(pool, exchange->at),
                       exchange->method ? exchange->method : "", exchange->path ? exchange->path : "",
                       exchange->status);
}

/* ---- Saving ---- */

static const char *kind_of(const cJSON *value)
{
    return kind_names[cJSON_IsObject(value)   ? SCHEMA_OBJECT
                      : cJSON_IsArray(value)  ? SCHEMA_ARRAY
                      : cJSON_IsString(value) ? SCHEMA_STRING
                      : cJSON_IsNumber(value) ? SCHEMA_NUMBER
                                              : SCHEMA_ANY];
}

/* The key of a dictionary, such as an id or a date, may be another in the next run. */
static bool is_member_name(const char *name)
{
    return *name && !strpbrk(name, "0123456789");
}

static void add_text(cJSON *object, const char *key, const char *text)
{
    if (text)
        cJSON_AddStringToObject(object, key, text);
}

static cJSON *describe(const Sighting *sighting)
{
    const Sent *sent = sighting->sent;
    cJSON *body = media_is_json(sent->media_type) ? cJSON_Parse(sent->body) : NULL;
    cJSON *facts = cJSON_CreateObject();
    cJSON_AddNumberToObject(facts, "status", sent->status);
    cJSON_AddBoolToObject(facts, "hasBody", sent->has_body);
    add_text(facts, "mediaType", sent->media_type ? sent->media_type : "");
    add_text(facts, "kind", kind_of(body));
    cJSON_AddBoolToObject(facts, "echoesStatus", (int)message_number(body, "status") == sent->status);
    cJSON *members = cJSON_AddObjectToObject(facts, "members"),
          *headers = cJSON_AddObjectToObject(facts, "headers");
    for (const cJSON *member = body && cJSON_IsObject(body) ? body->child : NULL; member;
         member = member->next)
        if (is_member_name(member->string))
            add_text(members, member->string, kind_of(member));
    VEC_EACH (header, sighting->response->promise.headers)
        if (cJSON_GetObjectItem(sent->headers, *header))
            cJSON_AddTrueToObject(headers, *header);
    cJSON_Delete(body);
    return facts;
}

/* Leaves only what `other` has too. */
static void intersect(cJSON *common, const cJSON *other)
{
    for (cJSON *fact = common->child, *next; fact; fact = next) {
        const cJSON *same = cJSON_GetObjectItemCaseSensitive(other, fact->string);
        next = fact->next;
        if (cJSON_IsObject(fact))
            intersect(fact, same);
        else if (!cJSON_Compare(fact, same, true))
            cJSON_Delete(cJSON_DetachItemViaPointer(common, fact));
    }
}

void observed_save(Pool *pool, const Inputs *inputs, const Service *service, const Measurement *measured)
{
    cJSON *root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "inputs", inputs_fingerprint(inputs));
    cJSON *requests = cJSON_AddObjectToObject(root, "requests");
    Map known = {0};
    VEC_EACH (sighting, measured->sightings) {
        const char *key = observed_key(pool, sighting->exchange);
        cJSON *facts = describe(sighting), *earlier = map_get(&known, key);
        if (earlier) {
            intersect(earlier, facts);
            cJSON_Delete(facts);
        } else {
            cJSON_AddItemToObject(requests, key, facts);
            map_put(pool, &known, key, facts);
        }
    }
    char *text = cJSON_PrintUnformatted(root);
    const char *folder = text ? cache_new_folder(pool) : NULL;
    const char *draft = folder ? pool_format(pool, "%s/observed", folder) : NULL;
    if (draft && cache_write(draft, text))
        (void)rename(draft, file_of(pool, inputs->root, service));
    free(text);
    cJSON_Delete(root);
}

/* ---- Loading ---- */

static Schema *schema_of_kind(Pool *pool, const char *kind)
{
    for (SchemaType type = SCHEMA_ANY; type < COUNT_OF(kind_names); type++)
        if (text_is(kind, kind_names[type]))
            return pool_copy(pool, &(Schema){.type = type}, sizeof(Schema));
    return NULL;
}

static Observed *read_facts(Pool *pool, const cJSON *facts)
{
    Observed *observed = POOL_NEW(pool, Observed);
    Schema *schema = schema_of_kind(pool, message_text(facts, "kind"));
    *observed = (Observed){.status = (int)message_number(facts, "status"),
                           .has_body = !cJSON_IsFalse(cJSON_GetObjectItem(facts, "hasBody")),
                           .media_type = pool_strdup(pool, message_text(facts, "mediaType")),
                           .schema = schema,
                           .echoes_status = cJSON_IsTrue(cJSON_GetObjectItem(facts, "echoesStatus"))};
    const cJSON *item, *members = cJSON_GetObjectItem(facts, "members"),
                       *headers = cJSON_GetObjectItem(facts, "headers");
    cJSON_ArrayForEach(item, members) if (schema && item->string)
        vec_push(pool, &schema->members,
                 (SchemaMember){.name = pool_strdup(pool, item->string),
                                .schema = schema_of_kind(pool, item->valuestring),
                                .required = true});
    cJSON_ArrayForEach(item, headers) vec_push(pool, &observed->headers, pool_strdup(pool, item->string));
    return observed;
}

Map observed_load(Pool *pool, const Scan *scan, const Service *service)
{
    const char *path = file_of(pool, scan->root, service);
    Bytes bytes = {0};
    struct stat status;
    Error error = {0};
    cJSON *root =
        path && file_read(&bytes, &status, pool, AT_FDCWD, path, &error) ? cJSON_Parse(bytes.data) : NULL;
    error_done(&error);
    Map all = {0};
    if (!root)
        return all;
    const Inputs inputs = inputs_note(pool, scan->root, scan->adapter->runner->input_endings, scan->snapshot);
    const cJSON *facts, *requests = cJSON_GetObjectItem(root, "requests");
    if (text_is(message_text(root, "inputs"), inputs_fingerprint(&inputs)) && cJSON_IsObject(requests))
        cJSON_ArrayForEach(facts, requests) if (message_number(facts, "status") > 0)
            map_put(pool, &all, pool_strdup(pool, facts->string), read_facts(pool, facts));
    cJSON_Delete(root);
    return all;
}
