// The generated table of intrinsics. It is text without pointers, so it costs nothing until it is read.
//
// Names are sorted, lack their "llvm.", and come in blocks that can each be read alone. An entry is:
//   one digit       how many characters the name shares with the one before it in the block
//   the other characters
//   `:` meaning...  left out if the entry before it in the block has the same meanings
//   a space
// A meaning is the first and the last release that have it, counted from the oldest, a digit each, and
// three digits of offset into intrinsic_signatures. There stand one digit of IntrinsicTraits, a signature
// (see signature.h) and `;`. Digits are in base 64 and start at `0`.
//
// Each name also has two digits in intrinsic_histories_by_name. They number one of intrinsic_histories, which
// has two digits for each release, and those number one of intrinsic_attribute_lists. A list ends in `;`. In
// it `|` parts the slots, a space the attributes of a slot, and `=` a keyword from its numbers.
#ifndef IRK_INTRINSICS_TABLE_H
#define IRK_INTRINSICS_TABLE_H

#include "lang/release.h"

enum { INTRINSIC_NAME_LIMIT = 120, INTRINSIC_NAMES_PER_BLOCK = 32 };

extern const uint32_t intrinsic_block_count;
extern const uint32_t intrinsic_blocks[]; // offsets into intrinsic_names; one more gives the end
extern const char intrinsic_names[];
extern const char intrinsic_signatures[];
extern const char intrinsic_histories_by_name[];
extern const char intrinsic_histories[];
extern const char intrinsic_attribute_lists[];
extern const uint32_t intrinsic_list_offsets[]; // where each of those starts

#endif
