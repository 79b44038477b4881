// Page faults are a sixth of a large job, and huge pages spare nearly all of them. The heap belongs to the
// process, so this is for the tools to ask, not the library.
#include "job.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)

#include <malloc.h>

enum {
  RESERVED = 128 << 20,          // of addresses, not of memory
  SMALL_PAGES = 512 << 10,       // at the start, which is all that a small job touches
  BEYOND_FIRST_STEP = 256 << 10, // more than malloc has taken from the system so far
  LATER_STEP = 1 << 20,
  HUGE_PAGE = 2 << 20,
};

void prepare_heap(bool is_large_job) {
  static void *volatile passed_over; // up to where a huge page can start
  mallopt(M_ARENA_MAX, 1);           // threads allocate seldom, and one can then reuse what another has freed
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_MMAP_THRESHOLD, 4 * HUGE_PAGE);
  mallopt(M_TOP_PAD, RESERVED);
  passed_over = malloc(BEYOND_FIRST_STEP);
  mallopt(M_TOP_PAD, LATER_STEP);
  const uintptr_t start = (uintptr_t)passed_over;
  const uintptr_t end = (uintptr_t)sbrk(0);
  if (!start || start + RESERVED > end)
    return; // there is no room, or this is another malloc
  const uintptr_t first_huge = (start + 2 * SMALL_PAGES + HUGE_PAGE) / HUGE_PAGE * HUGE_PAGE;
  madvise((char *)passed_over + (first_huge - start), end - first_huge, MADV_HUGEPAGE);
  passed_over = realloc(passed_over, first_huge - start - (is_large_job ? 0 : SMALL_PAGES));
}

#else

void prepare_heap(bool is_large_job) { (void)is_large_job; }

#endif
