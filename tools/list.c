// ir-dis --list.
#include "json.h"
#include "listing.h"

typedef struct Symbol {
  irk_string name;
  bool is_defined;
  const char *kind;
  const char *linkage;
  irk_visibility visibility;
  bool is_thread_local;
} Symbol;

static const char *const visibilities[] = {[IRK_VISIBILITY_DEFAULT] = "default",
                                           [IRK_VISIBILITY_HIDDEN] = "hidden",
                                           [IRK_VISIBILITY_PROTECTED] = "protected"};

enum { LONGEST_COLUMN = 32, COLUMNS = 3 };

// Lines on their way to a stream. A call of stdio for each column would take a sixth of the time of --list.
typedef struct Lines {
  FILE *out;
  const char *words[COLUMNS]; // of the last line, which are likely to be those of the next
  char columns[COLUMNS * LONGEST_COLUMN];
  size_t columns_size;
  size_t size;
  char text[16 << 10];
} Lines;

static void flush_lines(Lines *lines) {
  fwrite(lines->text, 1, lines->size, lines->out);
  lines->size = 0;
}

static char *make_room(Lines *lines, size_t size) {
  if (size > sizeof lines->text - lines->size)
    flush_lines(lines);
  return lines->text + lines->size;
}

static void add_text(Lines *lines, const char *text) {
  lines->size = (size_t)(stpcpy(make_room(lines, strlen(text) + 1), text) - lines->text);
}

// As in a quoted name of the IR, so that each symbol stays on its line. JSON has the same, escaped once more.
static void add_name(Lines *lines, irk_string name, bool is_json) {
  enum { STEP = 256, ESCAPE_SIZE = sizeof "\\\\FF" };
  for (size_t done = 0; done < name.size;) {
    char *end = make_room(lines, STEP * ESCAPE_SIZE);
    for (const size_t stop = name.size - done < STEP ? name.size : done + STEP; done < stop; done++) {
      const unsigned char byte = (unsigned char)name.data[done];
      if (byte < ' ' || byte > '~' || byte == '\\')
        end += snprintf(end, ESCAPE_SIZE, is_json ? "\\\\%02X" : "\\%02X", byte);
      else if (byte == '"' && is_json)
        end = stpcpy(end, "\\\"");
      else
        *end++ = (char)byte;
    }
    lines->size = (size_t)(end - lines->text);
  }
}

static void lay_out_columns(Lines *lines) {
  static const size_t widths[COLUMNS] = {sizeof "declare", sizeof "function", sizeof "external"};
  memset(lines->columns, ' ', sizeof lines->columns);
  lines->columns_size = 0;
  for (size_t i = 0; i < COLUMNS; i++) {
    const size_t length = strnlen(lines->words[i], LONGEST_COLUMN - 1);
    memcpy(lines->columns + lines->columns_size, lines->words[i], length);
    lines->columns_size += length < widths[i] ? widths[i] : length + 1;
  }
}

// What few symbols have follows a tab, which no name contains.
static void add_line(Lines *lines, const Symbol *symbol) {
  const char *const words[COLUMNS] = {symbol->is_defined ? "define" : "declare", symbol->kind,
                                      symbol->linkage};
  if (memcmp(lines->words, words, sizeof words) != 0) {
    memcpy(lines->words, words, sizeof words);
    lay_out_columns(lines);
  }
  memcpy(make_room(lines, sizeof lines->columns), lines->columns, sizeof lines->columns);
  lines->size += lines->columns_size;
  add_name(lines, symbol->name.size ? symbol->name : (irk_string){"(unnamed)", strlen("(unnamed)")}, false);
  if (symbol->visibility) {
    add_text(lines, "\t");
    add_text(lines, visibilities[symbol->visibility]);
  }
  if (symbol->is_thread_local)
    add_text(lines, symbol->visibility ? " thread_local" : "\tthread_local");
  add_text(lines, "\n");
}

static void add_object(Lines *lines, const char *file, const Symbol *symbol) {
  FILE *const out = lines->out;
  add_text(lines, "{\"name\":\"");
  add_name(lines, symbol->name, true);
  add_text(lines, "\"");
  flush_lines(lines);
  print_json_field(out, "kind", symbol->kind);
  print_json_flag(out, "defined", symbol->is_defined);
  print_json_field(out, "linkage", symbol->linkage);
  print_json_field(out, "visibility", visibilities[symbol->visibility]);
  print_json_flag(out, "thread_local", symbol->is_thread_local);
  print_json_field(out, "file", file);
  fputs("}\n", out);
}

static Symbol symbol_of_global(const irk_module *module, irk_value global) {
  static const char *const kinds[] = {
      [IRK_FUNCTION] = "function", [IRK_VARIABLE] = "variable", [IRK_ALIAS] = "alias", [IRK_IFUNC] = "ifunc"};
  return (Symbol){irk_name(module, global),          irk_is_definition(module, global),
                  kinds[irk_kind(module, global)],   irk_linkage(module, global),
                  irk_visibility_of(module, global), irk_tls_model_of(module, global) != IRK_TLS_NONE};
}

static Symbol symbol_of_asm(const irk_asm_symbol *symbol) {
  return (Symbol){symbol->name, true, "asm", symbol->linkage, symbol->visibility, false};
}

void print_symbols(FILE *out, const Job *job, irk_module *module) {
  const bool is_json = job->command->format == FORMAT_JSON;
  if (!is_json && needs_heading(job))
    fprintf(out, "%s:\n", irk_module_name(module));
  const irk_asm_symbol *in_asm = NULL;
  if (irk_asm_symbols(module, &in_asm) != IRK_OK)
    usage_error(job->command, "out of memory");
  const uint32_t count = irk_global_count(module);
  Lines lines = {.out = out};
  for (uint32_t i = 0; i < count || in_asm; i++) {
    const Symbol symbol = i < count ? symbol_of_global(module, irk_global(module, i)) : symbol_of_asm(in_asm);
    if (is_json)
      add_object(&lines, irk_module_name(module), &symbol);
    else
      add_line(&lines, &symbol);
    in_asm = i < count ? in_asm : in_asm->next;
  }
  flush_lines(&lines);
}
