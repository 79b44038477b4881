// Several threads verify and convert the sources, and whoever is due links the next.
//
// The release of the result is at first that of the first source. If a later one is newer, the rest are only
// looked at, and the work starts anew with the newest.
#include "driver/link.h"

#include "driver/spelling.h"
#include "support/threads/crew.h"

#include <stdatomic.h>

enum { WHOLE_LIBRARY_FLAGS = IRK_LINK_ONLY_NEEDED | IRK_LINK_INTERNALIZE | IRK_LINK_OVERRIDE };

// What all sources are brought to.
typedef struct Form {
  Release release;
  bool opaque_pointers;
} Form;

typedef struct Attempt {
  Driver *driver;
  Linkage *linkage;
  Form form;
  Form needed; // by the sources so far
  _Atomic bool is_futile;
  uint32_t threads_each;
  uint32_t next; // the source that is due
  bool has_errors;
  Arena arena;
  Linker *linker;
  Module library; // while its members are linked with each other
  Arena library_arena;
  Linker *library_linker;
  uint32_t library_flags;
} Attempt;

static bool succeeds(irk_status status) {
  if (status == IRK_NO_MEMORY)
    guard_no_memory();
  return status == IRK_OK;
}

irk_module *linkage_source(Linkage *linkage, uint32_t source, uint32_t threads) {
  irk_options options = linkage->source_options;
  options.threads = threads;
  const irk_link_source *const wanted = &linkage->sources[source];
  if (!linkage->handles[source])
    succeeds(irk_module_open(wanted->input, wanted->index, &options, &linkage->handles[source]));
  return linkage->handles[source];
}

static void close_source(Linkage *linkage, uint32_t source) {
  irk_module_close(linkage->handles[source]);
  linkage->handles[source] = NULL;
}

void linkage_close(Linkage *linkage) {
  for (uint32_t i = 0; linkage && i < linkage->count; i++)
    close_source(linkage, i);
}

static bool is_sound(const irk_module *source) {
  return !source->reading.unusable && !source->reading.verdict.errors;
}

// Where a release has both kinds of pointer, one source with opaque ones decides for all.
static Form widen(Form form, const irk_module *source) {
  if (!is_sound(source))
    return form;
  form.release = (Release)max_u32(form.release, target_release(source));
  form.opaque_pointers =
      releases_have(WITH_OPAQUE_POINTERS, form.release) &&
      (form.opaque_pointers || source->reading.module.opaque_pointers ||
       has_flag(source, IRK_WITH_OPAQUE_POINTERS) || !releases_have(WITH_TYPED_POINTERS, form.release));
  return form;
}

static bool forms_differ(Form a, Form b) {
  return a.release != b.release || a.opaque_pointers != b.opaque_pointers;
}

static void warn_of_native_members(Driver *source, void *context) {
  (void)context;
  const NativeMembers native = source->unit->payload.beside;
  report(&source->reading.findings, RULE_LINK_NATIVE, ALL_RELEASES, site_at(POS_NONE),
         native.count == 1
             ? "the member \"%S\" of this archive holds no bitcode, and is left out"
             : "the member \"%S\" of this archive and %u more hold no bitcode, and are left out",
         native.first, native.count - 1);
}

// A source that is for that release already is treated as it would be on its own.
static void ask_for(irk_module *source, Form form) {
  if (target_release(source) != form.release)
    source->options.target_release = form.release;
  if (form.opaque_pointers && source->reading.module.wanted_pointers == POINTERS_ANY)
    source->reading.module.wanted_pointers = POINTERS_OPAQUE;
}

static void prepare_source(void *context, Worker *worker, uint32_t index) {
  (void)worker;
  Attempt *const attempt = context;
  irk_module *const source = linkage_source(attempt->linkage, index, attempt->threads_each);
  if (!succeeds(irk_module_verify(source)) || attempt->is_futile ||
      forms_differ(widen(attempt->form, source), attempt->form))
    return;
  ask_for(source, attempt->form);
  if (succeeds(irk_module_convert(source)) && source->unit->payload.beside.count && !source->unit->index)
    succeeds(driver_run(source, warn_of_native_members, NULL));
}

