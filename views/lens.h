/* What the files of the live panel share. */
#pragma once

#include "views/view.h"

/* A row's `item` is, in turn: a GateInfo, a Defect (allowed ones too), an Unknown, an Evidence, a Mended, a
 * Drift, and the GateInfo of the gate whose rows are left out. */
typedef enum {
    LENS_GATE = 1,
    LENS_DEFECT,
    LENS_UNKNOWN,
    LENS_EVIDENCE,
    LENS_MENDED,
    LENS_DRIFT,
    LENS_MORE
} LensRow;

void lens_list(Listing *listing, Session *session);
void lens_detail(Sheet *sheet, Session *session);

/* The gate that the selected row stands under. */
Gate lens_gate(const Session *session);

/* Adds what the contract, or else the source, says of a response, in `most` lines of excerpt at most. */
void lens_add_promise(Sheet *sheet, Session *session, const Promise *promise, int most);

/* Adds the test at a place, with as much around it as the pane has room for. */
void lens_add_source(Sheet *sheet, Session *session, Location at);
