// Writes the records of a summary that say which call stacks lead to hot and to cold allocations.
// Each stack is written out in full, which the releases that can share their ends also read.
#include "bitcode/write/summary.h"

static void add_stack(SummaryEncoder *s, const U64Array *stack) {
  for (uint32_t i = 0; i < stack->count; i++) {
    uint32_t *const place = hash_map_slot(s->out->arena, &s->stack_places, stack->items[i]);
    if (!*place) {
      ARRAY_PUSH(s->out->arena, &s->stack_ids, stack->items[i]);
      *place = s->stack_ids.count;
    }
    add_field(s->out, *place - 1);
  }
}

static void add_numbers(SummaryEncoder *s, const U64Array *numbers) {
  ARRAY_APPEND(s->out->arena, &s->out->fields, numbers->items, numbers->count);
}

static void encode_callsite(SummaryEncoder *s, const CallSite *site) {
  const bool combined = s->summary->is_combined;
  if (!add_summary_value(s, site->callee))
    add_field(s->out, 0);
  if (combined) {
    add_field(s->out, site->stack.count);
    add_field(s->out, site->clones.count);
  }
  add_stack(s, &site->stack);
  if (combined)
    add_numbers(s, &site->clones);
  end_record(s->out, combined ? SUMMARY_CODE_COMBINED_CALLSITE : SUMMARY_CODE_CALLSITE);
}

static void encode_alloc(SummaryEncoder *s, const AllocSite *alloc) {
  const bool combined = s->summary->is_combined;
  const bool stacks = !combined || !writes_for(s->encoder, EXCEPT(WITH_COMBINED_ALLOC_STACKS));
  if (combined || s->version >= SUMMARY_VERSION_CONTEXT_COUNT)
    add_field(s->out, alloc->contexts.count);
  if (combined)
    add_field(s->out, alloc->versions.count);
  for (uint32_t i = 0; i < alloc->contexts.count; i++) {
    add_field(s->out, alloc->contexts.items[i].type);
    if (stacks) {
      add_field(s->out, alloc->contexts.items[i].stack.count);
      add_stack(s, &alloc->contexts.items[i].stack);
    }
  }
  if (!combined) {
    end_record(s->out, SUMMARY_CODE_ALLOC);
    return;
  }
  add_numbers(s, &alloc->versions);
  end_record(s->out, stacks ? SUMMARY_CODE_COMBINED_ALLOC : SUMMARY_CODE_COMBINED_ALLOC_WITHOUT_STACKS);
}

void encode_memory_profile(SummaryEncoder *s, const GlobalSummary *function) {
  for (uint32_t i = 0; i < function->callsites.count; i++)
    encode_callsite(s, &function->callsites.items[i]);
  for (uint32_t i = 0; i < function->allocs.count; i++)
    encode_alloc(s, &function->allocs.items[i]);
}
