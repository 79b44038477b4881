// What the rules for types, globals, attributes, constants and instructions share.
#ifndef IRK_VERIFY_CODE_H
#define IRK_VERIFY_CODE_H

#include "edit/fold.h"
#include "ir/attribute.h"
#include "verify/checker.h"

// What the rules ask about a global so often that it is worked out once.
typedef enum GlobalTrait {
  NAMED_AS_INTRINSIC = 1 << 0,
  SPECIAL_LIST = 1 << 1,       // llvm.used and its kin
  DEBUG_INTRINSIC = 1 << 2,    // llvm.dbg.*
  TAKES_SPECIAL_ARGS = 1 << 3, // see has_special_params
  MAKES_CONVERGENCE_TOKEN = 1 << 4,
} GlobalTrait;

typedef struct CodeFacts {
  const ModuleFacts *shared;
  uint8_t *global_traits;    // GlobalTrait, by GlobalId
  Releases debug_calls_seen; // the releases that still have calls of llvm.dbg.* when they verify
  bool stack_is_private;     // the target keeps it in an address space of its own
  bool has_logical_pointers; // a module flag rules out `alloca` and `getelementptr`
} CodeFacts;

// Walks over a body that only some bodies need.
typedef enum LaterCheck {
  LATER_PHIS = 1 << 0,
  LATER_PADS = 1 << 1,
  LATER_SWIFTERROR = 1 << 2,
  LATER_CONVERGENCE = 1 << 3,
} LaterCheck;

typedef struct CodeState {
  const Module *module;
  const Body *body;
  Findings *findings;
  Arena *arena;
  Layout *layout;
  Flow *flow;
  Notable *notable;
  const CodeFacts *facts;

  // What `refuse` blames: the instruction if there is one, and otherwise the site.
  const Inst *inst;
  Site site;

  uint32_t later_checks; // LaterCheck
  Folder folder;
  DenseMap type_traits;
  DenseMap constant_visits;
  uint32_t visit;
  bool in_metadata;                  // is the constant being visited
  DenseMap sound_function_sets;      // by AttrSetId
  HashMap sound_carriers;            // by attribute set and type: a bit for a result, and one for a parameter
  HashMap sound_signatures;          // by attribute list and function type
  HashMap seen;                      // for one instruction at a time
  U32Array leaders;                  // by block, in a body with pads: its first instruction that is no phi
  ARRAY(struct Predecessor) tallies; // see phis.c
} CodeState;

// Reports a finding at the current place, unless `releases` is empty. Returns whether it did.
COLD bool refuse(CodeState *code, Rule rule, Releases releases, const char *format, ...);

static inline TypeId type_of(const CodeState *code, ValueId value) {
  return value_type(code->module, code->body, value);
}
static inline const char *inst_keyword(const Inst *inst) { return opcode_info[inst->opcode].keyword; }
static inline const Global *current_function(const CodeState *code) {
  return global_at(code->module, code->body->function);
}
static inline const Inst *inst_at(const CodeState *code, uint32_t index) {
  return &code->body->insts.items[index];
}
static inline ValueId block_value(uint32_t block) { return value_make(VALUE_BLOCK, block); }

static inline bool is_defined_elsewhere(const Global *global) {
  return global_is_declaration(global) || global->linkage == LINKAGE_AVAILABLE_EXTERNALLY;
}

// LLVM folds constant expressions as it reads them, so its rules see only what is left.
static inline ValueId folded(CodeState *code, ValueId value) {
  return constant_kind(code->module, value) == CONSTANT_EXPR ? fold_constant(&code->folder, value) : value;
}

// False for any value that is no global.
static inline bool global_is(const CodeState *code, ValueId value, GlobalTrait trait) {
  return code->facts->global_traits[value_global(value)] & trait;
}

// The releases to which an instruction counts in the rules on order. Debug records count to none.
static inline Releases inst_counts_in(const CodeState *code, const Inst *inst) {
  if (inst->opcode == OP_CALL && global_is(code, call_callee(code->body, inst), DEBUG_INTRINSIC))
    return code->facts->debug_calls_seen;
  return opcode_is_debug_record((Opcode)inst->opcode) ? NO_RELEASE : ALL_RELEASES;
}

// types.c

