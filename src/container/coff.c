// The bitcode sections of a COFF object, in its ordinary and its "big" form, and of a Windows executable.
#include "container/unwrap.h"

enum { HEADER_SIZE = 20, COUNT_AT = 2, SYMBOLS_AT = 8, OPTIONAL_SIZE_AT = 16, SYMBOL_SIZE = 18 };
enum { BIG_HEADER_SIZE = 56, BIG_COUNT_AT = 44, BIG_SYMBOLS_AT = 48, BIG_SYMBOL_SIZE = 20 };
enum { SECTION_SIZE = 40, NAME_SIZE = 8, LOADED_SIZE_AT = 8, STORED_SIZE_AT = 16, OFFSET_AT = 20 };
enum { PE_OFFSET_AT = 0x3C };

// The strings follow the symbols, whose offset and count stand together in the header.
static uint64_t find_strings(Box *box, uint64_t symbols_at, uint64_t symbol_size) {
  return box_number(box, symbols_at, 4) + box_number(box, symbols_at + 4, 4) * symbol_size;
}

static Str section_name(Box *box, uint64_t at, uint64_t strings) {
  Str name = box_name(box, at, NAME_SIZE);
  uint64_t offset = 0;
  const bool is_long = str_consume(&name, STR("/")) && str_to_u64(name, &offset);
  return is_long ? box_name(box, strings + offset, LONGEST_TARGET) : name;
}

static void open_sections(Box *box, uint64_t at, uint64_t count, uint64_t strings) {
  for (; count && !box->damaged; count--, at += SECTION_SIZE) {
    // An executable pads what it stores; an object leaves the loaded size at 0.
    const uint64_t loaded = box_number(box, at + LOADED_SIZE_AT, 4);
    const uint64_t stored = box_number(box, at + STORED_SIZE_AT, 4);
    const uint64_t size = loaded ? min_u64(loaded, stored) : stored;
    const Str name = section_name(box, at, strings);
    if (section_use(name))
      box_open_section(box, name, box_slice(box, box_number(box, at + OFFSET_AT, 4), size));
  }
}

static void open_from_header(Box *box, uint64_t at) {
  const uint64_t sections_at = at + HEADER_SIZE + box_number(box, at + OPTIONAL_SIZE_AT, 2);
  const uint64_t strings = find_strings(box, at + SYMBOLS_AT, SYMBOL_SIZE);
  open_sections(box, sections_at, box_number(box, at + COUNT_AT, 2), strings);
}

// It starts with the number of its machine, which can be any. So it is known by the shape of its header.
bool is_coff_object(Str bytes) {
  Box box = {.bytes = bytes};
  const uint64_t count = box_number(&box, COUNT_AT, 2);
  const Str sections = box_slice(&box, HEADER_SIZE, count * SECTION_SIZE);
  return sections.size && !box_number(&box, OPTIONAL_SIZE_AT, 2) && str_has(STR("./_"), sections.data[0]);
}

void unwrap_coff(Box *box) { open_from_header(box, 0); }

void unwrap_big_coff(Box *box) {
  const uint64_t strings = find_strings(box, BIG_SYMBOLS_AT, BIG_SYMBOL_SIZE);
  open_sections(box, BIG_HEADER_SIZE, box_number(box, BIG_COUNT_AT, 4), strings);
}

void unwrap_pe(Box *box) {
  const Str signature = STR("PE\0\0");
  const uint64_t at = box_number(box, PE_OFFSET_AT, 4);
  if (str_equal(box_slice(box, at, signature.size), signature))
    open_from_header(box, at + signature.size);
}
