// The changes between releases that have no row in a table, and that more than one directory must know of.
// As a rule, a reader or the verifier notes one and conversion undoes it.
#ifndef IRK_LANG_FEATURES_H
#define IRK_LANG_FEATURES_H

#include "lang/release.h"

// Types and constants.
#define WITH_FLOAT_STRUCTS SINCE(20) // fast-math flags and `nofpclass` on a struct of one floating-point type
#define WITH_LABEL_PARAMETERS UNTIL(20)
#define WITH_DEACTIVATION_SYMBOLS SINCE(22) // in `ptrauth`

// Instructions.
#define WITH_ALLOCA_SPACES SINCE(15) // earlier bitcode has no place for one, and goes by the data layout
#define WITH_EMPTY_PHIS SINCE(16)
#define WITH_POINTER_EXCHANGE SINCE(15)
#define WITH_VECTOR_RMW SINCE(19)
#define WITH_VECTOR_LOADS_AND_STORES SINCE(22) // atomic ones
#define WITH_LABEL_CONSTRAINTS SINCE(15)       // before, `callbr` passes the address of each label

// Operand bundles.
#define WITH_PTRAUTH_BUNDLES SINCE(15)
#define WITH_KCFI SINCE(16)
#define WITH_CONVERGENCE_CONTROL SINCE(17)
#define WITH_METADATA_IN_BUNDLES SINCE(20)
#define WITH_SEPARATE_STORAGE SINCE(16)
#define WITH_UNCONDITIONAL_ASSUMPTIONS SINCE(22) // llvm.assume has a condition or bundles, not both

// Intrinsics.
#define WITH_STATED_POINTEES SINCE(15) // statepoints and exclusive accesses have `elementtype`
#define WITH_UNSIZED_LIFETIMES SINCE(22)
#define WITH_RAMP_TEST SINCE(22)            // llvm.coro.is_in_ramp, in place of the result of llvm.coro.end
#define WITH_INDEX_WIDE_MASKS SINCE(18)     // in llvm.ptrmask
#define WITH_STRICT_THREAD_LOCALS SINCE(19) // llvm.threadlocal.address takes only the global itself
#define WITH_VECTOR_LRINT SINCE(18)
#define WITH_VECTOR_LROUND SINCE(20)

// Attributes and attachments.
#define WITH_RESERVED_FRAME_POINTER SINCE(19)
#define WITH_UNRESERVED_FRAME_POINTER SINCE(22)
#define WITH_EXPECTED_WEIGHTS SINCE(19) // branch weights may name their origin
#define WITH_UNKNOWN_PROFILES SINCE(22)
#define WITH_VECTOR_RANGES SINCE(17)
#define WITH_CONTEXT_SIZES SINCE(20) // in !memprof
#define WITH_NESTED_ANNOTATIONS SINCE(17)
#define WITH_IFUNC_ATTACHMENTS SINCE(22)

// Debug info.
#define WITH_NAMELESS_VARIABLES SINCE(15)
#define WITH_ASSIGNMENTS SINCE(16)
#define WITH_RETAINED_IMPORTS SINCE(17) // a subprogram lists its own
#define WITH_PARTIAL_SOURCES SINCE(18)  // only some files of a unit hold their source
#define WITH_UNBOUNDED_SUBRANGES SINCE(19)
#define WITH_VARIABLE_MEMBERS SINCE(18) // DW_TAG_variable on a derived type
#define WITH_TEMPLATE_ALIASES SINCE(19)
#define WITH_PTRAUTH_TYPES SINCE(19)
#define WITH_VARIANTS SINCE(21)

#endif
