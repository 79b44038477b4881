// The globals of the result. Uses are not listed, so those of a global that cannot be replaced in place are
// handed on to its successor in one pass at the end.
#include "link/linker.h"

#include "edit/declare.h"
#include "support/sort.h"
#include "support/threads/crew.h"

GlobalId add_symbol(Linker *linker, GlobalKind kind, StrId name) {
  ARRAY_PUSH(linker->arena, &linker->symbols, (Symbol){.rank = ++linker->last_rank});
  return module_add_global(linker->module, kind, name);
}

// It starts as a copy without a body. The old one stays as a local one, if something means that very
// definition.
GlobalId add_successor(Linker *linker, GlobalId id) {
  Module *const module = linker->module;
  const GlobalId successor = add_symbol(linker, GLOBAL_UNDEFINED, STR_EMPTY);
  Global *const old = global_at(module, id);
  Symbol *const symbol = symbol_at(linker, id);
  const StrId name = old->name;
  module_rename_global(module, id, STR_EMPTY);
  *global_at(module, successor) = *old;
  global_at(module, successor)->body = NULL;
  module_rename_global(module, successor, name);
  symbol_at(linker, successor)->is_in_used_list = symbol->is_in_used_list;
  symbol->successor = successor;
  symbol->is_leftover = linker->has_leftovers = true;
  old->comdat = COMDAT_NONE;
  if (!symbol->has_labels && !symbol->is_aliased) {
    global_drop_body(old);
    old->flags |= GLOBAL_REMOVED;
    return successor;
  }
  StrId other = name;
  while (module_global_named(module, other))
    other = numbered_name(linker, module_string(module, name));
  module_rename_global(module, id, other);
  make_local(old, LINKAGE_INTERNAL);
  return successor;
}

static ValueId pointer_as(const Module *module, ValueId value, TypeId type) {
  const TypeId own = constant_type(module, value);
  if (own == type)
    return value;
  const bool is_same_space = type_address_space(module, own) == type_address_space(module, type);
  return constant_cast(module, is_same_space ? OP_BITCAST : OP_ADDRSPACECAST, value, type);
}

ValueId address_as(const Module *module, GlobalId id, TypeId type) {
  return pointer_as(module, global_value(id), type);
}

ValueId hoist_cast(const Module *module, ValueId value) {
  const Constant *const constant = constant_at(module, value);
  const bool is_bitcast = constant->kind == CONSTANT_EXPR && constant->opcode == OP_BITCAST;
  if (!is_bitcast && constant->kind != CONSTANT_DSO_LOCAL_EQUIVALENT && constant->kind != CONSTANT_NO_CFI)
    return value;
  if (constant_kind(module, constant->operands[0]) != CONSTANT_EXPR)
    return is_bitcast && constant_type(module, constant->operands[0]) == constant->type
               ? constant->operands[0]
               : value;
  const Constant *const inner = constant_at(module, constant->operands[0]);
  if (is_bitcast)
    return inner->opcode == OP_BITCAST && type_is_pointer(module, constant->type)
               ? pointer_as(module, inner->operands[0], constant->type)
               : value;
  Constant head = *constant;
  head.type = constant_type(module, inner->operands[0]);
  return pointer_as(module, constant_remake(module, value, &head, inner->operands), constant->type);
}

// The pass over all uses, which threads share.
typedef struct Handover {
  const Linker *linker;
  _Atomic bool *is_used; // by GlobalId; only kept for leftovers
  Mapping mapping;
} Handover;

static ValueId note_use(void *context, GlobalId id, bool for_label) {
  (void)for_label;
  const Handover *const handover = context;
  if (symbol_at(handover->linker, id)->is_leftover)
    handover->is_used[id] = true;
  return global_value(id);
}

static ValueId hand_on(void *context, GlobalId id, bool for_label) {
  const Linker *const linker = ((const Handover *)context)->linker;
  const GlobalId successor = symbol_at(linker, id)->successor;
  if (for_label || !successor)
    return note_use(context, id, for_label);
  note_use(context, successor, for_label);
  return address_as(linker->module, successor, global_at(linker->module, id)->type);
}

static ValueId mend_constant(void *handover, ValueId value) {
  return hoist_cast(((const Handover *)handover)->linker->module, value);
}

static void hand_on_in_global(void *context, Worker *worker, uint32_t item) {
  const Handover *const handover = context;
  Module *const module = handover->linker->module;
  if (!worker->state) {
    const Remap remap = {.module = module, .arena = &worker->arena, .mapping = &handover->mapping};
    worker->state = arena_copy(&worker->arena, &remap, sizeof remap);
  }
  remap_global(worker->state, module->order.items[item]);
}

static void hand_on_everywhere(Handover *handover) {
  Module *const module = handover->linker->module;
  Crew crew;
  crew_open(&crew, module->team);
  crew_run(&crew, module->order.count, hand_on_in_global, handover);
  crew_close(&crew);
  Module only_metadata = *module;
  only_metadata.order.count = 0;
  remap_module(&only_metadata, &handover->mapping, handover->linker->arena, NULL);
}

// An alias or ifunc keeps the definition that it stands on, so its operand is held back from the pass.
static void hand_on_uses(Linker *linker) {
  Module *const module = linker->module;
  for (uint32_t id = linker->symbols.count; id-- > 1;) {
    GlobalId *const successor = &linker->symbols.items[id].successor;
    if (symbol_at(linker, *successor)->successor)
      *successor = symbol_at(linker, *successor)->successor;
  }
  ValueId *const held = ARENA_NEW(linker->arena, ValueId, module->globals.count);
  for (const GlobalId *id = module->order.items; id < module->order.items + module->order.count; id++) {
    if (global_is_indirect(global_at(module, *id))) {
      held[*id] = global_at(module, *id)->initializer;
      global_at(module, *id)->initializer = VALUE_NONE;
    }
  }
  Handover handover = {linker,
                       ARENA_NEW(linker->arena, _Atomic bool, module->globals.count),
                       {.constant = mend_constant, .global = hand_on, .context = &handover}};
  hand_on_everywhere(&handover);
  Remap exact = {.module = module,
                 .arena = linker->arena,
                 .mapping = &(Mapping){.global = note_use, .context = &handover}};
  for (uint32_t id = 1; id < module->globals.count; id++) {
    if (held[id])
      module->globals.items[id].initializer = remap_value(&exact, held[id]);
  }
  for (uint32_t id = 1; id < module->globals.count; id++)
    linker->symbols.items[id].is_leftover &= !handover.is_used[id];
}

static int compare_ranks(const void *left, const void *right, const void *linker) {
  const uint32_t a = symbol_at(linker, *(const GlobalId *)left)->rank;
  const uint32_t b = symbol_at(linker, *(const GlobalId *)right)->rank;
  return (a > b) - (a < b);
}

static void settle_leftover(Global *global, const Symbol *symbol) {
  if (symbol->is_leftover) {
    global->flags |= GLOBAL_REMOVED;
  } else if (global_is_local(global) && global_is_declaration(global)) { // see drop_member
    global->linkage = LINKAGE_EXTERNAL;
    global->flags &= (uint16_t)~GLOBAL_DSO_LOCAL;
  }
}

void finish_symbols(Linker *linker) {
  Module *const module = linker->module;
  if (linker->has_leftovers) {
    module_sweep_globals(module);
    hand_on_uses(linker);
    for (uint32_t id = 1; id < module->globals.count; id++)
      settle_leftover(&module->globals.items[id], &linker->symbols.items[id]);
    module_sweep_globals(module);
  }
  sort_stable(module->order.items, module->order.count, sizeof(GlobalId), compare_ranks, linker);
}
