// What the families of rules share, and the entry points by which verify_module runs them.
#ifndef IRK_VERIFY_CHECKER_H
#define IRK_VERIFY_CHECKER_H

#include "analysis/flow.h"
#include "diag/findings.h"
#include "ir/layout.h"

// What the families work out about the module before the bodies, which then only read it.
typedef struct ModuleFacts {
  _Atomic Releases reverify_for; // see verify_module
  bool interposition;            // the "SemanticInterposition" flag
  const struct CodeFacts *code;
  const struct IntrinsicFacts *intrinsics;
  struct MetadataFacts *metadata;
} ModuleFacts;

// Whether the linker or the loader may put another definition in its place.
static inline bool is_interposable(const ModuleFacts *facts, const Global *global) {
  return global->linkage == LINKAGE_WEAK || global->linkage == LINKAGE_LINKONCE ||
         global->linkage == LINKAGE_COMMON || (facts->interposition && !(global->flags & GLOBAL_DSO_LOCAL));
}

// What check_body_code has met, for the later families.
typedef struct Notable {
  ARRAY(const Inst *) calls;
  uint32_t intrinsic_uses; // the operands that are named as an intrinsic, callees included
} Notable;

// One for the module, and one for each thread that checks bodies.
typedef struct Checker {
  const Module *module;
  const Body *body; // null outside bodies
  Findings *findings;
  Arena *arena; // lasts as long as the checker
  Layout layout;
  Flow flow; // of the body
  ModuleFacts *facts;
  Notable notable;

  // What a family keeps from body to body; null at first.
  struct CodeState *code;
  struct IntrinsicState *intrinsics;
  struct MetadataState *metadata;
  GlobalId known_intrinsic; // the last that was passed metadata, since looking one up is slow
} Checker;

// Types, globals, attributes and instructions: before the bodies, and for each body.
void check_module_code(Checker *checker);
void check_body_code(Checker *checker);
// The first instruction from this one on that counts to all releases. Adds those that see one before it.
const Inst *first_counted(const struct CodeState *code, const Inst *inst, Releases *see_earlier);

// Metadata and debug info: before the bodies, for each body, and after them.
// The first runs `meanwhile` on this thread, with the checker, while others start on the nodes.
void check_module_metadata(Checker *checker, Job *meanwhile);
void check_body_metadata(Checker *checker);
void check_metadata_after_bodies(Checker *checker);
// The part of check_body_metadata that is about `!tbaa`. It needs no facts.
void check_body_tbaa(Checker *checker);
// For the argument of an intrinsic that takes such a list.
void check_alias_scope_list(Checker *checker, MdId list, Site site);

// Intrinsics: likewise. The first two come after their fellows for metadata.
void check_intrinsic_declarations(Checker *checker);
void check_intrinsic_calls(Checker *checker);
void check_intrinsics_after_bodies(Checker *checker);

#endif
