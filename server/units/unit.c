#include "units/unit.h"

#include <string.h>

bool is_job_id(const char *text) {
    return strspn(text, "0123456789abcdef") == JOB_ID_SIZE - 1 && !text[JOB_ID_SIZE - 1];
}

bool is_worker_name(const char *name) {
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.";
    size_t length = strspn(name, plain);
    return length > 0 && length < WORKER_NAME_SIZE && !name[length];
}
