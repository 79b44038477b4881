// Up to LLVM 3.0 an unwind target was an ordinary block, which asked llvm.eh.exception and llvm.eh.selector
// for what a landing pad gives. The selector's arguments were the personality and the clauses. Any block
// could lead to those calls, so the new pads store their results in two slots, and the calls become loads.
#include "lift/lifter.h"

#include "analysis/pointer_base.h"
#include "edit/fold.h"

typedef struct Handlers {
  Lifter *lifter;
  const Body *body;
  const Inst **selectors; // by block: the first in it, or null
  ValueId slots[2];       // of the exception and the selector
  ValueIdArray clauses;
  ValueIdArray filter;
} Handlers;

static bool is_lifted_as(const Lifter *lifter, const Inst *inst, Lifting lifting) {
  const OldDeclaration *const old = old_callee(lifter, inst);
  return old && old->row->lifting == lifting;
}

static bool is_selector(const Lifter *lifter, const Inst *inst) {
  return is_lifted_as(lifter, inst, AS_SELECTOR) || is_lifted_as(lifter, inst, AS_FILTER);
}

static void refuse(const Handlers *handlers, const Inst *selector, const char *problem) {
  report(handlers->lifter->findings, RULE_NO_MODERN_FORM, ALL_RELEASES,
         (Site){.pos = selector->pos, .global = handlers->body->function},
         "this selector cannot become a landing pad: %s", problem);
}

// Optimisers moved the call out of the unwind target, along plain branches.
static const Inst *find_selector(const Handlers *handlers, uint32_t block) {
  for (uint32_t steps = 0; steps < handlers->body->blocks.count && !handlers->selectors[block]; steps++) {
    const Inst *const last = block_terminator(handlers->body, block);
    const ValueId next = last->opcode == OP_BR && last->operand_count == 1
                             ? inst_operands(handlers->body, last)[0]
                             : VALUE_NONE;
    if (value_kind(next) != VALUE_BLOCK)
      break;
    findings_spend(handlers->lifter->findings, 1);
    block = value_index(next);
  }
  return handlers->selectors[block];
}

// As a constant i8*.
static ValueId caught_type(const Handlers *handlers, const Inst *selector, ValueId argument) {
  const Module *const module = handlers->lifter->module;
  ValueId value = strip_casts(module, handlers->body, argument);
  const Global *const global = global_at(module, value_global(value));
  if (global->initializer &&
      str_ends_with(module_string(module, global->name), STR("llvm.eh.catch.all.value")))
    value = global->initializer;
  if (value_is_constant(value) && type_is_pointer(module, constant_type(module, value)))
    return fold_cast(module, OP_BITCAST, value, type_byte_pointer(module));
  refuse(handlers, selector, "one of its types is not a constant pointer");
  return constant_zero(module, type_byte_pointer(module));
}

static void add_filter(Handlers *handlers, const Inst *selector, const ValueId *types, uint32_t count) {
  const Lifter *const lifter = handlers->lifter;
  handlers->filter.count = 0;
  for (uint32_t i = 0; i < count; i++)
    ARRAY_PUSH(lifter->arena, &handlers->filter, caught_type(handlers, selector, types[i]));
  const TypeId type = type_array(lifter->module, type_byte_pointer(lifter->module), count);
  ARRAY_PUSH(lifter->arena, &handlers->clauses,
             count ? constant_aggregate(lifter->module, type, handlers->filter.items, count)
                   : constant_zero(lifter->module, type));
}

// A pointer is a catch, the number 0 a cleanup, and a number n a filter of the next n - 1 pointers.
// Returns whether there is a cleanup.
static bool list_clauses(Handlers *handlers, const Inst *selector) {
  enum { FIRST_CLAUSE = 2, STEPS_PER_CLAUSE = 16 };
  const Lifter *const lifter = handlers->lifter;
  const ValueId *const arguments = call_arguments(handlers->body, selector);
  const uint32_t count = selector->call.argument_count;
  findings_spend(lifter->findings, (uint64_t)count * STEPS_PER_CLAUSE);
  if (is_lifted_as(lifter, selector, AS_FILTER)) {
    add_filter(handlers, selector, arguments + FIRST_CLAUSE, count - FIRST_CLAUSE);
    return false;
  }
  bool cleans_up = false;
  for (uint32_t i = FIRST_CLAUSE; i < count; i++) {
    uint64_t number = 0;
    if (!constant_as_unsigned(lifter->module, arguments[i], &number)) {
      ARRAY_PUSH(lifter->arena, &handlers->clauses, caught_type(handlers, selector, arguments[i]));
    } else if (number > count - i) {
      refuse(handlers, selector, "a filter is longer than its list of arguments");
    } else if (number) {
      add_filter(handlers, selector, arguments + i + 1, (uint32_t)number - 1);
      i += (uint32_t)number - 1;
    } else {
      cleans_up = true;
    }
  }
  return cleans_up;
}

