/* How states look on every screen: a symbol or a word, never a colour alone. */
#pragma once

#include "core/lens/report.h"
#include "core/repo/plan.h"
#include "views/sheet.h"

typedef struct {
    Role role;
    const char *symbol;
} Mark;

Mark outcome_mark(Outcome outcome);
Mark covered_mark(Covered state);

/* Adds the symbol and a space. */
Line *line_mark(Line *line, Mark mark);

/* "✓ APPROVED", or "✗ NEEDS REWORK". */
void line_verdict(Line *line, Outcome verdict);

/* "K1✓ K2✓ K3– K4✗ K5✓". */
void line_gates(Line *line, const GateResult gates[GATE_COUNT]);

/* A bar of that width, and "7/9", for responses counted by state. */
void line_coverage(Line *line, const size_t covered[COVERED_FULL + 1], int width);

/* "OrderTests.cs:41", at the right edge. */
void line_place(Line *line, Location at);

/* A heading that names a place, without its folders where they do not fit. */
void sheet_place(Sheet *sheet, const char *label, Location at);

const char *spinner(unsigned tick);

/* "new", "changed" or "removed". */
Span change_kind(const FileChange *change);
