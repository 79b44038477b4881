#include "analysis/asm_symbols.h"

#include "ir/spell.h"
#include "lang/triple.h"
#include "support/pattern.h"

typedef struct Scan {
  Arena *arena;
  Str rest;
  Str temporary_prefix;   // of the labels that the assembler keeps to itself
  bool has_hash_operands; // otherwise every `#` starts a comment
  uint32_t macro_depth;
  AsmSymbolArray symbols;
  HashMap places;        // in `symbols`, plus one
  DenseMap stated_local; // by index in `symbols`
} Scan;

typedef enum Meaning { SETS_LINKAGE = 1 << 0, SETS_VISIBILITY = 1 << 1, DEFINES = 1 << 2 } Meaning;

static const struct {
  char name[18];
  uint8_t meaning;
  uint8_t value;
} directives[] = {
    {".globl", SETS_LINKAGE, LINKAGE_EXTERNAL},
    {".global", SETS_LINKAGE, LINKAGE_EXTERNAL},
    {".weak", SETS_LINKAGE, LINKAGE_WEAK},
    {".weak_definition", SETS_LINKAGE, LINKAGE_WEAK},
    {".local", SETS_LINKAGE, LINKAGE_INTERNAL},
    {".hidden", SETS_VISIBILITY, VISIBILITY_HIDDEN},
    {".private_extern", SETS_VISIBILITY, VISIBILITY_HIDDEN},
    {".protected", SETS_VISIBILITY, VISIBILITY_PROTECTED},
    {".comm", DEFINES | SETS_LINKAGE, LINKAGE_COMMON},
    {".lcomm", DEFINES, 0},
    {".set", DEFINES, 0},
    {".equ", DEFINES, 0},
    {".equiv", DEFINES, 0},
    {".thumb_set", DEFINES, 0},
};

static AsmSymbol *symbol_named(Scan *scan, Str name) {
  for (uint64_t key = hash_bytes(name.data, name.size);; key = hash_map_next_key(key)) {
    uint32_t *const place = hash_map_slot(scan->arena, &scan->places, key);
    if (!*place) {
      ARRAY_PUSH(scan->arena, &scan->symbols, (AsmSymbol){.name = name, .linkage = LINKAGE_INTERNAL});
      *place = scan->symbols.count;
    }
    if (str_equal(scan->symbols.items[*place - 1].name, name))
      return &scan->symbols.items[*place - 1];
  }
}

static void skip_past(Str *text, Str end) {
  while (text->size && !str_consume(text, end))
    *text = str_after(*text, 1);
}

static void skip_blanks(Str *text) {
  for (;;) {
    if (str_consume(text, STR("/*")))
      skip_past(text, STR("*/"));
    else if (!str_consume(text, STR(" ")) && !str_consume(text, STR("\t")))
      return;
  }
}

static bool accept(Scan *scan, Str mark) {
  skip_blanks(&scan->rest);
  return str_consume(&scan->rest, mark);
}

// From after its opening quote.
static Str take_string(Str *text) {
  size_t size = 0;
  while (size < text->size && text->data[size] != '"' && text->data[size] != '\n')
    size = min_u64(size + 1 + (text->data[size] == '\\'), text->size);
  const Str string = {text->data, size};
  *text = str_after(*text, size);
  str_consume(text, STR("\""));
  return string;
}

static Str take_name(Scan *scan) {
  if (accept(scan, STR("\"")))
    return take_string(&scan->rest);
  Str name = {scan->rest.data, 0};
  while (name.size < scan->rest.size && char_is(name.data[name.size], CHAR_NAME) &&
         name.data[name.size] != '-')
    name.size++;
  scan->rest = str_after(scan->rest, name.size);
  return name;
}

// `#` and `@` start a comment on some targets, and on others an operand, which no blank follows.
static void skip_statement(Scan *scan, bool is_at_start) {
  Str *const text = &scan->rest;
  const Str hash =
      scan->has_hash_operands && !(is_at_start && str_starts_with(*text, STR("#"))) ? STR("# ") : STR("#");
  while (text->size && !str_consume(text, STR("\n")) && !str_consume(text, STR(";"))) {
    if (str_starts_with(*text, STR("//")) || str_starts_with(*text, hash) ||
        str_starts_with(*text, STR("@ "))) {
      skip_past(text, STR("\n"));
      return;
    }
    if (str_consume(text, STR("\"")))
      take_string(text);
    else if (str_consume(text, STR("/*")))
      skip_past(text, STR("*/"));
    else
      *text = str_after(*text, 1);
  }
}

// `.globl` does not undo `.weak`, nor `.comm` `.local`.
static void set_linkage(Scan *scan, AsmSymbol *symbol, uint8_t linkage) {
  uint32_t *const is_local =
      dense_slot(scan->arena, &scan->stated_local, (uint32_t)(symbol - scan->symbols.items));
  if (linkage == LINKAGE_COMMON ? *is_local : linkage == LINKAGE_EXTERNAL && symbol->linkage == LINKAGE_WEAK)
    return;
  symbol->linkage = linkage;
  *is_local = linkage == LINKAGE_INTERNAL;
}

// MIPS has a `.set` that takes only an option.
static void apply_directive(Scan *scan, uint8_t meaning, uint8_t value) {
  for (bool more = true; more;) {
    AsmSymbol *const symbol = symbol_named(scan, take_name(scan));
    more = accept(scan, STR(","));
    if (meaning & SETS_LINKAGE)
      set_linkage(scan, symbol, value);
    if (meaning & SETS_VISIBILITY)
      symbol->visibility = value;
    symbol->is_defined |= meaning & DEFINES && more;
    more &= !(meaning & DEFINES);
  }
}

static void scan_statement(Scan *scan) {
  Str word = take_name(scan);
  for (; word.size && (accept(scan, STR(":")) || accept(scan, STR("="))); word = take_name(scan))
    symbol_named(scan, word)->is_defined |= !scan->macro_depth;
  scan->macro_depth += str_is(word, ".macro");
  scan->macro_depth -= scan->macro_depth && (str_is(word, ".endm") || str_is(word, ".endmacro"));
  for (size_t i = 0; i < COUNT_OF(directives) && !scan->macro_depth; i++) {
    if (str_is(word, directives[i].name))
      apply_directive(scan, directives[i].meaning, directives[i].value);
  }
  skip_statement(scan, !word.size);
}

static bool is_symbol(const Scan *scan, const AsmSymbol *symbol) {
  const Str name = symbol->name;
  return symbol->is_defined && name.size && !is_digit(name.data[0]) && !str_is(name, ".") &&
         (symbol->linkage != LINKAGE_INTERNAL || !str_starts_with(name, scan->temporary_prefix));
}

static bool is_for_apple(Str triple) {
  str_split(&triple, '-');
  return str_starts_with(triple, STR("apple"));
}

AsmSymbolArray find_asm_symbols(const Module *module, Arena *arena) {
  Scan scan = {.arena = arena, .rest = buffer_str(&module->inline_asm.text)};
  scan.temporary_prefix = is_for_apple(module->triple) ? STR("L") : STR(".L");
  scan.has_hash_operands = !pattern_is(X86_TRIPLES, module->triple);
  while (scan.rest.size)
    scan_statement(&scan);
  uint32_t count = 0;
  for (uint32_t i = 0; i < scan.symbols.count; i++) {
    if (is_symbol(&scan, &scan.symbols.items[i]))
      scan.symbols.items[count++] = scan.symbols.items[i];
  }
  scan.symbols.count = count;
  return scan.symbols;
}
