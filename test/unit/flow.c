// Dominators and cycles of random graphs, against their definitions.
#include "unit.h"

#include "analysis/flow.h"

enum { MOST_BLOCKS = 12, MOST_EDGES = 3, GRAPH_COUNT = 1000 };

// A path that must not take this block, or this edge.
typedef struct Detour {
  uint32_t block;
  uint32_t from;
  uint32_t to;
} Detour;

static void draw_graph(Body *body, Arena *arena, uint64_t *seed) {
  const uint32_t count = 2 + (uint32_t)(next_random(seed) % (MOST_BLOCKS - 1));
  body_begin(body, arena, GLOBAL_NONE);
  for (uint32_t block = 0; block < count; block++) {
    const Inst jump = {.opcode = OP_INDIRECTBR, .first_operand = body->operands.count};
    body_add_block(body, NAME_NONE, 0);
    for (uint64_t edges = !block + next_random(seed) % (MOST_EDGES + 1); edges; edges--)
      body_add_operand(body, value_make(VALUE_BLOCK, 1 + (uint32_t)(next_random(seed) % (count - 1))));
    body_add_inst(body, &jump);
  }
}

// Adds to the set `reached` all that one or more edges lead to. Of two equal edges, the second stays open.
static uint32_t reach(const Body *body, uint32_t block, Detour detour, uint32_t reached) {
  const Operands edges = successor_operands(body, block_terminator(body, block));
  bool closed = block == detour.from;
  for (uint32_t i = 0; i < edges.count; i++) {
    const uint32_t next = value_index(edges.items[i]);
    if (closed && next == detour.to)
      closed = false;
    else if (next != detour.block && !(reached >> next & 1))
      reached = reach(body, next, detour, reached | 1U << next);
  }
  return reached;
}

static Detour around_block(uint32_t block) { return (Detour){block, NO_BLOCK, NO_BLOCK}; }

static void check_dominator(Flow *flow, uint32_t dominator) {
  const uint32_t bypassed = dominator ? reach(flow->body, 0, around_block(dominator), 1) : 0;
  for (uint32_t block = 0; block < flow->body->blocks.count; block++)
    assert_int_equal(flow_dominates(flow, dominator, block), !(bypassed >> block & 1));
}

static void check_edge(Flow *flow, uint32_t from, uint32_t to) {
  const uint32_t bypassed = reach(flow->body, 0, (Detour){NO_BLOCK, from, to}, 1);
  for (uint32_t block = 0; block < flow->body->blocks.count; block++)
    assert_int_equal(flow_edge_dominates(flow, from, to, block), !(bypassed >> block & 1));
}

static void check_cycle(Flow *flow, uint32_t block) {
  const Cycle cycle = flow_cycle_of(flow, block);
  assert_int_equal(cycle.header != NO_BLOCK,
                   reach(flow->body, block, around_block(NO_BLOCK), 0) >> block & 1);
  for (uint32_t other = 0; cycle.header != NO_BLOCK && other < flow->body->blocks.count; other++) {
    if (flow_dominates(flow, other, block))
      assert_int_equal(flow_cycle_holds(flow, cycle.header, other),
                       !(reach(flow->body, block, around_block(other), 0) >> block & 1));
  }
}

GUARDED_TEST(random_graphs) {
  uint64_t seed = 1;
  Body body = {0};
  Flow flow = {.arena = arena};
  for (uint32_t i = 0; i < GRAPH_COUNT; i++) {
    draw_graph(&body, arena, &seed);
    flow_begin(&flow, &body);
    for (uint32_t block = 0; block < body.blocks.count; block++) {
      check_dominator(&flow, block);
      const Blocks successors = flow_successors(&flow, block);
      for (uint32_t edge = 0; edge < successors.count; edge++)
        check_edge(&flow, block, successors.items[edge]);
      if (flow_is_reachable(&flow, block))
        check_cycle(&flow, block);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(random_graphs)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
