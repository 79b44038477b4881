// Moving about in a body: to the next instruction or debug record, to a successor, and to the parent.
// Every block ends in its only terminator, so a run of records always ends within its block.
#include "api/walk/handle.h"

static bool is_record(const Inst *inst) { return opcode_is_debug_record((Opcode)inst->opcode); }

static irk_value public_inst(const irk_module *module, Found neighbour, const Inst *inst) {
  return public_value(module, neighbour.function, inst_value(neighbour.body, inst));
}

static const Inst *after_records(const Inst *inst) {
  while (is_record(inst))
    inst++;
  return inst;
}

irk_value irk_first_instruction(const irk_module *module, irk_value block) {
  const Found found = find(module, block);
  if (!as_block(found))
    return (irk_value){0};
  return public_inst(module, found, after_records(&found.body->insts.items[as_block(found)->first]));
}

irk_value irk_next_instruction(const irk_module *module, irk_value instruction) {
  const Found found = find_inst(module, instruction);
  if (!as_inst(found) || opcode_is_terminator((Opcode)as_inst(found)->opcode))
    return (irk_value){0};
  return public_inst(module, found, after_records(as_inst(found) + 1));
}

irk_value irk_terminator(const irk_module *module, irk_value block) {
  const Found found = find(module, block);
  return as_block(found) ? public_inst(module, found, block_terminator(found.body, value_index(found.id)))
                         : (irk_value){0};
}

irk_value irk_first_debug_record(const irk_module *module, irk_value instruction) {
  const Found found = find_inst(module, instruction);
  const Inst *first = as_inst(found);
  if (!first || is_record(first))
    return (irk_value){0};
  while (first > found.body->insts.items && is_record(first - 1))
    first--;
  return is_record(first) ? public_inst(module, found, first) : (irk_value){0};
}

irk_value irk_next_debug_record(const irk_module *module, irk_value record) {
  const Found found = find_inst(module, record);
  const Inst *const inst = as_inst(found);
  return inst && is_record(inst) && is_record(inst + 1) ? public_inst(module, found, inst + 1)
                                                        : (irk_value){0};
}

bool irk_is_debug_record(const irk_module *module, irk_value value) {
  const Inst *const inst = as_inst(find(module, value));
  return inst && is_record(inst);
}

// Operands that stand `stride` apart.
typedef struct Successors {
  const ValueId *first;
  uint32_t count;
  uint32_t stride;
} Successors;

static inline Successors successors_of(Found value) {
  const Inst *const inst =
      as_block(value) ? block_terminator(value.body, value_index(value.id)) : as_inst(value);
  if (!inst || !opcode_is_terminator((Opcode)inst->opcode))
    return (Successors){0};
  const Operands operands = successor_operands(value.body, inst);
  if (inst->opcode == OP_SWITCH)
    return (Successors){operands.items + 1, operands.count / 2, 2};
  // The first is a condition, an address or a pad, unless all are blocks.
  const bool only_blocks = opcode_is_call((Opcode)inst->opcode) || !operands.count ||
                           (inst->opcode == OP_BR && operands.count == 1);
  return (Successors){operands.items + !only_blocks, operands.count - !only_blocks, 1};
}

uint32_t irk_successor_count(const irk_module *module, irk_value value) {
  return successors_of(find(module, value)).count;
}

irk_value irk_successor(const irk_module *module, irk_value value, uint32_t index) {
  const Found found = find(module, value);
  const Successors all = successors_of(found);
  return public_value(module, found.function, index < all.count ? all.first[index * all.stride] : VALUE_NONE);
}

static bool is_part_of_function(Found value) {
  return as_block(value) || value_kind(value.id) == VALUE_ARGUMENT;
}

irk_value irk_parent(const irk_module *module, irk_value value) {
  const Found found = find(module, value);
  if (as_inst(found))
    return public_value(module, found.function,
                        value_make(VALUE_BLOCK, body_block_of(found.body, value_index(found.id))));
  return public_constant(module, is_part_of_function(found) ? global_value(found.function) : VALUE_NONE);
}

uint32_t irk_index_in_parent(const irk_module *module, irk_value value) {
  const Found found = find(module, value);
  const uint32_t index = value_index(found.id);
  if (as_inst(found))
    return index - found.body->blocks.items[body_block_of(found.body, index)].first;
  return is_part_of_function(found) ? index : 0;
}
