// One request's use of the memory budget. It passes every charge on, and remembers how much the
// request wanted when one was refused. That tells a request that found the server full from one
// that would never fit.
#pragma once

#include "nqueens.h"

typedef struct account account;

// `uploads` is the share of `memory` that large bodies are charged to. NULL without memory.
account *account_open(const nq_budget *memory, const nq_budget *uploads);
// Shared work and cached replies outlive their request, so the account lasts until all that was
// charged to it has been released too.
void account_close(account *self);

const nq_budget *account_budget(const account *self);
const nq_budget *account_upload_budget(const account *self);

// The bytes that the account would have held, had its last refused charge been granted. 0 if none
// was refused, or if `charged` did not come from account_budget.
size_t account_wanted(const nq_budget *charged);
