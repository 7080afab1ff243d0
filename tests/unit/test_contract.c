#include "core/base/text.h"
#include "core/openapi/loader.h"
#include "tests/support/fixture.h"

#define HEAD "openapi: 3.1.0\ninfo: {title: Shop, version: 1.10}\n"
#define RETURNING(schema)                                                                                    \
    "paths: {/a: {get: {responses: {200: {content: {application/json: {schema: " schema "}}}}}}}\n"

static const Contract *load(Fixture *fixture, const char *text)
{
    fixture_write(fixture, "api/shop.yaml", text);
    return contract_load(fixture->pool, fixture_snapshot(fixture), "api/shop.yaml");
}

static const Response *first_response(const Contract *contract)
{
    assert_true(contract->operations.count && contract->operations.items[0].responses.count);
    return contract->operations.items[0].responses.items;
}

static void an_operation_is_read_whole(void **state)
{
    Fixture *fixture = *state;
    const Contract *contract =
        load(fixture, HEAD
             "servers: [{url: 'https://{host}/api/{v}/', variables: {host: {default: a}, v: {default: v1, "
             "enum: [v1, v2]}}}]\n"
             "security: [{key: []}]\n"
             "paths:\n"
             "  /items/{id}:\n"
             "    parameters: [{name: id, in: path}, {name: q, in: query}]\n"
             "    put:\n"
             "      parameters: [{name: q, in: query, required: true, examples: {one: {value: 1}}}]\n"
             "      requestBody: {required: true, content: {application/json: {example: {a: 1}}}}\n"
             "      responses:\n"
             "        201:\n"
             "          headers: {ETag: {$ref: '#/components/a~1b%20c'}, Content-Type: {required: true}}\n"
             "        x-note: none\n"
             "    get: {security: [{}, {key: []}]}\n"
             "components: {a/b c: {required: true}}\n");
    assert_string_equal(contract->version, "1.10");
    assert_string_equal(text_join(fixture->pool, &contract->base_paths, " "), "/api/v1 /api/v2");
    assert_int_equal(contract->operations.count, 2);
    const Operation *put = contract->operations.items;
    assert_string_equal(put->method, "PUT");
    assert_true(put->secured && put->request_required && !put[1].secured);
    assert_int_equal(put->parameters.count, 2);
    assert_true(put->parameters.items[0].required && put->parameters.items[1].required);
    assert_string_equal(put->parameters.items[0].examples.items[0].name, "one");
    assert_null(put->request.items[0].examples.items[0].name);
    assert_int_equal(put->responses.count, 1);
    assert_int_equal(put->responses.items[0].at.line, 12);
    assert_int_equal(put->responses.items[0].headers.count, 1);
    assert_true(put->responses.items[0].headers.items[0].required);
}

static void swagger_has_the_same_model(void **state)
{
    const Contract *contract = load(*state, "swagger: '2.0'\nbasePath: /v2/\nproduces: [text/csv]\n"
                                            "paths: {/a: {post: {parameters: [{name: b, in: body, schema: "
                                            "{type: array}}, {name: n, in: query, type: integer}],\n"
                                            "  responses: {200: {schema: {type: string}, examples: "
                                            "{text/csv: x}}, 204: {description: none}}}}}\n");
    const Operation *post = contract->operations.items;
    assert_string_equal(contract->base_paths.items[0], "/v2");
    assert_int_equal(post->request.items[0].schema->type, SCHEMA_ARRAY);
    assert_int_equal(post->parameters.items[0].schema->type, SCHEMA_INTEGER);
    assert_string_equal(post->responses.items[0].contents.items[0].media_type, "text/csv");
    assert_int_equal(post->responses.items[0].contents.items[0].examples.count, 1);
    assert_int_equal(post->responses.items[1].contents.count, 0);
}

