#include "pool/pool.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "pool/scheduler.h"

// Work is too expensive beyond both of these, and is refused as such only soon after it arrives.
static const double ALWAYS_TRIED_S = 2, DEADLINE_FACTOR = 3, VERDICT_WITHIN_S = 2;

// Work in the pool, with those who wait for it.
typedef struct entry {
    ticket ticket; // first, so that a ticket is its entry
    work *work;
    waiter *waiters;
    unsigned pieces_out;
    bool scheduled;
    struct entry *next_retired;
} entry;

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    pool_size size;
    schedule schedule;
    pool_stats stats;
    bool stopped;
    unsigned started;
    pthread_t threads[];
};

// What has left the pool under the lock, to be told or freed once the lock is released.
typedef struct {
    waiter *dismissed;
    entry *retired;
} leavers;

static void see_off(leavers *left) {
    while (left->retired) {
        entry *retired = left->retired;
        left->retired = retired->next_retired;
        work_release(retired->work);
        free(retired);
    }
    while (left->dismissed) {
        waiter *party = left->dismissed;
        left->dismissed = party->next;
        party->notify(party);
    }
}

static void unlock(pool *self, leavers *left) {
    pthread_mutex_unlock(&self->lock);
    see_off(left);
}

static void dismiss(pool *self, waiter **link, outcome reason, leavers *left) {
    waiter *party = *link;
    *link = party->next;
    party->outcome = reason;
    party->next = left->dismissed;
    left->dismissed = party;
    self->stats.waiters--;
}

// The worker that gives back the last piece calls this again, and that frees the entry.
static void retire(pool *self, entry *over, leavers *left) {
    if (over->scheduled)
        schedule_remove(&self->schedule, &over->ticket);
    over->scheduled = false;
    if (over->pieces_out) {
        over->work->abandoned = true;
    } else {
        over->next_retired = left->retired;
        left->retired = over;
    }
}

static void conclude(pool *self, entry *over, outcome reason, leavers *left) {
    while (over->waiters) {
        over->waiters->done = reason == OUTCOME_DONE ? work_share(over->work) : NULL;
        dismiss(self, &over->waiters, reason, left);
    }
    retire(self, over, left);
}

static bool is_too_expensive(const pool *self, const entry *running, waiter *party, double now) {
    const work_forecast *forecast = &running->work->forecast;
    unsigned threads = self->size.threads < self->size.cpus ? self->size.threads : self->size.cpus;
    party->estimated_s = forecast->cpu_s / (forecast->parallel ? threads : 1);
    return party->estimated_s > forecast->error_factor * ALWAYS_TRIED_S &&
           party->estimated_s > forecast->error_factor * DEADLINE_FACTOR * party->timeout_s &&
           (now < party->arrived_at + VERDICT_WITHIN_S || ticket_is_fresh(&running->ticket));
}

// A client that has only closed its sending side looks the same, and is treated the same.
static bool has_hung_up(const waiter *party) {
    struct pollfd watched = {.fd = party->socket, .events = POLLRDHUP};
    return party->socket >= 0 && poll(&watched, 1, 0) > 0;
}

static void review(pool *self, entry *running, bool watches_sockets, leavers *left) {
    double now = monotonic_seconds();
    for (waiter **link = &running->waiters; *link;) {
        waiter *party = *link;
        if (is_too_expensive(self, running, party, now))
            dismiss(self, link, OUTCOME_TOO_EXPENSIVE, left);
        else if (now >= party->arrived_at + party->timeout_s)
            dismiss(self, link, OUTCOME_TIMED_OUT, left);
        else if (watches_sockets && has_hung_up(party))
            dismiss(self, link, OUTCOME_HUNG_UP, left);
        else
            link = &party->next;
    }
    if (!running->scheduled || (!running->waiters && !running->ticket.background))
        retire(self, running, left);
}

static double thread_cpu_seconds(void) {
    struct timespec used = {0};
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used); // cannot fail for this clock
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

// Called and returns with the lock held, but releases it for the piece.
static void run_piece(pool *self, entry *running, rank served, void *piece, leavers *left) {
    work *current = running->work;
    if (current->started_at == 0)
        current->started_at = monotonic_seconds();
    running->pieces_out++;
    // Each worker that finds a piece wakes one more, so a count spreads over the whole pool.
    if (++self->stats.busy_threads < self->size.threads)
        pthread_cond_signal(&self->has_work);
    pthread_mutex_unlock(&self->lock);

    double cpu_before_s = thread_cpu_seconds();
    current->type->run(current, piece);
    double cpu_s = thread_cpu_seconds() - cpu_before_s;

    pthread_mutex_lock(&self->lock);
    self->stats.busy_threads--;
    self->stats.cpu_s += cpu_s;
    running->pieces_out--;
    running->ticket.waiting = false;
    running->ticket.cpu_s = current->cpu_s += cpu_s;
    schedule_charge(&self->schedule, served, cpu_s);
    current->type->give(current, piece);
    if (!running->pieces_out && current->finished)
        conclude(self, running, OUTCOME_DONE, left);
    else
        review(self, running, false, left);
}

