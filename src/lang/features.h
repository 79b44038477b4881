// The changes between releases that have no row in a table, each as the set of releases that have something.
#ifndef IRK_LANG_FEATURES_H
#define IRK_LANG_FEATURES_H

#include "lang/release.h"

// Changes that reach across the whole language.
#define WITH_TYPED_POINTERS UNTIL(15)
#define WITH_OPAQUE_POINTERS SINCE(15)
#define WITH_DEBUG_RECORDS SINCE(19)
#define WITH_DEBUG_CALLS EXCEPT(WITH_DEBUG_RECORDS)
#define WITH_VERIFIED_DEBUG_CALLS UNTIL(20) // later ones make records of them first

// The module as a whole.
#define WITH_BEHAVIOUR_MIN SINCE(15) // of a module flag
#define WITH_STRICT_LAYOUT SINCE(20) // the parser of the data layout was rewritten
#define WITH_POINTER_FLAGS SINCE(22) // in the data layout
#define WITH_NULL_FLAGS SINCE(23)    // likewise: whether a null pointer is all zeros or all ones
#define WITH_ASM_PROPERTIES                                                                                  \
  SINCE(23) // `module asm` may name a processor and features, and take several strings
#define WITH_PREFERRED_ALIGNMENT SINCE(23) // `prefalign`

// Types and constants.
#define WITH_TARGET_TYPES SINCE(16)
#define WITH_BYTE_TYPES SINCE(23)
#define WITH_TYPED_FLOATS SINCE(23)    // a literal is rounded to its own type, and printed in terms of that
#define WITH_REFERENCE_TYPES SINCE(23) // those of WebAssembly are target types, and no longer pointers
#define WITH_CHECKED_TARGET_TYPES SINCE(20) // the known ones must have the right parameters
#define WITH_INRANGE_OFFSETS SINCE(19)
#define WITH_FORWARD_EQUIVALENTS SINCE(16) // `dso_local_equivalent` of a function that comes later
#define WITH_PTRAUTH SINCE(19)
#define WITH_FLOAT_STRUCTS SINCE(20) // fast-math flags and `nofpclass` on a struct of one floating-point type
#define WITH_LABEL_PARAMETERS UNTIL(20)
#define WITH_DEACTIVATION_SYMBOLS SINCE(22) // in `ptrauth`

// Instructions.
#define WITH_ALLOCA_SPACES SINCE(15) // earlier bitcode has no place for one, and goes by the data layout
#define WITH_EMPTY_PHIS SINCE(16)
#define WITH_MUSTTAIL_CASTS UNTIL(22) // a `bitcast` may stand between the call and `ret`
#define WITH_POINTER_EXCHANGE SINCE(15)
#define WITH_VECTOR_RMW SINCE(19)
#define WITH_INTEGER_VECTOR_RMW SINCE(23)
#define WITH_VECTOR_LOADS_AND_STORES SINCE(22) // atomic ones
#define WITH_LABEL_CONSTRAINTS SINCE(15)       // before, `callbr` passes the address of each label
#define WITH_CALLBR_RESULTS_ON_ALL_EDGES SINCE(17)
#define WITH_GEP_FLAGS SINCE(19)

// Operand bundles.
#define WITH_KCFI SINCE(16)
#define WITH_CONVERGENCE_CONTROL SINCE(17)
#define WITH_METADATA_IN_BUNDLES SINCE(20)
#define WITH_SEPARATE_STORAGE SINCE(16)
#define WITH_UNCONDITIONAL_ASSUMPTIONS SINCE(22) // llvm.assume has a condition or bundles, not both
#define WITH_LISTED_ASSUMPTIONS SINCE(23)        // only a few attributes can be assumed

// Intrinsics.
// A call needs no declaration. LLVM 18 takes any `llvm.` name so, and later releases only those they know.
#define WITH_IMPLICIT_INTRINSICS SINCE(18)
// Calls of different types may share an undeclared name, and each gets the declaration that fits it.
#define WITH_INTRINSIC_PER_CALL SINCE(19)
#define WITH_IMMEDIATE_RANGES SINCE(21)
#define WITH_COROUTINE_RESULTS SINCE(18) // llvm.coro.end takes a token for them
#define WITH_STATED_POINTEES SINCE(15)   // statepoints and exclusive accesses have `elementtype`
#define WITH_UNSIZED_LIFETIMES SINCE(22)
#define WITH_RAMP_TEST SINCE(22)            // llvm.coro.is_in_ramp, in place of the result of llvm.coro.end
#define WITH_INDEX_WIDE_MASKS SINCE(18)     // in llvm.ptrmask
#define WITH_STRICT_THREAD_LOCALS SINCE(19) // llvm.threadlocal.address takes only the global itself
#define WITH_VECTOR_LRINT SINCE(18)
#define WITH_VECTOR_LROUND SINCE(20)

