// Atomic operations that a release lacks, made from those that it has.
#include "convert/steps.h"

#include "convert/properties.h"
#include "ir/layout.h"
#include "ir/typing.h"
#include "support/pattern.h"

static ValueId call_binary(Conversion *conversion, Str name, ValueId left, ValueId right) {
  const TypeId type = rewrite_type(&conversion->rewriter, left);
  const TypeId signature = type_function(conversion->module, type, (const TypeId[]){type, type}, 2, false);
  const GlobalId callee = convert_declare_intrinsic(conversion, name, signature);
  return callee ? rewrite_call(&conversion->rewriter, callee, (const ValueId[]){left, right}, 2) : left;
}

static ValueId number_like(const Rewriter *rewriter, ValueId value, int64_t number) {
  return integer_in_each_lane(rewriter->module, rewrite_type(rewriter, value), number);
}

static ValueId increment_wrapping(Rewriter *rewriter, ValueId old, ValueId limit) {
  const ValueId wraps = rewrite_compare(rewriter, ICMP_UGE, old, limit);
  const ValueId next = rewrite_binary(rewriter, OP_ADD, old, number_like(rewriter, old, 1));
  return rewrite_select(rewriter, wraps, number_like(rewriter, old, 0), next);
}

// Zero steps down to the largest number, so one comparison covers both ways of wrapping.
static ValueId decrement_wrapping(Rewriter *rewriter, ValueId old, ValueId limit) {
  const ValueId next = rewrite_binary(rewriter, OP_SUB, old, number_like(rewriter, old, 1));
  return rewrite_select(rewriter, rewrite_compare(rewriter, ICMP_UGE, next, limit), limit, next);
}

static ValueId subtract_if_possible(Rewriter *rewriter, ValueId old, ValueId operand) {
  const ValueId possible = rewrite_compare(rewriter, ICMP_UGE, old, operand);
  return rewrite_select(rewriter, possible, rewrite_binary(rewriter, OP_SUB, old, operand), old);
}

static ValueId updated(Conversion *conversion, uint8_t operation, ValueId old, ValueId operand) {
  Rewriter *const rewriter = &conversion->rewriter;
  switch (operation) {
  case RMW_ADD: return rewrite_binary(rewriter, OP_ADD, old, operand);
  case RMW_SUB: return rewrite_binary(rewriter, OP_SUB, old, operand);
  case RMW_AND: return rewrite_binary(rewriter, OP_AND, old, operand);
  case RMW_OR: return rewrite_binary(rewriter, OP_OR, old, operand);
  case RMW_XOR: return rewrite_binary(rewriter, OP_XOR, old, operand);
  case RMW_NAND:
    return rewrite_binary(rewriter, OP_XOR, rewrite_binary(rewriter, OP_AND, old, operand),
                          number_like(rewriter, old, -1));
  case RMW_MAX: return call_binary(conversion, STR("llvm.smax"), old, operand);
  case RMW_MIN: return call_binary(conversion, STR("llvm.smin"), old, operand);
  case RMW_UMAX: return call_binary(conversion, STR("llvm.umax"), old, operand);
  case RMW_UMIN: return call_binary(conversion, STR("llvm.umin"), old, operand);
  case RMW_FMAXIMUMNUM: return call_binary(conversion, STR("llvm.maximumnum"), old, operand);
  case RMW_FMINIMUMNUM: return call_binary(conversion, STR("llvm.minimumnum"), old, operand);
  case RMW_FADD: return rewrite_binary(rewriter, OP_FADD, old, operand);
  case RMW_FSUB: return rewrite_binary(rewriter, OP_FSUB, old, operand);
  case RMW_FMAX: return call_binary(conversion, STR("llvm.maxnum"), old, operand);
  case RMW_FMIN: return call_binary(conversion, STR("llvm.minnum"), old, operand);
  case RMW_FMAXIMUM: return call_binary(conversion, STR("llvm.maximum"), old, operand);
  case RMW_FMINIMUM: return call_binary(conversion, STR("llvm.minimum"), old, operand);
  case RMW_UINC_WRAP: return increment_wrapping(rewriter, old, operand);
  case RMW_UDEC_WRAP: return decrement_wrapping(rewriter, old, operand);
  case RMW_USUB_COND: return subtract_if_possible(rewriter, old, operand);
  case RMW_USUB_SAT: return call_binary(conversion, STR("llvm.usub.sat"), old, operand);
  default: return operand;
  }
}

