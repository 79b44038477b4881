// Metadata attachments: which instructions and globals may carry each kind, and what checks its node.
#include "verify/metadata/attachments.h"
#include "intrinsics/intrinsic.h"
#include "ir/attribute.h"
#include "ir/memory_effects.h"
#include "verify/metadata/debug_info.h"

// What may carry an attachment.
typedef enum Place {
  ON_ANYTHING,
  ON_FLOAT_RESULT,
  ON_LOAD,
  ON_FLOAT_LOAD,
  ON_READING,
  ON_CACHED,
  ON_LOAD_OR_CALL,
  ON_LOAD_OR_STORE,
  ON_ACCESS,
  ON_TYPED_ACCESS,
  ON_ORDERED,
  ON_POINTER_LOAD,
  ON_POINTER_SOURCE,
  ON_INTTOPTR,
  ON_POINTER_STORE,
  ON_CALL,
  ON_FUNCTION, // other globals may have it too, unchecked
} Place;

static const char place_names[][64] = {
    [ON_FLOAT_RESULT] = "an instruction with a floating-point result",
    [ON_LOAD] = "a load",
    [ON_FLOAT_LOAD] = "a load of floating-point numbers",
    [ON_READING] = "a load, or a call of an intrinsic that only reads",
    [ON_CACHED] = "an instruction or an intrinsic that accesses memory",
    [ON_LOAD_OR_CALL] = "a load, call or invoke",
    [ON_LOAD_OR_STORE] = "a load or store",
    [ON_ACCESS] = "a load, store, atomicrmw, cmpxchg or call",
    [ON_TYPED_ACCESS] = "a load, store, atomicrmw, cmpxchg, va_arg or call",
    [ON_ORDERED] = "a fence, or an instruction that accesses memory",
    [ON_POINTER_LOAD] = "a load of a pointer",
    [ON_POINTER_SOURCE] = "a load or inttoptr that gives a pointer",
    [ON_INTTOPTR] = "an inttoptr that gives a pointer",
    [ON_POINTER_STORE] = "a store of a pointer",
    [ON_CALL] = "a call",
};

typedef struct KindRule {
  Place place;
  Releases releases;
  Rule rule;
  ShapeCheck *shape;
  UseCheck *use;
} KindRule;

