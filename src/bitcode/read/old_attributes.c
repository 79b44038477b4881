// Attributes as bitcode had them before LLVM 14.
#include "bitcode/read/old_forms.h"

// In the record the alignment has 16 bits, and so the flags above it stand 11 bits higher than they once did.
enum { OLD_ALIGN_SHIFT = 16, OLD_ALIGN_BITS = 16, OLD_STACK_ALIGN_SHIFT = 37, OLD_STACK_ALIGN_BITS = 3 };

static const uint8_t kinds_by_bit[] = {ATTR_ZEROEXT,
                                       ATTR_SIGNEXT,
                                       ATTR_NORETURN,
                                       ATTR_INREG,
                                       ATTR_SRET,
                                       ATTR_NOUNWIND,
                                       ATTR_NOALIAS,
                                       ATTR_BYVAL,
                                       ATTR_NEST,
                                       ATTR_READNONE,
                                       ATTR_READONLY,
                                       ATTR_NOINLINE,
                                       ATTR_ALWAYSINLINE,
                                       ATTR_OPTSIZE,
                                       ATTR_SSP,
                                       ATTR_SSPREQ,
                                       [OLD_ALIGN_SHIFT + OLD_ALIGN_BITS] = ATTR_NOCAPTURE,
                                       ATTR_NOREDZONE,
                                       ATTR_NOIMPLICITFLOAT,
                                       ATTR_NAKED,
                                       ATTR_INLINEHINT,
                                       [OLD_STACK_ALIGN_SHIFT + OLD_STACK_ALIGN_BITS] = ATTR_RETURNS_TWICE,
                                       ATTR_UWTABLE,
                                       ATTR_NONLAZYBIND,
                                       ATTR_SANITIZE_ADDRESS,
                                       ATTR_MINSIZE,
                                       ATTR_NODUPLICATE,
                                       ATTR_SSPSTRONG,
                                       ATTR_SANITIZE_THREAD,
                                       ATTR_SANITIZE_MEMORY,
                                       ATTR_NOBUILTIN,
                                       ATTR_RETURNED,
                                       ATTR_COLD};

AttrSetId old_attr_set(Decoder *d, ModuleTables *tables, uint64_t bits) {
  const uint64_t align = bits >> OLD_ALIGN_SHIFT & low_bits(OLD_ALIGN_BITS);
  const Align stack_align = (Align)(bits >> OLD_STACK_ALIGN_SHIFT & low_bits(OLD_STACK_ALIGN_BITS));
  if (bits >> COUNT_OF(kinds_by_bit) || (align && !is_power_of_two(align)))
    bits_fail_unknown(&d->in, "set of attributes,", bits);
  Attr attrs[COUNT_OF(kinds_by_bit)];
  uint32_t count = 0;
  if (align)
    attrs[count++] = (Attr){.kind = ATTR_ALIGN, .number = align};
  if (stack_align)
    attrs[count++] = (Attr){.kind = ATTR_ALIGNSTACK, .number = align_bytes(stack_align)};
  for (; bits; bits &= bits - 1) {
    const AttrKind kind = (AttrKind)kinds_by_bit[lowest_bit(bits)];
    if (kind)
      attrs[count++] = (Attr){.kind = kind, .number = kind == ATTR_UWTABLE ? UNWIND_TABLE_ASYNC : 0};
    tables->has_untyped_attrs |= attr_info[kind].form == ATTR_FORM_TYPE;
  }
  return attr_set_make(d->module, attrs, count);
}

static Attr string_attr(const Module *module, Str key, Str value) {
  Attr attr = {.kind = ATTR_STRING, .key = module_intern(module, key), .number = 0};
  attr.value = module_intern(module, value);
  return attr;
}

static bool says_true(const Module *module, const Attr *attr) {
  return attr && str_is(module_string(module, attr->value), "true");
}

// Every release rewrites these as it reads bitcode, whatever wrote it.
AttrSetId lift_string_attrs(const Module *module, AttrSetId id) {
  const AttrSet *const set = attr_set_at(module, id);
  const Attr *const keep_all = attr_set_find_string(module, set, STR("no-frame-pointer-elim"));
  const Attr *const keep_some = attr_set_find_string(module, set, STR("no-frame-pointer-elim-non-leaf"));
  const Attr *const null_is_valid = attr_set_find_string(module, set, STR("null-pointer-is-valid"));
  if (!keep_all && !keep_some && !null_is_valid)
    return id;
  Scratch scratch;
  Attr *const attrs = ARENA_NEW(scratch_open(&scratch), Attr, set->count);
  uint32_t count = 0;
  for (const Attr *attr = set->attrs; attr < set->attrs + set->count; attr++) {
    if (attr != keep_all && attr != keep_some && attr != null_is_valid)
      attrs[count++] = *attr;
  }
  const Str otherwise = keep_some ? STR("non-leaf") : STR("none");
  if (keep_all || keep_some)
    attrs[count++] =
        string_attr(module, STR("frame-pointer"), says_true(module, keep_all) ? STR("all") : otherwise);
  if (says_true(module, null_is_valid))
    attrs[count++] = (Attr){.kind = ATTR_NULL_POINTER_IS_VALID, .number = 0};
  id = attr_set_make(module, attrs, count);
  scratch_close(&scratch);
  return id;
}

static AttrSetId give_set_types(const Decoder *d, AttrSetId id, TypeId param) {
  const AttrSet *const set = attr_set_at(d->module, id);
  for (const Attr *attr = set->attrs; attr < set->attrs + set->count && attr->kind != ATTR_STRING; attr++) {
    if (attr_info[attr->kind].form != ATTR_FORM_TYPE || attr->type)
      continue;
    if (!param)
      bits_fail(&d->in, "`%s` has no type, and is on no parameter", attr_info[attr->kind].keyword);
    id = attr_set_with(d->module, id,
                       (Attr){.kind = attr->kind, .type = check_pointee(d, param), .number = 0});
  }
  return id;
}

AttrListId give_attrs_types(const Decoder *d, AttrListId id, const TypeId *params, uint32_t count) {
  const AttrList *const list = attr_list_at(d->module, id);
  Scratch scratch;
  AttrSetId *const sets = ARENA_NEW(scratch_open(&scratch), AttrSetId, list->count);
  for (uint32_t slot = 0; slot < list->count; slot++) {
    const bool is_param = slot >= SLOT_FIRST_PARAM && slot - SLOT_FIRST_PARAM < count;
    sets[slot] = give_set_types(d, list->sets[slot], is_param ? params[slot - SLOT_FIRST_PARAM] : TY_NONE);
  }
  id = attr_list_make(d->module, sets, list->count);
  scratch_close(&scratch);
  return id;
}
