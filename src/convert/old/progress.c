// Before LLVM 12, an optimiser takes it that every call returns, and deletes one that does nothing else. So a
// loop or a recursion that may rightly go on for ever gets llvm.sideeffect, which was made for this.
#include "analysis/flow.h"
#include "convert/steps.h"

static bool makes_progress(const AttrSet *set) {
  return attr_set_has(set, ATTR_MUSTPROGRESS) || attr_set_has(set, ATTR_WILLRETURN);
}

static bool may_be_endless(const Module *module, GlobalId id) {
  const Global *const function = global_at(module, id);
  return function->body && !makes_progress(attrs_in(module, function->attrs, SLOT_FUNCTION));
}

AttrSetId keep_endless_calls(Conversion *conversion, AttrSetId id) {
  const Module *const module = conversion->module;
  if (!optimiser_lacks(conversion, WITH_ENDLESS_LOOPS) || makes_progress(attr_set_at(module, id)))
    return id;
  return attr_set_without(module, attr_set_without(module, id, ATTR_READNONE), ATTR_READONLY);
}

static bool loop_must_progress(const Conversion *conversion, const Body *body, const Inst *branch) {
  const Module *const module = conversion->module;
  const Node *const loop =
      convert_node_at(conversion, body, attachment_of_kind(inst_attachments(body, branch), STR_MD_LLVM_LOOP));
  for (uint32_t i = 1; loop && i < node_operand_count(loop); i++) {
    const Node *const property = md_node(module, body, node_operand(loop, i));
    if (property && str_is(md_text(module, node_operand(property, 0)), "llvm.loop.mustprogress"))
      return true;
  }
  return false;
}

typedef struct Search {
  Flow flow;
  U32Array finished; // by block: its place in postorder, from 1
  uint32_t *left;    // by function: when a depth-first walk over the calls leaves it, from 1
  bool is_wanted;    // for the current body
} Search;

typedef struct Visit {
  GlobalId function;
  uint32_t inst;
} Visit;

static GlobalId endless_callee(const Module *module, const Body *body, const Inst *inst) {
  const GlobalId callee =
      opcode_is_call((Opcode)inst->opcode) ? value_global(call_callee(body, inst)) : GLOBAL_NONE;
  return callee && may_be_endless(module, callee) ? callee : GLOBAL_NONE;
}

// Every recursion then has a call of a function that is left no earlier than its caller.
static uint32_t *order_by_calls(const Conversion *conversion) {
  enum { ENTERED = INT32_MAX };
  const Module *const module = conversion->module;
  uint32_t *const left = ARENA_NEW(conversion->arena, uint32_t, module->globals.count);
  ARRAY(Visit) stack = {0};
  uint32_t clock = 0;
  for (uint32_t i = 0; i < module->order.count; i++) {
    GlobalId next = may_be_endless(module, module->order.items[i]) ? module->order.items[i] : GLOBAL_NONE;
    do {
      if (next && !left[next]) {
        left[next] = ENTERED;
        ARRAY_PUSH(conversion->arena, &stack, (Visit){next, 0});
      }
      if (!stack.count)
        break;
      const Body *const body = global_at(module, ARRAY_LAST(&stack).function)->body;
      const uint32_t inst = ARRAY_LAST(&stack).inst++;
      next = inst < body->insts.count ? endless_callee(module, body, &body->insts.items[inst]) : GLOBAL_NONE;
      if (inst == body->insts.count)
        left[ARRAY_POP(&stack).function] = ++clock;
    } while (true);
  }
  return left;
}

static void order_blocks(Search *search, const Body *body) {
  flow_begin(&search->flow, body);
  const Blocks order = flow_postorder(&search->flow);
  search->finished.count = 0;
  ARRAY_RESERVE(search->flow.arena, &search->finished, body->blocks.count);
  memset(search->finished.items, 0, body->blocks.count * sizeof(uint32_t));
  for (uint32_t i = 0; i < order.count; i++)
    search->finished.items[order.items[i]] = i + 1;
}

static bool closes_loop(Search *search, const Body *body, const Inst *terminator) {
  const uint32_t block = flow_block_of(&search->flow, inst_index(body, terminator));
  const uint32_t *const finished = search->finished.items;
  const Blocks successors = flow_successors(&search->flow, block);
  for (uint32_t i = 0; finished[block] && i < successors.count; i++) {
    if (finished[successors.items[i]] >= finished[block])
      return terminator->opcode != OP_CATCHSWITCH; // nothing can stand before that
  }
  return false;
}

static void mark(Conversion *conversion, Body *body, Inst *inst, void *context) {
  const Module *const module = conversion->module;
  Search *const search = context;
  if (inst == body->insts.items && (search->is_wanted = may_be_endless(module, body->function)))
    order_blocks(search, body);
  if (!search->is_wanted)
    return;
  const GlobalId callee = endless_callee(module, body, inst);
  if (!(callee && search->left[callee] >= search->left[body->function]) &&
      !(opcode_is_terminator((Opcode)inst->opcode) && closes_loop(search, body, inst) &&
        !loop_must_progress(conversion, body, inst)))
    return;
  const GlobalId effect = convert_declare_intrinsic(conversion, STR("llvm.sideeffect"),
                                                    type_function(module, TY_VOID, NULL, 0, false));
  if (effect)
    rewrite_call(convert_edit(conversion, body, inst), effect, NULL, 0);
}

void keep_endless_loops(Conversion *conversion) {
  if (optimiser_lacks(conversion, WITH_ENDLESS_LOOPS))
    convert_each_inst(conversion, ANY_OPCODE, mark,
                      &(Search){.flow.arena = conversion->arena, .left = order_by_calls(conversion)});
}
