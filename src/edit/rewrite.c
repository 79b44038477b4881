#include "edit/rewrite.h"

#include "ir/typing.h"
#include "support/sort.h"

static RewriteLink *link_of(const Rewriter *rewriter, uint32_t inst) { return &rewriter->links.items[inst]; }

static void join(Rewriter *rewriter, uint32_t first, uint32_t second) {
  link_of(rewriter, first)->next = second;
  link_of(rewriter, second)->previous = first;
}

// The new instruction is a ring of its own.
static uint32_t add_unlinked(Rewriter *rewriter, const Inst *inst) {
  const uint32_t index = rewriter->work.insts.count;
  if (UNLIKELY(index == VALUE_INDEX_LIMIT))
    guard_over_limit("a function may have at most 134,217,728 instructions");
  ARRAY_PUSH(rewriter->arena, &rewriter->work.insts, *inst);
  ARRAY_PUSH(rewriter->arena, &rewriter->links, (RewriteLink){.previous = index, .next = index});
  return index;
}

static uint32_t add_block_end(Rewriter *rewriter) {
  const uint32_t end = add_unlinked(rewriter, &(Inst){.opcode = OP_NONE, .type = TY_VOID, .pos = POS_NONE});
  ARRAY_PUSH(rewriter->arena, &rewriter->block_ends, end);
  return end;
}

// The parts of a body that do not depend on the order of the instructions, and those that do.
#define FOR_EACH_UNORDERED_ARRAY(X)                                                                          \
  X(argument_names) X(names) X(own_attachments) X(nodes.offsets) X(nodes.words) X(use_orders) X(use_places)
#define FOR_EACH_ORDERED_ARRAY(X) X(insts) X(operands) X(blocks) X(attachments)

Budget *rewrite_budget(Rewriter *rewriter) {
  if (!rewriter->insertions.limit)
    rewriter->insertions = insertion_limit(module_share(rewriter->module));
  return &rewriter->insertions;
}

void rewrite_begin(Rewriter *rewriter, const Body *body) {
  Body *const work = &rewriter->work;
  rewriter->original = body;
  body_begin(work, rewriter->arena, body->function);
  const uint64_t room = body->insts.count + body->insts.count / 2ULL + body->blocks.count; // seldom outgrown
  ARRAY_RESERVE(work->arena, &work->insts, room);
  ARRAY_RESERVE(work->arena, &work->operands, body->operands.count + body->operands.count / 2ULL);
#define COPY(array) ARRAY_APPEND(work->arena, &work->array, body->array.items, body->array.count);
  FOR_EACH_UNORDERED_ARRAY(COPY)
  FOR_EACH_ORDERED_ARRAY(COPY)
  rewriter->links.count = rewriter->block_ends.count = rewriter->last_split.last = 0;
  ARRAY_RESERVE(rewriter->arena, &rewriter->links, room);
  rewriter->links.count = body->insts.count;
  for (uint32_t i = 0; i < body->insts.count; i++)
    *link_of(rewriter, i) = (RewriteLink){.previous = i - 1, .next = i + 1};
  for (uint32_t i = 0; i < body->blocks.count; i++) {
    const Block *const block = &body->blocks.items[i];
    const uint32_t end = add_block_end(rewriter);
    if (block->count) {
      join(rewriter, end, block->first);
      join(rewriter, block->first + block->count - 1, end);
    }
  }
}

void rewrite_before(Rewriter *rewriter, uint32_t inst) {
  rewriter->cursor = inst;
  rewriter->location = rewrite_inst(rewriter, inst)->location;
  rewriter->pos = rewrite_inst(rewriter, inst)->pos;
}

void rewrite_after(Rewriter *rewriter, uint32_t inst) {
  rewrite_before(rewriter, inst);
  rewriter->cursor = link_of(rewriter, inst)->next;
}

void rewrite_at_entry(Rewriter *rewriter) {
  rewrite_before(rewriter, 0);
  if (rewriter->block_ends.count >
      rewriter->original->blocks.count) // a split may have moved that instruction
    rewriter->cursor = rewrite_first(rewriter, value_make(VALUE_BLOCK, 0));
}

void rewrite_at_end(Rewriter *rewriter, ValueId block) {
  rewriter->cursor = rewriter->block_ends.items[value_index(block)];
}

