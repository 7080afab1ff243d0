#include "core/dotnet/libraries/tables.h"

#include "core/base/map.h"
#include "core/base/resources.h"
#include "core/base/text.h"

#include <assert.h>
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

enum { SIGNATURES = 1 << 16 };

/* Read once, and kept as long as the program runs. */
static struct {
    Pool *pool;
    Map types;                  /* to a Row */
    Map members;                /* to a Listing */
    Map meanings;               /* by name in capitals, to its entry of `names` */
    Map wildcards;              /* by owner, to its Row for `*` */
    bool is_listed[SIGNATURES]; /* by signature_of(): nine in ten questions are about a member that is not */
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

/* A number from the first letters of each, which is far quicker to make than a hash. */
static size_t signature_of(const char *owner, const char *member)
{
    size_t signature = 0;
    for (size_t i = 0; i < 3 && owner[i]; i++)
        signature = signature * 37 + (unsigned char)owner[i];
    for (size_t i = 0; i < 4 && member[i]; i++)
        signature = signature * 37 + (unsigned char)member[i];
    return signature % SIGNATURES;
}

static void add_row(const Row *row)
{
    Pool *pool = tables.pool;
    const Strings owners = text_split(pool, row->owners, ' ');
    VEC_EACH (owner, owners)
        VEC_EACH (member, row->members)
            tables.is_listed[signature_of(*owner, *member)] = true;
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
}

static void prepare(void)
{
    static uv_once_t once = UV_ONCE_INIT;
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
    const bool may_be_listed = member && tables.is_listed[signature_of(owner, member)];
    for (const Listing *listing = may_be_listed ? listings_of(member) : NULL; listing;
         listing = listing->next)
        if (text_among(owner, listing->row->owners))
            return listing->row->known;
    const Row *wildcard =
        tables.is_listed[signature_of(owner, "*")] ? map_get(&tables.wildcards, owner) : NULL;
    return wildcard ? wildcard->known : nothing;
}

bool known_says(Known known, const char *word)
{
    return text_among(word, known.detail);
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
