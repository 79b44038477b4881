// Which definitions of the source are taken. Some always are; local ones, and those that may be dropped if
// unused, only once something refers to them.
#include "link/linker.h"

#include "edit/declare.h"

void find_rivals(Import *import) {
  const Module *const source = import->source;
  const Module *const module = import->linker->module;
  for (uint32_t i = 0; i < source->order.count; i++) {
    const GlobalId id = source->order.items[i];
    if (global_is_local(global_at(source, id)))
      continue;
    const GlobalId rival = module_lookup_global(module, global_name(source, id));
    import->globals[id].rival = global_is_local(global_at(module, rival)) ? GLOBAL_NONE : rival;
  }
}

static uint8_t narrower_visibility(uint8_t a, uint8_t b) {
  return a == VISIBILITY_HIDDEN || b == VISIBILITY_DEFAULT ? a : b;
}

static uint8_t weaker_unnamed_addr(uint8_t a, uint8_t b) {
  return a == UNNAMED_ADDR_NONE || b == UNNAMED_ADDR_GLOBAL ? a : b;
}

// Whichever of the two stays has only the freedoms that both have.
static void agree_on_properties(Global *theirs, Global *ours) {
  if (theirs->kind == GLOBAL_VARIABLE && ours->kind == GLOBAL_VARIABLE) {
    if (global_is_declaration(theirs) && global_is_declaration(ours) && !(theirs->flags & GLOBAL_CONSTANT))
      ours->flags &= (uint16_t)~GLOBAL_CONSTANT;
    if (theirs->linkage == LINKAGE_COMMON && ours->linkage == LINKAGE_COMMON)
      theirs->align = ours->align = (Align)max_u32(theirs->align, ours->align);
  }
  theirs->visibility = ours->visibility = narrower_visibility(theirs->visibility, ours->visibility);
  theirs->unnamed_addr = ours->unnamed_addr = weaker_unnamed_addr(theirs->unnamed_addr, ours->unnamed_addr);
  theirs->flags |= global_implies_dso_local(theirs) ? GLOBAL_DSO_LOCAL : 0;
  ours->flags |= global_implies_dso_local(ours) ? GLOBAL_DSO_LOCAL : 0;
}

typedef enum Strength {
  STRENGTH_DECLARED,
  STRENGTH_AVAILABLE,
  STRENGTH_LINKONCE,
  STRENGTH_WEAK,
  STRENGTH_COMMON,
  STRENGTH_STRONG
} Strength;

static Strength strength_of(const Global *global) {
  if (defines_nothing(global))
    return global_is_declaration(global) ? STRENGTH_DECLARED : STRENGTH_AVAILABLE;
  if (global->linkage == LINKAGE_WEAK || global->linkage == LINKAGE_WEAK_ODR)
    return STRENGTH_WEAK;
  if (global->linkage == LINKAGE_COMMON)
    return STRENGTH_COMMON;
  return is_linkonce(global) ? STRENGTH_LINKONCE : STRENGTH_STRONG;
}

// Of two that are equally strong the first stays, but of common variables the larger.
static bool beats_rival(Import *import, GlobalId id) {
  const Global *const theirs = global_at(import->source, id);
  const Global *const ours = global_at(import->linker->module, import->globals[id].rival);
  if (!import->globals[id].rival)
    return true;
  if (theirs->linkage == LINKAGE_APPENDING || ours->linkage == LINKAGE_APPENDING)
    return arrays_fit(import, id);
  const Strength strength = strength_of(theirs);
  if (import->options.override || strength != strength_of(ours))
    return import->options.override || strength > strength_of(ours);
  if (strength == STRENGTH_STRONG && import->options.keep_first)
    report_clash(import, RULE_LINK_FIRST_KEPT, id, "this definition of %G is left out for an earlier one");
  else if (strength == STRENGTH_STRONG)
    report_clash(import, RULE_LINK_CLASH, id, "%G is defined twice");
  return strength == STRENGTH_COMMON &&
         layout_alloc_size(layout_of(&import->layout, theirs->value_type)) >
             layout_alloc_size(layout_of(&import->linker->layout, ours->value_type));
}

