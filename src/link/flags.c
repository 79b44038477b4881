// Merging module flags, each by its behaviour.
#include "link/linker.h"

static uint64_t number_in(const Module *module, MdId md) {
  uint64_t number = 0;
  constant_as_unsigned(module, md_unwrap(md), &number);
  return number;
}

static Flag read_flag(Import *import, MdId md) {
  const Node *const node = md_node(import->source, NULL, md);
  Remap *const remap = &import->remap;
  return (Flag){.id = operand_as_md(remap_value(remap, md_as_operand(node_operand(node, FLAG_ID)))),
                .behaviour = (Behaviour)number_in(import->source, node_operand(node, FLAG_BEHAVIOUR)),
                .value = operand_as_md(remap_value(remap, md_as_operand(node_operand(node, FLAG_VALUE)))),
                .place = place_of(import, node->pos),
                .last_import = import->linker->import_count};
}

static void report_values(Linker *linker, Rule rule, const Flag *theirs, const Flag *ours) {
  Findings *const words = &linker->words;
  const bool are_nodes =
      md_is_node(theirs->value) || md_is_node(ours->value); // whose numbers are the result's
  const char *const message =
      are_nodes
          ? findings_format(words, "the module flag %M has another value than in an earlier module", ours->id)
          : findings_format(words, "the module flag %M is %M here, but %M in an earlier module", ours->id,
                            theirs->value, ours->value);
  add_conflict(linker, rule, theirs->place, message, ours->place, "the earlier flag is here");
}

static void append_operands(Linker *linker, Flag *flag, MdId list) {
  const Node *const node = md_node(linker->module, NULL, list);
  for (uint32_t i = 0; i < node_operand_count(node); i++) {
    if (flag->behaviour == BEHAVIOUR_APPEND || is_new_in_list(linker, flag->id, node_operand(node, i)))
      ARRAY_PUSH(linker->arena, &flag->appended, node_operand(node, i));
  }
}

static bool is_extreme(Behaviour behaviour) {
  return behaviour == BEHAVIOUR_MAX || behaviour == BEHAVIOUR_MIN;
}

static void take_extreme(Linker *linker, Flag *ours, const Flag *theirs) {
  if (ours->behaviour == BEHAVIOUR_WARNING && theirs->behaviour == BEHAVIOUR_MIN)
    ARRAY_PUSH(linker->arena, &linker->minimums, (uint32_t)(ours - linker->flags.items));
  if (is_extreme(theirs->behaviour))
    ours->behaviour = theirs->behaviour;
  const uint64_t our_number = number_in(linker->module, ours->value);
  const uint64_t their_number = number_in(linker->module, theirs->value);
  if (ours->behaviour == BEHAVIOUR_MAX ? their_number > our_number : their_number < our_number) {
    ours->value = theirs->value;
    ours->place = theirs->place;
  }
}

static bool behaviours_agree(Behaviour a, Behaviour b) {
  return a == b || (is_extreme(a) && b == BEHAVIOUR_WARNING) || (is_extreme(b) && a == BEHAVIOUR_WARNING);
}

static void merge_values(Linker *linker, Flag *ours, const Flag *theirs) {
  if (ours->behaviour == BEHAVIOUR_APPEND || ours->behaviour == BEHAVIOUR_APPEND_UNIQUE) {
    if (!ours->appended.count)
      append_operands(linker, ours, ours->value);
    append_operands(linker, ours, theirs->value);
    return;
  }
  if (ours->value != theirs->value &&
      (ours->behaviour == BEHAVIOUR_WARNING || theirs->behaviour == BEHAVIOUR_WARNING))
    report_values(linker, RULE_LINK_MISMATCH, theirs, ours);
  else if (ours->value != theirs->value && !is_extreme(ours->behaviour))
    report_values(linker, RULE_LINK_CLASH, theirs, ours);
  if (is_extreme(ours->behaviour) || is_extreme(theirs->behaviour))
    take_extreme(linker, ours, theirs);
}

