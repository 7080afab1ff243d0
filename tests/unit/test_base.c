#include "core/base/map.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

enum { MANY = 5000 };

static void a_restored_pool_is_as_it_was_saved(void **state)
{
    (void)state;
    Pool *pool = pool_new();
    Strings *names = POOL_NEW(pool, Strings);
    char *first = pool_strdup(pool, "first");
    vec_push(pool, names, first);
    PoolImage *image = pool_save(pool);
    for (int round = 0; round < 3; round++) {
        first[0] = 'F';
        for (int i = 0; i < MANY; i++)
            vec_push(pool, names, "more");
        pool_restore(pool, image);
        assert_int_equal(names->count, 1);
        assert_string_equal(names->items[0], "first");
        assert_int_equal(*POOL_NEW(pool, uint64_t), 0);
    }
    free(image);
    pool_free(pool);
}

static void a_map_keeps_every_key_as_it_grows(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    Map map = {0};
    for (int i = 0; i < MANY; i++) {
        const char *key = pool_format(pool, "key %d", i);
        map_put(pool, &map, key, key);
    }
    for (int i = 0; i < MANY; i++)
        assert_string_equal(map_get(&map, pool_format(pool, "key %d", i)), pool_format(pool, "key %d", i));
    assert_null(map_get(&map, "key"));
    assert_int_equal(map.count, MANY);
}

static void only_whole_words_are_among_others(void **state)
{
    (void)state;
    assert_true(text_among("Get", "GetAsync TryGet Get"));
    assert_true(text_among("GetAsync", "GetAsync TryGet"));
    assert_false(text_among("Get", "GetAsync TryGet"));
    assert_false(text_among("TryGetValue", "GetAsync TryGet"));
    assert_false(text_among("", "Get"));
    assert_false(text_among(NULL, "Get"));
}

static void a_path_never_resolves_out_of_the_root(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    assert_string_equal(path_resolve(pool, "tests/A", "..\\..\\src/./B.csproj"), "src/B.csproj");
    assert_null(path_resolve(pool, "tests", "../../etc"));
    assert_null(path_resolve(pool, "tests", "/etc"));
    assert_string_equal(path_relative(pool, "tests/A", "src/B.csproj"), "../../src/B.csproj");
    assert_false(path_is_inside("tests2/A", "tests"));
}

static void count_visit(void *visits, size_t index, size_t worker)
{
    ((int *)visits)[index] += worker < parallel_workers();
}

static void a_parallel_loop_visits_each_index_once(void **state)
{
    int *visits = pool_alloc(((Fixture *)*state)->pool, MANY * sizeof(int));
    parallel_for(MANY, count_visit, visits);
    for (int i = 0; i < MANY; i++)
        assert_int_equal(visits[i], 1);
}

static void visit_a_row(void *visits, size_t row, size_t worker)
{
    (void)worker;
    parallel_for(MANY, count_visit, (int *)visits + row * MANY);
}

static void parallel_loops_nest(void **state)
{
    const size_t rows = 20;
    int *visits = pool_alloc(((Fixture *)*state)->pool, rows * MANY * sizeof(int));
    parallel_for(rows, visit_a_row, visits);
    for (size_t i = 0; i < rows * MANY; i++)
        assert_int_equal(visits[i], 1);
}

static void hashes_are_those_that_stored_journals_hold(void **state)
{
    (void)state;
    uint64_t sum = 0;
    for (size_t length = 0; length <= 17; length++)
        sum = sum * 31 + hash_bytes("tests/\xC3\x84pi/Api.csproj", length);
    assert_int_equal(sum, UINT64_C(0xC794A9EB7A36B6F6));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_pool_is_as_it_was_saved),
        FIXTURE_TEST(a_map_keeps_every_key_as_it_grows),
        cmocka_unit_test(only_whole_words_are_among_others),
        FIXTURE_TEST(a_path_never_resolves_out_of_the_root),
        FIXTURE_TEST(a_parallel_loop_visits_each_index_once),
        FIXTURE_TEST(parallel_loops_nest),
        cmocka_unit_test(hashes_are_those_that_stored_journals_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
