// The attributes, bundles and attachments of functions and their instructions before LLVM 14.
#include "bitcode/read/old_forms.h"

typedef struct BodyLifter {
  const Module *module;
  Rewriter rewriter;
  HashMap loops; // from a function and the old description of a loop to the new one
  Budget work;   // on those descriptions, which many loops may share
} BodyLifter;

// Outside a `strictfp` function, a `strictfp` call only kept the callee from being taken for a builtin.
static void lift_strict_call(const Module *module, const Body *body, Inst *call) {
  const AttrSetId set = attr_list_slot(attr_list_at(module, call->call.attrs), SLOT_FUNCTION);
  if (!attr_set_has(attr_set_at(module, set), ATTR_STRICTFP) ||
      attr_set_has(attrs_in(module, global_at(module, body->function)->attrs, SLOT_FUNCTION),
                   ATTR_STRICTFP) ||
      str_starts_with(global_name(module, value_global(call_callee(body, call))),
                      STR("llvm.experimental.constrained.")))
    return;
  const AttrSetId lifted = attr_set_with(module, attr_set_without(module, set, ATTR_STRICTFP),
                                         (Attr){.kind = ATTR_NOBUILTIN, .number = 0});
  call->call.attrs = attr_list_with(module, call->call.attrs, SLOT_FUNCTION, lifted);
}

// Attachments.

static Rewriter *edit(BodyLifter *lifter, const Body *body) {
  if (!lifter->rewriter.original)
    rewrite_begin(&lifter->rewriter, body);
  return &lifter->rewriter;
}

// What follows "llvm.vectorizer." in a hint of that name; otherwise empty.
static Str old_hint_name(const Module *module, const Node *hint) {
  Str name = hint && hint->kind == NODE_TUPLE ? md_text(module, node_operand(hint, 0)) : STR("");
  return str_consume(&name, STR("llvm.vectorizer.")) ? name : STR("");
}

static bool has_old_hint(BodyLifter *lifter, const Body *body, const Node *loop) {
  const Module *const module = lifter->module;
  budget_spend(&lifter->work, loop->size);
  for (uint32_t i = 0; loop->kind == NODE_TUPLE && i < loop->size; i++) {
    if (old_hint_name(module, md_node(module, body, node_operand(loop, i))).size)
      return true;
  }
  return false;
}

// The copy is in the body being edited, and is not distinct.
static MdId copy_tuple(BodyLifter *lifter, MdId md) {
  Rewriter *const rewriter = &lifter->rewriter;
  const Node *const tuple = md_node(rewriter->module, rewriter->original, md);
  budget_spend(&lifter->work, tuple->size * sizeof(MdId));
  const Node head = {.kind = NODE_TUPLE, .pos = tuple->pos, .size = tuple->size};
  return md_make(VALUE_MD_BODY_NODE, pool_add(rewriter->arena, &rewriter->work.nodes, &head, tuple->words));
}

static MdId lifted_hint(BodyLifter *lifter, MdId md) {
  Rewriter *const rewriter = &lifter->rewriter;
  const Str old_name = old_hint_name(rewriter->module, md_node(rewriter->module, rewriter->original, md));
  if (!old_name.size)
    return md;
  budget_spend(&lifter->work, old_name.size);
  Buffer name = {.arena = rewriter->arena};
  put_text(&name, str_is(old_name, "unroll") ? "llvm.loop.interleave." : "llvm.loop.vectorize.");
  put_str(&name, str_is(old_name, "unroll") ? STR("count") : old_name);
  const MdId hint = copy_tuple(lifter, md);
  pool_node(&rewriter->work.nodes, md_index(hint))->words[0] =
      md_string(module_intern(rewriter->module, buffer_str(&name)));
  return hint;
}

static MdId lifted_loop(BodyLifter *lifter, const Body *body, MdId md) {
  Rewriter *const rewriter = edit(lifter, body);
  const uint64_t key = (uint64_t)body->function << 32 | md;
  MdId loop = (MdId)hash_map_get(&lifter->loops, key);
  if (loop)
    return loop;
  loop = copy_tuple(lifter, md);
  const Node *const old = md_node(lifter->module, body, md);
  for (uint32_t i = 0; i < old->size; i++) {
    const MdId hint = lifted_hint(lifter, node_operand(old, i));
    pool_node(&rewriter->work.nodes, md_index(loop))->words[i] = hint;
  }
  *hash_map_slot(rewriter->arena, &lifter->loops, key) = loop;
  return loop;
}

static void lift_attachments(BodyLifter *lifter, const Body *body) {
  for (uint32_t i = 0; i < body->attachments.count; i++) {
    const Attachment *const attachment = &body->attachments.items[i];
    const Node *const node = md_node(lifter->module, body, attachment->node);
    if (attachment->kind != STR_MD_LLVM_LOOP || !has_old_hint(lifter, body, node))
      continue;
    const MdId lifted = lifted_loop(lifter, body, attachment->node);
    lifter->rewriter.work.attachments.items[i].node = lifted;
  }
}

// Objective-C's bundle must now name a function. Without one it was only a mark for the optimiser.
static void drop_empty_attached_call(const Module *module, const Body *body, Inst *call) {
  Operands rest = call_bundles(body, call);
  Operands inputs = {0};
  StrId tag = STR_EMPTY;
  while (bundle_take(&rest, &tag, &inputs)) {
    if (!inputs.count && str_is(module_string(module, tag), "clang.arc.attachedcall")) {
      call->operand_count--;
      memmove(inst_operands(body, call) + call->operand_count - rest.count, rest.items,
              rest.count * sizeof(ValueId));
      return;
    }
  }
}

static void lift_body(BodyLifter *lifter, Body *body) {
  for (uint32_t i = 0; i < body->insts.count; i++) {
    Inst *const inst = &body->insts.items[i];
    if (opcode_is_call((Opcode)inst->opcode)) {
      inst->call.attrs = lift_element_types(lifter->module, body, inst);
      lift_strict_call(lifter->module, body, inst);
      drop_empty_attached_call(lifter->module, body, inst);
    }
  }
  lift_attachments(lifter, body);
  if (lifter->rewriter.original)
    rewrite_finish(&lifter->rewriter);
}

static void lift_function(BodyLifter *lifter, Global *function) {
  function->attrs = lift_interrupt_frame(lifter->module, function);
  if (function->body)
    lift_body(lifter, function->body);
}

void lift_functions(Module *module) {
  Scratch scratch;
  BodyLifter lifter = {.module = module,
                       .rewriter = {.module = module, .arena = scratch_open(&scratch)},
                       .work = work_limit(module_share(module))};
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    if (global->kind == GLOBAL_FUNCTION)
      lift_function(&lifter, global);
  }
  scratch_close(&scratch);
}
