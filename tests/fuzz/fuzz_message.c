// Whatever the broker delivers: a result that is accepted has a plain name, and means the same when
// it is written and read again.
#include <string.h>

#include "cluster/message.h"
#include "fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    unit_result read, again;
    if (!result_read((span){(const char *)data, size}, &read))
        return 0;
    REQUIRE(is_worker_name(read.worker) && read.failures <= MAX_UNIT_FAILURES);
    REQUIRE(is_printable_utf8(read.reason.text, strlen(read.reason.text)));
    buffer body = {.maximum = MAX_MESSAGE_BYTES};
    result_write(&read, &body);
    REQUIRE(result_read((span){body.data, body.length}, &again));
    REQUIRE(strcmp(subject_of_unit(&read.order).text, subject_of_unit(&again.order).text) == 0);
    REQUIRE(read.sum.high == again.sum.high && read.sum.low == again.sum.low);
    buffer_free(&body);
    return 0;
}
