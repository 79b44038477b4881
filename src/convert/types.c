// The types that a release lacks.
#include "convert/steps.h"
#include "ir/target_type.h"

static bool takes_label(const Type *function) {
  for (uint32_t i = 0; i < function->member_count; i++) {
    if (function->members[i] == TY_LABEL)
      return true;
  }
  return false;
}

enum { EXTERNREF_SPACE = 10, FUNCREF_SPACE = 20, FIRST_MIXED_SPACE = 270, MIXED_SPACES = 3 };

// The address space of the pointer that once stood for a reference of WebAssembly. 0 for any other type.
static uint32_t reference_space(const Module *module, const Type *type) {
  const Str name = type->kind == TYPE_TARGET ? module_string(module, type->name) : STR("");
  if (str_is(name, "wasm.externref"))
    return EXTERNREF_SPACE;
  return str_is(name, "wasm.funcref") ? FUNCREF_SPACE : 0;
}

static Releases releases_with_type(const Conversion *conversion, TypeId id) {
  const Module *const module = conversion->module;
  const Type *const type = type_at(module, id);
  if (is_for(conversion, ON_WASM) && reference_space(module, type))
    return WITH_REFERENCE_TYPES;
  if (is_for(conversion, ON_WASM) && type->kind == TYPE_POINTER &&
      (type->size == EXTERNREF_SPACE || type->size == FUNCREF_SPACE))
    return EXCEPT(WITH_REFERENCE_TYPES);
  if (type->kind == TYPE_TARGET)
    return WITH_TARGET_TYPES & EXCEPT(target_type_info(module, id).malformed);
  if (id == TY_BFLOAT || id == TY_X86_AMX)
    return simple_types[id].releases;
  if (type->kind == TYPE_VECTOR && (type->flags & TYPE_SCALABLE))
    return WITH_SCALABLE_VECTORS & releases_with_type(conversion, type->element) &
           type_can_hold(module, TYPE_VECTOR, type->element);
  if (is_for(conversion, ON_X86) && type->kind == TYPE_POINTER &&
      type->size - FIRST_MIXED_SPACE < MIXED_SPACES)
    return WITH_MIXED_POINTERS;
  if (type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR)
    return type_can_hold(module, (TypeKind)type->kind, type->element);
  return type->kind == TYPE_FUNCTION && takes_label(type) ? WITH_LABEL_PARAMETERS : ALL_RELEASES;
}

static TypeId convert_type(void *context, TypeId type) {
  Conversion *const conversion = context;
  if (type == TY_X86_MMX && !target_in(conversion, simple_types[type].releases))
    return type_vector(conversion->module, TY_I64, 1, false);
  const Releases releases = releases_with_type(conversion, type);
  if (releases == WITH_REFERENCE_TYPES && conversion_leaves(conversion, releases))
    return type_pointer(conversion->module, TY_NONE,
                        reference_space(conversion->module, type_at(conversion->module, type)));
  if (conversion_leaves(conversion, releases))
    convert_refuse(conversion, releases, "the type %T", type);
  return type;
}

static bool has_type_to_convert(const Conversion *conversion) {
  if (conversion->source == conversion->target)
    return false;
  for (uint32_t id = 0; id < type_count(conversion->module); id++)
    if (conversion_leaves(conversion, releases_with_type(conversion, (TypeId)id)))
      return true;
  return false;
}

void convert_types(Conversion *conversion) {
  const Releases with_mmx = simple_types[TY_X86_MMX].releases;
  if (conversion_leaves(conversion, with_mmx) ||
      (conversion->module->origin.lists_x86_mmx && !target_in(conversion, with_mmx)) ||
      has_type_to_convert(conversion))
    convert_remap(conversion, (Mapping){.type = convert_type});
}
