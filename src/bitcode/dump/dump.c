// The walk over a bitstream, which prints a line for each entry.
#include "bitcode/dump.h"

#include "bitcode/dump/names.h"
#include "bitcode/dump/sizes.h"
#include "bitcode/llvm2/llvm2.h"
#include "bitcode/read/streams.h"
#include "bitcode/reader.h"
#include "bitcode/stream/bit_scan.h"
#include "ir/spell.h"

enum { DEEPEST_BLOCK = 32, PIECE_SIZE = 64 << 10, OFFSET_WIDTH = 8, SHORTEST_TEXT = 2 };

typedef struct Dump {
  BitReader in;
  StreamInfo info;
  Findings *findings;
  Arena *arena;
  const Sink *sink;
  bool sink_failed;
  bool is_llvm2;
  Buffer out;
  Budget text;
  Sizes sizes;
  uint32_t depth;
  uint64_t counted_bits;  // those of the blocks that have ended
  AbbrevTable *described; // within BLOCK_INFO: the table that takes its abbreviations
} Dump;

static void flush(Dump *dump) {
  budget_spend(&dump->text, dump->out.size);
  dump->sink_failed = true;
  sink_write(dump->sink, buffer_str(&dump->out));
  dump->sink_failed = false;
  dump->out.size = 0;
}

// The offset is a byte and a bit.
static Buffer *begin_line(Dump *dump, uint64_t at) {
  Buffer *const out = &dump->out;
  if (out->size >= PIECE_SIZE)
    flush(dump);
  put_char(out, '\n');
  put_aligned(out, at / 8, OFFSET_WIDTH);
  put_char(out, '.');
  put_unsigned(out, at % 8);
  for (uint32_t i = 0; i <= dump->depth; i++)
    put_text(out, "  ");
  return out;
}

static void put_field_layout(Buffer *out, const FieldLayout *field) {
  if (field->encoding == ENCODING_CHAR6) {
    put_text(out, "char6");
    return;
  }
  put_text(out, field->encoding == ENCODING_LITERAL ? "" : field->encoding == ENCODING_VBR ? "vbr" : "fixed");
  put_unsigned(out, field->encoding == ENCODING_LITERAL ? field->literal : field->width);
}

static void dump_abbrev(Dump *dump, uint64_t at) {
  BitReader *const in = &dump->in;
  const bool is_common = in->frame.span.id == BLOCK_INFO;
  if (is_common && !dump->described)
    bits_fail(in, "an abbreviation belongs to no kind of block");
  AbbrevTable *const table = is_common ? dump->described : &in->own;
  define_abbrev(in, table, dump->arena);
  const AbbrevLayout *const abbrev = &ARRAY_LAST(&table->abbrevs);
  const uint32_t earlier =
      table->abbrevs.count - 1 + (is_common ? 0 : in->frame.common->abbrevs.count - in->frame.first_abbrev);
  Buffer *const out = begin_line(dump, at);
  put_text(out, "abbreviation ");
  put_unsigned(out, ABBREV_FIRST_DEFINED + earlier);
  put_char(out, ':');
  for (uint32_t i = abbrev->first; i < table->fields.count; i++) {
    put_text(out, abbrev->tail == ENCODING_ARRAY && i == abbrev->first + abbrev->single_count ? " array of "
                                                                                              : " ");
    put_field_layout(out, &table->fields.items[i]);
  }
  put_text(out, abbrev->tail == ENCODING_BLOB ? " blob" : "");
  put_text(out, abbrev->is_malformed ? ", which is malformed" : "");
}

