// Printing a whole module. It is cut into pieces, which the threads print and then write in order.
#include "text/text.h"

#include "analysis/use_counts.h"
#include "ir/layout.h"
#include "support/threads/crew.h"
#include "text/summary_text.h"
#include "text/write/stable.h"

typedef enum Section {
  SECTION_HEAD,
  SECTION_GLOBALS,
  SECTION_GROUPS,
  SECTION_NODES,
  SECTION_SUMMARY
} Section;

// Items `first` to `end` of a section.
typedef struct Piece {
  Section section;
  uint32_t first;
  uint32_t end;
} Piece;

typedef struct Printing {
  Printer pattern; // what each thread's printer starts as
  GlobalIdArray globals;
  SummaryPlan summary;
  ARRAY(Piece) pieces;
  const Sink *sink;
  Budget piece_bound;
} Printing;

typedef struct BoundedSink {
  const Sink *sink;
  Budget bytes;
} BoundedSink;

// A piece is about this many lines: enough to be worth a write, and few enough to stay in the cache.
enum { PIECE_LINES = 2048 };

static void print_string_line(Printer *p, const char *start, Str text) {
  print_text(p, start);
  spell_quoted(&p->out, text);
  print_char(p, '\n');
}

static void print_asm_heading(Printer *p, const Str *properties) {
  bool any = false;
  print_text(p, "module asm");
  for (uint32_t i = 0; i < ASM_PROPERTY_COUNT; i++) {
    if (!properties[i].size)
      continue;
    print_text(p, any ? ", " : "(");
    print_text(p, asm_property_names[i]);
    print_text(p, ": ");
    spell_quoted(&p->out, properties[i]);
    any = true;
  }
  print_text(p, any ? ")\n" : "\n");
}

static void print_asm_part(Printer *p, const Str *properties, Str text) {
  const bool has_heading = prints_for(p, WITH_ASM_PROPERTIES);
  if (has_heading)
    print_asm_heading(p, properties);
  while (text.size)
    print_string_line(p, has_heading ? "    " : "module asm ", str_split(&text, '\n'));
}

static void print_header(Printer *p) {
  const Module *const module = p->module;
  if (module->identifier.size && !str_has(module->identifier, '\n')) {
    print_text(p, "; ModuleID = '");
    put_str(&p->out, module->identifier);
    print_text(p, "'\n");
  }
  if (module->source_filename.size)
    print_string_line(p, "source_filename = ", module->source_filename);
  if (module->data_layout.size)
    print_string_line(p, "target datalayout = ", module->data_layout);
  if (module->triple.size)
    print_string_line(p, "target triple = ", module->triple);
  if (module->inline_asm.parts.count)
    print_char(p, '\n');
  for (uint32_t i = 0; i < module->inline_asm.parts.count; i++)
    print_asm_part(p, module->inline_asm.parts.items[i].properties, module_asm_part(&module->inline_asm, i));
}

static void print_structs(Printer *p) {
  const TypeIdArray *const lists[] = {&p->numbering->numbered_structs, &p->numbering->named_structs};
  if (lists[0]->count || lists[1]->count)
    print_char(p, '\n');
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    for (uint32_t k = 0; k < lists[i]->count; k++)
      print_struct_definition(p, lists[i]->items[k]);
  }
}

// Only those that are used, and those of functions first.
static void print_comdats(Printer *p) {
  static const GlobalKind users[] = {GLOBAL_FUNCTION, GLOBAL_VARIABLE};
  bool *const printed = ARENA_NEW(p->arena, bool, p->module->comdats.count);
  for (size_t i = 0; i < COUNT_OF(users); i++) {
    FOR_EACH_GLOBAL_OF_KIND(p->module, users[i], id) {
      const ComdatId comdat = global_at(p->module, *id)->comdat;
      if (!comdat || printed[comdat])
        continue;
      printed[comdat] = true;
      print_char(p, '\n');
      print_comdat(p, comdat);
    }
  }
}

static void print_head(Printer *p) {
  print_header(p);
  (p->stable ? print_stable_structs : print_structs)(p);
  print_comdats(p);
}

