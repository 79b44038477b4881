// Sorts the references of a summary. llvm-as uses a quicksort that moves equal items, and the order shows in
// what llvm-dis prints. This makes the moves that it does when built with GNU's C++ library.
#include "text/summary_text.h"

#include "support/sort.h"

enum { LONGEST_UNSPLIT = 16 };

static void swap_refs(SummaryRef *a, SummaryRef *b) {
  const SummaryRef kept = *a;
  *a = *b;
  *b = kept;
}

static SummaryRef *median(SummaryRef *a, SummaryRef *b, SummaryRef *c) {
  if (a->access < b->access)
    return b->access < c->access ? b : a->access < c->access ? c : a;
  return a->access < c->access ? a : b->access < c->access ? c : b;
}

// Returns where the upper part starts. The pivot is kept in the first place.
static uint32_t split(SummaryRef *refs, uint32_t count) {
  swap_refs(refs, median(refs + 1, refs + count / 2, refs + count - 1));
  for (uint32_t low = 1, high = count - 1;; low++, high--) {
    while (refs[low].access < refs->access)
      low++;
    while (refs[high].access > refs->access)
      high--;
    if (low >= high)
      return low;
    swap_refs(refs + low, refs + high);
  }
}

static void split_repeatedly(SummaryRef *refs, uint32_t count, uint32_t depth) {
  if (count <= LONGEST_UNSPLIT || !depth)
    return;
  const uint32_t upper = split(refs, count);
  split_repeatedly(refs, upper, depth - 1);
  split_repeatedly(refs + upper, count - upper, depth - 1);
}

static int compare_access(const void *left, const void *right, const void *context) {
  (void)context;
  return (int)((const SummaryRef *)left)->access - (int)((const SummaryRef *)right)->access;
}

void sort_summary_refs(SummaryRef *refs, uint32_t count) {
  split_repeatedly(refs, count, 2 * bit_length(count));
  sort_stable(refs, count, sizeof *refs, compare_access, NULL);
}
