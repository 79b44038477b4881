// Instructions and constants as bitcode had them before LLVM 14.
#include "bitcode/read/old_forms.h"
#include "bitcode/read/operands.h"
#include "lift/old_code.h"

// LLVM 3.2 and 3.3 start the record with this in bits 16 and up, and a hash of the cases below.
enum { RANGES_MAGIC = 0x4B5, RANGES_MAGIC_SHIFT = 16, LONGEST_RANGE = 256 };

static bool changes_address_space(const Module *module, TypeId from, TypeId to) {
  return type_is_pointer(module, type_scalar(module, from)) &&
         type_is_pointer(module, type_scalar(module, to)) &&
         type_address_space(module, from) != type_address_space(module, to);
}

void lift_bitcast(Decoder *d, Inst *cast, TypeId source) {
  if (!changes_address_space(d->module, source, cast->type))
    return;
  const TypeId result = cast->type;
  cast->opcode = OP_PTRTOINT;
  cast->type = type_shaped_like(d->module, source, TY_I64);
  const ValueId number = end_inst(d);
  begin_inst(d, OP_INTTOPTR)->type = result;
  body_add_operand(d->body, number);
}

ValueId lift_constant_bitcast(const Module *module, ValueId value, TypeId type) {
  const TypeId source = value_type(module, NULL, value);
  if (!changes_address_space(module, source, type))
    return constant_cast(module, OP_BITCAST, value, type);
  const ValueId number = constant_cast(module, OP_PTRTOINT, value, type_shaped_like(module, source, TY_I64));
  return constant_cast(module, OP_INTTOPTR, number, type);
}

// The marker of Objective-C's ARC had a comment sign that the assembler for arm64 does not take.
StrId lift_asm_text(Decoder *d, Str text) {
  if (!str_starts_with(text, STR("mov\tfp")) ||
      !str_ends_with(text, STR("objc_retainAutoreleaseReturnValue")))
    return module_intern(d->module, text);
  char *const copy = arena_copy(d->arena, text.data, text.size);
  char *const sign = memchr(copy, '#', text.size);
  if (sign && str_starts_with(str_between(sign, copy + text.size), STR("# marker")))
    *sign = ';';
  return module_intern(d->module, (Str){copy, text.size});
}

bool is_switch_with_ranges(const Decoder *d) {
  return fields_left(d) && *d->in.next >> RANGES_MAGIC_SHIFT == RANGES_MAGIC;
}

static ValueId take_case(Decoder *d, TypeId type) {
  return take_wide_int(d, type, type_at(d->module, type)->size > 64 ? take(d) : 1);
}

static void add_case(Decoder *d, ValueId value) {
  body_add_operand(d->body, value);
  body_add_operand(d->body, VALUE_NONE); // its block comes after all the ranges that lead there
}

static void add_range(Decoder *d, TypeId type) {
  const bool is_single = take(d);
  const ValueId first = take_case(d, type);
  add_case(d, first);
  if (is_single)
    return;
  uint64_t low = 0;
  uint64_t high = 0;
  if (!constant_as_unsigned(d->module, first, &low) ||
      !constant_as_unsigned(d->module, take_case(d, type), &high) || high < low ||
      high - low >= LONGEST_RANGE)
    guard_over_limit("a range of cases in an old `switch` may have at most 256 values, all below 2^64");
  while (low++ < high)
    add_case(d, constant_wide_int(d->module, type, (BigInt){(const uint64_t[]){low, 0}, 2}));
}

void decode_switch_with_ranges(Decoder *d) {
  take(d);
  const TypeId type = take_type(d);
  if (!type_is_integer(d->module, type))
    bits_fail(&d->in, "a `switch` cannot have the type %T", type);
  add_value(d, type);
  add_block(d);
  for (uint64_t cases = take(d); cases; cases--) {
    const uint32_t first = d->body->operands.count;
    for (uint64_t ranges = take(d); ranges; ranges--)
      add_range(d, type);
    const ValueId block = take_block(d);
    for (uint32_t i = first + 1; i < d->body->operands.count; i += 2)
      d->body->operands.items[i] = block;
  }
}

// An old module is read whole before anything else looks at it, so its function may be written to here.
void lift_personality(const Decoder *d, ValueId personality) {
  Global *const function = global_at(d->module, d->body->function);
  if (!is_old(d))
    fail_unknown_record(d);
  if (!value_is_constant(personality) || (function->personality && function->personality != personality))
    bits_fail(&d->in, "the landing pads of a function must name one constant as their personality");
  function->personality = personality;
}

void decode_unwind(const Decoder *d, Inst *inst) {
  if (!is_old(d) || d->tables->version != VERSION_ABSOLUTE_OPERANDS)
    fail_unknown_record(d);
  inst->opcode = OP_UNREACHABLE;
  inst->flags = FLAG_STAND_IN;
}

void lift_cmpxchg_result(Decoder *d, TypeId value) {
  const ValueId pair = end_inst(d);
  begin_inst(d, OP_EXTRACTVALUE)->type = value;
  body_add_operand(d->body, pair);
  body_add_operand(d->body, value_make(VALUE_LITERAL, 0));
}
