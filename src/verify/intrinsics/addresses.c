// Finds the intrinsics whose address a constant takes, which takes all bodies to have been read.
#include "verify/intrinsics/intrinsics.h"

static GlobalId intrinsic_operand(const Checker *checker, ValueId value) {
  const Constant *const constant = constant_at(checker->module, value);
  for (uint32_t i = 0; i < constant->operand_count; i++)
    if (declared_intrinsic(checker->facts->intrinsics, constant->operands[i]))
      return value_global(constant->operands[i]);
  return GLOBAL_NONE;
}

// `holders` maps each constant that holds an intrinsic, however deep, to the first one.
static GlobalId held_intrinsic(const Checker *checker, const DenseMap *holders, ValueId value) {
  if (value_kind(value) == VALUE_CONSTANT)
    return (GlobalId)dense_get(holders, value);
  return declared_intrinsic(checker->facts->intrinsics, value) ? value_global(value) : GLOBAL_NONE;
}

// A constant is interned after its operands, so one pass in that order sees through any depth.
static DenseMap find_holders(Checker *checker) {
  DenseMap holders = {0};
  for (uint32_t id = 1, count = constant_count(checker->module); id < count; id++) {
    const Constant *const constant = constant_at(checker->module, (ValueId)id);
    GlobalId held = GLOBAL_NONE;
    for (uint32_t i = 0; i < constant->operand_count && !held; i++)
      held = held_intrinsic(checker, &holders, constant->operands[i]);
    if (held)
      *dense_slot(checker->arena, &holders, id) = held;
  }
  return holders;
}

static void check_global_operands(Checker *checker, const DenseMap *holders, GlobalId id,
                                  DenseMap *reported) {
  const Global *const global = global_at(checker->module, id);
  for (size_t i = 0; i < GLOBAL_OPERAND_COUNT; i++) {
    const GlobalId held = held_intrinsic(checker, holders, global->operands[i]);
    if (!held)
      continue;
    *dense_slot(checker->arena, reported, held) = true;
    report(checker->findings, RULE_INTRINSIC_USE, SINCE(12), site_of_global(checker->module, id),
           "%G takes the address of the intrinsic %G, which can only be called", id, held);
  }
}

void check_intrinsics_after_bodies(Checker *checker) {
  const Module *const module = checker->module;
  if (!checker->facts->intrinsics->declared.count)
    return;
  check_recovered_frames(checker);
  const DenseMap holders = find_holders(checker);
  DenseMap reported = {0};
  for (uint32_t i = 0; i < module->order.count; i++)
    check_global_operands(checker, &holders, module->order.items[i], &reported);
  // What is left is in a body or in metadata, where constants keep no position.
  for (uint32_t id = 0; id < holders.capacity; id++) {
    const GlobalId held = holders.values[id] ? intrinsic_operand(checker, (ValueId)id) : GLOBAL_NONE;
    if (held && !dense_get(&reported, held))
      report(checker->findings, RULE_INTRINSIC_USE, ALL_RELEASES, site_of_global(module, held),
             "a constant takes the address of the intrinsic %G, which can only be called", held);
  }
}
