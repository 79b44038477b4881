// The bitcode sections of a WebAssembly file.
#include "container/unwrap.h"

enum { HEADER_SIZE = 8, CUSTOM_SECTION = 0, LONGEST_NUMBER_BITS = 35 };

static uint64_t read_leb128(Box *box, uint64_t *at) {
  uint64_t number = 0;
  for (uint32_t shift = 0; shift < LONGEST_NUMBER_BITS; shift += 7) {
    const uint64_t byte = box_number(box, (*at)++, 1);
    number |= (byte & 0x7F) << shift;
    if (byte < 0x80)
      return number;
  }
  box->damaged = true;
  return 0;
}

static void open_custom_section(Box *box, uint64_t at, uint64_t end) {
  const uint64_t name_size = read_leb128(box, &at);
  const Str name = box_slice(box, at, name_size);
  if (section_use(name))
    box_open_section(box, name, box_slice(box, at + name_size, end - at - name_size));
}

void unwrap_wasm(Box *box) {
  for (uint64_t at = box_slice(box, 0, HEADER_SIZE).size; at < box->bytes.size && !box->damaged;) {
    const uint64_t kind = box_number(box, at++, 1);
    const uint64_t claimed = read_leb128(box, &at);
    const uint64_t end = at + box_slice(box, at, claimed).size;
    if (kind == CUSTOM_SECTION)
      open_custom_section(box, at, end);
    at = end;
  }
}
