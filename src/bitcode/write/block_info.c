// Writes the block that defines the abbreviations of the other blocks.
#include "bitcode/write/encoder.h"

typedef struct AbbrevRow {
  bool is_block;
  uint8_t id; // BlockId or AbbrevName
} AbbrevRow;

static const AbbrevRow rows[] = {
#define BLOCK(name, id) {true, id},
#define ABBREV(name, ...) {false, ABBREV_##name},
#include "bitcode/write/abbrevs.def"
};

void encode_block_info(Encoder *encoder) {
  enum { INFO_BLOCK_WIDTH = 2 };
  BitWriter *const out = &encoder->out;
  const OpenBlock block = enter_block(out, BLOCK_INFO, INFO_BLOCK_WIDTH);
  bool shared = false;
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    if (rows[i].is_block)
      shared = rows[i].id != BLOCK_STRING_TABLE && rows[i].id != BLOCK_MODULE;
    if (shared && rows[i].is_block)
      emit_number_record(out, INFO_CODE_SET_BLOCK, rows[i].id);
    else if (shared)
      emit_abbrev(out, &abbrevs[rows[i].id]);
  }
  define_node_abbrevs(encoder);
  leave_block(out, block);
}
