#include "target.h"

#include "container/container.h"
#include "ir/limits.h"

static bool is_contained(const Unit *unit) { return *unit->payload.container; }

static bool is_bitcode(Str bytes) { return str_starts_with(bytes, STR("BC\xC0\xDE")); }

// Whatever its path, a member is an archive of one module, so that there is something at an origin.
static int load_member(void *context, Str path, Str *bytes) {
  static const char archive[72 + INPUT_PADDING] =
      "!<arch>\nx.o/            0           0     0     644     4         `\nBC\xC0\xDE";
  (void)context, (void)path;
  *bytes = str_of(archive);
  return 0;
}

// The library opens a thin archive only by its path, and would then read the files that it names.
static void unwrap_thin(void *context) {
  const Str *const input = context;
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  char *const padded = ARENA_NEW(arena, char, input->size + INPUT_PADDING);
  copy_bytes(padded, input->data, input->size);
  container_unwrap(arena, (Str){padded, input->size},
                   &(Unwrapping){.is_binary_ir = is_bitcode, .load_member = load_member});
  scratch_close(&scratch);
}

static bool travel(Str bytes) {
  if (str_starts_with(bytes, STR("!<thin>\n")))
    guard_run(unwrap_thin, &bytes);
  return travel_road(bytes, is_contained);
}

const Target fuzz_target = {.is_wanted = is_contained, .mutator = mutate_bytes, .travel = travel};
