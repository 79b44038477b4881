// The sizes of types, and the offsets of members.
#include "api/walk/lookups.h"

typedef struct Measuring {
  TypeId type;
  uint32_t member;
  TypeLayout layout;
  uint64_t offset;
} Measuring;

static void measure_type(irk_module *handle, void *context) {
  Measuring *const measuring = context;
  Lookups *const lookups = lookups_of(handle);
  if (!lookups->layout) {
    Layout *const layout = ARENA_NEW(&handle->reading.arena, Layout, 1);
    layout_init(layout, module_of(handle), &handle->reading.arena);
    lookups->layout = layout;
  }
  measuring->layout = layout_of(lookups->layout, measuring->type);
}

static void measure_member(irk_module *handle, void *context) {
  Measuring *const measuring = context;
  measure_type(handle, measuring);
  Lookups *const lookups = lookups_of(handle);
  uint32_t *const first = dense_slot(&handle->reading.arena, &lookups->first_offsets, measuring->type);
  if (!*first) {
    const uint32_t start = lookups->offsets.count;
    layout_list_offsets(lookups->layout, measuring->type, &lookups->offsets);
    *first = start + 1;
  }
  measuring->offset = lookups->offsets.items[*first - 1 + measuring->member];
}

bool irk_type_layout(irk_module *module, irk_type type, irk_layout *layout) {
  Measuring measuring = {.type = find_type(module, type)};
  *layout = (irk_layout){0};
  if (!measuring.type || !driver_answer(module, measure_type, &measuring) || !measuring.layout.sized)
    return false;
  *layout = (irk_layout){.bits = measuring.layout.bits,
                         .store_size = layout_store_size(measuring.layout),
                         .alloc_size = layout_alloc_size(measuring.layout),
                         .abi_alignment = measuring.layout.abi_align,
                         .preferred_alignment = measuring.layout.preferred_align,
                         .scalable = measuring.layout.scalable};
  return true;
}

bool irk_member_offset(irk_module *module, irk_type type, uint32_t index, uint64_t *offset) {
  Measuring measuring = {.type = find_type(module, type), .member = index};
  const bool known = irk_type_kind_of(module, type) == IRK_TYPE_STRUCT &&
                     index < irk_type_member_count(module, type) &&
                     driver_answer(module, measure_member, &measuring) && measuring.layout.sized;
  *offset = known ? measuring.offset : 0;
  return known;
}
