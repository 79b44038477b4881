// Classifies the declarations of intrinsics, into the rules that their calls must keep.
#include "ir/debug_call.h"
#include "support/pattern.h"
#include "verify/intrinsics/intrinsics.h"
#include "verify/metadata/metadata.h"

static const char role_names[ROLE_COUNT][40] = {
    [ROLE_STATEPOINT] = "experimental.gc.statepoint",
    [ROLE_PROJECTION] = "experimental.gc.{result,relocate}",
    [ROLE_PREALLOCATED_SETUP] = "call.preallocated.setup",
    [ROLE_PREALLOCATED_ARG] = "call.preallocated.arg",
    [ROLE_PREALLOCATED_TEARDOWN] = "call.preallocated.teardown",
    [ROLE_LOCAL_RECOVER] = "localrecover",
    [ROLE_DEOPTIMIZE] = "experimental.deoptimize",
};

static IntrinsicRole role_named(Str stem) {
  for (IntrinsicRole role = ROLE_NONE + 1; role < ROLE_COUNT; role++)
    if (pattern_is(role_names[role], stem))
      return role;
  return ROLE_NONE;
}

static Releases invokable_releases(Str stem) {
  if (pattern_is("{donothing,coro.resume,coro.destroy,wasm.rethrow,seh.try.begin,seh.try.end,seh.scope.begin,"
                 "seh.scope.end,experimental.gc.statepoint}",
                 stem) ||
      pattern_is("{experimental.patchpoint,coro.await.suspend.}*", stem))
    return ALL_RELEASES;
  return str_is(stem, "wasm.throw") ? SINCE(21) : NO_RELEASE;
}

static bool same_rule(const CallRule *a, const CallRule *b) {
  return a->names == b->names && a->check == b->check && a->operand == b->operand && a->first == b->first &&
         a->second == b->second && a->text == b->text;
}

static void add_rule(Checker *checker, Declared *declared, CallRule rule, Releases releases) {
  rule.releases &= releases;
  for (uint32_t i = 0; i < declared->rules.count; i++) {
    if (same_rule(&declared->rules.items[i], &rule)) {
      declared->rules.items[i].releases |= rule.releases;
      return;
    }
  }
  if (rule.releases)
    ARRAY_PUSH(checker->arena, &declared->rules, rule);
}

static void add_immediates(Checker *checker, Declared *declared, const Intrinsic *intrinsic) {
  for (uint64_t left = intrinsic->immediates; left; left &= left - 1) {
    const int32_t param = (int32_t)lowest_bit(left);
    add_rule(checker, declared, (CallRule){NULL, ALL_RELEASES, check_immediate, param}, intrinsic->releases);
    int64_t start;
    int64_t end;
    if (signature_bounds(intrinsic->signature, (uint32_t)param, &start, &end))
      add_rule(checker, declared,
               (CallRule){NULL, WITH_IMMEDIATE_RANGES, check_between, param, start, end - 1},
               intrinsic->releases);
  }
}

// A release that does not know the name goes by the attributes of the declaration.
static void add_declared_immediates(Checker *checker, Declared *declared, const Global *function) {
  const AttrList *const attrs = attr_list_at(checker->module, function->attrs);
  for (uint32_t slot = SLOT_FIRST_PARAM; slot < attrs->count && declared->known != ALL_RELEASES; slot++) {
    const AttrSet *const set = attr_set_at(checker->module, attrs->sets[slot]);
    if (!attr_set_has(set, ATTR_IMMARG))
      continue;
    const CallRule rule = {NULL, EXCEPT(declared->known), check_immediate, (int32_t)(slot - SLOT_FIRST_PARAM),
                           true};
    ARRAY_PUSH(checker->arena, &declared->rules, rule);
  }
}

