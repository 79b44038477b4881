#include "ir/ids.h"

uint32_t find_kinds(const ValueId *values, uint32_t at, uint32_t count, ValueKind first, ValueKind last) {
  enum { STEP = 16 }; // a loop of fixed length becomes vector instructions
  const uint32_t start = value_make(first, 0);
  const uint32_t span = (uint32_t)(last - first + 1) << VALUE_INDEX_BITS;
  for (; count - at >= STEP; at += STEP) {
    const ValueId *const run = values + at;
    uint32_t found = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < STEP; i++)
      found |= run[i] - start < span ? UINT32_MAX : 0;
    if (found)
      break;
  }
  while (at < count && values[at] - start >= span)
    at++;
  return at;
}
