// What holds for every global, and the rules for variables and comdats.
#include "ir/target_type.h"
#include "verify/code.h"

static const char *kind_name(const Global *global) {
  switch (global->kind) {
  case GLOBAL_ALIAS: return "an alias";
  case GLOBAL_IFUNC: return "an ifunc";
  case GLOBAL_FUNCTION:
    return global_is_declaration(global) ? "a function declaration" : "a function definition";
  default:
    return global_is_declaration(global) ? "a variable without an initialiser"
                                         : "a variable with an initialiser";
  }
}

// The releases that refuse the linkage for this kind of global.
static Releases linkage_refusal(const Global *global) {
  const Releases refusal = global->kind == GLOBAL_IFUNC ? SINCE(15) : ALL_RELEASES;
  if (global_is_declaration(global))
    return global->linkage == LINKAGE_EXTERNAL || global->linkage == LINKAGE_EXTERN_WEAK ? NO_RELEASE
                                                                                         : ALL_RELEASES;
  switch (global->linkage) {
  case LINKAGE_APPENDING:
  case LINKAGE_COMMON:
  case LINKAGE_EXTERN_WEAK: return global->kind == GLOBAL_VARIABLE ? NO_RELEASE : refusal;
  case LINKAGE_AVAILABLE_EXTERNALLY:
    if (global->kind == GLOBAL_ALIAS)
      return UNTIL(15);
    return global->kind == GLOBAL_IFUNC ? refusal : NO_RELEASE;
  default: return NO_RELEASE;
  }
}

static void check_import(CodeState *code, GlobalId id, Releases judged) {
  const Global *const global = global_at(code->module, id);
  if (global->linkage == LINKAGE_EXTERN_WEAK)
    note_old_limit(code, SINCE(12), "a weak `dllimport`");
  if (!is_defined_elsewhere(global))
    refuse(code, RULE_VISIBILITY, judged, "%G is defined here, so it cannot be `dllimport`", id);
  else if (global->visibility != VISIBILITY_DEFAULT)
    refuse(code, RULE_VISIBILITY, global->flags & GLOBAL_DSO_LOCAL ? judged : judged & SINCE(16),
           "%G is `dllimport`, so it cannot be `%s`", id, keyword_text(GROUP_VISIBILITY, global->visibility));
  else if (global->flags & GLOBAL_DSO_LOCAL)
    refuse(code, RULE_VISIBILITY, ALL_RELEASES, "%G is `dllimport`, so it cannot be `dso_local`", id);
}

// From LLVM 16 on the parser refuses it, and the reader of bitcode drops it.
static Releases releases_refusing_local_dll(const Module *module, const Global *global, Releases judged) {
  const Releases earlier = global->dll_storage == DLL_IMPORT ? judged & EXCEPT(SINCE(16)) : NO_RELEASE;
  return module_was_parsed(module) ? earlier | SINCE(16) : earlier;
}

static void check_visibility(CodeState *code, GlobalId id) {
  const Global *const global = global_at(code->module, id);
  const Releases judged = global->kind == GLOBAL_IFUNC ? SINCE(22) : ALL_RELEASES;
  const char *const format = "%G is `%s`, so it cannot be `%s`";
  if (global_is_local(global) && global->visibility != VISIBILITY_DEFAULT)
    refuse(code, RULE_VISIBILITY, ALL_RELEASES, format, id, keyword_text(GROUP_LINKAGE, global->linkage),
           keyword_text(GROUP_VISIBILITY, global->visibility));
  else if (global_is_local(global) && global->dll_storage)
    refuse(code, RULE_VISIBILITY, releases_refusing_local_dll(code->module, global, judged), format, id,
           keyword_text(GROUP_LINKAGE, global->linkage), keyword_text(GROUP_DLL, global->dll_storage));
  else if (global->dll_storage == DLL_IMPORT)
    check_import(code, id, judged);
  else if (global->dll_storage == DLL_EXPORT && global->visibility == VISIBILITY_HIDDEN)
    refuse(code, RULE_VISIBILITY, judged & SINCE(16), format, id, "dllexport", "hidden");
}

static void check_variable_type(CodeState *code, GlobalId id, TypeId type) {
  const TypeKind kind = type_kind(code->module, type);
  const TypeLayout layout = layout_of(code->layout, type);
  const bool has_initializer = global_at(code->module, id)->initializer;
  const uint32_t index_bits =
      layout_pointer(code->layout, type_address_space(code->module, global_at(code->module, id)->type))
          ->index_bits;
  if (kind == TYPE_FUNCTION || !type_can_hold(code->module, TYPE_POINTER, type))
    refuse(code, RULE_VARIABLE, ALL_RELEASES, "%G cannot be a variable of type %T", id, type);
  else if (layout.scalable)
    refuse(code, RULE_UNSIZED, kind == TYPE_ARRAY ? SINCE(18) : ALL_RELEASES,
           "%G needs a type of fixed size, but the size of %T depends on vscale", id, type);
  else if (type_has(code, type, HOLDS_NON_GLOBAL_TARGET))
    refuse(code, RULE_TARGET_TYPE, kind == TYPE_TARGET ? ALL_RELEASES : SINCE(20),
           "%G has type %T, which is or holds a target type that no global may have", id, type);
  else if (kind == TYPE_TARGET)
    refuse(code, RULE_TARGET_TYPE, EXCEPT(target_type_info(code->module, type).releases),
           "%G has the unknown target type %T", id, type);
  else if (has_initializer && !layout.sized)
    refuse(code, RULE_UNSIZED, SINCE(21), "%G has an initialiser, but its type %T has no size", id, type);
  else if (index_bits < 64 && layout.sized && layout_alloc_size(layout) >> index_bits)
    refuse(code, RULE_VARIABLE, SINCE(23), "%G has %U bytes, which addresses of %u bits cannot span", id,
           layout_alloc_size(layout), index_bits);
}