static void begin_module(Module *module, Form form) {
  module->origin = (Origin){.format = FORMAT_BITCODE, .release = form.release};
  module->release = form.release;
  module->opaque_pointers = form.opaque_pointers;
}

static void free_library(Attempt *attempt) {
  module_free(&attempt->library);
  memset(&attempt->library, 0, sizeof attempt->library);
  arena_free(&attempt->library_arena);
  attempt->library_linker = NULL;
}

static LinkOptions link_options(uint32_t flags) {
  return (LinkOptions){.only_needed = flags & IRK_LINK_ONLY_NEEDED,
                       .internalize = flags & IRK_LINK_INTERNALIZE,
                       .override = flags & IRK_LINK_OVERRIDE,
                       .keep_first = flags & IRK_LINK_KEEP_FIRST};
}

// Where it makes a difference, the members of a library are first linked with each other.
static void link_source(Attempt *attempt, uint32_t index) {
  Linkage *const linkage = attempt->linkage;
  const uint32_t flags = linkage->sources[index].flags;
  const bool is_last =
      index + 1 == linkage->count || !(linkage->sources[index + 1].flags & IRK_LINK_SAME_LIBRARY);
  if (!attempt->library_linker && !is_last && flags & WHOLE_LIBRARY_FLAGS) {
    module_init(&attempt->library);
    begin_module(&attempt->library, attempt->form);
    attempt->library_linker = linker_begin(&attempt->library, &linkage->ledger, &attempt->library_arena);
    attempt->library_flags = flags;
  }
  Module *const source = &linkage->handles[index]->reading.module;
  Linker *const library = attempt->library_linker;
  if (is_sound(linkage->handles[index]))
    link_module(library ? library : attempt->linker, source, index,
                link_options(library ? flags & IRK_LINK_KEEP_FIRST : flags));
  if (library && is_last) {
    link_library(attempt->linker, library, link_options(attempt->library_flags));
    free_library(attempt);
  }
}

static void inherit_conflicts(Attempt *attempt, uint32_t first) {
  Driver *const driver = attempt->driver;
  Linkage *const linkage = attempt->linkage;
  for (uint32_t i = first; i < linkage->ledger.conflicts.count; i++) {
    const Conflict *const conflict = &linkage->ledger.conflicts.items[i];
    const Effect effect = rule_effect(conflict->rule);
    irk_severity severity = effect == EFFECT_ERROR     ? IRK_ERROR
                            : effect == EFFECT_WARNING ? IRK_WARNING
                                                       : IRK_REMARK;
    if ((effect == EFFECT_REMARK && !has_flag(driver, IRK_REMARKS)) ||
        (effect == EFFECT_WARNING && !weigh_warning(driver, conflict->rule, &severity)))
      continue;
    attempt->has_errors |= severity == IRK_ERROR;
    ARRAY_PUSH(&driver->arena, &linkage->inherited, (Inherited){conflict->place.source, i, true, severity});
  }
}

static void take_source(void *context, OutputSlot *slot) {
  (void)slot;
  Attempt *const attempt = context;
  Linkage *const linkage = attempt->linkage;
  const uint32_t index = attempt->next++;
  const irk_module *const source = linkage->handles[index];
  attempt->needed = widen(attempt->needed, source);
  attempt->is_futile = forms_differ(attempt->needed, attempt->form);
  const uint32_t diagnostics = attempt->is_futile ? 0 : irk_module_diagnostic_count(source);
  for (uint32_t i = 0; i < diagnostics; i++)
    ARRAY_PUSH(&attempt->driver->arena, &linkage->inherited, (Inherited){.source = index, .index = i});
  if (!attempt->is_futile) {
    const uint32_t conflicts = linkage->ledger.conflicts.count;
    attempt->has_errors |= !is_sound(source);
    link_source(attempt, index);
    inherit_conflicts(attempt, conflicts);
  }
  if (!diagnostics) {
    file_release(&source->input->file, source->unit->payload.bytes);
    close_source(linkage, index);
  }
}

