#define _GNU_SOURCE // NOLINT: for mremap, where the system has it

#include "support/pages.h"

#include "support/poison.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { PAGE = 4 << 10, WORTH_A_CALL = 16 * PAGE };

// For whole pages within it. Where they are larger than PAGE the call may fail, which does no harm.
static void advise(void *memory, size_t size, int advice) {
  const size_t skipped = (0 - (uintptr_t)memory) % PAGE;
  if (size >= WORTH_A_CALL)
    madvise((char *)memory + skipped, (size - skipped) / WORTH_A_CALL * WORTH_A_CALL, advice);
}

void prefault(void *memory, size_t size) {
#ifdef MADV_POPULATE_WRITE
  advise(memory, size, MADV_POPULATE_WRITE);
#else
  (void)memory, (void)size;
#endif
}

void pages_discard(void *memory, size_t size) { advise(memory, size, MADV_DONTNEED); }

void pages_forget(void *memory, size_t size) {
  const size_t before = (uintptr_t)memory % PAGE;
  madvise((char *)memory - before, before + size, MADV_DONTNEED);
}

#ifdef HAS_ADDRESS_SANITIZER

// Its search for leaks looks into no other memory.
void *huge_page_new(void) { return aligned_alloc(HUGE_PAGE, HUGE_PAGE); }
void huge_page_free(void *page) { free(page); }

#else

static char *map_zeros(size_t size) {
  void *const memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

void *huge_page_new(void) {
  char *const span = map_zeros(2 * (size_t)HUGE_PAGE);
  if (!span)
    return NULL;
  const size_t skipped = (0 - (uintptr_t)span) % HUGE_PAGE;
  if (skipped)
    munmap(span, skipped);
  munmap(span + skipped + HUGE_PAGE, HUGE_PAGE - skipped);
#ifdef MADV_HUGEPAGE
  madvise(span + skipped, HUGE_PAGE, MADV_HUGEPAGE);
#endif
  return span + skipped;
}

void huge_page_free(void *page) { munmap(page, HUGE_PAGE); }

#endif

// The sanitizers do not follow pages that move.
#if defined(MREMAP_MAYMOVE) && defined(MADV_HUGEPAGE) && !defined(HAS_SANITIZER)

bool pages_can_move(void) { return true; }

// Linux aligns a mapping for huge pages if its size is a multiple of theirs, so it is cut to size afterwards.
void *pages_resize(void *memory, size_t old_size, size_t new_size) {
  const size_t size = round_up(new_size, HUGE_PAGE);
  void *const moved = memory ? mremap(memory, old_size, size, MREMAP_MAYMOVE) : map_zeros(size);
  if (!moved || moved == MAP_FAILED)
    return NULL;
  madvise(moved, size, MADV_HUGEPAGE);
  mremap(moved, size, new_size, 0);
  return moved;
}

void pages_free(void *memory, size_t size) { munmap(memory, size); }

#else

bool pages_can_move(void) { return false; }

void *pages_resize(void *memory, size_t old_size, size_t new_size) {
  (void)memory, (void)old_size, (void)new_size;
  return NULL;
}

void pages_free(void *memory, size_t size) { (void)memory, (void)size; }

#endif
