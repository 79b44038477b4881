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

void *huge_page_new(void) {
  void *const page = aligned_alloc(HUGE_PAGE, HUGE_PAGE);
#ifdef MADV_HUGEPAGE
  if (page)
    advise(page, HUGE_PAGE, MADV_HUGEPAGE);
#endif
  return page;
}

// The sanitizers do not follow pages that move.
#if defined(MREMAP_MAYMOVE) && defined(MADV_HUGEPAGE) && !defined(HAS_SANITIZER)

// Linux aligns a mapping for huge pages if its size is a multiple of theirs.
static size_t mapped_size(size_t size) { return size < WORTH_HUGE_PAGES ? size : round_up(size, HUGE_PAGE); }

bool pages_can_move(void) { return true; }

void *pages_resize(void *memory, size_t old_size, size_t new_size) {
  const size_t size = mapped_size(new_size);
  void *const moved = memory ? mremap(memory, mapped_size(old_size), size, MREMAP_MAYMOVE)
                             : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (moved == MAP_FAILED)
    return NULL;
  if (size >= WORTH_HUGE_PAGES)
    madvise(moved, size, MADV_HUGEPAGE);
  return moved;
}

void pages_free(void *memory, size_t size) { munmap(memory, mapped_size(size)); }

#else

bool pages_can_move(void) { return false; }

void *pages_resize(void *memory, size_t old_size, size_t new_size) {
  (void)memory, (void)old_size, (void)new_size;
  return NULL;
}

void pages_free(void *memory, size_t size) { (void)memory, (void)size; }

#endif
