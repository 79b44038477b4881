// Writes the block of a function: its constants and metadata, its instructions, their names and attachments.
#include "bitcode/write/encoder.h"

// Values are numbered on from the module's: arguments, constants, then the instructions that have a result.
static void number_values(Encoder *encoder, const ValueId *constants, uint32_t constant_count) {
  const Body *const body = encoder->body;
  uint32_t *const *const numbers = encoder->numbers.by_kind;
  uint32_t next = module_value_count(encoder->enumerator);
  for (uint32_t i = 0, count = body_signature(encoder->module, body)->member_count; i < count; i++)
    numbers[VALUE_ARGUMENT][i] = next++;
  for (uint32_t i = 0; i < constant_count; i++)
    *number_slot(&encoder->numbers, constants[i]) = next++;
  encoder->next_value = next;
  for (uint32_t i = 0, count = body->insts.count; i < count; i++) {
    numbers[VALUE_INST][i] = next;
    next += body->insts.items[i].type != TY_VOID;
  }
  for (uint32_t i = 0; i < body->blocks.count; i++)
    numbers[VALUE_BLOCK][i] = i;
}

static void encode_local_metadata(Encoder *encoder, const ValueId *metadata, uint32_t count) {
  if (!count)
    return;
  for (uint32_t i = 0; i < count; i++)
    *number_slot(&encoder->numbers, metadata[i]) = module_metadata_count(encoder->enumerator) + 1 + i;
  const OpenBlock block = enter_block(&encoder->out, BLOCK_METADATA, METADATA_BLOCK_WIDTH);
  for (uint32_t i = 0; i < count; i++)
    encode_metadata(encoder, operand_as_md(metadata[i]));
  leave_block(&encoder->out, block);
}

// A reader that loads this function on demand must load these too, while its blocks can still be named.
static void encode_block_address_users(Encoder *encoder, const GlobalIdArray *users) {
  if (!users->count || !writes_for(encoder, WITH_BLOCK_ADDRESS_USERS))
    return;
  for (uint32_t i = 0; i < users->count; i++)
    add_absolute(encoder, global_value(users->items[i]));
  end_record(&encoder->out, FUNCTION_CODE_BLOCK_ADDRESS_USERS);
}

static inline void encode_name(Encoder *encoder, ValueId value, LocalName name) {
  if (name_is_text(name))
    emit_named_number(&encoder->out,
                      value_kind(value) == VALUE_BLOCK ? ABBREV_ID_BLOCK_NAME_6 : ABBREV_ID_VALUE_NAME_6,
                      *number_slot(&encoder->numbers, value), name_text(encoder->body, name));
}

static void encode_names(Encoder *encoder) {
  const Body *const body = encoder->body;
  if (!body->names.count)
    return;
  const OpenBlock block = enter_block(&encoder->out, BLOCK_VALUE_NAMES, NAMES_BLOCK_WIDTH);
  for (uint32_t i = 0; i < body->argument_names.count; i++)
    encode_name(encoder, value_make(VALUE_ARGUMENT, i), body->argument_names.items[i]);
  for (uint32_t i = 0; i < body->insts.count; i++)
    encode_name(encoder, value_make(VALUE_INST, i), body->insts.items[i].name);
  for (uint32_t i = 0; i < body->blocks.count; i++)
    encode_name(encoder, value_make(VALUE_BLOCK, i), body->blocks.items[i].name);
  leave_block(&encoder->out, block);
}

// Removes and returns those of the instruction.
static Attachments take_attachments(Attachments *rest, uint32_t inst) {
  while (rest->count && rest->items->inst < inst)
    *rest = (Attachments){rest->items + 1, rest->count - 1};
  Attachments taken = {rest->items, 0};
  for (; rest->count && rest->items->inst == inst; taken.count++)
    *rest = (Attachments){rest->items + 1, rest->count - 1};
  return taken;
}

static void encode_attachments(Encoder *encoder) {
  const Body *const body = encoder->body;
  if (!body->own_attachments.count && !encoder->attached.count)
    return;
  const OpenBlock block = enter_block(&encoder->out, BLOCK_ATTACHMENTS, PLAIN_BLOCK_WIDTH);
  if (body->own_attachments.count) {
    add_attachments(encoder, (Attachments){body->own_attachments.items, body->own_attachments.count});
    end_record(&encoder->out, METADATA_CODE_ATTACHMENT);
  }
  Attachments rest = {body->attachments.items, body->attachments.count};
  for (uint32_t i = 0; i < encoder->attached.count; i++) {
    const AttachedInst attached = encoder->attached.items[i];
    const Inst *const inst = &body->insts.items[attached.index];
    add_field(&encoder->out, attached.number);
    if (inst->location && !plain_location(encoder->module, body, inst))
      add_attachments(encoder, (Attachments){&(Attachment){0, STR_MD_DBG, inst->location}, 1});
    add_attachments(encoder, take_attachments(&rest, attached.index));
    end_record_like(&encoder->out, ABBREV_ATTACHMENT);
  }
  leave_block(&encoder->out, block);
}

void encode_body(Encoder *encoder, const BodyPlan *plan, const ValueId *locals) {
  const Body *const body = encoder->body = plan->body;
  clear_local_numbers(&encoder->numbers, encoder->out.arena, &encoder->local_numbers, encoder->module, body);
  number_values(encoder, locals, plan->constant_count);
  const OpenBlock block = enter_block(&encoder->out, BLOCK_FUNCTION, FUNCTION_BLOCK_WIDTH);
  emit_number_record(&encoder->out, FUNCTION_CODE_BLOCK_COUNT, body->blocks.count);
  encode_constants(encoder, locals, plan->constant_count);
  encode_local_metadata(encoder, locals + plan->constant_count, plan->metadata_count);
  encode_insts(encoder);
  encode_block_address_users(encoder, &plan->block_address_users);
  encode_names(encoder);
  encode_attachments(encoder);
  leave_block(&encoder->out, block);
  for (uint32_t i = 0; i < plan->constant_count; i++)
    *number_slot(&encoder->numbers, locals[i]) = *number_slot(&encoder->enumerator->numbers, locals[i]);
  encoder->body = NULL;
}
