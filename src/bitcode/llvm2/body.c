// A function's block, and the numbers that up to LLVM 2.7 run on from one body to the next.
#include "bitcode/llvm2/llvm2.h"

static bool is_instruction(uint32_t code) {
  return code != FUNCTION_CODE_BLOCK_COUNT && code != LLVM2_FUNCTION_CODE_LOCATION &&
         code != FUNCTION_CODE_LOCATION && code != FUNCTION_CODE_LOCATION_AGAIN;
}

static bool reaches_past(Decoder *d, BlockSpan attachments, uint64_t inst_count) {
  const BlockFrame outer = bits_enter(&d->in, attachments);
  bool found = false;
  while (!found && bits_next_record(&d->in))
    found =
        d->in.code == FIRST_ATTACHMENT_CODE || (d->in.code == EARLY_ATTACHMENT_CODE && take(d) >= inst_count);
  bits_leave(&d->in, &outer);
  return found;
}

// The count ran on for six weeks after the code had changed. Only an index past the end of a body shows that.
bool counts_through_bodies(Decoder *d) {
  bool found = false;
  for (uint32_t i = 0; i < d->tables->bodies.count && d->tables->metadata_blocks.count && !found; i++) {
    const BlockFrame outer = bits_enter(&d->in, d->tables->bodies.items[i].span);
    uint64_t count = 0;
    for (StreamEntry entry = ENTRY_END; (entry = bits_next(&d->in));) {
      if (entry == ENTRY_RECORD)
        count += is_instruction(d->in.code);
      else if (d->in.inner.id == BLOCK_ATTACHMENTS)
        found |= reaches_past(d, d->in.inner, count);
    }
    bits_leave(&d->in, &outer);
  }
  return found;
}

static void attachments(Decoder *d, const Llvm2Tables *tables, BlockSpan block) {
  const BlockFrame outer = begin_attachments(d, block);
  while (bits_next_record(&d->in)) {
    if (d->in.code != FIRST_ATTACHMENT_CODE && d->in.code != EARLY_ATTACHMENT_CODE &&
        d->in.code != METADATA_CODE_ATTACHMENT)
      fail_unknown_record(d);
    if (fields_left(d) % 2 == 0)
      fail_short_record(d);
    decode_inst_attachments(d, take(d) - (tables->counts_through_bodies ? tables->insts_before : 0));
  }
  finish_attachments(d, &outer);
}

// Returns whether the function's metadata keeps its numbers.
static bool inner_block(Decoder *d, const Llvm2Tables *tables, BlockSpan block) {
  if (block.id == BLOCK_METADATA)
    return decode_llvm2_function_metadata(d, block);
  if (block.id == BLOCK_ATTACHMENTS)
    attachments(d, tables, block);
  else
    decode_function_block(d, block);
  return false;
}

void decode_llvm2_body(const Module *module, GlobalId function, BodyWorker *worker) {
  Llvm2Tables *const tables = module->loader.state;
  Decoder *const d = begin_decoding_body(module, function, worker);
  bool keeps_numbers = false;
  for (StreamEntry entry = ENTRY_END; (entry = bits_next(&d->in));) {
    if (entry == ENTRY_BLOCK)
      keeps_numbers |= inner_block(d, tables, d->in.inner);
    else if (!decode_llvm2_instruction(d))
      decode_function_record(d);
  }
  finish_decoding_body(d);
  tables->insts_before += d->insts.count;
  for (uint32_t i = 0; keeps_numbers && i < d->metadata_count; i++)
    ARRAY_PUSH(tables->arena, &tables->common.metadata, md_string(STR_EMPTY));
}
