// usage: walk_irkit [--uses] [--all] FILE
// Prints all of a module through the public API, as llvm.c does through LLVM's. --all adds what LLVM's C API
// cannot tell.
#include <irkit/irkit.h>

#include "print.h"

static irk_module *m;
static bool with_all;

static void string(irk_string text) { bytes(text.data, text.size); }
static void string_if(const char *label, irk_string text) { bytes_if(label, text.data, text.size); }
static void keyword(irk_vocabulary vocabulary, uint64_t n) {
  word_if(n, n ? irk_keyword(vocabulary, n) : "");
}

static void type(irk_type it) {
  if (it.opaque)
    mention('t', &types, it.opaque);
}

static void value(irk_value it);

// LLVM's C API hands out a node of one constant as that constant, and one of null as an empty tuple.
static void node(irk_value it) {
  const irk_node_kind kind = with_all ? IRK_NODE_NONE : irk_node_kind_of(m, it);
  const bool is_short = (kind == IRK_NODE_TUPLE || kind == IRK_NODE_GENERIC) && irk_operand_count(m, it) <= 1;
  const irk_value first = is_short ? irk_operand(m, it, 0) : it;
  if (!first.opaque)
    word("{}");
  else if (is_short && irk_kind(m, first) == IRK_METADATA_VALUE)
    value(first);
  else if (kind == IRK_NODE_EXPRESSION)
    word("expression");
  else
    mention('!', &nodes, it.opaque);
}

static void value(irk_value it) {
  uint64_t index = 0;
  switch (irk_kind(m, it)) {
  case IRK_NO_VALUE: word("null"); break;
  case IRK_FUNCTION:
  case IRK_VARIABLE:
  case IRK_ALIAS:
  case IRK_IFUNC: mention('@', &globals, it.opaque); break;
  case IRK_CONSTANT: mention('c', &constants, it.opaque); break;
  case IRK_ARGUMENT:
  case IRK_BLOCK:
  case IRK_INSTRUCTION: mention('%', &locals, it.opaque); break;
  case IRK_INDEX: irk_unsigned(m, it, &index), number('#', index); break;
  case IRK_BUNDLE:
  case IRK_METADATA_STRING: string(irk_name(m, it)); break;
  case IRK_METADATA_NODE: node(it); break;
  case IRK_METADATA_VALUE: value(irk_operand(m, it, 0)); break;
  }
}

static void operands(irk_value it, uint32_t first) {
  for (uint32_t i = first, count = irk_operand_count(m, it); i < count; i++)
    value(irk_operand(m, it, i));
}

// LLVM keeps other operands than we do, but the same ones that are not null or zero, in the same order.
static void debug_operands(irk_value it) {
  for (uint32_t i = 0, count = irk_operand_count(m, it); i < count; i++) {
    const irk_value operand = irk_operand(m, it, i);
    uint64_t n = 0;
    if (operand.opaque &&
        (irk_kind(m, operand) != IRK_METADATA_VALUE || !irk_unsigned(m, irk_operand(m, operand, 0), &n) || n))
      value(operand);
  }
}

static void attribute(irk_attribute it) {
  string(it.name);
  switch (it.form) {
  case IRK_ATTRIBUTE_STRING: string(it.text); break;
  case IRK_ATTRIBUTE_TYPE: type(it.type); break;
  case IRK_ATTRIBUTE_ALLOC_SIZE:
  case IRK_ATTRIBUTE_VSCALE_RANGE: number_if('=', it.number << 32 | it.second); break;
  case IRK_ATTRIBUTE_CAPTURES: number_if('=', it.number << 4 | it.second); break;
  case IRK_ATTRIBUTE_RANGE:
  case IRK_ATTRIBUTE_RANGE_LIST:
    if (with_all)
      value(it.value), value(it.end);
    break;
  default: number_if('=', it.number);
  }
}

static void attributes(irk_value it, uint32_t arguments) {
  irk_attribute found;
  for (uint32_t slot = 0; slot < IRK_ON_PARAMETER + arguments; slot++) {
    const uint32_t count = irk_attribute_count(m, it, slot);
    if (count)
      number('[', slot);
    for (uint32_t i = 0; i < count && irk_attribute_at(m, it, slot, i, &found); i++)
      attribute(found);
  }
}

