#include "harness.h"

#include <errno.h>
#include <sys/stat.h>

#include "record.h"

static void close_file(void *file) {
    fclose(file);
}

static FILE *records(void) {
    static FILE *file;
    if (!file) {
        assert_true(mkdir(REPLY_DIRECTORY, 0777) == 0 || errno == EEXIST);
        const char *path = text("%s/%s", REPLY_DIRECTORY, program_invocation_short_name);
        file = keep(fopen(path, "we"), close_file);
    }
    return file;
}

void record_reply(const http_request *request, const http_reply *reply) {
    size_t request_size = reply->status < 300 ? request->body_size : 0; // only if it was accepted
    cJSON *head = cJSON_CreateObject();
    assert_true(cJSON_AddStringToObject(head, "method", request->method) &&
                cJSON_AddStringToObject(head, "target", request->target) &&
                cJSON_AddNumberToObject(head, "status", reply->status) &&
                cJSON_AddStringToObject(head, "headers", reply->headers) &&
                cJSON_AddNumberToObject(head, "requestSize", (double)request_size) &&
                cJSON_AddNumberToObject(head, "replySize", (double)reply->body_size));
    FILE *file = records();
    fprintf(file, "%s\n", (char *)keep(cJSON_PrintUnformatted(head), free));
    cJSON_Delete(head);
    if (request_size > 0)
        fwrite(request->body, 1, request_size, file);
    fwrite(reply->body, 1, reply->body_size, file);
    assert_true(fflush(file) == 0 && !ferror(file));
}
