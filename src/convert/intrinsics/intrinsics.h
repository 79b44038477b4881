// What the files that convert calls to intrinsics share.
#ifndef IRK_CONVERT_INTRINSICS_INTRINSICS_H
#define IRK_CONVERT_INTRINSICS_INTRINSICS_H

#include "convert/conversion.h"
#include "ir/layout.h"

// A call whose arguments have the types of a signature that some release gives the intrinsic.
typedef struct CallEdit {
  Conversion *conversion;
  const Module *module;
  Layout *layout;
  HashMap *declared;  // see edit_declare
  Rewriter *rewriter; // its cursor is before the call
  const Body *body;   // the original
  const Inst *call;
  Str stem; // the intrinsic's name without "llvm." and types
  const ValueId *arguments;
  uint32_t count;

  const ValueId *funclets;    // by block of the original; see edit_call_out
  bool has_dropped_scopes;    // in this body
  bool has_unclear_lifetimes; // in this body; see marks_unclear_lifetime
  ValueId last_coroutine_end; // an llvm.coro.end of the original body, and what has become of it
  ValueId last_coroutine_end_result;
} CallEdit;

// Returns false, having changed nothing, if it cannot help with this call.
typedef bool CallRewrite(CallEdit *edit);

#define INTRINSIC(names, targets, platform, form, fate) DECLARE_##fate
#define DECLARE_TRANSLATED(step, sentence) CallRewrite step;
#define DECLARE_HINT DECLARE_TRANSLATED
#define DECLARE_BINDING
#include "convert/intrinsics/fates.def" // NOLINT(readability-redundant-declaration): a step may serve several rows

// The full name, if the target has an intrinsic of exactly this name and type; otherwise empty.
Str target_spelling(const Conversion *conversion, Str base, TypeId type);
// The same, under a later or earlier name if need be.
Str target_spelling_of_kin(const Conversion *conversion, Str base, TypeId type);

// The declaration that serves the target for this name and type, under a later or earlier name if need be.
// GLOBAL_NONE if it has none.
GlobalId edit_declare(const CallEdit *edit, Str name, TypeId type);

static inline TypeId edit_type(const CallEdit *edit, ValueId value) {
  return rewrite_type(edit->rewriter, value);
}

static inline TypeId edit_first_element(const CallEdit *edit) {
  return type_scalar(edit->module, edit_type(edit, edit->arguments[0]));
}

// The function type that takes these arguments, of which there are at most SIGNATURE_PARAM_LIMIT.
TypeId edit_signature(const CallEdit *edit, TypeId result, const ValueId *arguments, uint32_t count);
// Inserts a call to an intrinsic. VALUE_NONE if the target lacks it.
ValueId edit_call(const CallEdit *edit, const char *name, TypeId result, const ValueId *arguments,
                  uint32_t count);
// Inserts a copy of the call, with its flags, bundles and attachments, but this callee and these arguments.
ValueId edit_recall(const CallEdit *edit, GlobalId callee, const ValueId *arguments, uint32_t count,
                    AttrListId attrs);

// Inserts a call of a function that is no intrinsic. It gets the funclet that it is in, and enters the
// summary.
ValueId edit_call_out(CallEdit *edit, GlobalId callee, TypeId type, const ValueId *arguments, uint32_t count,
                      AttrListId attrs);
// Inserts a call of inline assembly that has side effects.
ValueId edit_call_asm(const CallEdit *edit, const char *text, const char *constraints,
                      const ValueId *arguments, uint32_t count);
// The call's own attributes for the function, such as `strictfp`, without those of its result and arguments.
AttrListId edit_function_attributes(const CallEdit *edit);
// The number in each lane of the type, which may be a scalar.
ValueId edit_integer(const CallEdit *edit, TypeId type, int64_t number);
// The value itself if it has the type.
ValueId edit_bitcast(const CallEdit *edit, ValueId value, TypeId type);
// Truncates or extends, by the opcode given, if the widths differ.
ValueId edit_resize(const CallEdit *edit, ValueId value, TypeId type, Opcode extension);

// A value of the call's type, which is a struct of two.
ValueId edit_make_pair(const CallEdit *edit, ValueId first, ValueId second);

// These end a rewrite. The first is false, and does nothing, for VALUE_NONE.
bool edit_replace(const CallEdit *edit, ValueId value);
bool edit_drop(const CallEdit *edit);

// lanes.c. The results of a call for one lane: one value, or the two members of a struct.
typedef struct LaneResults {
  ValueId first, second;
} LaneResults;

typedef LaneResults LaneWork(CallEdit *edit, const ValueId *arguments, void *context);
// 0 unless it is a vector of fixed and modest length.
uint32_t lane_count(const CallEdit *edit, TypeId id);
ValueId lane_of(const CallEdit *edit, ValueId vector, uint32_t lane);
ValueId with_lane(const CallEdit *edit, ValueId vector, uint32_t lane, ValueId value);
// Whether the call is on scalars, or on vectors that can be taken apart.
bool has_lanes(const CallEdit *edit);
ValueId edit_splat(const CallEdit *edit, TypeId type, ValueId scalar);
// Ends a rewrite by doing the work on the first `count` arguments, or on each of their lanes.
bool work_by_lane(CallEdit *edit, uint32_t count, LaneWork *work, void *context);

// expansions.c. llvm.maximum or llvm.minimum, in a form that the target's code generator can compile.
ValueId strict_extremum(const CallEdit *edit, bool is_maximum, ValueId a, ValueId b);
// The lowest bit of a floating-point type's exponent. 0 for ppc_fp128, which has two.
uint32_t exponent_start(TypeId number);

// integers.c. llvm.smax or its kin: as instructions, or as a call if the target has it.
ValueId integer_extremum(const CallEdit *edit, Str stem, ValueId a, ValueId b);
ValueId edit_extremum(const CallEdit *edit, const char *name, ValueId a, ValueId b);
// The nearest number within the bounds, taken as signed.
ValueId edit_clamp(const CallEdit *edit, ValueId value, int64_t least, int64_t most);

// shuffles.c. A vector of the call's type, of the lanes from `start` on in steps of 1 or -1. `second` may be
// VALUE_NONE.
ValueId edit_shuffle(const CallEdit *edit, ValueId first, ValueId second, int64_t start, int64_t step);

// signatures.c: whether a sized marker belongs to an alloca that is only chosen at run time.
bool marks_unclear_lifetime(const Module *module, const Body *body, const Inst *call);
// Declares what add_lifetime_size is going to call. False if the target lacks that.
bool declare_sized_lifetime(const CallEdit *edit, Str name, const Type *unsized);
// For a llvm.ptrmask whose mask is to be cut to the width of an index. Returns whether it
// refuses.
bool refuse_mask_beyond_index(const CallEdit *edit);

#endif