static void schemas_join_and_cycle_across_files(void **state)
{
    Fixture *fixture = *state;
    fixture_write(
        fixture, "base.json",
        "{\"Base\": {\"properties\": {\"id\": {\"type\": [\"integer\", \"string\"], \"pattern\": \"x\"}}}}");
    fixture_write(fixture, "api/node.yaml",
                  "allOf: [{$ref: '../base.json#/Base'}, {$ref: node.yaml}]\nrequired: [id]\n"
                  "properties: {next: {oneOf: [{type: 'null'}, {$ref: '#'}]}}\n");
    const Contract *contract = load(fixture, HEAD RETURNING("{$ref: ./node.yaml}"));
    const Schema *node = first_response(contract)->contents.items[0].schema;
    assert_int_equal(contract->problems.count, 0);
    assert_true(contract_has_file(contract, "base.json"));
    assert_int_equal(node->members.count, 2);
    const SchemaMember *next = node->members.items;
    assert_true(next->schema->nullable && !next->required && next[1].required);
    assert_int_equal(next[1].schema->type, SCHEMA_INTEGER);
    assert_ptr_equal(next->schema->members.items[0].schema, next->schema);
}

static void references_that_lead_nowhere_are_reported(void **state)
{
    static const char *const references[][2] = {
        {"https://example.test/r.yaml", "remote"}, {"../../r.yaml", "out of the repository"},
        {"/etc/r.yaml", "out of the repository"},  {"gone.yaml", "api/gone.yaml is not in the repository"},
        {"#/none", "nothing has that name"},       {"#/paths/~1a/get/responses/200", "circle"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        const Contract *contract = load(
            fixture, pool_format(fixture->pool, HEAD "paths: {/a: {get: {responses: {200: {$ref: '%s'}}}}}",
                                 references[i][0]));
        assert_true(first_response(contract)->unfollowed);
        assert_int_equal(contract->problems.count, 1);
        assert_int_equal(contract->problems.items[0].at.line, 3);
        assert_non_null(strstr(contract->problems.items[0].message, references[i][1]));
    }
    assert_true(load(fixture, HEAD "paths: {/a: {$ref: gone.yaml}}")->incomplete);
}

static void contracts_are_found_by_content(void **state)
{
    Fixture *fixture = *state;
    fixture_write(fixture, "a.yml", HEAD);
    fixture_write(fixture, "b.json", "{\"openapi\": \"3.0.1\",\n\"paths\": {]}");
    fixture_write(fixture, "tools.json", "{\"dependencies\": {\"swagger\": \"2.1.0\"}}");
    fixture_write(fixture, "chart.yaml", "data: {{ x }}\n  openapi: 3.0.0\n");
    fixture_write(fixture, "a.apiexamples",
                  "kind: APIExamples\nmetadata: {name: Shop, version: '1.10'}\n"
                  "operations: {GET /a: {one: {request: {}, response: {status: 200}}}}\n");
    fixture_write(fixture, "old.yaml", "kind: APIMetadata\nmetadata: {name: Shop, version: '0.9'}\n");
    const Contracts contracts = contracts_load(fixture->pool, NULL, fixture_snapshot(fixture));
    assert_int_equal(contracts.count, 2);
    const Contract *shop = contracts.items[0];
    assert_string_equal(text_join(fixture->pool, &shop->secondaries, " "), "a.apiexamples");
    assert_string_equal(shop->api_examples.items[0].operation, "GET /a");
    assert_string_equal(shop->notes.items[0].at.path, "old.yaml");
    assert_true(contracts.items[1]->broken);
    assert_int_equal(contracts.items[1]->problems.items[0].at.line, 2);
}

static void the_cache_follows_referred_files(void **state)
{
    Fixture *fixture = *state;
    ContractCache *cache = contract_cache_new();
    fixture_write(fixture, "shop.yaml", HEAD "paths: {/a: {$ref: a.yaml}}");
    const Contract *without = contracts_load(fixture->pool, cache, fixture_snapshot(fixture)).items[0];
    fixture_write(fixture, "a.yaml", "get: {}");
    const Snapshot *snapshot = fixture_snapshot(fixture);
    const Contract *with = contracts_load(fixture->pool, cache, snapshot).items[0];
    const Contract *again = contracts_load(fixture->pool, cache, snapshot).items[0];
    contract_cache_free(cache);
    assert_true(without->incomplete && text_is(without->title, "Shop"));
    assert_int_equal(with->operations.count, 1);
    assert_ptr_equal(again->root, with->root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_operation_is_read_whole),
        FIXTURE_TEST(swagger_has_the_same_model),
        FIXTURE_TEST(schemas_join_and_cycle_across_files),
        FIXTURE_TEST(references_that_lead_nowhere_are_reported),
        FIXTURE_TEST(contracts_are_found_by_content),
        FIXTURE_TEST(the_cache_follows_referred_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
