// Printing the labels and the sorted definitions of stable text.
#include "text/write/stable.h"

#include "support/sort.h"

// Lines that have been printed, and are yet to be sorted.
typedef struct Lines {
  Scratch scratch;
  Arena *arena;
  Budget bytes;
  ARRAY(Str) lines;
} Lines;

static void begin_lines(const Printer *p, Lines *lines) {
  *lines = (Lines){.bytes = text_limit(module_share(p->module))};
  lines->arena = scratch_open(&lines->scratch);
}

// Takes back what has been printed since `start`.
static void take_line(Printer *p, Lines *lines, size_t start) {
  budget_spend(&lines->bytes, p->out.size - start);
  ARRAY_PUSH(lines->arena, &lines->lines, arena_str(lines->arena, str_after(buffer_str(&p->out), start)));
  p->out.size = start;
}

static int compare_lines(const void *left, const void *right, const void *context) {
  (void)context;
  return str_compare(*(const Str *)left, *(const Str *)right);
}

// After an empty line, and each only once.
static void print_lines(Printer *p, Lines *lines, const char *indentation) {
  Str *const items = lines->lines.items;
  sort_stable(items, lines->lines.count, sizeof(Str), compare_lines, NULL);
  for (uint32_t i = 0; i < lines->lines.count; i++) {
    if (i && str_equal(items[i], items[i - 1]))
      continue;
    print_text(p, i ? "" : "\n");
    print_text(p, indentation);
    put_str(&p->out, items[i]);
  }
  scratch_close(&lines->scratch);
}

void print_stable_structs(Printer *p) {
  Lines lines;
  begin_lines(p, &lines);
  for (uint32_t i = 0; i < p->numbering->named_structs.count; i++) {
    const size_t start = p->out.size;
    print_struct_definition(p, p->numbering->named_structs.items[i]);
    take_line(p, &lines, start);
  }
  print_lines(p, &lines, "");
}

static void print_label(Printer *p, const NodeLabel *label) {
  print_char(p, '!');
  put_str(&p->out, label->name);
  print_text(p, label->name.size ? "." : "");
  put_hex(&p->out, hash_u64(label->hash), FINGERPRINT_DIGITS);
}

void print_stable_reference(Printer *p, MdId md) {
  const NodeLabel *const label =
      label_of(p->stable, (NumberedNode){p->body ? p->body->function : GLOBAL_NONE, md});
  if (!label->progress)
    print_text(p, "!{...}");
  else if (label->is_in_place)
    print_node(p, label->shown);
  else
    print_label(p, label);
}

void print_stable_nodes(Printer *p, GlobalId owner) {
  const NodeList *const nodes = &p->stable->definitions[owner];
  const Body *const body = p->body;
  Lines lines;
  begin_lines(p, &lines);
  for (uint32_t i = 0; i < nodes->count; i++) {
    const NodeLabel *const label = label_of(p->stable, nodes->items[i]);
    const size_t start = p->out.size;
    p->body = global_at(p->module, nodes->items[i].function)->body;
    print_label(p, label);
    print_text(p, label->shown->distinct ? " = distinct " : " = ");
    print_node(p, label->shown);
    print_char(p, '\n');
    take_line(p, &lines, start);
  }
  p->body = body;
  print_lines(p, &lines, owner ? "  " : "");
}
