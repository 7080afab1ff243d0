#include "core/base/text.h"
#include "tests/support/fixture.h"
#include "tui/config.h"
#include "tui/editor.h"

#include <stdlib.h>

static bool load(Config *config, Fixture *fixture, const char *settings, const char *theme)
{
    setenv("XDG_CONFIG_HOME", fixture->root, 1);
    if (settings)
        fixture_write(fixture, "contract-lens/config.yaml", settings);
    return config_load(config, fixture->pool, theme, &fixture->error);
}

static const Theme *chosen(const Config *config)
{
    return &config->themes.items[config->theme];
}

static void test_no_file_and_an_empty_one_give_the_defaults(void **state)
{
    const char *const files[] = {NULL, "", "# nothing yet\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Config config;
        assert_true(load(&config, *state, files[i], NULL));
        assert_int_equal(config.themes.count, 5);
        assert_string_equal(chosen(&config)->name, "default");
        assert_true(config.mouse);
    }
}

static void test_settings_are_read_as_windows_saves_them(void **state)
{
    Config config;
    assert_true(load(&config, *state, "\xEF\xBB\xBFTheme: Light\r\nmouse: FALSE\r\neditor: nano\r\n", NULL));
    assert_string_equal(chosen(&config)->name, "light");
    assert_string_equal(config.editor, "nano");
    assert_false(config.mouse);
}

static void test_a_binding_takes_its_key_from_the_defaults(void **state)
{
    Config config;
    assert_true(load(&config, *state, "keys:\n  fix: [e, Ctrl-X]\n  quit:\n", NULL));
    assert_string_equal(text_join(((Fixture *)*state)->pool, &config.keymap.keys[ACTION_FIX], " "),
                        "e ctrl-x");
    assert_null(keymap_key(&config.keymap, ACTION_EDIT));
    assert_null(keymap_key(&config.keymap, ACTION_QUIT));
}

static void test_an_own_theme_overrides_only_what_it_names(void **state)
{
    Config config;
    fixture_write(*state, "contract-lens/themes/mine.yaml",
                  "extends: dark\nfail: bright-red on 17 underline\n");
    assert_true(load(&config, *state, "theme: mine\n", NULL));
    const Look *looks = chosen(&config)->looks;
    assert_int_equal(looks[ROLE_FAIL].foreground, 9);
    assert_int_equal(looks[ROLE_FAIL].background, 17);
    assert_int_equal(looks[ROLE_FAIL].attributes, LOOK_UNDERLINE);
    assert_int_equal(looks[ROLE_PASS].foreground,
                     themes_find(&config.themes, "dark")->looks[ROLE_PASS].foreground);
}

static void test_no_color_outranks_the_file_but_not_the_flag(void **state)
{
    Config by_variable, by_flag;
    setenv("NO_COLOR", "1", 1);
    const bool loaded =
        load(&by_variable, *state, "theme: dark\n", NULL) && load(&by_flag, *state, NULL, "light");
    unsetenv("NO_COLOR");
    assert_string_equal(loaded ? chosen(&by_variable)->name : "", "monochrome");
    assert_string_equal(loaded ? chosen(&by_flag)->name : "", "light");
}

static void test_a_mistake_is_named_with_its_line(void **state)
{
    Fixture *fixture = *state;
    fixture_write(fixture, "contract-lens/odd.yaml", "pass: green\nfail: crimson\n");
    const char *const cases[][2] = {
        {"mouse: true\ntheme: neon\n", "config.yaml:2: there is no theme named 'neon'"},
        {"mouse: sometimes\n", "config.yaml:1: mouse must be true or false"},
        {"keys:\n  fly: f\n", "config.yaml:2: there is no action named 'fly'"},
        {"keys:\n  fix: ctrl-c\n", "config.yaml:2: 'ctrl-c' is not a key"},
        {"colour: red\n", "config.yaml:1: 'colour' is not understood"},
        {"theme: odd.yaml\n", "odd.yaml:2: 'crimson' is neither a colour"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Config config;
        assert_false(load(&config, fixture, cases[i][0], NULL));
        if (!text_has(fixture->error.message, cases[i][1]))
            fail_msg("%s", fixture->error.message);
    }
}

static void test_every_role_stays_visible_in_eight_colours(void **state)
{
    enum { RED = 1, GREEN = 2 };
    const Themes themes = themes_built_in(((Fixture *)*state)->pool);
    VEC_EACH (theme, themes)
        for (Role role = 0; role < ROLE_COUNT; role++) {
            const Look look = look_for_eight_colours(look_over(theme->looks[role], theme->looks[ROLE_TEXT]));
            assert_true(look.foreground < 8 && look.background < 8);
            assert_true(look.foreground < 0 || look.foreground != look.background);
        }
    assert_int_equal(look_for_eight_colours(themes.items[0].looks[ROLE_FAIL]).foreground, RED);
    assert_int_equal(look_for_eight_colours(themes.items[0].looks[ROLE_PASS]).foreground, GREEN);
}

static void test_each_editor_is_told_the_line_in_its_own_way(void **state)
{
    Pool *pool = ((Fixture *)*state)->pool;
    assert_string_equal(editor_command(pool, "vim", "/a.cs", 7).items[2], "vim \"+$2\" \"$1\"");
    assert_string_equal(editor_command(pool, "/usr/bin/code -r", "/a.cs", 7).items[2],
                        "/usr/bin/code -r --goto \"$1:$2\"");
    assert_string_equal(editor_command(pool, "hx", "/a.cs", 7).items[2], "hx \"$1:$2\"");
}

int main(void)
{
    unsetenv("NO_COLOR");
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_no_file_and_an_empty_one_give_the_defaults),
        FIXTURE_TEST(test_settings_are_read_as_windows_saves_them),
        FIXTURE_TEST(test_a_binding_takes_its_key_from_the_defaults),
        FIXTURE_TEST(test_an_own_theme_overrides_only_what_it_names),
        FIXTURE_TEST(test_no_color_outranks_the_file_but_not_the_flag),
        FIXTURE_TEST(test_a_mistake_is_named_with_its_line),
        FIXTURE_TEST(test_every_role_stays_visible_in_eight_colours),
        FIXTURE_TEST(test_each_editor_is_told_the_line_in_its_own_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
