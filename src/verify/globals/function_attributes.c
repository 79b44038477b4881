// The keyword attributes of a function, or of a call as a whole.
#include "verify/code.h"

#include "ir/memory_effects.h"

static const struct {
  uint8_t first; // AttrKind
  uint8_t second;
  Releases releases;
} exclusions[] = {
    {ATTR_NOINLINE, ATTR_ALWAYSINLINE, ALL_RELEASES},
    {ATTR_OPTNONE, ATTR_OPTSIZE, ALL_RELEASES},
    {ATTR_OPTNONE, ATTR_MINSIZE, ALL_RELEASES},
    {ATTR_OPTNONE, ATTR_OPTDEBUG, ALL_RELEASES},
    {ATTR_OPTDEBUG, ATTR_OPTSIZE, ALL_RELEASES},
    {ATTR_OPTDEBUG, ATTR_MINSIZE, ALL_RELEASES},
    {ATTR_SANITIZE_REALTIME, ATTR_SANITIZE_REALTIME_BLOCKING, ALL_RELEASES},
    {ATTR_READNONE, ATTR_READONLY, WITH_MEMORY_KEYWORDS},
    {ATTR_READNONE, ATTR_WRITEONLY, WITH_MEMORY_KEYWORDS},
    {ATTR_READONLY, ATTR_WRITEONLY, WITH_MEMORY_KEYWORDS},
    {ATTR_READNONE, ATTR_INACCESSIBLEMEMONLY, WITH_MEMORY_KEYWORDS},
    {ATTR_READNONE, ATTR_INACCESSIBLEMEM_OR_ARGMEMONLY, WITH_MEMORY_KEYWORDS},
};

static void check_alloc_kind(CodeState *code, uint64_t kind, Releases judged) {
  const uint64_t actions = ALLOC_KIND_ALLOC | ALLOC_KIND_REALLOC | ALLOC_KIND_FREE;
  const char *problem = NULL;
  if (!is_power_of_two(kind & actions))
    problem = "must name a single action: `alloc`, `realloc` or `free`";
  else if ((kind & ALLOC_KIND_FREE) && (kind & ~actions))
    problem = "cannot describe the memory of a function that frees";
  else if ((kind & ALLOC_KIND_ZEROED) && (kind & ALLOC_KIND_UNINITIALIZED))
    problem = "cannot have both zeroed and uninitialized";
  if (problem)
    refuse(code, RULE_ATTRIBUTE_VALUE, judged, "`allockind` %s", problem);
}

static void check_vscale_range(CodeState *code, uint64_t range, Releases judged) {
  const uint32_t least = (uint32_t)(range >> 32);
  const uint32_t most = (uint32_t)range;
  if (!range) // LLVM takes this for no attribute
    return;
  if (!least || (most && most < least))
    refuse(code, RULE_ATTRIBUTE_VALUE, judged,
           "`vscale_range(%u,%u)` needs a minimum that is above 0 and not above the maximum", least, most);
  else if (!is_power_of_two(least) || (most && !is_power_of_two(most)))
    refuse(code, RULE_ATTRIBUTE_VALUE, judged & SINCE(17), "`vscale_range(%u,%u)` needs powers of two", least,
           most);
}

// The rules that look at nothing but the set.
static void check_set(CodeState *code, const AttrSet *set, Releases judged) {
  check_attribute_places(code, set, SLOT_FUNCTION);
  for (size_t i = 0; i < COUNT_OF(exclusions); i++) {
    if (attr_set_has(set, exclusions[i].first) && attr_set_has(set, exclusions[i].second))
      refuse(code, RULE_ATTRIBUTE_CONFLICT, judged & exclusions[i].releases, "`%s` excludes `%s`",
             attr_keyword(exclusions[i].first), attr_keyword(exclusions[i].second));
  }
  if (attr_set_has(set, ATTR_OPTNONE) && !attr_set_has(set, ATTR_NOINLINE))
    refuse(code, RULE_ATTRIBUTE_CONFLICT, judged, "`optnone` needs `noinline` beside it");
  if (attr_set_has(set, ATTR_ALLOCKIND))
    check_alloc_kind(code, attr_set_find(set, ATTR_ALLOCKIND)->number, judged);
  if (attr_set_has(set, ATTR_VSCALE_RANGE))
    check_vscale_range(code, attr_set_find(set, ATTR_VSCALE_RANGE)->number, judged);
  check_string_attributes(code, set, SLOT_FUNCTION, judged);
}

