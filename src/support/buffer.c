#include "support/buffer.h"

void buffer_grow(Buffer *buffer, size_t extra) {
  enum { SMALLEST = 128 };
  if (extra > SIZE_MAX / 4 || buffer->capacity > SIZE_MAX / 4)
    guard_no_memory();
  if (buffer->bound && buffer->size + extra > buffer->bound->left)
    guard_over_limit(buffer->bound->limit);
  const size_t capacity = max_u64(2 * buffer->capacity, buffer->size + extra + SMALLEST);
  buffer->data = arena_grow(buffer->arena, buffer->data, buffer->capacity, capacity);
  buffer->capacity = capacity;
}

// Splits n, which is below 10^8, into eight digit values, the most significant in the lowest byte.
static inline uint64_t spread_digits(uint64_t n) {
  const uint64_t fours = (uint32_t)n / 10000 | (uint64_t)((uint32_t)n % 10000) << 32;
  const uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
  const uint64_t twos = (fours - 100 * hundreds) << 16 | hundreds;
  const uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
  return (twos - 10 * tens) << 8 | tens;
}

static inline void put_digits(Buffer *buffer, uint64_t digits, uint32_t skipped) {
  const size_t size = buffer->size; // the store may be anywhere, for all that the compiler knows
  store_le(buffer->data + size, (digits | 0x3030303030303030) >> 8 * skipped, 8);
  buffer->size = size + 8 - skipped;
}

enum { EIGHT_DIGITS = 100000000 };

static NOINLINE void put_unsigned_slowly(Buffer *buffer, uint64_t n) {
  if (n < EIGHT_DIGITS) {
    buffer_reserve(buffer, 8);
    put_unsigned(buffer, n);
    return;
  }
  put_unsigned(buffer, n / EIGHT_DIGITS);
  buffer_reserve(buffer, 8);
  put_digits(buffer, spread_digits(n % EIGHT_DIGITS), 0);
}

void put_unsigned(Buffer *buffer, uint64_t n) {
  if (UNLIKELY(n >= EIGHT_DIGITS || buffer->capacity - buffer->size <= 8)) {
    put_unsigned_slowly(buffer, n);
    return;
  }
  const uint64_t digits = spread_digits(n);
  put_digits(buffer, digits, lowest_bit(digits | 1ULL << 56) / 8);
}

void put_signed(Buffer *buffer, int64_t n) {
  if (n < 0)
    put_char(buffer, '-');
  put_unsigned(buffer, n < 0 ? 0 - (uint64_t)n : (uint64_t)n);
}

void put_hex(Buffer *buffer, uint64_t n, uint32_t digits) {
  char *const out = buffer_reserve(buffer, digits);
  for (uint32_t i = digits; i-- > 0; n >>= 4)
    out[i] = "0123456789ABCDEF"[n & 15];
  buffer->size += digits;
}

const char *buffer_text(Buffer *buffer) {
  *buffer_reserve(buffer, 1) = '\0';
  return buffer->data;
}

void sink_write(const Sink *sink, Str bytes) {
  if (bytes.size && !sink->write(sink->context, bytes.data, bytes.size))
    guard_fail();
}
