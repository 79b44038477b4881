// Keeping how values and types are written, since most are written many times.
#include "text/write/printer.h"

#include "text/scan.h"

// Each thread has its own, so there is a bound.
enum { MOST_SHARED_SNIPPETS = 1 << 15, LONGEST_SNIPPET = sizeof((Snippet){0}).text };

static Snippets new_snippets(Arena *arena, uint32_t wanted) {
  const uint32_t count = min_u32(wanted, MOST_SHARED_SNIPPETS);
  return (Snippets){ARENA_NEW(arena, Snippet, count), count};
}

void begin_snippets(Printer *p) {
  p->short_types = new_snippets(p->arena, type_count(p->module));
  p->values[VALUE_CONSTANT] = new_snippets(p->arena, constant_count(p->module));
  p->values[VALUE_GLOBAL] = new_snippets(p->arena, p->module->globals.count);
}

bool keep_snippet(const Printer *p, Snippets snippets, uint32_t index, TypeId type, size_t start) {
  const size_t length = p->out.size - start;
  if (length > LONGEST_SNIPPET || index >= snippets.count)
    return false;
  Snippet *const snippet = &snippets.items[index];
  copy_bytes(snippet->text, p->out.data + start, length);
  snippet->length = (uint8_t)length;
  snippet->type = type;
  return true;
}

// Where gcc knows a bound for the size, it copies with a string instruction, which is slow to start.
NOINLINE void print_long_text(Printer *p, Str text) { put_str(&p->out, text); }

void remember(Printer *p, Memo *memo, uint32_t id, size_t start) {
  const size_t length = p->out.size - start;
  if (!length || length > UINT8_MAX || p->memo_text.size > INT32_MAX)
    return;
  put_str(&p->memo_text, (Str){p->out.data + start, length});
  *dense_slot(p->arena, &memo->places, id) = (uint32_t)p->memo_text.size;
  put_char(&p->memo_text, (char)length);
  buffer_reserve(&p->memo_text, SNIPPET_SIZE);
}

static inline bool is_short_and_bare(Str name) {
  uint32_t bare = scan_class(name.data, CHAR_BARE);
  if (name.size > SCAN_WIDTH)
    bare |= scan_class(name.data + SCAN_WIDTH, CHAR_BARE) << SCAN_WIDTH;
  return name.size < LONGEST_SNIPPET && lowest_bit(~(uint64_t)bare) >= name.size && !is_digit(name.data[0]);
}

// It is spelt at the end of the output, and taken back from there.
static NOINLINE void prepare_rare_local(Printer *p, Snippet *snippet, Str name, uint32_t number) {
  const size_t start = p->out.size;
  print_char(p, '%');
  if (name.size)
    spell_name(&p->out, name);
  else
    print_number(p, number);
  snippet->length = 0;
  keep_snippet(p, (Snippets){snippet, 1}, 0, snippet->type, start);
  p->out.size = start;
}

// Returns the next number. An excerpt may be of a draft, whose names have no padding.
static ALWAYS_INLINE uint32_t prepare_local(Printer *p, Snippet *snippet, LocalName name, TypeId type,
                                            uint32_t number) {
  const Str text = name_text(p->body, name);
  snippet->text[0] = '%';
  snippet->type = type;
  if (!text.size && number < SMALL_NUMBERS) {
    snippet->length = (uint8_t)(write_small_number(snippet->text + 1, number) - snippet->text);
  } else if (text.size && !p->excerpt && is_short_and_bare(text)) {
    memcpy(snippet->text + 1, text.data, LONGEST_SNIPPET - 1);
    snippet->length = (uint8_t)(text.size + 1);
  } else {
    prepare_rare_local(p, snippet, text, number);
  }
  return number + !text.size;
}

void enter_body(Printer *p, const Body *body) {
  p->body = body;
  if (!body)
    return;
  p->node_numbers[VALUE_MD_BODY_NODE] = p->excerpt ? NULL : p->numbering->body_nodes[body->function];
  p->attachments_passed = 0;
  body_prefetch(body);
  const Type *const signature = body_signature(p->module, body);
  ARRAY_RESERVE(p->arena, &p->locals, 1 + signature->member_count + body->insts.count + body->blocks.count);
  Snippet *const arguments = p->locals.items;
  Snippet *const insts = arguments + signature->member_count;
  Snippet *const blocks = insts + body->insts.count;
  p->values[VALUE_ARGUMENT] = (Snippets){arguments, signature->member_count};
  p->values[VALUE_INST] = (Snippets){insts, body->insts.count};
  p->values[VALUE_BLOCK] = (Snippets){blocks, body->blocks.count};
  uint32_t number = 0;
  for (uint32_t i = 0; i < signature->member_count; i++)
    number = prepare_local(p, &arguments[i], argument_name(body, i), signature->members[i], number);
  for (uint32_t b = 0; b < body->blocks.count; b++) {
    const Block block = body->blocks.items[b];
    number = prepare_local(p, &blocks[b], block.name, TY_LABEL, number);
    for (uint32_t i = block.first; i < block.first + block.count; i++) {
      const Inst *const inst = &body->insts.items[i];
      if (inst->type != TY_VOID)
        number = prepare_local(p, &insts[i], inst->name, inst->type, number);
      else
        insts[i].length = 0;
    }
  }
}