static void merge_flag(Linker *linker, Flag *ours, const Flag *theirs) {
  ours->last_import = theirs->last_import;
  if (behaviours_agree(ours->behaviour, theirs->behaviour))
    merge_values(linker, ours, theirs);
  else if (theirs->behaviour == BEHAVIOUR_OVERRIDE)
    *ours = *theirs;
  else if (ours->behaviour != BEHAVIOUR_OVERRIDE)
    add_conflict(linker, RULE_LINK_CLASH, theirs->place,
                 findings_format(&linker->words,
                                 "the module flag %M has the behaviour %u here, but %u in an earlier module",
                                 ours->id, (uint32_t)theirs->behaviour, (uint32_t)ours->behaviour),
                 ours->place, "the earlier flag is here");
}

// A requirement is known by what it demands, and any other flag by its name.
static void link_flag(Linker *linker, Flag flag, bool is_first_with_flags) {
  const MdId key = flag.behaviour == BEHAVIOUR_REQUIRE ? flag.value : flag.id;
  uint32_t *const known = hash_map_slot(linker->arena, &linker->flags_by_id, key);
  if (*known) {
    merge_flag(linker, &linker->flags.items[*known - 1], &flag);
    return;
  }
  if (flag.behaviour == BEHAVIOUR_MIN)
    ARRAY_PUSH(linker->arena, &linker->minimums, linker->flags.count);
  if (!is_first_with_flags)
    flag.last_import = 0;
  ARRAY_PUSH(linker->arena, &linker->flags, flag);
  *known = linker->flags.count;
}

// A module that has flags, but not this one, counts as having it at 0. After that there is no more to watch.
static void lower_missing_minimums(Linker *linker) {
  const Module *const module = linker->module;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < linker->minimums.count; i++) {
    Flag *const flag = &linker->flags.items[linker->minimums.items[i]];
    if (flag->last_import == linker->import_count)
      linker->minimums.items[kept++] = linker->minimums.items[i];
    else if (flag->behaviour == BEHAVIOUR_MIN && md_is_constant(flag->value))
      flag->value = md_wrap(constant_zero(module, constant_type(module, md_unwrap(flag->value))));
  }
  linker->minimums.count = kept;
}

void link_flags(Import *import) {
  const NamedMetadata *const flags = module_find_named_metadata(import->source, MODULE_FLAGS);
  if (!flags)
    return;
  const bool is_first_with_flags = !import->linker->flags.count;
  for (uint32_t i = 0; i < flags->nodes.count; i++)
    link_flag(import->linker, read_flag(import, flags->nodes.items[i]), is_first_with_flags);
  lower_missing_minimums(import->linker);
}

static void check_requirement(Linker *linker, const Flag *requirement) {
  const Node *const demand = md_node(linker->module, NULL, requirement->value);
  const uint32_t known = hash_map_get(&linker->flags_by_id, node_operand(demand, 0));
  const Flag *const flag = known ? &linker->flags.items[known - 1] : requirement;
  if (flag->value != node_operand(demand, 1))
    add_conflict(linker, RULE_LINK_CLASH, requirement->place,
                 findings_format(&linker->words,
                                 "the module flag %M does not end up with the value that is required here",
                                 node_operand(demand, 0)),
                 flag->place, "its value comes from here");
}

// One that has been appended to is distinct, as it is in LLVM.
static void add_flag_node(Linker *linker, const Flag *flag) {
  Module *const module = linker->module;
  const uint32_t operands[FLAG_OPERANDS] = {md_wrap(constant_int(module, TY_I32, flag->behaviour)), flag->id,
                                            flag->value};
  const Node head = {
      .kind = NODE_TUPLE, .distinct = flag->appended.count, .pos = flag->place, .size = FLAG_OPERANDS};
  const MdId node = md_make(VALUE_MD_NODE, pool_add(&module->arena, &module->nodes, &head, operands));
  ARRAY_PUSH(&module->arena, &module_find_named_metadata(module, MODULE_FLAGS)->nodes, node);
}

void finish_flags(Linker *linker) {
  for (uint32_t i = 0; i < linker->flags.count; i++) {
    Flag *const flag = &linker->flags.items[i];
    if (flag->appended.count)
      flag->value = make_tuple(linker, flag->appended.items, flag->appended.count);
    add_flag_node(linker, flag);
  }
  for (uint32_t i = 0; i < linker->flags.count; i++) {
    if (linker->flags.items[i].behaviour == BEHAVIOUR_REQUIRE)
      check_requirement(linker, &linker->flags.items[i]);
  }
}
