// Intrinsics that are called without a declaration, which recent releases supply themselves.
#include "text/read/grammar.h"

#include "intrinsics/retired.h"
#include "support/sort.h"

static GlobalId declare_intrinsic(Parser *p, const Token *name, Str full_name, TypeId type) {
  Module *const module = p->file->module;
  const StrId text = module_intern(module, full_name);
  GlobalId id = module_global_named(module, text);
  if (id && global_at(module, id)->kind != GLOBAL_FUNCTION)
    fail(p, RULE_UNDEFINED_NAME, pos_of(p, name->start), "%S is never declared", token_source(name));
  if (id)
    return id;
  id = module_reserve_global(module, text);
  *global_at(module, id) = (Global){.kind = GLOBAL_FUNCTION,
                                    .name = text,
                                    .type = type_pointer(module, type, p->layout.program_space),
                                    .value_type = type,
                                    .pos = pos_of(p, name->start)};
  ARRAY_PUSH(p->arena, &p->implied, (ImpliedDeclaration){name->text, id});
  return id;
}

// LLVM 18 declares any name. Later releases must know it, and only the newest upgrades a retired one.
static void check_known(Parser *p, const Token *name, TypeId type) {
  IntrinsicReadings readings;
  intrinsic_read(p->module, name->text, type, &readings);
  Releases taking = EXCEPT(WITH_INTRINSIC_PER_CALL);
  for (uint32_t i = 0; i < readings.count; i++)
    taking |= readings.items[i].intrinsic.releases &
              (readings.items[i].kind == READ_AS_RETIRED ? SINCE(22) : ALL_RELEASES);
  if (taking != ALL_RELEASES)
    report(p->findings, RULE_UNDEFINED_NAME, EXCEPT(taking), site_at(pos_of(p, name->start)),
           "%S is not declared, and is no current intrinsic of this type", token_source(name));
}

static ValueId use_undeclared_intrinsic(Parser *p, const Token *name, TypeId type) {
  if (p->mode == MODE_BODY) {
    ARRAY_PUSH(p->arena, &p->deferred, p->body->function);
    guard_fail();
  }
  Buffer full_name = {.arena = p->arena};
  const Releases fitting =
      intrinsic_full_name(&full_name, p->module, name->text, type, WITH_INTRINSIC_PER_CALL);
  findings_spend(p->findings, full_name.size);
  const bool renamed = fitting && !str_equal(buffer_str(&full_name), name->text);
  const Pos pos = pos_of(p, name->start);
  report_construct(p->findings, pos, WITH_IMPLICIT_INTRINSICS, "a call to an intrinsic that is not declared");
  check_known(p, name, type);
  const GlobalId id = declare_intrinsic(p, name, renamed ? buffer_str(&full_name) : name->text, type);
  *dense_slot(p->arena, &p->last_implied_calls, id) = pos;
  return global_value(id);
}

ValueId use_callee(Parser *p, const Token *name, TypeId function_type, TypeId pointer_type) {
  if (name->kind == TOKEN_GLOBAL && is_intrinsic_name(name->text) && !symbol_find(p, &p->file->globals, name))
    return use_undeclared_intrinsic(p, name, function_type);
  return value_of_token(p, name, pointer_type);
}

// LLVM goes through the names in order, and through the calls of each from the last.
static int compare_implied(const void *left, const void *right, const void *context) {
  const DenseMap *const last_calls = context;
  const ImpliedDeclaration *const a = left;
  const ImpliedDeclaration *const b = right;
  const int order = str_compare(a->written, b->written);
  return order ? order : (int)dense_get(last_calls, b->global) - (int)dense_get(last_calls, a->global);
}

void list_implied_declarations(Parser *p) {
  Module *const module = p->file->module;
  sort_stable(p->implied.items, p->implied.count, sizeof(ImpliedDeclaration), compare_implied,
              &p->last_implied_calls);
  for (uint32_t i = 0; i < p->implied.count; i++) {
    const ImpliedDeclaration *const implied = &p->implied.items[i];
    ARRAY_PUSH(&module->arena, &module->order, implied->global);
    if (i == 0 || !str_equal(implied->written, implied[-1].written))
      continue;
    const GlobalId later = (GlobalId)max_u32(implied->global, implied[-1].global);
    report_construct(p->findings, global_at(module, later)->pos, WITH_INTRINSIC_PER_CALL,
                     "one undeclared name for intrinsics of two types");
  }
}
