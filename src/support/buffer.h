// Bytes being built up in an arena, and the sink that finished output goes to.
#ifndef IRK_SUPPORT_BUFFER_H
#define IRK_SUPPORT_BUFFER_H

#include "support/arena.h"

// Start with {.arena = ...}.
typedef struct Buffer {
  Arena *arena;
  char *data;
  size_t size;
  size_t capacity;
  const Budget *bound; // if not null, the size beyond which it does not grow
} Buffer;

void buffer_grow(Buffer *buffer, size_t extra);

// Returns the end of the buffer, with room for `extra` bytes. Add what you write there to `size`.
static inline char *buffer_reserve(Buffer *buffer, size_t extra) {
  if (UNLIKELY(buffer->capacity - buffer->size <= extra))
    buffer_grow(buffer, extra);
  return buffer->data + buffer->size;
}

// The same, and adds `used` bytes before they are written. After a write the size would have to be reloaded.
static inline char *buffer_take(Buffer *buffer, size_t extra, size_t used) {
  char *const end = buffer_reserve(buffer, extra);
  buffer->size += used;
  return end;
}

// Takes in what has been written after buffer_reserve, up to `end`.
static inline void buffer_end_at(Buffer *buffer, const char *end) {
  buffer->size = (size_t)(end - buffer->data);
}

static inline void put_char(Buffer *buffer, char c) { *buffer_take(buffer, 1, 1) = c; }

static inline void put_str(Buffer *buffer, Str text) {
  copy_bytes(buffer_take(buffer, text.size, text.size), text.data, text.size);
}

// With a literal, the length and the copy are worked out at compile time.
static inline void put_text(Buffer *buffer, const char *text) { put_str(buffer, str_of(text)); }

enum { SMALL_NUMBERS = 1000000, NUMBER_ROOM = 8 };
#define ZERO_CHARACTERS 0x3030303030303030

// A byte for the value of each digit, the first lowest.
extern const uint32_t three_digits[1000];
static inline uint64_t six_digits(uint32_t n) {
  return three_digits[n / 1000] | (uint64_t)three_digits[n % 1000] << 24;
}

// For n below SMALL_NUMBERS. It may write to NUMBER_ROOM bytes, and returns the end of the number.
static inline char *write_small_number(char *to, uint32_t n) {
  const uint64_t digits = six_digits(n);
  const uint32_t zero_bits = lowest_bit(digits | 1ULL << 40) & ~7U;
  store_le(to, (digits | ZERO_CHARACTERS) >> zero_bits, NUMBER_ROOM);
  return to + 6 - zero_bits / 8;
}

void put_unsigned(Buffer *buffer, uint64_t n);
void put_signed(Buffer *buffer, int64_t n);
// Exactly `digits` upper-case digits.
void put_hex(Buffer *buffer, uint64_t n, uint32_t digits);

static inline Str buffer_str(const Buffer *buffer) { return (Str){buffer->data, buffer->size}; }
// The contents with a NUL after them, valid until the buffer changes.
const char *buffer_text(Buffer *buffer);

// `write` returns false when it fails, and keeps the reason in its context.
typedef struct Sink {
  bool (*write)(void *context, const void *data, size_t size);
  void *context;
} Sink;

// Leaves through guard_fail if the sink fails.
void sink_write(const Sink *sink, Str bytes);

#endif
