// Aliases and ifuncs.
#include "analysis/pointer_base.h"
#include "verify/code.h"

enum { UNSEEN, ON_PATH, DONE };

typedef struct Step {
  ValueId value;
  GlobalId alias; // whose target it is part of
  uint32_t next;
} Step;

// One depth-first walk over the targets of all aliases.
typedef struct AliasWalk {
  CodeState *code;
  Arena *arena;
  HashMap marks; // by ValueId
  ARRAY(Step) path;
} AliasWalk;

static bool is_alias(const Module *module, ValueId value) {
  return global_at(module, value_global(value))->kind == GLOBAL_ALIAS;
}

static bool has_parts(const Module *module, ValueId value) {
  return value_kind(value) == VALUE_CONSTANT && constant_at(module, value)->operand_count &&
         constant_kind(module, value) != CONSTANT_BLOCK_ADDRESS;
}

static void note_global(CodeState *code, GlobalId id) {
  report_note(code->findings, site_of_global(code->module, id), "%G is here", id);
}

static void check_aliasee(CodeState *code, GlobalId id) {
  const Module *const module = code->module;
  const Global *const alias = global_at(module, id);
  const ValueId aliasee = folded(code, alias->initializer);
  const Global *const target = global_at(module, value_global(aliasee));
  if (!expect_operand(code, "alias", aliasee, IS_POINTER))
    return;
  expect_pointee(code, aliasee, alias->value_type, "alias");
  if (type_address_space(module, type_of(code, aliasee)) != type_address_space(module, alias->type))
    refuse(code, RULE_ALIAS, ALL_RELEASES, "%G has type %T, but its target has type %T", id, alias->type,
           type_of(code, aliasee));
  if (!value_global(aliasee) && constant_kind(module, aliasee) != CONSTANT_EXPR)
    refuse(code, RULE_ALIAS, ALL_RELEASES, "the target of %G must be a global or an expression, not %V", id,
           aliasee);
  else if (alias->linkage == LINKAGE_AVAILABLE_EXTERNALLY && target->linkage != LINKAGE_AVAILABLE_EXTERNALLY)
    refuse(code, RULE_ALIAS, SINCE(16),
           "%G is `available_externally`, so its target must be such a global too", id);
  else if (is_alias(module, aliasee) && aliasee != global_value(id) &&
           is_interposable(code->facts->shared, target) &&
           refuse(code, RULE_ALIAS, ALL_RELEASES, "%G points to the alias %V, which the linker may replace",
                  id, aliasee))
    note_global(code, value_global(aliasee));
}

static void check_reached_global(CodeState *code, GlobalId alias, GlobalId id) {
  const Global *const global = global_at(code->module, id);
  if (global_at(code->module, alias)->linkage == LINKAGE_AVAILABLE_EXTERNALLY ||
      !is_defined_elsewhere(global))
    return;
  refuse(code, RULE_ALIAS, ALL_RELEASES, "%G must point to a definition, but %G is not defined here", alias,
         id);
  note_global(code, id);
}

static void enter(AliasWalk *walk, GlobalId alias, ValueId value) {
  const Module *const module = walk->code->module;
  walk->code->site = site_of_global(module, alias);
  if (value_global(value))
    check_reached_global(walk->code, alias, value_global(value));
  if (!is_alias(module, value) && !has_parts(module, value))
    return;
  uint32_t *const mark = hash_map_slot(walk->arena, &walk->marks, value);
  if (*mark == ON_PATH)
    refuse(walk->code, RULE_ALIAS, ALL_RELEASES, "the target of %G leads back to %G", alias, alias);
  if (*mark != UNSEEN)
    return;
  *mark = ON_PATH;
  ARRAY_PUSH(walk->arena, &walk->path,
             (Step){value, is_alias(module, value) ? value_global(value) : alias, 0});
}

// VALUE_NONE after the last.
static ValueId next_part(const Module *module, Step *step) {
  const uint32_t index = step->next++;
  if (value_global(step->value))
    return index ? VALUE_NONE : global_at(module, step->alias)->initializer;
  const Constant *const expression = constant_at(module, step->value);
  return index < expression->operand_count ? expression->operands[index] : VALUE_NONE;
}