static void add_named_rules(Checker *checker, Declared *declared, const Intrinsic *intrinsic,
                            uint32_t params) {
  const CallRule *const tables[] = {operand_rules, vector_rules,    frame_rules, preallocated_rules,
                                    landing_rules, collector_rules, target_rules};
  const Str stem = intrinsic_stem(intrinsic->name);
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    for (const CallRule *rule = tables[i]; rule->names; rule++)
      if ((!rule->params || rule->params == params) && pattern_is(rule->names, stem))
        add_rule(checker, declared, *rule, intrinsic->releases);
}

static Declared classify(Checker *checker, const Global *function, const IntrinsicReadings *readings) {
  Declared declared = {.known = readings->understood | readings->mistyped, .mistyped = readings->mistyped};
  for (const IntrinsicReading *reading = readings->items; reading < readings->items + readings->count;
       reading++) {
    const Intrinsic *const intrinsic = &reading->intrinsic;
    declared.invokable |= invokable_releases(intrinsic_stem(intrinsic->name)) & intrinsic->releases;
    declared.upgraded |= reading->kind == READ_AS_RETIRED ? intrinsic->releases : NO_RELEASE;
    if (reading->kind == READ_AS_MISTYPED || !intrinsic->signature)
      continue;
    declared.role = role_named(intrinsic_stem(intrinsic->name));
    add_immediates(checker, &declared, intrinsic);
    add_named_rules(checker, &declared, intrinsic,
                    type_at(checker->module, function->value_type)->member_count);
  }
  add_declared_immediates(checker, &declared, function);
  return declared;
}

typedef struct UseCollection {
  Checker *checker;
  IntrinsicFacts *facts;
  uint32_t hints_left;
  GlobalId first_deoptimize;
} UseCollection;

static void check_deoptimize_convention(UseCollection *collection, GlobalId id) {
  const Module *const module = collection->checker->module;
  if (!collection->first_deoptimize)
    collection->first_deoptimize = id;
  if (global_at(module, id)->convention == global_at(module, collection->first_deoptimize)->convention)
    return;
  report(collection->checker->findings, RULE_INTRINSIC_SIGNATURE, ALL_RELEASES, site_of_global(module, id),
         "%G and %G both deoptimise, so their calling conventions may not differ", id,
         collection->first_deoptimize);
  report_note(collection->checker->findings, site_of_global(module, collection->first_deoptimize),
              "which is declared here");
}

static void collect_intrinsic(UseCollection *collection, GlobalId id) {
  Checker *const checker = collection->checker;
  const Module *const module = checker->module;
  const Global *const function = global_at(module, id);
  IntrinsicReadings readings;
  intrinsic_read(module, global_name(module, id), function->value_type, &readings);
  if (global_is_declaration(function))
    report_readings(checker->findings, id, &readings, &collection->hints_left);
  else
    report(checker->findings, RULE_INTRINSIC_DEFINITION, ALL_RELEASES, site_of_global(module, id),
           "%G has a body, but names that start with `llvm.` are reserved for intrinsics, which are only "
           "declared",
           id);

  Declared declared = classify(checker, function, &readings);
  if (!checker->facts->metadata->debug_info_counts && is_debug_name(global_name(module, id)))
    declared.mistyped = NO_RELEASE; // its calls are dropped unread
  ARRAY_PUSH(checker->arena, &collection->facts->declared, declared);
  *dense_slot(checker->arena, &collection->facts->places, id) = collection->facts->declared.count;
  if (declared.role == ROLE_DEOPTIMIZE)
    check_deoptimize_convention(collection, id);
  if (declared.role == ROLE_LOCAL_RECOVER && !collection->facts->frames)
    collection->facts->frames = new_frames(checker);
}

void check_intrinsic_declarations(Checker *checker) {
  const Module *const module = checker->module;
  UseCollection collection = {checker, ARENA_NEW(checker->arena, IntrinsicFacts, 1), SPELLING_HINTS,
                              GLOBAL_NONE};
  checker->facts->intrinsics = collection.facts;
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    if (global_at(module, id)->kind == GLOBAL_FUNCTION && is_intrinsic_name(global_name(module, id)))
      collect_intrinsic(&collection, id);
  }
}
