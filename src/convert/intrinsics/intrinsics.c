// Gives the target intrinsics that it understands. Most need no more than its spelling of their name. For
// the others a row of a table rewrites each call, or the target upgrades them itself as it loads the module.
#include "convert/intrinsics/intrinsics.h"

#include "convert/fate.h"
#include "convert/steps.h"
#include "intrinsics/retired.h"
#include "ir/debug_call.h"
#include "support/pattern.h"

// The form of call that a row is for: one of these, or its number of parameters.
enum { ANY_CALL = 0, CALL_OR_INVOKE = UINT8_MAX };

typedef struct CallChange {
  const char *names;
  Releases targets;
  Platform platform;
  uint8_t form;
  CallRewrite *rewrite; // null if it is binding
} CallChange;

static const CallChange changes[] = {
#define INTRINSIC(names, targets, platform, form, fate) {names, targets, platform, form, STEP_##fate},
#define STEP_TRANSLATED(step, sentence) step
#define STEP_HINT STEP_TRANSLATED
#define STEP_BINDING NULL
#include "convert/intrinsics/fates.def"
};

typedef struct Plan {
  GlobalId id;
  Str name;            // the full one, as in the input
  Str base;            // without types
  Releases understood; // for a refusal
  bool usable;         // the target understands the declaration, perhaps by upgrading it
  Str new_name;        // empty unless the target has the intrinsic with this type
  GlobalId duplicate;  // the declaration that had the new name first
  const CallChange *change;
  bool suits_threads;      // converting a call changes nothing outside its body
  uint64_t new_immediates; // the parameters that are `immarg` only to the target
  Releases with_variables; // the releases that ask no more than the source
} Plan;

typedef struct Planner {
  Conversion *conversion;
  ARRAY(Plan) plans;
  DenseMap places; // GlobalId to index in `plans` plus one
  Layout layout;
  CallEdit edit;
} Planner;

// Intrinsics whose operands kept their bits but changed their types, such as from i16 to bfloat.

static bool has_same_bits(const Module *module, TypeId a, TypeId b) {
  const uint64_t bits = type_primitive_bits(module, a);
  return a == b || (bits && bits == type_primitive_bits(module, b) &&
                    type_at(module, a)->flags == type_at(module, b)->flags);
}

// A constant integer may change its width, too. VALUE_NONE for all else.
static ValueId resized_constant(const Module *module, ValueId value, TypeId type) {
  uint64_t number;
  const bool fits = type_is_integer(module, type) && constant_as_unsigned(module, value, &number) &&
                    bit_length(number) <= type_at(module, type)->size;
  return fits ? constant_int(module, type, (int64_t)number) : VALUE_NONE;
}

static bool cast_operands(CallEdit *edit, Str base) {
  const Module *const module = edit->module;
  const Intrinsics found = intrinsic_find(base);
  const Intrinsic *const intrinsic = intrinsic_in(&found, edit->conversion->target);
  const TypeId id = intrinsic ? intrinsic_type(module, intrinsic, &(Overloads){0}) : TY_NONE;
  const Type *const wanted = type_at(module, id);
  if (!id || wanted->member_count != edit->count || !has_same_bits(module, wanted->element, edit->call->type))
    return false;
  ValueId arguments[SIGNATURE_PARAM_LIMIT];
  for (uint32_t i = 0; i < edit->count; i++) {
    arguments[i] = resized_constant(module, edit->arguments[i], wanted->members[i]);
    if (!arguments[i] && !has_same_bits(module, edit_type(edit, edit->arguments[i]), wanted->members[i]))
      return false;
  }
  const GlobalId callee = edit_declare(edit, base, id);
  if (!callee)
    return false;
  for (uint32_t i = 0; i < edit->count; i++)
    arguments[i] = arguments[i] ? arguments[i] : edit_bitcast(edit, edit->arguments[i], wanted->members[i]);
  const ValueId result = edit_recall(edit, callee, arguments, edit->count, edit_function_attributes(edit));
  return edit_replace(edit, edit_bitcast(edit, result, edit->call->type));
}

