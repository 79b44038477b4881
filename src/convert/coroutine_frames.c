// An `alloca` with !coro.outside.frame must stay on the stack of the coroutine's first call. An older LLVM
// moves it into the frame if its address escapes, and may free that while it is in use. So the coroutine
// becomes an inner function, and gets the memory from an outer one that takes its place.
#include "convert/steps.h"

#include "edit/strip_attachments.h"

typedef struct Outside {
  Conversion *conversion;
  GlobalId outer;
  const Body *body;
  U32Array allocas; // those whose address escapes
} Outside;

static bool is_marked(const Body *body, const Inst *inst) {
  return inst && inst->opcode == OP_ALLOCA &&
         attachment_of_kind(inst_attachments(body, inst), STR_MD_CORO_OUTSIDE_FRAME);
}

static bool calls(const Module *module, const Body *body, const Inst *inst, Str prefix) {
  return inst->opcode == OP_CALL &&
         str_starts_with(global_name(module, value_global(call_callee(body, inst))), prefix);
}

static void find_escaping(Outside *outside) {
  const Body *const body = outside->body;
  bool *const listed = ARENA_NEW(outside->conversion->arena, bool, body->insts.count);
  for (const Inst *user = body->insts.items; user < body->insts.items + body->insts.count; user++) {
    if (user->opcode == OP_LOAD || calls(outside->conversion->module, body, user, STR("llvm.lifetime.")))
      continue;
    for (uint32_t i = 0; i < (user->opcode == OP_STORE ? 1 : user->operand_count); i++) {
      const ValueId operand = inst_operands(body, user)[i];
      if (is_marked(body, value_inst(body, operand)) && !listed[value_index(operand)]) {
        listed[value_index(operand)] = true;
        ARRAY_PUSH(outside->conversion->arena, &outside->allocas, value_index(operand));
      }
    }
  }
}

static bool can_pass_everything_on(const Outside *outside) {
  const Module *const module = outside->conversion->module;
  const Global *const function = global_at(module, outside->outer);
  const Type *const type = type_at(module, function->value_type);
  bool can = module->opaque_pointers && !(type->flags & TYPE_VARIADIC);
  for (uint32_t i = 0; i < type->member_count; i++) {
    const AttrSet *const attrs = attrs_in(module, function->attrs, SLOT_FIRST_PARAM + i);
    can &= !attr_set_has(attrs, ATTR_INALLOCA) && !attr_set_has(attrs, ATTR_PREALLOCATED);
  }
  for (uint32_t i = 0; i < outside->allocas.count; i++)
    can &= value_is_constant(
        inst_operands(outside->body, &outside->body->insts.items[outside->allocas.items[i]])[0]);
  findings_spend(outside->conversion->findings, constant_count(module));
  for (uint32_t i = 0; i < constant_count(module); i++)
    can &= function_pointed_into(module, i) != outside->outer;
  return can;
}

static GlobalId declare_inner(const Outside *outside) {
  Conversion *const conversion = outside->conversion;
  Module *const module = conversion->module;
  const GlobalId id = module_add_global(module, GLOBAL_FUNCTION, STR_EMPTY);
  const Global *const outer = global_at(module, outside->outer);
  const Type *const type = type_at(module, outer->value_type);
  TypeIdArray params = {0};
  ARRAY_APPEND(conversion->arena, &params, type->members, type->member_count);
  for (uint32_t i = 0; i < outside->allocas.count; i++)
    ARRAY_PUSH(conversion->arena, &params, outside->body->insts.items[outside->allocas.items[i]].type);
  *global_at(module, id) =
      (Global){.kind = GLOBAL_FUNCTION,
               .type = outer->type,
               .value_type = type_function(module, type->element, params.items, params.count, false),
               .flags = GLOBAL_HAS_BODY | GLOBAL_DSO_LOCAL,
               .convention = outer->convention,
               .linkage = LINKAGE_INTERNAL,
               .section = outer->section,
               .gc = outer->gc,
               .comdat = outer->comdat,
               .attrs = outer->attrs,
               .personality = outer->personality,
               .pos = outer->pos};
  Buffer name = {.arena = conversion->arena};
  put_str(&name, module_string(module, outer->name));
  put_text(&name, ".inner");
  convert_name_freely(conversion, id, buffer_str(&name));
  return id;
}

