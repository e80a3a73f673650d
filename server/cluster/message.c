#include "cluster/message.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "plan.h"
#include "reply/json.h"
#include "wide_count.h"

_Static_assert(NQ_PLAN_VERSION == 1, "a new plan needs a stream beside UNIT_STREAM");

static const double MAX_UNIT_CPU_MS = 1e9;

subject subject_of_unit(const unit_order *order) {
    subject made;
    (void)snprintf(made.text, sizeof made.text, UNIT_SUBJECTS "%s.%s.%" PRIu32, order->store,
                   order->job, order->unit);
    return made;
}

subject subject_of_store(const char *store) {
    subject made;
    (void)snprintf(made.text, sizeof made.text, UNIT_SUBJECTS "%s.*.*", store);
    return made;
}

subject subject_of_results(const char *store) {
    subject made;
    (void)snprintf(made.text, sizeof made.text, RESULT_SUBJECTS "%s", store);
    return made;
}

static bool copy_text(span text, char *copy, size_t size) {
    return text.length && text.length < size &&
           snprintf(copy, size, "%.*s", (int)text.length, text.data) > 0;
}

static bool copy_id(span text, char id[JOB_ID_SIZE]) {
    return copy_text(text, id, JOB_ID_SIZE) && is_job_id(id);
}

bool subject_read(const char *text, unit_order *order) {
    span rest = span_of(text);
    uint64_t unit;
    if (!span_starts_with(rest, UNIT_SUBJECTS))
        return false;
    rest = span_after(rest, strlen(UNIT_SUBJECTS));
    if (!copy_id(span_cut(&rest, '.'), order->store) ||
        !copy_id(span_cut(&rest, '.'), order->job) || !span_to_integer(rest, &unit) ||
        unit >= NQ_MAX_UNITS)
        return false;
    order->unit = (uint32_t)unit;
    return true;
}

static json describe(const unit_order *order) {
    json object = json_begin();
    json_add_text(&object, "store", order->store);
    json_add_text(&object, "job", order->job);
    json_add_integer(&object, "plan_version", order->plan_version);
    json_add_integer(&object, "n", order->n);
    json_add_bool(&object, "unique", order->unique);
    json_add_integer(&object, "unit", order->unit);
    return object;
}

void order_write(const unit_order *order, buffer *body) {
    json object = describe(order);
    json_finish(&object, body);
}

void result_write(const unit_result *result, buffer *body) {
    char sum[NQ_COUNT_TEXT_SIZE];
    json object = describe(&result->order);
    json_add_text(&object, "worker", result->worker);
    json_add_decimal(&object, "cpu_ms", result->cpu_s * 1000);
    if (result->failures) {
        json_add_integer(&object, "failures", result->failures);
        json_add_text(&object, "reason", result->reason.text);
    } else {
        json_add_text(&object, "sum", nq_count_text(result->sum, sum));
    }
    json_finish(&object, body);
}

static cJSON *parse(span body) {
    char text[MAX_MESSAGE_BYTES + 1];
    // cJSON would cut a string short at a NUL, and what was checked would not be what was sent.
    if (!copy_text(body, text, sizeof text) || strlen(text) != body.length ||
        strstr(text, "\\u0000"))
        return NULL;
    return cJSON_ParseWithLengthOpts(text, body.length + 1, NULL, true);
}

static span text_at(const cJSON *object, const char *name) {
    return span_of(cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, name)));
}

static double number_at(const cJSON *object, const char *name) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, name);
    return cJSON_IsNumber(item) ? item->valuedouble : NAN;
}

static bool integer_at(const cJSON *object, const char *name, uint32_t most, uint32_t *integer) {
    double value = number_at(object, name);
    if (!(value >= 0 && value <= most && value == floor(value)))
        return false;
    *integer = (uint32_t)value;
    return true;
}

static bool read_order(const cJSON *object, unit_order *order) {
    const cJSON *unique = cJSON_GetObjectItemCaseSensitive(object, "unique");
    order->unique = cJSON_IsTrue(unique);
    return cJSON_IsBool(unique) && copy_id(text_at(object, "store"), order->store) &&
           copy_id(text_at(object, "job"), order->job) &&
           integer_at(object, "plan_version", UINT32_MAX, &order->plan_version) &&
           integer_at(object, "n", UINT32_MAX, &order->n) &&
           integer_at(object, "unit", UINT32_MAX, &order->unit);
}

static bool read_outcome(const cJSON *object, unit_result *result) {
    span sum = text_at(object, "sum");
    if (!cJSON_GetObjectItemCaseSensitive(object, "failures"))
        return sum.length && nq_count_parse(sum.data, sum.length, &result->sum);
    uint32_t failures = 0;
    result->reason = quote(text_at(object, "reason"));
    result->failures = integer_at(object, "failures", MAX_UNIT_FAILURES, &failures) ? failures : 0;
    return result->failures && !sum.length;
}

bool order_read(span body, unit_order *order) {
    cJSON *object = parse(body);
    bool valid = read_order(object, order);
    cJSON_Delete(object);
    return valid;
}

bool result_read(span body, unit_result *result) {
    cJSON *object = parse(body);
    double cpu_ms = number_at(object, "cpu_ms");
    *result = (unit_result){.cpu_s = cpu_ms >= 0 && cpu_ms <= MAX_UNIT_CPU_MS ? cpu_ms / 1000 : 0};
    bool valid = read_order(object, &result->order) &&
                 copy_text(text_at(object, "worker"), result->worker, sizeof result->worker) &&
                 is_worker_name(result->worker) && strcmp(result->worker, SERVER_NAME) != 0 &&
                 read_outcome(object, result);
    cJSON_Delete(object);
    return valid;
}