static void *run_worker(void *argument) {
    pool *self = argument;
    pthread_mutex_lock(&self->lock);
    while (!self->stopped) {
        pick chosen = schedule_pick(&self->schedule);
        entry *next = (entry *)chosen.ticket;
        if (!next) {
            pthread_cond_wait(&self->has_work, &self->lock);
            continue;
        }
        leavers left = {0};
        void *piece = NULL;
        if (next->work->type->take(next->work, &piece))
            run_piece(self, next, chosen.grounds, piece, &left);
        else
            next->ticket.waiting = true;
        if (left.dismissed || left.retired) {
            unlock(self, &left);
            pthread_mutex_lock(&self->lock);
        }
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static entry *find_equal(const pool *self, const buffer *key) {
    for (ticket *each = key->length ? self->schedule.first : NULL; each; each = each->next) {
        const buffer *other = &((entry *)each)->work->key;
        if (span_equal((span){key->data, key->length}, (span){other->data, other->length}))
            return (entry *)each;
    }
    return NULL;
}

static entry *add_entry(pool *self, work *wanted, ticket place) {
    entry *added = malloc(sizeof *added);
    if (!added)
        return NULL;
    *added = (entry){.ticket = place, .work = work_share(wanted), .scheduled = true};
    schedule_add(&self->schedule, &added->ticket);
    pthread_cond_signal(&self->has_work);
    return added;
}

static outcome admit(pool *self, work *wanted, waiter *party) {
    if (self->stopped)
        return OUTCOME_STOPPED;
    if (!party->admitted && self->stats.waiters >= self->size.threads + self->size.queue)
        return OUTCOME_QUEUE_FULL;
    entry *shared = find_equal(self, &wanted->key);
    self->stats.joined += shared != NULL;
    if (!shared)
        shared = add_entry(self, wanted,
                           (ticket){.arrived_at = party->arrived_at, .cpu_s = wanted->cpu_s});
    if (!shared)
        return OUTCOME_NO_MEMORY;
    party->next = shared->waiters;
    shared->waiters = party;
    self->stats.waiters++;
    return OUTCOME_DONE;
}

void pool_submit(pool *self, work *wanted, waiter *party) {
    party->done = NULL;
    pthread_mutex_lock(&self->lock);
    outcome refusal = admit(self, wanted, party);
    pthread_mutex_unlock(&self->lock);
    if (refusal != OUTCOME_DONE) {
        party->outcome = refusal;
        party->notify(party);
    }
}

bool pool_add_background(pool *self, work *wanted) {
    pthread_mutex_lock(&self->lock);
    bool added = !self->stopped && add_entry(self, wanted, (ticket){.background = true});
    pthread_mutex_unlock(&self->lock);
    return added;
}

void pool_wake(pool *self) {
    pthread_mutex_lock(&self->lock);
    for (ticket *each = self->schedule.first; each; each = each->next)
        each->waiting = each->waiting && !each->background;
    pthread_cond_signal(&self->has_work);
    pthread_mutex_unlock(&self->lock);
}

void pool_sweep(pool *self) {
    leavers left = {0};
    pthread_mutex_lock(&self->lock);
    for (ticket *each = self->schedule.first, *next; each; each = next) {
        next = each->next;
        review(self, (entry *)each, true, &left);
    }
    unlock(self, &left);
}

pool_stats pool_report(pool *self) {
    pthread_mutex_lock(&self->lock);
    pool_stats stats = self->stats;
    for (const ticket *each = self->schedule.first; each; each = each->next) {
        const entry *queued = (const entry *)each;
        for (const waiter *party = queued->waiters; party; party = party->next)
            stats.queued += !queued->pieces_out;
    }
    pthread_mutex_unlock(&self->lock);
    return stats;
}

pool *pool_start(pool_size size) {
    pool *self = malloc(sizeof *self + size.threads * sizeof *self->threads);
    if (!self)
        return NULL;
    *self = (pool){
        .lock = PTHREAD_MUTEX_INITIALIZER, .has_work = PTHREAD_COND_INITIALIZER, .size = size};
    for (; self->started < size.threads; self->started++) {
        int error = pthread_create(&self->threads[self->started], NULL, run_worker, self);
        if (error) {
            pool_free(self);
            errno = error;
            return NULL;
        }
    }
    return self;
}

void pool_stop(pool *self) {
    leavers left = {0};
    pthread_mutex_lock(&self->lock);
    self->stopped = true;
    while (self->schedule.first)
        conclude(self, (entry *)self->schedule.first, OUTCOME_STOPPED, &left);
    pthread_cond_broadcast(&self->has_work);
    unlock(self, &left);
    while (self->started)
        pthread_join(self->threads[--self->started], NULL);
}

void pool_free(pool *self) {
    if (self)
        pool_stop(self);
    free(self);
}
