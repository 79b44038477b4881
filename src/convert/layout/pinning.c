// Gives stored types to all that describes memory, and states the alignments that the layout gave.
#include "convert/layout/padding.h"

#include "convert/steps.h"

enum { LARGE_VARIABLE_BITS = 128, LARGE_VARIABLE_ALIGN = 16 };

// Returns the stored source type. The first index steps over whole objects, and stays.
static TypeId pin_indices(Padder *padder, TypeId source, ValueId *operands, uint32_t count) {
  const Module *const module = padder->before.module;
  const TypeId stored = stored_type(padder, source);
  TypeId type = source;
  for (uint32_t i = 2; i < count && type && stored_type(padder, type) != type; i++) {
    uint64_t index = 0;
    if (type_kind(module, type) == TYPE_STRUCT) {
      const TypeId index_type = value_is_constant(operands[i]) ? constant_type(module, operands[i]) : TY_NONE;
      const bool is_splat = type_is_vector(module, index_type);
      if (!constant_as_unsigned(module, is_splat ? constant_splat_value(module, operands[i]) : operands[i],
                                &index) ||
          index >= type_length(module, type))
        break;
      const ValueId place = constant_int(module, TY_I32, stored_member(padder, type, (uint32_t)index));
      operands[i] = is_splat ? constant_splat(module, index_type, place) : place;
    }
    type = type_kind(module, type) == TYPE_STRUCT ? type_element_at(module, type, index)
                                                  : type_at(module, type)->element;
  }
  return stored;
}

static ValueId pin_constant(void *context, ValueId value) {
  Padder *const padder = context;
  const Constant *const constant = constant_at(padder->before.module, value);
  if (constant->kind != CONSTANT_EXPR || constant->opcode != OP_GETELEMENTPTR)
    return value;
  Constant head = *constant;
  ValueId *const operands =
      arena_copy(padder->conversion->arena, constant->operands, head.operand_count * sizeof(ValueId));
  head.element_type = pin_indices(padder, head.element_type, operands, head.operand_count);
  return constant_remake(padder->before.module, value, &head, operands);
}

static bool is_realigned(Padder *padder, TypeId type) {
  const TypeLayout before = layout_of(&padder->before, type);
  const TypeLayout after = layout_of(&padder->after, stored_type(padder, type));
  return before.sized &&
         (before.abi_align != after.abi_align || before.preferred_align != after.preferred_align);
}

// 32-bit x86 and PowerPC align a copy on the stack by rules of their own.
static AttrSetId pin_copy(Padder *padder, AttrSetId id, TypeId type) {
  const Conversion *const conversion = padder->conversion;
  if (attr_set_has(attr_set_at(conversion->module, id), ATTR_ALIGN) || !is_realigned(padder, type) ||
      is_for(conversion, ON_X86_32 | ON_POWERPC))
    return id;
  const uint32_t align =
      max_u32(layout_of(&padder->before, type).abi_align, is_for(conversion, ON_X86_64) ? X86_64_SLOT : 1);
  return attr_set_with(conversion->module, id, (Attr){ATTR_ALIGN, .number = align});
}

static AttrSetId pin_attributes(void *context, AttrSetId id, AttrSlot slot) {
  (void)slot;
  Padder *const padder = context;
  const AttrSet *const set = attr_set_at(padder->before.module, id);
  for (const Attr *attr = set->attrs; attr < set->attrs + set->count && attr->kind != ATTR_STRING; attr++) {
    if (attr_info[attr->kind].form != ATTR_FORM_TYPE || attr->kind == ATTR_ELEMENTTYPE || !attr->type)
      continue;
    id =
        attr_set_with(padder->before.module, id, (Attr){attr->kind, .type = stored_type(padder, attr->type)});
    id = attr->kind == ATTR_BYVAL ? pin_copy(padder, id, attr->type) : id;
  }
  return id;
}

static void pin_global(Padder *padder, Global *global) {
  const TypeLayout before = layout_of(&padder->before, global->value_type);
  if (global->kind == GLOBAL_VARIABLE && !global->align && is_realigned(padder, global->value_type)) {
    const uint32_t least = before.bits > LARGE_VARIABLE_BITS ? LARGE_VARIABLE_ALIGN : 1;
    global->align =
        align_of_bytes(global->initializer ? max_u32(before.preferred_align, least) : before.abi_align);
  }
  if (global->kind == GLOBAL_VARIABLE && global->initializer)
    global->initializer = stored_constant(padder, global->initializer);
  if (global->kind == GLOBAL_FUNCTION && global->prefix)
    global->prefix = stored_constant(padder, global->prefix);
  if (global->kind == GLOBAL_FUNCTION && global->prologue)
    global->prologue = stored_constant(padder, global->prologue);
  global->value_type = stored_type(padder, global->value_type);
}

// A load or store of an aggregate whose stored type differs, which is done part by part.
typedef struct Access {
  Padder *padder;
  Rewriter *rewriter;
  const Inst *original;
  ValueId pointer;
} Access;

static bool must_be_split(Padder *padder, TypeId type) {
  return type_is_aggregate(padder->before.module, type) && stored_type(padder, type) != type;
}

