// Stands for the network on the way to a broker. It passes on one loopback connection at a time.
#pragma once

// A socket that listens on this loopback port.
int listen_on(int port);

typedef struct tcp_proxy tcp_proxy;

// Listens on `own_port`, for the broker on `broker_port`, with this delay in each direction.
tcp_proxy *tcp_proxy_start(int own_port, int broker_port, double delay_s);
// Waits for a connection, and cuts it.
void tcp_proxy_cut(tcp_proxy *self);
// Its client must have left.
void tcp_proxy_finish(tcp_proxy *self);