// LLVM takes it for a cycle if it comes twice to one alias from other aliases, be it on two branches of an
// expression. It steps over an alias that is an operand, or that is the target of one so reached. Returns the
// alias, or none.
static ValueId reached_twice(AliasWalk *walk, ValueId value, uint32_t depth) {
  const Module *const module = walk->code->module;
  findings_spend(walk->code->findings, 1);
  if (depth > NESTING_LIMIT || (!is_alias(module, value) && !has_parts(module, value)))
    return VALUE_NONE;
  if (value_global(value) && (*hash_map_slot(walk->arena, &walk->marks, value))++)
    return value;
  Step step = {value, value_global(value), 0};
  ValueId found = VALUE_NONE;
  for (ValueId part = VALUE_NONE; !found && (part = next_part(module, &step));)
    found = reached_twice(
        walk, is_alias(module, part) ? global_at(module, value_global(part))->initializer : part, depth + 1);
  return found;
}

static void check_branches(AliasWalk *walk) {
  const Module *const module = walk->code->module;
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    const Global *const alias = global_at(module, id);
    hash_map_clear(&walk->marks);
    const ValueId twice =
        alias->kind == GLOBAL_ALIAS ? reached_twice(walk, alias->initializer, 0) : VALUE_NONE;
    walk->code->site = site_of_global(module, id);
    if (twice)
      refuse(walk->code, RULE_ALIAS, ALL_RELEASES,
             "the target of %G leads to the alias %V in two ways, which LLVM takes for a cycle", id, twice);
  }
}

void check_aliases(CodeState *code) {
  const Module *const module = code->module;
  Scratch scratch;
  AliasWalk walk = {.code = code, .arena = scratch_open(&scratch)};
  const uint32_t findings_before = code->findings->list.count;
  bool has_chains = false;
  bool has_branches = false;
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    if (global_at(module, id)->kind != GLOBAL_ALIAS || !global_at(module, id)->initializer)
      continue;
    code->site = site_of_global(module, id);
    check_aliasee(code, id);
    const ValueId target = strip_offsets_in_bounds(module, NULL, global_at(module, id)->initializer);
    has_chains |= is_alias(module, global_at(module, id)->initializer);
    has_branches |= has_parts(module, target);
    for (enter(&walk, id, global_value(id)); walk.path.count;) {
      const ValueId part = next_part(module, &ARRAY_LAST(&walk.path));
      if (part)
        enter(&walk, ARRAY_LAST(&walk.path).alias, part);
      else
        *hash_map_slot(walk.arena, &walk.marks, ARRAY_POP(&walk.path).value) = DONE;
    }
  }
  if (has_chains && has_branches && code->findings->list.count == findings_before)
    check_branches(&walk);
  scratch_close(&scratch);
}

static GlobalId resolver_of(const Module *module, const Global *ifunc) {
  const ValueId value = strip_constant_casts(module, ifunc->initializer, true);
  return global_at(module, value_global(value))->kind == GLOBAL_FUNCTION ? value_global(value) : GLOBAL_NONE;
}

void check_ifunc(CodeState *code, GlobalId id) {
  const Module *const module = code->module;
  const Global *const ifunc = global_at(module, id);
  const GlobalId resolver_id = resolver_of(module, ifunc);
  const Global *const resolver = global_at(module, resolver_id);
  if (!resolver_id) {
    // The oldest releases look through any expression for the function.
    const bool computed =
        constant_kind(module, strip_casts(module, NULL, ifunc->initializer)) == CONSTANT_EXPR;
    refuse(code, RULE_IFUNC, computed ? SINCE(16) : ALL_RELEASES,
           "the resolver of %G must be a function, not %V", id, ifunc->initializer);
    return;
  }
  if (is_defined_elsewhere(resolver) &&
      refuse(code, RULE_IFUNC, SINCE(15), "the resolver of %G must be defined here, but %G is not", id,
             resolver_id))
    note_global(code, resolver_id);
  const TypeId address = value_type(module, NULL, ifunc->initializer);
  if (type_address_space(module, address) != type_address_space(module, ifunc->type))
    refuse(code, RULE_IFUNC, ALL_RELEASES,
           "%G must be in the address space of its resolver, whose type is %T", id, address);
  const TypeId result = type_at(module, resolver->value_type)->element;
  if (!type_is_pointer(module, result)) {
    refuse(code, RULE_IFUNC, module->opaque_pointers ? ALL_RELEASES : SINCE(16),
           "the resolver of %G must return a pointer, but %G returns %T", id, resolver_id, result);
    note_global(code, resolver_id);
  }
  const TypeId expected = type_function(module, type_pointer(module, ifunc->value_type, 0), NULL, 0, false);
  if (!module->opaque_pointers && type_at(module, address)->element != expected)
    refuse(code, RULE_POINTEE, WITH_TYPED_POINTERS & WITH_TYPED_RESOLVERS,
           "`ifunc` needs a pointer to %T, but %V has type %T", expected, ifunc->initializer, address);
}
