// Decoding the globals block, and the heads of the function blocks.
#include "bytecode/decoder.h"

// A field of a word: its lowest bit and its width.
typedef struct Bits {
  uint8_t start;
  uint8_t width;
} Bits;

// The record of a variable. Its linkage and its type follow these, at places that depend on the dialect.
static const Bits VARIABLE_CONSTANT = {0, 1};
static const Bits VARIABLE_DEFINED = {1, 1};
enum { VARIABLE_LINKAGE_START = 2 };
// Its extension.
static const Bits EXTENDED_DEFINED = {0, 1};
static const Bits EXTENDED_LINKAGE = {1, 3};
static const Bits EXTENDED_ALIGN = {4, 5};
static const Bits EXTENDED_SECTION = {9, 1};

// The record of a function. The convention is one more than its number.
static const Bits FUNCTION_CONVENTION = {0, 4};
static const Bits FUNCTION_DECLARED = {4, 1};
static const Bits FUNCTION_TYPE = {5, 26};
static const Bits FUNCTION_EXTENDED = {31, 1};
// Its extension.
static const Bits FUNCTION_ALIGN = {0, 5};
static const Bits FUNCTION_HIGH_CONVENTION = {5, 4};
static const Bits FUNCTION_SECTION = {10, 1};
static const Bits FUNCTION_LINKAGE = {11, 2};

static uint32_t field(uint32_t word, Bits bits) {
  return word >> bits.start & (uint32_t)low_bits(bits.width);
}

static BytecodeLinkage linkage_numbered(const BytecodeDecoder *d, uint32_t number) {
  BytecodeLinkage linkage = OLD_EXTERNAL;
  if (!dialect_linkage(&d->source->dialect, number, &linkage))
    damaged(d, "unknown linkage %u", number);
  return linkage;
}

// Until it is lifted, its plane holds a VALUE_LITERAL with its index.
static void add_global(BytecodeDecoder *d, Source *source, OldGlobal global) {
  const OldKind kind = kind_of(d, pointee_of(d, global.type));
  if (global.kind == GLOBAL_FUNCTION ? kind != KIND_FUNCTION
                                     : !kind_has_values(kind) || kind == KIND_FUNCTION)
    damaged(d, "a %s has a type that it cannot have",
            global.kind == GLOBAL_FUNCTION ? "function" : "variable");
  if (source->globals.count == VALUE_INDEX_LIMIT)
    guard_over_limit("a module may have at most 134,217,727 globals");
  global.pos = d->item;
  global.place = add_value(d, global.type, value_make(VALUE_LITERAL, source->globals.count));
  ARRAY_PUSH(d->arena, &source->globals, global);
}

static void read_variable_extension(BytecodeDecoder *d, OldGlobal *variable) {
  const uint32_t word = read_number(d);
  variable->defined = field(word, EXTENDED_DEFINED);
  variable->linkage = linkage_numbered(d, field(word, EXTENDED_LINKAGE));
  variable->align = (Align)field(word, EXTENDED_ALIGN);
  variable->section = field(word, EXTENDED_SECTION) ? read_number(d) : 0;
}

static OldGlobal read_variable(BytecodeDecoder *d, uint32_t word) {
  const Bits linkage = {VARIABLE_LINKAGE_START, (uint8_t)d->source->dialect.linkage_bits};
  OldGlobal variable = {.kind = GLOBAL_VARIABLE,
                        .type = type_numbered(d, word >> (linkage.start + linkage.width)),
                        .linkage = linkage_numbered(d, field(word, linkage)),
                        .constant = field(word, VARIABLE_CONSTANT),
                        .defined = field(word, VARIABLE_DEFINED)};
  // An internal declaration makes no sense, so it serves as an escape.
  if (has(d, GLOBAL_FLAGS) && variable.linkage == OLD_INTERNAL && !variable.defined)
    read_variable_extension(d, &variable);
  if (variable.defined)
    variable.initializer = read_number(d);
  return variable;
}

static void read_function_extension(BytecodeDecoder *d, OldGlobal *function, uint32_t low_convention) {
  static const uint32_t linkages[] = {OLD_EXTERNAL, OLD_DLL_IMPORT, OLD_EXTERN_WEAK, UINT32_MAX};
  const uint32_t word = read_number(d);
  const uint32_t convention =
      field(word, FUNCTION_HIGH_CONVENTION) << FUNCTION_CONVENTION.width | low_convention;
  function->convention = (uint8_t)(convention - 1);
  function->align = (Align)field(word, FUNCTION_ALIGN);
  function->linkage = linkage_numbered(d, linkages[field(word, FUNCTION_LINKAGE)]);
  function->section = field(word, FUNCTION_SECTION) ? read_number(d) : 0;
}

static OldGlobal read_function(BytecodeDecoder *d, uint32_t word) {
  if (!has(d, GLOBAL_FLAGS))
    return (OldGlobal){.kind = GLOBAL_FUNCTION, .type = type_numbered(d, word), .has_block = true};
  OldGlobal function = {.kind = GLOBAL_FUNCTION,
                        .type = type_numbered(d, field(word, FUNCTION_TYPE)),
                        .has_block = !field(word, FUNCTION_DECLARED)};
  const uint32_t convention = field(word, FUNCTION_CONVENTION);
  if (field(word, FUNCTION_EXTENDED))
    read_function_extension(d, &function, convention);
  else
    function.convention = convention ? convention - 1 : read_number(d);
  return function;
}

static void read_records(BytecodeDecoder *d, Source *source, OldGlobal (*read)(BytecodeDecoder *, uint32_t)) {
  for (;;) {
    start_item(d);
    const uint32_t word = read_number(d);
    if (!word)
      return;
    add_global(d, source, read(d, word));
  }
}

static void read_strings(BytecodeDecoder *d, StrIdArray *strings) {
  start_item(d);
  for (uint32_t count = read_count(d); count; count--) {
    const StrId text = module_intern(d->module, read_string(d));
    ARRAY_PUSH(d->arena, strings, text);
  }
}

void read_globals(BytecodeDecoder *d, Source *source) {
  read_records(d, source, read_variable);
  read_records(d, source, read_function);
  source->triple = STR("");
  if (!has(d, LIBRARIES))
    return;
  read_strings(d, &source->libraries);
  source->triple = read_string(d);
  skip_padding(d);
  if (!at_end(d))
    read_strings(d, &source->sections);
  if (!at_end(d))
    source->assembly = read_string(d);
}

// A body that is too damaged to tell counts as one, so that the error comes when it is asked for.
static bool has_code(const BytecodeDecoder *d, Span body) {
  Span inner = {0};
  while (body.at != body.end) {
    if (!take_block(d, &body, &inner) || inner.kind == BLOCK_UNKNOWN || inner.kind == BLOCK_BASIC ||
        (inner.kind == BLOCK_INSTRUCTIONS && inner.at != inner.end))
      return true;
  }
  return false;
}

void read_function_head(BytecodeDecoder *d, Source *source, uint32_t *next) {
  start_item(d);
  while (*next < source->globals.count && !source->globals.items[*next].has_block)
    ++*next;
  if (*next == source->globals.count)
    damaged(d, "there are more function blocks than functions");
  OldGlobal *const function = &source->globals.items[(*next)++];
  function->linkage = linkage_numbered(d, read_number(d));
  function->body = d->span;
  function->defined = has_code(d, d->span);
}
