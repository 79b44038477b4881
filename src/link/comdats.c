// Comdats: groups of globals that are kept or dropped together. Of two with one name, the kind selects one.
#include "link/linker.h"

#include "edit/declare.h"

void add_comdat_member(Linker *linker, GlobalId member, ComdatId comdat) {
  global_at(linker->module, member)->comdat = comdat;
  ARRAY_PUSH(linker->arena, &linker->comdat_members.items[comdat], member);
  ARRAY_PUSH(linker->arena, &linker->grown_comdats, comdat);
}

// A member that has been replaced may have left, or have joined again.
GlobalIdArray current_members(Import *import, ComdatId comdat) {
  const Module *const module = import->linker->module;
  GlobalIdArray *const members = &import->linker->comdat_members.items[comdat];
  HashMap seen = {0};
  uint32_t kept = 0;
  for (uint32_t i = 0; i < members->count; i++) {
    const GlobalId id = members->items[i];
    if (global_at(module, global_base(module, id))->comdat == comdat &&
        !(*hash_map_slot(import->arena, &seen, id))++)
      members->items[kept++] = id;
  }
  members->count = kept;
  return *members;
}

void join_comdat(Import *import, GlobalId member, ComdatId source_comdat) {
  Linker *const linker = import->linker;
  Comdat comdat = import->source->comdats.items[source_comdat];
  comdat.name = remap_string(&import->remap, comdat.name);
  uint32_t *const id = dense_slot(linker->arena, &linker->comdats_by_name, comdat.name);
  if (!*id) {
    comdat.pos = place_of(import, comdat.pos);
    *id = module_add_comdat(linker->module, comdat);
    ARRAY_PUSH(linker->arena, &linker->comdat_members, (GlobalIdArray){0});
  }
  linker->module->comdats.items[*id].selection = comdat.selection;
  add_comdat_member(linker, member, (ComdatId)*id);
}

// Two comdats with one name.
typedef struct Contest {
  Import *import;
  const Comdat *theirs;
  const Comdat *ours;
} Contest;

static Winner refuse(const Contest *contest, const char *reason) {
  Linker *const linker = contest->import->linker;
  add_conflict(
      linker, RULE_LINK_CLASH, place_of(contest->import, contest->theirs->pos),
      findings_format(&linker->words, "there are two comdats $%N, and %s", contest->ours->name, reason),
      contest->ours->pos, "the other one is here");
  return WINNER_RESULT;
}

// The variable that has the comdat's name, or that an alias of that name stands on; or null.
static const Global *key_of(const Module *module, const Comdat *comdat) {
  const Global *const key = global_at(module, global_base(module, module_global_named(module, comdat->name)));
  return key->kind == GLOBAL_VARIABLE ? key : NULL;
}

// It takes no global, and so is no part of the import's own mapping.
static bool has_same_contents(Import *import, const Global *theirs, const Global *ours) {
  Remap remap = {.module = import->remap.module, .arena = import->arena, .mapping = import->remap.mapping};
  import->closed = true;
  const bool is_same = remap_value(&remap, theirs->initializer) == ours->initializer;
  import->closed = false;
  return is_same;
}

static Winner select_by_data(const Contest *contest, uint8_t selection) {
  Import *const import = contest->import;
  const Global *const theirs = key_of(import->source, contest->theirs);
  const Global *const ours = key_of(import->linker->module, contest->ours);
  if (!theirs || !ours)
    return refuse(contest, "to choose by their data takes a variable of that name in each");
  if (selection == SELECTION_EXACT_MATCH)
    return has_same_contents(import, theirs, ours) ? WINNER_RESULT
                                                   : refuse(contest, "they are `exactmatch` but differ");
  const uint64_t their_size = layout_alloc_size(layout_of(&import->layout, theirs->value_type));
  const uint64_t our_size = layout_alloc_size(layout_of(&import->linker->layout, ours->value_type));
  if (selection == SELECTION_SAME_SIZE && their_size != our_size)
    return refuse(contest, "they are `samesize` but differ in size");
  return their_size > our_size ? WINNER_SOURCE : WINNER_RESULT;
}

