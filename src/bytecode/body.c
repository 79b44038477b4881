// A function block, from its sub-blocks to a finished draft.
#include "bytecode/body.h"

static BodyDecoder *body_decoder(const Module *module, BodyWorker *worker) {
  if (!worker->reader_state) {
    BodyDecoder *const b = ARENA_NEW(worker->arena, BodyDecoder, 1);
    b->d = decoder_for(module->loader.state, module, &worker->findings, worker->arena);
    b->rewriter = (Rewriter){.module = module, .arena = worker->arena};
    b->namer.arena = b->flow.arena = worker->arena;
    layout_init(&b->d.layout, module, worker->arena);
    worker->reader_state = b;
  }
  return worker->reader_state;
}

static void begin(BodyDecoder *b, const OldGlobal *function, const Body *empty) {
  BytecodeDecoder *const d = &b->d;
  d->function = function->id;
  d->code = NULL;
  d->has_lists = false;
  d->constants.count = d->slots.count = b->forwards.count = b->symbols.count = b->blocks_needed = 0;
  b->block = VALUE_NONE;
  hash_map_clear(&b->dropped_edges);
  clear_planes(d);
  const Finding *const fault = function->local_types.fault;
  if (fault) {
    report(d->findings, fault->rule, ALL_RELEASES, (Site){.pos = fault->site.pos, .global = d->function},
           "%s", fault->message);
    guard_fail();
  }
  enter_local_types(d, function->local_types);
  rewrite_begin(&b->rewriter, empty);
}

static void add_arguments(BytecodeDecoder *d, OldTypeId signature) {
  for (uint32_t i = 1; i < old_type(d, signature)->part_count; i++)
    add_value(d, part_of(d, signature, i), value_make(VALUE_ARGUMENT, i - 1));
}

// A result that is only another value still gets an instruction, which keeps the name and leaves no
// placeholder in a plane.
static void add_result(BodyDecoder *b, Operand result, uint32_t first_new) {
  if (kind_of(&b->d, result.type) == KIND_VOID)
    return;
  const bool is_new = value_kind(result.value) == VALUE_INST && value_index(result.value) >= first_new;
  if (!is_new && !value_is_constant(result.value))
    result.value = rewrite_cast(&b->rewriter, OP_BITCAST, result.value, lifted(&b->d, result.type));
  add_value(&b->d, result.type, result.value);
}

static void read_and_lift_instruction(BodyDecoder *b) {
  Rewriter *const rewriter = &b->rewriter;
  read_instruction(b);
  rewriter->pos = b->d.item;
  if (!b->block) {
    b->block = rewrite_new_block(rewriter);
    rewrite_at_end(rewriter, b->block);
  }
  const uint32_t first_new = rewriter->work.insts.count;
  add_result(b, lift_instruction(b), first_new);
  if (numbers_left(b))
    damaged(&b->d, "`%s` has too many operands", operation_name(b->inst.operation));
  if (opcode_is_terminator((Opcode)rewrite_inst(rewriter, rewrite_last(rewriter, b->block))->opcode))
    b->block = VALUE_NONE;
}

static void read_code(BodyDecoder *b) {
  BytecodeDecoder *const d = &b->d;
  const uint32_t block_count = b->rewriter.work.blocks.count;
  d->code = &b->rewriter;
  d->code->location = MD_NONE;
  while (!at_end(d))
    read_and_lift_instruction(b);
  if (b->block)
    damaged(d, "a basic block does not end in a terminator");
  if (d->span.kind == BLOCK_BASIC && b->rewriter.work.blocks.count != block_count + 1)
    damaged(d, "the block does not hold exactly one basic block");
}

static void read_local_constants(BytecodeDecoder *d) {
  if (d->code)
    damaged(d, "constants come after instructions");
  read_constants(d, NULL);
  check_constant_slots(d);
  lift_constants(d);
}

static void read_blocks(BodyDecoder *b, const OldGlobal *function) {
  BytecodeDecoder *const d = &b->d;
  bool has_arguments = false;
  for (Span rest = function->body; rest.at != rest.end;) {
    d->span = rest;
    const Span block = read_block(d);
    rest = d->span;
    d->span = block;
    // The arguments come after the values that a compaction table lists.
    if (!has_arguments && block.kind != BLOCK_COMPACTION && block.kind != BLOCK_UNKNOWN) {
      has_arguments = true;
      add_arguments(d, part_of(d, function->type, 0));
    }
    if (block.kind == BLOCK_COMPACTION && has_arguments)
      damaged(d, "the compaction table is not the function's first block");
    if (block.kind == BLOCK_COMPACTION)
      read_compaction_table(d);
    else if (block.kind == BLOCK_CONSTANTS)
      read_local_constants(d);
    else if (block.kind == BLOCK_BASIC || block.kind == BLOCK_INSTRUCTIONS)
      read_code(b);
    else if (block.kind == BLOCK_SYMBOLS && !d->module->discard_value_names)
      read_symbols(d, &b->symbols);
  }
  return_to(d, BLOCK_FUNCTION, function->body.at);
  if (!b->rewriter.work.blocks.count)
    damaged(d, "the function has no instructions");
}

// VALUE_NONE for a type or a constant, whose names have no place in a function today.
static ValueId named_value(BodyDecoder *b, const OldSymbol *symbol) {
  BytecodeDecoder *const d = &b->d;
  return_to(d, BLOCK_SYMBOLS, symbol->pos);
  if (symbol->plane == primitive(KIND_TYPE))
    return VALUE_NONE;
  if (symbol->plane == primitive(KIND_LABEL)) {
    if (symbol->slot >= b->rewriter.work.blocks.count)
      damaged(d, "there is no basic block %u", symbol->slot);
    return value_make(VALUE_BLOCK, symbol->slot);
  }
  require_slot(d, symbol->plane, symbol->slot);
  const ValueId value = stored_value(d, symbol->plane, symbol->slot);
  return value_kind(value) == VALUE_ARGUMENT || value_kind(value) == VALUE_INST ? value : VALUE_NONE;
}

static void apply_names(BodyDecoder *b) {
  Body *const work = &b->rewriter.work;
  hash_map_clear(&b->namer.taken);
  uint32_t clashes = 0;
  for (uint32_t i = 0; i < b->symbols.count; i++) {
    const OldSymbol symbol = b->symbols.items[i];
    const ValueId value = named_value(b, &symbol);
    const LocalName name = value ? lift_claim_name(&b->namer, work, symbol.name) : NAME_NONE;
    if (name)
      body_set_name(work, value, name);
    else if (value)
      b->symbols.items[clashes++] = symbol;
  }
  for (uint32_t i = 0; i < clashes; i++) {
    const OldSymbol *const symbol = &b->symbols.items[i];
    body_set_name(work, named_value(b, symbol), lift_numbered_name(&b->namer, work, symbol->name));
  }
}

void bytecode_read_body(const Module *module, GlobalId function, BodyWorker *worker) {
  BodyDecoder *const b = body_decoder(module, worker);
  const Source *const source = b->d.source;
  const OldGlobal *const old = &source->globals.items[global_at(module, function)->body_start];
  begin(b, old, &worker->draft);
  read_blocks(b, old);
  resolve_forwards(b);
  apply_names(b);
  drop_phi_entries(b);
  protect_lists(b);
  fold_expand_body(&b->d.folder, &b->rewriter, ALL_RELEASES);
  lift_landing_pads(&b->rewriter, source->runtime, NULL);
  rewrite_finish_into(&b->rewriter, &worker->draft);
  if (global_at(module, function)->personality)
    repair_invoke_results(b, &worker->draft);
}
