// What is kept of old debug info: the line and column of each instruction, under a minimal subprogram.
#include "lift/lifter.h"

#include "analysis/pointer_base.h"
#include "ir/debug_call.h"

typedef struct LocationLifter {
  Module *module;
  Findings *findings;
  Rewriter rewriter;
  MdId file;
  MdId unit;
  MdId signature;
  bool found;
} LocationLifter;

static MdId string_or_none(const Module *module, Str text) {
  return text.size ? md_string(module_intern(module, text)) : MD_NONE;
}

static bool number_in(const Module *module, const Node *tuple, uint32_t index, uint64_t *number) {
  return tuple && tuple->kind == NODE_TUPLE &&
         constant_as_unsigned(module, md_unwrap(node_operand(tuple, index)), number);
}

static Str string_at(const Module *module, ValueId pointer) {
  const ValueId text = global_at(module, value_global(strip_casts(module, NULL, pointer)))->initializer;
  Str data =
      constant_kind(module, text) == CONSTANT_DATA ? constant_data(constant_at(module, text)) : STR("");
  return str_split(&data, '\0');
}

// Up to LLVM 2.6 a compile unit is a variable, with the file's name and directory as members 3 and 4.
static void take_file_from_variable(const Module *module, NodeDraft *draft) {
  const GlobalId id = module_lookup_global(module, STR("llvm.dbg.compile_unit"));
  const ValueId unit = global_at(module, id)->initializer;
  const Str name = constant_kind(module, unit) == CONSTANT_AGGREGATE
                       ? string_at(module, constant_element(module, unit, 3))
                       : STR("");
  if (!name.size)
    return;
  draft_set(draft, FIELD_FILENAME, string_or_none(module, name));
  draft_set(draft, FIELD_DIRECTORY,
            string_or_none(module, string_at(module, constant_element(module, unit, 4))));
}

