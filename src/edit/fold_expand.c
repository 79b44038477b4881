// Turning the constant expressions in a body into instructions.
#include "edit/fold.h"

typedef struct Expansion {
  Folder *folder;
  Rewriter *rewriter;
  Releases wanted;
} Expansion;

static bool lacks(Folder *folder, ValueId value, Releases wanted) {
  return value_kind(value) == VALUE_CONSTANT && wanted & ~fold_releases(folder, value);
}

bool fold_body_lacks(Folder *folder, const Body *body, Releases wanted) {
  for (uint32_t i = 0; i < body->operands.count; i++) {
    if (lacks(folder, body->operands.items[i], wanted))
      return true;
  }
  return false;
}

static ValueId expand(const Expansion *expansion, ValueId value);

static ValueId expand_expression(const Expansion *expansion, const Constant *expression) {
  ValueId *const operands = ARENA_NEW(expansion->folder->arena, ValueId, expression->operand_count);
  for (uint32_t i = 0; i < expression->operand_count; i++)
    operands[i] = expand(expansion, expression->operands[i]);
  const Inst inst = {.opcode = expression->opcode,
                     .predicate = (uint8_t)expression->predicate,
                     .flags = expression->flags,
                     .type = expression->type,
                     .element_type = expression->element_type};
  return rewrite_insert(expansion->rewriter, inst, operands, expression->operand_count);
}

// Starts from the elements that can stay, and inserts the others.
static ValueId expand_aggregate(const Expansion *expansion, const Constant *aggregate) {
  Folder *const folder = expansion->folder;
  const Module *const module = folder->module;
  ValueId *const kept = ARENA_NEW(folder->arena, ValueId, aggregate->operand_count);
  for (uint32_t i = 0; i < aggregate->operand_count; i++) {
    const ValueId element = aggregate->operands[i];
    const bool goes = lacks(folder, element, expansion->wanted);
    kept[i] = goes ? constant_poison(module, constant_type(module, element)) : element;
  }
  const bool is_vector = type_is_vector(module, aggregate->type);
  ValueId whole = constant_aggregate(module, aggregate->type, kept, aggregate->operand_count);
  for (uint32_t i = 0; i < aggregate->operand_count; i++) {
    if (kept[i] == aggregate->operands[i])
      continue;
    const ValueId operands[] = {whole, expand(expansion, aggregate->operands[i]),
                                is_vector ? constant_int(module, TY_I32, i) : value_make(VALUE_LITERAL, i)};
    whole = rewrite_emit(expansion->rewriter, is_vector ? OP_INSERTELEMENT : OP_INSERTVALUE, aggregate->type,
                         operands, COUNT_OF(operands));
  }
  return whole;
}

// Once for each place: two entries of a phi for one predecessor must have the same value.
static ValueId expand(const Expansion *expansion, ValueId value) {
  Folder *const folder = expansion->folder;
  if (!lacks(folder, value, expansion->wanted))
    return value;
  const uint64_t key = (uint64_t)expansion->rewriter->cursor << 32 | value;
  ValueId result = (ValueId)hash_map_get(&folder->expanded, key);
  if (result)
    return result;
  const Constant *const constant = constant_at(folder->module, value);
  if (constant->kind == CONSTANT_EXPR)
    result = expand_expression(expansion, constant);
  else
    result = constant->kind == CONSTANT_AGGREGATE ? expand_aggregate(expansion, constant) : value;
  *hash_map_slot(folder->arena, &folder->expanded, key) = result;
  return result;
}

static bool must_be_constant(Opcode opcode, uint32_t operand) {
  return opcode == OP_LANDINGPAD || opcode == OP_CATCHPAD || opcode == OP_CLEANUPPAD ||
         (opcode == OP_SWITCH && operand) || (opcode == OP_SHUFFLEVECTOR && operand == 2);
}

// Only a division can. The walk is paid for, since a constant may share its parts many times over.
static bool may_trap(const Expansion *expansion, ValueId value) {
  if (!lacks(expansion->folder, value, expansion->wanted))
    return false;
  const Constant *const constant = constant_at(expansion->folder->module, value);
  bool traps = constant->kind == CONSTANT_EXPR && constant->opcode >= OP_UDIV && constant->opcode <= OP_SREM;
  budget_spend(rewrite_budget(expansion->rewriter), 1);
  for (uint32_t i = 0; i < constant->operand_count && !traps; i++)
    traps = may_trap(expansion, constant->operands[i]);
  return traps;
}

// Gives each edge between two blocks a block of its own, unless `from` leads nowhere else. False for an edge
// that cannot have one.
static bool split_edges(Rewriter *rewriter, ValueId from, ValueId to) {
  const uint32_t index = rewrite_last(rewriter, from);
  const Inst terminator = *rewrite_inst(rewriter, index);
  const Operands successors = successor_operands(&rewriter->work, &terminator);
  if (terminator.opcode == OP_BR && terminator.operand_count == 1)
    return true;
  if (terminator.opcode != OP_BR && terminator.opcode != OP_SWITCH &&
      !(terminator.opcode == OP_INVOKE && successors.items[0] == to))
    return false;
  for (uint32_t i = 0; i < terminator.operand_count; i++) {
    if (inst_operands(&rewriter->work, &terminator)[i] == to)
      rewrite_split_edge(rewriter, index, i);
  }
  return true;
}

static void expand_operand(const Expansion *expansion, uint32_t index, uint32_t operand) {
  Rewriter *const rewriter = expansion->rewriter;
  const Inst inst = *rewrite_inst(rewriter, index);
  const uint32_t place = inst.first_operand + operand;
  ValueId value = fold_constant(expansion->folder, rewriter->work.operands.items[place]);
  const bool incoming = inst.opcode == OP_PHI;
  const bool has_no_place = incoming && may_trap(expansion, value) &&
                            !split_edges(rewriter, rewriter->work.operands.items[place + 1],
                                         value_make(VALUE_BLOCK, body_block_of(rewriter->original, index)));
  if (!must_be_constant((Opcode)inst.opcode, operand) && !has_no_place) {
    rewrite_before(rewriter,
                   incoming ? rewrite_last(rewriter, rewriter->work.operands.items[place + 1]) : index);
    value = expand(expansion, value);
  }
  rewriter->work.operands.items[place] = value;
}

void fold_expand_body(Folder *folder, Rewriter *rewriter, Releases wanted) {
  const Expansion expansion = {folder, rewriter, wanted};
  const uint32_t count = rewriter->work.insts.count;
  hash_map_clear(&folder->expanded);
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t k = 0;
         !rewriter->links.items[i].replacement && k < rewrite_inst(rewriter, i)->operand_count; k++) {
      if (lacks(folder, inst_operands(&rewriter->work, rewrite_inst(rewriter, i))[k], wanted))
        expand_operand(&expansion, i, k);
    }
  }
}
