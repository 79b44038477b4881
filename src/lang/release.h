// LLVM releases, and sets of them. Every fact that depends on the release is stated as such a set.
#ifndef IRK_LANG_RELEASE_H
#define IRK_LANG_RELEASE_H

#include "support/base.h"

// LLVM's major version number.
typedef enum Release {
  RELEASE_NONE,
  RELEASE_OLDEST = 7, // that a module can be judged for and written for
  RELEASE_BASE = 14,  // older input is lifted to it, and no module's own release is older
  RELEASE_NEWEST = 23,
} Release;

enum { RELEASE_COUNT = RELEASE_NEWEST - RELEASE_OLDEST + 1 };

// Bit 0 stands for RELEASE_OLDEST.
typedef uint32_t Releases;
_Static_assert(RELEASE_COUNT < 8 * sizeof(Releases), "each release needs a bit, and one is kept spare");

#define ONLY(n) ((Releases)(1U << ((n)-RELEASE_OLDEST)))
#define UNTIL(n) ((Releases)(2U * ONLY(n) - 1)) // n is included
#define ALL_RELEASES UNTIL(RELEASE_NEWEST)
#define NO_RELEASE ((Releases)0)
#define EXCEPT(set) ((Releases)(ALL_RELEASES & ~(unsigned)(set)))
#define SINCE(n) EXCEPT(ONLY(n) - 1U)
#define BETWEEN(first, last) ((Releases)(SINCE(first) & UNTIL(last)))
// Those that can be a module's own.
#define SINCE_BASE SINCE(RELEASE_BASE)

static inline bool releases_have(Releases set, Release release) { return set & ONLY(release); }

// RELEASE_NONE for the empty set.
static inline Release releases_oldest(Releases set) {
  return set ? (Release)(RELEASE_OLDEST + lowest_bit(set)) : RELEASE_NONE;
}

static inline Release releases_newest(Releases set) {
  return set ? (Release)(RELEASE_OLDEST + bit_length(set) - 1) : RELEASE_NONE;
}

#endif