static void choose(Import *import, GlobalId id) {
  import->globals[id].is_chosen = true;
  ARRAY_PUSH(import->arena, &import->chosen, id);
}

// A comdat comes whole.
static void choose_fellow_members(Import *import, ComdatId id) {
  IncomingComdat *const comdat = &import->comdats[id];
  if (!id || comdat->is_complete)
    return;
  comdat->is_complete = true;
  for (GlobalId member = comdat->first_member; member; member = import->globals[member].next_member) {
    const Incoming *const incoming = &import->globals[member];
    if (!incoming->is_chosen && !incoming->mapped && is_linkonce(global_at(import->source, member)) &&
        beats_rival(import, member))
      choose(import, member);
  }
}

// With `nodeduplicate` the section of each comdat keeps its contents, so the loser only loses its name.
static void keep_losing_data(Import *import, GlobalId id, bool source_wins) {
  Linker *const linker = import->linker;
  Module *const module = linker->module;
  const Global *const rival = global_at(module, import->globals[id].rival);
  if ((source_wins ? rival : global_at(import->source, id))->kind != GLOBAL_VARIABLE) {
    report_clash(import, RULE_LINK_CLASH, id,
                 "%G is in two `nodeduplicate` comdats, which only a variable can be");
    return;
  }
  const GlobalId copy = source_wins ? add_symbol(linker, GLOBAL_VARIABLE, STR_EMPTY) : copy_loser(import, id);
  if (source_wins) {
    *global_at(module, copy) = *rival;
    global_at(module, copy)->name = STR_EMPTY;
    global_at(module, copy)->attachments = (AttachmentArray){0};
    add_comdat_member(linker, copy, rival->comdat);
  }
  module_rename_global(module, copy, STR_EMPTY);
  make_local(global_at(module, copy), LINKAGE_PRIVATE);
}

static bool may_be_dropped(const Global *global) {
  return is_linkonce(global) || global->linkage == LINKAGE_AVAILABLE_EXTERNALLY;
}

static void consider(Import *import, GlobalId id) {
  const Incoming *const incoming = &import->globals[id];
  Global *const theirs = global_at(import->source, id);
  Global *const ours = incoming->rival ? global_at(import->linker->module, incoming->rival) : NULL;
  const bool is_array = theirs->linkage == LINKAGE_APPENDING;
  if (import->options.only_needed && !is_array && !(ours && global_is_declaration(ours)))
    return;
  if (ours && !is_array)
    agree_on_properties(theirs, ours);
  const Winner winner = import->comdats[incoming->comdat].winner;
  if (global_is_declaration(theirs) || winner == WINNER_RESULT ||
      (!ours && !import->options.override && (global_is_local(theirs) || may_be_dropped(theirs))))
    return;
  const bool wins = beats_rival(import, id);
  if (wins)
    choose(import, id);
  if (ours && winner == WINNER_BOTH && !global_is_declaration(ours))
    keep_losing_data(import, id, wins);
}

void choose_globals(Import *import) {
  for (uint32_t i = 0; i < import->source->order.count; i++)
    consider(import, import->source->order.items[i]);
  for (uint32_t i = 0; i < import->chosen.count; i++)
    choose_fellow_members(import, import->globals[import->chosen.items[i]].comdat);
}

bool is_taken(Import *import, GlobalId id) {
  const Incoming *const incoming = &import->globals[id];
  const Global *const theirs = global_at(import->source, id);
  if (incoming->is_chosen || global_is_local(theirs))
    return true;
  if (incoming->mapped || global_is_declaration(theirs) ||
      !(may_be_dropped(theirs) || import->options.only_needed) ||
      (incoming->rival && !defines_nothing(global_at(import->linker->module, incoming->rival))))
    return false;
  choose(import, id);
  choose_fellow_members(import, incoming->comdat);
  return true;
}
