#include "link/linker.h"

Pos place_of(const Import *import, Pos pos) {
  Ledger *const ledger = import->linker->ledger;
  if (import->is_library)
    return pos;
  ARRAY_PUSH(ledger->arena, &ledger->places, (Place){import->number, pos});
  return ledger->places.count - 1;
}

void add_conflict(const Linker *linker, Rule rule, Pos place, const char *message, Pos other,
                  const char *note) {
  Ledger *const ledger = linker->ledger;
  const Place *const places = ledger->places.items;
  ARRAY_PUSH(ledger->arena, &ledger->conflicts,
             (Conflict){rule, places[place], message, places[other], note});
}

void report_clash(const Import *import, Rule rule, GlobalId id, const char *format) {
  Linker *const linker = import->linker;
  const GlobalId rival = import->globals[id].rival;
  add_conflict(linker, rule, place_of(import, global_at(import->source, id)->pos),
               findings_format(&linker->words, format, rival), global_at(linker->module, rival)->pos,
               "the other definition is here");
}

StrId numbered_name(Linker *linker, Str name) {
  Scratch scratch;
  Buffer text = {.arena = scratch_open(&scratch)};
  put_str(&text, name);
  put_char(&text, '.');
  put_unsigned(&text, ++linker->last_suffix);
  const StrId id = module_intern(linker->module, buffer_str(&text));
  scratch_close(&scratch);
  return id;
}

Linker *linker_begin(Module *result, Ledger *ledger, Arena *arena) {
  Linker *const linker = ARENA_NEW(arena, Linker, 1);
  linker->module = result;
  linker->ledger = ledger;
  linker->arena = arena;
  linker->words = (Findings){.module = result, .arena = ledger->arena};
  layout_init(&linker->layout, result, arena);
  ARRAY_PUSH(arena, &linker->symbols, (Symbol){0});
  ARRAY_PUSH(arena, &linker->comdat_members, (GlobalIdArray){0});
  return linker;
}

static ValueId mend_constant(void *import, ValueId value) {
  return hoist_cast(((const Import *)import)->linker->module, value);
}

// `nocallback` promises not to call back into the caller's module, which now holds more than it did.
static AttrSetId drop_no_callback(void *import, AttrSetId set, AttrSlot slot) {
  const Module *const module = ((const Import *)import)->linker->module;
  return slot == SLOT_FUNCTION && attr_set_has(attr_set_at(module, set), ATTR_NOCALLBACK)
             ? attr_set_without(module, set, ATTR_NOCALLBACK)
             : set;
}

static void run_steps(Import *import) {
  link_target(import);
  find_rivals(import);
  match_structs(import);
  choose_comdats(import);
  choose_globals(import);
  copy_globals(import);
  import->closed = true;
  link_named_metadata(import);
  link_flags(import);
  finish_structs(import);
  if (import->options.internalize)
    internalize_taken(import);
}

static void import_module(Import *import) {
  Linker *const linker = import->linker;
  const Module *const source = import->source;
  Scratch scratch;
  Arena *const arena = import->arena = scratch_open(&scratch);
  const Mapping exact = {.constant = mend_constant,
                         .global = import_exact_global,
                         .context = import,
                         .source = source,
                         .identified = import_struct,
                         .node = import_node};
  Mapping ordinary = exact;
  ordinary.global = import_global;
  ordinary.attr_set = drop_no_callback;
  import->remap = (Remap){.module = linker->module, .arena = arena, .mapping = &ordinary};
  import->exact = (Remap){.module = linker->module, .arena = arena, .mapping = &exact};
  import->globals = ARENA_NEW(arena, Incoming, source->globals.count);
  import->comdats = ARENA_NEW(arena, IncomingComdat, source->comdats.count);
  import->nodes = ARENA_NEW(arena, MdId, source->nodes.offsets.count);
  import->open_nodes = ARENA_NEW(arena, bool, source->nodes.offsets.count);
  layout_init(&import->layout, source, arena);
  linker->import_count++;
  linker->module->linked_bytes += module_share(source).bytes;
  linker->words.work = work_limit(module_share(linker->module));
  // Globals are added while others are walked, and must not move. None of the source gives rise to more than
  // these.
  enum { MOST_FOR_EACH = 3 };
  ARRAY_RESERVE(&linker->module->arena, &linker->module->globals, MOST_FOR_EACH * source->globals.count);
  run_steps(import);
  scratch_close(&scratch);
}

void link_module(Linker *linker, Module *source, uint32_t number, LinkOptions options) {
  import_module(&(Import){.linker = linker, .source = source, .number = number, .options = options});
}

static void finish_keeping_places(Linker *linker) {
  finish_flags(linker);
  finish_arrays(linker);
  finish_symbols(linker);
}

void link_library(Linker *linker, Linker *library, LinkOptions options) {
  finish_keeping_places(library);
  import_module(
      &(Import){.linker = linker, .source = library->module, .is_library = true, .options = options});
}

void linker_finish(Linker *linker) {
  Module *const module = linker->module;
  finish_keeping_places(linker);
  module->data_layout_pos = POS_NONE;
  for (uint32_t i = 0; i < module->globals.count; i++)
    module->globals.items[i].pos = POS_NONE;
  for (uint32_t i = 0; i < module->comdats.count; i++)
    module->comdats.items[i].pos = POS_NONE;
  const NamedMetadata *const flags = module_find_named_metadata(module, MODULE_FLAGS);
  for (uint32_t i = 0; flags && i < flags->nodes.count; i++)
    pool_node(&module->nodes, md_index(flags->nodes.items[i]))->pos = POS_NONE;
}
