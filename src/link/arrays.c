// Arrays with `appending` linkage, such as the list of constructors. Their elements are gathered, and each
// array is made once at the end.
#include "link/linker.h"

#include "edit/declare.h"

static TypeId element_type_of(const Module *module, const Global *array) {
  return type_at(module, array->value_type)->element;
}

// A format for report_clash, or null.
static const char *find_misfit(Import *import, const Global *theirs, const Global *ours) {
  const Module *const module = import->linker->module;
  if (theirs->linkage != ours->linkage)
    return "only one of the two definitions of %G is `appending`";
  if ((theirs->flags ^ ours->flags) & GLOBAL_CONSTANT)
    return "only one of the two arrays %G is constant";
  if (theirs->align != ours->align)
    return "the two arrays %G differ in alignment";
  if (theirs->visibility != ours->visibility)
    return "the two arrays %G differ in visibility";
  if ((theirs->unnamed_addr == UNNAMED_ADDR_GLOBAL) != (ours->unnamed_addr == UNNAMED_ADDR_GLOBAL))
    return "only one of the two arrays %G is `unnamed_addr`";
  if (remap_string(&import->remap, theirs->section) != ours->section)
    return "the two arrays %G are in different sections";
  if (type_address_space(import->source, theirs->type) != type_address_space(module, ours->type))
    return "the two arrays %G are in different address spaces";
  if (remap_type(&import->remap, element_type_of(import->source, theirs)) != element_type_of(module, ours))
    return "the two arrays %G have elements of different types";
  return NULL;
}

bool arrays_fit(Import *import, GlobalId id) {
  const Global *const ours = global_at(import->linker->module, import->globals[id].rival);
  const char *const misfit =
      global_is_declaration(ours) ? NULL : find_misfit(import, global_at(import->source, id), ours);
  if (misfit)
    report_clash(import, RULE_LINK_CLASH, id, misfit);
  return !misfit;
}

// A constructor or destructor may name the global that it is for, and then goes where that goes.
static bool is_for_loser(Import *import, ValueId entry) {
  enum { KEY = 2 };
  const GlobalId key = global_under(import->source, constant_element(import->source, entry, KEY));
  return key && !is_taken(import, key);
}

void append_elements(Import *import, GlobalId id) {
  Linker *const linker = import->linker;
  const Module *const source = import->source;
  const Global *const theirs = global_at(source, id);
  const GlobalId ours = import->globals[id].own ? import->globals[id].own : import->globals[id].rival;
  if (!symbol_at(linker, ours)->elements)
    symbol_at(linker, ours)->elements = ARENA_NEW(linker->arena, ValueIdArray, 1);
  ValueIdArray *const elements = symbol_at(linker, ours)->elements;
  const Str name = global_name(source, id);
  const bool has_keys = str_is(name, "llvm.global_ctors") || str_is(name, "llvm.global_dtors");
  const uint64_t length = type_length(source, theirs->value_type);
  if (length > SPLAT_LIMIT + module_share(source).bytes)
    guard_over_limit("an appending array may have at most 1,048,576 elements and one for each byte of input");
  for (uint64_t i = 0; i < length; i++) {
    const ValueId element = constant_element(source, theirs->initializer, i);
    if (!element)
      guard_over_limit("the initializer of an appending array cannot be an expression");
    if (has_keys && is_for_loser(import, element))
      continue;
    const ValueId mapped = remap_value(&import->remap, element);
    ARRAY_PUSH(linker->arena, elements, mapped);
    if (str_is(name, "llvm.used"))
      symbol_at(linker, global_under(linker->module, mapped))->is_in_used_list = true;
  }
}

static void finish_array(Linker *linker, GlobalId id, const ValueIdArray *elements) {
  const Module *const module = linker->module;
  const TypeId type = type_array(module, element_type_of(module, global_at(module, id)), elements->count);
  const TypeId pointer = type_pointer(module, type, type_address_space(module, global_at(module, id)->type));
  if (pointer != global_at(module, id)->type)
    id = add_successor(linker, id);
  Global *const array = global_at(module, id);
  array->type = pointer;
  array->value_type = type;
  array->initializer = constant_aggregate(module, type, elements->items, elements->count);
}

void finish_arrays(Linker *linker) {
  for (uint32_t id = 1, count = linker->symbols.count; id < count; id++) {
    if (linker->symbols.items[id].elements)
      finish_array(linker, (GlobalId)id, linker->symbols.items[id].elements);
  }
}
