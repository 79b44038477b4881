// LLVM releases, and sets of them. Every fact that depends on the release is stated as such a set.
#ifndef IRK_LANG_RELEASE_H
#define IRK_LANG_RELEASE_H

#include "support/base.h"

// LLVM's major version number.
typedef enum Release { RELEASE_NONE, RELEASE_OLDEST = 14, RELEASE_NEWEST = 22 } Release;

// Bit 0 stands for RELEASE_OLDEST.
typedef uint16_t Releases;
_Static_assert(RELEASE_NEWEST - RELEASE_OLDEST < 8 * sizeof(Releases), "each release needs a bit");

#define ONLY(n) ((Releases)(1U << ((n)-RELEASE_OLDEST)))
#define UNTIL(n) ((Releases)(2U * ONLY(n) - 1)) // n is included
#define ALL_RELEASES UNTIL(RELEASE_NEWEST)
#define NO_RELEASE ((Releases)0)
#define EXCEPT(set) ((Releases)(ALL_RELEASES & ~(unsigned)(set)))
#define SINCE(n) EXCEPT(ONLY(n) - 1U)
#define BETWEEN(first, last) ((Releases)(SINCE(first) & UNTIL(last)))

static inline bool releases_have(Releases set, Release release) { return set & ONLY(release); }

// RELEASE_NONE for the empty set.
static inline Release releases_oldest(Releases set) {
  return set ? (Release)(RELEASE_OLDEST + lowest_bit(set)) : RELEASE_NONE;
}

static inline Release releases_newest(Releases set) {
  return set ? (Release)(RELEASE_OLDEST + bit_length(set) - 1) : RELEASE_NONE;
}

#endif
