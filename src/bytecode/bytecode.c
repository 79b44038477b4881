// Reading a module in two steps: decoding, which adds nothing to the module and so can be tried in a second
// dialect, and lifting.
#include "bytecode/bytecode.h"

#include "bytecode/body.h"

enum {
  TARGET_BIG_ENDIAN = 1 << 0,
  TARGET_WIDE_POINTERS = 1 << 1,
  TARGET_ANY_ENDIAN = 1 << 2,
  TARGET_ANY_POINTERS = 1 << 3,
};

typedef struct BytecodeReading {
  BytecodeDecoder decoder;
  Source *source;
  SpanArray blocks;
  bool strict; // the dialect is only a guess
} BytecodeReading;

bool bytecode_recognise(Str input) {
  return str_starts_with(input, STR("llvm")) || str_starts_with(input, STR("llvc"));
}

// Decoding.

static void read_types_block(BytecodeDecoder *d, Source *source) {
  if (has(d, TYPE_PLANE))
    read_constants(d, source);
  else
    read_type_records(d, source, read_count(d));
}

static void apply_symbols(BytecodeDecoder *d, Source *source, const SymbolArray *symbols) {
  for (uint32_t i = 0; i < symbols->count; i++) {
    const OldSymbol *const symbol = &symbols->items[i];
    if (symbol->plane == primitive(KIND_TYPE)) {
      if (!source->types.items[symbol->slot].name.size)
        source->types.items[symbol->slot].name = symbol->name;
      continue;
    }
    return_to(d, BLOCK_SYMBOLS, symbol->pos);
    require_slot(d, symbol->plane, symbol->slot);
    const ValueId value = stored_value(d, symbol->plane, symbol->slot);
    if (value_kind(value) == VALUE_LITERAL)
      source->globals.items[value_index(value)].name = symbol->name;
  }
}

static void check_globals(BytecodeDecoder *d) {
  Budget parameters = work_limit(module_share(d->module));
  for (uint32_t i = 0; i < d->source->globals.count; i++) {
    const OldGlobal *const global = &d->source->globals.items[i];
    return_to(d, BLOCK_GLOBALS, global->pos);
    if (global->kind == GLOBAL_FUNCTION)
      budget_spend(&parameters, old_type(d, part_of(d, global->type, 0))->part_count - 1);
    if (global->has_block && !global->body.end)
      damaged(d, "a function has no function block");
    if (global->kind == GLOBAL_VARIABLE && global->defined)
      require_slot(d, part_of(d, global->type, 0), global->initializer);
  }
}

static void decode(void *context) {
  BytecodeReading *const reading = context;
  BytecodeDecoder *const d = &reading->decoder;
  Source *const source = reading->source;
  SymbolArray symbols = {0};
  uint32_t next_function = 0;
  bool has_globals = false;
  add_primitives(d, source);
  for (uint32_t i = 0; i < reading->blocks.count; i++) {
    d->span = reading->blocks.items[i];
    start_item(d);
    has_globals |= d->span.kind == BLOCK_GLOBALS;
    switch (d->span.kind) {
    case BLOCK_TYPES: read_types_block(d, source); break;
    case BLOCK_GLOBALS: read_globals(d, source); break;
    case BLOCK_CONSTANTS: read_constants(d, source); break;
    case BLOCK_SYMBOLS: read_symbols(d, &symbols); break;
    case BLOCK_FUNCTION: read_function_head(d, source, &next_function); continue;
    default: continue;
    }
    if (!at_end(d) && (reading->strict || d->span.kind == BLOCK_TYPES))
      damaged(d, "there are bytes after the last record");
  }
  return_to(d, BLOCK_MODULE, source->origin);
  if (!has_globals)
    damaged(d, "the module has no globals block");
  check_globals(d);
  check_constant_slots(d);
  apply_symbols(d, source, &symbols);
}

static void decode_in_some_dialect(BytecodeReading *reading) {
  Dialect fallback;
  reading->blocks = read_frame(&reading->decoder, reading->source, &fallback);
  if (fallback.traits != reading->source->dialect.traits) {
    const BytecodeReading fresh_reading = *reading;
    const Source fresh_source = *reading->source;
    reading->strict = true;
    if (!attempt(&reading->decoder, decode, reading))
      return;
    *reading = fresh_reading;
    *reading->source = fresh_source;
    reading->source->dialect = fallback;
  }
  decode(reading);
}

