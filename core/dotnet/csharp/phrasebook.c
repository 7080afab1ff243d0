#include "core/dotnet/csharp/phrasebook.h"

#include "core/base/lock.h"
#include "core/dotnet/csharp/memo.h"

#include <stdlib.h>
#include <uv.h>

/* In bytes of draft, each of which takes about 25 in the book. A long draft seldom comes again. */
enum { LONGEST_ENTRY = 256, BOOK_SIZE = 256 * 1024 };

struct Phrasebook {
    Memo entries;    /* by the draft's text, to a Parsed */
    uv_mutex_t lock; /* of writers, and of what follows */
    Pool *pool;
    size_t size;
};

static uint32_t token_at(const Draft *draft, uint32_t byte)
{
    return draft->token_at[byte < draft->text.length ? byte : draft->text.length - 1];
}

/* Copies the phrase and those after it. With a draft, their bytes become its tokens. */
static Phrase *copy_phrases(Pool *pool, const Phrase *phrase, const Draft *draft)
{
    Phrase *first = NULL;
    for (Phrase **link = &first; phrase; phrase = phrase->next, link = &(*link)->next) {
        Phrase *copy = *link = POOL_NEW(pool, Phrase);
        *copy = *phrase;
        copy->child = copy_phrases(pool, phrase->child, draft);
        if (draft) {
            copy->first = token_at(draft, phrase->first);
            copy->last = token_at(draft, phrase->last);
        }
    }
    return first;
}

static void write_down(Phrasebook *book, const MemoKey *key, size_t length, Parsed parsed)
{
    uv_mutex_lock(&book->lock);
    if (book->size < BOOK_SIZE) {
        book->size += length;
        parsed.top = copy_phrases(book->pool, parsed.top, NULL);
        memo_put(book->pool, &book->entries, key, pool_copy(book->pool, &parsed, sizeof parsed));
    }
    uv_mutex_unlock(&book->lock);
}

Phrasebook *phrasebook_new(void)
{
    Phrasebook *book = memory_alloc(sizeof *book);
    book->pool = pool_new();
    lock_init(&book->lock);
    return book;
}

void phrasebook_free(Phrasebook *book)
{
    uv_mutex_destroy(&book->lock);
    pool_free(book->pool);
    free(book);
}

Parsed phrasebook_parse(Phrasebook *book, Draft *draft, Pool *pool)
{
    const MemoKey key = {.name = draft->text.data};
    const bool is_short = draft->text.length <= LONGEST_ENTRY;
    const void *known = NULL;
    Parsed parsed = is_short && memo_get(&known, &book->entries, &key) ? *(const Parsed *)known
                                                                       : grammar_parse(pool, &draft->text);
    if (is_short && !known)
        write_down(book, &key, draft->text.length, parsed);
    parsed.top = copy_phrases(pool, parsed.top, draft);
    draft_done(draft);
    return parsed;
}