// A later compile unit has the file's name and directory as operands 3 and 4, or from LLVM 3.3 on as a pair.
static NodeDraft file_draft(const Module *module) {
  NodeDraft draft = node_draft(NODE_FILE, POS_NONE);
  draft_set(&draft, FIELD_FILENAME,
            string_or_none(module, module->source_filename.size ? module->source_filename : STR("-")));
  take_file_from_variable(module, &draft);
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

typedef struct Place {
  uint64_t line;
  uint64_t column;
} Place;

static Str callee_name(const Module *module, const Body *body, const Inst *inst) {
  return global_name(module, inst->opcode == OP_CALL ? value_global(call_callee(body, inst)) : GLOBAL_NONE);
}

// Up to LLVM 2.6 a call of llvm.dbg.stoppoint gives the place of what follows it in its block.
static bool read_stop_point(const Module *module, const Body *body, const Inst *inst, Place *place) {
  return str_is(callee_name(module, body, inst), "llvm.dbg.stoppoint") && inst->call.argument_count >= 2 &&
         constant_as_unsigned(module, call_arguments(body, inst)[0], &place->line) &&
         constant_as_unsigned(module, call_arguments(body, inst)[1], &place->column) &&
         place->line <= UINT32_MAX;
}

// Later it is a tuple that starts with a line and a column, or in bitcode a location whose scope is a tuple.
static bool read_location(const Module *module, const Body *body, const Inst *inst, Place *place) {
  const Node *const node = md_node(module, body, inst->location);
  if (node && node->kind == NODE_LOCATION) {
    *place = (Place){node_number(node, FIELD_LINE), node_number(node, FIELD_COLUMN)};
    return true;
  }
  return number_in(module, node, 0, &place->line) && number_in(module, node, 1, &place->column) &&
         place->line <= UINT32_MAX;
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
static void lift_places(LocationLifter *lifter, const Body *body, MdId subprogram) {
  const Module *const module = lifter->module;
  HashMap known = {0};
  MdId stop_point = MD_NONE;
  for (uint32_t i = 0; i < body->insts.count; i++) {
    const Inst *const old = &body->insts.items[i];
    Body *const work = &lifter->rewriter.work;
    Place place = {0};
    if (read_stop_point(module, body, old, &place))
      stop_point = location_for(work, &known, subprogram, place.line, place.column);
    MdId location = read_location(module, body, old, &place)
                        ? location_for(work, &known, subprogram, place.line, place.column)
                        : stop_point;
    if (!location && subprogram && opcode_is_call((Opcode)old->opcode))
      location = location_for(work, &known, subprogram, 0, 0);
    rewrite_inst(&lifter->rewriter, i)->location = location;
    lifter->found |= old->location != MD_NONE;
    if (is_debug_name(callee_name(module, body, old)))
      rewrite_drop(&lifter->rewriter, i);
    stop_point = opcode_is_terminator((Opcode)old->opcode) ? MD_NONE : stop_point;
  }
}

static void lift_body(LocationLifter *lifter, const Body *body) {
  rewrite_begin(&lifter->rewriter, body);
  Body *const work = &lifter->rewriter.work;
  drop_debug_attachments(&work->own_attachments);
  MdId subprogram = MD_NONE;
  for (const Inst *inst = body->insts.items; inst < body->insts.items + body->insts.count && !subprogram;
       inst++) {
    Place place = {0};
    if (read_location(lifter->module, body, inst, &place) ||
        read_stop_point(lifter->module, body, inst, &place))
      subprogram = add_subprogram(lifter, body->function, place.line);
  }
  lift_places(lifter, body, subprogram);
  if (subprogram)
    lift_attach_debug_info(work->arena, &work->own_attachments, subprogram);
  rewrite_finish(&lifter->rewriter);
}

static void drop_version_flag(Module *module) {
  NamedMetadata *const flags = module_find_named_metadata(module, MODULE_FLAGS);
  uint32_t kept = 0;
  for (uint32_t i = 0; flags && i < flags->nodes.count; i++) {
    const Node *const flag = md_node(module, NULL, flags->nodes.items[i]);
    if (!flag || !str_equal(md_text(module, node_operand(flag, FLAG_ID)), DEBUG_INFO_VERSION_FLAG))
      flags->nodes.items[kept++] = flags->nodes.items[i];
  }
  if (flags)
    flags->nodes.count = kept;
}

static void drop_debug_lists(LocationLifter *lifter) {
  Module *const module = lifter->module;
  for (uint32_t i = module->named_metadata.count; i-- > 0;) {
    if (!is_debug_name(module_string(module, module->named_metadata.items[i].name)))
      continue;
    findings_spend(lifter->findings, module->named_metadata.count - i);
    module_remove_named_metadata(module, &module->named_metadata.items[i]);
    lifter->found = true;
  }
}

// The descriptors and their strings share a section with such lists as llvm.used.
static void drop_debug_globals(LocationLifter *lifter) {
  Module *const module = lifter->module;
  GlobalIdArray candidates = {0};
  bool has_any = false;
  for (uint32_t i = 0; i < module->order.count; i++) {
    const Global *const global = global_at(module, module->order.items[i]);
    const bool is_named =
        is_debug_name(module_string(module, global->name)) && !(global->flags & GLOBAL_HAS_BODY);
    has_any |= is_named;
    if (is_named || (global->kind == GLOBAL_VARIABLE && global_is_local(global) &&
                     str_is(module_string(module, global->section), "llvm.metadata")))
      ARRAY_PUSH(lifter->rewriter.arena, &candidates, module->order.items[i]);
  }
  if (has_any)
    remove_unused_globals(module, &candidates);
  lifter->found |= has_any;
}

bool lift_old_debug_info(Module *module, Findings *findings) {
  Scratch scratch;
  LocationLifter lifter = {.module = module,
                           .findings = findings,
                           .rewriter = {.module = module, .arena = scratch_open(&scratch)}};
  drop_version_flag(module);
  drop_debug_lists(&lifter);
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    drop_debug_attachments(&global->attachments);
    if (global->body)
      lift_body(&lifter, global->body);
  }
  drop_debug_globals(&lifter);
  scratch_close(&scratch);
  return lifter.found;
}
