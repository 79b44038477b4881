// Warns where two releases' back ends pass a value differently. The module then still agrees with itself, but
// not with code from its own compiler, such as the C library.
#include "convert/properties.h"

#include "convert/steps.h"
#include "ir/layout.h"

enum { X86_64_REGISTERS = 6, X86_64_VECTOR_REGISTERS = 8, WIDE_ALIGN = 16 };

// A way to pass values that only some releases have.
typedef enum Change {
  WIDE_ON_STACK,
  REGISTER_AFTER_WIDE,
  WIDE_ALIGNED_32,
  QUAD_BY_REFERENCE,
  HALF_IN_VECTORS,
  HALF_AS_BITS,
  CHANGE_COUNT
} Change;

static const struct {
  Platform platform;
  Releases releases;
  const char *what;
} changes[CHANGE_COUNT] = {
    [WIDE_ON_STACK] = {ON_X86_64, SINCE(18), "an i128 that does not fit in the registers"},
    [REGISTER_AFTER_WIDE] = {ON_X86_64, SINCE(20),
                             "the arguments after an i128 that does not fit in the registers"},
    [WIDE_ALIGNED_32] = {ON_X86_32, SINCE(21), "an i128 or fp128"},
    [QUAD_BY_REFERENCE] = {ON_X86_64 | IF_WINDOWS, SINCE(21), "an fp128"},
    [HALF_IN_VECTORS] = {ON_X86, SINCE(15), "a half"},
    [HALF_AS_BITS] = {ON_POWERPC | ON_WASM, SINCE(22), "a half"},
};

// One call or definition, as its values are given their places.
typedef struct Passing {
  uint32_t registers, vector_registers; // that are taken
  uint64_t stack;
  bool left_a_register;
  uint32_t met; // a bit for each Change
} Passing;

typedef struct AbiCheck {
  Conversion *conversion;
  Layout layout;
  uint32_t crossed; // a bit for each Change that has not been warned of
  bool *is_plain;   // by TypeId: whether no change can concern it
  bool *is_reached; // by GlobalId: whether it is used other than by being called. Null until it is needed.
} AbiCheck;

static void pass_on_stack(Passing *passing, uint64_t size, uint64_t align) {
  passing->stack = round_up(passing->stack, align) + round_up(size, X86_64_SLOT);
}

static void pass_integer(Passing *passing, uint32_t parts) {
  if (passing->left_a_register && parts == 1)
    passing->met |= 1U << REGISTER_AFTER_WIDE;
  if (passing->registers + parts <= X86_64_REGISTERS) {
    passing->registers += parts;
    return;
  }
  if (parts > 1 && (passing->registers < X86_64_REGISTERS || passing->stack % WIDE_ALIGN))
    passing->met |= 1U << WIDE_ON_STACK;
  passing->left_a_register |= passing->registers < X86_64_REGISTERS;
  pass_on_stack(passing, (uint64_t)parts * X86_64_SLOT, parts > 1 ? WIDE_ALIGN : X86_64_SLOT);
}

static void pass_scalar(AbiCheck *check, Passing *passing, TypeId type) {
  const Module *const module = check->conversion->module;
  const TypeLayout layout = layout_of(&check->layout, type);
  const bool is_integer = type_is_integer(module, type) || type_is_pointer(module, type);
  if (is_for(check->conversion, ON_X86_32)) {
    if ((type == TY_FP128 || (is_integer && layout.bits > 64)) && passing->stack % WIDE_ALIGN)
      passing->met |= 1U << WIDE_ALIGNED_32;
    passing->stack += round_up(layout_store_size(layout), X86_32_SLOT);
  } else if (is_for(check->conversion, ON_ANY | IF_WINDOWS)) {
    passing->met |= (uint32_t)(type == TY_FP128) << QUAD_BY_REFERENCE;
  } else if (is_integer) {
    pass_integer(passing, (uint32_t)((layout.bits + 63) / 64));
  } else if (type == TY_X86_FP80 || passing->vector_registers++ >= X86_64_VECTOR_REGISTERS) {
    pass_on_stack(passing, layout_alloc_size(layout), max_u32(layout.abi_align, X86_64_SLOT));
  }
}

