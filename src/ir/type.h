// Types. They are interned, so equal ids mean equal types, and a `const Type *` stays valid.
#ifndef IRK_IR_TYPE_H
#define IRK_IR_TYPE_H

#include "ir/module.h"

typedef enum TypeKind {
  TYPE_NONE,
#define SIMPLE_TYPE(id, name, bits, code, releases) TYPE_##id, // equal to its TypeId
#include "lang/simple_types.def"
  TYPE_INTEGER,  // size: bits
  TYPE_BYTE,     // size: bits
  TYPE_POINTER,  // size: address space; element: the pointee, or none if opaque
  TYPE_ARRAY,    // size: length; element
  TYPE_VECTOR,   // size: length; element
  TYPE_STRUCT,   // members; name
  TYPE_FUNCTION, // element: the result; members: the parameters
  TYPE_TARGET,   // name; members; size: how many integer parameters follow the members
} TypeKind;

typedef enum TypeFlag {
  TYPE_PACKED = 1 << 0,
  TYPE_VARIADIC = 1 << 1,
  TYPE_SCALABLE = 1 << 2,
  // An identified struct, which equal members do not make equal. Without a name, `size` is its number in the
  // input.
  TYPE_IDENTIFIED = 1 << 3,
  TYPE_OPAQUE = 1 << 4, // an identified struct without members
} TypeFlag;

// The record is its own key in the interner, so it has no padding.
typedef struct Type {
  uint16_t kind;  // TypeKind
  uint16_t flags; // TypeFlag
  TypeId element;
  uint64_t size;
  Extent extent; // an identified struct counts as a leaf, though it may contain itself
  StrId name;
  uint32_t member_count;
  TypeId members[];
} Type;

typedef struct SimpleTypeInfo {
  char name[12];
  uint16_t bits;
  uint16_t code;
  Releases releases;
} SimpleTypeInfo;

extern const SimpleTypeInfo simple_types[TYPE_INTEGER];

void types_init(const Module *module);

static inline const Type *type_at(const Module *module, TypeId id) {
  return (const void *)interner_at(&module->tables->types, id).data;
}

static inline uint32_t type_count(const Module *module) { return interner_count(&module->tables->types); }
static inline TypeKind type_kind(const Module *module, TypeId id) {
  return (TypeKind)type_at(module, id)->kind;
}

static inline bool type_is_float(TypeId id) { return id >= TY_HALF && id <= TY_PPC_FP128; }
static inline bool type_is_integer(const Module *module, TypeId id) {
  return type_kind(module, id) == TYPE_INTEGER;
}
static inline bool type_is_byte(const Module *module, TypeId id) {
  return type_kind(module, id) == TYPE_BYTE;
}
static inline bool type_is_pointer(const Module *module, TypeId id) {
  return type_kind(module, id) == TYPE_POINTER;
}
static inline bool type_is_vector(const Module *module, TypeId id) {
  return type_kind(module, id) == TYPE_VECTOR;
}

static inline bool type_is_aggregate(const Module *module, TypeId id) {
  return type_kind(module, id) == TYPE_STRUCT || type_kind(module, id) == TYPE_ARRAY;
}

// A vector's element type; any other type itself.
static inline TypeId type_scalar(const Module *module, TypeId id) {
  const Type *const type = type_at(module, id);
  return type->kind == TYPE_VECTOR ? type->element : id;
}

// Of a pointer or a vector of pointers.
static inline uint32_t type_address_space(const Module *module, TypeId id) {
  return (uint32_t)type_at(module, type_scalar(module, id))->size;
}

static inline uint32_t type_target_integer(const Type *type, uint32_t index) {
  return type->members[type->member_count + index];
}

// The constructors check nothing but the limits; see type_can_hold.
TypeId type_integer(const Module *module, uint32_t bits);
TypeId type_byte(const Module *module, uint32_t bits);
// In a module with opaque pointers the pointee is ignored. With TY_NONE the pointer is opaque.
TypeId type_pointer(const Module *module, TypeId pointee, uint32_t address_space);
TypeId type_array(const Module *module, TypeId element, uint64_t length);
TypeId type_vector(const Module *module, TypeId element, uint32_t length, bool scalable);
TypeId type_struct(const Module *module, const TypeId *members, uint32_t count, bool packed);
TypeId type_function(const Module *module, TypeId result, const TypeId *params, uint32_t count,
                     bool variadic);
TypeId type_target(const Module *module, StrId name, const TypeId *members, uint32_t count,
                   const uint32_t *integers, uint32_t integer_count);
// A vector of `scalar` with the length of `shape`, if that is a vector; otherwise `scalar`.
TypeId type_shaped_like(const Module *module, TypeId shape, TypeId scalar);

// A new, opaque struct. The caller keeps names unique; `number` stands in for an empty one.
TypeId type_new_identified(const Module *module, StrId name, uint32_t number);
// These two are for when no other thread is at work. They outdate pointers to the type.
void type_set_members(Module *module, TypeId id, const TypeId *members, uint32_t count, bool packed);
void type_set_name(Module *module, TypeId id, StrId name);

// The type of an aggregate's or vector's element, or TY_NONE if it has no such element.
TypeId type_element_at(const Module *module, TypeId id, uint64_t index);
// The number of elements of an aggregate or vector; 0 for any other type.
uint64_t type_length(const Module *module, TypeId id);
// The bits in an integer, a byte, a floating-point number, a vector of those, x86_mmx or x86_amx; otherwise
// 0.
uint64_t type_primitive_bits(const Module *module, TypeId id);

// The releases in which `part` may be the element of a pointer, array or vector, the member of a struct,
// or the result of a function.
Releases type_can_hold(const Module *module, TypeKind whole, TypeId part);
// The releases to which two types differ: pointees count only where pointers are typed.
Releases releases_where_types_differ(const Module *module, TypeId a, TypeId b);
// The releases in which values of the type can have fast-math flags or `nofpclass`.
Releases type_holds_only_floats(const Module *module, TypeId id);
// Whether a value can have the type.
bool type_is_first_class(const Module *module, TypeId id);

#endif
