// The blocks of a function, each with the comment that lists its predecessors.
#include "text/printer.h"

void pad_to_comment(Printer *p, size_t line_start) {
  enum { COMMENT_COLUMN = 50 };
  const size_t length = p->out.size - line_start;
  memset(buffer_reserve(&p->out, COMMENT_COLUMN), ' ', COMMENT_COLUMN);
  p->out.size += length < COMMENT_COLUMN ? COMMENT_COLUMN - length : 1;
}

static void find_use_orders(Printer *p) {
  const Body *const body = p->body;
  if (LIKELY(!body->use_orders.count))
    return;
  ARRAY_RESERVE(p->arena, &p->use_orders, body->blocks.count);
  memset(p->use_orders.items, 0, body->blocks.count * sizeof(uint32_t));
  for (uint32_t i = 0; i < body->use_orders.count; i++) {
    if (body->use_orders.items[i].block < body->blocks.count)
      p->use_orders.items[body->use_orders.items[i].block] = i + 1;
  }
}

// Null if it has none that fits. A blockaddress is a use too, and as a rule the oldest, so an order may have
// one entry more.
static const UseOrder *use_order_of(const Printer *p, uint32_t block, uint32_t edge_count) {
  const uint32_t place = p->body->use_orders.count ? p->use_orders.items[block] : 0;
  const UseOrder *const order = place ? &p->body->use_orders.items[place - 1] : NULL;
  return order && (order->count == edge_count || order->count == edge_count + 1) ? order : NULL;
}

static void print_in_order(Printer *p, Blocks predecessors, const UseOrder *order) {
  const uint32_t *const places = p->body->use_places.items + order->first;
  Scratch scratch;
  ValueId *const placed = ARENA_NEW(scratch_open(&scratch), ValueId, order->count);
  for (uint32_t i = 0; i < predecessors.count; i++) {
    if (places[i] < order->count)
      placed[places[i]] = value_make(VALUE_BLOCK, predecessors.items[predecessors.count - 1 - i]);
  }
  for (uint32_t place = 0; place < order->count; place++) {
    if (placed[place])
      print_value_then(p, placed[place], ", ");
  }
  scratch_close(&scratch);
}

// LLVM lists them in the order of its use list: once for each edge, and the last in the function first unless
// the input says otherwise.
static void print_predecessors(Printer *p, uint32_t block) {
  const Blocks predecessors = flow_predecessors(&p->flow, block);
  if (!predecessors.count) {
    print_text(p, "; No predecessors!");
    return;
  }
  print_text(p, "; preds = ");
  const UseOrder *const order = use_order_of(p, block, predecessors.count);
  if (UNLIKELY(order))
    print_in_order(p, predecessors, order);
  for (uint32_t i = predecessors.count; !order && i-- > 0;)
    print_value_then(p, value_make(VALUE_BLOCK, predecessors.items[i]), ", ");
  p->out.size -= strlen(", ");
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
  flow_begin(&p->flow, body);
  find_use_orders(p);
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
