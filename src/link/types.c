// Merging identified structs. One of the source is taken for one of the result if the two have the same parts
// all the way down, and either the same name but for a number, or the same place in the type of a symbol. A
// struct without members is like any. Nothing but tidiness depends on a match: where types differ, addresses
// are cast.
#include "link/linker.h"

#include "ir/name_stem.h"

// Of the structs with one shape, so that the time does not grow with the result.
enum { MOST_CANDIDATES = 8 };

typedef struct Pair {
  TypeId theirs;
  TypeId ours;
  uint32_t parent; // the index of the pair that holds it
  bool is_assumed; // it has been entered in Import.structs
} Pair;

typedef struct Matcher {
  Import *import;
  ARRAY(Pair) pairs;
  HashMap different; // pairs of structs
  HashMap completed; // the result's structs that get members from the source
} Matcher;

static Str stem_of(const Module *module, const Type *type) {
  return name_stem(module_string(module, type->name));
}

static uint64_t hash_stem(const Module *module, const Type *type) {
  const Str stem = stem_of(module, type);
  return hash_bytes(stem.data, stem.size);
}

// A hash of the name and of the members at first sight, which is the same in any module.
static uint64_t shape_of(const Module *module, const Type *type) {
  uint64_t shape = hash_stem(module, type) + type->flags;
  for (uint32_t i = 0; i < type->member_count; i++) {
    const Type *member = type_at(module, type->members[i]);
    for (; member->element; member = type_at(module, member->element))
      shape = hash_u64(shape * 31 + member->size);
    shape = hash_u64(shape * 31 + member->kind) +
            (member->flags & TYPE_IDENTIFIED ? hash_stem(module, member) : member->size);
  }
  return shape;
}

static uint64_t pair_key(Pair pair) { return (uint64_t)pair.theirs << 32 | pair.ours; }

static void add_pair(Matcher *matcher, TypeId theirs, TypeId ours, uint32_t parent) {
  if (theirs != ours || theirs > TY_PTR)
    ARRAY_PUSH(matcher->import->arena, &matcher->pairs, (Pair){theirs, ours, parent, false});
}

static bool heads_agree(const Import *import, const Type *theirs, const Type *ours) {
  if (theirs->kind != ours->kind || theirs->flags != ours->flags ||
      theirs->member_count != ours->member_count)
    return false;
  if (theirs->kind != TYPE_TARGET)
    return theirs->size == ours->size || theirs->flags & TYPE_IDENTIFIED;
  return theirs->size == ours->size &&
         str_equal(module_string(import->source, theirs->name),
                   module_string(import->linker->module, ours->name)) &&
         !memcmp(theirs->members + theirs->member_count, ours->members + ours->member_count,
                 theirs->size * sizeof(uint32_t));
}

// Compares the heads of a pair, and adds its parts. Two structs are assumed to match while theirs are
// compared.
static bool compare_pair(Matcher *matcher, uint32_t index) {
  Import *const import = matcher->import;
  const Pair pair = matcher->pairs.items[index];
  const Type *const theirs = type_at(import->source, pair.theirs);
  const Type *const ours = type_at(import->linker->module, pair.ours);
  if (theirs->flags & ours->flags & TYPE_IDENTIFIED) {
    if (dense_get(&import->structs, pair.theirs))
      return dense_get(&import->structs, pair.theirs) == pair.ours;
    const bool completes = ours->flags & ~theirs->flags & TYPE_OPAQUE;
    if (hash_map_get(&matcher->different, pair_key(pair)) ||
        (completes && hash_map_get(&matcher->completed, pair.ours)))
      return false;
    *dense_slot(import->arena, &import->structs, pair.theirs) = pair.ours;
    matcher->pairs.items[index].is_assumed = true;
    if (completes)
      *hash_map_slot(import->arena, &matcher->completed, pair.ours) = pair.theirs;
    if ((theirs->flags | ours->flags) & TYPE_OPAQUE)
      return true;
  }
  if (!heads_agree(import, theirs, ours))
    return false;
  findings_spend(&import->linker->words, 1 + theirs->member_count);
  add_pair(matcher, theirs->element, ours->element, index);
  for (uint32_t i = 0; i < theirs->member_count; i++)
    add_pair(matcher, theirs->members[i], ours->members[i], index);
  return true;
}

// Takes back what was assumed. All that leads to the difference differs too, and is not compared again.
static void give_up(Matcher *matcher, uint32_t culprit) {
  Import *const import = matcher->import;
  for (uint32_t i = 0; i <= culprit; i++) {
    const Pair pair = matcher->pairs.items[i];
    if (!pair.is_assumed)
      continue;
    import->structs.values[pair.theirs] = TY_NONE;
    if (hash_map_get(&matcher->completed, pair.ours) == pair.theirs)
      *hash_map_slot(import->arena, &matcher->completed, pair.ours) = TY_NONE;
  }
  for (uint32_t i = culprit; i != UINT32_MAX; i = matcher->pairs.items[i].parent) {
    if (matcher->pairs.items[i].is_assumed)
      *hash_map_slot(import->arena, &matcher->different, pair_key(matcher->pairs.items[i])) = true;
  }
}

