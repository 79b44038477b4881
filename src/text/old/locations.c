// What is kept of old debug info: the line and column of each instruction, under a minimal subprogram.
#include "lift/lift.h"
#include "text/old/old_text.h"

typedef struct LocationLifter {
  Module *module;
  Rewriter rewriter;
  MdId file;
  MdId unit;
  MdId signature;
} LocationLifter;

static MdId string_or_none(const Module *module, Str text) {
  return text.size ? md_string(module_intern(module, text)) : MD_NONE;
}

static bool number_in(const Module *module, const Node *tuple, uint32_t index, uint64_t *number) {
  return tuple && tuple->kind == NODE_TUPLE &&
         constant_as_unsigned(module, md_unwrap(node_operand(tuple, index)), number);
}

// An old compile unit has the file's name and directory as operands 3 and 4, or from LLVM 3.3 on as a pair.
static NodeDraft file_draft(const Module *module) {
  NodeDraft draft = node_draft(NODE_FILE, POS_NONE);
  draft_set(&draft, FIELD_FILENAME,
            string_or_none(module, module->source_filename.size ? module->source_filename : STR("-")));
  for (uint32_t i = 0; i < module->nodes.offsets.count; i++) {
    const Node *const unit = pool_node(&module->nodes, i);
    uint64_t tag = 0;
    if (!number_in(module, unit, 0, &tag) || tag < OLD_TAG_LIMIT ||
        tag % OLD_TAG_LIMIT != DW_TAG_compile_unit)
      continue;
    const Node *const pair = md_node(module, NULL, node_operand(unit, 1));
    const Str name = md_text(module, pair ? node_operand(pair, 0) : node_operand(unit, 3));
    if (!name.size)
      continue;
    draft_set(&draft, FIELD_FILENAME, string_or_none(module, name));
    draft_set(&draft, FIELD_DIRECTORY,
              string_or_none(module, md_text(module, pair ? node_operand(pair, 1) : node_operand(unit, 4))));
    break;
  }
  return draft;
}

static void add_unit(LocationLifter *lifter) {
  Module *const module = lifter->module;
  const NodeDraft file = file_draft(module);
  lifter->file = lift_add_node(module, &file);
  NodeDraft unit = node_draft(NODE_COMPILE_UNIT, POS_NONE);
  unit.distinct = true;
  draft_set(&unit, FIELD_LANGUAGE, DW_LANG_C99);
  draft_set(&unit, FIELD_FILE, lifter->file);
  draft_set(&unit, FIELD_EMISSION_KIND, EMISSION_LINE_TABLES);
  lifter->unit = lift_add_node(module, &unit);
  NodeDraft signature = node_draft(NODE_SUBROUTINE_TYPE, POS_NONE);
  draft_set(&signature, FIELD_TYPES, lift_add_tuple(module, NULL, 0, POS_NONE));
  lifter->signature = lift_add_node(module, &signature);
  lift_add_to_list(module, STR("llvm.dbg.cu"), lifter->unit);
  lift_add_flag(module, BEHAVIOUR_WARNING, DEBUG_INFO_VERSION_FLAG,
                md_wrap(constant_int(module, TY_I32, DEBUG_INFO_VERSION)), POS_NONE);
}

static MdId add_subprogram(LocationLifter *lifter, GlobalId function, uint64_t line) {
  if (!lifter->unit)
    add_unit(lifter);
  NodeDraft draft = node_draft(NODE_SUBPROGRAM, POS_NONE);
  draft.distinct = true;
  draft_set(&draft, FIELD_NAME, string_or_none(lifter->module, global_name(lifter->module, function)));
  draft_set(&draft, FIELD_SCOPE, lifter->file);
  draft_set(&draft, FIELD_FILE, lifter->file);
  draft_set(&draft, FIELD_LINE, line);
  draft_set(&draft, FIELD_TYPE, lifter->signature);
  draft_set(&draft, FIELD_SP_FLAGS, SP_FLAG_DEFINITION);
  draft_set(&draft, FIELD_UNIT, lifter->unit);
  return lift_add_node(lifter->module, &draft);
}