static Winner select_winner(const Contest *contest) {
  const uint32_t kinds = 1U << contest->theirs->selection | 1U << contest->ours->selection;
  if (kinds == (1U << SELECTION_ANY | 1U << SELECTION_LARGEST))
    return select_by_data(contest, SELECTION_LARGEST);
  if (!is_power_of_two(kinds))
    return refuse(contest, "they are of different kinds");
  if (contest->ours->selection == SELECTION_ANY)
    return WINNER_RESULT;
  return contest->ours->selection == SELECTION_NO_DEDUPLICATE
             ? WINNER_BOTH
             : select_by_data(contest, contest->ours->selection);
}

// The winner may lack a member that others refer to, so a declaration stays behind. Nothing else of its name
// may stand for a local one, so that stays whole, unless it is an alias and has nothing left to stand on.
static void drop_member(Linker *linker, GlobalId id) {
  if (global_is_local(global_at(linker->module, id)) && !global_is_indirect(global_at(linker->module, id))) {
    global_at(linker->module, id)->comdat = COMDAT_NONE;
    symbol_at(linker, id)->is_leftover = linker->has_leftovers = true;
    return;
  }
  if (symbol_at(linker, id)->has_labels)
    id = add_successor(linker, id);
  Global *const member = global_at(linker->module, id);
  const bool is_local = global_is_local(member);
  make_declaration(linker->module, member);
  if (is_local) // until finish_symbols, so that it gives way to any other global of its name
    member->linkage = LINKAGE_INTERNAL;
  symbol_at(linker, id)->is_aliased = false;
  symbol_at(linker, id)->is_leftover = linker->has_leftovers = true;
}

static void drop_members(Import *import, ComdatId comdat) {
  const GlobalIdArray members = current_members(import, comdat);
  for (uint32_t i = 0; i < members.count; i++)
    drop_member(import->linker, members.items[i]);
}

// A private member of a comdat that has lost is still wanted by the code that stays, but only to be looked
// at.
static void detach_private_members(Import *import, ComdatId comdat, const bool *is_aliased) {
  for (GlobalId id = import->comdats[comdat].first_member; id; id = import->globals[id].next_member) {
    Global *const member = global_at(import->source, id);
    if (member->linkage == LINKAGE_PRIVATE && member->comdat && !is_aliased[id]) {
      member->linkage = LINKAGE_AVAILABLE_EXTERNALLY;
      member->comdat = COMDAT_NONE;
    }
  }
}

// An alias is in the comdat of what it stands on. Returns which globals have one.
static const bool *list_members(Import *import) {
  const Module *const source = import->source;
  bool *const is_aliased = ARENA_NEW(import->arena, bool, source->globals.count);
  for (uint32_t i = source->order.count; i-- > 0;) {
    const GlobalId id = source->order.items[i];
    Incoming *const incoming = &import->globals[id];
    const GlobalId base = global_base(source, id);
    is_aliased[base] |= base != id;
    incoming->comdat = global_at(source, base)->comdat;
    incoming->next_member = import->comdats[incoming->comdat].first_member;
    import->comdats[incoming->comdat].first_member = id;
  }
  return is_aliased;
}

void choose_comdats(Import *import) {
  Linker *const linker = import->linker;
  const bool *const is_aliased = list_members(import);
  bool has_dropped = false;
  for (uint32_t id = 1; id < import->source->comdats.count; id++) {
    const Comdat *const theirs = &import->source->comdats.items[id];
    const StrId name = module_find_string(linker->module, module_string(import->source, theirs->name));
    const ComdatId ours = (ComdatId)dense_get(&linker->comdats_by_name, name);
    if (!ours || !import->comdats[id].first_member)
      continue;
    const Winner winner = select_winner(&(Contest){import, theirs, &linker->module->comdats.items[ours]});
    import->comdats[id].winner = winner;
    if (winner == WINNER_SOURCE)
      drop_members(import, ours);
    else if (winner == WINNER_RESULT)
      detach_private_members(import, (ComdatId)id, is_aliased);
    has_dropped |= winner == WINNER_SOURCE;
  }
  if (has_dropped)
    find_rivals(import);
}