// Attributes and attachments.
#define WITH_CHECKED_SCOPES SINCE(14)  // of aliasing
#define WITH_MEMORY_KEYWORDS UNTIL(15) // later releases merge them into one `memory`
#define WITH_TARGET_MEMORY SINCE(22)
#define WITH_SME_IN_TARGET_MEMORY                                                                            \
  SINCE(23)                       // and no longer in inaccessible memory; `target_mem` names both places
#define WITH_DEAD_SIZES SINCE(23) // `dead_on_return(N)`
#define WITH_DENORMAL_KEYWORD SINCE(23)
#define WITH_BARE_UNIFORM_SIZE SINCE(23)  // "uniform-work-group-size" has no value
#define WITH_CALL_GRAPH_NODES SINCE(23)   // for !callee_type, in place of those of !type
#define WITH_AGGREGATE_ACCURACY SINCE(23) // !fpmath on what gives several numbers
#define WITH_WEIGHED_JUMPS UNTIL(22)      // branch weights on a `br` without a condition
#define WITH_UNWIND_TABLE_KINDS SINCE(15)
#define WITH_SIZE_LIMIT SINCE(19) // on what is passed in memory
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
#define WITH_RETAINED_STATICS SINCE(23) // and its own static variables and types
#define WITH_TYPELESS_SUBPROGRAMS UNTIL(22)
#define WITH_LINELESS_LABELS SINCE(23) // the line of a label is printed even if it is 0
#define WITH_FILES_FOR_LINES SINCE(23) // a type that has a line must have a file
#define WITH_PARTIAL_SOURCES SINCE(18) // only some files of a unit hold their source
#define WITH_UNBOUNDED_SUBRANGES SINCE(19)
#define WITH_VARIABLE_MEMBERS SINCE(18) // DW_TAG_variable on a derived type
#define WITH_TEMPLATE_ALIASES SINCE(19)
#define WITH_PTRAUTH_TYPES SINCE(19)
#define WITH_VARIANTS SINCE(21)
#define WITH_SIZES_AS_METADATA SINCE(21)  // see FORM_SIZE
#define WITH_ARG_LISTS_AS_NODES UNTIL(17) // later, a !DIArgList may only be an operand of an instruction
#define WITH_ACCESSORS_IN_ORDER                                                                              \
  SINCE(22) // before, text and bitcode disagreed on a property's getter and setter

// What optimisers and back ends make of a module.
#define WITH_POISONING_ATTACHMENTS                                                                           \
  SINCE(17) // breaking !nonnull, !range or !align is not yet undefined behaviour
#define WITH_PROTECTION_ATTRIBUTES SINCE(19) // Arm's branch protection no longer follows the module flags
#define WITH_PROTECTION_UPGRADE SINCE(22)    // flags of 1 are copied to the functions, and then set to 2
#define WITH_TAGGED_GLOBALS SINCE(16)
#define WITH_FIXED_VECTOR_ALIGNMENT SINCE(16) // on s390x, whatever the processor
#define WITH_SYSTEMZ_FLOAT_ATOMICS SINCE(19)
#define WITH_WIDE_ARITHMETIC SINCE(16) // dividing integers of more than 128 bits, and converting them
#define WITH_GENERAL_EXTREMA SINCE(19) // llvm.maximum and llvm.minimum on every machine and type
#define WITH_OUTSIDE_FRAMES SINCE(18)  // !coro.outside.frame
#define WITH_LATE_PROMISES SINCE(21)   // llvm.coro.promise outlasts the first passes
#define WITH_SME SINCE(16)
#define WITH_ZA_DIRECTIONS SINCE(19)     // `aarch64_in_za` and its kin
#define WITH_IMPLICIT_SECTIONS UNTIL(18) // of a function, as a string attribute
#define WITH_KERNEL_ATTRIBUTES SINCE(21) // NVPTX's launch bounds, in place of annotations
#define WITH_GRID_CONSTANT_ATTRIBUTE SINCE(22)
#define WITH_CODE_OBJECT_FLAG SINCE(17)     // before, an option of llc gave AMDGPU's version
#define WITH_HSA_VERSION_FLAG SINCE(18)     // the same flag, renamed
#define WITH_UNWIND_V2_FLAG BETWEEN(21, 22) // of Windows
#define WITH_UNWIND_VERSION_FLAG SINCE(23)
#define WITH_EMPTY_PAUTH_ABI SINCE(23) // version 0 of it is none
#define WITH_AMDGPU_TRIPLES SINCE(23)  // `amdgpu`, with a version, for `amdgcn`
#define WITH_EVEX512 BETWEEN(18, 21)   // AVX-512 has no 512-bit registers without this feature

