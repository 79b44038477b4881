#define _GNU_SOURCE // NOLINT: for mremap, where the system has it

#include "support/pages.h"

#include "support/poison.h"

#include <sys/mman.h>
#include <time.h>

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

// The sanitizers do not follow pages that move.
#if defined(MREMAP_MAYMOVE) && defined(MADV_HUGEPAGE) && !defined(HAS_SANITIZER)

enum { MICROSECONDS_FOR_SMALL_PAGES = 1200 };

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

static int64_t microseconds(void) {
  struct timespec now = {0};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * INT64_C(1000000) + now.tv_nsec / 1000;
}

size_t pages_prefault_next(void *memory, size_t size, size_t offset) {
  const size_t start = offset / PAGE * PAGE;
  const size_t end = min_u64(round_up(offset + 1, HUGE_PAGE), size);
  const int64_t before = microseconds();
  prefault((char *)memory + start, end - start);
  if (microseconds() - before > MICROSECONDS_FOR_SMALL_PAGES)
    madvise(memory, mapped_size(size), MADV_NOHUGEPAGE);
  return end;
}

#else

bool pages_can_move(void) { return false; }

void *pages_resize(void *memory, size_t old_size, size_t new_size) {
  (void)memory, (void)old_size, (void)new_size;
  return NULL;
}

void pages_free(void *memory, size_t size) { (void)memory, (void)size; }

size_t pages_prefault_next(void *memory, size_t size, size_t offset) {
  (void)memory, (void)offset;
  return size;
}

#endif
