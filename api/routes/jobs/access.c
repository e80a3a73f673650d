#include "routes/jobs/access.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

// The time depends on the length of the guess alone.
static bool is_token(span guess, span token) {
    volatile unsigned difference = guess.length != token.length;
    for (size_t i = 0, at = 0; i < guess.length; i++) {
        difference = difference | (unsigned char)(guess.data[i] ^ token.data[at]);
        at = (at + 1) * (at + 1 < token.length);
    }
    return difference == 0;
}

static reply *check_token(const char *token, const char *authorization) {
    span guess = span_trim(span_of(authorization));
    bool is_bearer = span_is(span_cut(&guess, ' '), "Bearer");
    if (is_bearer && is_token(span_trim(guess), span_trim(span_of(token))))
        return NULL;
    reply *refusal = refuse(ERROR_UNAUTHORIZED, NULL,
                            "%s Send the server's --token as 'Authorization: Bearer TOKEN'.",
                            is_bearer ? "The token is wrong." : "Jobs need a token.");
    return reply_with_header(refusal, "WWW-Authenticate", "Bearer");
}

static bool is_port_suffix(span rest) {
    uint64_t port;
    return !rest.length || (rest.data[0] == ':' && span_to_integer(span_after(rest, 1), &port));
}

// Names are not looked up: any name may lead to 127.0.0.1, which is how a page rebinds its own.
static bool is_loopback_host(span host) {
    char name[INET6_ADDRSTRLEN];
    bool bracketed = span_starts_with(host, "[");
    const char *end = host.length ? memchr(host.data, bracketed ? ']' : ':', host.length) : NULL;
    size_t length = end ? (size_t)(end - host.data) + bracketed : host.length;
    if (!length || length >= sizeof name || (bracketed && !end) ||
        !is_port_suffix(span_after(host, length)))
        return false;
    (void)snprintf(name, sizeof name, "%.*s", (int)length - 2 * bracketed, host.data + bracketed);
    struct in6_addr six;
    struct in_addr four;
    if (bracketed)
        return inet_pton(AF_INET6, name, &six) == 1 && IN6_IS_ADDR_LOOPBACK(&six);
    return span_is(span_of(name), "localhost") ||
           (inet_pton(AF_INET, name, &four) == 1 && ntohl(four.s_addr) >> 24 == IN_LOOPBACKNET);
}

static bool is_own_origin(span origin, span host) {
    static const char scheme[] = "http://";
    return span_starts_with(origin, scheme) && origin.length == strlen(scheme) + host.length &&
           strncasecmp(origin.data + strlen(scheme), host.data, host.length) == 0;
}

reply *job_access_refusal(job_access_rules rules, job_caller caller) {
    if (rules.token)
        return check_token(rules.token, caller.authorization);
    span host = span_trim(span_of(caller.host));
    const char *reason = NULL;
    if (!rules.listens_on_loopback)
        reason = "the server listens beyond loopback";
    else if (!is_loopback_host(host))
        reason = "the request's Host is not localhost or a loopback address";
    else if (caller.origin && !is_own_origin(span_trim(span_of(caller.origin)), host))
        reason = "the request comes from a page of another origin";
    if (!reason)
        return NULL;
    return refuse(ERROR_FORBIDDEN, NULL,
                  "Jobs need a token here, because %s. Start the server with --token or "
                  "NQUEENS_TOKEN, and send it as 'Authorization: Bearer TOKEN'.",
                  reason);
}