static void decode_local_types(void *context) {
  BytecodeReading *const reading = context;
  BytecodeDecoder *const d = &reading->decoder;
  while (!at_end(d)) {
    const Span block = read_block(d);
    if (block.kind == BLOCK_CONSTANTS) {
      d->span = block;
      read_local_types(d, reading->source);
    }
    if (block.kind != BLOCK_UNKNOWN)
      return;
  }
}

// They cannot wait for the body: a cycle among them decides about the pointers of the whole module.
static void collect_local_types(BytecodeReading *reading) {
  BytecodeDecoder *const d = &reading->decoder;
  Source *const source = reading->source;
  for (uint32_t i = 0; has(d, TYPE_PLANE) && i < source->globals.count; i++) {
    OldGlobal *const function = &source->globals.items[i];
    const uint32_t type_count = source->types.count;
    d->span = function->body;
    const Finding *const fault = attempt(d, decode_local_types, reading);
    function->local_types = fault ? (LocalTypes){.fault = fault} : d->local_types;
    if (fault)
      source->types.count = type_count;
    d->local_types = (LocalTypes){0};
  }
}

// Lifting.

static Str data_layout(const BytecodeDecoder *d) {
  const uint32_t flags = has(d, STATES_TARGET) ? d->source->version : TARGET_ANY_ENDIAN | TARGET_ANY_POINTERS;
  Buffer text = {.arena = d->arena};
  if (!(flags & TARGET_ANY_ENDIAN))
    put_text(&text, flags & TARGET_BIG_ENDIAN ? "E" : "e");
  if (!(flags & TARGET_ANY_POINTERS)) {
    put_text(&text, text.size ? "-" : "");
    put_text(&text, flags & TARGET_WIDE_POINTERS ? "p:64:64" : "p:32:32");
  }
  return buffer_str(&text);
}

static Str module_assembly(const BytecodeDecoder *d) {
  Buffer text = {.arena = d->arena};
  put_str(&text, d->source->assembly);
  if (text.size && !str_ends_with(buffer_str(&text), STR("\n")))
    put_char(&text, '\n');
  return buffer_str(&text);
}

static void lift_libraries(const Source *source, Module *module) {
  for (uint32_t i = 0; i < source->libraries.count; i++) {
    const uint32_t name = md_string(source->libraries.items[i]);
    lift_add_to_list(module, STR("llvm.dependent-libraries"), lift_add_tuple(module, &name, 1, POS_NONE));
  }
}

static void lift(BytecodeDecoder *d, Source *source, Module *module) {
  module->origin.producer = str_of(source->dialect.name);
  module->source_filename = module->identifier;
  module->data_layout = data_layout(d);
  module->triple = source->triple;
  module_asm_append(&module->arena, &module->inline_asm, module_assembly(d), NULL);
  lift_libraries(source, module);
  lift_types(d, source, module);
  module->origin.release = releases_oldest(module->opaque_pointers ? WITH_OPAQUE_POINTERS : SINCE_BASE);
  if (module->opaque_pointers)
    report_construct(d->findings, source->origin, WITH_OPAQUE_POINTERS,
                     "a pointer whose type only `ptr` can express");
  layout_init(&d->layout, module, d->arena);
  lift_globals(d, source, module);
  lift_constants(d);
  lift_initializers(d, module);
  own_plane(d, primitive(KIND_VOID)); // so that every type has one
  source->planes = d->planes.items;
}

static void admit_runtime(Module *module) {
  runtime_admit(module, ((const Source *)module->loader.state)->runtime);
}

void bytecode_read(Module *module, Findings *findings) {
  static const BodyReader body_reader = {.read_body = bytecode_read_body, .settle = admit_runtime};
  Source *const source = ARENA_NEW(&module->arena, Source, 1);
  BytecodeReading reading = {.decoder = decoder_for(source, module, findings, &module->arena),
                             .source = source};
  module->origin.format = FORMAT_BYTECODE;
  module->origin.vintage = 1;
  decode_in_some_dialect(&reading);
  collect_local_types(&reading);
  lift(&reading.decoder, source, module);
  module->loader.state = source;
  module->loader.reader = &body_reader;
  admit_runtime(module);
}
