// Getting rid of constant expressions: by working out their values, or by turning them into instructions.
// Operands need not be well typed; what makes no sense is left as it is.
#ifndef IRK_EDIT_FOLD_H
#define IRK_EDIT_FOLD_H

#include "edit/rewrite.h"

// The value of the expression that `head` and `operands` describe, or VALUE_NONE if that depends on an
// address or on the target. Arithmetic covers integers of up to 64 bits, float and double, and vectors
// of up to 4,096 of them.
ValueId fold_operation(const Module *module, const Constant *head, const ValueId *operands);
// The value if there is one, otherwise the expression.
ValueId fold_or_make(const Module *module, const Constant *head, const ValueId *operands);
ValueId fold_cast(const Module *module, Opcode opcode, ValueId value, TypeId type);

// Walks nested constants, each once. Start with {.module = ..., .arena = ...}; each thread needs its own.
typedef struct Folder {
  const Module *module;
  Arena *arena;
  DenseMap folded;  // by constant
  DenseMap lacking; // by constant: the Releases that lack it, and a mark that this is known
  HashMap expanded; // by place and constant
} Folder;

// These take any value.

// With every expression in it folded that can be.
ValueId fold_constant(Folder *folder, ValueId value);
// The releases that have every kind of expression in the value.
Releases fold_releases(Folder *folder, ValueId value);
// An expression in the value of a kind that one of the `wanted` releases lacks, or null.
const Constant *fold_find_lacking(Folder *folder, ValueId value, Releases wanted);

// Whether an operand in the body holds an expression that one of the `wanted` releases lacks.
bool fold_body_lacks(Folder *folder, const Body *body, Releases wanted);
// Folds those, or computes them before their use: for a phi, at the end of the predecessor, or on the edge
// if it may trap. What cannot be folded stays where only a constant may stand: in a case, a clause, a shuffle
// mask or metadata, or on an edge that cannot be split.
// Call it before splitting any block.
void fold_expand_body(Folder *folder, Rewriter *rewriter, Releases wanted);

#endif