static const KindRule inst_rules[STR_KNOWN_COUNT] = {
    [STR_MD_TBAA] = {ON_TYPED_ACCESS, ALL_RELEASES, RULE_TBAA, .shape = check_tbaa},
    [STR_MD_PROF] = {ON_ANYTHING, SINCE(10), RULE_PROFILE_METADATA, .use = check_inst_profile},
    [STR_MD_MEMPROF] = {ON_CALL, SINCE(15), RULE_PROFILE_METADATA, check_memory_profile, check_has_call_site},
    [STR_MD_CALLSITE] = {ON_CALL, SINCE(15), RULE_PROFILE_METADATA, .shape = check_call_stack},
    [STR_MD_RANGE] = {ON_LOAD_OR_CALL, ALL_RELEASES, RULE_RANGE_METADATA, .use = check_range},
    [STR_MD_NOALIAS_ADDRSPACE] = {ON_ACCESS, SINCE(20), RULE_RANGE_METADATA, .use = check_range},
    [STR_MD_ALIAS_SCOPE] = {ON_ANYTHING, WITH_CHECKED_SCOPES, RULE_ALIAS_SCOPE, .shape = check_scope_list},
    [STR_MD_NOALIAS] = {ON_ANYTHING, WITH_CHECKED_SCOPES, RULE_ALIAS_SCOPE, .shape = check_scope_list},
    [STR_MD_FPMATH] = {ON_FLOAT_RESULT, ALL_RELEASES, RULE_ATTACHMENT_SHAPE, .shape = check_accuracy},
    [STR_MD_INVARIANT_GROUP] = {ON_LOAD_OR_STORE, SINCE(14), RULE_ATTACHMENT_SHAPE, .shape = NULL},
    [STR_MD_NONNULL] = {ON_POINTER_LOAD, ALL_RELEASES, RULE_ATTACHMENT_SHAPE, .shape = check_nonnull},
    [STR_MD_ALIGN] = {ON_POINTER_LOAD, ALL_RELEASES, RULE_ATTACHMENT_SHAPE, .shape = check_alignment},
    [STR_MD_DEREFERENCEABLE] = {ON_POINTER_SOURCE, ALL_RELEASES, RULE_ATTACHMENT_SHAPE,
                                .shape = check_byte_count},
    [STR_MD_DEREFERENCEABLE_OR_NULL] = {ON_POINTER_SOURCE, ALL_RELEASES, RULE_ATTACHMENT_SHAPE,
                                        .shape = check_byte_count},
    [STR_MD_NOFREE] = {ON_INTTOPTR, SINCE(22), RULE_ATTACHMENT_SHAPE, .shape = check_empty},
    [STR_MD_LLVM_ACCESS_GROUP] = {ON_ANYTHING, SINCE(15), RULE_ATTACHMENT_SHAPE,
                                  .shape = check_access_groups},
    [STR_MD_ANNOTATION] = {ON_ANYTHING, SINCE(12), RULE_ATTACHMENT_SHAPE, .shape = check_annotation},
    [STR_MD_MMRA] = {ON_ORDERED, SINCE(19), RULE_ATTACHMENT_SHAPE, .shape = check_relaxation},
    [STR_MD_CALLEE_TYPE] = {ON_CALL, SINCE(22), RULE_ATTACHMENT_SHAPE, .shape = check_callee_types},
    [STR_MD_CAPTURES] = {ON_POINTER_STORE, SINCE(22), RULE_ATTACHMENT_SHAPE, .shape = check_captures},
    [STR_MD_ALLOC_TOKEN] = {ON_CALL, SINCE(22), RULE_ATTACHMENT_SHAPE, .shape = check_allocation_token},
    [STR_MD_NOUNDEF] = {ON_LOAD, SINCE(23), RULE_ATTACHMENT_SHAPE, .shape = check_empty},
    [STR_MD_INVARIANT_LOAD] = {ON_READING, SINCE(23), RULE_ATTACHMENT_SHAPE, .shape = NULL},
    [STR_MD_NOFPCLASS] = {ON_FLOAT_LOAD, SINCE(23), RULE_ATTACHMENT_SHAPE, .shape = check_float_classes},
    [STR_MD_INLINE_HISTORY] = {ON_CALL, SINCE(23), RULE_ATTACHMENT_SHAPE, .shape = check_inline_history},
    [STR_MD_MEM_CACHE_HINT] = {ON_CACHED, SINCE(23), RULE_ATTACHMENT_SHAPE, .use = check_cache_hints},
};

static const KindRule global_rules[STR_KNOWN_COUNT] = {
    [STR_MD_PROF] = {ON_FUNCTION, ALL_RELEASES, RULE_PROFILE_METADATA, .shape = check_function_profile},
    [STR_MD_KCFI_TYPE] = {ON_FUNCTION, WITH_KCFI, RULE_ATTACHMENT_SHAPE, .shape = check_one_i32},
    [STR_MD_ASSOCIATED] = {ON_ANYTHING, SINCE(17), RULE_ATTACHMENT_SHAPE, .use = check_other_global},
    [STR_MD_ABSOLUTE_SYMBOL] = {ON_ANYTHING, SINCE(17), RULE_RANGE_METADATA, .use = check_range},
    [STR_MD_IMPLICIT_REF] = {ON_ANYTHING, SINCE(22), RULE_ATTACHMENT_SHAPE, .use = check_other_global},
    [STR_MD_ELF_SECTION_PROPERTIES] = {ON_ANYTHING, SINCE(23), RULE_ATTACHMENT_SHAPE,
                                       .shape = check_section_properties},
};

