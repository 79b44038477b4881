// Fast hashing for tables. The values never reach the output.
#ifndef IRK_SUPPORT_HASH_H
#define IRK_SUPPORT_HASH_H

#include "support/str.h"

static inline uint64_t hash_step(uint64_t state, uint64_t word) {
  const uint64_t product = (state ^ word) * 0x9E3779B97F4A7C15;
  return product ^ product >> 32;
}

static inline uint32_t hash_u64(uint64_t n) { return (uint32_t)(hash_step(0, n) * 0xD6E8FEB86659FD93 >> 32); }

// Reads no byte outside the data: the last word overlaps the one before it.
static inline uint32_t hash_bytes(const void *data, size_t size) {
  const unsigned char *const bytes = data;
  uint64_t state = size * 0xD6E8FEB86659FD93;
  if (size >= 8) {
    uint64_t other = 0; // two chains of steps, which the processor takes side by side
    for (size_t at = 0; at + 16 < size; at += 16) {
      state = hash_step(state, load_le(bytes + at, 8));
      other = hash_step(other, load_le(bytes + at + 8, 8));
    }
    state = hash_step(state, load_le(bytes + size - min_u64(size, 16), 8));
    return hash_u64(state + (other ^ load_le(bytes + size - 8, 8)));
  }
  if (size >= 4)
    return hash_u64(state ^ (load_le(bytes, 4) | load_le(bytes + size - 4, 4) << 32));
  if (size)
    state ^= bytes[0] | (uint32_t)bytes[size / 2] << 8 | (uint32_t)bytes[size - 1] << 16;
  return hash_u64(state);
}

enum { PREFIX_SIZE = 16 };

// The start of a text, filled up with zeros. PREFIX_SIZE bytes must be readable there.
static inline void load_prefix(Str text, uint64_t prefix[2]) {
  static const unsigned char masks[2 * PREFIX_SIZE] = {255, 255, 255, 255, 255, 255, 255, 255,
                                                       255, 255, 255, 255, 255, 255, 255, 255};
  const unsigned char *const mask = masks + PREFIX_SIZE - min_u64(text.size, PREFIX_SIZE);
  prefix[0] = load_le(text.data, 8) & load_le(mask, 8);
  prefix[1] = load_le(text.data + 8, 8) & load_le(mask + 8, 8);
}

// Another hash, for such text. Most take no branch on their length.
static inline uint32_t hash_padded(Str text) {
  if (UNLIKELY(text.size > PREFIX_SIZE))
    return hash_bytes(text.data, text.size);
  uint64_t prefix[2];
  load_prefix(text, prefix);
  return hash_u64(hash_step(text.size, prefix[0]) ^ prefix[1]);
}

static ALWAYS_INLINE bool padded_equal(Str a, Str b) {
  if (a.size != b.size || UNLIKELY(a.size > PREFIX_SIZE))
    return str_equal(a, b);
  uint64_t own[2];
  uint64_t other[2];
  load_prefix(a, own);
  load_prefix((Str){b.data, a.size}, other);
  return !((own[0] ^ other[0]) | (own[1] ^ other[1]));
}

// Compares keys whose hashes are equal. They are short as a rule, so this beats a call to memcmp.
static inline bool keys_equal(Str a, Str b) {
  if (a.size != b.size)
    return false;
  if (a.size > 32 || a.size < 4)
    return str_equal(a, b);
  if (a.size < 8)
    return !((load_le(a.data, 4) ^ load_le(b.data, 4)) |
             (load_le(a.data + a.size - 4, 4) ^ load_le(b.data + a.size - 4, 4)));
  uint64_t difference = load_le(a.data + a.size - 8, 8) ^ load_le(b.data + a.size - 8, 8);
  for (size_t at = 0; at + 8 < a.size; at += 8)
    difference |= load_le(a.data + at, 8) ^ load_le(b.data + at, 8);
  return !difference;
}

#endif