static void print_listed_global(Printer *p, const GlobalIdArray *globals, uint32_t index) {
  const GlobalKind kind = global_at(p->module, globals->items[index])->kind;
  if (kind != GLOBAL_FUNCTION && (!index || global_at(p->module, globals->items[index - 1])->kind != kind))
    print_char(p, '\n');
  print_global(p, globals->items[index]);
}

static void print_groups_and_named_metadata(Printer *p) {
  if (p->numbering->groups.count)
    print_char(p, '\n');
  for (uint32_t i = 0; i < p->numbering->groups.count; i++)
    print_attribute_group(p, i);
  if (p->module->named_metadata.count)
    print_char(p, '\n');
  for (uint32_t i = 0; i < p->module->named_metadata.count; i++)
    print_named_metadata(p, &p->module->named_metadata.items[i]);
  if (p->numbering->nodes.count)
    print_char(p, '\n');
  if (p->stable)
    print_stable_nodes(p, GLOBAL_NONE);
}

static Printer *new_printer(const Printer *pattern, Arena *arena) {
  Printer *const p = arena_copy(arena, pattern, sizeof(Printer));
  p->arena = p->memo_text.arena = p->flow.arena = arena;
  if (!p->excerpt)
    begin_snippets(p);
  return p;
}

static void print_piece(void *context, Worker *worker, uint32_t item) {
  const Printing *const printing = context;
  const Piece piece = printing->pieces.items[item];
  if (!worker->state)
    worker->state = new_printer(&printing->pattern, &worker->arena);
  Printer *const p = worker->state;
  p->out = worker->slot->output;
  p->out.bound = &printing->piece_bound;
  switch (piece.section) {
  case SECTION_HEAD: print_head(p); break;
  case SECTION_GLOBALS:
    for (uint32_t i = piece.first; i < piece.end; i++)
      print_listed_global(p, &printing->globals, i);
    break;
  case SECTION_GROUPS: print_groups_and_named_metadata(p); break;
  case SECTION_NODES: print_node_definitions(p, piece.first, piece.end); break;
  case SECTION_SUMMARY: print_summary_piece(&printing->summary, piece.first, &p->out); break;
  }
  worker->slot->output = p->out;
}

static void write_piece(void *printing, OutputSlot *slot) {
  sink_write(((const Printing *)printing)->sink, buffer_str(&slot->output));
}

static void cut_into_pieces(Printing *printing, Arena *arena) {
  const Module *const module = printing->pattern.module;
  ARRAY_PUSH(arena, &printing->pieces, (Piece){SECTION_HEAD, 0, 1});
  uint64_t lines = PIECE_LINES;
  for (size_t i = 0; i < COUNT_OF(printed_kinds); i++) {
    FOR_EACH_GLOBAL_OF_KIND(module, printed_kinds[i], id) {
      if (lines >= PIECE_LINES) {
        ARRAY_PUSH(arena, &printing->pieces, (Piece){SECTION_GLOBALS, printing->globals.count, 0});
        lines = 0;
      }
      ARRAY_PUSH(arena, &printing->globals, *id);
      ARRAY_LAST(&printing->pieces).end = printing->globals.count;
      const Body *const body = global_at(module, *id)->body;
      lines += body ? body->insts.count + body->blocks.count + 4 : 2;
    }
  }
  ARRAY_PUSH(arena, &printing->pieces, (Piece){SECTION_GROUPS, 0, 1});
  const uint32_t node_count = printing->pattern.numbering->nodes.count;
  for (uint32_t first = 0; first < node_count; first += PIECE_LINES)
    ARRAY_PUSH(arena, &printing->pieces,
               (Piece){SECTION_NODES, first, min_u32(first + PIECE_LINES, node_count)});
  for (uint32_t i = 0; module->summary && i < summary_piece_count(&printing->summary); i++)
    ARRAY_PUSH(arena, &printing->pieces, (Piece){SECTION_SUMMARY, i, i + 1});
}

static Printer printer_pattern(const Module *module, const SlotTracker *numbering, Arena *arena) {
  Layout layout;
  layout_init(&layout, module, arena);
  return (Printer){.module = module,
                   .numbering = numbering,
                   .node_numbers[VALUE_MD_NODE] = numbering->module_nodes,
                   .release = ONLY(module->release ? module->release : RELEASE_NEWEST),
                   .program_space = layout.program_space,
                   .work = ARENA_NEW(arena, _Atomic uint64_t, 1)};
}

