// The blocks of a function, each with the comment that lists its predecessors.
#include "text/write/pen.h"

static inline char *write_padding(char *pen, size_t column) {
  enum { COMMENT_COLUMN = 50 };
  memset(pen, ' ', COMMENT_COLUMN);
  return pen + (column < COMMENT_COLUMN ? COMMENT_COLUMN - column : 1);
}

void pad_to_comment(Printer *p, size_t line_start) {
  put_pen_down(p, write_padding(take_pen(p), p->out.size - line_start));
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

static char *write_in_order(Printer *p, char *pen, Blocks predecessors, const UseOrder *order) {
  const uint32_t *const places = p->body->use_places.items + order->first;
  Scratch scratch;
  ValueId *const placed = ARENA_NEW(scratch_open(&scratch), ValueId, order->count);
  for (uint32_t i = 0; i < predecessors.count; i++) {
    if (places[i] < order->count)
      placed[places[i]] = value_make(VALUE_BLOCK, predecessors.items[predecessors.count - 1 - i]);
  }
  for (uint32_t place = 0; place < order->count; place++) {
    if (placed[place])
      pen = write_text(write_value(p, pen, placed[place]), ", ");
  }
  scratch_close(&scratch);
  return pen;
}

// LLVM lists them in the order of its use list: once for each edge, and the last in the function first unless
// the input says otherwise.
static char *write_predecessors(Printer *p, char *pen, uint32_t block) {
  const Blocks predecessors = flow_predecessors(&p->flow, block);
  if (!predecessors.count)
    return write_text(pen, "; No predecessors!");
  pen = write_text(pen, "; preds = ");
  const UseOrder *const order = use_order_of(p, block, predecessors.count);
  if (UNLIKELY(order))
    pen = write_in_order(p, pen, predecessors, order);
  for (uint32_t i = predecessors.count; !order && i-- > 0;)
    pen = write_text(write_value(p, pen, value_make(VALUE_BLOCK, predecessors.items[i])), ", ");
  return pen - strlen(", ");
}

// Before a label could be a number, it was a comment.
static COLD char *write_old_label(Printer *p, char *pen, uint32_t block) {
  const size_t start = pen_offset(p, pen);
  pen = write_text(pen, "\n; <label>");
  const size_t sign = pen_offset(p, pen);
  pen = write_text(write_value(p, pen, value_make(VALUE_BLOCK, block)), ":");
  p->out.data[sign] = ':'; // in place of the `%`
  return write_predecessors(p, write_padding(pen, pen_offset(p, pen) - start - 1), block);
}

static char *write_label(Printer *p, char *pen, uint32_t block) {
  if (!block && !name_is_text(p->body->blocks.items[0].name))
    return pen;
  if (UNLIKELY(!prints_for(p, WITH_NUMBERED_LABELS)) && !name_is_text(p->body->blocks.items[block].name))
    return write_old_label(p, pen, block);
  const size_t start = pen_offset(p, pen);
  pen = write_text(write_value(p, pen, value_make(VALUE_BLOCK, block)), ":");
  p->out.data[start] = '\n'; // in place of the `%`
  if (!block)
    return pen;
  return write_predecessors(p, write_padding(pen, pen_offset(p, pen) - start - 1), block);
}

static char *write_annotated(Printer *p, char *pen, const Inst *first, const Inst *end) {
  for (const Inst *inst = first; inst < end; inst++) {
    const size_t line_start = pen_offset(p, pen) + 1;
    pen = write_instructions(p, pen, inst, inst + 1);
    if (!opcode_is_debug_record((Opcode)inst->opcode))
      pen = WITHOUT_PEN(p, pen, annotate_value(p, inst_value(p->body, inst), line_start));
  }
  return pen;
}

// No parser takes its last line, so that it cannot pass for the whole function.
static COLD char *write_broken_blocks(Printer *p, char *pen) {
  const Body *const body = p->body;
  for (uint32_t b = 0; b < body->blocks.count; b++) {
    pen = write_label(p, pen, b);
    const Inst *inst = body->insts.items + body->blocks.items[b].first;
    for (const Inst *const end = inst + body->blocks.items[b].count; inst < end; inst++)
      pen = inst_is_gap(inst) ? pen : write_instructions(p, pen, inst, inst + 1);
    pen = write_text(keep_room(p, pen), "\n");
  }
  return write_text(keep_room(p, pen), "  ... ; errors in this function\n");
}

void print_blocks(Printer *p) {
  const Body *const body = p->body;
  flow_begin(&p->flow, body);
  find_use_orders(p);
  char *pen = take_pen(p);
  if (UNLIKELY(global_at(p->module, body->function)->flags & GLOBAL_BROKEN)) {
    put_pen_down(p, write_broken_blocks(p, pen));
    return;
  }
  for (uint32_t b = 0; b < body->blocks.count; b++) {
    const Inst *const first = body->insts.items + body->blocks.items[b].first;
    const Inst *const end = first + body->blocks.items[b].count;
    pen = write_label(p, pen, b);
    pen = UNLIKELY(p->use_counts) ? write_annotated(p, pen, first, end)
                                  : write_instructions(p, pen, first, end);
    pen = write_text(keep_room(p, pen), "\n");
  }
  put_pen_down(p, pen);
}