static void take_personality(const Handlers *handlers, const Inst *selector) {
  const Module *const module = handlers->lifter->module;
  const ValueId personality =
      strip_casts(module, handlers->body, call_arguments(handlers->body, selector)[1]);
  Global *const function = global_at(module, handlers->body->function);
  if (!value_is_constant(personality))
    refuse(handlers, selector, "its personality is not a constant");
  else if (function->personality && strip_casts(module, NULL, function->personality) != personality)
    refuse(handlers, selector, "the function has another personality too");
  else
    function->personality = personality;
}

static Align slot_alignment(const Module *module, TypeId type) {
  return align_of_bytes(type_is_pointer(module, type) ? sizeof(uint64_t) : sizeof(uint32_t));
}

static void emit_pad(void *context, ValueId target) {
  Handlers *const handlers = context;
  Rewriter *const rewriter = &handlers->lifter->rewriter;
  const Inst *const selector = find_selector(handlers, value_index(target));
  handlers->clauses.count = 0;
  const bool cleans_up = !selector || list_clauses(handlers, selector) || !handlers->clauses.count;
  if (selector)
    take_personality(handlers, selector);
  const Inst pad = {.opcode = OP_LANDINGPAD,
                    .flags = cleans_up ? FLAG_CLEANUP : 0,
                    .type = lift_pad_type(rewriter->module)};
  const ValueId pair = rewrite_insert(rewriter, pad, handlers->clauses.items, handlers->clauses.count);
  for (uint32_t i = 0; i < COUNT_OF(handlers->slots); i++) {
    const TypeId type = type_element_at(rewriter->module, pad.type, i);
    const ValueId member = rewrite_emit(rewriter, OP_EXTRACTVALUE, type,
                                        (const ValueId[]){pair, value_make(VALUE_LITERAL, i)}, 2);
    const Inst store = {
        .opcode = OP_STORE, .type = TY_VOID, .memory.align = slot_alignment(rewriter->module, type)};
    rewrite_insert(rewriter, store, (const ValueId[]){member, handlers->slots[i]}, 2);
  }
}

static void add_slots(Handlers *handlers) {
  Rewriter *const rewriter = &handlers->lifter->rewriter;
  const Module *const module = rewriter->module;
  rewrite_at_entry(rewriter);
  for (uint32_t i = 0; i < COUNT_OF(handlers->slots); i++) {
    const TypeId type = type_element_at(module, lift_pad_type(module), i);
    const Inst slot = {.opcode = OP_ALLOCA,
                       .type = type_pointer(module, type, 0),
                       .element_type = type,
                       .memory.align = slot_alignment(module, type)};
    handlers->slots[i] =
        rewrite_insert(rewriter, slot, (const ValueId[]){constant_int(module, TY_I32, 1)}, 1);
  }
}

// A filter makes the selector negative.
static void load_slot(const Handlers *handlers, const Inst *call, uint32_t slot) {
  Rewriter *const rewriter = &handlers->lifter->rewriter;
  const Module *const module = rewriter->module;
  const TypeId type = type_element_at(module, lift_pad_type(module), slot);
  rewrite_before(rewriter, inst_index(handlers->body, call));
  const Inst load = {.opcode = OP_LOAD, .type = type, .memory.align = slot_alignment(module, type)};
  const ValueId value = rewrite_insert(rewriter, load, &handlers->slots[slot], 1);
  rewrite_replace(rewriter, inst_index(handlers->body, call),
                  call->type == TY_I64 ? rewrite_cast(rewriter, OP_SEXT, value, TY_I64)
                                       : lift_coerce(rewriter, value, type, call->type));
}

static void lift_queries(Handlers *handlers, uint32_t block) {
  const Block *const span = &handlers->body->blocks.items[block];
  for (const Inst *inst = handlers->body->insts.items + span->first;
       inst < handlers->body->insts.items + span->first + span->count; inst++) {
    const bool selects = is_selector(handlers->lifter, inst);
    if (!selects && !is_lifted_as(handlers->lifter, inst, AS_EXCEPTION))
      continue;
    if (!handlers->slots[0])
      add_slots(handlers);
    load_slot(handlers, inst, selects);
    if (selects && !handlers->selectors[block])
      handlers->selectors[block] = inst;
  }
}

bool lift_exceptions(Lifter *lifter) {
  const Body *const body = lifter->rewriter.original;
  Scratch scratch;
  Handlers handlers = {.lifter = lifter,
                       .body = body,
                       .selectors = ARENA_NEW(scratch_open(&scratch), const Inst *, body->blocks.count)};
  for (uint32_t block = 0; block < body->blocks.count; block++)
    lift_queries(&handlers, block);
  if (handlers.slots[0])
    lift_landing_pads(&lifter->rewriter, lifter->runtime, &(PadEmitter){emit_pad, &handlers});
  scratch_close(&scratch);
  return handlers.slots[0];
}
