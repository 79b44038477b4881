// What every file needs: fixed-width types, compiler hints, and byte-level helpers.
#ifndef IRK_SUPPORT_BASE_H
#define IRK_SUPPORT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define NOINLINE __attribute__((noinline))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define COLD __attribute__((cold, noinline))

// Within a short branch, stops the compiler from making arithmetic of it, which later steps would wait for.
#define KEEP_BRANCH() __asm__ volatile("")

// Ids are enums, so that the compiler tells one kind from another. This member gives them 31 bits.
#define ID_RANGE(name) name = INT32_MAX

static inline uint32_t min_u32(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t max_u32(uint32_t a, uint32_t b) { return a > b ? a : b; }
static inline uint64_t min_u64(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t max_u64(uint64_t a, uint64_t b) { return a > b ? a : b; }

static inline bool is_power_of_two(uint64_t n) { return n && !(n & (n - 1)); }
static inline uint64_t round_up(uint64_t n, uint64_t unit) { return (n + unit - 1) / unit * unit; }

// The number of bits up to the highest one that is set; 0 for 0.
static inline uint32_t bit_length(uint64_t n) { return n ? 64 - (uint32_t)__builtin_clzll(n) : 0; }
// n must not be 0.
static inline uint32_t lowest_bit(uint64_t n) { return (uint32_t)__builtin_ctzll(n); }
static inline uint64_t low_bits(uint32_t count) { return count >= 64 ? UINT64_MAX : (1ULL << count) - 1; }
// The count must be from 1 to 31.
static inline uint32_t rotate_left(uint32_t n, uint32_t count) { return n << count | n >> (32 - count); }

static inline int64_t sign_extend(uint64_t n, uint32_t bits) {
  return bits >= 64 ? (int64_t)n : (int64_t)(n << (64 - bits)) >> (64 - bits);
}

// Converts between the host's byte order and little-endian, in either direction.
static inline uint64_t little_endian(uint64_t n) {
  return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(n) : n;
}

// Little-endian loads and stores of up to eight bytes, at any alignment.
static inline uint64_t load_le(const void *from, size_t size) {
  if (size == sizeof(uint32_t)) { // or gcc goes through memory, and the load waits for two stores
    uint32_t half = 0;
    memcpy(&half, from, sizeof half);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap32(half) : half;
  }
  uint64_t n = 0;
  memcpy(&n, from, size);
  return little_endian(n);
}

static inline void store_le(void *to, uint64_t n, size_t size) {
  n = little_endian(n);
  memcpy(to, &n, size);
}

// memcpy that allows a null pointer when there is nothing to copy.
static inline void copy_bytes(void *to, const void *from, size_t size) {
  if (size)
    memcpy(to, from, size);
}

#endif