// An aggregate is passed as its parts. A result takes none of the arguments' places.
static void pass_value(AbiCheck *check, Passing *passing, TypeId type, bool is_result, uint32_t depth) {
  const Module *const module = check->conversion->module;
  limit_nesting(depth);
  findings_spend(check->conversion->findings, 1);
  if (type_scalar(module, type) == TY_HALF)
    passing->met |= 1U << HALF_IN_VECTORS | 1U << HALF_AS_BITS;
  if (type_is_aggregate(module, type)) {
    for (uint64_t i = 0; i < type_length(module, type); i++)
      pass_value(check, passing, type_element_at(module, type, i), is_result, depth + 1);
  } else if (!is_result && layout_of(&check->layout, type).sized) {
    pass_scalar(check, passing, type);
  }
}

static void pass_argument(AbiCheck *check, Passing *passing, TypeId type, AttrListId attrs, uint32_t index) {
  const AttrSet *const set = attrs_in(check->conversion->module, attrs, SLOT_FIRST_PARAM + index);
  const Attr *const copy = attr_set_has(set, ATTR_BYVAL) ? attr_set_find(set, ATTR_BYVAL) : NULL;
  if (!copy) {
    pass_value(check, passing, type, false, 0);
    return;
  }
  const Attr *const align = attr_set_find(set, ATTR_ALIGN);
  const uint32_t slot = is_for(check->conversion, ON_X86_32) ? X86_32_SLOT : X86_64_SLOT;
  passing->stack = round_up(passing->stack, max_u64(align ? align->number : 1, slot)) +
                   round_up(layout_store_size(layout_of(&check->layout, copy->type)), slot);
}

static void warn(AbiCheck *check, uint32_t met, const char *where) {
  Conversion *const conversion = check->conversion;
  if (!(met & check->crossed))
    return;
  report(conversion->findings, RULE_ABI_CHANGE, ALL_RELEASES, conversion->site,
         "LLVM %u and LLVM %u pass %s differently, as %s; both sides must be compiled by the same one",
         (uint32_t)conversion->author, (uint32_t)conversion->target,
         changes[lowest_bit(met & check->crossed)].what, where);
  check->crossed &= ~met;
}

static void check_call(AbiCheck *check, const Body *body, const Inst *call) {
  const Module *const module = check->conversion->module;
  const ValueId callee = call_callee(body, call);
  const Global *const known = value_global(callee) ? global_at(module, value_global(callee)) : NULL;
  // The code that takes variable arguments is the front end's, even within the module.
  const bool is_private =
      known && global_is_local(known) && !(type_at(module, call->element_type)->flags & TYPE_VARIADIC);
  if (is_private || constant_kind(module, callee) == CONSTANT_ASM ||
      (known && str_starts_with(module_string(module, known->name), STR("llvm."))))
    return;
  Passing passing = {0};
  pass_value(check, &passing, call->type, true, 0);
  for (uint32_t i = 0; i < call->call.argument_count; i++)
    pass_argument(check, &passing, value_type(module, body, call_arguments(body, call)[i]), call->call.attrs,
                  i);
  warn(check, passing.met, "this call does");
}

// One that needs a function of the compiler's runtime.
static bool converts_half(const Module *module, const Body *body, const Inst *inst) {
  return (inst->opcode == OP_FPTRUNC && type_scalar(module, inst->type) == TY_HALF) ||
         (inst->opcode == OP_FPEXT &&
          type_scalar(module, value_type(module, body, inst_operands(body, inst)[0])) == TY_HALF);
}

static void check_inst(Conversion *conversion, Body *body, Inst *inst, void *context) {
  AbiCheck *const check = context;
  if (opcode_is_call((Opcode)inst->opcode) && check->crossed)
    check_call(check, body, inst);
  if (converts_half(conversion->module, body, inst) && conversion_goes_down(conversion))
    warn(check, 1U << HALF_IN_VECTORS, "this conversion does to a function of the compiler's runtime");
}

static bool is_plain_call(const AbiCheck *check, const Body *body, const Inst *call) {
  const Module *const module = check->conversion->module;
  bool is_plain = check->is_plain[call->element_type];
  for (uint32_t i = type_at(module, call->element_type)->member_count; i < call->call.argument_count; i++)
    is_plain &= check->is_plain[value_type(module, body, call_arguments(body, call)[i])];
  return is_plain;
}

