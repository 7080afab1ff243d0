/* What the files of the coverage screen share. */
#pragma once

#include "views/view.h"

/* A row's `item` is, in turn, an OperationRows and a Drift. */
enum { COVERAGE_OPERATION = 1, COVERAGE_DRIFT };

/* The responses of one operation, by status. */
typedef struct {
    const Service *service;
    const CoverageRow *responses;
    int count;
} OperationRows;

/* For the session's `response_index`: the first response that is not asserted in full. */
enum { FIRST_GAP = -1 };

void coverage_list(Listing *listing, Session *session);

/* The response that is selected while that operation is. */
const CoverageRow *coverage_cell(const Session *session, const OperationRows *operation);
