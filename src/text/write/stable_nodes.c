// The labels of nodes in stable text, and where each node is defined. A label is a hash of the node's
// contents, so it would change with all that the node leads to. Nodes that are known by a name stop that.
#include "text/write/stable.h"

typedef struct Labeller {
  Stable *stable;
  const Module *module;
  GlobalId user; // the global that is being walked, if one is
  NodeList stack;
  NodeList later;  // operands that no label depends on
  HashMap repeats; // of the nodes that only `distinct` tells apart, by hash
} Labeller;

static const Node *node_at(const Labeller *labeller, NumberedNode place) {
  return md_node(labeller->module, global_at(labeller->module, place.function)->body, place.md);
}

// An empty one for what is no node.
static const NodeLabel *operand_label(const Labeller *labeller, NumberedNode place, MdId operand) {
  static const NodeLabel none;
  return md_is_node(operand) ? label_of(labeller->stable, (NumberedNode){place.function, operand}) : &none;
}

static bool is_known_by_name(const Node *node) {
  return node->kind == NODE_SUBPROGRAM || node->kind == NODE_COMPILE_UNIT ||
         (node->kind == NODE_COMPOSITE_TYPE && node->tag != DW_TAG_array_type);
}

static MdId home_of(const Node *node) {
  return node_ref(node, node->kind == NODE_COMPILE_UNIT ? FIELD_FILE : FIELD_SCOPE);
}

// Such as a loop or an alias scope. Any number of them may be alike.
static bool is_only_distinct(const Node *node) {
  return node->distinct && (node->kind == NODE_TUPLE || node->kind == NODE_ASSIGN_ID);
}

static void set_field(Node *node, Field name, uint64_t value) {
  const FieldInfo *const field = field_of((NodeKind)node->kind, name);
  for (uint32_t i = 0; field && i <= (field->form == FORM_U64) && field->slot + i < node->size; i++)
    node->words[field->slot + i] = (uint32_t)(value >> 32 * i);
}

static void simplify_name(const Labeller *labeller, Node *node, Field field) {
  const Str name = md_text(labeller->module, node_ref(node, field));
  if (str_has(name, ')') || (node->kind == NODE_SUBPROGRAM && str_has(name, '.')))
    set_field(node, field,
              md_string(module_intern(labeller->module, without_numbers(labeller->stable->arena, name))));
}

// The first line of a function is 1. Code from another file keeps its lines. A function that the compiler has
// made up, such as for an initializer, has no first line to count from.
static uint64_t relative_line(uint64_t line, MdId file, const Node *subprogram) {
  const uint64_t first = subprogram ? node_number(subprogram, FIELD_LINE) : 0;
  if (!first)
    return 0;
  return line >= first && file == node_ref(subprogram, FIELD_FILE) ? line - first + 1 : line;
}

static const Node *as_shown(const Labeller *labeller, NumberedNode place, const Node *subprogram) {
  static const Field of_the_file[] = {FIELD_CHECKSUMKIND,   FIELD_SOURCE,  FIELD_DWO_ID,  FIELD_ENUMS,
                                      FIELD_RETAINED_TYPES, FIELD_GLOBALS, FIELD_IMPORTS, FIELD_ATOM_GROUP};
  const Node *const node = node_at(labeller, place);
  if (node->kind == NODE_TUPLE)
    return node;
  Node *const shown = arena_copy(labeller->stable->arena, node, sizeof(Node) + node->size * sizeof(uint32_t));
  for (size_t i = 0; i < COUNT_OF(of_the_file); i++)
    set_field(shown, of_the_file[i], 0);
  if (node->kind == NODE_FILE)
    set_field(shown, FIELD_CHECKSUM, MD_NONE);
  simplify_name(labeller, shown, FIELD_NAME);
  simplify_name(labeller, shown, FIELD_LINKAGE_NAME);
  const Node *const scope = node_at(labeller, (NumberedNode){place.function, node_ref(node, FIELD_SCOPE)});
  const MdId file = node_ref(scope && !node_ref(node, FIELD_FILE) ? scope : node, FIELD_FILE);
  set_field(shown, FIELD_LINE,
            node == subprogram ? 0 : relative_line(node_number(node, FIELD_LINE), file, subprogram));
  set_field(shown, FIELD_SCOPE_LINE, relative_line(node_number(node, FIELD_SCOPE_LINE), file, subprogram));
  return shown;
}

static uint64_t hash_operand(const Labeller *labeller, NumberedNode place, uint64_t hash, MdId operand) {
  if (md_is_string(operand))
    return hash_text(hash, md_text(labeller->module, operand));
  return hash_step(hash, md_is_node(operand) ? operand_label(labeller, place, operand)->hash
                                             : fingerprint_constant(labeller->stable, md_unwrap(operand), 0));
}

