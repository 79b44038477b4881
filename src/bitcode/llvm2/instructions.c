// The instructions whose records are not those of LLVM 3.0.
#include "bitcode/llvm2/llvm2.h"

#include "bitcode/read/operands.h"
#include "ir/typing.h"
#include "lift/lift.h"
#include "lift/old_code.h"

enum { EARLY_ALLOCA_FIELDS = 3 };

static void extract_element(Decoder *d, Inst *inst) {
  inst->type = check_vector_element(d, add_typed_value(d));
  add_value(d, TY_I32);
}

static void insert_element(Decoder *d, Inst *inst) {
  inst->type = add_typed_value(d);
  add_value(d, check_vector_element(d, inst->type));
  add_value(d, TY_I32);
}

// `vicmp` and `vfcmp` gave integers as wide as their operands' elements, with the answer in the top bit.
static void compare(Decoder *d, Inst *inst) {
  const TypeId compared = take_comparison(d, inst);
  const TypeId element = type_scalar(d->module, compared);
  if (element == compared || element == TY_I1)
    return;
  const TypeId lane = check_integer_type(d, type_primitive_bits(d->module, element));
  const ValueId answers = end_inst(d);
  begin_inst(d, OP_SEXT)->type = type_shaped_like(d->module, compared, lane);
  body_add_operand(d->body, answers);
}

static ValueId insert_member(Decoder *d, TypeId type, ValueId whole, TypedValue member, uint32_t index) {
  if (index >= type_length(d->module, type) || (!fields_left(d) && index + 1 != type_length(d->module, type)))
    bits_fail(&d->in, "the values of a `ret` are not the members of %T", type);
  check_type(d, member.type, type_element_at(d->module, type, index));
  begin_inst(d, OP_INSERTVALUE)->type = type;
  body_add_operand(d->body, whole);
  body_add_operand(d->body, member.id);
  body_add_operand(d->body, value_make(VALUE_LITERAL, index));
  return end_inst(d);
}

// In 2.3 it lists the members of a struct.
static void ret(Decoder *d) {
  const TypeId type = body_signature(d->module, d->body)->element;
  const TypedValue first = fields_left(d) ? take_typed_value(d) : (TypedValue){VALUE_NONE, type};
  ValueId whole = first.id;
  if (type_kind(d->module, type) == TYPE_STRUCT && first.type != type) {
    whole = insert_member(d, type, constant_undef(d->module, type), first, 0);
    for (uint32_t index = 1; fields_left(d); index++)
      whole = insert_member(d, type, whole, take_typed_value(d), index);
  }
  begin_inst(d, OP_RET);
  if (whole)
    body_add_operand(d->body, whole);
}

static void allocate(Decoder *d, Inst *inst, uint32_t flags) {
  inst->flags = flags;
  const TypeId pointer = take_type(d);
  inst->element_type = check_pointee(d, pointer);
  if (!type_is_first_class(d->module, inst->element_type) ||
      !type_can_hold(d->module, TYPE_POINTER, inst->element_type))
    bits_fail(&d->in, "memory cannot be allocated for the type %T", inst->element_type);
  inst->type = type_pointer(d->module, inst->element_type, 0);
  add_value(d, TY_I32);
  const Align align = check_align(d, take(d));
  inst->memory.align = align ? align : default_alloca_align(d, inst->element_type);
}

static void release(Decoder *d, Inst *inst) {
  const TypedValue pointer = take_typed_value(d);
  check_pointee(d, pointer.type);
  inst->flags = FLAG_STAND_IN;
  inst->element_type = type_function(d->module, TY_VOID, &pointer.type, 1, false);
  inst->call.argument_count = 1;
  body_add_operand(d->body, constant_undef(d->module, type_pointer(d->module, inst->element_type, 0)));
  body_add_operand(d->body, pointer.id);
}

static void store(Decoder *d, Inst *inst) {
  const TypeId type = add_typed_value(d);
  if (!type_can_hold(d->module, TYPE_POINTER, type))
    bits_fail(&d->in, "a value of type %T cannot be stored", type);
  add_value(d, type_pointer(d->module, type, 0));
  finish_store(d, inst, type);
}

// The mask is a constant, so its type is always known, and the record of a shuffle is as in 3.0.
bool decode_llvm2_instruction(Decoder *d) {
  switch (d->in.code) {
  case LLVM2_FUNCTION_CODE_CALL: d->in.code = FUNCTION_CODE_CALL; return false;
  case LLVM2_FUNCTION_CODE_GETRESULT: d->in.code = FUNCTION_CODE_EXTRACT_VALUE; return false;
  case LLVM2_FUNCTION_CODE_LOCATION: d->in.code = FUNCTION_CODE_LOCATION; return false;
  case FUNCTION_CODE_EXTRACT_ELEMENT: extract_element(d, begin_inst(d, OP_EXTRACTELEMENT)); break;
  case FUNCTION_CODE_INSERT_ELEMENT: insert_element(d, begin_inst(d, OP_INSERTELEMENT)); break;
  case FUNCTION_CODE_COMPARE_OLD: compare(d, begin_inst(d, OP_NONE)); break;
  case FUNCTION_CODE_RET: ret(d); break;
  case LLVM2_FUNCTION_CODE_MALLOC: allocate(d, begin_inst(d, OP_ALLOCA), FLAG_STAND_IN); break;
  case LLVM2_FUNCTION_CODE_FREE: release(d, begin_inst(d, OP_CALL)); break;
  case LLVM2_FUNCTION_CODE_STORE: store(d, begin_inst(d, OP_STORE)); break;
  case FUNCTION_CODE_ALLOCA:
    if (fields_left(d) != EARLY_ALLOCA_FIELDS)
      return false;
    allocate(d, begin_inst(d, OP_ALLOCA), 0);
    break;
  default:
    if (d->in.code > FUNCTION_CODE_ATOMIC_STORE_OLD)
      fail_unknown_record(d);
    return false;
  }
  finish_instruction(d);
  return true;
}
