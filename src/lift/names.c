// Names that were unique only among the values of one type, and must now be unique outright.
#include "lift/lift.h"

static Str with_number(Buffer *buffer, Str name, uint32_t *counter) {
  buffer->size = 0;
  put_str(buffer, name);
  put_char(buffer, '.');
  put_unsigned(buffer, ++*counter);
  return buffer_str(buffer);
}

StrId lift_free_global_name(const Module *module, Str wanted, uint32_t *counter) {
  Scratch scratch;
  Buffer buffer = {.arena = scratch_open(&scratch)};
  Str name = wanted;
  while (module_lookup_global(module, name))
    name = with_number(&buffer, wanted, counter);
  const StrId id = module_intern(module, name);
  scratch_close(&scratch);
  return id;
}

LocalName lift_claim_name(LocalNamer *namer, Body *draft, Str name) {
  if (!namer->taken.count)
    namer->counter = 0;
  for (uint64_t key = hash_bytes(name.data, name.size);; key = hash_map_next_key(key)) {
    uint32_t *const place = hash_map_slot(namer->arena, &namer->taken, key);
    if (!*place) {
      *place = body_add_name(draft, name);
      return (LocalName)*place;
    }
    if (str_equal(name_text(draft, (LocalName)*place), name))
      return NAME_NONE;
  }
}

LocalName lift_numbered_name(LocalNamer *namer, Body *draft, Str name) {
  Scratch scratch;
  Buffer buffer = {.arena = scratch_open(&scratch)};
  LocalName claimed = NAME_NONE;
  while (!claimed)
    claimed = lift_claim_name(namer, draft, with_number(&buffer, name, &namer->counter));
  scratch_close(&scratch);
  return claimed;
}
