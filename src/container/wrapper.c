// Thin wrappers around bitcode: Apple's header, and the container that holds DXIL.
#include "container/unwrap.h"

enum {
  DIRECTX_COUNT_AT = 28,
  DIRECTX_OFFSETS_AT = 32,
  DXIL_HEADER_AT = 16,
  DXIL_OFFSET_AT = 8,
  DXIL_SIZE_AT = 12
};

// Where sections have been joined, further wrappers follow the first, after padding.
void unwrap_apple_wrapper(Box *box) {
  uint64_t at = 0;
  do {
    const uint64_t offset = box_number(box, at + APPLE_OFFSET_AT, 4);
    const uint64_t size = box_number(box, at + APPLE_SIZE_AT, 4);
    box->damaged |= offset < APPLE_HEADER_SIZE || !size;
    box_open_bitcode(box, box_slice(box, at + offset, size));
    at += offset + size;
    while (at < box->bytes.size && (!box->bytes.data[at] || box->bytes.data[at] == '\n'))
      at++;
  } while (!box->damaged && str_starts_with(str_after(box->bytes, (size_t)at), STR(APPLE_WRAPPER_MAGIC)));
}

void unwrap_directx(Box *box) {
  const uint64_t count = box_number(box, DIRECTX_COUNT_AT, 4);
  for (uint64_t i = 0; i < count && !box->damaged; i++) {
    const uint64_t part = box_number(box, DIRECTX_OFFSETS_AT + 4 * i, 4);
    if (!str_is(box_slice(box, part, 4), "DXIL"))
      continue;
    const uint64_t header = part + DXIL_HEADER_AT;
    const uint64_t size = box_number(box, header + DXIL_SIZE_AT, 4);
    box_open_bitcode(box, box_slice(box, header + box_number(box, header + DXIL_OFFSET_AT, 4), size));
  }
}
