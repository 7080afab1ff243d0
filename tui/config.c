#include "tui/config.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/openapi/document.h"
#include "core/repo/file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

static const char *config_folder(Pool *pool)
{
    const char *base = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (base && *base == '/')
        return pool_format(pool, "%s/contract-lens", base);
    return home ? pool_format(pool, "%s/.config/contract-lens", home) : NULL;
}

static bool read_text(Text *text, Pool *pool, const char *path, Error *error)
{
    Bytes bytes = {0};
    struct stat status;
    return file_read(&bytes, &status, pool, AT_FDCWD, path, error) &&
           text_decode(text, pool, bytes, path, error);
}

static bool add_theme_file(Config *config, Pool *pool, const char *path, Error *error)
{
    Text text = {0};
    return read_text(&text, pool, path, error) &&
           themes_add(&config->themes, pool, path, text.data, text.size, error);
}

static bool is_yaml(const char *name)
{
    return text_ends_nocase(name, ".yaml") || text_ends_nocase(name, ".yml");
}

static bool add_own_themes(Config *config, Pool *pool, const char *folder, Error *error)
{
    uv_fs_t request;
    uv_dirent_t entry;
    bool added = true;
    if (uv_fs_scandir(NULL, &request, folder, 0, NULL) >= 0)
        while (added && uv_fs_scandir_next(&request, &entry) == 0)
            if (is_yaml(entry.name) && *entry.name != '.')
                added = add_theme_file(config, pool, pool_format(pool, "%s/%s", folder, entry.name), error);
    uv_fs_req_cleanup(&request);
    return added;
}

/* A relative file is looked for in `folder`. */
static bool choose_theme(Config *config, Pool *pool, const char *name, const char *folder, Error *error)
{
    if (is_yaml(name) || strchr(name, '/')) {
        if (!add_theme_file(config, pool, *name == '/' ? name : pool_format(pool, "%s/%s", folder, name),
                            error))
            return false;
        name = path_stem(pool, name);
    }
    const Theme *theme = themes_find(&config->themes, name);
    if (theme) {
        config->theme = (size_t)(theme - config->themes.items);
        return true;
    }
    Strings names = {0};
    VEC_EACH (known, config->themes)
        vec_push(pool, &names, known->name);
    return error_set(error, "there is no theme named '%s'; there are %s", name,
                     text_join(pool, &names, ", "));
}

static bool bind_keys(Config *config, Pool *pool, const char *path, const DocEntry *entry, Error *error)
{
    const Action action = action_named(entry->key);
    if (!action)
        return error_at(error, path, entry->line, "there is no action named '%s'",
                        entry->key ? entry->key : "");
    const Doc *value = entry->value;
    Strings keys = text_split(pool, value->text && value->kind != DOC_NULL ? value->text : "", ' ');
    VEC_EACH (item, value->entries)
        vec_push(pool, &keys, item->value->text && !item->key ? item->value->text : "");
    VEC_EACH (key, keys) {
        *key = key_is_valid(*key) ? *key : text_lower(pool, *key);
        if (!key_is_valid(*key))
            return error_at(error, path, entry->line,
                            "'%s' is not a key that can be bound: give a character, or a name such as enter, "
                            "f2 or ctrl-x",
                            *key);
    }
    keymap_bind(&config->keymap, action, keys);
    return true;
}

static bool apply_setting(Config *config, Pool *pool, const char *path, const DocEntry *entry, Error *error)
{
    const char *key = text_lower(pool, entry->key), *text = entry->value->text;
    if (entry->value->kind == DOC_NULL && text_among(key, "theme editor mouse poll keys"))
        return true;
    if (text_among(key, "mouse poll")) {
        if (!text_is_nocase(text, "true") && !text_is_nocase(text, "false"))
            return error_at(error, path, entry->line, "%s must be true or false", key);
        *(text_is(key, "mouse") ? &config->mouse : &config->poll) = text_is_nocase(text, "true");
        return true;
    }
    if (text_is(key, "editor") && text) {
        config->editor = text;
        return true;
    }
    if (text_is(key, "theme") && text)
        return choose_theme(config, pool, text, path_folder(pool, path), error) ||
               error_at(error, path, entry->line, "%s", pool_strdup(pool, error->message));
    if (!text_is(key, "keys") || entry->value->kind != DOC_MAP)
        return error_at(
            error, path, entry->line,
            "'%s' is not understood: the settings are theme, editor, mouse and poll, each with one "
            "value, and keys, with a line for each action",
            entry->key);
    VEC_EACH (binding, entry->value->entries)
        if (!bind_keys(config, pool, path, binding, error))
            return false;
    return true;
}

static bool read_settings(Config *config, Pool *pool, const char *path, Error *error)
{
    if (access(path, F_OK) != 0)
        return true;
    Text text = {0};
    const Doc *root =
        read_text(&text, pool, path, error) ? doc_parse_yaml(pool, path, text.data, text.size, error) : NULL;
    if (!root)
        return false;
    if (root->kind != DOC_MAP && root->kind != DOC_NULL)
        return error_at(error, path, root->at.line, "expected lines such as 'theme: dark'");
    VEC_EACH (entry, root->entries)
        if (!apply_setting(config, pool, path, entry, error))
            return false;
    return true;
}

bool config_load(Config *config, Pool *pool, const char *theme, Error *error)
{
    *config = (Config){.themes = themes_built_in(pool), .keymap = keymap_default(pool), .mouse = true};
    const char *folder = config_folder(pool), *no_colour = getenv("NO_COLOR");
    if (folder && !(add_own_themes(config, pool, pool_format(pool, "%s/themes", folder), error) &&
                    read_settings(config, pool, pool_format(pool, "%s/config.yaml", folder), error)))
        return false;
    if (!theme && no_colour && *no_colour)
        theme = "monochrome";
    return !theme || choose_theme(config, pool, theme, ".", error);
}