// A struct or enum without a name is known by those of its members.
static uint64_t hash_name(const Labeller *labeller, NumberedNode place, const Node *node) {
  const MdId parts[] = {node_ref(node, FIELD_NAME), node_ref(node, FIELD_LINKAGE_NAME),
                        node_ref(node, FIELD_IDENTIFIER), home_of(node)};
  uint64_t hash = (uint64_t)node->tag << 16 | (uint64_t)node->kind << 1 |
                  (node->kind == NODE_SUBPROGRAM && node->distinct);
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    hash = hash_operand(labeller, place, hash, parts[i]);
  const bool is_nameless = !node_ref(node, FIELD_NAME) && !node_ref(node, FIELD_IDENTIFIER);
  const Node *const members =
      node_at(labeller, (NumberedNode){place.function, node_ref(node, FIELD_ELEMENTS)});
  for (uint32_t i = 0; is_nameless && members && i < node_operand_count(members); i++) {
    const Node *const member = node_at(labeller, (NumberedNode){place.function, node_operand(members, i)});
    hash = hash_text(hash, md_text(labeller->module, member ? node_ref(member, FIELD_NAME) : MD_NONE));
  }
  return hash;
}

static uint64_t hash_contents(const Labeller *labeller, NumberedNode place, const Node *node) {
  uint64_t hash = (uint64_t)node->tag << 16 | (uint64_t)node->kind << 1 | node->distinct;
  for (uint32_t i = 0; i < node->size; i++)
    hash = i < node_operand_count(node) ? hash_operand(labeller, place, hash, node_operand(node, i))
                                        : hash_step(hash, node->words[i]);
  return hash;
}

static uint64_t hash_node(Labeller *labeller, NumberedNode place, const Node *shown) {
  if (is_known_by_name(shown))
    return hash_name(labeller, place, shown);
  const uint64_t hash = hash_contents(labeller, place, shown);
  if (!is_only_distinct(shown))
    return hash;
  const uint64_t key = hash_text(hash, global_name(labeller->module, labeller->user));
  return hash_step(key, ++*hash_map_slot(labeller->stable->arena, &labeller->repeats, key));
}

// Its own, or that of its scope or first operand, as far as it is a plain word.
static Str name_for(const Labeller *labeller, NumberedNode place, const Node *node) {
  enum { LONGEST_NAME = 32 };
  const MdId source = node->kind == NODE_TUPLE     ? node_operand(node, 0)
                      : node_ref(node, FIELD_NAME) ? node_ref(node, FIELD_NAME)
                                                   : node_ref(node, FIELD_SCOPE);
  if (!md_is_string(source))
    return operand_label(labeller, place, source)->name;
  const Str text = md_text(labeller->module, source);
  size_t size = 0;
  while (size < min_u64(text.size, LONGEST_NAME) && char_is(text.data[size], CHAR_BARE))
    size++;
  return (Str){text.data, size};
}

static GlobalId owner_of(const Labeller *labeller, NumberedNode place, const Node *node) {
  if (is_only_distinct(node))
    return global_at(labeller->module, labeller->user)->body ? labeller->user : GLOBAL_NONE;
  const MdId inlined_at = node_ref(node, FIELD_INLINED_AT);
  GlobalId owner =
      operand_label(labeller, place, inlined_at ? inlined_at : node_ref(node, FIELD_SCOPE))->owner;
  for (uint32_t i = 0; !owner && node->kind == NODE_TUPLE && i < node->size; i++)
    owner = operand_label(labeller, place, node_operand(node, i))->owner;
  return owner;
}

// Locations and short lists of plain values, but never one inside another.
static bool suits_place(const Labeller *labeller, NumberedNode place, const Node *node) {
  enum { SHORT_LIST = 8 };
  bool suits = !node->distinct &&
               (node->kind == NODE_LOCATION || (node->kind == NODE_TUPLE && node->size <= SHORT_LIST));
  for (uint32_t i = 0; suits && i < node_operand_count(node); i++) {
    const NodeLabel *const operand = operand_label(labeller, place, node_operand(node, i));
    suits = !operand->progress ||
            (node->kind == NODE_LOCATION && operand->progress == PROGRESS_DONE && !operand->is_in_place);
  }
  return suits || node_is_inline(node);
}

static void finish_label(Labeller *labeller, NumberedNode place) {
  const Node *const node = node_at(labeller, place);
  NodeLabel *const label = label_of(labeller->stable, place);
  label->subprogram = node->kind == NODE_SUBPROGRAM
                          ? node
                          : operand_label(labeller, place, node_ref(node, FIELD_SCOPE))->subprogram;
  label->shown = as_shown(labeller, place, label->subprogram);
  label->hash = hash_node(labeller, place, label->shown);
  label->name = name_for(labeller, place, label->shown);
  label->owner = label->owner ? label->owner : owner_of(labeller, place, node);
  label->is_in_place = suits_place(labeller, place, node);
  label->progress = PROGRESS_DONE;
  if (!label->is_in_place)
    ARRAY_PUSH(labeller->stable->arena, &labeller->stable->definitions[label->owner], place);
}

