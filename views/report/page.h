/* Text for a terminal or a log: coloured on request, with users' text made harmless. */
#pragma once

#include "views/report/format.h"
#include "views/report/words.h"

typedef enum { INK_PLAIN, INK_STRONG, INK_FAINT, INK_GOOD, INK_BAD, INK_WARNING, INK_NOTE } Ink;

typedef struct {
    Str *out;
    Style style;
    Pool *pool; /* for the page's own scraps of text */
} Page;

Page page_open(Str *out, Style style);
void page_close(Page *page);

/* Adds text to the current line. A line end inside it is spelled out, like any control character. */
void page_put(const Page *page, Ink ink, const char *format, ...) PRINTF_LIKE(3);
void page_end_line(const Page *page);

/* Ends the line, if it has begun, and leaves one empty line, unless the page is empty. */
void page_gap(const Page *page);

Ink outcome_ink(Outcome outcome);

/* One column wide. It is always shown beside the outcome's name. */
const char *outcome_symbol(const Page *page, Outcome outcome);

/* Adds the first few, and how many more there are. */
void page_put_locations(const Page *page, const Locations *locations, size_t most);

/* Adds a warning for each thing that could not be read. */
void page_put_problems(const Page *page, const Scan *scan);
void page_put_warnings(const Page *page, const Doubts *problems);

/* Adds a line of source with its number. NULL adds nothing. */
void page_put_excerpt(const Page *page, Location at, const char *excerpt);

/* Starts a line under a finding, such as "  help: ...". */
void page_put_remark(const Page *page, const char *label, const char *text);

/* Adds a line for each of the service's first few drifts. */
void page_put_drift(const Page *page, const ServiceReport *result);
