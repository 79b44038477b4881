// Changes to bitcode, by fields and records. The stream is taken apart and written again.
#include "mutate.h"

#include "bitcode/stream/bit_reader.h"
#include "bitcode/stream/bit_writer.h"

enum { DEEPEST_BLOCK = 8, ABBREV_WIDTH = 16, DONOR_TRIES = 20 };

typedef struct Entry {
  StreamEntry kind;
  uint32_t block; // the one that it opens, closes or is in
  uint32_t code;
  U64Array fields;
  Str blob;
} Entry;

typedef ARRAY(Entry) Entries;

static Entry entry_of_record(const BitReader *in) {
  Entry entry = {ENTRY_RECORD, in->frame.span.id, in->code, {0}, in->blob};
  const size_t count = (size_t)(in->end - in->next);
  ARRAY_APPEND(in->arena, &entry.fields, in->next, count);
  return entry;
}

static void list_block(BitReader *in, StreamInfo *info, Entries *entries, uint32_t depth) {
  const BlockSpan block = in->inner;
  if (depth == DEEPEST_BLOCK)
    guard_fail();
  if (block.id == BLOCK_INFO) {
    bits_read_block_info(in, block, info, in->arena);
    return;
  }
  ARRAY_PUSH(in->arena, entries, (Entry){.kind = ENTRY_BLOCK, .block = block.id});
  const BlockFrame outer = bits_enter(in, block);
  for (StreamEntry kind = bits_next(in); kind != ENTRY_END; kind = bits_next(in)) {
    if (kind == ENTRY_BLOCK)
      list_block(in, info, entries, depth + 1);
    else
      ARRAY_PUSH(in->arena, entries, entry_of_record(in));
  }
  bits_leave(in, &outer);
  ARRAY_PUSH(in->arena, entries, (Entry){.kind = ENTRY_END, .block = block.id});
}

static Entries take_apart(Arena *arena, Str bytes) {
  if (!str_starts_with(bytes, BITCODE_MAGIC))
    guard_fail();
  char *const padded = ARENA_NEW(arena, char, bytes.size + INPUT_PADDING);
  const Module module = {.input = {memcpy(padded, bytes.data, bytes.size), bytes.size}};
  Findings findings = {.module = &module, .arena = arena};
  StreamInfo info = {0};
  BitReader in = {0};
  Entries entries = {0};
  bits_begin(&in, &info, &findings, arena, (Pos)BITCODE_MAGIC.size, (Pos)bytes.size);
  while (bits_left(&in) > 64 && bits_next(&in) == ENTRY_BLOCK)
    list_block(&in, &info, &entries, 0);
  if (!entries.count)
    guard_fail();
  return entries;
}

// Only an abbreviation can have a blob, so each such record defines its own.
static void write_blob_record(BitWriter *out, const Entry *entry, uint32_t abbrev) {
  const uint32_t count = min_u32(entry->fields.count, ABBREV_OP_LIMIT - 1);
  Abbrev definition = {.code = (uint8_t)entry->code, .count = (uint8_t)(count + 1)};
  for (uint32_t i = 0; i < count; i++)
    definition.fields[i] = (AbbrevOp){ENCODING_VBR, WIDTH_FIELD};
  definition.fields[count].encoding = ENCODING_BLOB;
  emit_abbrev(out, &definition);
  emit_bits(out, abbrev, ABBREV_WIDTH);
  for (uint32_t i = 0; i < count; i++)
    emit_vbr(out, entry->fields.items[i], WIDTH_FIELD);
  emit_blob_size(out, entry->blob.size);
  emit_bytes(out, entry->blob);
  emit_padding(out);
}

static void write_record(BitWriter *out, const Entry *entry) {
  for (uint32_t i = 0; i < entry->fields.count; i++)
    add_field(out, entry->fields.items[i]);
  end_record(out, entry->code);
}

// Returns what follows the block.
static const Entry *write_block(BitWriter *out, const Entry *entry) {
  const OpenBlock block = enter_block(out, (BlockId)entry->block, ABBREV_WIDTH);
  uint32_t abbrev = ABBREV_FIRST_DEFINED;
  for (entry++; entry->kind != ENTRY_END;) {
    if (entry->kind == ENTRY_BLOCK)
      entry = write_block(out, entry);
    else if (entry->blob.size)
      write_blob_record(out, entry++, abbrev++);
    else
      write_record(out, entry++);
  }
  leave_block(out, block);
  return entry + 1;
}

