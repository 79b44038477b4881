// A Metal library: a list of functions, each with a module of its own.
#include "container/unwrap.h"

enum { FUNCTIONS_AT = 0x18, BITCODE_AT = 0x48, BITCODE_SIZE_AT = 0x50 };
enum { TAG_SIZE = 4, TAG_HEADER_SIZE = 6, BITCODE_OFFSET_AT = 16 };

// A function is a list of tags, each with the size of its value. Returns where the next one starts.
static uint64_t open_function(Box *box, uint64_t start) {
  Str name = STR("");
  uint64_t offset = box_number(box, BITCODE_AT, 8);
  uint64_t size = 0;
  uint64_t at = start + 4;
  for (Str tag; !str_is(tag = box_slice(box, at, TAG_SIZE), "ENDT") && !box->damaged;) {
    const uint64_t value = at + TAG_HEADER_SIZE;
    at = value + box_number(box, at + TAG_SIZE, 2);
    if (str_is(tag, "NAME"))
      name = box_name(box, value, at - value);
    else if (str_is(tag, "OFFT"))
      offset += box_number(box, value + BITCODE_OFFSET_AT, 8);
    else if (str_is(tag, "MDSZ"))
      size = box_number(box, value, 8);
  }
  if (!size) // early libraries leave it to the wrapper
    size = box_number(box, offset + APPLE_OFFSET_AT, 4) + box_number(box, offset + APPLE_SIZE_AT, 4);
  Box function = box_variant(box, name);
  box_open_bitcode(&function, box_slice(&function, offset, size));
  box->damaged = function.damaged;
  return at + TAG_SIZE;
}

void unwrap_metal_library(Box *box) {
  const uint64_t list = box_number(box, FUNCTIONS_AT, 8);
  uint64_t left = box_number(box, list, 4);
  const uint64_t size = box_number(box, BITCODE_SIZE_AT, 8);
  if (!left && size)
    box_open_bitcode(box, box_slice(box, box_number(box, BITCODE_AT, 8), size));
  for (uint64_t at = list + 4; left && !box->damaged; left--)
    at = open_function(box, at);
}
