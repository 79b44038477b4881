// Fits a ThinLTO summary to the target. It names globals by id, so most of it needs no change.
#include "convert/steps.h"

#include "ir/summary.h"

static void drop_details(Conversion *conversion, GlobalSummary *summary) {
  if (!target_in(conversion, WITH_MEMORY_PROFILES) && (summary->allocs.count || summary->callsites.count)) {
    convert_drop(conversion, "memory profile of the summary", NULL);
    summary->allocs.count = summary->callsites.count = 0;
  }
  if (!target_in(conversion, WITH_SUMMARY_VERSION_14) && summary->flags & SUMMARY_KEEPS_NAME) {
    convert_drop(conversion, "summary field", "noRenameOnPromotion");
    summary->flags &= ~(uint32_t)SUMMARY_KEEPS_NAME;
  }
  for (uint32_t i = 0; i < summary->calls.count && !target_in(conversion, WITH_TAIL_CALL_EDGES); i++) {
    if (summary->calls.items[i].is_tail)
      convert_drop(conversion, "summary field", "tail");
    summary->calls.items[i].is_tail = false;
  }
}

// Returns false if the target would import a definition where only a declaration is wanted.
static bool fit_value(Conversion *conversion, const SummaryValue *value) {
  bool fits = true;
  for (uint32_t i = 0; i < value->summaries.count; i++) {
    drop_details(conversion, &value->summaries.items[i]);
    if (value->summaries.items[i].flags & SUMMARY_IMPORTS_DECLARATION)
      fits = target_in(conversion, WITH_IMPORT_TYPES);
  }
  return fits;
}

static SummaryValue *value_of(Conversion *conversion, GlobalId global) {
  Summary *const summary = conversion->module->summary;
  DenseMap *const values = &conversion->summary_values;
  for (uint32_t i = values->capacity ? 0 : summary->values.count; i-- > 1;)
    *dense_slot(conversion->arena, values, summary->values.items[i].global) = i;
  if (!dense_get(values, global))
    *dense_slot(conversion->arena, values, global) =
        (uint32_t)summary_add_value(conversion->module, global, 0);
  return &summary->values.items[dense_get(values, global)];
}

// Without the edge, a link takes a callee in another module for dead.
void summarise_call(Conversion *conversion, GlobalId caller, GlobalId callee) {
  Module *const module = conversion->module;
  if (!module->summary || module->summary->is_combined)
    return;
  value_of(conversion, callee);
  const SummaryValueId id = dense_get(&conversion->summary_values, callee);
  const SummaryValue *const value = value_of(conversion, caller);
  for (GlobalSummary *own = value->summaries.items; own < value->summaries.items + value->summaries.count;
       own++) {
    bool is_listed = false;
    findings_spend(conversion->findings, own->calls.count);
    for (uint32_t i = 0; i < own->calls.count; i++)
      is_listed |= own->calls.items[i].callee == id;
    if (!is_listed)
      ARRAY_PUSH(&module->arena, &own->calls, (SummaryCall){.callee = id});
  }
}

void summarise_inner_function(Conversion *conversion, GlobalId outer, GlobalId inner) {
  enum { INTERNAL_LINKAGE = 7, DSO_LOCAL = 1 << 6 };
  Module *const module = conversion->module;
  if (!module->summary || module->summary->is_combined || !value_of(conversion, outer)->summaries.count)
    return;
  GlobalSummary *const own = value_of(conversion, outer)->summaries.items;
  GlobalSummary moved = *own;
  moved.flags = (own->flags & (SUMMARY_NOT_IMPORTABLE | SUMMARY_LIVE)) | INTERNAL_LINKAGE | DSO_LOCAL;
  *own = (GlobalSummary){.kind = own->kind,
                         .module = own->module,
                         .flags = own->flags,
                         .kind_flags = own->kind_flags,
                         .refs = own->refs,
                         .inst_count = own->inst_count};
  SummaryValue *const value = value_of(conversion, inner);
  ARRAY_PUSH(&module->arena, &value->summaries, moved);
  summarise_call(conversion, outer, inner);
}

static void warn(Conversion *conversion, const char *message) {
  report(conversion->findings, RULE_SUMMARY_CHANGE, ALL_RELEASES, site_at(POS_NONE), "%s", message);
}

void drop_summary(Conversion *conversion) {
  const Summary *const summary = conversion->module->summary;
  if (summary && summary->is_combined) {
    convert_refuse(conversion, WITH_OUR_SUMMARIES, "a ThinLTO index as irkit writes it");
  } else if (summary) {
    warn(conversion, "the summary is left out, since irkit writes none for a release before LLVM 13");
    conversion->module->summary = NULL;
  }
}

void convert_summary(Conversion *conversion) {
  const Summary *const summary = conversion->module->summary;
  if (!summary)
    return;
  bool fits = true;
  for (uint32_t i = 0; i < summary->values.count; i++)
    fits = fit_value(conversion, &summary->values.items[i]) && fits;
  if (!fits && summary->is_combined) {
    convert_refuse(conversion, WITH_IMPORT_TYPES, "an index that imports only a declaration");
  } else if (!fits) {
    warn(conversion, "the summary is left out, since the release asked for has no `importType: declaration`");
    conversion->module->summary = NULL;
  } else if (summary->is_combined && summary->values.count > 1 && conversion->module->origin.release &&
             (conversion_enters(conversion, WITH_SEMICOLON_IN_GUIDS) ||
              conversion_leaves(conversion, WITH_SEMICOLON_IN_GUIDS))) {
    warn(conversion,
         "the GUIDs of local globals changed with LLVM 18, and an index has no names to redo them from");
  }
}
