#include "pool/refusal.h"

#include "work/deadline.h"

reply *refuse_for_outcome(const waiter *ended, const work *wanted, double max_timeout_s) {
    switch (ended->outcome) {
    case OUTCOME_TIMED_OUT:
        return refuse_timed_out(wanted, ended->timeout_s, max_timeout_s, ended->pool_was_busy);
    case OUTCOME_TOO_EXPENSIVE:
        return refuse_too_expensive(wanted, ended->estimated_s, ended->timeout_s, max_timeout_s);
    case OUTCOME_QUEUE_FULL:
        return refuse(ERROR_OVERLOADED, NULL, "The queue is full. Try again in a moment.");
    case OUTCOME_STOPPED:
        return refuse_while_stopping();
    case OUTCOME_NO_MEMORY:
        return reply_out_of_memory();
    case OUTCOME_HUNG_UP:
    case OUTCOME_DONE:
        break;
    }
    return NULL;
}