// The lists of a compile unit are not shown, but their members are.
static void postpone(Labeller *labeller, const Node *user, NumberedNode place) {
  Arena *const arena = labeller->stable->arena;
  const Node *const list = node_at(labeller, place);
  if (user->kind != NODE_COMPILE_UNIT || list->kind != NODE_TUPLE ||
      place.md == node_ref(user, FIELD_MACROS)) {
    ARRAY_PUSH(arena, &labeller->later, place);
    return;
  }
  for (uint32_t i = 0; i < list->size; i++)
    ARRAY_PUSH(arena, &labeller->later, (NumberedNode){place.function, node_operand(list, i)});
}

static void begin_label(Labeller *labeller, NumberedNode place) {
  const Node *const node = node_at(labeller, place);
  label_of(labeller->stable, place)->progress = PROGRESS_BEGUN;
  for (uint32_t i = node_operand_count(node); i-- > 0;) {
    const NumberedNode operand = {place.function, node_operand(node, i)};
    if (!md_is_node(operand.md) || label_of(labeller->stable, operand)->progress)
      continue;
    if (is_known_by_name(node) && operand.md != home_of(node))
      postpone(labeller, node, operand);
    else
      ARRAY_PUSH(labeller->stable->arena, &labeller->stack, operand);
  }
}

// Operands first. In a cycle, the one that closes it counts as empty.
static void label_node(Labeller *labeller, NumberedNode root) {
  if (md_is_node(root.md))
    ARRAY_PUSH(labeller->stable->arena, &labeller->stack, root);
  while (labeller->stack.count) {
    const NumberedNode place = ARRAY_LAST(&labeller->stack);
    const Progress progress = label_of(labeller->stable, place)->progress;
    if (!progress) {
      begin_label(labeller, place);
      continue;
    }
    labeller->stack.count--;
    if (progress == PROGRESS_BEGUN)
      finish_label(labeller, place);
  }
}

// `!srcloc` holds offsets into the source file. Its node gets no label, and no definition.
static void label_attachments(Labeller *labeller, Attachments attachments) {
  for (uint32_t i = 0; i < attachments.count; i++) {
    if (!str_is(module_string(labeller->module, attachments.items[i].kind), "srcloc"))
      label_node(labeller, (NumberedNode){labeller->user, attachments.items[i].node});
  }
}

static void label_global(Labeller *labeller, GlobalId id) {
  const Body *const body = global_at(labeller->module, id)->body;
  labeller->user = id;
  label_attachments(labeller, global_attachments(global_at(labeller->module, id)));
  if (!body)
    return;
  for (const Inst *inst = body->insts.items; inst < body->insts.items + body->insts.count; inst++) {
    label_node(labeller, (NumberedNode){id, inst->location});
    for (uint32_t i = 0; i < inst->operand_count; i++)
      label_node(labeller, (NumberedNode){id, operand_as_md(inst_operands(body, inst)[i])});
  }
  label_attachments(labeller, (Attachments){body->attachments.items, body->attachments.count});
}

// A function owns its subprogram, even if one that has inlined it is walked first.
static void make_room_for_labels(Stable *stable) {
  const Module *const module = &stable->view;
  stable->module_labels = ARENA_NEW(stable->arena, NodeLabel, module->nodes.offsets.count);
  stable->body_labels = ARENA_NEW(stable->arena, NodeLabel *, module->globals.count);
  stable->definitions = ARENA_NEW(stable->arena, NodeList, module->globals.count);
  FOR_EACH_GLOBAL_OF_KIND(module, GLOBAL_FUNCTION, id) {
    const Global *const function = global_at(module, *id);
    if (!function->body)
      continue;
    stable->body_labels[*id] = ARENA_NEW(stable->arena, NodeLabel, function->body->nodes.offsets.count);
    const MdId subprogram = attachment_of_kind(global_attachments(function), STR_MD_DBG);
    if (md_is_node(subprogram))
      label_of(stable, (NumberedNode){*id, subprogram})->owner = *id;
  }
}

void label_nodes(Stable *stable) {
  const Module *const module = &stable->view;
  Labeller labeller = {.stable = stable, .module = module};
  make_room_for_labels(stable);
  for (uint32_t i = 0; i < module->named_metadata.count; i++) {
    const MdIdArray *const nodes = &module->named_metadata.items[i].nodes;
    for (uint32_t k = 0; k < nodes->count; k++)
      label_node(&labeller, (NumberedNode){GLOBAL_NONE, nodes->items[k]});
  }
  for (uint32_t i = 0; i < module->order.count; i++)
    label_global(&labeller, module->order.items[i]);
  labeller.user = GLOBAL_NONE;
  while (labeller.later.count)
    label_node(&labeller, ARRAY_POP(&labeller.later));
}
