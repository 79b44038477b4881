// The arrays by which a module speaks to the linker: llvm.used, llvm.global_ctors and their kin.
#include "analysis/pointer_base.h"
#include "verify/code.h"

static bool lists_functions_to_run(Str name) {
  return str_is(name, "llvm.global_ctors") || str_is(name, "llvm.global_dtors");
}

bool is_special_list_name(Str name) {
  return lists_functions_to_run(name) || str_is(name, "llvm.used") || str_is(name, "llvm.compiler.used");
}

static void check_entry_type(CodeState *code, GlobalId id, TypeId entry_type) {
  const Module *const module = code->module;
  const TypeId function = type_function(module, TY_VOID, NULL, 0, false);
  const TypeId members[] = {TY_I32, type_pointer(module, function, code->layout->program_space),
                            type_pointer(module, TY_I8, 0)};
  const Type *const entry = type_at(module, entry_type);
  Releases refusal = ALL_RELEASES;
  if (entry->kind == TYPE_STRUCT && entry->member_count == COUNT_OF(members) && entry->members[0] == TY_I32 &&
      type_is_pointer(module, entry->members[2])) {
    const TypeId data = type_at(module, entry->members[2])->element;
    refusal =
        types_differ(code, entry->members[1], members[1]) | (data && data != TY_I8 ? WITH_TYPED_POINTERS : 0);
  }
  if (entry->kind == TYPE_STRUCT && entry->member_count == 2 &&
      !memcmp(entry->members, members, 2 * sizeof(TypeId)))
    refusal = SINCE(9); // the data could be left out
  refuse(code, RULE_SPECIAL_GLOBAL, refusal, "the elements of %G must have type %T, not %T", id,
         type_struct(module, members, COUNT_OF(members), false), entry_type);
}

static void check_used_members(CodeState *code, GlobalId id, ValueId initializer) {
  const Module *const module = code->module;
  if (constant_kind(module, initializer) != CONSTANT_AGGREGATE) {
    refuse(code, RULE_SPECIAL_GLOBAL, ALL_RELEASES, "%G must list one or more globals, but is %V", id,
           initializer);
    return;
  }
  const Constant *const list = constant_at(module, initializer);
  for (uint32_t i = 0; i < list->operand_count; i++) {
    const ValueId member = strip_casts(module, NULL, list->operands[i]);
    const Global *const global = global_at(module, value_global(member));
    if (!global->name || global->kind == GLOBAL_IFUNC)
      refuse(code, RULE_SPECIAL_GLOBAL, ALL_RELEASES,
             "element %u of %G must be a variable, function or alias with a name, not %V", i, id, member);
  }
}

void check_special_list(CodeState *code, GlobalId id) {
  const Global *const global = global_at(code->module, id);
  const Type *const type = type_at(code->module, global->value_type);
  if (global->initializer && global->linkage != LINKAGE_APPENDING)
    refuse(code, RULE_SPECIAL_GLOBAL, ALL_RELEASES, "%G must have `appending` linkage, not `%s`", id,
           keyword_text(GROUP_LINKAGE, global->linkage));
  if (type->kind != TYPE_ARRAY)
    return;
  if (lists_functions_to_run(global_name(code->module, id)))
    check_entry_type(code, id, type->element);
  else if (!type_is_pointer(code->module, type->element))
    refuse(code, RULE_SPECIAL_GLOBAL, ALL_RELEASES, "the elements of %G must be pointers, not %T", id,
           type->element);
  else if (global->initializer)
    check_used_members(code, id, global->initializer);
}