// The fields from which on a record is a name or a string; for other records its end.
static const uint64_t *start_of_text(const BitReader *in, bool is_llvm2) {
  const uint32_t code = in->code;
  if (is_llvm2 && in->frame.span.id == LLVM2_BLOCK_TYPE_NAMES)
    return code == LLVM2_TYPE_NAME_CODE ? in->next + 1 : in->end;
  switch (in->frame.span.id) {
  case BLOCK_IDENTIFICATION: return code == IDENTIFICATION_CODE_PRODUCER ? in->next : in->end;
  case BLOCK_MODULE:
    return (code >= MODULE_CODE_TRIPLE && code <= MODULE_CODE_LIBRARY_OLD) || code == MODULE_CODE_GC_NAME ||
                   code == MODULE_CODE_SOURCE_FILENAME
               ? in->next
               : in->end;
  case BLOCK_TYPES: return code == TYPE_CODE_NAME ? in->next : in->end;
  case BLOCK_CONSTANTS:
    return code == CONSTANT_CODE_STRING || code == CONSTANT_CODE_C_STRING ? in->next : in->end;
  case BLOCK_METADATA:
    return code == METADATA_CODE_NAME || code == METADATA_CODE_STRING_OLD ? in->next : in->end;
  case BLOCK_VALUE_NAMES: return code == NAME_CODE_FUNCTION ? in->next + 2 : in->next + 1;
  case BLOCK_ATTACHMENT_KINDS: return in->next + 1;
  case BLOCK_BUNDLE_TAGS:
  case BLOCK_SYNC_SCOPES: return in->next;
  default: return in->end;
  }
}

static void put_fields(Buffer *out, bool is_llvm2, const BitReader *in) {
  const uint64_t *text = in->end - in->next < SHORTEST_TEXT ? in->end : start_of_text(in, is_llvm2);
  for (const uint64_t *field = text; field < in->end; field++)
    text = *field > UINT8_MAX ? in->end : text;
  for (const uint64_t *field = in->next; field < text; field++) {
    put_char(out, ' ');
    put_unsigned(out, *field);
  }
  put_text(out, text < in->end ? " \"" : "");
  for (const uint64_t *field = text; field < in->end; field++)
    spell_escaped(out, (Str){(char[]){(char)*field}, 1});
  put_text(out, text < in->end ? "\"" : "");
  if (!in->blob.size)
    return;
  put_text(out, " blob ");
  spell_quoted(out, in->blob);
}

static void dump_record(Dump *dump, uint64_t at, uint64_t abbrev) {
  BitReader *const in = &dump->in;
  const uint32_t block = in->frame.span.id;
  in->frame.at = at;
  bits_next(in);
  Buffer *const out = begin_line(dump, at);
  put_record_name(out, dump->is_llvm2, block, in->code);
  if (abbrev != ABBREV_NONE) {
    put_text(out, " by ");
    put_unsigned(out, abbrev);
  }
  put_char(out, ':');
  put_fields(out, dump->is_llvm2, in);
  count_record(&dump->sizes, block, in->code, in->frame.at - at);
  if (block == BLOCK_INFO && in->code == INFO_CODE_SET_BLOCK && in->next < in->end)
    dump->described =
        *in->next < BLOCK_ID_COUNT ? &dump->info.abbrevs[*in->next] : ARENA_NEW(dump->arena, AbbrevTable, 1);
}

static void dump_block(Dump *dump, uint64_t at);

static void dump_entries(void *context) {
  Dump *const dump = context;
  BitReader *const in = &dump->in;
  for (;;) {
    const uint64_t at = in->frame.at;
    in->pos = (Pos)(at / 8);
    const uint64_t id = take_fixed(in, in->frame.span.width);
    if (id == ABBREV_END_BLOCK) {
      end_block(in);
      return;
    }
    if (id == ABBREV_ENTER_BLOCK)
      dump_block(dump, at);
    else if (id == ABBREV_DEFINE)
      dump_abbrev(dump, at);
    else
      dump_record(dump, at, id);
  }
}

// One that does not count is only shown.
static void show_fault(Dump *dump, bool counts) {
  if (dump->sink_failed)
    guard_fail();
  Buffer *const out = begin_line(dump, dump->in.pos * 8ULL);
  put_text(out, "fault: ");
  put_text(out, ARRAY_LAST(&dump->findings->list).message);
  dump->findings->list.count -= !counts;
}

