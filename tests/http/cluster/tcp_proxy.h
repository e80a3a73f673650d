// Stands for the distance to a broker: passes one loopback connection on, late in each direction.
#pragma once

typedef struct slow_link slow_link;

// Listens on `own_port`, for the broker on `broker_port`.
slow_link *slow_link_start(int own_port, int broker_port, double delay_s);
// Its client must have connected, and left.
void slow_link_finish(slow_link *self);