// A given order of the uses of blocks means nothing once those uses change.
static void note_change(Rewriter *rewriter, uint32_t inst) {
  if (opcode_is_terminator((Opcode)rewrite_inst(rewriter, inst)->opcode))
    rewriter->work.use_orders.count = rewriter->work.use_places.count = 0;
}

void rewrite_set_operands(Rewriter *rewriter, uint32_t inst, const ValueId *operands, uint32_t count) {
  rewrite_inst(rewriter, inst)->first_operand = rewriter->work.operands.count;
  rewrite_inst(rewriter, inst)->operand_count = count;
  body_add_operands(&rewriter->work, operands, count);
  note_change(rewriter, inst);
}

ValueId rewrite_insert(Rewriter *rewriter, Inst inst, const ValueId *operands, uint32_t count) {
  budget_spend(rewrite_budget(rewriter), 1);
  inst.pos = rewriter->pos;
  if (!inst.location)
    inst.location = rewriter->location;
  const uint32_t index = add_unlinked(rewriter, &inst);
  rewrite_set_operands(rewriter, index, operands, count);
  join(rewriter, link_of(rewriter, rewriter->cursor)->previous, index);
  join(rewriter, index, rewriter->cursor);
  return value_make(VALUE_INST, index);
}

ValueId rewrite_emit(Rewriter *rewriter, Opcode opcode, TypeId type, const ValueId *operands,
                     uint32_t count) {
  return rewrite_insert(rewriter, (Inst){.opcode = (uint8_t)opcode, .type = type}, operands, count);
}

ValueId rewrite_cast(Rewriter *rewriter, Opcode opcode, ValueId value, TypeId type) {
  return rewrite_emit(rewriter, opcode, type, &value, 1);
}

ValueId rewrite_binary(Rewriter *rewriter, Opcode opcode, ValueId left, ValueId right) {
  return rewrite_emit(rewriter, opcode, rewrite_type(rewriter, left), (const ValueId[]){left, right}, 2);
}

ValueId rewrite_select(Rewriter *rewriter, ValueId condition, ValueId yes, ValueId no) {
  return rewrite_emit(rewriter, OP_SELECT, rewrite_type(rewriter, yes), (const ValueId[]){condition, yes, no},
                      3);
}

ValueId rewrite_compare(Rewriter *rewriter, uint8_t predicate, ValueId left, ValueId right) {
  const Inst compare = {.opcode = predicate >= ICMP_EQ ? OP_ICMP : OP_FCMP,
                        .predicate = predicate,
                        .type = compare_result_type(rewriter->module, rewrite_type(rewriter, left))};
  return rewrite_insert(rewriter, compare, (const ValueId[]){left, right}, 2);
}

ValueId rewrite_call(Rewriter *rewriter, GlobalId function, const ValueId *arguments, uint32_t count) {
  const Global *const callee = global_at(rewriter->module, function);
  const Inst call = {.opcode = OP_CALL,
                     .convention = callee->convention,
                     .type = type_at(rewriter->module, callee->value_type)->element,
                     .element_type = callee->value_type,
                     .call.argument_count = count};
  const ValueId value = rewrite_insert(rewriter, call, (const ValueId[]){global_value(function)}, 1);
  ARRAY_APPEND(rewriter->arena, &rewriter->work.operands, arguments, count);
  rewrite_inst(rewriter, value_index(value))->operand_count += count;
  return value;
}

void rewrite_attach(Rewriter *rewriter, uint32_t inst, StrId kind, MdId node) {
  body_attach(&rewriter->work, inst, kind, node);
}

ValueId rewrite_access(Rewriter *rewriter, Inst access, const ValueId *operands, uint32_t count,
                       const Inst *original) {
  const ValueId value = rewrite_insert(rewriter, access, operands, count);
  const Attachments attachments = inst_attachments(rewriter->original, original);
  for (uint32_t i = 0; i < attachments.count; i++) {
    const StrId kind = attachments.items[i].kind;
    if (kind == STR_MD_PCSECTIONS || kind == STR_MD_NOSANITIZE || kind == STR_MD_MMRA ||
        kind >= STR_SINGLETHREAD)
      rewrite_attach(rewriter, value_index(value), kind, attachments.items[i].node);
  }
  return value;
}