typedef enum TypeTrait {
  IS_INTEGER = 1 << 0,
  IS_FLOAT = 1 << 1,
  IS_POINTER = 1 << 2,
  IS_INTEGER_VECTOR = 1 << 3,
  IS_FLOAT_VECTOR = 1 << 4,
  IS_POINTER_VECTOR = 1 << 5,
  IS_VECTOR = 1 << 6,
  IS_PLAINLY_SIZED = 1 << 7,        // in every release
  HOLDS_NON_GLOBAL_TARGET = 1 << 8, // it is or contains a target type that no global may have
  HOLDS_NON_LOCAL_TARGET = 1 << 9,
  IS_RECURSIVE = 1 << 10,
  NEEDS_MEASURING = 1 << 11, // to tell whether it has a size: it holds more than scalars
  SURVEY_BEGUN = 1 << 12,
  SURVEY_DONE = 1 << 13,

  ANY_INTEGER = IS_INTEGER | IS_INTEGER_VECTOR,
  ANY_FLOAT = IS_FLOAT | IS_FLOAT_VECTOR,
  ANY_POINTER = IS_POINTER | IS_POINTER_VECTOR,
} TypeTrait;

uint32_t collect_type(CodeState *code, TypeId root);

// Whether the type has one of the traits.
static inline bool type_has(CodeState *code, TypeId type, uint32_t traits) {
  const uint32_t known = dense_get(&code->type_traits, type);
  return (LIKELY(known) ? known : collect_type(code, type)) & traits;
}

// Such as "an integer or a vector of integers".
const char *describe_type_traits(uint32_t traits);
// The releases that refuse the type for each purpose.
Releases lacks_size(CodeState *code, TypeId type);
Releases lacks_float_semantics(CodeState *code, TypeId id);
Releases bars_from_stack(const CodeState *code, TypeId type); // for one that HOLDS_NON_LOCAL_TARGET
Releases is_no_value_type(const CodeState *code, TypeId type);
Releases is_token_like(const CodeState *code, TypeId type);
static inline Releases types_differ(const CodeState *code, TypeId a, TypeId b) {
  return findings_compare_types(code->findings, a, b);
}
// The rule to name for such a difference.
static inline Rule mismatch_rule(Releases differ, Rule rule) {
  return differ == WITH_TYPED_POINTERS ? RULE_POINTEE : rule;
}
// Passes over an opaque pointer and over what is no pointer.
void expect_pointee(CodeState *code, ValueId pointer, TypeId expected, const char *user);
void check_types(CodeState *code);

// data_layout.c, globals.c, aliases.c, special_globals.c, functions.c

void check_data_layout(CodeState *code);
void check_global(CodeState *code, GlobalId id);
void check_comdats(CodeState *code);
void check_aliases(CodeState *code);
void check_ifunc(CodeState *code, GlobalId id);
bool is_special_list_name(Str name);
void check_special_list(CodeState *code, GlobalId id);
void check_function(CodeState *code, GlobalId id);
void check_called_convention(CodeState *code, const Inst *call);
void check_naked_body(CodeState *code);

// attributes.c, function_attributes.c, string_attributes.c, vector_variants.c

// A function or a call, as far as its attributes go.
typedef struct Attributed {
  AttrListId list;
  const Type *signature;
  Operands arguments; // of a call
  GlobalId function;  // none for a call
  bool intrinsic;
  bool inline_asm;
  bool statepoint; // its variable arguments are the fixed ones of its target
  Releases judged; // the others replace these attributes before they verify
} Attributed;

static inline const char *attr_keyword(AttrKind kind) { return attr_info[kind].keyword; }

void check_attributes(CodeState *code, const Attributed *subject);
void check_attribute_places(CodeState *code, const AttrSet *set, uint32_t slot);
void check_function_attributes(CodeState *code, const Attributed *subject);
void check_string_attributes(CodeState *code, const AttrSet *set, uint32_t slot, Releases judged);
void check_function_strings(CodeState *code, const Attributed *subject, const AttrSet *set);
bool is_vector_variant_name(Str name, uint32_t parameter_count);
// Whether a parameter has an attribute that constrains where its argument comes from.
bool has_special_params(const Module *module, AttrListId list);

// constants.c, operations.c, casts.c, memory.c

