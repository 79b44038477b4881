// The rules of the intrinsics that concern the caller's frame: its allocas, its arguments, its coroutine.
#include "analysis/pointer_base.h"
#include "verify/intrinsics/intrinsics.h"

#include <stdatomic.h>

static ValueId origin_of(const IntrinsicCall *call, int64_t operand) {
  return strip_casts(call->module, call->body, call->arguments[operand]);
}

static const Inst *alloca_at(const IntrinsicCall *call, ValueId value) {
  const Inst *const inst = value_inst(call->body, value);
  return inst && inst->opcode == OP_ALLOCA ? inst : NULL;
}

static void check_from_alloca(const IntrinsicCall *call) {
  if (!alloca_at(call, origin_of(call, call->rule->operand)))
    refuse_argument(call, RULE_INTRINSIC_OPERAND, "an alloca");
}

static void check_lifetime(const IntrinsicCall *call) {
  if (!alloca_at(call, call->arguments[0]) &&
      constant_kind(call->module, call->arguments[0]) != CONSTANT_POISON)
    refuse_argument(call, RULE_INTRINSIC_OPERAND, "an alloca or poison");
}

static void check_from_function(const IntrinsicCall *call) {
  if (global_at(call->module, value_global(origin_of(call, call->rule->operand)))->kind != GLOBAL_FUNCTION)
    refuse_argument(call, RULE_INTRINSIC_OPERAND, "a function");
}

static void check_variadic_caller(const IntrinsicCall *call) {
  if (!(body_signature(call->module, call->body)->flags & TYPE_VARIADIC))
    refuse_call(call, RULE_INTRINSIC_CONTEXT, "can only be called by a variadic function, and %G is none",
                call->body->function);
}

static void check_coroutine_info(const IntrinsicCall *call) {
  const Module *const module = call->module;
  const ValueId info = origin_of(call, call->rule->operand);
  const Global *const variable = global_at(module, value_global(info));
  if (constant_kind(module, info) == CONSTANT_ZERO)
    return;
  if (variable->kind != GLOBAL_VARIABLE || !(variable->flags & GLOBAL_CONSTANT) ||
      is_interposable(call->checker->facts, variable) || variable->flags & GLOBAL_EXTERNALLY_INITIALIZED ||
      constant_kind(module, variable->initializer) != CONSTANT_AGGREGATE ||
      !type_is_aggregate(module, variable->value_type))
    refuse_argument(call, RULE_INTRINSIC_OPERAND,
                    "null, or a constant global that lists the parts of the coroutine,");
}

static void check_coroutine_parts(const IntrinsicCall *call) {
  const Module *const module = call->module;
  const ValueId promise = origin_of(call, 1);
  const ValueId coroutine = origin_of(call, 2);
  if (constant_kind(module, call->arguments[0]) != CONSTANT_INT)
    refuse_argument(call, RULE_INTRINSIC_OPERAND, "a constant alignment");
  if (!alloca_at(call, promise) && constant_kind(module, promise) != CONSTANT_ZERO)
    refuse_call(call, RULE_INTRINSIC_OPERAND, "needs an alloca or null as its promise, not %V", promise);
  if (global_at(module, value_global(coroutine))->kind != GLOBAL_FUNCTION &&
      constant_kind(module, coroutine) != CONSTANT_ZERO)
    refuse_call(call, RULE_INTRINSIC_OPERAND, "needs a function or null as its coroutine, not %V", coroutine);
}

static void check_coroutine_id(const IntrinsicCall *call) {
  const Inst *const id = value_inst(call->body, call->arguments[0]);
  if (!id || id->opcode != OP_CALL ||
      !str_starts_with(global_name(call->module, value_global(call_callee(call->body, id))),
                       STR("llvm.coro.id")))
    refuse_argument(call, RULE_INTRINSIC_OPERAND, "the result of llvm.coro.id");
}

static void check_stack_space(const IntrinsicCall *call) {
  const uint32_t space = call->checker->layout.alloca_space;
  if (type_address_space(call->module, call->type->element) != space)
    refuse_call(call, RULE_INTRINSIC_TYPE,
                "must return a pointer in address space %u, that of the stack, not %T", space,
                call->type->element);
}

static bool is_used(Checker *checker, const Inst *inst) {
  const Body *const body = checker->body;
  U32Array *const counts = &checker->intrinsics->use_counts;
  if (!counts->count) {
    for (uint32_t i = 0; i < body->insts.count; i++)
      ARRAY_PUSH(checker->arena, counts, 0);
    for (uint32_t i = 0; i < body->operands.count; i++) {
      if (value_inst(body, body->operands.items[i]))
        counts->items[value_index(body->operands.items[i])]++;
    }
  }
  return counts->items[inst_index(body, inst)];
}

