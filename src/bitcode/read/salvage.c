// A body with an error. Its names come last in its block, so they are fetched before the error is put into
// words. What is kept of the body is only for showing: see `inst_is_gap`.
#include "bitcode/read/decoder.h"

typedef struct Salvage {
  Decoder *d;
  BlockSpan span;
  Pos fault;
  uint32_t read_blocks; // the last of which may lack its terminator
  uint32_t read_insts;
  bool was_open;
  bool has_unread_records; // from the fault on
  uint32_t name_counter;
} Salvage;

static void make_gap(Inst *inst) {
  *inst = (Inst){
      .opcode = OP_UNREACHABLE, .type = TY_VOID, .first_operand = inst->first_operand, .pos = POS_NONE};
}

static void complete_blocks(Decoder *d) {
  Body *const body = d->body;
  while (body_has_open_block(body) || body->blocks.count < max_u32(d->block_count, 1)) {
    if (!body_has_open_block(body))
      body_add_block(body, NAME_NONE, d->in.pos);
    body_begin_inst(body, OP_UNREACHABLE, POS_NONE);
    body_end_inst(body);
  }
}

// The fault may have left the body's own metadata unfinished.
static void drop_metadata(Body *body) {
  body->attachments.count = body->own_attachments.count = body->use_orders.count = 0;
  body->nodes.offsets.count = body->nodes.words.count = 0;
  for (Inst *inst = body->insts.items; inst < body->insts.items + body->insts.count; inst++) {
    inst->location = MD_NONE;
    inst->flags &= ~(uint32_t)FLAG_ATTACHED;
    if (opcode_is_debug_record((Opcode)inst->opcode))
      make_gap(inst);
  }
}

// What was never reached is shown as `poison`.
static void settle_operands(Decoder *d) {
  Body *const body = d->body;
  HashMap types = {0};
  for (uint32_t i = 0; i < d->early_uses.count; i++)
    *hash_map_slot(d->arena, &types, d->early_uses.items[i].index) = d->early_uses.items[i].type;
  for (ValueId *operand = body->operands.items; operand < body->operands.items + body->operands.count;
       operand++) {
    const bool is_pending = value_kind(*operand) == VALUE_PENDING;
    const uint32_t index = value_index(*operand) >> PENDING_INDEX_SHIFT;
    if (is_pending ? *operand & PENDING_IS_METADATA : value_is_metadata(*operand))
      *operand = md_as_operand(md_string(STR_EMPTY));
    else if (is_pending && index < d->values.count && d->values.items[index].id)
      *operand = d->values.items[index].id;
    else if (is_pending)
      *operand = constant_poison(d->module, (TypeId)hash_map_get(&types, index));
  }
}

static void forget_names(Decoder *d) {
  Body *const body = d->body;
  hash_index_clear(&d->names);
  body->argument_names.count = 0;
  for (uint32_t i = 0; i < body->insts.count; i++)
    body->insts.items[i].name = NAME_NONE;
  for (uint32_t i = 0; i < body->blocks.count; i++)
    body->blocks.items[i].name = NAME_NONE;
}

static void take_name(void *context) {
  Salvage *const salvage = context;
  decode_local_name(salvage->d, &salvage->name_counter);
}

static void find_names(void *context) {
  Salvage *const salvage = context;
  BitReader *const in = &salvage->d->in;
  bits_begin(in, in->info, in->findings, in->arena, 0, 0);
  bits_enter(in, salvage->span);
  for (StreamEntry entry = ENTRY_END; (entry = bits_next(in));) {
    salvage->has_unread_records |= entry == ENTRY_RECORD && in->pos >= salvage->fault;
    if (entry != ENTRY_BLOCK || in->inner.id != BLOCK_VALUE_NAMES || salvage->d->module->discard_value_names)
      continue;
    const BlockFrame outer = bits_enter(in, in->inner);
    while (bits_next_record(in))
      guard_try(take_name, salvage);
    bits_leave(in, &outer);
  }
}

static Site site_in_block(const Body *body, Pos pos, uint32_t block) {
  return (Site){pos, body->function, value_make(VALUE_BLOCK, block)};
}

