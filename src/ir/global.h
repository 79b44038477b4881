// Global variables, functions, aliases and ifuncs, which share one record, and their comdats.
#ifndef IRK_IR_GLOBAL_H
#define IRK_IR_GLOBAL_H

#include "ir/ids.h"
#include "lang/keyword.h"

// An alignment as bitcode has it: 0 for none given, otherwise its log2 plus one.
typedef uint8_t Align;

static inline Align align_of_bytes(uint64_t power_of_two) { return (Align)bit_length(power_of_two); }
static inline uint64_t align_bytes(Align align) { return align ? 1ULL << (align - 1) : 0; }

typedef enum GlobalKind {
  GLOBAL_UNDEFINED, // only referred to so far
  GLOBAL_VARIABLE,
  GLOBAL_FUNCTION,
  GLOBAL_ALIAS,
  GLOBAL_IFUNC,
} GlobalKind;

typedef enum GlobalFlag {
  GLOBAL_DSO_LOCAL = 1 << 0, // readers set it also where the linkage or visibility implies it
  GLOBAL_CONSTANT = 1 << 1,
  GLOBAL_EXTERNALLY_INITIALIZED = 1 << 2,
  GLOBAL_HAS_BODY = 1 << 3, // a function definition, whether or not `body` is loaded
  GLOBAL_BROKEN = 1 << 4,   // its body could not be read, and the findings say why; see also damaged_block
  GLOBAL_REMOVED = 1 << 5,  // see module_sweep_globals
} GlobalFlag;

// Lists of attachments are kept in the order in which LLVM prints them.
typedef struct Attachment {
  uint32_t inst; // in a body: the instruction that carries it
  StrId kind;
  MdId node;
} Attachment;

typedef ARRAY(Attachment) AttachmentArray;

typedef struct Comdat {
  StrId name;
  uint8_t selection; // SELECTION_*
  Pos pos;
} Comdat;

typedef enum GlobalOperand {
  GLOBAL_INITIALIZER,
  GLOBAL_PERSONALITY,
  GLOBAL_PREFIX,
  GLOBAL_PROLOGUE,
  GLOBAL_OPERAND_COUNT
} GlobalOperand;

typedef struct Global {
  GlobalKind kind;
  StrId name;
  TypeId type;          // of its address: a pointer in its address space
  TypeId value_type;    // for a function, its function type
  uint16_t flags;       // GlobalFlag
  uint16_t convention;  // CONVENTION_*, or any number up to CONVENTION_LIMIT
  uint8_t linkage;      // LINKAGE_*
  uint8_t visibility;   // VISIBILITY_*
  uint8_t dll_storage;  // DLL_*
  uint8_t tls_model;    // TLS_*
  uint8_t unnamed_addr; // UNNAMED_ADDR_*
  uint8_t code_model;   // CODE_MODEL_*
  uint8_t sanitizers;   // a set of SANITIZER_*
  Align align;
  Align preferred_align; // of a function
  StrId section;
  StrId partition;
  StrId gc;
  ComdatId comdat;
  AttrListId attrs; // a variable's are in the function slot
  union {
    ValueId operands[GLOBAL_OPERAND_COUNT]; // by GlobalOperand; each may be VALUE_NONE
    struct {
      ValueId initializer; // or the aliasee, or the resolver
      ValueId personality;
      ValueId prefix;
      ValueId prologue;
    };
  };
  Pos pos;
  AttachmentArray attachments; // those of a function definition are in its body instead
  Body *body;                  // null until loaded
  uint64_t body_start;         // for the reader: where to find the body
} Global;

static inline bool global_is_declaration(const Global *global) {
  return global->kind == GLOBAL_FUNCTION ? !(global->flags & GLOBAL_HAS_BODY) : !global->initializer;
}

static inline bool global_is_local(const Global *global) {
  return global->linkage == LINKAGE_INTERNAL || global->linkage == LINKAGE_PRIVATE;
}

static inline bool global_implies_dso_local(const Global *global) {
  return global_is_local(global) ||
         (global->visibility != VISIBILITY_DEFAULT && global->linkage != LINKAGE_EXTERN_WEAK);
}

#endif