static bool write_bounded(void *context, const void *data, size_t size) {
  BoundedSink *const bounded = context;
  budget_spend(&bounded->bytes, size);
  return bounded->sink->write(bounded->sink->context, data, size);
}

// The summary is planned while one thread makes the other numbers.
typedef struct Planning {
  SummaryPlan plan;
  Arena *arena;
} Planning;

static void plan_meanwhile(void *context) {
  Planning *const planning = context;
  planning->plan = plan_summary(planning->plan.module, planning->arena);
}

// A compiler writes the equal rows of a large array only once, and text spells out each.
static Budget limit_with_arrays(const Module *module, Arena *arena) {
  enum { TEXT_PER_BYTE = 64 };
  Layout layout;
  layout_init(&layout, module, arena);
  uint64_t extra = 0;
  for (uint32_t i = 0; i < module->order.count; i++) {
    const Global *const global = global_at(module, module->order.items[i]);
    if (constant_kind(module, global->initializer) == CONSTANT_AGGREGATE)
      extra +=
          min_u64(layout_store_size(layout_of(&layout, global->value_type)), INPUT_LIMIT) * TEXT_PER_BYTE;
    extra = min_u64(extra, INPUT_LIMIT);
  }
  Budget limit = text_limit(module_share(module));
  limit.left += extra;
  return limit;
}

void text_write(const Module *module, const TextWriteOptions *options, const Sink *sink) {
  Scratch scratch;
  Arena *const arena = scratch_open(&scratch);
  const Budget bound = limit_with_arrays(module, arena);
  const Sink bounded = {write_bounded, &(BoundedSink){sink, bound}};
  Stable *const stable = options->stable ? stabilize(module, arena) : NULL;
  module = stable ? &stable->view : module;
  SlotTracker numbering = {0};
  Scratch summary_scratch;
  Planning planning = {.plan.module = module, .arena = scratch_open(&summary_scratch)};
  number_for_printing(&numbering, module, arena, module->summary ? plan_meanwhile : NULL, &planning);
  if (stable)
    stabilize_numbering(stable, &numbering);
  Printing printing = {.pattern = printer_pattern(module, &numbering, arena),
                       .summary = planning.plan,
                       .sink = &bounded,
                       .piece_bound = bound};
  printing.pattern.stable = stable;
  if (options->show_annotations)
    printing.pattern.use_counts = count_uses(module, arena);
  cut_into_pieces(&printing, arena);
  Crew crew;
  crew_open(&crew, module->team);
  crew_run_in_order(&crew, printing.pieces.count, print_piece, write_piece, &printing);
  crew_close(&crew);
  scratch_close(&summary_scratch);
  scratch_close(&scratch);
}

struct Excerpter {
  Printer *printer;
  SlotTracker numbering;
};

Excerpter *text_excerpter(const Module *module, Arena *arena) {
  Excerpter *const excerpter = ARENA_NEW(arena, Excerpter, 1);
  number_unnamed_globals(&excerpter->numbering, module, arena);
  Printer pattern = printer_pattern(module, &excerpter->numbering, arena);
  pattern.excerpt = true;
  pattern.out.arena = arena;
  excerpter->printer = new_printer(&pattern, arena);
  return excerpter;
}

static Printer *begin_excerpt(const Excerpter *excerpter, const Body *body, const Buffer *out) {
  Printer *const p = excerpter->printer;
  p->out.size = 0;
  p->out.bound = NULL;
  *p->work = 0;
  if (body && body != p->body)
    enter_body(p, body);
  p->out.bound = out->bound;
  return p;
}

void text_write_inst(Excerpter *excerpter, const Body *body, const Inst *inst, Buffer *out) {
  print_instruction(begin_excerpt(excerpter, body, out), inst);
  put_str(out, buffer_str(&excerpter->printer->out));
}

void text_write_value(Excerpter *excerpter, const Body *body, ValueId value, Buffer *out) {
  print_value(begin_excerpt(excerpter, body, out), value);
  put_str(out, buffer_str(&excerpter->printer->out));
}
