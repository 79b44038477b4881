// What the files that check intrinsics share. Each declaration is classified once, into the list of rules
// that its calls must keep, so a call costs one lookup and those rules.
#ifndef IRK_VERIFY_INTRINSICS_INTRINSICS_H
#define IRK_VERIFY_INTRINSICS_INTRINSICS_H

#include "edit/fold.h"
#include "intrinsics/retired.h"
#include "ir/attribute.h"
#include "verify/checker.h"

typedef struct CallRule CallRule;

// A call to an intrinsic whose type fits, and that has an argument for each parameter.
typedef struct IntrinsicCall {
  Checker *checker;
  const Module *module;
  const Body *body;
  const Inst *inst;
  GlobalId callee;
  const Type *type;
  const ValueId *arguments;
  const CallRule *rule; // the one being checked
} IntrinsicCall;

typedef void CallCheck(const IntrinsicCall *call);

// An operand is the index of an argument, or this.
enum { RESULT = -1 };

// What the members after `check` mean is up to it.
struct CallRule {
  const char *names; // a pattern, without "llvm." or types
  Releases releases;
  CallCheck *check;
  int32_t operand; // the rule is skipped if the call has no such operand
  int64_t first;
  int64_t second;
  const char *text;
  uint32_t params; // unless 0, the rule is only for the form that has so many
};

// The rules come in tables that end with a row of zeros. Rows leave out the members that they do not need.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
extern const CallRule operand_rules[], vector_rules[], frame_rules[], preallocated_rules[], landing_rules[],
    collector_rules[], target_rules[];

// What other calls need to know about an intrinsic.
typedef enum IntrinsicRole {
  ROLE_NONE,
  ROLE_STATEPOINT,
  ROLE_PROJECTION, // gc.result and gc.relocate
  ROLE_PREALLOCATED_SETUP,
  ROLE_PREALLOCATED_ARG,
  ROLE_PREALLOCATED_TEARDOWN,
  ROLE_LOCAL_RECOVER,
  ROLE_DEOPTIMIZE,
  ROLE_COUNT
} IntrinsicRole;

// A function whose name starts with "llvm.".
typedef struct Declared {
  IntrinsicRole role;
  Releases known;    // those that replace its attributes with their own
  Releases upgraded; // those that replace its calls, whatever their type
  Releases mistyped; // those that refuse every call
  Releases invokable;
  ARRAY(CallRule) rules;
} Declared;

typedef struct IntrinsicFacts {
  DenseMap places; // GlobalId to index in `declared` plus one
  ARRAY(Declared) declared;
  struct Frame *frames; // by GlobalId, if the module has llvm.localrecover; see frames.c
} IntrinsicFacts;

typedef struct IntrinsicState {
  DenseMap mistyped; // the declarations that this thread has reported

  Folder folder;
  ValueIdArray folded_arguments;

  // For one body.
  bool has_tokens; // some call gives a token whose uses have rules
  const Inst *escape;
  U32Array in_funclet; // by block; empty until needed
  U32Array use_counts; // by instruction; likewise
  U32Array blocks_to_visit;
  HashMap prepared_calls; // from a llvm.call.preallocated.setup to its call, plus one
} IntrinsicState;

// Null for any other value.
static inline const Declared *declared_intrinsic(const IntrinsicFacts *facts, ValueId value) {
  const uint32_t place = dense_get(&facts->places, value_global(value));
  return place ? &facts->declared.items[place - 1] : NULL;
}

// Of the intrinsic that an instruction calls. Takes null, too.
IntrinsicRole role_of(const Checker *checker, const Inst *inst);

static inline TypeId operand_type(const IntrinsicCall *call, int64_t operand) {
  if (operand == RESULT)
    return call->type->element;
  return operand < call->type->member_count ? call->type->members[operand]
                                            : value_type(call->module, call->body, call->arguments[operand]);
}

static inline const Global *caller_of(const IntrinsicCall *call) {
  return global_at(call->module, call->body->function);
}

