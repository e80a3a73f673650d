// The service behind nginx under a path prefix, with the `location` block of docs/operating.md.
#include <unistd.h>

#include "inspect.h"

static test_server *server, proxy;

static const char *documented_location(int port) {
    const char *start = strstr(read_file(NQUEENS_SOURCE "/docs/operating.md"), "location /queens/");
    assert_non_null(start);
    const char *number = strstr(start, "8080"), *rest = number + strlen("8080");
    return text("%.*s%d%.*s}", (int)(number - start), start, port, (int)strcspn(rest, "}"), rest);
}

static int start_proxy(void **state) {
    server = serve_with("--max-timeout", "1");
    proxy.port = free_port();
    const char *folder = scratch_directory(), *path = text("%s/nginx.conf", folder);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file,
            "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}\n"
            "http { access_log off; client_body_temp_path a; proxy_temp_path b;\n"
            "  fastcgi_temp_path c; uwsgi_temp_path d; scgi_temp_path e;\n"
            "  server { listen 127.0.0.1:%d; %s } }\n",
            proxy.port, documented_location(server->port));
    assert_int_equal(fclose(file), 0);
    proxy.process = process_start(
        (launch){.program = "nginx", .arguments = WORDS("-e", "stderr", "-p", folder, "-c", path)});
    process_await_errors(proxy.process, "getrlimit"); // logged once it listens
    return 0;
}

static const char *through_proxy(const char *target) {
    int client = raw_connect(&proxy);
    assert_true(raw_send(client, text("GET %s HTTP/1.0\r\n\r\n", target)));
    const char *whole = raw_read_until(client, NULL);
    close(client);
    return whole;
}

static void links_lead_on_under_the_prefix(void **state) {
    const char *link = strstr(through_proxy("/queens/solve?n=8&limit=1"), "Link: <?");
    assert_non_null(link);
    link += strlen("Link: <");
    assert_contains(through_proxy(text("/queens/solve%.*s", (int)strcspn(link, ">"), link)),
                    "\"solutions\":[\"<1,6,8,3,7,4,2,5>\"]");
    assert_contains(through_proxy("/queens/solutions?n=4"), "<2,4,1,3>\n<3,1,4,2>\n");
}

static void a_cut_stream_stays_cut(void **state) {
    process *curl = process_run((launch){
        .program = "curl",
        .arguments = WORDS("-s", "--noproxy", "*", "-o", "/dev/null", "-w", "%{http_code}",
                           text("http://127.0.0.1:%d/queens/solutions?n=24", proxy.port))});
    assert_string_equal(process_output(curl), "200");
    assert_int_equal(curl->status, 18); // "partial file"
}

int main(void) {
    skip_all_unless("nginx -v && curl --version");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_lead_on_under_the_prefix),
        cmocka_unit_test(a_cut_stream_stays_cut),
    };
    return finish_http_tests(cmocka_run_group_tests(tests, start_proxy, NULL));
}