// A block ends where a terminator does, so one that lacks it has run into the next, and which cannot be told.
static void report_missing_terminator(const Salvage *salvage) {
  const Body *const body = salvage->d->body;
  Findings *const findings = salvage->d->in.findings;
  const uint32_t last = salvage->read_blocks - !!salvage->read_blocks;
  const bool is_last = salvage->was_open && salvage->read_blocks == body->blocks.count;
  const Site site = site_in_block(body, body->blocks.items[is_last ? last : 0].pos, is_last ? last : 0);
  if (is_last || !last)
    report(findings, RULE_MISSING_TERMINATOR, ALL_RELEASES, site, "the block %V ends without a terminator",
           site.local);
  else
    report(findings, RULE_MISSING_TERMINATOR, ALL_RELEASES, (Site){site.pos, site.global, VALUE_NONE},
           "one of the blocks from %V to %V ends without a terminator", site.local,
           value_make(VALUE_BLOCK, last));
  report_note(findings, site_at(POS_NONE), "the function has %u blocks, and terminators for %u",
              body->blocks.count, salvage->read_blocks - salvage->was_open);
}

static void place_in_code(const Salvage *salvage, Finding *fault) {
  const Body *const body = salvage->d->body;
  const uint32_t block = salvage->read_blocks - salvage->was_open;
  if (block == body->blocks.count)
    return;
  fault->site = site_in_block(body, fault->site.pos, block);
  if (salvage->was_open)
    report_note(salvage->d->in.findings, site_of_inst(body, &body->insts.items[salvage->read_insts - 1]),
                "it comes after this instruction");
}

// Null if the use was in a record that is not shown.
static Inst *user_of(const Salvage *salvage, const WrongUse *use) {
  Inst *const insts = salvage->d->body->insts.items;
  uint32_t index = use->inst;
  while (index < salvage->read_insts && inst_is_gap(&insts[index]))
    index++;
  return index < salvage->read_insts && insts[index].pos == use->pos ? &insts[index] : NULL;
}

static void report_mismatch(const Salvage *salvage, const WrongUse *use) {
  Decoder *const d = salvage->d;
  const TypedValue value = decoded_value(d, use->number);
  const Inst *const user = user_of(salvage, use);
  const Site site = user ? site_of_inst(d->body, user) : (Site){use->pos, d->body->function, VALUE_NONE};
  report(d->in.findings, RULE_WRITTEN_TYPE, ALL_RELEASES, site, "%V has the type %T, but is used as %T",
         value.id, value.type, use->type);
  const ValueId stand_in = constant_poison(d->module, use->type);
  for (uint32_t i = 0; user && i < user->operand_count; i++) {
    findings_spend(d->in.findings, 1);
    if (inst_operands(d->body, user)[i] == stand_in && value.type != TY_METADATA) {
      inst_operands(d->body, user)[i] = value.id;
      break;
    }
  }
}

void salvage_body(Decoder *d, BlockSpan span, bool failed) {
  Body *const body = d->body;
  Findings *const findings = d->in.findings;
  const uint32_t count = findings->list.count;
  const bool in_code = d->in.frame.span.id == BLOCK_FUNCTION;
  const bool is_unfinished = body_has_open_block(body) || body->blocks.count < d->block_count;
  Salvage salvage = {d,     span, d->in.pos, body->blocks.count, body->insts.count, body_has_open_block(body),
                     false, 0};
  complete_blocks(d);
  drop_metadata(body);
  settle_operands(d);
  forget_names(d);
  const bool has_ended = guard_try(find_names, &salvage) && !salvage.has_unread_records;
  findings->list.count = count;
  if (failed && is_unfinished && has_ended) {
    findings->list.count--;
    report_missing_terminator(&salvage);
  } else if (failed) {
    ARRAY_LAST(&findings->list).site.global = body->function;
    if (in_code && is_unfinished)
      place_in_code(&salvage, &ARRAY_LAST(&findings->list));
  }
  for (uint32_t i = 0; i < d->wrong_uses.count; i++)
    report_mismatch(&salvage, &d->wrong_uses.items[i]);
  body_install(d->module, body);
  guard_fail();
}
