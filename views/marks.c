#include "views/marks.h"

#include "core/base/path.h"

#include <string.h>

Mark outcome_mark(Outcome outcome)
{
    static const Mark marks[] = {
        [OUTCOME_SKIPPED] = {ROLE_MUTED, "–"},
        [OUTCOME_PASS] = {ROLE_PASS, "✓"},
        [OUTCOME_INCONCLUSIVE] = {ROLE_WARNING, "?"},
        [OUTCOME_FAIL] = {ROLE_FAIL, "✗"},
    };
    return marks[outcome];
}

Mark covered_mark(Covered state)
{
    static const Mark marks[] = {
        [COVERED_NONE] = {ROLE_FAIL, "○"},
        [COVERED_PARTIAL] = {ROLE_WARNING, "◐"},
        [COVERED_FULL] = {ROLE_PASS, "●"},
    };
    return marks[state];
}

Line *line_mark(Line *line, Mark mark)
{
    return line_column(line_column(line, mark.role, 0, mark.symbol), ROLE_TEXT, 0, " ");
}

void line_verdict(Line *line, Outcome verdict)
{
    static const char *const words[] = {
        [OUTCOME_SKIPPED] = "NOT TRIGGERED",
        [OUTCOME_PASS] = "APPROVED",
        [OUTCOME_INCONCLUSIVE] = "NEEDS REWORK (inconclusive)",
        [OUTCOME_FAIL] = "NEEDS REWORK",
    };
    const Mark mark = outcome_mark(verdict);
    line_add(line, mark.role, "%s %s", mark.symbol, words[verdict]);
}

void line_gates(Line *line, const GateResult gates[GATE_COUNT])
{
    for (Gate gate = 0; gate < GATE_COUNT; gate++) {
        const Mark mark = outcome_mark(gates[gate].outcome);
        line_add(line, mark.role, "%s%s", gate_info(gate)->id, mark.symbol);
        line_column(line, ROLE_TEXT, 0, " ");
    }
}

/* The bar is empty only for none, and full only for all. */
static size_t cells_for(size_t count, size_t total, int width)
{
    const size_t cells = total ? count * (size_t)width / total : 0;
    return count && !cells ? 1 : cells;
}

void line_coverage(Line *line, const size_t covered[COVERED_FULL + 1], int width)
{
    const size_t full = covered[COVERED_FULL], touched = full + covered[COVERED_PARTIAL];
    const size_t total = touched + covered[COVERED_NONE];
    for (size_t cell = 0; cell < (size_t)width; cell++) {
        if (cell < cells_for(full, total, width))
            line_column(line, ROLE_PASS, 0, "█");
        else
            line_column(line, cell < cells_for(touched, total, width) ? ROLE_WARNING : ROLE_MUTED, 0, "░");
    }
    line_add(line, ROLE_TEXT, " %zu/%zu", full, total);
}

void line_place(Line *line, Location at)
{
    if (at.path)
        line->tail =
            (Span){ROLE_MUTED, location_text(line->pool, (Location){path_name(at.path), at.line}), 0};
}

void sheet_place(Sheet *sheet, const char *label, Location at)
{
    const char *place = location_text(sheet->pool, at);
    sheet_heading(sheet, "%s%s", label,
                  (int)(strlen(label) + strlen(place)) < sheet->width ? place : path_name(place));
}

const char *spinner(unsigned tick)
{
    static const char *const frames[] = {"|", "/", "-", "\\"};
    return frames[tick % COUNT_OF(frames)];
}

Span change_kind(const FileChange *change)
{
    if (!change->after)
        return (Span){ROLE_REMOVED, "removed", 0};
    return change->before ? (Span){ROLE_WARNING, "changed", 0} : (Span){ROLE_ADDED, "new", 0};
}
