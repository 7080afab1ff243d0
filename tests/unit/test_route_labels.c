#include "core/base/text.h"
#include "tests/support/fixture.h"
#include "views/routes.h"

static RouteSet set_of(Pool *pool, const char *paths)
{
    RouteSet set = {.pool = pool};
    const Strings each = text_split(pool, paths, ' ');
    VEC_EACH (path, each)
        route_set_add(&set, *path);
    return set;
}

static void a_shared_prefix_ends_at_a_segment(void **state)
{
    (void)state;
    Pool *pool = pool_new();
    const RouteSet set = set_of(pool, "/api/v1/user /api/v1/users/{id} /api/v1");
    assert_string_equal(route_set_prefix(&set, set.shared), "/api/v1");
    assert_string_equal(route_set_label(&set, "/api/v1/users/{id}", set.shared, 20), "/users/{id}");
    assert_string_equal(route_set_label(&set, "/api/v1", set.shared, 20), "/");
    pool_free(pool);
}

static void what_tells_routes_apart_stays(void **state)
{
    static const struct {
        const char *path, *others;
        int width;
        const char *label;
    } cases[] = {
        {"/shops/{shopNumber}/staff", "", 25, "/shops/{shopNumber}/staff"},
        {"/shops/{shopNumber}/staff", "", 20, "/shops/{…}/staff"},
        {"/shops/northern/weekly/staff", "/shops/northern/weekly/stock", 16, "/shops/…/staff"},
        {"/shops/northern/weekly/staff", "/shops/southern/weekly/staff", 18, "…/northern/…/staff"},
        {"/notificationaddresses", "/notificationsettings", 15, "/notificationa…"},
        {"/notificationaddresses", "/notificationsettings", 8, "/…resses"},
        {"/bibliothèque-générale", "", 11, "/bibliothè…"},
    };
    (void)state;
    Pool *pool = pool_new();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const RouteSet set = set_of(pool, pool_format(pool, "%s %s", cases[i].path, cases[i].others));
        assert_string_equal(route_set_label(&set, cases[i].path, 0, cases[i].width), cases[i].label);
    }
    pool_free(pool);
}

/* Every route of up to three of these segments. Three trimmed ones take 18 columns. */
static void labels_fit_and_differ_at_any_width(void **state)
{
    static const char *const segments[] = {"", "/organizations", "/{organizationNumber}", "/contactpoints",
                                           "/contactinformation"};
    enum { KINDS = COUNT_OF(segments), LEAST = 18 };
    (void)state;
    Pool *pool = pool_new();
    RouteSet set = {.pool = pool};
    for (int n = 1; n < KINDS * KINDS * KINDS; n++)
        route_set_add(&set, text_concat(pool, segments[n % KINDS], segments[n / KINDS % KINDS],
                                        segments[n / KINDS / KINDS], NULL));
    for (int width = 1; width <= set.widest; width++) {
        Map labels = {0};
        VEC_EACH (route, set.routes) {
            const char *path = text_concat(pool, "/", text_join(pool, route, "/"), NULL);
            const char *label = route_set_label(&set, path, 0, width);
            assert_in_range(text_columns(label), 1, width);
            map_put(pool, &labels, label, path);
        }
        assert_true(width < LEAST || labels.count == set.routes.count);
    }
    pool_free(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shared_prefix_ends_at_a_segment),
        cmocka_unit_test(what_tells_routes_apart_stays),
        cmocka_unit_test(labels_fit_and_differ_at_any_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
