// The keywords of the language, as numbers. The numbers never change, and later versions add members, so give
// a switch a default. Where LLVM has a default, such as no ordering, it is 0.
#ifndef IRK_KEYWORD_H
#define IRK_KEYWORD_H

#include "base.h"

IRK_BEGIN_DECLARATIONS

typedef enum irk_linkage_kind {
  IRK_LINKAGE_NONE = 0,
  IRK_LINKAGE_EXTERNAL = 1,
  IRK_LINKAGE_APPENDING = 3,
  IRK_LINKAGE_INTERNAL = 4,
  IRK_LINKAGE_EXTERN_WEAK = 8,
  IRK_LINKAGE_COMMON = 9,
  IRK_LINKAGE_PRIVATE = 10,
  IRK_LINKAGE_AVAILABLE_EXTERNALLY = 13,
  IRK_LINKAGE_WEAK = 17,
  IRK_LINKAGE_WEAK_ODR = 18,
  IRK_LINKAGE_LINKONCE = 19,
  IRK_LINKAGE_LINKONCE_ODR = 20
} irk_linkage_kind;

typedef enum irk_visibility {
  IRK_VISIBILITY_DEFAULT = 0,
  IRK_VISIBILITY_HIDDEN = 1,
  IRK_VISIBILITY_PROTECTED = 2
} irk_visibility;

typedef enum irk_dll_storage { IRK_DLL_NONE = 0, IRK_DLL_IMPORT = 1, IRK_DLL_EXPORT = 2 } irk_dll_storage;

typedef enum irk_tls_model {
  IRK_TLS_NONE = 0,
  IRK_TLS_GENERAL_DYNAMIC = 1,
  IRK_TLS_LOCAL_DYNAMIC = 2,
  IRK_TLS_INITIAL_EXEC = 3,
  IRK_TLS_LOCAL_EXEC = 4
} irk_tls_model;

typedef enum irk_unnamed_addr {
  IRK_UNNAMED_ADDR_NONE = 0,
  IRK_UNNAMED_ADDR_GLOBAL = 1,
  IRK_UNNAMED_ADDR_LOCAL = 2
} irk_unnamed_addr;

typedef enum irk_code_model {
  IRK_CODE_MODEL_NONE = 0,
  IRK_CODE_MODEL_TINY = 1,
  IRK_CODE_MODEL_SMALL = 2,
  IRK_CODE_MODEL_KERNEL = 3,
  IRK_CODE_MODEL_MEDIUM = 4,
  IRK_CODE_MODEL_LARGE = 5
} irk_code_model;

// Of a comdat.
typedef enum irk_selection {
  IRK_SELECTION_NONE = 0,
  IRK_SELECTION_ANY = 1,
  IRK_SELECTION_EXACT_MATCH = 2,
  IRK_SELECTION_LARGEST = 3,
  IRK_SELECTION_NO_DEDUPLICATE = 4,
  IRK_SELECTION_SAME_SIZE = 5
} irk_selection;

typedef enum irk_ordering {
  IRK_ORDERING_NOT_ATOMIC = 0,
  IRK_ORDERING_UNORDERED = 1,
  IRK_ORDERING_MONOTONIC = 2,
  IRK_ORDERING_ACQUIRE = 3,
  IRK_ORDERING_RELEASE = 4,
  IRK_ORDERING_ACQ_REL = 5,
  IRK_ORDERING_SEQ_CST = 6
} irk_ordering;

// The operation of an atomicrmw.
typedef enum irk_rmw {
  IRK_RMW_NONE = 0,
  IRK_RMW_XCHG = 1,
  IRK_RMW_ADD = 2,
  IRK_RMW_SUB = 3,
  IRK_RMW_AND = 4,
  IRK_RMW_NAND = 5,
  IRK_RMW_OR = 6,
  IRK_RMW_XOR = 7,
  IRK_RMW_MAX = 8,
  IRK_RMW_MIN = 9,
  IRK_RMW_UMAX = 10,
  IRK_RMW_UMIN = 11,
  IRK_RMW_FADD = 12,
  IRK_RMW_FSUB = 13,
  IRK_RMW_FMAX = 14,
  IRK_RMW_FMIN = 15,
  IRK_RMW_UINC_WRAP = 16,
  IRK_RMW_UDEC_WRAP = 17,
  IRK_RMW_USUB_COND = 18,
  IRK_RMW_USUB_SAT = 19,
  IRK_RMW_FMAXIMUM = 20,
  IRK_RMW_FMINIMUM = 21,
  IRK_RMW_FMAXIMUMNUM = 22,
  IRK_RMW_FMINIMUMNUM = 23
} irk_rmw;

typedef enum irk_predicate {
  IRK_PREDICATE_NONE = 0,
  IRK_FCMP_FALSE = 1,
  IRK_FCMP_OEQ = 2,
  IRK_FCMP_OGT = 3,
  IRK_FCMP_OGE = 4,
  IRK_FCMP_OLT = 5,
  IRK_FCMP_OLE = 6,
  IRK_FCMP_ONE = 7,
  IRK_FCMP_ORD = 8,
  IRK_FCMP_UNO = 9,
  IRK_FCMP_UEQ = 10,
  IRK_FCMP_UGT = 11,
  IRK_FCMP_UGE = 12,
  IRK_FCMP_ULT = 13,
  IRK_FCMP_ULE = 14,
  IRK_FCMP_UNE = 15,
  IRK_FCMP_TRUE = 16,
  IRK_ICMP_EQ = 32,
  IRK_ICMP_NE = 33,
  IRK_ICMP_UGT = 34,
  IRK_ICMP_UGE = 35,
  IRK_ICMP_ULT = 36,
  IRK_ICMP_ULE = 37,
  IRK_ICMP_SGT = 38,
  IRK_ICMP_SGE = 39,
  IRK_ICMP_SLT = 40,
  IRK_ICMP_SLE = 41
} irk_predicate;

typedef enum irk_tail { IRK_TAIL_NONE = 0, IRK_TAIL_MAY = 1, IRK_TAIL_MUST = 2, IRK_TAIL_NEVER = 3 } irk_tail;

typedef enum irk_vocabulary {
  IRK_OF_LINKAGE = 1,
  IRK_OF_VISIBILITY = 2,
  IRK_OF_DLL_STORAGE = 3,
  IRK_OF_TLS_MODEL = 4,
  IRK_OF_UNNAMED_ADDR = 5,
  IRK_OF_CODE_MODEL = 6,
  IRK_OF_SELECTION = 7,
  IRK_OF_ORDERING = 8,
  IRK_OF_RMW = 9,
  IRK_OF_PREDICATE = 10,
  IRK_OF_TAIL = 11,
  IRK_OF_CALLING_CONVENTION = 12,
  IRK_OF_DWARF_OPERATION = 13
} irk_vocabulary;

// How text spells the number, such as "slt" or "fastcc"; empty if it has no keyword.
const char *irk_keyword(irk_vocabulary vocabulary, uint64_t number);

IRK_END_DECLARATIONS

#endif