static void check_size_parameter(CodeState *code, const Attributed *subject, uint32_t index) {
  const Type *const signature = subject->signature;
  if (index >= signature->member_count)
    refuse(code, RULE_ATTRIBUTE_VALUE, subject->judged,
           "`allocsize` names index %u, counting from 0, but there are %u parameters", index,
           signature->member_count);
  else if (!type_is_integer(code->module, signature->members[index]))
    refuse(code, RULE_ATTRIBUTE_VALUE, subject->judged,
           "`allocsize` must name an integer, but index %u has type %T", index, signature->members[index]);
}

static void check_alloc_size(CodeState *code, const Attributed *subject, uint64_t indices) {
  const uint32_t size = (uint32_t)(indices >> 32);
  const uint32_t count = (uint32_t)indices;
  check_size_parameter(code, subject, size);
  if (count == size)
    refuse(code, RULE_ATTRIBUTE_VALUE, ALL_RELEASES, "`allocsize` names index %u twice", size);
  else if (count != UINT32_MAX)
    check_size_parameter(code, subject, count);
}

static bool may_write_arguments(const AttrSet *set) {
  return memory_access(memory_of_attributes(set), PLACE_ARGUMENT) & ACCESS_WRITE;
}

static void check_nothing_writable(CodeState *code, const Attributed *subject) {
  const AttrList *const list = attr_list_at(code->module, subject->list);
  for (uint32_t slot = SLOT_FIRST_PARAM; slot < list->count; slot++) {
    if (attr_set_has(attr_set_at(code->module, list->sets[slot]), ATTR_WRITABLE))
      refuse(code, RULE_ATTRIBUTE_CONFLICT, subject->judged,
             "`writable` on parameter %u needs memory effects that include `argmem: write`",
             slot - SLOT_FIRST_PARAM + 1);
  }
}

void check_function_attributes(CodeState *code, const Attributed *subject) {
  const AttrSetId id = attr_list_slot(attr_list_at(code->module, subject->list), SLOT_FUNCTION);
  const AttrSet *const set = attr_set_at(code->module, id);
  if (!dense_get(&code->sound_function_sets, id)) {
    const uint32_t before = code->findings->list.count;
    check_set(code, set, subject->judged);
    *dense_slot(code->arena, &code->sound_function_sets, id) =
        subject->judged == ALL_RELEASES && code->findings->list.count == before;
  }
  if (attr_set_has(set, ATTR_ALLOCSIZE))
    check_alloc_size(code, subject, attr_set_find(set, ATTR_ALLOCSIZE)->number);
  if (!may_write_arguments(set))
    check_nothing_writable(code, subject);
  if (attr_set_has(set, ATTR_JUMPTABLE) &&
      global_at(code->module, subject->function)->unnamed_addr != UNNAMED_ADDR_GLOBAL)
    refuse(code, RULE_ATTRIBUTE_CONFLICT, subject->judged,
           "`jumptable` is only for an `unnamed_addr` function");
  if (attr_set_has(set, ATTR_BUILTIN) && subject->function)
    refuse(code, RULE_ATTRIBUTE_PLACE, ALL_RELEASES, "`builtin` is only for calls, not for %G itself",
           subject->function);
  if (attr_set_has(set, ATTR_DENORMAL_FPENV) && !subject->function)
    refuse(code, RULE_ATTRIBUTE_PLACE, ALL_RELEASES, "`denormal_fpenv` is only for functions, not for calls");
  if (attr_set_has(set, ATTR_STRING))
    check_function_strings(code, subject, set);
}
