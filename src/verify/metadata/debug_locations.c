// `!dbg` on globals, functions and instructions.
#include "support/lock.h"
#include "verify/metadata/debug_info.h"

static void wrong_attachment(const Checker *checker, GlobalId id, MdId md, Releases releases,
                             const char *expected) {
  report(checker->findings, RULE_DEBUG_ATTACHMENT, releases, site_of_global(checker->module, id),
         "the `!dbg` of %G is %s; expected %s", id, describe_md(checker, md), expected);
  note_definition(checker, md);
}

static void check_definition(Checker *checker, GlobalId id, MdId md, bool is_repeat) {
  const Node *const node = node_of(checker, md);
  if (is_repeat) {
    report(checker->findings, RULE_DEBUG_ATTACHMENT, ALL_RELEASES, site_of_global(checker->module, id),
           "%G has a second `!dbg`, %M; a function may have one", id, md);
  } else if (node->kind != NODE_SUBPROGRAM || !node->distinct) {
    wrong_attachment(checker, id, md, node->kind == NODE_SUBPROGRAM ? SINCE(12) : ALL_RELEASES,
                     "a `distinct` DISubprogram");
  } else {
    checker->metadata->subprogram = md;
    checker->facts->metadata->functions[id].subprogram = md;
  }
}

void check_global_debug_info(Checker *checker, GlobalId id, MdId md, bool is_repeat) {
  MetadataFacts *const facts = checker->facts->metadata;
  const GlobalKind kind = global_at(checker->module, id)->kind;
  const Node *const node = node_of(checker, md);
  facts->functions[id].has_debug_info = true;
  if (!facts->debug_info_counts || !node || node->kind == NODE_UNDEFINED)
    return;
  if (checker->body) {
    note_root(checker, md, MARK_DEBUG);
    check_definition(checker, id, md, is_repeat);
  } else if (kind == GLOBAL_FUNCTION) {
    note_root(checker, md, MARK_DEBUG);
    facts->functions[id].subprogram = md;
    report_construct(checker->findings, global_at(checker->module, id)->pos, WITH_DECLARED_SUBPROGRAMS,
                     "`!dbg` on a declaration");
    if (node->distinct)
      wrong_attachment(checker, id, md, ALL_RELEASES,
                       "one that is not `distinct`, since this is a declaration");
  } else if (node->kind == NODE_VARIABLE_EXPRESSION) {
    note_root(checker, md, MARK_SHALLOW);
  } else {
    wrong_attachment(checker, id, md, ALL_RELEASES, "a DIGlobalVariableExpression");
  }
}

// Once for each subprogram that a function strays into.
static COLD void report_stranger(Checker *checker, const Inst *inst, MdId location, MdId found,
                                 Releases releases) {
  MetadataState *const state = checker->metadata;
  uint32_t *const reported =
      hash_map_slot(checker->arena, &state->seen, (uint64_t)SEEN_STRANGER << 32 | found);
  if (!(releases & ~*reported))
    return;
  const Releases fresh = releases & EXCEPT(*reported);
  *reported |= releases;
  const Site site = site_of_inst(checker->body, inst);
  if (!found) {
    report(checker->findings, RULE_DEBUG_SCOPE, fresh, site,
           "the scopes of the location %M form a cycle; expected them to lead to %M", location,
           state->subprogram);
    note_definition(checker, location);
    return;
  }
  report(checker->findings, RULE_DEBUG_SCOPE, fresh, site,
         "the location %M belongs to the subprogram %M, but the subprogram of %G is %M", location, found,
         checker->body->function, state->subprogram);
  note_definition(checker, location);
}

// A chain that ends in no subprogram is the fault of one of its nodes.
static ALWAYS_INLINE void check_home(Checker *checker, const Inst *inst, MdId location, Releases releases) {
  const MdId home = checker->metadata->subprogram;
  const MdId found = home ? chain_end(checker, location_parent(node_of(checker, location))) : home;
  if (UNLIKELY(found != home)) {
    const Node *const end = node_of_kind(checker, found, NODE_SUBPROGRAM);
    if (!found || (end && is_definition(end)))
      report_stranger(checker, inst, location, found, releases);
  }
}