// The upgrade of the old llvm.coro.end takes its result away.
static void check_result_is_unused(const IntrinsicCall *call) {
  if (call->inst->type != TY_VOID && is_used(call->checker, call->inst))
    refuse_call(call, RULE_INTRINSIC_TYPE, "no longer has a result, but %V is used",
                inst_value(call->body, call->inst));
}

// Escaping allocas. A function may recover from any other, so the two sides meet after all bodies.

typedef struct Frame {
  uint32_t escaped;           // written only by the thread that checks the function
  _Atomic uint64_t recovered; // the highest index asked for, plus one, above the position of the call
} Frame;

struct Frame *new_frames(Checker *checker) {
  return ARENA_NEW(checker->arena, Frame, checker->module->globals.count);
}

static bool is_in_entry_block(const Body *body, const Inst *inst) {
  return inst_index(body, inst) < body->blocks.items[0].count;
}

static bool is_static_alloca(const IntrinsicCall *call, ValueId value) {
  const Inst *const alloca = alloca_at(call, value);
  return alloca && is_in_entry_block(call->body, alloca) && !(alloca->flags & FLAG_INALLOCA) &&
         constant_kind(call->module, inst_operands(call->body, alloca)[0]) == CONSTANT_INT;
}

static void check_escape(const IntrinsicCall *call) {
  IntrinsicState *const state = call->checker->intrinsics;
  if (!is_in_entry_block(call->body, call->inst)) {
    refuse_call(call, RULE_LOCAL_ESCAPE, "can only be called in the entry block");
  } else if (state->escape) {
    refuse_call(call, RULE_LOCAL_ESCAPE, "can only be called once in a function");
    report_note(call->checker->findings, site_of_inst(call->body, state->escape), "the first call is here");
    return;
  }
  state->escape = call->inst;
  for (uint32_t i = 0; i < call->inst->call.argument_count; i++) {
    const ValueId value = call->arguments[i];
    const bool is_null = constant_kind(call->module, value) == CONSTANT_ZERO &&
                         type_is_pointer(call->module, operand_type(call, i));
    if (!is_null && !is_static_alloca(call, origin_of(call, i)))
      refuse_call(call, RULE_LOCAL_ESCAPE,
                  "needs null or an alloca of constant size from the entry block, not %V", value);
  }
  Frame *const frames = call->checker->facts->intrinsics->frames;
  if (frames)
    frames[call->body->function].escaped = call->inst->call.argument_count;
}

static void check_recover(const IntrinsicCall *call) {
  const GlobalId parent = value_global(origin_of(call, 0));
  uint64_t index;
  if (!(global_at(call->module, parent)->flags & GLOBAL_HAS_BODY)) {
    refuse_argument(call, RULE_LOCAL_ESCAPE, "a function that this module defines");
  } else if (unsigned_argument(call, 2, &index)) {
    _Atomic uint64_t *const highest = &call->checker->facts->intrinsics->frames[parent].recovered;
    const uint64_t own = min_u64(index + 1, UINT32_MAX) << 32 | call->inst->pos;
    for (uint64_t seen = atomic_load(highest);
         seen < own && !atomic_compare_exchange_weak(highest, &seen, own);)
      continue;
  }
}

void check_recovered_frames(Checker *checker) {
  Frame *const frames = checker->facts->intrinsics->frames;
  for (GlobalId id = GLOBAL_NONE; frames && id < checker->module->globals.count; id++) {
    const uint64_t recovered = atomic_load(&frames[id].recovered);
    if (recovered >> 32 <= frames[id].escaped || global_at(checker->module, id)->flags & GLOBAL_BROKEN)
      continue;
    report(checker->findings, RULE_LOCAL_ESCAPE, ALL_RELEASES, site_at((Pos)recovered),
           "this recovers alloca %U of %G, counting from 0, but that lets %u escape", (recovered >> 32) - 1,
           id, frames[id].escaped);
    report_note(checker->findings, site_of_global(checker->module, id), "%G is defined here", id);
  }
}

const CallRule frame_rules[] = {
    {"coro.end", WITH_RAMP_TEST, check_result_is_unused, RESULT},
    {"lifetime.{start,end}", WITH_UNSIZED_LIFETIMES, check_lifetime, .params = 1},
    {"stackprotector", ALL_RELEASES, check_from_alloca, 1},
    {"init.trampoline", ALL_RELEASES, check_from_function, 1},
    {"va_start", SINCE(19), check_variadic_caller},
    {"coro.id", ALL_RELEASES, check_coroutine_info, 3},
    {"coro.id", SINCE(23), check_coroutine_parts},
    {"coro.begin{,.custom.abi}", SINCE(23), check_coroutine_id},
    {"sponentry", SINCE(23), check_stack_space, RESULT},
    {"localescape", ALL_RELEASES, check_escape, RESULT},
    {"localrecover", ALL_RELEASES, check_recover},
    {0},
};