// Of kinds that have no fixed number.
static const KindRule active_lanes_rule = {ON_ANYTHING, SINCE(23), RULE_ATTACHMENT_SHAPE,
                                           .shape = check_one_i32};
static const KindRule work_group_rule = {ON_FUNCTION, SINCE(23), RULE_ATTACHMENT_SHAPE,
                                         .use = check_work_group_size};

static const char kind_phrases[STR_KNOWN_COUNT][48] = {
#define ATTACHMENT_KIND(id, name, ...) [STR_MD_##id] = "`!" name "` metadata",
#include "lang/attachment_kinds.def"
};

static bool calls_intrinsic(const Checker *checker, const Inst *inst) {
  return opcode_is_call((Opcode)inst->opcode) &&
         intrinsic_find(global_name(checker->module, value_global(call_callee(checker->body, inst)))).count;
}

static bool fits_place(const Checker *checker, const Inst *inst, Place place) {
  const Module *const module = checker->module;
  const Opcode opcode = (Opcode)inst->opcode;
  const bool is_access =
      opcode == OP_LOAD || opcode == OP_STORE || opcode == OP_ATOMICRMW || opcode == OP_CMPXCHG;
  switch (place) {
  case ON_FLOAT_RESULT: return type_is_float(type_scalar(module, inst->type));
  case ON_LOAD_OR_CALL: return opcode == OP_LOAD || opcode == OP_CALL || opcode == OP_INVOKE;
  case ON_LOAD_OR_STORE: return opcode == OP_LOAD || opcode == OP_STORE;
  case ON_ACCESS: return is_access || opcode == OP_CALL;
  case ON_TYPED_ACCESS: return is_access || opcode == OP_CALL || opcode == OP_VA_ARG;
  case ON_LOAD: return opcode == OP_LOAD;
  case ON_FLOAT_LOAD: return opcode == OP_LOAD && type_holds_only_floats(module, inst->type);
  case ON_READING:
    return opcode == OP_LOAD || (calls_intrinsic(checker, inst) &&
                                 !(call_effects(checker, inst) & memory_everywhere(ACCESS_WRITE)));
  case ON_CACHED:
    return is_access || opcode == OP_FENCE || opcode == OP_VA_ARG ||
           (calls_intrinsic(checker, inst) && call_effects(checker, inst));
  case ON_ORDERED:
    return is_access || opcode == OP_FENCE || (opcode_is_call(opcode) && call_effects(checker, inst));
  case ON_POINTER_LOAD: return opcode == OP_LOAD && type_is_pointer(module, inst->type);
  case ON_POINTER_SOURCE:
    return (opcode == OP_LOAD || opcode == OP_INTTOPTR) && type_is_pointer(module, inst->type);
  case ON_INTTOPTR: return opcode == OP_INTTOPTR && type_is_pointer(module, inst->type);
  case ON_POINTER_STORE:
    return opcode == OP_STORE &&
           type_is_pointer(module, value_type(module, checker->body, inst_operands(checker->body, inst)[0]));
  case ON_CALL: return opcode_is_call(opcode);
  default: return true;
  }
}

static void report_misplaced(const Checker *checker, const Carrier *carrier, const KindRule *rule) {
  const Inst *const inst = carrier->inst;
  const char *const result =
      inst->type == TY_VOID ? "" : findings_format(checker->findings, " giving %T", inst->type);
  Releases releases = rule->releases;
  if (rule->place == ON_FLOAT_RESULT && type_holds_only_floats(checker->module, inst->type))
    releases &= EXCEPT(WITH_AGGREGATE_ACCURACY);
  report(checker->findings, RULE_ATTACHMENT_PLACE, releases, carrier->site,
         "`!%N` is attached to this %s%s; it belongs on %s", carrier->kind, opcode_info[inst->opcode].keyword,
         result, place_names[rule->place]);
}

