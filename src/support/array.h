// Arrays that grow inside an arena. All zeros is an empty array. Growing moves the items.
// The macros evaluate `array` more than once, and a value pushed must not itself grow the array.
#ifndef IRK_SUPPORT_ARRAY_H
#define IRK_SUPPORT_ARRAY_H

#include "support/arena.h"

#define ARRAY(T)                                                                                             \
  struct {                                                                                                   \
    T *items;                                                                                                \
    uint32_t count;                                                                                          \
    uint32_t capacity;                                                                                       \
  }

typedef ARRAY(uint32_t) U32Array;
typedef ARRAY(uint64_t) U64Array;

void *array_grow(Arena *arena, void *items, uint32_t *capacity, uint64_t needed, size_t item_size);

// Makes room for `extra` more items.
#define ARRAY_RESERVE(arena, array, extra)                                                                   \
  (UNLIKELY((array)->capacity - (array)->count < (extra))                                                    \
       ? (void)((array)->items = array_grow(arena, (array)->items, &(array)->capacity,                       \
                                            (uint64_t)(array)->count + (extra), sizeof(*(array)->items)))    \
       : (void)0)

#define ARRAY_PUSH(arena, array, ...)                                                                        \
  (ARRAY_RESERVE(arena, array, 1U), (array)->items[(array)->count] = (__VA_ARGS__), (void)(array)->count++)

#define ARRAY_APPEND(arena, array, source, extra)                                                            \
  ((extra) ? (ARRAY_RESERVE(arena, array, extra),                                                            \
              memcpy((array)->items + (array)->count, source, (extra) * sizeof(*(array)->items)),            \
              (void)((array)->count += (uint32_t)(extra)))                                                   \
           : (void)0)

#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])
#define ARRAY_POP(array) ((array)->items[--(array)->count])

#endif
