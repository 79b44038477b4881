// The DIAssignID nodes that link a store to the dbg_assign records that describe it.
#include "intrinsics/intrinsic.h"
#include "verify/metadata/debug_info.h"

static Releases releases_tracking(const Checker *checker, const Inst *inst) {
  static const char writers[][16] = {"llvm.memcpy", "llvm.memset", "llvm.memmove"};
  if (inst->opcode == OP_STORE || inst->opcode == OP_ALLOCA)
    return ALL_RELEASES;
  const GlobalId callee =
      inst->opcode == OP_CALL ? value_global(call_callee(checker->body, inst)) : GLOBAL_NONE;
  const Str name = callee ? global_name(checker->module, callee) : STR("");
  for (size_t i = 0; i < COUNT_OF(writers); i++) {
    if (str_starts_with(name, str_of(writers[i])))
      return str_starts_with(str_after(name, strlen(writers[i])), STR(".element.")) ? SINCE(21)
                                                                                    : ALL_RELEASES;
  }
  return is_intrinsic_name(name) ? SINCE(21) : NO_RELEASE;
}

void note_assignment_id(Checker *checker, MdId id, Mark mark) {
  MetadataFacts *const facts = checker->facts->metadata;
  if (md_kind(id) != VALUE_MD_NODE)
    return;
  const uint32_t other = atomic_exchange_explicit(&facts->id_owners[md_index(id)], checker->body->function,
                                                  memory_order_relaxed);
  const bool is_shared = other && other != checker->body->function;
  mark_node(checker, id, is_shared ? (Mark)(mark | MARK_SHARED) : mark);
  if (is_shared)
    facts->has_shared_ids = true;
}

void check_assignment(Checker *checker, const Inst *inst, MdId id) {
  if (!checker->facts->metadata->debug_info_counts)
    return;
  *hash_map_slot(checker->arena, &checker->metadata->seen, (uint64_t)SEEN_ASSIGNMENT << 32 | id) = true;
  note_assignment_id(checker, id, MARK_ASSIGNED);
  const Releases refusing = WITH_ASSIGNMENTS & EXCEPT(releases_tracking(checker, inst));
  if (refusing)
    report(checker->findings, RULE_DEBUG_ASSIGN, refusing, site_of_inst(checker->body, inst),
           "`!DIAssignID` is attached to this %s; it belongs on a store, an alloca or a memory intrinsic",
           opcode_info[inst->opcode].keyword);
}

void check_assignment_id_use(Checker *checker, const Inst *call, MdId md) {
  if (hash_map_get(&checker->metadata->seen, (uint64_t)SEEN_ASSIGNMENT << 32 | md))
    report(checker->findings, RULE_DEBUG_ASSIGN, WITH_ASSIGNMENTS, site_of_inst(checker->body, call),
           "%s is passed to %V; only a dbg_assign may use it", describe_md(checker, md),
           call_callee(checker->body, call));
}

void check_shared_assignment_ids(Checker *checker) {
  enum { CONFLICT = MARK_ASSIGNED | MARK_DESCRIBED | MARK_SHARED };
  const MetadataFacts *const facts = checker->facts->metadata;
  for (uint32_t i = 0; facts->has_shared_ids && i < checker->module->nodes.offsets.count; i++) {
    const MdId id = md_make(VALUE_MD_NODE, i);
    if ((facts->marks[i] & CONFLICT) == CONFLICT)
      report(checker->findings, RULE_DEBUG_ASSIGN, WITH_ASSIGNMENTS, site_at(node_of(checker, id)->pos),
             "%s links an instruction to a dbg_assign in another function; expected both in one",
             describe_md(checker, id));
  }
}
