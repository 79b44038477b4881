// Lifting the calls of the intrinsics that only bytecode had.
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

static ValueId first_argument(const OldIntrinsicCall *call) {
  if (kind_is_float(kind_of(call->d, call->types[0])) || kind_is_float(kind_of(call->d, call->result)))
    no_modern_form(call->d, "@%S is declared with floating-point types", call->callee->name);
  return kind_of(call->d, call->result) == KIND_VOID ? VALUE_NONE
                                                     : argument_as(call, 0, lifted(call->d, call->result));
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
  const uint8_t lifting = call->callee->intrinsic->lifting;
  const uint32_t flags = lifting == AS_VOLATILE_LOAD || lifting == AS_VOLATILE_STORE ? FLAG_VOLATILE : 0;
  switch (lifting) {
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

ValueId lift_bytecode_intrinsic(BytecodeDecoder *d, const OldGlobal *callee, const ValueId *arguments) {
  if (callee->intrinsic->lifting < LIFTING_COUNT)
    return lift_intrinsic_call(&(OldCall){d->code, d->source->runtime, callee->intrinsic, callee->replacement,
                                          type_at(d->module, lifted(d, part_of(d, callee->type, 0))),
                                          arguments});
  const OldType *const signature = old_type(d, part_of(d, callee->type, 0));
  const OldTypeId *const parts = d->source->parts.items + signature->first_part;
  return lift_by_row(
      &(OldIntrinsicCall){d, callee, parts[0], parts + 1, arguments, signature->part_count - 1});
}
