// A function's block: its records in order, its debug records, and the values that are used early.
#include "bitcode/read/old_forms.h"
#include "bitcode/read/operands.h"

ValueId pending_value(Decoder *d, uint64_t number, TypeId type) {
  const uint64_t index = number - d->tables->values.count;
  if (UNLIKELY(index >= VALUE_INDEX_LIMIT >> PENDING_INDEX_SHIFT))
    fail_undefined(d, "value", number);
  ARRAY_PUSH(d->arena, &d->early_uses, (EarlyUse){(uint32_t)index, type, d->in.pos, d->body->insts.count});
  return value_make(VALUE_PENDING, (uint32_t)index << PENDING_INDEX_SHIFT);
}

ValueId mismatched_value(Decoder *d, uint32_t number, TypeId type) {
  if (types_agree(d, decoded_value(d, number).type, type))
    return decoded_value(d, number).id;
  ARRAY_PUSH(d->arena, &d->wrong_uses, (WrongUse){number, type, d->in.pos, d->body->insts.count});
  return constant_poison(d->module, type);
}

static inline ValueId resolved(const Decoder *d, ValueId value) {
  if (value_kind(value) != VALUE_PENDING)
    return value;
  const ValueId meant = d->values.items[value_index(value) >> PENDING_INDEX_SHIFT].id;
  return value & PENDING_IS_METADATA ? md_as_operand(md_wrap(meant)) : meant;
}

static void resolve_early_uses(Decoder *d) {
  Body *const body = d->body;
  for (uint32_t i = 0; i < d->early_uses.count; i++) {
    const EarlyUse use = d->early_uses.items[i];
    d->in.pos = use.pos;
    const uint32_t number = d->tables->values.count + use.index;
    if (UNLIKELY(!types_agree(d, defined_value(d, number).type, use.type)))
      ARRAY_PUSH(d->arena, &d->wrong_uses, (WrongUse){number, use.type, use.pos, use.inst});
  }
  ValueId *const operands = body->operands.items;
  const uint32_t count = body->operands.count;
  for (uint32_t i = 0; (i = find_kinds(operands, i, count, VALUE_PENDING, VALUE_PENDING)) < count; i++)
    operands[i] = resolved(d, operands[i]);
  for (uint32_t i = 0; i < d->arg_lists.count; i++) {
    Node *const list = pool_node(&body->nodes, d->arg_lists.items[i]);
    for (uint32_t slot = 0; slot < list->size; slot++)
      list->words[slot] = resolved(d, (ValueId)list->words[slot]);
  }
}

void open_block(Decoder *d) {
  if (UNLIKELY(d->body->blocks.count == d->block_count))
    bits_fail(&d->in, "there is an instruction after the last of the %u blocks", d->block_count);
  body_add_block(d->body, NAME_NONE, d->in.pos);
  d->block_is_open = true;
}

static ALWAYS_INLINE void end_record(Decoder *d) {
  // Lifting an old form may have ended that instruction and begun another.
  const Inst *const inst = d->body->insts.items + d->body->insts.count;
  if (UNLIKELY(fields_left(d)))
    check_rest_is_zero(d);
  if (UNLIKELY(d->bundles.count))
    bits_fail(&d->in, "an operand bundle is followed by `%s`", opcode_info[inst->opcode].keyword);
  const ValueId value = end_inst(d);
  ARRAY_PUSH(d->arena, &d->insts, value_index(value));
  define_value(d, value, inst->type);
  d->values.count -= inst->type == TY_VOID; // without a branch, which would be hard to predict
  d->follows_inst = true;
  d->block_is_open = !opcode_is_terminator((Opcode)inst->opcode);
}

void finish_instruction(Decoder *d) { end_record(d); }

static Inst *last_inst(const Decoder *d) {
  if (UNLIKELY(!d->insts.count))
    bits_fail(&d->in, "a record with code %u comes before any instruction", d->in.code);
  return &ARRAY_LAST(&d->body->insts);
}

// Debug records.

static void add_metadata(Decoder *d) {
  body_add_operand(d->body, md_as_operand(metadata_numbered(d, take(d))));
}

// The last instruction has yet to move past its debug records, and to get its final id.
static MdId take_simple_value(Decoder *d) {
  const uint32_t number = operand_number(d, take(d));
  const TypedValue value = defined_value(d, number);
  if (value.id == inst_value(d->body, last_inst(d)))
    return (MdId)(pending_value(d, number, value.type) | PENDING_IS_METADATA);
  if (UNLIKELY(value.type == TY_METADATA))
    bits_fail(&d->in, "a debug record has an argument of type metadata as its value");
  return md_wrap(value.id);
}

static void add_variable_operands(Decoder *d, Opcode opcode) {
  const MdId variable = take_node(d);
  const MdId expression = take_node(d);
  if (d->in.code == FUNCTION_CODE_DBG_SIMPLE_VALUE)
    body_add_operand(d->body, md_as_operand(take_simple_value(d)));
  else
    add_metadata(d);
  body_add_operand(d->body, md_as_operand(variable));
  body_add_operand(d->body, md_as_operand(expression));
  if (opcode != OP_DBG_ASSIGN)
    return;
  add_metadata(d);
  const MdId address_expression = take_node(d);
  add_metadata(d);
  body_add_operand(d->body, md_as_operand(address_expression));
}

