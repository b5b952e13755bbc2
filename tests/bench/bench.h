// bench.h: what the benchmark's C programs share. walk.lua and walk.js repeat the same arithmetic.
#ifndef BENCH_H
#define BENCH_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FLAG_COUNT = 1000 };

// The player. The checksum takes in the size of every menu and, at the end, every flag.
typedef struct {
    uint32_t random, checksum;
} Player;

static inline void add_to_checksum(Player *player, uint32_t value)
{
    player->checksum = player->checksum * 31 + value;
}

static inline uint32_t pick(Player *player, uint32_t count)
{
    add_to_checksum(player, count);
    player->random = player->random * 1664525 + 1013904223;
    return (player->random >> 16) * count >> 16;
}

static inline double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

// On the clock that the caller read before it started this process.
static inline double wall_seconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline void require(int holds, const char *otherwise)
{
    if (!holds) {
        fprintf(stderr, "%s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

#endif
