// Telling a module of LLVM 2.x from a later one, and reading it whole.
#include "bitcode/reader.h"

#include "bitcode/llvm2/llvm2.h"
#include "bitcode/read/old_forms.h"
#include "bitcode/read/streams.h"
#include "lift/old_code.h"
#include "lift/types.h"

// Later releases have attribute groups in that block, and never start it with a count.
static bool is_llvm2_type_table(Decoder *d, BlockSpan block) {
  const BlockFrame outer = bits_enter(&d->in, block);
  const bool is_counted = bits_next_record(&d->in) && d->in.code == TYPE_CODE_COUNT;
  bits_leave(&d->in, &outer);
  return is_counted;
}

// The first block of either kind in the module; one without an end if there is none.
static BlockSpan find_block(Decoder *d, BlockSpan module, uint32_t id, uint32_t other_id) {
  const BlockFrame outer = bits_enter(&d->in, module);
  StreamEntry entry = ENTRY_END;
  while ((entry = bits_next(&d->in)) &&
         !(entry == ENTRY_BLOCK && (d->in.inner.id == id || d->in.inner.id == other_id)))
    continue;
  bits_leave(&d->in, &outer);
  return entry ? d->in.inner : (BlockSpan){0};
}

typedef struct Probe {
  Decoder d;
  ModuleTables tables;
  ModulePlace place;
  bool is_llvm2;
} Probe;

static void probe_module(void *context) {
  Probe *const probe = context;
  probe->tables.stream.origin = probe->place.stream * 8ULL;
  const BlockSpan types =
      find_block(&probe->d, top_level_block(&probe->d, probe->place.module), LLVM2_BLOCK_TYPES, BLOCK_TYPES);
  probe->is_llvm2 = types.id == LLVM2_BLOCK_TYPES && is_llvm2_type_table(&probe->d, types);
}

// Damage is left for the ordinary reader to report.
bool bitcode_is_llvm2(const Module *module, uint32_t index) {
  Probe probe = {0};
  find_module(module->input, index, &probe.place);
  if (probe.place.identification != POS_NONE || probe.place.module == POS_NONE)
    return false;
  Scratch scratch;
  Findings unheard = {.module = module, .arena = scratch_open(&scratch)};
  decoder_begin(&probe.d, &probe.tables, &unheard, unheard.arena);
  guard_try(probe_module, &probe);
  scratch_close(&scratch);
  return probe.is_llvm2;
}

// Up to 2.3 the function's attributes are among the result's. Bit 40 was `hotpatch`, which nothing ever
// heeded.
static void attribute_lists(ModuleOpening *opening, BlockSpan block) {
  enum { NORETURN = 1 << 2, NOUNWIND = 1 << 5, READNONE = 1 << 9, READONLY = 1 << 10, HOTPATCH_BIT = 40 };
  Decoder *const d = opening->d;
  const BlockFrame outer = bits_enter(&d->in, block);
  U64Array fields = {0};
  while (bits_next_record(&d->in)) {
    if (d->in.code != ATTR_CODE_LIST_OLD)
      fail_unknown_record(d);
    for (fields.count = 0; fields_left(d);) {
      const uint64_t index = take(d);
      const uint64_t bits = take(d) & ~(1ULL << HOTPATCH_BIT);
      const uint64_t moved = index ? 0 : bits & (NORETURN | NOUNWIND | READNONE | READONLY);
      const uint64_t pairs[] = {index, bits & ~moved, ATTR_GROUP_OF_FUNCTION, moved};
      const uint32_t count = moved ? 4 : 2;
      ARRAY_APPEND(d->arena, &fields, pairs, count);
    }
    ARRAY_RESERVE(d->arena, &fields, 1U);
    d->in.next = fields.items;
    d->in.end = fields.items + fields.count;
    decode_attr_list(d, opening->module, opening->tables, &opening->attr_groups);
  }
  bits_leave(&d->in, &outer);
}

