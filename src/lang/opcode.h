// What is known about each opcode, and the flags that go with it.
#ifndef IRK_LANG_OPCODE_H
#define IRK_LANG_OPCODE_H

#include "lang/features.h"

typedef enum FlagBit {
#define INST_FLAG(id, keyword, code, fate) FLAG_BIT_##id,
#include "lang/flags.def"
  FLAG_KEYWORD_COUNT
} FlagBit;

typedef enum InstFlag {
#define INST_FLAG(id, keyword, code, fate) FLAG_##id = 1 << FLAG_BIT_##id,
#include "lang/flags.def"
  FLAG_CLEANUP = 1 << FLAG_KEYWORD_COUNT,
  FLAG_UNWINDS = FLAG_CLEANUP << 1,
  FLAG_ATTACHED = FLAG_UNWINDS << 1, // the body lists attachments for this instruction

  FLAGS_FAST = FLAG_REASSOC | FLAG_NNAN | FLAG_NINF | FLAG_NSZ | FLAG_ARCP | FLAG_CONTRACT | FLAG_AFN,
  FLAGS_WRAP = FLAG_NUW | FLAG_NSW,
  FLAGS_WITH_KEYWORD = FLAG_CLEANUP - 1,
} InstFlag;

typedef enum Opcode {
  OP_NONE,
#define OPCODE(id, keyword, class, flags, code, releases, constant_releases) OP_##id,
#include "lang/opcodes.def"
  OPCODE_COUNT
} Opcode;

typedef enum OpcodeClass {
  CLASS_OTHER,
  CLASS_TERMINATOR,
  CLASS_UNARY,
  CLASS_INT_BINARY,
  CLASS_FLOAT_BINARY,
  CLASS_CAST,
  CLASS_DEBUG_RECORD,
} OpcodeClass;

typedef struct OpcodeInfo {
  char keyword[20];
  uint32_t flags;
  Releases releases;
  Releases constant_releases;
  uint8_t length;
  uint8_t class; // OpcodeClass
  uint8_t code;
} OpcodeInfo;

typedef struct FlagInfo {
  char keyword[14];
  uint8_t length;
  uint8_t code;
} FlagInfo;

extern const OpcodeInfo opcode_info[OPCODE_COUNT];
extern const FlagInfo flag_info[FLAG_KEYWORD_COUNT];

static inline OpcodeClass opcode_class(Opcode opcode) { return (OpcodeClass)opcode_info[opcode].class; }
static inline bool opcode_is_terminator(Opcode opcode) { return opcode_class(opcode) == CLASS_TERMINATOR; }
static inline bool opcode_is_debug_record(Opcode opcode) {
  return opcode_class(opcode) == CLASS_DEBUG_RECORD;
}
static inline bool opcode_is_call(Opcode opcode) { return opcode >= OP_INVOKE && opcode <= OP_CALL; }

// A set of opcodes. The first few, which are terminators, share a bit, so a set may seem to hold more of
// them.
typedef uint64_t OpcodeMask;
enum { SHARED_OPCODES = OPCODE_COUNT - 64 };
_Static_assert(SHARED_OPCODES < (int)OP_INVOKE, "each call has a bit of its own");
#define OPCODE_BIT(opcode) (1ULL << ((int)(opcode) > SHARED_OPCODES ? (int)(opcode)-SHARED_OPCODES : 0))
#define ANY_OPCODE UINT64_MAX
#define CALL_OPCODES (OPCODE_BIT(OP_INVOKE) | OPCODE_BIT(OP_CALLBR) | OPCODE_BIT(OP_CALL))
#define RECORD_OPCODES                                                                                       \
  (OPCODE_BIT(OP_DBG_VALUE) | OPCODE_BIT(OP_DBG_DECLARE) | OPCODE_BIT(OP_DBG_DECLARE_VALUE) |                \
   OPCODE_BIT(OP_DBG_ASSIGN) | OPCODE_BIT(OP_DBG_LABEL))

// The flags that the opcode takes in at least one of the releases.
uint32_t opcode_flags(Opcode opcode, Releases releases);
// The releases in which the opcode takes all of the flags.
Releases opcode_flag_releases(Opcode opcode, uint32_t flags);

#endif
