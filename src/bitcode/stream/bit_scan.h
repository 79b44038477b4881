// Taking bits, for the files that make up bit_reader.h. A load takes eight bytes, and the input's padding
// allows a few of them past the end of any block.
#ifndef IRK_BITCODE_STREAM_BIT_SCAN_H
#define IRK_BITCODE_STREAM_BIT_SCAN_H

#include "bitcode/stream/bit_reader.h"

enum { WORD_BITS = 32 };

COLD _Noreturn void fail_overrun(const BitReader *in);

// These go on from after the id of their entry.
StreamEntry pass_block(BitReader *in);
// The same for a block that may be cut short: `inner` is what is there. Returns how many bits are missing.
uint64_t pass_any_block(BitReader *in);
StreamEntry end_block(BitReader *in);
void define_abbrev(BitReader *in, AbbrevTable *table, Arena *arena);
StreamEntry define_abbrevs_and_go_on(BitReader *in);

// A place in the open block. Those who read keep it in a local, and so in registers.
typedef struct Scan {
  const BitReader *in;
  const char *input;
  uint64_t at;
  uint64_t end;
} Scan;

static inline Scan scan_of(const BitReader *in) {
  return (Scan){in, in->input, in->frame.at, in->frame.span.end};
}

// At least 57 bits.
static inline uint64_t peek(const Scan *scan) {
  return load_le(scan->input + (scan->at >> 3), sizeof(uint64_t)) >> (scan->at & 7);
}

static inline void advance(Scan *scan, uint64_t bits) {
  scan->at += bits;
  if (UNLIKELY(scan->at > scan->end))
    fail_overrun(scan->in);
}

static inline uint64_t read_fixed(Scan *scan, uint32_t width) {
  const uint64_t value = peek(scan) & ((1ULL << width) - 1);
  advance(scan, width);
  return value;
}

static ALWAYS_INLINE uint64_t continue_vbr(Scan *scan, uint32_t width, uint64_t chunk) {
  const uint64_t more = 1ULL << (width - 1);
  uint64_t value = chunk & (more - 1);
  for (uint32_t shift = width - 1; chunk & more; shift += width - 1) {
    if (UNLIKELY(shift >= 64))
      bits_fail(scan->in, "a number has more than 64 bits");
    chunk = read_fixed(scan, width);
    value |= (chunk & (more - 1)) << shift;
  }
  return value;
}

static ALWAYS_INLINE uint64_t read_vbr(Scan *scan, uint32_t width) {
  return continue_vbr(scan, width, read_fixed(scan, width));
}

static inline void align_to_word(Scan *scan) {
  advance(scan, (scan->in->info->origin - scan->at) % WORD_BITS);
}

// For a single field, where no Scan is at hand.

static inline uint64_t take_fixed(BitReader *in, uint32_t width) {
  Scan scan = scan_of(in);
  const uint64_t value = read_fixed(&scan, width);
  in->frame.at = scan.at;
  return value;
}

static inline uint64_t take_vbr(BitReader *in, uint32_t width) {
  Scan scan = scan_of(in);
  const uint64_t value = read_vbr(&scan, width);
  in->frame.at = scan.at;
  return value;
}

#endif
