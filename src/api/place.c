#include "api/place.h"

#include "load/load.h"
#include "text/text.h"

// How much of a long line is shown on each side of the caret, and of a long instruction.
enum { EXCERPT_REACH = 120, LONGEST_INSTRUCTION = 400 };

typedef struct Loading {
  Module *module;
  GlobalId function;
  Findings *findings;
} Loading;

Excerpter *reading_excerpter(Reading *reading) {
  if (!reading->excerpter)
    reading->excerpter = text_excerpter(&reading->module, &reading->arena);
  return reading->excerpter;
}

// Lines are indexed only as far as diagnostics have asked. Returns the index of the one that holds `pos`.
static uint32_t line_of(Reading *reading, Pos pos) {
  const Str text = reading->module.input;
  U32Array *const starts = &reading->line_starts;
  if (!starts->count)
    ARRAY_PUSH(&reading->arena, starts, 0);
  while (ARRAY_LAST(starts) <= pos) {
    const Str rest = str_after(text, ARRAY_LAST(starts));
    const char *const newline = memchr(rest.data, '\n', rest.size);
    ARRAY_PUSH(&reading->arena, starts, (uint32_t)(newline ? (size_t)(newline - text.data) : text.size) + 1);
  }
  uint32_t line = 0;
  for (uint32_t count = starts->count; count > 1; count -= count / 2)
    line += starts->items[line + count / 2] <= pos ? count / 2 : 0;
  return line;
}

static uint32_t character_count(Str text) {
  uint32_t count = 0;
  for (size_t i = 0; i < text.size; i++)
    count += (text.data[i] & 0xC0) != 0x80;
  return count;
}

// Returns how many characters that adds.
static uint32_t put_printable(Buffer *excerpt, Str line, size_t start, size_t end) {
  const Str text = str_of(printable(excerpt->arena, (Str){line.data + start, end - start}));
  put_str(excerpt, text);
  return character_count(text);
}

static void excerpt_line(Arena *arena, Str line, size_t column, size_t size, irk_diagnostic *diagnostic) {
  if (str_ends_with(line, STR("\r")))
    line.size--;
  column = min_u64(column, line.size);
  const size_t start = column > 2 * (size_t)EXCERPT_REACH ? column - EXCERPT_REACH : 0;
  const size_t end = min_u64(line.size, max_u64(column, EXCERPT_REACH) + EXCERPT_REACH);
  const size_t token_end = min_u64(column + size, end);
  Buffer excerpt = {.arena = arena};
  put_text(&excerpt, start ? "..." : "");
  diagnostic->caret = (uint32_t)excerpt.size + 1;
  diagnostic->caret += put_printable(&excerpt, line, start, column);
  diagnostic->width = put_printable(&excerpt, line, column, token_end);
  put_printable(&excerpt, line, token_end, end);
  put_text(&excerpt, end < line.size ? "..." : "");
  diagnostic->excerpt = buffer_text(&excerpt);
}

// The count stops early, since a line may be long and have many diagnostics.
static uint32_t character_column(const char *line, uint32_t column) {
  enum { COUNTED_BYTES = 4096 };
  const uint32_t counted = min_u32(column - 1, COUNTED_BYTES);
  return column - counted + character_count((Str){line, counted});
}

static void place_in_text(irk_module *handle, Pos pos, size_t size, irk_diagnostic *diagnostic) {
  Reading *const reading = &handle->reading;
  const Str text = reading->module.input;
  pos = (Pos)min_u64(pos, text.size);
  size = size ? size : text_token_size(&reading->module, pos, &handle->answer);
  const uint32_t end_line = line_of(reading, pos + (Pos)size);
  const uint32_t line = line_of(reading, pos);
  const uint32_t *const starts = reading->line_starts.items;
  diagnostic->line = line + 1;
  diagnostic->column = pos - starts[line] + 1;
  diagnostic->character = character_column(text.data + starts[line], diagnostic->column);
  diagnostic->end_line = end_line + 1;
  diagnostic->end_column = pos + (Pos)size - starts[end_line] + 1;
  diagnostic->end_character = character_column(text.data + starts[end_line], diagnostic->end_column);
  excerpt_line(&handle->answer, str_between(text.data + starts[line], text.data + starts[line + 1] - 1),
               pos - starts[line], size, diagnostic);
}

