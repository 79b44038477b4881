// Fits a ThinLTO summary to the target. It names globals by id, so most of it needs no change.
#include "convert/steps.h"

#include "ir/summary.h"

static void drop_details(Conversion *conversion, GlobalSummary *summary) {
  if (!target_in(conversion, WITH_MEMORY_PROFILES) && (summary->allocs.count || summary->callsites.count)) {
    convert_drop(conversion, "memory profile of the summary", NULL);
    summary->allocs.count = summary->callsites.count = 0;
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

static void warn(Conversion *conversion, const char *message) {
  report(conversion->findings, RULE_SUMMARY_CHANGE, ALL_RELEASES, site_at(POS_NONE), "%s", message);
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
