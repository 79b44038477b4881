// Page faults are a sixth of a large job, and huge pages spare nearly all of them. The heap belongs to the
// process, so this is for the tools to ask, not the library.
#include "job.h"

#include "support/pages.h"
#include "support/thread.h"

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
  MOST_PREFAULTED = 8 * HUGE_PAGE,
};

// The part of the heap that is to have huge pages.
static struct {
  char *start;
  size_t size;
  size_t expected; // to be used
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
  huge.size = (end - first_huge) / HUGE_PAGE * HUGE_PAGE;
  madvise(huge.start, huge.size, MADV_HUGEPAGE);
  passed_over = realloc(passed_over, first_huge - start - (is_large_job ? 0 : SMALL_PAGES));
}

// The first is in use already.
static void prefault_pages(void *context) {
  (void)context;
  for (size_t at = HUGE_PAGE; at + HUGE_PAGE <= huge.expected;)
    at = pages_prefault_next(huge.start, huge.size, at);
}

// Every job starts with work for one thread. This one ends by itself, or with the process.
void prefault_heap(size_t expected, bool on_thread) {
  static Thread thread;
  huge.expected = min_u64(expected, MOST_PREFAULTED);
  if (huge.start && huge.expected / HUGE_PAGE > 1 &&
      !(on_thread && thread_start(&thread, prefault_pages, NULL, 0, 1)))
    prefault_pages(NULL);
}

#else

void prepare_heap(bool is_large_job) { (void)is_large_job; }
void prefault_heap(size_t expected, bool on_thread) { (void)expected, (void)on_thread; }

#endif