static void attachments(irk_value it, uint32_t first) {
  irk_string kind;
  for (uint32_t i = first, count = irk_attachment_count(m, it); i < count; i++) {
    const irk_value attached = irk_attachment(m, it, i, &kind);
    if (with_all)
      string(kind);
    else
      mention('k', &kinds, (uintptr_t)kind.data);
    node(attached);
  }
}

static uint64_t field_number(irk_value it, const char *name) {
  irk_field field;
  irk_field_named(m, it, name, &field);
  return field.number;
}

// Gives the node, or no value.
static irk_value line_and_column(irk_value it) {
  irk_location found;
  if (irk_location_of(m, it, &found))
    number(':', found.line), number(':', found.column);
  if (with_all && found.node.opaque)
    string(found.directory), string(found.file);
  return found.node;
}

// Returns whether it has one.
static bool location(irk_value it) {
  const irk_value found = line_and_column(it);
  irk_value part; // the scope, and where it is inlined
  for (uint32_t i = 0; found.opaque && i < 2 && (part = irk_operand(m, found, i)).opaque; i++)
    mention('!', &nodes, part.opaque);
  return found.opaque;
}

// From LLVM 21 on, a blockaddress does not count as a use of its function.
static void use_count(irk_value it) {
  const irk_use *uses = NULL;
  uint32_t count = 0;
  uint32_t left_out = 0;
  irk_uses(m, it, &uses, &count);
  for (uint32_t i = 0; i < count; i++)
    left_out += !uses[i].operand && irk_constant_kind_of(m, uses[i].user) == IRK_CONSTANT_BLOCK_ADDRESS;
  number('u', count - left_out);
}

static void definition(irk_value it) {
  string_if("", irk_name(m, it));
  type(irk_type_of(m, it));
  if (with_uses)
    use_count(it);
}

static void local(irk_value it) { mention('%', &locals, it.opaque), definition(it); }

static void flags(irk_value it) {
  static const char *const names[] = {"reassoc",    "nnan",     "ninf",     "nsz",  "arcp",     "contract",
                                      "afn",        "inbounds", "nusw",     "nuw",  "nsw",      "exact",
                                      "disjoint",   "nneg",     "samesign", "weak", "volatile", "inalloca",
                                      "swifterror", "cleanup",  "unwinds"};
  const uint32_t hidden = with_all ? 0 : IRK_FLAG_INALLOCA | IRK_FLAG_SWIFTERROR;
  for (uint32_t rest = irk_flags(m, it) & ~hidden; rest; rest &= rest - 1)
    word(names[__builtin_ctz(rest)]);
}

static void call(irk_value it) {
  const uint32_t count = irk_argument_count(m, it);
  keyword(IRK_OF_TAIL, irk_tail_of(m, it));
  number_if('~', irk_calling_convention(m, it));
  type(irk_stated_type(m, it));
  value(irk_operand(m, it, 0));
  for (uint32_t i = 0; i < count; i++)
    value(irk_argument(m, it, i));
  operands(it, 1 + count);
  attributes(it, count);
}

// LLVM's C API cuts off the largest, 2^32.
static void alignment(irk_value it) {
  number_if('a', irk_alignment(m, it) & (with_all ? UINT64_MAX : UINT32_MAX));
}

static void access(irk_value it) {
  const irk_ordering ordering = irk_ordering_of(m, it);
  alignment(it);
  if (!ordering)
    return;
  keyword(IRK_OF_ORDERING, ordering);
  keyword(IRK_OF_ORDERING, irk_failure_ordering_of(m, it));
  keyword(IRK_OF_RMW, irk_rmw_of(m, it));
  const irk_string scope = irk_sync_scope(m, it);
  if (with_all)
    string(scope);
  else if (scope.size)
    mention('s', &scopes, (uintptr_t)scope.data);
}

static void mask(irk_value it) {
  irk_value element;
  uint64_t index = 0;
  for (uint64_t i = 0; (element = irk_element(m, it, i)).opaque; i++)
    number('#', irk_unsigned(m, element, &index) ? index : UINT32_MAX);
}