void rewrite_replace(Rewriter *rewriter, uint32_t inst, ValueId value) {
  link_of(rewriter, inst)->replacement = value;
  note_change(rewriter, inst);
  Inst *const heir = value_inst(&rewriter->work, value);
  if (heir && value_index(value) >= rewriter->original->insts.count && !heir->name && heir->type != TY_VOID)
    heir->name = rewrite_inst(rewriter, inst)->name;
}

static ValueId poison_for(const Rewriter *rewriter, uint32_t inst) {
  return constant_poison(rewriter->module, rewrite_inst(rewriter, inst)->type);
}

void rewrite_drop(Rewriter *rewriter, uint32_t inst) {
  rewrite_replace(rewriter, inst, poison_for(rewriter, inst));
}

ValueId rewrite_new_block(Rewriter *rewriter) {
  add_block_end(rewriter);
  return body_add_block(&rewriter->work, NAME_NONE, rewriter->pos);
}

// A long block that is split again and again from front to back is walked only once.
static uint32_t end_after(const Rewriter *rewriter, uint32_t inst) {
  if (inst > rewriter->last_split.first && inst <= rewriter->last_split.last)
    return rewriter->last_split.end;
  while (rewrite_inst(rewriter, inst)->opcode != OP_NONE)
    inst = link_of(rewriter, inst)->next;
  return inst;
}

// In each phi of the block, one entry for `from` comes to be for `edge`.
static void move_phi_entries(const Rewriter *rewriter, ValueId block, ValueId from, ValueId edge) {
  for (uint32_t i = rewriter->original->blocks.items[value_index(block)].first;
       rewrite_inst(rewriter, i)->opcode == OP_PHI; i++) {
    const Inst *const phi = rewrite_inst(rewriter, i);
    uint32_t k = 1;
    while (k < phi->operand_count && inst_operands(&rewriter->work, phi)[k] != from)
      k += 2;
    if (k < phi->operand_count)
      inst_operands(&rewriter->work, phi)[k] = edge;
  }
}

ValueId rewrite_split_edge(Rewriter *rewriter, uint32_t terminator, uint32_t operand) {
  const uint32_t place = rewrite_inst(rewriter, terminator)->first_operand + operand;
  const ValueId to = rewriter->work.operands.items[place];
  rewrite_before(rewriter, terminator);
  const ValueId edge = rewrite_new_block(rewriter);
  rewrite_at_end(rewriter, edge);
  rewrite_emit(rewriter, OP_BR, TY_VOID, &to, 1);
  rewriter->work.operands.items[place] = edge;
  move_phi_entries(rewriter, to, value_make(VALUE_BLOCK, body_block_of(rewriter->original, terminator)),
                   edge);
  return edge;
}

// Outside the entry block they would be made anew at run time, like those of a variable size.
static void keep_static_allocas(Rewriter *rewriter, uint32_t end) {
  for (uint32_t i = link_of(rewriter, rewriter->cursor)->next, next = 0; rewriter->cursor != end && i != end;
       i = next) {
    const Inst *const inst = rewrite_inst(rewriter, i);
    next = link_of(rewriter, i)->next;
    if (inst->opcode != OP_ALLOCA || inst->flags & FLAG_INALLOCA ||
        constant_kind(rewriter->module, inst_operands(&rewriter->work, inst)[0]) != CONSTANT_INT)
      continue;
    join(rewriter, link_of(rewriter, i)->previous, next);
    join(rewriter, link_of(rewriter, rewriter->cursor)->previous, i);
    join(rewriter, i, rewriter->cursor);
  }
}

ValueId rewrite_split(Rewriter *rewriter) {
  const ValueId block = rewrite_new_block(rewriter);
  const uint32_t first = rewriter->cursor;
  const uint32_t end = end_after(rewriter, first);
  if (end == rewriter->block_ends.items[0])
    keep_static_allocas(rewriter, end);
  const uint32_t last = link_of(rewriter, end)->previous;
  rewriter->last_split.first = first;
  rewriter->last_split.last = end != first && last < rewriter->original->insts.count ? last : 0;
  rewriter->last_split.end = ARRAY_LAST(&rewriter->block_ends);
  if (end != first) {
    join(rewriter, link_of(rewriter, first)->previous, end);
    join(rewriter, ARRAY_LAST(&rewriter->block_ends), first);
    join(rewriter, last, ARRAY_LAST(&rewriter->block_ends));
  }
  rewriter->cursor = end;
  return block;
}

