// The entry points of the rules for types, globals, attributes, constants and instructions.
#include "verify/code.h"

#include "support/pattern.h"

#include "intrinsics/intrinsic.h"
#include "ir/debug_call.h"
#include "ir/module_flag.h"

bool refuse(CodeState *code, Rule rule, Releases releases, const char *format, ...) {
  if (!releases)
    return false;
  va_list arguments;
  va_start(arguments, format);
  const Site site = code->inst ? site_of_inst(code->body, code->inst) : code->site;
  report_with(code->findings, rule, releases, site, format, arguments);
  va_end(arguments);
  return true;
}

static uint32_t global_traits(const Module *module, GlobalId id) {
  const Global *const global = global_at(module, id);
  const Str name = global_name(module, id);
  if (global->kind != GLOBAL_FUNCTION)
    return global->kind == GLOBAL_VARIABLE && is_special_list_name(name) ? SPECIAL_LIST : 0;
  if (!is_intrinsic_name(name)) // LLVM replaces the attributes that an intrinsic is declared with
    return has_special_params(module, global->attrs) ? TAKES_SPECIAL_ARGS : 0;
  uint32_t traits = 0;
  if (is_debug_name(name))
    traits |= DEBUG_INTRINSIC;
  if (str_starts_with(name, STR("llvm.experimental.convergence.")))
    traits |= MAKES_CONVERGENCE_TOKEN;
  return traits | NAMED_AS_INTRINSIC;
}

static const CodeFacts *gather_facts(const Checker *checker) {
  const Module *const module = checker->module;
  CodeFacts *const facts = ARENA_NEW(checker->arena, CodeFacts, 1);
  facts->shared = checker->facts;
  facts->global_traits = ARENA_NEW(checker->arena, uint8_t, module->globals.count);
  for (uint32_t i = 0; i < module->order.count; i++)
    facts->global_traits[module->order.items[i]] = (uint8_t)global_traits(module, module->order.items[i]);
  if (module_flag(module, DEBUG_INFO_VERSION_FLAG))
    facts->debug_calls_seen = WITH_VERIFIED_DEBUG_CALLS;
  uint64_t logical = 0;
  facts->has_logical_pointers =
      constant_as_unsigned(module, md_unwrap(module_flag(module, STR("require-logical-pointer"))),
                           &logical) &&
      logical;
  facts->stack_is_private = pattern_is("{amdgcn,amdgpu,r600}*", module->triple);
  return facts;
}

static CodeState *code_state(Checker *checker) {
  if (!checker->code) {
    checker->code = ARENA_NEW(checker->arena, CodeState, 1);
    *checker->code = (CodeState){.module = checker->module,
                                 .findings = checker->findings,
                                 .arena = checker->arena,
                                 .layout = &checker->layout,
                                 .folder = {.module = checker->module, .arena = checker->arena},
                                 .flow = &checker->flow,
                                 .notable = &checker->notable,
                                 .facts = checker->facts->code};
  }
  checker->code->body = checker->body;
  checker->code->inst = NULL;
  return checker->code;
}

const Inst *first_counted(const CodeState *code, const Inst *inst, Releases *see_earlier) {
  for (; inst_counts_in(code, inst) != ALL_RELEASES; inst++)
    *see_earlier |= inst_counts_in(code, inst);
  return inst;
}

void check_module_code(Checker *checker) {
  const Module *const module = checker->module;
  checker->facts->code = gather_facts(checker);
  CodeState *const code = code_state(checker);
  check_data_layout(code);
  check_types(code);
  for (uint32_t i = 0; i < module->order.count; i++)
    check_global(code, module->order.items[i]);
  check_aliases(code);
  check_comdats(code);
  check_constants_in_nodes(code, &code->module->nodes);
}

void check_body_code(Checker *checker) {
  CodeState *const code = code_state(checker);
  code->later_checks =
      global_is(code, global_value(code->body->function), TAKES_SPECIAL_ARGS) ? LATER_SWIFTERROR : 0;
  check_constants_in_nodes(code, &code->body->nodes);
  code->site = site_of_global(code->module, code->body->function);
  check_instructions(code);
  if (code->later_checks & LATER_PHIS)
    check_phis(code);
  if (code->later_checks & LATER_PADS)
    check_exception_handling(code);
  if (code->later_checks & LATER_SWIFTERROR)
    check_swifterror_uses(code);
  if (code->later_checks & LATER_CONVERGENCE)
    check_convergence(code);
  if (attr_set_has(attrs_in(code->module, current_function(code)->attrs, SLOT_FUNCTION), ATTR_NAKED))
    check_naked_body(code);
}
