// Sorting that keeps equal items in order, as output that is the same everywhere needs.
#ifndef IRK_SUPPORT_SORT_H
#define IRK_SUPPORT_SORT_H

#include "support/base.h"

typedef int Comparison(const void *left, const void *right, const void *context);

// Takes linear time on items that are in order already.
void sort_stable(void *items, size_t count, size_t item_size, Comparison *compare, const void *context);

#endif
