// The rows of shapes.def as constants, so that the code for each record is specialised to its shape.
#ifndef IRK_BITCODE_SHAPES_H
#define IRK_BITCODE_SHAPES_H

#include "bitcode/bit_writer.h"

typedef enum ShapeName {
#define BLOCK(name, id)
#define SHAPE(name, ...) SHAPE_##name,
#include "bitcode/shapes.def"
  SHAPE_COUNT
} ShapeName;

// Ids start again in each block.
enum {
#define BLOCK(name, id) SHAPE_IDS_OF_##name = ABBREV_FIRST_DEFINED - 1,
#define SHAPE(name, ...) SHAPE_ID_##name,
#include "bitcode/shapes.def"
  SHAPE_ID_FIRST_OF_NODES
};

// The width of abbreviation ids in each block.
enum { PLAIN_BLOCK_WIDTH = 3, NAMES_BLOCK_WIDTH = 4, FUNCTION_BLOCK_WIDTH = 5, METADATA_BLOCK_WIDTH = 5 };

enum { INDEX_ENTRY_WIDTH = 9 };

// clang-format off
#define LITERAL(value) {ENCODING_LITERAL, value}
#define FIXED(width) {ENCODING_FIXED, width}
#define VBR(width) {ENCODING_VBR, width}
#define CHAR6 {ENCODING_CHAR6, 0}
#define BLOB {ENCODING_BLOB, 0}
#define ARRAY_OF(element) {ENCODING_ARRAY, 0}, element
#define TYPE FIXED(WIDTH_OF_TYPE)
#define METADATA FIXED(WIDTH_OF_METADATA)
#define FIELDS(...) sizeof((ShapeField[]){__VA_ARGS__}) / sizeof(ShapeField), {__VA_ARGS__}
#define NO_FIELDS 0, {{0}}
// clang-format on

static const RecordShape record_shapes[SHAPE_COUNT] = {
#define BLOCK(name, id)
#define SHAPE(name, code, fields) [SHAPE_##name] = {SHAPE_ID_##name, code, fields},
#include "bitcode/shapes.def"
};

#undef LITERAL
#undef FIXED
#undef VBR
#undef CHAR6
#undef BLOB
#undef ARRAY_OF
#undef TYPE
#undef METADATA
#undef FIELDS
#undef NO_FIELDS

static ALWAYS_INLINE void end_record_as(BitWriter *out, ShapeName name) {
  end_shaped_record(out, &record_shapes[name]);
}

// For a shape without an array, when the number of fields alone decides whether the record fits.
static ALWAYS_INLINE void end_record_like(BitWriter *out, ShapeName name) {
  if (LIKELY(out->fields.count == record_shapes[name].count))
    end_record_as(out, name);
  else
    end_record(out, record_shapes[name].code);
}

static inline void begin_record_as(BitWriter *out, ShapeName name) {
  emit_bits(out, record_shapes[name].id, out->abbrev_width);
}

#endif
