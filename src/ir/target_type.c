#include "ir/target_type.h"

typedef enum LayoutType {
  AS_VOID,
  AS_POINTER,
  AS_I32,
  AS_FOUR_I32,
  AS_PREDICATE,
  AS_TUPLE,
  AS_BYTES,
  AS_STATED
} LayoutType;

enum { ANY = UINT8_MAX, AT_MOST_ONE = ANY - 1, ANYWHERE = TARGET_CAN_BE_GLOBAL | TARGET_CAN_BE_LOCAL };

// The first row that fits counts. A name that ends in a dot is a prefix.
static const struct TargetTypeRow {
  char name[26];
  uint8_t stand_in;
  uint8_t traits;
  uint8_t type_count;
  uint8_t integer_count;
  Releases releases;
} rows[] = {
    {"spirv.Image", AS_POINTER, ANYWHERE, ANY, ANY, ALL_RELEASES},
    {"spirv.SignedImage", AS_POINTER, ANYWHERE, ANY, ANY, ALL_RELEASES},
    {"spirv.Type", AS_STATED, ANYWHERE, ANY, ANY, ALL_RELEASES},
    {"spirv.IntegralConstant", AS_VOID, 0, ANY, ANY, ALL_RELEASES},
    {"spirv.Literal", AS_VOID, 0, ANY, ANY, ALL_RELEASES},
    {"spirv.Padding", AS_BYTES, TARGET_CAN_BE_GLOBAL, ANY, ANY, ALL_RELEASES},
    {"spirv.", AS_POINTER, TARGET_HAS_ZERO | ANYWHERE, ANY, ANY, ALL_RELEASES},
    {"aarch64.svcount", AS_PREDICATE, TARGET_HAS_ZERO | TARGET_CAN_BE_LOCAL, 0, 0, SINCE(17)},
    {"riscv.vector.tuple", AS_TUPLE, TARGET_HAS_ZERO | TARGET_CAN_BE_LOCAL, 1, 1, SINCE(20)},
    {"dx.Padding", AS_BYTES, TARGET_CAN_BE_GLOBAL, ANY, ANY, SINCE(20)},
    {"dx.", AS_POINTER, ANYWHERE | TARGET_IS_TOKEN_LIKE, ANY, ANY, SINCE(20)},
    {"amdgcn.named.barrier", AS_FOUR_I32, TARGET_CAN_BE_GLOBAL, 0, 1, SINCE(20)},
    {"amdgpu.stridemark", AS_VOID, TARGET_IS_TOKEN_LIKE, 0, AT_MOST_ONE, SINCE(23)},
    {"wasm.externref", AS_POINTER, TARGET_HAS_ZERO | ANYWHERE, ANY, ANY, WITH_REFERENCE_TYPES},
    {"wasm.funcref", AS_POINTER, TARGET_HAS_ZERO | ANYWHERE, ANY, ANY, WITH_REFERENCE_TYPES},
    {"llvm.test.vectorelement", AS_I32, TARGET_CAN_BE_LOCAL | TARGET_CAN_BE_ELEMENT, ANY, ANY, SINCE(21)},
};

// After an opcode come a size in bytes and an alignment in bits. Either may be 0, for unknown.
static TypeId type_as_stated(const Module *module, const Type *type) {
  const uint32_t size = type->size >= 3 ? type_target_integer(type, 1) : 0;
  const uint32_t align = size ? type_target_integer(type, 2) : 0;
  return align && align <= INTEGER_BITS_LIMIT
             ? type_array(module, type_integer(module, align), size * 8ULL / align)
             : TY_I32;
}

static TypeId stand_in_type(const Module *module, const Type *type, LayoutType stand_in) {
  const uint32_t first = type->size ? type_target_integer(type, 0) : 0;
  switch (stand_in) {
  case AS_POINTER: return TY_PTR;
  case AS_I32: return TY_I32;
  case AS_FOUR_I32: return type_vector(module, TY_I32, 4, false);
  case AS_PREDICATE: return type_vector(module, TY_I1, 16, true);
  case AS_BYTES: return type_array(module, TY_I8, first);
  case AS_STATED: return type_as_stated(module, type);
  case AS_TUPLE: {
    const uint64_t bytes = type->member_count ? type_length(module, type->members[0]) : 0;
    return type_vector(module, TY_I8, (uint32_t)max_u64(bytes, 8) * first, true);
  }
  default: return TY_VOID;
  }
}

TargetTypeInfo target_type_info(const Module *module, TypeId id) {
  const Type *const type = type_at(module, id);
  const Str name = module_string(module, type->name);
  for (const struct TargetTypeRow *row = rows; row < rows + COUNT_OF(rows); row++) {
    const Str pattern = str_of(row->name);
    if (str_ends_with(pattern, STR(".")) ? !str_starts_with(name, pattern) : !str_equal(name, pattern))
      continue;
    const bool well_formed =
        row->type_count == ANY ||
        (type->member_count == row->type_count &&
         (row->integer_count == AT_MOST_ONE ? type->size <= 1 : type->size == row->integer_count));
    return (TargetTypeInfo){stand_in_type(module, type, (LayoutType)row->stand_in), row->traits,
                            well_formed ? NO_RELEASE : row->releases & WITH_CHECKED_TARGET_TYPES,
                            row->releases};
  }
  return (TargetTypeInfo){.stand_in = TY_VOID};
}
