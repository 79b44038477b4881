#include "bytecode/dialect.h"

static const struct {
  char name[48];
  uint8_t numbering;
  uint8_t linkage_bits;
} dialects[DIALECT_COUNT] = {
    [DIALECT_2003_REV0] = {"LLVM before 1.0 (bytecode revision 0)", NUMBERING_2003, 1},
    [DIALECT_2003_REV1] = {"LLVM before 1.0 (bytecode revision 1)", NUMBERING_2003, 1},
    [DIALECT_2003_REV2] = {"LLVM before 1.0 (bytecode revision 2)", NUMBERING_2003, 2},
    [DIALECT_1_0] = {"LLVM 1.0 or 1.1", NUMBERING_1_0, 3},
    [DIALECT_REV1] = {"LLVM 1.2", NUMBERING_1_0, 3},
    [DIALECT_REV2_OLD_IDS] = {"LLVM between 1.2 and 1.3", NUMBERING_1_0, 3},
    [DIALECT_REV2] = {"LLVM between 1.2 and 1.3", NUMBERING_1_0, 3},
    [DIALECT_REV3] = {"LLVM 1.3", NUMBERING_1_0, 3},
    [DIALECT_REV4] = {"LLVM between 1.3 and 1.4", NUMBERING_1_0, 3},
    [DIALECT_REV5] = {"LLVM 1.4 to 1.8", NUMBERING_1_4, 3},
    [DIALECT_REV6] = {"LLVM 1.9", NUMBERING_1_9, 3},
};

// The first and the last dialect that has each trait.
static const uint8_t trait_spans[TRAIT_COUNT][2] = {
    [STATES_TARGET] = {DIALECT_2003_REV2, DIALECT_REV6},
    [SHORT_HEADERS] = {DIALECT_REV3, DIALECT_REV6},
    [PADDED] = {DIALECT_2003_REV0, DIALECT_REV3},
    [TYPE_PLANE] = {DIALECT_2003_REV0, DIALECT_REV2_OLD_IDS},
    [LONG_TYPE_IDS] = {DIALECT_REV3, DIALECT_REV6},
    [VECTORS] = {DIALECT_REV4, DIALECT_REV6},
    [DERIVED_ZEROS] = {DIALECT_2003_REV1, DIALECT_REV6},
    [PRIMITIVE_ZEROS] = {DIALECT_REV1, DIALECT_REV6},
    [POINTER_CONSTANTS] = {DIALECT_2003_REV0, DIALECT_REV2},
    [POINTER_KINDS] = {DIALECT_2003_REV0, DIALECT_2003_REV0},
    [STRINGS] = {DIALECT_REV1, DIALECT_REV6},
    [UNDEF] = {DIALECT_REV5, DIALECT_REV6},
    [LIBRARIES] = {DIALECT_REV3, DIALECT_REV6},
    [GLOBAL_FLAGS] = {DIALECT_REV5, DIALECT_REV6},
    [TYPED_ARGUMENTS] = {DIALECT_2003_REV0, DIALECT_2003_REV2},
    [TAGGED_INDICES] = {DIALECT_REV2_OLD_IDS, DIALECT_REV6},
    [HELD_LISTS] = {DIALECT_2003_REV0, DIALECT_2003_REV2},
};

static const struct {
  char name[16];
  uint8_t opcodes[NUMBERING_COUNT];
} operations[OPERATION_COUNT] = {
#define OPERATION(id, name, ...) [OLD_##id] = {name, {__VA_ARGS__}},
#include "bytecode/operations.def"
};

Dialect dialect_of(DialectId id) {
  Dialect dialect = {.name = dialects[id].name, .linkage_bits = dialects[id].linkage_bits};
  for (uint32_t trait = 0; trait < TRAIT_COUNT; trait++)
    dialect.traits |= (uint32_t)(id >= trait_spans[trait][0] && id <= trait_spans[trait][1]) << trait;
  for (uint32_t operation = 0; operation < OPERATION_COUNT; operation++)
    dialect.operations[operations[operation].opcodes[dialects[id].numbering]] = (uint8_t)operation;
  dialect.operations[0] = OLD_NONE;
  return dialect;
}

bool dialect_linkage(const Dialect *dialect, uint32_t number, BytecodeLinkage *linkage) {
  if (dialect->linkage_bits == 1) {
    *linkage = number ? OLD_INTERNAL : OLD_EXTERNAL;
    return true;
  }
  // Weak linkage took over the number of linkonce.
  *linkage = dialect->linkage_bits == 2 && number == OLD_WEAK ? OLD_LINKONCE : (BytecodeLinkage)number;
  return number >> dialect->linkage_bits == 0;
}

const char *operation_name(OldOperation operation) { return operations[operation].name; }
