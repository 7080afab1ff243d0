#include "core/dotnet/csharp/memo.h"

#include "core/base/map.h"
#include "core/base/text.h"

enum { FIRST_CAPACITY = 256 };

typedef struct {
    MemoKey key;
    uint64_t hash;
    const void *answer;
} Entry;

struct MemoTable {
    size_t count, capacity;
    _Atomic(const Entry *) slots[];
};

static uint64_t hash_text(const char *text)
{
    return text && *text ? hash_bytes(text, strlen(text)) : 0;
}

static uint64_t hash_key(const MemoKey *key)
{
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    const uint64_t place = (((uintptr_t)key->owner * odd) ^ ((uintptr_t)key->place + key->number)) * odd;
    return place >> 32 ^ hash_text(key->name) ^ hash_text(key->qualifier) * odd;
}

static bool is_same(const MemoKey *a, const MemoKey *b)
{
    return a->owner == b->owner && a->place == b->place && a->number == b->number &&
           (*a->name ? text_is(a->name, b->name) : !*b->name) && text_same(a->qualifier, b->qualifier);
}

/* The key's entry, or NULL with `at` on the empty slot where it belongs. */
static const Entry *find(size_t *at, const MemoTable *table, const MemoKey *key, uint64_t hash)
{
    for (*at = hash & (table->capacity - 1);; *at = (*at + 1) & (table->capacity - 1)) {
        const Entry *entry = atomic_load(&table->slots[*at]);
        if (!entry || (entry->hash == hash && is_same(&entry->key, key)))
            return entry;
    }
}

/* The old table stays in the pool, for threads that are still reading it. */
static MemoTable *grown(Pool *pool, const MemoTable *old)
{
    const size_t capacity = old ? old->capacity * 2 : FIRST_CAPACITY;
    MemoTable *table = pool_alloc(pool, sizeof(MemoTable) + capacity * sizeof table->slots[0]);
    table->capacity = capacity;
    table->count = old ? old->count : 0;
    for (size_t i = 0, at = 0; old && i < old->capacity; i++) {
        const Entry *entry = atomic_load(&old->slots[i]);
        if (entry && !find(&at, table, &entry->key, entry->hash))
            atomic_init(&table->slots[at], entry);
    }
    return table;
}

bool memo_get(const void **answer, const Memo *memo, const MemoKey *key)
{
    const MemoTable *table = atomic_load(&memo->table);
    size_t at = 0;
    const Entry *entry = table ? find(&at, table, key, hash_key(key)) : NULL;
    *answer = entry ? entry->answer : NULL;
    return entry != NULL;
}

const void *memo_put(Pool *pool, Memo *memo, const MemoKey *key, const void *answer)
{
    MemoTable *table = atomic_load(&memo->table);
    if (!table || table->count * 2 >= table->capacity) {
        table = grown(pool, table);
        atomic_store(&memo->table, table);
    }
    Entry entry = {*key, hash_key(key), answer};
    size_t at = 0;
    const Entry *earlier = find(&at, table, key, entry.hash);
    if (earlier)
        return earlier->answer;
    entry.key.name = pool_strdup(pool, key->name);
    entry.key.qualifier = pool_strdup(pool, key->qualifier);
    atomic_store(&table->slots[at], pool_copy(pool, &entry, sizeof entry));
    table->count++;
    return answer;
}