// It is written after the instruction that it stands before.
static void debug_record(Decoder *d, Opcode opcode) {
  Body *const body = d->body;
  note_construct(d, opcode_info[opcode].releases,
                 opcode == OP_DBG_DECLARE_VALUE ? "#dbg_declare_value" : "a debug record");
  const Inst owner = *last_inst(d);
  begin_inst(d, opcode)->location = take_node(d);
  if (opcode == OP_DBG_LABEL)
    body_add_operand(body, md_as_operand(take_node(d)));
  else
    add_variable_operands(d, opcode);
  check_rest_is_zero(d);
  if (UNLIKELY(!d->follows_inst || d->bundles.count))
    bits_fail(&d->in, "a debug record does not follow its instruction");
  const uint32_t place = value_index(body_end_inst(body));
  body->insts.items[place - 1] = body->insts.items[place];
  body->insts.items[place] = owner;
  ARRAY_LAST(&d->insts) = place;
  if (d->values.count && ARRAY_LAST(&d->values).id == value_make(VALUE_INST, place - 1))
    ARRAY_LAST(&d->values).id = value_make(VALUE_INST, place);
}

static ALWAYS_INLINE void function_record(Decoder *d) {
  switch (d->in.code) {
  case FUNCTION_CODE_LOCATION: last_inst(d)->location = d->last_location = decode_location(d); break;
  case FUNCTION_CODE_LOCATION_AGAIN: last_inst(d)->location = d->last_location; break;
  case FUNCTION_CODE_DBG_VALUE:
  case FUNCTION_CODE_DBG_SIMPLE_VALUE: debug_record(d, OP_DBG_VALUE); break;
  case FUNCTION_CODE_DBG_DECLARE: debug_record(d, OP_DBG_DECLARE); break;
  case FUNCTION_CODE_DBG_DECLARE_VALUE: debug_record(d, OP_DBG_DECLARE_VALUE); break;
  case FUNCTION_CODE_DBG_ASSIGN: debug_record(d, OP_DBG_ASSIGN); break;
  case FUNCTION_CODE_DBG_LABEL: debug_record(d, OP_DBG_LABEL); break;
  case FUNCTION_CODE_BUNDLE: decode_bundle(d); break;
  case FUNCTION_CODE_BLOCK_COUNT: // see store_body
  case FUNCTION_CODE_BLOCK_ADDRESS_USERS: break;
  default: decode_instruction(d, begin_inst(d, OP_NONE)); end_record(d);
  }
}

void decode_function_record(Decoder *d) { function_record(d); }

void decode_function_block(Decoder *d, BlockSpan block) {
  d->follows_inst = false;
  switch (block.id) {
  case BLOCK_CONSTANTS: decode_constants(d, block); break;
  case BLOCK_METADATA: decode_function_metadata(d, block); break;
  case BLOCK_VALUE_NAMES: decode_local_names(d, block); break;
  case BLOCK_ATTACHMENTS: decode_attachments(d, block); break;
  case BLOCK_USE_LISTS: decode_use_lists(d, block); break;
  default: decode_unknown_block(d);
  }
}

Decoder *begin_decoding_body(const Module *module, GlobalId function, BodyWorker *worker) {
  if (!worker->reader_state)
    worker->reader_state = ARENA_NEW(worker->arena, Decoder, 1);
  Decoder *const d = worker->reader_state;
  decoder_begin(d, module->loader.state, &worker->findings, worker->arena);
  d->body = &worker->draft;
  d->pool = &d->body->nodes;
  d->pool_arena = d->body->arena;
  d->node_kind = VALUE_MD_BODY_NODE;
  d->block_is_open = false;
  d->last_location = MD_NONE;
  d->values.count = d->metadata.count = d->metadata_count = 0;
  d->insts.count = d->bundles.count = d->early_uses.count = d->wrong_uses.count = d->arg_lists.count = 0;
  d->old_debug_info = NULL;
  hash_index_clear(&d->locations);
  hash_map_clear(&d->not_nodes);
  hash_index_clear(&d->names);
  const Type *const signature = body_signature(module, d->body);
  for (uint32_t i = 0; i < signature->member_count; i++)
    define_value(d, value_make(VALUE_ARGUMENT, i), signature->members[i]);
  const StoredBody *const stored = &d->tables->bodies.items[global_at(module, function)->body_start];
  d->block_count = stored->block_count;
  d->body_bits = stored->span.end - stored->span.start;
  bits_enter(&d->in, stored->span);
  return d;
}

static void check_whole(Decoder *d) {
  if (d->block_is_open || d->body->blocks.count < d->block_count || d->bundles.count)
    bits_fail(&d->in, "the body ends before its last block does");
  if (d->early_uses.count)
    resolve_early_uses(d);
}

void finish_decoding_body(Decoder *d) {
  check_whole(d);
  if (d->wrong_uses.count)
    salvage_body(d, d->in.frame.span, false);
}

static void decode_records(void *decoder) {
  Decoder *const d = decoder;
  for (StreamEntry entry = ENTRY_END; (entry = bits_next(&d->in));) {
    if (LIKELY(entry == ENTRY_RECORD))
      function_record(d);
    else
      decode_function_block(d, d->in.inner);
  }
  check_whole(d);
}

void decode_body(const Module *module, GlobalId function, BodyWorker *worker) {
  Decoder *const d = begin_decoding_body(module, function, worker);
  const BlockSpan span = d->in.frame.span;
  const bool failed = !guard_try(decode_records, d);
  if (UNLIKELY(failed || d->wrong_uses.count))
    salvage_body(d, span, failed);
  if (d->old_debug_info || d->tables->old_debug_info)
    lift_function_debug_info(d);
}