// Stores the value, or if there is none, loads one.
static ValueId access_whole(const Access *access, TypeId type, uint64_t offset, ValueId value) {
  Rewriter *const rewriter = access->rewriter;
  const Inst step = {
      .opcode = OP_GETELEMENTPTR, .type = rewrite_type(rewriter, access->pointer), .element_type = TY_I8};
  const ValueId indices[] = {access->pointer, constant_int(rewriter->module, TY_I64, (int64_t)offset)};
  const ValueId address = offset ? rewrite_insert(rewriter, step, indices, 2) : access->pointer;
  const Inst part = {.opcode = access->original->opcode,
                     .flags = access->original->flags & FLAG_VOLATILE,
                     .type = value ? TY_VOID : type,
                     .memory.align =
                         (Align)(lowest_bit(offset | align_bytes(access->original->memory.align)) + 1)};
  return value ? rewrite_access(rewriter, part, (const ValueId[]){value, address}, 2, access->original)
               : rewrite_access(rewriter, part, &address, 1, access->original);
}

static ValueId access_parts(const Access *access, TypeId type, uint64_t offset, ValueId value) {
  Padder *const padder = access->padder;
  const Module *const module = padder->before.module;
  if (!must_be_split(padder, type))
    return access_whole(access, type, offset, value);
  limit_nesting(++padder->depth);
  ValueId loaded = constant_poison(module, type);
  uint64_t end = 0;
  for (uint32_t i = 0; i < type_length(module, type); i++) {
    const TypeId member = type_element_at(module, type, i);
    const uint64_t start = type_kind(module, type) == TYPE_STRUCT ? member_offset(padder, type, i, end) : end;
    const ValueId index = value_make(VALUE_LITERAL, i);
    const ValueId given =
        value ? rewrite_emit(access->rewriter, OP_EXTRACTVALUE, member, (const ValueId[]){value, index}, 2)
              : VALUE_NONE;
    const ValueId part = access_parts(access, member, offset + start, given);
    if (!value)
      loaded =
          rewrite_emit(access->rewriter, OP_INSERTVALUE, type, (const ValueId[]){loaded, part, index}, 3);
    end = start + layout_alloc_size(layout_of(&padder->before, member));
  }
  padder->depth--;
  return loaded;
}

static void pin_description(Conversion *conversion, Body *body, Inst *inst, void *padder) {
  (void)conversion;
  if (inst->opcode == OP_ALLOCA)
    inst->element_type = stored_type(padder, inst->element_type);
  else if (inst->opcode == OP_GETELEMENTPTR)
    inst->element_type =
        pin_indices(padder, inst->element_type, inst_operands(body, inst), inst->operand_count);
}

static void pin_access(Conversion *conversion, Body *body, Inst *inst, void *padder) {
  if (inst->opcode != OP_LOAD && inst->opcode != OP_STORE)
    return;
  const ValueId *const operands = inst_operands(body, inst);
  const ValueId value = inst->opcode == OP_STORE ? operands[0] : VALUE_NONE;
  const TypeId type = value ? value_type(conversion->module, body, value) : inst->type;
  if (!must_be_split(padder, type))
    return;
  const Access access = {padder, convert_edit(conversion, body, inst), inst,
                         operands[inst->operand_count - 1]};
  rewrite_replace(access.rewriter, inst_index(body, inst), access_parts(&access, type, 0, value));
}

// Aggregates differ only if something in them does.
static bool changes_a_type(Padder *padder) {
  const Module *const module = padder->before.module;
  for (uint32_t id = 0; id < type_count(module); id++) {
    if (type_is_aggregate(module, (TypeId)id))
      continue;
    const TypeLayout before = layout_of(&padder->before, (TypeId)id);
    const TypeLayout after = layout_of(&padder->after, (TypeId)id);
    if (before.bits != after.bits || before.abi_align != after.abi_align ||
        before.preferred_align != after.preferred_align)
      return true;
  }
  return false;
}

// A stored type would change the types of pointers too, so they lose their pointees until the last step.
void pin_memory_layout(Conversion *conversion, Str layout) {
  Module *const module = conversion->module;
  if (!module->opaque_pointers && lies_differently(conversion, layout))
    make_pointers_opaque(conversion);
  Padder padder = {.conversion = conversion};
  layout_init(&padder.before, module, conversion->arena);
  layout_init_from(&padder.after, module, layout, conversion->arena);
  if (!changes_a_type(&padder))
    return;
  for (uint32_t id = 0; id < type_count(module); id++)
    *dense_slot(conversion->arena, &padder.names, type_at(module, (TypeId)id)->name) = true;
  conversion->site = site_at(module->data_layout_pos);
  remap_module(module, &(Mapping){.constant = pin_constant, .attr_set = pin_attributes, .context = &padder},
               conversion->arena, &conversion->site);
  for (uint32_t i = 0; i < module->order.count; i++) {
    conversion->site = site_of_global(module, module->order.items[i]);
    pin_global(&padder, global_at(module, module->order.items[i]));
  }
  convert_each_inst(conversion, OPCODE_BIT(OP_ALLOCA) | OPCODE_BIT(OP_GETELEMENTPTR), pin_description,
                    &padder);
  convert_each_inst(conversion, OPCODE_BIT(OP_LOAD) | OPCODE_BIT(OP_STORE), pin_access, &padder);
  if (padder.places.count)
    report(conversion->findings, RULE_LAYOUT_CHANGE, ALL_RELEASES, site_at(module->data_layout_pos),
           "structs are padded or packed, so that LLVM %u lays them out as this data layout does",
           (uint32_t)conversion->target);
}
