// Linking, extracting and repacking. Lines of `;--` divide text into modules, and a module alone is linked
// with itself.
#include "target.h"

#include "support/hash.h"

enum { MOST_SOURCES = 4, LINK_FLAG_BITS = 5, EXTRACT_FLAG_BITS = 3 };

typedef struct Sources {
  irk_input *inputs[MOST_SOURCES];
  irk_link_source items[MOST_SOURCES];
  uint32_t input_count;
  uint32_t count;
} Sources;

static Str take_part(Str *rest) {
  for (size_t size = 0; size < rest->size; size++) {
    Str after = str_after(*rest, size);
    if (str_consume(&after, STR("\n;--\n"))) {
      const Str part = {rest->data, size + 1};
      *rest = after;
      return part;
    }
  }
  const Str part = *rest;
  rest->size = 0;
  return part;
}

static void open_sources(Sources *sources, Str bytes) {
  while (bytes.size && sources->count < MOST_SOURCES) {
    const Str part = take_part(&bytes);
    irk_input **const input = &sources->inputs[sources->input_count++];
    if (irk_input_open_memory(part.data, part.size, "input", input) != IRK_OK)
      return;
    for (uint32_t i = 0; i < irk_input_module_count(*input) && sources->count < MOST_SOURCES; i++)
      sources->items[sources->count++] = (irk_link_source){*input, i, 0};
  }
  if (sources->count == 1)
    sources->items[sources->count++] = sources->items[0];
}

// What is cut from a valid module is valid.
static void extract_some(irk_module *module, uint64_t *seed, uint32_t target) {
  static const char *const patterns[] = {"^[a-f]", "[g-m]", "."};
  const irk_value_kind kind = irk_kind(module, irk_global(module, (uint32_t)(next_random(seed) % 4)));
  const irk_symbol_choice choice = {kind, true, patterns[next_random(seed) % COUNT_OF(patterns)]};
  if (irk_module_extract(module, &choice, kind != IRK_NO_VALUE,
                         next_random(seed) % (1 << EXTRACT_FLAG_BITS)) == IRK_OK)
    write_and_check(module, target, true);
}

static void link_sources(Sources *sources, uint64_t *seed, uint32_t target) {
  for (uint32_t i = 1; i < sources->count; i++) {
    const uint64_t random = next_random(seed);
    sources->items[i].flags = (uint32_t)((random & random >> LINK_FLAG_BITS) % (1 << LINK_FLAG_BITS)) |
                              (random >> 32 & 3 ? IRK_LINK_KEEP_FIRST : 0U);
  }
  const irk_options options = road_options(target);
  irk_module *module = NULL;
  const irk_status status = irk_link(sources->items, sources->count, "linked", &options, &module);
  if (!module)
    return;
  show_diagnostics(module, status, target);
  if (status == IRK_OK) {
    write_and_check(module, target, true);
    extract_some(module, seed, target);
  }
  irk_module_close(module);
}

static bool discard_bytes(void *context, const void *data, size_t size) {
  (void)context, (void)data, (void)size;
  return true;
}

static void repack(const irk_input *input) {
  static const char bitcode[] = "BC\xC0\xDE, as far as repacking can tell";
  irk_string pieces[MOST_SOURCES];
  for (uint32_t i = 0; i < MOST_SOURCES; i++)
    pieces[i] = (irk_string){bitcode, sizeof bitcode};
  const char *problem = NULL;
  if (irk_input_module_count(input) <= MOST_SOURCES)
    irk_input_repack(input, pieces, discard_bytes, NULL, &problem);
}

static bool travel_links(Str bytes) {
  uint64_t seed = hash_bytes(bytes.data, bytes.size);
  Sources sources = {0};
  open_sources(&sources, bytes);
  if (sources.count) {
    link_sources(&sources, &seed, seed & 1 ? target_of(bytes) : 0);
    repack(sources.inputs[0]);
  }
  for (uint32_t i = 0; i < sources.input_count; i++)
    irk_input_close(sources.inputs[i]);
  return sources.count;
}

const Target fuzz_target = {.mutator = mutate_text, .travel = travel_links};
