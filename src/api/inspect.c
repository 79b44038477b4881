// Looking at bitcode that may be damaged, and at module-level assembly.
#include "api/api.h"

#include "analysis/asm_symbols.h"
#include "bitcode/dump.h"
#include "load/load.h"
#include "text/text.h"

typedef struct Showing {
  irk_module *handle;
  Sink sink;
  bool sink_failed;
} Showing;

static bool show_piece(void *context, const void *data, size_t size) {
  Showing *const showing = context;
  showing->sink_failed = !showing->sink.write(showing->sink.context, data, size);
  return !showing->sink_failed;
}

static void dump(void *context) {
  const Showing *const showing = context;
  bitcode_dump(showing->handle->unit->index, &(Sink){show_piece, context},
               &showing->handle->reading.findings);
}

// Reading the bodies too gives the errors that the dump is there to explain.
static void dump_step(irk_module *handle, void *context) {
  Module *const module = &handle->reading.module;
  guard_try(dump, context);
  if (!handle->reading.unusable && !((Showing *)context)->sink_failed)
    module_load_all_bodies(module, &handle->reading.findings);
}

irk_status irk_module_dump(irk_module *module, irk_write_function *write, void *context) {
  const Payload *const payload = &module->unit->payload;
  if (payload->problem || payload->bytes.size > INPUT_LIMIT)
    return IRK_INVALID;
  if (module->unit->format != FORMAT_BITCODE)
    return IRK_MISUSE;
  Showing showing = {module, {write, context}, false};
  const irk_status status = driver_run(module, dump_step, &showing);
  return showing.sink_failed ? IRK_IO_ERROR : status;
}

// False unless every body has been read.
static bool has_broken_function(const Module *module) {
  bool found = false;
  for (uint32_t i = 0; i < module->order.count; i++) {
    const Global *const global = global_at(module, module->order.items[i]);
    if (global->flags & GLOBAL_HAS_BODY && !global->body)
      return false;
    found |= (global->flags & GLOBAL_BROKEN) != 0;
  }
  return found;
}

static void print_step(irk_module *handle, void *context) {
  text_write(&handle->reading.module, &(TextWriteOptions){0}, &(Sink){show_piece, context});
}

irk_status irk_module_write_partly(irk_module *module, irk_write_function *write, void *context) {
  const Reading *const reading = &module->reading;
  if (module->out_of_memory || reading->unusable || reading->module.origin.format != FORMAT_BITCODE ||
      !has_broken_function(&reading->module))
    return IRK_MISUSE;
  Showing showing = {module, {write, context}, false};
  driver_answer(module, print_step, &showing);
  return module->out_of_memory ? IRK_NO_MEMORY : showing.sink_failed ? IRK_IO_ERROR : IRK_INVALID;
}

static void list_asm_symbols(irk_module *handle, void *context) {
  const irk_asm_symbol **link = context;
  const AsmSymbolArray symbols = find_asm_symbols(&handle->reading.module, &handle->answer);
  for (uint32_t i = 0; i < symbols.count; i++) {
    const AsmSymbol *const symbol = &symbols.items[i];
    irk_asm_symbol *const item = ARENA_NEW(&handle->answer, irk_asm_symbol, 1);
    item->name = public_string(symbol->name);
    item->linkage = keyword_text(GROUP_LINKAGE, symbol->linkage);
    item->visibility = (irk_visibility)symbol->visibility;
    *link = item;
    link = &item->next;
  }
}

irk_status irk_asm_symbols(irk_module *module, const irk_asm_symbol **first) {
  *first = NULL;
  if (!module->reading.module.inline_asm.text.size || driver_answer(module, list_asm_symbols, (void *)first))
    return IRK_OK;
  *first = NULL;
  return IRK_NO_MEMORY;
}