NewLoop rewrite_open_loop(Rewriter *rewriter) {
  const ValueId rest = rewrite_split(rewriter);
  const ValueId preheader = rewrite_new_block(rewriter);
  const ValueId head = rewrite_new_block(rewriter);
  rewrite_emit(rewriter, OP_BR, TY_VOID, &preheader, 1);
  rewrite_at_end(rewriter, preheader);
  rewrite_emit(rewriter, OP_BR, TY_VOID, &head, 1);
  rewrite_at_end(rewriter, head);
  return (NewLoop){preheader, head, rest};
}

// Finishing.

static ValueId replacement_of(const Rewriter *rewriter, ValueId value) {
  return value_kind(value) == VALUE_INST ? link_of(rewriter, value_index(value))->replacement : VALUE_NONE;
}

// Follows a chain of replacements, and shortens it. Unreachable code can make it a circle.
static ValueId survivor(const Rewriter *rewriter, ValueId value) {
  ValueId last = value;
  for (uint32_t steps = 0; replacement_of(rewriter, last); steps++) {
    last = steps > rewriter->links.count ? poison_for(rewriter, value_index(value))
                                         : replacement_of(rewriter, last);
  }
  while (value != last && replacement_of(rewriter, value)) {
    RewriteLink *const link = link_of(rewriter, value_index(value));
    value = link->replacement;
    link->replacement = last;
  }
  return last;
}

// It takes no branch on the kind of the value, which is hard to predict.
static inline ValueId final_value(const RewriteLink *links, ValueId value) {
  const uint32_t wrapping = value & value_make(VALUE_MD_CONSTANT, 0);
  const uint32_t if_inst = 0U - (value_kind((ValueId)(value - wrapping)) == VALUE_INST);
  return (ValueId)(((links[value_index(value) & if_inst].place | wrapping) & if_inst) | (value & ~if_inst));
}

enum { USUAL_OPERANDS = 4 }; // so many are copied whether or not the instruction has them

static inline void lay_out_inst(Body *result, const Body *work, const Inst *inst) {
  Inst *const copy = &result->insts.items[result->insts.count++];
  *copy = *inst;
  copy->flags &= ~(uint32_t)FLAG_ATTACHED;
  copy->first_operand = result->operands.count;
  result->operands.count += inst->operand_count;
  if (inst->operand_count <= USUAL_OPERANDS && inst->first_operand + USUAL_OPERANDS <= work->operands.count)
    memcpy(inst_operands(result, copy), inst_operands(work, inst), USUAL_OPERANDS * sizeof(ValueId));
  else
    copy_bytes(inst_operands(result, copy), inst_operands(work, inst), inst->operand_count * sizeof(ValueId));
}

// The operands are still those of `work`.
static void lay_out_blocks(Rewriter *rewriter) {
  const Body *const work = &rewriter->work;
  Body *const result = &rewriter->result;
  ARRAY_RESERVE(result->arena, &result->insts, work->insts.count);
  ARRAY_RESERVE(result->arena, &result->operands, work->operands.count + (uint64_t)USUAL_OPERANDS);
  rewriter->dropped.count = 0;
  for (uint32_t block = 0; block < rewriter->block_ends.count; block++) {
    body_add_block(result, work->blocks.items[block].name, work->blocks.items[block].pos);
    const uint32_t end = rewriter->block_ends.items[block];
    for (uint32_t i = link_of(rewriter, end)->next; i != end; i = link_of(rewriter, i)->next) {
      if (link_of(rewriter, i)->replacement) {
        ARRAY_PUSH(rewriter->arena, &rewriter->dropped, i);
        continue;
      }
      link_of(rewriter, i)->place = value_make(VALUE_INST, result->insts.count);
      lay_out_inst(result, work, &work->insts.items[i]);
    }
    ARRAY_LAST(&result->blocks).count = result->insts.count - ARRAY_LAST(&result->blocks).first;
  }
}

static void renumber_operands(Rewriter *rewriter) {
  RewriteLink *const links = rewriter->links.items;
  for (uint32_t i = 0; i < rewriter->dropped.count; i++) {
    const uint32_t inst = rewriter->dropped.items[i];
    links[inst].place = final_value(links, survivor(rewriter, value_make(VALUE_INST, inst)));
  }
  ValueId *const operands = rewriter->result.operands.items;
  for (uint32_t i = 0, count = rewriter->result.operands.count; i < count; i++)
    operands[i] = final_value(links, operands[i]);
}