// Threads only pick out the bodies that need a closer look.
static bool check_body(Conversion *conversion, Body *body, void *check) {
  const OpcodeMask opcodes = CALL_OPCODES | OPCODE_BIT(OP_FPTRUNC) | OPCODE_BIT(OP_FPEXT);
  if (!conversion->is_shared) {
    convert_insts_of(conversion, body, opcodes, check_inst, check);
    return true;
  }
  for (const Inst *inst = body->insts.items, *const end = inst + body->insts.count; inst < end; inst++) {
    if (OPCODE_BIT(inst->opcode) & opcodes &&
        (opcode_is_call((Opcode)inst->opcode) ? !is_plain_call(check, body, inst)
                                              : converts_half(conversion->module, body, inst)))
      return false;
  }
  return true;
}

static void note_reached(AbiCheck *check, const ValueId *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    check->is_reached[value_global(values[i])] = true;
}

static bool is_reached(AbiCheck *check, GlobalId function) {
  const Module *const module = check->conversion->module;
  if (check->is_reached)
    return check->is_reached[function];
  check->is_reached = ARENA_NEW(check->conversion->arena, bool, module->globals.count);
  for (uint32_t i = 0; i < constant_count(module); i++)
    note_reached(check, constant_at(module, (ValueId)i)->operands,
                 constant_at(module, (ValueId)i)->operand_count);
  for (uint32_t i = 0; i < module->order.count; i++) {
    const Global *const global = global_at(module, module->order.items[i]);
    note_reached(check, global->operands, GLOBAL_OPERAND_COUNT);
    for (uint32_t k = 0; global->body && k < global->body->insts.count; k++) {
      const Inst *const inst = &global->body->insts.items[k];
      const bool is_call = opcode_is_call((Opcode)inst->opcode);
      note_reached(check, inst_operands(global->body, inst) + is_call, inst->operand_count - is_call);
    }
  }
  return check->is_reached[function];
}

static AttrSetId check_definition(Conversion *conversion, Global *function, AttrSetId attrs, void *context) {
  AbiCheck *const check = context;
  const Type *const type = type_at(conversion->module, function->value_type);
  if (!function->body || check->is_plain[function->value_type])
    return attrs;
  Passing passing = {0};
  pass_value(check, &passing, type->element, true, 0);
  for (uint32_t i = 0; i < type->member_count; i++)
    pass_argument(check, &passing, type->members[i], function->attrs, i);
  if (passing.met & check->crossed &&
      (!global_is_local(function) || is_reached(check, conversion->site.global)))
    warn(check, passing.met, "the callers of this function do");
  return attrs;
}

// A part that comes later in the table than its whole counts as not plain, which only costs time.
static bool *find_plain_types(const Module *module, Arena *arena) {
  bool *const is_plain = ARENA_NEW(arena, bool, type_count(module));
  for (uint32_t id = 0; id < type_count(module); id++) {
    const Type *const type = type_at(module, (TypeId)id);
    bool plain = id != TY_HALF && id != TY_FP128 && !(type->kind == TYPE_INTEGER && type->size > 64) &&
                 (type->kind == TYPE_POINTER || !type->element || is_plain[type->element]);
    for (uint32_t i = 0; i < type->member_count; i++)
      plain &= is_plain[type->members[i]];
    is_plain[id] = plain;
  }
  return is_plain;
}

void warn_of_abi_changes(Conversion *conversion) {
  const Module *const module = conversion->module;
  AbiCheck check = {.conversion = conversion};
  for (uint32_t i = 0; i < CHANGE_COUNT; i++) {
    if (is_for(conversion, changes[i].platform) && (back_end_leaves(conversion, changes[i].releases) ||
                                                    back_end_enters(conversion, changes[i].releases)))
      check.crossed |= 1U << i;
  }
  if (!check.crossed)
    return;
  layout_init(&check.layout, module, conversion->arena);
  check.is_plain = find_plain_types(module, conversion->arena);
  convert_each_body(conversion, check_body, &check);
  convert_each_function(conversion, check_definition, &check);
}
