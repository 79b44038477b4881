// Page faults are a sixth of a large job, and huge pages spare nearly all of them. The heap belongs to the
// process, so this is for the tools to ask, not the library.
#include "job.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)

#include <malloc.h>

enum {
  RESERVED = 128 << 20,    // of addresses, not of memory
  SMALL_PAGES = 512 << 10, // at the start, which is all that a small job touches
  LATER_STEP = 1 << 20,
  PAGE = 64 << 10,
};

void prepare_heap(void) {
  mallopt(M_ARENA_MAX, 1); // threads allocate seldom, and one can then reuse what another has freed
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_TOP_PAD, RESERVED);
  char *const start = sbrk(0);
  void *volatile first = malloc(1);
  free(first);
  mallopt(M_TOP_PAD, LATER_STEP);
  const size_t size = (size_t)((char *)sbrk(0) - start);
  const size_t skipped = SMALL_PAGES + (0 - (uintptr_t)start) % PAGE;
  if (size > skipped)
    madvise(start + skipped, size - skipped, MADV_HUGEPAGE);
}

#else

void prepare_heap(void) {}

#endif