// Planning.

static const CallChange *change_for(const Conversion *conversion, Str stem, uint32_t params) {
  for (const CallChange *row = changes; row < changes + COUNT_OF(changes); row++) {
    if (target_in(conversion, row->targets) && is_for(conversion, row->platform) &&
        (row->form == ANY_CALL || row->form == CALL_OR_INVOKE || row->form == params) &&
        pattern_is(row->names, stem))
      return row->rewrite ? row : NULL;
  }
  return NULL;
}

// The releases that have it under this name or another.
static Releases releases_with_kin(const Conversion *conversion, Str base, TypeId type) {
  Conversion other = *conversion;
  Releases releases = NO_RELEASE;
  for (other.target = RELEASE_OLDEST; other.target <= RELEASE_NEWEST; other.target++)
    releases |= target_spelling_of_kin(&other, base, type).size ? ONLY(other.target) : NO_RELEASE;
  return releases;
}

// What the declaration means. To the source it may be a mere external function, unless it is from later
// still.
static const IntrinsicReading *meaning_of(const Conversion *conversion, const IntrinsicReadings *readings) {
  Releases releases = readings->understood & SINCE(conversion->source);
  if (!releases && releases_have(readings->mistyped, conversion->source)) // an earlier step changed its types
    releases = readings->understood & SINCE(min_u32(conversion->source, RELEASE_BASE));
  return releases ? reading_in(readings, releases_oldest(releases)) : NULL;
}

static Str new_name_for(const Conversion *conversion, const Plan *plan, const IntrinsicReading *reading) {
  const TypeId type = global_at(conversion->module, plan->id)->value_type;
  const Str name = target_spelling_of_kin(conversion, plan->base, type);
  if (name.size || !reading || reading->kind != READ_AS_CURRENT)
    return name;
  // What was part of the name has become an overloaded type, or the reverse. But an older release may also
  // mistake a name for a shorter one that it knows.
  const Str other = target_spelling(conversion, reading->intrinsic.name, type);
  return conversion_goes_up(conversion) || str_equal(other, plan->name) ? other : STR("");
}

static void make_plan(Planner *planner, GlobalId id) {
  const Conversion *const conversion = planner->conversion;
  const Module *const module = conversion->module;
  const Global *const function = global_at(module, id);
  IntrinsicReadings readings;
  intrinsic_read(module, global_name(module, id), function->value_type, &readings);
  const IntrinsicReading *const meaning = meaning_of(conversion, &readings);
  if (!meaning)
    return;
  const IntrinsicReading *const reading = reading_in(&readings, conversion->target);
  Plan plan = {.id = id,
               .name = global_name(module, id),
               .base = meaning->intrinsic.name,
               .understood = readings.understood};
  plan.change =
      change_for(conversion, intrinsic_stem(plan.base), type_at(module, function->value_type)->member_count);
  if (!plan.change && is_debug_name(plan.base)) // see convert/debug/records.c
    return;
  plan.new_name = new_name_for(conversion, &plan, reading);
  plan.usable = plan.new_name.size || (reading && reading->kind == READ_AS_RETIRED);
  if (plan.usable && reading)
    plan.new_immediates = reading->intrinsic.immediates & ~meaning->intrinsic.immediates;
  plan.with_variables = meaning->intrinsic.releases;
  if (!plan.usable)
    plan.understood =
        (plan.understood | releases_with_kin(conversion, plan.base, function->value_type)) &
        EXCEPT(conversion_goes_down(conversion) ? UNTIL(conversion->target) : SINCE(conversion->target));
  ARRAY_PUSH(conversion->arena, &planner->plans, plan);
  *dense_slot(conversion->arena, &planner->places, id) = planner->plans.count;
}

