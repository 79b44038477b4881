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

static Releases releases_with_type(const Module *module, TypeId id) {
  const Type *const type = type_at(module, id);
  if (type->kind == TYPE_TARGET)
    return target_type_info(module, id).well_formed ? WITH_TARGET_TYPES
                                                    : WITH_TARGET_TYPES & EXCEPT(WITH_CHECKED_TARGET_TYPES);
  if (type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR)
    return type_can_hold(module, (TypeKind)type->kind, type->element);
  return type->kind == TYPE_FUNCTION && takes_label(type) ? WITH_LABEL_PARAMETERS : ALL_RELEASES;
}

static TypeId convert_type(void *context, TypeId type) {
  Conversion *const conversion = context;
  if (type == TY_X86_MMX && !target_in(conversion, simple_types[type].releases))
    return type_vector(conversion->module, TY_I64, 1, false);
  const Releases releases = releases_with_type(conversion->module, type);
  if (conversion_leaves(conversion, releases))
    convert_refuse(conversion, releases, "the type %T", type);
  return type;
}

static bool has_type_to_convert(const Conversion *conversion) {
  if (conversion->source == conversion->target)
    return false;
  for (uint32_t id = 0; id < type_count(conversion->module); id++)
    if (conversion_leaves(conversion, releases_with_type(conversion->module, (TypeId)id)))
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
