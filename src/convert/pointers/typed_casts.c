// Typed pointers for instructions: first the types of results, then a cast for each operand that needs one.
#include "convert/pointers/typed_pointers.h"

#include "edit/remap.h"
#include "intrinsics/intrinsic.h"

// Results.

static ValueId retyped_asm(Conversion *conversion, ValueId callee, TypeId signature) {
  Constant head = *constant_at(conversion->module, callee);
  head.element_type = signature;
  head.type = typed_pointer_to(conversion, signature, head.type);
  return constant_remake(conversion->module, callee, &head, NULL);
}

// A call that agreed with its callee stays direct. An intrinsic has a declaration for each set of pointees.
static void type_call(Conversion *conversion, const Body *body, Inst *call, const TypeId *plain_signatures) {
  const Module *const module = conversion->module;
  ValueId *const callee = inst_operands(body, call);
  const GlobalId global = value_global(*callee);
  const bool direct = global && plain_signatures[global] == call->element_type;
  const TypeId declared = direct ? global_at(module, global)->value_type : call->element_type;
  call->element_type = typed_signature(conversion, declared, call->call.attrs, STR(""));
  if (direct && call->element_type != declared &&
      target_in(conversion, intrinsic_find(global_name(module, global)).releases)) {
    const Str name = global_name(module, global);
    call->element_type = typed_signature(conversion, call->element_type, ATTR_LIST_EMPTY, name);
    const GlobalId fitting = convert_declare_intrinsic(conversion, name, call->element_type);
    *callee = fitting ? global_value(fitting) : *callee;
  } else if (direct && call->element_type != declared && is_intrinsic_name(global_name(module, global))) {
    convert_refuse(conversion, WITH_OPAQUE_POINTERS,
                   "a call that gives its own pointee to the unknown intrinsic %G", global);
  } else if (constant_kind(module, *callee) == CONSTANT_ASM) {
    *callee = retyped_asm(conversion, *callee, call->element_type);
  }
  call->type = type_at(module, call->element_type)->element;
}

// Whether type_call may have to declare an intrinsic for it, which only one thread can do.
static bool may_need_declaration(const Module *module, const Body *body, const Inst *call) {
  if (!call->call.attrs || !is_intrinsic_name(global_name(module, value_global(call_callee(body, call)))))
    return false;
  const AttrList *const list = attr_list_at(module, call->call.attrs);
  for (uint32_t slot = SLOT_FIRST_PARAM; slot < list->count; slot++) {
    if (typed_attribute_pointee(module, attr_set_at(module, list->sets[slot])))
      return true;
  }
  return false;
}

static inline void type_result(Conversion *conversion, Body *body, Inst *inst, void *plain_signatures) {
  const Operands operands = {inst_operands(body, inst), inst->operand_count};
  if (inst->opcode == OP_ALLOCA)
    inst->type = typed_pointer_to(conversion, inst->element_type, inst->type);
  else if (inst->opcode == OP_GETELEMENTPTR)
    inst->type = typed_gep_result(conversion, inst->element_type, operands, inst->type);
  else if (opcode_is_call((Opcode)inst->opcode))
    type_call(conversion, body, inst, plain_signatures);
}

// Operands.

static TypeId argument_type(Conversion *conversion, const Inst *call, uint32_t index, TypeId type) {
  const Module *const module = conversion->module;
  const Type *const signature = type_at(module, call->element_type);
  if (index < signature->member_count)
    return signature->members[index];
  const AttrSet *const attrs = attrs_in(module, call->call.attrs, SLOT_FIRST_PARAM + index);
  const TypeId pointee = typed_attribute_pointee(module, attrs);
  return typed_pointer_to(conversion, pointee ? pointee : TY_I8, type);
}