static void operation(irk_value it, irk_op op) {
  switch (op) {
  case IRK_OP_CALL:
  case IRK_OP_INVOKE:
  case IRK_OP_CALLBR: call(it); return;
  case IRK_OP_PHI:
    for (uint32_t i = 0, count = irk_incoming_count(m, it); i < count; i++)
      value(irk_incoming_value(m, it, i)), value(irk_incoming_block(m, it, i));
    return;
  case IRK_OP_SHUFFLEVECTOR:
    value(irk_operand(m, it, 0)), value(irk_operand(m, it, 1)), mask(irk_operand(m, it, 2));
    return;
  case IRK_OP_ALLOCA: type(irk_stated_type(m, it)), access(it); break;
  case IRK_OP_GETELEMENTPTR: type(irk_stated_type(m, it)); break;
  case IRK_OP_LOAD:
  case IRK_OP_STORE:
  case IRK_OP_FENCE:
  case IRK_OP_CMPXCHG:
  case IRK_OP_ATOMICRMW: access(it); break;
  case IRK_OP_ICMP:
  case IRK_OP_FCMP: keyword(IRK_OF_PREDICATE, irk_predicate_of(m, it)); break;
  default: break;
  }
  operands(it, 0);
}

static void debug_record(irk_value it) {
  word(irk_opcode(m, it));
  if (with_all) {
    operands(it, 0);
  } else if (irk_op_of(m, it) != IRK_OP_DBG_LABEL) {
    irk_value first = irk_operand(m, it, 0);
    value(irk_kind(m, first) == IRK_METADATA_NODE ? irk_operand(m, first, 0) : first);
    mention('!', &nodes, irk_operand(m, it, 1).opaque);
  }
  location(it);
  end_line();
}

static void block(irk_value it) {
  local(it);
  for (uint32_t i = 0, count = irk_successor_count(m, it); i < count; i++)
    value(irk_successor(m, it, i));
  end_line();
  for (irk_value inst = irk_first_instruction(m, it); inst.opaque; inst = irk_next_instruction(m, inst)) {
    for (irk_value record = irk_first_debug_record(m, inst); record.opaque;
         record = irk_next_debug_record(m, record))
      debug_record(record);
    local(inst);
    word(irk_opcode(m, inst));
    flags(inst);
    operation(inst, irk_op_of(m, inst));
    attachments(inst, location(inst));
    end_line();
  }
}

static void symbol(irk_value it) {
  irk_string comdat;
  keyword(IRK_OF_LINKAGE, irk_linkage_of(m, it));
  keyword(IRK_OF_VISIBILITY, irk_visibility_of(m, it));
  keyword(IRK_OF_DLL_STORAGE, irk_dll_storage_of(m, it));
  keyword(IRK_OF_UNNAMED_ADDR, irk_unnamed_addr_of(m, it));
  keyword(IRK_OF_SELECTION, irk_comdat(m, it, &comdat));
  number_if('T', irk_tls_model_of(m, it));
  alignment(it);
  number_if('~', irk_calling_convention(m, it));
  word_if(irk_global_flags(m, it) & IRK_GLOBAL_CONSTANT, "constant");
  word_if(irk_global_flags(m, it) & IRK_GLOBAL_EXTERNALLY_INITIALIZED, "externally_initialized");
  string_if("section", irk_section(m, it));
  string_if("gc", irk_gc(m, it));
  if (!with_all)
    return;
  word_if(irk_global_flags(m, it) & IRK_GLOBAL_DSO_LOCAL, "dso_local");
  keyword(IRK_OF_CODE_MODEL, irk_code_model_of(m, it));
  number_if('S', irk_sanitizers(m, it));
  string_if("comdat", comdat);
  string_if("partition", irk_partition(m, it));
  line_and_column(it);
}

