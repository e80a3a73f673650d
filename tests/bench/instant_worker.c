// Plays workers that need no time: answers UNITS units with a sum of 0, as fast as they come.
// Usage: bench_instant_worker URL UNITS. Point it only at a server whose job you will throw away.
#include <stdlib.h>

#include "cluster/broker.h"

enum { BATCH = 256, FETCH_TIMEOUT_MS = 100, MAX_EMPTY_FETCHES = 100 };

static natsStatus answer(broker *link, natsMsg *message) {
    unit_result result = {.worker = "instant"};
    if (!order_read(message_body(message), &result.order))
        return NATS_ERR;
    buffer body = {.maximum = MAX_MESSAGE_BYTES};
    result_write(&result, &body);
    natsStatus status = natsConnection_Publish(
        link->connection, subject_of_results(result.order.store).text, body.data, (int)body.length);
    buffer_free(&body);
    if (status == NATS_OK)
        broker_ack(link, message, ACK_DONE);
    return status;
}

int main(int count, char **arguments) {
    broker link;
    char error[START_ERROR_SIZE];
    if (count != 3 || !broker_init(&link, &(options){.nats = arguments[1]}, "instant", error) ||
        !broker_is_up(&link))
        return EXIT_FAILURE;
    natsStatus status = broker_bind(&link, UNIT_STREAM, UNIT_CONSUMER);
    long left = strtol(arguments[2], NULL, 10);
    for (int empty = 0; status == NATS_OK && left > 0 && empty < MAX_EMPTY_FETCHES;) {
        long before = left;
        status = broker_pull(&link, BATCH, FETCH_TIMEOUT_MS);
        for (natsMsg *unit; (unit = broker_next(&link, &status)) != NULL; left--) {
            status = answer(&link, unit);
            natsMsg_Destroy(unit);
        }
        empty += left == before;
    }
    if (status == NATS_OK)
        status = natsConnection_Flush(link.connection);
    broker_close(&link);
    return status == NATS_OK && left <= 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