// Up to 2.5 the constants that only initialisers need give up their numbers.
static void purge_values(ModuleOpening *opening) {
  Decoder *const d = opening->d;
  const uint64_t count = take(d);
  if (count > d->values.count)
    bits_fail(&d->in, "%U values are to be kept, but there are only %u", count, d->values.count);
  bind_global_operands(&opening->globals);
  d->values.count = (uint32_t)count;
}

static void module_block(ModuleOpening *opening, BlockSpan block, BlockSpan type_names) {
  switch (block.id) {
  case BLOCK_ATTR_LISTS: attribute_lists(opening, block); break;
  case LLVM2_BLOCK_TYPES: decode_llvm2_types(opening, block, type_names); break;
  case LLVM2_BLOCK_TYPE_NAMES: break;
  case BLOCK_METADATA:
    find_early_list_names(opening->d, block, &opening->globals.list_names);
    decode_module_block(opening, block);
    break;
  case BLOCK_INFO:
  case BLOCK_CONSTANTS:
  case BLOCK_FUNCTION:
  case BLOCK_VALUE_NAMES: decode_module_block(opening, block); break;
  default: bits_fail_unknown(&opening->d->in, "block id", block.id);
  }
}

// The names of the types come after the bodies, but decide what the types become.
static void read_module_block(ModuleOpening *opening, BlockSpan block) {
  Decoder *const d = opening->d;
  const BlockSpan type_names = find_block(d, block, LLVM2_BLOCK_TYPE_NAMES, LLVM2_BLOCK_TYPE_NAMES);
  bits_enter(&d->in, block);
  for (StreamEntry entry = ENTRY_END; (entry = bits_next(&d->in));) {
    if (entry == ENTRY_BLOCK)
      module_block(opening, d->in.inner, type_names);
    else if (d->in.code == MODULE_CODE_PURGE_OLD)
      purge_values(opening);
    else
      decode_module_record(opening);
  }
  finish_opening(opening);
}

static void load_in_order(Module *module, Findings *findings) {
  Team *const team = module->team;
  module->team = NULL;
  const bool loaded = module_load_all_bodies(module, findings);
  module->team = team;
  if (!loaded)
    guard_fail();
}

static void lift_whole(Module *module, const ModuleTables *tables, Findings *findings) {
  if (lift_old_debug_info(module, findings))
    report(findings, RULE_LIFTED, ALL_RELEASES, site_at(POS_NONE), OLD_DEBUG_INFO_LOSS);
  for (uint32_t i = 0; i < module->order.count; i++) {
    const GlobalId id = module->order.items[i];
    lift_structor_list(module, global_at(module, id));
    if (lift_is_alias_of_declaration(module, id))
      report(findings, RULE_LIFTED, ALL_RELEASES, site_at(global_at(module, id)->pos),
             "%G is an alias of something that is only declared; it is dropped, and its users refer to that "
             "instead",
             id);
  }
  lift_aliases_of_declarations(module);
  lift_old_code(module, false, findings);
  lift_functions(module);
  if (tables->pointees.capacity)
    lift_to_opaque_pointers(module);
}

void bitcode_read_llvm2(Module *module, uint32_t index, Findings *findings) {
  static const BodyReader reader = {.read_body = decode_llvm2_body, .prepare = decode_llvm2_module_metadata};
  Llvm2Tables *const tables = ARENA_NEW(&module->arena, Llvm2Tables, 1);
  tables->arena = &module->arena;
  Scratch scratch;
  Decoder d = {0};
  decoder_begin(&d, &tables->common, findings, scratch_open(&scratch));
  ModuleOpening opening = begin_opening(&d, module, &tables->common, &reader);
  module->origin.producer = STR("LLVM 2.x");
  module->origin.vintage = 2;
  read_module_block(&opening, find_module_block(&opening, index));
  tables->counts_through_bodies = counts_through_bodies(&d);
  scratch_close(&scratch);
  load_in_order(module, findings);
  lift_whole(module, &tables->common, findings);
}