// The integer type of the same size, or TY_NONE if there is none. A vector of pointers has none.
static TypeId bits_of(Layout *layout, TypeId type) {
  const Module *const module = layout->module;
  const TypeLayout measured = layout_of(layout, type);
  if (!type_is_pointer(module, type) && (measured.scalable || !type_primitive_bits(module, type)))
    return TY_NONE;
  return measured.bits <= INTEGER_BITS_LIMIT ? type_integer(module, (uint32_t)measured.bits) : TY_NONE;
}

static ValueId recast(Rewriter *rewriter, ValueId value, TypeId type) {
  const TypeId from = rewrite_type(rewriter, value);
  if (from == type)
    return value;
  if (type_is_pointer(rewriter->module, from))
    return rewrite_cast(rewriter, OP_PTRTOINT, value, type);
  return rewrite_cast(rewriter, type_is_pointer(rewriter->module, type) ? OP_INTTOPTR : OP_BITCAST, value,
                      type);
}

// An access like `model`, without its name and attachments.
static Inst access_like(const Inst *model, Opcode opcode, TypeId type) {
  return (Inst){.opcode = (uint8_t)opcode,
                .flags = model->flags & FLAG_VOLATILE,
                .type = type,
                .memory = model->memory};
}

static ValueId extract(Rewriter *rewriter, ValueId pair, uint32_t index) {
  const TypeId type = type_element_at(rewriter->module, rewrite_type(rewriter, pair), index);
  return rewrite_emit(rewriter, OP_EXTRACTVALUE, type,
                      (const ValueId[]){pair, value_make(VALUE_LITERAL, index)}, 2);
}

// The first guess is zero, which saves a load: a failed exchange reads the value.
static ValueId exchange_until_done(Conversion *conversion, const Inst *rmw, const ValueId *operands,
                                   TypeId bits) {
  Rewriter *const rewriter = &conversion->rewriter;
  const NewLoop loop = rewrite_open_loop(rewriter);
  const ValueId guess = rewrite_emit(rewriter, OP_PHI, bits, NULL, 0);
  const ValueId old = recast(rewriter, guess, rmw->type);
  const ValueId next = recast(rewriter, updated(conversion, rmw->operation, old, operands[1]), bits);
  Inst exchange = access_like(rmw, OP_CMPXCHG, cmpxchg_result_type(conversion->module, bits));
  exchange.memory.failure_ordering = ORDERING_MONOTONIC;
  const ValueId outcome =
      rewrite_access(rewriter, exchange, (const ValueId[]){operands[0], guess, next}, 3, rmw);
  const ValueId incoming[] = {constant_zero(conversion->module, bits), loop.preheader,
                              extract(rewriter, outcome, 0), loop.head};
  rewrite_set_operands(rewriter, value_index(guess), incoming, COUNT_OF(incoming));
  rewrite_emit(rewriter, OP_BR, TY_VOID,
               (const ValueId[]){extract(rewriter, outcome, 1), loop.exit, loop.head}, 3);
  return old;
}

// The same access, to an integer.
static ValueId access_bits(Rewriter *rewriter, const Inst *inst, const ValueId *operands, TypeId bits) {
  const Inst access = access_like(inst, (Opcode)inst->opcode, inst->opcode == OP_STORE ? TY_VOID : bits);
  ValueId changed[] = {operands[0], operands[inst->operand_count - 1]};
  if (inst->opcode != OP_LOAD) {
    const uint32_t stored = inst->opcode == OP_STORE ? 0 : 1;
    changed[stored] = recast(rewriter, operands[stored], bits);
  }
  return recast(rewriter, rewrite_access(rewriter, access, changed, inst->operand_count, inst), inst->type);
}