// The type that the operand must have, given the one that it has.
static TypeId wanted_type(Conversion *conversion, const Body *body, const Inst *inst, uint32_t index,
                          TypeId type) {
  const ValueId *const operands = inst_operands(body, inst);
  if (inst->opcode == OP_BITCAST || inst->opcode == OP_PTRTOINT)
    return type;
  ValueId stored = VALUE_NONE;
  switch ((Opcode)inst->opcode) {
  case OP_LOAD: return typed_pointer_to(conversion, inst->type, type);
  case OP_GETELEMENTPTR: return typed_pointer_to(conversion, inst->element_type, type);
  case OP_STORE: stored = index ? operands[0] : VALUE_NONE; break;
  case OP_CMPXCHG:
  case OP_ATOMICRMW: stored = index ? VALUE_NONE : operands[1]; break;
  case OP_CALL:
  case OP_INVOKE:
  case OP_CALLBR:
    if (!index)
      return typed_pointer_to(conversion, inst->element_type, type);
    return index <= inst->call.argument_count ? argument_type(conversion, inst, index - 1, type) : type;
  case OP_CATCHPAD:
  case OP_CLEANUPPAD: return type;
#include "lang/uniform_opcode_cases.def"
  case OP_RET:
  case OP_BR:
  case OP_SWITCH:
  case OP_INDIRECTBR:
  case OP_RESUME:
  case OP_UNREACHABLE:
  case OP_CLEANUPRET:
  case OP_CATCHRET:
  case OP_CATCHSWITCH:
  case OP_FNEG:
  case OP_ALLOCA:
  case OP_FENCE:
  case OP_ICMP:
  case OP_FCMP:
  case OP_PHI:
  case OP_SELECT:
  case OP_FREEZE:
  case OP_VA_ARG:
  case OP_EXTRACTELEMENT:
  case OP_INSERTELEMENT:
  case OP_SHUFFLEVECTOR:
  case OP_EXTRACTVALUE:
  case OP_INSERTVALUE:
  case OP_LANDINGPAD: break;
  }
  const TypeId pointee =
      stored ? typed_plain(conversion, value_type(conversion->module, body, stored)) : TY_I8;
  return typed_pointer_to(conversion, pointee, type);
}

typedef struct Casts {
  HashMap made;     // by type and value; each serves to the end of its block
  HashMap incoming; // for phis, by value; each stands right after the definition and serves the whole body
} Casts;

static ValueId cast_once(Rewriter *rewriter, HashMap *made, ValueId value, TypeId type) {
  uint32_t *const cast = hash_map_slot(rewriter->arena, made, (uint64_t)type << 32 | value);
  if (!*cast)
    *cast = rewrite_cast(rewriter, OP_BITCAST, value, type);
  return (ValueId)*cast;
}

// A predecessor may have no room for a cast, but there is always some after an alloca, getelementptr or call.
static ValueId cast_for_phi(Rewriter *rewriter, Casts *casts, ValueId value, TypeId type) {
  if (value_kind(value) == VALUE_INST)
    rewrite_after(rewriter, value_index(value));
  else
    rewrite_at_entry(rewriter);
  return cast_once(rewriter, &casts->incoming, value, type);
}

static NOINLINE void cast_operand(Conversion *conversion, const Body *body, const Inst *inst, uint32_t index,
                                  TypeId wanted, Casts *casts) {
  const ValueId value = inst_operands(body, inst)[index];
  Rewriter *const rewriter = convert_edit(conversion, body, inst);
  ValueId cast = VALUE_NONE;
  if (value_is_constant(value))
    cast = typed_constant_cast(conversion, value, wanted);
  else if (inst->opcode == OP_PHI)
    cast = cast_for_phi(rewriter, casts, value, wanted);
  else
    cast = cast_once(rewriter, &casts->made, value, wanted);
  rewriter->work.operands.items[inst->first_operand + index] = cast;
}

static inline void cast_operands(Conversion *conversion, Body *body, Inst *inst, void *context) {
  const Module *const module = conversion->module;
  Casts *const casts = context;
  const ValueId *const operands = inst_operands(body, inst);
  for (uint32_t i = 0, count = inst->opcode == OP_BR ? 0 : inst->operand_count; i < count; i++) {
    const TypeId type = value_type(module, body, operands[i]);
    if (type < TY_PTR || !type_is_pointer(module, type_scalar(module, type)))
      continue;
    const TypeId wanted = wanted_type(conversion, body, inst, i, type);
    if (wanted != type)
      cast_operand(conversion, body, inst, i, wanted, casts);
  }
  if (opcode_is_terminator((Opcode)inst->opcode))
    hash_map_clear(&casts->made);
}

static bool cast_in_body(Conversion *conversion, Body *body, void *plain_signatures) {
  for (uint32_t i = 0; conversion->is_shared && i < body->insts.count; i++) {
    const Inst *const inst = &body->insts.items[i];
    if (opcode_is_call((Opcode)inst->opcode) && may_need_declaration(conversion->module, body, inst))
      return false;
  }
  if (!conversion->thread_state)
    conversion->thread_state = ARENA_NEW(conversion->arena, Casts, 1);
  Casts *const casts = conversion->thread_state;
  hash_map_clear(&casts->incoming);
  convert_insts_of(conversion, body, CALL_OPCODES | OPCODE_BIT(OP_ALLOCA) | OPCODE_BIT(OP_GETELEMENTPTR),
                   type_result, plain_signatures);
  convert_insts_of(conversion, body, ANY_OPCODE, cast_operands, casts);
  return true;
}

void typed_cast_in_bodies(Conversion *conversion, TypeId *plain_signatures) {
  convert_each_body(conversion, cast_in_body, plain_signatures);
}