// Gives the function the name, or returns the one of the same type that has it. Any other holder makes it
// add a number, which LLVM takes for a wrongly spelt type and mends.
static GlobalId claim_name(const Conversion *conversion, GlobalId id, Str name) {
  Module *const module = conversion->module;
  const GlobalId holder = module_global_named(module, module_intern(module, name));
  if (holder && global_at(module, holder)->value_type == global_at(module, id)->value_type)
    return holder;
  convert_name_freely(conversion, id, name);
  return GLOBAL_NONE;
}

// Carrying the plans out.

// The target may want a constant where the source takes any value.
static void check_immediates(Conversion *conversion, const Plan *plan, const Body *body, const Inst *call) {
  for (uint64_t left = plan->new_immediates & low_bits(call->call.argument_count); left; left &= left - 1) {
    const ConstantKind kind = constant_kind(conversion->module, call_arguments(body, call)[lowest_bit(left)]);
    if (kind != CONSTANT_INT && kind != CONSTANT_FLOAT)
      convert_refuse(conversion, plan->with_variables, "`@%S` with a variable as argument %u", plan->name,
                     lowest_bit(left) + 1);
  }
}

static bool rewrite_planned(Planner *planner, const Plan *plan, const Body *body, const Inst *call) {
  CallEdit *const edit = &planner->edit;
  const Type *const type = type_at(edit->module, call->element_type);
  bool fits = call->element_type == global_at(edit->module, plan->id)->value_type &&
              call->call.argument_count >= type->member_count;
  for (uint32_t i = 0; fits && i < type->member_count; i++)
    fits = value_type(edit->module, body, call_arguments(body, call)[i]) == type->members[i];
  if (!fits || (call->opcode != OP_CALL && !(plan->change && plan->change->form == CALL_OR_INVOKE)))
    return false;
  if (edit->body != body || !planner->conversion->rewriter.original) {
    edit->last_coroutine_end = VALUE_NONE;
    edit->funclets = NULL;
    edit->has_dropped_scopes = false;
  }
  edit->rewriter = convert_edit(planner->conversion, body, call);
  edit->body = body;
  edit->call = call;
  edit->stem = intrinsic_stem(plan->base);
  edit->arguments = call_arguments(body, call);
  edit->count = type->member_count;
  return plan->change ? plan->change->rewrite(edit) : cast_operands(edit, plan->base);
}

// Only a call that computes nothing can be done without.
static void lose_call(Conversion *conversion, const Plan *plan, const Body *body, const Inst *call) {
  if (call->opcode != OP_CALL || (call->type != TY_VOID && call->type != TY_TOKEN)) {
    convert_refuse(conversion, plan->understood, "the intrinsic `@%S`", plan->name);
    return;
  }
  convert_lose(conversion, (Loss){FATE_BINDING, plan->understood, "the intrinsic", plan->base, STR("")});
  rewrite_drop(convert_edit(conversion, body, call), inst_index(body, call));
}

static const Plan *plan_for(const Planner *planner, const Body *body, const Inst *inst) {
  const uint32_t place = opcode_is_call((Opcode)inst->opcode)
                             ? dense_get(&planner->places, value_global(call_callee(body, inst)))
                             : 0;
  return place ? &planner->plans.items[place - 1] : NULL;
}

static void convert_call(Conversion *conversion, Body *body, Inst *inst, void *context) {
  Planner *const planner = context;
  const Plan *const plan = plan_for(planner, body, inst);
  if (!plan)
    return;
  if ((plan->change || !plan->new_name.size) && rewrite_planned(planner, plan, body, inst))
    return;
  if (!plan->usable)
    lose_call(conversion, plan, body, inst);
  check_immediates(conversion, plan, body, inst);
  if (plan->duplicate) {
    const Rewriter *const rewriter = convert_edit(conversion, body, inst);
    inst_operands(&rewriter->work, rewrite_inst(rewriter, inst_index(body, inst)))[0] =
        global_value(plan->duplicate);
  }
}

