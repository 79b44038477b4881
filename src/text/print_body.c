// The blocks of a function, each with the comment that lists its predecessors.
#include "text/printer.h"

void pad_to_comment(Printer *p, size_t line_start) {
  enum { COMMENT_COLUMN = 50 };
  const size_t length = p->out.size - line_start;
  memset(buffer_reserve(&p->out, COMMENT_COLUMN), ' ', COMMENT_COLUMN);
  p->out.size += length < COMMENT_COLUMN ? COMMENT_COLUMN - length : 1;
}

static uint32_t *predecessors_of(const Printer *p, uint32_t block, uint32_t *count) {
  const uint32_t *const starts = p->predecessor_starts.items;
  *count = starts[block + 1] - starts[block];
  return p->predecessors.items + starts[block];
}

// A blockaddress is a use too, and as a rule the oldest, so an order may have one entry more.
static void apply_use_order(Printer *p, const UseOrder *order) {
  uint32_t count = 0;
  uint32_t *const predecessors = predecessors_of(p, order->block, &count);
  const uint32_t *const places = p->body->use_places.items + order->first;
  if (order->count != count && order->count != count + 1)
    return;
  Scratch scratch;
  uint32_t *const placed = ARENA_NEW(scratch_open(&scratch), uint32_t, order->count);
  for (uint32_t i = 0; i < count; i++) {
    if (places[i] < order->count)
      placed[places[i]] = predecessors[i] + 1;
  }
  for (uint32_t place = 0, i = 0; place < order->count; place++) {
    if (placed[place])
      predecessors[i++] = placed[place] - 1;
  }
  scratch_close(&scratch);
}

// LLVM lists them in the order of its use list: once for each edge, the last in the function first.
static void find_predecessors(Printer *p) {
  const Body *const body = p->body;
  ARRAY_RESERVE(p->arena, &p->predecessor_starts, body->blocks.count + 1);
  uint32_t *const starts =
      memset(p->predecessor_starts.items, 0, (body->blocks.count + 1ULL) * sizeof(uint32_t));
  for (uint32_t block = 0; block < body->blocks.count; block++) {
    const Operands targets = successor_operands(body, block_terminator(body, block));
    for (uint32_t i = 0; i < targets.count; i++) {
      if (value_kind(targets.items[i]) == VALUE_BLOCK)
        starts[value_index(targets.items[i])]++;
    }
  }
  for (uint32_t block = 0; block < body->blocks.count; block++)
    starts[block + 1] += starts[block];
  ARRAY_RESERVE(p->arena, &p->predecessors, starts[body->blocks.count] + 1);
  for (uint32_t block = 0; block < body->blocks.count; block++) {
    const Operands targets = successor_operands(body, block_terminator(body, block));
    for (uint32_t i = 0; i < targets.count; i++) {
      if (value_kind(targets.items[i]) == VALUE_BLOCK)
        p->predecessors.items[--starts[value_index(targets.items[i])]] = block;
    }
  }
  for (uint32_t i = 0; i < body->use_orders.count; i++) {
    if (body->use_orders.items[i].block < body->blocks.count)
      apply_use_order(p, &body->use_orders.items[i]);
  }
}

static void print_predecessors(Printer *p, uint32_t block) {
  uint32_t count = 0;
  const uint32_t *const predecessors = predecessors_of(p, block, &count);
  if (count)
    print_text(p, "; preds = ");
  else
    print_text(p, "; No predecessors!");
  for (uint32_t i = 0; i < count; i++)
    print_value_then(p, value_make(VALUE_BLOCK, predecessors[i]), ", ");
  p->out.size -= count ? 2 : 0;
}

static void print_label(Printer *p, uint32_t block) {
  if (block > 0 || name_is_text(p->body->blocks.items[0].name)) {
    // The newline takes the place of the `%`.
    const size_t start = p->out.size;
    print_value_then(p, value_make(VALUE_BLOCK, block), ":");
    p->out.data[start] = '\n';
    if (block > 0) {
      pad_to_comment(p, start + 1);
      print_predecessors(p, block);
    }
  }
}

void print_blocks(Printer *p) {
  const Body *const body = p->body;
  find_predecessors(p);
  for (uint32_t b = 0; b < body->blocks.count; b++) {
    const Inst *inst = body->insts.items + body->blocks.items[b].first;
    print_label(p, b);
    for (const Inst *const end = inst + body->blocks.items[b].count; inst < end; inst++) {
      const bool is_record = opcode_is_debug_record((Opcode)inst->opcode);
      const size_t line_start = p->out.size + 1;
      write_text(buffer_take(&p->out, LONGEST_AFFIX, is_record ? 5 : 3), "\n       ");
      print_instruction(p, inst);
      if (UNLIKELY(p->use_counts) && !is_record)
        annotate_value(p, inst_value(body, inst), line_start);
    }
    print_char(p, '\n');
  }
}