void check_free_of_locations(Checker *checker, MdId md) {
  MdIdArray *const stack = &checker->metadata->stack;
  ARRAY_PUSH(checker->arena, stack, md);
  while (stack->count) {
    const MdId holder = ARRAY_POP(stack);
    const Node *const node = node_of_kind(checker, holder, NODE_TUPLE);
    if (!node || !first_visit(checker, ROLE_FREE_OF_LOCATIONS, holder))
      continue;
    findings_spend(checker->findings, node->size);
    for (uint32_t i = 0; i < node->size; i++) {
      const MdId operand = node_operand(node, i);
      if (node_of_kind(checker, operand, NODE_LOCATION))
        report(checker->findings, RULE_STRAY_LOCATION, SINCE(11),
               site_of_md(checker, holder, site_of_global(checker->module, checker->body->function)),
               "%M holds %s; among attachments only `!dbg` and `!llvm.loop` may lead to a location", holder,
               describe_md(checker, operand));
      else if (md_is_node(operand))
        ARRAY_PUSH(checker->arena, stack, operand);
    }
  }
}

static void apply_rule(Checker *checker, const KindRule *rule, const Carrier *carrier, MdId node) {
  const Tuple tuple = tuple_of(checker, node, carrier->site);
  const TupleShape shape = {rule->rule, rule->releases,
                            carrier->kind < STR_KNOWN_COUNT ? kind_phrases[carrier->kind]
                                                            : "this attachment"};
  if (rule->shape)
    rule->shape(checker, &tuple, shape);
  if (rule->use)
    rule->use(checker, carrier, &tuple, shape);
}

static void forgive_tbaa(Findings *findings, uint32_t first) {
  for (uint32_t i = first; i < findings->list.count; i++) {
    Finding *const finding = &findings->list.items[i];
    finding->rule = RULE_TBAA_DROPPED;
    finding->note = "all `!tbaa` tags of the module are dropped for this";
    finding->note_site = site_at(POS_NONE);
  }
}

// Returns whether the node is in its place, and has not been seen there before.
static bool check_by_rule(Checker *checker, const Inst *inst, const Attachment *attachment) {
  const KindRule *const rule = &inst_rules[attachment->kind];
  const Carrier carrier = {inst, site_of_inst(checker->body, inst), attachment->kind};
  const uint32_t findings_before = checker->findings->list.count;
  const bool fits = fits_place(checker, inst, (Place)rule->place);
  const bool is_new =
      fits && first_visit(checker, (Role)(ROLE_ATTACHMENT + (uint32_t)attachment->kind), attachment->node);
  if (!fits)
    report_misplaced(checker, &carrier, rule);
  else if (is_new || rule->use)
    apply_rule(checker, rule, &carrier, attachment->node);
  if (attachment->kind == STR_MD_TBAA && checker->module->origin.forgives_tbaa)
    forgive_tbaa(checker->findings, findings_before);
  return is_new;
}

void check_tbaa_attachments(Checker *checker) {
  const Body *const body = checker->body;
  for (uint32_t i = 0; i < body->attachments.count; i++) {
    const Attachment *const attachment = &body->attachments.items[i];
    if (attachment->kind == STR_MD_TBAA)
      check_by_rule(checker, &body->insts.items[attachment->inst], attachment);
  }
}

static void check_inst_attachment(Checker *checker, const Inst *inst, const Attachment *attachment) {
  const StrId kind = attachment->kind;
  if (kind == STR_MD_LLVM_LOOP) {
    note_root(checker, attachment->node, MARK_LOOP);
    check_loop_locations(checker, inst, attachment->node);
  } else if (kind == STR_MD_DI_ASSIGN_ID) {
    note_root(checker, attachment->node, MARK_DEBUG);
    check_assignment(checker, inst, attachment->node);
  } else if (kind < STR_KNOWN_COUNT) {
    note_root(checker, attachment->node, MARK_KEPT);
    if (check_by_rule(checker, inst, attachment))
      check_free_of_locations(checker, attachment->node);
  } else if (str_is(module_string(checker->module, kind), "heapallocsite")) {
    note_root(checker, attachment->node, MARK_DEBUG);
  } else {
    note_root(checker, attachment->node, MARK_KEPT);
    check_free_of_locations(checker, attachment->node);
    if (str_is(module_string(checker->module, kind), "amdgpu.expected.active.lanes"))
      apply_rule(checker, &active_lanes_rule, &(Carrier){inst, site_of_inst(checker->body, inst), kind},
                 attachment->node);
  }
}

