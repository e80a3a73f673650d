// A broker tells only some of its limits in advance. So this asks for what it would like, and for
// less each time that is refused as too much.
#include "cluster/stream_setup.h"

enum { MAX_WORKERS = 65536, MAX_HELD_MESSAGES = 1 << 20 };

// No size on the way down is a round number, so that under a round limit the first stream leaves
// room for the second.
enum { MAX_STREAM_BYTES = 44 << 20, MIN_STREAM_BYTES = 64 << 10, SIZE_DIVISOR = 4 };

// libnats 3.3 has no names for these two of JetStream's error codes.
enum { MAX_ACK_PENDING_EXCEEDED = 10121, MAX_STREAM_BYTES_EXCEEDED = 10122 };

// What a server that never comes back has left behind goes after this long.
static const int64_t ABANDONED_NS = SECOND_NS * 86400 * 7;

static bool lacks_room(int code) {
    return code == JSMemoryResourcesExceededErr || code == JSStorageResourcesExceededErr ||
           code == JSAccountResourcesExceededErr || code == JSInsufficientResourcesErr ||
           code == JSClusterNoPeersErr || code == MAX_STREAM_BYTES_EXCEEDED;
}

static natsStatus create_stream(broker *link, jsStreamConfig *wanted) {
    static const jsStorageType storages[] = {js_MemoryStorage, js_FileStorage};
    natsStatus status = NATS_ERR;
    for (int64_t bytes = MAX_STREAM_BYTES; bytes >= MIN_STREAM_BYTES; bytes /= SIZE_DIVISOR) {
        for (size_t i = 0; i < sizeof storages / sizeof *storages; i++) {
            wanted->MaxBytes = bytes;
            wanted->Storage = storages[i];
            status =
                broker_check(link, js_AddStream(NULL, link->streams, wanted, NULL, &link->code));
            if (!lacks_room((int)link->code)) // another server may have been quicker
                return link->code == JSStreamNameExistErr ? NATS_OK : status;
        }
    }
    return status;
}

// A stream that exists is used as it is, except that it gains any replicas that it lacks.
static natsStatus ensure_stream(broker *link, jsStreamConfig *wanted) {
    jsStreamInfo *found = NULL;
    natsStatus status = broker_check(
        link, js_GetStreamInfo(&found, link->streams, wanted->Name, NULL, &link->code));
    if (status == NATS_OK && found->Config->Replicas < wanted->Replicas) {
        found->Config->Replicas = wanted->Replicas;
        status = broker_check(
            link, js_UpdateStream(NULL, link->streams, found->Config, NULL, &link->code));
    }
    jsStreamInfo_Destroy(found);
    return status == NATS_NOT_FOUND ? create_stream(link, wanted) : status;
}

// When full, the units' stream refuses new units, since its oldest are those in progress. The
// results' stream drops its oldest, which no server has come for.
static natsStatus ensure_streams(broker *link, unsigned replicas) {
    jsStreamConfig units;
    natsStatus status = jsStreamConfig_Init(&units);
    units.Retention = js_WorkQueuePolicy;
    units.MaxMsgSize = MAX_MESSAGE_BYTES;
    units.Replicas = replicas;
    units.SubjectsLen = 1;
    jsStreamConfig results = units;
    units.Name = UNIT_STREAM;
    units.Subjects = (const char *[]){UNIT_SUBJECTS ">"};
    units.Discard = js_DiscardNew;
    results.Name = RESULT_STREAM;
    results.Subjects = (const char *[]){RESULT_SUBJECTS "*"};
    results.MaxAge = ABANDONED_NS;
    if (status == NATS_OK)
        status = ensure_stream(link, &units);
    return status ? status : ensure_stream(link, &results);
}

// Creates the consumer, or changes it.
static natsStatus put_consumer(broker *link, const char *stream, jsConsumerConfig *wanted) {
    for (;; wanted->MaxAckPending /= 2) {
        natsStatus status = broker_check(
            link, js_AddConsumer(NULL, link->streams, stream, wanted, NULL, &link->code));
        if ((int)link->code != MAX_ACK_PENDING_EXCEEDED || wanted->MaxAckPending <= 1)
            return status;
    }
}

// Deliveries have no limit, since the broker would then keep a message and never offer it again.
// Workers count them instead. Without a filter it is the workers' consumer.
static natsStatus ensure_consumer(broker *link, const char *stream, const char *name,
                                  const char *filter, double redelivery_s) {
    int64_t ack_wait = (int64_t)(redelivery_s * (double)SECOND_NS);
    jsConsumerInfo *found = NULL;
    natsStatus status = broker_check(
        link, js_GetConsumerInfo(&found, link->streams, stream, name, NULL, &link->code));
    if (status == NATS_OK && found->Config->AckWait != ack_wait) {
        found->Config->AckWait = ack_wait;
        (void)put_consumer(link, stream, found->Config); // if refused, it works with its own time
    }
    jsConsumerInfo_Destroy(found);
    if (status != NATS_NOT_FOUND)
        return status;
    jsConsumerConfig wanted;
    status = jsConsumerConfig_Init(&wanted);
    wanted.Durable = name;
    wanted.FilterSubject = filter;
    wanted.AckPolicy = js_AckExplicit;
    wanted.AckWait = ack_wait;
    wanted.MaxAckPending = MAX_HELD_MESSAGES;
    wanted.MaxWaiting = MAX_WORKERS;
    wanted.InactiveThreshold = filter ? ABANDONED_NS : 0;
    return status ? status : put_consumer(link, stream, &wanted);
}

natsStatus streams_prepare(broker *link, const char *store, const options *chosen) {
    natsStatus status = ensure_streams(link, chosen->nats_replicas);
    if (status == NATS_OK)
        status = ensure_consumer(link, RESULT_STREAM, store, subject_of_results(store).text,
                                 chosen->redelivery_s);
    if (status == NATS_OK)
        status = ensure_consumer(link, UNIT_STREAM, UNIT_CONSUMER, NULL, chosen->redelivery_s);
    return status ? status : broker_bind(link, RESULT_STREAM, store);
}
