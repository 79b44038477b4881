#include "support/sort.h"

#include "support/arena.h"

typedef struct Sorter {
  size_t item_size;
  Comparison *compare;
  const void *context;
  char *spare; // room for half of the items
} Sorter;

static void merge(const Sorter *sorter, char *out, const char *right, const char *end) {
  const size_t size = sorter->item_size;
  const char *left = memcpy(sorter->spare, out, (size_t)(right - out));
  for (const char *const left_end = left + (right - out); left < left_end; out += size) {
    const char **const from =
        right < end && sorter->compare(right, left, sorter->context) < 0 ? &right : &left;
    memcpy(out, *from, size);
    *from += size;
  }
}

static void sort_range(const Sorter *sorter, char *items, size_t count) {
  if (count < 2)
    return;
  char *const middle = items + count / 2 * sorter->item_size;
  sort_range(sorter, items, count / 2);
  sort_range(sorter, middle, count - count / 2);
  if (sorter->compare(middle - sorter->item_size, middle, sorter->context) > 0)
    merge(sorter, items, middle, items + count * sorter->item_size);
}

void sort_stable(void *items, size_t count, size_t item_size, Comparison *compare, const void *context) {
  size_t sorted = 1;
  for (const char *item = items; sorted < count && compare(item, item + item_size, context) <= 0;
       item += item_size)
    sorted++;
  if (sorted >= count)
    return;
  Scratch scratch;
  const Sorter sorter = {item_size, compare, context,
                         arena_alloc(scratch_open(&scratch), count / 2 * item_size)};
  sort_range(&sorter, items, count);
  scratch_close(&scratch);
}
