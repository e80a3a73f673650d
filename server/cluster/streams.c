#include "cluster/streams.h"

static natsStatus read_consumer(broker *link, const char *stream, const char *name,
                                jsConsumerInfo **about) {
    return broker_check(link,
                        js_GetConsumerInfo(about, link->streams, stream, name, NULL, &link->code));
}

natsStatus streams_inspect(broker *link, const char *store, consumer_state *seen) {
    jsConsumerInfo *results = NULL, *units = NULL;
    natsStatus status = read_consumer(link, RESULT_STREAM, store, &results);
    if (status == NATS_OK)
        status = read_consumer(link, UNIT_STREAM, UNIT_CONSUMER, &units);
    if (status == NATS_OK)
        *seen = (consumer_state){.units_held = units->NumAckPending,
                                 .has_idle_worker = units->NumWaiting > 0,
                                 .has_units = units->NumAckPending || units->NumPending,
                                 .last_delivered = units->Delivered.Stream};
    jsConsumerInfo_Destroy(results);
    jsConsumerInfo_Destroy(units);
    return status;
}

natsStatus streams_list_units(broker *link, const char *store, jsStreamInfo **listing) {
    jsOptions filter;
    subject ours = subject_of_store(store);
    natsStatus status = jsOptions_Init(&filter);
    filter.Stream.Info.SubjectsFilter = ours.text;
    if (status != NATS_OK)
        return status;
    return broker_check(
        link, js_GetStreamInfo(listing, link->streams, UNIT_STREAM, &filter, &link->code));
}

// Purging by subject would take one call, but nats-server 2.9 then moves the consumer past the
// units of other servers too, and they are never delivered.
natsStatus streams_withdraw(broker *link, const char *unit_subject, uint64_t kept_through) {
    natsMsg *stored = NULL;
    natsStatus status = broker_check(
        link, js_GetLastMsg(&stored, link->streams, UNIT_STREAM, unit_subject, NULL, &link->code));
    // Deleting fails if a worker has just finished the unit. A unit that stays is only counted.
    if (status == NATS_OK && natsMsg_GetSequence(stored) > kept_through)
        (void)js_DeleteMsg(link->streams, UNIT_STREAM, natsMsg_GetSequence(stored), NULL, NULL);
    natsMsg_Destroy(stored);
    return status == NATS_NOT_FOUND ? NATS_OK : status;
}

// The consumer counts a dead worker's unit as held until another worker takes it. But a live worker
// looks its units up in the stream every two seconds, and those requests can be overheard.
bool streams_saw_renewal(broker *link) {
    return broker_overheard(link, "$JS.API.STREAM.MSG.GET." UNIT_STREAM);
}