// An instruction or a constant expression.
typedef struct Operation {
  Opcode opcode;
  TypeId type;
  TypeId element_type;
  uint32_t count;
  const ValueId *operands;
  bool is_constant;
} Operation;

// In constant_visits. Any other entry is the number of the last use that found fault with the constant.
#define SOUND_CONSTANT UINT32_MAX

void check_new_constant(CodeState *code, ValueId value);

// Takes a constant or a global, and checks all that it is made of.
static inline void check_constant(CodeState *code, ValueId value) {
  if (dense_get(&code->constant_visits, value) != SOUND_CONSTANT)
    check_new_constant(code, value);
}

void check_constants_in_metadata(CodeState *code, const ValueId *operands, uint32_t count);
void check_constants_in_nodes(CodeState *code, const NodePool *pool);
void check_operation(CodeState *code, const Operation *operation);
void check_cast(CodeState *code, const Operation *cast);
COLD void refuse_operand(CodeState *code, const char *user, ValueId operand, uint32_t traits);

static inline bool expect_operand(CodeState *code, const char *user, ValueId operand, uint32_t traits) {
  if (LIKELY(type_has(code, type_of(code, operand), traits)))
    return true;
  refuse_operand(code, user, operand, traits);
  return false;
}

bool expect_same_type(CodeState *code, const char *user, ValueId first, ValueId second);
COLD void refuse_physical_pointer(CodeState *code, const char *user);
void check_alloca(CodeState *code, const Inst *inst);
// A load or a store.
void check_access(CodeState *code, const Inst *inst, ValueId pointer, TypeId type);
void check_fence(CodeState *code, const Inst *inst);
void check_cmpxchg(CodeState *code, const Inst *inst);
void check_atomicrmw(CodeState *code, const Inst *inst);

// instructions.c, terminators.c, phis.c, dominance.c

// Fills in `notable`.
void check_instructions(CodeState *code);
void check_terminator(CodeState *code, const Inst *inst);
void check_phis(CodeState *code);
// Operand `index` of the current instruction, which stands in `block`, is an instruction.
void check_dominance(CodeState *code, uint32_t block, uint32_t index);

// calls.c, musttail.c, bundles.c, swifterror.c, inline_asm.c, callbr.c

void check_call(CodeState *code, const Inst *call);
// The callee, if it is a function of the call's own type.
GlobalId direct_callee(const CodeState *code, const Inst *call);
// These two look at the call and at its direct callee.
bool call_has_attr(const CodeState *code, const Inst *call, AttrKind kind);
bool argument_has_attr(const CodeState *code, const Inst *call, uint32_t argument, AttrKind kind);
void check_musttail(CodeState *code, const Inst *call);
void check_bundles(CodeState *code, const Inst *call);

void check_swifterror_argument(CodeState *code, ValueId argument);
void check_swifterror_uses(CodeState *code);
void check_asm_call(CodeState *code, const Inst *call);
void check_callbr(CodeState *code, const Inst *call);

// exceptions.c, funclets.c, convergence.c

static inline bool is_funclet_pad(const Inst *inst) {
  return inst && (inst->opcode == OP_CATCHPAD || inst->opcode == OP_CLEANUPPAD);
}
static inline bool is_pad(const Inst *inst) {
  return is_funclet_pad(inst) || inst->opcode == OP_CATCHSWITCH || inst->opcode == OP_LANDINGPAD;
}
// The pad that a block begins with, or null.
const Inst *block_pad(const CodeState *code, ValueId block);
// The block that a terminator unwinds to, or VALUE_NONE.
ValueId unwind_destination(const Body *body, const Inst *terminator);
void check_exception_handling(CodeState *code);
void check_funclets(CodeState *code);
void check_convergence(CodeState *code);

// For what only a release before LLVM 14 lacks, which is reported like a construct: once.
static inline void note_old_limit(const CodeState *code, Releases accepted, const char *name) {
  report_construct(code->findings, code->inst ? code->inst->pos : code->site.pos, accepted, name);
}

static inline void check_old_alignment(const CodeState *code, Align align) {
  if (UNLIKELY(align > OLD_ALIGNMENT_LOG2_LIMIT + 1))
    note_old_limit(code, WITH_HUGE_ALIGNMENTS, "an alignment above 536870912");
}

#endif