// Before `atomicrmw fadd`, NVPTX has intrinsics for it. VALUE_NONE if none fits.
static ValueId add_on_nvptx(Conversion *conversion, const Body *body, const Inst *inst) {
  const Module *const module = conversion->module;
  if (inst->opcode != OP_ATOMICRMW || inst->operation != RMW_FADD || !is_for(conversion, ON_NVPTX))
    return VALUE_NONE;
  const AttrSetId attrs =
      attr_list_slot(attr_list_at(module, global_at(module, body->function)->attrs), SLOT_FUNCTION);
  const bool adds_doubles =
      !pattern_is("sm_{2,3,5}{0,1,2,3,5,7}", string_in(conversion, attrs, STR("target-cpu")));
  if (inst->type != TY_FLOAT && (inst->type != TY_DOUBLE || !adds_doubles))
    return VALUE_NONE;
  const ValueId *const operands = inst_operands(body, inst);
  const TypeId params[] = {value_type(module, body, operands[0]), inst->type};
  const GlobalId callee = convert_declare_intrinsic(
      conversion,
      inst->type == TY_FLOAT ? STR("llvm.nvvm.atomic.load.add.f32") : STR("llvm.nvvm.atomic.load.add.f64"),
      type_function(module, inst->type, params, COUNT_OF(params), false));
  return callee ? rewrite_call(&conversion->rewriter, callee, operands, COUNT_OF(params)) : VALUE_NONE;
}

static Releases releases_with_atomic(const Module *module, const Inst *inst, TypeId type) {
  if (inst->opcode != OP_ATOMICRMW)
    return type_is_vector(module, type) ? WITH_VECTOR_LOADS_AND_STORES : ALL_RELEASES;
  if (inst->operation == RMW_XCHG)
    return type_is_pointer(module, type) ? WITH_POINTER_EXCHANGE
           : type_is_float(type)         ? WITH_FLOAT_EXCHANGE
                                         : ALL_RELEASES;
  const Keyword *const word = keyword_for(GROUP_RMW, inst->operation, ALL_RELEASES);
  const Releases releases = word ? word->releases : ALL_RELEASES;
  const TypeId scalar = type_scalar(module, type);
  if (!type_is_integer(module, scalar) && !rmw_works_on_floats(inst->operation))
    return ALL_RELEASES; // it is invalid everywhere
  if (scalar == type)
    return releases;
  return releases & (type_is_float(scalar) ? WITH_VECTOR_RMW : WITH_INTEGER_VECTOR_RMW);
}

// AArch64's looks for a function of the runtime, and there is none for the newer integer operations.
static bool defeats_back_end(const Conversion *conversion, const Inst *inst, TypeId type) {
  if (is_for(conversion, ON_SYSTEMZ))
    return type_is_float(type) && back_end_leaves(conversion, WITH_SYSTEMZ_FLOAT_ATOMICS);
  return is_for(conversion, ON_AARCH64) && back_end_leaves(conversion, SINCE(22)) &&
         inst->opcode == OP_ATOMICRMW &&
         (inst->operation == RMW_UINC_WRAP || inst->operation == RMW_UDEC_WRAP ||
          inst->operation == RMW_USUB_COND || inst->operation == RMW_USUB_SAT);
}

