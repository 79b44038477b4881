// What the parts of the writer share once everything is numbered.
#ifndef IRK_BITCODE_WRITE_ENCODER_H
#define IRK_BITCODE_WRITE_ENCODER_H

#include "bitcode/write/abbrevs.h"
#include "bitcode/write/enumerator.h"

typedef struct NodeLayouts NodeLayouts;

// The names that records refer to by offset and size.
typedef struct StringTable {
  Buffer bytes;
  DenseMap ends; // StrId to where it ends
} StringTable;

typedef struct AttachedInst {
  uint32_t index;
  uint32_t number; // debug records do not count
} AttachedInst;

// Writes one stream, on one thread.
typedef struct Encoder {
  BitWriter out;
  NumberTables numbers;
  const uint32_t *type_numbers;
  const Module *module;
  const Enumerator *enumerator;
  const NodeLayouts *node_layouts;
  StringTable *strings;
  uint32_t alloca_space;
  uint32_t fixed_kind_count;
  _Atomic uint64_t *wide_bytes; // of all encoders together; see add_wide_integer

  // In a body.
  const Body *body;
  uint32_t next_value; // the number that operands are relative to
  U32Array local_numbers;
  ARRAY(AttachedInst) attached;
} Encoder;

static inline bool writes_for(const Encoder *encoder, Releases releases) {
  return releases_have(releases, encoder->module->release);
}

static inline void add_type(Encoder *encoder, TypeId type) {
  add_field(&encoder->out, encoder->type_numbers[type]);
}

static inline void add_type_of(Encoder *encoder, ValueId value) {
  add_type(encoder, value_type(encoder->module, encoder->body, value));
}

static inline void add_absolute(Encoder *encoder, ValueId value) {
  add_field(&encoder->out, *number_slot(&encoder->numbers, value));
}

// Counting from 1, with 0 for none.
static inline void add_optional_metadata(Encoder *encoder, MdId md) {
  add_field(&encoder->out, *md_number_slot(&encoder->numbers, md));
}

// Counting from 0.
static inline void add_metadata(Encoder *encoder, MdId md) {
  add_field(&encoder->out, max_u32(*md_number_slot(&encoder->numbers, md), 1) - 1);
}

// block_info.c
// Each block's abbreviations are defined once for all, except in the string table and the module.
void encode_block_info(Encoder *encoder);

// types.c
void encode_types(Encoder *encoder);

// attributes.c
void encode_attributes(Encoder *encoder);

// globals.c
// A record of text for each.
void encode_strings_of(Encoder *encoder, uint32_t code, const IdTable *names);
void encode_globals(Encoder *encoder);
// Adds its offset and size in the string table.
void add_table_string(Encoder *encoder, StrId text);

// constants.c
void encode_constants(Encoder *encoder, const ValueId *constants, uint32_t count);
// Adds the words of an integer constant up to the last that is not zero, and returns how many.
uint32_t add_wide_integer(Encoder *encoder, ValueId value);
uint32_t integer_width(const Module *module, ValueId value);
// Adds the width and the bounds of a range of two integer constants.
void add_range(Encoder *encoder, ValueId start, ValueId end);

// nodes.c
// `metadata_bits` is the width of the greatest number of any metadata.
const NodeLayouts *lay_out_nodes(Arena *arena, Release release, uint32_t metadata_bits);
void define_node_abbrevs(Encoder *encoder);
// A node or a wrapped value.
void encode_metadata(Encoder *encoder, MdId md);

// old_nodes.c
// Whether the release's record differs from today's by more than its end.
bool has_old_record(NodeKind kind, Release release);
void encode_old_node(Encoder *encoder, const Node *node);

// metadata.c
void encode_attachment_kinds(Encoder *encoder);
void add_attachments(Encoder *encoder, Attachments attachments);
// The module's block comes in three parts, each of whole words. Its strings are large, and need no encoding.
OpenBlock begin_module_metadata(Encoder *encoder);
uint64_t metadata_strings_size(const Enumerator *enumerator);
void send_metadata_strings(const Enumerator *enumerator, const Sink *sink);
// All that follows the strings but for the end of the block. Nothing must have been written with the encoder.
void encode_module_metadata(Encoder *encoder, Crew *crew);

// body.c
void encode_body(Encoder *encoder, const BodyPlan *plan, const ValueId *locals);

// instructions.c
// Fills `attached` too.
void encode_insts(Encoder *encoder);
// An instruction's or expression's flags as bitcode has them.
uint32_t encode_flags(const Encoder *encoder, Opcode opcode, uint32_t flags);

// locations.c
// False if the instruction's !dbg is no DILocation. `last` is the location that was last written.
bool encode_location(Encoder *encoder, const Inst *inst, MdId *last);
void encode_debug_record(Encoder *encoder, const Inst *record);

#endif