static void find_block_exits(Rewriter *rewriter) {
  const Body *const original = rewriter->original;
  rewriter->block_exits.count = 0;
  for (uint32_t block = 0; block < original->blocks.count; block++)
    ARRAY_PUSH(rewriter->arena, &rewriter->block_exits, block);
  for (uint32_t block = original->blocks.count; block < rewriter->block_ends.count; block++) {
    const uint32_t end = rewriter->block_ends.items[block];
    for (uint32_t i = link_of(rewriter, end)->next; i != end; i = link_of(rewriter, i)->next) {
      if (i < original->insts.count && opcode_is_terminator((Opcode)original->insts.items[i].opcode))
        rewriter->block_exits.items[body_block_of(original, i)] = block;
    }
  }
}

static void redirect_phis(Rewriter *rewriter) {
  find_block_exits(rewriter);
  for (uint32_t i = 0; i < rewriter->original->insts.count; i++) {
    const Inst *const phi = rewrite_inst(rewriter, i);
    ValueId *const operands = inst_operands(&rewriter->work, phi);
    for (uint32_t k = 1; phi->opcode == OP_PHI && k < phi->operand_count; k += 2) {
      if (value_kind(operands[k]) == VALUE_BLOCK && value_index(operands[k]) < rewriter->block_exits.count)
        operands[k] = value_make(VALUE_BLOCK, rewriter->block_exits.items[value_index(operands[k])]);
    }
  }
}

// The fixed metadata kinds go first, in their order; the others stay as they come.
static int compare_attachments(const void *left, const void *right, const void *context) {
  (void)context;
  const Attachment *const a = left;
  const Attachment *const b = right;
  if (a->inst != b->inst)
    return a->inst < b->inst ? -1 : 1;
  return (int)min_u32(a->kind, STR_SINGLETHREAD) - (int)min_u32(b->kind, STR_SINGLETHREAD);
}

static void move_attachments(Rewriter *rewriter) {
  Body *const result = &rewriter->result;
  for (uint32_t i = 0; i < rewriter->work.attachments.count; i++) {
    const Attachment *const attachment = &rewriter->work.attachments.items[i];
    const RewriteLink *const link = link_of(rewriter, attachment->inst);
    if (attachment->node && !link->replacement)
      body_attach(result, value_index(link->place), attachment->kind, attachment->node);
  }
  sort_stable(result->attachments.items, result->attachments.count, sizeof(Attachment), compare_attachments,
              NULL);
}

static void renumber_in_nodes(const Rewriter *rewriter) {
  const NodePool *const pool = &rewriter->result.nodes;
  if (pool_find_kinds(pool, 0, VALUE_MD_INST, VALUE_MD_INST) == pool->words.count)
    return;
  for (uint32_t i = 0; i < pool->offsets.count; i++) {
    Node *const node = pool_node(pool, i);
    for (uint32_t k = 0; k < node_operand_count(node); k++) {
      if (UNLIKELY(md_kind((MdId)node->words[k]) == VALUE_MD_INST))
        node->words[k] = final_value(rewriter->links.items, (ValueId)node->words[k]);
    }
  }
}

static void make_result(Rewriter *rewriter) {
  Body *const work = &rewriter->work;
  Body *const result = &rewriter->result;
  if (rewriter->block_ends.count > rewriter->original->blocks.count)
    redirect_phis(rewriter);
  body_begin(result, rewriter->arena, work->function);
  const Body empty = *result;
#define TAKE_OVER(array) result->array = work->array, work->array = empty.array;
  FOR_EACH_UNORDERED_ARRAY(TAKE_OVER)
  lay_out_blocks(rewriter);
  renumber_operands(rewriter);
  move_attachments(rewriter);
  renumber_in_nodes(rewriter);
  rewriter->original = NULL;
}

void rewrite_finish(Rewriter *rewriter) {
  make_result(rewriter);
  body_install_in(rewriter->module, &rewriter->result, rewriter->body_arena);
}

void rewrite_finish_into(Rewriter *rewriter, Body *draft) {
  make_result(rewriter);
  const Body spare = *draft;
  *draft = rewriter->result;
  rewriter->result = spare;
}
