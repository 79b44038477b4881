// The entries of !llvm.module.flags.
#include "verify/metadata/metadata.h"

#include "ir/module_flag.h"
#include "support/pattern.h"

typedef struct Flags {
  Checker *checker;
  Site site;
  HashMap by_id; // the first flag with each id, requirements apart
  MdIdArray requirements;
} Flags;

static const TupleShape flag_shape = {RULE_MODULE_FLAG, ALL_RELEASES, "a module flag"};

static bool expect_value(const Checker *checker, const Tuple *flag, Releases releases, const char *name,
                         bool holds, const char *expected) {
  return expect_operand(checker, (TupleShape){RULE_MODULE_FLAG_VALUE, releases, name}, flag, FLAG_VALUE,
                        holds, expected);
}

static bool check_requirement_shape(const Checker *checker, const Tuple *flag) {
  const TupleShape shape = {RULE_MODULE_FLAG_VALUE, ALL_RELEASES, "the value of a `require` flag"};
  const Tuple pair = tuple_inside(checker, flag, FLAG_VALUE);
  return expect_value(checker, flag, ALL_RELEASES, "a `require` flag", pair.node,
                      "a node with an id and its value") &&
         expect_count(checker, shape, &pair, 2, 2) &&
         expect_operand(checker, shape, &pair, 0, md_is_string(tuple_at(&pair, 0)), "a string");
}

static bool check_value_for(const Checker *checker, const Tuple *flag, Behaviour behaviour,
                            Releases releases) {
  const MdId value = tuple_at(flag, FLAG_VALUE);
  const Constant *const integer = md_integer(checker, value);
  switch (behaviour) {
  case BEHAVIOUR_REQUIRE: return check_requirement_shape(checker, flag);
  case BEHAVIOUR_APPEND:
  case BEHAVIOUR_APPEND_UNIQUE:
    return expect_value(checker, flag, releases, "an `append` flag", md_is_node(value), "a node");
  case BEHAVIOUR_MAX: return expect_value(checker, flag, releases, "a `max` flag", integer, "an integer");
  case BEHAVIOUR_MIN:
    return expect_value(checker, flag, releases & WITH_BEHAVIOUR_MIN, "a `min` flag",
                        integer && !bigint_is_negative(constant_bigint(integer)),
                        "an integer that is not negative");
  default: return true;
  }
}

static bool check_value(const Checker *checker, const Tuple *flag, Behaviour behaviour, Str id) {
  Releases unchanged = ALL_RELEASES;
  bool sound = true;
  for (const FlagUpgrade *upgrade = flag_upgrades; upgrade->releases; upgrade++) {
    if (upgrade->from == behaviour && flag_upgrade_names(upgrade, id)) {
      sound &= check_value_for(checker, flag, upgrade->to, upgrade->releases);
      unchanged &= EXCEPT(upgrade->releases);
    }
  }
  return check_value_for(checker, flag, behaviour, unchanged) && sound;
}

static void check_call_graph(const Checker *checker, const Tuple *flag) {
  const TupleShape shape = {RULE_MODULE_FLAG_VALUE, ALL_RELEASES, "an edge of \"CG Profile\""};
  const Tuple edges = tuple_inside(checker, flag, FLAG_VALUE);
  expect_value(checker, flag, ALL_RELEASES, "the \"CG Profile\" flag", edges.node, "a list of edges");
  for (uint32_t i = 0; i < edges.count; i++) {
    const Tuple edge = tuple_inside(checker, &edges, i);
    if (!expect_count(checker, shape, &edge, 3, 3))
      continue;
    for (uint32_t end = 0; end < 2; end++)
      expect_operand(checker, shape, &edge, end, md_is_function_or_null(checker, tuple_at(&edge, end)),
                     "a function or null");
    const MdId count = tuple_at(&edge, 2);
    expect_operand(checker, shape, &edge, 2,
                   md_is_constant(count) &&
                       type_is_integer(checker->module, value_type(checker->module, NULL, md_unwrap(count))),
                   "an integer");
  }
}

static void check_special_flag(const Checker *checker, const Tuple *flag, Str id) {
  const bool is_integer = md_integer(checker, tuple_at(flag, FLAG_VALUE));
  if (str_is(id, "wchar_size"))
    expect_value(checker, flag, ALL_RELEASES, "the \"wchar_size\" flag", is_integer, "an integer");
  if (str_is(id, "SemanticInterposition"))
    expect_value(checker, flag, SINCE(11), "the \"SemanticInterposition\" flag", is_integer, "an integer");
  const uint64_t number = md_number(checker, tuple_at(flag, FLAG_VALUE));
  if (pattern_is("ptrauth-init-fini{,-address-discrimination}", id))
    expect_value(checker, flag, SINCE(23), "a \"ptrauth-init-fini\" flag", number <= 1, "0 or 1");
  if (pattern_is("amdgpu.{buffer,tbuffer}.oob.mode", id))
    expect_value(checker, flag, SINCE(23), "an \"oob.mode\" flag",
                 number <= 2 && md_number(checker, tuple_at(flag, FLAG_BEHAVIOUR)) == BEHAVIOUR_MAX,
                 "0, 1 or 2, with the behaviour 7 (`max`)");
  if (str_is(id, "CG Profile"))
    check_call_graph(checker, flag);
  if (str_is(id, "Linker Options") &&
      !module_find_named_metadata(checker->module, STR("llvm.linker.options")))
    report(checker->findings, RULE_MODULE_FLAG_REQUIRED, ALL_RELEASES, flag->site,
           "the \"Linker Options\" flag is retired; expected the options in !llvm.linker.options");
}

