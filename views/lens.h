/* What the files of the live panel share. */
#pragma once

#include "views/mend.h"
#include "views/view.h"

/* Each with the row's `item`. */
typedef enum {
    LENS_GATE = 1, /* GateInfo */
    LENS_GROUP,    /* DefectGroup: those that lack the same */
    LENS_DEFECT,   /* Defect, allowed ones too */
    LENS_UNKNOWN,  /* Unknown */
    LENS_EVIDENCE, /* Evidence */
    LENS_MENDED,   /* Mended */
    LENS_DRIFT,    /* Drift */
    LENS_MORE,     /* the GateInfo of the gate whose rows are left out */
} LensRow;

void lens_list(Listing *listing, Session *session);
void lens_detail(Sheet *sheet, Session *session);

/* The gate that the selected row stands under. */
Gate lens_gate(const Session *session);

/* Adds what the contract, or else the source, says of a response, in `most` lines of excerpt at most. */
void lens_add_promise(Sheet *sheet, Session *session, const Promise *promise, int most);

/* Adds the test at a place, with as much around it as the pane has room for. */
void lens_add_source(Sheet *sheet, Session *session, Location at);