// The function keeps the attachments that say what it is, and its debug info goes with its code.
static void build_outer(const Outside *outside, GlobalId inner, Body *draft) {
  const Module *const module = outside->conversion->module;
  const Body *const body = outside->body;
  Global *const outer = global_at(module, outside->outer);
  const Type *const type = type_at(module, outer->value_type);
  body_begin(draft, outside->conversion->arena, outside->outer);
  body_add_block(draft, NAME_NONE, outer->pos);
  for (uint32_t i = 0; i < outside->allocas.count; i++) {
    const Inst *const alloca = &body->insts.items[outside->allocas.items[i]];
    Inst *const copy = body_begin_inst(draft, OP_ALLOCA, alloca->pos);
    copy->type = alloca->type, copy->element_type = alloca->element_type, copy->memory = alloca->memory;
    body_add_operand(draft, inst_operands(body, alloca)[0]);
    body_end_inst(draft);
  }
  Inst *const call = body_begin_inst(draft, OP_CALL, outer->pos);
  call->convention = outer->convention;
  call->type = type->element;
  call->element_type = global_at(module, inner)->value_type;
  call->call.attrs = attr_list_with(module, outer->attrs, SLOT_FUNCTION, ATTR_SET_EMPTY);
  call->call.argument_count = type->member_count + outside->allocas.count;
  body_add_operand(draft, global_value(inner));
  for (uint32_t i = 0; i < type->member_count + outside->allocas.count; i++)
    body_add_operand(draft, i < type->member_count ? value_make(VALUE_ARGUMENT, i)
                                                   : value_make(VALUE_INST, i - type->member_count));
  const ValueId result = body_end_inst(draft);
  body_begin_inst(draft, OP_RET, outer->pos);
  if (type->element != TY_VOID)
    body_add_operand(draft, result);
  body_end_inst(draft);
  for (const Attachment *own = body->own_attachments.items;
       own < body->own_attachments.items + body->own_attachments.count; own++) {
    if (own->kind != STR_MD_DBG && md_kind(own->node) == VALUE_MD_NODE)
      ARRAY_PUSH(draft->arena, &draft->own_attachments, *own);
  }
  const AttrSetId attrs = attr_list_slot(attr_list_at(module, outer->attrs), SLOT_FUNCTION);
  outer->attrs = attr_list_with(module, outer->attrs, SLOT_FUNCTION,
                                attr_set_without(module, attrs, ATTR_PRESPLITCOROUTINE));
}

// llvm.coro.id may name the function that it is in.
static void move_body(const Outside *outside, GlobalId inner) {
  const Module *const module = outside->conversion->module;
  Global *const outer = global_at(module, outside->outer);
  Body *const body = outer->body;
  outer->body = NULL;
  global_at(module, inner)->body = body;
  body->function = inner;
  for (const Inst *inst = body->insts.items; inst < body->insts.items + body->insts.count; inst++) {
    for (uint32_t i = 0; calls(module, body, inst, STR("llvm.coro.id")) && i < inst->operand_count; i++) {
      if (inst_operands(body, inst)[i] == global_value(outside->outer))
        inst_operands(body, inst)[i] = global_value(inner);
    }
  }
  Rewriter *const rewriter = &outside->conversion->rewriter;
  const uint32_t first = type_at(module, outer->value_type)->member_count;
  rewrite_begin(rewriter, body);
  for (uint32_t i = 0; i < outside->allocas.count; i++)
    rewrite_replace(rewriter, outside->allocas.items[i], value_make(VALUE_ARGUMENT, first + i));
  rewrite_finish(rewriter);
}

static void remove_marks(Body *body) {
  for (uint32_t i = 0; i < body->attachments.count; i++) {
    if (body->attachments.items[i].kind == STR_MD_CORO_OUTSIDE_FRAME)
      body->attachments.items[i].node = MD_NONE;
  }
  sweep_attachments(body);
}

// Once a coroutine has been split, the marks have done their work.
static void keep_outside(Conversion *conversion, GlobalId id, Body *draft) {
  const Module *const module = conversion->module;
  Outside outside = {.conversion = conversion, .outer = id, .body = global_at(module, id)->body};
  if (attr_set_has(attrs_in(module, global_at(module, id)->attrs, SLOT_FUNCTION), ATTR_PRESPLITCOROUTINE))
    find_escaping(&outside);
  if (outside.allocas.count) {
    if (!can_pass_everything_on(&outside))
      return;
    id = declare_inner(&outside);
    build_outer(&outside, id, draft);
    move_body(&outside, id);
    body_install(module, draft);
    summarise_inner_function(conversion, outside.outer, id);
  }
  remove_marks(global_at(module, id)->body);
}

void keep_outside_frames(Conversion *conversion) {
  const Module *const module = conversion->module;
  Body draft = {0};
  for (uint32_t i = 0, count = module->order.count;
       i < count && back_end_lacks(conversion, WITH_OUTSIDE_FRAMES); i++) {
    const Body *const body = global_at(module, module->order.items[i])->body;
    if (body && attachment_of_kind((Attachments){body->attachments.items, body->attachments.count},
                                   STR_MD_CORO_OUTSIDE_FRAME))
      keep_outside(conversion, module->order.items[i], &draft);
  }
}