static void record_id(Flags *flags, const Tuple *flag) {
  const Checker *const checker = flags->checker;
  uint32_t *const first = hash_map_slot(checker->arena, &flags->by_id, tuple_at(flag, FLAG_ID));
  if (!*first) {
    *first = flag->id;
    return;
  }
  const bool listed_twice = *first == flag->id;
  report(checker->findings, RULE_MODULE_FLAG_UNIQUE, ALL_RELEASES, listed_twice ? flags->site : flag->site,
         "%M %s module flag with the id %M; only `require` flags may share one", flag->id,
         listed_twice ? "is listed twice, and so is a second" : "is a second", tuple_at(flag, FLAG_ID));
  note_definition(checker, (MdId)*first);
}

// 0 if it has none that any release knows.
static uint64_t check_behaviour(const Checker *checker, const Tuple *flag) {
  const uint64_t behaviour = md_number(checker, tuple_at(flag, FLAG_BEHAVIOUR));
  if (behaviour == BEHAVIOUR_MIN)
    report_construct(checker->findings, flag->site.pos, WITH_BEHAVIOUR_MIN,
                     "the module flag behaviour 8 (`min`)");
  const bool known = expect_operand(checker, flag_shape, flag, FLAG_BEHAVIOUR,
                                    behaviour >= BEHAVIOUR_ERROR && behaviour <= BEHAVIOUR_MIN,
                                    "a behaviour: an integer from 1 to 8");
  return known ? behaviour : 0;
}

static void check_flag(Flags *flags, const Tuple *flag) {
  const Checker *const checker = flags->checker;
  if (!expect_count(checker, flag_shape, flag, FLAG_OPERANDS, FLAG_OPERANDS))
    return;
  const Behaviour behaviour = (Behaviour)check_behaviour(checker, flag);
  const MdId id = tuple_at(flag, FLAG_ID);
  if (!behaviour || !expect_operand(checker, flag_shape, flag, FLAG_ID, md_is_string(id), "a string"))
    return;
  if (behaviour != BEHAVIOUR_REQUIRE)
    record_id(flags, flag);
  if (!check_value(checker, flag, behaviour, md_text(checker->module, id)))
    return;
  if (behaviour == BEHAVIOUR_REQUIRE)
    ARRAY_PUSH(checker->arena, &flags->requirements, flag->id);
  check_special_flag(checker, flag, md_text(checker->module, id));
}

static void check_requirement(const Flags *flags, const Tuple *flag) {
  const Checker *const checker = flags->checker;
  const Tuple pair = tuple_inside(checker, flag, FLAG_VALUE);
  const Tuple other = tuple_of(checker, (MdId)hash_map_get(&flags->by_id, tuple_at(&pair, 0)), flags->site);
  const MdId wanted = tuple_at(&pair, 1);
  const MdId found = tuple_at(&other, FLAG_VALUE);
  if (!other.node) {
    report(checker->findings, RULE_MODULE_FLAG_REQUIRED, ALL_RELEASES, flag->site,
           "%M requires the module flag %M to be %M, but there is no such flag", flag->id, tuple_at(&pair, 0),
           wanted);
  } else if (!md_same(checker, wanted, found) && !md_is_undefined(checker, wanted) &&
             !md_is_undefined(checker, found)) {
    report(checker->findings, RULE_MODULE_FLAG_REQUIRED, ALL_RELEASES, flag->site,
           "%M requires the module flag %M to be %M, but it is %M", flag->id, tuple_at(&pair, 0), wanted,
           found);
    note_definition(checker, other.id);
  }
}

static void check_pointer_authentication(const Flags *flags) {
  static const char ids[2][32] = {"aarch64-elf-pauthabi-platform", "aarch64-elf-pauthabi-version"};
  const Checker *const checker = flags->checker;
  bool given[2];
  for (uint32_t i = 0; i < 2; i++)
    given[i] = md_number(checker, module_flag(checker->module, str_of(ids[i]))) != UINT64_MAX;
  if (given[0] != given[1])
    report(checker->findings, RULE_MODULE_FLAG_REQUIRED, SINCE(19), flags->site,
           "the module flag \"%s\" needs \"%s\" beside it", ids[given[1]], ids[given[0]]);
  if (md_number(checker, module_flag(checker->module, STR("ptrauth-init-fini-address-discrimination"))) ==
          1 &&
      md_number(checker, module_flag(checker->module, STR("ptrauth-init-fini"))) != 1)
    report(
        checker->findings, RULE_MODULE_FLAG_REQUIRED, SINCE(23), flags->site,
        "the module flag \"ptrauth-init-fini-address-discrimination\" needs \"ptrauth-init-fini\" to be 1");
}

void check_module_flags(Checker *checker) {
  const NamedMetadata *const list = module_find_named_metadata(checker->module, MODULE_FLAGS);
  if (!list)
    return;
  Flags flags = {.checker = checker, .site = site_at(list->pos)};
  bool complete = true;
  for (uint32_t i = 0; i < list->nodes.count; i++) {
    const Tuple flag = tuple_of(checker, list->nodes.items[i], flags.site);
    complete &= !md_is_undefined(checker, flag.id);
    check_flag(&flags, &flag);
  }
  if (!complete)
    return;
  for (uint32_t i = 0; i < flags.requirements.count; i++) {
    const Tuple flag = tuple_of(checker, flags.requirements.items[i], flags.site);
    check_requirement(&flags, &flag);
  }
  check_pointer_authentication(&flags);
}