static void check_atom(Checker *checker, const Inst *inst, const Node *location) {
  const MdId scope = node_operand(location, SLOT_OF_LOCATION_SCOPE);
  const MdId subprogram = chain_end(checker, scope);
  const Node *const node = node_of_kind(checker, subprogram, NODE_SUBPROGRAM);
  if (!node || node_word(node, SLOT_OF_SUBPROGRAM_KEY_INSTRUCTIONS) || !subprogram_of(checker, scope))
    return;
  report(checker->findings, RULE_DEBUG_SCOPE, SINCE(21), site_of_inst(checker->body, inst),
         "the location %M has an `atomGroup`; expected `keyInstructions: true` in its subprogram %M",
         inst->location, subprogram);
  note_definition(checker, subprogram);
}

void check_location(Checker *checker, const Inst *inst, Releases releases) {
  const Node *const location = node_of_kind(checker, inst->location, NODE_LOCATION);
  if (UNLIKELY(!location)) {
    if (md_is_undefined(checker, inst->location))
      return;
    report(checker->findings, RULE_DEBUG_ATTACHMENT, ALL_RELEASES, site_of_inst(checker->body, inst),
           "the location of this %s is %s; expected a DILocation", opcode_info[inst->opcode].keyword,
           describe_md(checker, inst->location));
    note_definition(checker, inst->location);
    return;
  }
  note_root(checker, inst->location, MARK_DEBUG);
  if (releases)
    check_home(checker, inst, inst->location, releases);
  if (releases == ALL_RELEASES && location->size > SLOT_OF_LOCATION_ATOM_GROUP &&
      (node_word(location, SLOT_OF_LOCATION_ATOM_GROUP) ||
       node_word(location, SLOT_OF_LOCATION_ATOM_GROUP + 1)))
    check_atom(checker, inst, location);
}

void check_loop_locations(Checker *checker, const Inst *inst, MdId loop) {
  const Node *const node = node_of(checker, loop);
  if (!node || !checker->metadata->subprogram)
    return;
  findings_spend(checker->findings, node->size);
  for (uint32_t i = 1; i < node_operand_count(node); i++) {
    if (node_of_kind(checker, node_operand(node, i), NODE_LOCATION))
      check_home(checker, inst, node_operand(node, i), SINCE(9));
  }
}

void note_bare_call(Checker *checker, const Inst *call) {
  MetadataFacts *const facts = checker->facts->metadata;
  const GlobalId id = value_global(call_callee(checker->body, call));
  const Global *const callee = id ? global_at(checker->module, id) : NULL;
  if (!callee || callee->kind != GLOBAL_FUNCTION || callee->value_type != call->element_type ||
      (global_is_declaration(callee) && !facts->functions[id].subprogram))
    return;
  Cleanup held;
  lock_acquire(&held, &facts->mutex);
  ARRAY_PUSH(facts->arena, &facts->bare_calls, (BareCall){site_of_inst(checker->body, call), id});
  cleanup_pop(&held);
}

void check_bare_calls(Checker *checker) {
  const MetadataFacts *const facts = checker->facts->metadata;
  for (uint32_t i = 0; i < facts->bare_calls.count; i++) {
    const BareCall *const call = &facts->bare_calls.items[i];
    if (!facts->functions[call->callee].subprogram)
      continue;
    const Global *const callee = global_at(checker->module, call->callee);
    const bool may_be_inlined = !global_is_declaration(callee) && !is_interposable(checker->facts, callee);
    report(
        checker->findings, RULE_DEBUG_CALL_LOCATION, may_be_inlined ? ALL_RELEASES : UNTIL(15), call->site,
        "this call to %G has no `!dbg`; it needs a location, because the callee and %G both have debug info",
        call->callee, call->site.global);
    report_note(checker->findings, site_of_global(checker->module, call->callee), "%G is here", call->callee);
  }
}

void check_subprogram_owners(Checker *checker) {
  const Module *const module = checker->module;
  HashMap owners = {0};
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    const MdId subprogram = checker->facts->metadata->functions[id].subprogram;
    if (md_kind(subprogram) != VALUE_MD_NODE || global_is_declaration(global_at(module, id)))
      continue;
    uint32_t *const owner = hash_map_slot(checker->arena, &owners, subprogram);
    if (!*owner) {
      *owner = id;
      continue;
    }
    report(checker->findings, RULE_DEBUG_ATTACHMENT, ALL_RELEASES, site_of_global(module, id),
           "the `!dbg` of %G is %M, which %G has too; each function needs its own subprogram", id, subprogram,
           (GlobalId)*owner);
    report_note(checker->findings, site_of_global(module, (GlobalId)*owner), "%G is here", (GlobalId)*owner);
  }
}