static void global(irk_value it) {
  value(it), definition(it);
  type(irk_stated_type(m, it));
  word(irk_is_definition(m, it) ? "define" : "declare");
  symbol(it);
  for (irk_global_part part = IRK_INITIALIZER; part <= IRK_PROLOGUE; part++) {
    if (irk_global_operand(m, it, part).opaque)
      number('#', part), value(irk_global_operand(m, it, part));
  }
  if (with_all ||
      (irk_kind(m, it) == IRK_FUNCTION && shows_attributes(irk_name(m, it).data, irk_name(m, it).size)))
    attributes(it, irk_argument_count(m, it));
  attachments(it, 0);
  for (uint32_t i = 0, count = irk_argument_count(m, it); i < count; i++)
    local(irk_argument(m, it, i));
  end_line();
  for (uint32_t i = 0, count = irk_block_count(m, it); i < count; i++)
    block(irk_block(m, it, i));
  forget(&locals);
}

static void type_line(uint64_t handle) {
  static const char *const names[] = {"",         "void",     "half",      "bfloat",  "float",    "double",
                                      "x86_fp80", "fp128",    "ppc_fp128", "label",   "metadata", "token",
                                      "x86_mmx",  "x86_amx",  "integer",   "pointer", "array",    "vector",
                                      "struct",   "function", "target"};
  const irk_type it = {handle};
  word(names[irk_type_kind_of(m, it)]);
  string_if("", irk_type_name(m, it));
  number_if('f', irk_type_flags(m, it));
  number_if('b', with_all || irk_type_kind_of(m, it) == IRK_TYPE_INTEGER ? irk_type_bits(m, it) : 0);
  number_if('x', irk_type_length(m, it));
  number_if('A', irk_type_address_space(m, it));
  type(irk_type_element(m, it));
  irk_layout layout;
  const bool is_shown = irk_type_layout(m, it, &layout) && (with_all || !layout.scalable);
  uint64_t offset = 0;
  for (uint32_t i = 0; i < irk_type_member_count(m, it); i++) {
    type(irk_type_member(m, it, i));
    if (is_shown && irk_member_offset(m, it, i, &offset))
      number('+', offset);
  }
  for (uint32_t i = 0; i < irk_type_integer_count(m, it); i++)
    number('#', irk_type_integer(m, it, i));
  if (!is_shown)
    return;
  number('=', layout.bits), number('=', layout.store_size), number('=', layout.alloc_size);
  number('a', layout.abi_alignment), number('a', layout.preferred_alignment);
}

static void expression(irk_value it) {
  irk_inrange range;
  word(irk_opcode(m, it));
  if (with_all || irk_op_of(m, it) == IRK_OP_GETELEMENTPTR)
    flags(it);
  keyword(IRK_OF_PREDICATE, irk_predicate_of(m, it));
  type(irk_stated_type(m, it));
  if (with_all && irk_inrange_of(m, it, &range))
    word("inrange"), number('#', range.operand), value(range.start), value(range.end);
  for (uint32_t i = 0;
       i < irk_operand_count(m, it) && (with_all || i < 2 || irk_op_of(m, it) != IRK_OP_SHUFFLEVECTOR); i++)
    value(irk_operand(m, it, i));
}

static void constant_line(uint64_t handle) {
  const irk_value it = {handle};
  type(irk_type_of(m, it));
  switch (irk_constant_kind_of(m, it)) {
  case IRK_CONSTANT_INTEGER:
  case IRK_CONSTANT_FLOAT:
    for (uint32_t i = 0; i == 0 || (with_all && 64 * i < irk_type_bits(m, irk_type_of(m, it))); i++)
      number('=', irk_word(m, it, i));
    break;
  case IRK_CONSTANT_ZERO: word("zero"); break;
  case IRK_CONSTANT_UNDEF: word("undef"); break;
  case IRK_CONSTANT_POISON: word("poison"); break;
  case IRK_CONSTANT_DATA:
    if (irk_type_bits(m, irk_type_element(m, irk_type_of(m, it))) == 8) {
      string(irk_bytes(m, it));
      break;
    }
    // fall through
  case IRK_CONSTANT_AGGREGATE:
    for (uint64_t i = 0, count = irk_element_count(m, it); i < count; i++)
      value(irk_element(m, it, i));
    break;
  case IRK_CONSTANT_EXPRESSION: expression(it); break;
  case IRK_CONSTANT_BLOCK_ADDRESS:
    value(irk_operand(m, it, 0)), number('#', irk_index_in_parent(m, irk_operand(m, it, 1)));
    break;
  case IRK_CONSTANT_ASM:
    type(irk_stated_type(m, it)), number('f', irk_asm_flags(m, it));
    string(irk_asm_text(m, it)), string(irk_asm_constraints(m, it));
    break;
  default: operands(it, 0);
  }
}