void check_inst_attachments(Checker *checker, const Inst *inst) {
  const Attachments attachments =
      next_attachments(checker->body, inst, &checker->metadata->attachments_passed);
  for (uint32_t i = 0; i < attachments.count; i++) {
    if (!md_is_undefined(checker, attachments.items[i].node))
      check_inst_attachment(checker, inst, &attachments.items[i]);
  }
}

// Returns whether the global may carry it.
static bool check_place_on_global(const Checker *checker, const Carrier *carrier, bool is_repeat) {
  const Global *const global = global_at(checker->module, carrier->site.global);
  const StrId kind = carrier->kind;
  Releases releases = global_rules[kind].releases;
  const char *flaw = NULL;
  if ((kind == STR_MD_PROF || kind == STR_MD_DBG) && global->kind == GLOBAL_IFUNC) {
    flaw = ", which an ifunc may not have";
    releases = WITH_IFUNC_ATTACHMENTS;
  } else if (global_is_declaration(global) &&
             (kind == STR_MD_IMPLICIT_REF || (kind == STR_MD_PROF && global->kind == GLOBAL_FUNCTION))) {
    flaw = ", which only a definition may have";
  } else if (is_repeat && checker->body && global_rules[kind].place == ON_FUNCTION) {
    flaw = " twice; a function may have it once";
  }
  if (flaw)
    report(checker->findings, RULE_ATTACHMENT_PLACE, releases, carrier->site, "%G has `!%N`%s",
           carrier->site.global, kind, flaw);
  return !flaw;
}

static void check_global_attachment(Checker *checker, const Carrier *carrier, MdId node, bool is_repeat) {
  const bool is_function = global_at(checker->module, carrier->site.global)->kind == GLOBAL_FUNCTION;
  if (is_function)
    note_root(checker, node, MARK_KEPT);
  if (checker->body)
    check_free_of_locations(checker, node);
  if (is_function && str_is(module_string(checker->module, carrier->kind), "reqd_work_group_size"))
    apply_rule(checker, &work_group_rule, carrier, node);
  if (carrier->kind >= STR_KNOWN_COUNT || !check_place_on_global(checker, carrier, is_repeat))
    return;
  const KindRule *const rule = &global_rules[carrier->kind];
  // Of several `!associated` or `!absolute_symbol`, LLVM sees the first.
  if (rule->place == ON_FUNCTION ? is_function : !is_repeat || carrier->kind == STR_MD_IMPLICIT_REF)
    apply_rule(checker, rule, carrier, node);
}

void check_global_attachments(Checker *checker, GlobalId id) {
  const AttachmentArray *const attachments =
      checker->body ? &checker->body->own_attachments : &global_at(checker->module, id)->attachments;
  for (uint32_t i = 0; i < attachments->count; i++) {
    const Attachment *const attachment = &attachments->items[i];
    const Carrier carrier = {NULL, site_of_global(checker->module, id), attachment->kind};
    const bool is_repeat = i && attachment[-1].kind == attachment->kind;
    // LLVM cannot drop the `!dbg` of an ifunc with the rest of the debug info.
    if (attachment->kind == STR_MD_DBG && global_at(checker->module, id)->kind != GLOBAL_IFUNC)
      check_global_debug_info(checker, id, attachment->node, is_repeat);
    else if (!md_is_undefined(checker, attachment->node))
      check_global_attachment(checker, &carrier, attachment->node, is_repeat);
  }
}
