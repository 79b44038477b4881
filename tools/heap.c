// Page faults are a sixth of a large job, and huge pages spare nearly all of them. The heap belongs to the
// process, so this is for the tools to ask, not the library.
#include "job.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE) && defined(MADV_POPULATE_WRITE)

#include <malloc.h>

enum {
  RESERVED = 128 << 20,          // of addresses, not of memory
  SMALL_PAGES = 512 << 10,       // at the start, which is all that a small job touches
  BEYOND_FIRST_STEP = 256 << 10, // more than malloc has taken from the system so far
  LATER_STEP = 1 << 20,
  HUGE_PAGE = 2 << 20,
  MOST_TRIED = 12 * HUGE_PAGE,
};

// The part of the heap that is to have huge pages.
static struct {
  char *start;
  size_t size;
} huge;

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
  huge.start = (char *)passed_over + (first_huge - start);
  huge.size = end - first_huge;
  madvise(huge.start, huge.size, MADV_HUGEPAGE);
  passed_over = realloc(passed_over, first_huge - start - (is_large_job ? 0 : SMALL_PAGES));
}

// Whether it came sooner than small pages would have, which is about a millisecond.
static bool comes_quickly(char *page) {
  struct timespec before = {0};
  struct timespec after = {0};
  clock_gettime(CLOCK_MONOTONIC, &before);
  madvise(page, HUGE_PAGE, MADV_POPULATE_WRITE);
  clock_gettime(CLOCK_MONOTONIC, &after);
  return (after.tv_sec - before.tv_sec) * 1000000 + (after.tv_nsec - before.tv_nsec) / 1000 < 1200;
}

// A virtual machine may hand free huge pages back to its host, and getting them again takes three times as
// long as small pages do.
void try_huge_pages(size_t expected) {
  for (size_t at = 0; huge.start && at + HUGE_PAGE <= expected && at < MOST_TRIED; at += HUGE_PAGE) {
    if (!comes_quickly(huge.start + at)) {
      madvise(huge.start, huge.size, MADV_NOHUGEPAGE);
      return;
    }
  }
}

#else

void prepare_heap(bool is_large_job) { (void)is_large_job; }
void try_huge_pages(size_t expected) { (void)expected; }

#endif
