// What is no longer referred to stays in the pools, where no writer looks.
#include "edit/strip_debug_info.h"

#include "edit/rewrite.h"
#include "ir/debug_call.h"

// What a node within a loop's description comes to.
typedef enum Remains { REMAINS_UNKNOWN, REMAINS_SOMETHING, REMAINS_NOTHING } Remains;

typedef struct Stripper {
  Module *module;
  Arena *arena;
  Rewriter rewriter;
  HashMap remains; // by function and MdId
  StrId heap_alloc_site;
  bool has_debug_intrinsics;
  bool found;
} Stripper;

static uint32_t *remains_of(Stripper *stripper, const Body *body, MdId md) {
  const uint64_t owner = md_kind(md) == VALUE_MD_BODY_NODE ? body->function : GLOBAL_NONE;
  return hash_map_slot(stripper->arena, &stripper->remains, owner << 32 | md);
}

// Takes the locations out of a tuple, and with them each tuple that held nothing else.
static Remains strip_locations(Stripper *stripper, const Body *body, MdId md, uint32_t depth) {
  if (!md_is_node(md))
    return REMAINS_SOMETHING;
  Node *const node =
      pool_node(md_kind(md) == VALUE_MD_NODE ? &stripper->module->nodes : &body->nodes, md_index(md));
  if (node->kind != NODE_TUPLE)
    return node->kind == NODE_LOCATION ? REMAINS_NOTHING : REMAINS_SOMETHING;
  if (*remains_of(stripper, body, md))
    return (Remains)*remains_of(stripper, body, md);
  if (depth > NESTING_LIMIT)
    guard_over_limit("the description of a loop may be nested at most 2,048 deep");
  *remains_of(stripper, body, md) = REMAINS_SOMETHING;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < node->size; i++) {
    if (strip_locations(stripper, body, node_operand(node, i), depth + 1) == REMAINS_SOMETHING)
      node->words[kept++] = node->words[i];
  }
  const bool changed = kept < node->size;
  const bool empty = changed && (!kept || (kept == 1 && node_operand(node, 0) == md));
  stripper->found |= changed;
  node->size = kept;
  *remains_of(stripper, body, md) = empty ? REMAINS_NOTHING : REMAINS_SOMETHING;
  return empty ? REMAINS_NOTHING : REMAINS_SOMETHING;
}

static bool is_debug_attachment(Stripper *stripper, const Body *body, const Attachment *attachment) {
  if (attachment->kind == STR_MD_LLVM_LOOP)
    return strip_locations(stripper, body, attachment->node, 0) == REMAINS_NOTHING;
  return attachment->kind == STR_MD_DI_ASSIGN_ID || attachment->kind == stripper->heap_alloc_site;
}

static void strip_own_attachments(Stripper *stripper, AttachmentArray *attachments) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < attachments->count; i++) {
    if (attachments->items[i].kind != STR_MD_DBG)
      attachments->items[kept++] = attachments->items[i];
  }
  stripper->found |= kept < attachments->count;
  attachments->count = kept;
}

static Rewriter *edit(Stripper *stripper, const Body *body) {
  if (!stripper->rewriter.original)
    rewrite_begin(&stripper->rewriter, body);
  stripper->found = true;
  return &stripper->rewriter;
}

// What changes in place comes first, before the rewriter takes its copy.
static void strip_body(Stripper *stripper, Body *body) {
  strip_own_attachments(stripper, &body->own_attachments);
  bool has_debug_insts = stripper->has_debug_intrinsics;
  const bool may_have_any = body->census.has_locations || body->census.opcodes & RECORD_OPCODES;
  for (Inst *inst = body->insts.items; may_have_any && inst < body->insts.items + body->insts.count; inst++) {
    if (UNLIKELY(inst->location)) {
      stripper->found = true;
      inst->location = MD_NONE;
    }
    has_debug_insts |= opcode_is_debug_record((Opcode)inst->opcode);
  }
  bool detached = false;
  for (uint32_t i = 0; i < body->attachments.count; i++) {
    if (is_debug_attachment(stripper, body, &body->attachments.items[i])) {
      body->attachments.items[i].node = MD_NONE;
      detached = true;
    }
  }
  if (detached)
    edit(stripper, body);
  for (uint32_t i = 0; has_debug_insts && i < body->insts.count; i++) {
    if (debug_opcode(stripper->module, body, &body->insts.items[i]))
      rewrite_drop(edit(stripper, body), i);
  }
  if (stripper->rewriter.original)
    rewrite_finish(&stripper->rewriter);
}

static void strip_named_metadata(Stripper *stripper) {
  Module *const module = stripper->module;
  for (uint32_t i = module->named_metadata.count; i-- > 0;) {
    const Str name = module_string(module, module->named_metadata.items[i].name);
    if (is_debug_name(name) || str_is(name, "llvm.gcov")) {
      module_remove_named_metadata(module, &module->named_metadata.items[i]);
      stripper->found = true;
    }
  }
}

bool strip_debug_info(Module *module) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  Stripper stripper = {.module = module,
                       .arena = arena,
                       .rewriter = {.module = module, .arena = arena},
                       .heap_alloc_site = module_find_string(module, STR("heapallocsite"))};
  strip_named_metadata(&stripper);
  for (uint32_t i = 0; i < module->order.count; i++)
    stripper.has_debug_intrinsics |= debug_intrinsic_of(module, module->order.items[i]) != NULL;
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    strip_own_attachments(&stripper, &global->attachments);
    if (global->body)
      strip_body(&stripper, global->body);
  }
  scratch_close(&scratch);
  return stripper.found;
}
