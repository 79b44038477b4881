// Reads the records of a summary that say which call stacks lead to hot and to cold allocations.
#include "bitcode/read/summary.h"

static void add_frame(SummaryDecoder *s, U64Array *stack, uint64_t index) {
  if (++s->stack_frames > EXPANSION_LIMIT)
    guard_over_limit("the call stacks of a summary may have at most 67,108,864 frames");
  ARRAY_PUSH(&s->module->arena, stack,
             s->stack_ids.items[check_index(s->d, index, s->stack_ids.count, "stack id")]);
}

static void take_stack(SummaryDecoder *s, U64Array *stack, uint64_t count) {
  for (uint32_t left = check_summary_count(s, count); left; left--)
    add_frame(s, stack, take(s->d));
}

static uint32_t tree_entry(const SummaryDecoder *s, uint32_t index) {
  return (uint32_t)
      s->stack_tree.items[check_index(s->d, index, s->stack_tree.count, "entry of the tree of stacks")];
}

// Stacks share their ends. Each has its length and then its frames, where a negative one is a jump ahead.
static void take_stack_from_tree(SummaryDecoder *s, U64Array *stack) {
  uint32_t index = (uint32_t)take(s->d);
  for (uint32_t left = tree_entry(s, index++); left; left--) {
    if (tree_entry(s, index) > INT32_MAX)
      index -= tree_entry(s, index);
    add_frame(s, stack, tree_entry(s, index++));
  }
}

static uint64_t take_alloc_type(SummaryDecoder *s) {
  const uint64_t type = take(s->d);
  check_summary_part(s, parts_begin(ITEM_ALLOC_CONTEXT), type);
  return type;
}

static void take_context(SummaryDecoder *s, AllocSite *alloc) {
  AllocContext *const context = item_append(&s->module->arena, &alloc->contexts, ITEM_ALLOC_CONTEXT);
  context->type = take_alloc_type(s);
  if (s->d->in.code == SUMMARY_CODE_COMBINED_ALLOC_WITHOUT_STACKS)
    return;
  if (s->stack_tree.count)
    take_stack_from_tree(s, &context->stack);
  else
    take_stack(s, &context->stack, take(s->d));
}

// Sizes may follow in a module's own record. They serve only LLVM's reports, and text has no place for them.
static void decode_alloc(SummaryDecoder *s, bool combined) {
  AllocSite *const alloc = item_append(&s->module->arena, &s->next.allocs, ITEM_ALLOC);
  const bool counted = combined || s->version >= SUMMARY_VERSION_CONTEXT_COUNT;
  const uint64_t contexts = counted ? take(s->d) : 0;
  const uint64_t versions = combined ? take(s->d) : 1;
  while (counted ? alloc->contexts.count < contexts : fields_left(s->d))
    take_context(s, alloc);
  while (alloc->versions.count < versions)
    ARRAY_PUSH(&s->module->arena, &alloc->versions, combined ? take_alloc_type(s) : 0);
}

static void decode_callsite(SummaryDecoder *s, bool combined) {
  CallSite *const site = item_append(&s->module->arena, &s->next.callsites, ITEM_CALLSITE);
  const uint64_t callee = take(s->d);
  if (!combined || hash_map_get(&s->values, callee))
    site->callee = summary_value_numbered(s, callee);
  const uint64_t frames = combined ? take(s->d) : fields_left(s->d);
  const uint64_t clones = combined ? take(s->d) : 1;
  take_stack(s, &site->stack, frames);
  while (site->clones.count < clones)
    ARRAY_PUSH(&s->module->arena, &site->clones, combined ? (uint32_t)take(s->d) : 0);
}

static void take_numbers(SummaryDecoder *s, U64Array *numbers, bool split) {
  for (numbers->count = 0; fields_left(s->d);) {
    const uint64_t high = split ? take(s->d) : 0;
    ARRAY_PUSH(s->d->arena, numbers, high << 32 | take(s->d));
  }
}

bool decode_memory_profile_record(SummaryDecoder *s) {
  switch (s->d->in.code) {
  case SUMMARY_CODE_STACK_IDS:
    take_numbers(s, &s->stack_ids, s->version >= SUMMARY_VERSION_SPLIT_STACK_IDS);
    return true;
  case SUMMARY_CODE_STACK_TREE: take_numbers(s, &s->stack_tree, false); return true;
  case SUMMARY_CODE_CONTEXT_IDS: return true; // they go with the sizes
  case SUMMARY_CODE_CALLSITE: decode_callsite(s, false); break;
  case SUMMARY_CODE_COMBINED_CALLSITE: decode_callsite(s, true); break;
  case SUMMARY_CODE_ALLOC: decode_alloc(s, false); break;
  case SUMMARY_CODE_COMBINED_ALLOC:
  case SUMMARY_CODE_COMBINED_ALLOC_WITHOUT_STACKS: decode_alloc(s, true); break;
  default: return false;
  }
  note_construct(s->d, WITH_MEMORY_PROFILES, "a memory profile in a summary");
  return true;
}
