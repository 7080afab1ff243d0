/* What the product teaches: shown by `w` on screen and printed by `explain`. Plain ASCII, not wrapped. */
#pragma once

#include "core/roster.h"
#include "core/teaching.h"

typedef struct {
    const char *topic;    /* "K4", "layer-1": what `explain` takes */
    const char *title;    /* "Response asserted" */
    const char *summary;  /* one sentence */
    const char *why;      /* paragraphs, with an empty line between them */
    Illustration example; /* where it is the same for every stack */
} Lesson;

typedef struct {
    const char *term, *meaning;
} GlossaryEntry;

/* Each list is closed by an entry of NULLs. The first five lessons are K1 to K5. */
extern const Lesson lessons[];
extern const GlossaryEntry glossary[];

/* The lesson on that topic, in any letter case, or NULL. */
const Lesson *lesson_find(const char *topic);

/* In that adapter's terms, or for NULL in those of the first. */
Illustration lesson_example(const Lesson *lesson, const Adapter *adapter);