// Most records of these blocks are the same in every file.
static bool is_dull(const Entry *entry) {
  return entry->block == BLOCK_ATTACHMENT_KINDS || entry->block == BLOCK_BUNDLE_TAGS ||
         entry->block == BLOCK_SYNC_SCOPES || entry->block == BLOCK_SYMBOL_TABLE;
}

static uint32_t pick_entry(Mutation *mutation, const Entries *entries) {
  uint32_t at = pick(mutation, entries->count);
  while (is_dull(&entries->items[at]) && pick(mutation, 32))
    at = pick(mutation, entries->count);
  return at;
}

static Entry pick_record(Mutation *mutation, uint32_t block) {
  const Entries entries = take_apart(mutation->result.arena, mutation->donor);
  const uint32_t start = pick(mutation, entries.count);
  uint32_t skipped = pick(mutation, DONOR_TRIES);
  for (uint32_t i = 0; i < DONOR_TRIES * entries.count; i++) {
    const Entry *const entry = &entries.items[(start + i) % entries.count];
    if (entry->kind == ENTRY_RECORD && entry->block == block && !skipped--)
      return *entry;
  }
  guard_fail();
}

static void insert(Arena *arena, Entries *entries, uint32_t at, Entry entry) {
  ARRAY_PUSH(arena, entries, entry);
  memmove(&entries->items[at + 1], &entries->items[at], (entries->count - 1 - at) * sizeof(Entry));
  entries->items[at] = entry;
}

// A record, or a whole block.
static void erase(Entries *entries, uint32_t at) {
  uint32_t end = at + 1;
  for (uint32_t depth = entries->items[at].kind == ENTRY_BLOCK; depth; end++)
    depth = depth + (entries->items[end].kind == ENTRY_BLOCK) - (entries->items[end].kind == ENTRY_END);
  memmove(&entries->items[at], &entries->items[end], (entries->count - end) * sizeof(Entry));
  entries->count -= end - at;
}

static void change_record(Mutation *mutation, Entry *record) {
  U64Array *const fields = &record->fields;
  const uint32_t at = pick(mutation, fields->count);
  const uint32_t way = pick(mutation, 12);
  if (record->blob.size && way < 8)
    record->blob =
        mutant_of(mutation->result.arena, mutate_bytes, record->blob, record->blob, mutation->seed);
  else if (way == 0)
    record->code = pick(mutation, 70);
  else if (way == 1 || !fields->count)
    ARRAY_PUSH(mutation->result.arena, fields, pick_number(mutation, 1));
  else if (way == 2)
    fields->count = pick(mutation, 2) ? at : fields->count - 1;
  else if (way == 3)
    fields->items[at] = fields->items[pick(mutation, fields->count)];
  else
    fields->items[at] = pick_number(mutation, fields->items[at]);
}

static void change_entries(Mutation *mutation, Entries *entries) {
  const uint32_t at = pick_entry(mutation, entries);
  Entry *const entry = &entries->items[at];
  const uint32_t way = pick(mutation, 10);
  if (entry->kind == ENTRY_END || way == 0)
    insert(mutation->result.arena, entries, at + (entry->kind == ENTRY_BLOCK),
           pick_record(mutation, entry->block));
  else if (entry->kind == ENTRY_BLOCK || way == 1)
    erase(entries, at);
  else if (way <= 3)
    *entry = pick_record(mutation, entry->block);
  else
    change_record(mutation, entry);
}

void mutate_bitcode(Mutation *mutation) {
  Entries entries = take_apart(mutation->result.arena, mutation->input);
  change_entries(mutation, &entries);
  BitWriter out = {.arena = mutation->result.arena, .abbrev_width = WIDTH_TOP_LEVEL_ABBREV};
  emit_bytes(&out, BITCODE_MAGIC);
  for (const Entry *entry = entries.items; entry < entries.items + entries.count;)
    entry = write_block(&out, entry);
  put_str(&mutation->result, bit_writer_str(&out));
}