static void begin_edits(Planner *planner, Conversion *conversion, HashMap *declared) {
  planner->conversion = conversion;
  layout_init(&planner->layout, conversion->module, conversion->arena);
  planner->edit = (CallEdit){.conversion = conversion,
                             .module = conversion->module,
                             .layout = &planner->layout,
                             .declared = declared};
}

static bool has_unclear_lifetimes(const Planner *planner, const Body *body) {
  for (const Inst *inst = body->insts.items, *const end = inst + body->insts.count; inst < end; inst++) {
    const Plan *const plan = plan_for(planner, body, inst);
    if (plan && plan->change && plan->change->rewrite == remove_lifetime_size &&
        marks_unclear_lifetime(planner->edit.module, body, inst))
      return true;
  }
  return false;
}

static bool convert_calls_of(Conversion *conversion, Body *body, void *context) {
  Planner *planner = context;
  if (conversion->is_shared) {
    for (const Inst *inst = body->insts.items, *const end = inst + body->insts.count; inst < end; inst++) {
      const Plan *const plan = plan_for(planner, body, inst);
      if (plan && (!plan->suits_threads || (plan->change && call_bundles(body, inst).count)))
        return false;
    }
    if (!conversion->thread_state) {
      conversion->thread_state = arena_copy(conversion->arena, planner, sizeof *planner);
      begin_edits(conversion->thread_state, conversion, planner->edit.declared);
    }
    planner = conversion->thread_state;
  } else {
    planner->edit.has_unclear_lifetimes = has_unclear_lifetimes(planner, body);
  }
  convert_insts_of(conversion, body, CALL_OPCODES, convert_call, planner);
  return true;
}

// Only the commonest rewrites are let in, for calls without bundles. What a lifetime marker becomes is
// declared ahead.
static bool suits_threads(const Planner *planner, const Plan *plan) {
  if (!plan->change)
    return plan->new_name.size;
  if (plan->change->rewrite == simplify_assumption || plan->change->rewrite == expand_three_way_compare)
    return true;
  const Type *const type =
      type_at(planner->edit.module, global_at(planner->edit.module, plan->id)->value_type);
  return plan->change->rewrite == add_lifetime_size &&
         declare_sized_lifetime(&planner->edit, plan->base, type);
}

// The declarations that were left without a name go, unless some call still needs them.
static void settle_declarations(Planner *planner) {
  Conversion *const conversion = planner->conversion;
  const bool *used = NULL;
  for (const Plan *plan = planner->plans.items; plan < planner->plans.items + planner->plans.count; plan++) {
    Global *const function = global_at(conversion->module, plan->id);
    if (function->name)
      continue;
    used = used ? used : convert_used_globals(conversion);
    if (used[plan->id])
      claim_name(conversion, plan->id, plan->name);
    else
      function->flags |= GLOBAL_REMOVED;
  }
  module_sweep_globals(conversion->module);
}

void convert_intrinsics(Conversion *conversion) {
  Module *const module = conversion->module;
  Planner planner = {.conversion = conversion};
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    const Global *const global = global_at(module, id);
    if (global->kind == GLOBAL_FUNCTION && global_is_declaration(global) &&
        is_intrinsic_name(global_name(module, id)))
      make_plan(&planner, id);
  }
  if (!planner.plans.count)
    return;
  // One declaration may need the name that another has, so all give theirs up first.
  Plan *const end = planner.plans.items + planner.plans.count;
  for (const Plan *plan = planner.plans.items; plan < end; plan++)
    module_rename_global(module, plan->id, STR_EMPTY);
  for (Plan *plan = planner.plans.items; plan < end; plan++)
    plan->duplicate = plan->new_name.size ? claim_name(conversion, plan->id, plan->new_name) : GLOBAL_NONE;
  HashMap declared = {0};
  begin_edits(&planner, conversion, &declared);
  for (Plan *plan = planner.plans.items; plan < end; plan++)
    plan->suits_threads = suits_threads(&planner, plan);
  convert_each_body(conversion, convert_calls_of, &planner);
  settle_declarations(&planner);
}
