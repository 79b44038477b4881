// Gives each blockaddress its block, once the functions have been parsed.
// Names of blocks are not kept for this: the few functions concerned are parsed once more.
#include "text/read/grammar.h"

#include "support/sort.h"

static GlobalId function_of(const Module *module, const BlockAddressUse *use) {
  return value_global(constant_at(module, use->constant)->operands[0]);
}

static int compare_uses(const void *left, const void *right, const void *module) {
  return (int)function_of(module, left) - (int)function_of(module, right);
}

// VALUE_NONE if the function that was last read has no such block.
static ValueId find_block(Parser *p, ValueId label) {
  const bool named = value_kind(label) == VALUE_BUNDLE;
  const Local *const local = named ? find_local(p, module_string(p->module, (StrId)value_index(label)), 0)
                                   : find_local(p, (Str){0}, value_index(label));
  return local && value_kind(local->value) == VALUE_BLOCK ? local->value : VALUE_NONE;
}

static bool resolve(Parser *p, const BlockAddressUse *use) {
  // No other thread is at work, and the constant is never looked up by its old contents again.
  Constant *const constant = (Constant *)constant_at(p->module, use->constant);
  const GlobalId id = function_of(p->module, use);
  const Global *const function = global_at(p->module, id);
  const ValueId label = constant->operands[1];
  if (value_kind(label) == VALUE_BLOCK)
    return true;
  const ValueId block = find_block(p, label);
  if (!block && value_kind(label) == VALUE_BUNDLE)
    complain(p, RULE_UNDEFINED_NAME, use->pos, "%G has no block %%%N", id, (StrId)value_index(label));
  else if (!block)
    complain(p, RULE_UNDEFINED_NAME, use->pos, "%G has no block %%%u", id, value_index(label));
  else if (type_address_space(p->module, constant->type) != type_address_space(p->module, function->type))
    complain(p, RULE_WRITTEN_TYPE, use->pos, "this blockaddress is used as %T, but %G is in address space %u",
             constant->type, id, type_address_space(p->module, function->type));
  else if (value_kind(label) == VALUE_LITERAL && use->pos > function->pos && use->function != id)
    complain(p, RULE_UNDEFINED_NAME, use->pos, "below the end of %G, its blocks can be reached only by name",
             id);
  else
    constant->operands[1] = block;
  return value_kind(constant->operands[1]) == VALUE_BLOCK;
}

void resolve_block_addresses(Parser *p) {
  const uint32_t count = p->block_addresses.count; // reading a body again adds more, which are known already
  sort_stable(p->block_addresses.items, count, sizeof(BlockAddressUse), compare_uses, p->module);
  GlobalId current = GLOBAL_NONE;
  bool readable = false;
  for (uint32_t i = 0; i < count; i++) {
    const BlockAddressUse use = p->block_addresses.items[i];
    const GlobalId function = function_of(p->module, &use);
    if (function != current)
      readable = reread_body(p, function);
    current = function;
    const Global *const global = global_at(p->module, function);
    if (global->kind && !(global->flags & GLOBAL_HAS_BODY))
      complain(p, RULE_UNDEFINED_NAME, use.pos, "a blockaddress needs a function with a body, and %G is none",
               function);
    if (!readable || !resolve(p, &use))
      p->file->unusable = true;
  }
}
