#include "cluster/streams.h"

#include <string.h>

#include "plan.h"

enum { MAX_WORKERS = 65536, MAX_HELD_MESSAGES = 1 << 20, MAX_RESULT_BYTES = 64 << 20 };

// What a server that never comes back has left behind goes after this long.
static const int64_t ABANDONED_NS = SECOND_NS * 86400 * 7;

// A stream that an operator made beforehand, say with replicas, is used as it is.
static natsStatus add_stream(broker *link, const char *name, const char *subjects, bool expires) {
    jsStreamConfig wanted;
    natsStatus status = jsStreamConfig_Init(&wanted);
    wanted.Name = name;
    wanted.Subjects = &subjects;
    wanted.SubjectsLen = 1;
    wanted.Retention = js_WorkQueuePolicy;
    wanted.Storage = js_MemoryStorage;
    wanted.MaxMsgSize = MAX_MESSAGE_BYTES;
    if (expires) {
        wanted.MaxAge = ABANDONED_NS;
        wanted.MaxBytes = MAX_RESULT_BYTES;
    }
    jsErrCode code = 0;
    if (status == NATS_OK)
        status = js_AddStream(NULL, link->streams, &wanted, NULL, &code);
    return code == JSStreamNameExistErr ? NATS_OK : status;
}

// Deliveries have no limit, since the broker would then keep a message and never offer it again.
// Workers count them instead. Without a filter it is the workers' consumer.
static natsStatus add_consumer(broker *link, const char *stream, const char *name,
                               const char *filter, double redelivery_s) {
    jsConsumerConfig wanted;
    natsStatus status = jsConsumerConfig_Init(&wanted);
    wanted.Durable = name;
    wanted.FilterSubject = filter;
    wanted.AckPolicy = js_AckExplicit;
    wanted.AckWait = (int64_t)(redelivery_s * (double)SECOND_NS);
    wanted.MaxAckPending = MAX_HELD_MESSAGES;
    wanted.MaxWaiting = MAX_WORKERS;
    wanted.InactiveThreshold = filter ? ABANDONED_NS : 0;
    return status ? status : js_AddConsumer(NULL, link->streams, stream, &wanted, NULL, NULL);
}

natsStatus streams_prepare(broker *link, const char *store, double redelivery_s) {
    subject results = subject_of_results(store);
    natsStatus status = add_stream(link, RESULT_STREAM, RESULT_SUBJECTS "*", true);
    if (status == NATS_OK)
        status = add_consumer(link, RESULT_STREAM, store, results.text, redelivery_s);
    if (status == NATS_OK)
        status = add_stream(link, UNIT_STREAM, UNIT_SUBJECTS ">", false);
    if (status == NATS_OK)
        status = add_consumer(link, UNIT_STREAM, UNIT_CONSUMER, NULL, redelivery_s);
    return status ? status : broker_bind(link, RESULT_STREAM, store);
}

natsStatus streams_inspect(broker *link, const char *store, consumer_state *seen) {
    jsConsumerInfo *results = NULL, *units = NULL;
    natsStatus status =
        js_GetConsumerInfo(&results, link->streams, RESULT_STREAM, store, NULL, NULL);
    if (status == NATS_OK)
        status = js_GetConsumerInfo(&units, link->streams, UNIT_STREAM, UNIT_CONSUMER, NULL, NULL);
    if (status == NATS_OK)
        *seen = (consumer_state){.units_held = units->NumAckPending,
                                 .has_workers = units->NumAckPending || units->NumWaiting,
                                 .has_units = units->NumAckPending || units->NumPending};
    jsConsumerInfo_Destroy(results);
    jsConsumerInfo_Destroy(units);
    return status;
}

// Purging by subject would take one call, but nats-server 2.9 then moves the consumer past the
// units of other servers too, and they are never delivered.
static natsStatus withdraw(broker *link, const char *unit_subject) {
    natsMsg *stored = NULL;
    natsStatus status =
        js_GetLastMsg(&stored, link->streams, UNIT_STREAM, unit_subject, NULL, NULL);
    if (status == NATS_OK) // fails if a worker has just finished it; else the next sync tries
        (void)js_DeleteMsg(link->streams, UNIT_STREAM, natsMsg_GetSequence(stored), NULL, NULL);
    natsMsg_Destroy(stored);
    return status == NATS_NOT_FOUND ? NATS_OK : status;
}

natsStatus streams_sync_units(broker *link, const char *store, const char *kept_job, bool *queued) {
    jsOptions filter;
    jsStreamInfo *answer = NULL;
    subject ours = subject_of_store(store);
    natsStatus status = jsOptions_Init(&filter);
    filter.Stream.Info.SubjectsFilter = ours.text;
    if (status == NATS_OK)
        status = js_GetStreamInfo(&answer, link->streams, UNIT_STREAM, &filter, NULL);
    const jsStreamStateSubjects *held = status == NATS_OK ? answer->State.Subjects : NULL;
    memset(queued, 0, NQ_MAX_UNITS * sizeof *queued);
    for (int i = 0; held && i < held->Count && status == NATS_OK; i++) {
        unit_order each;
        if (subject_read(held->List[i].Subject, &each) && strcmp(each.job, kept_job) == 0)
            queued[each.unit] = true;
        else
            status = withdraw(link, held->List[i].Subject);
    }
    jsStreamInfo_Destroy(answer);
    return status;
}