static void check_common(CodeState *code, GlobalId id) {
  const Global *const global = global_at(code->module, id);
  if (!constant_is_zero(code->module, folded(code, global->initializer)))
    refuse(code, RULE_LINKAGE, ALL_RELEASES, "%G is `common`, so its initialiser must be zero", id);
  if (global->flags & GLOBAL_CONSTANT)
    refuse(code, RULE_LINKAGE, ALL_RELEASES, "%G is `common`, so it cannot be `constant`", id);
  if (global->comdat)
    refuse(code, RULE_COMDAT, ALL_RELEASES, "%G is `common`, so it cannot be in a comdat", id);
}

static void check_variable(CodeState *code, GlobalId id) {
  const Global *const global = global_at(code->module, id);
  check_variable_type(code, id, global->value_type);
  const AttrSetId set = attr_list_slot(attr_list_at(code->module, global->attrs), SLOT_FUNCTION);
  const AttrSet *const attrs = attr_set_at(code->module, set);
  // An `align` without a comma before it is an attribute, which aligns nothing.
  check_attribute_places(code,
                         attr_set_has(attrs, ATTR_ALIGN)
                             ? attr_set_at(code->module, attr_set_without(code->module, set, ATTR_ALIGN))
                             : attrs,
                         SLOT_FUNCTION);
  check_string_attributes(code, attrs, SLOT_FUNCTION, NO_RELEASE);
  if (global_is(code, global_value(id), SPECIAL_LIST))
    check_special_list(code, id);
  if ((global->sanitizers & SANITIZER_MEMTAG) && global->section)
    refuse(code, RULE_VARIABLE, ONLY(20), "%G is `sanitize_memtag`, so it cannot name a section", id);
  if (!global->initializer)
    return;
  const TypeId initial = type_of(code, global->initializer);
  if (initial != global->value_type)
    refuse(code, RULE_VARIABLE, types_differ(code, initial, global->value_type),
           "%G has type %T, but its initialiser has type %T", id, global->value_type, initial);
  if (global->linkage == LINKAGE_COMMON)
    check_common(code, id);
  if (global->linkage == LINKAGE_APPENDING && type_kind(code->module, global->value_type) != TYPE_ARRAY)
    refuse(code, RULE_LINKAGE, ALL_RELEASES, "%G is `appending`, so it must be an array, not %T", id,
           global->value_type);
}

void check_global(CodeState *code, GlobalId id) {
  const Global *const global = global_at(code->module, id);
  code->site = site_of_global(code->module, id);
  const Releases refusal = linkage_refusal(global);
  if (refusal)
    refuse(code, RULE_LINKAGE, refusal, "%G is %s, so it cannot have `%s` linkage", id, kind_name(global),
           keyword_text(GROUP_LINKAGE, global->linkage));
  check_visibility(code, id);
  check_old_alignment(code, global->align);
  if (global->partition)
    note_old_limit(code, WITH_PARTITIONS, "partition");
  if (global->kind == GLOBAL_FUNCTION && type_address_space(code->module, global->type))
    note_old_limit(code, WITH_CODE_SPACES, "the address space of a function");
  if (global->comdat && is_defined_elsewhere(global))
    refuse(code, RULE_COMDAT, ALL_RELEASES, "%G is not defined here, so it cannot be in a comdat", id);
  for (size_t i = 0; i < GLOBAL_OPERAND_COUNT; i++) {
    if (global->operands[i])
      check_constant(code, global->operands[i]);
  }
  if (global->kind == GLOBAL_VARIABLE)
    check_variable(code, id);
  else if (global->kind == GLOBAL_FUNCTION)
    check_function(code, id);
  else if (global->kind == GLOBAL_IFUNC)
    check_ifunc(code, id);
}

// The releases that take the triple to mean COFF object files.
static Releases targets_coff(Str triple) {
  str_split(&triple, '-');
  str_split(&triple, '-');
  const Str system = str_split(&triple, '-');
  if (str_ends_with(triple, STR("elf")) || str_ends_with(triple, STR("macho")) ||
      str_ends_with(triple, STR("xcoff")))
    return NO_RELEASE;
  if (str_ends_with(triple, STR("coff")) || str_starts_with(system, STR("windows")) ||
      str_starts_with(system, STR("win32")))
    return ALL_RELEASES;
  if (str_starts_with(system, STR("mingw")) || str_starts_with(system, STR("cygwin")))
    return BETWEEN(19, 20);
  return str_starts_with(system, STR("uefi")) ? SINCE(18) : NO_RELEASE;
}

void check_comdats(CodeState *code) {
  const Module *const module = code->module;
  const Releases coff = targets_coff(module->triple);
  for (uint32_t i = 1; (coff || module->heeds_old_releases) && i < module->comdats.count; i++) {
    const GlobalId key = module_global_named(module, module->comdats.items[i].name);
    if (!key || global_at(module, key)->linkage != LINKAGE_PRIVATE)
      continue;
    code->site = site_of_global(module, key);
    note_old_limit(code, WITH_PRIVATE_COMDATS, "a comdat that is named after a `private` global");
    if (refuse(code, RULE_COMDAT, coff,
               "%G names a comdat, and in COFF that needs a symbol, so it cannot be `private`", key))
      report_note(code->findings, site_at(module->comdats.items[i].pos), "the comdat is defined here");
  }
}