// Summaries.
#define WITH_MEMORY_PROFILES SINCE(16)
#define WITH_UNIFIED_LTO SINCE(17)
#define WITH_TAIL_CALL_EDGES SINCE(18)
#define WITH_SEMICOLON_IN_GUIDS SINCE(18)
#define WITH_MODULES_IN_PATH_ORDER SINCE(18)
#define WITH_IMPORT_TYPES SINCE(19)
#define WITH_SUMMARY_VERSION_10 SINCE(19)
#define WITH_SUMMARY_VERSION_12 SINCE(20)
#define WITH_SUMMARY_VERSION_14 SINCE(23)
#define WITH_STATED_GUIDS                                                                                    \
  SINCE(23) // !guid, a list of them in bitcode, and one for each function that CFI names
#define WITH_COMBINED_ALLOC_STACKS UNTIL(20)

// One format alone.
#define WITH_GAPS_IN_NUMBERS SINCE(18)     // of the values in text
#define WITH_BLOCK_ADDRESS_USERS SINCE(15) // a record of bitcode
#define WITH_MEMORY_VERSION SINCE(21)      // in the bitcode of `memory`

// What some release before LLVM 14 lacks: in a module,
#define WITH_CODE_SPACES SINCE(8) // a function in an address space
#define WITH_PARTITIONS SINCE(9)
#define WITH_FUNCTION_ALIGNMENT SINCE(9) // `F` in the data layout
#define WITH_PRIVATE_COMDATS SINCE(10)   // the global that names one may be `private`
#define WITH_MIXED_POINTERS SINCE(10)    // x86's address spaces 270 to 272
#define WITH_GLOBALS_SPACE SINCE(12)     // `G` in the data layout
#define WITH_HUGE_ALIGNMENTS SINCE(14)   // above OLD_ALIGNMENT_LOG2_LIMIT
#define WITH_OUR_SUMMARIES SINCE(13)     // older ones are of versions that irkit does not write
#define WITH_SCALABLE_VECTORS SINCE(9)
#define WITH_POISON SINCE(12)
#define WITH_LOCAL_EQUIVALENTS SINCE(12)
#define WITH_NO_CFI SINCE(14)
#define WITH_TYPED_RESOLVERS SINCE(14) // one must return the type of its ifunc
// in code,
#define WITH_FLOAT_EXCHANGE SINCE(9)
#define WITH_SCALABLE_RESULTS SINCE(10) // of comparisons and shuffles
#define WITH_SCALABLE_ADDRESSES SINCE(11)
#define WITH_FLOAT_ARRAYS SINCE(10) // fast-math flags on an array
#define WITH_DEREFERENCEABLE_CASTS SINCE(10)
#define WITH_CALLBR_RESULTS SINCE(11)
#define WITH_ASSUME_BUNDLES SINCE(11)
#define WITH_ENDLESS_LOOPS SINCE(12)        // before, optimisers took every loop and recursion to end
#define WITH_POISONING_ATTRIBUTES SINCE(12) // breaking `nonnull` is not yet undefined behaviour
#define WITH_ATOMIC_ALIGNMENT SINCE(13)     // on `cmpxchg` and `atomicrmw`
#define WITH_STRONG_FAILURES SINCE(13) // a `cmpxchg` may fail with a stronger ordering than it succeeds with
#define WITH_TYPED_ASM SINCE(14)       // its record has its type, and an indirect operand `elementtype`
#define WITH_FRAME_POINTER_CHOICE SINCE(8) // "frame-pointer"
// in what back ends read,
#define WITH_DWARF_5 SINCE(8)
#define WITH_PARTIAL_FLOAT_UNITS SINCE(9) // ARM's `vfp4d16sp` and its kin
#define WITH_INLINE_PROBES SINCE(11)
#define WITH_DENORMAL_PAIRS SINCE(11)
#define WITH_PROTECTION_FLAGS SINCE(12)
#define WITH_RETAINED_SECTIONS SINCE(13)
// in debug info,
#define WITH_SP_FLAGS SINCE(8)
#define WITH_DECLARED_SUBPROGRAMS SINCE(9) // `!dbg` on the declaration of a function
#define WITH_RVALUE_SPACES SINCE(9)        // `dwarfAddressSpace` on an rvalue reference
#define WITH_COMPUTED_BOUNDS SINCE(11)     // a `lowerBound` that is no number, or no `count`
#define WITH_WIDE_ENUMERATORS SINCE(11)
#define WITH_UNTYPED_DECLARATIONS SINCE(11) // of global variables
#define WITH_FILELESS_CLASSES SINCE(12)
#define WITH_SIGNED_OPERANDS SINCE(12) // DW_OP_consts
#define WITH_STRING_TYPES SINCE(12)
#define WITH_COMPUTED_COUNTS SINCE(13)
#define WITH_SET_TYPES SINCE(13)
#define WITH_IMMUTABLE_TYPES SINCE(14)
#define WITH_NAMELISTS SINCE(14)
// and in text.
#define WITH_NUMBERED_LABELS SINCE(9)
#define WITH_NUMBERED_PARAMETERS SINCE(10)
#define WITH_BRACKETED_ALIGN SINCE(11)

enum { OLD_ALIGNMENT_LOG2_LIMIT = 29 };

#endif
