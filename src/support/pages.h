// Memory by the page, for the cases where that beats malloc.
#ifndef IRK_SUPPORT_PAGES_H
#define IRK_SUPPORT_PAGES_H

#include "support/base.h"

// A huge page is much cheaper than its 512 small ones, but it is resident as a whole.
enum { HUGE_PAGE = 2 << 20 };

// For memory that is about to be written: one call is cheaper than a fault for each page.
void prefault(void *memory, size_t size);

// For memory that will not be used again: its pages need not stay resident.
void pages_discard(void *memory, size_t size);
// The same for a file that is mapped read-only, and so for all pages that the range touches.
void pages_forget(void *memory, size_t size);

// HUGE_PAGE bytes that are aligned to that, in one page if the system allows. Null for lack of memory.
void *huge_page_new(void);
void huge_page_free(void *page);

// Whether this system has what follows.
bool pages_can_move(void);
// As realloc and free, with huge pages for all but the last part. `memory` may be null.
void *pages_resize(void *memory, size_t old_size, size_t new_size);
void pages_free(void *memory, size_t size);

#endif