static bool match(Matcher *matcher, TypeId theirs, TypeId ours) {
  matcher->pairs.count = 0;
  add_pair(matcher, theirs, ours, UINT32_MAX);
  for (uint32_t i = 0; i < matcher->pairs.count; i++) {
    if (!compare_pair(matcher, i)) {
      give_up(matcher, i);
      return false;
    }
  }
  for (uint32_t i = 0; i < matcher->pairs.count; i++) {
    const Pair pair = matcher->pairs.items[i];
    if (pair.is_assumed && hash_map_get(&matcher->completed, pair.ours) == pair.theirs)
      ARRAY_PUSH(matcher->import->arena, &matcher->import->completing, pair.theirs);
  }
  return true;
}

static TypeId namesake_of(const Import *import, const Type *type) {
  return type->name
             ? (TypeId)hash_map_get(&import->linker->structs.first_by_stem, hash_stem(import->source, type))
             : TY_NONE;
}

static void match_by_name(Matcher *matcher, TypeId id) {
  const Import *const import = matcher->import;
  const Structs *const structs = &import->linker->structs;
  const Type *const type = type_at(import->source, id);
  TypeId candidate = (TypeId)hash_map_get(&structs->last_by_shape, shape_of(import->source, type));
  for (uint32_t i = 0; candidate && i < MOST_CANDIDATES; i++) {
    if (match(matcher, id, candidate))
      return;
    candidate = (TypeId)dense_get(&structs->same_shape, candidate);
  }
  if (namesake_of(import, type))
    match(matcher, id, namesake_of(import, type));
}

static void match_by_symbol(Matcher *matcher, GlobalId id) {
  const Import *const import = matcher->import;
  const Global *const theirs = global_at(import->source, id);
  const Global *const ours = global_at(import->linker->module, import->globals[id].rival);
  if (theirs->linkage == LINKAGE_APPENDING && ours->linkage == LINKAGE_APPENDING)
    match(matcher, type_at(import->source, theirs->value_type)->element,
          type_at(import->linker->module, ours->value_type)->element);
  else
    match(matcher, theirs->value_type, ours->value_type);
}

void match_structs(Import *import) {
  const Module *const source = import->source;
  Matcher matcher = {.import = import};
  for (uint32_t i = 0; i < source->order.count; i++) {
    if (import->globals[source->order.items[i]].rival)
      match_by_symbol(&matcher, source->order.items[i]);
  }
  for (uint32_t id = TY_PTR; id < type_count(source); id++) {
    if ((type_at(source, (TypeId)id)->flags & (TYPE_IDENTIFIED | TYPE_OPAQUE)) == TYPE_IDENTIFIED &&
        !dense_get(&import->structs, id))
      match_by_name(&matcher, (TypeId)id);
  }
}

static TypeId add_struct(Import *import, const Type *type) {
  Linker *const linker = import->linker;
  Structs *const structs = &linker->structs;
  if (!type->name)
    return type_new_identified(linker->module, STR_EMPTY, structs->unnamed_count++);
  StrId name = remap_string(&import->remap, type->name);
  while (dense_get(&structs->names_in_use, name))
    name = numbered_name(linker, stem_of(import->source, type));
  *dense_slot(linker->arena, &structs->names_in_use, name) = true;
  return type_new_identified(linker->module, name, 0);
}

TypeId import_struct(void *context, TypeId id) {
  Import *const import = context;
  TypeId ours = (TypeId)dense_get(&import->structs, id);
  if (ours)
    return ours;
  const Type *const type = type_at(import->source, id);
  ours = type->flags & TYPE_OPAQUE ? namesake_of(import, type) : TY_NONE;
  if (!ours) {
    ours = add_struct(import, type);
    ARRAY_PUSH(import->arena, &import->completing, id);
  }
  *dense_slot(import->arena, &import->structs, id) = ours;
  return ours;
}

static void offer_struct(Linker *linker, TypeId id) {
  Structs *const structs = &linker->structs;
  const Type *const type = type_at(linker->module, id);
  uint32_t *const first =
      hash_map_slot(linker->arena, &structs->first_by_stem, hash_stem(linker->module, type));
  if (!*first)
    *first = id;
  if (type->flags & TYPE_OPAQUE)
    return;
  uint32_t *const last =
      hash_map_slot(linker->arena, &structs->last_by_shape, shape_of(linker->module, type));
  *dense_slot(linker->arena, &structs->same_shape, id) = *last;
  *last = id;
}

void finish_structs(Import *import) {
  for (uint32_t i = 0; i < import->completing.count; i++)
    offer_struct(import->linker, remap_type(&import->remap, import->completing.items[i]));
}