static void all_fields(irk_value it) {
  irk_field field;
  word_if(irk_is_distinct(m, it), "distinct");
  for (uint32_t i = 0; i < irk_expression_length(m, it); i++)
    number('=', irk_expression_element(m, it, i));
  if (!irk_field_count(m, it))
    operands(it, 0);
  for (uint32_t i = 0; irk_field_at(m, it, i, &field); i++) {
    if (!field.number && !field.text.size && field.form != IRK_FIELD_METADATA)
      continue;
    word(field.name);
    if (field.form == IRK_FIELD_METADATA)
      value(field.value);
    else if (field.form == IRK_FIELD_OPERANDS)
      operands(it, (uint32_t)field.number);
    else
      number_if(field.form == IRK_FIELD_SIGNED ? 's' : '=', field.number), string_if("", field.text);
  }
}

static void node_line(uint64_t handle) {
  static const char *const of_types[] = {"tag", "line", "size", "offset", "align", "flags"};
  const irk_value it = {handle};
  const irk_node_kind kind = irk_node_kind_of(m, it);
  word_if(true, irk_opcode(m, it));
  switch (with_all ? IRK_NODE_NONE : kind) {
  case IRK_NODE_NONE: all_fields(it); return;
  case IRK_NODE_TUPLE: operands(it, 0); return;
  case IRK_NODE_LOCATION: location(it); return;
  case IRK_NODE_ARG_LIST: return;
  case IRK_NODE_ENUMERATOR: value(irk_operand(m, it, 0)); return; // LLVM has no operands for the numbers
  case IRK_NODE_FIXED_POINT_TYPE: value(irk_operand(m, it, 2)); return;
  case IRK_NODE_BASIC_TYPE:
  case IRK_NODE_DERIVED_TYPE:
  case IRK_NODE_COMPOSITE_TYPE:
    for (size_t i = 0; i < sizeof of_types / sizeof *of_types; i++)
      number('=', field_number(it, of_types[i]));
    break;
  case IRK_NODE_SUBPROGRAM:
  case IRK_NODE_GLOBAL_VARIABLE:
  case IRK_NODE_LOCAL_VARIABLE: number('=', field_number(it, "line")); break;
  default: break;
  }
  debug_operands(it);
}

static void print_module(void) {
  static const irk_value_kind order[] = {IRK_VARIABLE, IRK_FUNCTION, IRK_ALIAS, IRK_IFUNC};
  string(irk_source_filename(m)), string(irk_triple(m)), string(irk_data_layout(m)),
      string(irk_module_asm(m));
  for (irk_type it = {0}; with_all && (it = irk_next_struct(m, it)).opaque;)
    type(it);
  end_line();
  for (size_t k = 0; k < sizeof order / sizeof *order; k++) {
    for (uint32_t i = 0; i < irk_global_count(m); i++) {
      if (irk_kind(m, irk_global(m, i)) == order[k])
        global(irk_global(m, i));
    }
  }
  for (uint32_t i = 0; i < irk_named_metadata_count(m); i++) {
    string(irk_named_metadata_name(m, i));
    for (uint32_t k = 0; k < irk_named_metadata_operand_count(m, i); k++)
      node(irk_named_metadata_operand(m, i, k));
    end_line();
  }
  print_lines('!', &nodes, node_line);
  print_lines('c', &constants, constant_line);
  print_lines('t', &types, type_line);
}

int main(int argc, char **argv) {
  with_uses = has_option(argc, argv, "--uses");
  with_all = has_option(argc, argv, "--all");
  irk_input *input = NULL;
  const bool is_read = argc > 1 && irk_input_open_file(argv[argc - 1], &input) == IRK_OK &&
                       irk_module_open(input, 0, NULL, &m) == IRK_OK && irk_materialize_all(m) == IRK_OK;
  if (is_read)
    print_module();
  else
    fputs("cannot read the module\n", stderr);
  irk_module_close(m);
  irk_input_close(input);
  return is_read ? finish_output() : 1;
}
