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

#define DIGITS(n) ((n) / 100 | (n) / 10 % 10 << 8 | (n) % 10 << 16)
#define DIGITS_4(n) DIGITS(n), DIGITS((n) + 1), DIGITS((n) + 2), DIGITS((n) + 3)
#define DIGITS_8(n) DIGITS_4(n), DIGITS_4((n) + 4)
#define DIGITS_40(n)                                                                                         \
  DIGITS_8(n), DIGITS_8((n) + 8), DIGITS_8((n) + 16), DIGITS_8((n) + 24), DIGITS_8((n) + 32)
#define DIGITS_200(n)                                                                                        \
  DIGITS_40(n), DIGITS_40((n) + 40), DIGITS_40((n) + 80), DIGITS_40((n) + 120), DIGITS_40((n) + 160)

const uint32_t three_digits[1000] = {DIGITS_200(0), DIGITS_200(200), DIGITS_200(400), DIGITS_200(600),
                                     DIGITS_200(800)};

void put_unsigned(Buffer *buffer, uint64_t n) {
  if (LIKELY(n < SMALL_NUMBERS)) {
    buffer_end_at(buffer, write_small_number(buffer_reserve(buffer, NUMBER_ROOM), (uint32_t)n));
    return;
  }
  put_unsigned(buffer, n / SMALL_NUMBERS);
  store_le(buffer_take(buffer, NUMBER_ROOM, 6), six_digits((uint32_t)(n % SMALL_NUMBERS)) | ZERO_CHARACTERS,
           NUMBER_ROOM);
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
