#include "core/dotnet/libraries/tables.h"

#include "core/base/map.h"
#include "core/base/resources.h"
#include "core/base/text.h"

#include <assert.h>
#include <stdatomic.h>
#include <uv.h>

typedef struct {
    const char *owners;
    Strings members;
    Known known;
    Means kind; /* of its first owner */
} Row;

/* One of the rows that list a member. */
typedef struct Listing {
    const Row *row;
    const struct Listing *next;
} Listing;

enum { SIGNATURES = 1 << 14 };

/* Read once, and kept as long as the program runs. */
static struct {
    Pool *pool;
    Map types;                  /* to a Row */
    Map members;                /* to a Listing */
    Map meanings;               /* by name in capitals, to its entry of `names` */
    Map wildcards;              /* by owner, to its Row for `*` */
    bool is_listed[SIGNATURES]; /* by signature_of(): nine in ten questions are about a member that is not */
    atomic_bool is_read;
    Strings names[MEANS_COUNT];
    const char *joined[MEANS_COUNT];
} tables;

static const Known nothing = {MEANS_NOTHING, ""};

/* Cuts the next cell off a line, and trims it. */
static char *take_cell(char **line)
{
    char *cell = *line + strspn(*line, " "), *end = cell + strcspn(cell, "|");
    *line = end + (*end == '|');
    while (end > cell && end[-1] == ' ')
        end--;
    *end = '\0';
    return cell;
}

static Known type_in_tables(const char *type)
{
    const Row *row = type ? map_get(&tables.types, type) : NULL;
    return row ? row->known : nothing;
}

/* The first four letters, without a branch on the length. */
static inline uint32_t initials_of(const char *name)
{
    const unsigned char *first = (const unsigned char *)name, *second = first + (*first != 0),
                        *third = second + (*second != 0), *fourth = third + (*third != 0);
    return (uint32_t)*first << 24 | (uint32_t)*second << 16 | (uint32_t)*third << 8 | *fourth;
}

/* Far quicker to make than a hash. */
static inline size_t signature_of(uint32_t owner, uint32_t member)
{
    return (((uint64_t)owner << 32 | member) * UINT64_C(0x9E3779B97F4A7C15)) / (UINT64_MAX / SIGNATURES + 1);
}

static void add_row(const Row *row)
{
    Pool *pool = tables.pool;
    const Strings owners = text_split(pool, row->owners, ' ');
    VEC_EACH (owner, owners)
        VEC_EACH (member, row->members)
            tables.is_listed[signature_of(initials_of(*owner), initials_of(*member))] = true;
    if (text_is(row->members.items[0], "*")) {
        VEC_EACH (owner, owners)
            map_put(pool, &tables.wildcards, *owner, row);
        return;
    }
    const bool is_type = text_is(row->members.items[0], "type");
    const Strings names = is_type ? owners : row->members;
    VEC_EACH (name, names) {
        vec_push(pool, &tables.names[row->known.means], *name);
        void **slot = map_slot(pool, is_type ? &tables.types : &tables.members, *name);
        *slot = is_type ? (void *)row : pool_copy(pool, &(Listing){row, *slot}, sizeof(Listing));
    }
}

static void read_table(const Resource *table)
{
    Pool *pool = tables.pool;
    const Strings lines = text_split(pool, table->text, '\n');
    const char *owners = "";
    VEC_EACH (line, lines) {
        if (**line == '#')
            continue;
        char *rest = (char *)*line;
        const char *own = take_cell(&rest), *members = take_cell(&rest);
        const Strings *meaning = map_get(&tables.meanings, text_upper(pool, take_cell(&rest)));
        assert(meaning && *members);
        owners = *own ? own : owners;
        const Row row = {owners,
                         text_split(pool, members, ' '),
                         {(Means)(meaning - tables.names), take_cell(&rest)},
                         type_in_tables(pool_strndup(pool, owners, strcspn(owners, " "))).means};
        add_row(pool_copy(pool, &row, sizeof row));
    }
}

static void read_tables(void)
{
#define MEANS_NAME(name) #name,
    static const char *const meanings[] = {"", MEANINGS(MEANS_NAME)};
    tables.pool = pool_new();
    for (size_t i = 1; i < MEANS_COUNT; i++)
        map_put(tables.pool, &tables.meanings, meanings[i], &tables.names[i]);
    for (const Resource *resource = resources; resource->path; resource++)
        if (text_ends(resource->path, ".table"))
            read_table(resource);
    for (size_t i = 0; i < MEANS_COUNT; i++)
        tables.joined[i] = text_join(tables.pool, &tables.names[i], " ");
    atomic_store(&tables.is_read, true);
}

static inline void prepare(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    if (!atomic_load(&tables.is_read))
        uv_once(&once, read_tables);
}

static const Listing *listings_of(const char *member)
{
    prepare();
    return member ? map_get(&tables.members, member) : NULL;
}

Known known_type(const char *type)
{
    prepare();
    return type_in_tables(type);
}

Known known_member(const char *owner, const char *member)
{
    if (!owner)
        return nothing;
    prepare();
    const uint32_t initials = initials_of(owner);
    const bool may_be_listed = member && tables.is_listed[signature_of(initials, initials_of(member))];
    for (const Listing *listing = may_be_listed ? listings_of(member) : NULL; listing;
         listing = listing->next)
        if (text_among(owner, listing->row->owners))
            return listing->row->known;
    const Row *wildcard =
        tables.is_listed[signature_of(initials, initials_of("*"))] ? map_get(&tables.wildcards, owner) : NULL;
    return wildcard ? wildcard->known : nothing;
}

bool known_says(Known known, const char *word)
{
    return *known.detail && text_among(word, known.detail);
}

Known known_in_kind(Means kind, const char *member)
{
    for (const Listing *listing = listings_of(member); listing; listing = listing->next)
        if (listing->row->kind == kind)
            return listing->row->known;
    return nothing;
}

const Strings *known_list(Means means)
{
    prepare();
    return &tables.names[means];
}

const char *known_names(Means means)
{
    prepare();
    return tables.joined[means];
}
