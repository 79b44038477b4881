// Named metadata, apart from the module flags.
#include "ir/debug_call.h"
#include "verify/metadata/metadata.h"

static void check_single_strings(const Checker *checker, const NamedMetadata *list, const char *name) {
  const TupleShape shape = {RULE_NAMED_METADATA, ALL_RELEASES, name};
  for (uint32_t i = 0; i < list->nodes.count; i++) {
    const Tuple entry = tuple_of(checker, list->nodes.items[i], site_at(list->pos));
    if (expect_count(checker, shape, &entry, 1, 1))
      expect_operand(checker, shape, &entry, 0, md_is_string(tuple_at(&entry, 0)), "a string");
  }
}

static void check_errno_tags(Checker *checker, const NamedMetadata *list) {
  if (!list->nodes.count)
    report(checker->findings, RULE_NAMED_METADATA, SINCE(22), site_at(list->pos),
           "!llvm.errno.tbaa is empty; expected at least one access tag");
  for (uint32_t i = 0; i < list->nodes.count; i++) {
    const Tuple tag = tuple_of(checker, list->nodes.items[i], site_at(list->pos));
    check_tbaa_tag(checker, &tag, (TupleShape){RULE_TBAA, SINCE(22), "an access tag"});
  }
}

static void check_debug_list(const Checker *checker, const NamedMetadata *list, Str name) {
  if (!str_is(name, "llvm.dbg.cu")) {
    report(checker->findings, RULE_DEBUG_UNIT, ALL_RELEASES, site_at(list->pos),
           "!%S is a reserved name; of those that begin with `llvm.dbg.` only !llvm.dbg.cu may be used",
           name);
    return;
  }
  for (uint32_t i = 0; i < list->nodes.count; i++) {
    const MdId unit = list->nodes.items[i];
    if (node_of_kind(checker, unit, NODE_COMPILE_UNIT) || md_is_undefined(checker, unit))
      continue;
    report(checker->findings, RULE_DEBUG_UNIT, ALL_RELEASES, site_at(list->pos),
           "!llvm.dbg.cu lists %s; expected a DICompileUnit", describe_md(checker, unit));
    note_definition(checker, unit);
  }
}

static void check_list(Checker *checker, const NamedMetadata *list) {
  const Str name = module_string(checker->module, list->name);
  const bool is_debug_info = is_debug_name(name);
  for (uint32_t i = 0; i < list->nodes.count; i++)
    note_root(checker, list->nodes.items[i],
              is_debug_info || str_is(name, "llvm.gcov") ? MARK_DEBUG : MARK_KEPT);
  if (is_debug_info && checker->facts->metadata->debug_info_counts)
    check_debug_list(checker, list, name);
  else if (str_is(name, "llvm.ident"))
    check_single_strings(checker, list, "an entry of !llvm.ident");
  else if (str_is(name, "llvm.commandline"))
    check_single_strings(checker, list, "an entry of !llvm.commandline");
  else if (str_is(name, "llvm.errno.tbaa"))
    check_errno_tags(checker, list);
}

void check_named_metadata(Checker *checker) {
  for (uint32_t i = 0; i < checker->module->named_metadata.count; i++)
    check_list(checker, &checker->module->named_metadata.items[i]);
}
