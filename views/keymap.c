#include "views/keymap.h"

#include "core/base/text.h"
#include "core/base/utf8.h"

#define ACTION_ENTRY(id, name, keys, description) [ACTION_##id] = {name, keys, description},
static const struct {
    const char *name, *keys, *description;
} actions[ACTION_COUNT] = {[ACTION_NONE] = {NULL, "", ""}, ACTIONS(ACTION_ENTRY)};

Keymap keymap_default(Pool *pool)
{
    Keymap keymap = {0};
    for (Action action = 0; action < ACTION_COUNT; action++)
        keymap.keys[action] = text_split(pool, actions[action].keys, ' ');
    return keymap;
}

static void remove_keys(Strings *from, const Strings *keys)
{
    uint32_t kept = 0;
    VEC_EACH (key, *from)
        if (!strings_have(keys, *key))
            from->items[kept++] = *key;
    from->count = kept;
}

void keymap_bind(Keymap *keymap, Action action, Strings keys)
{
    for (Action other = 0; other < ACTION_COUNT; other++)
        if (!keymap->rebound[other])
            remove_keys(&keymap->keys[other], &keys);
    keymap->keys[action] = keys;
    keymap->rebound[action] = true;
}

const char *keymap_key(const Keymap *keymap, Action action)
{
    return keymap->keys[action].count ? keymap->keys[action].items[0] : NULL;
}

bool key_is_valid(const char *key)
{
    /* The terminal keeps some control keys for itself, and sends others as tab, enter or backspace. */
    if (text_starts(key, "ctrl-"))
        return strlen(key) == strlen("ctrl-x") && strchr("abdefgklnoprtuvwxy", key[strlen("ctrl-")]);
    return (utf8_count(key) == 1 && (unsigned char)*key > ' ') ||
           text_among(key, "up down left right home end pgup pgdn enter esc tab space backspace delete "
                           "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12");
}

Action action_named(const char *name)
{
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (text_is_nocase(actions[action].name, name))
            return action;
    return ACTION_NONE;
}

const char *action_description(Action action)
{
    return actions[action].description;
}
