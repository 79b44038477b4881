// Giving pointees to opaque pointers, for LLVM 14.
//
// A pointer is `i8*`, its plain type, unless something says more: globals, allocas and getelementptr point to
// what they hold or select, and a parameter to the type in its attribute. Casts bridge the rest.
#ifndef IRK_CONVERT_POINTERS_TYPED_POINTERS_H
#define IRK_CONVERT_POINTERS_TYPED_POINTERS_H

#include "convert/conversion.h"

// `like` is a pointer or a vector of pointers, and gives the shape and address space. Any other type stays.
TypeId typed_other_pointer_to(Conversion *conversion, TypeId pointee, TypeId like);

// The same, and quick for a pointer in address space 0 that has been made before.
static inline TypeId typed_pointer_to(Conversion *conversion, TypeId pointee, TypeId like) {
  const Type *const pointer = type_at(conversion->module, like);
  const TypeId known = (TypeId)dense_get(&conversion->typed_pointers, pointee);
  return known && pointer->kind == TYPE_POINTER && !pointer->size
             ? known
             : typed_other_pointer_to(conversion, pointee, like);
}

static inline TypeId typed_plain(Conversion *conversion, TypeId type) {
  return typed_pointer_to(conversion, TY_I8, type);
}

// The result of a getelementptr whose plain type is `plain`.
TypeId typed_gep_result(Conversion *conversion, TypeId source, Operands operands, TypeId plain);
// The pointee that the attributes of a parameter call for, or TY_NONE.
TypeId typed_attribute_pointee(const Module *module, const AttrSet *set);
// The function type with the pointees that the attributes, or being this intrinsic, call for.
TypeId typed_signature(Conversion *conversion, TypeId signature, AttrListId attrs, Str name);
// The types may differ only in pointees.
ValueId typed_constant_cast(Conversion *conversion, ValueId constant, TypeId type);

// `plain_signatures` gives each function's type before typed_signature, by GlobalId.
void typed_cast_in_bodies(Conversion *conversion, TypeId *plain_signatures);

#endif
