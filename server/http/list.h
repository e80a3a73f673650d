// A circular doubly linked list, for insque() and remque() of <search.h>. Each member begins with
// its node, and the list itself is one more node, whose `next` is the first member.
#pragma once

#include <search.h>

typedef struct list_node {
    struct list_node *next, *previous;
} list_node;

#define EMPTY_LIST(list)                                                                           \
    { &(list), &(list) }