// The attributes that the call itself gives an argument.
static inline const AttrSet *argument_attrs(const IntrinsicCall *call, uint32_t index) {
  return attrs_in(call->module, call->inst->call.attrs, SLOT_FIRST_PARAM + index);
}

// False if the argument is no integer constant, which the rule for `immarg` reports.
static inline bool unsigned_argument(const IntrinsicCall *call, int64_t index, uint64_t *value) {
  return constant_as_unsigned(call->module, call->arguments[index], value);
}
static inline bool signed_argument(const IntrinsicCall *call, int64_t index, int64_t *value) {
  return constant_as_signed(call->module, call->arguments[index], value);
}

// Whether the operand is the first input of a bundle with that tag.
static inline bool opens_bundle(const Checker *checker, const Inst *user, uint32_t operand, BundleKind kind) {
  const ValueId before = operand ? inst_operands(checker->body, user)[operand - 1] : VALUE_NONE;
  return value_kind(before) == VALUE_BUNDLE &&
         str_equal(module_string(checker->module, (StrId)value_index(before)), bundle_tag(kind));
}

// The first_counted after the call. Null after an invoke.
const Inst *next_instruction(const IntrinsicCall *call, Releases *see_debug_call);

// The one terminator that leads to the instruction's block, or null.
const Inst *only_predecessor(Checker *checker, const Inst *inst);

// Reports at the call, for the releases of its rule. The message is put after the intrinsic's name.
COLD void refuse_call(const IntrinsicCall *call, Rule rule, const char *format, ...);
// The same for the rule's operand, which should have been `wanted`.
COLD void refuse_argument(const IntrinsicCall *call, Rule rule, const char *wanted);
// "the result" or "argument 2", counting from 1.
const char *operand_name(const IntrinsicCall *call, int64_t operand);

// Checks that serve several tables.

// For the rule's operand, if it is a constant. Both bounds are included.
void require_between(const IntrinsicCall *call, int64_t low, int64_t high);

// What check_type_class can ask of the operand, as a set in `first`. The first four look at a vector's
// elements.
typedef enum TypeDemand {
  OF_INTEGERS = 1 << 0,
  OF_FLOATS = 1 << 1,
  OF_POINTERS = 1 << 2,
  OF_BOOLS = 1 << 3,
  NO_VECTOR = 1 << 4,
  FIXED_LENGTH = 1 << 5,
  SIZED = 1 << 6,
} TypeDemand;

CallCheck check_immediate;
CallCheck check_type_class;
CallCheck check_same_shape;   // as operand `first`: both scalars, or vectors of one length
CallCheck check_same_element; // as operand `first`
CallCheck check_narrower;     // its elements, than those of operand `first`
CallCheck check_between;      // a constant is at least `first` and at most `second`
CallCheck check_power_of_two; // or 0, if `first` is set
CallCheck check_width;        // its elements have at least `first` bits, and a multiple of `second`
CallCheck check_keyword;      // a metadata string fits the pattern in `text`
CallCheck check_element_type; // it has the attribute

#define FCMP_WORDS "{oeq,ogt,oge,olt,ole,one,ord,uno,ueq,ugt,uge,ult,ule,une}"

// The hooks of single families.

void check_statepoint_use(Checker *checker, const Inst *statepoint, const Inst *user, uint32_t operand);
void check_preallocated_use(Checker *checker, const Inst *setup, const Inst *user, uint32_t operand);
struct Frame *new_frames(Checker *checker);
void check_recovered_frames(Checker *checker);
CallCheck check_assume_bundles;

// Reports the declaration as mistyped, for the releases that say so.
void report_mistyped(Findings *findings, GlobalId id);
// Reports what bears on the choice of release, and names that are unknown. `hints_left` bounds the searches.
void report_readings(Findings *findings, GlobalId id, const IntrinsicReadings *readings,
                     uint32_t *hints_left);

enum { SPELLING_HINTS = 8 };

#endif