static void load_body(void *context) {
  const Loading *const loading = context;
  module_load_bodies(loading->module, &loading->function, 1, loading->findings);
}

// A body that the verifier has forgotten is read again. What reading it has to say has been said.
static const Body *body_to_show(irk_module *handle, GlobalId function) {
  Reading *const reading = &handle->reading;
  Findings repeats = {.module = &reading->module, .arena = &handle->answer};
  if (reading->unusable || reading->stage == STAGE_CONVERTED)
    return NULL; // the site may no longer match the body
  if (!global_at(&reading->module, function)->body)
    guard_try(load_body, &(Loading){&reading->module, function, &repeats});
  return global_at(&reading->module, function)->body;
}

typedef struct Excerpting {
  Excerpter *excerpter;
  const Body *body;
  const Inst *inst;
  Buffer *text;
} Excerpting;

static void write_instruction(void *context) {
  const Excerpting *const it = context;
  text_write_inst(it->excerpter, it->body, it->inst, it->text);
}

// Empty for an instruction that is too large to print for the sake of its start.
static const char *excerpt_instruction(irk_module *handle, const Body *body, const Inst *inst) {
  static const Budget bound = {1 << 20, ""};
  Buffer text = {.arena = &handle->answer, .bound = &bound};
  const Outcome outcome =
      guard_run(write_instruction, &(Excerpting){reading_excerpter(&handle->reading), body, inst, &text});
  if (outcome.kind == OUTCOME_NO_MEMORY)
    guard_no_memory();
  if (outcome.kind != OUTCOME_DONE)
    return "";
  Buffer line = {.arena = &handle->answer};
  put_text(&line, "  ");
  for (size_t i = 0; i < text.size && line.size < LONGEST_INSTRUCTION; i++) {
    const bool blank = text.data[i] == ' ' || text.data[i] == '\n';
    if (!blank || line.data[line.size - 1] != ' ')
      put_char(&line, (char)(blank ? ' ' : text.data[i]));
  }
  put_text(&line, line.size < LONGEST_INSTRUCTION ? "" : "...");
  return printable(&handle->answer, buffer_str(&line));
}

static void place_in_body(irk_module *handle, Site site, Findings *words, irk_diagnostic *diagnostic) {
  const Body *const body = words->body = body_to_show(handle, site.global);
  if (!body)
    return;
  uint32_t block = value_index(site.local);
  if (value_kind(site.local) == VALUE_INST && value_index(site.local) < body->insts.count) {
    block = body_block_of(body, value_index(site.local));
    diagnostic->excerpt = excerpt_instruction(handle, body, value_inst(body, site.local));
  } else if (value_kind(site.local) != VALUE_BLOCK || block >= body->blocks.count) {
    return;
  }
  diagnostic->block = findings_format(words, "%V", value_make(VALUE_BLOCK, block));
}

irk_diagnostic *diagnostic_at(irk_module *handle, Site site, size_t size, irk_severity severity,
                              const char *message) {
  const Module *const module = &handle->reading.module;
  irk_diagnostic *const diagnostic = ARENA_NEW(&handle->answer, irk_diagnostic, 1);
  *diagnostic = (irk_diagnostic){.severity = severity,
                                 .rule = "",
                                 .message = printable(&handle->answer, str_of(message)),
                                 .file = handle->printable_name,
                                 .offset = site.pos == POS_NONE ? -1 : (int64_t)site.pos,
                                 .function = "",
                                 .block = "",
                                 .excerpt = ""};
  const bool is_text = module_was_parsed(module);
  if (is_text && site.pos != POS_NONE)
    place_in_text(handle, site.pos, size, diagnostic);
  // In text, the line of a global shows its name already.
  if (!site.global || site.global >= module->globals.count || (is_text && !site.local))
    return diagnostic;
  Findings words = {.module = module, .arena = &handle->answer};
  diagnostic->function = findings_format(&words, "%G", site.global);
  if (!is_text && site.local)
    place_in_body(handle, site, &words, diagnostic);
  return diagnostic;
}
