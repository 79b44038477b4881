// The instructions and globals that a release before LLVM 14 lacks, or has in a narrower form.
#include "convert/old/old.h"

#include "convert/fate.h"
#include "convert/steps.h"

// The value goes through memory that the optimiser may not look into. An integer is widened to whole bytes,
// since code generators trust the spare bits of what they load.
ValueId hide_value(Conversion *conversion, Layout *layout, uint32_t inst, ValueId value) {
  const Module *const module = conversion->module;
  Rewriter *const rewriter = &conversion->rewriter;
  const TypeId own = rewrite_type(rewriter, value);
  const Type *const scalar = type_at(module, type_scalar(module, own));
  TypeId type = own;
  if (scalar->kind == TYPE_INTEGER && scalar->size % 8)
    type = type_shaped_like(module, own, type_integer(module, (uint32_t)scalar->size / 8 * 8 + 8));
  const Align align = align_of_bytes(layout_of(layout, type).abi_align);
  const Inst alloca = {.opcode = OP_ALLOCA,
                       .type = type_pointer(module, type, layout->alloca_space),
                       .element_type = type,
                       .memory.align = align};
  rewrite_at_entry(rewriter);
  rewriter->location = MD_NONE;
  const ValueId slot =
      rewrite_insert(rewriter, alloca, (const ValueId[]){constant_int(module, TY_I32, 1)}, 1);
  rewrite_before(rewriter, inst);
  const ValueId stored[] = {type == own ? value : rewrite_cast(rewriter, OP_ZEXT, value, type), slot};
  Inst access = {.opcode = OP_STORE, .flags = FLAG_VOLATILE, .type = TY_VOID, .memory.align = align};
  rewrite_insert(rewriter, access, stored, 2);
  access.opcode = OP_LOAD;
  access.type = type;
  value = rewrite_insert(rewriter, access, &slot, 1);
  return type == own ? value : rewrite_cast(rewriter, OP_TRUNC, value, own);
}

static bool is_well_defined(const Module *module, const Body *body, ValueId value) {
  const ConstantKind kind = constant_kind(module, value);
  if (value_kind(value) == VALUE_ARGUMENT)
    return attr_set_has(
        attrs_in(module, global_at(module, body->function)->attrs, SLOT_FIRST_PARAM + value_index(value)),
        ATTR_NOUNDEF);
  return kind == CONSTANT_INT || kind == CONSTANT_FLOAT || kind == CONSTANT_ZERO || kind == CONSTANT_DATA;
}

static ValueId frozen(Conversion *conversion, Layout *layout, const Body *body, const Inst *inst) {
  const ValueId value = inst_operands(body, inst)[0];
  if (constant_is_undefined(conversion->module, value))
    return constant_zero(conversion->module, inst->type);
  return is_well_defined(conversion->module, body, value)
             ? value
             : hide_value(conversion, layout, inst_index(body, inst), value);
}

// Subtracting from -0 is what optimisers know, but it may leave the sign of a NaN as it was. A GPU promises
// no more, and a ppc_fp128 has two signs.
static ValueId negated(Conversion *conversion, const Inst *inst, ValueId value) {
  const Module *const module = conversion->module;
  Rewriter *const rewriter = &conversion->rewriter;
  const TypeId number = type_scalar(module, inst->type);
  const uint32_t bits = number == TY_PPC_FP128 ? 64 : simple_types[number].bits;
  if ((inst->flags & FLAG_NNAN) || number == TY_PPC_FP128 || is_for(conversion, ON_NVPTX)) {
    const FloatBits sign = {bits <= 64 ? 1ULL << (bits - 1) : 0, bits > 64 ? 1ULL << (bits - 65) : 0};
    const ValueId operands[] = {in_each_lane(module, inst->type, constant_float(module, number, sign)),
                                value};
    return rewrite_insert(rewriter,
                          (Inst){.opcode = OP_FSUB, .flags = inst->flags & FLAGS_FAST, .type = inst->type},
                          operands, 2);
  }
  const TypeId type = type_shaped_like(module, inst->type, type_integer(module, bits));
  const ValueId flipped = rewrite_binary(rewriter, OP_XOR, rewrite_cast(rewriter, OP_BITCAST, value, type),
                                         bit_run(conversion, type, bits - 1, bits));
  return rewrite_cast(rewriter, OP_BITCAST, flipped, inst->type);
}

