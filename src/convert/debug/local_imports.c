// A `using` inside a function. Up to LLVM 16 the compile unit lists it, and from 17 on the subprogram does.
// Those releases move it as they read bitcode, even their own.
#include "convert/steps.h"

#include "support/sort.h"

typedef struct LocalImport {
  MdId subprogram;
  MdId import;
} LocalImport;

typedef struct Mover {
  Module *module;
  Findings *findings;
  Arena *arena;
  ARRAY(LocalImport) imports;
  MdIdArray list; // the one being made
  MdId empty_list;
} Mover;

static MdId enclosing_subprogram(const Module *module, const Node *import) {
  MdId scope = node_ref(import, FIELD_SCOPE);
  for (uint32_t depth = 0; md_is_node(scope) && depth < NESTING_LIMIT; depth++) {
    const Node *const node = md_node(module, NULL, scope);
    if (node->kind != NODE_LEXICAL_BLOCK && node->kind != NODE_LEXICAL_BLOCK_FILE)
      return node->kind == NODE_SUBPROGRAM ? scope : MD_NONE;
    scope = node_ref(node, FIELD_SCOPE);
  }
  return MD_NONE;
}

// Null if the field holds no tuple.
static const Node *list_in(const Mover *mover, MdId owner, Field field) {
  const Module *const module = mover->module;
  const Node *const list = md_node(module, NULL, node_ref(md_node(module, NULL, owner), field));
  findings_spend(mover->findings, list ? list->size * sizeof(MdId) : 0);
  return list && list->kind == NODE_TUPLE ? list : NULL;
}

static MdId make_list(Mover *mover, Pos pos) {
  NodePool *const pool = &mover->module->nodes;
  for (uint32_t i = 0; !mover->list.count && !mover->empty_list && i < pool->offsets.count; i++) {
    const Node *const node = pool_node(pool, i);
    if (node->kind == NODE_TUPLE && !node->size && !node->distinct)
      mover->empty_list = md_make(VALUE_MD_NODE, i);
  }
  if (!mover->list.count && mover->empty_list)
    return mover->empty_list;
  const Node head = {.kind = NODE_TUPLE, .pos = pos, .size = mover->list.count};
  return md_make(VALUE_MD_NODE,
                 pool_add(&mover->module->arena, pool, &head, (const uint32_t *)mover->list.items));
}

static void set_list(Mover *mover, MdId owner, Field field) {
  NodeDraft draft = node_draft_from(md_node(mover->module, NULL, owner));
  draft_set(&draft, field, make_list(mover, draft.pos));
  pool_define_draft(&mover->module->arena, &mover->module->nodes, md_index(owner), &draft);
}

static void take_from_unit(Mover *mover, MdId unit) {
  const Node *const list = list_in(mover, unit, FIELD_IMPORTS);
  mover->list.count = 0;
  for (uint32_t i = 0; list && i < list->size; i++) {
    const Node *const import = md_node(mover->module, NULL, node_operand(list, i));
    const bool is_import = import && import->kind == NODE_IMPORTED_ENTITY;
    const MdId subprogram = is_import ? enclosing_subprogram(mover->module, import) : MD_NONE;
    if (subprogram)
      ARRAY_PUSH(mover->arena, &mover->imports, (LocalImport){subprogram, node_operand(list, i)});
    else
      ARRAY_PUSH(mover->arena, &mover->list, node_operand(list, i));
  }
  if (list && mover->list.count < list->size)
    set_list(mover, unit, FIELD_IMPORTS);
}

static int compare_subprograms(const void *left, const void *right, const void *context) {
  (void)context;
  return (int)((const LocalImport *)left)->subprogram - (int)((const LocalImport *)right)->subprogram;
}

static void give_to_subprograms(Mover *mover) {
  const LocalImport *const imports = mover->imports.items;
  sort_stable(mover->imports.items, mover->imports.count, sizeof(LocalImport), compare_subprograms, NULL);
  DenseMap given = {0};
  for (uint32_t i = 0; i < mover->imports.count;) {
    const MdId subprogram = imports[i].subprogram;
    const Node *const retained = list_in(mover, subprogram, FIELD_RETAINED_NODES);
    mover->list.count = 0;
    if (retained)
      ARRAY_APPEND(mover->arena, &mover->list, retained->words, retained->size);
    for (; i < mover->imports.count && imports[i].subprogram == subprogram; i++) {
      if (!(*dense_slot(mover->arena, &given, md_index(imports[i].import)))++)
        ARRAY_PUSH(mover->arena, &mover->list, imports[i].import);
    }
    set_list(mover, subprogram, FIELD_RETAINED_NODES);
  }
}

void retain_local_imports(Conversion *conversion) {
  Module *const module = conversion->module;
  const NamedMetadata *const units = module_find_named_metadata(module, STR("llvm.dbg.cu"));
  if (!units || (module_was_parsed(module) && !conversion_enters(conversion, WITH_RETAINED_IMPORTS)))
    return;
  Mover mover = {.module = module, .findings = conversion->findings, .arena = conversion->arena};
  for (uint32_t i = 0; i < units->nodes.count; i++) {
    if (md_is_node(units->nodes.items[i]))
      take_from_unit(&mover, units->nodes.items[i]);
  }
  give_to_subprograms(&mover);
}