static void expand_atomic(Conversion *conversion, Body *body, Inst *inst, void *layout) {
  const Module *const module = conversion->module;
  const bool is_access = inst->opcode == OP_LOAD || inst->opcode == OP_STORE;
  if (inst->opcode != OP_ATOMICRMW && !(is_access && inst->memory.ordering))
    return;
  const ValueId *const operands = inst_operands(body, inst);
  const TypeId type = inst->opcode == OP_STORE ? value_type(module, body, operands[0]) : inst->type;
  const Releases releases = releases_with_atomic(module, inst, type);
  if (!conversion_leaves(conversion, releases) && !defeats_back_end(conversion, inst, type))
    return;
  const TypeId bits = bits_of(layout, type);
  if (!bits) {
    convert_refuse(conversion, releases, "an atomic `%s` of %T", opcode_info[inst->opcode].keyword, type);
    return;
  }
  Rewriter *const rewriter = convert_edit(conversion, body, inst);
  ValueId result = add_on_nvptx(conversion, body, inst);
  if (!result) {
    ValueId recast_operands[] = {operands[0], operands[inst->operand_count - 1]};
    ValueId *const address = &recast_operands[inst->opcode == OP_STORE];
    const TypeId pointer =
        type_pointer(module, bits, type_address_space(module, rewrite_type(rewriter, *address)));
    if (rewrite_type(rewriter, *address) != pointer)
      *address = rewrite_cast(rewriter, OP_BITCAST, *address, pointer);
    result = is_access || inst->operation == RMW_XCHG
                 ? access_bits(rewriter, inst, recast_operands, bits)
                 : exchange_until_done(conversion, inst, recast_operands, bits);
  }
  rewrite_replace(rewriter, inst_index(body, inst), result);
}

// One `atomicrmw` for each element.
static void split_elementwise(Conversion *conversion, Body *body, Inst *inst, void *layout) {
  const Module *const module = conversion->module;
  if (inst->opcode != OP_ATOMICRMW || !(inst->flags & FLAG_ELEMENTWISE))
    return;
  const TypeId scalar = type_scalar(module, inst->type);
  const TypeLayout element = layout_of(layout, scalar);
  const uint64_t lanes = type_length(module, inst->type);
  if (lanes > LANE_LIMIT || element.bits != 8 * layout_alloc_size(element)) {
    convert_refuse(conversion, opcode_flag_releases(OP_ATOMICRMW, FLAG_ELEMENTWISE),
                   "an `elementwise` update of %T", inst->type);
    return;
  }
  const ValueId *const operands = inst_operands(body, inst);
  Rewriter *const rewriter = convert_edit(conversion, body, inst);
  ValueId result = constant_poison(module, inst->type);
  for (uint32_t lane = 0; lane < lanes; lane++) {
    const ValueId index = constant_int(module, TY_I32, lane);
    const Inst step = {
        .opcode = OP_GETELEMENTPTR, .type = rewrite_type(rewriter, operands[0]), .element_type = scalar};
    const ValueId address = rewrite_insert(rewriter, step, (const ValueId[]){operands[0], index}, 2);
    const ValueId operand =
        rewrite_emit(rewriter, OP_EXTRACTELEMENT, scalar, (const ValueId[]){operands[1], index}, 2);
    Inst update = access_like(inst, OP_ATOMICRMW, scalar);
    update.operation = inst->operation;
    update.memory.align =
        align_of_bytes(min_u64(align_bytes(inst->memory.align), layout_alloc_size(element)));
    const ValueId old = rewrite_access(rewriter, update, (const ValueId[]){address, operand}, 2, inst);
    result = rewrite_emit(rewriter, OP_INSERTELEMENT, inst->type, (const ValueId[]){result, old, index}, 3);
  }
  rewrite_replace(rewriter, inst_index(body, inst), result);
}

void expand_atomics(Conversion *conversion) {
  Layout layout;
  layout_init(&layout, conversion->module, conversion->arena);
  if (conversion_leaves(conversion, opcode_flag_releases(OP_ATOMICRMW, FLAG_ELEMENTWISE)))
    convert_each_inst(conversion, OPCODE_BIT(OP_ATOMICRMW), split_elementwise, &layout);
  for (uint32_t i = 0; i < conversion->module->order.count; i++) {
    Body *const body = global_at(conversion->module, conversion->module->order.items[i])->body;
    if (body && body->census.has_orderings)
      convert_insts_of(conversion, body, ANY_OPCODE, expand_atomic, &layout);
  }
}
