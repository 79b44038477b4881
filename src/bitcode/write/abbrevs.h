// The rows of abbrevs.def as constants, so that the code for each record is specialised to its abbreviation.
#ifndef IRK_BITCODE_WRITE_ABBREVS_H
#define IRK_BITCODE_WRITE_ABBREVS_H

#include "bitcode/stream/bit_writer.h"

typedef enum AbbrevName {
#define BLOCK(name, id)
#define ABBREV(name, ...) ABBREV_##name,
#include "bitcode/write/abbrevs.def"
  ABBREV_COUNT
} AbbrevName;

// Ids start again in each block.
enum {
#define BLOCK(name, id) ABBREV_IDS_OF_##name = ABBREV_FIRST_DEFINED - 1,
#define ABBREV(name, ...) ABBREV_ID_##name,
#include "bitcode/write/abbrevs.def"
  ABBREV_ID_FIRST_OF_NODES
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
#define FIELDS(...) sizeof((AbbrevOp[]){__VA_ARGS__}) / sizeof(AbbrevOp), {__VA_ARGS__}
#define NO_FIELDS 0, {{0}}
// clang-format on

static const Abbrev abbrevs[ABBREV_COUNT] = {
#define BLOCK(name, id)
#define ABBREV(name, code, fields) [ABBREV_##name] = {ABBREV_ID_##name, code, fields},
#include "bitcode/write/abbrevs.def"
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

static ALWAYS_INLINE void end_record_as(BitWriter *out, AbbrevName name) {
  end_abbreviated_record(out, &abbrevs[name]);
}

// For an abbreviation without an array, and fields that need not be added first.
static ALWAYS_INLINE void emit_record_as(BitWriter *out, AbbrevName name, const uint64_t *fields) {
  emit_record(out, &abbrevs[name], fields, abbrevs[name].count);
}
#define FIELDS_OF(...) ((const uint64_t[]){__VA_ARGS__})

// For an abbreviation without an array, when the number of fields alone decides whether the record fits.
static ALWAYS_INLINE void end_record_like(BitWriter *out, AbbrevName name) {
  if (LIKELY(out->fields.count == abbrevs[name].count))
    end_record_as(out, name);
  else
    end_record(out, abbrevs[name].code);
}

static inline void begin_record_as(BitWriter *out, AbbrevName name) {
  emit_bits(out, abbrevs[name].id, out->abbrev_width);
}

#endif
