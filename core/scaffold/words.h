/* What the names of parameters, members and path segments suggest. */
#pragma once

#include "core/base/pool.h"

#include <stdbool.h>

/* Whether they are the same but for letter case and separators: `in_progress` and `InProgress`. */
bool words_same(const char *a, const char *b);

/* The same for the end of `name`: `TodoList` ends with `list`, and `Playlist` does not. */
bool words_end_with(const char *name, const char *end);

/* Whether either ends with the other. */
bool words_overlap(const char *a, const char *b);

/* "Client" for a class `ClientModel` or `ClientEntity`; else the name itself, which may be NULL. */
const char *entity_noun(Pool *pool, const char *entity);

/* Whether the class's name, or that noun, ends with the word. */
bool entity_is_called(Pool *pool, const char *entity, const char *word);

/* Whether the name ends with one of the space-separated words. */
bool words_end_among(Pool *pool, const char *name, const char *ends);

/* "work-orders" as "work-order". */
const char *word_singular(Pool *pool, const char *plural);

/* Whether the name is that of an identifier, or of several: `id`, `orderId`, `order_ids`. */
bool name_is_id(const char *name);

/* What such a name identifies: the "order" of `orderId`; "" for `id`. */
const char *name_identified(Pool *pool, const char *name);

bool name_is_birth(const char *name);

/* Whether it names the most that is allowed of something. */
bool name_is_limit(Pool *pool, const char *name);

/* Whether it names a class of settings. */
bool name_is_settings(const char *name);

/* Whether it names a password or a token, which only the service can tell to be right. */
bool name_is_secret(const char *name);
