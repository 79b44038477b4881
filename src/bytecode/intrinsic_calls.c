// Lifting the calls of the old intrinsics.
#include "bytecode/body.h"
#include "bytecode/intrinsics.h"

typedef struct OldIntrinsicCall {
  BytecodeDecoder *d;
  const OldGlobal *callee;
  OldTypeId result;
  const OldTypeId *types;
  const ValueId *arguments;
  uint32_t count;
} OldIntrinsicCall;

static Operand argument(const OldIntrinsicCall *call, uint32_t index) {
  return (Operand){call->arguments[index], call->types[index]};
}

static ValueId argument_as(const OldIntrinsicCall *call, uint32_t index, TypeId type) {
  return lift_coerce(call->d->code, call->arguments[index], lifted(call->d, call->types[index]), type);
}

static ValueId call_replacement(const OldIntrinsicCall *call) {
  const Module *const module = call->d->module;
  const Type *const signature = type_at(module, call->callee->replacement->type);
  ValueId arguments[LIFT_MOST_ARGUMENTS] = {VALUE_NONE};
  for (uint32_t i = 0; i < signature->member_count; i++) {
    const char letter = call->callee->intrinsic->modern_prototype[i + 1];
    arguments[i] = is_digit(letter) ? constant_int(module, signature->members[i], letter - '0')
                                    : argument_as(call, i, signature->members[i]);
  }
  return lift_call(call->d->code, call->callee->replacement, arguments, signature->member_count);
}

static ValueId lift_same(const OldIntrinsicCall *call) {
  const ValueId value = call_replacement(call);
  return lift_coerce(call->d->code, value, rewrite_type(call->d->code, value), lifted(call->d, call->result));
}

static ValueId first_argument(const OldIntrinsicCall *call) {
  if (kind_is_float(kind_of(call->d, call->types[0])) || kind_is_float(kind_of(call->d, call->result)))
    no_modern_form(call->d, "@%S is declared with floating-point types", call->callee->name);
  return kind_of(call->d, call->result) == KIND_VOID ? VALUE_NONE
                                                     : argument_as(call, 0, lifted(call->d, call->result));
}

// An alignment of 0 meant 1, which is also what no attribute means.
static ValueId lift_transfer(const OldIntrinsicCall *call) {
  const Module *const module = call->d->module;
  const ValueId value = call_replacement(call);
  uint64_t bytes = 0;
  if (constant_as_unsigned(module, call->arguments[call->count - 1], &bytes) && is_power_of_two(bytes) &&
      bytes < 1ULL << ALIGNMENT_LOG2_LIMIT) {
    const AttrSetId aligned = attr_set_make(module, &(Attr){.kind = ATTR_ALIGN, .number = bytes}, 1);
    const bool has_source = kind_of(call->d, call->types[1]) == KIND_POINTER;
    const AttrSetId sets[] = {[SLOT_FIRST_PARAM] = aligned, has_source ? aligned : ATTR_SET_EMPTY};
    rewrite_inst(call->d->code, value_index(value))->call.attrs =
        attr_list_make(module, sets, COUNT_OF(sets));
  }
  return first_argument(call);
}

static ValueId lift_root(const OldIntrinsicCall *call) {
  global_at(call->d->module, call->d->function)->gc = module_intern(call->d->module, STR("shadow-stack"));
  return call_replacement(call);
}

static ValueId address_of(const OldIntrinsicCall *call, OldTypeId type) {
  return argument_as(call, call->count - 1, type_pointer(call->d->module, lifted(call->d, type), 0));
}

static void hold_list(const OldIntrinsicCall *call, ValueId address) {
  emit_store(call->d, list_at(call->d, address, part_of(call->d, call->types[0], 0)), call->arguments[0], 0);
}

static ValueId lift_by_row(const OldIntrinsicCall *call) {
  BytecodeDecoder *const d = call->d;
  const RuntimeDecls *const runtime = d->source->runtime;
  const Lifting lifting = (Lifting)call->callee->intrinsic->lifting;
  const uint32_t flags = lifting == AS_VOLATILE_LOAD || lifting == AS_VOLATILE_STORE ? FLAG_VOLATILE : 0;
  switch (lifting) {
  case AS_INTRINSIC: return lift_same(call);
  case AS_TRANSFER: return lift_transfer(call);
  case AS_ROOT: return lift_root(call);
  case AS_OPERAND: return first_argument(call);
  case AS_UNORDERED:
    return rewrite_insert(d->code, (Inst){.opcode = OP_FCMP, .predicate = FCMP_UNO, .type = TY_I1},
                          call->arguments, 2);
  case AS_LOAD:
  case AS_VOLATILE_LOAD: return emit_load(d, call->result, address_of(call, call->result), flags);
  case AS_STORE:
  case AS_VOLATILE_STORE: emit_store(d, argument(call, 0), address_of(call, call->types[0]), flags); break;
  case AS_NEW_LIST: return list_at(d, lift_va_start(d->code, runtime), call->result).value;
  case AS_HELD_LIST: hold_list(call, lift_va_start(d->code, runtime)); break;
  case AS_HELD_COPY:
    hold_list(call, lift_va_copy(d->code, runtime, list_address(d, argument(call, 1))));
    break;
  default: break;
  }
  return kind_of(d, call->result) == KIND_VOID ? VALUE_NONE
                                               : constant_zero(d->module, lifted(d, call->result));
}

ValueId lift_intrinsic_call(BytecodeDecoder *d, const OldGlobal *callee, const ValueId *arguments) {
  const OldType *const signature = old_type(d, part_of(d, callee->type, 0));
  const OldTypeId *const parts = d->source->parts.items + signature->first_part;
  return lift_by_row(
      &(OldIntrinsicCall){d, callee, parts[0], parts + 1, arguments, signature->part_count - 1});
}