static void put_block_header(Buffer *out, bool is_llvm2, BlockSpan block, uint64_t missing) {
  put_block_name(out, is_llvm2, block.id);
  put_text(out, ": ");
  put_unsigned(out, (block.end - block.start + missing) / 8);
  put_text(out, " bytes, abbreviation ids of ");
  put_unsigned(out, block.width);
  put_text(out, missing ? " bits, cut short" : " bits");
}

static void dump_block(Dump *dump, uint64_t at) {
  BitReader *const in = &dump->in;
  if (dump->depth == DEEPEST_BLOCK)
    bits_fail(in, "blocks are nested more than %u deep", (uint32_t)DEEPEST_BLOCK);
  const uint64_t missing = pass_any_block(in);
  const BlockSpan block = in->inner;
  put_block_header(begin_line(dump, at), dump->is_llvm2, block, missing);
  if (block.id == BLOCK_INFO) {
    memset(dump->info.abbrevs, 0, sizeof dump->info.abbrevs);
    dump->described = NULL;
  }
  const uint64_t counted_before = dump->counted_bits;
  const BlockFrame outer = bits_enter(in, block);
  const uint32_t depth = dump->depth++;
  // A reader may pass over a block that it does not know.
  if (!guard_try(dump_entries, dump))
    show_fault(dump, is_known_block(block.id) && !missing);
  dump->depth = depth;
  bits_leave(in, &outer);
  count_block(&dump->sizes, block.id, block.end - at - (dump->counted_bits - counted_before));
  dump->counted_bits = counted_before + block.end - at;
}

static void dump_top_level(void *context) {
  Dump *const dump = context;
  BitReader *const in = &dump->in;
  while (bits_left(in)) {
    const uint64_t at = in->frame.at;
    in->pos = (Pos)(at / 8);
    if (str_starts_with((Str){in->input + in->pos, bits_left(in) / 8}, BITCODE_MAGIC)) {
      put_text(begin_line(dump, at), "magic number");
      dump->info.origin = at;
      in->frame.at += BITCODE_MAGIC.size * 8;
    } else if (!in->input[in->pos]) {
      in->frame.at += 8;
    } else if (take_fixed(in, WIDTH_TOP_LEVEL_ABBREV) == ABBREV_ENTER_BLOCK) {
      dump_block(dump, at);
    } else {
      bits_fail(in, "expected the start of a block");
    }
  }
}

// Where the blocks of a module start, or for the first of a stream its magic number.
static Pos start_of(Str input, uint32_t index, Pos *stream) {
  ModulePlace place;
  if (index >= find_module(input, index, &place))
    return (Pos)input.size;
  *stream = place.stream;
  const Pos start = min_u32(place.identification, place.module);
  return start == POS_NONE || start == place.stream + BITCODE_MAGIC.size ? place.stream : start;
}

void bitcode_dump(uint32_t index, const Sink *sink, Findings *findings) {
  const Str input = findings->module->input;
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  Dump dump = {.findings = findings, .arena = arena, .sink = sink, .out.arena = arena, .sizes.arena = arena};
  dump.text = text_limit(module_share(findings->module));
  dump.is_llvm2 = bitcode_is_llvm2(findings->module, index);
  Pos stream = 0;
  const Pos end = start_of(input, index + 1, &stream);
  const Pos start = index ? start_of(input, index, &stream) : 0;
  dump.info.origin = index ? stream * 8ULL : 0;
  bits_begin(&dump.in, &dump.info, findings, arena, min_u32(start, end), end);
  put_text(&dump.out, "    offset  block, abbreviation or record");
  // Whether stray bytes after the blocks are a fault is for the reader to say.
  if (!guard_try(dump_top_level, &dump))
    show_fault(&dump, false);
  put_char(&dump.out, '\n');
  put_sizes(&dump.out, dump.is_llvm2, &dump.sizes);
  flush(&dump);
  scratch_close(&scratch);
}
