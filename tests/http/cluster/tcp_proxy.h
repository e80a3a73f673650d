// Stands for the distance to a broker: passes one loopback connection on, late in each direction.
#pragma once

typedef struct tcp_proxy tcp_proxy;

// Listens on `own_port`, for the broker on `broker_port`.
tcp_proxy *tcp_proxy_start(int own_port, int broker_port, double delay_s);
// Its client must have connected, and left.
void tcp_proxy_finish(tcp_proxy *self);
