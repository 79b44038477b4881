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
  Rewriter *rewriter; // its cursor is before the call
  const Body *body;   // the original
  const Inst *call;
  Str stem; // the intrinsic's name without "llvm." and types
  const ValueId *arguments;
  uint32_t count;

  ValueId last_coroutine_end; // an llvm.coro.end of the original body, and what has become of it
  ValueId last_coroutine_end_result;
} CallEdit;

// Returns false, having changed nothing, if it cannot help with this call.
typedef bool CallRewrite(CallEdit *edit);

typedef struct CallChange {
  const char *names; // a pattern for the stem
  Releases targets;
  CallRewrite *rewrite;
  uint32_t params; // unless 0, the row is only for the form that has so many
  bool takes_invoke;
} CallChange;

// Each ends with a row of zeros. Rows leave out the members that they do not need.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
extern const CallChange signature_changes[], expansions[], lane_expansions[], library_calls[];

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
// Inserts a copy of the call, with its flags and attachments, but this callee and these arguments.
ValueId edit_recall(const CallEdit *edit, GlobalId callee, const ValueId *arguments, uint32_t count,
                    AttrListId attrs);

// A value of the call's type, which is a struct of two.
ValueId edit_make_pair(const CallEdit *edit, ValueId first, ValueId second);

// These end a rewrite. The first is false, and does nothing, for VALUE_NONE.
bool edit_replace(const CallEdit *edit, ValueId value);
bool edit_drop(const CallEdit *edit);

// lanes.c. The type of the call for one lane, or TY_NONE if its vectors cannot be taken apart.
TypeId lane_signature(const CallEdit *edit);
// Ends a rewrite by calling a function on the scalars, or on each lane of the vectors.
bool call_by_lane(const CallEdit *edit, GlobalId callee);

#endif
