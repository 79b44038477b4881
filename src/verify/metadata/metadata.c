// Runs the rules for metadata: before the bodies, on each body, and after them.
#include "intrinsics/intrinsic.h"
#include "ir/module_flag.h"
#include "verify/metadata/debug_info.h"

static MdId version_flag(const Module *module) { return module_flag(module, DEBUG_INFO_VERSION_FLAG); }

static bool is_fortran(uint64_t language) {
  return language == DW_LANG_Fortran77 || language == DW_LANG_Fortran90 || language == DW_LANG_Fortran95 ||
         language == DW_LANG_Fortran03 || language == DW_LANG_Fortran08 || language == DW_LANG_Fortran18;
}

static void list_units(Checker *checker, MetadataFacts *facts) {
  const NamedMetadata *const units = module_find_named_metadata(checker->module, STR("llvm.dbg.cu"));
  for (uint32_t i = 0; units && i < units->nodes.count; i++) {
    const Node *const unit = node_of_kind(checker, units->nodes.items[i], NODE_COMPILE_UNIT);
    *hash_map_slot(checker->arena, &facts->listed_units, units->nodes.items[i]) = true;
    facts->units_in_doubt |= !unit;
    facts->has_fortran |= unit && is_fortran(node_number(unit, FIELD_LANGUAGE));
  }
}

static MetadataFacts *gather_facts(Checker *checker) {
  const Module *const module = checker->module;
  Arena *const arena = checker->arena;
  const StrId trip_count = module_find_string(module, STR("llvm.loop.estimated_trip_count"));
  MetadataFacts *const facts = ARENA_NEW(arena, MetadataFacts, 1);
  *facts = (MetadataFacts){
      .debug_info_counts = md_number(checker, version_flag(module)) == DEBUG_INFO_VERSION,
      .trip_count_name = trip_count ? md_string(trip_count) : MD_NONE,
      .debug_callees = ARENA_NEW(arena, DebugCallee, module->globals.count),
      .functions = ARENA_NEW(arena, FunctionFacts, module->globals.count),
      .marks = ARENA_NEW(arena, _Atomic uint8_t, module->nodes.offsets.count),
      .id_owners = ARENA_NEW(arena, _Atomic uint32_t, module->nodes.offsets.count),
      .mutex = PTHREAD_MUTEX_INITIALIZER,
      .arena = arena,
  };
  list_units(checker, facts);
  return facts;
}

void check_module_metadata(Checker *checker, Job *meanwhile) {
  const Module *const module = checker->module;
  checker->metadata = ARENA_NEW(checker->arena, MetadataState, 1);
  checker->facts->metadata = gather_facts(checker);
  scan_module_nodes(checker, meanwhile);
  check_module_flags(checker);
  check_named_metadata(checker);
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    checker->facts->metadata->debug_callees[id] = debug_callee(module, id);
    if (!(global_at(module, id)->flags & GLOBAL_HAS_BODY))
      check_global_attachments(checker, id);
  }
  count_unreached_suspects(checker);
}

// LLVM looks into a metadata argument only if it knows the intrinsic.
static void check_metadata_argument(Checker *checker, const Inst *call, MdId md) {
  const GlobalId callee = value_global(call_callee(checker->body, call));
  if (checker->facts->metadata->debug_info_counts)
    check_assignment_id_use(checker, call, md);
  if (callee &&
      (callee == checker->known_intrinsic || intrinsic_find(global_name(checker->module, callee)).releases)) {
    checker->known_intrinsic = callee;
    note_root(checker, md, MARK_KEPT);
    check_free_of_locations(checker, md);
  }
}

static void check_ordinary_call(Checker *checker, const Inst *call) {
  const ValueId *const arguments = call_arguments(checker->body, call);
  for (uint32_t i = 0; i < call->call.argument_count; i++) {
    if (UNLIKELY(md_is_node(operand_as_md(arguments[i]))))
      check_metadata_argument(checker, call, operand_as_md(arguments[i]));
  }
  if (!call->location && checker->metadata->subprogram)
    note_bare_call(checker, call);
}

