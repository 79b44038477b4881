// Writes the block that defines the abbreviations of the other blocks.
#include "bitcode/encoder.h"

typedef struct ShapeRow {
  bool is_block;
  uint8_t id; // BlockId or ShapeName
} ShapeRow;

static const ShapeRow rows[] = {
#define BLOCK(name, id) {true, id},
#define SHAPE(name, ...) {false, SHAPE_##name},
#include "bitcode/shapes.def"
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
      define_shape(out, &record_shapes[rows[i].id]);
  }
  define_node_shapes(encoder);
  leave_block(out, block);
}
