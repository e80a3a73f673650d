// Puts a request to a route as the server would, without sockets or threads.
#pragma once

#include "routes/questions.h"

// Returns the refusal or the answer, or NULL if the work needs more than `pieces`. Aborts on a
// reply that no request should get.
reply *ask(const question *route, span query, span body, bool labelled_json, unsigned pieces);

// Releases a reply from `ask`, and aborts if the request has left memory charged to the budget.
void release_checked(reply *answer);