// Older code generators go by the ordering for success alone, and take the value to be aligned to its size.
static void fit_atomic(Conversion *conversion, Layout *layout, const Body *body, Inst *inst) {
  const TypeId type = value_type(conversion->module, body, inst_operands(body, inst)[1]);
  if (align_bytes(inst->memory.align) < layout_store_size(layout_of(layout, type)))
    convert_refuse(conversion, WITH_ATOMIC_ALIGNMENT, "`%s` of %T with an alignment of only %U",
                   opcode_info[inst->opcode].keyword, type, align_bytes(inst->memory.align));
  if (inst->opcode != OP_CMPXCHG)
    return;
  if (inst->memory.failure_ordering > inst->memory.ordering)
    inst->memory.ordering = inst->memory.failure_ordering;
  else if (inst->memory.failure_ordering == ORDERING_ACQUIRE && inst->memory.ordering == ORDERING_RELEASE &&
           optimiser_lacks(conversion, WITH_STRONG_FAILURES))
    inst->memory.ordering = ORDERING_ACQ_REL;
}

// The first releases with scalable vectors take some results for vectors of a fixed length.
static void check_scalable_result(Conversion *conversion, Opcode opcode) {
  const Releases releases = opcode == OP_GETELEMENTPTR ? WITH_SCALABLE_ADDRESSES : WITH_SCALABLE_RESULTS;
  if ((opcode == OP_GETELEMENTPTR || opcode == OP_ICMP || opcode == OP_FCMP || opcode == OP_SHUFFLEVECTOR) &&
      target_in(conversion, WITH_SCALABLE_VECTORS) && !target_in(conversion, releases))
    convert_refuse(conversion, releases, "`%s` with a scalable result", opcode_info[opcode].keyword);
}

static void fit_in_place(Conversion *conversion, Body *body, Inst *inst, void *layout) {
  const Opcode opcode = (Opcode)inst->opcode;
  if ((opcode == OP_CMPXCHG || opcode == OP_ATOMICRMW) && !target_in(conversion, WITH_ATOMIC_ALIGNMENT))
    fit_atomic(conversion, layout, body, inst);
  if (opcode == OP_LOAD || opcode == OP_STORE || opcode == OP_CMPXCHG || opcode == OP_ATOMICRMW)
    inst->memory.align = (Align)min_u32(inst->memory.align, OLD_ALIGNMENT_LOG2_LIMIT + 1);
  if (type_is_vector(conversion->module, inst->type) &&
      (type_at(conversion->module, inst->type)->flags & TYPE_SCALABLE))
    check_scalable_result(conversion, opcode);
  if (opcode_is_call(opcode))
    fit_old_call(conversion, layout, body, inst);
}

static void expand(Conversion *conversion, Body *body, Inst *inst, void *layout) {
  if ((inst->opcode != OP_FNEG && inst->opcode != OP_FREEZE) ||
      target_in(conversion, opcode_info[inst->opcode].releases))
    return;
  if (inst->opcode == OP_FNEG && !type_is_float(type_scalar(conversion->module, inst->type))) {
    convert_refuse(conversion, NO_RELEASE, "`fneg` of %T", inst->type); // the module is not verified
    return;
  }
  Rewriter *const rewriter = convert_edit(conversion, body, inst);
  rewrite_replace(rewriter, inst_index(body, inst),
                  inst->opcode == OP_FNEG ? negated(conversion, inst, inst_operands(body, inst)[0])
                                          : frozen(conversion, layout, body, inst));
}

static void fit_global(Conversion *conversion, Global *global) {
  Module *const module = conversion->module;
  if (global->partition && !target_in(conversion, WITH_PARTITIONS)) {
    convert_lose(conversion, (Loss){FATE_BINDING, WITH_PARTITIONS, "a global's", STR("partition"), STR("")});
    global->partition = STR_EMPTY;
  }
  const Comdat *const comdat = global->comdat ? &module->comdats.items[global->comdat] : NULL;
  if (comdat && comdat->selection == SELECTION_NO_DEDUPLICATE && is_for(conversion, ON_ANY | IF_ELF) &&
      !is_for(conversion, ON_OTHER) && optimiser_lacks(conversion, SINCE(13)))
    convert_refuse(conversion, SINCE(13), "a `nodeduplicate` comdat in ELF");
}

// An `internal` global differs only in having a symbol.
static void give_comdats_symbols(const Module *module) {
  for (uint32_t i = 1; i < module->comdats.count; i++) {
    Global *const key = global_at(module, module_global_named(module, module->comdats.items[i].name));
    if (key->linkage == LINKAGE_PRIVATE)
      key->linkage = LINKAGE_INTERNAL;
  }
}

void lower_old_code(Conversion *conversion) {
  const Module *const module = conversion->module;
  Layout layout;
  layout_init(&layout, conversion->module, conversion->arena);
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    conversion->site = site_of_global(module, module->order.items[i]);
    fit_global(conversion, global);
    if (global->kind == GLOBAL_FUNCTION)
      fit_old_parameters(conversion, &layout, global);
  }
  if (!target_in(conversion, WITH_PRIVATE_COMDATS))
    give_comdats_symbols(module);
  convert_each_inst(conversion, ANY_OPCODE, fit_in_place, &layout);
  convert_each_inst(conversion, OPCODE_BIT(OP_FNEG) | OPCODE_BIT(OP_FREEZE), expand, &layout);
}
