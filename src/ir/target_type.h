// What LLVM knows about `target("name", ...)` types, by their names.
#ifndef IRK_IR_TARGET_TYPE_H
#define IRK_IR_TARGET_TYPE_H

#include "ir/type.h"

typedef enum TargetTrait {
  TARGET_HAS_ZERO = 1 << 0,
  TARGET_CAN_BE_GLOBAL = 1 << 1,
  TARGET_CAN_BE_LOCAL = 1 << 2,
  TARGET_IS_TOKEN_LIKE = 1 << 3,
  TARGET_CAN_BE_ELEMENT = 1 << 4, // of a vector
} TargetTrait;

typedef struct TargetTypeInfo {
  TypeId stand_in;    // the type whose layout it has; void if it has none
  uint32_t traits;    // TargetTrait
  Releases malformed; // those that miss the parameters that its name calls for
  Releases releases;  // those that know the name; to the others it has no layout and no traits
} TargetTypeInfo;

TargetTypeInfo target_type_info(const Module *module, TypeId id);

#endif
