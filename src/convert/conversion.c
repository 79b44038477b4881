#include "convert/conversion.h"

#include "diag/message.h"
#include "intrinsics/intrinsic.h"
#include "load/load.h"

#include <stdatomic.h>

void convert_refuse(Conversion *conversion, Releases accepted, const char *format, ...) {
  Buffer what = {.arena = conversion->arena};
  va_list arguments;
  va_start(arguments, format);
  message_format(&what, conversion->findings, format, arguments);
  va_end(arguments);
  report(conversion->findings, RULE_INEXPRESSIBLE, ALL_RELEASES, conversion->site,
         accepted ? "LLVM %u cannot express %s, which needs %R" : "LLVM %u cannot express %s",
         (uint32_t)conversion->target, buffer_text(&what), accepted);
  conversion->failed = true;
}

// Of the remarks on one thing the earliest is kept, so it does not matter which thread meets what first.
bool convert_is_earliest(Conversion *conversion, uint64_t key) {
  uint32_t *const earliest = hash_map_slot(conversion->arena, &conversion->dropped, key);
  const uint32_t place = (uint32_t)conversion->site.pos - (uint32_t)POS_NONE + 1; // never 0
  if (*earliest && *earliest <= place)
    return false;
  *earliest = place;
  return true;
}

void convert_drop(Conversion *conversion, const char *kind, const char *name) {
  if (!convert_is_earliest(conversion, (uint64_t)(uintptr_t)kind << 32 ^ (uintptr_t)name))
    return;
  report(conversion->findings, RULE_DROPPED, ALL_RELEASES, conversion->site,
         name ? "dropped for LLVM %u: %s `%s`" : "dropped for LLVM %u: %s", (uint32_t)conversion->target,
         kind, name);
}

typedef struct BodyTour {
  const Conversion *whole;
  BodyVisitor *visit;
  void *context;
  bool *is_put_off; // by GlobalId
  _Atomic uint64_t insertions;
  _Atomic bool failed;
} BodyTour;

static Conversion *conversion_for(const Conversion *whole, BodyWorker *worker) {
  if (!worker->task_state) {
    Conversion *const own = arena_copy(worker->arena, whole, sizeof *whole);
    own->findings = &worker->findings;
    own->arena = worker->arena;
    own->rewriter = (Rewriter){.module = whole->module,
                               .arena = worker->arena,
                               .body_arena = worker->body_arena,
                               .insertions = whole->rewriter.insertions};
    own->dropped = (HashMap){0};
    own->typed_pointers = (DenseMap){0};
    own->is_shared = true;
    worker->task_state = own;
  }
  return worker->task_state;
}

static void visit_body(void *context, BodyWorker *worker, Body *body) {
  BodyTour *const tour = context;
  Conversion *const own = conversion_for(tour->whole, worker);
  const uint64_t allowed = own->rewriter.insertions.left;
  const GlobalId function = body->function;
  if (!tour->visit(own, body, tour->context))
    tour->is_put_off[function] = true;
  if (own->rewriter.insertions.left != allowed)
    tour->insertions += allowed - own->rewriter.insertions.left;
  if (own->failed)
    tour->failed = true;
}

// The threads' insertions count together, or their number would matter.
void convert_each_body(Conversion *conversion, BodyVisitor *visit, void *context) {
  Module *const module = conversion->module;
  Budget *const insertions = rewrite_budget(&conversion->rewriter);
  BodyTour tour = {conversion, visit, context, ARENA_NEW(conversion->arena, bool, module->globals.count),
                   0,          false};
  module_for_each_body(module, BODIES_KEPT, visit_body, &tour, conversion->findings);
  budget_spend(insertions, tour.insertions);
  conversion->failed |= tour.failed;
  for (uint32_t i = 0, count = module->order.count; i < count; i++) {
    if (tour.is_put_off[module->order.items[i]])
      visit(conversion, global_at(module, module->order.items[i])->body, context);
  }
  conversion->thread_state = NULL;
}

Rewriter *convert_edit(Conversion *conversion, const Body *body, const Inst *inst) {
  if (!conversion->rewriter.original)
    rewrite_begin(&conversion->rewriter, body);
  rewrite_before(&conversion->rewriter, inst_index(body, inst));
  return &conversion->rewriter;
}

void convert_filter_attachments(Conversion *conversion, AttachmentTest *keeps) {
  const Module *const module = conversion->module;
  for (uint32_t i = 0; i < module->order.count; i++) {
    Global *const global = global_at(module, module->order.items[i]);
    AttachmentArray *const attachments = global->body ? &global->body->own_attachments : &global->attachments;
    conversion->site = site_of_global(module, module->order.items[i]);
    uint32_t kept = 0;
    for (uint32_t k = 0; k < attachments->count; k++) {
      if (keeps(conversion, global->body, &attachments->items[k]))
        attachments->items[kept++] = attachments->items[k];
    }
    attachments->count = kept;
  }
}

ValueId bit_run(const Conversion *conversion, TypeId type, uint32_t low, uint32_t high) {
  const Module *const module = conversion->module;
  const uint32_t count = high / 64 + 1;
  findings_spend(conversion->findings, high);
  uint64_t *const words = ARENA_NEW(conversion->arena, uint64_t, count);
  for (uint32_t bit = low; bit < high; bit++)
    words[bit / 64] |= 1ULL << bit % 64;
  return in_each_lane(module, type,
                      constant_wide_int(module, type_scalar(module, type), (BigInt){words, count}));
}

void convert_name_freely(const Conversion *conversion, GlobalId id, Str name) {
  Module *const module = conversion->module;
  Buffer numbered = {.arena = conversion->arena};
  put_str(&numbered, name);
  for (uint32_t number = id; module_global_named(module, module_intern(module, buffer_str(&numbered)));
       number++) {
    put_char(&numbered, '.');
    put_unsigned(&numbered, number);
  }
  findings_spend(conversion->findings, numbered.size);
  module_rename_global(module, id, module_intern(module, buffer_str(&numbered)));
}

GlobalId convert_declare_intrinsic(Conversion *conversion, Str name, TypeId type) {
  Module *const module = conversion->module;
  Buffer full = {.arena = conversion->arena};
  // One that the target lacks is for convert_intrinsics to expand.
  if (intrinsic_full_name(&full, module, name, type, ONLY(conversion->target)) ||
      intrinsic_full_name(&full, module, name, type, ALL_RELEASES))
    name = buffer_str(&full);
  findings_spend(conversion->findings, name.size);
  const GlobalId id = module_declare_function(module, name, type, ATTR_LIST_EMPTY);
  const Global *const function = global_at(module, id);
  if (function->kind == GLOBAL_FUNCTION && function->value_type == type)
    return id;
  convert_refuse(conversion, NO_RELEASE, "this, because it needs the name %G for an intrinsic", id);
  return GLOBAL_NONE;
}
