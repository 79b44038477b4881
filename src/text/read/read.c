// Reading a whole text: the first step, the bodies, and what can be settled only at the end.
#include "text/text.h"

#include "support/sort.h"
#include "support/utf8.h"
#include "text/read/grammar.h"

static void finish_worker(const Module *module, BodyWorker *worker) {
  if (worker->reader_state)
    parser_take_over(module->loader.state, worker->reader_state);
}

static void read_body(const Module *module, GlobalId function, BodyWorker *worker) {
  if (!worker->reader_state) {
    Parser *const p = parser_new(((Parser *)module->loader.state)->file, &worker->findings, worker->arena);
    p->mode = MODE_BODY;
    p->body = &worker->draft;
    worker->reader_state = p;
  }
  Parser *const p = worker->reader_state;
  parse_body(p, function);
  if (!p->damaged)
    return;
  body_install(module, p->body);
  guard_fail();
}

static void parse_drafted_body(void *parser) {
  Parser *const p = parser;
  parse_body(p, p->body->function);
}

static bool parse_on_this_thread(Parser *p, GlobalId function) {
  body_begin(p->body, p->arena, function);
  return guard_try(parse_drafted_body, p);
}

bool reread_body(Parser *p, GlobalId function) {
  return global_at(p->module, function)->body && parse_on_this_thread(p, function);
}

static int compare_functions(const void *left, const void *right, const void *module) {
  return global_at(module, *(const GlobalId *)left)->pos < global_at(module, *(const GlobalId *)right)->pos
             ? -1
             : 1;
}

static void parse_deferred_bodies(Parser *p) {
  sort_stable(p->deferred.items, p->deferred.count, sizeof(GlobalId), compare_functions, p->module);
  for (uint32_t i = 0; i < p->deferred.count; i++) {
    if (!parse_on_this_thread(p, p->deferred.items[i]))
      continue;
    body_install(p->module, p->body);
    if (!p->damaged)
      global_at(p->module, p->deferred.items[i])->flags &= (uint16_t)~GLOBAL_BROKEN;
  }
  list_implied_declarations(p);
}

static void parse_bodies(Parser *p) {
  static const BodyReader reader = {.read_body = read_body, .finish_worker = finish_worker};
  Module *const module = p->file->module;
  module->loader.reader = &reader;
  module->loader.state = p;
  module_load_all_bodies(module, p->findings);
  module->loader.reader = NULL;
  module->loader.state = NULL;

  p->mode = MODE_LAST_BODY;
  p->findings->body = p->body = ARENA_NEW(p->arena, Body, 1);
  parse_deferred_bodies(p);
  resolve_block_addresses(p);
  check_use_list_orders(p);
  p->findings->body = NULL;
}

static void check_landmarks(Parser *p) {
  const Pos *const first = p->landmarks;
  if (p->lexer.first_block_comment)
    mark(p, FIRST_BLOCK_COMMENT, p->lexer.first_block_comment - 1);
  if (first[FIRST_BLOCK_COMMENT] != POS_NONE)
    report_construct(p->findings, first[FIRST_BLOCK_COMMENT], SINCE(20), "a /* */ comment");
  if (first[FIRST_PTR] != POS_NONE)
    report_construct(p->findings, first[FIRST_PTR], WITH_OPAQUE_POINTERS, "ptr");
  // LLVM 15 goes by the first pointer that it sees.
  if (first[FIRST_PTR] != POS_NONE && first[FIRST_STAR] < first[FIRST_PTR])
    report_construct(p->findings, first[FIRST_PTR], EXCEPT(ONLY(15)), "`ptr` after a typed pointer");
  if (first[FIRST_DEBUG_RECORD] != POS_NONE && first[FIRST_DEBUG_CALL] != POS_NONE) {
    complain(p, RULE_SYNTAX, max_u32(first[FIRST_DEBUG_RECORD], first[FIRST_DEBUG_CALL]),
             "a file has either debug records or calls to llvm.dbg.* intrinsics, and this one has both");
    report_note(p->findings, site_at(min_u32(first[FIRST_DEBUG_RECORD], first[FIRST_DEBUG_CALL])),
                "the other form is first used here");
  }
}

// A release that has both kinds of pointer takes them as opaque unless the text says otherwise.
static void choose_pointers(Parser *p) {
  Module *const module = p->file->module;
  const Releases readers = p->file->readers;
  module->opaque_pointers = (readers & EXCEPT(WITH_TYPED_POINTERS)) ||
                            module->wanted_pointers == POINTERS_OPAQUE || lexer_finds_ptr(&p->lexer);
  module->origin.spells_typed_pointers = !module->opaque_pointers && lexer_finds_star(&p->lexer);
  module->opaque_pointers |= !module->origin.spells_typed_pointers && (readers & WITH_OPAQUE_POINTERS) &&
                             module->wanted_pointers != POINTERS_TYPED;
  p->lexer.first_block_comment = 0;
}

bool text_read(Module *module, const TextReadOptions *options, Findings *findings) {
  Scratch scratch;
  TextFile file = {.module = module, .arena = scratch_open(&scratch)};
  Parser *const p = parser_new(&file, findings, file.arena);
  file.readers = options->release ? ONLY(options->release) : NO_RELEASE;
  module->origin.format = FORMAT_TEXT;
  module->source_filename = module->identifier;
  choose_pointers(p);

  parse_module_level(p, options->data_layout);
  if (report_pass_dump(p)) {
    file.unusable = true;
  } else {
    unique_nodes(p);
    parse_bodies(p);
    check_landmarks(p);
    order_custom_attachments(module, file.arena);
    report_foreign_characters(p);
  }
  scratch_close(&scratch);
  return !file.unusable;
}

size_t text_token_size(const Module *module, Pos pos, Arena *arena) {
  Str rest = str_after(module->input, pos);
  if (!rest.size || (uint8_t)rest.data[0] >= 0x80)
    return rest.size ? max_u32(utf8_first(rest).size, 1) : 0;
  Lexer lexer = {.module = module, .arena = arena};
  lexer_seek(&lexer, rest.data);
  if (lexer.token.start != rest.data)
    return 0;
  if (rest.data[0] == 'c' && rest.data[1] == '"')
    lexer_next(&lexer);
  rest = str_between(rest.data, lexer.token.end);
  rest = str_split(&rest, '\n');
  return str_split(&rest, '\r').size;
}
