// memory.h: allocation through the host's hook, growable arrays and arenas.
//
// A NULL or zeroed allocator means the C library, so code outside the library passes NULL.
#ifndef HS_MEMORY_H
#define HS_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// "No such index", wherever indices are uint32_t.
#define HS_NONE UINT32_MAX
#define HS_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Both keep a function out of its callers' way; the first is for one that seldom runs.
#if defined(__GNUC__)
#define HS_RARE __attribute__((noinline, cold))
#define HS_NOINLINE __attribute__((noinline))
#define HS_USUALLY(condition) __builtin_expect(condition, 1)
#define HS_SELDOM(condition) __builtin_expect(condition, 0)
#else
#define HS_RARE
#define HS_NOINLINE
#define HS_USUALLY(condition) (condition)
#define HS_SELDOM(condition) (condition)
#endif

// Starts to bring the memory `distance` bytes from `address` into the cache. It need not exist.
static inline void hs_prefetch(const void *address, intptr_t distance)
{
#if defined(__GNUC__)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not leave its array.
    __builtin_prefetch((const void *)((intptr_t)address + distance));
    __asm__ volatile(""); // Or gcc drops a caller that does nothing else.
#else
    (void)address, (void)distance;
#endif
}

typedef struct {
    void *(*reallocate)(void *user, void *memory, size_t size);
    void *user;
} HsAllocator;

// Zeroed memory for `count` items, or NULL.
void *hs_alloc(const HsAllocator *allocator, size_t count, size_t size);
void *hs_realloc(const HsAllocator *allocator, void *memory, size_t size);
void hs_free(const HsAllocator *allocator, void *memory);
char *hs_copy_string(const HsAllocator *allocator, const char *text);

// A growable array; zeroed is empty. Free it with hs_free(allocator, array.at).
#define HS_ARRAY(Type)                                                                             \
    struct {                                                                                       \
        Type *at; /* NOLINT(bugprone-macro-parentheses) */                                         \
        uint32_t count, capacity;                                                                  \
    }

// These return false when out of memory, and leave the array as it was. They evaluate `array`
// more than once.
#define HS_RESERVE(allocator, array, wanted)                                                       \
    ((size_t)(wanted) <= (array).capacity ||                                                       \
     ((array).at = hs_grow(allocator, (array).at, &(array).capacity, wanted, sizeof *(array).at),  \
      (size_t)(wanted) <= (array).capacity))
#define HS_PUSH(allocator, array, ...)                                                             \
    (HS_RESERVE(allocator, array, (size_t)(array).count + 1) &&                                    \
     ((array).at[(array).count] = (__VA_ARGS__), (array).count++, true))
// Gives back the spare capacity of an array that has stopped growing.
#define HS_TRIM(allocator, array)                                                                  \
    ((array).at =                                                                                  \
         hs_trim(allocator, (array).at, &(array).capacity, (array).count, sizeof *(array).at))

// Gives back memory once an array that may grow again is mostly empty.
#define HS_SHRINK(allocator, array)                                                                \
    ((array).count + 16 < (array).capacity / 4                                                     \
         ? (void)((array).at = hs_trim(allocator, (void *)(array).at, &(array).capacity,           \
                                       2 * (array).count + 16, sizeof *(array).at))                \
         : (void)0)

// Both return the old block, with `*capacity` unchanged, if they fail.
void *hs_grow(const HsAllocator *allocator, void *items, uint32_t *capacity, size_t wanted,
              size_t size);
void *hs_trim(const HsAllocator *allocator, void *items, uint32_t *capacity, size_t count,
              size_t size);

// Where `key` is, or belongs, in an array that is sorted by a uint32_t `member` of its items.
#define HS_LOWER_BOUND(array, member, key)                                                         \
    ((array).count > 0                                                                             \
         ? hs_lower_bound(&(array).at->member, (array).count, sizeof *(array).at, key)             \
         : 0)
uint32_t hs_lower_bound(const uint32_t *first, uint32_t count, size_t stride, uint64_t key);

// Many small things that never move and are freed together. Zeroed is empty.
typedef struct {
    const HsAllocator *allocator;
    struct HsArenaBlock *block;
    size_t used, size;
} HsArena;

// Zeroed, and aligned for any type.
void *hs_arena_alloc(HsArena *arena, size_t count, size_t size);
// Copies `length` bytes and adds a NUL.
char *hs_arena_copy(HsArena *arena, const char *text, size_t length);
char *hs_arena_string(HsArena *arena, const char *text);
// The arena is empty and usable afterwards.
void hs_arena_free(HsArena *arena);

#endif