static void free_attempt(void *context) {
  Attempt *const attempt = context;
  free_library(attempt);
  arena_free(&attempt->arena);
}

static void begin_result(Attempt *attempt) {
  Driver *const driver = attempt->driver;
  Linkage *const linkage = attempt->linkage;
  Reading *const reading = driver_begin_reading(driver);
  begin_module(&reading->module, attempt->form);
  reading->module.source_filename = driver->name;
  reading->candidates = ONLY(attempt->form.release);
  driver->options.target_release = attempt->form.release;
  linkage->inherited.count = linkage->ledger.places.count = linkage->ledger.conflicts.count = 0;
  attempt->linker = linker_begin(&reading->module, &linkage->ledger, &attempt->arena);
}

// Returns the form that the sources need. Only if it is the one that was tried is there a result.
static Form try_form(Driver *driver, Form form, uint32_t threads_each) {
  Linkage *const linkage = driver->linkage;
  Attempt attempt = {
      .driver = driver, .linkage = linkage, .form = form, .needed = form, .threads_each = threads_each};
  Cleanup cleanup;
  cleanup_push(&cleanup, free_attempt, &attempt);
  begin_result(&attempt);
  Crew crew;
  crew_open(&crew, &driver->team);
  crew_run_in_order(&crew, linkage->count, prepare_source, take_source, &attempt);
  crew_close(&crew);
  if (attempt.is_futile) {
    linkage_close(linkage);
  } else {
    const uint32_t conflicts = linkage->ledger.conflicts.count;
    linker_finish(attempt.linker);
    inherit_conflicts(&attempt, conflicts);
    if (attempt.has_errors)
      guard_fail();
  }
  cleanup_pop(&cleanup);
  return attempt.needed;
}

static uint64_t total_size(const Linkage *linkage) {
  uint64_t size = 0;
  for (uint32_t i = 0; i < linkage->count; i++)
    size += linkage->sources[i].input->units.items[linkage->sources[i].index].payload.bytes.size;
  return size;
}

static Linkage *new_linkage(Driver *driver, const irk_link_source *sources, uint32_t count) {
  Arena *const arena = &driver->arena;
  Linkage *const linkage = ARENA_NEW(arena, Linkage, 1);
  *linkage = (Linkage){.sources = arena_copy(arena, sources, count * sizeof *sources),
                       .count = count,
                       .source_options = driver->options,
                       .handles = ARENA_NEW(arena, irk_module *, count),
                       .ledger.arena = arena};
  linkage->source_options.flags &= ~(uint32_t)(IRK_FORGET_VERIFIED_BODIES | IRK_KEEP_THREADS);
  return linkage;
}

void driver_link(Driver *driver, const irk_link_source *sources, uint32_t count) {
  Reading *const reading = driver_begin_reading(driver);
  driver->linkage = new_linkage(driver, sources, count);
  driver_equip(driver, FORMAT_BITCODE, total_size(driver->linkage));
  const uint32_t threads_each = driver->team.size / min_u32(driver->team.size, count);
  irk_module *const first = linkage_source(driver->linkage, 0, threads_each);
  succeeds(irk_module_verify(first));
  Form form = widen((Form){first->options.target_release ? RELEASE_OLDEST : RELEASE_BASE, false}, first);
  for (Form needed; forms_differ(needed = try_form(driver, form, threads_each), form);)
    form = needed;
  driver->options.verdict_release = 0;
  driver_verify(driver);
  // Like its sources it is as its release writes it. Only debug info may have become unusable.
  if (!releases_have(findings_against(&reading->findings, EFFECT_DEBUG_INFO) |
                         findings_against(&reading->findings, EFFECT_WARNING),
                     form.release))
    reading->stage = STAGE_CONVERTED;
}
