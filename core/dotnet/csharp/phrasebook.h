/* Drafts that were parsed before. With names left out, C# says the same few things again and again, and
 * looking one up is far quicker than parsing it. Any thread may use a phrasebook. */
#pragma once

#include "core/dotnet/csharp/grammar.h"

typedef struct Phrasebook Phrasebook;
Phrasebook *phrasebook_new(void);
void phrasebook_free(Phrasebook *book);

/* Parses the draft and frees it. The phrases are the caller's, in `pool`, and point at tokens. */
Parsed phrasebook_parse(Phrasebook *book, Draft *draft, Pool *pool);
