// The task that finds any one solution, and checks it before it can be read.
#pragma once

#include "board/problem.h"

typedef enum { NQ_ONE_BY_COVER, NQ_ONE_BY_LOCAL_SEARCH } nq_one_method;

// Takes over `problem`, even if it fails.
nq_status nq_one_open(nq_one_method method, const nq_query *query, nq_problem *problem,
                      nq_task **task);
