// Text cannot put a function's value into a node, but damaged bitcode can.
#include "unit.h"

#include "text/text.h"
#include "verify/verify.h"

static const char source[128 + INPUT_PADDING] = "define void @f(i32 %x) {\n  ret void, !note !{i32 1}\n}\n";

GUARDED_TEST(a_node_may_not_hold_an_argument) {
  Module module = {0};
  module_init(&module);
  module.input = str_of(source);
  Findings findings = {.module = &module, .arena = arena};
  assert_true(text_read(&module, &(TextReadOptions){0}, &findings));
  verify_module(&module, BODIES_KEPT, &findings);
  assert_int_equal(findings_against(&findings, EFFECT_ERROR), NO_RELEASE);

  const Body *const body = global_at(&module, module.order.items[0])->body;
  pool_node(&body->nodes, 0)->words[0] = md_wrap(value_make(VALUE_ARGUMENT, 0));
  verify_module(&module, BODIES_KEPT, &findings);
  findings_settle(&findings);
  assert_int_equal(findings.list.count, 1);
  assert_int_equal(findings.list.items[0].rule, RULE_LOCAL_METADATA);
  module_free(&module);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_node_may_not_hold_an_argument)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
