// Writing an input anew with other bitcode in it.
#include "api/api.h"

#include "container/repack.h"
#include "edit/symbol_name.h"
#include "intrinsics/intrinsic.h"

typedef struct Repacking {
  const irk_input *input;
  const irk_string *bitcode;
  Sink sink;
  irk_module *module; // whose symbols are being listed
  Arena arena;
  const char *problem;
} Repacking;

static StrArray list_symbols(Repacking *repacking, uint32_t index) {
  if (irk_module_open(repacking->input, index, NULL, &repacking->module) == IRK_NO_MEMORY)
    guard_no_memory();
  const Module *const module = &repacking->module->reading.module;
  StrArray symbols = {0};
  Layout layout;
  layout_init(&layout, module, &repacking->arena);
  for (uint32_t i = 0; i < module->order.count && !repacking->module->reading.unusable; i++) {
    const Global *const global = global_at(module, module->order.items[i]);
    const Str name = module_string(module, global->name);
    if (name.size && !is_intrinsic_name(name) && !global_is_declaration(global) && !global_is_local(global) &&
        global->linkage != LINKAGE_AVAILABLE_EXTERNALLY)
      ARRAY_PUSH(&repacking->arena, &symbols, symbol_name(&layout, module->order.items[i]));
  }
  irk_module_close(repacking->module);
  repacking->module = NULL;
  return symbols;
}

static void repack(void *context) {
  Repacking *const repacking = context;
  const irk_input *const input = repacking->input;
  Arena *const arena = &repacking->arena;
  ARRAY(Replacement) replacements = {0};
  ARRAY_RESERVE(arena, &replacements, input->units.count);
  for (uint32_t i = 0; i < input->units.count; i++) {
    const Payload *const payload = &input->units.items[i].payload;
    const Str bitcode = {repacking->bitcode[i].data, repacking->bitcode[i].size};
    // Plain text may have been decoded, and then lies outside the file.
    const Str old = *payload->container ? payload->bytes : input->file.bytes;
    if (bitcode.size)
      replacements.items[replacements.count++] =
          (Replacement){old, bitcode, payload->member.size ? list_symbols(repacking, i) : (StrArray){0}};
  }
  Buffer out = {.arena = arena};
  if (input->file.bytes.size)
    repacking->problem = container_repack(&out, input->file.bytes, replacements.items, replacements.count);
  else
    put_str(&out, (Str){repacking->bitcode[0].data, repacking->bitcode[0].size});
  if (!repacking->problem)
    sink_write(&repacking->sink, buffer_str(&out));
}

irk_status irk_input_repack(const irk_input *input, const irk_string *bitcode, irk_write_function *write,
                            void *context, const char **problem) {
  *problem = "";
  for (uint32_t i = 0; i < input->units.count; i++) {
    if (input->units.items[i].index && !bitcode[i].size != !bitcode[i - 1].size)
      return IRK_MISUSE;
  }
  Repacking repacking = {.input = input, .bitcode = bitcode, .sink = {write, context}};
  const Outcome outcome = guard_run(repack, &repacking);
  irk_module_close(repacking.module);
  arena_free(&repacking.arena);
  if (outcome.kind != OUTCOME_DONE)
    return outcome.kind == OUTCOME_FAILED ? IRK_IO_ERROR : IRK_NO_MEMORY;
  *problem = repacking.problem ? repacking.problem : "";
  return repacking.problem ? IRK_INVALID : IRK_OK;
}