// An old location is a tuple that starts with a line and a column.
static bool read_location(const Module *module, const Body *body, MdId md, uint64_t *line, uint64_t *column) {
  const Node *const tuple = md_node(module, body, md);
  return number_in(module, tuple, 0, line) && number_in(module, tuple, 1, column) && *line <= UINT32_MAX;
}

static MdId location_for(Body *work, HashMap *known, MdId subprogram, uint64_t line, uint64_t column) {
  column = column > UINT16_MAX ? 0 : column;
  uint32_t *const location = hash_map_slot(work->arena, known, line << 16 | column);
  if (!*location) {
    NodeDraft draft = node_draft(NODE_LOCATION, POS_NONE);
    draft_set(&draft, FIELD_LINE, line);
    draft_set(&draft, FIELD_COLUMN, column);
    draft_set(&draft, FIELD_SCOPE, subprogram);
    *location = md_make(VALUE_MD_BODY_NODE, pool_add_draft(work->arena, &work->nodes, &draft));
  }
  return (MdId)*location;
}

static void drop_debug_attachments(AttachmentArray *attachments) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < attachments->count; i++) {
    if (attachments->items[i].kind != STR_MD_DBG)
      attachments->items[kept++] = attachments->items[i];
  }
  attachments->count = kept;
}

// Under a subprogram every call needs a location, so one that had none gets line 0.
static void lift_body(LocationLifter *lifter, const Body *body) {
  rewrite_begin(&lifter->rewriter, body);
  Body *const work = &lifter->rewriter.work;
  drop_debug_attachments(&work->own_attachments);
  MdId subprogram = MD_NONE;
  uint64_t line = 0;
  uint64_t column = 0;
  for (uint32_t i = 0; i < body->insts.count && !subprogram; i++) {
    if (read_location(lifter->module, body, body->insts.items[i].location, &line, &column))
      subprogram = add_subprogram(lifter, body->function, line);
  }
  HashMap known = {0};
  for (uint32_t i = 0; i < body->insts.count; i++) {
    Inst *const inst = rewrite_inst(&lifter->rewriter, i);
    if (read_location(lifter->module, body, inst->location, &line, &column))
      inst->location = location_for(work, &known, subprogram, line, column);
    else
      inst->location = subprogram && opcode_is_call((Opcode)inst->opcode)
                           ? location_for(work, &known, subprogram, 0, 0)
                           : MD_NONE;
  }
  if (subprogram) {
    ARRAY_PUSH(work->arena, &work->own_attachments, (Attachment){0});
    memmove(work->own_attachments.items + 1, work->own_attachments.items,
            (work->own_attachments.count - 1) * sizeof(Attachment));
    work->own_attachments.items[0] = (Attachment){.kind = STR_MD_DBG, .node = subprogram};
  }
  rewrite_finish(&lifter->rewriter);
}

static void drop_version_flag(Module *module) {
  NamedMetadata *const flags = module_find_named_metadata(module, STR("llvm.module.flags"));
  uint32_t kept = 0;
  for (uint32_t i = 0; flags && i < flags->nodes.count; i++) {
    const Node *const flag = md_node(module, NULL, flags->nodes.items[i]);
    if (!flag || !str_equal(md_text(module, node_operand(flag, FLAG_ID)), DEBUG_INFO_VERSION_FLAG))
      flags->nodes.items[kept++] = flags->nodes.items[i];
  }
  if (flags)
    flags->nodes.count = kept;
}

void lift_old_locations(Module *module, Arena *arena) {
  LocationLifter lifter = {.module = module, .rewriter = {.module = module, .arena = arena}};
  drop_version_flag(module);
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    drop_debug_attachments(&global->attachments);
    if (global->body)
      lift_body(&lifter, global->body);
  }
}
