// What the files behind old_code.h share.
#ifndef IRK_LIFT_LIFTER_H
#define IRK_LIFT_LIFTER_H

#include "lift/intrinsics.h"
#include "lift/old_code.h"

typedef struct OldDeclaration {
  GlobalId id;
  Str name; // which it has given up, since its replacement may need it
  const OldIntrinsic *row;
  RuntimeDecl *replacement;
} OldDeclaration;

typedef struct Lifter {
  Module *module;
  Findings *findings;
  Arena *arena;
  Rewriter rewriter;
  RuntimeDecls *runtime;
  ARRAY(OldDeclaration) declarations;
  DenseMap places; // GlobalId to its place in `declarations` plus one
} Lifter;

// Null unless the instruction is a plain call of an old intrinsic, by its own type.
static inline const OldDeclaration *old_callee(const Lifter *lifter, const Inst *inst) {
  const GlobalId callee =
      inst->opcode == OP_CALL ? value_global(call_callee(lifter->rewriter.original, inst)) : GLOBAL_NONE;
  const uint32_t place = dense_get(&lifter->places, callee);
  if (!place || inst->element_type != global_at(lifter->module, callee)->value_type ||
      inst->call.argument_count < type_at(lifter->module, inst->element_type)->member_count)
    return NULL;
  return &lifter->declarations.items[place - 1];
}

// exceptions.c: for the body being rewritten. False if it calls no llvm.eh.* and so is left alone.
bool lift_exceptions(Lifter *lifter);

// unused.c: removes those of the globals that nothing else uses, but perhaps metadata.
void remove_unused_globals(Module *module, const GlobalIdArray *candidates);
// Removes each global that the map takes to a value, and gives its users that value.
void replace_globals(Module *module, DenseMap *replacements);

#endif