static COLD void check_uncounted_location(const Checker *checker, const Inst *inst) {
  const Node *const location = node_of(checker, inst->location);
  if (location && location->kind != NODE_LOCATION && location->kind != NODE_UNDEFINED)
    report(checker->findings, RULE_ATTACHMENT_SHAPE, SINCE(23), site_of_inst(checker->body, inst),
           "`!dbg` names %s; expected a DILocation", describe_md(checker, inst->location));
}

// Returns whether any instruction has debug info.
static bool check_insts(Checker *checker) {
  const Body *const body = checker->body;
  const bool counts = checker->facts->metadata->debug_info_counts;
  bool has_debug_info = false;
  MdId last_location = MD_NONE;
  for (const Inst *inst = body->insts.items, *const end = inst + body->insts.count; inst < end; inst++) {
    if (inst->flags & FLAG_ATTACHED)
      check_inst_attachments(checker, inst);
    if (OPCODE_BIT(inst->opcode) & (CALL_OPCODES | RECORD_OPCODES)) {
      const DebugCallee *const callee = inst->opcode == OP_CALL ? debug_callee_of(checker, inst) : NULL;
      if (callee || !opcode_is_call((Opcode)inst->opcode)) {
        has_debug_info = true;
        if (counts)
          check_debug_record(checker, inst, callee);
        continue;
      }
      check_ordinary_call(checker, inst);
    }
    if (!inst->location || (inst->location == last_location && counts))
      continue;
    has_debug_info = true;
    last_location = inst->location;
    if (counts)
      check_location(checker, inst, ALL_RELEASES);
    else if (module_was_parsed(checker->module))
      check_uncounted_location(checker, inst);
  }
  return has_debug_info;
}

static void begin_body(Checker *checker) {
  if (!checker->metadata)
    checker->metadata = ARENA_NEW(checker->arena, MetadataState, 1);
  checker->metadata->body_roles.count = 0;
  // In binary input a finding is at an instruction, so each function must see a faulty node for itself.
  if (!module_was_parsed(checker->module) &&
      checker->findings->list.count != checker->metadata->findings_before)
    checker->metadata->era++;
  checker->metadata->findings_before = checker->findings->list.count;
}

void check_body_tbaa(Checker *checker) {
  begin_body(checker);
  check_tbaa_attachments(checker);
}

void check_body_metadata(Checker *checker) {
  const Body *const body = checker->body;
  begin_body(checker);
  checker->metadata->subprogram = MD_NONE;
  checker->metadata->attachments_passed = 0;
  hash_map_clear(&checker->metadata->seen);
  scan_body_nodes(checker);
  check_global_attachments(checker, body->function);
  if (check_insts(checker))
    checker->facts->metadata->functions[body->function].has_debug_info = true;
  report_body_suspects(checker);
}

// False if the module has none.
static bool find_debug_info(const Checker *checker, Site *site) {
  const Module *const module = checker->module;
  const NamedMetadata *const units = module_find_named_metadata(module, STR("llvm.dbg.cu"));
  if (units) {
    *site = site_at(units->pos);
    return true;
  }
  for (uint32_t i = 0; i < module->order.count; i++) {
    if (checker->facts->metadata->functions[module->order.items[i]].has_debug_info) {
      *site = site_of_global(module, module->order.items[i]);
      return true;
    }
  }
  return false;
}

static void warn_of_dropped_debug_info(const Checker *checker) {
  const MdId version = version_flag(checker->module);
  Site site;
  if (!find_debug_info(checker, &site))
    return;
  report(checker->findings, RULE_DEBUG_VERSION, ALL_RELEASES, site,
         "LLVM drops all debug info, because the \"Debug Info Version\" flag is %s",
         version ? describe_md(checker, version) : "missing");
  report_note(checker->findings, site_at(POS_NONE),
              "to keep it, list `!{i32 2, !\"Debug Info Version\", i32 3}` in !llvm.module.flags");
}

void check_metadata_after_bodies(Checker *checker) {
  report_module_suspects(checker);
  if (!checker->facts->metadata->debug_info_counts) {
    warn_of_dropped_debug_info(checker);
    return;
  }
  check_subprogram_owners(checker);
  check_bare_calls(checker);
  check_shared_assignment_ids(checker);
}
