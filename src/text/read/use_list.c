// The `uselistorder` directives. They are checked and then dropped, since the model has no use lists.
#include "text/read/grammar.h"

#include "analysis/use_counts.h"

// Returns how many there are.
static uint32_t parse_indices(Parser *p) {
  const Pos pos = here(p);
  const uint32_t first = p->words.count;
  expect(p, '{');
  FOR_EACH_ITEM(p, '}') {
    const uint32_t index = parse_u32(p);
    ARRAY_PUSH(p->arena, &p->words, index);
  }
  const uint32_t count = p->words.count - first;
  bool *const taken = ARENA_NEW(p->arena, bool, count);
  bool changes = false;
  p->words.count = first;
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t index = p->words.items[first + i];
    if (index >= count || taken[index])
      fail(p, RULE_USE_LIST_ORDER, pos, "these must be the numbers from 0 to %u, each once", count - 1);
    taken[index] = true;
    changes |= index != i;
  }
  if (!changes)
    fail(p, RULE_USE_LIST_ORDER, pos, "these indices change nothing about the order");
  return count;
}

static void check_count(Parser *p, const UseListOrder *order, uint32_t uses) {
  if (uses == order->count)
    return;
  // From LLVM 21 on, plain constants keep no list of their uses.
  const bool is_plain =
      value_kind(order->value) == VALUE_CONSTANT && !constant_at(p->module, order->value)->operand_count;
  report(p->findings, RULE_USE_LIST_ORDER, is_plain ? UNTIL(20) : ALL_RELEASES, site_at(order->pos),
         "this orders %u uses, but %V has %u", order->count, order->value, uses);
}

static void parse_block_order(Parser *p, UseListOrder *order) {
  if (!at(p, TOKEN_GLOBAL) && !at(p, TOKEN_GLOBAL_NUMBER))
    fail_expected(p, "the name of a function");
  const Symbol *const function = symbol_find(p, &p->file->globals, token(p));
  if (!function || function->state != NAME_DEFINED ||
      !(global_at(p->module, (GlobalId)function->id)->flags & GLOBAL_HAS_BODY))
    fail(p, RULE_USE_LIST_ORDER, here(p), "%S is no function that has been defined by now",
         token_source(token(p)));
  order->function = (GlobalId)function->id;
  advance(p);
  expect(p, ',');
  if (!at(p, TOKEN_LOCAL))
    fail_expected(p, "the name of a block, which cannot be a number");
  order->block = token(p)->text;
  advance(p);
}

void parse_use_list_order(Parser *p) {
  UseListOrder order = {.pos = here(p), .function = p->body ? p->body->function : GLOBAL_NONE};
  if (!p->body && accept_word(p, "uselistorder_bb")) {
    report_construct(p->findings, order.pos, UNTIL(22), "uselistorder_bb");
    parse_block_order(p, &order);
  } else {
    expect_word(p, "uselistorder");
    order.value = parse_value(p, parse_type(p));
  }
  if (value_kind(order.value) == VALUE_PENDING)
    fail(p, RULE_USE_LIST_ORDER, order.pos, "this orders the uses of a value that is never defined");
  expect(p, ',');
  order.count = parse_indices(p);
  ARRAY_PUSH(p->arena, &p->use_list_orders, order);
}

static ValueId named_block(Parser *p, const UseListOrder *order) {
  if (!reread_body(p, order->function))
    return VALUE_NONE;
  const Local *const local = find_local(p, order->block, 0);
  if (local && value_kind(local->value) == VALUE_BLOCK)
    return local->value;
  complain(p, RULE_USE_LIST_ORDER, order->pos, "%G has no block %%%S", order->function, order->block);
  return VALUE_NONE;
}

// LLVM counts the uses that it has read so far, and a global further down may add more.
static bool sees_all_uses(const Parser *p, const UseListOrder *order) {
  const GlobalIdArray *const globals = &p->module->order;
  return value_kind(order->value) == VALUE_ARGUMENT || value_kind(order->value) == VALUE_INST ||
         !globals->count || global_at(p->module, ARRAY_LAST(globals))->pos < order->pos;
}

static bool has_broken_function(const Module *module) {
  for (uint32_t i = 0; i < module->order.count; i++) {
    if (global_at(module, module->order.items[i])->flags & GLOBAL_BROKEN)
      return true;
  }
  return false;
}

void check_use_list_orders(Parser *p) {
  const uint32_t count = p->use_list_orders.count; // reading a body again adds more, which are known already
  if (!count || p->file->unusable || has_broken_function(p->module))
    return;
  const UseCounts *const uses = count_uses(p->module, p->arena);
  for (uint32_t i = 0; i < count; i++) {
    UseListOrder order = p->use_list_orders.items[i];
    const Body *const body = global_at(p->module, order.function)->body;
    if (order.block.data)
      order.value = named_block(p, &order);
    if (!order.value || (order.function && !body))
      continue;
    p->findings->body = body;
    const uint32_t found = use_count(uses, order.function, order.value);
    if (found < order.count || sees_all_uses(p, &order))
      check_count(p, &order, found);
    p->findings->body = p->body;
  }
}
